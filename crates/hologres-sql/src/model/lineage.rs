//! Follows a column of a query down through views and subqueries, to where it comes from.

use super::{Model, QueryId, Rows, UseId};
use crate::Span;
use crate::syntax::items::{ItemKind, column, is_processing_time};
use crate::syntax::{self, Body, ColumnKind, Ident, Input};

/// A column that takes more steps than this to follow is of unknown origin.
const MOST_STEPS: usize = 10_000;

/// Where a column comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin<'m> {
    /// The column of this name of a table.
    Column(UseId, &'m str),
    /// An expression that a query selects.
    Expression(QueryId, Span),
    /// `window_start`, `window_end` or `window_time`, of the function at this input of a query.
    Window(QueryId, usize, &'m str),
}

/// The kinds of time attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Time {
    /// `PROCTIME()`.
    Processing,
    /// A column with a watermark.
    Event,
}

/// Where to go on looking for a column.
enum Step<'m> {
    /// Among the inputs of a query, or in the one with this alias.
    Inputs(QueryId, Option<&'m str>, &'m str),
    /// Among what a query yields, under this name.
    Named(QueryId, &'m str),
    /// Among what a query yields, at this place.
    Numbered(QueryId, usize),
}

/// The origin of a column as the clauses of `query` name it, if that can be told.
pub(crate) fn trace<'m>(
    model: &'m Model<'_>,
    query: QueryId,
    qualifier: Option<&'m str>,
    name: &'m str,
) -> Option<Origin<'m>> {
    let mut pending = vec![Step::Inputs(query, qualifier, name)];
    let mut steps = 0;
    while let Some(step) = pending.pop() {
        let (Step::Inputs(query, ..) | Step::Named(query, _) | Step::Numbered(query, _)) = step;
        steps += 1 + model[query].inputs.len() + model[query].items().len() / 16;
        (steps <= MOST_STEPS).then_some(())?;
        let found = match step {
            Step::Inputs(query, qualifier, name) => {
                among_inputs(model, query, qualifier, name, &mut pending)
            }
            output => among_output(model, query, &output, &mut pending),
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// What kind of time attribute an expression of `query` is, if it is known to be one.
pub(crate) fn time_of(model: &Model<'_>, query: QueryId, expression: Span) -> Option<Time> {
    let text = model[query].text;
    if is_processing_time(&text[expression.range()]) {
        return Some(Time::Processing);
    }
    let name = column(text, expression)?;
    match trace(model, query, name.qualifiers.last().map(|it| &**it), &name.last)? {
        Origin::Column(table, name) => {
            let shape = &model[model[table].shape];
            let column = shape.column(name)?.syntax;
            if matches!(column.kind, ColumnKind::Computed) && is_processing_time(column.definition)
            {
                return Some(Time::Processing);
            }
            (shape.watermark == Some(name)).then_some(Time::Event)
        }
        Origin::Expression(query, span) => {
            is_processing_time(&model[query].text[span.range()]).then_some(Time::Processing)
        }
        Origin::Window(..) => None,
    }
}

/// What the clauses of a query call one of its inputs.
pub(crate) fn alias_of<'m>(
    model: &'m Model<'_>,
    query: QueryId,
    input: &'m Input<'_>,
) -> Option<&'m str> {
    match (&input.alias, &input.rows) {
        (Some(alias), _) => Some(&alias.text),
        (None, &syntax::Rows::Table(table)) => {
            Some(&model[model[query].job].file.script().tables[table].name.last)
        }
        _ => None,
    }
}

fn among_inputs<'m>(
    model: &'m Model<'_>,
    query: QueryId,
    qualifier: Option<&'m str>,
    name: &'m str,
    pending: &mut Vec<Step<'m>>,
) -> Option<Origin<'m>> {
    let inputs = model[query].syntax.inputs().iter().zip(&model[query].inputs);
    for (index, (input, &rows)) in inputs.enumerate().filter(|(_, (it, _))| it.pattern.is_none()) {
        let alias = alias_of(model, query, input);
        if qualifier.is_some() && alias != qualifier {
            // The aliases of a join in parentheses reach out of them.
            if let (None, Rows::Query(inner, _)) = (alias, rows) {
                pending.push(Step::Inputs(inner, qualifier, name));
            }
            continue;
        }
        let place = |names: &[Ident<'_>]| names.iter().position(|it| it.text == name);
        match rows {
            Rows::Table(table) if input.columns.is_empty() => {
                if model[model[table].shape].column(name).is_some() {
                    return Some(Origin::Column(table, name));
                }
            }
            Rows::Query(inner, names) => {
                let names = if input.columns.is_empty() { names } else { &input.columns };
                pending.extend(match names {
                    [] => Some(Step::Named(inner, name)),
                    _ => place(names).map(|place| Step::Numbered(inner, place)),
                });
            }
            Rows::Function(Some(_))
                if ["window_start", "window_end", "window_time"].contains(&name) =>
            {
                return Some(Origin::Window(query, index, name));
            }
            Rows::Function(Some(inner)) => pending.push(Step::Named(inner, name)),
            Rows::Table(_) | Rows::Function(None) | Rows::Unknown => {}
        }
    }
    None
}

fn among_output<'m>(
    model: &'m Model<'_>,
    id: QueryId,
    wanted: &Step<'m>,
    pending: &mut Vec<Step<'m>>,
) -> Option<Origin<'m>> {
    let (query, items) = (&model[id], model[id].items());
    let is_star = |item: &syntax::items::Item| matches!(item.kind, ItemKind::Star(_));
    let item = match (wanted, &query.syntax.body) {
        (&Step::Named(_, name), &Body::Set(first, _)) => {
            pending.push(Step::Named(query.child(first), name));
            None
        }
        (&Step::Numbered(_, place), &Body::Set(first, _)) => {
            pending.push(Step::Numbered(query.child(first), place));
            None
        }
        (&Step::Numbered(_, place), _) => {
            items.get(place).filter(|_| !items[..=place].iter().any(is_star))
        }
        (&Step::Named(_, name), _) => {
            let named = items.iter().find(|item| item.name.as_deref() == Some(name));
            if items.is_empty() {
                pending.push(Step::Inputs(id, None, name));
            }
            for item in items.iter().filter(|_| named.is_none()) {
                if let ItemKind::Star(qualifier) = &item.kind {
                    pending.push(Step::Inputs(id, qualifier.as_deref(), name));
                }
            }
            named
        }
        (Step::Inputs(..), _) => None,
    }?;
    let ItemKind::Column(qualifier, name) = &item.kind else {
        return Some(Origin::Expression(id, item.span));
    };
    // A name that is selected hides whatever else it might have been.
    *pending = vec![Step::Inputs(id, qualifier.as_deref(), name)];
    None
}
