use hologres_with::enums::{
    ConnectionSslMode, SinkCopyFormat, SinkWriteMode, SourceBinlogStartupMode,
};
use hologres_with::{
    CATALOG, CatalogBuilder, Error, Role, SinkBuilder, Version, hologres_with, keys,
};

use crate::connections::SHOP;

pub(crate) fn sink() -> SinkBuilder {
    SinkBuilder::new().endpoint("e").dbname("d").tablename("t").username("u").password("hunter2")
}

pub(crate) fn rules(error: &Error) -> Vec<&'static str> {
    error.findings().iter().map(|finding| finding.rule).collect()
}

#[test]
fn a_later_value_replaces_an_earlier_one_in_place() {
    let builder = sink().retry_count(1).dbname("other").pairs([("RETRY-COUNT", "+02")]);
    let clause = builder.set(keys::RETRY_COUNT, None::<i32>).build().unwrap();
    assert_eq!(
        clause.to_sql(),
        "WITH ('connector' = 'hologres', 'endpoint' = 'e', 'dbname' = 'other', 'tablename' = 't', \
         'username' = 'u', 'password' = 'hunter2', 'retry-count' = '2')"
    );
}

#[test]
fn all_findings_come_at_once() {
    let builder = SinkBuilder::new().endpoint("e").dbname(" ").username("u").password("p");
    let error =
        builder.connection_pool_size(0).pairs([("sink.write-mod", "INSERT")]).build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "invalid Hologres options\n  \
         error[empty-value]: `dbname` must not be empty; give it a value or a `${variable}`\n  \
         error[out-of-range]: `connection.pool.size` takes a number from 1 to 2147483647\n  \
         error[unknown-key]: unknown option `sink.write-mod`; did you mean `sink.write-mode`?\n  \
         error[missing-option]: the required option `tablename` is missing; add it, as in `tablename = \"public.orders\"`"
    );
}

#[test]
fn warnings_stay_with_the_clause_unless_allowed() {
    let builder = sink().sink_copy_format(SinkCopyFormat::Text);
    assert_eq!(builder.clone().build().unwrap().warnings()[0].rule, "copy-format-without-copy");
    assert_eq!(builder.allow("copy-format-without-copy").build().unwrap().warnings(), []);
    let error = sink().connection_pool_size(0).allow("out-of-range").build().unwrap_err();
    assert_eq!(rules(&error), ["invalid-setting", "out-of-range"]);
}

#[test]
fn gates_apply_only_to_a_given_version() {
    let builder = sink().sink_write_mode(SinkWriteMode::CopyBulkLoadOnConflict);
    assert!(builder.clone().build().is_ok());
    assert!(builder.clone().vvr(Version::new(11, 10, 0)).build().is_ok());
    let error = builder.vvr(Version::new(11, 2, 9)).build().unwrap_err();
    assert_eq!(rules(&error), ["bulk-load-on-conflict-version"]);
}

#[test]
fn a_second_role_admits_its_options() {
    let builder = sink().set(keys::SOURCE_BINLOG, false);
    assert_eq!(rules(&builder.clone().build().unwrap_err()), ["wrong-role"]);
    assert!(builder.also(Role::Source).build().is_ok());
}

#[test]
fn hints_and_catalogs_have_their_own_required_options() {
    let hint = SinkBuilder::new().unlisted("new.key", "1").build_hint().unwrap();
    assert_eq!(hint.to_sql(), "/*+ OPTIONS('new.key' = '1') */");
    let catalog = CatalogBuilder::new().endpoint("e").dbname("d").username("u").password("p");
    assert_eq!(catalog.build().unwrap().get("type"), Some("hologres"));
}

#[test]
fn getters_know_the_defaults() {
    let clause = sink().pairs([("retry-count", "${n}")]).build().unwrap();
    assert_eq!(clause.value(keys::SINK_WRITE_MODE), Some(SinkWriteMode::Insert));
    assert_eq!(clause.value(keys::CONNECTION_POOL_SIZE), Some(5));
    assert_eq!(clause.value(keys::RETRY_COUNT), None);
    assert_eq!(clause.get("sink.write-mode"), None);
    let bulk = sink().sink_write_mode(SinkWriteMode::CopyBulkLoad).build().unwrap();
    assert_eq!(bulk.value(keys::SINK_COPY_FORMAT), Some(SinkCopyFormat::Text));
    assert_eq!(SinkBuilder::new().build_hint().unwrap().value(keys::SINK_WRITE_MODE), None);
}

#[test]
fn a_forced_value_is_the_one_in_effect() {
    let source = hologres_with!(source(allow(start-time-overrides-mode)) {
        ..SHOP,
        tablename = "${table}",
        source.binlog.startup-mode = EARLIEST_OFFSET,
        startTime = "2026-03-01 00:00:00",
        unlisted source.binlog.batch-size = 0,
    });
    let mode = source.value(keys::SOURCE_BINLOG_STARTUP_MODE);
    assert_eq!(mode, Some(SourceBinlogStartupMode::Timestamp));
    assert_eq!(source.value(keys::TABLENAME).as_deref(), Some("${table}"));
    assert_eq!(source.value(keys::SOURCE_BINLOG_BATCH_SIZE), Some(0));
}

#[test]
fn a_catalog_has_the_defaults_of_its_tables_and_a_connection_has_none() {
    let catalog = hologres_with!(catalog { ..SHOP });
    assert_eq!(catalog.value(keys::SINK_WRITE_MODE), Some(SinkWriteMode::Insert));
    assert_eq!(catalog.value(keys::IGNORE_NON_PERSISTED_OPTIONS), Some(true));
    assert_eq!(SHOP.value(keys::RETRY_COUNT), Some(3));
    assert_eq!(SHOP.value(keys::CONNECTION_POOL_SIZE), None);
}

#[test]
fn enums_print_and_parse_as_sql_spells_them() {
    for &mode in ConnectionSslMode::ALL {
        assert_eq!(mode.to_string().to_uppercase().parse(), Ok(mode));
    }
    assert_eq!(ConnectionSslMode::VerifyCa.to_string(), "verify-ca");
    let error = "verify".parse::<ConnectionSslMode>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "`connection.ssl.mode` takes `disable`, `require`, `verify-ca` or `verify-full`"
    );
    assert!("${mode}".parse::<ConnectionSslMode>().is_err());
}

#[test]
fn the_catalog_answers_by_key() {
    assert_eq!(CATALOG.option("CACHETTLMS"), Some(keys::CACHE_TTL_MS.spec()));
    assert_eq!(
        CATALOG.legacy_key("jdbcWriteBatchSize").unwrap().replaced_by,
        ["sink.insert.batch-size"]
    );
}
