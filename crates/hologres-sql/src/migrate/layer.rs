//! One list with those under it, as core's evaluator reads it on the runtime that it is for.

use hologres_core::{
    Baseline, Catalog, ChangedDefault, Given, InEffect, LegacyKey, ListKind, Message, OptionSpec,
    Target, Version,
};

use super::survey::{Root, Usage};
use super::{Action, Note, Runtime};
use crate::File;
use crate::model::{EntryId, List, ListId, Model, ObjectKind, Resolved};
use crate::syntax::LayerKind;

pub(super) const VVR_8: Version = Version::new(8, 0, u16::MAX);
const VVR_11: Version = Version::new(11, u16::MAX, 0);

pub(super) struct Layer<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) catalog: &'a Catalog,
    pub(super) id: ListId,
    pub(super) list: &'a List<'a>,
    pub(super) file: &'a File,
    pub(super) usage: Usage,
    pub(super) is_from_8: bool,
    pub(super) options: InEffect<'a>,
    /// The same without the values of variables, which may differ in another environment.
    pub(super) certain: InEffect<'a>,
    /// Where the entries that those count are written, lowest layer first.
    pub(super) ids: Vec<EntryId>,
}

/// An entry in effect under a key of VVR 8.
#[derive(Clone, Copy)]
pub(super) struct OldEntry<'a> {
    pub(super) id: EntryId,
    pub(super) key: &'static LegacyKey,
    pub(super) text: &'a str,
    /// Which of the key's listed values that is.
    pub(super) word: Option<&'static str>,
}

impl<'a> Layer<'a> {
    pub(super) fn new(model: &'a Model<'a>, id: ListId, usage: Usage, from: Runtime) -> Self {
        let (catalog, list, is_from_8) = (model.catalog, &model[id], from == Runtime::Vvr8);
        let Resolved { target, mut entries, ids, .. } = Resolved::of_list(model, id, usage.roles);
        // Over a definition that is out of sight, no key is known to be at its default on VVR 8.
        let vvr = if is_from_8 && usage.root != Root::Unseen { VVR_8 } else { VVR_11 };
        let kind = match (usage.root, target.kind) {
            (Root::Table, _) => ListKind::Table,
            (Root::Catalog, _) => ListKind::CatalogTable,
            (Root::Unseen, kind) => kind,
        };
        let target = Target { kind, partial: false, vvr: Some(vvr), ..target };
        // An old key is migrated even where the user has asked `check` to pass it.
        entries.iter_mut().for_each(|entry| entry.unlisted = false);
        let options = InEffect::new(catalog, &target, &entries);
        for (entry, &id) in entries.iter_mut().zip(&ids) {
            if variable_of(model, id).is_some() {
                entry.value = Given::RunTime;
            }
        }
        let target = Target { partial: usage.root == Root::Unseen, ..target };
        let (certain, file) = (InEffect::new(catalog, &target, &entries), model[list.job].file);
        Self { model, catalog, id, list, file, usage, is_from_8, options, certain, ids }
    }

    pub(super) fn old(&self, key: &str) -> Option<OldEntry<'a>> {
        let (id, key) = (self.ids[self.options.old_entry(key)?], self.catalog.legacy_key(key)?);
        let text = &*self.model.entry(id).value.text;
        Some(OldEntry { id, key, text, word: self.catalog.old_word(key, text) })
    }

    /// In written order.
    pub(super) fn old_entries(&self) -> Vec<OldEntry<'a>> {
        let mut all: Vec<_> =
            self.catalog.legacy.iter().filter_map(|it| self.old(it.key)).collect();
        all.sort_by_key(|old| old.id);
        all
    }

    /// The entry in effect under an option's own key.
    pub(super) fn written(&self, key: &str) -> Option<EntryId> {
        let is_it = |id: &EntryId| self.model.entry(*id).key.text.eq_ignore_ascii_case(key);
        self.ids.iter().copied().rfind(is_it)
    }

    pub(super) fn is_catalog(&self) -> bool {
        self.model.object_kind(self.id) == ObjectKind::Catalog
    }

    pub(super) fn baseline(&self) -> Baseline {
        self.options.baseline().unwrap_or(Baseline::Plain)
    }

    /// The VVR version that the job moves to, if that is known.
    pub(super) fn target_version(&self) -> Option<Version> {
        self.file.settings.vvr.filter(|vvr| !vvr.is_vvr_8())
    }

    /// Whether the option whose default changed is known not to matter, as the binlog is off.
    pub(super) fn is_switched_off(&self, change: &ChangedDefault) -> bool {
        change.when.is_some_and(|(key, word)| {
            let successor = self.catalog.legacy_key(key).and_then(|it| it.replaced_by.first());
            successor.and_then(|it| self.certain.word(it)).is_some_and(|it| it != word)
        })
    }

    /// Whether another option leaves this one without effect, or it is only for a template's heirs.
    pub(super) fn is_idle(&self, option: &OptionSpec) -> bool {
        self.is_from_8
            && self.usage.root != Root::Unseen
            && !(self.is_catalog() && self.catalog.flipped.contains(&option.key))
            && !self.usage.roles.is_unknown()
            && (option.suits(self.usage.roles) || self.usage.is_template)
            && !self.certain.has_effect(option)
    }

    /// Whether no list can come on top of this one.
    pub(super) fn is_last(&self) -> bool {
        let is_shared = self.list.object.is_some_and(|it| self.model[it].is_shared);
        self.list.kind == LayerKind::Hint || !(is_shared || self.usage.has_heirs)
    }

    pub(super) fn note(&self, action: Action, message: Message) -> Note {
        Note::on_list(action, self.model, self.id, message)
    }

    pub(super) fn note_on(&self, action: Action, id: EntryId, message: Message) -> Note {
        Note::on_entry(action, self.model, id, message)
    }
}

/// The variable that the entry's value was filled in from.
pub(super) fn variable_of<'a>(model: &Model<'a>, id: EntryId) -> Option<&'a str> {
    model[model[id.list].job].file.source().variable_at(model.entry(id).value.span)
}
