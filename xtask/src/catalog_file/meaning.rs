//! Finds what a catalog of the right form can still get wrong: a value that its option does not
//! take, a name that nothing has, and a name that two things have.

use std::collections::{HashMap, HashSet};

use hologres_core::{Catalog, Condition, Language, OptionSpec, Reference, Retirement, ValueType};

use crate::input::is_folder_tag;

/// What about an option is wrong.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Key,
    /// Its key is too like that of the option at this position.
    Clash(usize),
    Values,
    Default,
    Sample,
}

pub(crate) fn problems(catalog: &Catalog, reference: &Reference) -> Vec<String> {
    let mut problems: Vec<_> =
        option_problems(catalog.options).into_iter().map(|it| it.2).collect();
    for (owner, key, values) in settings(catalog, reference) {
        let Some(option) = catalog.options.iter().find(|it| it.key == key) else {
            problems.push(format!("{owner} names `{key}`, which is no option"));
            continue;
        };
        let invalid = values.into_iter().filter_map(|value| invalid(option, value));
        problems.extend(invalid.map(|problem| format!("in {owner}, {problem}")));
    }
    let converted = catalog.conversions.iter().flat_map(|it| it.old).map(|it| it.0);
    let old_keys = converted.chain(catalog.migration.keys.iter().map(|it| it.key));
    let unknown = old_keys.filter(|key| catalog.legacy_key(key).is_none());
    problems.extend(unknown.map(|key| format!("the migration names `{key}`, which is no old key")));

    let live = catalog.legacy.iter().filter(|old| catalog.option(old.key).is_some());
    problems.extend(live.map(|old| format!("`{}` is both an option and an old key", old.key)));

    let mut names = HashSet::new();
    for rule in catalog.rules {
        if !names.insert(rule.name) {
            problems.push(format!("two rules have the name `{}`", rule.name));
        }
        if rule.subjects.is_empty() {
            problems.push(format!("the rule `{}` has no subject", rule.name));
        }
    }
    if reference.languages.is_empty() {
        problems.push("the catalog has no language".to_owned());
    }
    let mut codes = HashSet::new();
    for Language { code, strings, .. } in reference.languages {
        if !is_folder_tag(code) || !codes.insert(code) {
            problems.push(format!("`{code}` is no language tag, or is that of two languages"));
        }
        if !strings.is_sorted_by(|left, right| left.0 < right.0) {
            problems.push(format!("the strings of `{code}` are not in the order of their ids"));
        }
    }
    problems
}

/// What the checker or the generated crate could not work with, by the option's position.
pub(crate) fn option_problems(options: &'static [OptionSpec]) -> Vec<(usize, Part, String)> {
    let mut problems = Vec::new();
    let mut by_ident = HashMap::new();
    for (position, option @ &OptionSpec { key, ident, .. }) in options.iter().enumerate() {
        let mut add = |part, problem| problems.push((position, part, problem));
        let is_nameable = ident.starts_with(|it: char| it.is_ascii_lowercase())
            && ident.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if !is_nameable {
            add(Part::Key, format!("the key `{key}` must be ASCII and start with a letter"));
        } else if let Some(first) = by_ident.insert(ident.replace('_', ""), position) {
            let other = options[first].key;
            add(
                Part::Clash(first),
                format!("`{key}` and `{other}` differ only in case or punctuation"),
            );
        }
        if option.value_type == ValueType::Enum && option.values.is_empty() {
            add(Part::Values, format!("`{key}` is an enum, but no edition lists its values"));
            continue;
        }
        let cases = option.default_by.iter().map(|case| case.default);
        let defaults = option.default.into_iter().chain(cases).map(|it| (Part::Default, it));
        for (part, value) in defaults.chain(option.sample.map(|it| (Part::Sample, it))) {
            invalid(option, value).into_iter().for_each(|problem| add(part, problem));
        }
    }
    problems
}

fn invalid(option: &'static OptionSpec, value: &str) -> Option<String> {
    let invalid = option.parse(value).err()?;
    Some(format!("{invalid}, but is given the value `{value}`"))
}

/// Each place that names an option: what it is, the key, and the values that it gives the option.
fn settings(
    catalog: &Catalog,
    reference: &Reference,
) -> Vec<(String, &'static str, Vec<&'static str>)> {
    let mut settings = Vec::new();
    let mut add = |owner: &str, key, values: &[_]| {
        settings.push((owner.to_owned(), key, values.to_vec()));
    };
    for option in catalog.options {
        let owner = format!("the default of `{}`", option.key);
        option.default_by.iter().for_each(|case| add(&owner, case.key, case.values));
        for forcing in option.forced {
            let owner = format!("what forces `{}`", option.key);
            add(&owner, option.key, &[forcing.value]);
            forcing.when.iter().filter_map(tested).for_each(|(key, it)| add(&owner, key, it));
        }
    }
    for rule in catalog.rules {
        let owner = format!("the rule `{}`", rule.name);
        rule.subjects.iter().for_each(|subject| add(&owner, subject.key, subject.values));
        rule.conditions().filter_map(tested).for_each(|(key, values)| add(&owner, key, values));
    }
    for Retirement { name, key, value, successor, .. } in catalog.retired {
        let owner = format!("the retirement `{name}`");
        // A whole option may be gone from the catalog.
        match (*value, *successor) {
            (Some(value), _) => add(&owner, key, &[value, successor.unwrap_or(value)]),
            (None, Some(successor)) => add(&owner, successor, &[]),
            (None, None) => {}
        }
    }
    for old in catalog.legacy {
        old.replaced_by.iter().for_each(|key| add(&format!("the old key `{}`", old.key), key, &[]));
    }
    for &(key, value) in catalog.conversions.iter().flat_map(|it| it.new) {
        add("a conversion", key, &[value]);
    }
    for twin in catalog.twins {
        add(&format!("the twin `{}`", twin.key), twin.option, &[]);
    }
    let migration = catalog.migration;
    let changed = migration.flips.iter().chain(migration.tuning).map(|it| it.option);
    changed
        .chain(catalog.flipped.iter().copied())
        .for_each(|key| add("a changed default", key, &[]));
    reference.disagreements.iter().for_each(|it| add("a disagreement", it.key, &[]));
    settings
}

/// The option that a condition is about, and the values that it names.
fn tested(condition: &Condition) -> Option<(&'static str, &'static [&'static str])> {
    let values = match *condition {
        Condition::Is { values, .. } | Condition::IsNot { values, .. } => values,
        _ => &[],
    };
    Some((condition.key()?, values))
}
