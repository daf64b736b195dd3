//! Migrates a job to VVR 11, whole or not at all.
//!
//! Each list is taken with those under it. `meaning` says that in options of VVR 11, `plan` compares
//! it with what the migrated lists underneath hand down, and `edit` writes the difference.

mod defaults;
mod edit;
mod layout;
mod meaning;
mod note;
mod plan;
mod remarks;
mod reset;
mod roles;
mod survey;

use std::collections::HashSet;

use hologres_core::{Catalog, Migration, Reference, Roles, Severity};

pub use self::note::{Action, Note};
use self::plan::Inheritance;
use self::survey::Surroundings;
use crate::{Diagnostic, Job, Layers, Lines, ListId, Settings, Span, check, check_job};

/// The runtime on which a job runs today.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// VVR 8, whose defaults are written in where they decide the job's results.
    Vvr8,
    /// VVR 11, so that old keys are only respelt.
    Vvr11,
}

/// What the text of a job does not tell the migrator.
#[derive(Debug, Clone, Copy)]
pub struct Request<'r> {
    /// Where the job runs today.
    pub from: Runtime,
    /// Roles beyond those that the job's queries show, by [a table's name](crate::Object::is_named).
    pub roles: &'r [(String, Roles)],
    /// The settings under which the result is checked.
    pub settings: &'r Settings,
}

/// The result of [`migrate`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Migrated {
    /// What became of the job.
    pub verdict: Verdict,
    /// What was done and why, in written order. For a refused job, only why it was refused.
    pub notes: Vec<Note>,
}

/// What became of a job.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// This is its new text, secrets and all.
    Changed(String),
    /// It has nothing to change.
    Unchanged,
    /// It has keys that only VVR 11 has and no old ones, so it stays as it is.
    AlreadyMigrated,
    /// Migrating it would take a guess.
    Refused,
}

/// Rewrites the Hologres options of a job so that it does on VVR 11 what it does today.
///
/// ```
/// use hologres_catalog::{CATALOG, REFERENCE};
/// use hologres_scan::{Request, Runtime, Settings, Verdict, migrate, scan};
///
/// let job = scan("SELECT * FROM wh.shop.orders /*+ OPTIONS('binlog' = 'false') */", &[]);
/// let request = Request { from: Runtime::Vvr8, roles: &[], settings: &Settings::default() };
/// let Verdict::Changed(text) = migrate(&CATALOG, &REFERENCE, &job, request).verdict else {
///     panic!("the hint has an old key");
/// };
/// assert!(text.ends_with("OPTIONS('source.binlog' = 'false') */"));
/// ```
pub fn migrate(
    catalog: &Catalog,
    reference: &Reference,
    job: &Job<'_>,
    request: Request<'_>,
) -> Migrated {
    let mut migrator = Migrator {
        catalog,
        reference,
        facts: &reference.migration,
        job,
        request,
        layers: Layers::new(catalog, job),
        lists: survey::surroundings(catalog, job, request.roles),
        inheritances: vec![None; job.lists.len()],
        edits: Vec::new(),
        notes: Vec::new(),
    };
    let verdict = migrator.run();
    let mut notes = migrator.notes;
    if verdict == Verdict::Refused {
        notes.retain(|note| note.action == Action::Refused);
        // Each heir of a list can run into the same thing again.
        notes.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
        notes.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
    } else {
        notes.sort_by_key(|note| note.span.start);
    }
    if !notes.is_empty() {
        let lines = Lines::new(job.text);
        for note in &mut notes {
            note.position = lines.position(note.span.start);
        }
    }
    Migrated { verdict, notes }
}

struct Migrator<'j> {
    catalog: &'j Catalog,
    reference: &'j Reference,
    facts: &'j Migration,
    job: &'j Job<'j>,
    request: Request<'j>,
    layers: Layers<'j>,
    /// One for each list of the job; none for those of other connectors.
    lists: Vec<Option<Surroundings>>,
    /// What each list that has heirs hands down once it is migrated.
    inheritances: Vec<Option<Inheritance<'j>>>,
    edits: Vec<edit::Edit>,
    notes: Vec<Note>,
}

impl<'j> Migrator<'j> {
    fn run(&mut self) -> Verdict {
        self.refuse_unreadable_lists();
        if self.has_refused() {
            return Verdict::Refused;
        }
        if self.is_from_8() && self.is_written_for_11() {
            return if self.has_refused() { Verdict::Refused } else { Verdict::AlreadyMigrated };
        }
        self.assign_roles();
        for (list, surroundings) in self.our_lists() {
            self.migrate_list(list, surroundings);
        }
        self.remark_on_job();
        if self.has_refused() {
            return Verdict::Refused;
        }
        if self.edits.is_empty() {
            return Verdict::Unchanged;
        }
        let text = edit::apply(self.job.text, &mut self.edits);
        self.refuse_new_errors(&text);
        if self.has_refused() { Verdict::Refused } else { Verdict::Changed(text) }
    }

    /// Writing an old default out can show that it never suited another option.
    fn refuse_new_errors(&mut self, text: &str) {
        let is_error = |found: &Diagnostic| found.severity == Severity::Error;
        let mut errors = check(self.catalog, text, self.request.settings);
        errors.retain(is_error);
        if errors.is_empty() {
            return;
        }
        let before = check_job(self.catalog, self.job, self.request.settings);
        let before: HashSet<_> =
            before.iter().filter(|it| is_error(it)).map(|it| (it.rule, &it.table)).collect();
        errors.retain(|error| !before.contains(&(error.rule, &error.table)));
        // The findings are in written order, and the edits are too.
        let mut origin = edit::Origin::new(&self.edits);
        let places: Vec<_> = errors.iter().map(|error| origin.of(error.span.start)).collect();
        for (error, place) in errors.into_iter().zip(places) {
            let message = format!("the result would break `{}`: {}", error.rule, error.message);
            let note = self.note(Action::Refused, None, Span::new(place, place), message);
            (note.table, note.key, note.reason) = (error.table, error.key, error.help);
        }
    }

    fn our_lists(&self) -> Vec<(ListId, Surroundings)> {
        self.lists.iter().enumerate().filter_map(|(at, it)| Some((ListId(at), (*it)?))).collect()
    }

    fn is_from_8(&self) -> bool {
        self.request.from == Runtime::Vvr8
    }

    fn has_refused(&self) -> bool {
        self.notes.iter().any(|note| note.action == Action::Refused)
    }
}
