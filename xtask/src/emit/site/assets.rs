//! The styles and scripts that pages load.

use std::collections::BTreeMap;

use hologres_sql::search;

use crate::catalog_file::CatalogFile;
use crate::sync::Output;

/// Each file that is served, and the sources that it is made of.
const FILES: [(&str, &[&str]); 6] = [
    ("icon.svg", &[include_str!("../../../assets/icon.svg")]),
    ("language.js", &[include_str!("../../../assets/language.js")]),
    ("pages.css", &[include_str!("../../../assets/pages.css")]),
    ("site.css", &[include_str!("../../../assets/site.css")]),
    ("site.js", &[include_str!("../../../assets/site.js")]),
    (
        "search.js",
        &[include_str!("../../../assets/match.js"), include_str!("../../../assets/search.js")],
    ),
];

pub(super) fn all(file: &CatalogFile) -> Output {
    let mut output = Output::default();
    for (name, sources) in FILES {
        output.add(format!("assets/{name}"), compact(&sources.concat()));
    }
    output.add("assets/words.js", labels_in_every_language(file));
    output
}

/// Leaves out indents and comments on lines of their own. No code may follow such a comment.
pub(super) fn compact(source: &str) -> String {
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

/// What the search loads when the page's own language does not match a query.
fn labels_in_every_language(file: &CatalogFile) -> String {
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
    let labels = serde_json::json!(labels);
    format!("dispatchEvent(new CustomEvent(\"labels\", {{ detail: {labels} }}));\n")
}
