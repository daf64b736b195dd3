//! Works out whether the rows of each query are ever updated or deleted.
//!
//! It follows Flink's planner, but claims only what is certain. Where the planner may rewrite a
//! query, or allows for changes that never come, the answer is less than the planner's and says so.

mod clauses;
mod grouping;
mod joins;
mod mode;
mod ranking;
mod select;
mod sources;

use self::mode::{Mode, Modes};
use super::{Access, HologresUse, Model, QueryId, UseId};
use crate::{Place, Span};

/// What happens to rows after they are inserted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Changes {
    /// What updates rows, if something is certain to.
    pub updates: Option<Cause>,
    /// What deletes rows, if something is certain to.
    pub deletes: Option<Cause>,
    /// Whether it is known that nothing else happens.
    pub is_exact: bool,
}

/// What makes a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A table that is read as a changelog.
    Source(UseId),
    /// An aggregation outside a window.
    Aggregate(QueryId),
    /// The first rows in some order.
    Ranking(QueryId),
    /// An outer join, or a test that no matching row exists.
    Join(QueryId),
}

/// What one INSERT sends to its table.
#[derive(Debug, Clone, Copy)]
pub struct Sink {
    /// The use that writes the table.
    pub id: UseId,
    /// The changes that reach it.
    pub changes: Changes,
    /// Whether it is certain to run as a stream, as it is written.
    pub is_streaming: bool,
    /// A Hologres source of a full changelog, and the `ROW_NUMBER` that deduplicates it.
    pub deduplicated: Option<Consumed>,
    /// A Hologres binlog read as plain rows, and a call that adds them up whatever their kind.
    pub summed: Option<Consumed>,
}

/// A source whose rows reach an expression.
#[derive(Debug, Clone, Copy)]
pub struct Consumed {
    /// The source.
    pub source: UseId,
    /// The query that has the expression.
    pub query: QueryId,
    /// The expression.
    pub span: Span,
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
        let mode = modes.at(at.job, at.span);
        let Flow { changes, deduplicated, summed, .. } = match mode {
            Mode::Streaming => flows[query.0],
            Mode::Batch => Flow::of(Changes::INSERTS),
            Mode::Unknown => Flow::default(),
        };
        let is_streaming = mode == Mode::Streaming && !model[query].has_gaps;
        sinks.push(Sink { id: UseId(index), changes, is_streaming, deduplicated, summed });
    }
    sinks
}

impl Changes {
    const INSERTS: Self = Self { updates: None, deletes: None, is_exact: true };
    const UNKNOWN: Self = Self { updates: None, deletes: None, is_exact: false };

    /// What updates or deletes rows, if something is certain to.
    pub fn cause(self) -> Option<Cause> {
        self.updates.or(self.deletes)
    }

    fn all(cause: Cause) -> Self {
        Self { updates: Some(cause), deletes: Some(cause), is_exact: true }
    }

    fn and(self, other: Self) -> Self {
        Self {
            updates: self.updates.or(other.updates),
            deletes: self.deletes.or(other.deletes),
            is_exact: self.is_exact && other.is_exact,
        }
    }

    /// These changes, and perhaps more.
    fn at_least(self) -> Self {
        Self { is_exact: self.updates.is_some() && self.deletes.is_some(), ..self }
    }
}

impl Cause {
    /// Where it is written.
    pub fn place(self, model: &Model<'_>) -> Place {
        match self {
            Self::Source(id) => model.place(model[id].job, model[id].span),
            Self::Aggregate(id) | Self::Ranking(id) | Self::Join(id) => {
                model.place(model[id].job, model[id].syntax.span)
            }
        }
    }
}

/// What is known about the rows of a query. By default, nothing is.
#[derive(Debug, Clone, Copy, Default)]
struct Flow {
    changes: Changes,
    /// The changes if a later filter drops the rows that outer joins pad with NULL, as the planner
    /// then makes inner joins of them.
    unpadded: Changes,
    /// Whether a column may be a `ROW_NUMBER`.
    has_ranks: bool,
    /// Whether a join or an aggregation may have made plain columns of times and windows.
    has_lost_time: bool,
    /// A Hologres source whose full changelog is among the rows.
    changelog: Option<UseId>,
    /// A Hologres source whose binlog is among the rows, with nothing yet to tell their kinds apart.
    log: Option<UseId>,
    deduplicated: Option<Consumed>,
    summed: Option<Consumed>,
}

impl Flow {
    fn of(changes: Changes) -> Self {
        Self { changes, unpadded: changes, ..Self::default() }
    }

    fn map(self, step: impl Fn(Changes) -> Changes) -> Self {
        Self { changes: step(self.changes), unpadded: step(self.unpadded), ..self }
    }

    fn and(self, other: Self) -> Self {
        Self {
            changes: self.changes.and(other.changes),
            unpadded: self.unpadded.and(other.unpadded),
            has_ranks: self.has_ranks || other.has_ranks,
            has_lost_time: self.has_lost_time || other.has_lost_time,
            changelog: self.changelog.or(other.changelog),
            log: self.log.or(other.log),
            deduplicated: self.deduplicated.or(other.deduplicated),
            summed: self.summed.or(other.summed),
        }
    }

    /// The flow after a step that makes rows of its own out of those that it reads.
    fn condensed(self) -> Self {
        Self { changelog: None, log: None, ..self }
    }

    fn is_padded(&self) -> bool {
        self.changes != self.unpadded
    }

    /// The flow after a condition that may drop every padded row.
    fn narrowed(self) -> Self {
        if self.is_padded() { self.map(|_| self.unpadded.at_least()) } else { self }
    }
}
