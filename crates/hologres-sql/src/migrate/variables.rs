//! What variables and templates keep a migration from knowing or from writing.

use std::collections::{BTreeMap, BTreeSet};

use hologres_core::{Arg, Carry, Catalog, Conversion, has_variable};

use super::layer::{Layer, OldEntry, variable_of};
use super::{Action, Note};
use crate::model::{EntryId, Model};
use crate::syntax::Entry;

hologres_core::messages! {
    "message.migrate_variables":
    hidden_keys() = "a variable or a template stands for some of the options";
    write_out() = "write those options out, or migrate the job once they are filled in";
    conditional(key) = "a template may leave `{key}` out, and the defaults of the two runtimes differ";
    both_branches() = "give it a value in an `else` branch too";
    must_convert(key) = "the value of `{key}` must be converted, but it is a variable";
    write_value(values) = "write {values} in its place";
    rename_by_hand(option, values) = "rename the key to `{option}` by hand, change the variable from {values}, and run again with `--force`; or write the value out";
    from_to(old, new) = "`{old}` to `{new}`";
    set(name, value) = "set the variable `{name}` to `{value}` when the migrated job is deployed";
    everywhere(values) = "its option now takes other values; in every environment, change it from {values}";
    inherited(key) = "the value of the inherited `{key}` would have to be repeated here, but it is a variable";
    repeat(key) = "write `{key}` in this list too";
}

/// For each variable that was filled in, the keys whose values it is in.
pub(super) type Readers<'a> = BTreeMap<&'a str, BTreeSet<String>>;

pub(super) fn readers<'a>(model: &Model<'a>) -> Readers<'a> {
    let mut readers = Readers::new();
    for list in model.list_ids() {
        for (index, entry) in model[list].options.entries.iter().enumerate() {
            if let Some(name) = variable_of(model, EntryId { list, index }) {
                readers.entry(name).or_default().insert(entry.key.text.to_lowercase());
            }
        }
    }
    readers
}

pub(super) fn is_filled(layer: &Layer<'_>, id: EntryId) -> bool {
    variable_of(layer.model, id).is_some()
}

/// Refuses a list some of whose keys are not known, or not known to be there, if that matters.
pub(super) fn refuse_hidden_keys(layer: &Layer<'_>) -> Option<Note> {
    let (catalog, options, source) = (layer.catalog, layer.list.options, layer.file.source());
    let is_hidden =
        |it: &Entry<'_>| has_variable(&it.key.text) || source.variable_at(it.key.span).is_some();
    let has_old_key =
        || options.entries.iter().any(|it| catalog.legacy_key(&it.key.text).is_some());
    if (options.has_gaps || options.entries.iter().any(is_hidden))
        && (layer.is_from_8 || has_old_key())
    {
        return Some(layer.note(Action::Refused, hidden_keys()).because(write_out()));
    }
    // A list that is left out whole takes its old defaults along.
    let is_optional = |it: &Entry<'_>| {
        source.is_conditional(it.key.span) && !source.is_conditional(options.close)
    };
    let mut entries = options.entries.iter().enumerate().filter(|_| layer.is_from_8);
    let (index, entry) =
        entries.find(|(_, it)| is_optional(it) && decides_a_default(catalog, &it.key.text))?;
    let id = EntryId { list: layer.id, index };
    Some(layer.note_on(Action::Refused, id, conditional(&*entry.key.text)).because(both_branches()))
}

fn decides_a_default(catalog: &Catalog, key: &str) -> bool {
    let mut deciding =
        catalog.migration.flips.iter().flat_map(|it| {
            [Some(it.option), it.old, it.when.map(|it| it.0), it.unless.map(|it| it.0)]
        });
    deciding.any(|it| it.is_some_and(|it| it.eq_ignore_ascii_case(key)))
        || catalog.legacy_key(key).is_some_and(|old| {
            old.carry == Carry::Converted || old.key == catalog.migration.property_version_1.0
        })
}

/// Says what becomes of each variable that an old key of the list takes its value from.
///
/// The edits must suit every value that the variable has in any environment.
pub(super) fn review(layer: &Layer<'_>, readers: &Readers<'_>, notes: &mut Vec<Note>) {
    for old in layer.old_entries().into_iter().filter(|it| it.id.list == layer.id) {
        let Some(name) = variable_of(layer.model, old.id) else { continue };
        let chooses_defaults =
            layer.is_from_8 && old.key.key == layer.catalog.migration.property_version_1.0;
        if old.key.carry != Carry::Converted && !chooses_defaults {
            continue;
        }
        let conversions = respellings(layer.catalog, old).filter(|_| readers[name].len() == 1);
        let Some(conversions) = conversions else {
            notes.push(refuse(layer, old));
            continue;
        };
        let own = conversions.iter().find(|it| Some(it.old[0].1) == old.word);
        notes.extend(own.map(|own| {
            let note = layer.note_on(Action::Warning, old.id, set(name, own.new[0].1));
            note.because(everywhere(changes(&conversions)))
        }));
    }
}

pub(super) fn refuse(layer: &Layer<'_>, old: OldEntry<'_>) -> Note {
    let reason = match respellings(layer.catalog, old) {
        Some(conversions) => rename_by_hand(conversions[0].new[0].0, changes(&conversions)),
        None => write_value(Arg::any_of(old.key.values)),
    };
    layer.note_on(Action::Refused, old.id, must_convert(old.key.key)).because(reason)
}

pub(super) fn refuse_copy(layer: &Layer<'_>, id: EntryId) -> Note {
    let key = &*layer.model.entry(id).key.text;
    layer.note(Action::Refused, inherited(key)).because(repeat(key))
}

/// The conversions of a key, if each only gives one and the same option another word.
fn respellings(catalog: &Catalog, old: OldEntry<'_>) -> Option<Vec<&'static Conversion>> {
    let all: Vec<_> = catalog.conversions.iter().filter(|it| it.reads(old.key.key)).collect();
    let option = all.first()?.new[0].0;
    let is_plain =
        |it: &&Conversion| matches!((it.old, it.new), ([_], [(key, _)]) if *key == option);
    (all.iter().all(is_plain) && all.len() == old.key.values.len()).then_some(all)
}

fn changes(conversions: &[&Conversion]) -> Arg {
    Arg::All(conversions.iter().map(|it| from_to(it.old[0].1, it.new[0].1).into()).collect())
}
