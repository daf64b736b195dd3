//! What VVR 8 did with a list: the roles and defaults of its keys, and how VVR 11 differs.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use crate::{Role, Roles};

/// The defaults of VVR 8, and how those of VVR 11 differ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(bound(deserialize = "'de: 'static")))]
pub struct Migration {
    /// More about each old key, in the order of the catalog's.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub keys: &'static [LegacyDetails],
    /// The defaults that change a job's results. A migration writes the old behaviour in.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub flips: &'static [ChangedDefault],
    /// The defaults that only tune. A migration reports them.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub tuning: &'static [ChangedDefault],
    /// The options that both runtimes have.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub shared: &'static [&'static str],
    /// The old key and the value that select [`Baseline::PropertyVersion1`].
    pub property_version_1: (&'static str, &'static str),
    /// The old key and the value that VVR 11 has no equivalent of, for columns with a time zone.
    pub zoned_timestamps: (&'static str, &'static str),
}

/// The roles and defaults of an old key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct LegacyDetails {
    /// The key.
    pub key: &'static str,
    /// The tables that it applied to.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub roles: &'static [Role],
    /// Its value when absent.
    pub defaults: Defaults,
    /// Its value when absent from a source, where that differs.
    pub source_default: Option<&'static str>,
    /// The id of a remark among a language's strings.
    pub note: Option<&'static str>,
}

/// An option whose absence means something else on VVR 11 than it did on VVR 8.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct ChangedDefault {
    /// The option of VVR 11, whose own default is the new behaviour.
    pub option: &'static str,
    /// The old key whose default decided it.
    pub old: Option<&'static str>,
    /// The tables that it affects.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub roles: &'static [Role],
    /// The old behaviour, as a value of the option.
    pub was: Defaults,
    /// An old key and the value that it must have for the option to matter.
    pub when: Option<(&'static str, &'static str)>,
    /// An option of both runtimes that settles the matter when written, with this value if given.
    pub unless: Option<(&'static str, Option<&'static str>)>,
    /// The id of what would go wrong, among a language's strings.
    pub note: Option<&'static str>,
}

/// A default under each [`Baseline`]; `None` where there is none or it is not known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Defaults {
    /// Under [`Baseline::Plain`].
    pub plain: Option<&'static str>,
    /// Under [`Baseline::PropertyVersion1`].
    pub property_version_1: Option<&'static str>,
    /// Under [`Baseline::Catalog`].
    pub catalog: Option<&'static str>,
}

/// One of the three sets of defaults that VVR 8 had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    /// A table that the job defines.
    Plain,
    /// Any table with [`Migration::property_version_1`].
    PropertyVersion1,
    /// A table of a Hologres catalog.
    Catalog,
}

impl Migration {
    /// More about the old key with exactly this name.
    pub fn key(&self, key: &str) -> Option<&'static LegacyDetails> {
        self.keys.iter().find(|old| old.key == key)
    }
}

impl LegacyDetails {
    /// Whether a table with these roles may have a use for the key.
    pub fn suits(&self, roles: Roles) -> bool {
        roles.may_include(self.roles)
    }
}

impl Defaults {
    /// The default under a baseline.
    pub fn under(&self, baseline: Baseline) -> Option<&'static str> {
        match baseline {
            Baseline::Plain => self.plain,
            Baseline::PropertyVersion1 => self.property_version_1,
            Baseline::Catalog => self.catalog,
        }
    }
}

impl Baseline {
    /// Every baseline.
    pub const ALL: [Baseline; 3] = [Self::Plain, Self::PropertyVersion1, Self::Catalog];

    /// The name under which a language's `migration` strings describe it.
    pub fn name(self) -> &'static str {
        match self {
            Baseline::Plain => "plain",
            Baseline::PropertyVersion1 => "property-version-1",
            Baseline::Catalog => "catalog",
        }
    }
}
