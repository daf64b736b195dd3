//! Reads what follows the name in CREATE TABLE and ALTER TABLE.

use super::list::ListSyntax;
use super::parser::{Parser, unwritten};
use super::{
    Change, CreateTable, Ident, Ignored, LayerKind, Like, Merging, Name, Problem, Slip, TokenKind,
    columns, query,
};

pub(super) fn create<'a>(
    p: &mut Parser<'a>,
    name: Name<'a>,
    is_temporary: bool,
    if_not_exists: bool,
) -> CreateTable<'a> {
    let has_columns = p.cursor.at(TokenKind::Open) && !p.cursor.is_before_pair();
    let opener = p.cursor.token.span;
    let (mut columns, are_closed) = has_columns.then(|| columns::read(p)).unzip();
    let (mut like, mut partitioned_by, mut lists) = (None, Vec::new(), Vec::new());
    let mut place_for_list = p.cursor.previous_end;
    let (mut has_variable, mut extra_parenthesis) = (false, None);
    while !p.cursor.at_statement_end() && !p.cursor.at_keyword("INSERT") && !at_query(p) {
        if let Some(mut options) = p.list_after("WITH", ListSyntax::Pairs) {
            let span = options.open;
            if !lists.is_empty() {
                options.problems.push(Problem { slip: Slip::SecondWith, span });
            } else if like.is_some() {
                options.problems.push(Problem { slip: Slip::WithAfterLike, span });
            }
            lists.push(options);
        } else if let Some(options) = p.list_without_with() {
            lists.push(options);
        } else if p.cursor.eat_keywords(&["LIKE"]) {
            like = read_like(p);
        } else {
            if p.cursor.eat_keywords(&["PARTITIONED", "BY"]) {
                partitioned_by = Ident::read_list(&mut p.cursor);
            } else if p.cursor.at(TokenKind::Open) {
                p.parentheses();
            } else {
                let token = p.cursor.bump();
                has_variable |= token.kind == TokenKind::Variable;
                if token.kind == TokenKind::Close {
                    extra_parenthesis.get_or_insert(token.span);
                }
            }
            if like.is_none() {
                place_for_list = p.cursor.previous_end;
            }
        }
    }

    if let Some(columns) = &mut columns {
        columns.has_gaps |= extra_parenthesis.is_some();
    }
    let mut lists = lists.into_iter();
    let mut options = lists.next().unwrap_or_else(|| unwritten(place_for_list));
    options.has_gaps |= has_variable || lists.len() > 0;
    if let Some(span) = extra_parenthesis.filter(|_| !options.is_broken() && !has_variable) {
        options.problems.push(Problem { slip: Slip::ExtraParenthesis, span });
    }
    if are_closed == Some(false) && !p.cursor.slice(opener.to(options.open)).contains("${") {
        options.problems.push(Problem { slip: Slip::UnclosedColumns, span: opener });
    }
    let list = p.add_list(LayerKind::Create, options);
    let misplaced =
        lists.map(|it| p.add_list(LayerKind::Ignored(Ignored::Misplaced), it)).collect();
    let query = p.cursor.eat_keywords(&["AS"]).then(|| query::query(p));
    CreateTable {
        name,
        is_temporary,
        if_not_exists,
        columns,
        partitioned_by,
        list,
        misplaced,
        like,
        query,
    }
}

/// Whether this AS starts a query. After a stray parenthesis, it may be a computed column's.
fn at_query(p: &Parser<'_>) -> bool {
    p.cursor.at_keyword("AS")
        && (p.cursor.is_before(&["SELECT", "TABLE", "WITH", "VALUES"])
            || matches!(p.cursor.next_kind(), TokenKind::Open | TokenKind::Variable))
}

/// Reads `other (EXCLUDING ALL OVERWRITING OPTIONS …)`, in which a feature's own clause wins.
fn read_like<'a>(p: &mut Parser<'a>) -> Option<Like<'a>> {
    const FEATURES: [&str; 6] =
        ["OPTIONS", "CONSTRAINTS", "WATERMARKS", "GENERATED", "METADATA", "PARTITIONS"];
    let cursor = &mut p.cursor;
    let name = Name::read(cursor)?;
    let (mut all, mut own) = (Merging::Overwriting, [None; FEATURES.len()]);
    if cursor.eat(TokenKind::Open) {
        let mut merging = all;
        while cursor.at(TokenKind::Word) || cursor.at(TokenKind::Comma) {
            if let Some(feature) = FEATURES.iter().position(|name| cursor.at_keyword(name)) {
                own[feature] = Some(merging);
            } else if cursor.at_keyword("ALL") {
                all = merging;
            } else if cursor.at_keyword("INCLUDING") {
                merging = Merging::Including;
            } else if cursor.at_keyword("EXCLUDING") {
                merging = Merging::Excluding;
            } else if cursor.at_keyword("OVERWRITING") {
                merging = Merging::Overwriting;
            }
            cursor.bump();
        }
        cursor.eat(TokenKind::Close);
    }
    let [options, constraints, watermarks, generated, metadata, partitions] =
        own.map(|merging| merging.unwrap_or(all));
    Some(Like { name, options, constraints, watermarks, generated, metadata, partitions })
}

pub(super) fn change<'a>(p: &mut Parser<'a>) -> Option<Change<'a>> {
    if let Some(options) = p.list_after("SET", ListSyntax::Pairs) {
        return Some(Change::Options(p.add_list(LayerKind::Set, options)));
    }
    if let Some(options) = p.list_after("RESET", ListSyntax::Keys) {
        return Some(Change::Options(p.add_list(LayerKind::Reset, options)));
    }
    let cursor = &mut p.cursor;
    if cursor.is_before(&["PARTITION", "DISTRIBUTION", "IF"]) {
        None
    } else if cursor.eat_keywords(&["RENAME", "TO"]) {
        Name::read(cursor).map(Change::Rename)
    } else if cursor.eat_keywords(&["RENAME"]) {
        cursor.eat_keywords(&["COLUMN"]);
        let old = Ident::read(cursor)?;
        cursor.eat_keywords(&["TO"]);
        Some(Change::RenameColumn(old, Ident::read(cursor)?))
    } else if cursor.eat_keywords(&["DROP", "PRIMARY"])
        || cursor.eat_keywords(&["DROP", "CONSTRAINT"])
    {
        Some(Change::DropKey)
    } else if cursor.eat_keywords(&["DROP", "WATERMARK"]) {
        Some(Change::DropWatermark)
    } else if cursor.eat_keywords(&["DROP"]) {
        cursor.eat_keywords(&["COLUMN"]);
        let one = Ident::read(cursor);
        Some(Change::DropColumns(one.map_or_else(|| Ident::read_list(cursor), |name| vec![name])))
    } else if cursor.eat_keywords(&["ADD"]) || cursor.eat_keywords(&["MODIFY"]) {
        cursor.eat_keywords(&["COLUMN"]);
        Some(Change::Columns(columns::read(p).0))
    } else {
        None
    }
}
