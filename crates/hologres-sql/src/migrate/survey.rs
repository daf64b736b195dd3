//! Looks the lists over before anything is planned: whose they are, and what lies under them.

use std::collections::BTreeSet;
use std::ops::Index;

use hologres_core::Roles;

use super::Request;
use crate::model::{Base, Connector, List, ListId, Model, ObjectId, ObjectKind};
use crate::syntax::LayerKind;

/// What the project says about one Hologres list.
#[derive(Clone, Copy)]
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
}

/// What lies at the bottom of a list's layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Root {
    Table,
    Catalog,
    /// A definition that no file has.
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
        let (roles, pinned) = (Roles::UNKNOWN, Roles::UNKNOWN);
        let (has_heirs, is_template, is_used) = (false, false, false);
        all.push(Some(Usage { root, roles, pinned, has_heirs, is_template, is_used }));
    }
    Usages(all)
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
