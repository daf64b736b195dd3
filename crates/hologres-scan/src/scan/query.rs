//! Finds the tables that a query or an INSERT names. Nesting lives on a stack, not in calls.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hologres_core::{Role, Roles};

use super::Scanner;
use super::hint::Place;
use super::names::{Name, Relation};
use super::roles::ViewId;
use crate::syntax::read_name;
use crate::{ObjectId, TokenKind};

/// The state inside one pair of parentheses.
#[derive(Default)]
struct Level<'a> {
    /// The innermost view or subquery around this place.
    within: Option<ViewId>,
    /// What these parentheses hold, if it is a view.
    holds: Holds<'a>,
    clause: Clause,
}

#[derive(Default)]
enum Holds<'a> {
    #[default]
    Other,
    Subquery,
    CommonTable(Cow<'a, str>),
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Clause {
    /// No query so far: a FROM here belongs to a function such as EXTRACT.
    #[default]
    None,
    With,
    Select,
    /// In FROM, where a table comes next.
    BeforeTable,
    /// In FROM, where a comma brings another table.
    AfterTable,
}

#[derive(Default)]
struct Query<'a> {
    level: Level<'a>,
    outer: Vec<Level<'a>>,
    common_tables: BTreeMap<Cow<'a, str>, ViewId>,
    /// The name of the common table expression that is being declared.
    declared: Option<Cow<'a, str>>,
    /// The table that a stray hint was most likely meant for.
    last_table: Option<ObjectId>,
    /// How many of the job's lists had a table when the last one was named.
    settled_lists: usize,
}

const ENDS_FROM: [&str; 10] = [
    "WHERE",
    "GROUP",
    "HAVING",
    "ORDER",
    "LIMIT",
    "UNION",
    "EXCEPT",
    "INTERSECT",
    "WINDOW",
    "QUALIFY",
];

impl<'a> Scanner<'_, 'a> {
    /// Reads to the end of the statement, which defines the view `within` if one is given.
    pub(super) fn query(&mut self, within: Option<ViewId>) {
        let level = Level { within, ..Level::default() };
        let mut query = Query { level, settled_lists: self.job.lists.len(), ..Query::default() };
        loop {
            self.hint_in_comment(query.last_table);
            if self.cursor.at_statement_end() {
                return;
            }
            match self.cursor.token.kind {
                TokenKind::Open | TokenKind::OpenBracket => self.enter(&mut query),
                TokenKind::Close | TokenKind::CloseBracket => self.leave(&mut query),
                TokenKind::HintStart => {
                    self.hint(Place::Elsewhere, query.last_table);
                }
                TokenKind::Word | TokenKind::Variable | TokenKind::QuotedName => {
                    self.word(&mut query);
                }
                TokenKind::Dot => {
                    // What follows is a field, even if it is spelt like a keyword.
                    self.cursor.bump();
                    self.cursor.eat(TokenKind::Word);
                }
                TokenKind::Comma if query.level.clause == Clause::AfterTable => {
                    self.cursor.bump();
                    query.level.clause = Clause::BeforeTable;
                }
                _ => {
                    self.cursor.bump();
                }
            }
        }
    }

    fn enter(&mut self, query: &mut Query<'a>) {
        self.cursor.bump();
        let mut inner = Level { within: query.level.within, ..Level::default() };
        if query.level.clause == Clause::BeforeTable {
            query.level.clause = Clause::AfterTable;
            inner.clause = Clause::BeforeTable;
            inner.holds = Holds::Subquery;
        } else if self.cursor.at_any(&["SELECT", "WITH"]) || self.cursor.at(TokenKind::Open) {
            inner.holds = query.declared.take().map_or(Holds::Other, Holds::CommonTable);
        }
        if !matches!(inner.holds, Holds::Other) {
            inner.within = Some(self.reads.new_view());
        }
        query.outer.push(std::mem::replace(&mut query.level, inner));
    }

    fn leave(&mut self, query: &mut Query<'a>) {
        self.cursor.bump();
        let Some(outer) = query.outer.pop() else { return };
        let inner = std::mem::replace(&mut query.level, outer);
        match (inner.holds, inner.within) {
            (Holds::Subquery, Some(view)) => {
                let roles = self.reading_role(None);
                self.reads.record_view(view, roles, query.level.within);
            }
            (Holds::CommonTable(name), Some(view)) => {
                query.common_tables.insert(name, view);
            }
            _ => {}
        }
    }

    fn word(&mut self, query: &mut Query<'a>) {
        let cursor = &mut self.cursor;
        let clause = query.level.clause;
        if cursor.eat_keywords(&["SELECT"]) {
            query.level.clause = Clause::Select;
            query.declared = None;
            if cursor.at(TokenKind::HintStart) {
                self.hint(Place::AfterSelect, None);
            }
            self.hint_in_comment(None);
        } else if cursor.eat_keywords(&["DISTINCT", "FROM"]) || cursor.eat_keywords(&["LATERAL"]) {
            // Neither changes what comes next.
        } else if cursor.eat_keywords(&["JOIN"])
            || (clause == Clause::Select && cursor.eat_keywords(&["FROM"]))
        {
            query.level.clause = Clause::BeforeTable;
        } else if self.eat_words_before_sink() {
            query.level.clause = Clause::None;
            self.table(query, true);
            // As in `INSERT INTO t ${query}`.
            self.job.has_hidden_uses |= self.cursor.at(TokenKind::Variable);
        } else {
            self.other_word(query);
        }
    }

    fn eat_words_before_sink(&mut self) -> bool {
        let cursor = &mut self.cursor;
        let found = cursor.eat_keywords(&["INTO"])
            || cursor.eat_keywords(&["INSERT", "OVERWRITE"])
            || cursor.eat_keywords(&["DELETE", "FROM"])
            || cursor.eat_keywords(&["UPDATE"])
            || cursor.eat_keywords(&["TRUNCATE", "TABLE"]);
        if found {
            cursor.eat_keywords(&["TABLE"]);
        }
        found
    }

    fn other_word(&mut self, query: &mut Query<'a>) {
        let clause = query.level.clause;
        if self.cursor.eat_keywords(&["TABLE"]) {
            if clause == Clause::BeforeTable {
                query.level.clause = Clause::AfterTable;
            }
            self.table(query, false);
        } else if self.cursor.at_keyword("WITH")
            && matches!(clause, Clause::None | Clause::BeforeTable)
        {
            self.cursor.bump();
            query.level.clause = Clause::With;
        } else if self.cursor.at_keyword("VALUES")
            || (clause == Clause::AfterTable && self.cursor.at_any(&ENDS_FROM))
        {
            self.cursor.bump();
            query.level.clause = Clause::None;
        } else if clause == Clause::BeforeTable {
            query.level.clause = Clause::AfterTable;
            self.table(query, false);
        } else if clause == Clause::With && !self.cursor.at_keyword("AS") {
            query.declared = read_name(&mut self.cursor);
        } else {
            self.cursor.bump();
        }
    }

    /// Reads a table's name, its hint and its temporal clause.
    fn table(&mut self, query: &mut Query<'a>, is_written: bool) {
        let Some(name) = Name::read(&mut self.cursor) else { return };
        if !is_written && self.cursor.at(TokenKind::Open) {
            return; // A function, such as UNNEST.
        }
        let common_table =
            query.common_tables.get(&name.last).filter(|_| name.qualifiers.is_empty());
        let table = match common_table.map_or_else(|| self.resolve(&name), |&v| Relation::View(v)) {
            Relation::Table(table) => table,
            Relation::View(view) => {
                query.last_table = None;
                if self.cursor.at(TokenKind::HintStart) {
                    self.hint(Place::Elsewhere, None);
                }
                if !is_written {
                    let roles = self.reading_role(None);
                    self.reads.record_view(view, roles, query.level.within);
                }
                return;
            }
        };
        self.job.has_hidden_uses |= self.job[table].definition.is_none() && name.has_variable();
        self.adopt_stray_hints(query.settled_lists, table);
        query.last_table = Some(table);
        self.hint_in_comment(query.last_table);

        let mut list = self.job[table].latest;
        if self.cursor.at(TokenKind::HintStart) {
            list = self.hint(Place::AfterTable, Some(table)).or(list);
        }
        query.settled_lists = self.job.lists.len();
        let roles = if is_written {
            Role::Sink.into()
        } else {
            self.reading_role(Some(self.job[table].has_watermark))
        };
        self.record_use(table, list, roles, query.level.within);
    }

    /// Reads `FOR SYSTEM_TIME AS OF …` if it comes next, and tells what kind of read this is.
    ///
    /// A join on event time streams the table, which needs a watermark. A view's is not known.
    fn reading_role(&mut self, has_watermark: Option<bool>) -> Roles {
        let (source, lookup) = (Roles::from(Role::Source), Roles::from(Role::Lookup));
        if !self.cursor.eat_keywords(&["FOR", "SYSTEM_TIME", "AS", "OF"])
            || self.cursor.at_any(&["TIMESTAMP", "CURRENT_TIMESTAMP"])
        {
            return source;
        }
        let time = Name::read(&mut self.cursor).map(|name| name.last).unwrap_or_default();
        let is_processing_time = time.eq_ignore_ascii_case("PROCTIME")
            || self.reads.processing_time_columns.contains(&*time);
        match (has_watermark, self.reads.event_time_columns.contains(&time), is_processing_time) {
            (Some(false), ..) | (_, false, true) | (None, false, false) => lookup,
            (_, true, false) => source,
            _ => source.union(lookup),
        }
    }
}
