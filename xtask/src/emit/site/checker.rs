//! The checker's page, and the words and examples that it loads.

use std::collections::BTreeMap;

use askama::Template;
use hologres_core::{Examples, Version, Words as _};
use serde::Serialize;
use serde_json::json;

use super::job;
use super::page::Page;
use super::tab::Tab;
use super::versions;
use super::words::Words;

#[derive(Template)]
#[template(path = "check.html")]
struct CheckTemplate<'a> {
    words: &'a Words<'a>,
}

/// The fields of the page, as an example fills them.
#[derive(Default, Serialize)]
struct Example {
    job: String,
    schema: &'static str,
    vvr: Option<Version>,
    hologres: Option<Version>,
}

pub(super) fn page(words: &Words<'_>) -> Page {
    Page::new(Tab::Check, words, Vec::new(), &CheckTemplate { words })
}

/// The bad example of each rule, by the rule's name.
pub(super) fn examples(words: &Words<'_>) -> String {
    let mut all = BTreeMap::new();
    for rule in &words.rules {
        all.extend(rule.examples(words.reference).map(|examples| match examples {
            Examples::Lists(pair) => {
                let (vvr, hologres) = (pair.bad.vvr, pair.bad.hologres);
                (rule.name, Example { job: job::of(&pair.bad), schema: "", vvr, hologres })
            }
            Examples::Jobs(lint) => (
                rule.name,
                Example { job: lint.bad.to_owned(), schema: lint.schema, ..Example::default() },
            ),
        }));
    }
    json!(all).to_string()
}

/// The language's texts that the checker may need, by id.
pub(super) fn strings(words: &Words<'_>) -> String {
    let is_for_pages = |id: &str| {
        ["site.", "option.", "topic.", "ruling.", "choose."].iter().any(|it| id.starts_with(it))
    };
    let strings = words.language.strings.iter().filter(|(id, _)| !is_for_pages(id));
    let mut all: BTreeMap<_, _> = strings.map(|&(id, text)| (id.to_owned(), text)).collect();
    for rule in words.catalog.rules {
        let template = rule.sentence("".into()).template;
        let id = format!("{}.{}", template.group, template.name);
        all.extend(words.language.translate(&template).map(|text| (id, text)));
    }
    json!(all).to_string()
}
