//! Judges how a lookup is joined against how it connects.

use std::collections::BTreeMap;

use hologres_core::{InEffect, Lint, Role, Setting, Severity, Version};

use super::join_keys::{JoinKeys, lookup_joins};
use super::subject::{Subject, listed};
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::model::{Model, QueryId};

const LIGHTWEIGHT: &str = "connection.fixed.enabled";
/// After this version of Hologres, sinks and lookups pick lightweight connections by themselves.
const LAST_ORDINARY: Version = Version::new(3, 0, 28);

macro_rules! prices {
    ($on:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE scans (store INT, sku STRING, pt AS PROCTIME()) WITH ('connector' = 'datagen');\n",
            table!(
                "prices",
                "store INT, sku STRING, cents INT, PRIMARY KEY (store, sku) NOT ENFORCED",
                ", 'connection.fixed.enabled' = 'true'"
            ),
            "SELECT p.cents FROM scans s JOIN prices FOR SYSTEM_TIME AS OF s.pt p ON ",
            $on,
            ";"
        )
    };
}

pub(super) static LOOKUP_OFF_KEY: Lint = Lint {
    name: "lookup-off-key",
    severity: Severity::Error,
    sentence: "A lookup over a lightweight connection is not joined on exactly the primary key.",
    why: "any other join takes a scan for each record, and lightweight connections are made for point queries alone",
    sources: &["v8", "open-source"],
    bad: prices!("p.sku = s.sku"),
    good: prices!("p.sku = s.sku AND p.store = s.store"),
    schema: "",
};

hologres_core::messages! {
    "message.lookups":
    off_key(key) = "this lookup uses a lightweight connection, and is not joined on exactly the primary key, {key}";
    keyless() = "this lookup uses a lightweight connection, and its table has no primary key";
    join_or_scan(key, value) = "join on the whole primary key and no other column, or set `{key}` to `{value}` to allow scans";
    pub(crate) join_as_lookup() = "this join reads the table as a source; to look it up, write `FOR SYSTEM_TIME AS OF` and a processing time after its name";
}

/// Whether a sink or a lookup uses lightweight connections, if that is known.
pub(crate) fn is_lightweight(options: &InEffect<'_>) -> Option<bool> {
    match options.value(LIGHTWEIGHT) {
        Setting::Automatic => options.target().hologres.map(|version| version > LAST_ORDINARY),
        _ => options.word(LIGHTWEIGHT).map(|word| word == "true"),
    }
}

/// The key and the value that turn lightweight connections off on this job's runtime.
pub(crate) fn ordinary_connection(options: &InEffect<'_>) -> (&'static str, &'static str) {
    if options.target().is_vvr_8() { ("sdkMode", "jdbc") } else { (LIGHTWEIGHT, "false") }
}

/// The primary key that decides whether a lookup is a point query, if it is known.
pub(crate) fn key_of<'m>(subject: &Subject<'m>) -> Option<Vec<&'m str>> {
    match subject.table {
        Some(table) => Some(table.key.iter().map(String::as_str).collect()),
        // A lookup need not declare the key that its table has.
        None => Some(subject.shape().key.clone()).filter(|key| !key.is_empty()),
    }
}

/// Each join with one of some lookups whose keys are in sight.
pub(crate) fn joins_of<'s, 'm>(
    model: &Model<'_>,
    subjects: impl Iterator<Item = &'s Subject<'m>>,
) -> Vec<(&'s Subject<'m>, JoinKeys)> {
    let by_use: BTreeMap<_, _> = subjects.filter_map(|it| Some((it.id?, it))).collect();
    if by_use.is_empty() {
        return Vec::new();
    }
    let joins = lookup_joins(model, (0..model.queries.len()).map(QueryId));
    joins.iter().filter_map(|join| Some((*by_use.get(&join.table)?, join.keys(model)?))).collect()
}

pub(super) fn check(model: &Model<'_>, subjects: &[Subject<'_>], reporter: &mut Reporter<'_>) {
    let lightweight = subjects
        .iter()
        .filter(|it| it.is(Role::Lookup) && is_lightweight(it.options) == Some(true));
    for (subject, join) in joins_of(model, lightweight) {
        let Some(key) = key_of(subject).filter(|key| !join.is_on(key)) else { continue };
        // Only the page of VVR 8 says that such a join fails.
        let is_vvr_8 = subject.options.target().is_vvr_8();
        let severity = if is_vvr_8 { Severity::Error } else { Severity::Warning };
        let (option, value) = ordinary_connection(subject.options);
        let message = if key.is_empty() { keyless() } else { off_key(listed(&key)) };
        let cause = match subject.table {
            Some(table) => Some(table.key_place.unwrap_or(table.place)),
            None => subject.shape().key_place.map(|(job, span)| model.place(job, span)),
        };
        let finding = subject.at_place(&LOOKUP_OFF_KEY, join.place, message);
        finding
            .with(|it| crate::Diagnostic { related: cause, ..it.severity(severity) })
            .report(join_or_scan(option, value), reporter);
    }
}
