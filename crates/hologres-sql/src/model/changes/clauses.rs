//! Questions about the columns that the clauses of one query name.

use crate::Span;
use crate::model::lineage::{Origin, Time, time_of, trace};
use crate::model::{Model, QueryId};
use crate::syntax::Name;
use crate::syntax::expression::{Call, calls, columns};
use crate::syntax::items::{column, is_any, split};

/// The functions that yield a time attribute.
const TIMES: [&str; 9] = [
    "PROCTIME",
    "TUMBLE_ROWTIME",
    "TUMBLE_PROCTIME",
    "HOP_ROWTIME",
    "HOP_PROCTIME",
    "SESSION_ROWTIME",
    "SESSION_PROCTIME",
    "MATCH_ROWTIME",
    "MATCH_PROCTIME",
];

const WINDOW_BOUNDS: [&str; 2] = ["window_start", "window_end"];

/// One query in its model.
#[derive(Clone, Copy)]
pub(super) struct Clauses<'m> {
    pub(super) model: &'m Model<'m>,
    pub(super) id: QueryId,
    pub(super) text: &'m str,
}

/// Whether keys of a grouping or a ranking include a window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Windowed {
    Yes,
    Perhaps,
    No,
}

impl<'m> Clauses<'m> {
    pub(super) fn of(model: &'m Model<'m>, id: QueryId) -> Self {
        Self { model, id, text: model[id].text }
    }

    pub(super) fn calls(self, span: Span, names: &[&str]) -> Vec<Call> {
        let mut calls = calls(self.text, span);
        calls.retain(|call| is_any(self.text, call.name, names));
        calls
    }

    pub(super) fn origin<'n>(self, name: &'n Name<'_>) -> Option<Origin<'n>>
    where
        'm: 'n,
    {
        trace(self.model, self.id, name.qualifiers.last().map(|it| &**it), &name.last)
    }

    pub(super) fn is_processing_time(self, expression: Span) -> bool {
        time_of(self.model, self.id, expression) == Some(Time::Processing)
    }

    /// How many of the operands in a span may be a time attribute or the bound of a window.
    pub(super) fn count_times(self, span: Span) -> usize {
        let may_be_time = |name: &&Name<'_>| match self.origin(name) {
            Some(Origin::Column(table, _)) => {
                !self.model[self.model[table].shape].is_complete
                    || time_of(self.model, self.id, name.span).is_some()
            }
            Some(Origin::Expression(query, span)) => {
                !Self::of(self.model, query).calls(span, &TIMES).is_empty()
            }
            Some(Origin::Window(..)) | None => true,
        };
        columns(self.text, span).iter().filter(may_be_time).count() + self.calls(span, &TIMES).len()
    }

    /// Whether the columns in a span include both bounds of a window, under whatever names.
    pub(super) fn windowed(self, keys: Span) -> Windowed {
        let (mut certain, mut possible) = ([false; 2], [false; 2]);
        for key in split(self.text, keys, ",") {
            for name in columns(self.text, key) {
                let origin = self.origin(&name);
                for (index, bound) in WINDOW_BOUNDS.into_iter().enumerate() {
                    let is_bound = matches!(origin, Some(Origin::Window(_, _, it)) if it == bound);
                    let is_named = origin.is_none() && (name.last == bound || name.has_variable());
                    certain[index] |= is_bound && column(self.text, key).is_some();
                    possible[index] |= is_bound || is_named;
                }
            }
        }
        match (certain, possible) {
            ([true, true], _) => Windowed::Yes,
            (_, [true, true]) => Windowed::Perhaps,
            _ => Windowed::No,
        }
    }
}
