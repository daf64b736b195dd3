//! Judges the columns that a sink writes against its key and the options that name columns.

use std::borrow::Cow;
use std::collections::BTreeSet;

use hologres_core::{Lint, Setting, Severity};

use super::subject::{Subject, listed, listed_from, suggest};
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::model::Access;
use crate::schema::{Lexer, Token};

pub(crate) const CHECKED_COLUMN: &str = "sink.insert.check-and-put.column";
pub(crate) const UPDATE_SET: &str = "sink.insert.conflict-update-set";
pub(crate) const UPDATE_WHERE: &str = "sink.insert.conflict-where";

macro_rules! stock {
    ($options:literal, $columns:literal) => {
        concat!(
            table!(
                "stock",
                "sku STRING PRIMARY KEY NOT ENFORCED, units INT, revision INT",
                $options
            ),
            "INSERT INTO stock ",
            $columns,
            ";"
        )
    };
}

pub(super) static UNWRITTEN_KEY: Lint = Lint {
    name: "unwritten-key",
    severity: Severity::Error,
    sentence: "The column list of an INSERT leaves out a column of the primary key.",
    why: "without its whole key, a row cannot be found or stored",
    sources: &["guide", "troubleshooting"],
    bad: stock!(",\n  'sink.partial-insert.enabled' = 'true'", "(units) VALUES (3)"),
    good: stock!(",\n  'sink.partial-insert.enabled' = 'true'", "(sku, units) VALUES ('a', 3)"),
    schema: "",
};

pub(super) static UNWRITTEN_COLUMN: Lint = Lint {
    name: "unwritten-column",
    severity: Severity::Warning,
    sentence: "A conditional update reads a column of the new row that the sink does not write.",
    why: "the new row has no value to compare or assign, so the write fails, is skipped or stores NULL",
    sources: &["pages", "open-source"],
    bad: stock!(",\n  'sink.insert.check-and-put.column' = 'version'", "VALUES ('a', 3, 1)"),
    good: stock!(",\n  'sink.insert.check-and-put.column' = 'revision'", "VALUES ('a', 3, 1)"),
    schema: "",
};

pub(super) static REPLAYED_UPDATE: Lint = Lint {
    name: "replayed-update",
    severity: Severity::Warning,
    sentence: "An update builds on a column's stored value, and no condition tells new rows from repeated ones.",
    why: "after a failover Flink sends the rows since the last checkpoint again, and each is added a second time",
    sources: &["pages"],
    bad: stock!(
        ",\n  'sink.insert.conflict-update-set' = 'units = old.units + excluded.units'",
        "VALUES ('a', 3, 1)"
    ),
    good: stock!(
        ",\n  'sink.insert.conflict-update-set' = 'units = old.units + excluded.units, revision = excluded.revision',\n  'sink.insert.conflict-where' = 'excluded.revision > old.revision'",
        "VALUES ('a', 3, 1)"
    ),
    schema: "",
};

hologres_core::messages! {
    "message.written":
    key_left_out(columns) = "this column list leaves out {columns}, of the primary key";
    add_to_list(columns) = "add {columns} to the list and to the query";
    undeclared(key, columns) = "`{key}` reads {columns} of the new row, and the table writes no such {columns|column|columns}";
    declare() = "name a physical column of this table";
    left_out(key, columns) = "this column list leaves out {columns}, which `{key}` reads";
    accumulates(columns) = "a row that is sent again after a failover changes {columns} again";
    test_version(key) = "write a version with each row, and compare it in `{key}`, as in `excluded.version > old.version`";
}

pub(super) fn check(subject: &Subject<'_>, reporter: &mut Reporter<'_>) {
    if !matches!(subject.at.access, Access::Write { .. }) {
        return;
    }
    let (catalog, shape) = (subject.model.catalog, subject.shape());
    let list: Option<BTreeSet<_>> = subject
        .column_list()
        .map(|list| list.iter().map(|it| it.text.to_ascii_lowercase()).collect());
    let is_left_out =
        |name: &str| list.as_ref().is_some_and(|it| !it.contains(&name.to_ascii_lowercase()));
    let missing: Vec<_> = shape.key.iter().filter(|name| is_left_out(name)).collect();
    if !missing.is_empty() {
        let finding = subject.at_use(&UNWRITTEN_KEY, key_left_out(listed(&missing)));
        finding.report(add_to_list(listed(&missing)), reporter);
    }

    for key in [CHECKED_COLUMN, UPDATE_SET, UPDATE_WHERE] {
        let Some(text) = subject.written(key) else { continue };
        // For a catalog's table, the schema knows better.
        let is_complete =
            shape.is_complete && !(subject.is_in_catalog() && subject.table.is_some());
        let (unknown, known): (Vec<_>, Vec<_>) = new_columns(key, text)
            .into_iter()
            .partition(|name| is_complete && !subject.declares(name));
        if let Some(first) = unknown.first() {
            let message = undeclared(subject.spelling(key), listed_from(catalog, key, &unknown));
            let help =
                suggest(first, shape.physical_columns().map(|it| it.name)).unwrap_or_else(declare);
            subject.at_option(&UNWRITTEN_COLUMN, key, message).report(help, reporter);
        }
        let missing: Vec<_> = known.into_iter().filter(|name| is_left_out(name)).collect();
        if !missing.is_empty() {
            let (key, names) = (subject.spelling(key), listed_from(catalog, key, &missing));
            let finding = subject.at_use(&UNWRITTEN_COLUMN, left_out(key, names.clone()));
            finding.with(|it| it.key(key)).report(add_to_list(names), reporter);
        }
    }
    check_replay(subject, reporter);
}

fn check_replay(subject: &Subject<'_>, reporter: &mut Reporter<'_>) -> Option<()> {
    let tokens: Vec<_> = Lexer::new(subject.written(UPDATE_SET)?).collect();
    let is_guarded = |key| subject.options.value(key) != Setting::Absent;
    (!is_guarded(UPDATE_WHERE) && !is_guarded(CHECKED_COLUMN)).then_some(())?;
    // `greatest` and `least` give the same again, and a CASE may hold the test of the version.
    let grows = |(name, value): &(Cow<'_, str>, &[Token<'_>])| {
        references(value, "old").any(|it| it == *name)
            && value.iter().any(|it| ["+", "-", "*", "/", "|"].contains(&it.text))
            && !value.iter().any(|it| ["case", "greatest", "least"].iter().any(|word| it.is(word)))
    };
    let names: Vec<_> = assignments(&tokens).filter(grows).map(|(name, _)| name).collect();
    (!names.is_empty()).then_some(())?;
    let message = accumulates(listed_from(subject.model.catalog, UPDATE_SET, &names));
    subject
        .at_option(&REPLAYED_UPDATE, UPDATE_SET, message)
        .report(test_version(UPDATE_WHERE), reporter);
    Some(())
}

/// The columns of the new row that the value of one of the three options reads.
pub(crate) fn new_columns<'t>(key: &str, value: &'t str) -> Vec<Cow<'t, str>> {
    match key {
        CHECKED_COLUMN => vec![value.trim().trim_matches('"').into()],
        _ => columns_of(value, "excluded"),
    }
}

/// The columns that some Hologres SQL reads from the row `old` or `excluded`, each once.
pub(crate) fn columns_of<'t>(sql: &'t str, row: &str) -> Vec<Cow<'t, str>> {
    let tokens: Vec<_> = Lexer::new(sql).collect();
    references(&tokens, row).collect::<BTreeSet<_>>().into_iter().collect()
}

fn references<'t>(tokens: &[Token<'t>], row: &str) -> impl Iterator<Item = Cow<'t, str>> {
    tokens.windows(3).filter(move |it| it[0].is(row) && it[1].is(".")).filter_map(|it| it[2].name())
}

/// The column and the value of each `column = value`.
pub(crate) fn assignments<'s, 't>(
    tokens: &'s [Token<'t>],
) -> impl Iterator<Item = (Cow<'t, str>, &'s [Token<'t>])> {
    let mut depth = 0_isize;
    let divides = move |token: &Token<'_>| {
        depth += isize::from(matches!(token.text, "(" | "["))
            - isize::from(matches!(token.text, ")" | "]"));
        depth == 0 && token.is(",")
    };
    tokens.split(divides).filter_map(|assignment| match assignment {
        [name, equals, value @ ..] if equals.is("=") => Some((name.name()?, value)),
        _ => None,
    })
}
