//! What is known about the rows that flow from one step of a query to the next.

use crate::model::{Model, QueryId, UseId};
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

impl Changes {
    pub(super) const INSERTS: Self = Self { updates: None, deletes: None, is_exact: true };
    pub(super) const UNKNOWN: Self = Self { updates: None, deletes: None, is_exact: false };

    /// What updates or deletes rows, if something is certain to.
    pub fn cause(self) -> Option<Cause> {
        self.updates.or(self.deletes)
    }

    pub(super) fn all(cause: Cause) -> Self {
        Self { updates: Some(cause), deletes: Some(cause), is_exact: true }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            updates: self.updates.or(other.updates),
            deletes: self.deletes.or(other.deletes),
            is_exact: self.is_exact && other.is_exact,
        }
    }

    /// These changes, and perhaps more.
    pub(super) fn at_least(self) -> Self {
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
pub(super) struct Flow {
    pub(super) changes: Changes,
    /// The changes if a later filter drops the rows that outer joins pad with NULL, as the planner
    /// then makes inner joins of them.
    pub(super) unpadded: Changes,
    /// Whether a column may be a `ROW_NUMBER`.
    pub(super) has_ranks: bool,
    /// Whether a join or an aggregation may have made plain columns of times and windows.
    pub(super) has_lost_time: bool,
    /// A Hologres source whose full changelog is among the rows.
    pub(super) changelog: Option<UseId>,
    /// A Hologres source whose binlog is among the rows, with nothing yet to tell their kinds apart.
    pub(super) log: Option<UseId>,
    pub(super) deduplicated: Option<Consumed>,
    pub(super) summed: Option<Consumed>,
}

impl Flow {
    pub(super) fn of(changes: Changes) -> Self {
        Self { changes, unpadded: changes, ..Self::default() }
    }

    pub(super) fn map(self, step: impl Fn(Changes) -> Changes) -> Self {
        Self { changes: step(self.changes), unpadded: step(self.unpadded), ..self }
    }

    pub(super) fn and(self, other: Self) -> Self {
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
    pub(super) fn condensed(self) -> Self {
        Self { changelog: None, log: None, ..self }
    }

    pub(super) fn is_padded(&self) -> bool {
        self.changes != self.unpadded
    }

    /// The flow after a condition that may drop every padded row.
    pub(super) fn narrowed(self) -> Self {
        if self.is_padded() { self.map(|_| self.unpadded.at_least()) } else { self }
    }
}
