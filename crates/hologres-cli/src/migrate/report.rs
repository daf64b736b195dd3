//! What a migration did to each file, for people and for programs.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::renderer::{AnsiColor, Style};
use hologres_scan::{Action, Lines, Note, Position, Verdict};
use serde::Serialize;

use crate::check::json::write_array;
use crate::files;
use crate::outcome::{counted, printable};

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// A diff and a line for each change.
    Human,
    /// One JSON array, with an object for each file.
    Json,
}

#[derive(Serialize)]
pub(super) struct FileReport<'r> {
    path: String,
    pub(super) status: Status,
    notes: Vec<Line<'r>>,
    pub(super) diff: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Status {
    Changed,
    Unchanged,
    AlreadyMigrated,
    Refused,
}

#[derive(Serialize)]
struct Line<'r> {
    line: usize,
    column: usize,
    #[serde(serialize_with = "action_name")]
    action: Action,
    table: Option<&'r str>,
    key: Option<&'r str>,
    message: &'r str,
    reason: Option<&'r str>,
}

/// How many files came to each [`Status`], and the warnings among them.
#[derive(Default)]
pub(super) struct Summary {
    files: [usize; 4],
    warnings: usize,
}

impl<'r> FileReport<'r> {
    pub(super) fn new(path: &Path, verdict: &Verdict, notes: &'r [Note]) -> Self {
        let status = match verdict {
            Verdict::Changed(_) => Status::Changed,
            Verdict::Unchanged => Status::Unchanged,
            Verdict::AlreadyMigrated => Status::AlreadyMigrated,
            Verdict::Refused => Status::Refused,
        };
        let line = |note: &'r Note| Line {
            line: note.position.line,
            column: note.position.column,
            action: note.action,
            table: note.table.as_deref(),
            key: note.key.as_deref(),
            message: &note.message,
            reason: note.reason.as_deref(),
        };
        let (path, notes) = (files::portable_name(path), notes.iter().map(line).collect());
        Self { path, status, notes, diff: None }
    }

    /// Turns the report into a refusal, because `text` is not `bytes` read as UTF-8.
    pub(super) fn refuse_encoding(&mut self, bytes: &[u8], text: &str) {
        let (message, offset) = match encoding_rs::Encoding::for_bom(bytes) {
            Some((encoding, _)) if encoding != encoding_rs::UTF_8 => (
                "the file's encoding is UTF-16, and only UTF-8 is written back byte for byte",
                None,
            ),
            _ => (
                "the file's encoding is not UTF-8, so it cannot be written back byte for byte",
                text.find(char::REPLACEMENT_CHARACTER),
            ),
        };
        let Position { line, column } = Lines::new(text).position(offset.unwrap_or(0));
        let (action, reason) = (Action::Refused, Some("save it as UTF-8"));
        self.status = Status::Refused;
        self.notes = vec![Line { line, column, action, table: None, key: None, message, reason }];
    }

    pub(super) fn render(&self, format: Format) -> String {
        if format == Format::Json {
            return serde_json::to_string(self).expect("strings and numbers always serialise");
        }
        let (mut text, path) = (String::new(), printable(&self.path));
        for (index, line) in
            self.diff.iter().flat_map(|diff| diff.split_terminator(['\n', '\r'])).enumerate()
        {
            let style = match line.as_bytes().first() {
                None => continue,
                _ if index < 2 => BOLD,
                Some(b'+') => GREEN,
                Some(b'-') => RED,
                Some(b'@') => CYAN,
                Some(_) => Style::new(),
            };
            let pieces: Vec<_> = line.split('\t').map(printable).collect();
            let _ = writeln!(text, "{style}{}{style:#}", pieces.join("\t"));
        }
        if self.status == Status::AlreadyMigrated {
            let _ = writeln!(
                text,
                "{path}: already migrated, as it has keys of VVR 11 and no old ones"
            );
        }
        for note in &self.notes {
            let style = match note.action {
                Action::Refused => RED.bold(),
                Action::Warning => YELLOW.bold(),
                _ => BOLD,
            };
            let (line, column, action) = (note.line, note.column, note.action.name());
            let _ = write!(text, "{path}:{line}:{column}: {style}{action}{style:#}");
            if let Some(table) = note.table {
                let _ = write!(text, " [{}]", printable(table));
            }
            let _ = writeln!(text, ": {}", printable(note.message));
            if let Some(reason) = note.reason {
                let _ = writeln!(text, "    {}", printable(reason));
            }
        }
        text
    }
}

pub(super) fn write_all(out: &mut dyn Write, reports: &[String], format: Format) -> io::Result<()> {
    match format {
        Format::Human => reports.iter().try_for_each(|report| writeln!(out, "{report}")),
        Format::Json => write_array(out, reports).and_then(|()| writeln!(out)),
    }
}

impl Summary {
    pub(super) fn count(&mut self, report: &FileReport<'_>) {
        self.files[report.status as usize] += 1;
        self.warnings += report.notes.iter().filter(|it| it.action == Action::Warning).count();
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (count, more) in self.files.iter_mut().zip(other.files) {
            *count += more;
        }
        self.warnings += other.warnings;
    }

    pub(super) fn has_refusals(&self) -> bool {
        self.files[Status::Refused as usize] > 0
    }

    pub(super) fn sentence(&self, is_written: bool) -> String {
        let changed = if is_written { "migrated" } else { "to migrate" };
        let words =
            [changed, "with nothing to change", "already migrated", "refused and left untouched"];
        let counts = self.files.iter().zip(words).filter(|(count, _)| **count > 0);
        let mut parts = vec![counted(self.files.iter().sum(), "file")];
        parts.extend(counts.map(|(count, words)| format!("{count} {words}")));
        if self.warnings > 0 {
            parts.push(counted(self.warnings, "warning"));
        }
        let mut sentence = parts.join(", ").replacen(',', ":", 1);
        if !is_written && self.files[Status::Changed as usize] > 0 {
            sentence += "; add `--write` to change the files";
        }
        sentence
    }
}

fn action_name<S: serde::Serializer>(action: &Action, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(action.name())
}
