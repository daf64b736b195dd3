//! The styles and scripts that pages load.

use std::collections::BTreeMap;

use hologres_sql::search;

use crate::catalog_file::CatalogFile;
use crate::sync::Output;

macro_rules! source {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../../../assets/", $name))),+) };
}

/// Each file that is served, and its source. Scripts weigh less in one file than in several.
const FILES: &[(&str, &str)] = &[
    ("icon.svg", source!("icon.svg")),
    ("language.js", source!("language.js")),
    ("manual.js", source!("manual.js")),
    ("pages.css", source!("pages.css")),
    ("search.js", source!("site.js", "match.js", "search.js")),
    ("site.css", source!("site.css")),
    ("site.js", source!("site.js")),
];

const CHECKER_FILES: &[(&str, &str)] = &[
    ("check.css", source!("check.css")),
    ("check.js", source!("editor.js", "check.js")),
    ("worker.js", source!("worker.js")),
];

pub(super) fn of_pages(file: &CatalogFile) -> Output {
    let mut output = served(FILES);
    output.add("assets/words.js", more_words(file));
    output
}

pub(super) fn of_checker() -> Output {
    served(CHECKER_FILES)
}

fn served(files: &[(&str, &str)]) -> Output {
    let mut output = Output::default();
    for (name, source) in files {
        let mut text = compact(source);
        if name.ends_with(".css") {
            text =
                text.replace(" { ", "{").replace("; }", "}").replace("; ", ";").replace(": ", ":");
        }
        output.add(format!("assets/{name}"), text);
    }
    output
}

/// Leaves out indents and comments on lines of their own. No code may follow such a comment.
fn compact(source: &str) -> String {
    let (mut kept, mut is_in_comment) = (String::new(), false);
    for line in source.lines().map(str::trim) {
        if is_in_comment || line.starts_with("/*") {
            is_in_comment = !line.ends_with("*/");
        } else if !line.is_empty() && !line.starts_with("//") {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// What the search loads when the page alone does not answer a query: the labels in every language,
/// and the names of the rules.
fn more_words(file: &CatalogFile) -> String {
    let mut labels = BTreeMap::<_, Vec<_>>::new();
    for option in file.catalog.options {
        for language in file.reference.languages {
            labels.entry(option.key).or_default().push((
                search::title(language, option.key).unwrap_or_default(),
                search::words(language, option.key),
                search::topics(language, option),
            ));
        }
    }
    let rules = hologres_sql::rule_names(&file.catalog);
    let detail = serde_json::json!({ "labels": labels, "rules": rules });
    format!("dispatchEvent(new CustomEvent(\"labels\", {{ detail: {detail} }}));\n")
}
