//! Checks the files before and after their edits, with nothing allowed, and refuses what would
//! break. Writing an old default out can show that it never suited another option.

use std::collections::BTreeSet;
use std::sync::Arc;

use hologres_core::{Catalog, Message, Severity};

use super::draft::{Draft, Drafts};
use super::meaning::INVALID_VALUE;
use super::{Action, Note, Runtime};
use crate::check::check;
use crate::model::{Model, resolve};
use crate::source::{ALLOW_MARK, Source};
use crate::{Diagnostic, Edit, File, Links, Settings, Span, apply};

hologres_core::messages! {
    "message.migrate_verify":
    would_break(rule, finding) = "the result would break `{rule}`: {finding}";
    would_warn(rule) = "once the old behaviour is spelt out, `check` warns of it as `{rule}`";
    see(rule) = "`hologres-with explain {rule}` says how to mend it";
}

/// The rules by which a file's options are not all known.
const UNREADABLE: [&str; 9] = [
    "missing-comma",
    "extra-comma",
    "wrong-quotes",
    "foreign-character",
    "broken-list",
    "broken-hint",
    "unread-options",
    "too-large",
    "old-dialect",
];
/// A note of the migration says more than these.
const ALREADY_NOTED: [&str; 2] = ["delete-with-copy-stream", "unknown-key"];

pub(super) fn verify(model: &Model<'_>, links: &Links, from: Runtime, drafts: &mut Drafts<'_>) {
    let before = findings(model.catalog, links, drafts, false);
    for found in before.iter().filter(|it| it.severity == Severity::Error) {
        if UNREADABLE.contains(&found.rule) {
            let refusal = note(Action::Refused, found, found.message.clone());
            drafts.of(found.place.file).notes.push(refusal);
        }
    }
    let is_changed = |draft: &Draft<'_>| !draft.edits.is_empty();
    if drafts.0.values().all(|it| !is_changed(it) || it.is_refused()) {
        return;
    }
    let known: BTreeSet<_> = before.iter().map(|it| (it.place.file, it.rule, &it.table)).collect();
    let refused: BTreeSet<_> =
        drafts.0.iter().filter(|it| it.1.is_refused()).map(|it| *it.0).collect();
    for found in findings(model.catalog, links, drafts, true) {
        let is_new = !known.contains(&(found.place.file, found.rule, &found.table))
            || (found.rule == INVALID_VALUE && from == Runtime::Vvr8);
        let draft = drafts.of(found.place.file);
        if !is_new || draft.looks_migrated || refused.contains(&found.place.file) {
            continue;
        }
        let (rule, finding) = (found.rule, found.message.clone());
        if found.severity == Severity::Error {
            draft.notes.push(note(Action::Refused, &found, would_break(rule, finding)));
        } else if !ALREADY_NOTED.contains(&rule)
            && !draft.file.settings.allow.iter().any(|it| it == rule)
        {
            draft.notes.push(note(Action::Warning, &found, would_warn(rule)).because(finding));
        }
    }
}

fn note(action: Action, found: &Diagnostic, message: Message) -> Note {
    let (table, key) = (found.table.clone(), found.key.clone());
    let reason = found.help.clone().unwrap_or_else(|| see(found.rule));
    Note { table, key, ..Note::at(action, found.place, message) }.because(reason)
}

/// The findings in the files as they are or as they will be, placed in the SQL as it is.
///
/// As they are, they are judged for no version, so that only what is wrong on both runtimes counts.
fn findings(
    catalog: &Catalog,
    links: &Links,
    drafts: &Drafts<'_>,
    is_after: bool,
) -> Vec<Diagnostic> {
    let edits = |draft: &'_ Draft<'_>| {
        if is_after && !draft.is_refused() { draft.edits.clone() } else { Vec::new() }
    };
    let drafts = drafts.0.values().filter(|it| !it.file.source().is_fragment());
    let copy = |draft: &Draft<'_>| {
        let (file, edits) = (draft.file, edits(draft));
        let vvr = file.settings.vvr.filter(|vvr| is_after && !vvr.is_vvr_8());
        let settings =
            Settings { vvr, allow: Vec::new(), severities: Vec::new(), ..(*file.settings).clone() };
        let source = Source::new(apply(&without_allow_comments(file), &edits));
        (File::new(file.id, file.name.clone(), source, Arc::new(settings)), edits)
    };
    let (files, edits): (Vec<_>, Vec<_>) = drafts.map(copy).unzip();
    let mut all = check(&resolve(catalog, &Vec::from_iter(&files), links));
    let origins: Vec<_> = edits.iter().map(|edits| ends_after(edits)).collect();
    all.retain_mut(|found| {
        let Ok(index) = files.binary_search_by_key(&found.place.file, |it| it.id) else {
            return false;
        };
        let start = files[index].source().to_original(found.place.span).start;
        let start = origin(&edits[index], &origins[index], start);
        found.place.span = Span::new(start, start);
        true
    });
    all
}

/// The file's SQL, with the marks of its allow comments blanked.
fn without_allow_comments(file: &File) -> String {
    let blank = |span: &Span| {
        let text = &file.sql()[span.range()];
        text.contains(ALLOW_MARK)
            .then(|| Edit::new(*span, text.replace(ALLOW_MARK, &" ".repeat(ALLOW_MARK.len()))))
    };
    apply(file.sql(), &Vec::from_iter(file.script().comments.iter().filter_map(blank)))
}

/// Where the text of each edit ends once all are made.
fn ends_after(edits: &[Edit]) -> Vec<usize> {
    let step = |(old, new): &mut (usize, usize), edit: &Edit| {
        (*old, *new) = (edit.span.end, *new + (edit.span.start - *old) + edit.text.len());
        Some(*new)
    };
    edits.iter().scan((0, 0), step).collect()
}

/// Where an offset of the edited text was before. One in new text is at the start of its edit.
fn origin(edits: &[Edit], ends: &[usize], offset: usize) -> usize {
    let passed = ends.partition_point(|&end| end <= offset);
    let unedited =
        passed.checked_sub(1).map_or(offset, |last| edits[last].span.end + (offset - ends[last]));
    edits.get(passed).map_or(unedited, |next| unedited.min(next.span.start))
}
