//! The mistakes in lists that parse, beyond what the catalog knows about options.

use std::collections::BTreeSet;

use hologres_core::{Catalog, has_variable};

use super::{Checker, SqlCheck};
use crate::scan::{HOLOGRES, Naming, find_naming};
use crate::{
    Base, Connector, Entry, EntryId, Ignored, Job, LayerKind, List, ListId, ObjectKind,
    key_is_harmless,
};

impl Checker<'_> {
    pub(super) fn check_statements(&mut self) {
        for list in self.list_ids() {
            match (self.job[list].kind, self.connectors[list.0]) {
                (LayerKind::Ignored(why), _) if self.is_ours(list) => {
                    self.report_ignored(list, why)
                }
                (LayerKind::Ignored(_) | LayerKind::Reset, _) => {}
                (_, Connector::OldDialect) => self.check_naming(list),
                (_, Connector::Hologres) => {
                    self.check_naming(list);
                    self.check_values(list);
                    self.check_like(list);
                }
                (_, Connector::Other | Connector::Unknown) => {}
            }
        }
    }

    pub(super) fn object_kind(&self, list: ListId) -> ObjectKind {
        self.job[list].object.map_or(ObjectKind::Table, |object| self.job[object].kind)
    }

    fn report_ignored(&mut self, list: ListId, why: Ignored) {
        let words = match why {
            Ignored::Comment => [
                "Flink takes this hint for a comment and ignores it",
                "write `/*+` with no space in it, right after the table's name",
            ],
            Ignored::SecondHint => [
                "Flink ignores every OPTIONS hint of a table but the first",
                "move these options into the first one",
            ],
            Ignored::AfterSelect => [
                "Flink ignores an OPTIONS hint after SELECT",
                "move it to right after the table's name",
            ],
            Ignored::Misplaced => return,
        };
        self.report(SqlCheck::IgnoredHint, Some(list), self.job[list].options.span(), words);
    }

    fn check_naming(&mut self, list: ListId) {
        let kind = self.object_kind(list);
        let Some((index, naming)) = find_naming(&self.job[list], kind) else { return };
        let (check, message) = match naming {
            Naming::Hologres | Naming::Other | Naming::Variable => return,
            Naming::MisspeltKey | Naming::MisspeltValue => (
                SqlCheck::MisspeltConnector,
                "Flink will not find the connector under this spelling",
            ),
            Naming::OldDialect => {
                (SqlCheck::OldDialect, "this table is written for Blink or Flink 1.10")
            }
        };
        let right = format!("'{}' = '{HOLOGRES}'", kind.connector_key());
        let help = match check {
            SqlCheck::OldDialect => {
                format!("write `{right}`, and the other keys in single quotes and with no prefix")
            }
            _ => format!("write exactly `{right}`"),
        };
        let entry = &self.job[list].options.entries[index];
        let span = entry.key.span.to(entry.value.span);
        let diagnostic = self.report(check, Some(list), span, [message, &help]);
        diagnostic.key = Some(entry.key.text.to_string());
        diagnostic.replacement = Some(right);
    }

    fn check_values(&mut self, list: ListId) {
        let job = self.job;
        for (index, entry) in job[list].options.entries.iter().enumerate() {
            let value = entry.value.text.trim_ascii();
            let (check, words) = if self.placeholders.contains(&EntryId { list, index }) {
                let help = "write the real value, or a `${variable}`";
                (SqlCheck::Placeholder, ["this placeholder was never filled in", help])
            } else if self.is_secret_option(&entry.key.text)
                && !value.is_empty()
                && !is_filled_in_later(value)
            {
                let help = "keep it in a VVR variable, and write `${secret_values.NAME}` here";
                (SqlCheck::LiteralPassword, ["the password is written in plain text", help])
            } else {
                continue;
            };
            self.report(check, Some(list), entry.value.span, words).key = self.key(list, entry);
        }
    }

    /// Cheaper than a search of the catalog, which this would cause for every entry.
    fn is_secret_option(&self, key: &str) -> bool {
        self.secret_keys.iter().any(|secret| secret.eq_ignore_ascii_case(key))
    }

    fn check_like(&mut self, list: ListId) {
        let job = self.job;
        let Base::Like { list: model, may_overwrite } = job[list].base else { return };
        let inherited: Vec<_> =
            self.layers.under(list).iter().map(|&id| self.layers.entry(id)).collect();
        for entry in job[list].options.entries.iter().filter(|_| !may_overwrite) {
            if let Some(earlier) = inherited.iter().find(|it| it.key.text == entry.key.text) {
                let words = [
                    "`INCLUDING` forbids setting an inherited option again",
                    "remove it, or add `OVERWRITING OPTIONS` to the LIKE clause",
                ];
                let key = self.key(list, entry);
                let diagnostic =
                    self.report(SqlCheck::LikeConflict, Some(list), entry.key.span, words);
                (diagnostic.key, diagnostic.related) = (key, Some(earlier.key.span));
            }
        }
        if self.connectors[model.0] == Connector::Other
            && let Some(foreign) = inherited.iter().find(|entry| {
                self.catalog.option(&entry.key.text).is_none()
                    && !self.settings.is_extra_key(&entry.key.text)
            })
        {
            let words = [
                "this table inherits another connector's options through LIKE",
                "add `(EXCLUDING OPTIONS)` to the LIKE clause",
            ];
            let span = self.whole_list_span(list);
            self.report(SqlCheck::ForeignOptions, Some(list), span, words).related =
                Some(foreign.key.span);
        }
    }

    fn key(&self, list: ListId, entry: &Entry<'_>) -> Option<String> {
        key_is_harmless(self.catalog, &self.job[list], entry).then(|| entry.key.text.to_string())
    }
}

/// The entries whose values were never filled in.
pub(super) fn placeholders(catalog: &Catalog, job: &Job<'_>) -> BTreeSet<EntryId> {
    let mut found = BTreeSet::new();
    for (id, List { options, .. }) in job.lists.iter().enumerate() {
        // One search of the whole list is much faster than one of each value.
        if job.text[options.span().range()].contains('<') {
            for (index, Entry { key, value, .. }) in options.entries.iter().enumerate() {
                let is_secret = catalog.option(&key.text).is_some_and(|option| option.secret);
                if is_placeholder(value.text.trim_ascii(), is_secret) {
                    found.insert(EntryId { list: ListId(id), index });
                }
            }
        }
    }
    found
}

/// Whether a value is or holds a `<hint>` from a template. A password may hold anything.
fn is_placeholder(value: &str, is_secret: bool) -> bool {
    let is_name = |text: &str| {
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        text.starts_with(char::is_alphabetic) && text.chars().all(is_in_name)
    };
    let mut hints = value.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    matches!(value.as_bytes(), [b'<', _, .., b'>']) || (!is_secret && hints.any(is_name))
}

/// Whether VVR or a template engine replaces a part of the value before Flink sees it.
pub(crate) fn is_filled_in_later(value: &str) -> bool {
    has_variable(value) || is_template(value)
}

/// Whether the value is a `{{ expression }}` of a template engine such as Jinja.
pub(super) fn is_template(value: &str) -> bool {
    value.starts_with("{{") && value.ends_with("}}")
}
