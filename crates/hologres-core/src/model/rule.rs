//! Rules between options, as flat data.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use crate::{Arg, Message, Role, Severity, Template, Version};

/// A rule between options.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Rule {
    /// The name that findings carry and `allow` takes.
    pub name: &'static str,
    /// How the subjects and the alternatives relate.
    pub kind: RuleKind,
    /// What the rule is about. It applies to each subject that is written.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub subjects: &'static [Subject],
    /// The rule's condition, which is met when any one alternative is.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub alternatives: &'static [Alternative],
    /// The rule as an English sentence, with `{subject}` where the subject goes.
    pub message: &'static str,
    /// What happens otherwise, in English.
    pub why: Option<&'static str>,
    /// The sources that state it.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

/// How a rule's subjects and alternatives relate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "kebab-case"))]
pub enum RuleKind {
    /// An error unless an alternative is met.
    Requires,
    /// An error if an alternative is met.
    Conflicts,
    /// A warning unless an alternative is met or the option is written at its default.
    NoEffectUnless,
    /// A warning unless an alternative is met.
    RiskyUnless,
}

/// A written option that a rule is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Subject {
    /// The option.
    pub key: &'static str,
    /// The values that the rule is about; empty for any.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub values: &'static [&'static str],
}

/// Conditions that must hold together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(bound(deserialize = "'de: 'static")))]
pub struct Alternative {
    /// The conditions.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub all: &'static [Condition],
}

/// A statement about a table that is true, false or unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(tag = "test", rename_all = "kebab-case"))]
pub enum Condition {
    /// The value in effect is one of these.
    Is {
        /// The option.
        key: &'static str,
        /// The values.
        #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
        values: &'static [&'static str],
    },
    /// The value in effect is none of these.
    IsNot {
        /// The option.
        key: &'static str,
        /// The values.
        #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
        values: &'static [&'static str],
    },
    /// The option is written.
    Set {
        /// The option.
        key: &'static str,
    },
    /// The option is not written.
    Unset {
        /// The option.
        key: &'static str,
    },
    /// The table has this role.
    HasRole {
        /// The role.
        role: Role,
    },
    /// The table declares a primary key.
    PrimaryKey,
    /// The table declares no primary key.
    NoPrimaryKey,
    /// The value in effect does not contain this text.
    Lacks {
        /// The option.
        key: &'static str,
        /// The text.
        text: &'static str,
    },
    /// The number in effect is no larger than this one.
    AtMost {
        /// The option.
        key: &'static str,
        /// The number.
        number: i64,
    },
    /// Hologres is older than this version.
    HologresBefore {
        /// The version.
        version: Version,
    },
    /// Hologres has this version or a later one.
    HologresFrom {
        /// The version.
        version: Version,
    },
    /// VVR is older than this version. A job that names none is taken to run on the latest.
    VvrBefore {
        /// The version.
        version: Version,
    },
}

impl Rule {
    /// The group of the templates that are rules' sentences.
    pub(crate) const SENTENCES: &str = "sentence";

    /// The rule as a sentence about `subject`, for any language.
    #[doc(hidden)]
    pub fn sentence(&self, subject: Arg) -> Message {
        let template = Template { group: Rule::SENTENCES, name: self.name, english: self.message };
        Message::from(template).with("subject", subject)
    }

    /// What happens otherwise, for any language.
    #[doc(hidden)]
    pub fn reason(&self) -> Option<Message> {
        Some(Template::reason(self.name, self.why?).into())
    }

    /// Whether the option is a subject of the rule or stands in one of its conditions.
    pub fn involves(&self, key: &str) -> bool {
        self.subjects.iter().any(|subject| subject.key == key)
            || self.tests_any(&|tested| tested == key)
    }

    /// Whether a condition is about an option whose key `is_wanted`.
    pub(crate) fn tests_any(&self, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        let tests = |condition: &Condition| condition.key().is_some_and(is_wanted);
        self.alternatives.iter().any(|alternative| alternative.all.iter().any(tests))
    }

    /// Whether a subject that is written breaks the rule, given the truth of each condition.
    /// `None` stands for "not known", in both.
    #[doc(hidden)]
    pub fn is_broken(&self, holds: &dyn Fn(&Condition) -> Option<bool>) -> Option<bool> {
        let mut is_met = Some(false);
        for alternative in self.alternatives {
            is_met = match (is_met, Condition::all(alternative.all, holds)) {
                (Some(true), _) | (_, Some(true)) => Some(true),
                (is_met, all) => is_met.and(all),
            };
        }
        is_met.map(|is_met| is_met == (self.kind == RuleKind::Conflicts))
    }

    /// The conditions of all alternatives.
    pub fn conditions(&self) -> impl Iterator<Item = &'static Condition> + use<> {
        self.alternatives.iter().flat_map(|alternative| alternative.all)
    }
}

impl RuleKind {
    /// The severity of a finding of this kind.
    pub fn severity(self) -> Severity {
        match self {
            RuleKind::Requires | RuleKind::Conflicts => Severity::Error,
            RuleKind::NoEffectUnless | RuleKind::RiskyUnless => Severity::Warning,
        }
    }

    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        match self {
            RuleKind::Requires => "requires",
            RuleKind::Conflicts => "conflicts",
            RuleKind::NoEffectUnless => "no-effect-unless",
            RuleKind::RiskyUnless => "risky-unless",
        }
    }
}

impl Condition {
    /// Whether all the conditions hold, where `None` stands for "not known".
    pub(crate) fn all(all: &[Self], holds: &dyn Fn(&Self) -> Option<bool>) -> Option<bool> {
        let mut are_known = true;
        for condition in all {
            match holds(condition) {
                Some(false) => return Some(false),
                truth => are_known &= truth.is_some(),
            }
        }
        are_known.then_some(true)
    }

    /// The option that the condition is about, if it is about one.
    pub fn key(&self) -> Option<&'static str> {
        match *self {
            Self::Is { key, .. }
            | Self::IsNot { key, .. }
            | Self::Set { key }
            | Self::Unset { key }
            | Self::Lacks { key, .. }
            | Self::AtMost { key, .. } => Some(key),
            _ => None,
        }
    }
}
