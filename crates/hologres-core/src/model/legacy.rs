//! Keys that VVR 11 does not have: those of VVR 8 and of the open-source connector, and retired ones.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use crate::value::java_number;
use crate::{Message, Role, Version};

crate::messages! {
    "message.retired":
    removed(subject, version) = "`{subject}` was removed in VVR {version}";
    replaced(subject, version, successor) = "`{subject}` was replaced by `{successor}` in VVR {version}";
}

/// A key of VVR 8 that was removed or renamed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct LegacyKey {
    /// The key as the vendor spells it.
    pub key: &'static str,
    /// The options that take its place, if any do.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub replaced_by: &'static [&'static str],
    /// Whether the vendor lists it as renamed, and not only as removed.
    pub renamed: bool,
    /// What becomes of its value.
    pub carry: Carry,
    /// Every value that it takes, unless that is any number, free text or its successor's choice.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub values: &'static [&'static str],
    /// Its value when absent from a plain VVR 8 table.
    pub default: Option<&'static str>,
    /// The sources that state it.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

/// What becomes of the value of an old key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "lowercase"))]
pub enum Carry {
    /// The one successor takes it as it is.
    Copied,
    /// It goes through the catalog's conversions.
    Converted,
    /// Nothing takes it.
    Dropped,
    /// The vendor lists the key, but nobody has worked out what its value means.
    Unknown,
}

/// Old settings that together mean some new ones. All conversions are inferred.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Conversion {
    /// The role for which it holds.
    pub role: Role,
    /// Old keys and their values. The first is the main one, which the others qualify.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub old: &'static [(&'static str, &'static str)],
    /// Options and their values. The first is the successor, which the others accompany.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub new: &'static [(&'static str, &'static str)],
    /// The id of a remark among a language's strings.
    pub note: Option<&'static str>,
    /// The sources that it is inferred from.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

/// A key of the open-source connector, which shares VVR's identifier but not its keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Twin {
    /// The open-source key.
    pub key: &'static str,
    /// The VVR option that does its job.
    pub option: &'static str,
}

/// An option, or one of its values, that a release of VVR 11 has removed.
///
/// The option stays in the catalog for as long as a source lists it, since earlier releases take it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Retirement {
    /// The rule name under which a use of it is reported.
    pub name: &'static str,
    /// The option.
    pub key: &'static str,
    /// The value, where the option itself stays.
    pub value: Option<&'static str>,
    /// The first VVR version without it.
    pub vvr: Version,
    /// The option or the value that takes its place.
    pub successor: Option<&'static str>,
    /// Why it went, in English.
    pub why: &'static str,
    /// The sources that state it.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

impl LegacyKey {
    /// Whether the key takes any whole number, as its default shows.
    pub(crate) fn is_number(&self) -> bool {
        self.values.is_empty() && self.default.and_then(java_number).is_some()
    }

    /// Whether the option takes the key's value as it is.
    pub(crate) fn is_copied_to(&self, option: &str) -> bool {
        self.carry == Carry::Copied && self.replaced_by == [option]
    }
}

impl Retirement {
    /// The retirement as a sentence, for any language.
    #[doc(hidden)]
    pub fn sentence(&self) -> Message {
        let named = |name: &str| match self.value {
            Some(_) => format!("{} = {name}", self.key),
            None => name.to_owned(),
        };
        let subject = named(self.value.unwrap_or(self.key));
        match self.successor {
            Some(successor) => replaced(subject, self.vvr, named(successor)),
            None => removed(subject, self.vvr),
        }
    }
}

impl Carry {
    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        match self {
            Carry::Copied => "copied",
            Carry::Converted => "converted",
            Carry::Dropped => "dropped",
            Carry::Unknown => "unknown",
        }
    }
}

impl Conversion {
    /// Whether the old key, by its exact name, has a say in it.
    pub fn reads(&self, key: &str) -> bool {
        self.old.iter().any(|&(old, _)| old == key)
    }

    /// Whether it holds given the value in effect for each old key, or `None` if that depends on
    /// a value that is not known.
    pub fn holds(&self, value_of: &dyn Fn(&str) -> Option<&'static str>) -> Option<bool> {
        let mut holds = Some(true);
        for &(key, wanted) in self.old {
            match value_of(key) {
                Some(value) if value != wanted => return Some(false),
                Some(_) => {}
                None => holds = None,
            }
        }
        holds
    }
}
