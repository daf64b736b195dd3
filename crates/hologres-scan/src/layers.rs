//! Merges each list with those under it, as LIKE, ALTER, catalogs and hints do.

use hologres_core::Catalog;

use crate::{Base, Entry, Job, LayerKind, ListId};

/// Keys that the catalog does not list are handed down only while a list has fewer entries than
/// this. That bounds every merged list, so a chain of any length takes linear time.
const MOST_INHERITED: usize = 200;

/// An entry, by the list that it is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntryId {
    /// The list.
    pub list: ListId,
    /// The place among its entries.
    pub index: usize,
}

/// The options in effect under and with each list of a job.
#[derive(Debug)]
pub struct Layers<'j> {
    catalog: &'j Catalog,
    job: &'j Job<'j>,
    /// The merged options of each list that another builds on; empty if no list does.
    merged: Vec<Option<Merged>>,
}

#[derive(Debug, Clone)]
struct Merged {
    entries: Vec<EntryId>,
    is_partial: bool,
}

impl<'j> Layers<'j> {
    /// Merges the lists of `job`.
    pub fn new(catalog: &'j Catalog, job: &'j Job<'j>) -> Self {
        let mut layers = Self { catalog, job, merged: Vec::new() };
        // A base comes before its list, and its own base was merged when it was passed.
        for base in job.lists.iter().filter_map(|list| list.base.list()) {
            layers.merged.resize(job.lists.len(), None);
            if layers.merged[base.0].is_none() {
                let entries = layers.in_effect(base);
                layers.merged[base.0] =
                    Some(Merged { entries, is_partial: layers.is_partial(base) });
            }
        }
        layers
    }

    /// The entry itself.
    pub fn entry(&self, id: EntryId) -> &'j Entry<'j> {
        &self.job[id.list].options.entries[id.index]
    }

    /// The entries in effect before `list` is laid over them.
    pub fn under(&self, list: ListId) -> &[EntryId] {
        self.base(list).map_or(&[], |merged| &merged.entries)
    }

    /// The entries in effect with `list` on top, one for each key.
    pub fn in_effect(&self, list: ListId) -> Vec<EntryId> {
        let mut entries = self.under(list).to_vec();
        for (index, entry) in self.job[list].options.entries.iter().enumerate() {
            let key = &*entry.key.text;
            if self.job[list].kind == LayerKind::Reset {
                entries.retain(|&id| self.entry(id).key.text != key);
                continue;
            }
            entries.retain(|&id| !self.entry(id).key.text.eq_ignore_ascii_case(key));
            if entries.len() < MOST_INHERITED || is_listed(self.catalog, key) {
                entries.push(EntryId { list, index });
            }
        }
        entries
    }

    /// Whether options that the text does not show may be in effect with `list` on top.
    pub fn is_partial(&self, list: ListId) -> bool {
        self.job[list].options.has_gaps
            || matches!(self.job[list].base, Base::Unseen | Base::Catalog(_))
            || self.base(list).is_some_and(|merged| merged.is_partial)
    }

    fn base(&self, list: ListId) -> Option<&Merged> {
        self.merged[self.job[list].base.list()?.0].as_ref()
    }
}

/// Whether the catalog names this very key, old or new, and not only a family that it is in.
pub(crate) fn is_listed(catalog: &Catalog, key: &str) -> bool {
    catalog.option(key).is_some_and(|option| !option.is_open_ended())
        || catalog.legacy_key(key).is_some()
}
