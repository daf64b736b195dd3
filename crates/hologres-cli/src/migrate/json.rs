//! The report for programs.

use std::io::{self, Write};

use hologres_core::Words;
use hologres_sql::Position;
use hologres_sql::migrate::{Note, Verdict};
use serde::Serialize;

use super::file::FileReport;
use crate::check::json::write_values;

#[derive(Serialize)]
struct File<'r> {
    path: &'r str,
    status: &'static str,
    notes: Vec<Line<'r>>,
    diff: Option<&'r str>,
}

#[derive(Serialize)]
struct Line<'r> {
    line: usize,
    column: usize,
    action: &'static str,
    table: Option<&'r str>,
    key: Option<&'r str>,
    message: String,
    reason: Option<String>,
}

pub(super) fn write(
    out: &mut dyn Write,
    reports: &[FileReport],
    words: &dyn Words,
) -> io::Result<()> {
    write_values(out, reports.iter().map(|report| file(report, words)))?;
    writeln!(out)
}

fn file<'r>(report: &'r FileReport, words: &dyn Words) -> File<'r> {
    let status = match report.migrated.verdict {
        Verdict::Changed(_) => "changed",
        Verdict::Unchanged => "unchanged",
        Verdict::AlreadyMigrated => "already-migrated",
        Verdict::Refused => "refused",
    };
    let line = |(note, &Position { line, column }): (&'r Note, _)| Line {
        line,
        column,
        action: note.action.name(),
        table: note.table.as_deref(),
        key: note.key.as_deref(),
        message: note.message.render(words),
        reason: note.reason(words),
    };
    let notes = report.migrated.notes.iter().zip(&report.positions).map(line).collect();
    File { path: &report.path, status, notes, diff: report.diff.as_deref() }
}
