//! Collects findings: drops those that are allowed, and merges those that repeat.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use hologres_core::{Lint, Message, Severity};

use super::allow::{Allowances, Rulebook};
use super::samples::table;
use crate::mask::key_is_harmless;
use crate::model::{EntryId, JobId, ListId, Model};
use crate::{Diagnostic, Span, compatible};

/// How many errors, and how many warnings, are listed for one file.
const MOST_LISTED: usize = 5000;

macro_rules! ten_times {
    ($text:expr) => {
        concat!($text, $text, $text, $text, $text, $text, $text, $text, $text, $text)
    };
}

pub(super) static TOO_LARGE: Lint = Lint {
    name: "too-large",
    severity: Severity::Error,
    sentence: "The file is past a limit of size or nesting.",
    why: "the rest of the file was not checked",
    sources: &[],
    bad: concat!(
        table!("orders", "id BIGINT", ""),
        "SELECT * FROM\n",
        ten_times!("(((((((((("),
        "\norders\n",
        ten_times!("))))))))))"),
        ";"
    ),
    good: concat!(table!("orders", "id BIGINT", ""), "SELECT * FROM (orders);"),
    schema: "",
};

hologres_core::messages! {
    "message.reporter":
    not_listed(count) = "{count} more {count|finding|findings} in this file {count|is|are} not listed";
    mend_first() = "mend the listed ones, and check again";
}

pub(super) struct Reporter<'m> {
    model: &'m Model<'m>,
    rulebook: &'static Rulebook,
    /// By the first reading of each file.
    allowances: Vec<OnceCell<Box<Allowances<'m>>>>,
    found: Vec<(JobId, Diagnostic)>,
    /// Where in `found` each finding is, by its place in the file. Each use of a table, and each
    /// version of a template, can find the same thing again.
    seen: BTreeMap<(JobId, Identity), usize>,
    counts: BTreeMap<(JobId, bool), usize>,
}

type Identity = (Span, &'static str, Option<String>);

impl<'m> Reporter<'m> {
    pub(super) fn new(model: &'m Model<'m>, rulebook: &'static Rulebook) -> Self {
        let allowances = model.jobs.iter().map(|_| OnceCell::new()).collect();
        Self {
            model,
            rulebook,
            allowances,
            found: Vec::new(),
            seen: BTreeMap::new(),
            counts: BTreeMap::new(),
        }
    }

    /// Files a finding in `job`, unless it is allowed. Its place must be in that job's file.
    pub(super) fn add(&mut self, job: JobId, diagnostic: Diagnostic) {
        let Some(diagnostic) = self.allowances(job).apply(diagnostic) else { return };
        let count = self.counts.entry((job, diagnostic.severity == Severity::Error)).or_default();
        if *count >= MOST_LISTED {
            *count += 1;
            return;
        }
        let next = self.found.len();
        let index = *self.seen.entry((job, identity(self.model, job, &diagnostic))).or_insert(next);
        if index == next {
            *count += 1;
            self.found.push((job, diagnostic));
        } else if let Some((kept, more)) = self.found[index].1.fix.as_mut().zip(diagnostic.fix) {
            // Text that the SQL repeats can only be mended in every copy.
            kept.edits = compatible([&*kept, &more].into_iter()).0;
        }
    }

    pub(super) fn is_allowed(&self, job: JobId, span: Span, rule: &'static str) -> bool {
        self.allowances(job).cover(span, rule)
    }

    fn allowances(&self, job: JobId) -> &Allowances<'m> {
        let job = &self.model[job];
        self.allowances[job.readings.start]
            .get_or_init(|| Box::new(Allowances::read(self.model.catalog, self.rulebook, job.file)))
    }

    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        let model = self.model;
        for job in (0..model.jobs.len()).map(JobId) {
            // Shared definitions that are checked without their users show only a part.
            let sees_users = model.jobs.len() > 1 || model[job].file.script().has_query();
            for diagnostic in self.allowances(job).complaints(model.catalog, sees_users) {
                self.add(job, diagnostic);
            }
        }
        let mut found = Vec::new();
        for (job, diagnostic) in self.found {
            let mut readings = model[job].readings.clone().map(JobId);
            let is_first = readings.next() == Some(job);
            if is_first
                && readings
                    .all(|it| self.seen.contains_key(&(it, identity(model, it, &diagnostic))))
            {
                found.push(diagnostic);
            }
        }
        found.sort_by(|a, b| (a.place, a.rule, &a.key).cmp(&(b.place, b.rule, &b.key)));
        for ((job, is_error), count) in self.counts {
            if count > MOST_LISTED && model[job].readings.start == job.0 {
                let end = model[job].file.sql().len();
                let place = model.place(job, Span::new(end, end));
                let rest = Diagnostic::new(&TOO_LARGE, place, not_listed(count - MOST_LISTED));
                let severity = if is_error { Severity::Error } else { Severity::Warning };
                let index = found.partition_point(|it| it.place.file <= place.file);
                found.insert(index, rest.help(mend_first()).severity(severity));
            }
        }
        found
    }
}

fn identity(model: &Model<'_>, job: JobId, diagnostic: &Diagnostic) -> Identity {
    let span = diagnostic.place.span;
    let span =
        if diagnostic.is_outside_sql { span } else { model[job].file.source().to_original(span) };
    (span, diagnostic.rule, diagnostic.key.clone())
}

/// A finding about some bytes of a list, with the name of its table.
pub(super) fn in_list(
    model: &Model<'_>,
    lint: &Lint,
    list: ListId,
    span: Span,
    message: Message,
) -> Diagnostic {
    let diagnostic = Diagnostic::new(lint, model.place(model[list].job, span), message);
    match model[list].object {
        Some(object) => diagnostic.table(&model[object].name),
        None => diagnostic,
    }
}

/// A finding about some bytes of an entry, with its key too where that may be shown.
pub(super) fn in_entry(
    model: &Model<'_>,
    lint: &Lint,
    id: EntryId,
    span: Span,
    message: Message,
) -> Diagnostic {
    let (diagnostic, entry) = (in_list(model, lint, id.list, span, message), model.entry(id));
    if key_is_harmless(model.catalog, model[id.list].options, entry) {
        diagnostic.key(&entry.key.text)
    } else {
        diagnostic
    }
}
