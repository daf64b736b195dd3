//! Renames, drops and adds entries, each with its note.

use hologres_core::{Arg, LegacyKey, Message};

use super::edit::Rewrite;
use super::layer::Layer;
use super::layout::Pair;
use super::meaning::{Cause, Wanted};
use super::note::{remark, settings};
use super::{Action, Note, variables};
use crate::model::EntryId;

hologres_core::messages! {
    "message.migrate_entries":
    renamed(old, new) = "`{old}` to {new}";
    key(key) = "`{key}`";
    setting(setting) = "{setting}";
    as_before(setting) = "{setting}, to keep what VVR 8 did";
    gone() = "VVR 11 has no such option";
    same_default(key) = "VVR 8 did the same without `{key}`";
    inherited(key) = "the inherited `{key}` means that here";
    undoing() = "the inherited value came from a setting that this list changes";
}

/// An inherited option that no longer holds, and the index of the entry that ended it.
pub(super) type Stale<'a> = (usize, Wanted<'a>);

pub(super) fn rename<'a>(
    layer: &Layer<'_>,
    id: EntryId,
    old: &LegacyKey,
    keys: &[&'static str],
) -> (Rewrite<'a>, Note) {
    let note = layer.note_on(Action::Renamed, id, renamed(old.key, Arg::all_of(keys)));
    (Rewrite::Replace(keys.iter().map(|&key| Pair { key, value: None }).collect()), note)
}

pub(super) fn drop<'a>(
    layer: &Layer<'_>,
    id: EntryId,
    old: &LegacyKey,
    reason: Message,
) -> (Rewrite<'a>, Note) {
    (Rewrite::Remove, layer.note_on(Action::Dropped, id, key(old.key)).because(reason))
}

pub(super) fn drop_retired<'a>(
    layer: &Layer<'_>,
    id: EntryId,
    old: &LegacyKey,
) -> (Rewrite<'a>, Note) {
    let facts = &layer.catalog.migration;
    // Whether the old time zone conversion was on is the subject of a warning of its own.
    let has_warning = layer.is_from_8 && old.key == facts.zoned_timestamps.0;
    let reason = remark(facts.key(old.key).and_then(|it| it.note)).filter(|_| !has_warning);
    drop(layer, id, old, reason.unwrap_or_else(gone))
}

pub(super) fn add<'a>(
    layer: &Layer<'_>,
    added: &[Wanted<'a>],
    notes: &mut Vec<Note>,
) -> Vec<Pair<'a>> {
    for &Wanted { option, value, cause } in added {
        let (plain, key_of) =
            (settings([(option.key, value)]), |id| &*layer.model.entry(id).key.text);
        let (message, reason) = match cause {
            Cause::Default(flip) if option.default == Some(value) => {
                (setting(plain), Some(same_default(flip.old.unwrap_or(option.key))))
            }
            Cause::Default(flip) => (as_before(plain), remark(flip.note)),
            Cause::Copy(id) | Cause::Conversion(id, _) if variables::is_filled(layer, id) => {
                notes.push(variables::refuse_copy(layer, id));
                continue;
            }
            Cause::Copy(id) => (key(option.key), Some(inherited(key_of(id)))),
            Cause::Conversion(id, _) => (setting(plain), Some(inherited(key_of(id)))),
            Cause::Undoing => (setting(plain), Some(undoing())),
        };
        notes.push(layer.note(Action::Added, message).key(option.key).because(reason));
    }
    added.iter().map(pair).collect()
}

pub(super) fn pair<'a>(wanted: &Wanted<'a>) -> Pair<'a> {
    Pair { key: wanted.option.key, value: Some(wanted.value) }
}
