//! Reads the rules and version gates of `rules.toml`.

use std::collections::HashSet;
use std::path::Path;

use hologres_core::{
    Alternative, Check, Gate, OptionSpec, Rule, RuleKind, Severity, Subject, Version,
};
use serde::Deserialize;
use toml::Spanned;

use super::leak::{leak, leak_all};
use super::statement;
use super::strings::Strings;
use crate::input::Input;
use crate::report::{Location, Report, Stop};

pub(super) type Statements = Vec<Spanned<String>>;

pub(super) struct RulesFile {
    input: Input,
    pub(super) tables: Tables,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tables {
    #[serde(default, rename = "rule")]
    pub(super) rules: Vec<RuleTable>,
    #[serde(default, rename = "gate")]
    pub(super) gates: Vec<GateTable>,
    #[serde(default, rename = "check")]
    pub(super) checks: Vec<CheckTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct RuleTable {
    pub(super) name: Spanned<String>,
    sources: Vec<String>,
    subjects: Statements,
    requires: Option<Vec<Statements>>,
    conflicts: Option<Vec<Statements>>,
    no_effect_unless: Option<Vec<Statements>>,
    risky_unless: Option<Vec<Statements>>,
    why: Option<String>,
    pub(super) bad: Statements,
    pub(super) good: Statements,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GateTable {
    pub(super) name: Spanned<String>,
    sources: Vec<String>,
    subjects: Statements,
    pub(super) vvr: Option<Version>,
    pub(super) hologres: Option<Version>,
    why: Option<String>,
    pub(super) example: Statements,
}

/// The example of a check that is built into the checker.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckTable {
    pub(super) name: Spanned<String>,
    pub(super) bad: Statements,
    pub(super) good: Statements,
}

/// Returns the rules, still without their messages, and puts the gates on the options.
pub(super) fn build(
    file: &RulesFile,
    options: &mut [OptionSpec],
    english: &mut Strings,
    report: &mut Report,
) -> &'static [Rule] {
    check_names(file, report);
    for table in &file.tables.gates {
        add_gate(file, table, options, english, report);
    }
    let tables = file.tables.rules.iter();
    let mut rules: Vec<_> =
        tables.filter_map(|table| rule(file, table, options, english, report)).collect();
    rules.sort_by_key(|rule| rule.kind.severity() != Severity::Error);
    rules.leak()
}

impl RulesFile {
    pub(super) fn read(root: &Path, report: &mut Report) -> Result<RulesFile, Stop> {
        let input = Input::read(root, "docs-src/rules.toml", report)?;
        Ok(RulesFile { tables: input.parse_toml(report)?, input })
    }

    pub(super) fn at<T>(&self, item: &Spanned<T>) -> Location {
        self.input.at(item.span().start)
    }
}

/// The id of a rule's `why` among a language's strings.
pub(super) fn why_id(rule: &str) -> String {
    format!("why.{rule}")
}

fn check_names(file: &RulesFile, report: &mut Report) {
    let mut seen: HashSet<_> = Check::ALL.map(Check::name).into();
    let Tables { rules, gates, .. } = &file.tables;
    for name in rules.iter().map(|rule| &rule.name).chain(gates.iter().map(|gate| &gate.name)) {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
        if !name.get_ref().split('-').all(is_word) {
            report.error(
                &file.at(name),
                format!("the name `{name}` must be lower-case words joined by `-`"),
            );
        } else if !seen.insert(name.get_ref()) {
            report.error(&file.at(name), format!("the name `{name}` is taken; choose another"));
        }
    }
}

fn rule(
    file: &RulesFile,
    table: &RuleTable,
    options: &[OptionSpec],
    english: &mut Strings,
    report: &mut Report,
) -> Option<Rule> {
    let (name, at) = (leak(table.name.get_ref()), file.at(&table.name));
    let kinds = [
        (RuleKind::Requires, &table.requires),
        (RuleKind::Conflicts, &table.conflicts),
        (RuleKind::NoEffectUnless, &table.no_effect_unless),
        (RuleKind::RiskyUnless, &table.risky_unless),
    ];
    let given: Vec<_> =
        kinds.into_iter().filter_map(|(kind, it)| Some((kind, it.as_ref()?))).collect();
    let [(kind, alternatives)] = given[..] else {
        let kinds = kinds.map(|(kind, _)| kind.name()).join(", ");
        report.error(&at, format!("the rule `{name}` needs exactly one of: {kinds}"));
        return None;
    };
    if table.subjects.is_empty()
        || alternatives.is_empty()
        || alternatives.iter().any(Vec::is_empty)
    {
        report.error(&at, format!("the rule `{name}` has an empty list"));
    }
    if let Some(why) = &table.why {
        english.add(&why_id(name), why, at, report);
    }
    let subjects = subjects(file, &table.subjects, options, report).leak();
    let alternatives = alternatives.iter().map(|all| {
        let all = all
            .iter()
            .filter_map(|it| statement::condition(it.get_ref(), options, &file.at(it), report));
        Alternative { all: all.collect::<Vec<_>>().leak() }
    });
    Some(Rule {
        name,
        kind,
        subjects,
        alternatives: alternatives.collect::<Vec<_>>().leak(),
        message: "",
        why: table.why.as_deref().map(leak),
        sources: leak_all(&table.sources),
    })
}

fn add_gate(
    file: &RulesFile,
    table: &GateTable,
    options: &mut [OptionSpec],
    english: &mut Strings,
    report: &mut Report,
) {
    let (name, at) = (leak(table.name.get_ref()), file.at(&table.name));
    if table.vvr.is_none() && table.hologres.is_none() {
        report.error(&at, format!("the gate `{name}` needs `vvr`, `hologres` or both"));
    }
    if let Some(why) = &table.why {
        english.add(&why_id(name), why, at.clone(), report);
    }
    let (why, sources) = (table.why.as_deref().map(leak), leak_all(&table.sources));
    let gate = Gate { name, vvr: table.vvr, hologres: table.hologres, why, sources };
    for subject in subjects(file, &table.subjects, options, report) {
        let Some(option) = options.iter_mut().find(|option| option.key == subject.key) else {
            continue;
        };
        let mut values = option.values.to_vec();
        let mut slots: Vec<_> = values
            .iter_mut()
            .filter(|it| subject.values.contains(&it.name))
            .map(|it| &mut it.since)
            .collect();
        if slots.is_empty() {
            slots.push(&mut option.since);
        }
        for earlier in slots.into_iter().filter_map(|slot| slot.replace(gate)) {
            report.error(&at, format!("`{}` already has the gate `{}`", subject.key, earlier.name));
        }
        option.values = values.leak();
    }
}

fn subjects(
    file: &RulesFile,
    texts: &Statements,
    options: &[OptionSpec],
    report: &mut Report,
) -> Vec<Subject> {
    texts
        .iter()
        .flat_map(|it| statement::subjects(it.get_ref(), options, &file.at(it), report))
        .collect()
}
