//! The page of examples: the smallest whole table for each role, in SQL and in Rust.

use askama::Template;
use hologres_core::Role;

use super::html::Html;
use super::job;
use super::page::{Page, Section};
use super::snippet::{self, Line};
use super::tab::Tab;
use super::words::Words;

#[derive(Template)]
#[template(path = "examples.html")]
struct ExamplesTemplate<'a> {
    words: &'a Words<'a>,
    sections: &'a [Section<Role>],
}

pub(super) fn page(words: &Words<'_>) -> Page {
    let section =
        |role: Role| Section::new(role.name(), words.plain(&format!("scope.{role}")), vec![role]);
    let sections = Role::ALL.map(section);
    let index = sections.iter().map(|section| section.index(|_| None)).collect();
    Page::new(Tab::Examples, words, index, &ExamplesTemplate { words, sections: &sections })
}

impl ExamplesTemplate<'_> {
    fn sql(&self, role: &Role) -> Html {
        let options: Vec<_> = snippet::required(self.words.catalog).collect();
        job::highlighted(job::minimal(&[*role], true, &options).trim_end())
    }

    fn rust(&self) -> Vec<Line> {
        let catalog = self.words.catalog;
        snippet::required(catalog)
            .filter_map(|(key, value)| Line::rust(catalog.option(key)?, key, value))
            .collect()
    }
}
