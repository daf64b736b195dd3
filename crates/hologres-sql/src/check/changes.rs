//! Judges the changes that reach a sink.

use hologres_core::{InEffect, Lint, Message, Severity, Template};

use super::reporter::{Reporter, TOO_LARGE, in_entry};
use super::samples::table;
use super::sharing::{self, Footprint, sink};
use crate::Diagnostic;
use crate::model::changes::{CHANGE_LOG_MODE, Cause, Changes, Consumed, Sink, at_sinks};
use crate::model::{HologresUse, Model, UseId};
use crate::schema::{self, Table};

pub(super) const LINTS: &[&Lint] =
    &[&IGNORED_UPDATES, &UNAPPLIED_DELETES, &CHANGES_WITHOUT_KEY, &DEDUPLICATED_CHANGELOG];

/// How many written columns are compared in one model, besides one for each byte of its SQL.
const FREE_COLUMNS: usize = 1_000_000;

macro_rules! running_totals {
    ($options:literal) => {
        concat!(
            table!("totals", "id BIGINT PRIMARY KEY NOT ENFORCED, cents BIGINT", $options),
            "INSERT INTO totals SELECT id, SUM(cents) FROM payments GROUP BY id;"
        )
    };
}

macro_rules! copy_of_orders {
    ($source:literal, $sink:literal, $query:literal) => {
        concat!(
            table!("orders", "id BIGINT PRIMARY KEY NOT ENFORCED, buyer BIGINT", $source),
            table!("copies", "id BIGINT, buyer BIGINT", $sink),
            "INSERT INTO copies SELECT id, buyer FROM ",
            $query,
            ";"
        )
    };
}

static IGNORED_UPDATES: Lint = Lint {
    name: "ignored-updates",
    severity: Severity::Warning,
    sentence: "A query updates its rows, and its sink keeps the first row of each key.",
    why: "the table holds the first result for each key for ever, and the job reports nothing",
    sources: &["ja", "flink"],
    bad: running_totals!(
        ",\n  'sink.on-conflict-action' = 'INSERT_OR_IGNORE', 'sink.delete-strategy' = 'IGNORE_DELETE'"
    ),
    good: running_totals!(
        ",\n  'sink.on-conflict-action' = 'INSERT_OR_UPDATE', 'sink.delete-strategy' = 'IGNORE_DELETE'"
    ),
    schema: "",
};

static UNAPPLIED_DELETES: Lint = Lint {
    name: "unapplied-deletes",
    severity: Severity::Warning,
    sentence: "A query deletes rows, and its sink writes in a COPY mode.",
    why: "COPY cannot delete, so rows that are deleted upstream stay in Hologres",
    sources: &["ja", "flink"],
    bad: copy_of_orders!("", ",\n  'sink.write-mode' = 'COPY_STREAM'", "orders"),
    good: copy_of_orders!("", ",\n  'sink.write-mode' = 'INSERT'", "orders"),
    schema: "",
};

static CHANGES_WITHOUT_KEY: Lint = Lint {
    name: "changes-without-key",
    severity: Severity::Warning,
    sentence: "A query updates or deletes rows, and its Hologres table has no primary key.",
    why: "no change can find its row, so each new version is added beside the old ones or fails the job",
    sources: &["guide", "flink"],
    bad: concat!(
        table!("totals", "id BIGINT, cents BIGINT", ""),
        "INSERT INTO totals SELECT id, SUM(cents) FROM payments GROUP BY id;"
    ),
    good: concat!(
        table!("totals", "id BIGINT, cents BIGINT", ""),
        "INSERT INTO totals SELECT id, SUM(cents) FROM payments\n",
        "GROUP BY id, TUMBLE(paid_at, INTERVAL '1' HOUR);"
    ),
    schema: "CREATE TABLE totals (id bigint, cents bigint);",
};

static DEDUPLICATED_CHANGELOG: Lint = Lint {
    name: "deduplicated-changelog",
    severity: Severity::Warning,
    sentence: "A source that reads the full changelog feeds deduplication by ROW_NUMBER.",
    why: "deduplication takes rows back, and the vendor requires upsert reading before any step that does",
    sources: &["ja"],
    bad: copy_of_orders!(
        ",\n  'source.binlog.change-log-mode' = 'ALL'",
        "",
        "(\n  SELECT *, ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY id DESC) AS n FROM orders\n) WHERE n = 1"
    ),
    good: copy_of_orders!(
        ",\n  'source.binlog.change-log-mode' = 'UPSERT'",
        "",
        "(\n  SELECT *, ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY id DESC) AS n FROM orders\n) WHERE n = 1"
    ),
    schema: "",
};

hologres_core::messages! {
    "message.changes":
    ignored(table) = "the query updates its rows, but `{table}` keeps the first row of each key";
    take_updates(setting) = "set `{setting}` on the sink";
    unapplied(table, mode) = "the query deletes rows, but `{table}` is written by {mode}, which cannot delete";
    take_deletes(applying, ignoring) = "set `{applying}` to apply the deletes, or `{ignoring}` if the rows should stay";
    keyless(table) = "the query updates or deletes rows, but the Hologres table of `{table}` has no primary key";
    add_key() = "create the Hologres table with a primary key, or write a query that only inserts";
    deduplicated(table) = "`{table}` is read as a full changelog, and then deduplicated by ROW_NUMBER";
    read_upserts(setting) = "set `{setting}` on the source, and declare its primary key";
    not_compared() = "the INSERTs write too many columns in all, so this one and the rest of the file's were not compared with other writers";
    check_fewer() = "check fewer INSERTs in one run";
}

pub(super) fn templates() -> Vec<Template> {
    MESSAGES.to_vec()
}

pub(super) fn check<'a>(
    model: &Model<'a>,
    uses: &[HologresUse<'a>],
    reporter: &mut Reporter<'_>,
) -> Vec<Footprint> {
    if uses.is_empty() {
        return Vec::new();
    }
    let tables = schema::matches(model, uses);
    let find = |id: UseId| {
        let index = uses.binary_search_by_key(&id, |it| it.id).ok()?;
        Some((&uses[index], tables[index]))
    };
    // Flink allows for changes in any binlog, but no job can make one in a table without a key.
    let is_real = |cause: &Cause| match *cause {
        Cause::Source(id) => {
            !find(id).and_then(|(_, table)| table).is_some_and(|it| it.key.is_empty())
        }
        _ => true,
    };
    let mut footprints = Vec::new();
    // Each INSERT without a column list repeats all columns of its table, so that needs a bound.
    let most_columns = FREE_COLUMNS + model.files().map(|it| it.sql().len()).sum::<usize>();
    let (mut columns, mut cut_short) = (0, None);
    for mut sink in at_sinks(model, uses) {
        let job = model[sink.id].job;
        sink.changes.updates = sink.changes.updates.filter(is_real);
        sink.changes.deletes = sink.changes.deletes.filter(is_real);
        if let Some((at, table)) = find(sink.id) {
            for diagnostic in judge_sink(model, at, table, sink.changes) {
                reporter.add(job, diagnostic.table(&model[model[at.id].object].name));
            }
            columns += model[model[at.id].shape].columns.len();
            if columns <= most_columns {
                footprints.extend(sharing::of_writer(model, at, table, &sink).map(|it| (job, it)));
            } else if cut_short.replace(job) != Some(job) {
                let place = model.place(job, model[at.id].span);
                let diagnostic = Diagnostic::new(&TOO_LARGE, place, not_compared());
                reporter.add(job, diagnostic.help(check_fewer()));
            }
        }
        if let Some(ranking) = sink.deduplicated
            && let Some((source, _)) = find(ranking.source)
        {
            reporter.add(job, judge_deduplication(model, source, ranking, &sink));
        }
        if let Some(sum) = sink.summed
            && let Some((source, _)) = find(sum.source)
        {
            footprints.extend(sharing::of_sum(model, source, sum, &sink).map(|it| (job, it)));
        }
    }
    sharing::in_all_readings(model, footprints)
}

fn judge_sink(
    model: &Model<'_>,
    at: &HologresUse<'_>,
    table: Option<&Table>,
    changes: Changes,
) -> Vec<Diagnostic> {
    let (written, options) = (&model[at.id], &at.options);
    let name = &*model[written.object].name;
    let report = |lint, message: Message| {
        Diagnostic::new(lint, model.place(written.job, written.span), message)
    };
    let Some(cause) = changes.cause() else { return Vec::new() };
    if let Some(table) = table.filter(|table| table.key.is_empty()) {
        // To keep every version of a source's rows is a fair use of a table without a key.
        let is_history = matches!(cause, Cause::Source(_))
            && options.entry(sink::DELETE_STRATEGY).is_some()
            && options.word(sink::DELETE_STRATEGY) == Some("IGNORE_DELETE");
        let diagnostic =
            report(&CHANGES_WITHOUT_KEY, keyless(name)).help(add_key()).related(table.place);
        return if is_history { Vec::new() } else { vec![diagnostic] };
    }
    let mut found = Vec::new();
    if let Some(cause) = changes.updates
        && sink::ignores_updates(options) == Some(true)
        && can_collide(model, at, table, cause)
    {
        let diagnostic = report(&IGNORED_UPDATES, ignored(name)).related(cause.place(model));
        found.push(diagnostic.help(take_updates(sink::UPDATING.under(options))));
    }
    if let Some(cause) = changes.deletes
        && let Some(mode) = undeleting_mode(options)
    {
        let help = take_deletes(sink::INSERTING.under(options), sink::KEEPING.under(options));
        found.push(
            report(&UNAPPLIED_DELETES, unapplied(name, mode))
                .help(help)
                .related(cause.place(model)),
        );
    }
    found
}

/// Whether an update has something to say about a key that the table already holds.
fn can_collide(
    model: &Model<'_>,
    at: &HologresUse<'_>,
    table: Option<&Table>,
    cause: Cause,
) -> bool {
    let shape = &model[model[at.id].shape];
    let key = sink::key(shape, table);
    if key.is_empty() {
        return !shape.is_complete && at.options.entry(sink::ON_CONFLICT).is_some();
    }
    // A longer key than the source's may hold a version, which makes each update a new row.
    let keeps_versions = matches!(cause, Cause::Source(source)
        if (1..key.len()).contains(&model[model[source].shape].key.len()));
    let is_all_key = shape.is_complete && shape.physical_columns().all(|it| key.contains(&it.name));
    !keeps_versions && !is_all_key
}

/// The write mode, if it drops deletes that the author has not given up.
fn undeleting_mode(options: &InEffect<'_>) -> Option<&'static str> {
    let mode = options.word(sink::WRITE_MODE).filter(|mode| mode.starts_with("COPY"))?;
    // A strategy that is written beside streaming copy has a finding of its own.
    let is_reported = mode == "COPY_STREAM" && options.entry(sink::DELETE_STRATEGY).is_some();
    (options.word(sink::DELETE_STRATEGY)? != "IGNORE_DELETE" && !is_reported).then_some(mode)
}

/// Points at the option where the job writes it, and otherwise as near to it as the job comes.
fn judge_deduplication(
    model: &Model<'_>,
    source: &HologresUse<'_>,
    ranking: Consumed,
    sink: &Sink,
) -> Diagnostic {
    let (read, written) = (&model[source.id], &model[sink.id]);
    let name = &*model[read.object].name;
    let (lint, message) = (&DEDUPLICATED_CHANGELOG, deduplicated(name));
    let diagnostic = match source.entry(CHANGE_LOG_MODE) {
        Some(id) if model[id.list].job == written.job => {
            in_entry(model, lint, id, model.entry(id).key.span, message)
        }
        _ => {
            let span = if read.job == written.job { read.span } else { written.span };
            Diagnostic::new(lint, model.place(written.job, span), message)
        }
    };
    let setting = sink::Advice {
        new: "'source.binlog.change-log-mode' = 'UPSERT'",
        old: "'upsertSource' = 'true'",
    };
    let diagnostic = diagnostic.table(name).help(read_upserts(setting.under(&source.options)));
    diagnostic.related(model.place(model[ranking.query].job, ranking.span))
}
