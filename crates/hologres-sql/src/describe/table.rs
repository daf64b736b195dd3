//! The ways in which a project uses each table, and the section about each.

use std::collections::BTreeMap;

use hologres_core::{InEffect, ListKind, Message, Roles, Setting, Target};

use super::behaviour::behaviour;
use super::positions::Positions;
use super::rows::{Table, listed};
use super::section::{Detail, Section, Subject};
use crate::model::{Connector, JobId, ListId, Model, ObjectId, ObjectKind, Resolved, Use, UseId};
use crate::syntax::LayerKind;
use crate::{FileId, Span};

hologres_core::messages! {
    "message.table":
    table(name, facts) = "table {name} ({facts})";
    database(name, facts) = "database {name} ({facts})";
    catalog(name) = "catalog {name} (defaults for its tables)";
    pub nothing_to_show() = "no Hologres table; `--catalog` names a Hologres catalog that no file defines";
    unused() = "not used";
    primary_key() = "primary key";
    no_primary_key() = "no primary key";
    with_hint() = "with a hint";
    on_vvr_8() = "on VVR 8";
    unless_set_elsewhere() = "Options that no file in sight shows may change this.";
    either_runtime() = "It has keys of VVR 8, whose defaults differ from those of VVR 11; `--vvr` says which count.";
    dropped() = "Its catalog keeps none of the connector options that its definition sets.";
    broken() = "Flink cannot parse its options; `hologres-with check` says why.";
}

/// A table with one list on top.
pub(super) struct View {
    /// The job that it is shown with, and where its name is there.
    pub(super) home: JobId,
    span: Span,
    object: ObjectId,
    /// A use that stands for all with this list on top; none for the table as its file leaves it.
    at: Option<UseId>,
    roles: Roles,
}

impl View {
    pub(super) fn of_use(model: &Model<'_>, id: UseId) -> Self {
        let Use { job, span, object, roles, .. } = model[id];
        Self { home: job, span, object, at: Some(id), roles }
    }

    pub(super) fn of_object(model: &Model<'_>, id: ObjectId) -> Self {
        let object = &model[id];
        Self { home: object.job, span: object.name_span, object: id, at: None, roles: object.roles }
    }
}

/// The views that the wanted files define or use, in the order of their places. `is_run` tells for
/// each use whether a wanted job runs it, which it may do through a view in another file.
pub(super) fn views(
    model: &Model<'_>,
    is_wanted: &dyn Fn(FileId) -> bool,
    is_run: &[bool],
) -> Vec<View> {
    let is_wanted = |job: JobId| is_wanted(model[job].file.id);
    let mut used = BTreeMap::new();
    for (index, each) in model.uses.iter().enumerate() {
        let mut view = View::of_use(model, UseId(index));
        let object = &model[each.object];
        let is_its_own = each.list.is_none_or(|list| {
            model[list].kind != LayerKind::Hint
                && (model[list].job == object.job || model[list].object != Some(each.object))
        });
        if is_its_own && is_wanted(object.job) {
            (view.home, view.span) = (object.job, object.name_span);
        }
        if (is_wanted(view.home) || is_run[index])
            && model.connector_at(each) == Connector::Hologres
        {
            let settings = &model[each.job].file.settings;
            let key = (each.object, each.list, settings.vvr, settings.hologres);
            let view = used.entry(key).or_insert(view);
            view.roles = view.roles.union(each.roles);
        }
    }
    let mut views: Vec<_> = used.into_values().collect();
    for (index, object) in model.objects.iter().enumerate() {
        let is_unused = object.roles.is_unknown() && object.latest.is_some();
        if is_unused && object.connector == Connector::Hologres && is_wanted(object.job) {
            views.push(View::of_object(model, ObjectId(index)));
        }
    }
    views.sort_by_key(|view| (view.span.start, view.home));
    views
}

pub(super) fn section<'a>(
    model: &Model<'a>,
    positions: &Positions<'a>,
    view: &View,
    detail: Detail,
) -> Section {
    let (object, list) = (&model[view.object], view.at.and_then(|at| model[at].list));
    let resolved = match view.at {
        Some(at) => Resolved::at_use(model, &Use { roles: view.roles, ..model[at] }),
        None => Resolved::of_object(model, view.object),
    };
    // What is out of sight is taken to be at its default, and a sentence says so.
    let is_partial = resolved.target.partial || resolved.target.kind == ListKind::Database;
    let kind = if object.kind == ObjectKind::Database {
        ListKind::CatalogTable
    } else {
        resolved.target.kind
    };
    let target = Target { partial: false, kind, ..resolved.target };
    let options = InEffect::new(model.catalog, &target, &resolved.entries);

    let mut sentences = behaviour(&options);
    let is_told = !sentences.is_empty();
    let is_broken = |id: ListId| model[id].options.is_broken();
    let caveats = [
        (is_told && is_partial, unless_set_elsewhere as fn() -> Message),
        (is_told && suits_either_runtime(model, &resolved, &options), either_runtime),
        (has_dropped_options(model, view.object), dropped),
        (list.or(object.latest).is_some_and(is_broken), broken),
    ];
    sentences.extend(caveats.into_iter().filter(|&(holds, _)| holds).map(|(_, caveat)| caveat()));

    let (object, home, ids) = (view.object, view.home, &resolved.ids);
    let table = Table { model, positions, object, home, ids, options: &options };
    Section {
        subject: Subject::Object(model.place(view.home, view.span)),
        location: positions.location(view.home, view.span),
        heading: heading(model, view, list, &target),
        sentences,
        rows: table.rows(detail),
    }
}

fn heading(model: &Model<'_>, view: &View, list: Option<ListId>, target: &Target) -> Message {
    let object = &model[view.object];
    let roles = view.roles.words().unwrap_or_else(unused).into();
    let facts = [
        target.primary_key.map(|has_key| if has_key { primary_key() } else { no_primary_key() }),
        list.filter(|&list| model[list].kind == LayerKind::Hint).map(|_| with_hint()),
        target.is_vvr_8().then(on_vvr_8),
    ];
    let facts = listed(roles, facts);
    match object.kind {
        ObjectKind::Table => table(&*object.name, facts),
        ObjectKind::Database => database(&*object.name, facts),
        ObjectKind::Catalog => catalog(&*object.name),
    }
}

/// Whether something is unknown only because the runtime is.
fn suits_either_runtime(
    model: &Model<'_>,
    resolved: &Resolved<'_>,
    options: &InEffect<'_>,
) -> bool {
    let catalog = model.catalog;
    let is_open = |key: &&str| {
        options.value(key) == Setting::Unknown
            && catalog.option(key).is_some_and(|it| options.has_effect(it))
    };
    resolved.target.vvr.is_none()
        && resolved.entries.iter().any(|entry| catalog.legacy_key(entry.key).is_some())
        && catalog.flipped.iter().any(is_open)
}

fn has_dropped_options(model: &Model<'_>, object: ObjectId) -> bool {
    /// A longer list is not searched again for each hint on its table.
    const MOST_SEARCHED: usize = 200;
    let is_connectors = |key: &str| match model.catalog.option(key) {
        Some(option) => option.is_table_default(),
        None => model.catalog.legacy_key(key).is_some(),
    };
    let lists = [model[object].definition, model[object].latest].into_iter().flatten();
    lists.map(|list| &model[list]).filter(|list| list.is_dropped).any(|list| {
        list.options.entries.iter().take(MOST_SEARCHED).any(|entry| is_connectors(&entry.key.text))
    })
}
