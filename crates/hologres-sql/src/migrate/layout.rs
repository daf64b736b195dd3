//! Reads how a list is laid out, so that new options look like their neighbours.

use hologres_core::push_sql_literal;

use crate::Span;
use crate::syntax::Entry;

pub(super) const BLANKS: [char; 2] = [' ', '\t'];
pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// An entry to write.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) key: &'static str,
    /// None where the written value stays, and in RESET, which has no values.
    pub(super) value: Option<&'a str>,
}

/// The style of a list around one of its entries.
pub(super) struct Layout<'t> {
    pub(super) line_end: &'static str,
    /// What stands before a key on its line, if each entry has a line: blanks, and perhaps a comma.
    pub(super) margin: Option<&'t str>,
    /// The blanks after a comma within a line.
    space: &'t str,
    /// The equals sign with its blanks.
    equals: &'t str,
    /// The width to which keys are padded, where the equals signs stand in a column.
    key_width: usize,
}

impl<'t> Layout<'t> {
    /// The style of a list that has nothing to go by.
    pub(super) const PLAIN: Self =
        Self { line_end: "\n", margin: None, space: " ", equals: " = ", key_width: 0 };

    /// Like [`Self::PLAIN`], with each entry on a line of its own.
    pub(super) fn lines(line_end: &'static str) -> Self {
        Self { line_end, margin: Some("  "), ..Self::PLAIN }
    }

    /// `open` is the list's opening parenthesis.
    pub(super) fn at(text: &'t str, open: Span, entries: &[Entry<'_>], index: usize) -> Self {
        // Only an entry that follows another shows where the commas go.
        let model = if entries.len() > 1 { index.max(1) } else { 0 };
        let previous_end = model.checked_sub(1).map_or(open.end, |it| entries[it].value.span.end);
        let gap = &text[previous_end..entries[model].key.span.start];
        let margin = gap.rsplit_once(LINE_ENDS).map(|(_, margin)| margin);
        let space = gap.rsplit_once(',').map(|(_, space)| space).filter(|it| is_blank(it));

        let between = |entry: &Entry<'_>| &text[entry.key.span.end..entry.value.span.start];
        let equals = Some(between(&entries[index])).filter(|it| it.trim_matches(BLANKS) == "=");
        let mut layout = Self {
            line_end: line_end(gap),
            margin: margin.filter(|it| matches!(it.trim_matches(BLANKS), "" | ",")),
            space: space.unwrap_or(" "),
            equals: equals.unwrap_or(Self::PLAIN.equals),
            key_width: 0,
        };
        let padding = |it: &str| it.len() - it.trim_start_matches(' ').len();
        if let Some(padded) =
            entries[..=model].iter().rev().take(16).find(|it| padding(between(it)) > 1)
        {
            layout.key_width = padded.key.span.range().len() + padding(between(padded)) - 1;
            layout.equals = &layout.equals[padding(layout.equals).saturating_sub(1)..];
        }
        layout
    }

    pub(super) fn has_leading_commas(&self) -> bool {
        self.margin.is_some_and(|margin| margin.contains(','))
    }

    /// What stands between two entries.
    pub(super) fn separator(&self) -> String {
        match self.margin {
            Some(margin) if self.has_leading_commas() => format!("{}{margin}", self.line_end),
            Some(margin) => format!(",{}{margin}", self.line_end),
            None => format!(",{}", self.space),
        }
    }

    /// The pairs, with separators between them.
    pub(super) fn joined(&self, pairs: &[Pair<'_>]) -> String {
        let texts: Vec<_> = pairs.iter().map(|pair| self.pair(pair)).collect();
        texts.join(&self.separator())
    }

    fn pair(&self, pair: &Pair<'_>) -> String {
        let key = literal(pair.key);
        match pair.value {
            Some(value) => {
                format!("{key:0$}{1}{2}", self.key_width.min(200), self.equals, literal(value))
            }
            None => key,
        }
    }
}

pub(super) fn literal(text: &str) -> String {
    let mut sql = String::with_capacity(text.len() + 2);
    push_sql_literal(&mut sql, text);
    sql
}

/// The first line end in `text`, or LF if it has none.
pub(super) fn line_end(text: &str) -> &'static str {
    match text.find(LINE_ENDS).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_start_matches(BLANKS).is_empty()
}
