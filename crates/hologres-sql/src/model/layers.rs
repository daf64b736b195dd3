//! Merges each list with those under it, as LIKE, ALTER, catalogs and hints do.

use hologres_core::Catalog;

use super::connector;
use super::{Base, Connector, EntryId, JobId, List, ListId, Model, ObjectId, ObjectKind};
use crate::syntax::{LayerKind, Options};

/// Keys that the catalog does not list are handed down only while a list has fewer entries than
/// this. That bounds every merged list, so a chain of any length takes linear time.
const MOST_INHERITED: usize = 200;

/// Adds a list on top of `base`.
pub(super) fn push<'a>(
    model: &mut Model<'a>,
    (job, kind, options): (JobId, LayerKind, &'a Options<'a>),
    object: Option<ObjectId>,
    base: Base,
) -> ListId {
    let under = base.list();
    if let Some(under) = under.filter(|&under| model[under].merged.is_none()) {
        model[under].merged = Some(in_effect(model, under));
    }
    let holder = object.and_then(|object| model[object].catalog);
    let is_table = object.is_some_and(|object| model[object].kind == ObjectKind::Table);
    let mut list = List {
        job,
        kind,
        options,
        object,
        base,
        connector: Connector::Unknown,
        is_ours: false,
        is_in_catalog: is_table
            && (holder.is_some_and(|catalog| model[catalog].connector != Connector::Other)
                || matches!(base, Base::Catalog(_))
                || under.is_some_and(|under| model[under].is_in_catalog)),
        is_dropped: false,
        is_partial: options.has_gaps
            || base == Base::Unseen
            || under.is_some_and(|under| model[under].is_partial),
        merged: None,
    };
    list.connector = connector::of_list(model, &list);
    model.lists.push(list);
    ListId(model.lists.len() - 1)
}

/// The entries in effect with `list` on top, one for each key.
pub(super) fn in_effect(model: &Model<'_>, list: ListId) -> Vec<EntryId> {
    let mut entries = model.under(list).to_vec();
    for (index, entry) in model[list].options.entries.iter().enumerate() {
        let key = &*entry.key.text;
        if model[list].kind == LayerKind::Reset {
            entries.retain(|&id| model.entry(id).key.text != key);
            continue;
        }
        entries.retain(|&id| !model.entry(id).key.text.eq_ignore_ascii_case(key));
        if entries.len() < MOST_INHERITED || is_listed(model.catalog, key) {
            entries.push(EntryId { list, index });
        }
    }
    entries
}

/// Whether the catalog names this very key, old or new, and not only a family that it is in.
pub(crate) fn is_listed(catalog: &Catalog, key: &str) -> bool {
    catalog.option(key).is_some_and(|option| !option.is_open_ended())
        || catalog.legacy_key(key).is_some()
}
