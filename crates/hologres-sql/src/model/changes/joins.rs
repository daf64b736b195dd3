//! What joins do to changes, written as such or as subqueries.

use std::collections::HashSet;

use super::clauses::Clauses;
use super::flow::{Cause, Changes, Flow};
use crate::Span;
use crate::model::lineage::{Origin, alias_of};
use crate::model::{Access, Rows};
use crate::syntax::expression::{columns, conjuncts, own_tokens};
use crate::syntax::items::is_any;
use crate::syntax::{Input, Join, Name, Select};

/// The flow of a FROM clause, given those of its inputs.
pub(super) fn join(at: Clauses<'_>, select: &Select<'_>, inputs: &[Flow]) -> Flow {
    let mut flow = inputs.first().copied().unwrap_or(Flow::of(Changes::INSERTS));
    for (index, (input, &right)) in select.from.iter().zip(inputs).enumerate().skip(1) {
        if input.as_of.is_some() || matches!(at.model[at.id].inputs[index], Rows::Function(None)) {
            continue;
        }
        flow = Flow { has_lost_time: true, ..flow.and(right) };
        if input.join == Join::Inner {
            continue;
        }
        // A join by interval or by window waits until it knows, and takes nothing back.
        if flow.changes.cause().is_none() && may_be_timed(at, input) {
            flow = flow.map(Changes::at_least);
        } else {
            flow.changes = flow.changes.and(Changes::all(Cause::Join(at.id))).at_least();
        }
    }
    if flow.is_padded() && may_drop_padded_rows(at, select, inputs) {
        flow.narrowed()
    } else {
        flow
    }
}

/// The flow after the subqueries in a query's expressions, which the planner turns into joins.
pub(super) fn subqueries(
    at: Clauses<'_>,
    flows: &[Flow],
    select: &Select<'_>,
    mut flow: Flow,
) -> Flow {
    let query = &at.model[at.id];
    if query.syntax.subqueries.is_empty() {
        return flow;
    }
    let mut conditions = select.filter.map_or(Vec::new(), |filter| conjuncts(at.text, filter));
    conditions.sort();
    let tests: Vec<_> = conditions.iter().map(|&condition| test_of(at.text, condition)).collect();
    for id in query.syntax.subqueries.iter().map(|&index| query.child(index)) {
        let (start, inner) = (at.model[id].syntax.span.start, flows[id.0].unpadded);
        let holder = conditions.partition_point(|it| it.end <= start);
        let test = conditions.get(holder).filter(|it| it.contains(start)).map(|_| tests[holder]);
        let mut others = [select.items, select.having, select.qualify].into_iter().flatten();
        let added = match test {
            Some(Test::Absence) => {
                Changes { deletes: Some(Cause::Join(at.id)), ..Changes::UNKNOWN }
            }
            Some(Test::Presence) => Changes { deletes: inner.deletes, ..Changes::UNKNOWN },
            Some(Test::Value) => Changes { updates: inner.updates, ..Changes::UNKNOWN },
            Some(Test::Other) => Changes::UNKNOWN,
            None if others.any(|span| span.contains(start)) => Changes::UNKNOWN,
            None if query
                .inputs
                .iter()
                .any(|it| matches!(it, Rows::Function(Some(table)) if *table == id)) =>
            {
                continue;
            }
            None => Changes::UNKNOWN,
        };
        flow = Flow { has_lost_time: true, ..flow.map(|it| it.and(added)) };
    }
    flow
}

/// What a condition asks of the subquery in it.
#[derive(Clone, Copy)]
enum Test {
    /// `IN` or `EXISTS`.
    Presence,
    /// `NOT IN` or `NOT EXISTS`.
    Absence,
    /// A comparison with its one value.
    Value,
    Other,
}

fn test_of(text: &str, condition: Span) -> Test {
    let own = own_tokens(text, condition);
    let count = |words: &[&str]| own.iter().filter(|it| is_any(text, it.span, words)).count();
    let ends_in_subquery =
        own.iter().nth_back(1).is_some_and(|it| is_any(text, it.span, &["SELECT", "WITH"]));
    match (count(&["IN", "EXISTS"]), count(&["NOT"])) {
        _ if !ends_in_subquery || count(&["OR", "CASE", "ALL", "ANY", "SOME"]) > 0 => Test::Other,
        (0, _) => Test::Value,
        (1, 0) => Test::Presence,
        (1, 1) => Test::Absence,
        _ => Test::Other,
    }
}

fn may_be_timed(at: Clauses<'_>, input: &Input<'_>) -> bool {
    let compares_times = |condition: Span| {
        at.count_times(condition) > 1 || columns(at.text, condition).iter().any(Name::has_variable)
    };
    match input.on {
        Some(on) => conjuncts(at.text, on).into_iter().any(compares_times),
        None => input.using.is_empty() || input.using.iter().any(|it| at.count_times(it.span) > 0),
    }
}

/// Whether a condition names a column that an outer join may have left NULL, other than to ask for that.
fn may_drop_padded_rows(at: Clauses<'_>, select: &Select<'_>, inputs: &[Flow]) -> bool {
    let from = &select.from;
    let last_right = from.iter().rposition(|it| matches!(it.join, Join::Right | Join::Full));
    let is_whole = |index: usize| {
        !inputs[index].is_padded()
            && !matches!(from[index].join, Join::Left | Join::Full)
            && last_right.is_none_or(|last| index >= last)
    };
    let whole = (0..from.len()).filter(|&index| is_whole(index));
    let aliases: HashSet<_> =
        whole.filter_map(|index| alias_of(at.model, at.id, &from[index])).collect();
    let is_never_padded = |name: &Name<'_>| match name.qualifiers.last() {
        Some(qualifier) => aliases.contains(&**qualifier),
        None => matches!(at.origin(name), Some(Origin::Column(table, _))
            if matches!(at.model[table].access, Access::Read { query, input } if query == at.id && is_whole(input))),
    };
    let may_drop = |condition: Span| {
        let asks_for_null = matches!(own_tokens(at.text, condition)[..], [.., is, null]
            if is_any(at.text, is.span, &["IS"]) && is_any(at.text, null.span, &["NULL"]));
        !asks_for_null && !columns(at.text, condition).iter().all(is_never_padded)
    };
    let inner = || from.iter().filter(|input| input.join == Join::Inner);
    let conditions = inner().filter_map(|input| input.on).chain(select.filter).chain(select.having);
    inner().any(|input| !input.using.is_empty())
        || conditions.flat_map(|span| conjuncts(at.text, span)).any(may_drop)
}
