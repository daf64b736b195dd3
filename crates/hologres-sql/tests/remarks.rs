//! Each restriction that a remark of the vendor's page states, in any of its four editions, with
//! the rule that enforces it or the reason why none can. The words are our own.

use hologres_catalog::CATALOG;
use hologres_core::{Definition, registry};

/// An option, a restriction on it, and the rules that report a breach.
#[rustfmt::skip]
const ENFORCED: &[(&str, &str, &[&str])] = &[
    ("connector", "only one value selects the connector", &["invalid-value", "misspelt-connector"]),
    ("dbname", "a warehouse follows the database after an `@`", &["malformed-name"]),
    ("tablename", "a schema stands before the table, with a dot", &["malformed-name"]),
    ("password", "secrets belong in variables", &["literal-password"]),
    ("connection.pool.size", "sources have no pool", &["pool-size-on-source"]),
    ("connection.pool.name", "of several sizes for one pool, the largest counts", &["pool-sizes"]),
    ("connection.fixed.enabled", "not before Hologres 2.1", &["lightweight-connection-version"]),
    ("connection.fixed.enabled", "no jsonb or roaringbitmap in lookups", &["lightweight-type"]),
    ("connection.ssl.mode", "no verifying before Hologres 2.1", &["verify-certificate-version"]),
    ("connection.ssl.mode", "verifying takes a certificate", &["verify-without-certificate"]),
    ("connection.ssl.root-cert.location", "only for verifying", &["certificate-without-verify"]),
    ("serverless-computing.enabled", "only for scans and bulk loads", &["serverless-without-batch"]),

    ("source.binlog", "switched off, no binlog is read", &["binlog-option-without-binlog"]),
    ("source.binlog.read-mode", "HoloHub is for Hologres up to 2.0", &["holohub-retired"]),
    ("source.binlog.change-log-mode", "deduplication takes an upsert stream", &["deduplicated-changelog"]),
    ("source.binlog.startup-mode", "a start time overrules it", &["start-time-overrides-mode"]),
    ("source.binlog.startup-mode", "`TIMESTAMP` starts at `startTime`", &["timestamp-without-start-time"]),
    ("source.binlog.project-columns.enabled", "not before VVR 11.3 and Hologres 3.2", &["column-projection-version"]),
    ("source.binlog.compression.enabled", "not before VVR 11.3 and Hologres 3.2", &["binlog-compression-version"]),
    ("source.binlog.partition-binlog-mode", "`DISABLE` fails on a partitioned table", &["partition-mode"]),
    ("source.binlog.partition-binlog-mode", "`DYNAMIC` takes dynamic partitioning", &["partition-mode"]),
    ("source.binlog.partition-binlog-lateness-timeout-minutes", "only for `DYNAMIC`", &["lateness-without-dynamic"]),
    ("source.binlog.partition-binlog-lateness-timeout-minutes", "no longer than a partition lasts", &["lateness-beyond-a-day", "partition-mode"]),
    ("source.binlog.partition-values-to-read", "only for `STATIC`", &["partitions-without-static"]),
    ("source.binlog.partition-values-to-read", "plain values between commas: no table names, no patterns", &["malformed-partitions", "partition-mode"]),
    ("startTime", "a date and a time in one fixed form", &["invalid-value"]),
    ("source.scan.filter-push-down.enabled", "only where the table is scanned", &["push-down-without-scan"]),
    ("source.scan.filter-push-down.enabled", "not with the binlog's push-down", &["two-source-push-downs"]),
    ("source.binlog.filter-push-down.enabled", "only where the binlog is read", &["binlog-option-without-binlog"]),
    ("source.binlog.filter-push-down.enabled", "not before VVR 11.3 and Hologres 4.0", &["binlog-push-down-version"]),
    ("scan.prefer.physical-column.over.metadata-column", "not before VVR 11.5", &["physical-column-version"]),
    ("scan.prefer.physical-column.over.metadata-column", "without it, metadata hides a column of its name", &["shadowed-column"]),

    ("sink.write-mode", "streaming copy cannot delete", &["delete-with-copy-stream", "unapplied-deletes"]),
    ("sink.write-mode", "streaming copy cannot ignore NULLs", &["ignore-null-without-update"]),
    ("sink.write-mode", "no COPY mode writes to a partitioned parent", &["partitioned-parent"]),
    ("sink.write-mode", "a plain bulk load is for tables without a key", &["bulk-load-with-primary-key"]),
    ("sink.write-mode", "no bulk load with conflicts before VVR 11.3 and Hologres 3.1", &["bulk-load-on-conflict-version"]),
    ("sink.on-conflict-action", "ignoring keeps a key's first row for good", &["ignored-updates"]),
    ("sink.on-conflict-action", "replacing takes the whole row", &["shared-row-nulled"]),
    ("sink.create-missing-partition", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.delete-strategy", "deleting rows takes other writers' columns too", &["shared-row-deleted"]),
    ("sink.delete-strategy", "two strategies work by the key", &["delete-without-primary-key"]),
    ("sink.ignore-null-when-update.enabled", "only with INSERT that updates", &["ignore-null-without-update"]),
    ("sink.ignore-null-when-update-by-expr.enabled", "only with INSERT that updates", &["ignore-null-without-update"]),
    ("sink.ignore-null-when-update-by-expr.enabled", "not before Hologres 4.0", &["ignore-null-by-expression-version"]),
    ("sink.ignore-null-when-update.use-builtin.enabled", "only while NULLs are ignored", &["builtin-without-ignore-null"]),
    ("sink.default-for-not-null-column.enabled", "only with INSERT that ignores or replaces", &["not-null-default-unused"]),
    ("sink.partial-insert.enabled", "only for updates", &["partial-insert-without-update"]),
    ("sink.partial-insert.enabled", "without it, columns that an INSERT omits become NULL", &["shared-row-nulled"]),
    ("sink.deduplication.enabled", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.aggressive-flush.enabled", "not for bulk loads", &["aggressive-flush-with-bulk-load"]),
    ("sink.insert.check-and-put.column", "the Hologres table has the column", &["missing-column", "unwritten-column"]),
    ("sink.insert.check-and-put.column", "only with INSERT that updates or replaces", &["check-and-put-without-update"]),
    ("sink.insert.check-and-put.column", "the table has a key", &["check-and-put-without-primary-key", "missing-key"]),
    ("sink.insert.check-and-put.operator", "one of eight comparisons, of that column", &["invalid-value", "check-and-put-without-column"]),
    ("sink.insert.check-and-put.null-as", "only for that comparison", &["check-and-put-without-column"]),
    ("sink.insert.batch-size", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.insert.batch-byte-size", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.insert.flush-interval-ms", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.copy.format", "only with COPY", &["copy-format-without-copy"]),
    ("sink.copy.format", "bulk loads take text alone", &["binary-bulk-load"]),
    ("sink.copy.format", "no `binaryrow` before Hologres 4.1", &["binary-row-version"]),
    ("sink.insert.conflict-update-set", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.insert.conflict-update-set", "building on the stored value takes a version test", &["replayed-update"]),
    ("sink.insert.conflict-where", "only with INSERT", &["insert-option-with-copy"]),
    ("sink.insert.conflict-where", "not with check-and-put", &["two-update-conditions"]),

    ("lookup.read.column-table.enabled", "point queries want rows, not columns", &["lookup-on-column-store"]),
    ("cache", "there are two policies", &["invalid-value"]),
    ("cacheSize", "only for `LRU`", &["cache-option-without-lru"]),
    ("cacheTTLMs", "only for `LRU`", &["cache-option-without-lru"]),
    ("cacheEmpty", "a cached miss hides rows that come later", &["misses-cached-forever"]),
    ("async", "asynchronous results lose their order", &["lookups-still-async", "lookup-async-overridden"]),
    ("lookup.filter-push-down.enabled", "not before VVR 11.4", &["lookup-push-down-version"]),
];

/// An option, a restriction on it, and why no rule reports a breach.
#[rustfmt::skip]
const NOT_ENFORCED: &[(&str, &str, &str)] = &[
    ("username", "the account may use the database", "grants are in no file"),
    ("username", "a custom account starts with `BASIC$`", "a name without that may be an AccessKey ID"),
    ("connection.pool.name", "only tables that connect alike share a pool", "the others just get their own, which `show` counts"),
    ("connection.ssl.mode", "`verify-full` takes a certificate for the endpoint's name", "the certificate is on the server"),
    ("connection.ssl.root-cert.location", "the file has been uploaded", "the cluster's files are out of sight"),
    ("source.binlog.request-timeout-ms", "back pressure can use the time up", "that depends on the load"),
    ("source.binlog.partition-binlog-mode", "under `STATIC`, no partition comes or goes", "that happens after the job has started"),
    ("sink.write-mode", "bulk loads show their rows at checkpoints", "only the job's owner knows whether that is too late"),
    ("sink.write-mode", "a bulk load with conflicts wants a task for each shard", "a table's DDL has no shard count"),
    ("sink.create-missing-partition", "a bad value makes a bad partition", "that depends on the data"),
    ("sink.delete-strategy", "setting columns to NULL can leave a bare key", "that is what the strategy is chosen for"),
    ("sink.default-for-not-null-column.enabled", "switched off, a NULL fails the write", "that depends on the data"),
    ("sink.remove-u0000-in-text.enabled", "switched off, a NUL fails the write", "that depends on the data"),
    ("sink.deduplication.enabled", "switched off, repeated keys are slow", "that depends on the data"),
    ("sink.insert.check-and-put.column", "repeated keys are slow", "that depends on the data"),
    ("sink.insert.check-and-put.column", "the table should be stored by row", "that is advice on speed; the result is the same"),
    ("sink.insert.check-and-put.null-as", "without it, a stored NULL is never updated", "whether one is stored depends on the data"),
    ("cacheEmpty", "switched off, a miss on a further condition is still cached", "which condition fails depends on the data"),
    ("lookup.filter-push-down.enabled", "only comparisons with a constant go down", "Flink applies the other filters, with the same result"),
];

#[test]
fn each_restriction_has_a_rule_that_is_about_its_option() {
    let rules = registry(&CATALOG, &hologres_sql::lints());
    for (key, restriction, names) in ENFORCED {
        for name in *names {
            let rule = rules.iter().find(|rule| rule.name == *name);
            let rule = rule.unwrap_or_else(|| panic!("`{key}`, {restriction}: no rule `{name}`"));
            let is_coded = matches!(rule.definition, Definition::Check(_) | Definition::Lint(_));
            assert!(is_coded || rule.keys.contains(key), "`{name}` is not about `{key}`");
        }
    }
}

#[test]
fn each_restriction_is_about_an_option_of_the_page() {
    for key in ENFORCED.iter().map(|it| it.0).chain(NOT_ENFORCED.iter().map(|it| it.0)) {
        assert!(CATALOG.option(key).is_some_and(|option| option.on_page), "{key}");
    }
}
