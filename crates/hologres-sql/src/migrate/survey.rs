//! Looks the lists over before anything is planned: whose they are, and what lies under them.

use std::collections::BTreeSet;
use std::ops::Index;

use hologres_core::{Role, Roles};

use super::Request;
use crate::model::{
    Base, Connector, HologresUse, List, ListId, Model, ObjectId, ObjectKind, UseId, changes,
};
use crate::syntax::LayerKind;

/// What the project says about one Hologres list.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) root: Root,
    /// The roles by which its values are converted.
    pub(super) roles: Roles,
    /// The roles whose old defaults are written in. A mere template for LIKE has none.
    pub(super) pinned: Roles,
    /// Whether another list is laid over it.
    pub(super) has_heirs: bool,
    /// Whether another table is made from it with LIKE.
    pub(super) is_template: bool,
    /// Whether a query has it, or a list over it, in effect.
    pub(super) is_used: bool,
    /// Whether one of those queries may send it a delete.
    pub(super) gets_deletes: bool,
}

/// What lies at the bottom of a list's layers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Root {
    Table,
    Catalog,
    /// A definition that no file has.
    #[default]
    Unseen,
}

/// One for each list of the model; none for those that are not migrated.
pub(super) struct Usages(pub(super) Vec<Option<Usage>>);

impl Usages {
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (ListId, Usage)> {
        self.0.iter().enumerate().filter_map(|(index, it)| Some((ListId(index), (*it)?)))
    }
}

impl Index<ListId> for Usages {
    type Output = Option<Usage>;

    fn index(&self, id: ListId) -> &Option<Usage> {
        &self.0[id.0]
    }
}

pub(super) fn usages(model: &Model<'_>, request: &Request<'_>) -> Usages {
    // One telling key shows a catalog's kind, and a list such as ('ignoredelete' = …) may not.
    let catalog_of = |list: &List<'_>| Some(&*model[model[list.object?].catalog?].name);
    let is_telling = |list: &&List<'_>| {
        list.is_ours && list.connector == Connector::Unknown && list.base == Base::Unseen
    };
    let catalogs: BTreeSet<_> =
        model.lists.iter().filter(is_telling).filter_map(catalog_of).collect();

    let mut all: Vec<Option<Usage>> = Vec::with_capacity(model.lists.len());
    for list in &model.lists {
        let base = list.base.list().and_then(|base| all[base.0].as_mut());
        // Whoever gives a table a role takes it for a Hologres table.
        let has_role =
            |id: ObjectId| request.roles.iter().any(|(name, _)| model[id].is_named(name));
        let by_company = list.connector == Connector::Unknown
            && (base.is_some()
                || list.object.is_some_and(has_role)
                || catalog_of(list).is_some_and(|it| catalogs.contains(it)));
        let is_prose = model[list.job].file.source().is_fragment();
        if list.is_ignored() || is_prose || !(list.is_ours || by_company) {
            all.push(None);
            continue;
        }
        let root = match base {
            Some(base) => {
                base.has_heirs = true;
                base.is_template |= matches!(list.base, Base::Like { .. });
                base.root
            }
            None => root(model, list),
        };
        all.push(Some(Usage { root, ..Usage::default() }));
    }
    Usages(all)
}

/// Marks the lists that queries have in effect, and those that deletes may reach.
pub(super) fn mark_uses(model: &Model<'_>, uses: &[HologresUse<'_>], usages: &mut Usages) {
    let sinks = changes::at_sinks(model, uses).into_iter();
    let sinks = sinks.filter(|it| it.changes.is_exact && it.changes.deletes.is_none());
    let without_deletes: BTreeSet<_> = sinks.map(|it| it.id).collect();
    let mut mark = |list: Option<ListId>, gets_deletes: bool| {
        if let Some(usage) = list.and_then(|list| usages.0[list.0].as_mut()) {
            usage.is_used = true;
            usage.gets_deletes |= gets_deletes;
        }
    };
    for (index, each) in model.uses.iter().enumerate() {
        mark(
            each.list,
            each.roles.contains(Role::Sink) && !without_deletes.contains(&UseId(index)),
        );
    }
    for id in model.list_ids().rev() {
        if let Some(heir) = usages[id].filter(|it| it.is_used)
            && let Some(base) = model[id].base.list().and_then(|it| usages.0[it.0].as_mut())
        {
            base.is_used = true;
            base.gets_deletes |= heir.gets_deletes;
        }
    }
}

/// The root of a list that has no Hologres list under it.
fn root(model: &Model<'_>, list: &List<'_>) -> Root {
    let Some(object) = list.object.map(|it| &model[it]).filter(|_| list.kind == LayerKind::Create)
    else {
        return Root::Unseen;
    };
    if object.kind == ObjectKind::Catalog {
        return Root::Catalog;
    }
    // A table in a Hologres catalog gets its address and login from there; any other spells them out.
    let has = |key| list.options.entries.iter().any(|it| it.key.text.eq_ignore_ascii_case(key));
    let required = || model.catalog.options.iter().filter(|it| it.required);
    let is_in_ours = object.catalog.is_some_and(|it| model[it].connector == Connector::Hologres);
    let stands_alone = match list.base {
        Base::Unseen => {
            let mut own = required().filter(|it| it.fixed.is_none());
            object.like.is_none() && !is_in_ours && own.all(|it| has(it.key))
        }
        _ => {
            !object.is_shared
                || list.connector == Connector::Hologres
                || required().any(|it| has(it.key))
        }
    };
    if stands_alone { Root::Table } else { Root::Unseen }
}
