//! The form of `legacy.toml`.

use std::collections::BTreeMap;

use hologres_core::Role;
use serde::Deserialize;
use toml::Spanned;

pub(super) type KeyTables = BTreeMap<Spanned<String>, KeyTable>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Tables {
    pub(super) shared: Vec<Spanned<String>>,
    pub(super) pv1: Spanned<String>,
    pub(super) zoned_timestamps: Spanned<String>,
    pub(super) copied: KeyTables,
    pub(super) converted: KeyTables,
    pub(super) dropped: KeyTables,
    pub(super) notes: BTreeMap<Spanned<String>, String>,
    #[serde(rename = "value")]
    pub(super) values: Vec<Spanned<ValueTable>>,
    #[serde(rename = "flip")]
    pub(super) flips: Vec<Spanned<DefaultTable>>,
    pub(super) tuning: Vec<Spanned<DefaultTable>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct KeyTable {
    pub(super) roles: Vec<Role>,
    pub(super) values: Vec<String>,
    pub(super) default: Option<String>,
    pub(super) pv1: Option<String>,
    pub(super) catalog: Option<String>,
    pub(super) source_default: Option<String>,
    /// For a key that no edition lists: the option that takes its place, and who says so.
    pub(super) successor: Option<Spanned<String>>,
    pub(super) sources: Vec<String>,
    pub(super) note: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ValueTable {
    pub(super) role: Role,
    pub(super) old: Vec<Spanned<String>>,
    pub(super) new: Vec<Spanned<String>>,
    pub(super) sources: Vec<String>,
    pub(super) note: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DefaultTable {
    pub(super) option: Spanned<String>,
    pub(super) old: Option<Spanned<String>>,
    pub(super) was: Option<String>,
    #[serde(default)]
    pub(super) roles: Vec<Role>,
    pub(super) when: Option<Spanned<String>>,
    pub(super) unless: Option<Spanned<String>>,
    pub(super) note: Option<Spanned<String>>,
}
