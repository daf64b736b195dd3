//! Tells which of the defaults that changed matter to a list, and asks for the old ones.

use hologres_core::{ChangedDefault, InEffect, ListKind, Setting, Target};

use super::layer::Layer;
use super::meaning::{Cause, Needs, Wanted};
use super::note::settings;
use super::survey::Root;
use super::{Action, Note};
use crate::syntax::LayerKind;

hologres_core::messages! {
    "message.migrate_defaults":
    unknown(key, chooser, value) = "the default of `{key}` under `{chooser} = {value}` is not known";
    write_it(key) = "write `{key}` with the value that the job runs with";
    too_early(version, option) = "VVR {version} does not take `{option}` into account, so it is not written";
    later(setting) = "the job behaves as before on that version; add {setting} before you move to a later one";
    strict(key) = "a catalog with `{key} = false` takes no defaults for its tables, so the old ones cannot be kept";
    loosen(key) = "remove `{key}`, or move the tables that need the old defaults into definitions of their own";
    tuning(option, old, new) = "the default of `{option}` goes from {old} to {new}";
    looks_migrated() = "the file looks migrated, but leaves options that decide results at the defaults of VVR 11";
    force(settings) = "if the job still runs on VVR 8, `--force` writes {settings}";
    switches(key) = "`{key}` switches on options whose defaults change";
    add_them(settings) = "unless the migrated definition sets them, add {settings}";
}

/// Adds the old defaults that decide the list's results.
pub(super) fn pin<'a>(layer: &Layer<'a>, needs: &mut Needs<'a>, notes: &mut Vec<Note>) {
    if layer.usage.root == Root::Unseen {
        return notes.extend(switched_on(layer, needs));
    }
    for flip in layer.catalog.migration.flips {
        let option = layer.catalog.option(flip.option);
        let Some(option) = option.filter(|_| is_left_to_default(layer, flip, needs)) else {
            continue;
        };
        // Hints in any number of other jobs may switch on what a catalog leaves off.
        if layer.is_switched_off(flip) && !layer.is_catalog() {
            continue;
        }
        match flip.was.under(layer.baseline()) {
            Some(value) if let Some(note) = too_early_for(layer, flip.option, value) => {
                notes.push(note);
            }
            Some(value) => {
                needs.wanted.push(Wanted { option, value, cause: Cause::Default(flip) });
            }
            None => {
                let old = flip.old.unwrap_or(flip.option);
                let (chooser, value) = layer.catalog.migration.property_version_1;
                let note = layer.note(Action::Refused, unknown(old, chooser, value));
                notes.push(note.because(write_it(old)));
            }
        }
    }
    let mut switches = layer.catalog.options.iter().filter(|it| it.admits_defaults);
    let strict_one = switches.find(|it| layer.options.word(it.key) == Some("false"));
    if let Some(id) = strict_one.and_then(|it| layer.written(it.key)).filter(|_| layer.is_catalog())
    {
        let key = &*layer.model.entry(id).key.text;
        notes.push(layer.note_on(Action::Refused, id, strict(key)).because(loosen(key)));
    }
}

/// A warning, if the target version forces the old value, as it does not read the option yet.
fn too_early_for(layer: &Layer<'_>, option: &str, value: &str) -> Option<Note> {
    let vvr = layer.target_version()?;
    let target = Target { vvr: Some(vvr), kind: ListKind::Table, ..*layer.options.target() };
    let setting = InEffect::new(layer.catalog, &target, &[]).value(option);
    matches!(setting, Setting::Forced { value: forced, .. } if forced == value).then(|| {
        let note = layer.note(Action::Warning, too_early(vvr, option)).key(option);
        note.because(later(settings([(option, value)])))
    })
}

/// Whether the default is for one of the list's roles, and nothing written takes its place.
fn is_left_to_default(layer: &Layer<'_>, change: &ChangedDefault, needs: &Needs<'_>) -> bool {
    let is_settled = change.unless.is_some_and(|(key, word)| {
        layer.written(key).is_some_and(|id| {
            let text = &*layer.model.entry(id).value.text;
            word.map_or(!text.is_empty(), |word| layer.certain.word(key) == Some(word))
        })
    });
    change.roles.iter().any(|&role| layer.usage.pinned.contains(role))
        && !is_settled
        && !needs.decides(layer, change.option)
}

/// The definition may set what a hint switches on, so writing the old defaults would be a guess.
fn switched_on(layer: &Layer<'_>, needs: &Needs<'_>) -> Option<Note> {
    let switch_of = |flip: &ChangedDefault| {
        let switch = layer.old(flip.when?.0).filter(|old| old.id.list == layer.id)?;
        let is_open = !layer.is_switched_off(flip) && is_left_to_default(layer, flip, needs);
        is_open.then_some((switch, (flip.option, flip.was.plain?)))
    };
    let (switch, open): (Vec<_>, Vec<_>) =
        layer.catalog.migration.flips.iter().filter_map(switch_of).unzip();
    let switch = switch.first()?;
    let note = layer.note_on(Action::Warning, switch.id, switches(switch.key.key));
    Some(note.because(add_them(settings(open))))
}

/// Reports the defaults that only tune, but for those in `reported`.
pub(super) fn report_tuning(
    layer: &Layer<'_>,
    needs: &Needs<'_>,
    reported: &mut Vec<&'static str>,
    notes: &mut Vec<Note>,
) {
    for change in layer.catalog.migration.tuning.iter().filter(|_| layer.usage.root != Root::Unseen)
    {
        if !reported.contains(&change.option)
            && is_left_to_default(layer, change, needs)
            && !layer.is_switched_off(change)
            && let Some(old) = change.was.under(layer.baseline())
            && let Some(option) = layer.catalog.option(change.option)
            && let Some(new) = option.default.filter(|&new| new != old && !layer.is_idle(option))
        {
            reported.push(change.option);
            notes.push(layer.note(Action::Tuning, tuning(option.key, old, new)).key(option.key));
        }
    }
}

/// Warns of the old defaults that a list would get if it did not look migrated.
pub(super) fn left_to_11(layer: &Layer<'_>, added: &[Wanted<'_>]) -> Option<Note> {
    let differs = |it: &&Wanted<'_>| {
        matches!(it.cause, Cause::Default(_)) && it.option.default != Some(it.value)
    };
    let open: Vec<_> = added.iter().filter(differs).map(|it| (it.option.key, it.value)).collect();
    let note = layer.note(Action::Warning, looks_migrated());
    // A migrated RESET has its old defaults in the statement after it.
    let is_followed = layer.list.kind == LayerKind::Reset && layer.usage.has_heirs;
    (!open.is_empty() && !is_followed).then(|| note.because(force(settings(open))))
}
