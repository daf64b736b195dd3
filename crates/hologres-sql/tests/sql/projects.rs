//! Files that are judged together.

use hologres_sql::check::check;
use proptest::prelude::*;

use crate::{seeded, with_project};

/// Each finding as `path rule`.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    let all = with_project(files, check);
    all.iter().map(|it| format!("{} {}", files[it.place.file.0].0, it.rule)).collect()
}

const BULK: &str =
    "CREATE TEMPORARY TABLE t (id INT) WITH (@connection, 'sink.write-mode' = 'COPY_BULK_LOAD');";
const STREAM: &str =
    "CREATE TEMPORARY TABLE t (id INT) WITH (@connection, 'sink.write-mode' = 'COPY_STREAM');";
const BINARY: &str = "INSERT INTO t /*+ OPTIONS('sink.copy.format' = 'binary') */ VALUES (1);";

#[test]
fn the_own_definition_wins_and_then_the_nearest() {
    assert_eq!(found(&[("ddl.sql", BULK), ("job.sql", BINARY)]), ["job.sql binary-bulk-load"]);
    assert_eq!(found(&[("ddl.sql", BULK), ("job.sql", &format!("{STREAM}{BINARY}"))]), [""; 0]);
    let files =
        [("ddl.sql", STREAM), ("a/ddl/t.sql", BULK), ("a/jobs/x.sql", BINARY), ("b/x.sql", BINARY)];
    assert_eq!(found(&files), ["a/jobs/x.sql binary-bulk-load"]);
}

#[test]
fn among_equals_only_what_holds_for_all_is_reported() {
    assert_eq!(found(&[("dev/t.sql", STREAM), ("prod/t.sql", BULK), ("job.sql", BINARY)]), [""; 0]);
    let files = [("dev/t.sql", BULK), ("prod/t.sql", BULK), ("job.sql", BINARY)];
    assert_eq!(found(&files), ["job.sql binary-bulk-load"]);
}

#[test]
fn a_job_shares_only_what_is_not_temporary() {
    let job = format!("{BULK} INSERT INTO t VALUES (1);");
    assert_eq!(found(&[("a.sql", &job), ("b.sql", BINARY)]), [""; 0]);
    let job = job.replace("TEMPORARY ", "");
    assert_eq!(found(&[("a.sql", &job), ("b.sql", BINARY)]), ["b.sql binary-bulk-load"]);
}

#[test]
fn a_job_that_breaks_a_shared_table_gets_the_finding() {
    let ddl = "CREATE TABLE t (id INT) WITH (@connection, 'sink.write-mode' = 'COPY_STREAM', 'sink.copy.format' = 'binary');";
    let job = "INSERT INTO t /*+ OPTIONS('sink.write-mode' = 'COPY_BULK_LOAD') */ VALUES (1);";
    assert_eq!(found(&[("ddl.sql", ddl), ("job.sql", job)]), ["job.sql binary-bulk-load"]);
}

#[test]
fn two_jobs_may_use_each_others_tables() {
    let job = |own: &str, other: &str| {
        format!(
            "CREATE TABLE {own} (id INT) WITH (@connection, 'source.binlog' = 'false');
             INSERT INTO {own} SELECT * FROM {other} /*+ OPTIONS('nonsense' = '1') */;"
        )
    };
    let files = [("a.sql", &*job("a", "b")), ("b.sql", &job("b", "a"))];
    assert_eq!(found(&files), ["a.sql unknown-key", "b.sql unknown-key"]);
}

#[test]
fn hologres_own_ddl_defines_no_flink_table() {
    let own = "CREATE TABLE t (id int) WITH (orientation = 'row');";
    let files = [("ddl/flink/t.sql", BULK), ("t.sql", own), ("job.sql", BINARY)];
    assert_eq!(found(&files), ["job.sql binary-bulk-load"]);
}

#[test]
fn a_file_that_only_alters_a_table_shares_the_result() {
    let alter = "ALTER TABLE t SET ('sink.write-mode' = 'COPY_BULK_LOAD');";
    let create = STREAM.replace("TEMPORARY ", "");
    let files = [("1.sql", &*create), ("2.sql", alter), ("job.sql", BINARY)];
    assert_eq!(found(&files), ["job.sql binary-bulk-load"]);
    let own = "ALTER TABLE t SET (binlog_level = 'replica');";
    assert_eq!(found(&[files[0], ("2.sql", own), files[2]]), [""; 0]);
}

#[test]
fn a_job_starts_in_the_catalog_that_its_definitions_end_in() {
    let ddl = format!(
        "CREATE CATALOG hive WITH ('type' = 'hive'); USE CATALOG hive; {}",
        BULK.replace("TEMPORARY ", "")
    );
    assert_eq!(found(&[("ddl.sql", &ddl), ("job.sql", BINARY)]), ["job.sql binary-bulk-load"]);
}

#[test]
fn a_template_may_hide_any_role_of_a_shared_table() {
    let ddl = "CREATE TABLE t (id INT) WITH (@connection, 'source.binlog' = 'false');";
    let files = [
        ("ddl.sql", ddl),
        ("load.sql", "INSERT INTO t VALUES (1);"),
        ("any.sql", "SELECT * FROM ${table}"),
    ];
    assert_eq!(found(&files[..2]), ["ddl.sql wrong-role"]);
    assert_eq!(found(&files), [""; 0]);
}

const OPTIONS: [&str; 12] = [
    "'sink.write-mode' = 'COPY_BULK_LOAD'",
    "'sink.write-mode' = 'COPY_STREAM'",
    "'sink.copy.format' = 'binary'",
    "'sink.insert.batch-size' = '64'",
    "'sink.on-conflict-action' = 'INSERT_OR_IGNORE'",
    "'sink.delete-strategy' = 'DELETE_ROW_ON_PK'",
    "'source.binlog' = 'false'",
    "'startTime' = '2026-01-01 00:00:00'",
    "'cache' = 'LRU'",
    "'cacheTTLMs' = '5'",
    "'mutatetype' = 'insertorupdate'",
    "'nonsense' = '1'",
];

fn options() -> impl Strategy<Value = Vec<&'static str>> {
    prop::sample::subsequence(OPTIONS.to_vec(), 0..4)
}

fn query() -> impl Strategy<Value = String> {
    let table = prop::sample::select(vec!["t", "heir", "wh.shop.orders"]);
    (table, options(), 0..6).prop_map(|(table, options, shape)| {
        let hint = if options.is_empty() { String::new() } else { format!("/*+ OPTIONS({}) */", options.join(", ")) };
        match shape {
            0 => format!("INSERT INTO {table} {hint} VALUES (1, 2);"),
            1 => format!("INSERT INTO {table} {hint} SELECT id, COUNT(*) FROM v GROUP BY id;"),
            2 => format!("SELECT * FROM {table} {hint};"),
            3 => format!("SELECT * FROM e JOIN {table} {hint} FOR SYSTEM_TIME AS OF e.pt AS d ON e.id = d.id;"),
            4 => "SELECT * FROM e JOIN v FOR SYSTEM_TIME AS OF e.pt ON e.id = v.id;".to_owned(),
            _ => "SELECT * FROM v;".to_owned(),
        }
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn splitting_a_job_changes_no_finding(
        lists in [options(), options(), options()],
        has_key in any::<bool>(),
        queries in prop::collection::vec(query(), 1..4),
    ) {
        let [of_catalog, of_table, of_heir] = lists.map(|it| it.iter().map(|it| format!(", {it}")).collect::<String>());
        let key = if has_key { "PRIMARY KEY NOT ENFORCED" } else { "" };
        let definitions = [
            format!("CREATE CATALOG wh WITH ('type' = 'hologres', 'endpoint' = 'e:80', 'dbname' = 'shop', 'username' = '${{id}}', 'password' = '${{key}}'{of_catalog});"),
            format!("CREATE TEMPORARY TABLE t (id INT {key}, n BIGINT) WITH (@connection{of_table});"),
            format!("CREATE TEMPORARY TABLE heir WITH ('tablename' = 'heir'{of_heir}) LIKE t;"),
            "CREATE TEMPORARY TABLE e (id INT, pt AS PROCTIME()) WITH ('connector' = 'datagen');".to_owned(),
            "CREATE TEMPORARY VIEW v AS SELECT * FROM heir;".to_owned(),
        ];
        let described = |files: &[(&str, &str)]| {
            let all = with_project(files, check).into_iter();
            let mut all: Vec<_> = all.map(|it| (it.rule, it.key, it.message)).collect();
            all.sort();
            all.dedup();
            all
        };
        let (shared, queries) = (definitions.concat(), queries.concat());
        let whole = described(&[("job.sql", &format!("{shared}{queries}"))]);
        prop_assert_eq!(&described(&[("job.sql", &queries), ("ddl.sql", &shared)]), &whole);
        let mut apart: Vec<_> = definitions.iter().rev().map(|it| ("ddl/one.sql", &**it)).collect();
        apart.push(("job.sql", &queries));
        prop_assert_eq!(&described(&apart), &whole);
    }
}
