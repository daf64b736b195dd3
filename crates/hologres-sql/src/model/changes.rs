//! Works out whether the rows of each query are ever updated or deleted.
//!
//! It follows Flink's planner, but claims only what is certain. Where the planner may rewrite a
//! query, or allows for changes that never come, the answer is less than the planner's and says so.

mod clauses;
mod flow;
mod grouping;
mod joins;
mod mode;
mod ranking;
mod select;
mod sources;

use self::flow::Flow;
pub use self::flow::{Cause, Changes, Consumed};
use self::mode::{Mode, Modes};
pub(crate) use self::sources::CHANGE_LOG_MODE;
use super::{Access, HologresUse, Model, QueryId, UseId};

/// What one INSERT sends to its table.
#[derive(Debug, Clone, Copy)]
pub struct Sink {
    /// The use that writes the table.
    pub id: UseId,
    /// The changes that reach it.
    pub changes: Changes,
    /// A Hologres source of a full changelog, and the `ROW_NUMBER` that deduplicates it.
    pub deduplicated: Option<Consumed>,
    /// A Hologres binlog read as plain rows, and a call that adds them up whatever their kind.
    pub summed: Option<Consumed>,
}

/// What reaches each table that a query is inserted into, in the order of the uses.
///
/// ```
/// use hologres_catalog::CATALOG;
/// use hologres_sql::{File, Settings, model};
///
/// let job = "INSERT INTO totals SELECT shop, SUM(cents) FROM orders GROUP BY shop";
/// let file = File::alone(job, Settings::default());
/// let model = model::alone(&CATALOG, &file);
/// let sinks = model::changes::at_sinks(&model, &model::hologres_uses(&model));
/// assert!(sinks[0].changes.updates.is_some());
/// ```
pub fn at_sinks(model: &Model<'_>, uses: &[HologresUse<'_>]) -> Vec<Sink> {
    let mut flows = Vec::with_capacity(model.queries.len());
    for id in (0..model.queries.len()).map(QueryId) {
        flows.push(select::flow_of(model, uses, &flows, id));
    }
    let modes = Modes::read(model);
    let mut sinks = Vec::new();
    for (index, at) in model.uses.iter().enumerate() {
        let Access::Write { query: Some(query), .. } = at.access else { continue };
        let Flow { changes, deduplicated, summed, .. } = match modes.at(at.job, at.span) {
            Mode::Streaming => flows[query.0],
            Mode::Batch => Flow::of(Changes::INSERTS),
            Mode::Unknown => Flow::default(),
        };
        sinks.push(Sink { id: UseId(index), changes, deduplicated, summed });
    }
    sinks
}
