//! Which files of a run take definitions from which.
//!
//! Links are made from small outlines, so that no more files need be in memory at once than
//! belong together.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::FileId;
use crate::names::FullName;

/// A name that more files than this define, all equally near, counts as not defined.
pub const MOST_EQUALS: usize = 16;

/// The names that a file offers to others, and those that it does not define itself.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outline {
    pub(crate) shares: Vec<(FullName<'static>, Offer)>,
    /// In order, with whether a definition needs it, and not only a query.
    pub(crate) needs: Vec<(FullName<'static>, bool)>,
    pub(crate) has_hidden_uses: bool,
}

/// What a file has for a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Offer {
    /// An ALTER of another file's table, which queries get in place of that.
    Altered,
    Defined,
    /// A table without options, which may be Hologres's own DDL. It serves only as a pattern for LIKE.
    Bare,
}

impl Outline {
    /// Whether the file defines every name that it uses.
    pub fn is_self_contained(&self) -> bool {
        self.needs.is_empty()
    }

    /// Whether other files may use definitions of this one.
    pub fn shares_any(&self) -> bool {
        !self.shares.is_empty()
    }
}

/// Who looks for a name, which decides the offers that count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Seeker {
    Query,
    Definition,
    /// A definition that has found nothing better.
    Pattern,
}

/// Where one file finds one name.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub(crate) name: FullName<'static>,
    /// The nearest files that define it. There is at least one.
    pub(crate) files: Arc<[FileId]>,
    pub(crate) is_for_definition: bool,
}

/// The links between all files of a run. The default links nothing.
#[derive(Debug, Default)]
pub struct Links {
    /// By file, and then in the order of the names.
    links: Vec<Vec<Link>>,
    users: Vec<Vec<FileId>>,
    /// The files whose definitions may have uses that cannot be seen.
    has_hidden_users: Vec<bool>,
}

impl Links {
    /// Links files, whose ids are their places in `files`. Paths must have one root and no `..`.
    pub fn new(files: &[(&Path, &Outline)]) -> Self {
        let mut owners: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (_, outline)) in files.iter().enumerate() {
            for (name, offer) in &outline.shares {
                let seekers: &[_] = match offer {
                    Offer::Altered => &[Seeker::Query],
                    Offer::Defined => &[Seeker::Query, Seeker::Definition],
                    Offer::Bare => &[Seeker::Pattern],
                };
                for &seeker in seekers {
                    owners.entry((name, seeker)).or_default().push((FileId(index), *offer));
                }
            }
        }
        let has_hidden_uses = files.iter().any(|(_, outline)| outline.has_hidden_uses);
        let mut all = Self {
            links: vec![Vec::new(); files.len()],
            users: vec![Vec::new(); files.len()],
            has_hidden_users: files
                .iter()
                .map(|(_, it)| has_hidden_uses && it.shares_any())
                .collect(),
        };
        let mut by_folder = HashMap::new();
        for (index, &(path, outline)) in files.iter().enumerate() {
            for (name, is_for_definition) in &outline.needs {
                let seekers: &[_] = if *is_for_definition {
                    &[Seeker::Definition, Seeker::Pattern]
                } else {
                    &[Seeker::Query]
                };
                let mut keys = seekers.iter().map(|&seeker| (name, seeker));
                let Some((key, owners)) = keys.find_map(|key| Some((key, owners.get(&key)?)))
                else {
                    continue;
                };
                let mut nearest = match owners[..] {
                    [(only, _)] => Arc::from([only]),
                    _ => {
                        let folders =
                            by_folder.entry(key).or_insert_with(|| nearest(files, owners));
                        let found = path.ancestors().find_map(|folder| folders.get(folder));
                        found.cloned().unwrap_or_default()
                    }
                };
                if nearest.len() > MOST_EQUALS {
                    owners.iter().for_each(|(owner, _)| all.has_hidden_users[owner.0] = true);
                    continue;
                }
                if nearest.contains(&FileId(index)) {
                    nearest = nearest.iter().copied().filter(|file| file.0 != index).collect();
                }
                nearest.iter().for_each(|owner| all.users[owner.0].push(FileId(index)));
                if !nearest.is_empty() {
                    let (name, is_for_definition) = (name.clone(), *is_for_definition);
                    all.links[index].push(Link { name, files: nearest, is_for_definition });
                }
            }
        }
        all
    }

    /// The sets of files that are linked, directly or not. Each is in order, and so are the sets.
    pub fn groups(&self) -> Vec<Vec<FileId>> {
        let mut is_taken = vec![false; self.links.len()];
        let mut groups = Vec::new();
        for first in (0..self.links.len()).map(FileId) {
            let mut group = Vec::new();
            let mut pending = vec![first];
            while let Some(file) = pending.pop() {
                if !std::mem::replace(&mut is_taken[file.0], true) {
                    group.push(file);
                    pending.extend(self.needed_by(file).chain(self.users_of(file)));
                }
            }
            group.sort_unstable();
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }

    /// The files that it takes to judge `files`: they, their users, and all that any of those need.
    pub fn around(&self, files: &[FileId]) -> Vec<FileId> {
        let users = reach(files.iter().copied(), |file| self.users_of(file));
        reach(users, |file| self.needed_by(file)).into_iter().collect()
    }

    /// Whether a template, or a name with too many definitions, may hide a use of what it shares.
    pub fn has_hidden_users(&self, file: FileId) -> bool {
        self.has_hidden_users.get(file.0).is_some_and(|&it| it)
    }

    pub(crate) fn of(&self, file: FileId) -> &[Link] {
        self.links.get(file.0).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn find(&self, file: FileId, name: &FullName<'_>) -> Option<&Link> {
        let links = self.of(file);
        links.binary_search_by(|link| FullName::cmp(&link.name, name)).ok().map(|it| &links[it])
    }

    fn needed_by(&self, file: FileId) -> impl Iterator<Item = FileId> {
        self.of(file).iter().flat_map(|link| link.files.iter().copied())
    }

    fn users_of(&self, file: FileId) -> impl Iterator<Item = FileId> {
        self.users.get(file.0).into_iter().flatten().copied()
    }
}

/// For each folder above any of `owners`, those that lie least deep below it; of those, any ALTERs.
fn nearest<'p>(
    files: &[(&'p Path, &Outline)],
    owners: &[(FileId, Offer)],
) -> HashMap<&'p Path, Arc<[FileId]>> {
    let mut folders: HashMap<_, (_, Vec<_>)> = HashMap::new();
    for &(owner, offer) in owners {
        for (depth, folder) in files[owner.0].0.ancestors().enumerate().skip(1) {
            let (best, found) = folders.entry(folder).or_insert(((depth, offer), Vec::new()));
            if (depth, offer) < *best {
                (*best, *found) = ((depth, offer), Vec::new());
            }
            if (depth, offer) == *best {
                found.push(owner);
            }
        }
    }
    folders.into_iter().map(|(folder, (_, found))| (folder, found.into())).collect()
}

/// Some files, and all that `next` leads to from them.
pub(crate) fn reach<I: Iterator<Item = FileId>>(
    from: impl IntoIterator<Item = FileId>,
    next: impl Fn(FileId) -> I,
) -> BTreeSet<FileId> {
    let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(from));
    while let Some(file) = pending.pop() {
        if reached.insert(file) {
            pending.extend(next(file));
        }
    }
    reached
}
