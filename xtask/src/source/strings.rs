//! The short texts of a language, by id: `strings.toml`, and the English that stands beside facts.

use std::collections::{BTreeMap, BTreeSet};

use toml::de::{DeTable, DeValue};

use crate::input::Input;
use crate::report::{Location, Report, Stop};

#[derive(Clone, Default)]
pub(super) struct Strings(BTreeMap<String, Text>);

#[derive(Clone)]
pub(super) struct Text {
    pub(super) text: String,
    pub(super) at: Location,
}

impl Strings {
    pub(super) fn parse(inputs: &[Input], report: &mut Report) -> Result<Strings, Stop> {
        let mut strings = Strings::default();
        for input in inputs {
            strings.read(input, report)?;
        }
        Ok(strings)
    }

    /// Reads nested tables of strings. An id is the path to its string, joined with dots.
    fn read(&mut self, input: &Input, report: &mut Report) -> Result<(), Stop> {
        let table =
            DeTable::parse(&input.text).map_err(|error| input.toml_error(&error, report))?;
        let mut pending = vec![(String::new(), table.get_ref())];
        while let Some((prefix, table)) = pending.pop() {
            for (name, value) in table {
                let (id, at) = (format!("{prefix}{name}"), input.at(name.span().start));
                match value.get_ref() {
                    DeValue::String(text) if text.trim().is_empty() => {
                        report.error(&at, format!("`{id}` is empty; write it, or remove the line"));
                    }
                    DeValue::String(text) => self.add(&id, text, at, report),
                    DeValue::Table(table) => pending.push((format!("{id}."), table)),
                    _ => _ = report.error(&at, format!("`{id}` must be a string")),
                }
            }
        }
        Ok(())
    }

    pub(super) fn add(&mut self, id: &str, text: &str, at: Location, report: &mut Report) {
        match self.0.get(id) {
            Some(earlier) => {
                _ = report.error(&at, format!("`{id}` is already defined at {}", earlier.at))
            }
            None => _ = self.0.insert(id.to_owned(), Text { text: text.to_owned(), at }),
        }
    }

    /// These strings, and those of `fallback` whose ids they lack.
    pub(super) fn or(&self, fallback: &Strings) -> Strings {
        let mut strings = fallback.clone();
        strings.0.extend(self.0.clone());
        strings
    }

    pub(super) fn get(&self, id: &str) -> Option<&Text> {
        self.0.get(id)
    }

    /// The strings in the order of their ids.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &Text)> {
        self.0.iter().map(|(id, text)| (id.as_str(), text))
    }
}

impl Text {
    /// The names of the `{slots}` in the text.
    pub(super) fn slots(&self) -> BTreeSet<&str> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|it| it.is_ascii_lowercase() || "-_".contains(it))
        };
        let openings =
            self.text.match_indices('{').filter(|&(offset, _)| !self.text[..offset].ends_with('$'));
        let names =
            openings.filter_map(|(offset, _)| Some(self.text[offset + 1..].split_once('}')?.0));
        names.filter(|name| is_name(name)).collect()
    }

    /// Reports the slots that the text lacks, and those that nothing would fill.
    pub(super) fn check_slots(&self, id: &str, expected: &BTreeSet<&str>, report: &mut Report) {
        let slots = self.slots();
        for slot in expected.difference(&slots) {
            report.error(&self.at, format!("`{id}` lacks the slot `{{{slot}}}`"));
        }
        for slot in slots.difference(expected) {
            report.error(
                &self.at,
                format!("`{id}` has the slot `{{{slot}}}`, which nothing fills; remove it"),
            );
        }
    }
}
