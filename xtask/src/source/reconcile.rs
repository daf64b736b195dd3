//! Merges the editions of the vendor's page into one list of options. Nothing is decided by majority.

use std::collections::HashMap;

use hologres_core::{
    Claim, Disagreement, OptionSpec, Scope, Statement, Topic, ValueSpec, ValueType,
};

use super::amendments::Amendments;
use super::facts;
use super::leak::{leak, leak_all};
use super::rulings::{Judge, Stated};
use super::strings::Strings;
use crate::catalog_file::meaning::{self, Part};
use crate::edition::{Edition, OptionRow, StatedDefault};
use crate::report::{Location, Report};

/// One option's row in each edition that has it.
type Rows<'a> = Vec<(&'a str, &'a OptionRow)>;

pub(super) fn reconcile(
    editions: &[Edition],
    amendments: &Amendments<'_>,
    english: &mut Strings,
    report: &mut Report,
) -> (Vec<OptionSpec>, &'static [Disagreement]) {
    let languages: Vec<_> = editions.iter().map(|edition| edition.language.as_str()).collect();
    let mut judge = Judge::new(amendments, english, report);
    let (mut options, mut places) = (Vec::new(), Vec::new());
    for rows in rows_by_key(editions) {
        options.push(merge(&rows, &languages, &mut judge, report));
        places.push(rows[0].1.at.clone());
    }
    facts::add_options(amendments, &mut options, &mut places, report);
    facts::apply(amendments, &mut options, report);
    let disagreements = judge.finish(&mut options, report);
    validate(&options, &places, report);
    options.sort_by_key(|option| (option.scope as u8, !option.on_page));
    (options, disagreements)
}

/// Groups the rows by key. An option that earlier editions lack goes after the one that it follows.
fn rows_by_key(editions: &[Edition]) -> Vec<Rows<'_>> {
    // A linked list, so that inserting in the middle keeps this linear. Slot 0 is its head.
    let mut slots: Vec<(Rows<'_>, Option<usize>)> = vec![(Vec::new(), None)];
    let mut slot_of = HashMap::new();
    for edition in editions {
        let mut previous = 0;
        for row in &edition.options {
            let slot = *slot_of.entry(row.key.as_str()).or_insert(slots.len());
            if slot == slots.len() {
                let next = slots[previous].1.replace(slot);
                slots.push((Vec::new(), next));
            }
            slots[slot].0.push((&edition.language, row));
            previous = slot;
        }
    }
    let order = std::iter::successors(slots[0].1, |&slot| slots[slot].1);
    order.map(|slot| slots[slot].0.clone()).collect()
}

fn merge(
    rows: &Rows<'_>,
    languages: &[&str],
    judge: &mut Judge<'_>,
    report: &mut Report,
) -> OptionSpec {
    let first = rows[0].1;
    let key = leak(&first.key);
    let sources = leak_all(rows.iter().map(|&(language, _)| language));
    judge.record(kept(key, Topic::Option, key, sources, languages));

    let mut decide = |topic, claim: fn(&OptionRow) -> Claim| {
        let stated: Vec<_> = rows
            .iter()
            .map(|&(language, row)| Stated { language, at: &row.at, claim: claim(row) })
            .collect();
        judge.decide(key, topic, &stated, report)
    };
    let scope = decide(Topic::Scope, |row| Claim::Text(row.scope.name()));
    let value_type = decide(Topic::Type, |row| Claim::Text(row.value_type.name()));
    let required =
        decide(Topic::Required, |row| Claim::Text(if row.required { "true" } else { "false" }));
    let default = decide(Topic::Default, |row| match &row.default {
        StatedDefault::None => Claim::NoDefault,
        StatedDefault::Value(value) => Claim::Text(leak(value)),
        StatedDefault::Prose => Claim::Prose,
    });

    let scope = Scope::ALL.into_iter().find(|it| scope == Some(Claim::Text(it.name())));
    let value_type =
        ValueType::ALL.into_iter().find(|it| value_type == Some(Claim::Text(it.name())));
    let default_text = match default {
        Some(Claim::Text(text)) => Some(text),
        _ => None,
    };
    OptionSpec {
        required: required == Some(Claim::Text("true")),
        automatic: default == Some(Claim::Automatic),
        values: merge_values(key, rows, judge),
        on_page: true,
        // A type in dispute has been reported. Taking it as a string avoids follow-on errors.
        ..facts::option(
            key,
            scope.unwrap_or(first.scope),
            value_type.unwrap_or(ValueType::String),
            default_text,
            sources,
        )
    }
}

fn merge_values(key: &'static str, rows: &Rows<'_>, judge: &mut Judge<'_>) -> &'static [ValueSpec] {
    // An edition whose list could not be read says nothing about what is missing from it.
    let listing: Vec<_> = rows
        .iter()
        .filter(|(_, row)| !row.values.is_empty())
        .map(|&(language, _)| language)
        .collect();
    let mut values: Vec<ValueSpec> = Vec::new();
    for name in rows.iter().flat_map(|(_, row)| &row.values) {
        if values.iter().any(|value| value.name.eq_ignore_ascii_case(name)) {
            continue;
        }
        let lists_it =
            |row: &OptionRow| row.values.iter().any(|value| value.eq_ignore_ascii_case(name));
        let sources =
            leak_all(rows.iter().filter(|(_, row)| lists_it(row)).map(|&(language, _)| language));
        let name = leak(name);
        judge.record(kept(key, Topic::Value, name, sources, &listing));
        values.push(ValueSpec { name, automatic: false, since: None, sources });
    }
    values.leak()
}

/// The disagreement over an option or value that only some editions list, if there is one.
fn kept(
    key: &'static str,
    topic: Topic,
    name: &'static str,
    sources: &'static [&'static str],
    all: &[&str],
) -> Option<Disagreement> {
    let silent = leak_all(all.iter().filter(|language| !sources.contains(language)));
    let ruling = Claim::Text(name);
    let statements = vec![
        Statement { sources, claim: ruling },
        Statement { sources: silent, claim: Claim::NotListed },
    ];
    (!silent.is_empty()).then(|| Disagreement {
        key,
        topic,
        statements: statements.leak(),
        ruling,
        reason: "ruling.kept",
        doubt: false,
    })
}

/// Reports each unusable option at its row, with the amendment that would mend it.
fn validate(options: &[OptionSpec], places: &[Location], report: &mut Report) {
    for (position, part, problem) in meaning::option_problems(options.to_vec().leak()) {
        let advice = match part {
            Part::Key => "",
            Part::Clash(other) => &format!("the other is at {}", places[other]),
            Part::Values => "add them in amendments.toml, as a `[[fact]]` with `values = […]`",
            Part::Default => {
                "correct its type or its default in amendments.toml, with a `[[ruling]]`"
            }
            Part::Sample => "correct it under `[samples]` in amendments.toml",
        };
        report.error(&places[position], format!("{problem}\n{advice}"));
    }
}
