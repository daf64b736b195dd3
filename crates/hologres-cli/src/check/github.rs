//! Findings as workflow commands, which GitHub Actions turns into annotations.

use std::io::{self, Write};

use hologres_core::{Severity, Words};
use hologres_project::{Project, Report};
use hologres_sql::mask::printable;
use hologres_sql::summary;

use super::wording::{RepositoryPaths, sentence, text};

/// How many annotations of one severity GitHub keeps for a step.
const KEPT: usize = 10;

pub(super) fn write(
    out: &mut dyn Write,
    project: &Project,
    report: &Report,
    words: &dyn Words,
) -> io::Result<()> {
    let paths = RepositoryPaths::new(project);
    for severity in [Severity::Error, Severity::Warning] {
        for finding in report.findings.iter().filter(|it| it.diagnostic.severity == severity) {
            let [start, end] = finding.location.range;
            let path = escape(&printable(&paths.of(finding.location.file)));
            // GitHub takes columns only within one line, and counts the last one in.
            let extent = match end.line - start.line {
                0 => format!("col={},endColumn={}", start.column, start.column.max(end.column - 1)),
                _ => format!("endLine={}", end.line),
            };
            writeln!(
                out,
                "::{} file={},line={},{extent},title={}::{}",
                severity.name(),
                path.replace(':', "%3A").replace(',', "%2C"),
                start.line,
                finding.diagnostic.rule,
                escape(&sentence(&finding.diagnostic, words)),
            )?;
        }
    }
    let (errors, warnings) = (report.count.errors, report.count.warnings);
    let total = (errors.max(warnings) > KEPT).then(|| summary::first_ten(errors, warnings));
    for note in total.iter().chain(&report.notes) {
        writeln!(out, "::notice title=hologres-with::{}", escape(&text(note, words)))?;
    }
    Ok(())
}

/// Keeps the user's text, which has no line end left, from being read as an escape.
fn escape(text: &str) -> String {
    text.replace('%', "%25")
}
