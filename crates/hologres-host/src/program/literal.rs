//! String literals: how each language opens them, where they end, and what they hold.

use hologres_sql::Span;
use hologres_sql::source::Quoting;

use crate::language::Language;

/// How deep literals may nest in the fields of others.
const MOST_DEPTH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Style {
    language: Language,
    /// The length of the `f` or `raw` before the quotes.
    prefix: u8,
    pub(super) quote: u8,
    is_triple: bool,
    has_escapes: bool,
    has_fields: bool,
}

/// What stands in a literal, but for plain text.
pub(super) enum Special {
    /// It means this character, or nothing.
    Escape(Option<char>),
    /// An interpolated expression.
    Field,
}

impl Style {
    /// The style of the literal whose first quote is at `offset`, after the word `prefix`.
    pub(super) fn at(language: Language, file: &str, prefix: &str, offset: usize) -> Option<Self> {
        let quote = *file.as_bytes().get(offset)?;
        if quote != b'"' && (quote != b'\'' || language != Language::Python) {
            return None;
        }
        let is_triple = file.as_bytes()[offset..].starts_with(&[quote; 3]);
        let is_of = |letters: &str| prefix.chars().all(|letter| letters.contains(letter));
        let (has_escapes, has_fields) = match language {
            Language::Python if prefix.len() <= 2 && is_of("rRbBuUfFtT") => {
                (!prefix.contains(['r', 'R']), prefix.contains(['f', 'F', 't', 'T']))
            }
            Language::Kotlin if is_of("$") => (!is_triple, true),
            Language::Scala if prefix.is_empty() => (!is_triple, false),
            Language::Scala => (prefix != "raw", true),
            Language::Java if prefix.is_empty() => (true, false),
            _ => return None,
        };
        let prefix = prefix.len().try_into().ok()?;
        Some(Self { language, prefix, quote, is_triple, has_escapes, has_fields })
    }

    fn quotes(self) -> usize {
        if self.is_triple { 3 } else { 1 }
    }

    /// What is between the quotes of the literal at `span`.
    pub(super) fn content(self, file: &str, span: Span) -> Span {
        let start = span.start + usize::from(self.prefix) + self.quotes();
        let is_closed =
            file.as_bytes()[start..span.end].ends_with(&[self.quote; 3][..self.quotes()]);
        Span::new(start, if is_closed { span.end - self.quotes() } else { span.end })
    }

    /// How many bytes at the start of the content Java takes off a text block: the rest of the
    /// opening line, and the indentation that all lines share.
    pub(super) fn lead_in(self, content: &str) -> usize {
        let is_block = self.language == Language::Java && self.is_triple;
        let Some((_, body)) =
            content.split_once('\n').filter(|(first, _)| is_block && first.trim().is_empty())
        else {
            return 0;
        };
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let (lines, last) = body.rsplit_once('\n').unwrap_or(("", body));
        let shared = lines
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(indent)
            .fold(indent(last), usize::min);
        content.len() - body.len() + shared.min(indent(body))
    }

    /// The end of the literal that starts at `start`. Each special part is reported on the way.
    pub(super) fn scan(
        self,
        file: &str,
        start: usize,
        depth: usize,
        report: &mut dyn FnMut(Span, Special),
    ) -> usize {
        let bytes = file.as_bytes();
        let mut offset = start + usize::from(self.prefix) + self.quotes();
        while let Some(&byte) = bytes.get(offset) {
            if byte == self.quote {
                // In Kotlin and Scala, the last three of a run of quotes end the literal.
                let takes_run =
                    self.is_triple && matches!(self.language, Language::Kotlin | Language::Scala);
                let run = bytes[offset..].iter().take_while(|&&next| next == byte);
                let run = run.take(if takes_run { usize::MAX } else { self.quotes() }).count();
                if run >= self.quotes() {
                    return offset + run;
                }
            } else if matches!(byte, b'\n' | b'\r') && !self.is_triple {
                break;
            } else if matches!(byte, b'\\' | b'$' | b'{' | b'}')
                && let Some((length, special)) = self.special(file, offset, depth)
            {
                if let Some(special) = special {
                    report(Span::new(offset, offset + length), special);
                }
                offset += length;
                continue;
            }
            offset += 1;
        }
        offset
    }

    /// The length of what starts at `offset`, and what it is unless it is plain text.
    fn special(self, file: &str, offset: usize, depth: usize) -> Option<(usize, Option<Special>)> {
        let rest = &file[offset..];
        let means = |length, character| Some((length, Some(Special::Escape(Some(character)))));
        let field = |end: usize| Some((end - offset, Some(Special::Field)));
        let is_python = self.language == Language::Python;
        match *rest.as_bytes() {
            [b'\\', ..] if self.has_escapes => {
                let ends_literal = self.is_triple && self.language == Language::Scala;
                let (length, meaning) =
                    escape(rest).filter(|_| !(ends_literal && rest[1..].starts_with('"')))?;
                Some((length, Some(Special::Escape(meaning))))
            }
            [b'\\', b'\\' | b'\'' | b'"' | b'\n', ..] if is_python => Some((2, None)),
            _ if !self.has_fields => None,
            [brace @ (b'{' | b'}'), next, ..] if is_python && next == brace => {
                means(2, brace.into())
            }
            [b'{', ..] if is_python => field(self.field_end(file, offset, depth)),
            _ if is_python => None,
            [b'$', next @ (b'$' | b'"'), ..] if self.language == Language::Scala => {
                means(2, next.into())
            }
            [b'$', ..] if rest.starts_with("${'$'}") || rest.starts_with("${\"$\"}") => {
                means(6, '$')
            }
            [b'$', ..] => {
                // Kotlin's `$$"…"` takes two dollars to start a field.
                let dollars =
                    if self.language == Language::Kotlin { self.prefix.max(1) } else { 1 };
                let after = rest.strip_prefix(&"$".repeat(dollars.into()))?;
                let start = file.len() - after.len();
                if after.starts_with('{') {
                    return field(self.field_end(file, start, depth));
                }
                let name =
                    after.split(|next: char| !next.is_alphanumeric() && next != '_').next()?;
                field(start + name.len())
                    .filter(|_| name.starts_with(|first: char| !first.is_numeric()))
            }
            _ => None,
        }
    }

    /// The end of the expression in the braces that open at `offset`.
    fn field_end(self, file: &str, mut offset: usize, depth: usize) -> usize {
        let mut open = 0;
        while let Some(&byte) = file.as_bytes().get(offset) {
            let inner = Self::at(self.language, file, "", offset).filter(|_| depth < MOST_DEPTH);
            offset = inner
                .map_or(offset + 1, |inner| inner.scan(file, offset, depth + 1, &mut |_, _| {}));
            match byte {
                b'{' => open += 1,
                b'}' if open == 1 => break,
                b'}' => open -= 1,
                b'\n' if !self.is_triple => return offset - 1,
                b'\'' if file[offset..].starts_with("\"'") && self.language != Language::Python => {
                    offset += 2
                }
                _ => {}
            }
        }
        offset
    }

    /// How new text is written into the literal with this content.
    pub(super) fn quoting(self, content: &str) -> Quoting {
        let is_kotlin = self.language == Language::Kotlin;
        // Three quotes take single ones, unless one could run into the three that end them.
        let takes_quotes = self.is_triple && !(self.quote == b'\'' && content.ends_with('\''));
        let (escaped, forbidden) = match (self.has_escapes, self.quote, takes_quotes) {
            (true, b'"', false) if is_kotlin => ("\\\"$", ""),
            (true, b'"', false) => ("\\\"", ""),
            (true, b'"', true) => ("\\", "\""),
            (true, _, false) => ("\\'", ""),
            (true, _, true) => ("\\", ""),
            (false, b'"', _) if is_kotlin => ("", "\"$"),
            (false, b'"', _) => ("", "\"\\"),
            (false, _, false) => ("", "'\\"),
            (false, _, true) => ("", "\\"),
        };
        let doubled = match self.language {
            Language::Python if self.has_fields => "{}",
            Language::Scala if self.has_fields => "$",
            _ => "",
        };
        let line_break = (!self.is_triple).then_some(if self.has_escapes { "\\n" } else { " " });
        Quoting { escaped, forbidden, doubled: doubled.into(), line_break, ..Quoting::default() }
    }
}

/// The length and the meaning of the escape that `text` starts with.
fn escape(text: &str) -> Option<(usize, Option<char>)> {
    let code = |start: usize, length: usize, radix| {
        let code = u32::from_str_radix(text.get(start..start + length)?, radix).ok()?;
        Some((start + length, Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))))
    };
    let meaning = match text.as_bytes()[1..] {
        [b'\r', b'\n', ..] => return Some((3, None)),
        [b'\n' | b'\r', ..] => None,
        [b'u', ..] => return code(2, 4, 16),
        [b'U', ..] => return code(2, 8, 16),
        [b'x', ..] => return code(2, 2, 16),
        [b'0'..=b'7', ..] => return (1..=3).rev().find_map(|length| code(1, length, 8)),
        [b'n', ..] => Some('\n'),
        [b'r', ..] => Some('\r'),
        [b't', ..] => Some('\t'),
        [b's' | b'f', ..] => Some(' '),
        [itself @ (b'\\' | b'\'' | b'"' | b'$'), ..] => Some(itself.into()),
        _ => return None,
    };
    Some((2, meaning))
}
