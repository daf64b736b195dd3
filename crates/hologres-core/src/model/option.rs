//! What the catalog says about one option, and how its value is read.

use std::borrow::Cow;
use std::fmt;

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use super::{Condition, Format, Gate, ListKind, Scope, Unit, ValueType};
use crate::value::{has_variable, is_date_time, is_duration, is_word, java_number};
use crate::{Arg, Message, Role, Roles, nearest};

crate::messages! {
    "message.value":
    pub(crate) takes_words(key, values) = "`{key}` takes {values}";
    pub(crate) takes_number(key) = "`{key}` takes a whole number, in digits only";
    takes_number_of(key, unit) = "`{key}` takes a whole number of {unit}, in digits only";
    takes_range(key, min, max) = "`{key}` takes a number from {min} to {max}";
    takes_range_of(key, unit, min, max) = "`{key}` takes a number of {unit} from {min} to {max}";
    takes_date_time(key) = "`{key}` takes a real date and 24-hour time, written as `yyyy-MM-dd HH:mm:ss`";
    takes_duration(key) = "`{key}` takes a whole number and a unit, such as `500ms`, `30s` or `5min`";
    takes_list(key, items) = "`{key}` takes any of {items}, joined by `;`";
}

/// One option of the connector.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct OptionSpec {
    /// The key as the vendor spells it. A closing `*` stands for any further text.
    pub key: &'static str,
    /// The key in snake case, from which its Rust names are made.
    #[doc(hidden)]
    pub ident: &'static str,
    /// The tables that it applies to.
    pub scope: Scope,
    /// A further role that has a use for it.
    pub also_for: Option<Role>,
    /// The type that the connector converts the value to.
    #[cfg_attr(feature = "catalog-file", serde(rename = "type"))]
    pub value_type: ValueType,
    /// Whether a table must have it.
    pub required: bool,
    /// Whether `CREATE CATALOG` must have it.
    pub required_in_catalog: bool,
    /// The value when absent, as SQL would spell it, where that value is fixed.
    pub default: Option<&'static str>,
    /// Whether the connector picks the value when absent, by the versions in use.
    pub automatic: bool,
    /// The value when absent, where another option decides it.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub default_by: &'static [DefaultBy],
    /// The values that other options force on it, whatever is written.
    #[cfg_attr(feature = "catalog-file", serde(default, deserialize_with = "leak"))]
    pub forced: &'static [Forcing],
    /// The values that the sources list. For an enum, or the items of a list, there are no others.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub values: &'static [ValueSpec],
    /// The only value allowed. Flink itself reads such an option, so its case matters.
    pub fixed: Option<&'static str>,
    /// What a number counts.
    pub unit: Option<Unit>,
    /// The smallest number that makes sense.
    pub min: Option<i64>,
    /// The form that a string must have.
    pub format: Option<Format>,
    /// Whether an empty string is a mistake, although the option may be left out.
    #[cfg_attr(feature = "catalog-file", serde(default))]
    pub not_empty: bool,
    /// Whether a catalog takes defaults for its tables only while this switch is on.
    #[cfg_attr(feature = "catalog-file", serde(default))]
    #[doc(hidden)]
    pub admits_defaults: bool,
    /// Whether the value must never be shown.
    pub secret: bool,
    /// A value for examples, where no default or listed value will do.
    pub sample: Option<&'static str>,
    /// The first versions that have the option.
    pub since: Option<Gate>,
    /// The statements that take the option; empty for all.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub only_in: &'static [ListKind],
    /// The indexes of the rules that have it as a subject. Only generated code has them, to spare
    /// the checker a search of all rules.
    #[doc(hidden)]
    #[cfg_attr(feature = "catalog-file", serde(skip))]
    pub subject_of: Option<&'static [usize]>,
    /// Whether the vendor's options page lists it.
    pub on_page: bool,
    /// The sources that state it: an edition of the page by its language, or another document.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

/// One listed value of an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct ValueSpec {
    /// The value as the vendor spells it.
    pub name: &'static str,
    /// Whether it lets the connector pick another value, so that rules cannot judge it.
    pub automatic: bool,
    /// The first versions that have the value.
    pub since: Option<Gate>,
    /// The sources that state it.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

/// A default that holds while another option has certain values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct DefaultBy {
    /// The option that decides.
    pub key: &'static str,
    /// The values of that option under which this default holds.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub values: &'static [&'static str],
    /// The default.
    pub default: &'static str,
}

/// A value that an option has, whatever is written, while some conditions hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Forcing {
    /// The conditions, of which the first is about the option that does the forcing.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub when: &'static [Condition],
    /// The value.
    pub value: &'static str,
}

/// A valid value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parsed<'a> {
    /// A boolean or a listed value, as the catalog spells it.
    Word(&'static str),
    /// An integer or a long.
    Number(i64),
    /// Free text.
    Text(&'a str),
    /// Text with a `${variable}`, which VVR fills in before Flink sees it.
    Variable(&'a str),
}

/// Why an option cannot take a value. It does not hold the value, which may be a secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InvalidValue {
    option: &'static OptionSpec,
    pub(crate) out_of_range: bool,
    /// The valid value that was probably meant.
    pub nearest: Option<&'static str>,
}

impl OptionSpec {
    /// Whether a whole list of this kind must have the option.
    pub fn is_required_in(&self, kind: ListKind) -> bool {
        match kind {
            ListKind::Table => self.required,
            ListKind::Catalog => self.required_in_catalog,
            ListKind::CatalogTable | ListKind::Database => false,
        }
    }

    /// Whether a list of this kind may have the option.
    pub fn is_allowed_in(&self, kind: ListKind) -> bool {
        self.only_in.is_empty() || self.only_in.contains(&kind)
    }

    /// Whether a table with these roles may have a use for the option.
    #[doc(hidden)]
    pub fn suits(&self, roles: Roles) -> bool {
        self.scope.role().is_none_or(|role| roles.has(role) != Some(false))
            || self.also_for.is_some_and(|role| roles.contains(role))
    }

    /// Whether a catalog would only hand the option on to its tables, having no use for it itself.
    #[doc(hidden)]
    pub fn is_table_default(&self) -> bool {
        self.only_in.is_empty() && !self.required_in_catalog && self.fixed.is_none()
    }

    /// Whether the key ends in `*`, and so stands for a family of keys.
    pub fn is_open_ended(&self) -> bool {
        self.key.ends_with('*')
    }

    /// Whether the generated crate has a typed key for it. A family of keys has none, nor has an
    /// option with only one possible value.
    #[doc(hidden)]
    pub fn has_typed_key(&self) -> bool {
        !self.is_open_ended() && self.fixed.is_none()
    }

    /// The listed value with exactly this name.
    pub fn value(&self, name: &str) -> Option<&'static ValueSpec> {
        self.values.iter().find(|value| value.name == name)
    }

    /// The value when absent, given the value in effect for any other option.
    pub(crate) fn default_given<'a>(
        &self,
        value_of: impl Fn(&str) -> Option<&'a str>,
    ) -> Option<&'static str> {
        for case in self.default_by {
            if value_of(case.key).is_some_and(|value| case.values.contains(&value)) {
                return Some(case.default);
            }
        }
        self.default
    }

    /// Reads a value of this option.
    pub fn parse<'a>(&'static self, text: &'a str) -> Result<Parsed<'a>, InvalidValue> {
        match self.parse_literal(text) {
            Ok(Parsed::Text(_)) | Err(_) if has_variable(text) => Ok(Parsed::Variable(text)),
            parsed => parsed,
        }
    }

    fn parse_literal<'a>(&'static self, text: &'a str) -> Result<Parsed<'a>, InvalidValue> {
        let parsed = match (self.fixed, self.value_type) {
            (Some(fixed), _) => (text == fixed).then_some(Parsed::Word(fixed)),
            (_, ValueType::Boolean) if is_word(text, "true") => Some(Parsed::Word("true")),
            (_, ValueType::Boolean) => is_word(text, "false").then_some(Parsed::Word("false")),
            (_, ValueType::Enum) => {
                self.values.iter().find(|it| is_word(text, it.name)).map(|it| Parsed::Word(it.name))
            }
            (_, ValueType::Integer | ValueType::Long) => return self.parse_number(text),
            (_, ValueType::String) => self.has_form(text).then_some(Parsed::Text(text)),
        };
        parsed.ok_or_else(|| InvalidValue {
            option: self,
            out_of_range: false,
            nearest: nearest(text, &self.words()),
        })
    }

    fn has_form(&self, text: &str) -> bool {
        match self.format {
            Some(Format::DateTime) => is_date_time(text),
            Some(Format::Duration) => is_duration(text),
            Some(Format::List) => text.split(';').map(str::trim).all(|item| {
                item.is_empty() || self.values.iter().any(|value| is_word(item, value.name))
            }),
            None => true,
        }
    }

    /// Every value that the option can take, or nothing if it takes numbers or free text.
    pub fn words(&self) -> Vec<&'static str> {
        match (self.fixed, self.value_type) {
            (Some(fixed), _) => vec![fixed],
            (_, ValueType::Boolean) => vec!["true", "false"],
            (_, ValueType::Enum) => self.names(),
            _ => Vec::new(),
        }
    }

    fn names(&self) -> Vec<&'static str> {
        self.values.iter().map(|value| value.name).collect()
    }

    /// The smallest and the largest number that the option takes.
    pub fn range(&self) -> (i64, i64) {
        let (min, max) = match self.value_type {
            ValueType::Integer => (i32::MIN.into(), i32::MAX.into()),
            _ => (i64::MIN, i64::MAX),
        };
        (self.min.unwrap_or(min), max)
    }

    fn parse_number(&'static self, text: &str) -> Result<Parsed<'static>, InvalidValue> {
        let invalid = |out_of_range| InvalidValue { option: self, out_of_range, nearest: None };
        let Some(number) = java_number(text) else { return Err(invalid(false)) };
        let (min, max) = self.range();
        match i64::try_from(number) {
            Ok(number) if min <= number && number <= max => Ok(Parsed::Number(number)),
            _ => Err(invalid(true)),
        }
    }
}

impl Forcing {
    /// The option that does the forcing.
    pub fn by(&self) -> Option<&'static str> {
        self.when.first()?.key()
    }
}

impl<'a> Parsed<'a> {
    /// The value as it is best written in SQL.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Parsed::Word(text) | Parsed::Text(text) | Parsed::Variable(text) => Cow::Borrowed(text),
            Parsed::Number(number) => Cow::Owned(number.to_string()),
        }
    }
}

impl InvalidValue {
    pub(crate) fn not_a_word(option: &'static OptionSpec) -> InvalidValue {
        InvalidValue { option, out_of_range: false, nearest: None }
    }

    /// What the option takes, when it is written under `key`.
    #[doc(hidden)]
    pub fn message(&self, key: &str) -> Message {
        let option = self.option;
        let (min, max) = option.range();
        match (option.value_type, option.unit.map(Unit::word)) {
            (ValueType::Integer | ValueType::Long, unit) => match (unit, self.out_of_range) {
                (Some(unit), true) => takes_range_of(key, unit, min, max),
                (None, true) => takes_range(key, min, max),
                (Some(unit), false) => takes_number_of(key, unit),
                (None, false) => takes_number(key),
            },
            _ => match option.format {
                Some(Format::DateTime) => takes_date_time(key),
                Some(Format::Duration) => takes_duration(key),
                Some(Format::List) => takes_list(key, Arg::all_of(&option.names())),
                None => takes_words(key, Arg::any_of(&option.words())),
            },
        }
    }
}

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message(self.option.key).fmt(f)
    }
}

impl fmt::Debug for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "InvalidValue({self})")
    }
}

impl std::error::Error for InvalidValue {}
