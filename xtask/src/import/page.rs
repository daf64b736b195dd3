//! What was read from a page, and what kept it from being read.

use std::fmt::Display;

use hologres_core::Scope;
use serde::Serialize;

use super::grid::Cell;
use super::words::Type;
use crate::edition::StatedDefault;

#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) language: String,
    pub(super) options: Vec<PageOption>,
    pub(super) removed: Vec<RetiredKey>,
    pub(super) renamed: Vec<RetiredKey>,
}

/// A row of an option table. A fact is `None` where the page does not state it plainly.
#[derive(Debug)]
pub(super) struct PageOption {
    pub(super) line: usize,
    pub(super) key: String,
    pub(super) scope: Scope,
    pub(super) value_type: Option<Type>,
    /// The type in the page's words.
    pub(super) type_name: String,
    pub(super) required: Option<bool>,
    pub(super) default: StatedDefault,
    pub(super) values: Vec<String>,
    pub(super) default_cell: Cell,
    pub(super) description: Cell,
    pub(super) remarks: Cell,
}

#[derive(Debug, Serialize)]
pub(super) struct RetiredKey {
    pub(super) key: String,
    #[serde(rename = "replaced_by")]
    pub(super) successors: Vec<String>,
    pub(super) line: usize,
}

#[derive(Debug, Default)]
pub(super) struct Problems {
    pub(super) found: Vec<Problem>,
}

#[derive(Debug)]
pub(super) struct Problem {
    pub(super) line: usize,
    pub(super) text: String,
    /// The page leaves a fact open but is read right, so `--print` only warns.
    pub(super) is_gap: bool,
}

impl Problems {
    pub(super) fn error(&mut self, line: usize, text: impl Display) {
        self.found.push(Problem { line, text: text.to_string(), is_gap: false });
    }

    /// Records a fact that the page leaves open.
    pub(super) fn gap(&mut self, line: usize, text: impl Display) {
        self.found.push(Problem { line, text: text.to_string(), is_gap: true });
    }

    pub(super) fn lossy(&mut self, line: usize, symptom: impl Display) {
        self.error(
            line,
            format!("{symptom}, so the copy is lossy; save the page again, best as HTML"),
        );
    }
}
