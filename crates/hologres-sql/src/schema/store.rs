//! The tables while the files are read, and what is in doubt about them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use hologres_core::Message;

use super::lexer::is_in_word;
use super::table::{Partition, Table};
use crate::{FileId, Place};

hologres_core::messages! {
    "message.schema":
    pub(super) not_understood() = "this statement was not understood, so no job is checked against the tables that it names";
    pub(super) unclosed() = "this quote or comment never closes, so no job is checked against the tables that are named after it";
    pub(super) code_block() = "this block of code is not run, so no job is checked against the tables that it names";
    pub(super) included() = "included files are not followed; give them to `--schema` too";
    pub(super) copied_columns() = "this table is copied from a query or from another table, so no job is checked against it";
    defined_twice() = "this table is defined a second time, so no job is checked against it; put `\\connect` and the name of its database before each definition";
    out_of_order() = "this table is changed before the file that creates it is read, so no job is checked against it";
}

/// A schema and a table in it.
pub(super) type TableName = (String, String);

/// A table's name, and its database where the DDL shows that.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FullName {
    pub(super) name: TableName,
    pub(super) database: Option<String>,
}

pub(super) type ByName<T> = BTreeMap<TableName, BTreeMap<Option<String>, T>>;

/// The parent of a partition, and the values that the partition holds.
pub(super) type Parent = (FullName, Vec<String>);

struct Entry {
    /// None where it is not wholly known, or was dropped.
    table: Option<Table>,
    name: FullName,
    parent: Option<Parent>,
    /// The number of the statement that created it.
    created: usize,
}

#[derive(Default)]
pub(super) struct Store {
    entries: Vec<Entry>,
    index: ByName<usize>,
    /// Where each table that did not exist yet was changed.
    early: HashMap<TableName, Place>,
    /// The file that dropped each table before it existed, and whether that file then created it.
    /// Such a script stands alone, so another for the same name is no later step of a migration.
    scripts: HashMap<FullName, (FileId, bool)>,
    /// For each word of a statement that was not understood, the number of the last such statement.
    doubts: HashMap<String, usize>,
    problems: Vec<Problem>,
    /// The number of the statement that is being read.
    pub(super) statement: usize,
}

impl Store {
    pub(super) fn report(&mut self, place: Place, message: Message) {
        self.problems.push(Problem { place, message });
    }

    /// Reports some text that was not read, and gives up each table that it may name.
    pub(super) fn doubt(&mut self, place: Place, text: &str, message: Message) {
        self.report(place, message);
        let words = text.split(|c| !is_in_word(c)).chain(text.split('"').skip(1).step_by(2));
        self.doubts.extend(words.map(|word| (word.to_ascii_lowercase(), self.statement)));
    }

    /// A file that names no database may mean the table of any.
    fn find(&self, name: &FullName) -> Option<usize> {
        let all = self.index.get(&name.name)?;
        let other = match name.database {
            Some(_) => all.get(&None),
            None => all.values().next().filter(|_| all.len() == 1),
        };
        all.get(&name.database).or(other).copied()
    }

    pub(super) fn contains(&self, name: &FullName) -> bool {
        self.find(name).is_some()
    }

    pub(super) fn table(&self, name: &FullName) -> Option<&Table> {
        self.entries[self.find(name)?].table.as_ref().filter(|_| !self.is_doubted(name))
    }

    fn is_doubted(&self, name: &FullName) -> bool {
        let doubt = self.doubts.get(&name.name.1.to_ascii_lowercase());
        self.find(name).is_some_and(|it| doubt >= Some(&self.entries[it].created))
    }

    /// The table that a statement at `place` changes.
    pub(super) fn table_to_change(&mut self, name: &FullName, place: Place) -> Option<&mut Table> {
        let Some(found) = self.find(name) else {
            self.early.insert(name.name.clone(), place);
            return None;
        };
        self.entries[found].table.as_mut()
    }

    pub(super) fn create(
        &mut self,
        name: FullName,
        place: Place,
        mut table: Option<Table>,
        parent: Option<Parent>,
    ) {
        if let Some(early) = self.early.remove(&name.name).filter(|it| it.file != place.file) {
            self.report(early, out_of_order());
            table = None;
        }
        let is_rival = self.scripts.get_mut(&name).is_some_and(|(file, has_created)| {
            *has_created |= *file == place.file;
            *has_created && *file != place.file
        });
        let by_database = self.index.entry(name.name.clone()).or_default();
        let earlier = by_database.insert(name.database.clone(), self.entries.len());
        if let Some(earlier) = earlier {
            self.entries[earlier].table = None;
        }
        if earlier.is_some() || is_rival {
            self.report(place, defined_twice());
            table = None;
        }
        self.entries.push(Entry { table, name, parent, created: self.statement });
    }

    pub(super) fn drop_table(&mut self, name: FullName, file: FileId) {
        if self.contains(&name) {
            self.remove(&name);
        } else {
            self.scripts.insert(name, (file, false));
        }
    }

    /// Takes a table out, and returns it if it is wholly known.
    pub(super) fn remove(&mut self, name: &FullName) -> Option<(Table, Option<Parent>)> {
        let (found, is_doubted) = (self.find(name)?, self.is_doubted(name));
        let entry = &mut self.entries[found];
        let by_database = self.index.get_mut(&name.name)?;
        by_database.remove(&entry.name.database);
        if by_database.is_empty() {
            self.index.remove(&name.name);
        }
        Some((entry.table.take().filter(|_| !is_doubted)?, entry.parent.take()))
    }

    /// Makes a table a partition, or a table of its own again.
    pub(super) fn set_parent(&mut self, name: &FullName, parent: Option<Parent>) {
        if let Some(found) = self.find(name) {
            self.entries[found].parent = parent;
        }
    }

    pub(super) fn names_in(&self, schema: &str) -> Vec<FullName> {
        let from_schema = self.index.range((schema.to_owned(), String::new())..);
        let found =
            from_schema.take_while(|(name, _)| name.0 == schema).flat_map(|(_, all)| all.values());
        found.map(|&it| self.entries[it].name.clone()).collect()
    }

    pub(super) fn finish(mut self) -> (ByName<Option<Table>>, Vec<Problem>) {
        for table in self.entries.iter_mut().filter_map(|entry| entry.table.as_mut()) {
            for name in &table.key {
                if table.columns.get(name).is_some_and(|column| !column.is_not_null) {
                    let columns = Arc::make_mut(&mut table.columns);
                    columns.entry(name.clone()).and_modify(|column| column.is_not_null = true);
                }
            }
        }
        let whole = |&index: &usize| {
            let Entry { name, parent, .. } = &self.entries[index];
            let own = self.table(name)?;
            if !own.columns.is_empty() && parent.is_none() {
                return Some(own.clone());
            }
            let parent = self.table(&parent.as_ref()?.0).filter(|it| !it.columns.is_empty())?;
            let mut table =
                Table { place: own.place, partitioning: own.partitioning, ..parent.clone() };
            table.properties.extend(own.properties.clone());
            Some(table)
        };
        let finished = |all: &BTreeMap<Option<String>, usize>| {
            all.iter().map(|(database, index)| (database.clone(), whole(index))).collect()
        };
        let mut tables: ByName<_> =
            self.index.iter().map(|(name, all)| (name.clone(), finished(all))).collect();
        for Entry { table, name, parent, .. } in &self.entries {
            if let (Some(table), Some((parent, values))) = (table, parent)
                && let Some(FullName { name: parent, database }) =
                    self.find(parent).map(|it| &self.entries[it].name)
                && let Some(Some(parent)) =
                    tables.get_mut(parent).and_then(|all| all.get_mut(database))
            {
                let (name, values) = (name.name.1.clone(), values.clone());
                parent.partitions.push(Partition { name, place: table.place, values });
            }
        }
        (tables, self.problems)
    }
}

/// Something in the DDL that was not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// Where it is, in bytes of the file's text.
    pub place: Place,
    /// What it is, and what follows from it.
    pub message: Message,
}
