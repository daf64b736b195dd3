//! Reads pipe tables, as Markdown has them and as exporters write them: with no rule under the
//! header, with rows broken over lines, with blank lines inside a cell, and with none before a title.
//!
//! A Markdown parser would miss those, and would drop surplus cells and invent missing ones.

use std::ops::Range;

use super::builder::{Builder, Span};
use super::events;
use crate::import::header::Header;
use crate::import::text;
use crate::import::words::Words;

/// How far a row's end is looked for, which keeps the time linear.
const MAX_ROW_LINES: usize = 200;

/// The text between two blank lines that holds rows. A blank line inside a row does not end it.
pub(super) struct Stretch<'a> {
    pub(super) range: Range<usize>,
    parts: Vec<Part<'a>>,
}

/// A header or a row, on however many lines, or one line of anything else.
struct Part<'a> {
    kind: Kind,
    line: usize,
    start: usize,
    source: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Header,
    Rule,
    Row,
    Text,
}

/// A line that is not blank.
struct Line<'a> {
    number: usize,
    range: Range<usize>,
    /// Without the margin of a list or a quote.
    text: &'a str,
    follows_blank: bool,
}

/// The form of the last header.
#[derive(Clone, Copy)]
struct Table {
    columns: usize,
    /// A border ends the last cell too, so that a row shows where it ends.
    is_closed: bool,
}

pub(super) fn stretches<'a>(page: &'a str, words: &Words) -> Vec<Stretch<'a>> {
    let lines = lines(page);
    let headers = header_lengths(&lines, words);
    let mut stretches: Vec<Stretch<'_>> = Vec::new();
    let (mut table, mut previous, mut at) = (None, Kind::Text, 0);
    while let Some(line) = lines.get(at) {
        let follows_row = previous != Kind::Text && !line.follows_blank;
        let (kind, length) = match table {
            _ if headers[at] > 0 => (Kind::Header, headers[at]),
            _ if is_rule(line.text) => (Kind::Rule, 1),
            Some(table)
                if follows_row && borders(line.text) > 0 || starts_row(line.text, table) =>
            {
                let later = (at + 1..lines.len()).take_while(|&it| headers[it] == 0);
                (Kind::Row, 1 + continuation(line, later.map(|it| &lines[it]), table))
            }
            _ => (Kind::Text, 1),
        };
        let range = line.range.start..lines[at + length - 1].range.end;
        let source = &page[range.clone()];
        if kind == Kind::Header {
            let columns = cells(&without_margin(source)).len();
            table = Some(Table { columns, is_closed: is_closed(source.trim_end()) });
        }
        let part = Part { kind, line: line.number, start: range.start, source };
        let goes_on = !line.follows_blank || previous != Kind::Text && kind != Kind::Text;
        match stretches.last_mut().filter(|_| goes_on) {
            Some(stretch) => {
                stretch.range.end = range.end;
                stretch.parts.push(part);
            }
            None => stretches.push(Stretch { range, parts: vec![part] }),
        }
        (previous, at) = (kind, at + length);
    }
    stretches
        .retain(|it| it.parts.iter().any(|part| matches!(part.kind, Kind::Header | Kind::Row)));
    stretches
}

/// The page with filler for the later lines of each row, where a list, a fence or a comment would
/// otherwise open and take in what follows the table.
pub(super) fn mask_broken_rows(page: &str, stretches: &[Stretch<'_>]) -> String {
    let mut masked = String::new();
    for part in stretches.iter().flat_map(|it| &it.parts) {
        let Some((first, later)) = part.source.split_once('\n') else { continue };
        masked += &page[masked.len()..part.start + first.len()];
        masked += &"x".repeat(1 + later.len());
    }
    masked += &page[masked.len()..];
    masked
}

/// Adds the parts of `stretch` that end after the offset `from`.
pub(super) fn feed(builder: &mut Builder, stretch: &Stretch<'_>, from: usize) {
    for part in stretch.parts.iter().filter(|it| it.start + it.source.len() > from) {
        builder.line = part.line;
        let source = without_margin(part.source);
        match part.kind {
            Kind::Header => {
                builder.open("table", Span::default());
                add_row(builder, &source);
            }
            Kind::Row => {
                builder.resume_table();
                add_row(builder, &source);
            }
            Kind::Rule => {}
            Kind::Text => {
                builder.close("table");
                events::add_fragment(builder, &source);
            }
        }
    }
    builder.close("table");
}

fn lines(page: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let (mut start, mut follows_blank) = (0, false);
    for (number, line) in (1..).zip(page.split('\n')) {
        let text = line.trim_start_matches(is_margin).trim_end();
        if !text.is_empty() {
            lines.push(Line { number, range: start..start + line.len(), text, follows_blank });
        }
        (start, follows_blank) = (start + line.len() + 1, text.is_empty());
    }
    lines
}

/// For each line, how many lines the header that starts there takes, or zero.
fn header_lengths(lines: &[Line<'_>], words: &Words) -> Vec<usize> {
    let mut lengths: Vec<_> =
        lines.iter().map(|it| usize::from(is_header(it.text, words))).collect();
    for (at, rule) in lines.iter().enumerate().skip(1).filter(|(_, it)| is_rule(it.text)) {
        // A header that is broken over lines has as many borders as the rule under it.
        let mut count = 0;
        let above = (0..at).rev().take(MAX_ROW_LINES).take_while(|&it| !is_rule(lines[it].text));
        let mut above = above.map(|it| {
            count += borders(lines[it].text);
            (it, count)
        });
        let is_whole = |&(start, count): &(usize, usize)| {
            let texts = || Vec::from_iter(lines[start..at].iter().map(|it| it.text));
            count == borders(rule.text) && is_header(&texts().join(" "), words)
        };
        let start = above.find(|it| it.1 >= borders(rule.text)).filter(is_whole);
        let start = start.map_or(at - 1, |it| it.0);
        lengths[start] = if borders(lines[start].text) > 0 { at - start } else { 0 };
    }
    lengths
}

/// Whether a line is a row of `table` even with other text between them.
fn starts_row(line: &str, table: Table) -> bool {
    let first_cell = line.split('|').next().unwrap_or_default().replace(['`', '*', '\\'], "");
    let is_long_enough = is_closed(line) || borders(line) + 2 >= table.columns.max(3);
    line.starts_with('|') || text::is_surely_key(first_cell.trim()) && is_long_enough
}

/// How many of the `later` lines go on with the row that `first` starts.
fn continuation<'a>(
    first: &Line<'_>,
    later: impl Iterator<Item = &'a Line<'a>>,
    table: Table,
) -> usize {
    let mut filled = borders(first.text) - usize::from(first.text.starts_with('|'));
    let (mut last, mut is_apart, mut length) = (first.text, false, 0);
    for (index, line) in later.take(MAX_ROW_LINES).enumerate() {
        if !table.is_closed || filled >= table.columns && is_closed(last) || is_rule(line.text) {
            break;
        }
        let added = borders(line.text);
        let fits = filled + added <= table.columns;
        // The border that would end this row has text after it, so this row lacks its last cell.
        let opens_cell =
            filled + 1 >= table.columns && line.text.starts_with('|') && line.text != "|";
        if opens_cell || !fits && added > 0 && starts_row(line.text, table) {
            break;
        }
        (filled, last, is_apart) = (filled + added, line.text, is_apart || line.follows_blank);
        // Below a blank line, a `|` in the middle of a line may be a sentence's own.
        if is_closed(line.text) || added > 0 && fits && !is_apart {
            length = index + 1;
        }
    }
    length
}

fn add_row(builder: &mut Builder, row: &str) {
    for cell in cells(row) {
        builder.open("td", Span::default());
        // An empty element in front keeps a one-line cell such as `-` or `# x` from starting a block.
        let guard = if cell.trim().contains('\n') { "" } else { "<b></b>" };
        builder.ignores_tables = true;
        events::add_fragment(builder, &format!("{guard}{}", cell.trim()));
        builder.ignores_tables = false;
    }
    builder.close("tr");
}

/// Takes the first line's margin off every line, so that lists in a cell keep their depth.
fn without_margin(source: &str) -> String {
    let width = |line: &str| line.len() - line.trim_start_matches(is_margin).len();
    let margin = width(source);
    Vec::from_iter(source.lines().map(|line| &line[margin.min(width(line))..])).join("\n")
}

fn is_margin(character: char) -> bool {
    matches!(character, '>' | ' ' | '\t')
}

fn is_closed(line: &str) -> bool {
    line.ends_with('|') && !line.ends_with("\\|")
}

fn is_header(line: &str, words: &Words) -> bool {
    line.contains('|') && Header::read(&cells(line), words).is_some()
}

fn is_rule(line: &str) -> bool {
    // A lone hyphen between two borders may be a cell of a broken row.
    line.contains('|')
        && (line.contains("--") || line.matches('-').count() > 1)
        && line.chars().all(|it| "|-: \t".contains(it))
}

fn borders(line: &str) -> usize {
    line.matches('|').count() - line.matches("\\|").count()
}

fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    let mut cells: Vec<String> = Vec::new();
    for piece in row.strip_prefix('|').unwrap_or(row).split('|') {
        match cells.last_mut().filter(|cell| cell.ends_with('\\')) {
            Some(cell) => {
                cell.pop();
                cell.push('|');
                cell.push_str(piece);
            }
            None => cells.push(piece.to_owned()),
        }
    }
    cells.pop_if(|cell| cell.is_empty());
    cells
}
