//! Settles what VVR 11 must be told for a list's old keys, from what core says that they mean.

use hologres_core::{
    Arg, Carry, ChangedDefault, Conversion, Entry, Meaning, OptionSpec, Parsed, Setting, Target,
    diagnose, has_variable,
};

use super::layer::{Layer, OldEntry, VVR_8};
use super::roles::{refuse_unknown, roles_that_convert};
use super::survey::Root;
use super::{Action, Note, variables};
use crate::model::EntryId;

hologres_core::messages! {
    "message.migrate_meaning":
    defaults_elsewhere(key) = "`{key}` changes the defaults of a table that no file defines";
    spell_out() = "replace it with the options that it implies";
    not_worked_out(key) = "what becomes of the value of `{key}` is not known";
    by_hand() = "migrate this option by hand";
    no_meaning(key, value, roles) = "`{key} = {value}` has no known meaning for a table that is only used as {roles}";
    other_role() = "remove it, or name the table's other role with `--role TABLE=ROLE`";
    depends(key, main) = "`{key}` depends on `{main}`, whose value is not known here";
    write_beside(main) = "write `{main}` beside it";
    collision(first, second, option) = "`{first}` and `{second}` give `{option}` different values";
    agree() = "remove one, or make them agree";
    invalid(key) = "the value of `{key}` is none that VVR 8 has";
    one_of(values) = "write {values}";
}

pub(super) const INVALID_VALUE: &str = "invalid-value";

/// What VVR 11 must be told, beyond the entries under its own keys.
#[derive(Default)]
pub(super) struct Needs<'a> {
    pub(super) wanted: Vec<Wanted<'a>>,
    /// Old entries that an option speaks for, although that need not be written in their place.
    pub(super) covered: Vec<(EntryId, &'static str)>,
}

#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) option: &'static OptionSpec,
    pub(super) value: &'a str,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Copy(EntryId),
    /// The entry is the topmost of those that the conversion reads.
    Conversion(EntryId, &'static Conversion),
    Default(&'static ChangedDefault),
    /// The list must undo what its base was given.
    Undoing,
}

impl Cause {
    pub(super) fn entry(self) -> Option<EntryId> {
        match self {
            Self::Copy(id) | Self::Conversion(id, _) => Some(id),
            Self::Default(_) | Self::Undoing => None,
        }
    }
}

impl<'a> Needs<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&Wanted<'a>> {
        self.wanted.iter().find(|it| it.option.key == key)
    }

    /// Whether an entry, old or new, or an old default decides the option.
    pub(super) fn decides(&self, layer: &Layer<'_>, key: &str) -> bool {
        layer.written(key).is_some() || self.get(key).is_some()
    }
}

pub(super) fn of_old_keys<'a>(layer: &Layer<'a>, notes: &mut Vec<Note>) -> Needs<'a> {
    let (mut needs, entries) = (Needs::default(), layer.old_entries());
    notes.extend(entries.iter().filter_map(|&old| refusal_of(layer, old)));
    for meaning in layer.options.meanings().iter().filter(|it| it.conversion.is_none()) {
        let id = layer.ids[meaning.entry];
        let Some(old) = entries.iter().find(|it| it.id == id && it.key.carry == Carry::Copied)
        else {
            continue;
        };
        // Under its new key, an old default would draw a warning that it has no effect.
        let is_default =
            old.key.default == Some(old.text) && old.key.default != meaning.option.default;
        if !(is_default && layer.is_idle(meaning.option) && !variables::is_filled(layer, id)) {
            let wanted = Wanted { option: meaning.option, value: old.text, cause: Cause::Copy(id) };
            want(layer, wanted, &mut needs, notes);
        }
    }
    for conversion in layer.catalog.conversions {
        convert(layer, conversion, &entries, &mut needs, notes);
    }
    needs
}

/// Why an entry cannot be migrated, whatever the others are.
fn refusal_of(layer: &Layer<'_>, old: OldEntry<'_>) -> Option<Note> {
    let (catalog, key, roles) = (layer.catalog, old.key.key, layer.usage.roles);
    let refuse = |message| layer.note_on(Action::Refused, old.id, message);
    if let Some(invalid) = refuse_invalid(layer, old) {
        return Some(invalid);
    }
    let (chooser, version_1) = catalog.migration.property_version_1;
    if layer.is_from_8 && key == chooser {
        return match old.word {
            None => Some(variables::refuse(layer, old)),
            Some(word) if word == version_1 && layer.usage.root == Root::Unseen => {
                Some(refuse(defaults_elsewhere(key)).because(spell_out()))
            }
            Some(_) => None,
        };
    }
    if old.key.carry == Carry::Unknown {
        return Some(refuse(not_worked_out(key)).because(by_hand()));
    }
    let word = old.word.filter(|_| old.id.list == layer.id && catalog.depends_on_role(old.key))?;
    let known = roles_that_convert(catalog, key, word);
    let suits = catalog.migration.key(key).is_some_and(|it| it.suits(roles));
    if known.is_unknown() || !suits || roles.iter().any(|role| known.contains(role)) {
        None
    } else if roles.is_unknown() {
        Some(refuse_unknown(layer.model, layer.id))
    } else {
        let roles: Vec<_> = roles.iter().map(|role| role.name()).collect();
        Some(refuse(no_meaning(key, word, Arg::all_of(&roles))).because(other_role()))
    }
}

fn convert<'a>(
    layer: &Layer<'a>,
    conversion: &'static Conversion,
    entries: &[OldEntry<'a>],
    needs: &mut Needs<'a>,
    notes: &mut Vec<Note>,
) {
    let (catalog, roles) = (layer.catalog, layer.usage.roles);
    let find = |key| entries.iter().find(|old| old.key.key == key).copied();
    let read: Vec<_> = conversion.old.iter().filter_map(|it| find(it.0)).collect();
    // Of two entries in one list, the main one gives its place.
    let Some(&top) = read.iter().rev().max_by_key(|old| old.id.list) else { return };
    let is_its =
        |it: &&Meaning<'_>| it.conversion == Some(conversion) && layer.ids[it.entry] == top.id;
    let meanings: Vec<_> = layer.options.meanings().iter().filter(is_its).collect();
    let Some(successor) = meanings.first() else { return };
    if is_overruled(layer, successor.option, top) {
        return needs.covered.extend(read.iter().map(|old| (old.id, successor.option.key)));
    }
    let by_role = read.iter().any(|old| catalog.depends_on_role(old.key));
    let suits = roles.contains(conversion.role) || !by_role;
    let (main, is_default) = (conversion.old[0].0, top.word == top.key.default);
    match (successor.text(), read.iter().find(|old| old.word.is_none())) {
        (Some(_), _) if suits => {}
        (None, Some(&old)) if suits || roles.is_unknown() => {
            return notes.extend(has_variable(old.text).then(|| variables::refuse(layer, old)));
        }
        (None, None) if suits && !is_default => {
            let note = layer.note_on(Action::Refused, top.id, depends(top.key.key, main));
            return notes.push(note.because(write_beside(main)));
        }
        _ => return,
    }
    for (option, value) in meanings.iter().filter_map(|it| Some((it.option, it.text()?))) {
        // What the author asked for in so many words stays for the hints of other jobs.
        let is_idle = layer.is_idle(option) && (layer.is_last() || by_role || is_default);
        let is_forced = matches!(layer.certain.value(option.key), Setting::Forced { .. });
        let is_moot = is_idle || (is_forced && is_default && !layer.is_catalog());
        if !is_moot {
            needs.covered.extend(read.iter().map(|old| (old.id, option.key)));
            let cause = Cause::Conversion(top.id, conversion);
            want(layer, Wanted { option, value, cause }, needs, notes);
        }
    }
}

/// An option that both runtimes have overrules its old key on both. Under a list with keys of
/// VVR 11, though, it may only be what an earlier migration wrote.
fn is_overruled(layer: &Layer<'_>, option: &OptionSpec, old: OldEntry<'_>) -> bool {
    let (catalog, model) = (layer.catalog, layer.model);
    let may_be_migrated = |id: EntryId| {
        let mut keys = model[id.list].options.entries.iter().map(|it| &*it.key.text);
        layer.is_from_8
            && id.list < old.id.list
            && keys.any(|key| catalog.option(key).is_some_and(|it| !catalog.is_on_vvr_8(it)))
    };
    catalog.is_on_vvr_8(option) && layer.written(option.key).is_some_and(|id| !may_be_migrated(id))
}

fn want<'a>(layer: &Layer<'a>, wanted: Wanted<'a>, needs: &mut Needs<'a>, notes: &mut Vec<Note>) {
    let Wanted { option, value, cause } = wanted;
    let Some(id) = cause.entry() else { return };
    needs.covered.push((id, option.key));
    let mut collide = |rival: EntryId| {
        let ids = [rival.min(id), rival.max(id)];
        let [first, second] = ids.map(|id| &*layer.model.entry(id).key.text);
        let note = layer.note_on(Action::Refused, ids[1], collision(first, second, option.key));
        notes.push(note.because(agree()));
    };
    if let Some(rival) = layer.written(option.key) {
        // Before its definition was migrated, a hint with the same old key overrode it.
        let is_whole = match cause {
            Cause::Conversion(_, it) => layer.old(it.old[0].0).is_some_and(|it| it.id == id),
            _ => true,
        };
        let overrides = layer.is_from_8
            && rival.list < id.list
            && is_whole
            && !layer.catalog.is_on_vvr_8(option);
        if !overrides {
            let written = &layer.model.entry(rival).value.text;
            if rival.list <= id.list && !is_same(option, value, written) {
                collide(rival);
            }
            return;
        }
    }
    let Some(earlier) = needs.wanted.iter_mut().find(|it| it.option.key == option.key) else {
        return needs.wanted.push(wanted);
    };
    match earlier.cause.entry() {
        Some(rival) if !is_same(option, value, earlier.value) => collide(rival),
        Some(rival) if rival.list < id.list => *earlier = wanted,
        _ => {}
    }
}

fn refuse_invalid(layer: &Layer<'_>, old: OldEntry<'_>) -> Option<Note> {
    let refuse = |message| layer.note_on(Action::Refused, old.id, message);
    if has_variable(old.text) {
        return None;
    } else if !old.key.values.is_empty() {
        let values = one_of(Arg::any_of(old.key.values));
        return old.word.is_none().then(|| refuse(invalid(old.key.key)).because(values));
    }
    let target = Target { vvr: Some(VVR_8), partial: true, ..*layer.options.target() };
    let found =
        diagnose(layer.catalog, &target, &[Entry::new(old.key.key, old.text)], &|_, _| false);
    let found = found.into_iter().find(|it| it.rule == INVALID_VALUE)?;
    Some(refuse(invalid(old.key.key)).because(found.message))
}

/// Whether two texts are the same value of an option.
pub(super) fn is_same(option: &'static OptionSpec, one: &str, other: &str) -> bool {
    one == other
        || matches!(
            (option.parse(one), option.parse(other)),
            (Ok(one @ (Parsed::Word(_) | Parsed::Number(_))), Ok(other)) if one == other
        )
}
