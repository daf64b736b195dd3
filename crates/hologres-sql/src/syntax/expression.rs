//! Takes expressions apart. A subquery is a query of its own, so nothing here looks inside one.

use super::items::{is_any, split, tokens};
use super::{Cursor, Name, Token, TokenKind};
use crate::Span;

/// The words of an expression that Flink reserves, or that are units of time.
const KEYWORDS: &str = "AND ARRAY AS ASC BETWEEN BIGINT BOOLEAN BY CASE DATE DAY DAYS DESC DISTINCT \
    DOUBLE ELSE END ESCAPE FALSE FLOAT FROM GROUPING HOUR HOURS IN INT INTEGER INTERVAL IS LIKE \
    MINUTE MINUTES MONTH NOT NULL OR SECOND SECONDS SELECT STRING THEN TIME TIMESTAMP TO TRUE VARCHAR \
    WHEN WITH YEAR";

/// A name with parentheses after it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Call {
    /// The name.
    pub(crate) name: Span,
    /// What the parentheses hold.
    pub(crate) arguments: Span,
    /// Whether OVER follows, so that it yields a value for each row.
    pub(crate) is_over: bool,
}

/// The two clauses of a window that tell one ranking from another.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Window {
    /// What follows `PARTITION BY`.
    pub(crate) partition_by: Option<Span>,
    /// What follows `ORDER BY`.
    pub(crate) order_by: Option<Span>,
}

/// The tokens of a span. Of a subquery, only the parentheses and the first word are left.
pub(crate) fn own_tokens(text: &str, span: Span) -> Vec<Token> {
    let (mut own, mut depth) = (Vec::<Token>::new(), 0_usize);
    for token in tokens(text, span) {
        match token.kind {
            TokenKind::Open if depth > 0 => depth += 1,
            TokenKind::Close if depth > 0 => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            let is_first = own.last().is_some_and(|last| last.kind == TokenKind::Open);
            depth = usize::from(is_first && is_any(text, token.span, &["SELECT", "WITH"]));
            own.push(token);
        }
    }
    own
}

/// The calls in a span, inner ones first.
pub(crate) fn calls(text: &str, span: Span) -> Vec<Call> {
    if !text[span.range()].contains('(') {
        return Vec::new();
    }
    let own = own_tokens(text, span);
    let is_at =
        |index: usize, word| own.get(index).is_some_and(|it| is_any(text, it.span, &[word]));
    let (mut calls, mut opened) = (Vec::<Call>::new(), Vec::new());
    for (index, token) in own.iter().enumerate() {
        if token.kind == TokenKind::Open {
            opened.push(index);
        } else if token.kind == TokenKind::Close
            && let Some(open) = opened.pop().filter(|&open| open > 0)
            && own[open - 1].kind == TokenKind::Word
        {
            let has_null_treatment = is_at(index + 2, "NULLS");
            let is_over = is_at(index + if has_null_treatment { 3 } else { 1 }, "OVER");
            if is_over && is_at(open - 1, "FILTER") {
                let filtered =
                    calls.iter_mut().rfind(|it| it.name.start < own[open - 1].span.start);
                filtered.into_iter().for_each(|call| call.is_over = true);
            }
            let arguments = Span::new(own[open].span.end, token.span.start);
            calls.push(Call { name: own[open - 1].span, arguments, is_over });
        }
    }
    calls
}

/// The columns that a span names. A `${variable}` counts as one.
pub(crate) fn columns(text: &str, span: Span) -> Vec<Name<'_>> {
    let mut names = Vec::<Name<'_>>::new();
    let mut read_to = 0;
    for token in own_tokens(text, span) {
        let word = &text[token.span.range()];
        let is_name = match token.kind {
            _ if token.span.start < read_to => false,
            TokenKind::Word => {
                !word.starts_with(|c: char| c.is_ascii_digit())
                    && !KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word))
            }
            kind => matches!(kind, TokenKind::QuotedName | TokenKind::Variable),
        };
        if is_name {
            let mut cursor = Cursor::new(&text[..span.end], token.span.start);
            names.extend(Name::read(&mut cursor).filter(|_| !cursor.at(TokenKind::Open)));
            read_to = cursor.previous_end;
        }
    }
    names
}

/// The conditions that must all hold for a span to be true, each without its parentheses.
pub(crate) fn conjuncts(text: &str, span: Span) -> Vec<Span> {
    /// Conditions in more parentheses than this stay whole.
    const MOST_DEPTH: usize = 8;
    let (mut found, mut pending) = (Vec::new(), vec![(span, 0)]);
    while let Some((span, depth)) = pending.pop() {
        for piece in split_at_and(text, span) {
            match inside_parentheses(text, piece).filter(|_| depth < MOST_DEPTH) {
                Some(inner) => pending.push((inner, depth + 1)),
                None => found.push(piece),
            }
        }
    }
    found
}

/// The window of an expression that is `ROW_NUMBER() OVER …`. A named window shows no clauses.
pub(crate) fn row_number(text: &str, span: Span) -> Option<Window> {
    let mut cursor = Cursor::new(&text[..span.end], span.start);
    cursor.eat_keywords(&["ROW_NUMBER", "(", ")", "OVER"]).then_some(())?;
    let Some(inner) = inside_parentheses(text, Span::new(cursor.token.span.start, span.end)) else {
        return Some(Window::default());
    };
    let mut window = Window::default();
    for clause in split(text, inner, "ORDER") {
        let mut cursor = Cursor::new(&text[..clause.end], clause.start);
        if cursor.eat_keywords(&["PARTITION", "BY"]) {
            window.partition_by = Some(Span::new(cursor.token.span.start, clause.end));
        } else if cursor.eat_keywords(&["BY"]) {
            window.order_by = Some(Span::new(cursor.token.span.start, clause.end));
        }
    }
    Some(window)
}

/// The greatest number that a condition lets its one column be, as `rn <= 3` and `4 > rn` do.
pub(crate) fn upper_bound(text: &str, condition: Span, column: Span) -> Option<u64> {
    let side = |span| -> String {
        tokens(text, span).map(|token| text[token.span.range()].to_ascii_uppercase()).collect()
    };
    let before = side(Span::new(condition.start, column.start));
    let after = side(Span::new(column.end, condition.end));
    let number = |digits: &str| digits.trim_matches('\'').parse::<u64>().ok();
    let (inclusive, exclusive) = match (&*before, &*after) {
        ("", after) if after.starts_with("BETWEEN") => (Some(after.split_once("AND")?.1), None),
        ("", after) => {
            (after.strip_prefix("<=").or(after.strip_prefix('=')), after.strip_prefix('<'))
        }
        (before, "") => {
            (before.strip_suffix(">=").or(before.strip_suffix('=')), before.strip_suffix('>'))
        }
        _ => return None,
    };
    inclusive.and_then(number).or_else(|| number(exclusive?)?.checked_sub(1))
}

/// The text of an expression that is one string, number or NULL, with or without a CAST.
pub(crate) fn constant(text: &str, span: Span) -> Option<&str> {
    let mut cursor = Cursor::new(&text[..span.end], span.start);
    let is_cast = cursor.eat_keywords(&["CAST", "("]);
    let is_constant = cursor.token.kind.is_string()
        || cursor.at_keyword("NULL")
        || cursor.slice(cursor.token.span).starts_with(|c: char| c.is_ascii_digit());
    let value = cursor.bump().span;
    let is_whole = if is_cast {
        cursor.at_keyword("AS")
            && inside_parentheses(text, Span::new(span.start + "CAST".len(), span.end)).is_some()
    } else {
        cursor.at(TokenKind::End)
    };
    (is_constant && is_whole).then(|| &text[value.range()])
}

fn split_at_and(text: &str, span: Span) -> Vec<Span> {
    let (mut pieces, mut piece) = (Vec::new(), None::<Span>);
    let (mut depth, mut is_in_between) = (0_usize, false);
    for token in tokens(text, span) {
        let is = |word| is_any(text, token.span, &[word]);
        if token.kind == TokenKind::Open || is("CASE") {
            depth += 1;
        } else if token.kind == TokenKind::Close || is("END") {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && is("OR") {
            return vec![span];
        } else if depth == 0 && is("BETWEEN") {
            is_in_between = true;
        } else if depth == 0 && is("AND") && !std::mem::take(&mut is_in_between) {
            pieces.extend(piece.take());
            continue;
        }
        piece = Some(piece.unwrap_or(token.span).to(token.span));
    }
    pieces.extend(piece);
    pieces
}

/// What one pair of parentheses around the whole span holds, unless that is a subquery.
fn inside_parentheses(text: &str, span: Span) -> Option<Span> {
    let mut cursor = Cursor::new(&text[..span.end], span.start);
    (cursor.eat(TokenKind::Open) && !cursor.at_any(&["SELECT", "WITH"])).then_some(())?;
    let (start, mut depth) = (cursor.token.span.start, 0_usize);
    while depth > 0 || !cursor.at(TokenKind::Close) {
        match cursor.bump().kind {
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth -= 1,
            TokenKind::End => return None,
            _ => {}
        }
    }
    (cursor.next_kind() == TokenKind::End).then(|| cursor.since(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(text: &str) -> Span {
        Span::new(0, text.len())
    }

    #[test]
    fn conditions_part_only_at_an_and_of_their_own() {
        let parts = |text: &'static str| -> Vec<_> {
            conjuncts(text, whole(text)).into_iter().map(|span| &text[span.range()]).collect()
        };
        assert_eq!(parts("a BETWEEN 1 AND 2 AND (b AND (c))"), ["a BETWEEN 1 AND 2", "b", "c"]);
        assert_eq!(parts("a AND b OR c"), ["a AND b OR c"]);
        assert_eq!(parts("CASE WHEN a AND b THEN c END and (d) = (e)").len(), 2);
    }

    #[test]
    fn subqueries_keep_their_calls_and_columns() {
        let text = "SUM(t.a) FILTER (WHERE f(`b`)) OVER w + (SELECT MAX(c) FROM u) + 1";
        let calls = calls(text, whole(text));
        let names: Vec<_> = calls.iter().map(|it| (&text[it.name.range()], it.is_over)).collect();
        assert_eq!(names, [("SUM", true), ("f", false), ("FILTER", true)]);
        let text = "t.a IS NOT NULL AND f(`b`) IN (SELECT c FROM u)";
        let names: Vec<_> = columns(text, whole(text)).iter().map(Name::joined).collect();
        assert_eq!(names, ["t.a", "b"]);
    }

    #[test]
    fn bounds_are_read_from_either_side() {
        let bound = |text| upper_bound(text, whole(text), columns(text, whole(text))[0].span);
        for text in ["n = 3", "n<=3", "n < 4", "3 = n", "3 >= n", "4 > t.n", "n between 1 and 3"] {
            assert_eq!(bound(text), Some(3), "{text}");
        }
        for text in ["n > 1", "n >= 1", "n <> 1", "1 <= n", "1 <> n", "n + 1 = 2", "n < 0"] {
            assert_eq!(bound(text), None, "{text}");
        }
    }

    #[test]
    fn a_constant_is_nothing_more() {
        let value = |text| constant(text, whole(text));
        assert_eq!(value("cast (null AS DECIMAL(9, 2))"), Some("null"));
        assert_eq!(value("'pv'"), Some("'pv'"));
        assert_eq!([value("CAST(1 AS INT) + n"), value("'a' || b"), value("n")], [None; 3]);
    }
}
