//! Follows rows through the clauses of one query, in the order in which they apply.

use super::clauses::Clauses;
use super::flow::{Cause, Changes, Consumed, Flow};
use super::{grouping, joins, ranking, sources};
use crate::Span;
use crate::model::{HologresUse, Model, QueryId, Rows};
use crate::syntax::expression::columns;
use crate::syntax::items::{ItemKind, is_any, tokens};
use crate::syntax::{self, Body, ColumnKind, Select, SetOperator, TokenKind};

const WINDOW_FUNCTIONS: [&str; 4] = ["TUMBLE", "HOP", "CUMULATE", "SESSION"];
const BINLOG_METADATA: &str = "hg_binlog_";
const EVENT_TYPE: &str = "hg_binlog_event_type";

/// The flow of a query, given those of all queries before it.
pub(super) fn flow_of(
    model: &Model<'_>,
    uses: &[HologresUse<'_>],
    flows: &[Flow],
    id: QueryId,
) -> Flow {
    let (query, at) = (&model[id], Clauses::of(model, id));
    if query.has_gaps || model[query.job].file.source().is_conditional(query.syntax.span) {
        return Flow::default();
    }
    let flow = match &query.syntax.body {
        Body::Select(select) => {
            let inputs = select.from.iter().zip(&query.inputs);
            let inputs = inputs.map(|(input, &rows)| of_input(at, uses, flows, input, rows));
            of_select(at, flows, select, &inputs.collect::<Vec<_>>())
        }
        Body::Set(first, others) => {
            others.iter().fold(flows[query.child(*first).0], |left, &(operator, operand)| {
                combine(at, left, operator, query.child(operand), flows)
            })
        }
        Body::Values => Flow::of(Changes::INSERTS),
        Body::Unknown => Flow::default(),
    };
    query.syntax.limit.map_or(flow, |limit| ranking::limit(at, flow, limit))
}

fn of_input(
    at: Clauses<'_>,
    uses: &[HologresUse<'_>],
    flows: &[Flow],
    input: &syntax::Input<'_>,
    rows: Rows<'_>,
) -> Flow {
    let is_window = matches!(&input.rows, syntax::Rows::Function { name, .. }
        if is_any(at.text, name.span, &WINDOW_FUNCTIONS));
    match rows {
        // The other side of the join drives it, and a row that was joined stays as it is.
        _ if input.as_of.is_some() || input.pattern.is_some() => Flow::of(Changes::INSERTS),
        Rows::Table(table) => sources::flow_of(at.model, uses, table),
        Rows::Query(query, _) if !input.is_lateral => flows[query.0],
        Rows::Function(Some(query)) if is_window => Flow { has_lost_time: false, ..flows[query.0] },
        Rows::Function(None) if !is_window => Flow::of(Changes::INSERTS),
        Rows::Query(..) | Rows::Function(_) | Rows::Unknown => Flow::default(),
    }
}

fn of_select(at: Clauses<'_>, flows: &[Flow], select: &Select<'_>, inputs: &[Flow]) -> Flow {
    let mut flow = joins::join(at, select, inputs);
    if flow.has_ranks {
        let joined_on = select.from.iter().filter_map(|input| input.on);
        for condition in joined_on.chain(select.filter) {
            flow = ranking::filter(at, flows, flow, condition);
        }
    }
    flow = joins::subqueries(at, flows, select, flow);
    flow = add_up_log(at, select, flow);
    flow = grouping::group(at, select, flow);
    flow.has_ranks |= select.items.is_some_and(|it| !at.calls(it, &["ROW_NUMBER"]).is_empty());
    if let Some(condition) = select.qualify {
        flow = ranking::qualify(at, flow, condition);
    }
    if select.is_distinct {
        flow = grouping::distinct(at, select, flow);
    }
    if own_clauses(select).chain(select.items).any(|span| has_variable(at.text, span)) {
        flow = flow.map(Changes::at_least).condensed();
    }
    flow
}

fn combine(
    at: Clauses<'_>,
    left: Flow,
    operator: SetOperator,
    operand: QueryId,
    flows: &[Flow],
) -> Flow {
    let both = left.and(flows[operand.0]);
    let before = at.text[..at.model[operand].syntax.span.start].trim_end().as_bytes();
    let is_all = before.last_chunk::<3>().is_some_and(|word| word.eq_ignore_ascii_case(b"ALL"));
    let deletes = match operator {
        SetOperator::UnionAll => return both,
        SetOperator::Except if !is_all => Some(Cause::Join(at.id)),
        _ => None,
    };
    let step = |it: Changes| Changes { deletes: deletes.or(it.deletes), ..Changes::UNKNOWN };
    Flow { has_lost_time: true, ..both.map(step).condensed() }
}

/// Notes a sum, an average or a count of binlog rows, unless the query looks at what the binlog says of them.
fn add_up_log(at: Clauses<'_>, select: &Select<'_>, flow: Flow) -> Flow {
    let Some(source) = flow.log else { return flow };
    let shape = &at.model[at.model[source].shape];
    let key_of = |name: &str| match shape.column(name).map(|column| column.syntax) {
        Some(syntax::Column { kind: ColumnKind::Metadata { key: Some(key), .. }, .. }) => {
            key.text.to_string()
        }
        Some(syntax::Column { kind: ColumnKind::Computed, definition, .. }) => {
            let inputs = columns(definition, Span::new(0, definition.len()));
            let is_metadata = |name: &str| {
                name.starts_with(BINLOG_METADATA)
                    || shape
                        .column(name)
                        .is_some_and(|it| matches!(it.syntax.kind, ColumnKind::Metadata { .. }))
            };
            if inputs.iter().any(|it| is_metadata(&it.last)) { EVENT_TYPE } else { name }.to_owned()
        }
        _ => name.to_owned(),
    };
    let is_passed_on = |item: &&syntax::items::Item| matches!(&item.kind, ItemKind::Column(_, name) if item.name.as_ref() == Some(name));
    let computed = at.model[at.id].items().iter().filter(|it| !is_passed_on(it)).map(|it| it.span);
    let joined_on = select.from.iter().filter_map(|input| input.on);
    let spans = own_clauses(select).chain(computed).chain(joined_on);
    let keys: Vec<_> =
        spans.flat_map(|span| columns(at.text, span)).map(|it| key_of(&it.last)).collect();
    if keys.iter().any(|key| key == EVENT_TYPE || key.contains("${")) {
        return Flow { log: None, ..flow };
    }
    // A count by the binlog's own time or position is about the log, and not about the table.
    let is_about_log = keys.iter().any(|key| key.starts_with(BINLOG_METADATA));
    let adders: &[&str] = if is_about_log { &["SUM", "AVG"] } else { &["SUM", "AVG", "COUNT"] };
    let mut calls = select.items.into_iter().flat_map(|items| at.calls(items, adders));
    let sum = calls.find(|call| {
        tokens(at.text, call.arguments)
            .next()
            .is_some_and(|it| !is_any(at.text, it.span, &["DISTINCT"]))
    });
    let summed = sum.map(|call| Consumed { source, query: at.id, span: call.name });
    Flow { summed: flow.summed.or(summed), ..flow }
}

fn own_clauses(select: &Select<'_>) -> impl Iterator<Item = Span> {
    [select.filter, select.group_by, select.having, select.qualify].into_iter().flatten()
}

fn has_variable(text: &str, span: Span) -> bool {
    text[span.range()].contains("${") && tokens(text, span).any(|it| it.kind == TokenKind::Variable)
}
