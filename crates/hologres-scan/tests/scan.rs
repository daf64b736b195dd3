//! What the scanner makes of statements: roles, layers, keys and broken lists.

use hologres_scan::{Base, Connector, Job, ListId, Object, Slip, scan};

fn object<'j>(job: &'j Job<'_>, name: &str) -> &'j Object<'j> {
    job.objects.iter().find(|object| object.name == name).unwrap()
}

#[test]
fn roles_follow_from_use() {
    let lookup = "FOR SYSTEM_TIME AS OF s.pt";
    let cases = [
        ("", ""),
        ("INSERT INTO t SELECT 1", "sink"),
        ("insert overwrite `t` (a) values (1)", "sink"),
        ("INSERT INTO t SELECT * FROM t", "source + sink"),
        ("EXECUTE STATEMENT SET BEGIN INSERT INTO t SELECT 1; END", "sink"),
        ("DELETE FROM t WHERE a = 1", "sink"),
        ("UPDATE t SET a = 1", "sink"),
        ("SELECT * FROM s, t", "source"),
        ("SELECT * FROM s JOIN u ON s.a = ARRAY[1, 2], t", "source"),
        ("SELECT * FROM s JOIN u ON s.a = ARRAY[1, t]", ""),
        ("SELECT * FROM (s JOIN t ON TRUE)", "source"),
        ("SELECT * FROM ((SELECT a FROM s) UNION ALL (SELECT a FROM t))", "source"),
        ("SELECT * FROM s WHERE a IN (SELECT a FROM t)", "source"),
        ("SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' DAY))", "source"),
        ("CREATE TABLE u WITH ('a' = 'b') AS TABLE t", "source"),
        ("SELECT * FROM s, LATERAL TABLE(f(t)) AS x(t)", ""),
        ("SELECT EXTRACT(YEAR FROM t), a IS DISTINCT FROM t FROM s GROUP BY a, t", ""),
        ("SELECT a IS DISTINCT FROM b, s.`from`, s.table FROM t", "source"),
        ("SELECT * FROM T", ""),
        ("SELECT * FROM other.t", ""),
        ("SELECT * FROM vvp.`default`.t", "source"),
        ("USE CATALOG c; SELECT * FROM t", ""),
        ("DROP TEMPORARY TABLE t; SELECT * FROM t", ""),
        ("SHOW COLUMNS FROM t; DESCRIBE t", ""),
        ("WITH t AS (SELECT 1) SELECT * FROM t", ""),
        ("WITH a AS (SELECT 1), t (x) AS (SELECT * FROM t) SELECT * FROM t", "source"),
        ("SELECT * FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '2026-01-01 00:00:00'", "source"),
        (&format!("SELECT * FROM s JOIN t {lookup} AS d ON TRUE"), "lookup"),
        (&format!("SELECT * FROM s JOIN t /*+ OPTIONS('a' = 'b') */ {lookup}"), "lookup"),
        (&format!("SELECT * FROM t, LATERAL (SELECT * FROM t {lookup})"), "source + lookup"),
        (&format!("SELECT * FROM s JOIN (SELECT * FROM t) {lookup}"), "lookup"),
        (&format!("WITH c AS (SELECT * FROM t) SELECT * FROM s JOIN c {lookup}"), "lookup"),
        ("CREATE VIEW v AS SELECT * FROM t; INSERT INTO u SELECT * FROM v", "source"),
        (
            &format!(
                "CREATE VIEW v AS SELECT * FROM t; CREATE VIEW w (a) AS SELECT a FROM v;
                 SELECT * FROM s JOIN w {lookup}"
            ),
            "lookup",
        ),
    ];
    for (statements, expected) in cases {
        let text = format!("CREATE TEMPORARY TABLE t (a INT) WITH ('k' = 'v'); {statements}");
        assert_eq!(scan(&text, &[]).objects[0].roles.to_string(), expected, "{statements}");
    }
}

#[test]
fn a_join_on_event_time_reads_the_table_as_a_source() {
    let job = scan(
        "CREATE TABLE orders (at TIMESTAMP(3), pt AS PROCTIME(), WATERMARK FOR at AS at);
         CREATE TABLE rates (since TIMESTAMP(3), WATERMARK FOR since AS since);
         CREATE TABLE shops (since TIMESTAMP(3), WATERMARK FOR since AS since);
         SELECT * FROM orders o
         JOIN rates FOR SYSTEM_TIME AS OF o.at ON TRUE
         JOIN shops FOR SYSTEM_TIME AS OF o.pt ON TRUE",
        &[],
    );
    assert_eq!(object(&job, "rates").roles.to_string(), "source");
    assert_eq!(object(&job, "shops").roles.to_string(), "lookup");
}

#[test]
fn lists_build_on_each_other() {
    let job = scan(
        "CREATE CATALOG wh WITH ('type' = 'hologres');
         CREATE TABLE a (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'hologres');
         CREATE TABLE b LIKE a (INCLUDING OPTIONS EXCLUDING ALL);
         ALTER TABLE a SET ('connector' = 'print');
         CREATE TABLE c (at TIMESTAMP(3) WITH LOCAL TIME ZONE) LIKE a (EXCLUDING OPTIONS);
         CREATE TABLE d LIKE elsewhere;
         SELECT * FROM b /*+ OPTIONS('k' = 'v') */, wh.db.e /*+ OPTIONS('k' = 'v') */;
         USE CATALOG named; ALTER TABLE f RESET ('k')",
        &["named".to_owned()],
    );
    let layers: Vec<_> = job.lists.iter().map(|list| (list.base, list.connector)).collect();
    assert_eq!(
        layers,
        [
            (Base::None, Connector::Hologres),
            (Base::None, Connector::Hologres),
            (Base::Like { list: ListId(1), may_overwrite: false }, Connector::Hologres),
            (Base::Previous(ListId(1)), Connector::Other),
            (Base::None, Connector::Unknown),
            (Base::Unseen, Connector::Unknown),
            (Base::Previous(ListId(2)), Connector::Hologres),
            (Base::Catalog(ListId(0)), Connector::Hologres),
            (Base::Unseen, Connector::Hologres),
        ]
    );
    let keys = ["a", "b", "c", "d"].map(|name| object(&job, name).primary_key);
    assert_eq!(keys, [Some(true), Some(false), Some(true), None]);
    assert!(object(&job, "c").has_zoned_timestamp && !object(&job, "a").has_zoned_timestamp);
}

#[test]
fn one_slip_is_one_problem_and_the_rest_is_still_read() {
    use Slip::*;
    let cases: [(&str, &[Slip]); 19] = [
        ("'a' = 'x',\n'z' = 'x')", &[]),
        ("${common},\n'a' = ${value} ${more}, 'z' = 'x')", &[]),
        ("'a' = 'x'\n'z' = 'x')", &[MissingComma]),
        ("'a' = 'x',,\n'z' = 'x')", &[ExtraComma]),
        ("'z' = 'x',\n)", &[TrailingComma]),
        ("'a' = 'x';\n'z' = 'x')", &[Semicolon]),
        ("'a' = 'x'，\n'z' = 'x')", &[FullWidth]),
        ("'a' = 'x',\n\u{a0}\u{a0}'z' = 'x')", &[OddSpace]),
        ("'a' = host:80,\n'z' = 'x')", &[Unquoted]),
        ("'a' = ‘x’,\n'z' = 'x')", &[WrongQuotes]),
        ("'a' = 'x,\n'z' = 'x')", &[UnclosedQuote]),
        ("'a' = 'x’,\n'z' = 'x')", &[UnclosedQuote]),
        ("'a = 'x',\n'z' = 'x')", &[UnclosedQuote]),
        ("'a' = x',\n'z' = 'x')", &[UnclosedQuote]),
        ("'z' = 'x',\n'a' = 'x)", &[UnclosedQuote]),
        ("'a' 'x',\n'z' = 'x')", &[NotAPair]),
        ("'a' =\n'z' = 'x')", &[NotAPair]),
        ("'a' = CONCAT('x', 'y'),\n'z' = 'x')", &[NotAPair]),
        ("'z' = 'x'", &[UnclosedList]),
    ];
    for (inside, expected) in cases {
        let text = format!("CREATE TABLE t WITH ({inside};\nCREATE TABLE u WITH ('next' = 'x');");
        let job = scan(&text, &[]);
        let options = &job.lists[0].options;
        let slips: Vec<_> = options.problems.iter().map(|problem| problem.slip).collect();
        assert_eq!(slips, expected, "{inside}");
        assert_eq!(options.entries.last().unwrap().key.text, "z", "{inside}");
        assert_eq!(job.lists[1].options.entries[0].key.text, "next", "{inside}");
        assert_eq!(job.problems, [], "{inside}");
    }
}

#[test]
fn spans_are_exact() {
    let text =
        "CREATE TABLE t WITH ( U&'k' = 'a' 'b' /* c */ , 'j'='' ); CREATE TABLE u (a INT) LIKE t";
    let job = scan(text, &[]);
    let options = &job.lists[0].options;
    let first = &options.entries[0];
    let spans =
        [options.open, first.key.span, first.value.span, first.comma.unwrap(), options.close];
    assert_eq!(spans.map(|span| &text[span.range()]), ["(", "U&'k'", "'a' 'b'", ",", ")"]);
    assert!(!job.lists[1].is_written());
    assert_eq!(&text[job.lists[1].options.open.start..], " LIKE t");
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let depth = 100_000;
    let text = format!("SELECT * FROM {}t{}", "(SELECT * FROM ".repeat(depth), ")".repeat(depth));
    assert_eq!(scan(&text, &[]).objects[0].roles.to_string(), "source");
}
