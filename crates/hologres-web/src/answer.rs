//! What the page is told, in its own language and with its own offsets.

use hologres_core::{Message, Severity, Words};
use hologres_sql::describe::{Row, Section};
use hologres_sql::migrate::{Action, Note, report};
use hologres_sql::{Diagnostic, Lines, Locator, Span, summary};
use serde::Serialize;

/// The script `check.js` declares the same shape.
#[derive(Default, Serialize)]
pub(crate) struct Answer {
    pub(crate) status: Vec<String>,
    /// What to mark in the job.
    pub(crate) findings: Vec<Finding>,
    /// What a migration has to say.
    pub(crate) notes: Vec<Finding>,
    pub(crate) tables: Vec<Table>,
    pub(crate) migrated: Option<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct Finding {
    rule: &'static str,
    /// Empty for a note that needs no decision.
    severity: &'static str,
    label: String,
    start: usize,
    end: usize,
    line: usize,
    column: usize,
    message: String,
    help: Option<String>,
    fix: Vec<Edit>,
}

#[derive(Serialize)]
struct Edit {
    start: usize,
    end: usize,
    text: String,
}

#[derive(Serialize)]
pub(crate) struct Table {
    heading: String,
    sentences: Vec<String>,
    /// Each option's key, its value, and where that comes from.
    rows: Vec<[String; 3]>,
}

/// Puts findings about one text into words.
pub(crate) struct Teller<'a> {
    words: &'a dyn Words,
    lines: Lines<'a>,
    /// After each character of several bytes: the offset in bytes, and that in UTF-16 units.
    offsets: Vec<(usize, usize)>,
}

impl<'a> Teller<'a> {
    pub(crate) fn new(text: &'a str, words: &'a dyn Words) -> Self {
        let (mut offsets, mut units) = (vec![(0, 0)], 0);
        for (offset, letter) in text.char_indices() {
            units += letter.len_utf16();
            if !letter.is_ascii() {
                offsets.push((offset + letter.len_utf8(), units));
            }
        }
        Teller { words, lines: Lines::new(text), offsets }
    }

    pub(crate) fn finding(&self, diagnostic: &Diagnostic, locator: &Locator<'_>) -> Finding {
        let edits = locator.fix(diagnostic).into_iter().flat_map(|fix| fix.edits);
        let edit = |it: hologres_sql::Edit| Edit {
            start: self.units(it.span.start),
            end: self.units(it.span.end),
            text: it.text,
        };
        Finding {
            rule: diagnostic.rule,
            severity: diagnostic.severity.name(),
            label: match diagnostic.severity {
                Severity::Error => summary::error().render(self.words),
                Severity::Warning => summary::warning().render(self.words),
            },
            help: diagnostic.help.as_ref().map(|help| help.render(self.words)),
            fix: edits.map(edit).collect(),
            ..self.remark(locator.span(diagnostic), &diagnostic.message)
        }
    }

    pub(crate) fn note(&self, note: &Note) -> Finding {
        Finding {
            severity: match note.action {
                Action::Refused => Severity::Error.name(),
                Action::Warning => Severity::Warning.name(),
                _ => "",
            },
            label: report::label(note.action).render(self.words),
            help: note.reason(self.words),
            ..self.remark(note.span, &note.message)
        }
    }

    fn remark(&self, span: Span, message: &Message) -> Finding {
        let position = self.lines.position(span.start);
        Finding {
            start: self.units(span.start),
            end: self.units(span.end),
            line: position.line,
            column: position.column,
            message: message.render(self.words),
            ..Finding::default()
        }
    }

    pub(crate) fn table(&self, section: &Section) -> Table {
        let words = self.words;
        let row = |row: &Row| [row.key.clone(), row.value.render(words), row.origin.render(words)];
        Table {
            heading: section.heading.render(words),
            sentences: section.sentences.iter().map(|it| it.render(words)).collect(),
            rows: section.rows.iter().map(row).collect(),
        }
    }

    fn units(&self, offset: usize) -> usize {
        let (bytes, units) = self.offsets[self.offsets.partition_point(|it| it.0 <= offset) - 1];
        units + (offset - bytes)
    }
}
