//! Tells what is being typed at the cursor, from the text before it alone. What comes after may
//! be inside out while a quote is open.

use crate::Span;
use crate::syntax::{Lexer, Token, TokenKind};

/// The word at the cursor, which may be empty.
#[derive(Debug, Clone, Copy)]
pub(super) struct Typing {
    pub(super) slot: Slot,
    /// The word, without its quotes.
    pub(super) word: Span,
    /// The word with as many quotes as it has.
    pub(super) whole: Span,
    /// What follows it.
    pub(super) next: TokenKind,
}

/// What the word would be, if it were in an option list or began a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Statement,
    Key,
    Value,
}

pub(super) fn at(sql: &str, offset: usize) -> Option<Typing> {
    use TokenKind::{Comma, Comment, Equals, Open, Semicolon, UnclosedComment, UnclosedString};
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
    let (before, after) = sql.split_at_checked(offset)?;
    let start = before.trim_end_matches(is_in_word).len();
    let after = after.trim_start_matches(is_in_word);
    let word = Span::new(start, sql.len() - after.len());
    if Lexer::new(before).last().is_some_and(|last| matches!(last.kind, Comment | UnclosedComment))
    {
        return None;
    }

    let last_two = meaningful(&sql[..start]).fold([None; 2], |[_, a], b| [a, Some(b)]);
    let (previous, whole) = match last_two {
        [previous, Some(Token { kind: UnclosedString, span })] if span.start + 1 == start => {
            let closing = match after.chars().next() {
                Some('\'') => 1,
                None | Some(' ' | '\t' | '\r' | '\n' | ',' | ')' | ';') => 0,
                Some(_) => return None,
            };
            (previous, Span::new(span.start, word.end + closing))
        }
        _ if after.starts_with('\'') => return None,
        [_, previous] => (previous, word),
    };
    let slot = match previous.map(|token| token.kind) {
        None | Some(Semicolon) if whole == word => Slot::Statement,
        Some(Open | Comma) => Slot::Key,
        // People add a line first, and the comma before it afterwards.
        Some(kind) if kind.is_string() && whole != word => Slot::Key,
        Some(Equals) => Slot::Value,
        _ => return None,
    };
    let next = meaningful(&sql[whole.end..]).next().map_or(TokenKind::End, |token| token.kind);
    Some(Typing { slot, word, whole, next })
}

impl Typing {
    /// Whether a quote comes before the word.
    pub(super) fn is_quoted(self) -> bool {
        self.whole.start < self.word.start
    }

    /// Whether the word is a key that has no `=` yet.
    pub(super) fn lacks_value(self) -> bool {
        self.slot == Slot::Key && self.next != TokenKind::Equals
    }

    /// The comma that a finished entry needs before the next.
    pub(super) fn comma(self) -> &'static str {
        if self.next.is_string() { "," } else { "" }
    }
}

fn meaningful(sql: &str) -> impl Iterator<Item = Token> {
    use TokenKind::{Comment, OddSpace, Space};
    Lexer::new(sql).filter(|token| !matches!(token.kind, Space | OddSpace | Comment))
}
