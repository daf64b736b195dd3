//! Text that remembers where in a file each part of it came from.

use std::sync::Arc;

use super::quoting::Quoting;
use crate::Span;

/// How a computed part starts. A number and a `}` follow.
const COMPUTED: &str = "${?";

/// Whether the text holds a part that a program or a template computes. Such a text is equal to
/// no other, whatever it looks like.
pub fn is_computed(text: &str) -> bool {
    text.contains(COMPUTED)
}

/// Some SQL, with the way back to its file.
#[derive(Debug, Clone, Default)]
pub struct Mapped {
    text: String,
    /// In order, and without gaps.
    pieces: Vec<Piece>,
}

#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub(super) sql: Span,
    pub(super) original: Span,
    pub(super) origin: Origin,
    /// How new text is written in its place. Absent where none can be.
    pub(super) quoting: Option<Arc<Quoting>>,
    pub(super) is_conditional: bool,
    pub(super) version: Option<Version>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Origin {
    /// The same bytes as in the file.
    Copied,
    /// Known text that the file spells otherwise, as with an escape.
    Spelled,
    /// Text that the file lacks, and that makes the rest into SQL.
    Added,
    /// What is only known when the program runs.
    Computed { is_removable: bool },
    /// The value that was given for this variable.
    Variable(Arc<str>),
}

/// One of several texts, of which a job has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Version {
    /// Where in the file they start.
    pub(super) choice: usize,
    pub(super) index: usize,
}

impl Piece {
    /// The place in the file of an offset of the SQL, rounded down or up to a whole escape.
    fn locate(&self, offset: usize, rounds_up: bool) -> usize {
        match self.origin {
            Origin::Copied => self.original.start + (offset - self.sql.start),
            _ if rounds_up => self.original.end,
            _ => self.original.start,
        }
    }

    /// What the bytes of `span` that lie in this piece are in the file.
    pub(super) fn to_original(&self, span: Span) -> Span {
        let start = self.locate(span.start.max(self.sql.start), false);
        Span::new(start, self.locate(span.end.min(self.sql.end), true))
    }

    pub(super) fn is_known(&self) -> bool {
        matches!(self.origin, Origin::Copied | Origin::Spelled)
    }
}

impl Mapped {
    /// The SQL.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds bytes of the file as they are.
    pub fn copy(&mut self, file: &str, span: Span, quoting: &Arc<Quoting>) {
        if span.start < span.end {
            self.push(&file[span.range()], span, Origin::Copied, Some(quoting.clone()));
        }
    }

    /// Adds text that the file spells otherwise.
    pub fn spell(&mut self, text: &str, original: Span, quoting: &Arc<Quoting>) {
        self.push(text, original, Origin::Spelled, Some(quoting.clone()));
    }

    /// Adds a part that is not known. It is removable if the file does without those bytes.
    pub fn compute(&mut self, original: Span, is_removable: bool) {
        self.push("${?}", original, Origin::Computed { is_removable }, None);
    }

    /// Adds text that the file lacks, and which counts as standing at `offset` there.
    pub fn add_at(&mut self, text: &str, offset: usize) {
        let place = Span::new(offset, offset);
        for (index, part) in text.split("${?}").enumerate() {
            if index > 0 {
                self.compute(place, false);
            }
            if !part.is_empty() {
                self.push(part, place, Origin::Added, None);
            }
        }
    }

    /// Adds text that the file lacks, where the last part ends. `${?}` in it is not known.
    pub fn add(&mut self, text: &str) {
        self.add_at(text, self.pieces.last().map_or(0, |last| last.original.end));
    }

    /// Adds all of `other`.
    pub fn append(&mut self, other: &Self) {
        self.append_part(other, 0, other.text.len());
    }

    /// Adds the bytes of `other` from `start` up to `end`.
    pub fn append_part(&mut self, other: &Self, start: usize, end: usize) {
        if start >= end {
            return;
        }
        for piece in other.over(Span::new(start, end)) {
            let part = Span::new(start.max(piece.sql.start), end.min(piece.sql.end));
            let sql = self.write(&other.text[part.range()]);
            // The literals of a concatenation are quoted alike, and can share the rules.
            let mut recent = self.pieces.iter().rev().take(2).map(|last| &last.quoting);
            let quoting =
                recent.find(|&last| *last == piece.quoting).unwrap_or(&piece.quoting).clone();
            self.pieces.push(Piece {
                sql,
                original: piece.to_original(part),
                quoting,
                ..piece.clone()
            });
        }
    }

    /// The bytes from `start` up to `end`.
    pub fn part(&self, start: usize, end: usize) -> Self {
        let mut part = Self::default();
        part.append_part(self, start, end);
        part
    }

    /// Adds `text` as what `span` of `other` means.
    pub fn respell(&mut self, other: &Self, span: Span, text: &str) {
        self.stand_for(other, span, text, Origin::Spelled);
    }

    /// Adds a part that is not known, in place of `span` of `other`.
    pub fn compute_for(&mut self, other: &Self, span: Span, is_removable: bool) {
        self.stand_for(other, span, "${?}", Origin::Computed { is_removable });
    }

    pub(super) fn stand_for(&mut self, other: &Self, span: Span, text: &str, origin: Origin) {
        let Some(first) = other.piece_at(span.start) else { return };
        // Host code between the parts would go with an edit of the whole.
        let mut ends = other.over(span).map(|piece| piece.original.end);
        let is_whole =
            other.over(span).skip(1).all(|piece| Some(piece.original.start) == ends.next());
        let origin = match origin {
            Origin::Computed { .. } if !is_whole => Origin::Computed { is_removable: false },
            origin => origin,
        };
        let quoting = first.quoting.clone().filter(|_| is_whole);
        let (sql, original) = (self.write(text), other.to_original(span));
        self.pieces.push(Piece { sql, original, origin, quoting, ..first.clone() });
    }

    /// Changes how new text is written in each part.
    pub fn requote(&mut self, change: impl Fn(&mut Quoting)) {
        let mut last: Option<(Arc<Quoting>, Arc<Quoting>)> = None;
        for quoting in self.pieces.iter_mut().filter_map(|piece| piece.quoting.as_mut()) {
            last.take_if(|(old, _)| !Arc::ptr_eq(old, quoting));
            let (_, new) = last.get_or_insert_with(|| {
                let mut new = Quoting::clone(quoting);
                change(&mut new);
                (quoting.clone(), Arc::new(new))
            });
            *quoting = new.clone();
        }
    }

    /// Where some bytes are in the file.
    pub fn to_original(&self, span: Span) -> Span {
        let Some(first) = self.piece_at(span.start) else {
            let end = self.pieces.last().map_or(0, |last| last.original.end);
            return Span::new(end, end);
        };
        let start = first.locate(span.start, false);
        let last = self.piece_at(span.end.saturating_sub(1)).filter(|_| span.start < span.end);
        // The end may lie in a constant that stands higher up.
        Span::new(start, last.map_or(start, |last| last.locate(span.end, true).max(start)))
    }

    /// Where all of it is in the file.
    pub fn original(&self) -> Span {
        self.to_original(Span::new(0, self.text.len()))
    }

    /// The same text with its computed parts numbered, so that no two look alike.
    pub(super) fn numbered(mut self) -> Self {
        let mut numbered = Self::default();
        let mut count = 0;
        for piece in &mut self.pieces {
            piece.sql = if let Origin::Computed { .. } = piece.origin {
                count += 1;
                numbered.write(&format!("{COMPUTED}{count}}}"))
            } else {
                numbered.write(&self.text[piece.sql.range()])
            };
        }
        Self { pieces: self.pieces, ..numbered }
    }

    /// Ends a statement, on a line of its own as the last may end in a comment.
    pub fn end_statement(&mut self) {
        self.add("\n;\n");
    }

    pub(super) fn mark_conditional(&mut self) {
        self.pieces.iter_mut().for_each(|piece| piece.is_conditional = true);
    }

    pub(super) fn mark_version(&mut self, version: Version) {
        for piece in &mut self.pieces {
            piece.version.get_or_insert(version);
        }
    }

    pub(super) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(super) fn index_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.sql.end <= offset)
    }

    pub(super) fn piece_at(&self, offset: usize) -> Option<&Piece> {
        self.pieces.get(self.index_at(offset))
    }

    /// The pieces that hold some of `span`.
    pub(super) fn over(&self, span: Span) -> impl Iterator<Item = &Piece> {
        let from_start = self.pieces[self.index_at(span.start)..].iter();
        from_start.take_while(move |piece| piece.sql.start < span.end)
    }

    fn push(&mut self, text: &str, original: Span, origin: Origin, quoting: Option<Arc<Quoting>>) {
        let sql = self.write(text);
        let piece = Piece { sql, original, origin, quoting, is_conditional: false, version: None };
        self.pieces.push(piece);
    }

    fn write(&mut self, text: &str) -> Span {
        self.text += text;
        Span::new(self.text.len() - text.len(), self.text.len())
    }
}
