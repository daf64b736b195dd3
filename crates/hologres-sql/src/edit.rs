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

/// The edits of as many of `fixes` as can be made together, and how many those are.
/// The fixes come in written order. One that touches an earlier one is left for another round.
pub fn compatible<'f>(fixes: impl Iterator<Item = &'f Fix>) -> (Vec<Edit>, usize) {
    let (mut edits, mut count) = (Vec::<Edit>::new(), 0);
    for fix in fixes {
        if edits
            .last()
            .zip(fix.edits.first())
            .is_none_or(|(last, next)| last.span.end < next.span.start)
        {
            edits.extend_from_slice(&fix.edits);
            count += 1;
        }
    }
    (edits, count)
}
