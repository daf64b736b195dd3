//! Judges what several statements do to one Hologres table, in one job or in many.

mod footprint;
pub(super) mod sink;

use std::collections::{BTreeMap, HashSet};

use hologres_core::{Arg, Lint, Message, Severity, Template};

pub use self::footprint::Footprint;
use self::footprint::{Nulling, Writer};
pub(super) use self::footprint::{in_all_readings, of_sum, of_writer};
use self::sink::Advice;
use super::samples::table;
use crate::Diagnostic;

pub(super) const LINTS: &[&Lint] = &[&SHARED_ROW_NULLED, &SHARED_ROW_DELETED, &SUMMED_BINLOG];

/// How many others are tried for each column, and how many columns for each writer. That keeps
/// thousands of writers of one table linear.
const MOST_TRIED: usize = 32;
/// How many columns a finding names.
const MOST_NAMED: usize = 3;

macro_rules! wide_table {
    ($options:literal, $shipments:expr) => {
        concat!(
            $shipments,
            table!(
                "wide",
                "id BIGINT PRIMARY KEY NOT ENFORCED, cents BIGINT, carrier STRING",
                $options
            ),
            "INSERT INTO wide (id, cents) SELECT id, cents FROM payments;\n",
            "INSERT INTO wide (id, carrier) SELECT id, carrier FROM shipments;"
        )
    };
}

macro_rules! summed_invoices {
    ($mode:literal) => {
        concat!(
            table!("invoices", "id BIGINT PRIMARY KEY NOT ENFORCED, cents BIGINT", ""),
            "INSERT INTO invoices SELECT id, SUM(cents) FROM charges GROUP BY id;\n",
            "INSERT INTO total SELECT SUM(cents)\n",
            "FROM invoices /*+ OPTIONS('source.binlog.change-log-mode' = '",
            $mode,
            "') */;"
        )
    };
}

static SHARED_ROW_NULLED: Lint = Lint {
    name: "shared-row-nulled",
    severity: Severity::Warning,
    sentence: "An INSERT sets to NULL the columns that another one writes into the same Hologres table.",
    why: "each row keeps only the columns of whichever stream wrote it last",
    sources: &["ja", "guide"],
    bad: wide_table!("", ""),
    good: wide_table!(",\n  'sink.partial-insert.enabled' = 'true'", ""),
    schema: "",
};

static SHARED_ROW_DELETED: Lint = Lint {
    name: "shared-row-deleted",
    severity: Severity::Warning,
    sentence: "An INSERT deletes whole rows of a Hologres table in which another one writes other columns.",
    why: "the standard strategy removes the row for each delete and before each update, and the other stream does not write its columns again",
    sources: &["ja", "guide"],
    bad: wide_table!(
        ",\n  'sink.partial-insert.enabled' = 'true'",
        table!("shipments", "id BIGINT PRIMARY KEY NOT ENFORCED, carrier STRING", "")
    ),
    good: wide_table!(
        ",\n  'sink.partial-insert.enabled' = 'true', 'sink.delete-strategy' = 'NON_PK_FIELD_TO_NULL'",
        table!("shipments", "id BIGINT PRIMARY KEY NOT ENFORCED, carrier STRING", "")
    ),
    schema: "",
};

static SUMMED_BINLOG: Lint = Lint {
    name: "summed-binlog",
    severity: Severity::Warning,
    sentence: "A query sums or counts a binlog as plain rows, and an INSERT updates or deletes rows of that table.",
    why: "an update arrives as its old row and its new one, and a delete as the row again, so each is added and none is taken off",
    sources: &["ja", "guide"],
    bad: summed_invoices!("ALL_AS_APPEND_ONLY"),
    good: summed_invoices!("ALL"),
    schema: "",
};

hologres_core::messages! {
    "message.sharing":
    replaced(table, columns) = "replacing a row of `{table}` sets {columns} to NULL, which another INSERT writes";
    unlisted(table, columns) = "this column list sets {columns} of `{table}` to NULL, which another INSERT writes";
    selected(table, columns) = "this query sets {columns} of `{table}` to NULL, which another INSERT writes";
    leave_alone(setting) = "set `{setting}`, so that the sink leaves the other columns alone";
    update_listed(updating, partial) = "set `{updating}`, and `{partial}` too where the INSERT has a column list";
    deleted(table, columns) = "the query's changes remove whole rows of `{table}`, and with them {columns}, which another INSERT writes";
    choose_strategy() = "set `sink.delete-strategy` to NON_PK_FIELD_TO_NULL or IGNORE_DELETE, or to DELETE_ROW_ON_PK if a delete should remove the row";
    summed(table) = "this adds up the binlog of `{table}` as plain rows, but another INSERT updates or deletes rows of that table";
    read_changes(setting) = "set `{setting}` on the source, or take off the rows whose `hg_binlog_event_type` is 2 or 3";
}

const PARTIAL: Advice = Advice {
    new: "'sink.partial-insert.enabled' = 'true'",
    old: "'partial-insert.enabled' = 'true'",
};
const IGNORING_NULL: Advice = Advice {
    new: "'sink.ignore-null-when-update.enabled' = 'true'",
    old: "'ignoreNullWhenUpdate' = 'true'",
};
const CHANGELOG: Advice =
    Advice { new: "'source.binlog.change-log-mode' = 'ALL'", old: "'cdcMode' = 'true'" };

pub(super) fn templates() -> Vec<Template> {
    MESSAGES.to_vec()
}

/// Finds what statements do to each other. Nothing in the result is suppressed yet.
///
/// Each table is judged alone, so it is enough to pass all footprints of some tables.
pub fn check_across(footprints: &[Footprint]) -> Vec<Diagnostic> {
    let mut sorted: Vec<_> = footprints.iter().collect();
    sorted.sort_by_key(|it| (it.table(), it.place));
    let mut found = Vec::new();
    for table in sorted.chunk_by(|a, b| a.table() == b.table()).filter(|it| it.len() > 1) {
        check_table(table, &mut found);
    }
    found.sort_by_key(|(origin, it)| (it.place.file, *origin, it.rule, it.place));
    found.dedup_by_key(|(origin, it)| (it.place.file, *origin, it.rule));
    found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

/// A footprint that writes, with what it writes.
type Write<'f> = (&'f Footprint, &'f Writer);

/// For each column, the first few writers that fill it.
type Owners<'f> = BTreeMap<&'f str, Vec<Write<'f>>>;

fn check_table(footprints: &[&Footprint], found: &mut Vec<(usize, Diagnostic)>) {
    let writes: Vec<Write<'_>> =
        footprints.iter().filter_map(|&it| Some((it, it.writer.as_ref()?))).collect();
    let mut report = |at: &Footprint, other: &Footprint, lint, message, help| {
        let diagnostic = Diagnostic::new(lint, at.place, message).table(&at.name);
        found.push((at.origin, diagnostic.help(help).related(other.place)));
    };

    let changing: Vec<_> =
        writes.iter().filter(|(_, it)| it.changes_rows).take(MOST_TRIED).collect();
    for sum in footprints.iter().filter(|it| it.writer.is_none()) {
        if let Some((other, _)) = changing.iter().find(|(other, _)| run_together(sum, other)) {
            report(
                sum,
                other,
                &SUMMED_BINLOG,
                summed(&*sum.name),
                read_changes(CHANGELOG.on(sum.is_vvr_8)),
            );
        }
    }

    let mut owners = Owners::new();
    for &(footprint, writer) in &writes {
        for column in writer.columns.iter().flat_map(|names| names.iter()) {
            let owners = owners.entry(column).or_default();
            owners.extend((owners.len() < MOST_TRIED).then_some((footprint, writer)));
        }
    }
    let has_key = writes.iter().any(|(_, it)| it.shows_key);
    for &write @ (at, writer) in &writes {
        if let Some(nulling) = writer.nulls.filter(|_| has_key) {
            let lost = match &writer.nulled {
                Some(nulled) => {
                    lost_among(write, nulled.iter().filter_map(|it| owners.get_key_value(it)))
                }
                None => lost_with_row(write, &owners),
            };
            if let Some((other, columns)) = lost {
                let (message, help) = describe(at, nulling, columns);
                report(at, other, &SHARED_ROW_NULLED, message, help);
            }
        }
        if writer.deletes_rows
            && let Some((other, columns)) = lost_with_row(write, &owners)
        {
            report(at, other, &SHARED_ROW_DELETED, deleted(&*at.name, columns), choose_strategy());
        }
    }
}

fn describe(at: &Footprint, nulling: Nulling, columns: Arg) -> (Message, Message) {
    let (name, spelt) = (&*at.name, |advice: Advice| advice.on(at.is_vvr_8));
    match nulling {
        Nulling::Replace => {
            (replaced(name, columns), update_listed(spelt(sink::UPDATING), spelt(PARTIAL)))
        }
        Nulling::ColumnList => (unlisted(name, columns), leave_alone(spelt(PARTIAL))),
        Nulling::Constant => (selected(name, columns), leave_alone(spelt(IGNORING_NULL))),
    }
}

/// Another writer, and those of its columns that are gone when this one writes the whole row anew.
fn lost_with_row<'f>(write: Write<'f>, owners: &Owners<'f>) -> Option<(&'f Footprint, Arg)> {
    let own: HashSet<_> = write.1.columns.as_ref()?.iter().chain(write.1.key.iter()).collect();
    lost_among(write, owners.iter().filter(|(column, _)| !own.contains(**column)))
}

/// Another writer of the same rows that fills some of these columns, and which.
fn lost_among<'o, 'f: 'o>(
    (at, writer): Write<'f>,
    columns: impl Iterator<Item = (&'o &'f str, &'o Vec<Write<'f>>)>,
) -> Option<(&'f Footprint, Arg)> {
    let meets = |&&(other, theirs): &&Write<'f>| {
        let is_copy = at.file() != other.file() && writer.job == theirs.job;
        let have_own_rows = writer.rows.zip(theirs.rows).is_some_and(|(a, b)| a != b);
        run_together(at, other) && !is_copy && !have_own_rows
    };
    let mut lost = columns
        .take(MOST_TRIED)
        .filter_map(|(&column, owners)| Some((column, owners.iter().find(meets)?.0)));
    let (first, other) = lost.next()?;
    let further = lost.filter(|(_, it)| it.place == other.place).map(|(column, _)| column);
    let names: Vec<_> = [first].into_iter().chain(further).take(MOST_NAMED).collect();
    Some((other, Arg::all_of(&names)))
}

/// Whether two footprints are of two statements, and not of two branches of one template.
fn run_together(a: &Footprint, b: &Footprint) -> bool {
    let are_branches = a.branch.zip(b.branch).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1);
    a.file() != b.file() || (a.origin != b.origin && !are_branches)
}
