//! What is found with no schema.

use crate::{On, READ, WRITE, in_catalog, job, lookup};

#[track_caller]
fn finds(rules: &str, sql: &str) {
    On::default().finds(rules, sql);
}

#[test]
fn endpoints_names_and_logins() {
    let with = |old: &str, new: &str| job("id INT", "", READ).replace(old, new);
    let endpoint = |value| with("holo.example.com:80", value);
    for bad in [
        "http://${host}",
        "jdbc:postgresql://a.b:80/shop",
        "a.b:80/shop",
        "a.b",
        "a.b:",
        "a.b:8o",
        "a.b：80",
        "a.b:80 ",
        "u:p@a.b:80",
    ] {
        finds("malformed-endpoint", &endpoint(bad));
    }
    for good in
        ["10.0.0.1:5432", "[::1]:80", "a.b:80,c.d:80", "${secret_values.endpoint}", "a.b:${port}"]
    {
        finds("", &endpoint(good));
    }
    for bad in ["shop.public.t", "${db}.public.t", "public.", "`t`", "\"t"] {
        finds("malformed-name", &job("id INT", &format!("tablename={bad}"), READ));
    }
    for good in ["ods.t", "\"a.b\".\"c.d\"", "${secret_values.schema}.t", "订单", "a-b"] {
        finds("", &job("id INT", &format!("tablename={good}"), READ));
    }
    finds("malformed-name", &with("'shop'", "'shop@'"));
    finds("", &with("'shop'", "'shop@reports'"));
    finds("padded-login", &with("${key}", " ${key}"));
    finds(
        "",
        "CREATE TABLE t (m MAP<INT, INT>) WITH ('connector' = 'sls', 'endpoint' = 'https://a.b');",
    );
}

#[test]
fn types() {
    let lacking = "MAP<STRING, INT>|row(a INT)|ARRAY<ROW<a INT>>|ARRAY<ARRAY<INT>>|INT ARRAY ARRAY|MULTISET<INT>\
        |INT MULTISET|INTERVAL DAY TO SECOND|RAW('a', 'b')|CHAR(2)|BINARY(16)|VARCHAR(3) MULTISET";
    for name in lacking.split('|') {
        finds("unsupported-type", &job(&format!("a {name}"), "", WRITE));
    }
    let fine = "tinyint|TIME(0)|VARBINARY(9)|ARRAY<SMALLINT>|ARRAY<STRING NOT NULL>|INT ARRAY|DOUBLE PRECISION|VARIANT\
        |TIMESTAMP(3) WITH LOCAL TIME ZONE|CHARACTER VARYING(3)|AS MAP['a', 1]|STRING COMMENT 'a MAP<>'";
    for name in fine.split('|') {
        finds("", &job(&format!("id INT, `row` {name}"), "", WRITE));
    }
    finds("", &in_catalog("CREATE TABLE wh.shop.t (code CHAR(2));"));
    let kafka = "CREATE TABLE k (m MAP<INT, INT>) WITH ('connector' = 'kafka');";
    finds(
        "unsupported-type",
        &(kafka.to_owned() + &job("id INT", "", "").replace(";", " LIKE k (EXCLUDING OPTIONS);")),
    );
}

#[test]
fn metadata() {
    let lsn = "id INT, lsn BIGINT METADATA FROM 'hg_binlog_lsn' VIRTUAL";
    let looked_up = lookup("ON d.id = e.id");
    finds("unknown-metadata", &job("op_ts BIGINT METADATA VIRTUAL", "", READ));
    finds("misplaced-metadata", &job(lsn, "", &looked_up));
    finds(
        "misplaced-metadata",
        &job(lsn, "", "SELECT * FROM t /*+ OPTIONS('source.binlog' = 'false') */;"),
    );
    finds("misplaced-metadata", &job(&lsn.replace(" VIRTUAL", ""), "", WRITE));
    finds("", &job(lsn, "", WRITE));
    finds("", &job(lsn, "", &format!("{READ}{looked_up}")));
    finds("", &job("hg_binlog_lsn BIGINT, hg_shard_id STRING METADATA", "", READ));
    On::default().vvr("8").finds("misplaced-metadata", &job(lsn, "", READ));
    On::default().vvr("8").finds("", &job(lsn, "binlog=true", READ));
    On::default().vvr("8.0.9").finds("misplaced-metadata", &job(lsn, "binlog=true", READ));
}

#[test]
fn written_columns() {
    let columns = "id INT, n INT, `Seen` INT, twice AS n * 2, PRIMARY KEY (id) NOT ENFORCED";
    let all = |options: &str| job(columns, options, WRITE);
    let some = |options: &str, list: &str| {
        let options = format!("sink.partial-insert.enabled=true & {options}");
        job(columns, &options, &format!("INSERT INTO t {list} SELECT * FROM e;"))
    };
    finds("unwritten-key", &some("", "(n)"));
    finds("", &some("", "PARTITION (id = 1) (n)"));
    finds("unwritten-column", &all("sink.insert.check-and-put.column=twice"));
    finds("", &all("sink.insert.check-and-put.column=${column}"));
    finds("unwritten-column", &all("sink.insert.conflict-where=EXCLUDED . m > old.n"));
    finds(
        "",
        &all(
            "sink.insert.conflict-where=excluded.\"Seen\" > old.other and old.s <> ''excluded.x''",
        ),
    );
    finds(
        "unwritten-column",
        &some("sink.insert.conflict-where=excluded.n > old.n", "(id, `Seen`)"),
    );
    finds(
        "replayed-update",
        &all("sink.insert.conflict-update-set=n = coalesce(old.n, 0) + excluded.n"),
    );
    finds(
        "",
        &all(
            "sink.insert.conflict-update-set=n = greatest(old.n, excluded.n - 1), m = coalesce(old.m, excluded.n)",
        ),
    );
    On::default()
        .vvr("8")
        .finds("unwritten-column", &all("check-and-put.column=m & mutatetype=insertorupdate"));
}

#[test]
fn join_keys() {
    let columns = "a INT, b INT, c INT, PRIMARY KEY (a, b) NOT ENFORCED";
    let light = |query: &str| job(columns, "connection.fixed.enabled=true", query);
    let off_key = "ON d.a = e.a|USING (a)|ON d.a = e.a AND d.b <= e.b|ON (d.a = e.a AND e.b = 1)\
        |ON d.a = e.a AND d.b = e.b AND e.c = d.c|ON d.a = e.a AND e.b BETWEEN d.b AND d.c";
    for condition in off_key.split('|') {
        finds("lookup-off-key", &light(&lookup(condition)));
    }
    let on_key = "ON e.b = d.b AND d.`a` = CAST(e.a AS INT)|USING (b, a)|ON ((d.a = e.a) and (b = e.x))\
        |ON d.a = e.a AND d.b = 7|ON d.a = e.a WHERE d.b = e.b|ON d.a = e.a AND d.b = e.b AND d.c > e.c\
        |ON d.a = e.a AND d.b = e.b AND d.c = 1|ON d.a = e.a AND ${more}|ON d.a = e.a AND d.b IN (1)\
        |ON d.a = e.a AND d.b = CASE WHEN e.b > 0 AND e.c = d.c THEN 1 END|ON d.a = e.a AND d.b = f(e.b > 0)\
        |ON d.a = e.a AND d.b IS NOT DISTINCT FROM e.b|ON d.a = e.a WHERE ${filter}";
    for condition in on_key.split('|') {
        finds("", &light(&lookup(condition)));
    }
    let through = |filter: &str| {
        let join = "SELECT * FROM e JOIN v FOR SYSTEM_TIME AS OF PROCTIME() ON v.x = e.a;";
        light(&format!("CREATE VIEW v AS SELECT a AS x, c FROM t {filter}; {join}"))
    };
    finds("lookup-off-key", &through(""));
    finds("", &through("WHERE b = 1"));

    let half = lookup("ON d.a = e.a");
    finds("", &job(columns, "", &half));
    finds("", &job("a INT, b INT", "connection.fixed.enabled=true", &half));
    On::default().hologres("3.1").finds("lookup-off-key", &job(columns, "", &half));
    On::default().hologres("3.0.28").finds("", &job(columns, "", &half));
    On::default().vvr("8").hologres("3.1").finds("", &job(columns, "", &half));
    On::default().vvr("8").finds("lookup-off-key", &job(columns, "sdkMode=jdbc_fixed", &half));
}

#[test]
fn partitions() {
    let key = "source.binlog.logical-partition-filter-column";
    let filter = |names, values| {
        job("id INT", &format!("{key}-names={names} & {key}-values={values}"), READ)
    };
    finds("", &filter(r#""a", "B""#, r#""x;y","z,""w";"","1";"#));
    finds("", &filter("${names}", r#""x""#));
    finds("malformed-partitions", &filter("a", r#""x""#));
    finds("malformed-partitions", &filter(r#""a""#, r#""x","y""#));
    finds("malformed-partitions", &filter(r#""a""#, r#""x"#));
    finds("malformed-partitions", &filter(r#""a","b","c""#, r#""x","y","z""#));
    finds("malformed-partitions", &job("id INT", &format!("{key}-values=\"x\""), READ));

    let options =
        "source.binlog.partition-binlog-mode=STATIC & source.binlog.partition-values-to-read";
    finds("malformed-partitions", &job("id INT", &format!("{options}=t_0301"), READ));
    finds("malformed-partitions", &job("id INT", &format!("{options}=03.*"), READ));
    finds("", &job("id INT", &format!("{options}=2026-03-01, east"), READ));
}

#[test]
fn table_properties() {
    let create = |property: &str, value: &str| {
        let columns = "id INT PRIMARY KEY NOT ENFORCED, `Day` STRING";
        in_catalog(&format!(
            "CREATE TABLE wh.shop.t ({columns}) WITH ('table_property.{property}' = '{value}');"
        ))
    };
    finds("table-property-column", &create("bitmap_columns", "id:on,other:off"));
    finds("table-property-column", &create("distribution_key", "\"Day\""));
    finds("", &create("clustering_key", "id:asc, \"Day\":desc"));
    finds("", &create("bitmap_columns", ""));
    let copy =
        "CREATE TABLE wh.shop.t WITH ('table_property.segment_key' = 'x') AS TABLE other.a.b;";
    finds("", &in_catalog(copy));
}

#[test]
fn lookup_options_on_a_regular_join_ask_for_the_time() {
    let helps = |on: On, options, query| {
        let found = on.findings(&job("id INT", options, query));
        found
            .iter()
            .any(|it| it.help.iter().any(|it| it.to_string().contains("FOR SYSTEM_TIME AS OF")))
    };
    let join = "SELECT * FROM e LEFT JOIN t ON t.id = e.id;";
    assert!(helps(On::default(), "cache=LRU & cacheTTLMs=1000", join));
    assert!(helps(On::default().vvr("8"), "jdbcReadBatchSize=64", join));
    assert!(!helps(On::default(), "sink.write-mode=INSERT", join));
    assert!(!helps(On::default(), "async=true", READ));
}
