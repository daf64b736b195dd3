//! What a list in Rust code is for, and how the checker is asked about each kind.

use super::error::mistake;
use crate::{
    At, Catalog, Entry, Finding, ListKind, OptionSpec, Origin, Roles, Scope, Target, check,
};

/// What a list in Rust code is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The `WITH` clause of a table.
    Table,
    /// An `OPTIONS` hint.
    Hint,
    /// The `WITH` clause of a catalog.
    Catalog,
    /// The part that several tables and catalogs have in common.
    Connection,
}

/// Whether a connection may hold the option: it suits any table or catalog, and names neither.
pub fn is_shared(option: &OptionSpec) -> bool {
    option.scope == Scope::General
        && option.only_in.is_empty()
        && option.fixed.is_none()
        && option.required == option.required_in_catalog
}

impl Purpose {
    /// What the checker is told about such a list.
    pub fn target(self, roles: Roles) -> Target {
        let kind = if self == Purpose::Catalog { ListKind::Catalog } else { ListKind::Table };
        Target { kind, partial: self == Purpose::Hint, ..Target::table(roles, Origin::Rust) }
    }

    /// The required options that have only one possible value, less those that `is_written`.
    pub fn implied<'a>(
        self,
        catalog: &Catalog,
        is_written: &dyn Fn(&str) -> bool,
    ) -> Vec<Entry<'a>> {
        let kind = match self {
            Purpose::Table => ListKind::Table,
            Purpose::Catalog => ListKind::Catalog,
            Purpose::Hint | Purpose::Connection => return Vec::new(),
        };
        let mut entries = Vec::new();
        for option in catalog.options {
            if let Some(value) = option.fixed
                && option.is_required_in(kind)
                && !is_written(option.key)
            {
                entries.push(Entry::new(option.key, value));
            }
        }
        entries
    }

    /// Judges such a list. A connection is judged as a table that may have only shared options.
    pub fn check(self, catalog: &Catalog, target: &Target, entries: &[Entry<'_>]) -> Vec<Finding> {
        if self != Purpose::Connection {
            return check(catalog, target, entries);
        }
        let is_foreign = |key: &str| catalog.option(key).is_some_and(|option| !is_shared(option));
        let mut findings = Vec::new();
        for (index, Entry { key, unlisted, .. }) in entries.iter().enumerate() {
            if !unlisted && is_foreign(key) {
                let message = format!("`{key}` is no option of a connection");
                let help = "write it on each table or catalog that needs it".to_owned();
                let finding = mistake("wrong-statement", key, message, Some(help));
                findings.push(Finding { at: At::Key(index), ..finding });
            }
        }
        for finding in check(catalog, target, entries) {
            if !is_foreign(&finding.key) {
                findings.push(finding);
            }
        }
        findings
    }
}
