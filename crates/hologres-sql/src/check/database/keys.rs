//! Judges a job against the primary key of the Hologres table, and the columns that it must be given.

use std::collections::BTreeSet;

use hologres_core::{Lint, Message, Role, Severity};

use crate::Place;
use crate::check::columns::subject::{Subject, listed};
use crate::check::columns::written::{CHECKED_COLUMN, UPDATE_SET, UPDATE_WHERE};
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::check::sharing::sink::DELETE_STRATEGY;
use crate::model::Access;
use crate::model::changes::CHANGE_LOG_MODE;
use crate::schema::{self, Column, Table};

const STARTUP_MODE: &str = "source.binlog.startup-mode";

pub(super) static MISSING_KEY: Lint = Lint {
    name: "missing-key",
    severity: Severity::Error,
    sentence: "A job needs a primary key that the Hologres table does not have.",
    why: "without a key Hologres cannot tell which row is meant, so the job fails or each write adds a row",
    sources: &["guide", "pages", "package", "open-source"],
    bad: concat!(table!("events", "id BIGINT", ""), "SELECT * FROM events;"),
    good: concat!(
        table!("events", "id BIGINT", ", 'source.binlog.startup-mode' = 'EARLIEST_OFFSET'"),
        "SELECT * FROM events;"
    ),
    schema: "CREATE TABLE events (id bigint) WITH (binlog_level = 'replica');",
};

pub(super) static DIFFERENT_KEYS: Lint = Lint {
    name: "different-keys",
    severity: Severity::Warning,
    sentence: "A sink declares another primary key than the Hologres table has.",
    why: "Flink orders and merges changes by its key and Hologres by its own, so rows are lost or left behind",
    sources: &["package", "troubleshooting"],
    bad: concat!(
        table!("lines", "id BIGINT, line INT, PRIMARY KEY (id) NOT ENFORCED", ""),
        "INSERT INTO lines VALUES (1, 1);"
    ),
    good: concat!(
        table!("lines", "id BIGINT, line INT, PRIMARY KEY (id, line) NOT ENFORCED", ""),
        "INSERT INTO lines VALUES (1, 1);"
    ),
    schema: "CREATE TABLE lines (id bigint, line int, PRIMARY KEY (id, line));",
};

pub(super) static OMITTED_COLUMN: Lint = Lint {
    name: "omitted-column",
    severity: Severity::Error,
    sentence: "A sink does not write a column that the Hologres table needs and has no default for.",
    why: "Hologres refuses the rows, or the connector fills in zeros and empty strings that pass for data",
    sources: &["guide", "troubleshooting", "pages"],
    bad: concat!(table!("repairs", "id BIGINT", ""), "INSERT INTO repairs VALUES (1);"),
    good: concat!(
        table!("repairs", "id BIGINT, workshop STRING", ""),
        "INSERT INTO repairs VALUES (1, 'north');"
    ),
    schema: "CREATE TABLE repairs (id bigint PRIMARY KEY, workshop text NOT NULL, remarks text);",
};

hologres_core::messages! {
    "message.keys":
    initial() = "this source reads the whole table before its binlog, which needs a primary key, and the Hologres table has none";
    start_in_binlog(key) = "give the table a primary key, or set `{key}` so that it reads the binlog alone";
    option_needs_key(key) = "`{key}` needs a primary key, and the Hologres table has none";
    key_or_remove() = "give the table a primary key, or remove the option";
    only_in_flink() = "this sink declares a primary key, and the Hologres table has none, so rows with one key pile up";
    key_on_both() = "declare the key on both sides, or on neither";
    differ(flink, hologres) = "the primary key is {flink} here, and {hologres} in Hologres";
    same_key() = "declare the key that the Hologres table has";
    not_null(columns) = "this sink does not write {columns}, which {columns|is|are} NOT NULL in Hologres and {columns|has|have} no default";
    places_rows(columns) = "this sink does not write {columns}, by which Hologres identifies, distributes or partitions the rows";
    needed(columns) = "this sink does not write {columns}, which Hologres needs in every row";
    write_or_default(columns) = "write {columns}, or give each a default in Hologres";
}

pub(super) fn check(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) {
    if table.key.is_empty() {
        check_keyless(subject, table, reporter);
    }
    if let Access::Write { query: Some(_), .. } = subject.at.access {
        compare_keys(subject, table, reporter);
    }
}

fn check_keyless(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) {
    let (options, is_sink) = (subject.options, subject.is(Role::Sink));
    let is_written_as = |key, words: &[&str]| {
        options.entry(key).is_some() && options.word(key).is_some_and(|it| words.contains(&it))
    };
    if subject.reads_binlog() && options.word(STARTUP_MODE) == Some("INITIAL") {
        let finding = subject.at_option(&MISSING_KEY, STARTUP_MODE, initial()).because(table.place);
        return finding.report(start_in_binlog(subject.key_to_write(STARTUP_MODE)), reporter);
    }
    // The last two need a key in Flink, which a catalog takes from Hologres.
    let has_no_ddl = subject.shape().has_key().is_none() && subject.is_in_catalog();
    let needs = [
        (CHECKED_COLUMN, is_sink && subject.written(CHECKED_COLUMN).is_some()),
        (UPDATE_SET, is_sink && subject.written(UPDATE_SET).is_some()),
        (UPDATE_WHERE, is_sink && subject.written(UPDATE_WHERE).is_some()),
        (
            DELETE_STRATEGY,
            has_no_ddl
                && is_sink
                && is_written_as(DELETE_STRATEGY, &["NON_PK_FIELD_TO_NULL", "DELETE_ROW_ON_PK"]),
        ),
        (
            CHANGE_LOG_MODE,
            has_no_ddl && subject.reads_binlog() && is_written_as(CHANGE_LOG_MODE, &["UPSERT"]),
        ),
    ];
    if let Some((key, _)) = needs.into_iter().find(|&(_, is_needed)| is_needed) {
        let finding = subject.at_option(&MISSING_KEY, key, option_needs_key(subject.spelling(key)));
        finding
            .because(table.place)
            .warning_if(key != CHECKED_COLUMN)
            .report(key_or_remove(), reporter);
    }
}

fn compare_keys(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) {
    let shape = subject.shape();
    let Some(place) = shape.key_place.filter(|_| shape.is_complete && !subject.is_in_catalog())
    else {
        return;
    };
    // A generated column follows from the others, so it may be in either key alone.
    let counts = |name: &&str| !table.columns.get(*name).is_some_and(|it| it.is_generated);
    let folded = |names: &mut dyn Iterator<Item = &str>| {
        names.filter(counts).map(str::to_ascii_lowercase).collect::<BTreeSet<_>>()
    };
    if folded(&mut shape.key.iter().copied()) != folded(&mut table.key.iter().map(String::as_str)) {
        let (message, help) = match table.key.is_empty() {
            true => (only_in_flink(), key_on_both()),
            false => (differ(listed(&shape.key), listed(&table.key)), same_key()),
        };
        let finding = subject.at_part(&DIFFERENT_KEYS, place, message);
        finding.because(table.key_place.unwrap_or(table.place)).report(help, reporter);
    }
}

/// A column that each written row must have.
pub(super) struct Need<'t> {
    name: &'t str,
    column: &'t Column,
    /// Whether Hologres identifies, distributes or partitions rows by it.
    places_rows: bool,
}

/// What to say of the needed columns that a sink leaves out.
#[derive(Clone)]
pub(super) struct Omission {
    message: Message,
    help: Message,
    cause: Place,
}

pub(super) fn needs(table: &Table) -> Vec<Need<'_>> {
    let distribution = table.property("distribution_key").map(|it| schema::column_list(&it.value));
    let placing = table.key.iter().chain(&table.partition_columns).map(|name| name.as_str().into());
    let placing: BTreeSet<_> = placing.chain(distribution.into_iter().flatten()).collect();
    let mut needs: Vec<_> = (table.columns.iter())
        .map(|(name, column)| Need { name, column, places_rows: placing.contains(name.as_str()) })
        .filter(|it| !it.column.has_default && (it.column.is_not_null || it.places_rows))
        .collect();
    needs.sort_by_key(|it| it.column.place);
    needs
}

pub(super) fn omission(needs: &[Need<'_>], is_written: impl Fn(&str) -> bool) -> Option<Omission> {
    let omitted: Vec<_> = needs.iter().filter(|it| !is_written(it.name)).collect();
    let cause = omitted.first()?.column.place;
    let names = listed(&omitted.iter().map(|it| it.name).collect::<Vec<_>>());
    let message = match omitted.iter().all(|it| it.places_rows) {
        true => places_rows(names.clone()),
        false if omitted.iter().all(|it| it.column.is_not_null) => not_null(names.clone()),
        false => needed(names.clone()),
    };
    Some(Omission { message, help: write_or_default(names), cause })
}

/// `undeclared` is what an INSERT without a column list leaves out.
pub(super) fn check_omitted(
    subject: &Subject<'_>,
    needs: &[Need<'_>],
    undeclared: Option<&Omission>,
    reporter: &mut Reporter<'_>,
) {
    let Access::Write { query: Some(_), .. } = subject.at.access else { return };
    let shape = subject.shape();
    let found = match subject.column_list() {
        // A column list without the declared key has a finding of its own, and so has a wrong case.
        Some(list) => {
            let names = list.iter().map(|it| &*it.text).chain(shape.key.iter().copied());
            let written: BTreeSet<_> = names.map(str::to_ascii_lowercase).collect();
            omission(needs, |name| written.contains(&name.to_ascii_lowercase()))
        }
        None => undeclared.filter(|_| shape.is_complete && !subject.is_in_catalog()).cloned(),
    };
    if let Some(Omission { message, help, cause }) = found {
        subject.at_use(&OMITTED_COLUMN, message).because(cause).report(help, reporter);
    }
}
