//! Compares two catalogs by meaning: order, sources and layout are no changes to users.

use std::collections::BTreeSet;

use hologres_core::{
    Catalog, Gate, ListKind, OptionSpec, Retirement, Rule, Scope, Severity, ValueSpec, ValueType,
};

use super::changes::{Change, Changes, Impact, breaks_if, code, codes, or_none, pairs};
use super::migration;
use crate::catalog_file::CatalogFile;

/// The changes, the gravest first.
pub(super) fn changes(old: &CatalogFile, new: &CatalogFile) -> Vec<Change> {
    let mut changes = Changes::default();
    for (key, before, after) in pairs(old.catalog.options, new.catalog.options, |it| it.key) {
        option(changes.about(key), before, after, &new.catalog);
    }
    for (name, before, after) in pairs(old.catalog.rules, new.catalog.rules, |it| it.name) {
        rule(changes.about(name), before, after, &old.catalog, &new.catalog);
    }
    retirements(&mut changes, old.catalog.retired, &new.catalog);
    migration::compare(&mut changes, old, new);
    for (code, before, after) in
        pairs(old.reference.languages, new.reference.languages, |it| it.code)
    {
        let changes = changes.about(code);
        match (before, after) {
            (None, _) => {
                changes.add(Impact::Added, "language", "is a new language of the reference")
            }
            (_, None) => changes.add(
                Impact::Breaking,
                "language",
                "is no longer a language of the reference",
            ),
            _ if before != after => changes.add(Impact::Other, "language", "has changed prose"),
            _ => {}
        }
    }
    let whole = |it: &CatalogFile| unordered(&serde_json::json!([it.catalog, it.reference]));
    if changes.found.is_empty() && whole(old) != whole(new) {
        let message = "Only sources, rulings, examples or other details differ.".to_owned();
        changes.found.push(Change {
            impact: Impact::Other,
            topic: "details",
            subject: "",
            message,
        });
    }
    changes.found.sort_by_key(|change| change.impact);
    changes.found
}

fn option(
    changes: &mut Changes,
    old: Option<&OptionSpec>,
    new: Option<&OptionSpec>,
    catalog: &Catalog,
) {
    match (old, new) {
        (Some(old), Some(new)) => {
            accepted_values(changes, old, new);
            accepted_places(changes, old, new);
            meaning(changes, old, new);
        }
        (None, Some(new)) => {
            let is_required = new.required || new.required_in_catalog;
            let required = if is_required { "required " } else { "" };
            let (scope, value_type) = (new.scope.name(), new.value_type.name());
            let text = format!(
                "is a new {required}{scope} option ({value_type}, default {})",
                default(new)
            );
            changes.add(breaks_if(is_required), "option", text);
        }
        _ => {
            let key = changes.subject;
            let successors = match (catalog.retirement(key, None), catalog.legacy_key(key)) {
                (Some(retirement), _) => retirement.successor.as_slice(),
                (None, old) => old.map_or(&[][..], |old| old.replaced_by),
            };
            changes.add(Impact::Breaking, "option", format!("is removed{}", instead(successors)));
        }
    }
}

fn retirements(changes: &mut Changes, old: &[Retirement], new: &Catalog) {
    let find = |list: &[Retirement], like: &Retirement| {
        list.iter().find(|it| (it.key, it.value) == (like.key, like.value)).copied()
    };
    for retirement @ &Retirement { key, value, vvr, successor, .. } in new.retired {
        let before = find(old, retirement);
        if before.is_some_and(|it| (it.vvr, it.successor) == (vvr, successor)) {
            continue;
        }
        let what =
            value.map_or("is retired".to_owned(), |it| format!("loses the value {}", code(it)));
        let text = format!("{what} in VVR {vvr}{}", instead(successor.as_slice()));
        let is_breaking = before.is_none_or(|it| vvr < it.vvr);
        changes.about(key).add(breaks_if(is_breaking), "retirement", text);
    }
    for Retirement { key, value, .. } in old.iter().filter(|it| find(new.retired, it).is_none()) {
        let text = match value {
            Some(value) => format!("no longer has {} marked as retired", code(value)),
            None => "is no longer marked as retired".to_owned(),
        };
        changes.about(key).add(Impact::Added, "retirement", text);
    }
}

/// The end of a sentence about what is gone.
fn instead(successors: &[&str]) -> String {
    if successors.is_empty() { String::new() } else { format!("; use {}", codes(successors)) }
}

fn accepted_values(changes: &mut Changes, old: &OptionSpec, new: &OptionSpec) {
    let both = [old, new];
    // Even a wider type changes the signature of the typed key.
    changes.fact(Impact::Breaking, "type", both.map(|it| it.value_type.name().to_owned()));
    changes.fact(Impact::Breaking, "Rust name", both.map(|it| code(it.ident)));
    changes.fact(
        breaks_if(new.fixed.is_some()),
        "fixed value",
        both.map(|it| or_none(it.fixed.map(code))),
    );
    changes.fact(breaks_if(new.min > old.min), "minimum", both.map(|it| or_none(it.min)));
    let format = |it: &OptionSpec| or_none(it.format.map(|format| format!("{format:?}")));
    changes.fact(breaks_if(new.format.is_some()), "format", both.map(format));
    let empty = |it: &OptionSpec| if it.not_empty { "refused" } else { "allowed" }.to_owned();
    changes.fact(breaks_if(new.not_empty), "empty value", both.map(empty));
    for (name, before, after) in pairs(old.values, new.values, |it: &ValueSpec| it.name) {
        let value = code(name);
        match (before, after) {
            (Some(before), Some(after)) => {
                gate(changes, &format!(" for {value}"), before.since, after.since)
            }
            (None, _) => changes.add(Impact::Added, "value", format!("has the new value {value}")),
            // The values of a string are only suggestions.
            _ if old.value_type != ValueType::Enum => {
                changes.add(Impact::Other, "value", format!("no longer lists {value}"))
            }
            _ => changes.add(Impact::Breaking, "value", format!("loses the value {value}")),
        }
    }
}

fn accepted_places(changes: &mut Changes, old: &OptionSpec, new: &OptionSpec) {
    let both = [old, new];
    changes.fact(
        breaks_if(new.scope != Scope::General),
        "scope",
        both.map(|it| it.scope.name().to_owned()),
    );
    let further_role = |it: &OptionSpec| or_none(it.also_for.map(|role| role.name()));
    changes.fact(breaks_if(old.also_for.is_some()), "further role", both.map(further_role));
    for kind in [ListKind::Table, ListKind::Catalog, ListKind::CatalogTable, ListKind::Database] {
        let place = kind.name().replace('-', " ");
        if let [was, is] = both.map(|it| it.is_required_in(kind))
            && was != is
        {
            let now = if is { "now" } else { "no longer" };
            changes.add(breaks_if(is), "required", format!("is {now} required in a {place}"));
        }
        if let [was, is] = both.map(|it| it.is_allowed_in(kind))
            && was != is
        {
            let now = if is { "now" } else { "no longer" };
            changes.add(breaks_if(was), "place", format!("is {now} allowed in a {place}"));
        }
    }
    gate(changes, "", old.since, new.since);
}

fn gate(changes: &mut Changes, part: &str, old: Option<Gate>, new: Option<Gate>) {
    let vvr = [old, new].map(|gate| gate.and_then(|it| it.vvr));
    let hologres = [old, new].map(|gate| gate.and_then(|it| it.hologres));
    for (product, [before, after]) in [("VVR", vvr), ("Hologres", hologres)] {
        if before != after {
            let text = format!(
                "changes its first {product} version{part} from {} to {}",
                or_none(before),
                or_none(after)
            );
            changes.add(breaks_if(after > before), "version", text);
        }
    }
}

fn meaning(changes: &mut Changes, old: &OptionSpec, new: &OptionSpec) {
    let both = [old, new];
    changes.fact(Impact::Silent, "default", both.map(default));
    if let [before, after] = both.map(|it| unordered(&serde_json::json!(it.forced)))
        && before != after
    {
        changes.add(Impact::Silent, "forced value", "changes when other options force its value");
    }
    let impact =
        if old.unit.is_some() && new.unit.is_some() { Impact::Silent } else { Impact::Other };
    changes.fact(impact, "unit", both.map(|it| or_none(it.unit.map(|unit| unit.name()))));
    match (old.secret, new.secret) {
        (true, false) => changes.add(Impact::Silent, "secret", "is no longer hidden in messages"),
        (false, true) => changes.add(Impact::Added, "secret", "is now hidden in messages"),
        _ => {}
    }
}

fn rule(
    changes: &mut Changes,
    old: Option<&Rule>,
    new: Option<&Rule>,
    before: &Catalog,
    after: &Catalog,
) {
    let Some(new) = new else {
        return changes.add(Impact::Added, "rule", "is no longer a rule");
    };
    let is_same_test =
        old.is_some_and(|old| old.kind == new.kind && alternatives(old) == alternatives(new));
    let old_subjects = old.map(subjects).unwrap_or_default();
    let new_subjects = subjects(new);
    let exists_in = |catalog: &Catalog, (key, value): (&str, Option<&str>)| {
        catalog.option(key).is_some_and(|option| {
            value
                .is_none_or(|it| option.value_type != ValueType::Enum || option.value(it).is_some())
        })
    };
    let loses_subjects = old_subjects.difference(&new_subjects).any(|&it| exists_in(after, it));
    let mut affected = new_subjects.iter().filter(|it| !is_same_test || !old_subjects.contains(it));
    // A rule about a new option cannot refuse what anybody has written.
    let affects_old_code = affected.any(|&it| exists_in(before, it));
    if is_same_test && !affects_old_code && !loses_subjects {
        return;
    }
    let is_error = new.kind.severity() == Severity::Error;
    let state = if old.is_some() { "changed" } else { "new" };
    let severity = if is_error { "error" } else { "warning" };
    let keys: BTreeSet<&str> = new_subjects.iter().map(|it| it.0).collect();
    let sentence = new.message.replace("{subject}", &codes(&Vec::from_iter(keys)));
    changes.add(
        breaks_if(is_error && affects_old_code),
        "rule",
        format!("is a {state} {severity}: {sentence}"),
    );
}

/// Each key that a rule is about, with each value if it is about some values only.
fn subjects(rule: &Rule) -> BTreeSet<(&'static str, Option<&'static str>)> {
    let mut subjects = BTreeSet::new();
    for subject in rule.subjects {
        subjects.extend(subject.values.iter().map(|&value| (subject.key, Some(value))));
        subjects.extend(subject.values.is_empty().then_some((subject.key, None)));
    }
    subjects
}

fn alternatives(rule: &Rule) -> String {
    unordered(&serde_json::json!(rule.alternatives))
}

/// A text that is equal for two documents that differ only in the order of their lists.
fn unordered(json: &serde_json::Value) -> String {
    let mut parts: Vec<String> = match json {
        serde_json::Value::Array(items) => items.iter().map(unordered).collect(),
        serde_json::Value::Object(fields) => {
            fields.iter().map(|(name, it)| format!("{name}:{}", unordered(it))).collect()
        }
        scalar => return scalar.to_string(),
    };
    parts.sort();
    format!("[{}]", parts.join(","))
}

fn default(option: &OptionSpec) -> String {
    let cases = option.default_by.iter();
    let mut cases: Vec<String> = cases
        .map(|it| format!("{} when {} is {}", code(it.default), code(it.key), codes(it.values)))
        .collect();
    cases.sort();
    cases.extend(option.default.map(code));
    cases.extend(option.automatic.then(|| "automatic".to_owned()));
    or_none(Some(cases.join(", else ")).filter(|it| !it.is_empty()))
}
