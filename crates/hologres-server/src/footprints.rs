//! What each file of a project does to Hologres tables, found by file and by table.

use std::collections::{BTreeSet, HashMap};

use hologres_sql::FileId;
use hologres_sql::check::Footprint;

#[derive(Default)]
pub(crate) struct Footprints {
    by_file: HashMap<FileId, Vec<Footprint>>,
    /// Each table, with each file that uses it.
    users: BTreeSet<(u64, FileId)>,
}

impl Footprints {
    pub(crate) fn extend(&mut self, footprints: impl IntoIterator<Item = Footprint>) {
        for footprint in footprints {
            self.users.insert((footprint.table(), footprint.file()));
            self.by_file.entry(footprint.file()).or_default().push(footprint);
        }
    }

    pub(crate) fn remove(&mut self, file: FileId) {
        for footprint in self.by_file.remove(&file).unwrap_or_default() {
            self.users.remove(&(footprint.table(), file));
        }
    }

    /// All footprints on the tables that a file uses, in the order of their files.
    pub(crate) fn beside(&self, file: FileId) -> Vec<Footprint> {
        let tables: BTreeSet<_> = self.of(file).map(Footprint::table).collect();
        let users =
            |&table: &u64| self.users.range((table, FileId(0))..=(table, FileId(usize::MAX)));
        let files: BTreeSet<_> = tables.iter().flat_map(users).map(|&(_, file)| file).collect();
        let footprints = files.into_iter().flat_map(|file| self.of(file));
        footprints.filter(|it| tables.contains(&it.table())).cloned().collect()
    }

    fn of(&self, file: FileId) -> impl Iterator<Item = &Footprint> {
        self.by_file.get(&file).into_iter().flatten()
    }
}
