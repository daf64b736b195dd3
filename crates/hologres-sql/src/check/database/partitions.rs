//! Judges a job against the partitions of the Hologres table.

use std::collections::BTreeSet;

use hologres_core::{Lint, Message, Parsed, Role, Severity, Version};

use crate::Place;
use crate::check::columns::partitions::{FILTER_NAMES, VALUES_TO_READ, groups};
use crate::check::columns::subject::{Subject, listed, listed_from};
use crate::check::reporter::Reporter;
use crate::check::samples::table;
use crate::schema::{Partition, Partitioning, Table, address_of};

const MODE: &str = "source.binlog.partition-binlog-mode";
const LATENESS: &str = "source.binlog.partition-binlog-lateness-timeout-minutes";
const WRITE_MODE: &str = "sink.write-mode";
const AUTOMATIC: &str = "auto_partitioning_enable";
const PRECREATED: &str = "auto_partitioning_num_precreate";
const TIME_FORMAT: &str = "auto_partitioning_time_format";
pub(super) const TIME_UNIT: &str = "auto_partitioning_time_unit";
const DASHES_SINCE: Version = Version::new(11, 1, 0);

const PINGS: &str = "CREATE TABLE pings (id bigint, ds text, PRIMARY KEY (id, ds))\n  \
                     PARTITION BY LIST (ds) WITH (binlog_level = 'replica');";

macro_rules! pings {
    ($options:literal, $query:literal) => {
        concat!(table!("pings", "id BIGINT, ds STRING", $options), $query)
    };
}

pub(super) static PARTITION_MODE: Lint = Lint {
    name: "partition-mode",
    severity: Severity::Error,
    sentence: "A binlog source does not suit the way in which the Hologres table is partitioned.",
    why: "each physical partition has a binlog of its own, so the source fails or misses partitions",
    sources: &["pages", "guide", "hologres"],
    bad: pings!("", "SELECT * FROM pings;"),
    good: pings!(", 'source.binlog.partition-binlog-mode' = 'STATIC'", "SELECT * FROM pings;"),
    schema: PINGS,
};

pub(super) static PARTITIONED_PARENT: Lint = Lint {
    name: "partitioned-parent",
    severity: Severity::Error,
    sentence: "A job copies into, or looks up, the parent of physical partitions.",
    why: "the parent holds no rows itself, and only INSERT finds the partition for each row",
    sources: &["pages", "troubleshooting"],
    bad: pings!(", 'sink.write-mode' = 'COPY_STREAM'", "INSERT INTO pings VALUES (1, '0301');"),
    good: pings!(
        ", 'sink.create-missing-partition' = 'true'",
        "INSERT INTO pings VALUES (1, '0301');"
    ),
    schema: PINGS,
};

hologres_core::messages! {
    "message.parents":
    disabled() = "the Hologres table has physical partitions, and this source reads it as a plain table";
    pick_mode(key) = "set `{key}` to `STATIC` to read the partitions that exist, or to `DYNAMIC` to follow new ones";
    not_physical(mode) = "`{mode}` reads physical partitions, and the Hologres table has none";
    remove() = "remove the option";
    not_automatic() = "`DYNAMIC` needs dynamic partitioning, which is off for the Hologres table";
    switch_on() = "set the table's `auto_partitioning_enable` and `auto_partitioning_time_unit`, or read it in `STATIC` mode";
    too_few() = "`DYNAMIC` needs the next partition to exist early, and the Hologres table does not create it ahead";
    precreate() = "set the table's `auto_partitioning_num_precreate` to 2 or more";
    dashes(version) = "`DYNAMIC` reads partitions with `-` in their values only from VVR {version}";
    upgrade() = "upgrade VVR, or read the table in `STATIC` mode";
    too_late() = "the timeout is longer than the hour that each partition of the Hologres table covers";
    at_most_an_hour() = "set it to 60 or less";
    no_partition(values) = "the Hologres table has no partition for {values}";
    list_existing() = "list only values that have a partition";
    misnamed(name) = "the partition {name} is not named after its parent and its value, so the source cannot find it";
    rename() = "name each partition as its parent, then `_`, then its value";
    undeclared(columns) = "this source does not declare {columns}, by which the Hologres table is partitioned";
    declare() = "add the column to this table";
    not_logical() = "this source picks logical partitions, and the Hologres table has none";
    other_columns(columns) = "the logical partitions of the Hologres table are by {columns}, and this names another column";
    name_them() = "name only partition columns, in the case that they have in Hologres";
    copies(mode) = "`{mode}` cannot write to the parent of physical partitions";
    insert_instead() = "write with INSERT, which is the default, or write to one partition";
    looked_up() = "a lookup on the parent of physical partitions may find nothing";
    look_elsewhere() = "look up one partition, or a table without physical partitions";
}

pub(super) fn check(subject: &Subject<'_>, table: &Table, reporter: &mut Reporter<'_>) {
    if subject.reads_binlog() {
        for fault in
            [mode_fault(subject, table), filter_fault(subject, table)].into_iter().flatten()
        {
            let Fault { key, message, help, cause } = fault;
            let finding = subject.at_option(&PARTITION_MODE, key, message).because(cause);
            // The DDL may not show every partition, and only code says what the filter needs.
            finding.warning_if(key == VALUES_TO_READ || key == FILTER_NAMES).report(help, reporter);
        }
    }
    let Partitioning::Physical(clause) = table.partitioning else { return };
    if subject.is(Role::Lookup) {
        let finding = subject.at_use(&PARTITIONED_PARENT, looked_up()).because(clause);
        finding.warning_if(true).report(look_elsewhere(), reporter);
    } else if subject.is(Role::Sink)
        && let Some(mode) = subject.options.word(WRITE_MODE).filter(|it| it.starts_with("COPY"))
    {
        let finding = subject.at_option(&PARTITIONED_PARENT, WRITE_MODE, copies(mode));
        finding.because(clause).report(insert_instead(), reporter);
    }
}

struct Fault {
    key: &'static str,
    message: Message,
    help: Message,
    cause: Place,
}

fn fault(key: &'static str, message: Message, help: Message, cause: Place) -> Option<Fault> {
    Some(Fault { key, message, help, cause })
}

fn mode_fault(subject: &Subject<'_>, table: &Table) -> Option<Fault> {
    let (mode, shape) = (subject.options.word(MODE)?, subject.shape());
    let clause = match (table.partitioning, mode) {
        (Partitioning::Physical(clause), "DISABLE") => {
            return fault(MODE, disabled(), pick_mode(subject.key_to_write(MODE)), clause);
        }
        (Partitioning::Physical(clause), _) => clause,
        (_, "DISABLE") => return None,
        _ => return fault(MODE, not_physical(mode), remove(), table.place),
    };
    if shape.is_complete
        && !subject.is_in_catalog()
        && !table.partition_columns.iter().all(|name| subject.declares(name))
    {
        return fault(MODE, undeclared(listed(&table.partition_columns)), declare(), clause);
    }
    if mode == "DYNAMIC" {
        dynamic_fault(subject, table)
    } else {
        static_fault(subject, table, clause)
    }
}

fn is_automatic(table: &Table) -> bool {
    table.property(AUTOMATIC).is_some()
        && !table.property_is(AUTOMATIC, &["false", "f", "off", "no", "0"])
}

fn dynamic_fault(subject: &Subject<'_>, table: &Table) -> Option<Fault> {
    let is_old = subject.runs_before(DASHES_SINCE);
    if !is_automatic(table) {
        fault(MODE, not_automatic(), switch_on(), table.place_of(AUTOMATIC))
    } else if table.property_is(PRECREATED, &["0", "1"]) {
        fault(MODE, too_few(), precreate(), table.place_of(PRECREATED))
    } else if is_old && table.property(TIME_FORMAT).is_some_and(|it| it.value.contains('-')) {
        fault(MODE, dashes(DASHES_SINCE), upgrade(), table.place_of(TIME_FORMAT))
    } else {
        let is_late = matches!(subject.options.parsed(LATENESS), Some(Parsed::Number(61..)));
        (is_late && table.property_is(TIME_UNIT, &["hour"])).then_some(())?;
        fault(LATENESS, too_late(), at_most_an_hour(), table.place_of(TIME_UNIT))
    }
}

/// Partitions by date are made by schedulers and sinks, which no DDL shows. Those by a word, such
/// as a region, are a fixed set.
fn static_fault(subject: &Subject<'_>, table: &Table, clause: Place) -> Option<Fault> {
    let is_word =
        |value: &str| !value.is_empty() && value.chars().all(|c| c.is_alphabetic() || c == '_');
    let wanted: BTreeSet<_> = subject.written(VALUES_TO_READ)?.split(',').map(str::trim).collect();
    let existing: BTreeSet<_> =
        table.partitions.iter().flat_map(|it| &it.values).map(String::as_str).collect();
    let parent = address_of(subject.model, subject.at.object, subject.options)?.table;
    let absent: Vec<_> = wanted
        .difference(&existing)
        .filter(|it| is_word(it) && !it.starts_with(&*parent))
        .collect();
    if !absent.is_empty() && !existing.is_empty() && existing.iter().all(|it| is_word(it)) {
        let values = listed_from(subject.model.catalog, VALUES_TO_READ, &absent);
        return fault(VALUES_TO_READ, no_partition(values), list_existing(), clause);
    }
    let is_misnamed = |it: &&Partition| {
        matches!(&it.values[..], [value] if wanted.contains(value.as_str())
            && value.chars().all(char::is_alphanumeric)
            && !it.name.eq_ignore_ascii_case(&format!("{parent}_{value}")))
    };
    let partition = table.partitions.iter().find(is_misnamed)?;
    fault(VALUES_TO_READ, misnamed(listed(&[&partition.name])), rename(), partition.place)
}

fn filter_fault(subject: &Subject<'_>, table: &Table) -> Option<Fault> {
    let names = subject.written(FILTER_NAMES)?;
    let Partitioning::Logical(clause) = table.partitioning else {
        return fault(FILTER_NAMES, not_logical(), remove(), table.place);
    };
    groups(names)?.iter().flatten().find(|name| !table.partition_columns.contains(name))?;
    fault(FILTER_NAMES, other_columns(listed(&table.partition_columns)), name_them(), clause)
}
