//! The everyday questions about a table: does it scan or stream, overwrite, delete.

use hologres_core::{Condition, InEffect, Message, Role};

use crate::model::changes::CHANGE_LOG_MODE;

hologres_core::messages! {
    "message.behaviour":
    scans() = "Scans the table once, and then ends.";
    from_snapshot() = "Reads the whole table, and then follows its changes without end.";
    from_oldest() = "Follows the table's changes without end, from the oldest in the binlog.";
    from_now() = "Follows the table's changes without end, from when the job starts.";
    from_time() = "Follows the table's changes without end, from a start time.";
    from_unknown() = "Follows the table's changes without end; where it starts is not known.";
    reading_unknown() = "Whether it scans once or streams is not known.";
    full_changes() = "Updates and deletes reach the query, each update as its old and its new row.";
    upserts() = "Updates and deletes reach the query, each update as its new row.";
    changes_as_rows() = "Every change reaches the query as a new row, deletes too.";
    appends() = "Appends rows, and fails on a key that is already there.";
    keeps_first() = "Keeps the first row of each key, and ignores later ones.";
    updates() = "Overwrites the columns that it writes where a key is already there.";
    replaces() = "Replaces the whole row where a key is already there, with NULL in the columns that it lacks.";
    merges() = "Updates the row by its own expressions where a key is already there.";
    conditionally() = "It does so only where its condition holds.";
    keeps_on_null() = "A NULL leaves the stored value as it is.";
    writing_unknown() = "Whether it overwrites is not known.";
    ignores_deletes() = "Ignores deletes.";
    cannot_delete() = "Deletes nothing, as COPY cannot.";
    deletes_rows() = "Deletes the row when a delete reaches it.";
    deletes_to_null() = "Sets its other columns to NULL when a delete reaches it.";
    deleting_unknown() = "Whether it deletes is not known.";
    ordered() = "Looks rows up one after another, so results keep their order.";
    unordered() = "Looks rows up asynchronously, so results lose their order.";
    order_unknown() = "Whether lookups keep their order is not known.";
    cached() = "Results are cached, and may be stale until they expire.";
    cached_for_good() = "Results are cached, and never expire.";
    inserts_misses() = "A key that is not found is inserted.";
}

/// What a table does in each of its roles, in plain sentences that are the same on either runtime.
pub fn behaviour(options: &InEffect<'_>) -> Vec<Message> {
    let of_role = |role| match role {
        Role::Source => of_source(options),
        Role::Sink => of_sink(options),
        Role::Lookup => of_lookup(options),
    };
    options.target().roles.iter().flat_map(of_role).flatten().collect()
}

/// Whether a source follows the binlog.
pub(super) fn streams(options: &InEffect<'_>) -> Option<bool> {
    is_on(options, "source.binlog")
}

/// Whether a sink changes a row whose key is already there.
pub(super) fn overwrites(options: &InEffect<'_>) -> Option<bool> {
    if only_appends(options) {
        return Some(false);
    }
    Some(options.word("sink.on-conflict-action")? != "INSERT_OR_IGNORE")
}

/// Whether a sink acts on a delete.
pub(super) fn deletes(options: &InEffect<'_>) -> Option<bool> {
    let inserts = options.word("sink.write-mode").map(|mode| mode == "INSERT");
    let is_asked = options.word("sink.delete-strategy").map(|it| it != "IGNORE_DELETE");
    if inserts == Some(false) || is_asked == Some(false) {
        Some(false)
    } else {
        inserts.and(is_asked)
    }
}

fn of_source(options: &InEffect<'_>) -> Vec<Option<Message>> {
    let start = match (streams(options), options.word("source.binlog.startup-mode")) {
        (None, _) => return vec![Some(reading_unknown())],
        (Some(false), _) => return vec![Some(scans())],
        (_, Some("INITIAL")) => from_snapshot(),
        (_, Some("EARLIEST_OFFSET")) => from_oldest(),
        (_, Some("LATEST_OFFSET")) => from_now(),
        (_, Some("TIMESTAMP")) => from_time(),
        _ => from_unknown(),
    };
    let changes = match options.word(CHANGE_LOG_MODE) {
        Some("ALL") => Some(full_changes()),
        Some("UPSERT") => Some(upserts()),
        Some("ALL_AS_APPEND_ONLY") => Some(changes_as_rows()),
        _ => None,
    };
    vec![Some(start), changes]
}

fn of_sink(options: &InEffect<'_>) -> Vec<Option<Message>> {
    let inserts = options.word("sink.write-mode") == Some("INSERT");
    let is_set = |key| inserts && options.holds(&Condition::Set { key }) == Some(true);
    let is_update = options.word("sink.on-conflict-action") == Some("INSERT_OR_UPDATE");
    let writing = match overwrites(options) {
        None => writing_unknown(),
        Some(false) if only_appends(options) => appends(),
        Some(false) => keeps_first(),
        Some(true) if is_set("sink.insert.conflict-update-set") => merges(),
        Some(true) if is_update => updates(),
        Some(true) => replaces(),
    };
    let is_conditional = overwrites(options) == Some(true)
        && ["sink.insert.check-and-put.column", "sink.insert.conflict-where"]
            .into_iter()
            .any(is_set);
    let ignores_null =
        ["sink.ignore-null-when-update.enabled", "sink.ignore-null-when-update-by-expr.enabled"]
            .into_iter()
            .any(|key| inserts && is_update && is_on(options, key) == Some(true));
    let deleting = match (deletes(options), options.word("sink.delete-strategy")) {
        (None, _) => deleting_unknown(),
        (_, Some("IGNORE_DELETE")) => ignores_deletes(),
        (Some(false), _) => cannot_delete(),
        (_, Some("NON_PK_FIELD_TO_NULL")) => deletes_to_null(),
        _ => deletes_rows(),
    };
    let (condition, null) = (is_conditional.then(conditionally), ignores_null.then(keeps_on_null));
    vec![Some(writing), condition, null, Some(deleting)]
}

fn of_lookup(options: &InEffect<'_>) -> Vec<Option<Message>> {
    let order = match is_on(options, "lookup.async") {
        Some(true) => unordered(),
        Some(false) => ordered(),
        None => order_unknown(),
    };
    let cache = (options.word("cache") == Some("LRU")).then(|| {
        let never_expires = options.holds(&Condition::Unset { key: "cacheTTLMs" }) == Some(true);
        if never_expires { cached_for_good() } else { cached() }
    });
    let inserts = is_on(options, "lookup.insert-if-not-exists") == Some(true);
    vec![Some(order), cache, inserts.then(inserts_misses)]
}

fn only_appends(options: &InEffect<'_>) -> bool {
    options.word("sink.write-mode") == Some("COPY_BULK_LOAD")
}

fn is_on(options: &InEffect<'_>, key: &str) -> Option<bool> {
    options.word(key).map(|word| word == "true")
}
