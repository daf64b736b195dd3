//! Resolves the names in queries and writes, which makes the uses of each table.
//!
//! Flink keeps a view as text, so a view is bound where it is read and not where it is defined.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use hologres_core::{Role, Roles};

use super::ids::*;
use super::scope::{At, Builder, Relation, State};
use super::types::*;
use crate::Span;
use crate::syntax::{self, Ignored, LayerKind, Slip, Statement, StatementKind, TableRef};

/// For each view and number of changes before it is read, its query. None while it is being bound.
type BoundViews = BTreeMap<(usize, usize), Option<QueryId>>;

pub(super) fn bind_all(builder: &mut Builder<'_, '_>) {
    let mut views = BoundViews::new();
    for job in (0..builder.model.jobs.len()).map(JobId) {
        let script = builder.model[job].file.script();
        for (index, statement) in script.statements.iter().enumerate() {
            if !matches!(statement.kind, StatementKind::DefineView(_)) {
                let at = At { job, statement: index, running: index, is_for_definition: false };
                let read = views_read(builder, at);
                bind_views(builder, &mut views, read);
                bind_statement(builder, &views, at, statement);
            }
        }
        let mut unread =
            script.problems.iter().filter(|it| matches!(it.slip, Slip::TooDeep | Slip::TooLarge));
        if let Some(problem) = unread.next() {
            note_hidden_use(builder, job, problem.span);
        }
    }
    // A view that no job reads still shows what its tables are for.
    for view in 0..builder.views.len() {
        if views.range((view, 0)..(view + 1, 0)).next().is_none() {
            let running = builder.views[view].statement;
            bind_views(builder, &mut views, vec![(view, running)]);
        }
    }
}

fn note_hidden_use(builder: &mut Builder<'_, '_>, job: JobId, span: Span) {
    builder.model[job].hidden_use.get_or_insert(span);
}

fn statement_of<'a>(builder: &Builder<'a, '_>, at: At) -> &'a Statement<'a> {
    &builder.model[at.job].file.script().statements[at.statement]
}

/// The views that a statement reads, each with the statement of its own job at which it does.
fn views_read(builder: &mut Builder<'_, '_>, at: At) -> Vec<(usize, usize)> {
    let mut read = Vec::new();
    if !builder.views.is_empty() {
        let script = builder.model[at.job].file.script();
        let queries = &script.queries[statement_of(builder, at).queries.clone()];
        for input in queries.iter().flat_map(syntax::Query::inputs) {
            if let syntax::Rows::Table(table) = input.rows
                && let (_, Relation::View(view)) = builder.relation(at, &script.tables[table].name)
            {
                read.push((view, running_for(builder, at, view)));
            }
        }
    }
    read
}

fn running_for(builder: &Builder<'_, '_>, at: At, view: usize) -> usize {
    if builder.views[view].job == at.job { at.running } else { usize::MAX }
}

/// The binding of a view that suits a statement. Past the allowance, the latest one must do.
fn key_of(
    builder: &Builder<'_, '_>,
    views: &BoundViews,
    view: usize,
    running: usize,
) -> (usize, usize) {
    let key = (view, builder.scopes[builder.views[view].job.0].changes_before(running));
    let latest = views.range((view, 0)..(view + 1, 0)).next_back().map(|(&key, _)| key);
    latest.filter(|_| builder.is_spent() && !views.contains_key(&key)).unwrap_or(key)
}

/// Binds views after those that they read. Nesting lives on a stack, not in calls.
fn bind_views(builder: &mut Builder<'_, '_>, views: &mut BoundViews, read: Vec<(usize, usize)>) {
    let mut pending: Vec<_> = read.into_iter().map(|read| (read, None)).collect();
    while let Some(((view, running), ready)) = pending.pop() {
        let definition = builder.views[view];
        let at = At {
            job: definition.job,
            statement: definition.statement,
            running,
            is_for_definition: false,
        };
        let key = key_of(builder, views, view, running);
        if let Some(key) = ready {
            let first = bind_queries(builder, views, at);
            let index = definition.syntax.query - statement_of(builder, at).queries.start;
            views.insert(key, Some(QueryId(first.0 + index)));
        } else if let Entry::Vacant(unbound) = views.entry(key) {
            unbound.insert(None);
            builder.may_copy(statement_of(builder, at).span.range().len());
            pending.push(((view, running), Some(key)));
            pending.extend(views_read(builder, at).into_iter().map(|read| (read, None)));
        }
    }
}

fn bind_statement<'a>(
    builder: &mut Builder<'a, '_>,
    views: &BoundViews,
    at: At,
    statement: &'a Statement<'a>,
) {
    let query_at =
        |first: QueryId, index: usize| QueryId(first.0 + index - statement.queries.start);
    match &statement.kind {
        StatementKind::Write(write) => {
            let first = QueryId(builder.model.queries.len());
            let query = write.query.map(|index| query_at(first, index));
            let table = &builder.model[at.job].file.script().tables[write.table];
            if let (_, Relation::Object(state)) = builder.relation(at, &table.name) {
                add_use(
                    builder,
                    at,
                    table,
                    state,
                    Access::Write { columns: &write.columns, query },
                );
            }
        }
        StatementKind::CreateTable(table) => {
            if let Some(&write) = builder.writes.get(&(at.job, at.statement)) {
                let first = QueryId(builder.model.queries.len());
                let query = table.query.map(|index| query_at(first, index));
                builder.model[write].access = Access::Write { columns: &[], query };
            }
        }
        StatementKind::Variable => note_hidden_use(builder, at.job, statement.span),
        _ => {}
    }
    bind_queries(builder, views, at);
}

/// Binds the queries of a statement, whose views are bound, and returns the first.
fn bind_queries(builder: &mut Builder<'_, '_>, views: &BoundViews, at: At) -> QueryId {
    let (file, statement) = (builder.model[at.job].file, statement_of(builder, at));
    let first = QueryId(builder.model.queries.len());
    let child = |index: usize| QueryId(first.0 + index - statement.queries.start);
    for syntax in &file.script().queries[statement.queries.clone()] {
        let query = QueryId(builder.model.queries.len());
        let inputs = syntax.inputs().iter().enumerate().map(|(input, it)| match it.rows {
            syntax::Rows::Table(table) => bind_table(
                builder,
                views,
                at,
                &file.script().tables[table],
                Access::Read { query, input },
            ),
            syntax::Rows::Query(index) => Rows::Query(child(index), &[]),
            syntax::Rows::Function { table, .. } => Rows::Function(table.map(child)),
            syntax::Rows::Unknown => Rows::Unknown,
        });
        let inputs = inputs.collect();
        builder.model.queries.push(Query {
            job: at.job,
            syntax,
            text: file.sql(),
            inputs,
            has_gaps: statement.has_gaps,
            first: (statement.queries.start, first),
            items: OnceCell::new(),
        });
    }
    if statement.has_gaps
        && !statement.queries.is_empty()
        && file.sql()[statement.span.range()].contains("${")
    {
        note_hidden_use(builder, at.job, statement.span);
    }
    first
}

fn bind_table<'a>(
    builder: &mut Builder<'a, '_>,
    views: &BoundViews,
    at: At,
    table: &'a TableRef<'a>,
    access: Access<'a>,
) -> Rows<'a> {
    match builder.relation(at, &table.name).1 {
        Relation::Object(state) => Rows::Table(add_use(builder, at, table, state, access)),
        Relation::View(view) => {
            if let Some(hint) = table.hint {
                let kind = LayerKind::Ignored(Ignored::OnView);
                builder.add_list((at.job, hint), Some(kind), None, Base::Unseen);
            }
            let key = key_of(builder, views, view, running_for(builder, at, view));
            let query = views.get(&key).copied().flatten();
            query.map_or(Rows::Unknown, |query| {
                Rows::Query(query, &builder.views[view].syntax.columns)
            })
        }
    }
}

/// Adds a use of the table, and one of its definition in each other branch of a template.
fn add_use<'a>(
    builder: &mut Builder<'a, '_>,
    at: At,
    table: &TableRef<'_>,
    mut state: State,
    access: Access<'a>,
) -> UseId {
    let first = UseId(builder.model.uses.len());
    loop {
        add_one_use(builder, at, table, state, access);
        match builder.other_branches.get(&state.object) {
            Some(&other) => state = other,
            None => return first,
        }
    }
}

fn add_one_use<'a>(
    builder: &mut Builder<'a, '_>,
    at: At,
    table: &TableRef<'_>,
    state: State,
    access: Access<'a>,
) {
    let State { object, shape, .. } = state;
    let span = table.name.span;
    if table.name.has_variable() && builder.model[object].definition.is_none() {
        note_hidden_use(builder, at.job, span);
    }
    let base = builder.base(at, state);
    let hint = table.hint.map(|hint| builder.add_list((at.job, hint), None, Some(object), base));
    for &stray in &table.strays {
        builder.add_list((at.job, stray), None, Some(object), base);
    }
    let roles =
        if matches!(access, Access::Write { .. }) { Role::Sink.into() } else { Roles::UNKNOWN };
    let list = hint.or(base.list());
    builder.model.uses.push(Use { job: at.job, span, object, roles, list, shape, access });
}
