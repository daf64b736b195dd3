//! What a whole job does to its Hologres tables.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use hologres_core::{Arg, InEffect, Message, Role};

use super::behaviour::{deletes, overwrites, streams};
use super::section::{Section, Subject};
use crate::FileId;
use crate::model::{Connector, HologresUse, JobId, Model, QueryId, Resolved, Rows, UseId};
use crate::syntax::Body;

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
    deletes_in(tables) = "Applies deletes to {tables}.";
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
}

/// The uses of Hologres tables that each wanted job runs, those in other files' views included.
pub(super) fn uses_by_job(
    model: &Model<'_>,
    is_wanted: &dyn Fn(FileId) -> bool,
) -> Vec<(JobId, Vec<UseId>)> {
    let mut uses = vec![Vec::new(); model.jobs.len()];
    let mut queries = vec![Vec::new(); model.jobs.len()];
    for (index, each) in model.uses.iter().enumerate() {
        uses[each.job.0].push(UseId(index));
    }
    for (index, query) in model.queries.iter().enumerate() {
        queries[query.job.0].push(QueryId(index));
    }
    let mut jobs = Vec::new();
    for (index, (mut uses, queries)) in uses.into_iter().zip(queries).enumerate() {
        let file = model.jobs[index].file;
        if is_wanted(file.id) && file.script().has_query() {
            uses.extend(uses_in_shared_views(model, JobId(index), queries));
            uses.retain(|&id| model.connector_at(&model[id]) == Connector::Hologres);
            jobs.extend((!uses.is_empty()).then_some((JobId(index), uses)));
        }
    }
    jobs
}

fn uses_in_shared_views(model: &Model<'_>, job: JobId, mut pending: Vec<QueryId>) -> Vec<UseId> {
    let (mut uses, mut seen) = (Vec::new(), HashSet::new());
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        let query = &model[id];
        for input in &query.inputs {
            match *input {
                Rows::Table(table) if query.job != job => uses.push(table),
                Rows::Query(inner, _) | Rows::Function(Some(inner)) => pending.push(inner),
                _ => {}
            }
        }
        pending.extend(query.syntax.subqueries.iter().map(|&index| query.child(index)));
        if let Body::Set(first, others) = &query.syntax.body {
            let operands = others.iter().map(|&(_, operand)| operand).chain([*first]);
            pending.extend(operands.map(|index| query.child(index)));
        }
    }
    uses
}

pub(super) fn section(model: &Model<'_>, job: JobId, uses: &[UseId]) -> Section {
    let file = model[job].file;
    let evaluate = |&id: &UseId| {
        let mut resolved = Resolved::at_use(model, &model[id]);
        // A shared view runs on the versions of the job that reads it.
        (resolved.target.vvr, resolved.target.hologres) =
            (file.settings.vvr, file.settings.hologres);
        HologresUse { id, options: resolved.in_effect().into(), ids: resolved.ids.into() }
    };
    let uses: Vec<_> = uses.iter().map(evaluate).collect();
    let mut tables: BTreeMap<Action, BTreeSet<&str>> = BTreeMap::new();
    for each in &uses {
        for action in actions(&each.options) {
            tables.entry(action).or_default().insert(&model[model[each.id].object].name);
        }
    }
    let sentences = tables
        .into_iter()
        .map(|(action, names)| sentence(action, Arg::all_of(&Vec::from_iter(names))));
    Section {
        subject: Subject::Job(file.id),
        location: file.name.clone(),
        heading: heading(),
        sentences: sentences.collect(),
        rows: Vec::new(),
    }
}

fn actions(options: &InEffect<'_>) -> Vec<Action> {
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
        if role == Role::Sink && deletes(options) == Some(true) {
            actions.push(Action::Delete);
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
    }
}
