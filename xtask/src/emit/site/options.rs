//! The reference page: every option, and the old keys that no single option stands for.

use std::collections::BTreeSet;

use askama::Template;
use hologres_core::{LegacyKey, ListKind, OptionSpec, Role, Scope, Version};

use super::entry::Entry;
use super::html::Html;
use super::page::{Page, Section};
use super::tab::Tab;
use super::versions;
use super::words::Words;

#[derive(Template)]
#[template(path = "options.html")]
struct OptionsTemplate<'a> {
    words: &'a Words<'a>,
    versions: BTreeSet<Version>,
    sections: &'a [Section<Entry<'a>>],
    retired: &'a Section<&'static LegacyKey>,
}

pub(super) fn page(words: &Words<'_>) -> Page {
    let catalog = words.catalog;
    let entries = |belongs: &dyn Fn(&OptionSpec) -> bool| {
        let options = catalog.options.iter().filter(|option| belongs(option));
        options.map(|option| Entry::new(words, option)).collect()
    };
    let mut sections = Vec::new();
    for scope in Scope::ALL {
        let items = entries(&|it| it.scope == scope && it.is_allowed_in(ListKind::Table));
        let title = words.plain(&format!("scope.{}", scope.name()));
        sections.push(Section::new(scope.name(), title, items));
    }
    let items = entries(&|option| !option.is_allowed_in(ListKind::Table));
    sections.push(Section::new("catalogs", words.plain("site.catalogs"), items));
    sections.retain(|section| !section.items.is_empty());

    let old_keys = catalog.legacy.iter().filter(|old| old.replaced_by.len() != 1).collect();
    let retired = Section::new("retired", words.plain("site.retired"), old_keys);

    // The script lists the keys under these headings.
    let mut index: Vec<_> = sections.iter().map(|section| section.index(|_| None)).collect();
    index.push(retired.index(|_| None));
    let versions = versions::of_vvr(catalog);
    let body = OptionsTemplate { words, versions, sections: &sections, retired: &retired };
    Page::new(Tab::Options, words, index, &body)
}

impl OptionsTemplate<'_> {
    fn fate(&self, old: &LegacyKey) -> Html {
        if old.replaced_by.is_empty() {
            return self.words.get("site.removed");
        }
        self.words.with("site.replaced", "options", &self.words.keys(old.replaced_by))
    }
}
