//! Gives each list its roles: by every use in the project, by the user's word, and by its keys.

use std::collections::BTreeMap;

use hologres_core::{Arg, Carry, Catalog, Role, Roles};

use super::draft::Drafts;
use super::survey::{Root, Usages};
use super::{Action, Note, Request, Runtime};
use crate::model::{ListId, Model, ObjectId, ObjectKind, Resolved};
use crate::syntax::{Entry, LayerKind};

hologres_core::messages! {
    "message.migrate_roles":
    unknown() = "neither a query nor a key shows what this table is for";
    name_it() = "name the files that use it too, or say so with `--role TABLE=ROLE`, where ROLE is `source`, `sink`, `lookup` or several joined by `+`";
    by_keys(roles) = "only keys suggest the {roles|role|roles} {roles}, and a job that is out of sight may use the table in yet another";
    confirm() = "name the files that use it too, or give all its roles with `--role TABLE=ROLE`";
    hidden() = "a template or a variable may hide a use of the table, so it gets the old defaults of every role";
    narrow() = "to write fewer, give its roles with `--role TABLE=ROLE`";
}

const ALL: Roles = Roles::UNKNOWN.with(Role::Source).with(Role::Sink).with(Role::Lookup);

/// What shows the roles of a table.
#[derive(Clone, Copy, Default)]
struct Evidence {
    uses: Roles,
    /// The roles of the tables that are made from it with LIKE.
    heirs: Roles,
    /// What its own keys suggest, but for those that VVR 11 has dropped: people copy them anywhere.
    live_keys: Roles,
    /// What all its keys suggest, inherited ones included.
    all_keys: Roles,
    is_template: bool,
    /// Whether it has a definition that takes old defaults.
    is_defined: bool,
}

pub(super) fn assign(
    model: &Model<'_>,
    usages: &mut Usages,
    request: &Request<'_>,
    drafts: &mut Drafts<'_>,
) {
    let mut evidence = evidence(model, usages);
    let mut by_object = vec![Roles::UNKNOWN; model.objects.len()];
    for (index, object) in model.objects.iter().enumerate().rev() {
        let own = evidence[index];
        let (roles, doubt) = roles_of(model, ObjectId(index), own, request);
        drafts.extend(doubt.filter(|_| own.is_defined && request.from == Runtime::Vvr8));
        by_object[index] = roles;
        if let Some(template) = object.like.map(|it| &mut evidence[it.0]) {
            template.heirs = template.heirs.union(roles).union(own.heirs);
        }
    }
    let mut by_use = vec![Roles::UNKNOWN; model.lists.len()];
    for each in &model.uses {
        if let Some(list) = each.list {
            by_use[list.0] = by_use[list.0].union(each.roles);
        }
    }
    let mut by_heirs = vec![Roles::UNKNOWN; model.lists.len()];
    // Heirs come after their base, so each list has heard from all of its own by its turn.
    for id in model.list_ids().rev() {
        let (list, Some(usage)) = (&model[id], &mut usages.0[id.0]) else { continue };
        let own = match list.object {
            Some(object) if list.kind != LayerKind::Hint => by_object[object.0],
            _ => by_use[id.0],
        };
        usage.roles = if own.is_unknown() { by_heirs[id.0] } else { own };
        usage.pinned = if list.is_dropped { Roles::UNKNOWN } else { own };
        if let Some(base) = list.base.list() {
            by_heirs[base.0] = by_heirs[base.0].union(usage.roles);
        }
    }
}

pub(super) fn refuse_unknown(model: &Model<'_>, list: ListId) -> Note {
    Note::on_list(Action::Refused, model, list, unknown()).because(name_it())
}

/// The roles of an object, and a warning if they are a guess.
fn roles_of(
    model: &Model<'_>,
    id: ObjectId,
    evidence: Evidence,
    request: &Request<'_>,
) -> (Roles, Option<Note>) {
    let (object, Evidence { uses, heirs, live_keys, all_keys, is_template, .. }) =
        (&model[id], evidence);
    let warn = |message| Note::on_object(Action::Warning, model, id, message);
    if object.kind == ObjectKind::Catalog {
        return (ALL, None);
    }
    let given = request.roles.iter().filter(|(name, _)| object.is_named(name));
    if let Some(given) = given.map(|&(_, roles)| roles).reduce(Roles::union) {
        return (uses.union(given), None);
    }
    if object.has_hidden_uses && evidence.is_defined && request.from == Runtime::Vvr8 {
        return (ALL, (uses != ALL).then(|| warn(hidden()).because(narrow())));
    }
    // Other jobs may use a shared table, and a program may use its own without SQL.
    let is_open =
        object.is_shared || object.has_hidden_uses || model[object.job].file.source().is_host();
    let unexplained = live_keys.iter().filter(|&role| !heirs.contains(role)).collect();
    let mut roles = if is_open { uses.union(unexplained) } else { uses };
    if roles.is_unknown() && !is_template {
        roles = all_keys;
    }
    let guessed: Vec<_> = roles.iter().filter(|&it| !uses.contains(it)).map(Role::name).collect();
    if guessed.is_empty() {
        return (roles, None);
    }
    (roles, Some(warn(by_keys(Arg::all_of(&guessed))).because(confirm())))
}

/// For each object.
fn evidence(model: &Model<'_>, usages: &Usages) -> Vec<Evidence> {
    // Every reading of a file makes objects of its own, and all need the same edits.
    let place = |id: ObjectId| model.place(model[id].job, model[id].name_span);
    let mut by_place: BTreeMap<_, Evidence> = BTreeMap::new();
    for (index, object) in model.objects.iter().enumerate() {
        let evidence = by_place.entry(place(ObjectId(index))).or_default();
        evidence.uses = evidence.uses.union(object.roles);
    }
    for (id, usage) in usages.iter() {
        let list = &model[id];
        let Some(object) = list.object.filter(|_| list.kind != LayerKind::Hint) else { continue };
        let evidence = by_place.entry(place(object)).or_default();
        let is_latest = model[object].latest == Some(id);
        let in_effect = if is_latest { Resolved::of_list(model, id, ALL).ids } else { Vec::new() };
        for entry in in_effect {
            let (owner, entry) = (model[entry.list].object, model.entry(entry));
            let Some(role) = role_of(model.catalog, entry) else { continue };
            let old = model.catalog.legacy_key(&entry.key.text);
            if owner == Some(object) && old.is_none_or(|it| it.carry != Carry::Dropped) {
                evidence.live_keys = evidence.live_keys.with(role);
            }
            if owner.is_some_and(|it| model[it].kind != ObjectKind::Catalog) {
                evidence.all_keys = evidence.all_keys.with(role);
            }
        }
        evidence.is_template |= usage.is_template;
        evidence.is_defined |= list.kind == LayerKind::Create && usage.root == Root::Table;
    }
    (0..model.objects.len()).map(|index| by_place[&place(ObjectId(index))]).collect()
}

/// The one role for which an entry makes sense, if there is only one.
fn role_of(catalog: &Catalog, entry: &Entry<'_>) -> Option<Role> {
    let Some(old) = catalog.legacy_key(&entry.key.text) else {
        let option = catalog.option(&entry.key.text)?;
        return option.scope.role().filter(|_| option.also_for.is_none());
    };
    if let &[role] = catalog.migration.key(old.key)?.roles {
        return Some(role);
    }
    let roles = roles_that_convert(catalog, old.key, catalog.old_word(old, &entry.value.text)?);
    roles.iter().next().filter(|&role| roles == role.into())
}

/// The roles in which an old key is the main one of a conversion, with this value.
pub(super) fn roles_that_convert(catalog: &Catalog, key: &str, word: &str) -> Roles {
    catalog.conversions.iter().filter(|it| it.old[0] == (key, word)).map(|it| it.role).collect()
}
