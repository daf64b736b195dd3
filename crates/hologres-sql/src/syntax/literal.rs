//! Reads one key, value or name, and decodes it as Flink does.

use std::borrow::Cow;

use super::{Cursor, Lexer, Slip, Token, TokenKind};
use crate::Span;

/// A key or a value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Literal<'a> {
    /// The text that the connector receives.
    pub text: Cow<'a, str>,
    /// All of it as written: prefix, quotes and joined pieces.
    pub span: Span,
    /// Whether it is written in several pieces, as in `'a' 'b'`.
    pub is_joined: bool,
}

/// A literal as its author meant it, and what Flink has against it.
pub(super) struct Reading<'a> {
    pub(super) literal: Literal<'a>,
    pub(super) slip: Option<Slip>,
}

/// What kind of literal is expected.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub(super) is_key: bool,
    pub(super) in_hint: bool,
}

/// Reads the literal at the cursor, or stays put if nothing like one is there.
#[inline]
pub(super) fn read_literal<'a>(cursor: &mut Cursor<'a>, expected: Expected) -> Option<Reading<'a>> {
    let first = cursor.token;
    let (text, slip) = match first.kind {
        TokenKind::String | TokenKind::EscapedString => read_pieces(cursor, expected),
        TokenKind::Word | TokenKind::Variable | TokenKind::Other => read_bare(cursor, expected),
        TokenKind::QuotedName => {
            cursor.bump();
            let is_allowed = expected.is_key && expected.in_hint;
            (unquote(cursor, first), (!is_allowed).then_some(Slip::WrongQuotes))
        }
        TokenKind::OddString => {
            cursor.bump();
            (Cow::Borrowed(inside_quotes(cursor.slice(first.span))), Some(Slip::WrongQuotes))
        }
        _ => return None,
    };
    let span = Span::new(first.span.start, cursor.previous_end);
    let is_joined = span != first.span
        && Lexer::new(cursor.slice(span)).filter(|token| token.kind.is_string()).count() > 1;
    Some(Reading { literal: Literal { text, span, is_joined }, slip })
}

type Decoded<'a> = (Cow<'a, str>, Option<Slip>);

/// Reads `'a' 'b'` as `ab`.
#[inline]
fn read_pieces<'a>(cursor: &mut Cursor<'a>, expected: Expected) -> Decoded<'a> {
    let first = cursor.bump();
    let mut text = unquote(cursor, first);
    let mut slip = None;
    // After a value, a literal with an `=` behind it is the next key, short of a comma.
    while cursor.token.kind.is_string()
        && (expected.is_key || cursor.next_kind() != TokenKind::Equals)
    {
        let piece = cursor.bump();
        text.to_mut().push_str(&unquote(cursor, piece));
        slip = expected.in_hint.then_some(Slip::BadLiteral);
    }
    (text, slip)
}

/// Reads text without quotes, or the prefix of a literal together with that literal.
#[cold]
fn read_bare<'a>(cursor: &mut Cursor<'a>, expected: Expected) -> Decoded<'a> {
    use TokenKind::{Dot, Other, Variable, Word};
    let first = cursor.bump();
    while matches!(cursor.token.kind, Word | Variable | Dot | Other) && cursor.is_glued() {
        cursor.bump();
    }
    let bare = cursor.slice(Span::new(first.span.start, cursor.previous_end));
    if cursor.token.kind.is_string() && cursor.is_glued() {
        return read_prefixed(cursor, bare, expected);
    }
    let is_one_token = first.span.end == cursor.previous_end;
    let is_allowed = match first.kind {
        // VVR fills a variable in before parsing, so it may bring its own quotes.
        Variable => is_one_token && bare.starts_with('$') && bare.ends_with('}'),
        Word => is_one_token && expected.is_key && expected.in_hint,
        _ => false,
    };
    (Cow::Borrowed(bare), (!is_allowed).then_some(Slip::Unquoted))
}

fn read_prefixed<'a>(cursor: &mut Cursor<'a>, prefix: &str, expected: Expected) -> Decoded<'a> {
    let (text, slip) = read_pieces(cursor, expected);
    let is_valid = match prefix.to_ascii_uppercase().as_str() {
        "U&" => {
            let escape = read_escape_character(cursor);
            match escape.and_then(|escape| decode_unicode(&text, escape)) {
                Some(decoded) => return (Cow::Owned(decoded), slip),
                None => false,
            }
        }
        "N" | "_LATIN1" | "_ISO-8859-1" => text.chars().all(|character| character <= '\u{ff}'),
        "_UTF8" | "_UTF-8" | "_UTF16" | "_UTF-16" | "_UTF-16LE" | "_UTF-16BE" => true,
        _ => false,
    };
    (text, if is_valid { slip } else { Some(Slip::BadLiteral) })
}

fn read_escape_character(cursor: &mut Cursor<'_>) -> Option<char> {
    if !cursor.eat_keywords(&["UESCAPE"]) {
        return Some('\\');
    }
    let token = cursor.token.kind.is_string().then(|| cursor.bump())?;
    unquote(cursor, token).parse().ok()
}

/// Replaces each escape and its four digits, a UTF-16 unit, with what it stands for.
fn decode_unicode(text: &str, escape: char) -> Option<String> {
    let mut units = Vec::new();
    let mut rest = text;
    while let Some((plain, escaped)) = rest.split_once(escape) {
        units.extend(plain.encode_utf16());
        if let Some(after) = escaped.strip_prefix(escape) {
            units.extend_from_slice(escape.encode_utf16(&mut [0; 2]));
            rest = after;
        } else {
            // Like Java's parser, this one takes a plus sign for one of the four digits.
            let (digits, after) = escaped.split_at_checked(4)?;
            units.push(u16::from_str_radix(digits, 16).ok()?);
            rest = after;
        }
    }
    units.extend(rest.encode_utf16());
    Some(String::from_utf16_lossy(&units))
}

/// What stands between the quotes of a string or a quoted name.
#[inline(always)]
pub(super) fn unquote<'a>(cursor: &Cursor<'a>, token: Token) -> Cow<'a, str> {
    let inside = &cursor.text[token.span.start + 1..token.span.end - 1];
    match token.kind {
        TokenKind::EscapedString => Cow::Owned(inside.replace("''", "'")),
        TokenKind::QuotedName if inside.contains('`') => Cow::Owned(inside.replace("``", "`")),
        _ => Cow::Borrowed(inside),
    }
}

pub(super) fn inside_quotes(quoted: &str) -> &str {
    let mut characters = quoted.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}
