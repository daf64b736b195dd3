//! Makes users' text safe to show.
//!
//! A misspelt key, a lost quote or a remark can put a password anywhere, so output is built from
//! what is known to be harmless. Comments and all other literals are elided, whatever they say.

mod harmless;
mod hidden;
mod names;

use std::borrow::Cow;

use hologres_core::Catalog;

pub use self::harmless::{key_is_harmless, text_is_harmless, value_is_harmless};
pub use self::names::{STARS, harmless_name};
use crate::{File, Span};

/// SQL text that is safe to show. It has the same lines as the SQL.
#[derive(Debug)]
pub struct Masked {
    /// The text.
    pub text: String,
    /// Each hidden piece, in the SQL and in `text`.
    pieces: Vec<(Span, Span)>,
}

/// Replaces everything in a file's SQL that is not known to be harmless.
pub fn mask(catalog: &Catalog, file: &File) -> Masked {
    let sql = file.sql();
    let mut masked = Masked { text: String::with_capacity(sql.len()), pieces: Vec::new() };
    let mut copied = 0;
    for hidden in hidden::find(catalog, file) {
        let is_quoted = matches!(sql.as_bytes()[hidden.range()], [b'\'', .., b'\'']);
        let hidden = if is_quoted { Span::new(hidden.start + 1, hidden.end - 1) } else { hidden };
        let mut start = hidden.start;
        for line in sql[hidden.range()].split(['\n', '\r']) {
            if !line.is_empty() {
                masked.text.push_str(&sql[copied..start]);
                copied = start + line.len();
                let stars = Span::new(masked.text.len(), masked.text.len() + STARS.len());
                masked.pieces.push((Span::new(start, copied), stars));
                masked.text.push_str(STARS);
            }
            start += line.len() + 1;
        }
    }
    masked.text.push_str(&sql[copied..]);
    masked
}

impl Masked {
    /// Where a span of the SQL is in the masked text.
    pub fn span(&self, span: Span) -> Span {
        Span::new(self.offset(span.start, |stars| stars.start), self.offset(span.end, |s| s.end))
    }

    fn offset(&self, offset: usize, inside: fn(Span) -> usize) -> usize {
        let before = self.pieces.partition_point(|(hidden, _)| hidden.start < offset);
        match self.pieces[..before].last() {
            None => offset,
            Some(&(hidden, stars)) if offset < hidden.end => inside(stars),
            Some(&(hidden, stars)) => stars.end + (offset - hidden.end),
        }
    }
}

/// Whether a character could move a terminal's cursor, or reorder the text around it.
pub fn is_unprintable(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with those characters escaped, line ends included.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let escape =
        |c: char| if is_unprintable(c) { c.escape_default().collect() } else { c.to_string() };
    Cow::Owned(text.chars().map(escape).collect::<String>())
}
