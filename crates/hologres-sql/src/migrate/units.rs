//! Definitions that change are migrated with all their users, or none of them is.

use std::collections::{BTreeMap, BTreeSet};

use hologres_core::{Arg, Message};

use super::dependencies::Dependencies;
use super::draft::{Draft, Drafts};
use super::{Access, Action, Note, Request};
use crate::links::reach;
use crate::{FileId, Place, Span};

hologres_core::messages! {
    "message.migrate_units":
    with_refused(files) = "this file shares Hologres definitions with {files}, which {files|is|are} refused";
    all_or_nothing() = "definitions and their users are migrated together, or not at all";
    elsewhere(files) = "the migration also needs edits in {files}, which {files|is|are} not among the paths given";
    name_them() = "name the folder, as definitions and their users are migrated together";
    used_on_11(files) = "the old defaults would also reach {files}, which {files|has|have} keys of VVR 11";
    separate() = "give the jobs of each runtime their own definitions; or, if all of them run on VVR 8, add `--force`";
    others(count) = "{count} other {count|file|files}";
}

const MOST_NAMES: usize = 5;

/// Refuses the rest of each unit that cannot be migrated whole, and returns each file's unit.
pub(super) fn hold_back(
    dependencies: &Dependencies,
    request: &Request<'_>,
    drafts: &mut Drafts<'_>,
) -> BTreeMap<FileId, FileId> {
    let changes = |draft: &&Draft<'_>| !draft.edits.is_empty() || draft.is_refused();
    let affected = dependencies.with_users(drafts.0.values().filter(changes).map(|it| it.file.id));
    let mut units = BTreeMap::new();
    for first in Vec::from_iter(drafts.0.keys().copied()) {
        if units.contains_key(&first) {
            continue;
        }
        let starts = affected.contains(&first).then_some(first);
        let unit = reach(starts, |file| {
            let definitions = dependencies.definitions_of(file).filter(|it| affected.contains(it));
            definitions.chain(dependencies.users_of(file))
        });
        units.extend(unit.iter().chain([&first]).map(|&file| (file, first)));
        let Some((message, reason)) = obstacle(&unit, request, drafts) else { continue };
        for &file in &unit {
            let (draft, place) = (drafts.of(file), Place { file, span: Span::default() });
            if !draft.is_refused() && !draft.looks_migrated {
                let note = Note::at(Action::Refused, place, message.clone());
                draft.notes.push(note.because(reason.clone()));
            }
        }
    }
    units
}

/// Why the unit cannot be migrated, and what to do.
fn obstacle(
    unit: &BTreeSet<FileId>,
    request: &Request<'_>,
    drafts: &Drafts<'_>,
) -> Option<(Message, Message)> {
    let files = |test: &dyn Fn(&Draft<'_>) -> bool| {
        let found: Vec<_> = unit.iter().map(|it| &drafts.0[it]).filter(|it| test(it)).collect();
        let shown = found.iter().take(MOST_NAMES).map(|it| Arg::from(&*it.file.name));
        let rest = (found.len() > MOST_NAMES).then(|| others(found.len() - MOST_NAMES).into());
        (!found.is_empty()).then(|| Arg::All(shown.chain(rest).collect()))
    };
    let is_named = |draft: &Draft<'_>| (request.access)(draft.file.id) != Access::NotNamed;
    if let Some(files) = files(&|it| !is_named(it) && (!it.edits.is_empty() || it.is_refused())) {
        Some((elsewhere(files), name_them()))
    } else if let Some(files) = files(&|it| it.is_refused()) {
        Some((with_refused(files), all_or_nothing()))
    } else {
        let files = files(&|it| it.looks_migrated)?;
        Some((used_on_11(files), separate()))
    }
}
