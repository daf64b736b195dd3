//! Migrates jobs to VVR 11, so that they do there what they do today, or else not at all.
//!
//! Each list is taken with those under it. `meaning` says that in options of VVR 11, `plan` compares
//! it with what the migrated lists underneath hand down, and `edit` writes the difference. Then
//! `verify` checks the result, and `units` holds back whatever depends on a refused file.

mod defaults;
mod dependencies;
mod draft;
mod edit;
mod entries;
mod hazards;
mod layer;
mod layout;
mod meaning;
mod note;
mod plan;
pub mod report;
mod reset;
mod roles;
mod survey;
mod timestamps;
mod units;
mod unseen;
mod variables;
mod verify;

use hologres_core::{Catalog, Roles, Template};

use self::dependencies::Dependencies;
pub use self::note::{Action, Note};
use crate::model::{self, Model};
use crate::{Edit, File, FileId, Links};

/// The runtime on which a job runs today.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// VVR 8, whose defaults are written in where they decide the job's results.
    Vvr8,
    /// VVR 11, so that old keys are only respelt.
    Vvr11,
}

/// What the files do not tell. The target is the VVR version of their settings, unless that is 8.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// Where the jobs run today.
    pub from: Runtime,
    /// Roles beyond those that queries show, by [a table's name](model::Object::is_named).
    pub roles: &'r [(String, Roles)],
    /// Whether a file with keys of VVR 11 gets the defaults of VVR 8 all the same.
    pub force: bool,
    /// Whether a file may be edited.
    pub access: &'r dyn Fn(FileId) -> Access,
}

/// Whether a file may be edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// It may.
    Editable,
    /// It was only read for the sake of others.
    NotNamed,
    /// Its text could not be written back byte for byte.
    NotUtf8,
    /// It is read-only.
    ReadOnly,
    /// It has hard links, which would keep the old text.
    HardLinked,
}

/// What became of one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Migrated {
    /// The file.
    pub file: FileId,
    /// The first of the files that must be changed together with it, or not at all.
    pub unit: FileId,
    /// What became of it.
    pub verdict: Verdict,
    /// What was done and why, in written order. For a refused file, only why it was refused.
    pub notes: Vec<Note>,
}

/// What became of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// It must be changed like this.
    Changed(Change),
    /// It has nothing to change.
    Unchanged,
    /// It is written for VVR 11, so it stays as it is.
    AlreadyMigrated,
    /// Migrating it would take a guess.
    Refused,
}

/// The change to a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The edits of [its text](crate::source::Source::original), in written order.
    pub edits: Vec<Edit>,
}

impl Request<'_> {
    /// Migrates every file, with no role given and nothing forced.
    pub fn new(from: Runtime) -> Self {
        Self { from, roles: &[], force: false, access: &|_| Access::Editable }
    }
}

/// Migrates the named files of a model, which was resolved with `links`. They come in the order of
/// their ids.
pub fn migrate(model: &Model<'_>, links: &Links, request: &Request<'_>) -> Vec<Migrated> {
    let mut usages = survey::usages(model, request);
    let uses = model::hologres_uses(model);
    survey::mark_uses(model, &uses, &mut usages);
    let dependencies = Dependencies::new(model, &usages);
    let mut drafts = draft::start(model, &usages, &dependencies, request);
    roles::assign(model, &mut usages, request, &mut drafts);
    plan::plan_all(model, &usages, request, &mut drafts);
    if request.from == Runtime::Vvr8 {
        drafts.extend(timestamps::warnings(model, &uses, &usages));
    }
    unseen::warn(model, &usages, request.from, &mut drafts);
    drafts.settle_edits(request);
    verify::verify(model, links, request.from, &mut drafts);
    let units = units::hold_back(&dependencies, request, &mut drafts);
    drafts.finish(&units, request)
}

/// Migrates a file on its own.
///
/// ```
/// use hologres_catalog::CATALOG;
/// use hologres_sql::migrate::{Runtime, Verdict, migrate_file};
/// use hologres_sql::{File, Settings};
///
/// let job = "SELECT * FROM wh.shop.orders /*+ OPTIONS('binlog' = 'false') */";
/// let file = File::alone(job, Settings::default());
/// let Verdict::Changed(change) = migrate_file(&CATALOG, &file, Runtime::Vvr8).verdict else {
///     panic!("the hint has an old key");
/// };
/// assert!(hologres_sql::apply(job, &change.edits).ends_with("('source.binlog' = 'false') */"));
/// ```
pub fn migrate_file(catalog: &Catalog, file: &File, from: Runtime) -> Migrated {
    migrate(&model::alone(catalog, file), &Links::default(), &Request::new(from)).remove(0)
}

pub(crate) fn templates() -> Vec<Template> {
    [
        defaults::MESSAGES,
        draft::MESSAGES,
        entries::MESSAGES,
        hazards::MESSAGES,
        meaning::MESSAGES,
        plan::MESSAGES,
        report::MESSAGES,
        reset::MESSAGES,
        roles::MESSAGES,
        timestamps::MESSAGES,
        units::MESSAGES,
        unseen::MESSAGES,
        variables::MESSAGES,
        verify::MESSAGES,
    ]
    .concat()
}
