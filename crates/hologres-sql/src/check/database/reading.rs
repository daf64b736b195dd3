//! Whether a Hologres table can be read in the way that a job reads it.

use hologres_core::{Lint, Role, Severity};

use crate::check::columns::lookups::{joins_of, key_of};
use crate::check::columns::subject::Subject;
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::model::Model;
use crate::schema::Table;

const BINLOG: &str = "source.binlog";
const COLUMN_TABLE: &str = "lookup.read.column-table.enabled";

pub(super) static FOREIGN_TABLE: Lint = Lint {
    name: "foreign-table",
    severity: Severity::Error,
    sentence: "A job uses a foreign table of Hologres.",
    why: "the connector reads and writes only tables that Hologres stores itself",
    sources: &["guide"],
    bad: table!("lake_orders", "id BIGINT", ""),
    good: table!("orders", "id BIGINT", ""),
    schema: "CREATE FOREIGN TABLE lake_orders (id bigint) SERVER odps_server;\nCREATE TABLE orders (id bigint);",
};

pub(super) static BINLOG_OFF: Lint = Lint {
    name: "binlog-off",
    severity: Severity::Error,
    sentence: "A source reads the binlog of a Hologres table that has none.",
    why: "a table keeps no binlog until it is switched on, and changes from before then cannot be read later",
    sources: &["guide", "hologres"],
    bad: concat!(table!("orders", "id BIGINT", ""), "SELECT * FROM orders;"),
    good: concat!(
        table!("orders", "id BIGINT", ", 'source.binlog' = 'false'"),
        "SELECT * FROM orders;"
    ),
    schema: "CREATE TABLE orders (id bigint PRIMARY KEY);",
};

macro_rules! lookup {
    ($name:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE shifts (id BIGINT, pt AS PROCTIME()) WITH ('connector' = 'datagen');\n",
            table!($name, "id BIGINT, name STRING", ""),
            "SELECT d.name FROM shifts s JOIN ",
            $name,
            " FOR SYSTEM_TIME AS OF s.pt d ON d.id = s.id;"
        )
    };
}

pub(super) static LOOKUP_ON_COLUMN_STORE: Lint = Lint {
    name: "lookup-on-column-store",
    severity: Severity::Warning,
    sentence: "A lookup by primary key reads a Hologres table that is stored by column.",
    why: "each point query then opens every column apart, which loads the instance and holds the job back",
    sources: &["pages", "guide", "hologres"],
    bad: lookup!("drivers"),
    good: lookup!("drivers_by_row"),
    schema: "CREATE TABLE drivers (id bigint PRIMARY KEY, name text);\n\
             CREATE TABLE drivers_by_row (id bigint PRIMARY KEY, name text) WITH (orientation = 'row');",
};

hologres_core::messages! {
    "message.reading":
    foreign() = "this is a foreign table in Hologres, which the connector cannot use";
    use_origin() = "use the connector of the system that holds its data, or copy the data into a Hologres table";
    no_binlog() = "this source reads the binlog, and the Hologres table has none";
    switch_on(key) = "set the table's `binlog_level` to `replica`, or set `{key}` to `false` to read the table once";
    column_store() = "this lookup makes point queries, and the Hologres table is stored by column";
    store_by_row() = "create the table with the `orientation` `row` or `row,column`";
    store_by_row_or_accept(key) = "create the table with the `orientation` `row` or `row,column`, or set `{key}` to `true` to accept slow lookups";
}

/// Returns whether the table can be used at all.
pub(super) fn check(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) -> bool {
    // A job that creates or alters the table through a catalog may switch its binlog on.
    let may_switch_on =
        subject.is_in_catalog() && subject.model[subject.at.object].latest.is_some();
    if table.is_foreign {
        subject
            .at_use(&FOREIGN_TABLE, foreign())
            .because(table.place)
            .report(use_origin(), reporter);
    } else if subject.reads_binlog() && !table.has_binlog() && !may_switch_on {
        let finding = subject.at_option(&BINLOG_OFF, BINLOG, no_binlog());
        finding
            .because(table.place_of("binlog_level"))
            .report(switch_on(subject.key_to_write(BINLOG)), reporter);
    }
    !table.is_foreign
}

pub(super) fn check_lookups(
    model: &Model<'_>,
    subjects: &[Subject<'_>],
    reporter: &mut Reporter<'_>,
) {
    let is_suspect = |it: &&Subject<'_>| {
        it.is(Role::Lookup)
            && it.table.is_some_and(|table| table.is_column_store() && !table.is_foreign)
            && it.options.word(COLUMN_TABLE) == Some("false")
    };
    for (subject, join) in joins_of(model, subjects.iter().filter(is_suspect)) {
        // A scan does best on columns.
        if let Some(table) =
            subject.table.filter(|_| key_of(subject).is_some_and(|key| join.is_on(&key)))
        {
            let is_vvr_8 = subject.options.target().is_vvr_8();
            let help = if is_vvr_8 { store_by_row() } else { store_by_row_or_accept(COLUMN_TABLE) };
            let finding = subject.at_use(&LOOKUP_ON_COLUMN_STORE, column_store());
            finding.because(table.place_of("orientation")).report(help, reporter);
        }
    }
}
