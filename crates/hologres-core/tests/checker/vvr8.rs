//! Jobs for VVR 8, and its keys in jobs for VVR 11.

use hologres_catalog::CATALOG;
use hologres_core::Role::{Lookup, Sink, Source};
use hologres_core::{InEffect, ListKind, Target};

use crate::{help, judge, on, pairs, rules, table, whole};

fn words(target: Target, text: &str, keys: &[&str]) -> Vec<&'static str> {
    let in_effect = InEffect::new(&CATALOG, &target, &pairs(text));
    keys.iter().map(|key| in_effect.word(key).unwrap_or("?")).collect()
}

#[test]
fn a_sink_has_three_sets_of_defaults() {
    let keys = ["sink.on-conflict-action", "sink.delete-strategy", "connection.fixed.enabled"];
    let (sink, updating) = (on("8", Sink), ["INSERT_OR_UPDATE", "CHANGELOG_STANDARD", "false"]);
    assert_eq!(words(sink, "", &keys), ["INSERT_OR_IGNORE", "IGNORE_DELETE", "false"]);
    assert_eq!(words(sink, "property-version=1", &keys), updating);
    assert_eq!(words(Target { kind: ListKind::CatalogTable, ..sink }, "", &keys), updating);
    assert_eq!(words(sink, "property-version=${v}", &keys), ["?", "?", "false"]);
    assert_eq!(
        words(
            sink,
            "sdkMode=jdbc_fixed ignoredelete=true sink.delete-strategy=DELETE_ROW_ON_PK",
            &keys
        ),
        ["INSERT_OR_IGNORE", "DELETE_ROW_ON_PK", "true"]
    );
    // Without a version, old keys leave open which runtime's defaults count.
    assert_eq!(
        words(table(Sink), "mutatetype=insertOrReplace", &keys[..2]),
        ["INSERT_OR_REPLACE", "?"]
    );
}

#[test]
fn sources_and_lookups_have_their_old_defaults() {
    let keys = ["source.binlog", "source.binlog.change-log-mode", "source.binlog.startup-mode"];
    for (text, expected) in [
        ("", ["false", "ALL_AS_APPEND_ONLY", "EARLIEST_OFFSET"]),
        ("binlog=true cdcMode=true", ["true", "ALL", "EARLIEST_OFFSET"]),
        ("property-version=1 upsertSource=true", ["true", "UPSERT", "?"]),
    ] {
        let found = words(on("8.0.11", Source), text, &keys);
        let used = if expected[0] == "true" { 3 } else { 1 };
        assert_eq!(found[..used], expected[..used], "{text}");
    }
    let keys = ["lookup.async", "connection.fixed.enabled", "lookup.read.batch-size"];
    assert_eq!(words(on("8", Lookup), "", &keys), ["false", "false", "128"]);
    assert_eq!(words(on("8", Lookup), "async=true sdkMode=rpc", &keys), ["true", "true", "128"]);
}

#[test]
fn old_keys_are_right_and_are_checked() {
    for (role, text, expected) in [
        (
            Sink,
            "mutatetype=insertOrUpdate jdbcWriteBatchSize=9 sdkMode=jdbc_copy",
            &["insert-option-with-copy"][..],
        ),
        (Sink, "mutatetype=insertorupdate ignoreNullWhenUpdate=true property-version=1", &[]),
        (Sink, "ignoreNullWhenUpdate=true", &["ignore-null-without-update"]),
        (Sink, "mutatetype=upsert", &["invalid-value"]),
        (Sink, "jdbcRetrySleepInitMs=soon property-version=2", &["invalid-value"; 2]),
        (Sink, "binlog=true", &["wrong-role"]),
        (Sink, "sink.on-conflict-action=INSERT_OR_UPDATE", &["unknown-key"]),
        (Source, "binlogBatchReadSize=9", &["binlog-option-without-binlog"]),
        (Lookup, "async=false insertIfNotExists=true jdbcScanFetchSize=9", &[]),
    ] {
        assert_eq!(rules(&on("8", role), text), expected, "{text}");
    }
}

#[test]
fn help_is_in_the_keys_of_the_runtime() {
    let sink = on("8", Sink);
    assert_eq!(
        help(&sink, "sink.on-conflict-action=INSERT_OR_UPDATE"),
        "on VVR 8, use `mutatetype`"
    );
    assert_eq!(help(&sink, "ignoredelte=false"), "did you mean `ignoredelete`?");
    assert!(
        help(&sink, "ignoreNullWhenUpdate=true")
            .contains("write `'mutatetype' = 'insertorupdate'`")
    );
}

#[test]
fn one_key_is_renamed_only_in_a_job_that_declares_vvr_11() {
    let renamed = |target, text| judge(&target, &whole(text))[0].replacement.and_then(|it| it.key);
    assert_eq!(renamed(table(Sink), "jdbcWriteBatchSize=9"), None);
    assert_eq!(renamed(table(Sink), "jdbcWriteBatchSiz=9"), Some("jdbcWriteBatchSize"));
    assert_eq!(renamed(on("11", Sink), "jdbcWriteBatchSize=9"), Some("sink.insert.batch-size"));
    assert_eq!(renamed(on("11", Sink), "ignoredelte=false"), None);
    assert_eq!(renamed(on("11", Source), "jdbcRetryCount=1 binlogMaxRetryTimes=2"), None);
}
