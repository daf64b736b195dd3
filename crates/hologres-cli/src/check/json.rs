//! Findings as a JSON array.

use std::io::{self, Write};

use hologres_scan::Diagnostic;
use serde::Serialize;

#[derive(Serialize)]
struct Finding<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    severity: &'a str,
    rule: &'a str,
    table: Option<&'a str>,
    key: Option<&'a str>,
    message: String,
}

pub(super) fn render(path: &str, diagnostic: &Diagnostic) -> String {
    let finding = Finding {
        path,
        line: diagnostic.position.line,
        column: diagnostic.position.column,
        severity: diagnostic.severity.name(),
        rule: diagnostic.rule,
        table: diagnostic.table.as_deref(),
        key: diagnostic.key.as_deref(),
        message: super::sentence(diagnostic),
    };
    serde_json::to_string(&finding).expect("strings and numbers always serialise")
}

/// Writes JSON values as an array, one on each line.
pub(crate) fn write_array(out: &mut dyn Write, values: &[String]) -> io::Result<()> {
    write!(out, "[")?;
    for (index, value) in values.iter().enumerate() {
        write!(out, "\n  {value}{}", if index + 1 < values.len() { "," } else { "\n" })?;
    }
    write!(out, "]")
}
