use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use hologres_with::enums::ConnectionSslMode;
use hologres_with::{
    LookupBuilder, Role, SinkBuilder, SourceBuilder, Version, WithClause, hologres_with, keys,
    try_hologres_with,
};

use crate::builders::rules;

fn values(clause: &WithClause) -> Vec<&str> {
    clause.into_iter().map(|(_, value)| value).collect()
}

#[test]
fn a_duration_is_written_in_the_unit_of_its_option() {
    let time = Duration::from_secs(120);
    let built = SourceBuilder::new()
        .retry_sleep_step_ms(time)
        .source_scan_timeout_seconds(time)
        .set(keys::SOURCE_BINLOG_PARTITION_BINLOG_LATENESS_TIMEOUT_MINUTES, Some(&time))
        .allow("lateness-without-dynamic")
        .build_hint();
    assert_eq!(values(built.as_ref().unwrap()), ["120000", "120", "2"]);
    let checked = try_hologres_with!(hint source(allow(lateness-without-dynamic)) {
        retry-sleep-step-ms = {time},
        source.scan.timeout-seconds = {Some(time)},
        source.binlog.partition-binlog-lateness-timeout-minutes = {time},
    });
    assert_eq!(checked, built);
    let number = LookupBuilder::new().cache_ttl_ms(3_000_000_000).build_hint().unwrap();
    assert_eq!(values(&number), ["3000000000"]);
}

#[test]
fn a_duration_that_does_not_fit_is_refused() {
    for (builder, rule) in [
        (
            SourceBuilder::new().source_scan_timeout_seconds(Duration::from_millis(1500)),
            "invalid-value",
        ),
        (SourceBuilder::new().retry_sleep_step_ms(Duration::from_micros(1)), "invalid-value"),
        (SourceBuilder::new().retry_sleep_step_ms(Duration::from_secs(u64::MAX)), "out-of-range"),
        (SourceBuilder::new().set(keys::RETRY_COUNT, Duration::ZERO), "invalid-value"),
        (
            SourceBuilder::new().set(keys::SOURCE_SCAN_FETCH_SIZE, Duration::from_secs(1)),
            "invalid-value",
        ),
    ] {
        assert_eq!(rules(&builder.build_hint().unwrap_err()), [rule]);
    }
}

#[test]
fn the_infallible_macro_takes_any_duration_for_milliseconds() {
    let clause = hologres_with!(hint {
        retry-sleep-step-ms = {Duration::from_secs(5)},
        meta-cache-ttl-ms = {Duration::from_nanos(1)},
        connection.max-idle-ms = {Duration::MAX},
    });
    assert_eq!(values(&clause), ["5000", "1", "9223372036854775807"]);
}

#[test]
fn the_macro_works_out_arithmetic() {
    macro_rules! doubled {
        ($size:expr) => {
            hologres_with!(hint { retry-count = $size * 2, retry-sleep-step-ms = $size })
        };
    }
    const CLAUSE: WithClause = hologres_with!(hint sink {
        sink.insert.batch-byte-size = 2 * 1024 * 1024,
        sink.insert.batch-total-byte-size = {8 * 1024 * 1024 * 1024},
        sink.insert.batch-size = 1 << 2 + 1,
        retry-count = (1 + 2) * 3 - 7 / 2 - 1,
    });
    assert_eq!(values(&CLAUSE), ["2097152", "8589934592", "8", "5"]);
    assert_eq!(values(&doubled!(1 + 2)), ["6", "3"]);
}

#[test]
fn a_clause_is_iterated_by_value() {
    let clause = SinkBuilder::new().retry_count(1).build_hint().unwrap();
    assert_eq!(SinkBuilder::new().pairs(&clause).build_hint().unwrap(), clause);
    assert_eq!(BTreeMap::from_iter(clause), [("retry-count".into(), "1".into())].into());
}

#[test]
fn enums_roles_and_versions_are_hashed_and_serialised() {
    let value = (ConnectionSslMode::VerifyCa, Role::Lookup, Version::new(11, 10, 0));
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, r#"["verify-ca","lookup","11.10"]"#);
    assert!(HashSet::from([value]).contains(&serde_json::from_str(&json).unwrap()));
    assert_eq!("verify_ca".parse(), Ok(ConnectionSslMode::VerifyCa));
}
