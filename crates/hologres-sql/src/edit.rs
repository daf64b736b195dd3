//! Changes to a text, of which fixes and migrations are made.

use crate::Span;

/// Replaces some bytes. An empty span inserts, and an empty text deletes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edit {
    /// The bytes that go.
    pub span: Span,
    /// What takes their place.
    pub text: String,
}

/// Edits that mend one finding when all are made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    /// Whether it may be made without asking.
    pub applicability: Applicability,
    /// In written order, with no overlap.
    pub edits: Vec<Edit>,
}

/// How sure a fix is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applicability {
    /// It cannot change what a job that runs today does.
    Safe,
    /// It is a guess, or it changes what the job does.
    Unsafe,
}

impl Edit {
    /// Writes `text` in place of `span`.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// The text after `edits`, which are in written order and do not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        edited += &text[copied..edit.span.start];
        edited += &edit.text;
        copied = edit.span.end;
    }
    edited + &text[copied..]
}
