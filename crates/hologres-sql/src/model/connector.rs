//! Tells whose options a list holds.

use hologres_core::Catalog;

use super::{Base, Connector, List, Model, ObjectId, ObjectKind};
use crate::syntax::{Entry, Ignored, LayerKind, is_near};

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
    let value = value.trim();
    value.len() <= 2 * HOLOGRES.len()
        && (value.eq_ignore_ascii_case("holo") || is_near(&value.to_ascii_lowercase(), HOLOGRES))
}

/// The connector that a list names or inherits.
pub(super) fn of_list(model: &Model<'_>, list: &List<'_>) -> Connector {
    let kind = list.object.map_or(ObjectKind::Table, |object| model[object].kind);
    let broken_part_names_hologres = || {
        list.options.problems.iter().any(|problem| {
            let text = &model[list.job].file.sql()[problem.span.range()];
            text.contains("connector") && text.contains(HOLOGRES)
        })
    };
    match find_naming(list, kind).map(|(_, naming)| naming) {
        Some(Naming::Hologres | Naming::MisspeltKey | Naming::MisspeltValue) => Connector::Hologres,
        Some(Naming::OldDialect) => Connector::OldDialect,
        Some(Naming::Other) => Connector::Other,
        // Connectors of other kinds have the address and the login under other keys.
        Some(Naming::Variable) if has_required_keys(model.catalog, list) => Connector::Hologres,
        Some(Naming::Variable) => Connector::Unknown,
        None if broken_part_names_hologres() => Connector::Hologres,
        None => match (list.base.list(), list.object) {
            (Some(base), _) => model[base].connector,
            (None, Some(object)) => by_catalog(model, object),
            (None, None) => Connector::Unknown,
        },
    }
}

/// The connector of an object whose lists name none.
pub(super) fn by_catalog(model: &Model<'_>, id: ObjectId) -> Connector {
    let object = &model[model[id].like.unwrap_or(id)];
    match (object.kind, object.catalog) {
        (ObjectKind::Catalog, _) => {
            let named = &model[object.job].file.settings.catalogs;
            if named.iter().any(|name| *name == object.name) {
                Connector::Hologres
            } else {
                Connector::Unknown
            }
        }
        (_, Some(catalog)) => model[catalog].connector,
        (_, None) => Connector::Unknown,
    }
}

/// Settles the connectors that only the rest of the project shows, and which lists are ours.
pub(super) fn settle(model: &mut Model<'_>) {
    for id in model.list_ids().rev() {
        let list = &model[id];
        match (list.connector, list.kind, list.base) {
            (_, LayerKind::Ignored(Ignored::Properties), _) => {
                model[id].connector = Connector::Other
            }
            // A stray hint was only guessed to be for that other table.
            (Connector::Other, LayerKind::Ignored(_), _) if list.object.is_some() => {
                model[id].connector = Connector::Unknown;
            }
            (Connector::Unknown, ..) if lacks_only_its_connector(model, list) => {
                model[id].connector = Connector::Hologres;
            }
            // A template without a connector has that of the tables made from it.
            (Connector::Hologres, _, Base::Like { list: template, .. })
                if model[template].connector == Connector::Unknown =>
            {
                model[template].connector = Connector::Hologres;
            }
            _ => {}
        }
        let mut keys = model[id].options.entries.iter().map(|entry| &entry.key.text);
        model[id].is_ours = match model[id].connector {
            Connector::Hologres => true,
            Connector::OldDialect | Connector::Other => false,
            Connector::Unknown => keys.any(|key| gives_hologres_away(model.catalog, key)),
        };
    }
    for index in 0..model.objects.len() {
        if let Some(latest) = model.objects[index].latest {
            model.objects[index].connector = model[latest].connector;
        }
    }
}

/// Whether a table in use names no connector, but has our other required keys.
fn lacks_only_its_connector(model: &Model<'_>, list: &List<'_>) -> bool {
    list.base == Base::None
        && list.object.is_some_and(|object| !model[object].roles.is_unknown())
        && find_naming(list, ObjectKind::Table).is_none()
        && has_required_keys(model.catalog, list)
}

/// Whether the list itself has all keys of the address and the login, or all but one.
fn has_required_keys(catalog: &Catalog, list: &List<'_>) -> bool {
    let required = catalog.options.iter().filter(|it| it.required && it.fixed.is_none());
    let has = |key| list.options.entries.iter().any(|it| it.key.text.eq_ignore_ascii_case(key));
    required.filter(|option| !has(option.key)).count() <= 1
}

/// Whether a key is one that only the Hologres connector has, or a slip of the hand for one.
pub(super) fn gives_hologres_away(catalog: &Catalog, key: &str) -> bool {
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
