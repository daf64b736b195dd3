//! Decides what becomes of each entry of a list, and what the list must gain.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;

use hologres_core::{Carry, LegacyKey, ValueType};

use super::draft::Drafts;
use super::edit::{self, Rewrite};
use super::entries::{self, Stale};
use super::layer::Layer;
use super::layout::Pair;
use super::meaning::{self, Cause, Needs, Wanted, is_same};
use super::note::{remark, settings};
use super::survey::{Root, Usages};
use super::{Action, Note, Request, defaults, hazards, reset, roles, variables};
use crate::Edit;
use crate::model::{EntryId, Model};
use crate::syntax::{Entry, LayerKind};

hologres_core::messages! {
    "message.migrate_plan":
    ambiguous() = "these options need other edits for one definition of their table than for another";
    align() = "make the definitions agree, or give the job options that suit them all";
    empty_hint() = "no option of this hint would be left, and Flink takes no empty one";
    remove_hint() = "remove `OPTIONS(…)` by hand";
    twice(key) = "`{key}` is set twice, with different values";
    remove_one() = "remove the one that is not meant";
    repeated() = "it is written again below";
    replaced(option) = "`{option}` takes its place";
    idle() = "it has no effect here";
    converted(old, new) = "{old} to {new}";
}

/// What a migrated list hands down beyond its entries under keys that VVR 11 has.
#[derive(Clone, Default)]
struct Inheritance<'a> {
    options: Vec<Wanted<'a>>,
    /// The options whose new default has been reported.
    reported: Vec<&'static str>,
}

/// What is to be done to one list.
#[derive(Default)]
struct Plan<'a> {
    edits: Vec<Edit>,
    notes: Vec<Note>,
    added: Vec<Wanted<'a>>,
    inheritance: Inheritance<'a>,
}

pub(super) fn plan_all<'a>(
    model: &'a Model<'a>,
    usages: &Usages,
    request: &Request<'_>,
    drafts: &mut Drafts<'_>,
) {
    let readers = variables::readers(model);
    let mut inheritances: BTreeMap<_, (bool, Inheritance<'_>)> = BTreeMap::new();
    // The model has a written list once for each way in which it is read.
    let mut by_place = BTreeMap::new();
    for (id, usage) in usages.iter().filter(|(id, _)| !model[*id].options.is_broken()) {
        let layer = Layer::new(model, id, usage, request.from);
        let is_left_alone = drafts.of(layer.file.id).looks_migrated;
        let inherited = layer.list.base.list().and_then(|base| inheritances.get(&base));
        let inherited = inherited.filter(|(is_unwritten, _)| is_left_alone || !is_unwritten);
        let mut plan = plan_list(&layer, inherited.map(|it| it.1.clone()).unwrap_or_default());
        if usage.has_heirs {
            inheritances.insert(id, (is_left_alone, plan.inheritance));
        }
        if is_left_alone {
            drafts.of(layer.file.id).notes.extend(defaults::left_to_11(&layer, &plan.added));
            continue;
        }
        variables::review(&layer, &readers, &mut plan.notes);
        match by_place.entry(model.place(layer.list.job, layer.list.options.open)) {
            Slot::Vacant(slot) => _ = slot.insert(plan.edits),
            Slot::Occupied(slot) if *slot.get() == plan.edits => {}
            Slot::Occupied(_) => {
                plan.notes.push(layer.note(Action::Refused, ambiguous()).because(align()));
            }
        }
        drafts.extend(plan.notes);
    }
    for (place, edits) in by_place {
        drafts.of(place.file).edits.extend(edits);
    }
}

fn plan_list<'a>(layer: &Layer<'a>, mut inheritance: Inheritance<'a>) -> Plan<'a> {
    if let Some(refusal) = refusal(layer) {
        return Plan { notes: vec![refusal], ..Plan::default() };
    }
    let (mut notes, mut edits) = (Vec::new(), Vec::new());
    let mut needs = meaning::of_old_keys(layer, &mut notes);
    if layer.is_from_8 {
        defaults::pin(layer, &mut needs, &mut notes);
        defaults::report_tuning(layer, &needs, &mut inheritance.reported, &mut notes);
        hazards::warn(layer, &needs, &mut notes);
    }
    let own = &layer.list.options.entries;
    let is_set =
        |it: &Wanted<'_>| own.iter().any(|own| own.key.text.eq_ignore_ascii_case(it.option.key));
    inheritance.options.retain(|it| !is_set(it));
    let stale = stale(layer, &needs, &inheritance);
    // What a list underneath left out for its own roles is not taken up for yet others.
    let is_own = |it: &Wanted<'_>| it.cause.entry().is_none_or(|entry| entry.list == layer.id);
    needs.wanted.retain(|it| is_own(it) || it.option.suits(layer.usage.roles));
    let mut added = missing(layer, &needs, &inheritance);

    if layer.list.kind == LayerKind::Reset {
        reset::edit(layer, &stale, &added, &mut edits, &mut notes);
        inheritance
            .options
            .retain(|it| stale.iter().all(|(_, old)| old.option.key != it.option.key));
    } else {
        for &(index, old) in &stale {
            if let Some(new) = undoing(layer, &old) {
                needs.covered.push((EntryId { list: layer.id, index }, new.option.key));
                added.push(new);
            }
        }
        let rewrites = rewrites(layer, &needs, &mut notes);
        let pairs = entries::add(layer, &added, &mut notes);
        if !edit::edit_list(layer.file, layer.list, rewrites, pairs, &mut edits) {
            notes.push(layer.note(Action::Refused, empty_hint()).because(remove_hint()));
        }
    }
    for wanted in needs.wanted.iter().chain(&added) {
        inheritance.options.retain(|it| it.option.key != wanted.option.key);
        inheritance.options.push(*wanted);
    }
    Plan { edits, notes, added, inheritance }
}

/// Why nothing can be planned for the list.
fn refusal(layer: &Layer<'_>) -> Option<Note> {
    // Whoever names the role of a template's heirs has named the template's.
    let lacks_role = layer.is_from_8
        && layer.usage.root == Root::Table
        && layer.usage.roles.is_unknown()
        && layer.list.kind == LayerKind::Create
        && !layer.usage.is_template;
    let unknown_role = || lacks_role.then(|| roles::refuse_unknown(layer.model, layer.id));
    variables::refuse_hidden_keys(layer).or_else(unknown_role)
}

/// What is wanted, but neither takes the place of an entry nor is handed down.
fn missing<'a>(layer: &Layer<'_>, needs: &Needs<'a>, under: &Inheritance<'_>) -> Vec<Wanted<'a>> {
    let is_own = |it: &Wanted<'_>| it.cause.entry().is_some_and(|entry| entry.list == layer.id);
    let is_inherited = |it: &Wanted<'_>| {
        let mut options = under.options.iter();
        options
            .any(|old| old.option.key == it.option.key && is_same(it.option, old.value, it.value))
    };
    let wanted = needs.wanted.iter().filter(|_| !layer.list.is_dropped);
    wanted.filter(|it| !is_own(it) && !is_inherited(it)).copied().collect()
}

/// The inherited options whose old key this list sets anew or resets, with nothing in their place.
fn stale<'a>(layer: &Layer<'_>, needs: &Needs<'_>, under: &Inheritance<'a>) -> Vec<Stale<'a>> {
    let ends = |it: &Wanted<'_>, key: &str| match it.cause {
        Cause::Copy(id) => layer.model.entry(id).key.text.eq_ignore_ascii_case(key),
        Cause::Conversion(_, it) => it.old.iter().any(|old| old.0.eq_ignore_ascii_case(key)),
        Cause::Default(_) | Cause::Undoing => false,
    };
    let is_moot = |it: &Wanted<'_>| layer.is_last() && layer.is_idle(it.option);
    let options =
        under.options.iter().filter(|it| !needs.decides(layer, it.option.key) && !is_moot(it));
    let own = &layer.list.options.entries;
    options
        .filter_map(|it| Some((own.iter().position(|own| ends(it, &own.key.text))?, *it)))
        .collect()
}

/// What to write over a stale option, since a list cannot take an inherited one away.
fn undoing<'a>(layer: &Layer<'_>, stale: &Wanted<'a>) -> Option<Wanted<'a>> {
    let option = stale.option;
    let value = option.default.or((option.value_type == ValueType::Boolean).then_some("false"))?;
    let has_effect = option.scope.role().is_none_or(|role| layer.usage.roles.contains(role));
    let is_needed = has_effect && !is_same(option, value, stale.value);
    is_needed.then_some(Wanted { option, value, cause: Cause::Undoing })
}

fn rewrites<'a>(layer: &Layer<'_>, needs: &Needs<'a>, notes: &mut Vec<Note>) -> Vec<Rewrite<'a>> {
    let is_repeated = repeats(layer, notes);
    let rewrite = |(index, entry): (usize, &Entry<'_>)| {
        let id = EntryId { list: layer.id, index };
        let (rewrite, note) = match layer.catalog.legacy_key(&entry.key.text) {
            Some(old) if is_repeated[index] => entries::drop(layer, id, old, repeated()),
            Some(old) => rewrite_old(layer, id, old, needs),
            None => match respell_value(layer, id) {
                Some(respelt) => respelt,
                None => return Rewrite::Keep,
            },
        };
        notes.push(note);
        rewrite
    };
    layer.list.options.entries.iter().enumerate().map(rewrite).collect()
}

/// Which entries a later one of the list repeats. One with another value is refused.
fn repeats(layer: &Layer<'_>, notes: &mut Vec<Note>) -> Vec<bool> {
    let (catalog, entries) = (layer.catalog, &layer.list.options.entries);
    let (mut is_repeated, mut latest) = (vec![false; entries.len()], BTreeMap::new());
    for (index, entry) in entries.iter().enumerate() {
        let old = catalog.legacy_key(&entry.key.text);
        let option = catalog.option(&entry.key.text).filter(|it| !it.is_open_ended());
        let key = old.map(|it| it.key).or(option.map(|it| it.key).filter(|_| layer.is_from_8));
        let Some((key, earlier)) = key.and_then(|key| Some((key, latest.insert(key, index)?)))
        else {
            continue;
        };
        is_repeated[earlier] = true;
        let (one, other) = (&*entries[earlier].value.text, &*entry.value.text);
        let successor = old.filter(|it| it.carry == Carry::Copied).map(|it| it.replaced_by[0]);
        let word = |text| old.and_then(|old| catalog.old_word(old, text)).unwrap_or(text);
        let agree = match option.or_else(|| catalog.option(successor?)) {
            Some(option) => is_same(option, one, other),
            None => word(one) == word(other),
        };
        if !agree {
            let id = EntryId { list: layer.id, index };
            notes.push(layer.note_on(Action::Refused, id, twice(key)).because(remove_one()));
        }
    }
    is_repeated
}

fn rewrite_old<'a>(
    layer: &Layer<'_>,
    id: EntryId,
    old: &LegacyKey,
    needs: &Needs<'a>,
) -> (Rewrite<'a>, Note) {
    let own: Vec<_> = needs.wanted.iter().filter(|it| it.cause.entry() == Some(id)).collect();
    let covering = needs.covered.iter().find(|&&(entry, _)| entry == id);
    match (own.first().map(|it| it.cause), covering) {
        (Some(Cause::Conversion(_, conversion)), _) => {
            let read = conversion.old.iter().filter(|it| layer.old(it.0).is_some());
            let new = own.iter().map(|it| (it.option.key, it.value));
            let message = converted(settings(read.copied()), settings(new));
            let note = layer.note_on(Action::Converted, id, message);
            let pairs = own.into_iter().map(entries::pair).collect();
            (Rewrite::Replace(pairs), note.because(remark(conversion.note)))
        }
        (Some(_), _) => entries::rename(layer, id, old, &[own[0].option.key]),
        (None, Some(&(_, option))) => entries::drop(layer, id, old, replaced(option)),
        (None, None) if old.carry == Carry::Dropped => entries::drop_retired(layer, id, old),
        (None, None) => entries::drop(layer, id, old, idle()),
    }
}

/// Converts an old value that was left under a key renamed by hand.
fn respell_value<'a>(layer: &Layer<'_>, id: EntryId) -> Option<(Rewrite<'a>, Note)> {
    let entry = layer.model.entry(id);
    let (text, option) = (&*entry.value.text, layer.catalog.option(&entry.key.text)?);
    if option.parse(text).is_ok() || variables::is_filled(layer, id) {
        return None;
    }
    layer.catalog.conversions.iter().find_map(|conversion| {
        let (&[(_, old)], &[(key, new)]) = (conversion.old, conversion.new) else { return None };
        let is_it = key == option.key && option.value_type == ValueType::Enum;
        (is_it && old.eq_ignore_ascii_case(text)).then(|| {
            let message = converted(settings([(key, old)]), settings([(key, new)]));
            let note = layer.note_on(Action::Converted, id, message);
            (Rewrite::Replace(vec![Pair { key, value: Some(new) }]), note)
        })
    })
}
