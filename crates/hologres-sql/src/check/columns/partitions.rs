//! Judges the form of the options that pick partitions.

use hologres_core::{Lint, Message, Role, Setting, Severity};

use super::subject::Subject;
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::schema::{Kind, Lexer, Token, address_of};

pub(crate) const FILTER_NAMES: &str = "source.binlog.logical-partition-filter-column-names";
const FILTER_VALUES: &str = "source.binlog.logical-partition-filter-column-values";
pub(crate) const VALUES_TO_READ: &str = "source.binlog.partition-values-to-read";
const MOST_COLUMNS: usize = 2;

pub(super) static MALFORMED_PARTITIONS: Lint = Lint {
    name: "malformed-partitions",
    severity: Severity::Warning,
    sentence: "The options that pick the partitions of a source do not have the form that they need.",
    why: "the source then fails, or reads other partitions than those that were meant",
    sources: &["guide", "pages", "hologres"],
    bad: table!(
        "trips",
        "id BIGINT, depot STRING, ds STRING",
        ",\n  'source.binlog.logical-partition-filter-column-names' = '\"depot\",\"ds\"',\n  'source.binlog.logical-partition-filter-column-values' = '\"north\";\"0301\"'"
    ),
    good: table!(
        "trips",
        "id BIGINT, depot STRING, ds STRING",
        ",\n  'source.binlog.logical-partition-filter-column-names' = '\"depot\",\"ds\"',\n  'source.binlog.logical-partition-filter-column-values' = '\"north\",\"0301\"'"
    ),
    schema: "",
};

hologres_core::messages! {
    "message.partitions":
    unquoted(key) = "`{key}` is not a list of items in double quotes";
    write_names() = "name one or two columns, as in `\"region\",\"day\"`";
    write_values() = "put commas between the values of one partition and semicolons between partitions, as in `\"north\",\"01\";\"south\",\"01\"`";
    many_names(count) = "{count} columns are named, and a table has at most two logical partition columns";
    unpaired(number, values, names) = "partition {number} has {values} {values|value|values} for {names} {names|column|columns}";
    alone(key, other) = "`{key}` picks no partition without `{other}`";
    set_both() = "set both, or neither to read every partition";
    not_values(key) = "`{key}` holds a pattern or a table's name, where it takes the values of partitions";
    list_values() = "list each value, as in `20260301,20260302`";
}

pub(super) fn check(subject: &Subject<'_>, reporter: &mut Reporter<'_>) {
    if subject.at.roles.has(Role::Source) == Some(false) {
        return;
    }
    for (key, message, help) in [filter_fault(subject), values_fault(subject)].into_iter().flatten()
    {
        subject.at_option(&MALFORMED_PARTITIONS, key, message).report(help, reporter);
    }
}

fn filter_fault(subject: &Subject<'_>) -> Option<(&'static str, Message, Message)> {
    for (key, other) in [(FILTER_NAMES, FILTER_VALUES), (FILTER_VALUES, FILTER_NAMES)] {
        // A hint may give the other to a table that is only defined here.
        if subject.options.entry(key).is_some()
            && subject.id.is_some()
            && subject.options.value(other) == Setting::Absent
        {
            return Some((key, alone(key, other), set_both()));
        }
    }
    let names = match subject.written(FILTER_NAMES).map(groups).as_ref().map(Option::as_deref) {
        None => None,
        Some(Some([names])) if names.len() <= MOST_COLUMNS => Some(names.len()),
        Some(Some([names])) => return Some((FILTER_NAMES, many_names(names.len()), write_names())),
        Some(_) => return Some((FILTER_NAMES, unquoted(FILTER_NAMES), write_names())),
    };
    let Some(partitions) = groups(subject.written(FILTER_VALUES)?) else {
        return Some((FILTER_VALUES, unquoted(FILTER_VALUES), write_values()));
    };
    let names = names?;
    let index = partitions.iter().position(|values| values.len() != names)?;
    Some((FILTER_VALUES, unpaired(index + 1, partitions[index].len(), names), write_values()))
}

fn values_fault(subject: &Subject<'_>) -> Option<(&'static str, Message, Message)> {
    let mut values = subject.written(VALUES_TO_READ)?.split(',').map(str::trim);
    let address = address_of(subject.model, subject.at.object, subject.options);
    let prefix = address.map(|it| format!("{}_", it.table));
    let is_table = |value: &str| prefix.as_ref().is_some_and(|it| value.starts_with(it));
    values
        .any(|value| value.contains(['*', '[', '\\', '^', '%']) || is_table(value))
        .then(|| (VALUES_TO_READ, not_values(subject.spelling(VALUES_TO_READ)), list_values()))
}

/// Reads `"a","b";"c","d"`.
pub(crate) fn groups(text: &str) -> Option<Vec<Vec<String>>> {
    let tokens: Vec<_> = Lexer::new(text).collect();
    let item = |tokens: &[Token<'_>]| match tokens {
        [only] if only.kind == Kind::QuotedName => Some(only.name()?.into_owned()),
        _ => None,
    };
    let groups = tokens.split(|it| it.is(";")).filter(|group| !group.is_empty());
    groups.map(|group| group.split(|it| it.is(",")).map(item).collect()).collect()
}
