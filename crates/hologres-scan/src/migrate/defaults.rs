//! Tells which of the defaults that changed matter to a list, and asks for the old ones.

use hologres_core::{Carry, ChangedDefault, Condition, Rule, RuleKind};

use super::meaning::{Cause, Meaning};
use super::survey::Ground;
use super::{Action, Migrator};
use crate::{LayerKind, ObjectKind};

impl<'j> Migrator<'j> {
    pub(super) fn pin(&mut self, flip: &'static ChangedDefault, meaning: &mut Meaning<'j>) {
        if !self.is_left_to_default(flip, meaning) {
            return;
        }
        let is_off = self.is_switched_off(flip, meaning);
        // Hints in any number of other jobs may switch on what a catalog leaves off.
        let object = self.job[meaning.list].object;
        let is_catalog = object.is_some_and(|it| self.job[it].kind == ObjectKind::Catalog);
        match flip.was.under(meaning.baseline) {
            Some(value) if is_catalog || !is_off => {
                self.want(flip.option, value, Cause::Default(flip), meaning);
            }
            None if !is_off => {
                let (old, (key, word)) =
                    (flip.old.unwrap_or(flip.option), self.facts.property_version_1);
                let message = format!("the default of `{old}` under `{key} = {word}` is not known");
                self.note_list(Action::Refused, meaning.list, message)
                    .because(format!("write `{old}` with the value that the job runs with"));
            }
            _ => {}
        }
    }

    /// Whether the default is for one of the list's roles, and nothing written takes its place.
    pub(super) fn is_left_to_default(
        &self,
        change: &ChangedDefault,
        meaning: &Meaning<'j>,
    ) -> bool {
        let is_settled = change.unless.is_some_and(|(key, word)| {
            meaning.written(key).is_some_and(|id| {
                let text = &*self.layers.entry(id).value.text;
                word.map_or(!text.is_empty(), |word| text.eq_ignore_ascii_case(word))
            })
        });
        change.roles.iter().any(|&role| meaning.around.pinned.contains(role))
            && !is_settled
            && !meaning.decides(change.option)
    }

    pub(super) fn is_switched_off(&self, change: &ChangedDefault, meaning: &Meaning<'j>) -> bool {
        change
            .when
            .is_some_and(|(key, word)| self.old_word(key, meaning).is_some_and(|it| it != word))
    }

    /// Whether a rule gives the option no effect, and no list can come on top to change that.
    pub(super) fn is_idle(&self, option: &str, meaning: &Meaning<'j>) -> bool {
        let list = &self.job[meaning.list];
        let is_temporary = list.object.is_some_and(|it| self.job[it].is_temporary);
        let is_last = list.kind == LayerKind::Hint || (is_temporary && !meaning.around.has_heirs);
        let is_unmet = |condition: &Condition| match *condition {
            Condition::Is { key, values } => {
                let flip = self.facts.flips.iter().find(|flip| flip.option == key);
                let old = flip.and_then(|flip| self.catalog.legacy_key(flip.old?));
                let old = old.filter(|old| old.carry == Carry::Copied);
                old.and_then(|old| self.old_word(old.key, meaning))
                    .is_some_and(|it| !values.contains(&it))
            }
            _ => false,
        };
        let switches_off = |rule: &Rule| {
            rule.kind == RuleKind::NoEffectUnless
                && rule.subjects.iter().any(|it| it.key == option && it.values.is_empty())
                && rule.alternatives.iter().all(|it| it.all.iter().any(is_unmet))
        };
        is_last
            && self.is_from_8()
            && meaning.around.ground != Ground::Unseen
            && self.catalog.rules.iter().any(switches_off)
    }
}
