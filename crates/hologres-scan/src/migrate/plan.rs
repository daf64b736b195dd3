//! Decides the fate of each entry of a list, and what the list must gain.

use std::collections::HashMap;

use hologres_core::{Carry, LegacyKey, ValueType};

use super::edit::{self, Fate, Pair};
use super::meaning::{Cause, Meaning, Wanted, is_same};
use super::survey::{Ground, Surroundings};
use super::{Action, Migrator};
use crate::{Entry, EntryId, LayerKind, ListId};

/// What a migrated list hands down beyond its entries under keys that VVR 11 has.
#[derive(Clone, Default)]
pub(super) struct Inheritance<'j> {
    pub(super) options: Vec<Wanted<'j>>,
    /// The options that a remark has been made about.
    pub(super) remarked: Vec<&'static str>,
}

/// An inherited option that no longer holds, and the index of the entry that ended it.
pub(super) type Stale<'j> = (usize, Wanted<'j>);

impl<'j> Migrator<'j> {
    pub(super) fn migrate_list(&mut self, id: ListId, around: Surroundings) {
        let list = &self.job[id];
        if self.refuse_hidden_keys(id) {
            return;
        }
        let needs_role = self.is_from_8() && around.ground == Ground::Table;
        // Whoever names the role of a template's heirs has named the template's.
        if needs_role
            && around.roles.is_unknown()
            && list.kind == LayerKind::Create
            && !around.is_template
        {
            return self.refuse_unknown_role(id);
        }
        let mut meaning = self.meaning(id, around);
        let inherited = list.base.list().and_then(|base| self.inheritances[base.0].clone());
        let mut inheritance = inherited.unwrap_or_default();
        inheritance.options.retain(|it| {
            !list
                .options
                .entries
                .iter()
                .any(|entry| entry.key.text.eq_ignore_ascii_case(it.option.key))
        });

        let stale = self.stale(&meaning, &inheritance);
        let is_own = |it: &Wanted<'_>| it.cause.entry().is_some_and(|entry| entry.list == id);
        let is_inherited = |it: &Wanted<'_>| {
            let mut inherited = inheritance.options.iter();
            inherited.any(|old| {
                old.option.key == it.option.key && is_same(it.option, old.value, it.value)
            })
        };
        let mut added = meaning.wanted.clone();
        added.retain(|it| !is_own(it) && !is_inherited(it));
        if list.kind == LayerKind::Reset {
            self.rewrite_reset(&meaning, &stale, &added);
        } else {
            for &(index, old) in &stale {
                if let Some(new) = undoing(&old, &meaning) {
                    meaning.covered.push((EntryId { list: id, index }, new.option.key));
                    added.push(new);
                }
            }
            self.rewrite(&meaning, &added);
        }
        self.remark_on_list(&meaning, &mut inheritance.remarked);

        if around.has_heirs {
            let is_ended =
                |it: &Wanted<'_>| stale.iter().any(|(_, old)| old.option.key == it.option.key);
            inheritance.options.retain(|it| !is_ended(it) || list.kind != LayerKind::Reset);
            for wanted in meaning.wanted.iter().chain(&added) {
                inheritance.options.retain(|it| it.option.key != wanted.option.key);
                inheritance.options.push(*wanted);
            }
            self.inheritances[id.0] = Some(inheritance);
        }
    }

    pub(super) fn refuse_unknown_role(&mut self, list: ListId) {
        let message = "neither a query nor a key shows what this table is for".to_owned();
        let note = self.note_list(Action::Refused, list, message);
        let table = note.table.as_deref().unwrap_or("TABLE");
        note.because(format!(
            "say so with `--role {table}=ROLE`, where ROLE is `source`, `sink`, `lookup` \
             or several joined by `+`"
        ));
    }

    /// The inherited options whose old key this list sets anew or resets, with nothing in their place.
    fn stale(&self, meaning: &Meaning<'j>, inheritance: &Inheritance<'j>) -> Vec<Stale<'j>> {
        let entries = &self.job[meaning.list].options.entries;
        let ends = |it: &Wanted<'_>, key: &str| match it.cause {
            Cause::Copy(id) => self.layers.entry(id).key.text.eq_ignore_ascii_case(key),
            Cause::Conversion(_, it) => it.old.iter().any(|old| old.0.eq_ignore_ascii_case(key)),
            Cause::Default(_) | Cause::Undoing => false,
        };
        let options = inheritance.options.iter();
        options
            .filter(|it| !meaning.decides(it.option.key) && !self.is_idle(it.option.key, meaning))
            .filter_map(|it| {
                Some((entries.iter().position(|entry| ends(it, &entry.key.text))?, *it))
            })
            .collect()
    }

    fn rewrite(&mut self, meaning: &Meaning<'j>, added: &[Wanted<'j>]) {
        let list = &self.job[meaning.list];
        let repeated = self.repeated(meaning.list);
        let mut fates = Vec::with_capacity(list.options.entries.len());
        for (index, entry) in list.options.entries.iter().enumerate() {
            let id = EntryId { list: meaning.list, index };
            fates.push(match self.catalog.legacy_key(&entry.key.text) {
                Some(old) if repeated[index] => {
                    self.drop_entry(id, old, "it is written again below")
                }
                Some(old) => self.fate(id, old, meaning),
                None => self.respell_value(id, entry),
            });
        }
        let added = self.add(meaning.list, added);
        if !edit::rewrite(self.job, list, fates, added, &mut self.edits) {
            let message =
                "no option of this hint would be left, and Flink takes no empty one".to_owned();
            self.note_list(Action::Refused, meaning.list, message)
                .because("remove `OPTIONS(…)` by hand");
        }
    }

    /// Which entries a later one of the list repeats. One with another value is refused.
    fn repeated(&mut self, list: ListId) -> Vec<bool> {
        let entries = &self.job[list].options.entries;
        let (mut repeated, mut latest) = (vec![false; entries.len()], HashMap::new());
        for (index, entry) in entries.iter().enumerate() {
            let old = self.catalog.legacy_key(&entry.key.text);
            let option = self.catalog.option(&entry.key.text).filter(|it| !it.is_open_ended());
            let key = old.map(|it| it.key).or(option.map(|it| it.key).filter(|_| self.is_from_8()));
            let Some((key, earlier)) = key.and_then(|key| Some((key, latest.insert(key, index)?)))
            else {
                continue;
            };
            repeated[earlier] = true;
            let (one, other) = (&*entries[earlier].value.text, &*entry.value.text);
            let successor = old.filter(|it| it.carry == Carry::Copied).map(|it| it.replaced_by[0]);
            let agree = match (option.or_else(|| self.catalog.option(successor?)), old) {
                (Some(option), _) => is_same(option, one, other),
                (None, old) => {
                    let word = |text| self.catalog.old_word(old?, text);
                    word(one).unwrap_or(one) == word(other).unwrap_or(other)
                }
            };
            if !agree {
                let message = format!("`{key}` is set twice, with different values");
                self.note_entry(Action::Refused, EntryId { list, index }, message)
                    .because("remove the one that is not meant");
            }
        }
        repeated
    }

    fn fate(&mut self, id: EntryId, old: &'static LegacyKey, meaning: &Meaning<'j>) -> Fate<'j> {
        let own: Vec<_> = meaning.wanted.iter().filter(|it| it.cause.entry() == Some(id)).collect();
        let covering = meaning.covered.iter().find(|&&(entry, _)| entry == id);
        match (own.first().map(|it| it.cause), covering) {
            (Some(Cause::Conversion(_, conversion)), _) => {
                let read = conversion.old.iter().filter(|it| meaning.old_entry(it.0).is_some());
                let new = own.iter().map(|it| (it.option.key, it.value));
                let message = format!("{} to {}", settings(read.copied()), settings(new));
                let reason = self.english(conversion.note);
                self.note_entry(Action::Converted, id, message).reason = reason;
                Fate::Replace(own.into_iter().map(Pair::from).collect())
            }
            (Some(_), _) => self.rename(id, old, vec![own[0].option.key]),
            (None, Some((_, option))) => {
                self.drop_entry(id, old, &format!("`{option}` takes its place"))
            }
            (None, None) if old.carry == Carry::Dropped => self.drop_retired(id, old),
            (None, None) => self.drop_entry(id, old, "it has no effect here"),
        }
    }

    pub(super) fn rename(
        &mut self,
        id: EntryId,
        old: &LegacyKey,
        keys: Vec<&'static str>,
    ) -> Fate<'j> {
        self.note_entry(Action::Renamed, id, format!("`{}` to `{}`", old.key, keys.join("`, `")));
        Fate::Replace(keys.into_iter().map(|key| Pair { key, value: None }).collect())
    }

    pub(super) fn drop_retired(&mut self, id: EntryId, old: &LegacyKey) -> Fate<'j> {
        // Whether the old time zone conversion was on is the subject of a warning of its own.
        let has_warning = self.is_from_8() && old.key == self.facts.zoned_timestamps.0;
        let note =
            self.english(self.facts.key(old.key).and_then(|it| it.note)).filter(|_| !has_warning);
        self.drop_entry(id, old, note.as_deref().unwrap_or("VVR 11 has no such option"))
    }

    pub(super) fn drop_entry(&mut self, id: EntryId, old: &LegacyKey, reason: &str) -> Fate<'j> {
        self.note_entry(Action::Dropped, id, format!("`{}`", old.key)).because(reason);
        Fate::Remove
    }

    /// Converts an old value that was left under a key renamed by hand.
    fn respell_value(&mut self, id: EntryId, entry: &Entry<'_>) -> Fate<'j> {
        let text = &*entry.value.text;
        let option = self.catalog.option(&entry.key.text).filter(|_| !self.is_from_8());
        let Some(option) =
            option.filter(|it| it.value_type == ValueType::Enum && it.parse(text).is_err())
        else {
            return Fate::Keep;
        };
        for conversion in self.catalog.conversions {
            if let (&[(_, old)], &[(key, new)]) = (conversion.old, conversion.new)
                && key == option.key
                && old.eq_ignore_ascii_case(text)
            {
                self.note_entry(
                    Action::Converted,
                    id,
                    format!("`{key} = {old}` to `{key} = {new}`"),
                );
                return Fate::Replace(vec![Pair { key, value: Some(new) }]);
            }
        }
        Fate::Keep
    }

    pub(super) fn add(&mut self, list: ListId, added: &[Wanted<'j>]) -> Vec<Pair<'j>> {
        for wanted in added {
            let key = wanted.option.key;
            let reason = match wanted.cause {
                Cause::Default(flip) if wanted.option.default == Some(wanted.value) => {
                    Some(format!("VVR 8 did the same without `{}`", flip.old.unwrap_or(key)))
                }
                Cause::Default(flip) => {
                    self.english(flip.note).map(|it| format!("without it, {it}"))
                }
                Cause::Copy(id) | Cause::Conversion(id, _) => Some(format!(
                    "the inherited `{}` means that here",
                    self.layers.entry(id).key.text
                )),
                Cause::Undoing => {
                    Some("the inherited value came from a setting that this list changes".into())
                }
            };
            let message = match wanted.cause {
                Cause::Copy(_) => format!("`{key}`"),
                _ => settings([(key, wanted.value)]),
            };
            let note = self.note_list(Action::Added, list, message);
            (note.key, note.reason) = (Some(key.to_owned()), reason);
        }
        added.iter().map(Pair::from).collect()
    }
}

/// What to write over a stale option, since a list cannot take an inherited one away.
fn undoing<'j>(stale: &Wanted<'j>, meaning: &Meaning<'j>) -> Option<Wanted<'j>> {
    let option = stale.option;
    let value = option.default.or((option.value_type == ValueType::Boolean).then_some("false"))?;
    let has_effect = option.scope.role().is_none_or(|role| meaning.around.roles.contains(role));
    (has_effect && !is_same(option, value, stale.value)).then_some(Wanted {
        option,
        value,
        cause: Cause::Undoing,
    })
}

/// "`a = 1`, `b = 2`".
pub(super) fn settings<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let pairs: Vec<_> =
        pairs.into_iter().map(|(key, value)| format!("`{key} = {value}`")).collect();
    pairs.join(", ")
}

impl<'j> From<&Wanted<'j>> for Pair<'j> {
    fn from(wanted: &Wanted<'j>) -> Self {
        Self { key: wanted.option.key, value: Some(wanted.value) }
    }
}
