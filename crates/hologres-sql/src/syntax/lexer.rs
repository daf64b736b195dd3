//! Cuts any text into tokens, as Flink does where the text is valid. No byte is left out.

use memchr::{memchr, memchr2};

use crate::Span;

/// A piece of SQL text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// What a token is. Full-width punctuation has the kind of its ASCII twin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// Spaces, tabs, line ends, form feeds and a leading byte-order mark.
    Space,
    /// A blank that Flink rejects, such as a no-break or ideographic space.
    OddSpace,
    /// `-- …` or `// …` without the line end, or `/* … */`.
    Comment,
    /// A `/*` that is never closed, and all that follows.
    UnclosedComment,
    /// A keyword, a bare name or a number.
    Word,
    /// A word with a `${variable}` in it.
    Variable,
    /// `` `name` ``.
    QuotedName,
    /// `'text'`, with no quote inside.
    String,
    /// `'it''s'`.
    EscapedString,
    /// Text in double, curly or full-width quotes, none of which Flink accepts.
    OddString,
    /// A `'` that lost its partner, and the rest of its line up to any closing punctuation.
    UnclosedString,
    /// `/*+`.
    HintStart,
    /// `*/`.
    HintEnd,
    /// `(`.
    Open,
    /// `)`.
    Close,
    /// `[`.
    OpenBracket,
    /// `]`.
    CloseBracket,
    /// `,`.
    Comma,
    /// `;`.
    Semicolon,
    /// `.`.
    Dot,
    /// `=`.
    Equals,
    /// Any other character.
    Other,
    /// The empty token after the last.
    End,
}

impl TokenKind {
    /// Whether this is a string literal that Flink accepts.
    pub fn is_string(self) -> bool {
        matches!(self, Self::String | Self::EscapedString)
    }
}

/// The tokens of a text, in order.
#[derive(Debug, Clone, Copy)]
pub struct Lexer<'a> {
    text: &'a str,
    offset: usize,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        Some(self.token()).filter(|token| token.kind != TokenKind::End)
    }
}

const ODD_QUOTES: [char; 6] = ['‘', '’', '“', '”', '＇', '＂'];

impl<'a> Lexer<'a> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'a str) -> Self {
        Self::starting_at(text, 0)
    }

    pub(crate) fn starting_at(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    /// Passes white space, and takes the token after it.
    #[inline]
    pub(crate) fn token_after_space(&mut self) -> Token {
        self.offset = self.run_end(self.offset, SPACE);
        self.token()
    }

    #[inline(always)]
    fn token(&mut self) -> Token {
        use TokenKind::{Close, Comma, Dot, End, Equals, Open, Semicolon};
        let start = self.offset;
        let (kind, end) = match self.text.as_bytes().get(start) {
            None => (End, start),
            Some(&first) if is(first, WORD) => self.word(start),
            Some(b'\'') => self.string(start),
            Some(b',') => (Comma, start + 1),
            Some(b'=') => (Equals, start + 1),
            Some(b'(') => (Open, start + 1),
            Some(b')') => (Close, start + 1),
            Some(b'.') => (Dot, start + 1),
            Some(b';') => (Semicolon, start + 1),
            Some(_) => self.rare_kind(start),
        };
        self.offset = end;
        Token { kind, span: Span::new(start, end) }
    }

    #[cold]
    fn rare_kind(&self, start: usize) -> (TokenKind, usize) {
        use TokenKind::*;
        match self.text.as_bytes()[start..] {
            [b'-', b'-', ..] | [b'/', b'/', ..] => (Comment, self.line_end(start, self.text.len())),
            [b'/', b'*', b'+', ..] => (HintStart, start + 3),
            [b'/', b'*', ..] => self.block_comment(start),
            [b'*', b'/', ..] => (HintEnd, start + 2),
            [b'[', ..] => (OpenBracket, start + 1),
            [b']', ..] => (CloseBracket, start + 1),
            [b'`', ..] => self.quoted_on_one_line(start, b'`', QuotedName),
            [b'"', ..] => self.quoted_on_one_line(start, b'"', OddString),
            [b'$', ..] => self.word(start),
            [first, ..] if is(first, SPACE) => (Space, self.run_end(start, SPACE)),
            _ => self.character(start),
        }
    }

    fn character(&self, start: usize) -> (TokenKind, usize) {
        use TokenKind::*;
        let first = self.text[start..].chars().next().unwrap_or_default();
        let end = start + first.len_utf8();
        match first {
            '\u{feff}' if start == 0 => (Space, end),
            '\u{feff}' | '\u{200b}' => (OddSpace, end),
            '，' | '、' => (Comma, end),
            '＝' => (Equals, end),
            '（' => (Open, end),
            '）' => (Close, end),
            '；' => (Semicolon, end),
            _ if ODD_QUOTES.contains(&first) => (OddString, self.odd_string_end(end)),
            _ if first.is_whitespace() => (OddSpace, end),
            _ if is_letter(first) => self.word(start),
            _ => (Other, end),
        }
    }

    #[inline(always)]
    fn word(&self, start: usize) -> (TokenKind, usize) {
        let end = self.run_end(start, WORD);
        match self.text.as_bytes().get(end) {
            Some(b'$' | 0x80..) => self.rest_of_word(end),
            _ => (TokenKind::Word, end),
        }
    }

    /// Goes on with a word that has variables or letters beyond ASCII in it.
    #[cold]
    fn rest_of_word(&self, mut end: usize) -> (TokenKind, usize) {
        let mut kind = TokenKind::Word;
        while let Some(next) = self.text[end..].chars().next() {
            if let Some(length) = variable_length(&self.text[end..]) {
                kind = TokenKind::Variable;
                end += length;
            } else if is_letter(next) || matches!(next, '_' | '$') {
                end += next.len_utf8();
            } else {
                break;
            }
        }
        (kind, end)
    }

    fn string(&self, start: usize) -> (TokenKind, usize) {
        let bytes = self.text.as_bytes();
        let mut kind = TokenKind::String;
        let mut end = start + 1;
        while let Some(distance) = memchr(b'\'', &bytes[end..]) {
            end += distance + 1;
            match bytes.get(end) {
                Some(b'\'') => (kind, end) = (TokenKind::EscapedString, end + 1),
                Some(b' ' | b',' | b')' | b'\n') => return (kind, end),
                _ if self.line_end(start, end) < end && self.opens_a_literal(end) => break,
                _ => return (kind, end),
            }
        }
        // Ending here keeps one lost quote from turning the rest of the file inside out.
        let line = &self.text[start..self.line_end(start, bytes.len())];
        let kept = line.trim_end_matches([' ', '\t', ',', ')', ';']);
        (TokenKind::UnclosedString, start + kept.len())
    }

    /// Whether a quote seems to open a literal rather than close one: text starts right after it,
    /// and runs right up to another quote on the same line.
    #[cold]
    fn opens_a_literal(&self, after_quote: usize) -> bool {
        let line = &self.text[after_quote..self.line_end(after_quote, self.text.len())];
        let is_text = |c: char| c.is_alphanumeric() || matches!(c, '$' | '_');
        line.split_once('\'').is_some_and(|(inside, _)| {
            inside.starts_with(is_text)
                && !inside.ends_with([' ', '\t', '(', ',', '=', '|'])
                && !inside.contains(" --")
        })
    }

    fn quoted_on_one_line(&self, start: usize, quote: u8, kind: TokenKind) -> (TokenKind, usize) {
        let mut end = start + 1;
        loop {
            match self.text.as_bytes()[end..] {
                [] | [b'\n' | b'\r', ..] => return (TokenKind::Other, start + 1),
                [first, second, ..] if first == quote && second == quote => end += 2,
                [first, ..] if first == quote => return (kind, end + 1),
                _ => end += 1,
            }
        }
    }

    /// Input methods pair these quotes at random, so any quote closes the text.
    fn odd_string_end(&self, content: usize) -> usize {
        for (distance, next) in self.text[content..].char_indices() {
            if matches!(next, '\n' | '\r') {
                break;
            }
            if next == '\'' || ODD_QUOTES.contains(&next) {
                return content + distance + next.len_utf8();
            }
        }
        content
    }

    fn block_comment(&self, start: usize) -> (TokenKind, usize) {
        // Flink takes `/**` and one more character as an opener, so `/***/` stays open.
        let opener = match self.text.as_bytes()[start + 2..] {
            [b'*', b'*', ..] => 4,
            _ => 2,
        };
        match self.text[start + opener..].find("*/") {
            Some(distance) => (TokenKind::Comment, start + opener + distance + 2),
            None => (TokenKind::UnclosedComment, self.text.len()),
        }
    }

    /// The first line end from `start` on, or else `limit`.
    fn line_end(&self, start: usize, limit: usize) -> usize {
        memchr2(b'\n', b'\r', &self.text.as_bytes()[start..limit]).map_or(limit, |it| start + it)
    }

    #[inline]
    fn run_end(&self, mut offset: usize, class: u8) -> usize {
        let bytes = self.text.as_bytes();
        while offset < bytes.len() && is(bytes[offset], class) {
            offset += 1;
        }
        offset
    }
}

/// U+FFFD counts, as it is what is left of a name that was saved in an encoding such as GBK.
fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == char::REPLACEMENT_CHARACTER
}

/// The length of the `${name}` that `text` starts with.
pub(crate) fn variable_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix("${")?;
    let end = name.find(['}', '$', '\'', '\n', '\r'])?;
    name[end..].starts_with('}').then_some(end + 3)
}

const SPACE: u8 = 1;
const WORD: u8 = 2;

#[inline]
fn is(byte: u8, class: u8) -> bool {
    static CLASSES: [u8; 256] = {
        let mut classes = [0; 256];
        let mut index = 0;
        while index < 256 {
            classes[index] = match index as u8 {
                b' ' | b'\t' | b'\n' | b'\r' | b'\x0c' => SPACE,
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD,
                _ => 0,
            };
            index += 1;
        }
        classes
    };
    CLASSES[usize::from(byte)] & class != 0
}
