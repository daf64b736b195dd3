//! Reads the columns and constraints of a table.

use super::literal::unquote;
use super::parser::Parser;
use super::{Column, ColumnKind, Columns, Cursor, Ident, Literal, TokenKind};
use crate::Span;

/// Reads a list in parentheses, or the bare elements of an ALTER, and tells whether it was closed.
pub(super) fn read<'a>(p: &mut Parser<'a>) -> (Columns<'a>, bool) {
    let mut columns = Columns { columns: Vec::with_capacity(16), ..Columns::default() };
    let has_parentheses = p.cursor.eat(TokenKind::Open);
    while !at_end(&p.cursor) && !p.cursor.at(TokenKind::Close) {
        if !p.cursor.eat(TokenKind::Comma) {
            element(&mut p.cursor, &mut columns);
            p.count(1);
        }
    }
    let is_closed = !has_parentheses || p.cursor.eat(TokenKind::Close);
    columns.has_gaps |= !is_closed;
    (columns, is_closed)
}

/// An option list or a statement among the columns means that a parenthesis is missing.
#[inline]
fn at_end(cursor: &Cursor<'_>) -> bool {
    cursor.at_statement_end() || cursor.at_with_clause()
}

fn element<'a>(cursor: &mut Cursor<'a>, columns: &mut Columns<'a>) {
    if cursor.eat_keywords(&["CONSTRAINT"]) {
        Ident::read(cursor);
    }
    if cursor.eat_keywords(&["PRIMARY", "KEY"]) {
        columns.key = Ident::read_list(cursor);
        columns.has_gaps |= columns.key.is_empty() || columns.key.iter().any(Ident::has_variable);
    } else if cursor.at_keyword("WATERMARK") && !cursor.is_before(&["AS", "TIMESTAMP", "BIGINT"]) {
        cursor.bump();
        // Blink gave watermarks a name.
        if !cursor.at_keyword("FOR") {
            Ident::read(cursor);
        }
        cursor.eat_keywords(&["FOR"]);
        columns.watermark = Ident::read(cursor);
    } else if cursor.at_any(&["UNIQUE", "PERIOD", "INDEX"])
        && (cursor.is_before(&["FOR"]) || cursor.next_kind() == TokenKind::Open)
    {
        // Constraints of other dialects.
    } else if let Some(name) = Ident::read(cursor) {
        return column(cursor, name, columns);
    } else {
        columns.has_gaps = true;
    }
    // Whatever follows on a line of its own is an element that lost its comma.
    let rest = pass(cursor, &[], columns);
    columns.has_gaps |= columns.watermark.is_none() && cursor.slice(rest).contains('\n');
}

fn column<'a>(cursor: &mut Cursor<'a>, name: Ident<'a>, columns: &mut Columns<'a>) {
    const AFTER_TYPE: [&str; 8] =
        ["NOT", "NULL", "METADATA", "PRIMARY", "CONSTRAINT", "COMMENT", "FIRST", "AFTER"];
    let is_computed = cursor.eat_keywords(&["AS"]);
    let mut kind = if is_computed { ColumnKind::Computed } else { ColumnKind::Physical };
    let span = pass(cursor, if is_computed { &["COMMENT"] } else { &AFTER_TYPE }, columns);
    while !at_element_end(cursor) {
        if cursor.eat_keywords(&["METADATA"]) {
            let has_key = cursor.eat_keywords(&["FROM"]) && cursor.token.kind.is_string();
            let key = has_key.then(|| cursor.bump()).map(|token| {
                Box::new(Literal {
                    text: unquote(cursor, token),
                    span: token.span,
                    is_joined: false,
                })
            });
            kind = ColumnKind::Metadata { key, is_virtual: cursor.eat_keywords(&["VIRTUAL"]) };
        } else if cursor.eat_keywords(&["PRIMARY", "KEY"]) {
            // With a list, this is the table's constraint after a lost comma.
            let list = Ident::read_list(cursor);
            columns.key = if list.is_empty() { vec![name.clone()] } else { list };
        } else if cursor.at_any(&AFTER_TYPE) {
            cursor.bump();
        } else {
            let rest = pass(cursor, &["METADATA", "PRIMARY"], columns);
            columns.has_gaps |= cursor.slice(rest).contains('\n');
        }
    }
    let definition = cursor.slice(span);
    if name.has_variable() || definition.is_empty() {
        columns.has_gaps = true;
    } else {
        columns.columns.push(Column { name, kind, definition, definition_span: span });
    }
}

fn at_element_end(cursor: &Cursor<'_>) -> bool {
    matches!(cursor.token.kind, TokenKind::Comma | TokenKind::Close) || at_end(cursor)
}

/// Passes a type or an expression, up to the end of the element or one of `keywords`.
fn pass(cursor: &mut Cursor<'_>, keywords: &[&str], columns: &mut Columns<'_>) -> Span {
    let start = cursor.token.span.start;
    let (mut depth, mut angles) = (0_usize, 0_usize);
    let mut previous = cursor.token;
    loop {
        let is_nested = depth + angles > 0;
        match cursor.token.kind {
            TokenKind::Comma if !is_nested => break,
            TokenKind::Close if depth == 0 => break,
            TokenKind::Open | TokenKind::OpenBracket => depth += 1,
            TokenKind::Close | TokenKind::CloseBracket => depth = depth.saturating_sub(1),
            TokenKind::Other => match cursor.slice(cursor.token.span) {
                "<" if ["ARRAY", "MAP", "ROW", "MULTISET"]
                    .iter()
                    .any(|it| cursor.is_keyword(previous, it)) =>
                {
                    angles += 1
                }
                ">" => angles = angles.saturating_sub(1),
                _ => {}
            },
            TokenKind::Variable => columns.has_gaps = true,
            _ if at_end(cursor) || (!is_nested && cursor.at_any(keywords)) => break,
            _ => {}
        }
        previous = cursor.bump();
    }
    cursor.since(start)
}
