//! Migrates `ALTER … RESET`, which on VVR 11 would bring back the new default and not the old.

use hologres_core::{Carry, LegacyKey};

use super::edit::{self, Rewrite};
use super::entries::{self, Stale};
use super::layer::Layer;
use super::meaning::{Cause, Wanted};
use super::survey::Root;
use super::{Action, Note};
use crate::Edit;
use crate::model::EntryId;

hologres_core::messages! {
    "message.migrate_reset":
    set_instead() = "its old default is set instead";
    needless() = "no option of VVR 11 needs resetting for it";
    in_the_way() = "this RESET must become a SET, but a comment or a variable is in the way";
    rewrite_it() = "use SET, with the values that are meant";
    elsewhere(key) = "what resetting `{key}` does depends on a definition that no file has";
}

pub(super) fn edit(
    layer: &Layer<'_>,
    stale: &[Stale<'_>],
    added: &[Wanted<'_>],
    edits: &mut Vec<Edit>,
    notes: &mut Vec<Note>,
) {
    let mut rewrites = Vec::new();
    for (index, entry) in layer.list.options.entries.iter().enumerate() {
        let (id, key) = (EntryId { list: layer.id, index }, &*entry.key.text);
        let is_lost = || {
            let option = layer.catalog.option(key);
            layer.usage.root == Root::Unseen && option.is_some_and(|it| is_pinned(layer, it.key))
        };
        let old = layer.catalog.legacy_key(key);
        let done = old.map(|old| reset_old(layer, id, old, stale, added));
        let (rewrite, note) = done.or_else(|| is_lost().then(|| refuse(layer, id))).unzip();
        rewrites.push(rewrite.unwrap_or(Rewrite::Keep));
        notes.extend(note);
    }
    let set = entries::add(layer, added, notes);
    if !edit::edit_reset(layer.file, layer.list, rewrites, set, edits) {
        notes.push(layer.note(Action::Refused, in_the_way()).because(rewrite_it()));
    }
}

fn reset_old<'a>(
    layer: &Layer<'_>,
    id: EntryId,
    old: &LegacyKey,
    stale: &[Stale<'_>],
    added: &[Wanted<'_>],
) -> (Rewrite<'a>, Note) {
    let ended = stale.iter().filter(|&&(cause, _)| cause == id.index);
    let ended: Vec<_> = ended.map(|(_, it)| it.option.key).collect();
    let is_its_default =
        |it: &Wanted<'_>| matches!(it.cause, Cause::Default(flip) if flip.old == Some(old.key));
    let chooses_defaults =
        layer.is_from_8 && old.key == layer.catalog.migration.property_version_1.0;
    match (layer.usage.root, old.carry, old.replaced_by) {
        _ if !ended.is_empty() => entries::rename(layer, id, old, &ended),
        (Root::Unseen, Carry::Copied, &[key]) if !is_pinned(layer, key) => {
            entries::rename(layer, id, old, &[key])
        }
        (Root::Unseen, carry, _) if carry != Carry::Dropped || chooses_defaults => {
            refuse(layer, id)
        }
        (_, Carry::Dropped, _) => entries::drop_retired(layer, id, old),
        _ if added.iter().any(is_its_default) => entries::drop(layer, id, old, set_instead()),
        _ => entries::drop(layer, id, old, needless()),
    }
}

/// Whether the option's old default has to be written out.
fn is_pinned(layer: &Layer<'_>, option: &str) -> bool {
    layer.is_from_8 && layer.catalog.flipped.contains(&option)
}

fn refuse<'a>(layer: &Layer<'_>, id: EntryId) -> (Rewrite<'a>, Note) {
    let message = elsewhere(&*layer.model.entry(id).key.text);
    (Rewrite::Keep, layer.note_on(Action::Refused, id, message).because(rewrite_it()))
}
