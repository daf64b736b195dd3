//! Looks up what `legacy.toml` names, and reports where it names something that is not there.

use std::collections::BTreeSet;

use hologres_core::{Conversion, LegacyDetails, LegacyKey, OptionSpec, Role};
use toml::Spanned;

use super::file::Tables;
use crate::input::Input;
use crate::report::{Location, Report};
use crate::source::leak::leak;
use crate::source::lookup;

pub(super) type Pair = (&'static str, &'static str);

/// The file, and what has been read of it so far.
pub(super) struct Reader<'r> {
    pub(super) input: &'r Input,
    pub(super) tables: &'r Tables,
    pub(super) options: &'static [OptionSpec],
    pub(super) report: &'r mut Report,
    pub(super) keys: Vec<LegacyKey>,
    /// One for each of `keys`.
    pub(super) details: Vec<LegacyDetails>,
    pub(super) conversions: Vec<Conversion>,
    pub(super) used_notes: BTreeSet<&'r str>,
}

impl<'r> Reader<'r> {
    /// The id of a note among a language's strings.
    pub(super) fn note(&mut self, name: &'r Option<Spanned<String>>) -> Option<&'static str> {
        let name = name.as_ref()?;
        if !self.tables.notes.contains_key(name) {
            self.report.error(&self.at(name), format!("[notes] has no `{name}`"));
        }
        self.used_notes.insert(name.get_ref());
        Some(leak(&note_id(name.get_ref())))
    }

    /// Reads `KEY = VALUE` about an old key.
    pub(super) fn old_setting(&mut self, text: &Spanned<String>) -> Option<Pair> {
        let (key, value) = self.split(text)?;
        let position = self.old_key(key, text)?;
        let old = &self.keys[position];
        if !old.values.contains(&value) {
            let suggestion = lookup::did_you_mean(value, old.values);
            self.report
                .error(&self.at(text), format!("`{key}` has no value `{value}`{suggestion}"));
            return None;
        }
        Some((old.key, leak(value)))
    }

    /// Reads `KEY = VALUE` about an option.
    pub(super) fn new_setting(&mut self, text: &Spanned<String>) -> Option<Pair> {
        let (key, value) = self.split(text)?;
        let option = self.option(key, text)?;
        Some((option.key, lookup::words(option, &[value], &self.at(text), self.report).first()?))
    }

    fn split<'t>(&mut self, text: &'t Spanned<String>) -> Option<(&'t str, &'t str)> {
        let pair = text.get_ref().split_once('=');
        if pair.is_none() {
            self.report.error(&self.at(text), format!("cannot read `{text}`; write `KEY = VALUE`"));
        }
        pair.map(|(key, value)| (key.trim(), value.trim()))
    }

    pub(super) fn option(
        &mut self,
        key: &str,
        place: &Spanned<String>,
    ) -> Option<&'static OptionSpec> {
        Some(&self.options[lookup::position(self.options, key, &self.at(place), self.report)?])
    }

    /// The position of the old key with exactly this name.
    pub(super) fn old_key(&mut self, key: &str, place: &Spanned<String>) -> Option<usize> {
        let position = self.keys.iter().position(|old| old.key == key);
        if position.is_none() {
            let names: Vec<_> = self.keys.iter().map(|old| old.key).collect();
            let suggestion = lookup::did_you_mean(key, &names);
            let message = format!("no edition lists `{key}` as removed or renamed{suggestion}");
            self.report.error(&self.at(place), message);
        }
        position
    }

    pub(super) fn at<T>(&self, item: &Spanned<T>) -> Location {
        self.input.at(item.span().start)
    }
}

pub(super) fn note_id(name: &str) -> String {
    format!("note.{name}")
}

pub(super) fn roles_or_all(roles: &[Role]) -> &'static [Role] {
    if roles.is_empty() { &Role::ALL } else { roles.to_vec().leak() }
}
