//! Compares what two catalogs say of old keys, which decides what `migrate` writes.

use std::collections::BTreeMap;

use hologres_core::{Baseline, ChangedDefault, Conversion, LegacyKey};

use super::changes::{Changes, Impact, breaks_if, code, codes, or_none, pairs};
use crate::catalog_file::CatalogFile;

pub(super) fn compare(changes: &mut Changes, old: &CatalogFile, new: &CatalogFile) {
    for (key, before, after) in pairs(old.catalog.legacy, new.catalog.legacy, |it| it.key) {
        old_key(changes.about(key), before, after, old.catalog.option(key).is_some());
        if before.is_some() && after.is_some() {
            value_map(changes, [old, new].map(|it| it.catalog.conversions));
        }
    }
    let [before, after] = [old, new].map(|it| it.catalog.migration.flips);
    for (key, _, _) in pairs(before, after, |it| it.option) {
        let was = [before, after].map(|flips| old_behaviour(flips, key));
        changes.about(key).fact(Impact::Silent, "behaviour on VVR 8", was);
    }
}

fn old_key(
    changes: &mut Changes,
    old: Option<&LegacyKey>,
    new: Option<&LegacyKey>,
    was_option: bool,
) {
    match (old, new) {
        (Some(old), Some(new)) => {
            let both = [old, new];
            changes.fact(Impact::Silent, "successors", both.map(|it| codes(it.replaced_by)));
            changes.fact(Impact::Silent, "treatment", both.map(|it| it.carry.name().to_owned()));
            changes.fact(Impact::Silent, "default", both.map(|it| or_none(it.default.map(code))));
        }
        (None, _) => changes.add(breaks_if(was_option), "old key", "is now known as a retired key"),
        (_, None) => {
            let text = "is no longer known as a retired key, so it is not migrated";
            changes.add(Impact::Breaking, "old key", text);
        }
    }
}

/// Names each old setting of the key at hand that is converted to something else.
fn value_map(changes: &mut Changes, sides: [&[Conversion]; 2]) {
    let mut map: BTreeMap<String, [Option<String>; 2]> = BTreeMap::new();
    for (side, conversions) in sides.into_iter().enumerate() {
        for Conversion { role, old, new, .. } in conversions {
            if old.first().is_some_and(|main| main.0 == changes.subject) {
                let from = format!("{} on a {} table", settings(old), role.name());
                map.entry(from).or_default()[side] = Some(settings(new));
            }
        }
    }
    for (from, results) in map {
        let (impact, text) = match results {
            [Some(old), Some(new)] if old != new => {
                (Impact::Silent, format!("now maps {from} to {new}, and no longer to {old}"))
            }
            [None, Some(new)] => (Impact::Added, format!("now maps {from} to {new}")),
            [Some(old), None] => (Impact::Breaking, format!("no longer maps {from} to {old}")),
            _ => continue,
        };
        changes.add(impact, "value map", text);
    }
}

fn settings(pairs: &[(&str, &str)]) -> String {
    let mut settings: Vec<_> =
        pairs.iter().map(|(key, value)| code(&format!("{key} = {value}"))).collect();
    settings.sort();
    if settings.is_empty() { "nothing".to_owned() } else { settings.join(" with ") }
}

/// What a migration writes for an option that the old job left out.
fn old_behaviour(flips: &[ChangedDefault], key: &str) -> String {
    let mut values = Vec::new();
    for flip in flips.iter().filter(|flip| flip.option == key) {
        let value = |it: Baseline| Some(format!("{} ({})", code(flip.was.under(it)?), it.name()));
        values.extend(Baseline::ALL.into_iter().filter_map(value));
    }
    values.sort();
    or_none((!values.is_empty()).then(|| values.join(", ")))
}
