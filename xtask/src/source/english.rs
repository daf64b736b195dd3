//! Everything that there is to translate, gathered from the places where its English stands.

use std::collections::BTreeSet;

use hologres_core::Template;

use super::folder::Folder;
use super::strings::{Strings, Text};
use crate::input::Input;
use crate::report::{Location, Report};

const LABELS: (&str, &str) =
    ("xtask/templates/strings.toml", include_str!("../../templates/strings.toml"));

pub(super) struct English<'a> {
    pub(super) folder: &'a Folder,
    /// What the catalog holds: the folder's strings, those beside facts, and the site's labels.
    pub(super) strings: Strings,
    /// What the crates have compiled in. The catalog holds only its translations.
    pub(super) messages: Strings,
}

impl<'a> English<'a> {
    pub(super) fn new(folder: &'a Folder, beside_facts: &Strings, report: &mut Report) -> Self {
        let labels = Strings::parse(&[Input::new(LABELS.0, LABELS.1)], report).unwrap_or_default();
        let own = folder.strings.clone().unwrap_or_default();
        let mut messages = Strings::default();
        for Template { group, name, english } in BTreeSet::from_iter(hologres_sql::templates()) {
            messages.add(&format!("{group}.{name}"), english, Location::file("crates"), report);
        }
        for (id, text) in own.iter() {
            let problems = messages.get(id).map(|message| text.slot_problems(message, true));
            for problem in problems.unwrap_or_default() {
                report.error(&text.at, format!("`{id}` {problem}"));
            }
        }
        English { folder, strings: own.or(&beside_facts.or(&labels)), messages }
    }

    pub(super) fn get(&self, id: &str) -> Option<&Text> {
        self.strings.get(id).or_else(|| self.messages.get(id))
    }

    /// Every string and every message, once.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &Text)> {
        let messages = self.messages.iter().filter(|(id, _)| self.strings.get(id).is_none());
        self.strings.iter().chain(messages)
    }
}
