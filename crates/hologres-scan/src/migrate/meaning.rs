//! Says in options of VVR 11 what a list does, with the lists under it and the old defaults.

use hologres_core::{Baseline, Carry, ChangedDefault, Conversion, LegacyKey, OptionSpec, Parsed};

use super::survey::{Ground, Surroundings};
use super::{Action, Migrator};
use crate::check::statements::is_filled_in_later;
use crate::{EntryId, ListId};

/// The options in effect with one list on top, and what they come to.
pub(super) struct Meaning<'j> {
    pub(super) list: ListId,
    pub(super) around: Surroundings,
    pub(super) baseline: Baseline,
    old: Vec<Old<'j>>,
    /// The entries under keys that VVR 11 has.
    current: Vec<(EntryId, &'static OptionSpec)>,
    /// What VVR 11 must be told besides.
    pub(super) wanted: Vec<Wanted<'j>>,
    /// Old entries that an option speaks for, although that need not be written in their place.
    pub(super) covered: Vec<(EntryId, &'static str)>,
}

#[derive(Clone, Copy)]
struct Old<'j> {
    id: EntryId,
    key: &'static LegacyKey,
    text: &'j str,
    /// Which of the key's listed values that is.
    word: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) struct Wanted<'j> {
    pub(super) option: &'static OptionSpec,
    pub(super) value: &'j str,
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

impl<'j> Meaning<'j> {
    fn old(&self, key: &str) -> Option<&Old<'j>> {
        self.old.iter().find(|old| old.key.key == key)
    }

    pub(super) fn old_entry(&self, key: &str) -> Option<EntryId> {
        self.old(key).map(|old| old.id)
    }

    pub(super) fn written(&self, key: &str) -> Option<EntryId> {
        self.current.iter().find(|(_, option)| option.key == key).map(|&(id, _)| id)
    }

    /// Whether an entry, old or new, or an old default decides the option.
    pub(super) fn decides(&self, key: &str) -> bool {
        self.written(key).is_some() || self.wanted.iter().any(|it| it.option.key == key)
    }
}

impl<'j> Migrator<'j> {
    pub(super) fn meaning(&mut self, list: ListId, around: Surroundings) -> Meaning<'j> {
        let mut meaning = self.in_effect(list, around);
        meaning.baseline = self.baseline(&meaning);
        for index in 0..meaning.old.len() {
            self.copy(meaning.old[index], &mut meaning);
        }
        for conversion in self.catalog.conversions {
            self.convert(conversion, &mut meaning);
        }
        if self.is_from_8() && around.ground != Ground::Unseen {
            for flip in self.facts.flips {
                self.pin(flip, &mut meaning);
            }
        }
        meaning
    }

    fn in_effect(&self, list: ListId, around: Surroundings) -> Meaning<'j> {
        let (mut old, mut current) = (Vec::new(), Vec::new());
        for id in
            self.layers.in_effect(list).into_iter().filter(|id| self.lists[id.list.0].is_some())
        {
            let entry = self.layers.entry(id);
            if let Some(option) = self.catalog.option(&entry.key.text) {
                current.push((id, option));
            } else if let Some(key) = self.catalog.legacy_key(&entry.key.text) {
                let text = &*entry.value.text;
                old.push(Old { id, key, text, word: self.catalog.old_word(key, text) });
            }
        }
        let (wanted, covered) = (Vec::new(), Vec::new());
        Meaning { list, around, baseline: Baseline::Plain, old, current, wanted, covered }
    }

    fn baseline(&mut self, meaning: &Meaning<'j>) -> Baseline {
        let (key, word) = self.facts.property_version_1;
        let written = meaning.old(key).filter(|_| self.is_from_8());
        match (written, meaning.around.ground) {
            (Some(&old), _) if old.word.is_none() => self.refuse_value(old),
            (Some(old), Ground::Unseen) if old.word == Some(word) => {
                let message = format!("`{key}` changes the defaults of a table defined elsewhere");
                self.note_entry(Action::Refused, old.id, message)
                    .because("replace it with the options that it implies");
            }
            (Some(old), _) if old.word == Some(word) => return Baseline::PropertyVersion1,
            (_, Ground::Catalog) => return Baseline::Catalog,
            _ => {}
        }
        Baseline::Plain
    }

    fn copy(&mut self, old: Old<'j>, meaning: &mut Meaning<'j>) {
        match (old.key.carry, old.key.replaced_by) {
            (Carry::Copied, &[successor]) => {
                // Where several old keys became one, that of another role must not gain a say.
                let is_heir =
                    |key: &&LegacyKey| key.carry == Carry::Copied && key.replaced_by == [successor];
                let is_stray = !self.suits_roles(old.key, meaning)
                    && self.catalog.legacy.iter().filter(is_heir).count() > 1;
                // The defaults of other options hang on a value such as the binlog's switch.
                let is_read =
                    self.facts.flips.iter().any(|it| it.when.is_some_and(|it| it.0 == old.key.key));
                if is_read && old.word.is_none() && !is_filled_in_later(old.text) {
                    self.refuse_value(old);
                } else if !is_stray {
                    self.want(successor, old.text, Cause::Copy(old.id), meaning);
                }
            }
            (Carry::Converted, _) => self.check_convertible(old, meaning),
            (Carry::Unknown, _) => {
                let message =
                    format!("what becomes of the value of `{}` is not known", old.key.key);
                self.note_entry(Action::Refused, old.id, message)
                    .because("migrate this option by hand");
            }
            _ => {}
        }
    }

    fn suits_roles(&self, key: &LegacyKey, meaning: &Meaning<'j>) -> bool {
        let roles = self.facts.key(key.key).map_or(&[][..], |it| it.roles);
        roles.iter().any(|&role| meaning.around.roles.has(role) != Some(false))
    }

    /// Refuses a value that depends on the role and has no meaning in any of the list's.
    fn check_convertible(&mut self, old: Old<'j>, meaning: &Meaning<'j>) {
        let Some(word) = old.word.filter(|_| old.id.list == meaning.list) else { return };
        let (roles, known) = (meaning.around.roles, self.roles_that_convert(old.key.key, word));
        if known.is_unknown()
            || !self.catalog.depends_on_role(old.key)
            || !self.suits_roles(old.key, meaning)
            || roles.iter().any(|role| known.contains(role))
        {
            return;
        }
        if roles.is_unknown() {
            return self.refuse_unknown_role(meaning.list);
        }
        let message =
            format!("`{} = {word}` has no known meaning for a {roles} table", old.key.key);
        self.note_entry(Action::Refused, old.id, message)
            .because("remove it, or name the table's other role with `--role TABLE=ROLE`");
    }

    fn convert(&mut self, conversion: &'static Conversion, meaning: &mut Meaning<'j>) {
        let read: Vec<_> =
            conversion.old.iter().filter_map(|it| meaning.old(it.0).copied()).collect();
        // Of two entries in one list, the main one gives its place.
        let Some(&top) = read.iter().rev().max_by_key(|old| old.id.list) else { return };
        let suits = meaning.around.roles.contains(conversion.role)
            || !read.iter().any(|old| self.catalog.depends_on_role(old.key));
        let (main, successor) = (conversion.old[0].0, conversion.new[0].0);
        // An option that both runtimes have overrules its old key on both.
        if self.facts.shared.contains(&successor) && meaning.written(successor).is_some() {
            return meaning.covered.extend(read.iter().map(|old| (old.id, successor)));
        }
        let is_main_unseen = meaning.around.ground == Ground::Unseen && meaning.old(main).is_none();
        let value_of =
            |key: &str| self.old_word(key, meaning).filter(|_| key != main || !is_main_unseen);
        match (conversion.holds(&value_of), read.iter().find(|old| old.word.is_none())) {
            (Some(true), _) if suits => {
                for &(option, value) in conversion.new {
                    if !self.is_idle(option, meaning) {
                        meaning.covered.extend(read.iter().map(|old| (old.id, option)));
                        self.want(option, value, Cause::Conversion(top.id, conversion), meaning);
                    }
                }
            }
            (None, Some(&old)) if suits || meaning.around.roles.is_unknown() => {
                self.refuse_value(old)
            }
            (None, None) if suits && top.word != top.key.default => {
                let message =
                    format!("`{}` depends on `{main}`, which is set elsewhere", top.key.key);
                self.note_entry(Action::Refused, top.id, message)
                    .because(format!("write `{main}` beside it"));
            }
            _ => {}
        }
    }

    /// The value in effect for an old key, if it is a known one of those listed.
    pub(super) fn old_word(&self, key: &str, meaning: &Meaning<'j>) -> Option<&'static str> {
        match meaning.old(key) {
            Some(old) => old.word,
            None => self.facts.key(key)?.defaults.under(meaning.baseline),
        }
    }

    pub(super) fn want(
        &mut self,
        key: &'static str,
        value: &'j str,
        cause: Cause,
        meaning: &mut Meaning<'j>,
    ) {
        let Some(option) = self.catalog.option(key) else { return };
        let wanted = Wanted { option, value, cause };
        let Some(id) = cause.entry() else { return meaning.wanted.push(wanted) };
        meaning.covered.push((id, key));
        if let Some(rival) = meaning.written(key) {
            let is_overridden = rival.list > id.list;
            if !is_overridden && !is_same(option, value, &self.layers.entry(rival).value.text) {
                self.refuse_collision(rival, id, key);
            }
            return;
        }
        let Some(earlier) = meaning.wanted.iter_mut().find(|it| it.option.key == key) else {
            return meaning.wanted.push(wanted);
        };
        match earlier.cause.entry() {
            Some(rival) if !is_same(option, value, earlier.value) => {
                self.refuse_collision(rival, id, key)
            }
            Some(rival) if rival.list < id.list => *earlier = wanted,
            _ => {}
        }
    }

    fn refuse_collision(&mut self, one: EntryId, other: EntryId, option: &str) {
        let ids = [one.min(other), one.max(other)];
        let [first, second] = ids.map(|id| &self.layers.entry(id).key.text);
        let message = format!("`{first}` and `{second}` give `{option}` different values");
        self.note_entry(Action::Refused, ids[1], message).because("remove one, or make them agree");
    }

    fn refuse_value(&mut self, old: Old<'_>) {
        let (key, words) = (old.key.key, old.key.values.join("`, `"));
        let message = if is_filled_in_later(old.text) {
            format!("the value of `{key}` must be converted, but it is a variable")
        } else {
            format!("the value of `{key}` is none that VVR 8 has")
        };
        self.note_entry(Action::Refused, old.id, message)
            .because(format!("write one of `{words}`"));
    }
}

/// Whether two texts are the same value of an option.
pub(super) fn is_same(option: &'static OptionSpec, one: &str, other: &str) -> bool {
    one == other
        || matches!(
            (option.parse(one), option.parse(other)),
            (Ok(one @ (Parsed::Word(_) | Parsed::Number(_))), Ok(other)) if one == other
        )
}
