//! Judges tables against their Hologres DDL. Each finding points at that too.

mod columns;
mod keys;
mod partitions;
mod reading;

use std::collections::{BTreeMap, BTreeSet};

use hologres_core::{Lint, Template};

use super::columns::subject;
use super::connections::uses_by_job;
use super::reporter::Reporter;
use crate::model::{HologresUse, ListId, Model};
use crate::schema::{self, Table};

pub(super) const LINTS: &[&Lint] = &[
    &reading::FOREIGN_TABLE,
    &reading::BINLOG_OFF,
    &reading::LOOKUP_ON_COLUMN_STORE,
    &keys::MISSING_KEY,
    &keys::DIFFERENT_KEYS,
    &keys::OMITTED_COLUMN,
    &partitions::PARTITION_MODE,
    &partitions::PARTITIONED_PARENT,
    &columns::MISSING_COLUMN,
    &columns::COLUMN_TYPE,
    &columns::LIGHTWEIGHT_TYPE,
    &columns::SHADOWED_COLUMN,
];

pub(super) fn templates() -> Vec<Template> {
    [schema::MESSAGES, reading::MESSAGES, keys::MESSAGES, partitions::MESSAGES, columns::MESSAGES]
        .concat()
}

pub(super) fn check<'a>(model: &Model<'a>, uses: &[HologresUse<'a>], reporter: &mut Reporter<'_>) {
    if model.files().all(|file| file.settings.schema.is_none()) {
        return;
    }
    let unused = subject::unused(model);
    let mut subjects = subject::all(model, uses, &unused);
    // What a view does with a table shows only where a job reads the view.
    let run: BTreeSet<_> = uses_by_job(model).into_iter().flatten().collect();
    for idle in subjects.iter_mut().filter(|it| it.id.is_some_and(|id| !run.contains(&id))) {
        idle.at.roles = Default::default();
    }
    let (mut compared, mut needs) = (BTreeMap::new(), BTreeMap::new());
    for (subject, table) in subjects.iter().filter_map(|it| Some((it, it.table?))) {
        if !reading::check(subject, table, reporter) {
            continue;
        }
        // Whatever reads all columns is done once for a table, and not for each use of it.
        let needs = needs.entry(table.place).or_insert_with(|| keys::needs(table));
        let (suspects, undeclared) =
            compared.entry((subject.at.shape, table.place)).or_insert_with(|| {
                columns::compare(subject, table, reporter);
                (
                    columns::suspects(subject, table),
                    keys::omission(needs, |name| subject.declares(name)),
                )
            });
        columns::check(subject, table, suspects, reporter);
        keys::check(subject, table, reporter);
        keys::check_omitted(subject, needs, undeclared.as_ref(), reporter);
        partitions::check(subject, table, reporter);
    }
    reading::check_lookups(model, &subjects, reporter);
}

/// Whether the schema shows that a rule about options, which has to guess, guessed wrong.
pub(super) fn refutes(
    model: &Model<'_>,
    list: ListId,
    options: &hologres_core::InEffect<'_>,
    rule: &str,
) -> bool {
    let is_refuted_by: fn(&Table) -> bool = match rule {
        "lateness-beyond-a-day" => {
            |it| it.property_is(partitions::TIME_UNIT, &["month", "quarter", "year"])
        }
        "check-and-put-without-primary-key" => |it| !it.key.is_empty(),
        _ => return false,
    };
    let table = model[list].object.and_then(|it| schema::table_of(model, it, options));
    table.is_some_and(is_refuted_by)
}
