//! Warns of what a migration leaves alone, because it cannot see it or does not know it.

use std::collections::BTreeSet;

use hologres_core::Roles;

use super::draft::Drafts;
use super::survey::{Root, Usages};
use super::{Action, Note, Runtime};
use crate::mask::key_is_harmless;
use crate::model::{Connector, EntryId, ListId, Model, ObjectId, ObjectKind};
use crate::syntax::Entry;

hologres_core::messages! {
    "message.migrate_unseen":
    unknown_key(key) = "`{key}` is not listed for either runtime, and stays as it is";
    meant(option) = "VVR 11 may reject it; did you mean `{option}`?";
    remove() = "VVR 11 may reject it; remove it unless you know that it is read";
    example() = "examples in a document are not migrated";
    by_hand() = "bring it up to date by hand";
    ignored() = "Flink ignores this hint, so it stays as it is";
    see_check() = "the job runs without these options; `hologres-with check` says why";
    not_ours() = "nothing shows that these options are for Hologres, so they stay as they are";
    say_so() = "if they are, say so with `--catalog NAME` or `--role TABLE=ROLE`";
    catalog() = "this catalog is defined elsewhere, so the old defaults of its tables are not written";
    migrate_catalog() = "migrate its `CREATE CATALOG` too, best in the same run";
    table() = "some options of this table are defined elsewhere, so its old defaults are not written";
    migrate_table() = "migrate that definition too, best in the same run";
    some_catalog() = "this catalog is defined elsewhere";
    if_ours() = "if it is a Hologres catalog, migrate its `CREATE CATALOG` too";
}

pub(super) fn warn(model: &Model<'_>, usages: &Usages, from: Runtime, drafts: &mut Drafts<'_>) {
    for list in model.list_ids() {
        match usages[list] {
            Some(usage) => drafts.extend(unknown_keys(model, list, usage.roles)),
            None => drafts.extend(skipped(model, list)),
        }
    }
    if from == Runtime::Vvr8 {
        drafts.extend(definitions(model, usages));
    }
}

fn unknown_keys(model: &Model<'_>, list: ListId, roles: Roles) -> Vec<Note> {
    let (catalog, options) = (model.catalog, model[list].options);
    let warn = |(index, entry): (usize, &Entry<'_>)| {
        let key = &*entry.key.text;
        let is_unknown = catalog.option(key).is_none()
            && catalog.legacy_key(key).is_none()
            && !model[model[list].job].file.settings.is_extra_key(key)
            && key_is_harmless(catalog, options, entry);
        is_unknown.then(|| {
            let reason = catalog.nearest_option(key, roles).map_or_else(remove, |it| meant(it.key));
            let id = EntryId { list, index };
            Note::on_entry(Action::Warning, model, id, unknown_key(key)).because(reason)
        })
    };
    options.entries.iter().enumerate().filter_map(warn).collect()
}

/// Reports the old keys that stay because their list may not reach the Hologres connector.
fn skipped(model: &Model<'_>, id: ListId) -> Option<Note> {
    let list = &model[id];
    let mut keys = list.options.entries.iter().map(|entry| &entry.key.text);
    if list.connector == Connector::Other || !keys.any(|it| model.catalog.legacy_key(it).is_some())
    {
        return None;
    }
    let (message, reason) = match list.is_ignored() {
        _ if model[list.job].file.source().is_fragment() => (example(), by_hand()),
        true => (ignored(), see_check()),
        false => (not_ours(), say_so()),
    };
    Some(Note::on_list(Action::Warning, model, id, message).because(reason))
}

fn definitions(model: &Model<'_>, usages: &Usages) -> Vec<Note> {
    let mut certain = BTreeSet::new();
    for (list, _) in usages.iter().filter(|(_, it)| it.root == Root::Unseen) {
        if let (Some(table), None) = (model[list].object, model[list].base.list()) {
            let origin = model[table].like.unwrap_or(table);
            certain.insert(model[origin].catalog.unwrap_or(origin));
        }
    }
    // A table that spells out its connector and address takes nothing from its catalog.
    let stands_alone = |list: ListId| {
        model[list].connector == Connector::Other
            || usages[list].is_some_and(|it| it.root == Root::Table)
    };
    let dependent = model.objects.iter().filter(|it| !it.definition.is_some_and(stands_alone));
    let possible: BTreeSet<_> = dependent.filter_map(|it| it.catalog).collect();
    let warn = |id: ObjectId| {
        let (object, is_certain) = (&model[id], certain.contains(&id));
        let is_outside_catalog = object.kind == ObjectKind::Catalog && object.definition.is_none();
        let (message, reason) = match is_outside_catalog {
            _ if model[object.job].file.source().is_fragment() => return None,
            true if is_certain || object.connector == Connector::Hologres => {
                (catalog(), migrate_catalog())
            }
            true if possible.contains(&id) => (some_catalog(), if_ours()),
            false if is_certain => (table(), migrate_table()),
            _ => return None,
        };
        Some(Note::on_object(Action::Warning, model, id, message).because(reason))
    };
    (0..model.objects.len()).map(ObjectId).filter_map(warn).collect()
}
