//! What the readers of hosts and templates find beside the SQL.

use super::map::Operand;
use crate::Span;

/// What a reader saw beside the SQL. All spans are of the file.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    /// Comments that hold [`ALLOW_MARK`](super::ALLOW_MARK).
    pub allow_comments: Vec<Span>,
    /// Some of those comments, each with what it covers.
    pub allow_scopes: Vec<(Span, Span)>,
    /// What looks like Hologres options, and is not in the SQL.
    pub unread: Vec<Span>,
    /// The parts of concatenations that can go once they are empty.
    pub operands: Vec<Operand>,
}
