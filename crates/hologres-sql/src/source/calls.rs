//! Writes the edits of an option list that is a chain of `.option(key, value)` calls in the file.

use std::sync::Arc;

use super::map::Map;
use super::mapped::{Origin, Piece, is_computed};
use super::quoting::Chain;
use crate::{Edit, Span, apply};

/// The chain that `span` lies in, and the SQL between the parentheses of its list.
pub(super) fn list_around(map: &Map, span: Span) -> Option<(&Chain, Span)> {
    fn chain_of(piece: &Piece) -> Option<&Arc<Chain>> {
        piece.quoting.as_ref()?.chain.as_ref()
    }
    let (before, after) = map.sql.pieces().split_at(map.sql.index_at(span.start));
    // Only a computed part has no quoting in a list.
    let is_fixed = |piece: &&Piece| !matches!(piece.origin, Origin::Computed { .. });
    let chain = chain_of(after.iter().find(is_fixed)?)?;
    let is_outside = |piece: &&Piece| {
        is_fixed(piece) && !chain_of(piece).is_some_and(|other| Arc::ptr_eq(other, chain))
    };
    let start = before.iter().rev().find(is_outside)?.sql.end;
    Some((chain, Span::new(start, after.iter().find(is_outside)?.sql.start)))
}

/// Compares the options before and after `edits`, and changes, removes and adds calls to match.
pub(super) fn to_original(
    map: &Map,
    chain: &Chain,
    list: Span,
    edits: &[Edit],
) -> Option<Vec<Edit>> {
    let inside = |edit: &Edit| {
        let span = Span::new(edit.span.start - list.start, edit.span.end - list.start);
        (edit.span.end <= list.end).then(|| Edit::new(span, &edit.text))
    };
    let edits: Vec<_> = edits.iter().map(inside).collect::<Option<_>>()?;
    let before = &map.sql.text()[list.range()];
    let after = apply(before, &edits);
    let (old, mut new) = (pairs(before)?, pairs(&after)?);
    let literal = |text: &str| {
        let is_plain = !is_computed(text) && !text.contains(['\'', '"', '\\', '$', '\n', '\r']);
        is_plain.then(|| format!("{0}{text}{0}", chain.quote))
    };

    let mut written = Vec::new();
    // Backwards, as an option that slides into the place of a removed one is not its successor.
    for (pair, call) in old.iter().zip(&chain.calls).rev() {
        let place = moved(pair.span.start, &edits);
        let successor = new.iter().position(|new| new.key == pair.key).or_else(|| {
            let is_in_place = |new: &Pair| new.span.contains(place);
            let is_new = |new: &Pair| old.iter().all(|old| old.key != new.key);
            let fits = |new: &Pair| call.value.is_some() || new.value == pair.value;
            new.iter().position(|new| is_in_place(new) && is_new(new) && fits(new))
        });
        let Some(successor) = successor.map(|index| new.remove(index)) else {
            written.push(Edit::new(call.whole?, ""));
            continue;
        };
        if successor.key != pair.key {
            written.push(Edit::new(call.key?, literal(successor.key)?));
        }
        if successor.value != pair.value {
            let span = Span::new(list.start + pair.span.start, list.start + pair.span.end);
            let is_written = map.sql.over(span).all(Piece::is_known);
            written.push(Edit::new(call.value.filter(|_| is_written)?, literal(successor.value)?));
        }
    }
    let mut added = String::new();
    for pair in new {
        added += &format!("{}.option({}, {})", chain.gap, literal(pair.key)?, literal(pair.value)?);
    }
    written.extend((!added.is_empty()).then(|| Edit::new(Span::new(chain.end, chain.end), added)));
    Some(written)
}

struct Pair<'a> {
    span: Span,
    key: &'a str,
    value: &'a str,
}

fn pairs(list: &str) -> Option<Vec<Pair<'_>>> {
    let mut literals: Vec<Span> = Vec::new();
    let mut quotes = list.match_indices('\'').map(|(offset, _)| offset);
    while let Some(open) = quotes.next() {
        let end = quotes.next()? + 1;
        match literals.last_mut().filter(|last| last.end == open) {
            Some(with_doubled_quote) => with_doubled_quote.end = end,
            None => literals.push(Span::new(open, end)),
        }
    }
    let text = |literal: Span| &list[literal.start + 1..literal.end - 1];
    let pair = |pair: &[Span]| match *pair {
        [key, value] if list[key.end..value.start].trim() == "=" => {
            Some(Pair { span: key.to(value), key: text(key), value: text(value) })
        }
        _ => None,
    };
    literals.chunks(2).map(pair).collect()
}

/// Where the byte at `offset`, or what replaces it, stands after `edits`.
fn moved(offset: usize, edits: &[Edit]) -> usize {
    edits.iter().take_while(|edit| edit.span.start <= offset).fold(offset, |place, edit| {
        let removed = edit.span.end.min(offset) - edit.span.start;
        place - removed + if edit.span.end <= offset { edit.text.len() } else { 0 }
    })
}
