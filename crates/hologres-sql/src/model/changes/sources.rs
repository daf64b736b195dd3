//! What each kind of table emits when it is read.

use super::flow::{Cause, Changes, Flow};
use crate::model::layers::in_effect;
use crate::model::{HologresUse, ListId, Model, Use, UseId};

/// The option that says which changes a binlog source emits.
pub(crate) const CHANGE_LOG_MODE: &str = "source.binlog.change-log-mode";

#[derive(Clone, Copy)]
enum Emits {
    Inserts,
    Changelog,
    /// Whatever its format does.
    ByFormat,
}

/// A connector that is not here is unknown. So are those that depend on the table behind them,
/// such as Paimon's and Hudi's.
const CONNECTORS: &[(&str, Emits)] = &[
    ("clickhouse", Emits::Inserts),
    ("datagen", Emits::Inserts),
    ("datahub", Emits::Inserts),
    ("db2-cdc", Emits::Changelog),
    ("elasticsearch", Emits::Inserts),
    ("faker", Emits::Inserts),
    ("filesystem", Emits::ByFormat),
    ("jdbc", Emits::Inserts),
    ("kafka", Emits::ByFormat),
    ("kinesis", Emits::ByFormat),
    ("mongodb-cdc", Emits::Changelog),
    ("mq", Emits::Inserts),
    ("mq5", Emits::Inserts),
    ("mysql", Emits::Changelog),
    ("mysql-cdc", Emits::Changelog),
    ("oceanbase-cdc", Emits::Changelog),
    ("odps", Emits::Inserts),
    ("oracle-cdc", Emits::Changelog),
    ("postgres-cdc", Emits::Changelog),
    ("pulsar", Emits::ByFormat),
    ("sls", Emits::Inserts),
    ("sqlserver-cdc", Emits::Changelog),
    ("starrocks", Emits::Inserts),
    ("tidb-cdc", Emits::Changelog),
    ("upsert-kafka", Emits::Changelog),
    ("upsert-pulsar", Emits::Changelog),
];

const FORMATS: &[(&str, Emits)] = &[
    ("avro", Emits::Inserts),
    ("avro-confluent", Emits::Inserts),
    ("canal-json", Emits::Changelog),
    ("csv", Emits::Inserts),
    ("debezium-avro-confluent", Emits::Changelog),
    ("debezium-json", Emits::Changelog),
    ("json", Emits::Inserts),
    ("maxwell-json", Emits::Changelog),
    ("ogg-json", Emits::Changelog),
    ("orc", Emits::Inserts),
    ("parquet", Emits::Inserts),
    ("protobuf", Emits::Inserts),
    ("raw", Emits::Inserts),
];

/// Catalogs whose tables all have one connector, by their `type`.
const CATALOGS: &[(&str, Emits)] = &[("mysql", Emits::Changelog)];

/// Options that may hold changes back, each with the values under which it does not.
const RESTRAINTS: &[(&str, &[&str])] = &[
    ("debezium.skipped.operations", &["none", "t"]),
    ("debezium.snapshot.mode", &["initial", "never"]),
    ("scan.read-changelog-as-append-only.enabled", &["false"]),
    (
        "scan.startup.mode",
        &[
            "earliest-offset",
            "group-offsets",
            "initial",
            "latest-offset",
            "specific-offset",
            "specific-offsets",
            "timestamp",
        ],
    ),
];

/// What a table emits under each definition that the branches of a template give it.
pub(super) fn flow_of(model: &Model<'_>, uses: &[HologresUse<'_>], first: UseId) -> Flow {
    let flow = under_one_definition(model, uses, first);
    let is_twin = |it: &&Use<'_>| (it.job, it.span) == (model[first].job, model[first].span);
    let twins = model.uses[first.0 + 1..].iter().take_while(is_twin).count();
    let kind = |it: Flow| {
        (
            it.changes.is_exact,
            it.changes.cause().is_some(),
            it.changelog.is_some(),
            it.log.is_some(),
        )
    };
    let mut others = (1..=twins).map(|it| under_one_definition(model, uses, UseId(first.0 + it)));
    if others.all(|other| kind(other) == kind(flow)) { flow } else { Flow::default() }
}

fn under_one_definition(model: &Model<'_>, uses: &[HologresUse<'_>], id: UseId) -> Flow {
    let (inserts, changelog) =
        (Flow::of(Changes::INSERTS), Flow::of(Changes::all(Cause::Source(id))));
    let Ok(index) = uses.binary_search_by_key(&id, |it| it.id) else {
        return match of_other_connector(model, &model[id]) {
            Some(Emits::Inserts) => inserts,
            Some(Emits::Changelog) => changelog,
            Some(Emits::ByFormat) | None => Flow::default(),
        };
    };
    let options = &uses[index].options;
    match (options.word("source.binlog"), options.word(CHANGE_LOG_MODE)) {
        (Some("false"), _) => inserts,
        (Some("true"), Some("UPSERT")) => changelog,
        (Some("true"), Some("ALL")) => Flow { changelog: Some(id), ..changelog },
        (Some("true"), Some("ALL_AS_APPEND_ONLY")) => Flow { log: Some(id), ..inserts },
        _ => Flow::default(),
    }
}

fn of_other_connector(model: &Model<'_>, at: &Use<'_>) -> Option<Emits> {
    let entries_of = |list: Option<ListId>| list.map_or(Vec::new(), |list| in_effect(model, list));
    let value = |entries: &[_], key: &str| {
        let entry = entries.iter().map(|&id| model.entry(id)).find(|it| it.key.text == key)?;
        Some(&*entry.value.text)
    };
    let look_up = |table: &[(&str, Emits)], name: Option<&str>| {
        table.iter().find(|(it, _)| Some(*it) == name).map(|&(_, emits)| emits)
    };
    let (object, entries) = (&model[at.object], entries_of(at.list));
    let emits = match (object.definition, object.catalog) {
        (None, Some(catalog)) => {
            look_up(CATALOGS, value(&entries_of(model[catalog].latest), "type"))
        }
        _ if model[at.list?].is_partial => None,
        _ => look_up(CONNECTORS, value(&entries, "connector")),
    };
    let restrains = |(key, harmless): &(&str, &[&str])| {
        value(&entries, key).is_some_and(|it| !harmless.contains(&&*it.to_ascii_lowercase()))
    };
    match emits? {
        Emits::ByFormat => {
            look_up(FORMATS, value(&entries, "value.format").or(value(&entries, "format")))
        }
        Emits::Changelog if RESTRAINTS.iter().any(restrains) => None,
        emits => Some(emits),
    }
}
