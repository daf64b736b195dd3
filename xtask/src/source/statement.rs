//! Reads the short sentences in which `rules.toml` states subjects and conditions.

use hologres_core::{Condition, OptionSpec, Role, Subject};

use super::leak::leak;
use super::lookup;
use crate::report::{Location, Report};

/// Reads `KEY` or `KEY is A or B`. A `*` in the key makes it several subjects.
pub(super) fn subjects(
    text: &str,
    options: &[OptionSpec],
    at: &Location,
    report: &mut Report,
) -> Vec<Subject> {
    let (pattern, names) = match text.split_once(" is ") {
        Some((pattern, names)) => (pattern, split(names)),
        None => (text, Vec::new()),
    };
    let options = lookup::matching(options, pattern, at, report)
        .into_iter()
        .map(|position| &options[position]);
    options
        .map(|option| Subject {
            key: option.key,
            values: lookup::words(option, &names, at, report),
        })
        .collect()
}

const FORMS: &str = "write `KEY is [not] set`, `KEY is [not] A or B`, `KEY is at most N`, `KEY is without TEXT`, \
    `the table is a source|sink|lookup`, `the table has a|no primary key`, `Hologres is before|from V` or `VVR is before V`";

/// Reads a statement about an option, the table or a version, in one of the [`FORMS`].
pub(super) fn condition(
    text: &str,
    options: &[OptionSpec],
    at: &Location,
    report: &mut Report,
) -> Option<Condition> {
    if let Some(condition) = about_table(text).or_else(|| about_version(text)) {
        return Some(condition);
    }
    let Some((key, predicate)) = text.split_once(" is ").filter(|(key, _)| !key.contains(' '))
    else {
        report.error(at, format!("cannot read `{text}`\n{FORMS}"));
        return None;
    };
    let option = &options[lookup::position(options, key, at, report)?];
    let key = option.key;
    if let Some(text) = predicate.strip_prefix("without ") {
        return Some(Condition::Lacks { key, text: leak(text) });
    }
    if let Some(number) = predicate.strip_prefix("at most ").and_then(|it| it.parse().ok()) {
        return Some(Condition::AtMost { key, number });
    }
    Some(match (predicate, predicate.strip_prefix("not ")) {
        ("set", _) => Condition::Set { key },
        (_, Some("set")) => Condition::Unset { key },
        (_, Some(names)) => {
            Condition::IsNot { key, values: lookup::words(option, &split(names), at, report) }
        }
        (names, None) => {
            Condition::Is { key, values: lookup::words(option, &split(names), at, report) }
        }
    })
}

fn about_table(text: &str) -> Option<Condition> {
    match text.strip_prefix("the table ")? {
        "has a primary key" => Some(Condition::PrimaryKey),
        "has no primary key" => Some(Condition::NoPrimaryKey),
        rest => {
            Role::from_name(rest.strip_prefix("is a ")?).map(|role| Condition::HasRole { role })
        }
    }
}

fn about_version(text: &str) -> Option<Condition> {
    let (statement, version) = text.rsplit_once(' ')?;
    let version = version.parse().ok()?;
    match statement {
        "Hologres is before" => Some(Condition::HologresBefore { version }),
        "Hologres is from" => Some(Condition::HologresFrom { version }),
        "VVR is before" => Some(Condition::VvrBefore { version }),
        _ => None,
    }
}

fn split(names: &str) -> Vec<&str> {
    names.split(" or ").collect()
}
