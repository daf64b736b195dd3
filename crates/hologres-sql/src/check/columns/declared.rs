//! Judges what a table declares: its types and its metadata columns.

use std::collections::{BTreeMap, BTreeSet};

use hologres_core::{Arg, Catalog, Lint, Role, Severity, Version, has_variable};

use super::flink_type::{self, FlinkType};
use super::subject::{Group, Subject, listed, suggest};
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::model::{Column, Model};
use crate::syntax::ColumnKind;

const METADATA_SINCE: Version = Version::new(8, 0, 11);

pub(super) static UNSUPPORTED_TYPE: Lint = Lint {
    name: "unsupported-type",
    severity: Severity::Warning,
    sentence: "A column has a type that the connector maps to no Hologres type.",
    why: "the job fails when the connector compares its columns with those of the Hologres table",
    sources: &["types", "open-source"],
    bad: table!("visits", "id BIGINT, tags MAP<STRING, STRING>", ""),
    good: table!("visits", "id BIGINT, tags STRING", ""),
    schema: "",
};

pub(super) static UNKNOWN_METADATA: Lint = Lint {
    name: "unknown-metadata",
    severity: Severity::Error,
    sentence: "A metadata column asks for a key that the connector does not have.",
    why: "Flink rejects every query that reads the table",
    sources: &["guide", "flink"],
    bad: table!("orders", "id BIGINT, hg_binlog_timestamp BIGINT METADATA VIRTUAL", ""),
    good: table!("orders", "id BIGINT, hg_binlog_timestamp_us BIGINT METADATA VIRTUAL", ""),
    schema: "",
};

pub(super) static MISPLACED_METADATA: Lint = Lint {
    name: "misplaced-metadata",
    severity: Severity::Error,
    sentence: "A table has metadata columns where it does not read the binlog.",
    why: "metadata comes from the binlog's records, so a scan or a lookup has none to give, and a sink takes none",
    sources: &["guide", "catalogs"],
    bad: concat!(
        table!(
            "orders",
            "id BIGINT, hg_binlog_lsn BIGINT METADATA VIRTUAL",
            ", 'source.binlog' = 'false'"
        ),
        "SELECT * FROM orders;"
    ),
    good: concat!(
        table!(
            "orders",
            "id BIGINT, hg_binlog_lsn BIGINT METADATA VIRTUAL",
            ", 'source.binlog' = 'true'"
        ),
        "SELECT * FROM orders;"
    ),
    schema: "",
};

hologres_core::messages! {
    "message.declared":
    unmapped(column, kind) = "the type of {column} holds `{kind}`, which no Hologres type matches";
    flatten() = "split it into plain columns, or keep it as JSON in a `STRING` column";
    padded(column, kind) = "the connector's table of types has no `{kind}`, the type of {column}";
    declare_as(kind) = "declare it as `{kind}`";
    unknown_key(column) = "{column} asks for metadata that the connector does not have";
    known_keys(keys) = "the keys are {keys}";
    too_old(columns, version) = "{columns} {columns|is|are} metadata, which the connector has only from VVR {version}";
    as_ordinary() = "declare the `hg_binlog_*` columns as ordinary `BIGINT` columns";
    in_scan(columns) = "{columns} {columns|is|are} metadata of the binlog, which this source does not read";
    read_binlog(key) = "set `{key}` to `true`, or remove the metadata";
    in_lookup(columns) = "{columns} {columns|is|are} metadata of the binlog, which a lookup does not read";
    remove() = "remove the metadata from the table that is looked up";
    in_sink(columns) = "{columns} {columns|is|are} metadata, which a sink cannot write";
    make_virtual() = "add `VIRTUAL`, or remove `METADATA` to write an ordinary column";
}

/// The keys of the metadata of a binlog source.
pub(crate) fn metadata_keys(catalog: &Catalog) -> Vec<&'static str> {
    let option = catalog.option("catalog.table.metadata-columns");
    option.iter().flat_map(|it| it.values).map(|value| value.name).collect()
}

/// Whether the connector of this job's runtime has metadata.
pub(crate) fn has_metadata(subject: &Subject<'_>) -> bool {
    !subject.runs_before(METADATA_SINCE)
}

pub(super) fn check(model: &Model<'_>, subjects: &[Subject<'_>], reporter: &mut Reporter<'_>) {
    let (mut is_judged, mut metadata) = (vec![false; model.shapes.len()], BTreeMap::new());
    for subject in subjects {
        if std::mem::replace(&mut is_judged[subject.at.shape.0], true) {
            continue;
        }
        let (mut all, mut stored) = (Vec::new(), Vec::new());
        for column in &subject.shape().columns {
            match column.syntax.kind {
                ColumnKind::Physical => check_type(subject, column, reporter),
                ColumnKind::Metadata { is_virtual, .. } if check_key(subject, column, reporter) => {
                    all.push(column);
                    stored.extend((!is_virtual).then_some(column));
                }
                _ => {}
            }
        }
        if let Some(all) = Group::of(all.into_iter()) {
            metadata.insert(subject.at.shape, (all, Group::of(stored.into_iter())));
        }
    }
    let with_metadata = || subjects.iter().filter_map(|it| Some((it, metadata.get(&it.at.shape)?)));
    let streamed: BTreeSet<_> =
        with_metadata().filter(|(it, _)| it.reads_binlog()).map(|(it, _)| it.at.object).collect();
    for (subject, (all, stored)) in with_metadata() {
        // A sink does not write what is VIRTUAL.
        if let Some(columns) = if subject.is(Role::Sink) { stored.as_ref() } else { Some(all) } {
            check_placement(subject, columns, streamed.contains(&subject.at.object), reporter);
        }
    }
}

fn check_type(subject: &Subject<'_>, column: &Column<'_>, reporter: &mut Reporter<'_>) {
    if flink_type::is_plain(column.syntax.definition) {
        return;
    }
    let name = || listed(&[column.name]);
    let (message, help) = match flink_type::read(column.syntax.definition) {
        FlinkType::Unmapped(kind) => (unmapped(name(), kind), flatten()),
        // A catalog picks the Hologres type itself.
        FlinkType::Padded(kind, other) if !subject.is_in_catalog() => {
            (padded(name(), kind), declare_as(other))
        }
        _ => return,
    };
    let place = (column.job, column.syntax.definition_span);
    subject.at_place(&UNSUPPORTED_TYPE, place, message).report(help, reporter);
}

/// Returns whether the key is a known one.
fn check_key(subject: &Subject<'_>, column: &Column<'_>, reporter: &mut Reporter<'_>) -> bool {
    let (key, span) = match &column.syntax.kind {
        ColumnKind::Metadata { key: Some(key), .. } => (&*key.text, key.span),
        _ => (column.name, column.syntax.name.span),
    };
    let keys = metadata_keys(subject.model.catalog);
    let is_known = keys.is_empty() || keys.contains(&key) || has_variable(key);
    if !is_known {
        let help =
            suggest(key, keys.iter().copied()).unwrap_or_else(|| known_keys(Arg::all_of(&keys)));
        let message = unknown_key(listed(&[column.name]));
        subject.at_place(&UNKNOWN_METADATA, (column.job, span), message).report(help, reporter);
    }
    is_known
}

/// If some query reads the table's binlog (`is_streamed`), the metadata is there for that query, so
/// scans and lookups of the same table are not reported.
fn check_placement(
    subject: &Subject<'_>,
    columns: &Group<'_>,
    is_streamed: bool,
    reporter: &mut Reporter<'_>,
) {
    let names = columns.names.clone();
    let (message, help) = if subject.is(Role::Sink) {
        (in_sink(names), make_virtual())
    } else if !has_metadata(subject) {
        (too_old(names, METADATA_SINCE), as_ordinary())
    } else if is_streamed {
        return;
    } else if subject.is(Role::Lookup) {
        (in_lookup(names), remove())
    } else if subject.is(Role::Source) && subject.options.word("source.binlog") == Some("false") {
        (in_scan(names), read_binlog(subject.key_to_write("source.binlog")))
    } else {
        return;
    };
    subject.at_part(&MISPLACED_METADATA, columns.place(), message).report(help, reporter);
}
