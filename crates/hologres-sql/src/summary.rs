//! What a check covered and what it found, in numbers and in words.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use hologres_core::{Arg, Message, Severity};

use crate::FileId;
use crate::model::{Connector, Model, ObjectKind};
use crate::schema::count_matched;

hologres_core::messages! {
    "message.summary":
    closing(files, tables, verdict) = "{files} {files|file|files} with {tables}: {verdict}";
    tables(count) = "{count} Hologres {count|table|tables}";
    catalogs(count) = "{count} {count|catalog|catalogs}";
    errors(count) = "{count} {count|error|errors}";
    warnings(count) = "{count} {count|warning|warnings}";
    nothing() = "nothing to check";
    clean() = "no findings";
    with_failures(summary, count) = "{summary}; {count} {count|path|paths} not checked";
    partial(count) = "{count} option {count|list|lists} in catalogs that no file defines had a partial check; name each Hologres catalog with `--catalog`";
    matched(matched, tables) = "{matched} of {tables} {tables|table was|tables were} found in the schema";
    pub fixed(count) = "fixed {count} {count|finding|findings}";
    pub would_fix(count) = "{count} {count|finding|findings} would be fixed";
    pub fixable(count) = "`--fix` mends {count} {count|finding|findings}";
    pub fixable_unsafely(count) = "`--fix --unsafe-fixes` would guess at {count} {count|finding|findings}";
    pub first_ten(errors, warnings) = "there are {errors} {errors|error|errors} and {warnings} {warnings|warning|warnings} in all; GitHub shows the first ten of each";
    pub pipeline_not_checked(path) = "{path} was not checked: a Flink CDC pipeline has other keys and defaults than SQL";
    pub not_read(path) = "{path} was not checked: it may hold Hologres options, but not in a form that is read";
    pub hidden_not_read(path) = "{path} was not checked: it is hidden, and may hold Hologres options";
    pub link_not_read(path) = "{path} was not checked: links to folders are not followed, so name it to have it checked";
    pub with_help(message, help) = "{message}; {help}";
    pub located(place, message) = "{place}: {message}";
    pub error() = "error";
    pub warning() = "warning";
    pub help() = "help";
    pub note() = "note";
    pub because() = "because of this";
}

/// The closing count of a check.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    /// The files that were checked.
    pub files: usize,
    /// Their Hologres tables.
    pub tables: usize,
    /// The Hologres catalogs that they define or alter.
    pub catalogs: usize,
    /// Their option lists in catalogs that may or may not be Hologres's.
    pub uncertain: usize,
    /// How many of those tables the schema has; none without a schema.
    pub matched: Option<usize>,
    /// The errors.
    pub errors: usize,
    /// The warnings.
    pub warnings: usize,
    /// The paths that could not be checked.
    pub failures: usize,
}

impl Count {
    /// Counts what some files of a model define or use.
    pub fn of(model: &Model<'_>, is_wanted: &dyn Fn(FileId) -> bool) -> Self {
        let counts = |job: crate::model::JobId| {
            model[job].readings.start == job.0 && is_wanted(model[job].file.id)
        };
        let used: BTreeSet<_> =
            model.uses.iter().filter(|it| counts(it.job)).map(|it| it.object.0).collect();
        let mut count =
            Self { files: model.files().filter(|it| is_wanted(it.id)).count(), ..Self::default() };
        for (index, object) in model.objects.iter().enumerate() {
            let is_counted = (counts(object.job) || used.contains(&index))
                && !model[object.job].file.source().is_repeat(object.name_span);
            match (object.connector, object.kind) {
                _ if !is_counted => {}
                (Connector::Hologres, ObjectKind::Catalog) => {
                    count.catalogs += usize::from(object.latest.is_some());
                }
                (Connector::Hologres | Connector::OldDialect, _) => count.tables += 1,
                _ => {}
            }
        }
        let lists = model.lists.iter().filter(|it| counts(it.job) && it.is_written());
        count.uncertain =
            lists.filter(|it| it.connector == Connector::Unknown && it.is_in_catalog).count();
        let has_schema = model.files().any(|it| is_wanted(it.id) && it.settings.schema.is_some());
        count.matched = has_schema.then(|| count_matched(model, is_wanted));
        count
    }

    /// Counts one finding.
    pub fn add_finding(&mut self, severity: Severity) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
    }

    /// The closing line.
    pub fn closing_line(&self) -> Message {
        let some = |count: usize, message: Message| (count > 0).then(|| Arg::from(message));
        let checked =
            [Some(tables(self.tables).into()), some(self.catalogs, catalogs(self.catalogs))];
        let found =
            [some(self.errors, errors(self.errors)), some(self.warnings, warnings(self.warnings))];
        let verdict = match self.errors + self.warnings {
            0 if self.tables + self.catalogs + self.uncertain == 0 => nothing().into(),
            0 => clean().into(),
            _ => Arg::All(found.into_iter().flatten().collect()),
        };
        let line = closing(self.files, Arg::All(checked.into_iter().flatten().collect()), verdict);
        if self.failures > 0 { with_failures(line, self.failures) } else { line }
    }

    /// What there is to say beside that line.
    pub fn notes(&self) -> Vec<Message> {
        let partial = (self.uncertain > 0).then(|| partial(self.uncertain));
        self.matched.map(|count| matched(count, self.tables)).into_iter().chain(partial).collect()
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.files += other.files;
        self.tables += other.tables;
        self.catalogs += other.catalogs;
        self.uncertain += other.uncertain;
        self.matched = self.matched.into_iter().chain(other.matched).reduce(|a, b| a + b);
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.failures += other.failures;
    }
}
