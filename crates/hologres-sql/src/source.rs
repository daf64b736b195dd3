//! The SQL that a file holds, and the way back from it to the file.
//!
//! Everything downstream sees only [`Source::sql`], and its spans are offsets into that.

use crate::{Edit, Span};

/// The SQL of one file.
#[derive(Debug, Clone, Default)]
pub struct Source {
    text: String,
}

impl Source {
    /// A file that is SQL.
    pub fn new(text: String) -> Self {
        Self { text }
    }

    /// The SQL to parse. A part that is not known stands in it as a `${variable}`.
    pub fn sql(&self) -> &str {
        &self.text
    }

    /// The text of the file, which positions count in and edits apply to.
    pub fn original(&self) -> &str {
        &self.text
    }

    /// Where some bytes of the SQL are in the file.
    pub fn to_original(&self, span: Span) -> Span {
        span
    }

    /// Where a place of the file is in the SQL, if it is in the SQL.
    pub fn to_sql(&self, offset: usize) -> Option<usize> {
        Some(offset)
    }

    /// The edits of the file that make these edits of the SQL, if they can be written there.
    pub fn to_original_edits(&self, edits: &[Edit]) -> Option<Vec<Edit>> {
        Some(edits.to_vec())
    }
}
