//! Splits a script for `psql` into tokens, by PostgreSQL's rules.

use std::borrow::Cow;

use super::address::stored_name;
use crate::{FileId, Place, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword, a bare name or a number.
    Word,
    QuotedName,
    String,
    /// Any other character.
    Mark,
    /// A command of `psql`, from its backslash to the end of the line.
    Command,
    /// A quote or a comment that never closes, with all the rest.
    Unclosed,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl<'a> Token<'a> {
    /// Whether it is this keyword or mark.
    pub(crate) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// The name that it spells, as Hologres stores it.
    pub(crate) fn name(&self) -> Option<Cow<'a, str>> {
        matches!(self.kind, Kind::Word | Kind::QuotedName).then(|| stored_name(self.text))
    }

    /// What a string holds, or the name that anything else spells.
    pub(super) fn value(&self) -> Option<Cow<'a, str>> {
        if self.kind != Kind::String {
            return self.name();
        }
        Some(match dollar_tag(self.text) {
            Some(tag) => self.text[tag.len()..self.text.len() - tag.len()].into(),
            None => {
                self.text[self.text.find('\'')? + 1..self.text.len() - 1].replace("''", "'").into()
            }
        })
    }
}

/// Yields the tokens of a text, up to the part of a migration that undoes it.
pub(crate) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// Passes over the rows that follow `COPY … FROM stdin`.
    pub(super) fn skip_rows(&mut self) {
        let end = self.text[self.offset..].find("\n\\.");
        self.offset = end.map_or(self.text.len(), |end| self.offset + end + 3);
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = self.text[self.offset..].trim_start_matches(is_space);
            let start = self.text.len() - rest.len();
            let line = || rest.find(['\n', '\r']).unwrap_or(rest.len());
            let (kind, length) = match rest.as_bytes() {
                [] => return None,
                [b'-', b'-', ..] if starts_undoing(&rest[2..line()]) => (None, Some(rest.len())),
                [b'-', b'-', ..] => (None, Some(line())),
                [b'/', b'*', ..] => (None, comment_length(rest)),
                [b'\\', ..] => (Some(Kind::Command), Some(line())),
                [b'"', ..] => (Some(Kind::QuotedName), quoted_length(rest, 0)),
                [b'\'', ..] => (Some(Kind::String), quoted_length(rest, 0)),
                [b'e' | b'E', b'\'', ..] => (Some(Kind::String), quoted_length(rest, 1)),
                _ if !rest.starts_with(is_in_word) || rest.starts_with('$') => {
                    match dollar_tag(rest) {
                        Some(tag) => {
                            let body = rest[tag.len()..].find(tag);
                            (Some(Kind::String), body.map(|body| body + 2 * tag.len()))
                        }
                        None => (Some(Kind::Mark), Some(1)),
                    }
                }
                _ => (Some(Kind::Word), rest.find(|c| !is_in_word(c)).or(Some(rest.len()))),
            };
            let (kind, length) = length.map_or((Some(Kind::Unclosed), rest.len()), |it| (kind, it));
            self.offset = start + length;
            if let Some(kind) = kind {
                return Some(Token {
                    kind,
                    text: &rest[..length],
                    span: Span::new(start, self.offset),
                });
            }
        }
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || !(c.is_ascii() || is_space(c))
}

/// Whether a comment is the line with which goose, dbmate or sql-migrate start the way back.
fn starts_undoing(comment: &str) -> bool {
    let words: Vec<_> = comment.split([' ', ':']).filter(|it| !it.is_empty()).take(2).collect();
    matches!(words[..], ["+goose" | "+migrate", "Down" | "down"])
        || comment.trim_start().starts_with("migrate:down")
}

fn dollar_tag(text: &str) -> Option<&str> {
    let end = text.strip_prefix('$')?.find(|c| c == '$' || !is_in_word(c))? + 1;
    text[end..].starts_with('$').then(|| &text[..=end])
}

/// After a prefix, which can only be `E`, a backslash escapes the next character.
fn quoted_length(text: &str, prefix: usize) -> Option<usize> {
    let (bytes, mut offset) = (text.as_bytes(), prefix + 1);
    let quote = bytes[prefix];
    loop {
        offset += match *bytes.get(offset)? {
            b'\\' if prefix > 0 => 2,
            byte if byte != quote => 1,
            _ if bytes.get(offset + 1) == Some(&quote) => 2,
            _ => return Some(offset + 1),
        };
    }
}

fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut offset) = (1_usize, 2);
    while depth > 0 {
        (depth, offset) = match text.as_bytes().get(offset..offset + 2)? {
            b"/*" => (depth + 1, offset + 2),
            b"*/" => (depth - 1, offset + 2),
            _ => (depth, offset + 1),
        };
    }
    Some(offset)
}

/// Walks over the tokens of a statement, or of a part of one.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub(super) file: FileId,
    pub(super) rest: &'t [Token<'t>],
}

impl<'t> Cursor<'t> {
    pub(super) fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// The place of the next token.
    pub(super) fn place(&self) -> Place {
        Place { file: self.file, span: self.rest.first().map(|it| it.span).unwrap_or_default() }
    }

    /// The place of all that was passed since `start`.
    pub(super) fn since(&self, start: Self) -> Place {
        let passed = &start.rest[..start.rest.len() - self.rest.len()];
        let Place { file, span } = start.place();
        Place { file, span: passed.last().map_or(span, |last| span.to(last.span)) }
    }

    pub(super) fn bump(&mut self) -> Option<&'t Token<'t>> {
        self.rest.split_off_first()
    }

    /// Passes these words, which have spaces between them, if they all come next.
    pub(super) fn eat(&mut self, words: &str) -> bool {
        let mut ahead = *self;
        let is_next = words.split(' ').all(|word| ahead.bump().is_some_and(|it| it.is(word)));
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub(super) fn eat_any(&mut self, choices: &[&str]) -> bool {
        choices.iter().any(|words| self.eat(words))
    }

    pub(super) fn at_any(mut self, choices: &[&str]) -> bool {
        self.eat_any(choices)
    }

    pub(super) fn name(&mut self) -> Option<String> {
        Some(self.bump()?.name()?.into_owned())
    }

    /// Reads `a.b.c`.
    pub(super) fn path(&mut self) -> Option<Vec<String>> {
        let mut parts = vec![self.name()?];
        while self.eat(".") {
            parts.push(self.name()?);
        }
        Some(parts)
    }

    /// Passes one token, or all that a bracket encloses. It fails where a bracket stays open.
    pub(super) fn skip(&mut self) -> Option<()> {
        let mut depth = 0_usize;
        loop {
            match self.bump()?.text {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if depth == 0 {
                return Some(());
            }
        }
    }

    /// Reads `(a, b)`.
    pub(super) fn list(&mut self) -> Option<Vec<Self>> {
        let all = self.at_any(&["("]).then_some(self.rest)?;
        self.skip()?;
        Self { rest: &all[1..all.len() - self.rest.len() - 1], ..*self }.items()
    }

    /// Reads `(a, b)` where each item starts with a name.
    pub(super) fn names(&mut self) -> Option<Vec<String>> {
        self.list()?.iter_mut().map(Self::name).collect()
    }

    /// The rest, divided at its commas.
    pub(super) fn items(mut self) -> Option<Vec<Self>> {
        let mut items = Vec::new();
        while !self.is_done() {
            let start = self.rest;
            while !self.is_done() && !self.at_any(&[","]) {
                self.skip()?;
            }
            items.push(Self { rest: &start[..start.len() - self.rest.len()], ..self });
            self.eat(",");
        }
        Some(items)
    }
}
