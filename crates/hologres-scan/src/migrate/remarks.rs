//! Reports what a migration does not change but its user should know.

use std::collections::BTreeSet;

use super::meaning::Meaning;
use super::plan::settings;
use super::survey::Ground;
use super::{Action, Migrator};
use crate::{Connector, EntryId, LayerKind, ListId, ObjectId, ObjectKind, key_is_harmless};

impl<'j> Migrator<'j> {
    /// `remarked` holds the subjects that a list underneath has had a remark about.
    pub(super) fn remark_on_list(
        &mut self,
        meaning: &Meaning<'j>,
        remarked: &mut Vec<&'static str>,
    ) {
        self.remark_on_unknown_keys(meaning);
        if !self.is_from_8() {
            return;
        }
        self.remark_on_time_zones(meaning);
        if meaning.around.ground == Ground::Unseen {
            self.remark_on_switches(meaning);
        } else {
            self.remark_on_tuning(meaning, remarked);
        }
    }

    fn remark_on_unknown_keys(&mut self, meaning: &Meaning<'j>) {
        let (id, list) = (meaning.list, &self.job[meaning.list]);
        for (index, entry) in list.options.entries.iter().enumerate() {
            let key = &*entry.key.text;
            if self.catalog.option(key).is_none()
                && self.catalog.legacy_key(key).is_none()
                && !self.request.settings.is_extra_key(key)
                && key_is_harmless(self.catalog, list, entry)
            {
                let message = format!(
                    "`{}` is not listed for either runtime, and stays as it is",
                    key.escape_debug()
                );
                let reason = match self.catalog.nearest_option(key, meaning.around.roles) {
                    Some(meant) => format!("VVR 11 may reject it; did you mean `{}`?", meant.key),
                    None => {
                        "VVR 11 may reject it; remove it unless you know that it is read".to_owned()
                    }
                };
                self.note_entry(Action::Warning, EntryId { list: id, index }, message)
                    .because(reason);
            }
        }
    }

    fn remark_on_time_zones(&mut self, meaning: &Meaning<'j>) {
        let (key, word) = self.facts.zoned_timestamps;
        if self.old_word(key, meaning).is_some_and(|it| it != word) {
            return;
        }
        let list = &self.job[meaning.list];
        let has_column = list.kind == LayerKind::Create
            && list.object.is_some_and(|it| self.job[it].has_zoned_timestamp);
        let message = "the conversion of timestamps with a time zone changes".to_owned();
        let reason = self.english(self.facts.key(key).and_then(|it| it.note));
        match meaning.old_entry(key).filter(|id| id.list == meaning.list) {
            Some(id) => self.note_entry(Action::Warning, id, message).reason = reason,
            None if has_column => {
                self.note_list(Action::Warning, meaning.list, message).reason = reason
            }
            None => {}
        }
    }

    /// The definition may set what a hint switches on, so writing the old defaults would be a guess.
    fn remark_on_switches(&mut self, meaning: &Meaning<'j>) {
        let mut open = Vec::new();
        let mut switch = None;
        for flip in self.facts.flips {
            if let Some(id) = flip.when.and_then(|(key, _)| meaning.old_entry(key))
                && id.list == meaning.list
                && !self.is_switched_off(flip, meaning)
                && self.is_left_to_default(flip, meaning)
            {
                open.extend(flip.was.plain.map(|value| (flip.option, value)));
                switch = Some(id);
            }
        }
        if let Some(id) = switch {
            let key = &self.layers.entry(id).key.text;
            let message = format!("`{key}` switches on options whose defaults change");
            self.note_entry(Action::Warning, id, message).because(format!(
                "unless the migrated definition sets them, add {}",
                settings(open)
            ));
        }
    }

    fn remark_on_tuning(&mut self, meaning: &Meaning<'j>, remarked: &mut Vec<&'static str>) {
        let mut changes = Vec::new();
        for change in self.facts.tuning {
            if !remarked.contains(&change.option)
                && self.is_left_to_default(change, meaning)
                && !self.is_switched_off(change, meaning)
                && let Some(old) = change.was.under(meaning.baseline)
                && let Some(new) = self.catalog.option(change.option).and_then(|it| it.default)
                && old != new
            {
                remarked.push(change.option);
                changes.push(format!("`{}` from {old} to {new}", change.option));
            }
        }
        if !changes.is_empty() {
            let message = format!("the default changes for {}", changes.join(", "));
            self.note_list(Action::Tuning, meaning.list, message);
        }
    }

    pub(super) fn remark_on_job(&mut self) {
        self.remark_on_skipped_lists();
        if !self.is_from_8() {
            return;
        }
        self.remark_on_unseen_definitions();
        let defined = self.our_lists().into_iter().find(|(_, it)| it.ground == Ground::Table);
        if let Some((list, _)) = defined.filter(|_| self.job.has_hidden_uses) {
            let message = "a `${variable}` stands for a table or a query of this job".to_owned();
            self.note_list(Action::Warning, list, message)
                .because("name any role that it hides with `--role TABLE=ROLE`");
        }
    }

    /// Reports the old keys that stay because their list may not reach the Hologres connector.
    fn remark_on_skipped_lists(&mut self) {
        for (index, list) in self.job.lists.iter().enumerate() {
            let mut keys = list.options.entries.iter().map(|entry| &entry.key.text);
            if self.lists[index].is_some()
                || list.connector == Connector::Other
                || !keys.any(|key| self.catalog.legacy_key(key).is_some())
            {
                continue;
            }
            let [message, reason] = match list.kind {
                LayerKind::Ignored(_) => [
                    "Flink ignores this hint, so it stays as it is",
                    "the job runs without these options; `hologres-with check` says why",
                ],
                _ => [
                    "nothing shows that these options are for Hologres, so they stay as they are",
                    "if they are, say so with `--catalog NAME` or `--role TABLE=ROLE`",
                ],
            };
            self.note_list(Action::Warning, ListId(index), message.to_owned()).because(reason);
        }
    }

    fn remark_on_unseen_definitions(&mut self) {
        let job = self.job;
        let mut certain = BTreeSet::new();
        for (list, _) in self.our_lists().into_iter().filter(|(_, it)| it.ground == Ground::Unseen)
        {
            if let (Some(table), None) = (job[list].object, job[list].base.list()) {
                let origin = job[table].like.unwrap_or(table);
                certain.insert(job[origin].catalog.unwrap_or(origin));
            }
        }
        // A table that spells out its connector and address takes nothing from its catalog.
        let stands_alone = |list: ListId| {
            job[list].connector == Connector::Other
                || self.lists[list.0].is_some_and(|it| it.ground == Ground::Table)
        };
        let dependent = job.objects.iter().filter(|it| !it.definition.is_some_and(stands_alone));
        let possible: BTreeSet<_> = dependent.filter_map(|it| it.catalog).collect();
        for (index, object) in job.objects.iter().enumerate() {
            let id = ObjectId(index);
            let is_outside_catalog =
                object.kind == ObjectKind::Catalog && object.definition.is_none();
            let (message, reason) = match (object.kind, certain.contains(&id), object.connector) {
                (ObjectKind::Catalog, true, _) | (_, _, Connector::Hologres)
                    if is_outside_catalog =>
                {
                    (
                        "this catalog is defined elsewhere, so the old defaults of its tables are not written here",
                        "its `CREATE CATALOG` must be migrated too",
                    )
                }
                (_, true, _) => (
                    "some options of this table are defined elsewhere, so its old defaults are not written here",
                    "that definition must be migrated too",
                ),
                _ if is_outside_catalog && possible.contains(&id) => (
                    "this catalog is defined elsewhere",
                    "if it is a Hologres catalog, its `CREATE CATALOG` must be migrated too",
                ),
                _ => continue,
            };
            self.note(Action::Warning, Some(id), object.name_span, message.to_owned())
                .because(reason);
        }
    }
}
