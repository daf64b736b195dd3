//! Cuts any text into tokens, as Flink does where the text is valid. No byte is left out.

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

    /// Passes white space, and takes the next token if it is of the few kinds that fill a job.
    #[inline(always)]
    pub(crate) fn common_token(&mut self) -> Option<Token> {
        self.offset = self.run_end(self.offset, SPACE);
        let start = self.offset;
        let (kind, end) = self.common_kind(start)?;
        self.offset = end;
        Some(Token { kind, span: Span::new(start, end) })
    }

    pub(crate) fn token(&mut self) -> Token {
        let start = self.offset;
        let (kind, end) = self.common_kind(start).unwrap_or_else(|| self.rare_kind(start));
        self.offset = end;
        Token { kind, span: Span::new(start, end) }
    }

    #[inline(always)]
    fn common_kind(&self, start: usize) -> Option<(TokenKind, usize)> {
        use TokenKind::{Close, Comma, Dot, Equals, Open, Semicolon, String, Word};
        let bytes = self.text.as_bytes();
        let first = *bytes.get(start)?;
        if is(first, WORD) {
            let end = self.run_end(start + 1, WORD);
            return (!matches!(bytes.get(end), Some(b'$' | 0x80..))).then_some((Word, end));
        }
        let kind = match first {
            b'\'' => {
                let stop = self.string_stop(start + 1);
                let is_plain =
                    bytes.get(stop) == Some(&b'\'') && bytes.get(stop + 1) != Some(&b'\'');
                return is_plain.then_some((String, stop + 1));
            }
            b',' => Comma,
            b'=' => Equals,
            b'(' => Open,
            b')' => Close,
            b'.' => Dot,
            b';' => Semicolon,
            _ => return None,
        };
        Some((kind, start + 1))
    }

    fn rare_kind(&self, start: usize) -> (TokenKind, usize) {
        use TokenKind::*;
        match self.text.as_bytes()[start..] {
            [] => (End, start),
            [b'\'', ..] => self.string(start),
            [b'-', b'-', ..] | [b'/', b'/', ..] => (Comment, self.line_end(start)),
            [b'/', b'*', b'+', ..] => (HintStart, start + 3),
            [b'/', b'*', ..] => self.block_comment(start),
            [b'*', b'/', ..] => (HintEnd, start + 2),
            [b'[', ..] => (OpenBracket, start + 1),
            [b']', ..] => (CloseBracket, start + 1),
            [b'`', ..] => self.quoted_on_one_line(start, b'`', QuotedName),
            [b'"', ..] => self.quoted_on_one_line(start, b'"', OddString),
            [first, ..] if first == b'$' || is(first, WORD) => self.word(start),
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

    /// A word with variables or letters beyond ASCII in it.
    fn word(&self, mut end: usize) -> (TokenKind, usize) {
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

    /// The first quote or control character from `offset` on. Eight bytes are tested at a time.
    #[inline(always)]
    fn string_stop(&self, mut offset: usize) -> usize {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let below = |bytes: u64, limit: u8| {
            bytes.wrapping_sub(ONES * u64::from(limit)) & !bytes & (ONES << 7)
        };
        while let Some(&chunk) = self.text.as_bytes()[offset..].first_chunk() {
            let bytes = u64::from_le_bytes(chunk);
            let stops = below(bytes ^ (ONES * u64::from(b'\'')), 1) | below(bytes, b' ');
            if stops != 0 {
                return offset + stops.trailing_zeros() as usize / 8;
            }
            offset += 8;
        }
        // The last few bytes of the text are left to the general case.
        self.text.len()
    }

    /// Any literal: with a doubled quote, a line end, or no end at all.
    fn string(&self, start: usize) -> (TokenKind, usize) {
        let mut kind = TokenKind::String;
        let mut end = start + 1;
        while let Some(distance) = self.text[end..].find('\'') {
            end += distance + 1;
            if self.text[end..].starts_with('\'') {
                kind = TokenKind::EscapedString;
                end += 1;
            } else if self.text[start..end].contains(['\n', '\r']) && self.opens_a_literal(end) {
                break;
            } else {
                return (kind, end);
            }
        }
        // Ending here keeps one lost quote from turning the rest of the file inside out.
        let line = &self.text[start..self.line_end(start)];
        let kept = line.trim_end_matches([' ', '\t', ',', ')', ';']);
        (TokenKind::UnclosedString, start + kept.len())
    }

    /// Whether the text after a quote shows that the quote opens a literal, and closes none.
    fn opens_a_literal(&self, after_quote: usize) -> bool {
        const MAY_FOLLOW_A_LITERAL: [&str; 14] = [
            "AND", "AS", "ELSE", "END", "ESCAPE", "FROM", "IN", "IS", "LIKE", "OR", "THEN",
            "UESCAPE", "WHEN", "WITH",
        ];
        let word = &self.text[after_quote..self.run_end(after_quote, WORD)];
        let is_keyword = MAY_FOLLOW_A_LITERAL.iter().any(|known| known.eq_ignore_ascii_case(word));
        let starts_text = |next: char| next.is_alphanumeric() || matches!(next, '$' | '_');
        self.text[after_quote..].starts_with(starts_text) && !is_keyword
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

    fn line_end(&self, start: usize) -> usize {
        self.run_end(start, IN_LINE)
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
fn variable_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix("${")?;
    let end = name.find(['}', '$', '\'', '\n', '\r'])?;
    name[end..].starts_with('}').then_some(end + 3)
}

const SPACE: u8 = 1;
const WORD: u8 = 2;
const IN_LINE: u8 = 4;

#[inline]
fn is(byte: u8, class: u8) -> bool {
    static CLASSES: [u8; 256] = {
        let mut classes = [0; 256];
        let mut index = 0;
        while index < 256 {
            classes[index] = match index as u8 {
                b'\n' | b'\r' => SPACE,
                b' ' | b'\t' | b'\x0c' => SPACE | IN_LINE,
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD | IN_LINE,
                _ => IN_LINE,
            };
            index += 1;
        }
        classes
    };
    CLASSES[usize::from(byte)] & class != 0
}
