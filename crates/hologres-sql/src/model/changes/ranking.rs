//! What it does to changes to keep the first rows in some order: top-N, deduplication and LIMIT.

use std::collections::BTreeMap;

use super::clauses::{Clauses, Windowed};
use super::flow::{Cause, Changes, Consumed, Flow};
use crate::Span;
use crate::model::lineage::Origin;
use crate::syntax::expression::{columns, conjuncts, row_number, upper_bound};
use crate::syntax::items::{is_any, split, tokens};

/// The flow after a condition, which may bound a `ROW_NUMBER` of a query that this one reads.
pub(super) fn filter(at: Clauses<'_>, flows: &[Flow], mut flow: Flow, condition: Span) -> Flow {
    let mut bounds: BTreeMap<_, Option<u64>> = BTreeMap::new();
    for condition in conjuncts(at.text, condition) {
        let names = columns(at.text, condition);
        for name in &names {
            match at.origin(name) {
                Some(Origin::Expression(query, span)) => {
                    let bound = bounds.entry((query, span)).or_default();
                    if names.len() == 1 {
                        *bound = bound
                            .iter()
                            .copied()
                            .chain(upper_bound(at.text, condition, name.span))
                            .min();
                    }
                }
                Some(_) => {}
                None => flow = flow.map(Changes::at_least).condensed(),
            }
        }
    }
    bounds.into_iter().fold(flow, |flow, ((query, span), kept)| {
        rank(Clauses::of(at.model, query), span, kept, flows[query.0], flow)
    })
}

/// The flow after QUALIFY, which bounds a `ROW_NUMBER` in place or by its alias.
pub(super) fn qualify(at: Clauses<'_>, mut flow: Flow, condition: Span) -> Flow {
    /// Each condition may read a whole window again, and more of them only drop more rows.
    const MOST_CONDITIONS: usize = 8;
    for condition in conjuncts(at.text, condition).into_iter().take(MOST_CONDITIONS) {
        let (expression, operand) = match at.calls(condition, &["OVER"]).first() {
            Some(over) => {
                let span = Span::new(condition.start, over.arguments.end + 1);
                (span, span)
            }
            None => {
                let name = columns(at.text, condition).into_iter().next();
                let mut items = at.model[at.id].items().iter();
                let Some(name) = name else { continue };
                let Some(item) = items.find(|it| it.name.as_deref() == Some(&name.last)) else {
                    continue;
                };
                (item.span, name.span)
            }
        };
        flow = rank(at, expression, upper_bound(at.text, condition, operand), flow, flow);
    }
    flow.map(Changes::at_least).condensed()
}

/// The flow after LIMIT or FETCH.
pub(super) fn limit(at: Clauses<'_>, flow: Flow, clause: Span) -> Flow {
    let mut numbers =
        tokens(at.text, clause).filter_map(|it| at.text[it.span.range()].parse().ok());
    match (at.model[at.id].syntax.order_by, numbers.next()) {
        (_, None | Some(0)) => flow.map(|_| Changes::UNKNOWN),
        (None, _) => flow.map(|it| if it == Changes::INSERTS { it } else { it.at_least() }),
        (Some(order), Some(kept)) => {
            let follows_time = is_in_order_of_time(at, order);
            flow.map(|it| first_rows(at, it, kept, follows_time))
        }
    }
}

/// Adds to `flow` what it does to keep `kept` rows by an `expression` over the rows of `input`.
fn rank(at: Clauses<'_>, expression: Span, kept: Option<u64>, input: Flow, flow: Flow) -> Flow {
    let Some(window) = row_number(at.text, expression) else {
        let is_wrapped = !at.calls(expression, &["ROW_NUMBER"]).is_empty();
        return if is_wrapped { flow.map(Changes::at_least).condensed() } else { flow };
    };
    let (Some(kept @ 1..), Some(order)) = (kept, window.order_by) else {
        return flow.map(Changes::at_least).condensed();
    };
    let windowed = at.windowed(window.partition_by.unwrap_or_default());
    let is_first_to_arrive = kept == 1
        && matches!(split(at.text, order, "ASC")[..], [key] if at.is_processing_time(key));
    let follows_time = is_in_order_of_time(at, order);
    let step = |changes: Changes| match windowed {
        _ if changes == Changes::INSERTS
            && !input.has_lost_time
            && (windowed == Windowed::Yes || is_first_to_arrive) =>
        {
            changes
        }
        Windowed::No => first_rows(at, changes, kept, follows_time),
        Windowed::Yes | Windowed::Perhaps => changes.at_least(),
    };
    let source = input.changelog.filter(|_| kept == 1 && windowed == Windowed::No);
    let name = tokens(at.text, expression).next().map_or(expression, |token| token.span);
    let deduplicated = source.map(|source| Consumed { source, query: at.id, span: name });
    Flow {
        changes: flow.changes.and(step(input.unpadded)),
        unpadded: flow.unpadded.and(step(input.unpadded)),
        deduplicated: flow.deduplicated.or(deduplicated),
        ..flow.condensed()
    }
}

fn first_rows(at: Clauses<'_>, input: Changes, kept: u64, follows_time: bool) -> Changes {
    let cause = Cause::Ranking(at.id);
    match kept {
        // Later rows seldom or never displace earlier ones.
        _ if follows_time => input.at_least(),
        // The one row is replaced, and never taken away.
        1 => Changes { updates: Some(cause), ..input }.at_least(),
        _ => Changes::all(cause),
    }
}

/// Whether an order may put the rows that come first at the top.
fn is_in_order_of_time(at: Clauses<'_>, order: Span) -> bool {
    split(at.text, order, ",").first().is_none_or(|&key| {
        !tokens(at.text, key).any(|it| is_any(at.text, it.span, &["DESC"]))
            && at.count_times(key) > 0
    })
}
