//! A place among the tokens of a program.

use hologres_sql::Span;

use super::lexer::{Block, Kind, Token};
use crate::language::Language;

pub(super) fn is_one_of(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub(super) struct Cursor<'a> {
    pub(super) language: Language,
    pub(super) file: &'a str,
    pub(super) tokens: &'a [Token],
    pub(super) next: usize,
    /// Where the brackets being read close. Nothing is seen from there on.
    pub(super) end: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    pub(super) fn token(&self, index: usize) -> Option<Token> {
        self.tokens[..self.end].get(index).copied()
    }

    pub(super) fn text(&self, index: usize) -> &'a str {
        self.token(index).map_or("", |token| &self.file[token.span.range()])
    }

    pub(super) fn text_before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |last| self.text(last))
    }

    pub(super) fn word(&self, index: usize) -> Option<&'a str> {
        (self.token(index)?.kind == Kind::Word).then(|| self.text(index))
    }

    /// The text of the next token, unless it starts a line.
    pub(super) fn next_on_line(&self) -> &'a str {
        if self.token(self.next).is_some_and(|next| next.starts_line) {
            ""
        } else {
            self.text(self.next)
        }
    }

    /// From token `first` to the last one read.
    pub(super) fn span_from(&self, first: usize) -> Span {
        self.tokens[first].span.to(self.tokens[self.next - 1].span)
    }

    /// Whether the word at `index` follows a type or a keyword that declares it.
    pub(super) fn is_declared(&self, index: usize) -> bool {
        let before = index.checked_sub(1).and_then(|last| self.word(last));
        !self.tokens[index].starts_line
            && before
                .is_some_and(|word| !is_one_of("return yield else in assert if and or not", word))
    }

    /// The block of the statement at token `first`, which is its own after an `if` with no braces.
    pub(super) fn block(&self, first: usize) -> Block {
        let Token { block, span, starts_line, .. } = self.tokens[first];
        let is_guarded = match self.text_before(first) {
            ":" => !(self.is_python() && starts_line),
            _ if self.is_python() => false,
            ")" => is_one_of("if for while", self.text_before(self.tokens[first - 1].partner)),
            before => is_one_of("else -> =>", before),
        };
        if is_guarded { Block { start: span.start, depth: block.depth + 1 } } else { block }
    }
}
