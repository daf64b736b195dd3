//! A Hologres table.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::Place;

/// A Hologres table after the last statement about it.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// Where its CREATE statement names it.
    pub place: Place,
    /// Its columns, by their stored names. Partitions share those of their parent.
    pub columns: Arc<BTreeMap<String, Column>>,
    /// The columns of its primary key; none if it has no key.
    pub key: Vec<String>,
    /// Where that key is declared.
    pub(crate) key_place: Option<Place>,
    /// How it is partitioned.
    pub partitioning: Partitioning,
    /// Its partition columns.
    pub partition_columns: Vec<String>,
    /// Its physical partitions, as far as the DDL shows them.
    pub partitions: Vec<Partition>,
    /// Whether it is a foreign table.
    pub is_foreign: bool,
    /// Its properties, by the names that `WITH` takes.
    pub(super) properties: BTreeMap<String, Property>,
}

/// How a table is partitioned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Partitioning {
    /// It is not, though it may be a partition.
    #[default]
    None,
    /// It is the parent of physical partitions, by the clause at this place.
    Physical(Place),
    /// It has logical partitions, by the clause at this place.
    Logical(Place),
}

/// A physical partition.
#[derive(Debug, Clone)]
pub struct Partition {
    /// The name of its table.
    pub name: String,
    /// Where that is written.
    pub place: Place,
    /// The values that it holds.
    pub values: Vec<String>,
}

/// A column of a Hologres table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Column {
    /// Where it is declared, or where its type was last changed.
    pub place: Place,
    /// Its type.
    pub data_type: Type,
    /// Whether it is NOT NULL, in so many words or as part of the key.
    pub is_not_null: bool,
    /// Whether Hologres fills it in where a row lacks it: by a default, a sequence or an expression.
    pub has_default: bool,
    /// Whether it is `GENERATED ALWAYS AS` an expression.
    pub(crate) is_generated: bool,
}

/// A table property.
#[derive(Debug, Clone)]
pub struct Property {
    /// Its value, as written.
    pub value: String,
    /// Where it was last set.
    pub place: Place,
}

/// The type of a Hologres column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Type {
    /// The type of its values, or of their elements.
    pub scalar: Scalar,
    /// Whether its values are arrays.
    pub is_array: bool,
}

/// The Hologres types that the connector's documents speak of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are the types of these names")]
pub enum Scalar {
    Boolean,
    Smallint,
    Integer,
    Bigint,
    Real,
    Double,
    /// With its precision and scale, where they are written.
    Numeric(Option<(u32, u32)>),
    /// Also `varchar` and `char`.
    Text,
    Json,
    Jsonb,
    Bytea,
    RoaringBitmap,
    Date,
    Time,
    Timestamp,
    Timestamptz,
    /// Any other type, of which nothing is known.
    #[default]
    Other,
}

impl Table {
    /// A property, by the name that `WITH` takes, such as `binlog_level`.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.get(name)
    }

    /// Whether a property is set to one of some words, in any case.
    pub(crate) fn property_is(&self, name: &str, words: &[&str]) -> bool {
        let is_among = |value: &str| words.iter().any(|word| word.eq_ignore_ascii_case(value));
        self.property(name).is_some_and(|it| is_among(it.value.trim()))
    }

    /// Where a property is set, or else where the table is created.
    pub(crate) fn place_of(&self, name: &str) -> Place {
        self.property(name).map_or(self.place, |it| it.place)
    }

    /// Whether its binlog is on, or may be.
    pub fn has_binlog(&self) -> bool {
        self.property("binlog_level").is_some() && !self.property_is("binlog_level", &["none"])
    }

    /// Whether it is stored by column alone.
    pub(crate) fn is_column_store(&self) -> bool {
        self.property("orientation").is_none() || self.property_is("orientation", &["column"])
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scalar {
            Scalar::Double => f.write_str("double precision"),
            Scalar::Numeric(Some((precision, scale))) => write!(f, "numeric({precision},{scale})"),
            Scalar::Numeric(None) => f.write_str("numeric"),
            named => f.write_str(&format!("{named:?}").to_ascii_lowercase()),
        }?;
        f.write_str(if self.is_array { "[]" } else { "" })
    }
}
