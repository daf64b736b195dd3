//! Which files take Hologres options from which. A shared table of another connector ties none.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::Usages;
use crate::FileId;
use crate::links::reach;
use crate::model::{JobId, ListId, Model, Rows};

#[derive(Default)]
pub(super) struct Dependencies {
    definitions: BTreeMap<FileId, BTreeSet<FileId>>,
    users: BTreeMap<FileId, BTreeSet<FileId>>,
}

impl Dependencies {
    pub(super) fn new(model: &Model<'_>, usages: &Usages) -> Self {
        let mut all = Self::default();
        let mut add = |user: JobId, definition: JobId| {
            let (user, definition) = (model[user].file.id, model[definition].file.id);
            if user != definition {
                all.definitions.entry(user).or_default().insert(definition);
                all.users.entry(definition).or_default().insert(user);
            }
        };
        let ours = |list: Option<ListId>| list.filter(|&it| usages[it].is_some());
        let heirs = usages.iter().map(|(id, _)| (model[id].job, model[id].base.list()));
        for (user, list) in heirs.chain(model.uses.iter().map(|it| (it.job, it.list))) {
            if let Some(list) = ours(list) {
                add(user, model[list].job);
            }
        }
        // A job also depends on the views through which it reads a Hologres table.
        let mut reads_ours = Vec::with_capacity(model.queries.len());
        for query in &model.queries {
            let mut is_ours = false;
            for input in &query.inputs {
                match *input {
                    Rows::Table(table) => is_ours |= ours(model[table].list).is_some(),
                    Rows::Query(view, _) if reads_ours.get(view.0) == Some(&true) => {
                        add(query.job, model[view].job);
                        is_ours = true;
                    }
                    _ => {}
                }
            }
            reads_ours.push(is_ours);
        }
        all
    }

    pub(super) fn definitions_of(&self, file: FileId) -> impl Iterator<Item = FileId> {
        self.definitions.get(&file).into_iter().flatten().copied()
    }

    pub(super) fn users_of(&self, file: FileId) -> impl Iterator<Item = FileId> {
        self.users.get(&file).into_iter().flatten().copied()
    }

    /// The files, and all that they depend on.
    pub(super) fn with_definitions(&self, files: impl Iterator<Item = FileId>) -> BTreeSet<FileId> {
        reach(files, |file| self.definitions_of(file))
    }

    /// The files, and all that depend on them.
    pub(super) fn with_users(&self, files: impl Iterator<Item = FileId>) -> BTreeSet<FileId> {
        reach(files, |file| self.users_of(file))
    }
}
