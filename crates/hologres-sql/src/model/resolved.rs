//! The options in effect at one place, in the form that core's checker and evaluator take.

use std::rc::Rc;

use hologres_core::{Catalog, Entry, Given, InEffect, ListKind, Origin, Roles, Target};

use super::connector::{Naming, find_naming, gives_hologres_away};
use super::ids::*;
use super::layers::{in_effect, is_listed};
use super::types::*;
use crate::syntax::LayerKind;

/// No rule compares a longer value, and every heir of a list would read it again.
const LONGEST_INHERITED_VALUE: usize = 256;

/// A list merged with those under it, and what is known about its table.
pub struct Resolved<'a> {
    catalog: &'a Catalog,
    /// The table's kind, roles, key and versions.
    pub target: Target,
    /// The entries, lowest layer first. An inherited one may be overridden by a later one.
    pub entries: Vec<Entry<'a>>,
    /// Where each of them is written.
    pub ids: Vec<EntryId>,
}

impl<'a> Resolved<'a> {
    /// The options at a use of a table.
    pub fn at_use(model: &Model<'a>, at: &Use<'_>) -> Self {
        let mut resolved = Self::gather(model, at.list, at.job);
        let kind = kind_of(model, at.object, at.list);
        let primary_key = model[at.shape].has_key();
        resolved.target = Target { kind, roles: at.roles, primary_key, ..resolved.target };
        resolved
    }

    /// The options of an object at the end of its own job, with the roles of all its uses.
    pub fn of_object(model: &Model<'a>, id: ObjectId) -> Self {
        let object = &model[id];
        let defaults = object.catalog.and_then(|catalog| model[catalog].latest);
        let list = match object.latest {
            Some(list) if !model[list].is_dropped => Some(list),
            _ => defaults.filter(|&list| model[list].connector == Connector::Hologres),
        };
        let access = Access::Write { columns: &[], query: None };
        let Object { job, name_span: span, roles, shape, .. } = *object;
        Self::at_use(model, &Use { job, span, object: id, roles, list, shape, access })
    }

    /// The options with `list` on top, for a table with these roles.
    pub fn of_list(model: &Model<'a>, list: ListId, roles: Roles) -> Self {
        let mut resolved = Self::gather(model, Some(list), model[list].job);
        resolved.target.roles = roles;
        if let Some(object) = model[list].object {
            resolved.target.kind = kind_of(model, object, Some(list));
            resolved.target.primary_key = model[model[object].shape].has_key();
        }
        resolved
    }

    /// Evaluates the options. The indexes that it gives are those of [`entries`](Self::entries).
    pub fn in_effect(&self) -> InEffect<'a> {
        InEffect::new(self.catalog, &self.target, &self.entries)
    }

    fn gather(model: &Model<'a>, top: Option<ListId>, job: JobId) -> Self {
        let (catalog, settings) = (model.catalog, &model[job].file.settings);
        let target = Target {
            partial: model[job].file.source().is_fragment()
                || top.is_none_or(|top| {
                    model[top].is_partial || model[top].connector == Connector::Unknown
                }),
            vvr: settings.vvr,
            hologres: settings.hologres,
            ..Target::table(Roles::UNKNOWN, Origin::Sql)
        };
        let mut resolved = Self { catalog, target, entries: Vec::new(), ids: Vec::new() };
        let Some(top) = top else { return resolved };
        let (list, ids) = (&model[top], &mut resolved.ids);

        let is_reset = list.kind == LayerKind::Reset;
        if is_reset {
            *ids = in_effect(model, top);
        } else {
            ids.reserve(model.under(top).len() + list.options.entries.len());
            ids.extend(model.under(top));
        }
        ids.retain(|&id| {
            let key = &model.entry(id).key.text;
            let is_listed = is_listed(catalog, key);
            // An inherited key that nobody knows may be a slip for any option.
            resolved.target.partial |=
                !is_listed && catalog.option(key).is_none() && !settings.is_extra_key(key);
            is_listed
        });
        for (index, entry) in list.options.entries.iter().enumerate().filter(|_| !is_reset) {
            if list.connector == Connector::Hologres || may_be_ours(catalog, &entry.key.text) {
                ids.push(EntryId { list: top, index });
            }
        }

        let kind = model.object_kind(top);
        let misspelt = find_naming(list, kind)
            .filter(|(_, naming)| matches!(naming, Naming::MisspeltKey | Naming::MisspeltValue))
            .map(|(index, _)| EntryId { list: top, index });
        resolved.entries.extend(ids.iter().map(|&id| {
            let entry = model.entry(id);
            let (key, value) = (&*entry.key.text, &*entry.value.text);
            let is_unknown = (id.list != top && value.len() > LONGEST_INHERITED_VALUE)
                || is_placeholder(catalog, key, value);
            // A misspelt connector has its own finding, and stands for the right one here.
            let is_misspelt = Some(id) == misspelt;
            Entry {
                key: if is_misspelt { kind.connector_key() } else { key },
                value: if is_unknown { Given::RunTime } else { Given::Text(value) },
                layer: id.list.0 as u32,
                unlisted: is_misspelt || settings.is_extra_key(key),
            }
        }));
        resolved
    }
}

fn kind_of(model: &Model<'_>, object: ObjectId, top: Option<ListId>) -> ListKind {
    let is_in_catalog = match top {
        Some(top) => model[top].is_in_catalog || model.object_kind(top) == ObjectKind::Catalog,
        None => model[object].catalog.is_some(),
    };
    match model[object].kind {
        ObjectKind::Catalog => ListKind::Catalog,
        ObjectKind::Database => ListKind::Database,
        ObjectKind::Table if is_in_catalog => ListKind::CatalogTable,
        ObjectKind::Table => ListKind::Table,
    }
}

/// Whether to judge a key of a list that may be another connector's.
fn may_be_ours(catalog: &Catalog, key: &str) -> bool {
    is_listed(catalog, key)
        || gives_hologres_away(catalog, key)
        || catalog.twin(key).is_some()
        || catalog.nearest_option(key, Roles::UNKNOWN).is_some()
}

/// Whether a value is or holds a `<hint>` from a template. A password may hold anything.
pub(crate) fn is_placeholder(catalog: &Catalog, key: &str, value: &str) -> bool {
    if memchr::memchr(b'<', value.as_bytes()).is_none() {
        return false;
    }
    let is_name = |text: &str| {
        let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
        text.starts_with(char::is_alphabetic) && text.chars().all(is_in_name)
    };
    let mut hints = value.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    matches!(value.trim_ascii().as_bytes(), [b'<', _, .., b'>'])
        || (hints.any(is_name) && !catalog.option(key).is_some_and(|option| option.secret))
}

/// A use of a Hologres table, with its options evaluated.
pub struct HologresUse<'a> {
    /// The use.
    pub id: UseId,
    /// Its options.
    pub options: Rc<InEffect<'a>>,
    /// Where the entries that `options` counts are written.
    pub ids: Rc<[EntryId]>,
}

impl HologresUse<'_> {
    /// The entry that sets an option, under its own key or an old one.
    pub fn entry(&self, key: &str) -> Option<EntryId> {
        self.options.entry(key).map(|index| self.ids[index])
    }
}

/// Every use of a Hologres table, in order. Uses that are alike share their options.
pub fn hologres_uses<'a>(model: &Model<'a>) -> Vec<HologresUse<'a>> {
    let likeness = |at: &Use<'_>| {
        let settings = &model[at.job].file.settings;
        (
            kind_of(model, at.object, at.list),
            at.roles,
            model[at.shape].has_key(),
            settings.vvr,
            settings.hologres,
        )
    };
    let mut uses: Vec<HologresUse<'a>> = Vec::with_capacity(model.uses.len());
    // For each list, where in `uses` each way of using it came first.
    let mut firsts = vec![Vec::new(); model.lists.len()];
    for (id, at) in model.uses.iter().enumerate().map(|(index, at)| (UseId(index), at)) {
        if model.connector_at(at) != Connector::Hologres {
            continue;
        }
        let mut earlier =
            at.list.iter().flat_map(|list| &firsts[list.0]).map(|&index: &usize| &uses[index]);
        let alike = earlier.find(|it| likeness(&model[it.id]) == likeness(at));
        if let Some(HologresUse { options, ids, .. }) = alike {
            uses.push(HologresUse { id, options: Rc::clone(options), ids: Rc::clone(ids) });
            continue;
        }
        if let Some(list) = at.list {
            firsts[list.0].push(uses.len());
        }
        let resolved = Resolved::at_use(model, at);
        uses.push(HologresUse {
            id,
            options: Rc::new(resolved.in_effect()),
            ids: resolved.ids.into(),
        });
    }
    uses
}
