//! Takes apart the clauses that the parser left as spans.

use super::{Cursor, Ident, Name, Token, TokenKind};
use crate::Span;

/// One item of a SELECT. It owns its names, so that a model can keep it once it is asked for.
#[derive(Debug, Clone)]
pub struct Item {
    /// The expression, without its alias.
    pub span: Span,
    /// What the expression is.
    pub kind: ItemKind,
    /// The name of the column that it yields, if it has one.
    pub name: Option<String>,
}

/// What an item's expression is.
#[derive(Debug, Clone)]
pub enum ItemKind {
    /// `*`, or `t.*` with that qualifier.
    Star(Option<String>),
    /// A column and nothing else, with the qualifier before it if there is one.
    Column(Option<String>, String),
    /// Anything else.
    Other,
}

/// The items of a SELECT.
pub fn items(text: &str, span: Span) -> Vec<Item> {
    split(text, span, ",").into_iter().map(|span| item(text, span)).collect()
}

/// The tokens of a span that carry meaning.
pub(crate) fn tokens(text: &str, span: Span) -> impl Iterator<Item = Token> {
    let mut cursor = Cursor::new(&text[..span.end], span.start);
    std::iter::from_fn(move || (!cursor.at(TokenKind::End)).then(|| cursor.bump()))
}

/// Whether a span is one of these words, in any case.
pub(crate) fn is_any(text: &str, span: Span, words: &[&str]) -> bool {
    words.iter().any(|word| text[span.range()].eq_ignore_ascii_case(word))
}

/// The pieces of a span between each `separator`, in any case, that no bracket encloses.
pub(crate) fn split(text: &str, span: Span, separator: &str) -> Vec<Span> {
    let (mut pieces, mut piece, mut depth) = (Vec::new(), None::<Span>, 0_usize);
    for token in tokens(text, span) {
        match token.kind {
            TokenKind::Open | TokenKind::OpenBracket => depth += 1,
            TokenKind::Close | TokenKind::CloseBracket => depth = depth.saturating_sub(1),
            _ if depth == 0 && text[token.span.range()].eq_ignore_ascii_case(separator) => {
                pieces.extend(piece.take());
                continue;
            }
            _ => {}
        }
        piece = Some(piece.unwrap_or(token.span).to(token.span));
    }
    pieces.extend(piece);
    pieces
}

/// The column that a span names, if it holds nothing else.
pub(crate) fn column(text: &str, span: Span) -> Option<Name<'_>> {
    let mut cursor = Cursor::new(&text[..span.end], span.start);
    let is_number = cursor.slice(cursor.token.span).starts_with(|c: char| c.is_ascii_digit());
    Name::read(&mut cursor).filter(|_| !is_number && cursor.at(TokenKind::End))
}

/// Whether an expression is `PROCTIME()`.
pub(crate) fn is_processing_time(expression: &str) -> bool {
    let mut cursor = Cursor::new(expression, 0);
    cursor.eat_keywords(&["PROCTIME", "(", ")"]) && cursor.at(TokenKind::End)
}

fn item(text: &str, whole: Span) -> Item {
    let (span, alias) = without_alias(text, whole);
    let mut cursor = Cursor::new(&text[..span.end], span.start);
    let before_star = Name::read(&mut cursor).map(|name| name.last.into_owned());
    if cursor.eat_keywords(&["*"]) && cursor.at(TokenKind::End) {
        return Item { span, kind: ItemKind::Star(before_star), name: None };
    }
    match column(text, span) {
        Some(name) => {
            let (qualifier, last) =
                (name.qualifiers.last().map(|it| it.to_string()), name.last.into_owned());
            Item {
                span,
                name: alias.or_else(|| Some(last.clone())),
                kind: ItemKind::Column(qualifier, last),
            }
        }
        None => Item { span, kind: ItemKind::Other, name: alias },
    }
}

/// A last name is an alias where AS or the end of an operand comes before it.
fn without_alias(text: &str, span: Span) -> (Span, Option<String>) {
    use TokenKind::{Close, CloseBracket, QuotedName, Word};
    const OPERATORS: [&str; 8] = ["AND", "OR", "NOT", "IS", "LIKE", "FROM", "OVER", "ESCAPE"];
    let last_three = tokens(text, span).fold([None; 3], |[_, a, b], token| [a, b, Some(token)]);
    let end = match last_three {
        [Some(end), Some(keyword), _] if is_any(text, keyword.span, &["AS"]) => end,
        [_, Some(end), Some(last)]
            if (matches!(end.kind, Word | QuotedName | Close | CloseBracket)
                || end.kind.is_string())
                && !is_any(text, end.span, &OPERATORS)
                && !is_any(text, last.span, &["END"]) =>
        {
            end
        }
        _ => return (span, None),
    };
    let start = last_three[2].map_or(span.end, |last| last.span.start);
    match Ident::read(&mut Cursor::new(&text[..span.end], start)) {
        Some(alias) => (span.to(end.span), Some(alias.text.into_owned())),
        None => (span, None),
    }
}
