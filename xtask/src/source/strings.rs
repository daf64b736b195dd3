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
    /// Reports the slots that the text lacks, and those that nothing would fill.
    pub(super) fn check_slots(&self, id: &str, expected: &BTreeSet<&str>, report: &mut Report) {
        for problem in self.compare_slots(expected, expected, false) {
            report.error(&self.at, format!("`{id}` {problem}"));
        }
    }

    /// What is wrong with a translation's slots. It must show what `english` shows. In a message,
    /// it may also choose words by any argument, with `{count|one|many}`.
    pub(super) fn slot_problems(&self, english: &Text, is_message: bool) -> Vec<String> {
        let shown = english.slots().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let filled = english.slots().map(|it| it.0).collect();
        self.compare_slots(&shown, &filled, is_message || english.slots().any(|it| it.1.is_some()))
    }

    fn compare_slots(
        &self,
        shown: &BTreeSet<&str>,
        filled: &BTreeSet<&str>,
        takes_forms: bool,
    ) -> Vec<String> {
        let lacking = shown.iter().filter(|&&name| !self.slots().any(|it| it == (name, None)));
        let lacking = lacking.map(|name| format!("lacks the slot `{{{name}}}`"));
        let wrong = self.slots().filter_map(|(name, forms)| match forms {
            _ if !filled.contains(name) => {
                Some(format!("has the slot `{{{name}}}`, which nothing fills; remove it"))
            }
            Some(_) if !takes_forms => {
                Some(format!("is no message, so it cannot choose words by `{{{name}}}`"))
            }
            Some(forms) if forms.matches('|').count() != 1 || forms.contains('{') => {
                Some(format!("must choose between two plain texts, as in `{{{name}|one|many}}`"))
            }
            _ => None,
        });
        lacking.chain(wrong).collect()
    }

    /// The name of each `{slot}`, and the forms of each `{slot|one|many}`.
    fn slots(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let is_name = |name: &str| {
            name.starts_with(|it: char| it.is_ascii_lowercase())
                && name.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-' | '_'))
        };
        let openings =
            self.text.match_indices('{').filter(|&(offset, _)| !self.text[..offset].ends_with('$'));
        openings
            .filter_map(|(offset, _)| Some(self.text[offset + 1..].split_once('}')?.0))
            .map(|slot| slot.split_once('|').map_or((slot, None), |(name, it)| (name, Some(it))))
            .filter(move |slot| is_name(slot.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_of_words_is_optional_and_shows_no_number() {
        let text = |text: &str| Text { text: text.to_owned(), at: Location::default() };
        let english = text("{count} {count|row|rows} {keys|is|are} in `${var}` for {vvr8}");
        let cases = [
            ("{count} 行 {vvr8}", ""),
            ("{count} {vvr8|a|b} {vvr8} {keys|é|são} {keys}", ""),
            ("{count|linha|linhas} {vvr8}", "lacks the slot `{count}`"),
            ("{count} {vvr8} {cuont|a|b}", "has the slot `{cuont}`, which nothing fills"),
            ("{count} {vvr8} {count|a}", "must choose between two"),
            ("{count} {vvr8} {count|a|b|c}", "must choose between two"),
        ];
        for (translation, expected) in cases {
            let problems = text(translation).slot_problems(&english, true).concat();
            assert!(problems.starts_with(expected), "{translation}: {problems}");
            assert_eq!(problems.is_empty(), expected.is_empty(), "{translation}: {problems}");
        }
        let problems = text("{n} {n|a|b}").slot_problems(&text("{n}"), false);
        assert_eq!(problems, ["is no message, so it cannot choose words by `{n}`"]);
    }
}
