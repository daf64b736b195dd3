//! The finished SQL of a file, indexed by places in the file.

use super::mapped::{Mapped, Origin, Piece};
use crate::Span;

/// A part of a concatenation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Operand {
    /// What is between its quotes, or its expression.
    pub content: Span,
    /// All of it, with what joins it to the part before.
    pub whole: Span,
}

#[derive(Debug, Clone)]
pub(super) struct Map {
    pub(super) sql: Mapped,
    /// The pieces that stand for bytes of the file, by where those start.
    by_original: Vec<usize>,
    /// Where those bytes end, sorted.
    ends: Vec<usize>,
    operands: Vec<Operand>,
    pub(super) line_end: &'static str,
}

impl Map {
    pub(super) fn new(sql: Mapped, mut operands: Vec<Operand>, file: &str) -> Self {
        let sql = sql.numbered();
        let original = |index: &usize| sql.pieces()[*index].original;
        let mut by_original: Vec<_> = (0..sql.pieces().len()).collect();
        by_original.retain(|index| original(index).start < original(index).end);
        by_original.sort_by_key(|index| original(index).start);
        let mut ends: Vec<_> = by_original.iter().map(|index| original(index).end).collect();
        ends.sort_unstable();
        operands.sort_unstable();
        let is_crlf = file.find('\n').is_some_and(|end| file[..end].ends_with('\r'));
        Self { sql, by_original, ends, operands, line_end: if is_crlf { "\r\n" } else { "\n" } }
    }

    pub(super) fn to_sql(&self, offset: usize) -> Option<usize> {
        let piece = self.first_piece_before(offset)?;
        match piece.origin {
            _ if offset > piece.original.end => None,
            _ if offset == piece.original.end => Some(piece.sql.end),
            Origin::Copied => Some(piece.sql.start + (offset - piece.original.start)),
            _ => Some(piece.sql.start),
        }
    }

    pub(super) fn is_repeat(&self, offset: usize) -> bool {
        let original = self.sql.to_original(Span::new(offset, offset)).start;
        let is_in_file = self.sql.piece_at(offset).is_some_and(Piece::is_known);
        is_in_file && self.first_piece_before(original).is_some_and(|first| first.sql.end <= offset)
    }

    /// How many times the SQL has the byte of the file at `offset`.
    pub(super) fn copies(&self, offset: usize) -> usize {
        self.starting_by(offset) - self.ends.partition_point(|&end| end <= offset)
    }

    /// The operand that has just this content.
    pub(super) fn operand(&self, content: Span) -> Option<Operand> {
        let index = self.operands.binary_search_by_key(&content, |operand| operand.content).ok()?;
        Some(self.operands[index])
    }

    fn starting_by(&self, offset: usize) -> usize {
        let pieces = self.sql.pieces();
        self.by_original.partition_point(|&index| pieces[index].original.start <= offset)
    }

    /// The first copy of the last piece of the file that starts at or before `offset`.
    fn first_piece_before(&self, offset: usize) -> Option<&Piece> {
        let piece = |rank: usize| &self.sql.pieces()[self.by_original[rank]];
        let start = piece(self.starting_by(offset).checked_sub(1)?).original.start;
        Some(piece(start.checked_sub(1).map_or(0, |before| self.starting_by(before))))
    }
}
