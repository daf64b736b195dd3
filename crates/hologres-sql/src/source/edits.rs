//! Turns edits of the SQL into edits of the file.

use std::collections::BTreeMap;

use super::calls;
use super::map::Map;
use super::mapped::{Origin, Piece, is_computed};
use crate::{Edit, Span};

pub(super) fn to_original(map: &Map, edits: &[Edit]) -> Option<Vec<Edit>> {
    let mut changes = Changes { map, made: BTreeMap::new() };
    let mut written = Vec::new();
    let mut rest = edits;
    while let [edit, ..] = rest {
        let mut count = 1;
        if let Some((chain, list)) = calls::list_around(map, edit.span) {
            count = rest.iter().take_while(|edit| edit.span.end <= list.end).count().max(1);
            written.extend(calls::to_original(map, chain, list, &rest[..count])?);
        } else {
            changes.edit(edit)?;
        }
        rest = &rest[count..];
    }
    written.extend(changes.agreed()?);
    written.sort_by_key(|edit| edit.span);
    let written = without_empty_operands(map, written);
    written.is_sorted_by(|a, b| a.span.end <= b.span.start).then_some(written)
}

struct Changes<'a> {
    map: &'a Map,
    /// The SQL may hold several copies of the same bytes of the file. For each span to replace, and
    /// the byte by which its copies are counted, this has the new text of each copy by its offset.
    made: BTreeMap<(Span, usize), BTreeMap<usize, String>>,
}

impl Changes<'_> {
    /// Leaves alone the unknown parts that an edit keeps, and changes the text around them.
    fn edit(&mut self, edit: &Edit) -> Option<()> {
        let sql = &self.map.sql;
        let (mut start, mut text) = (edit.span.start, edit.text.as_str());
        if !text.is_empty() {
            let is_unknown = |piece: &&Piece| !piece.is_known() && piece.origin != Origin::Added;
            for piece in sql.over(edit.span).filter(is_unknown) {
                if piece.sql.start < start || piece.sql.end > edit.span.end {
                    return None;
                }
                let (before, after) = text.split_once(&sql.text()[piece.sql.range()])?;
                self.replace(Span::new(start, piece.sql.start), before)?;
                (start, text) = (piece.sql.end, after);
            }
        }
        self.replace(Span::new(start, edit.span.end), text)
    }

    fn replace(&mut self, span: Span, text: &str) -> Option<()> {
        if is_computed(text) {
            return None;
        } else if self.map.sql.text()[span.range()] == *text {
            return Some(());
        } else if span.start == span.end {
            return self.insert(span.start, text);
        }
        let mut text = text;
        for piece in self.map.sql.over(span) {
            let is_whole = span.start <= piece.sql.start && piece.sql.end <= span.end;
            let original = piece.to_original(span);
            let written = match (&piece.origin, &piece.quoting) {
                (Origin::Copied, Some(quoting)) => quoting.write(text, self.map.line_end)?,
                (Origin::Spelled | Origin::Variable(_), Some(quoting)) if is_whole => {
                    quoting.write(text, self.map.line_end)?
                }
                (&Origin::Computed { is_removable }, _)
                    if is_whole && (is_removable || self.map.operand(original).is_some()) =>
                {
                    String::new()
                }
                (Origin::Added, _) if self.map.sql.text()[piece.sql.range()].trim().is_empty() => {
                    continue;
                }
                _ => return None,
            };
            self.record(original, original.start, span.start, written);
            text = "";
        }
        text.is_empty().then_some(())
    }

    /// Between two pieces, new text joins the one that fewer statements share, or else the first.
    fn insert(&mut self, offset: usize, text: &str) -> Option<()> {
        let sql = &self.map.sql;
        let before = offset.checked_sub(1).and_then(|last| sql.piece_at(last));
        let places = [before, sql.piece_at(offset)].into_iter().flatten().filter_map(|piece| {
            let at = match piece.origin {
                Origin::Copied => piece.to_original(Span::new(offset, offset)).start,
                Origin::Spelled if offset == piece.sql.start => piece.original.start,
                Origin::Spelled if offset == piece.sql.end => piece.original.end,
                _ => return None,
            };
            let neighbour = if at > piece.original.start { at - 1 } else { at };
            Some((piece, piece.quoting.as_ref()?, at, neighbour))
        });
        let (piece, quoting, at, neighbour) = places.min_by_key(|(piece, .., neighbour)| {
            (piece.is_conditional, self.map.copies(*neighbour))
        })?;
        if piece.is_conditional && text.contains('=') {
            // A new option would be missing from the version of its list that the SQL lacks.
            let close = offset + sql.text()[offset..].find(')')?;
            sql.piece_at(close).filter(|close| close.is_conditional)?;
        }
        let written = quoting.write(text, self.map.line_end)?;
        self.record(Span::new(at, at), neighbour, offset, written);
        Some(())
    }

    fn record(&mut self, original: Span, neighbour: usize, copy: usize, text: String) {
        *self.made.entry((original, neighbour)).or_default().entry(copy).or_default() += &text;
    }

    /// The edits, if each copy of the same bytes is to change in the same way.
    fn agreed(self) -> Option<Vec<Edit>> {
        let agree = |((span, neighbour), copies): ((Span, usize), BTreeMap<usize, String>)| {
            let text = copies.values().next()?;
            let is_everywhere = copies.len() == self.map.copies(neighbour);
            (is_everywhere && copies.values().all(|other| other == text))
                .then(|| Edit::new(span, text))
        };
        self.made.into_iter().map(agree).collect()
    }
}

/// Joins edits that touch, and removes the parts of a concatenation that they leave empty.
fn without_empty_operands(map: &Map, edits: Vec<Edit>) -> Vec<Edit> {
    let mut joined: Vec<Edit> = Vec::new();
    for edit in edits {
        match joined.last_mut().filter(|last| last.span.end == edit.span.start) {
            Some(last) => {
                last.span.end = edit.span.end;
                last.text += &edit.text;
            }
            None => joined.push(edit),
        }
    }
    for edit in joined.iter_mut().filter(|edit| edit.text.is_empty()) {
        edit.span = map.operand(edit.span).map_or(edit.span, |operand| operand.whole);
    }
    joined
}
