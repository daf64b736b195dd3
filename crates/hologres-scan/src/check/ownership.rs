//! Decides which lists and keys are ours to judge.

use hologres_core::{Catalog, Roles};

use super::Checker;
use crate::layers::is_listed;
use crate::scan::find_naming;
use crate::{Base, Connector, Job, LayerKind, List, ListId, ObjectKind};

/// The connector to judge each list by, which the rest of the job may show where the list does not.
pub(crate) fn connectors(catalog: &Catalog, job: &Job<'_>) -> Vec<Connector> {
    let mut connectors: Vec<_> = job.lists.iter().map(|list| list.connector).collect();
    for (index, list) in job.lists.iter().enumerate().rev() {
        match (connectors[index], list.kind, list.base) {
            // A stray hint was only guessed to be for that other table.
            (Connector::Other, LayerKind::Ignored(_), _) => connectors[index] = Connector::Unknown,
            (Connector::Unknown, ..) if lacks_only_its_connector(catalog, job, list) => {
                connectors[index] = Connector::Hologres;
            }
            // A template without a connector has that of the tables made from it.
            (Connector::Hologres, _, Base::Like { list: template, .. })
                if connectors[template.0] == Connector::Unknown =>
            {
                connectors[template.0] = Connector::Hologres;
            }
            _ => {}
        }
    }
    connectors
}

/// Whether a table in use names no connector, but has all or all but one of our other required keys.
fn lacks_only_its_connector(catalog: &Catalog, job: &Job<'_>, list: &List<'_>) -> bool {
    list.base == Base::None
        && list.object.is_some_and(|object| job[object].roles != Roles::UNKNOWN)
        && find_naming(list, ObjectKind::Table).is_none()
        && has_required_keys(catalog, list).filter(|&has| !has).count() <= 1
}

/// For each key of the address and the login, whether the list itself has it.
pub(crate) fn has_required_keys(catalog: &Catalog, list: &List<'_>) -> impl Iterator<Item = bool> {
    let required = catalog.options.iter().filter(|it| it.required && it.fixed.is_none());
    let entries = &list.options.entries;
    required.map(|option| entries.iter().any(|it| it.key.text.eq_ignore_ascii_case(option.key)))
}

/// Whether a list is for Hologres, by its connector or else by one of its keys.
pub(crate) fn is_ours(catalog: &Catalog, list: &List<'_>, connector: Connector) -> bool {
    match connector {
        Connector::Hologres => true,
        Connector::OldDialect | Connector::Other => false,
        Connector::Unknown => {
            list.options.entries.iter().any(|entry| gives_hologres_away(catalog, &entry.key.text))
        }
    }
}

impl Checker<'_> {
    pub(super) fn is_ours(&self, list: ListId) -> bool {
        is_ours(self.catalog, &self.job[list], self.connectors[list.0])
    }

    /// Whether to judge a key of a list that [is ours](Self::is_ours).
    pub(super) fn is_ours_to_judge(&self, list: ListId, key: &str) -> bool {
        self.connectors[list.0] == Connector::Hologres
            || is_listed(self.catalog, key)
            || gives_hologres_away(self.catalog, key)
            || self.catalog.twin(key).is_some()
            || self.catalog.nearest_option(key, Roles::UNKNOWN).is_some()
    }
}

/// Whether a key is one that only the Hologres connector has, or a slip of the hand for one.
fn gives_hologres_away(catalog: &Catalog, key: &str) -> bool {
    const MOST_PARTS: usize = 8;
    if catalog.option(key).is_some() || catalog.legacy_key(key).is_some() {
        return catalog.is_own_key(key);
    }
    // As in `own.key.more`. Old keys are too plain for that.
    let mut parents = key.match_indices('.').map(|(dot, _)| &key[..dot]).take(MOST_PARTS);
    if parents.any(|parent| catalog.option(parent).is_some() && catalog.is_own_key(parent)) {
        return true;
    }
    // Two connectors may well have short keys that are a letter or two apart.
    let typos = match key.len() {
        0..10 => return false,
        10..18 => 1,
        18.. => 2,
    };
    let keys = catalog.options.iter().map(|option| option.key);
    keys.chain(catalog.legacy.iter().map(|old| old.key)).any(|known| {
        key.len().abs_diff(known.len()) <= typos
            && key.as_bytes()[0].eq_ignore_ascii_case(&known.as_bytes()[0])
            && catalog.is_own_key(known)
            && strsim::osa_distance(&key.to_lowercase(), &known.to_lowercase()) <= typos
    })
}
