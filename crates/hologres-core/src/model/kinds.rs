//! The scopes, types, units and forms that options come in.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize};
use crate::{Message, Role};

crate::messages! {
    "message.unit":
    milliseconds() = "milliseconds";
    seconds() = "seconds";
    minutes() = "minutes";
    bytes() = "bytes";
    rows() = "rows";
}

/// The tables that an option applies to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "lowercase"))]
pub enum Scope {
    /// Every table.
    #[default]
    General,
    /// Tables that are scanned or streamed.
    Source,
    /// Tables that are written to.
    Sink,
    /// Tables that a lookup join reads, which the vendor calls dimension tables.
    Lookup,
}

/// The type that the connector converts a value to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "lowercase"))]
pub enum ValueType {
    /// Any text.
    #[default]
    String,
    /// `true` or `false`.
    Boolean,
    /// A 32-bit signed number.
    Integer,
    /// A 64-bit signed number.
    Long,
    /// One of the listed values.
    Enum,
}

/// What a number counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "lowercase"))]
pub enum Unit {
    /// A time in milliseconds.
    Milliseconds,
    /// A time in seconds.
    Seconds,
    /// A time in minutes.
    Minutes,
    /// A size in bytes.
    Bytes,
    /// A count of rows.
    Rows,
}

/// The form that a string must have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "kebab-case"))]
pub enum Format {
    /// A real date and time, as `yyyy-MM-dd HH:mm:ss`.
    DateTime,
    /// A length of time as Flink reads it, such as `30s`.
    Duration,
    /// Any of the listed values, joined by `;`.
    List,
}

impl Scope {
    /// Every scope, in the order of the reference.
    pub const ALL: [Scope; 4] = [Scope::General, Scope::Source, Scope::Sink, Scope::Lookup];

    /// The role that a table needs for options of this scope.
    pub fn role(self) -> Option<Role> {
        match self {
            Scope::General => None,
            Scope::Source => Some(Role::Source),
            Scope::Sink => Some(Role::Sink),
            Scope::Lookup => Some(Role::Lookup),
        }
    }

    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        self.role().map_or("general", Role::name)
    }
}

impl ValueType {
    /// Every type.
    pub const ALL: [ValueType; 5] =
        [Self::String, Self::Boolean, Self::Integer, Self::Long, Self::Enum];

    /// Whether it is an integer or a long.
    pub fn is_number(self) -> bool {
        matches!(self, ValueType::Integer | ValueType::Long)
    }

    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        match self {
            ValueType::String => "string",
            ValueType::Boolean => "boolean",
            ValueType::Integer => "integer",
            ValueType::Long => "long",
            ValueType::Enum => "enum",
        }
    }
}

impl Unit {
    /// The unit's plural, for any language.
    #[doc(hidden)]
    pub fn word(self) -> Message {
        match self {
            Unit::Milliseconds => milliseconds(),
            Unit::Seconds => seconds(),
            Unit::Minutes => minutes(),
            Unit::Bytes => bytes(),
            Unit::Rows => rows(),
        }
    }

    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        match self {
            Unit::Milliseconds => "milliseconds",
            Unit::Seconds => "seconds",
            Unit::Minutes => "minutes",
            Unit::Bytes => "bytes",
            Unit::Rows => "rows",
        }
    }
}

impl Format {
    /// The form as a pattern that reads alike in every language, if it has one.
    pub fn pattern(self) -> Option<&'static str> {
        (self == Format::DateTime).then_some("yyyy-MM-dd HH:mm:ss")
    }
}
