//! The form of `amendments.toml`.

use std::collections::BTreeMap;

use hologres_core::{Format, ListKind, Role, Scope, Topic, Unit, ValueType, Version};
use serde::Deserialize;
use toml::Spanned;

use crate::input::Input;
use crate::report::{Location, Report, Stop};

pub(super) struct Amendments<'a> {
    input: &'a Input,
    pub(super) file: File,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(default, rename = "ruling")]
    pub(super) rulings: Vec<Ruling>,
    #[serde(default, rename = "dispute")]
    pub(super) disputes: Vec<Dispute>,
    #[serde(default, rename = "fact")]
    pub(super) facts: Vec<Fact>,
    #[serde(default, rename = "option")]
    pub(super) options: Vec<ExtraOption>,
    #[serde(default)]
    pub(super) forced: Vec<Forced>,
    #[serde(default)]
    pub(super) retired: Vec<Retired>,
    #[serde(default)]
    pub(super) twins: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    pub(super) shared: Shared,
    #[serde(default)]
    pub(super) samples: BTreeMap<Spanned<String>, String>,
}

/// The keys that other connectors have too.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields)]
pub(super) struct Shared {
    pub(super) keys: Vec<String>,
}

/// Overrules what the editions say on one topic.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Ruling {
    pub(super) name: Spanned<String>,
    pub(super) keys: Vec<Spanned<String>>,
    pub(super) topic: Topic,
    pub(super) is: Spanned<String>,
    #[serde(default)]
    pub(super) by: Vec<DefaultCase>,
    /// The claims that were weighed. An edition that makes another one reopens the question.
    pub(super) overrules: Vec<String>,
    #[serde(default)]
    pub(super) others_say: BTreeMap<String, String>,
    pub(super) reason: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DefaultCase {
    pub(super) key: Spanned<String>,
    pub(super) values: Vec<String>,
    pub(super) default: String,
}

/// Records a disagreement that changes no fact.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dispute {
    pub(super) name: Spanned<String>,
    pub(super) key: Spanned<String>,
    pub(super) topic: Topic,
    pub(super) say: BTreeMap<String, String>,
    pub(super) is: String,
    #[serde(default)]
    pub(super) doubt: bool,
    /// Disputes of one name share the reason of the first.
    pub(super) reason: Option<String>,
}

/// Adds to options what the tables do not hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Fact {
    pub(super) keys: Vec<Spanned<String>>,
    pub(super) unit: Option<Unit>,
    pub(super) min: Option<i64>,
    pub(super) format: Option<Format>,
    pub(super) fixed: Option<String>,
    pub(super) not_empty: Option<bool>,
    pub(super) also_for: Option<Role>,
    pub(super) admits_defaults: Option<bool>,
    pub(super) secret: Option<bool>,
    pub(super) required_in_catalog: Option<bool>,
    #[serde(default)]
    pub(super) values: Vec<String>,
    pub(super) automatic_value: Option<String>,
    pub(super) sources: Vec<String>,
    #[expect(dead_code, reason = "required of the author, for the next one to read")]
    reason: String,
}

/// A value that an option has while some conditions hold, whatever is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Forced {
    pub(super) key: Spanned<String>,
    pub(super) is: String,
    pub(super) when: Vec<Spanned<String>>,
    #[expect(dead_code, reason = "required of the author, for the next one to read")]
    sources: Vec<String>,
}

/// Removes an option, or one of its values, from a version of VVR on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Retired {
    pub(super) name: Spanned<String>,
    pub(super) key: Spanned<String>,
    pub(super) value: Option<String>,
    pub(super) vvr: Version,
    pub(super) successor: Option<Spanned<String>>,
    pub(super) sources: Vec<String>,
    pub(super) reason: String,
}

/// An option that the vendor's page does not list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ExtraOption {
    pub(super) key: Spanned<String>,
    pub(super) scope: Scope,
    #[serde(rename = "type")]
    pub(super) value_type: ValueType,
    pub(super) default: Option<String>,
    #[serde(default)]
    pub(super) values: Vec<String>,
    #[serde(default)]
    pub(super) only_in: Vec<ListKind>,
    pub(super) sources: Vec<String>,
}

impl<'a> Amendments<'a> {
    pub(super) fn parse(input: &'a Input, report: &mut Report) -> Result<Amendments<'a>, Stop> {
        Ok(Amendments { input, file: input.parse_toml(report)? })
    }

    pub(super) fn at<T>(&self, item: &Spanned<T>) -> Location {
        self.input.at(item.span().start)
    }
}
