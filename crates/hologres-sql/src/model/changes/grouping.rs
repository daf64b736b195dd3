//! What aggregation and DISTINCT do to changes.

use super::clauses::{Clauses, Windowed};
use super::flow::{Cause, Changes, Flow};
use crate::Span;
use crate::model::lineage::{Origin, trace};
use crate::syntax::expression::columns;
use crate::syntax::items::{column, is_any, split};
use crate::syntax::{Body, Select};

/// Flink's own aggregate functions.
const AGGREGATES: [&str; 19] = [
    "ARRAY_AGG",
    "AVG",
    "COLLECT",
    "COUNT",
    "FIRST_VALUE",
    "JSON_ARRAYAGG",
    "JSON_OBJECTAGG",
    "LAST_VALUE",
    "LISTAGG",
    "MAX",
    "MIN",
    "PERCENTILE",
    "STDDEV",
    "STDDEV_POP",
    "STDDEV_SAMP",
    "SUM",
    "VARIANCE",
    "VAR_POP",
    "VAR_SAMP",
];

/// More keys than this are not compared with those of an earlier aggregation.
const MOST_KEYS: usize = 32;

const GROUP_WINDOWS: [&str; 3] = ["TUMBLE", "HOP", "SESSION"];

/// The flow after GROUP BY, or after aggregates without one.
pub(super) fn group(at: Clauses<'_>, select: &Select<'_>, flow: Flow) -> Flow {
    let clauses = select.items.into_iter().chain(select.having);
    let mut aggregates =
        clauses.flat_map(|span| at.calls(span, &AGGREGATES)).filter(|it| !it.is_over).peekable();
    if select.group_by.is_none() && aggregates.peek().is_none() {
        return flow;
    }
    let has_moving_value = aggregates.any(|call| !is_any(at.text, call.name, &["FIRST_VALUE"]));
    let keys = select.group_by.unwrap_or_default();
    if !at.calls(keys, &GROUP_WINDOWS).is_empty() {
        return flow.map(|_| Changes::INSERTS).condensed();
    }
    by_keys(at, flow, keys, at.windowed(keys), has_moving_value)
}

/// The flow after SELECT DISTINCT, whose rows come and go but are never updated.
pub(super) fn distinct(at: Clauses<'_>, select: &Select<'_>, flow: Flow) -> Flow {
    let keys = select.items.unwrap_or_default();
    let has_star = at.model[at.id].items().iter().any(|it| at.text[it.span.range()].ends_with('*'));
    // A star may stand for the bounds of a window, which holds changes back.
    let may_hide_window = has_star && flow.changes.cause().is_some() && may_have_window(at);
    let windowed = match at.windowed(keys) {
        Windowed::No if !may_hide_window => Windowed::No,
        _ => Windowed::Perhaps,
    };
    by_keys(at, flow, keys, windowed, false)
}

fn may_have_window(at: Clauses<'_>) -> bool {
    matches!(trace(at.model, at.id, None, "window_start"), Some(Origin::Window(..)))
}

fn by_keys(
    at: Clauses<'_>,
    flow: Flow,
    keys: Span,
    windowed: Windowed,
    has_moving_value: bool,
) -> Flow {
    let flow = Flow { has_ranks: false, ..flow.condensed() };
    match windowed {
        Windowed::Yes if !flow.has_lost_time => return flow.map(|_| Changes::INSERTS),
        Windowed::Yes | Windowed::Perhaps => return flow.map(|_| Changes::UNKNOWN),
        Windowed::No => {}
    }
    let cause = Cause::Aggregate(at.id);
    let step = |input: Changes| {
        // A group is deleted when its last row leaves, be it only for another group.
        let moves_rows = match input.updates {
            Some(Cause::Ranking(_)) => true,
            Some(_) => is_by_aggregate(at, keys),
            None => false,
        };
        let deletes = input.deletes.or(moves_rows.then_some(cause));
        let is_exact = has_moving_value && (deletes.is_some() || input == Changes::INSERTS);
        Changes { updates: has_moving_value.then_some(cause), deletes, is_exact }
    };
    Flow { has_lost_time: true, ..flow.map(step) }
}

/// Whether the keys gather the rows of an earlier aggregation by its result. If they have all its
/// keys too, each group is one row, and the planner drops the step.
fn is_by_aggregate(at: Clauses<'_>, keys: Span) -> bool {
    let names = columns(at.text, keys);
    let origins: Vec<_> = names.iter().take(MOST_KEYS).map(|name| at.origin(name)).collect();
    let is_gathered = |earlier: Clauses<'_>, result: Span| {
        let Body::Select(select) = &at.model[earlier.id].syntax.body else { return false };
        let keys = split(earlier.text, select.group_by.unwrap_or_default(), ",");
        let mut plain = keys.into_iter().filter_map(|key| column(earlier.text, key));
        !earlier.calls(result, &AGGREGATES).is_empty()
            && plain.any(|key| earlier.origin(&key).is_some_and(|it| !origins.contains(&Some(it))))
    };
    names.len() <= MOST_KEYS
        && origins.iter().any(|origin| match *origin {
            Some(Origin::Expression(query, span)) => {
                is_gathered(Clauses::of(at.model, query), span)
            }
            _ => false,
        })
}
