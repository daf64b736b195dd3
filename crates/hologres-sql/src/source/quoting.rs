//! How new SQL is written into a place of a file.

use std::sync::Arc;

use super::context::Context;
use crate::Span;

/// The rules of one string literal. The default is a file of SQL, where text stands as it is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Quoting {
    /// The characters that need a backslash before them.
    pub escaped: &'static str,
    /// The characters that are written twice.
    pub doubled: String,
    /// The characters that cannot be written.
    pub forbidden: &'static str,
    /// What stands for a line break, where a real one may not.
    pub line_break: Option<&'static str>,
    /// What starts each line.
    pub margin: String,
    /// What closes the literal and opens another on the next line.
    pub continuation: Option<String>,
    /// The calls that this is a part of, if it is no SQL in the file.
    pub chain: Option<Arc<Chain>>,
}

/// The `.option(…)` calls on a table descriptor.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Chain {
    /// One for each option in the SQL, in order.
    pub calls: Vec<Call>,
    /// Where further calls go.
    pub end: usize,
    /// What stands before the dot of a call.
    pub gap: String,
    /// The quote of new strings.
    pub quote: char,
}

/// One `.option(key, value)`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Call {
    /// The key with its quotes, if it is one literal.
    pub key: Option<Span>,
    /// The value with its quotes, if it is one literal.
    pub value: Option<Span>,
    /// The bytes that go with the call, if it can go.
    pub whole: Option<Span>,
}

impl Quoting {
    /// `text` as the file must spell it.
    pub(super) fn write(&self, text: &str, line_end: &str) -> Option<String> {
        if self.chain.is_some() {
            return None;
        }
        let mut written = String::new();
        let continuation = self.continuation.as_deref().unwrap_or_default();
        let is_one_line = !text.contains('\n');
        let mut context = Context::default();
        for (offset, character) in text.char_indices() {
            let rest = &text[offset + character.len_utf8()..];
            match character {
                '\r' if rest.starts_with('\n') => {}
                '\n' => match self.line_break {
                    Some(line_break) => written.extend([line_break, continuation]),
                    None => written.extend([line_end, &self.margin]),
                },
                _ if self.forbidden.contains(character) => return None,
                _ if self.escaped.contains(character) => written.extend(['\\', character]),
                _ if self.doubled.contains(character) => written.extend([character; 2]),
                _ => written.push(character),
            }
            // Where each option has a literal of its own, so has each new one.
            context.pass(&text[offset..text.len() - rest.len()]);
            let is_between_options = context.is_code() && context.last() == Some(b',');
            if is_one_line && is_between_options && rest.starts_with('\'') {
                written += continuation;
            }
        }
        Some(written)
    }
}
