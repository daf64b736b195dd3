//! The report for people: what needs a decision, then what changes, and then the diff.

use std::collections::BTreeSet;
use std::io::{self, Write};

use annotate_snippets::renderer::{AnsiColor, Style};
use hologres_catalog::CATALOG;
use hologres_core::Words;
use hologres_sql::mask::printable;
use hologres_sql::migrate::report::{self, Group};
use hologres_sql::migrate::{Action, Note};

use super::file::{FileReport, text};

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();

const WIDTH: usize = 100;
/// How many tables are named under a note that needs no decision.
const MOST_TABLES: usize = 5;

pub(super) fn write(
    out: &mut dyn Write,
    reports: &[FileReport],
    is_verbose: bool,
    words: &dyn Words,
) -> io::Result<()> {
    let notes = reports.iter().flat_map(|it| &it.migrated.notes);
    let groups =
        report::group(&CATALOG, notes.filter(|it| is_verbose || it.action <= Action::Tuning));
    for (index, group) in groups.iter().enumerate() {
        write_group(out, group, reports, is_verbose, words)?;
        let next = groups.get(index + 1).map(|it| it.action);
        if group.action.needs_decision() || next != Some(group.action) {
            writeln!(out)?;
        }
    }
    reports.iter().filter_map(|it| it.diff.as_deref()).try_for_each(|diff| write_diff(out, diff))
}

fn write_group(
    out: &mut dyn Write,
    group: &Group<'_>,
    reports: &[FileReport],
    is_verbose: bool,
    words: &dyn Words,
) -> io::Result<()> {
    let style = match group.action {
        Action::Refused => RED.bold(),
        Action::Warning => YELLOW.bold(),
        _ => BOLD,
    };
    let label = text(&report::label(group.action), words);
    writeln!(out, "{style}{label}{style:#}: {}", text(group.message, words))?;
    for notes in &group.by_reason {
        if let Some(reason) = notes[0].reason(words) {
            writeln!(out, "    {}", printable(&reason))?;
        }
        let items = if is_verbose || group.action.needs_decision() {
            notes.iter().map(|note| place(note, reports)).collect()
        } else {
            tables(notes, words)
        };
        write_wrapped(out, items)?;
    }
    Ok(())
}

/// `jobs/load.sql:3:14 [orders]`.
fn place(note: &Note, reports: &[FileReport]) -> String {
    let report = &reports[reports.partition_point(|it| it.migrated.file < note.file)];
    let position = report.positions[report.migrated.notes.partition_point(|it| it < note)];
    let table = note.table.as_ref().map(|it| format!(" [{it}]")).unwrap_or_default();
    format!("{}:{}:{}{table}", report.path, position.line, position.column)
}

fn tables(notes: &[&Note], words: &dyn Words) -> Vec<String> {
    let names: BTreeSet<_> = notes.iter().filter_map(|it| it.table.as_deref()).collect();
    let shown = names.iter().take(MOST_TABLES).map(|it| format!("[{it}]"));
    let rest = names.len().checked_sub(MOST_TABLES).filter(|&count| count > 0);
    shown.chain(rest.map(|count| report::more(count).render(words))).collect()
}

fn write_wrapped(out: &mut dyn Write, items: Vec<String>) -> io::Result<()> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!("  {item}"),
            _ => lines.push(format!("      {item}")),
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn write_diff(out: &mut dyn Write, diff: &str) -> io::Result<()> {
    for (index, line) in diff.lines().enumerate() {
        let style = match line.as_bytes().first() {
            _ if index < 2 => BOLD,
            Some(b'+') => GREEN,
            Some(b'-') => RED,
            Some(b'@') => CYAN,
            _ => Style::new(),
        };
        writeln!(out, "{style}{line}{style:#}")?;
    }
    writeln!(out)
}
