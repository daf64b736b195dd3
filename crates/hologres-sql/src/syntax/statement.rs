//! Tells the statements apart, and reads the short ones.

use std::borrow::Cow;

use super::hint::{self, HintPlace};
use super::list::ListSyntax;
use super::literal::unquote;
use super::parser::{Parser, unwritten};
use super::{
    Change, Ident, Ignored, LayerKind, Literal, Name, Options, Script, Statement, StatementKind,
    TokenKind, View, Write, query, table,
};
use crate::Span;

/// Parses a text, passing over whatever it does not know.
pub fn parse(text: &str) -> Script<'_> {
    let mut parser = Parser::new(text);
    while !parser.cursor.at(TokenKind::End) {
        if parser.cursor.eat(TokenKind::Semicolon) {
            continue;
        }
        let (start, first_query) = (parser.cursor.token.span.start, parser.script.queries.len());
        (parser.last_table, parser.has_gaps) = (None, false);
        parser.strays.clear();
        let kind = statement(&mut parser).unwrap_or(StatementKind::Other);
        rest(&mut parser, start, matches!(kind, StatementKind::Other));
        parser.script.statements.push(Statement {
            span: parser.cursor.since(start),
            kind,
            queries: first_query..parser.script.queries.len(),
            has_gaps: parser.has_gaps,
        });
        parser.count(2);
    }
    parser.finish()
}

fn statement<'a>(p: &mut Parser<'a>) -> Option<StatementKind<'a>> {
    const OTHERS: [&str; 20] = [
        "BEGIN",
        "END",
        "EXECUTE",
        "EXPLAIN",
        "COMPILE",
        "SHOW",
        "DESC",
        "DESCRIBE",
        "ANALYZE",
        "RESET",
        "CALL",
        "ADD",
        "REMOVE",
        "LOAD",
        "UNLOAD",
        "STOP",
        "COMMIT",
        "COMMENT",
        "GRANT",
        "STATEMENT",
    ];
    let cursor = &mut p.cursor;
    if cursor.eat_keywords(&["CREATE"]) || cursor.eat_keywords(&["REPLACE"]) {
        create(p)
    } else if cursor.at_any(&["INSERT", "INTO"]) {
        insert(p)
    } else if cursor.eat_keywords(&["DELETE", "FROM"])
        || cursor.eat_keywords(&["UPDATE"])
        || cursor.eat_keywords(&["TRUNCATE", "TABLE"])
    {
        let table = written_table(p)?;
        Some(StatementKind::Write(Write { table, columns: Vec::new(), query: None }))
    } else if cursor.eat_keywords(&["ALTER"]) {
        alter(p)
    } else if cursor.eat_keywords(&["DROP"]) {
        drop_object(p)
    } else if cursor.eat_keywords(&["USE", "CATALOG"]) {
        Name::read(cursor).map(StatementKind::UseCatalog)
    } else if cursor.eat_keywords(&["USE", "MODULES"]) {
        None
    } else if cursor.eat_keywords(&["USE"]) {
        Name::read(cursor).map(StatementKind::UseDatabase)
    } else if cursor.at_keyword("SET") {
        Some(set(p).map_or(StatementKind::Unknown, |pair| StatementKind::Set(Box::new(pair))))
    } else if cursor.at_with_clause() {
        // A stray semicolon has cut the list off from its table.
        cursor.bump();
        let options = p.list_without_with()?;
        p.add_list(LayerKind::Ignored(Ignored::Misplaced), options);
        None
    } else if cursor.at_any(&["SELECT", "WITH", "VALUES", "TABLE"])
        || (cursor.at(TokenKind::Open) && !cursor.is_before_pair())
    {
        Some(StatementKind::Query(query::query(p)))
    } else if cursor.eat(TokenKind::Variable) {
        Some(StatementKind::Variable)
    } else {
        (!cursor.at_any(&OTHERS)).then_some(StatementKind::Unknown)
    }
}

/// Passes what is left of the statement that began at `start`, but for the lists and queries in it.
fn rest(p: &mut Parser<'_>, start: usize, is_other: bool) {
    loop {
        hint::in_comment(p, HintPlace::Elsewhere);
        let is_first = p.cursor.token.span.start == start;
        // Where the semicolon is missing, an INSERT is a statement of its own.
        if !is_first && (p.cursor.at_statement_end() || p.cursor.at_any(&["INSERT", "INTO"])) {
            return;
        }
        p.has_gaps = true;
        if p.cursor.at(TokenKind::HintStart) {
            hint::read(p, HintPlace::Elsewhere);
        } else if p.cursor.at_keyword("SELECT")
            || (!is_other && (p.cursor.eat_keywords(&["FROM"]) || p.cursor.eat_keywords(&["JOIN"])))
        {
            query::query(p);
        } else if !p.stray_list() {
            p.cursor.bump();
        }
    }
}

fn create<'a>(p: &mut Parser<'a>) -> Option<StatementKind<'a>> {
    let is_temporary = modifiers(p);
    let kind = KINDS.into_iter().find(|kind| p.cursor.eat_keywords(&[kind]))?;
    let if_not_exists = p.cursor.eat_keywords(&["IF", "NOT", "EXISTS"]);
    let is_name_next = matches!(
        p.cursor.next_kind(),
        TokenKind::Word | TokenKind::QuotedName | TokenKind::Variable
    );
    if p.cursor.at(TokenKind::Variable)
        && is_name_next
        && !p.cursor.is_before(&["WITH", "LIKE", "AS", "COMMENT"])
        && p.cursor
            .ahead()
            .nth(1)
            .is_some_and(|it| matches!(it.kind, TokenKind::Open | TokenKind::Dot))
    {
        // The variable stands for those three words, or for nothing.
        p.cursor.bump();
    }
    let name = Name::read(&mut p.cursor).or_else(|| Name::read_unfilled(&mut p.cursor))?;
    match kind {
        "TABLE" => {
            let table = table::create(p, name, is_temporary, if_not_exists);
            Some(StatementKind::CreateTable(Box::new(table)))
        }
        "VIEW" => view(p, name, is_temporary, if_not_exists),
        "CATALOG" => {
            let options = with_clause(p);
            Some(StatementKind::CreateCatalog {
                name,
                list: p.add_list(LayerKind::Create, options),
            })
        }
        _ => {
            let options = with_clause(p);
            if !p.cursor.eat_keywords(&["AS", "DATABASE"]) {
                p.add_list(LayerKind::Ignored(Ignored::Properties), options);
                return None;
            }
            let list = p.add_list(LayerKind::Create, options);
            // A hint here is for the other database's tables.
            while !p.cursor.at_statement_end() && !p.cursor.at_keyword("WITH") {
                p.cursor.bump();
            }
            Some(StatementKind::CopyDatabase { name, list })
        }
    }
}

const KINDS: [&str; 4] = ["TABLE", "VIEW", "CATALOG", "DATABASE"];

/// Passes the words before the kind of object, and tells whether TEMPORARY was one.
fn modifiers(p: &mut Parser<'_>) -> bool {
    const MODIFIERS: [&str; 6] = ["TEMPORARY", "OR", "REPLACE", "ALTER", "SYSTEM", "MATERIALIZED"];
    let cursor = &mut p.cursor;
    let mut is_temporary = false;
    // Any other word before TABLE is passed too, so that a slip in it hides no table.
    while cursor.at_any(&MODIFIERS)
        || cursor.at(TokenKind::Variable)
        || (cursor.at(TokenKind::Word) && !cursor.at_any(&KINDS) && cursor.is_before(&["TABLE"]))
    {
        let word = cursor.bump().span;
        // No other modifier starts so, which lets a slip such as TEMP count too.
        is_temporary |= cursor.slice(word).starts_with(['T', 't']);
    }
    is_temporary
}

/// Reads `[COMMENT '…'] [WITH (…)]`.
fn with_clause<'a>(p: &mut Parser<'a>) -> Options<'a> {
    pass_comment_clause(p);
    let written = p.list_after("WITH", ListSyntax::Pairs).or_else(|| p.list_without_with());
    written.unwrap_or_else(|| unwritten(p.cursor.previous_end))
}

fn pass_comment_clause(p: &mut Parser<'_>) {
    if p.cursor.eat_keywords(&["COMMENT"]) && p.cursor.token.kind.is_string() {
        p.cursor.bump();
    }
}

fn view<'a>(
    p: &mut Parser<'a>,
    name: Name<'a>,
    is_temporary: bool,
    if_not_exists: bool,
) -> Option<StatementKind<'a>> {
    let columns = Ident::read_list(&mut p.cursor);
    pass_comment_clause(p);
    p.has_gaps |= !p.cursor.eat_keywords(&["AS"]);
    let query = query::query(p);
    let view = View { name, is_temporary, if_not_exists, columns, query };
    Some(StatementKind::DefineView(Box::new(view)))
}

fn alter<'a>(p: &mut Parser<'a>) -> Option<StatementKind<'a>> {
    modifiers(p);
    let kind = KINDS.into_iter().find(|kind| p.cursor.eat_keywords(&[kind]))?;
    p.cursor.eat_keywords(&["IF", "EXISTS"]);
    let name = Name::read(&mut p.cursor)?;
    match kind {
        "VIEW" if p.cursor.at_keyword("AS") => view(p, name, false, false),
        "DATABASE" => None,
        _ => match table::change(p)? {
            Change::Options(list) if kind == "CATALOG" => {
                Some(StatementKind::AlterCatalog { name, list })
            }
            change => Some(StatementKind::Alter { name, change: Box::new(change) }),
        },
    }
}

fn drop_object<'a>(p: &mut Parser<'a>) -> Option<StatementKind<'a>> {
    let is_temporary = modifiers(p);
    (p.cursor.eat_keywords(&["TABLE"]) || p.cursor.eat_keywords(&["VIEW"])).then_some(())?;
    p.cursor.eat_keywords(&["IF", "EXISTS"]);
    Some(StatementKind::Drop { name: Name::read(&mut p.cursor)?, is_temporary })
}

fn insert<'a>(p: &mut Parser<'a>) -> Option<StatementKind<'a>> {
    for keyword in ["INSERT", "INTO", "OVERWRITE", "TABLE"] {
        p.cursor.eat_keywords(&[keyword]);
    }
    let table = written_table(p)?;
    let (mut columns, mut partition) = (Vec::new(), Vec::new());
    loop {
        let is_query = p.cursor.is_before(&["SELECT", "WITH", "VALUES", "TABLE"])
            || p.cursor.next_kind() == TokenKind::Open;
        if p.cursor.at(TokenKind::HintStart) {
            hint::read(p, HintPlace::Elsewhere);
        } else if p.cursor.eat_keywords(&["PARTITION"]) {
            while !p.cursor.eat(TokenKind::Close) && !p.cursor.at_statement_end() {
                if matches!(p.cursor.bump().kind, TokenKind::Open | TokenKind::Comma) {
                    partition.extend(Ident::read(&mut p.cursor));
                }
            }
        } else if p.cursor.at(TokenKind::Open) && !is_query && columns.is_empty() {
            columns = Ident::read_list(&mut p.cursor);
            p.count(columns.len());
        } else {
            break;
        }
    }
    if !columns.is_empty() {
        columns.append(&mut partition);
    }
    Some(StatementKind::Write(Write { table, columns, query: Some(query::query(p)) }))
}

fn written_table(p: &mut Parser<'_>) -> Option<usize> {
    let name = Name::read(&mut p.cursor)?;
    Some(hint::table(p, name))
}

fn set<'a>(p: &mut Parser<'a>) -> Option<[Literal<'a>; 2]> {
    if !p.cursor.next_kind().is_string() {
        return unquoted_set(p);
    }
    p.cursor.bump();
    let string = |p: &mut Parser<'a>| {
        let token = p.cursor.token.kind.is_string().then(|| p.cursor.bump())?;
        Some(Literal { text: unquote(&p.cursor, token), span: token.span, is_joined: false })
    };
    let key = string(p)?;
    p.cursor.at(TokenKind::Equals).then_some(())?;
    if !p.cursor.text[p.cursor.token.span.end..].trim_start().starts_with('\'') {
        return Some([key, raw_value(p, p.cursor.token.span.end)]);
    }
    p.cursor.bump();
    Some([key, string(p)?])
}

/// In `SET a.b=c` the value is raw text, in which `/*`, `//` and quotes mean nothing.
fn unquoted_set<'a>(p: &mut Parser<'a>) -> Option<[Literal<'a>; 2]> {
    let after_keyword = p.cursor.token.span.end;
    let rest = &p.cursor.text[after_keyword..];
    let is_in_key = |c: char| c.is_alphanumeric() || c.is_whitespace() || "._-${}`".contains(c);
    let length = rest.find(|c| !is_in_key(c)).filter(|&end| rest[end..].starts_with('='))?;
    let key = trimmed(p.cursor.text, Span::new(after_keyword, after_keyword + length));
    (!key.text.contains(char::is_whitespace))
        .then(|| [key, raw_value(p, after_keyword + length + 1)])
}

/// Reads from `start` up to a semicolon or the end of the value's line.
fn raw_value<'a>(p: &mut Parser<'a>, start: usize) -> Literal<'a> {
    let text = p.cursor.text;
    let value = text[start..].trim_start();
    let end = text.len() - value.len() + value.find([';', '\n', '\r']).unwrap_or(value.len());
    p.cursor.jump_to(end);
    trimmed(text, Span::new(start, end))
}

fn trimmed(text: &str, span: Span) -> Literal<'_> {
    let start = span.end - text[span.range()].trim_start().len();
    let inside = text[start..span.end].trim_end();
    let span = Span::new(start, start + inside.len());
    Literal { text: Cow::Borrowed(inside.trim_matches('\'')), span, is_joined: false }
}
