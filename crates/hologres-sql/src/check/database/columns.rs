//! Compares the columns that a job names with those of the Hologres table.

use hologres_core::{Lint, Role, Severity};

use crate::check::columns::declared::{has_metadata, metadata_keys};
use crate::check::columns::flink_type::{self, FlinkType};
use crate::check::columns::lookups::{is_lightweight, ordinary_connection};
use crate::check::columns::subject::{Group, Subject, listed, listed_from, suggest};
use crate::check::columns::written::{
    CHECKED_COLUMN, UPDATE_SET, UPDATE_WHERE, assignments, columns_of, new_columns,
};
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::schema::{Lexer, Scalar, Table};

const PREFER_PHYSICAL: &str = "scan.prefer.physical-column.over.metadata-column";
/// After this many missing columns of one table, no more similar names are looked for.
const MOST_SUGGESTIONS: usize = 20;

const RETURNS: &str = "CREATE TABLE returns (id bigint PRIMARY KEY, quantity bigint);";

pub(super) static MISSING_COLUMN: Lint = Lint {
    name: "missing-column",
    severity: Severity::Warning,
    sentence: "A job names a column that the Hologres table does not have.",
    why: "the connector finds each column by its exact name, and fails where there is none",
    sources: &["open-source", "pages"],
    bad: table!("returns", "id BIGINT, amount BIGINT", ""),
    good: table!("returns", "id BIGINT, quantity BIGINT", ""),
    schema: RETURNS,
};

pub(super) static COLUMN_TYPE: Lint = Lint {
    name: "column-type",
    severity: Severity::Error,
    sentence: "The type of a column does not match its type in Hologres.",
    why: "the connector widens no type, so the job fails; a decimal of another size can lose digits instead",
    sources: &["types", "troubleshooting", "guide"],
    bad: table!("returns", "id BIGINT, quantity INT", ""),
    good: table!("returns", "id BIGINT, quantity BIGINT", ""),
    schema: RETURNS,
};

macro_rules! users {
    ($lightweight:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE visits (id BIGINT, pt AS PROCTIME()) WITH ('connector' = 'datagen');\n",
            table!("users", "id BIGINT, profile STRING", $lightweight),
            "SELECT u.profile FROM visits v JOIN users FOR SYSTEM_TIME AS OF v.pt u ON u.id = v.id;"
        )
    };
}

pub(super) static LIGHTWEIGHT_TYPE: Lint = Lint {
    name: "lightweight-type",
    severity: Severity::Error,
    sentence: "A table with a jsonb or roaringbitmap column uses a lightweight connection that cannot carry it.",
    why: "lookups cannot read these types over such a connection, and sinks of VVR 8 cannot write them",
    sources: &["pages", "v8"],
    bad: users!(", 'connection.fixed.enabled' = 'true'"),
    good: users!(", 'connection.fixed.enabled' = 'false'"),
    schema: "CREATE TABLE users (id bigint PRIMARY KEY, profile jsonb) WITH (orientation = 'row');",
};

pub(super) static SHADOWED_COLUMN: Lint = Lint {
    name: "shadowed-column",
    severity: Severity::Warning,
    sentence: "A binlog source reads a column of the Hologres table that has the name of a metadata key.",
    why: "the metadata wins, so the job gets that in place of the stored value",
    sources: &["pages"],
    bad: concat!(table!("audit", "id BIGINT, table_name STRING", ""), "SELECT * FROM audit;"),
    good: concat!(
        table!(
            "audit",
            "id BIGINT, table_name STRING",
            ",\n  'scan.prefer.physical-column.over.metadata-column' = 'true'"
        ),
        "SELECT * FROM audit;"
    ),
    schema: "CREATE TABLE audit (id bigint PRIMARY KEY, table_name text) WITH (binlog_level = 'replica');",
};

hologres_core::messages! {
    "message.database":
    missing(columns) = "the Hologres table has no {columns|column|columns} {columns}";
    add_or_remove() = "add it in Hologres first, or remove it here";
    mistyped(column, hologres) = "{column} is `{hologres}` in Hologres, which this type does not match";
    declare_as(flink) = "declare it as `{flink}`, and cast in the query where needed";
    cannot_carry(columns) = "a lightweight connection cannot carry {columns}, of the type jsonb or roaringbitmap";
    connect_plainly(key, value) = "set `{key}` to `{value}`";
    shadowed(columns) = "this source reads the binlog's metadata in place of the stored {columns|column|columns} {columns}";
    prefer_physical(key) = "set `{key}` to `true`, which needs VVR 11.5, or rename the column in Hologres";
}

/// Compares the declared columns, which are the same for each use.
pub(super) fn compare(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) {
    if subject.is_in_catalog() {
        return;
    }
    // A source may declare metadata as ordinary columns.
    let is_only_written = subject.model[subject.at.object].roles == Role::Sink.into();
    let metadata = if is_only_written { Vec::new() } else { metadata_keys(subject.model.catalog) };
    let mut misses = 0;
    for column in subject.shape().physical_columns() {
        let name = || listed(&[column.name]);
        let Some(stored) = table.columns.get(column.name) else {
            if !metadata.contains(&column.name) {
                misses += 1;
                let similar = (misses <= MOST_SUGGESTIONS)
                    .then(|| suggest(column.name, names(table)))
                    .flatten();
                let finding = subject.at_place(
                    &MISSING_COLUMN,
                    (column.job, column.syntax.name.span),
                    missing(name()),
                );
                finding
                    .because(table.place)
                    .report(similar.unwrap_or_else(add_or_remove), reporter);
            }
            continue;
        };
        let FlinkType::Mapped(declared) = flink_type::read(column.syntax.definition) else {
            continue;
        };
        let fits = flink_type::fits(declared, stored.data_type);
        let is_resized = matches!((declared.scalar, stored.data_type.scalar),
            (Scalar::Numeric(Some(one)), Scalar::Numeric(Some(other))) if one != other);
        if !fits || is_resized {
            let message = mistyped(name(), stored.data_type.to_string());
            let finding = subject.at_place(
                &COLUMN_TYPE,
                (column.job, column.syntax.definition_span),
                message,
            );
            let help = declare_as(flink_type::for_hologres(stored.data_type));
            finding.because(stored.place).warning_if(fits).report(help, reporter);
        }
    }
}

/// The declared columns that only some uses cannot have.
pub(super) struct Suspects<'m> {
    /// Those of the types jsonb and roaringbitmap.
    heavy: Option<Group<'m>>,
    /// Those that are stored under the name of a metadata key.
    shadowed: Option<Group<'m>>,
}

pub(super) fn suspects<'m>(subject: &Subject<'m>, table: &Table) -> Suspects<'m> {
    let keys = metadata_keys(subject.model.catalog);
    let stored =
        || subject.shape().physical_columns().filter(|it| table.columns.contains_key(it.name));
    let is_heavy = |name: &str| {
        matches!(table.columns[name].data_type.scalar, Scalar::Jsonb | Scalar::RoaringBitmap)
    };
    Suspects {
        heavy: Group::of(stored().filter(|it| is_heavy(it.name))),
        shadowed: Group::of(stored().filter(|it| keys.contains(&it.name))),
    }
}

pub(super) fn check(
    subject: &Subject<'_>,
    table: &Table,
    suspects: &Suspects<'_>,
    reporter: &mut Reporter<'_>,
) {
    if subject.is(Role::Sink) {
        check_named(subject, table, reporter);
    }
    let mut report = |lint, columns: &Group<'_>, message: fn(_) -> _, help| {
        let finding = subject.at_part(lint, columns.place(), message(columns.names.clone()));
        finding.because(table.columns[columns.first.name].place).report(help, reporter);
    };
    let is_vvr_8 = subject.options.target().is_vvr_8();
    if let Some(columns) = &suspects.heavy
        && (subject.is(Role::Lookup) || (is_vvr_8 && subject.is(Role::Sink)))
        && is_lightweight(subject.options) == Some(true)
        // On VVR 8, `rpc` is lightweight too and has no such limit.
        && (!is_vvr_8 || subject.options.old_word("sdkMode") == Some("jdbc_fixed"))
    {
        let (key, value) = ordinary_connection(subject.options);
        report(&LIGHTWEIGHT_TYPE, columns, cannot_carry, connect_plainly(key, value));
    }
    if let Some(columns) = &suspects.shadowed
        && subject.reads_binlog()
        && has_metadata(subject)
        && subject.options.word(PREFER_PHYSICAL) == Some("false")
    {
        report(&SHADOWED_COLUMN, columns, shadowed, prefer_physical(PREFER_PHYSICAL));
    }
}

/// Looks for the columns that options name, and those in the column list of a catalog's table.
/// Names that the Flink DDL must declare were checked by [`compare`].
fn check_named(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) {
    let has_ddl = subject.shape().is_complete && !subject.is_in_catalog();
    // The job itself may add a column to a catalog's table.
    let is_missing = |name: &str| !table.columns.contains_key(name) && !subject.declares(name);
    let help = |name: &str| suggest(name, names(table)).unwrap_or_else(add_or_remove);
    let list = subject.column_list().filter(|_| subject.is_in_catalog()).unwrap_or_default();
    for name in list.iter().filter(|it| is_missing(&it.text)).take(MOST_SUGGESTIONS) {
        let finding = subject.at_place(
            &MISSING_COLUMN,
            (subject.at.job, name.span),
            missing(listed(&[&name.text])),
        );
        finding.because(table.place).report(help(&name.text), reporter);
    }
    for key in [CHECKED_COLUMN, UPDATE_SET, UPDATE_WHERE] {
        let Some(text) = subject.written(key) else { continue };
        let mut named = if has_ddl { Vec::new() } else { new_columns(key, text) };
        named.extend(columns_of(text, "old"));
        if key == UPDATE_SET {
            named.extend(assignments(&Lexer::new(text).collect::<Vec<_>>()).map(|(name, _)| name));
        }
        named.sort();
        named.dedup();
        named.retain(|name| is_missing(name));
        if let Some(first) = named.first() {
            let message = missing(listed_from(subject.model.catalog, key, &named));
            subject
                .at_option(&MISSING_COLUMN, key, message)
                .because(table.place)
                .report(help(first), reporter);
        }
    }
}

fn names(table: &Table) -> impl Iterator<Item = &str> {
    table.columns.keys().map(String::as_str)
}
