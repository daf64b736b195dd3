//! Findings as a JSON array.

use std::io::{self, Write};

use hologres_core::Words;
use hologres_project::{Finding, Project, Report, files};
use hologres_sql::mask::is_unprintable;
use hologres_sql::{Applicability, Position};
use serde::Serialize;

#[derive(Serialize)]
struct JsonFinding<'a> {
    path: String,
    #[serde(flatten)]
    range: Range,
    severity: &'a str,
    rule: &'a str,
    table: Option<&'a str>,
    key: Option<&'a str>,
    message: String,
    related: Option<Related>,
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
struct Related {
    path: String,
    #[serde(flatten)]
    range: Range,
}

#[derive(Serialize)]
struct Fix<'a> {
    applicability: &'a str,
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize)]
struct Edit<'a> {
    #[serde(flatten)]
    range: Range,
    text: &'a str,
}

impl From<[Position; 2]> for Range {
    fn from([start, end]: [Position; 2]) -> Self {
        Self { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}

pub(super) fn write(
    out: &mut dyn Write,
    project: &Project,
    report: &Report,
    words: &dyn Words,
) -> io::Result<()> {
    write_values(out, report.findings.iter().map(|finding| to_json(project, finding, words)))?;
    writeln!(out)
}

fn to_json<'a>(project: &Project, finding: &'a Finding, words: &dyn Words) -> JsonFinding<'a> {
    let Finding { diagnostic, location, related, fix } = finding;
    let path = |id| files::portable_name(project.path(id));
    JsonFinding {
        path: path(location.file),
        range: location.range.into(),
        severity: diagnostic.severity.name(),
        rule: diagnostic.rule,
        table: diagnostic.table.as_deref(),
        key: diagnostic.key.as_deref(),
        message: super::wording::sentence(diagnostic, words),
        related: related.as_ref().map(|it| Related { path: path(it.file), range: it.range.into() }),
        fix: fix.as_ref().map(|(fix, ranges)| Fix {
            applicability: if fix.applicability == Applicability::Safe { "safe" } else { "unsafe" },
            edits: fix
                .edits
                .iter()
                .zip(ranges)
                .map(|(edit, &range)| Edit { range: range.into(), text: &edit.text })
                .collect(),
        }),
    }
}

/// Writes values as an array, one on each line.
pub(crate) fn write_values(
    out: &mut dyn Write,
    values: impl IntoIterator<Item = impl Serialize>,
) -> io::Result<()> {
    let mut is_empty = true;
    write!(out, "[")?;
    for value in values {
        write!(out, "{}\n  {}", if is_empty { "" } else { "," }, to_line(&value)?)?;
        is_empty = false;
    }
    write!(out, "{}]", if is_empty { "" } else { "\n" })
}

/// JSON in which the characters that could upset a terminal are escaped, although JSON allows them.
fn to_line(value: &impl Serialize) -> io::Result<String> {
    let json = serde_json::to_string(value)?;
    if !json.contains(is_unprintable) {
        return Ok(json);
    }
    let escape = |c: char| {
        if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    Ok(json.chars().map(escape).collect())
}
