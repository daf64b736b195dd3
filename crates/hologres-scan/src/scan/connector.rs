//! Tells whose options a list holds.

use super::Scanner;
use crate::{Connector, Entry, LayerKind, List, ObjectId, ObjectKind};

pub(crate) const HOLOGRES: &str = "hologres";

/// How an entry names a connector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Hologres,
    MisspeltKey,
    MisspeltValue,
    OldDialect,
    Other,
    Variable,
}

/// The index of the entry that names the connector of an object of this kind, and how it does.
pub(crate) fn find_naming(list: &List<'_>, kind: ObjectKind) -> Option<(usize, Naming)> {
    let entries = if list.kind == LayerKind::Reset { &[] } else { &list.options.entries[..] };
    let named_by = |index: usize| Some((index, naming(&entries[index], kind)?));
    // The last of two keys wins, and a key that is spelt right wins over any near miss.
    match entries.iter().rposition(|entry| entry.key.text == kind.connector_key()) {
        Some(index) => named_by(index),
        None => (0..entries.len()).find_map(named_by),
    }
}

fn naming(entry: &Entry<'_>, kind: ObjectKind) -> Option<Naming> {
    let (key, value) = (&*entry.key.text, &*entry.value.text);
    let right_key = kind.connector_key();
    if key == right_key {
        return Some(match value {
            HOLOGRES => Naming::Hologres,
            _ if value.contains("${") => Naming::Variable,
            _ if means_hologres(value) => Naming::MisspeltValue,
            _ => Naming::Other,
        });
    }
    if !means_hologres(value) {
        return None;
    }
    let key = key.trim().to_ascii_lowercase();
    match key.as_str() {
        "type" | "connector.type" if kind != ObjectKind::Catalog => Some(Naming::OldDialect),
        "type" | "connector" => Some(Naming::MisspeltKey),
        _ => is_near(&key, right_key).then_some(Naming::MisspeltKey),
    }
}

fn means_hologres(value: &str) -> bool {
    let value = value.trim().to_ascii_lowercase();
    value == "holo" || is_near(&value, HOLOGRES)
}

pub(super) fn is_near(written: &str, right: &str) -> bool {
    const TYPOS: usize = 2;
    written.len().abs_diff(right.len()) <= TYPOS && strsim::osa_distance(written, right) <= TYPOS
}

impl Scanner<'_, '_> {
    pub(super) fn connector_of(&self, list: &List<'_>) -> Connector {
        let kind = list.object.map_or(ObjectKind::Table, |object| self.job[object].kind);
        match find_naming(list, kind).map(|(_, naming)| naming) {
            Some(Naming::Hologres | Naming::MisspeltKey | Naming::MisspeltValue) => {
                Connector::Hologres
            }
            Some(Naming::OldDialect) => Connector::OldDialect,
            Some(Naming::Other) => Connector::Other,
            Some(Naming::Variable) => Connector::Unknown,
            None if self.broken_part_names_hologres(list) => Connector::Hologres,
            None => match list.base.list() {
                Some(base) => self.job[base].connector,
                None => list.object.map_or(Connector::Unknown, |id| self.connector_by_catalog(id)),
            },
        }
    }

    /// The connector of an object at the end of the job.
    pub(super) fn final_connector(&self, id: ObjectId) -> Connector {
        match self.current_base(id).list() {
            Some(list) => self.job[list].connector,
            None => self.connector_by_catalog(id),
        }
    }

    fn broken_part_names_hologres(&self, list: &List<'_>) -> bool {
        list.options.problems.iter().any(|problem| {
            let text = self.cursor.slice(problem.span);
            text.contains("connector") && text.contains(HOLOGRES)
        })
    }

    fn connector_by_catalog(&self, id: ObjectId) -> Connector {
        let object = &self.job[self.job[id].like.unwrap_or(id)];
        let catalog = match (object.kind, object.catalog) {
            (ObjectKind::Catalog, _) => object,
            (_, Some(catalog)) => &self.job[catalog],
            (_, None) => return Connector::Unknown,
        };
        match catalog.definition {
            Some(list) if self.job[list].connector == Connector::Other => Connector::Other,
            _ if self.hologres_catalogs.iter().any(|name| *name == catalog.name) => {
                Connector::Hologres
            }
            _ => Connector::Unknown,
        }
    }
}
