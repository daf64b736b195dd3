//! Each hazard, and the valid jobs that look like it.

use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_core::Version;
use hologres_sql::schema::Schema;
use hologres_sql::source::Source;
use hologres_sql::{File, FileId, Settings, check, model};

const SOURCES: &str = "
CREATE TEMPORARY TABLE events (id BIGINT, a BIGINT, b BIGINT, pt AS PROCTIME()) WITH ('connector' = 'sls');
CREATE TEMPORARY TABLE cdc (id BIGINT PRIMARY KEY NOT ENFORCED, a BIGINT, b BIGINT) WITH ('connector' = 'mysql');";
const ID_A: &str = "id BIGINT PRIMARY KEY NOT ENFORCED, a BIGINT";
const ID_B: &str = "id BIGINT PRIMARY KEY NOT ENFORCED, b BIGINT";
const WIDE: &str = "id BIGINT PRIMARY KEY NOT ENFORCED, a BIGINT, b BIGINT";
const TOTALS: &str = "INSERT INTO t SELECT id, SUM(a) FROM events GROUP BY id;";
const COPY_A: &str = "INSERT INTO t SELECT id, a FROM events;";
const COPY_B: &str = "INSERT INTO t SELECT id, b FROM events;";
const CHANGE_A: &str = "INSERT INTO t SELECT id, a FROM cdc;";
const LISTS: &str = "INSERT INTO t (id, a) SELECT id, a FROM events; INSERT INTO t (b, id) SELECT b, id FROM events;";
const IGNORE: &str = "sink.on-conflict-action=INSERT_OR_IGNORE sink.delete-strategy=IGNORE_DELETE";
const REPLACE: &str = "sink.on-conflict-action=INSERT_OR_REPLACE";
const PLAIN_ROWS: &str = "source.binlog.change-log-mode=ALL_AS_APPEND_ONLY";

/// A job with the Hologres table `t`, whose options are given as `key=value key=value`.
fn job(columns: &str, options: &str, statements: &str) -> String {
    let usual =
        "connector=hologres endpoint=holo:80 dbname=shop tablename=t username=${u} password=${p}";
    let pairs =
        usual.split(' ').chain(options.split_whitespace()).filter_map(|it| it.split_once('='));
    let pairs: std::collections::BTreeMap<_, _> = pairs.collect();
    let options: Vec<_> = pairs.iter().map(|(key, value)| format!("'{key}' = '{value}'")).collect();
    format!(
        "{SOURCES}\nCREATE TEMPORARY TABLE t ({columns}) WITH ({});\n{statements}",
        options.join(", ")
    )
}

/// The rules that files break, each of which is resolved on its own.
fn judge_files(files: &[(String, &str)], settings: Settings) -> String {
    let (settings, mut found, mut footprints) = (Arc::new(settings), Vec::new(), Vec::new());
    for (index, (name, text)) in files.iter().enumerate() {
        let source = Source::new((*text).to_owned());
        let file = File::new(FileId(index), name.clone(), source, settings.clone());
        let (own, left) = check::check_part(&model::alone(&CATALOG, &file));
        found.extend(own);
        footprints.extend(left);
    }
    found.extend(check::check_across(&footprints));
    found.iter().map(|it| it.rule).collect::<Vec<_>>().join(" ")
}

fn judge_with(jobs: &[String], settings: Settings) -> String {
    let files: Vec<_> =
        jobs.iter().enumerate().map(|(index, job)| (format!("{index}.sql"), &**job)).collect();
    judge_files(&files, settings)
}

fn judge(jobs: &[String]) -> String {
    judge_with(jobs, Settings::default())
}

fn on_vvr_8() -> Settings {
    Settings { vvr: Version::parse_job_vvr("8").ok(), ..Settings::default() }
}

fn with_schema(ddl: &str) -> Settings {
    Settings { schema: Some(Arc::new(Schema::read(&[(FileId(99), ddl)]))), ..Settings::default() }
}

#[test]
fn updates_are_ignored_where_nothing_deletes_the_row_first() {
    assert_eq!(judge(&[job(ID_A, IGNORE, TOTALS)]), "ignored-updates");
    assert_eq!(judge(&[job(ID_A, IGNORE, CHANGE_A)]), "ignored-updates");
    assert_eq!(judge(&[job(ID_A, "sink.on-conflict-action=INSERT_OR_IGNORE", TOTALS)]), "");
    assert_eq!(judge_with(&[job(ID_A, "", TOTALS)], on_vvr_8()), "ignored-updates");
    assert_eq!(judge_with(&[job(ID_A, "mutatetype=insertorupdate", TOTALS)], on_vvr_8()), "");
}

#[test]
fn a_sink_may_ignore_what_never_collides() {
    let versions = "id BIGINT, a BIGINT, b BIGINT, PRIMARY KEY (id, a) NOT ENFORCED";
    for (columns, statements) in [
        (ID_A, "INSERT INTO t SELECT DISTINCT id, a FROM events"),
        (ID_A, "INSERT INTO t SELECT id, FIRST_VALUE(a) FROM events GROUP BY id"),
        (ID_A, &format!("SET 'execution.runtime-mode' = 'batch'; {TOTALS}")),
        ("id BIGINT, a BIGINT", TOTALS),
        ("id BIGINT PRIMARY KEY NOT ENFORCED", "INSERT INTO t SELECT id FROM cdc"),
        (versions, "INSERT INTO t SELECT * FROM cdc"),
    ] {
        assert_eq!(judge(&[job(columns, IGNORE, statements)]), "", "{statements}");
    }
}

#[test]
fn copy_drops_deletes_and_says_so_once() {
    let copy = |more: &str, statement| {
        judge(&[job(ID_A, &format!("sink.write-mode=COPY_STREAM {more}"), statement)])
    };
    assert_eq!(copy("", CHANGE_A), "unapplied-deletes");
    assert_eq!(copy("sink.write-mode=COPY_BULK_LOAD_ON_CONFLICT", CHANGE_A), "unapplied-deletes");
    assert_eq!(copy("sink.delete-strategy=DELETE_ROW_ON_PK", CHANGE_A), "delete-with-copy-stream");
    assert_eq!(copy("sink.delete-strategy=IGNORE_DELETE", CHANGE_A), "");
    assert_eq!(copy("", TOTALS), "");
    let old = |more: &str| {
        let options = format!("sdkMode=jdbc_copy mutatetype=insertorupdate {more}");
        judge_with(&[job(ID_A, &options, CHANGE_A)], on_vvr_8())
    };
    assert_eq!(old("ignoredelete=false"), "delete-with-copy-stream");
    assert_eq!(old("property-version=1"), "unapplied-deletes");
    assert_eq!(old(""), "");
}

#[test]
fn changes_need_a_key_in_hologres() {
    let keyless = |options, statement| {
        let settings = with_schema("CREATE TABLE t (id bigint, a bigint);");
        judge_with(&[job("id BIGINT, a BIGINT", options, statement)], settings)
    };
    assert_eq!(keyless("", CHANGE_A), "changes-without-key");
    assert_eq!(keyless("sink.delete-strategy=IGNORE_DELETE", TOTALS), "changes-without-key");
    assert_eq!(keyless("sink.delete-strategy=IGNORE_DELETE", CHANGE_A), "");
    assert_eq!(keyless("", COPY_A), "");
}

#[test]
fn only_deduplication_minds_a_full_changelog() {
    let ranked = |bound: &str| {
        format!(
            "CREATE TEMPORARY VIEW live AS SELECT * FROM t WHERE a > 0; INSERT INTO out SELECT id FROM
            (SELECT *, ROW_NUMBER() OVER (PARTITION BY a ORDER BY id DESC) n FROM live) WHERE {bound}"
        )
    };
    let all = "source.binlog.change-log-mode=ALL";
    assert_eq!(judge(&[job(ID_A, all, &ranked("n <= 1"))]), "deduplicated-changelog");
    assert_eq!(judge(&[job(ID_A, all, &ranked("n <= 5"))]), "");
    assert_eq!(judge(&[job(ID_A, "", &ranked("n = 1"))]), "");
    let old = |options| judge_with(&[job(ID_A, options, &ranked("n = 1"))], on_vvr_8());
    assert_eq!(old("binlog=true cdcMode=true"), "deduplicated-changelog");
    assert_eq!(old("binlog=true cdcMode=true upsertSource=true"), "");
    let qualified = "INSERT INTO out SELECT id FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY a ORDER BY id DESC) = 1";
    assert_eq!(judge(&[job(ID_A, all, qualified)]), "deduplicated-changelog");
}

#[test]
fn one_address_is_one_table() {
    let beside = |first: &str, second: &str| {
        judge(&[job(ID_A, &format!("{REPLACE} {first}"), COPY_A), job(ID_B, second, COPY_B)])
    };
    assert_eq!(beside("", ""), "shared-row-nulled");
    assert_eq!(
        beside("tablename=public.T dbname=shop@etl endpoint=HOLO:80", ""),
        "shared-row-nulled"
    );
    assert_eq!(beside("endpoint=${holo}", "endpoint=${holo}"), "shared-row-nulled");
    for other in ["dbname=fleet", "endpoint=dev:80", "tablename=ods.t", "endpoint=${holo}"] {
        assert_eq!(beside("", other), "", "{other}");
    }
    assert_eq!(beside("tablename=${table}", "tablename=${table}"), "");
}

#[test]
fn column_lists_null_each_other_unless_an_option_prevents_it() {
    assert_eq!(judge(&[job(WIDE, "", LISTS)]), "shared-row-nulled shared-row-nulled");
    assert_eq!(
        judge(&[job(WIDE, "tablename=${table}", LISTS)]),
        "shared-row-nulled shared-row-nulled"
    );
    for options in [
        "sink.partial-insert.enabled=true",
        "sink.partial-insert.enabled=${partial}",
        "sink.ignore-null-when-update.enabled=true",
        "sink.on-conflict-action=INSERT_OR_IGNORE",
    ] {
        assert_eq!(judge(&[job(WIDE, options, LISTS)]), "", "{options}");
    }
    assert_eq!(judge(&[job("id BIGINT, a BIGINT, b BIGINT", "", LISTS)]), "");
    let old = |options| judge_with(&[job(WIDE, options, LISTS)], on_vvr_8());
    assert_eq!(old("mutatetype=insertorupdate"), "shared-row-nulled shared-row-nulled");
    assert_eq!(old("mutatetype=insertorupdate partial-insert.enabled=true"), "");
}

#[test]
fn a_batch_job_nulls_columns_too_but_deletes_no_row() {
    let batch = |statements: &str| format!("SET 'execution.runtime-mode' = 'batch'; {statements}");
    let beside = |options| judge(&[job(ID_A, options, &batch(TOTALS)), job(ID_B, "", COPY_B)]);
    assert_eq!(beside(REPLACE), "shared-row-nulled");
    assert_eq!(beside(""), "");
    assert_eq!(judge(&[job(WIDE, "", &batch(LISTS))]), "shared-row-nulled shared-row-nulled");
}

#[test]
fn inserts_past_the_limit_are_named_once() {
    let columns: Vec<_> = (0..1100).map(|index| format!("c{index} INT")).collect();
    let inserts =
        |count| judge(&[job(&columns.join(","), "", &"INSERT INTO t TABLE e;".repeat(count))]);
    assert_eq!(inserts(1000), "too-large");
    assert_eq!(inserts(100), "");
}

#[test]
fn a_selected_null_overwrites_too() {
    let padded = "INSERT INTO t SELECT id, a, CAST(NULL AS BIGINT) AS b FROM events;";
    let beside = |options| judge(&[job(WIDE, options, padded), job(ID_B, "", COPY_B)]);
    assert_eq!(beside(""), "shared-row-nulled");
    assert_eq!(beside("sink.ignore-null-when-update.enabled=true"), "");
}

#[test]
fn writers_that_never_meet_lose_nothing() {
    let keyed = "id BIGINT, kind STRING, a BIGINT, b BIGINT, PRIMARY KEY (id, kind) NOT ENFORCED";
    let kinds = "INSERT INTO t (id, kind, a) SELECT id, 'a', a FROM events;
        INSERT INTO t (id, kind, b) SELECT id, 'b', b FROM events;";
    assert_eq!(judge(&[job(keyed, "", kinds)]), "");
    let branches = format!("{{% if a %}}{}{{% endif %}}", LISTS.replacen(';', ";{% else %}", 1));
    assert_eq!(judge(&[job(WIDE, "", &branches)]), "");
    let (prod, dev) =
        (job(ID_A, REPLACE, CHANGE_A), job(WIDE, REPLACE, "INSERT INTO t SELECT * FROM cdc"));
    let files = [("prod/t.sql".to_owned(), &*prod), ("dev/t.sql".to_owned(), &*dev)];
    assert_eq!(judge_files(&files, Settings::default()), "");
}

#[test]
fn only_a_writer_of_all_columns_may_delete_the_row() {
    let beside =
        |options, statement| judge(&[job(ID_A, options, statement), job(ID_B, "", COPY_B)]);
    assert_eq!(beside("", CHANGE_A), "shared-row-deleted");
    assert_eq!(beside("", TOTALS), "shared-row-deleted");
    for strategy in ["IGNORE_DELETE", "NON_PK_FIELD_TO_NULL", "DELETE_ROW_ON_PK"] {
        let options = format!("sink.delete-strategy={strategy}");
        assert_eq!(judge(&[job(ID_A, &options, CHANGE_A), job(ID_B, "", COPY_B)]), "");
    }
    assert_eq!(
        judge(&[job(WIDE, "", "INSERT INTO t SELECT * FROM cdc"), job(ID_B, "", COPY_B)]),
        ""
    );
}

#[test]
fn a_sum_of_binlog_rows_must_tell_their_kinds_apart() {
    let columns = "id BIGINT, a BIGINT, kind BIGINT METADATA FROM 'hg_binlog_event_type' VIRTUAL";
    let beside = |query: &str, writer| {
        judge(&[
            job(columns, PLAIN_ROWS, &format!("INSERT INTO out {query}")),
            job(ID_A, "", writer),
        ])
    };
    for query in [
        "SELECT SUM(a) FROM t",
        "SELECT AVG(a) FROM t",
        "SELECT id, COUNT(*) FROM (SELECT id, kind FROM t) GROUP BY id",
    ] {
        assert_eq!(beside(query, CHANGE_A), "summed-binlog", "{query}");
        assert_eq!(beside(query, COPY_A), "", "{query}");
    }
    for query in [
        "SELECT MAX(a), COUNT(DISTINCT id) FROM t",
        "SELECT SUM(a) FROM t WHERE kind = 5",
        "SELECT SUM(a) FROM t WHERE ${condition}",
        "SELECT SUM(a * sign) FROM (SELECT a, IF(kind < 4, -1, 1) AS sign FROM t)",
        "SELECT SUM(a) FROM (SELECT id, LAST_VALUE(a) AS a FROM t GROUP BY id)",
        "SELECT SUM(a) FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY PROCTIME() DESC) n FROM t) WHERE n = 1",
    ] {
        assert_eq!(beside(query, CHANGE_A), "", "{query}");
    }
    let jobs = [
        job(ID_A, "binlog=true", "INSERT INTO out SELECT SUM(a) FROM t"),
        job(ID_A, "mutatetype=insertorupdate", TOTALS),
    ];
    assert_eq!(judge_with(&jobs, on_vvr_8()), "summed-binlog");
}

#[test]
fn a_source_that_a_template_defines_twice_counts_only_for_what_both_emit() {
    let twice = |other: &str| {
        let source = |connector| {
            format!(
                "CREATE TEMPORARY TABLE s (id BIGINT, a BIGINT) WITH ('connector' = '{connector}');"
            )
        };
        let (first, second) = (source("mysql"), source(other));
        let statements = format!(
            "{{% if x %}}{first}{{% else %}}{second}{{% endif %}} INSERT INTO t SELECT * FROM s;"
        );
        judge(&[job(ID_A, IGNORE, &statements)])
    };
    assert_eq!(twice("postgres-cdc"), "ignored-updates");
    assert_eq!(twice("datagen"), "");
}

#[test]
fn a_key_that_one_writer_leaves_out_is_no_lost_column() {
    let keyless = job("id BIGINT, a BIGINT", "", COPY_A);
    assert_eq!(judge(&[job(ID_A, REPLACE, CHANGE_A), keyless]), "");
}

#[test]
fn thousands_of_writers_of_one_table_get_one_finding_each() {
    let writer = |index| {
        let columns = format!("id BIGINT PRIMARY KEY NOT ENFORCED, c{index} BIGINT");
        job(&columns, REPLACE, COPY_A)
    };
    let jobs: Vec<_> = (0..2000).map(writer).collect();
    assert_eq!(judge(&jobs).split(' ').collect::<Vec<_>>(), ["shared-row-nulled"; 2000]);
}
