//! Migrates `ALTER … RESET`, which on VVR 11 would bring back the new default and not the old.

use hologres_core::{Carry, LegacyKey};

use super::edit::{self, Fate};
use super::meaning::{Cause, Meaning, Wanted};
use super::plan::Stale;
use super::survey::Ground;
use super::{Action, Migrator};
use crate::EntryId;

impl<'j> Migrator<'j> {
    pub(super) fn rewrite_reset(
        &mut self,
        meaning: &Meaning<'j>,
        stale: &[Stale<'j>],
        added: &[Wanted<'j>],
    ) {
        let list = &self.job[meaning.list];
        let mut fates = Vec::new();
        for (index, entry) in list.options.entries.iter().enumerate() {
            let id = EntryId { list: meaning.list, index };
            let Some(old) = self.catalog.legacy_key(&entry.key.text) else {
                let option = self.catalog.option(&entry.key.text);
                if meaning.around.ground == Ground::Unseen
                    && option.is_some_and(|it| self.is_pinned(it.key))
                {
                    self.refuse_reset(id);
                }
                fates.push(Fate::Keep);
                continue;
            };
            let ended = stale.iter().filter(|&&(cause, _)| cause == index);
            let ended: Vec<_> = ended.map(|(_, it)| it.option.key).collect();
            let is_its_default = |it: &Wanted<'_>| match it.cause {
                Cause::Default(flip) => flip.old == Some(old.key),
                _ => false,
            };
            fates.push(match meaning.around.ground {
                _ if !ended.is_empty() => self.rename(id, old, ended),
                Ground::Unseen => self.reset_unseen(id, old),
                _ if old.carry == Carry::Dropped => self.drop_retired(id, old),
                _ if added.iter().any(is_its_default) => {
                    self.drop_entry(id, old, "its old default is set instead")
                }
                _ => self.drop_entry(id, old, "no option of VVR 11 needs resetting for it"),
            });
        }
        let set = self.add(meaning.list, added);
        if !edit::rewrite_reset(self.job, list, fates, set, &mut self.edits) {
            let message = "this RESET must become a SET, but a comment is in the way".to_owned();
            self.note_list(Action::Refused, meaning.list, message)
                .because("move the comment from between RESET and its parenthesis");
        }
    }

    fn reset_unseen(&mut self, id: EntryId, old: &'static LegacyKey) -> Fate<'j> {
        let chooses_defaults = self.is_from_8() && old.key == self.facts.property_version_1.0;
        match (old.carry, old.replaced_by) {
            (Carry::Copied, &[key]) if !self.is_pinned(key) => self.rename(id, old, vec![key]),
            (Carry::Dropped, _) if !chooses_defaults => self.drop_retired(id, old),
            _ => {
                self.refuse_reset(id);
                Fate::Keep
            }
        }
    }

    /// Whether the option's old default has to be written out.
    fn is_pinned(&self, option: &str) -> bool {
        self.is_from_8() && self.catalog.flipped.contains(&option)
    }

    fn refuse_reset(&mut self, id: EntryId) {
        let key = &self.layers.entry(id).key.text;
        let message =
            format!("what resetting `{key}` does depends on a definition that is elsewhere");
        self.note_entry(Action::Refused, id, message)
            .because("use SET with the value that is meant");
    }
}
