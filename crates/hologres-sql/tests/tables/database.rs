//! What is found against the Hologres DDL.

use hologres_catalog::CATALOG;
use hologres_sql::model;
use hologres_sql::schema::count_matched;

use crate::{DDL, On, READ, WRITE, in_catalog, job, lookup, named};

const BINLOG: &str = "WITH (binlog_level = 'replica')";

#[test]
fn a_finding_points_at_the_ddl_too() {
    let ddl = "CREATE TABLE t (id int); ALTER TABLE t ALTER id TYPE bigint;";
    let related = On::schema(ddl).findings(&job("id INT", "", WRITE))[0].related.unwrap();
    assert_eq!((related.file, &ddl[related.span.range()]), (DDL, "id TYPE bigint"));
}

#[test]
fn an_absent_or_ambiguous_table_yields_nothing_and_is_not_counted() {
    let on = On::schema("CREATE TABLE t (id int);");
    let matched = |sql: &str| count_matched(&model::alone(&CATALOG, &on.file(sql)), &|_| true);
    let other = named("u", "x INT", "tablename=t").replace("'shop'", "'fleet'");
    let both = other + &job("x INT", "", "INSERT INTO t SELECT * FROM u;");
    for sql in [job("x INT", "tablename=ods.t", READ), job("x INT", "tablename=${t}", READ), both] {
        on.finds("", &sql);
        assert_eq!(matched(&sql), 0);
    }
    assert_eq!(matched(&job("id INT", "tablename=Public.T", "")), 1);
    assert_eq!(matched(&in_catalog("SELECT * FROM wh.shop.`public.t`, wh.shop.u;")), 1);
}

#[test]
fn the_binlog() {
    let off = On::schema("CREATE TABLE t (id int PRIMARY KEY) WITH (orientation = 'row');");
    off.finds("binlog-off", &job("id INT", "", READ));
    off.finds("binlog-off", &in_catalog("USE CATALOG wh; SELECT * FROM t;"));
    off.finds("", &job("id INT", "source.binlog=${streams}", READ));
    off.finds("", &job("id INT", "", "CREATE VIEW v AS SELECT * FROM t;"));
    off.finds(
        "binlog-off",
        &job("id INT", "", "CREATE VIEW v AS SELECT * FROM t; SELECT * FROM v;"),
    );
    let switched_on = "ALTER TABLE wh.shop.t SET ('table_property.binlog.level' = 'replica');";
    off.finds("", &in_catalog(&format!("{switched_on} SELECT * FROM wh.shop.t;")));
    off.vvr("8").finds("", &job("id INT", "", READ));
    off.vvr("8").finds("binlog-off", &job("id INT", "binlog=true", READ));

    let audit = On::schema(&format!("CREATE TABLE t (id int PRIMARY KEY, db_name text) {BINLOG};"));
    audit.finds(
        "",
        &job("id INT, hg_binlog_lsn BIGINT, table_name STRING, pt AS PROCTIME()", "", READ),
    );
    audit.finds("shadowed-column", &job("db_name STRING", "", READ));
    audit.finds("missing-column", &job("id INT, table_name STRING", "", WRITE));
}

#[test]
fn keys() {
    let keyless = On::schema(&format!("CREATE TABLE t (id int, n int) {BINLOG};"));
    keyless.finds("missing-key", &job("id INT", "", READ));
    keyless.finds("", &job("id INT", "startTime=2026-03-01 00:00:00", READ));
    keyless.vvr("8").finds("", &job("id INT", "binlog=true", READ));
    keyless.finds("", &job("id INT", "", WRITE));
    keyless.finds("different-keys", &job("id INT PRIMARY KEY NOT ENFORCED", "", WRITE));
    keyless.finds(
        "missing-key",
        &job("n INT", "sink.insert.conflict-where=excluded.n > old.n", WRITE),
    );
    let hinted = "INSERT INTO wh.shop.t /*+ OPTIONS('sink.insert.check-and-put.column' = 'n') */ VALUES (1, 1);";
    keyless.finds("missing-key", &in_catalog(hinted));

    let keyed =
        On::schema(&format!("CREATE TABLE t (a int, b int, n int, PRIMARY KEY (a, b)) {BINLOG};"));
    keyed.finds("", &job("a INT, b INT", "", WRITE));
    keyed.finds("", &job("a INT, b INT, PRIMARY KEY (b, a) NOT ENFORCED", "", WRITE));
    keyed.finds("different-keys", &job("a INT PRIMARY KEY NOT ENFORCED, b INT", "", WRITE));
    keyed.finds("omitted-column", &job("a INT, n INT", "", WRITE));
}

#[test]
fn omitted_and_missing_columns() {
    let on = On::schema(
        "CREATE TABLE t (id int, shard int, must text NOT NULL, free text, no serial NOT NULL,
           at date DEFAULT NULL, since date NOT NULL DEFAULT now(), twice int NOT NULL GENERATED ALWAYS AS (id * 2) STORED
         ) WITH (distribution_key = 'shard');",
    );
    on.finds("", &job("shard INT, must STRING", "", WRITE));
    on.finds("omitted-column", &job("must STRING", "", WRITE));
    on.finds("omitted-column", &job("shard INT, must AS 'x'", "", WRITE));
    on.finds("", &job("shard INT, ${more}", "", WRITE));
    on.finds("", &job("id INT", "source.binlog=false", READ));
    on.finds("missing-column", &job("shard INT, `Must` STRING", "", WRITE));

    let insert = |list: &str| in_catalog(&format!("INSERT INTO wh.shop.t {list} SELECT * FROM e;"));
    on.finds("", &insert(""));
    on.finds("omitted-column", &insert("(shard, free)"));
    on.finds("missing-column", &insert("(shard, must, fee)"));
    on.finds("", &in_catalog("CREATE TABLE IF NOT EXISTS wh.shop.t AS TABLE other.a.b;"));
    on.finds(
        "table-property-column",
        &in_catalog("ALTER TABLE wh.shop.t SET ('table_property.bitmap_columns' = 'x');"),
    );

    let keyed = On::schema("CREATE TABLE t (id int PRIMARY KEY, n int, first int);");
    let update =
        |set: &str| job("id INT, n INT", &format!("sink.insert.conflict-update-set={set}"), WRITE);
    keyed.finds("", &update("first = coalesce(old.first, excluded.n)"));
    keyed.finds("missing-column", &update("n = coalesce(old.last, excluded.n)"));
    keyed.finds("missing-column", &update("n = excluded.n, last = excluded.n"));
}

#[test]
fn types() {
    let pair = |rules, pair: &str| {
        let (flink, hologres) = pair.split_once('=').unwrap();
        On::schema(&format!("CREATE TABLE t (a {hologres});"))
            .finds(rules, &job(&format!("a {flink}"), "", WRITE));
    };
    let matching = "BOOLEAN=bool|TINYINT=int2|INTEGER=serial|FLOAT=float(24)|DOUBLE=float|DECIMAL=numeric(10)\
        |NUMERIC(5, 2)=decimal|STRING=character(3)|VARCHAR(9)=jsonb|STRING=uuid|BYTES=roaringbitmap|TIME(0)=time\
        |TIMESTAMP=timestamptz(3)|TIMESTAMP_LTZ(3)=timestamp(6) without time zone|ARRAY<STRING>=varchar(9)[]\
        |BIGINT ARRAY=pg_catalog.int8 ARRAY|DOUBLE PRECISION=FLOAT8|VARIANT=jsonb";
    matching.split('|').for_each(|it| pair("", it));
    let differing = "INT=bigint|BIGINT=int4|FLOAT=float|DOUBLE=real|STRING=date|STRING=text[]|ARRAY<INT>=int8[]\
        |DECIMAL(10, 2)=numeric(12, 2)|DECIMAL=numeric(10, 2)|DOUBLE=numeric|DATE=timestamp|BIGINT=timestamptz";
    differing.split('|').for_each(|it| pair("column-type", it));
}

#[test]
fn partitions() {
    let parent = |properties: &str, more: &str| {
        let create =
            "CREATE TABLE t (id int, ds text, PRIMARY KEY (id, ds)) PARTITION BY LIST (ds)";
        On::schema(&format!("{create} WITH (binlog_level = 'replica'{properties}); {more}"))
    };
    let read = |options: &str| {
        job(
            "id INT, ds STRING",
            &format!(" & {options}").replace(" & mode=", " & source.binlog.partition-binlog-mode="),
            READ,
        )
    };
    let (plain, hourly) =
        (parent("", ""), ", auto_partitioning_enable = TRUE, auto_partitioning_time_unit = 'HOUR'");
    plain.finds("partition-mode", &read(""));
    plain.finds("", &read("source.binlog=false"));
    plain.finds("partition-mode", &read("mode=DYNAMIC"));
    plain.finds(
        "partition-mode",
        &job("id INT", "source.binlog.partition-binlog-mode=STATIC", READ),
    );
    plain.vvr("8").finds("partition-mode", &read("binlog=true"));
    parent(hourly, "").finds("", &read("mode=DYNAMIC"));
    let late = "mode=DYNAMIC & source.binlog.partition-binlog-lateness-timeout-minutes=61";
    parent(hourly, "").finds("partition-mode", &read(late));
    parent(hourly, "ALTER TABLE t SET (auto_partitioning_num_precreate = 1);")
        .finds("partition-mode", &read("mode=DYNAMIC"));
    let dashed = parent(
        hourly,
        "CALL set_table_property('t', 'auto_partitioning.time_format', 'YYYY-MM-DD');",
    );
    dashed.finds("", &read("mode=DYNAMIC"));
    dashed.vvr("8").finds("partition-mode", &read("binlog=true & partition-binlog.mode=DYNAMIC"));

    let regions = parent(
        "",
        "CREATE TABLE t_east PARTITION OF t FOR VALUES IN ('east'); CREATE TABLE w PARTITION OF t FOR VALUES IN ('west');",
    );
    let values =
        |list: &str| read(&format!("mode=STATIC & source.binlog.partition-values-to-read={list}"));
    regions.finds("", &values("east"));
    regions.finds("partition-mode", &values("east,south"));
    regions.finds("partition-mode", &values("west"));
    plain.finds("", &values("south"));
    regions.finds("", &read("tablename=t_east"));
    regions.finds("partition-mode", &read("tablename=t_east & mode=STATIC"));

    let copy = |options: &str| {
        job("id INT, ds STRING", &format!("sink.write-mode=COPY_BULK_LOAD & {options}"), WRITE)
    };
    regions.finds("partitioned-parent", &copy(""));
    regions.finds("", &copy("tablename=t_east"));
    plain.finds("", &job("id INT, ds STRING", "", WRITE));
    plain
        .vvr("8")
        .finds("partitioned-parent", &job("id INT, ds STRING", "sdkMode=jdbc_copy", WRITE));
    plain.finds("partitioned-parent", &job("id INT, ds STRING", "", &lookup("ON d.id = e.id")));

    let logical = On::schema(&format!(
        "CREATE TABLE t (id int PRIMARY KEY, ds text) LOGICAL PARTITION BY LIST (ds) {BINLOG};"
    ));
    let key = "source.binlog.logical-partition-filter-column";
    let filter = |name: &str| format!("{key}-names=\"{name}\" & {key}-values=\"1\"");
    for options in ["", &filter("ds")] {
        logical.finds("", &read(options));
    }
    logical.finds("", &copy(""));
    logical.finds("partition-mode", &read(&filter("id")));
    logical.finds("partition-mode", &read("mode=STATIC"));
    plain.finds("partition-mode", &read(&format!("mode=STATIC & {}", filter("ds"))));
}

#[test]
fn lookups() {
    let stored = |how: &str| {
        On::schema(&format!("CREATE TABLE t (id int PRIMARY KEY, n int, doc jsonb) {how};"))
    };
    let by = |column: &str, options: &str| {
        job("id INT, n INT", options, &lookup(&format!("ON d.{column} = e.id")))
    };
    let (columns, rows) = (stored(""), stored("WITH (orientation = 'row,column')"));
    columns.finds("lookup-on-column-store", &by("id", ""));
    columns.vvr("8").finds("lookup-on-column-store", &by("id", ""));
    columns.finds(
        "lookup-on-column-store",
        &in_catalog(&lookup("USING (id)").replace(" t ", " wh.shop.t ")),
    );
    columns.finds("", &by("id", "lookup.read.column-table.enabled=true"));
    columns.finds("", &by("n", ""));
    rows.finds("", &by("id", "connection.fixed.enabled=true"));
    rows.finds("lookup-off-key", &by("n", "connection.fixed.enabled=true"));

    let document = job("id INT, doc STRING", "", &lookup("ON d.id = e.id"));
    rows.finds("", &document);
    rows.hologres("3.1").finds("lightweight-type", &document);
    rows.finds("", &job("id INT, doc STRING", "connection.fixed.enabled=true", WRITE));
    rows.vvr("8")
        .finds("lightweight-type", &job("id INT, doc STRING", "sdkMode=jdbc_fixed", WRITE));
}

#[test]
fn the_schema_settles_what_rules_about_options_guess() {
    let on = On::schema(
        "CREATE TABLE t (ds text PRIMARY KEY) PARTITION BY LIST (ds) WITH (binlog_level = 'replica',
           auto_partitioning_enable = 'true', auto_partitioning_time_unit = 'month');",
    );
    let late = "source.binlog.partition-binlog-mode=DYNAMIC & source.binlog.partition-binlog-lateness-timeout-minutes=2880";
    for (rule, sql) in [
        ("lateness-beyond-a-day", job("ds STRING", late, READ)),
        (
            "check-and-put-without-primary-key",
            job("ds STRING", "sink.insert.check-and-put.column=ds", WRITE),
        ),
    ] {
        On::default().finds(rule, &sql);
        on.finds("", &sql);
    }
}
