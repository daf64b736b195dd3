//! Says how a newly imported edition differs from the stored one, and what prose it calls for.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::Path;

use super::prose;
use crate::edition::{self, Edition, MEANING_TO_FILL_IN, OptionRow, SUMMARY_TO_FILL_IN};

/// Carries over the tables of old keys that the new page lacks, and returns their names.
///
/// Many copies lack them because the page folds them away, not because the old keys came back.
pub(super) fn keep_retired(old: &Edition, new: &mut Edition) -> Vec<&'static str> {
    let mut kept = Vec::new();
    let tables =
        [("removed", &old.removed, &mut new.removed), ("renamed", &old.renamed, &mut new.renamed)];
    for (name, old, new) in tables {
        if new.is_empty() && !old.is_empty() {
            new.clone_from(old);
            kept.push(name);
        }
    }
    kept
}

pub(super) fn describe(old: Option<&Edition>, new: &Edition, kept: &[&str]) -> String {
    let mut lines = Vec::new();
    if let Some(old) = old {
        lines.extend(option_changes(old, new));
        lines.extend(retired_changes(old, new));
    }
    let verdict = match (old, lines.len()) {
        (None, _) => "new edition".to_owned(),
        (_, 0) => "no changes".to_owned(),
        (_, 1) => "1 change".to_owned(),
        (_, count) => format!("{count} changes"),
    };
    lines.extend(
        kept.iter().map(|it| format!("kept the stored table of {it} keys, which this page lacks")),
    );
    let details: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("{}: {} options, {verdict}\n{details}", edition::path(&new.language), new.options.len())
}

fn option_changes(old: &Edition, new: &Edition) -> Vec<String> {
    let mut unmatched: HashMap<&str, &OptionRow> =
        old.options.iter().map(|row| (&*row.key, row)).collect();
    let mut lines = Vec::new();
    for row in &new.options {
        let key = &row.key;
        match unmatched.remove(&**key) {
            Some(before) => {
                lines.extend(row_changes(before, row).iter().map(|it| format!("`{key}`: {it}")));
            }
            None => lines.push(format!(
                "`{key}`: option added ({}, {}, default {})",
                row.scope.name(),
                row.value_type.name(),
                row.default
            )),
        }
    }
    let advice = "if a release drops it, add a `[[retired]]` to amendments.toml";
    let gone = old.options.iter().filter(|row| unmatched.contains_key(&*row.key));
    lines.extend(gone.map(|row| format!("`{}`: option gone; {advice}", row.key)));
    lines
}

fn row_changes(old: &OptionRow, new: &OptionRow) -> Vec<String> {
    let facts = |row: &OptionRow| {
        let required = if row.required { "yes" } else { "no" };
        [
            ("scope", row.scope.name().to_owned()),
            ("type", row.value_type.name().to_owned()),
            ("required", required.to_owned()),
            ("default", row.default.to_string()),
        ]
    };
    let changed = facts(old).into_iter().zip(facts(new)).filter(|(before, after)| before != after);
    let mut changes: Vec<String> = changed
        .map(|((fact, before), (_, after))| format!("{fact} changed from {before} to {after}"))
        .collect();
    for (has, lacks, verb) in [(new, old, "added"), (old, new, "gone")] {
        let lacks: HashSet<&String> = lacks.values.iter().collect();
        let values = has.values.iter().filter(|value| !lacks.contains(value));
        changes.extend(values.map(|value| format!("value `{value}` {verb}")));
    }
    if old.digest != new.digest {
        changes.push(format!("wording changed; read {} for a new rule", new.at));
    }
    changes
}

fn retired_changes(old: &Edition, new: &Edition) -> Vec<String> {
    let (old, new) = (fates(old), fates(new));
    let changed = new.iter().filter(|(key, fate)| old.get(*key) != Some(fate));
    let changed =
        changed.map(|(key, fate)| format!("`{key}`: now listed as {}", fate.join(" and ")));
    let gone = old.keys().filter(|key| !new.contains_key(*key));
    changed
        .chain(gone.map(|key| format!("`{key}`: no longer listed as removed or renamed")))
        .collect()
}

/// What an edition says of each old key.
fn fates(edition: &Edition) -> BTreeMap<&str, Vec<String>> {
    let mut fates: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for row in &edition.removed {
        let fate = match row.successors.as_slice() {
            [] => "removed".to_owned(),
            successors => format!("removed in favour of `{}`", successors.join("`, `")),
        };
        fates.entry(&row.key).or_default().push(fate);
    }
    for row in &edition.renamed {
        fates
            .entry(&row.key)
            .or_default()
            .push(format!("renamed to `{}`", row.successors.concat()));
    }
    fates
}

/// An entry to fill in for each option that the English prose does not have.
pub(super) fn missing_prose<'a>(
    root: &Path,
    editions: impl Iterator<Item = &'a Edition>,
) -> String {
    let path = prose::path("en");
    let english = fs::read_to_string(root.join(&path)).unwrap_or_default();
    let headings = english.lines().filter_map(|line| line.strip_prefix("## "));
    let mut described: HashSet<&str> = headings.map(|it| it.trim().trim_matches('`')).collect();
    let mut entries = String::new();
    for row in editions.flat_map(|it| &it.options).filter(|row| described.insert(&row.key)) {
        entries += &format!("\n## `{}`\n\n{SUMMARY_TO_FILL_IN}\n", row.key);
        if !row.values.is_empty() {
            entries.push('\n');
            entries.extend(
                row.values.iter().map(|value| format!("- `{value}`: {MEANING_TO_FILL_IN}\n")),
            );
        }
    }
    if entries.is_empty() {
        return entries;
    }
    format!("\nAdd to {path} in your own words, and then to each translation:\n{entries}")
}
