//! Reads the clauses of a query, and finds the subqueries in its expressions.

use super::hint::{self, HintPlace};
use super::parser::{MOST_DEPTH, Parser};
use super::{
    Body, Cursor, Ident, Ignored, Input, Join, LayerKind, Name, Query, Rows, Select, SetOperator,
    Slip, TokenKind,
};
use crate::Span;

/// Reads a query, and returns its index.
pub(super) fn query(p: &mut Parser<'_>) -> usize {
    p.depth += 1;
    if p.depth > MOST_DEPTH {
        p.give_up(Slip::TooDeep);
    }
    let start = p.cursor.token.span.start;
    let declared = common_tables(p);
    let mut query = term(p);
    if let Some(mut operator) = set_operator(&mut p.cursor) {
        let (first, mut others) = (add(p, query), Vec::new());
        loop {
            let operand = term(p);
            others.push((operator, add(p, operand)));
            let Some(next) = set_operator(&mut p.cursor) else { break };
            operator = next;
        }
        query = new_query(Span::default(), Body::Set(first, others), Vec::new());
    }
    query.order_by = clause(p, &["ORDER", "BY"], &mut query.subqueries);
    let limit_start = p.cursor.token.span.start;
    while p.cursor.at_any(&["LIMIT", "FETCH"]) {
        p.cursor.bump();
        expressions(p, Until::Clause, &mut query.subqueries);
        query.limit = Some(p.cursor.since(limit_start));
    }
    query.span = p.cursor.since(start);
    for name in declared {
        p.common_tables.get_mut(&name.text).and_then(Vec::pop);
    }
    p.depth -= 1;
    add(p, query)
}

fn new_query(span: Span, body: Body<'_>, subqueries: Vec<usize>) -> Query<'_> {
    Query { span, body, order_by: None, limit: None, subqueries }
}

fn add<'a>(p: &mut Parser<'a>, query: Query<'a>) -> usize {
    p.count(4);
    p.script.queries.push(query);
    p.script.queries.len() - 1
}

/// Reads a WITH clause, brings its names into scope, and returns them.
fn common_tables<'a>(p: &mut Parser<'a>) -> Vec<Ident<'a>> {
    let mut declared = Vec::new();
    if p.cursor.at_keyword("WITH") && p.cursor.next_kind() != TokenKind::Open {
        p.cursor.bump();
        p.cursor.eat_keywords(&["RECURSIVE"]);
        while let Some(name) = Ident::read(&mut p.cursor) {
            let columns = Ident::read_list(&mut p.cursor);
            if !(p.cursor.eat_keywords(&["AS"]) && p.cursor.at(TokenKind::Open)) {
                p.has_gaps = true;
                break;
            }
            let query = parenthesised(p);
            p.common_tables.entry(name.text.clone()).or_default().push((query, columns));
            declared.push(name);
            if !p.cursor.eat(TokenKind::Comma) {
                break;
            }
        }
    }
    declared
}

/// Reads `(query)`.
fn parenthesised(p: &mut Parser<'_>) -> usize {
    p.cursor.bump();
    let inner = query(p);
    while !p.cursor.eat(TokenKind::Close) && !p.cursor.at_statement_end() {
        p.has_gaps = true;
        if p.cursor.at_keyword("SELECT") {
            query(p);
        } else if !p.stray_list() {
            p.cursor.bump();
            expressions(p, Until::Clause, &mut Vec::new());
        }
    }
    inner
}

fn set_operator(cursor: &mut Cursor<'_>) -> Option<SetOperator> {
    let operator = if cursor.eat_keywords(&["UNION", "ALL"]) {
        SetOperator::UnionAll
    } else if cursor.eat_keywords(&["UNION"]) {
        SetOperator::Union
    } else if cursor.eat_keywords(&["INTERSECT"]) {
        SetOperator::Intersect
    } else if cursor.eat_keywords(&["EXCEPT"]) {
        SetOperator::Except
    } else {
        return None;
    };
    _ = cursor.eat_keywords(&["ALL"]) || cursor.eat_keywords(&["DISTINCT"]);
    Some(operator)
}

/// Reads one side of a set operation.
fn term<'a>(p: &mut Parser<'a>) -> Query<'a> {
    let start = p.cursor.token.span.start;
    let mut subqueries = Vec::new();
    let body = if p.cursor.eat_keywords(&["SELECT"]) {
        Body::Select(Box::new(select(p, &mut subqueries)))
    } else if clause(p, &["VALUES"], &mut subqueries).is_some() {
        Body::Values
    } else if p.cursor.at_statement_end() {
        Body::Unknown
    } else {
        Body::Select(Box::new(Select { from: from(p, &mut subqueries), ..Select::default() }))
    };
    new_query(p.cursor.since(start), body, subqueries)
}

fn select<'a>(p: &mut Parser<'a>, subqueries: &mut Vec<usize>) -> Select<'a> {
    hint::in_comment(p, HintPlace::AfterSelect);
    if p.cursor.at(TokenKind::HintStart) {
        hint::read(p, HintPlace::AfterSelect);
    }
    p.cursor.eat_keywords(&["ALL"]);
    Select {
        is_distinct: p.cursor.eat_keywords(&["DISTINCT"]),
        items: Some(expressions(p, Until::Clause, subqueries)),
        from: if p.cursor.eat_keywords(&["FROM"]) { from(p, subqueries) } else { Vec::new() },
        filter: clause(p, &["WHERE"], subqueries),
        group_by: clause(p, &["GROUP", "BY"], subqueries),
        having: clause(p, &["HAVING"], subqueries),
        windows: clause(p, &["WINDOW"], subqueries),
        qualify: clause(p, &["QUALIFY"], subqueries),
    }
}

fn clause(p: &mut Parser<'_>, keywords: &[&str], subqueries: &mut Vec<usize>) -> Option<Span> {
    p.cursor.eat_keywords(keywords).then(|| expressions(p, Until::Clause, subqueries))
}

fn from<'a>(p: &mut Parser<'a>, subqueries: &mut Vec<usize>) -> Vec<Input<'a>> {
    let mut inputs = Vec::with_capacity(2);
    let mut next = Some(Join::First);
    while let Some(join) = next {
        let mut input = input(p, join, subqueries);
        after_input(p, &mut input, subqueries);
        p.count(2 + input.columns.len());
        inputs.push(input);
        next = read_join(&mut p.cursor);
    }
    inputs
}

const JOIN_WORDS: [&str; 7] = ["NATURAL", "INNER", "CROSS", "LEFT", "RIGHT", "FULL", "OUTER"];

fn read_join(cursor: &mut Cursor<'_>) -> Option<Join> {
    let mut join = Join::Inner;
    while cursor.at_any(&JOIN_WORDS) {
        let sides = [("LEFT", Join::Left), ("RIGHT", Join::Right), ("FULL", Join::Full)];
        join = sides.iter().find(|(word, _)| cursor.at_keyword(word)).map_or(join, |side| side.1);
        cursor.bump();
    }
    (cursor.eat(TokenKind::Comma)
        || cursor.eat_keywords(&["JOIN"])
        || cursor.eat_keywords(&["APPLY"]))
    .then_some(join)
}

/// Reads what an input is, up to its alias.
fn input<'a>(p: &mut Parser<'a>, join: Join, subqueries: &mut Vec<usize>) -> Input<'a> {
    let mut input = Input { is_lateral: p.cursor.eat_keywords(&["LATERAL"]), ..Input::new(join) };
    let is_wrapped = p.cursor.eat_keywords(&["TABLE"]) && p.cursor.eat(TokenKind::Open);
    if p.cursor.at(TokenKind::Open) {
        input.rows = Rows::Query(parenthesised(p));
    } else if at_clause(&p.cursor) {
        p.has_gaps = true;
    } else if let Some(name) = Name::read(&mut p.cursor) {
        if p.cursor.eat(TokenKind::Open) {
            let before = subqueries.len();
            let arguments = expressions(p, Until::Close, subqueries);
            p.cursor.eat(TokenKind::Close);
            input.rows = Rows::Function { name, arguments, table: subqueries.get(before).copied() };
        } else {
            named_input(p, name, &mut input);
        }
    }
    if is_wrapped {
        p.cursor.eat(TokenKind::Close);
    }
    input
}

fn named_input<'a>(p: &mut Parser<'a>, name: Name<'a>, input: &mut Input<'a>) {
    let common = p.common_tables.get(&name.last).filter(|_| name.qualifiers.is_empty());
    let Some((query, columns)) = common.and_then(|scopes| scopes.last()).cloned() else {
        input.rows = Rows::Table(hint::table(p, name));
        return;
    };
    (input.rows, input.columns) = (Rows::Query(query), columns);
    input.alias = Some(Ident { text: name.last, span: name.span });
    p.last_table = None;
    if p.cursor.at(TokenKind::HintStart)
        && let Some(list) = hint::read(p, HintPlace::AfterTable)
    {
        p.script.lists[list].kind = LayerKind::Ignored(Ignored::OnView);
    }
}

/// Reads the time, the alias and the condition of an input.
fn after_input<'a>(p: &mut Parser<'a>, input: &mut Input<'a>, subqueries: &mut Vec<usize>) {
    let mut has_alias = false;
    loop {
        hint::in_comment(p, HintPlace::Elsewhere);
        let cursor = &mut p.cursor;
        if cursor.at(TokenKind::HintStart) {
            hint::read(p, HintPlace::Elsewhere);
        } else if cursor.eat_keywords(&["FOR", "SYSTEM_TIME", "AS", "OF"]) {
            let start = cursor.token.span.start;
            Name::read(cursor);
            p.parentheses();
            input.as_of = Some(p.cursor.since(start));
        } else if cursor.eat_keywords(&["MATCH_RECOGNIZE"]) {
            input.pattern = Some(p.parentheses());
            has_alias = false;
        } else if cursor.eat_keywords(&["ON"]) {
            input.on = Some(expressions(p, Until::Comma, subqueries));
        } else if cursor.eat_keywords(&["USING"]) {
            input.using = Ident::read_list(cursor);
        } else if matches!(cursor.token.kind, TokenKind::Comma | TokenKind::Close)
            || at_clause(cursor)
        {
            return;
        } else if !has_alias
            && (cursor.eat_keywords(&["AS"]) || !cursor.at(TokenKind::Variable))
            && let Some(alias) = Ident::read(cursor)
        {
            (input.alias, has_alias) = (Some(alias), true);
            if cursor.at(TokenKind::Open) {
                input.columns = Ident::read_list(cursor);
            }
        } else {
            p.has_gaps = true;
            if p.cursor.at(TokenKind::Open) {
                expressions(p, Until::Comma, subqueries);
            } else {
                p.cursor.bump();
            }
        }
    }
}

/// Whether the statement ends here, or another of its clauses begins.
fn at_clause(cursor: &Cursor<'_>) -> bool {
    const CLAUSES: [&str; 13] = [
        "FROM",
        "WHERE",
        "JOIN",
        "ON",
        "HAVING",
        "LIMIT",
        "FETCH",
        "UNION",
        "EXCEPT",
        "INTERSECT",
        "QUALIFY",
        "SELECT",
        "INSERT",
    ];
    if !cursor.at(TokenKind::Word) {
        return cursor.at_statement_end();
    }
    cursor.at_any(&CLAUSES)
        || (cursor.at_any(&["GROUP", "ORDER"]) && cursor.is_before(&["BY"]))
        || (cursor.at_any(&JOIN_WORDS) && cursor.next_kind() == TokenKind::Word)
        || (cursor.at_keyword("WINDOW") && cursor.next_kind() == TokenKind::Word)
        || cursor.at_with_clause()
        || cursor.at_statement_end()
}

/// What ends expressions, besides a parenthesis that they did not open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    Close,
    Clause,
    /// A comma, or a clause.
    Comma,
}

/// Passes expressions, and reads the hints and the queries in them.
fn expressions(p: &mut Parser<'_>, until: Until, subqueries: &mut Vec<usize>) -> Span {
    let start = p.cursor.token.span.start;
    let mut depth = 0_usize;
    loop {
        hint::in_comment(p, HintPlace::Elsewhere);
        let cursor = &mut p.cursor;
        match cursor.token.kind {
            TokenKind::Open if cursor.is_before(&["SELECT", "WITH"]) => {
                subqueries.push(parenthesised(p));
                continue;
            }
            TokenKind::HintStart => {
                hint::read(p, HintPlace::Elsewhere);
                continue;
            }
            TokenKind::Open | TokenKind::OpenBracket => depth += 1,
            TokenKind::Close if depth == 0 => break,
            TokenKind::Close | TokenKind::CloseBracket => depth = depth.saturating_sub(1),
            TokenKind::Comma if depth == 0 && until == Until::Comma => break,
            TokenKind::Semicolon | TokenKind::End => break,
            // What follows is a field, even if it is spelt like a keyword.
            TokenKind::Dot if !ends_number(cursor) => {
                cursor.bump();
                cursor.eat(TokenKind::Word);
                continue;
            }
            TokenKind::Word if cursor.at_keyword("TABLE") => {
                cursor.bump();
                subqueries.extend(Name::read(cursor).map(|name| table_argument(p, name)));
                continue;
            }
            TokenKind::Word if cursor.at_keyword("DISTINCT") && cursor.is_before(&["FROM"]) => {
                cursor.bump();
            }
            TokenKind::Word if depth == 0 && until != Until::Close && at_clause(cursor) => break,
            TokenKind::Word if cursor.at_statement_end() => break,
            _ => {}
        }
        p.cursor.bump();
    }
    p.cursor.since(start)
}

/// Whether the dot at the cursor is the end of a number, as in `1.`.
fn ends_number(cursor: &Cursor<'_>) -> bool {
    let before = cursor.text[..cursor.previous_end].bytes().rev();
    let first = before.take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').last();
    first.is_some_and(|byte| byte.is_ascii_digit())
}

/// Makes a query of the `TABLE name` among a function's arguments.
fn table_argument<'a>(p: &mut Parser<'a>, name: Name<'a>) -> usize {
    let span = name.span;
    let mut input = Input::new(Join::First);
    named_input(p, name, &mut input);
    let select = Select { from: vec![input], ..Select::default() };
    add(p, new_query(span, Body::Select(Box::new(select)), Vec::new()))
}
