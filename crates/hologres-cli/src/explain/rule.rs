//! The entries of rules, version gates and built-in checks.

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Case, Check, Gate, Rule, Severity, push_sql_literal};
use hologres_scan::SqlCheck;

use super::page::Page;

pub(super) fn write(page: &mut Page, name: &'static str) {
    page.heading(name);
    page.paragraph(&sentences(page, name).join("\n"));
    page.paragraph(page.language.rule(name).and_then(|text| text.why).unwrap_or(""));
    page.fact("severity", page.word("explain", severity(name).name()));
    if let Some(example) = REFERENCE.example(name) {
        write_case(page, "bad", &example.bad);
        write_case(page, "good", &example.good);
    }
}

/// What the rule, gate or check of this name says.
pub(super) fn sentences(page: &Page, name: &str) -> Vec<String> {
    if let Some(rule) = CATALOG.rules.iter().find(|rule| rule.name == name) {
        return vec![sentence(page, rule, None)];
    }
    let gates = CATALOG.gates().into_iter().filter(|(_, _, gate)| gate.name == name);
    let gates = gates.map(|(option, value, gate)| {
        let subject = match value {
            Some(value) => format!("`{} = {}`", option.key, value.name),
            None => format!("`{}`", option.key),
        };
        let pattern = page.word("explain", "gate");
        pattern.replace("{subject}", &subject).replace("{versions}", &versions(page, gate))
    });
    gates.chain(page.language.string(&format!("check.{name}")).map(str::to_owned)).collect()
}

/// A rule as a sentence about the option `key`, or about all its subjects if that is none of them.
pub(super) fn sentence(page: &Page, rule: &Rule, key: Option<&str>) -> String {
    let Some(text) = page.language.rule(rule.name) else { return String::new() };
    match rule.subjects.iter().position(|subject| Some(subject.key) == key) {
        Some(index) => text.about(text.subjects[index]),
        None => {
            text.about(&page.join("values-or", text.subjects.iter().map(|it| (*it).to_owned())))
        }
    }
}

pub(super) fn versions(page: &Page, gate: &Gate) -> String {
    let vvr = gate.vvr.map(|version| format!("VVR {version}"));
    let hologres = gate.hologres.map(|version| format!("Hologres {version}"));
    page.join("all", vvr.into_iter().chain(hologres))
}

/// The severity in SQL, which puts up with more than Rust code does.
fn severity(name: &str) -> Severity {
    let of_sql =
        SqlCheck::ALL.into_iter().find(|check| check.name() == name).map(SqlCheck::severity);
    let of_check =
        Check::ALL.into_iter().find(|check| check.name() == name).map(Check::severity_in_sql);
    let of_rule =
        CATALOG.rules.iter().find(|rule| rule.name == name).map(|rule| rule.kind.severity());
    of_sql.or(of_check).or(of_rule).unwrap_or(Severity::Error)
}

fn write_case(page: &mut Page, title: &'static str, case: &Case) {
    page.heading(page.word("explain", title));
    let roles = case.roles.iter().map(|role| page.word("rule", role.name()).to_owned());
    let key =
        case.primary_key.map(|has_key| if has_key { "primary-key" } else { "no-primary-key" });
    let facts = roles
        .chain(key.map(|key| page.word("rule", key).to_owned()))
        .chain(case.vvr.map(|version| format!("VVR {version}")))
        .chain(case.hologres.map(|version| format!("Hologres {version}")));
    let facts: Vec<_> = facts.collect();
    if !facts.is_empty() {
        page.indented(&format!("-- {}", facts.join("; ")));
    }
    // With nothing to point at, the example is the required options and what they lack.
    let pairs = if case.options.is_empty() { case.base } else { case.options };
    for (index, (key, value)) in pairs.iter().enumerate() {
        let mut line = format!("'{key}' = ");
        push_sql_literal(&mut line, value);
        page.indented(&format!("{line}{}", if index + 1 < pairs.len() { "," } else { "" }));
    }
}
