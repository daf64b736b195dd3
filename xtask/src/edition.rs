//! The facts that one edition of the vendor's page states, as kept in `docs-src/vendor/<lang>.md`.

pub(crate) mod read;
pub(crate) mod write;

use std::collections::HashMap;

use hologres_core::{Scope, ValueType};

use crate::report::{Location, Report};

pub(crate) const FOLDER: &str = "docs-src/vendor";

/// What `import` offers as the prose of a new option, and `generate` refuses.
pub(crate) const SUMMARY_TO_FILL_IN: &str = "What the option does, in one sentence.";
pub(crate) const MEANING_TO_FILL_IN: &str = "What it means.";

const OPTION_COLUMNS: [&str; 7] =
    ["Key", "Scope", "Type", "Required", "Default", "Values", "Wording"];
const REMOVED_COLUMNS: [&str; 2] = ["Removed key", "Successors"];
const RENAMED_COLUMNS: [&str; 2] = ["Old key", "New key"];

/// One language's edition of the vendor's page.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Edition {
    pub(crate) language: String,
    pub(crate) options: Vec<OptionRow>,
    pub(crate) removed: Vec<OldKeyRow>,
    pub(crate) renamed: Vec<OldKeyRow>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OptionRow {
    pub(crate) at: Location,
    pub(crate) key: String,
    pub(crate) scope: Scope,
    pub(crate) value_type: ValueType,
    pub(crate) required: bool,
    pub(crate) default: StatedDefault,
    /// The values that the row lists, other than `true` and `false`.
    pub(crate) values: Vec<String>,
    /// Changes whenever the row's wording does.
    pub(crate) digest: String,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum StatedDefault {
    /// The page's word for "no default".
    None,
    /// As SQL would spell it, without the quotes.
    Value(String),
    /// A sentence, which only an amendment can turn into a value.
    Prose,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OldKeyRow {
    pub(crate) at: Location,
    pub(crate) key: String,
    /// The page's own options that the row names as the way forward. A renamed key has one.
    pub(crate) successors: Vec<String>,
}

impl Edition {
    pub(crate) fn report_repeated_keys(&self, report: &mut Report) {
        let mut places = HashMap::new();
        for OptionRow { key, at, .. } in &self.options {
            if let Some(first) = places.insert(key.to_ascii_lowercase(), at) {
                report.error(at, format!("`{key}` already has a row, at {first}; remove one"));
            }
        }
    }
}

/// The file that holds a language's edition.
pub(crate) fn path(language: &str) -> String {
    format!("{FOLDER}/{language}.md")
}
