//! What a whole job does to its Hologres tables.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hologres_core::{Arg, InEffect, Message, Role};

use super::behaviour::{deletes, overwrites, streams};
use super::section::{Section, Subject};
use crate::FileId;
use crate::check::connections;
use crate::model::changes::{self, Sink};
use crate::model::{HologresUse, Model, UseId, hologres_uses};

hologres_core::messages! {
    "message.job":
    heading() = "job";
    follows(tables) = "Streams the changes of {tables}, and so never ends.";
    scans(tables) = "Scans {tables} once.";
    reads(tables) = "Reads {tables}.";
    looks_up(tables) = "Looks rows up in {tables}.";
    overwrites_in(tables) = "Writes to {tables}, and overwrites rows there.";
    adds_to(tables) = "Only adds rows to {tables}.";
    writes(tables) = "Writes to {tables}.";
    deletes_in(tables) = "Applies the deletes of its query to {tables}.";
    may_delete(tables) = "May delete from {tables}.";
    drops_deletes(tables) = "Its query deletes rows, which stay in {tables}.";
}

/// One kind of thing that a job does to a table, in the order in which they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Follow,
    Scan,
    Read,
    LookUp,
    Overwrite,
    Add,
    Write,
    Delete,
    MayDelete,
    DropDeletes,
}

/// The section of each wanted job, with the uses of Hologres tables that it runs.
pub(super) fn sections(
    model: &Model<'_>,
    is_wanted: &dyn Fn(FileId) -> bool,
) -> Vec<(Section, BTreeSet<UseId>)> {
    let all = hologres_uses(model);
    let sinks = changes::at_sinks(model, &all);
    let find = |id: &UseId| {
        let HologresUse { id, options, ids } =
            &all[all.binary_search_by_key(id, |it| it.id).ok()?];
        Some(HologresUse { id: *id, options: Rc::clone(options), ids: Rc::clone(ids) })
    };
    let mut sections = Vec::new();
    for (job, run) in model.jobs.iter().zip(connections::uses_by_job(model)) {
        let uses: Vec<_> = run.iter().filter_map(find).collect();
        if is_wanted(job.file.id) && !uses.is_empty() {
            let mut sentences = doings(model, &uses, &sinks);
            sentences.extend(connections::describe(model, &uses));
            let (subject, location) = (Subject::Job(job.file.id), job.file.name.clone());
            let section =
                Section { subject, location, heading: heading(), sentences, rows: Vec::new() };
            sections.push((section, run));
        }
    }
    sections
}

/// A sentence for each kind of thing that the job does, naming the tables that it does it to.
fn doings(model: &Model<'_>, uses: &[HologresUse<'_>], sinks: &[Sink]) -> Vec<Message> {
    let mut tables: BTreeMap<Action, BTreeSet<&str>> = BTreeMap::new();
    for each in uses {
        let sink = sinks.binary_search_by_key(&each.id, |sink| sink.id).ok();
        let gets_deletes = sink.map(|index| &sinks[index].changes).and_then(|changes| {
            (changes.deletes.is_some() || changes.is_exact).then_some(changes.deletes.is_some())
        });
        for action in actions(&each.options, gets_deletes) {
            tables.entry(action).or_default().insert(&model[model[each.id].object].name);
        }
    }
    let tell = |(action, names)| sentence(action, Arg::all_of(&Vec::from_iter(names)));
    tables.into_iter().map(tell).collect()
}

fn actions(options: &InEffect<'_>, gets_deletes: Option<bool>) -> Vec<Action> {
    let mut actions = Vec::new();
    for role in options.target().roles.iter() {
        actions.push(match role {
            Role::Source => match streams(options) {
                Some(true) => Action::Follow,
                Some(false) => Action::Scan,
                None => Action::Read,
            },
            Role::Lookup => Action::LookUp,
            Role::Sink => match overwrites(options) {
                Some(true) => Action::Overwrite,
                Some(false) => Action::Add,
                None => Action::Write,
            },
        });
        if role == Role::Sink {
            actions.extend(match (gets_deletes, deletes(options)) {
                (Some(true), Some(true)) => Some(Action::Delete),
                (Some(true), Some(false)) => Some(Action::DropDeletes),
                (None, Some(true)) | (Some(true), None) => Some(Action::MayDelete),
                _ => None,
            });
        }
    }
    actions
}

fn sentence(action: Action, tables: Arg) -> Message {
    match action {
        Action::Follow => follows(tables),
        Action::Scan => scans(tables),
        Action::Read => reads(tables),
        Action::LookUp => looks_up(tables),
        Action::Overwrite => overwrites_in(tables),
        Action::Add => adds_to(tables),
        Action::Write => writes(tables),
        Action::Delete => deletes_in(tables),
        Action::MayDelete => may_delete(tables),
        Action::DropDeletes => drops_deletes(tables),
    }
}
