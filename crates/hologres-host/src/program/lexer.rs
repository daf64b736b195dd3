//! Cuts a program into words, literals and marks, and finds its brackets and blocks.

use hologres_sql::Span;
use hologres_sql::source::ALLOW_MARK;

use super::literal::Style;
use crate::language::Language;

#[derive(Debug, Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
    /// Whether a line starts with it, and is not the rest of Python's line before.
    pub(super) starts_line: bool,
    pub(super) block: Block,
    /// For a bracket, the index of the other one. For all else, its own.
    pub(super) partner: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a keyword or a number.
    Word,
    Literal(Style),
    /// A character in single quotes.
    Character,
    /// A comparison or an arrow, of two marks.
    Operator,
    Mark(u8),
}

/// The braces, or Python's indented lines, that a token stands in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) start: usize,
    pub(super) depth: usize,
}

/// The tokens, and the comments that are meant for the checker.
pub(super) fn tokens(language: Language, file: &str) -> (Vec<Token>, Vec<Span>) {
    let is_python = language == Language::Python;
    let (mut tokens, mut comments) = (Vec::new(), Vec::new());
    let mut nesting = Nesting::default();
    let mut offset = file.len() - file.trim_start_matches('\u{feff}').len();
    let mut line_start = Some(offset);
    while let Some(&byte) = file.as_bytes().get(offset) {
        let start = offset;
        if let Some(end) = comment_end(language, file, start) {
            offset = end;
            comments.extend(file[start..end].contains(ALLOW_MARK).then_some(Span::new(start, end)));
        } else if byte == b'\\' && is_python {
            offset = file.len() - file[start + 1..].trim_start_matches(['\r', '\n']).len();
        } else if byte.is_ascii_whitespace() {
            offset += 1;
            if matches!(byte, b'\n' | b'\r') && (!is_python || nesting.brackets.is_empty()) {
                line_start = Some(offset);
            }
        } else {
            let kind;
            (kind, offset) = token(language, file, start);
            let indent = line_start.take().map(|line_start| start - line_start);
            let (span, partner) = (Span::new(start, offset), tokens.len());
            let starts_line = indent.is_some();
            tokens.push(Token { kind, span, starts_line, block: Block::default(), partner });
            nesting.place(&mut tokens, indent, is_python);
        }
    }
    (tokens, comments)
}

fn comment_end(language: Language, file: &str, start: usize) -> Option<usize> {
    let bytes = file.as_bytes();
    match (language == Language::Python, &bytes[start..]) {
        (true, [b'#', ..]) | (false, [b'/', b'/', ..]) => {
            Some(file[start..].find(['\n', '\r']).map_or(file.len(), |length| start + length))
        }
        (false, [b'/', b'*', ..]) => {
            let (mut offset, mut open) = (start + 2, 1);
            while open > 0 && offset < bytes.len() {
                (offset, open) = match bytes[offset..] {
                    [b'*', b'/', ..] => (offset + 2, open - 1),
                    [b'/', b'*', ..] if language != Language::Java => (offset + 2, open + 1),
                    _ => (offset + 1, open),
                };
            }
            Some(offset)
        }
        _ => None,
    }
}

fn token(language: Language, file: &str, start: usize) -> (Kind, usize) {
    let rest = &file[start..];
    let is_letter =
        |next: char| next.is_ascii_alphanumeric() || matches!(next, '_' | '$' | '\u{80}'..);
    let word = rest.split(|next| !is_letter(next)).next().unwrap_or_default();
    if let Some(style) = Style::at(language, file, word, start + word.len()) {
        return (Kind::Literal(style), style.scan(file, start, 0, &mut |_, _| {}));
    }
    let closed = |skipped: usize, most: usize, quote: u8| {
        let mut after = rest.bytes().enumerate().skip(skipped).take(most);
        after.find(|&(_, byte)| byte == quote).map(|(index, _)| start + index + 1)
    };
    let quoted = match *rest.as_bytes() {
        _ if !word.is_empty() => Some((Kind::Word, start + word.len())),
        [b'\'', b'\\', ..] => closed(3, 5, b'\'').map(|end| (Kind::Character, end)),
        // Scala's symbols, as in `'name`, have no second quote.
        [b'\'', first, ..] => {
            closed(2, if first.is_ascii() { 1 } else { 3 }, b'\'').map(|end| (Kind::Character, end))
        }
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'-' | b'=', b'>', ..] => {
            Some((Kind::Operator, start + 2))
        }
        [b'`', ..] => closed(1, 200, b'`').map(|end| (Kind::Word, end)),
        _ => None,
    };
    quoted.unwrap_or((Kind::Mark(rest.as_bytes()[0]), start + 1))
}

#[derive(Default)]
struct Nesting {
    /// The indices of the open brackets.
    brackets: Vec<usize>,
    /// Where each open block starts, with its indentation in Python.
    blocks: Vec<(usize, usize)>,
}

impl Nesting {
    /// Gives the last token its block and its partner.
    fn place(&mut self, tokens: &mut [Token], indent: Option<usize>, is_python: bool) {
        let index = tokens.len() - 1;
        let Token { kind, span, .. } = tokens[index];
        if let Some(indent) = indent.filter(|_| is_python) {
            while self.blocks.pop_if(|(_, inner)| *inner > indent).is_some() {}
            if indent > self.blocks.last().map_or(0, |(_, outer)| *outer) {
                self.blocks.push((span.start, indent));
            }
        }
        if kind == Kind::Mark(b'}') && !is_python {
            self.blocks.pop();
        }
        let start = self.blocks.last().map_or(0, |(start, _)| *start);
        tokens[index].block = Block { start, depth: self.blocks.len() };
        match kind {
            Kind::Mark(bracket @ (b'(' | b'[' | b'{')) => {
                self.brackets.push(index);
                self.blocks.extend((bracket == b'{' && !is_python).then_some((span.end, 0)));
            }
            Kind::Mark(b')' | b']' | b'}') => {
                if let Some(open) = self.brackets.pop() {
                    (tokens[open].partner, tokens[index].partner) = (index, open);
                }
            }
            _ => {}
        }
    }
}
