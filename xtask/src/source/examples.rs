//! Turns the examples of `rules.toml` into whole tables, and has the checker confirm each.

use hologres_core::{
    Case, Catalog, Condition, Entry, Example, Origin, Retirement, Role, Roles, Target, Version,
    check,
};
use toml::Spanned;

use super::leak::leak;
use super::rules::{RulesFile, Statements};
use super::statement;
use crate::report::Report;

pub(super) fn build(
    file: &RulesFile,
    catalog: &Catalog,
    report: &mut Report,
) -> &'static [Example] {
    let tables = &file.tables;
    let rules = tables.rules.iter().map(|it| (&it.name, &it.bad, &it.good));
    let checks = tables.checks.iter().map(|it| (&it.name, &it.bad, &it.good));
    let mut examples = Vec::new();
    for (name, bad, good) in rules.chain(checks) {
        examples.push((name, case(file, bad, catalog, report), case(file, good, catalog, report)));
    }
    for gate in &tables.gates {
        let good = Case {
            vvr: gate.vvr,
            hologres: gate.hologres,
            ..case(file, &gate.example, catalog, report)
        };
        let vvr = gate.vvr.map(just_before).filter(|it| !it.is_vvr_8());
        examples.push((
            &gate.name,
            Case { vvr, hologres: gate.hologres.map(just_before), ..good },
            good,
        ));
    }
    // After an error the catalog is not whole, and would fail examples that are right.
    if report.stop_on_errors().is_ok() {
        for (name, bad, good) in &examples {
            confirm(file, name, bad, &[name.get_ref()], catalog, report);
            confirm(file, name, good, &[], catalog, report);
        }
    }
    let examples = examples.into_iter().map(|(name, bad, good)| Example {
        rule: leak(name.get_ref()),
        bad,
        good,
    });
    let retired = catalog.retired.iter().map(|it| of_retirement(it, catalog));
    examples.chain(retired).collect::<Vec<_>>().leak()
}

/// Reads `KEY = VALUE`, `KEY is not set` and statements about the table.
fn case(file: &RulesFile, statements: &Statements, catalog: &Catalog, report: &mut Report) -> Case {
    let (mut roles, mut primary_key, mut hologres) = (Roles::UNKNOWN, None, None);
    let (mut options, mut not_in_base) = (Vec::new(), Vec::new());
    for text in statements {
        if let Some((key, value)) = text.get_ref().split_once(" = ") {
            options.push((leak(key), leak(value)));
            not_in_base.push(key);
            continue;
        }
        match statement::condition(text.get_ref(), catalog.options, &file.at(text), report) {
            Some(Condition::HasRole { role }) => roles = roles.with(role),
            Some(Condition::PrimaryKey) => primary_key = Some(true),
            Some(Condition::NoPrimaryKey) => primary_key = Some(false),
            Some(Condition::HologresFrom { version }) => hologres = Some(version),
            Some(Condition::HologresBefore { version }) => hologres = Some(just_before(version)),
            Some(Condition::Unset { key }) => not_in_base.push(key),
            Some(_) => _ = report.error(&file.at(text), "in an example, write `KEY = VALUE`"),
            None => {}
        }
    }
    Case { primary_key, hologres, ..table(catalog, roles, options, &not_in_base) }
}

/// A retired option or value is bad on the version that drops it, and good on the one before.
fn of_retirement(retirement: &Retirement, catalog: &Catalog) -> Example {
    let option = catalog.option(retirement.key);
    let value = retirement.value.or_else(|| option?.sample.or(option?.default));
    let options = vec![(retirement.key, value.unwrap_or("${value}"))];
    let case = table(catalog, Roles::UNKNOWN, options, &[retirement.key]);
    Example {
        rule: retirement.name,
        bad: Case { vvr: Some(retirement.vvr), ..case },
        good: Case { vvr: Some(just_before(retirement.vvr)), ..case },
    }
}

/// A whole table with these options, and the required ones but for `not_in_base`.
fn table(
    catalog: &Catalog,
    mut roles: Roles,
    options: Vec<(&'static str, &'static str)>,
    not_in_base: &[&str],
) -> Case {
    if roles.is_unknown() {
        let role = options.iter().find_map(|(key, _)| catalog.option(key)?.scope.role());
        roles = role.unwrap_or(Role::Sink).into();
    }
    let required = catalog
        .options
        .iter()
        .filter(|option| option.required && !not_in_base.contains(&option.key));
    let base =
        required.map(|it| (it.key, it.fixed.or(it.sample).or(it.default).unwrap_or("${value}")));
    Case {
        roles: roles.iter().collect::<Vec<_>>().leak(),
        primary_key: None,
        vvr: None,
        hologres: None,
        base: base.collect::<Vec<_>>().leak(),
        options: options.leak(),
    }
}

fn just_before(version: Version) -> Version {
    match version {
        Version { major, minor: 0, patch: 0 } => Version::new(major.saturating_sub(1), 0, 0),
        Version { major, minor, patch: 0 } => Version::new(major, minor - 1, 0),
        Version { major, minor, patch } => Version::new(major, minor, patch - 1),
    }
}

fn confirm(
    file: &RulesFile,
    name: &Spanned<String>,
    case: &Case,
    expected: &[&str],
    catalog: &Catalog,
    report: &mut Report,
) {
    let entries: Vec<_> = case.pairs().map(|(key, value)| Entry::new(key, value)).collect();
    // The site shows an example in a table that has a key, unless the example says otherwise.
    let primary_key = case.primary_key.or(Some(true));
    let target = Target { primary_key, ..case.target(Origin::Rust) };
    let found: Vec<_> = check(catalog, &target, &entries).iter().map(|it| it.rule).collect();
    if found != expected {
        report.warning(
            &file.at(name),
            format!("an example of `{name}` should break {expected:?}, but breaks {found:?}"),
        );
    }
}
