//! What the model makes of statements: roles, layers, keys and broken lists.

use hologres_catalog::CATALOG;
use hologres_sql::model::{Base, Connector, ListId, Model, Object, alone};
use hologres_sql::syntax::{ColumnKind, MOST_DEPTH, Slip, parse};
use hologres_sql::{File, Settings};

use crate::file;

fn object<'m>(model: &'m Model<'_>, name: &str) -> &'m Object<'m> {
    model.objects.iter().find(|object| object.name == name).unwrap()
}

fn roles(text: &str, table: &str) -> String {
    object(&alone(&CATALOG, &file(text)), table).roles.to_string()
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
        ("SELECT 1. FROM t", "source"),
        (
            "SELECT * FROM (WITH t AS (SELECT 1) SELECT * FROM t) UNION ALL SELECT * FROM t",
            "source",
        ),
        ("CREATE VIEW v AS SELECT 1; ALTER VIEW v AS SELECT * FROM t; SELECT * FROM v", "source"),
        ("CREATE VIEW v AS SELECT * FROM v; SELECT * FROM v", ""),
        ("SELECT * FROM s AS a b c JOIN t ON TRUE", "source"),
        ("SELECT * FROM s MATCH_RECOGNIZE (ORDER BY a PATTERN (A)) AS m, t", "source"),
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
        assert_eq!(roles(&text, "t"), expected, "{statements}");
    }
}

#[test]
fn a_time_attribute_belongs_to_its_table_or_view() {
    let tables = "CREATE TABLE orders (at TIMESTAMP(3), pt AS PROCTIME(), WATERMARK FOR at AS at);
        CREATE TABLE rates (at TIMESTAMP(3), WATERMARK FOR at AS at);
        CREATE VIEW swapped (pt, at) AS SELECT at, pt FROM orders;
        CREATE VIEW stamped AS SELECT PROCTIME() at, o.at AS paid FROM orders o;";
    for (from, time, expected) in [
        ("orders", "o.at", "source"),
        ("orders", "o.pt", "lookup"),
        ("swapped", "o.at", "lookup"),
        ("swapped", "o.pt", "source"),
        ("stamped", "o.at", "lookup"),
        ("(SELECT s.* FROM stamped s)", "paid", "source"),
        ("(SELECT at FROM orders UNION ALL SELECT at FROM orders)", "o.at", "source"),
        ("elsewhere", "o.at", "source + lookup"),
    ] {
        let query =
            format!("SELECT * FROM {from} o JOIN rates FOR SYSTEM_TIME AS OF {time} ON TRUE");
        assert_eq!(roles(&format!("{tables}{query}"), "rates"), expected, "{query}");
    }
}

#[test]
fn columns_follow_like_and_alter() {
    let file = file(
        "CREATE TABLE a (id INT NOT NULL, m MAP<STRING, ROW<a INT, b INT>> COMMENT 'x, y',
            lsn BIGINT METADATA FROM 'hg_binlog_lsn' VIRTUAL, pt AS IF(id < 1, 2, 3), PRIMARY KEY (id) NOT ENFORCED);
         CREATE TABLE b (at TIMESTAMP(3) WITH LOCAL TIME ZONE) LIKE a (EXCLUDING GENERATED);
         ALTER TABLE b RENAME id TO number; ALTER TABLE b DROP m; ALTER TABLE b ADD n DECIMAL(10, 2) FIRST",
    );
    let model = alone(&CATALOG, &file);
    let columns = |table| {
        let columns = model[object(&model, table).shape].columns.iter();
        let is_physical = |kind: &ColumnKind<'_>| matches!(kind, ColumnKind::Physical);
        columns
            .map(|it| (it.name, it.syntax.definition, is_physical(&it.syntax.kind)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        columns("a"),
        [
            ("id", "INT", true),
            ("m", "MAP<STRING, ROW<a INT, b INT>>", true),
            ("lsn", "BIGINT", false),
            ("pt", "IF(id < 1, 2, 3)", false)
        ]
    );
    assert_eq!(
        columns("b"),
        [
            ("number", "INT", true),
            ("lsn", "BIGINT", false),
            ("at", "TIMESTAMP(3) WITH LOCAL TIME ZONE", true),
            ("n", "DECIMAL(10, 2)", true)
        ]
    );
    assert_eq!(model[object(&model, "b").shape].key, ["number"]);
}

#[test]
fn lists_build_on_each_other() {
    let file = File::alone(
        "CREATE CATALOG wh WITH ('type' = 'hologres');
         CREATE TABLE a (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'hologres');
         CREATE TABLE b LIKE a (INCLUDING OPTIONS EXCLUDING ALL);
         ALTER TABLE a SET ('connector' = 'print');
         CREATE TABLE c (at TIMESTAMP(3) WITH LOCAL TIME ZONE) LIKE a (EXCLUDING OPTIONS);
         CREATE TABLE d LIKE elsewhere;
         SELECT * FROM b /*+ OPTIONS('k' = 'v') */, wh.db.e /*+ OPTIONS('k' = 'v') */;
         USE CATALOG named; ALTER TABLE f RESET ('k')",
        Settings { catalogs: vec!["named".to_owned()], ..Settings::default() },
    );
    let job = alone(&CATALOG, &file);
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
            (Base::Unseen, Connector::Hologres),
            (Base::Previous(ListId(2)), Connector::Hologres),
            (Base::Catalog(ListId(0)), Connector::Hologres),
        ]
    );
    let keys = ["a", "b", "c", "d"].map(|name| job[object(&job, name).shape].has_key());
    assert_eq!(keys, [Some(true), Some(false), Some(true), None]);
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
        let job = parse(&text);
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
    let job = parse(text);
    let options = &job.lists[0].options;
    let first = &options.entries[0];
    let spans =
        [options.open, first.key.span, first.value.span, first.comma.unwrap(), options.close];
    assert_eq!(spans.map(|span| &text[span.range()]), ["(", "U&'k'", "'a' 'b'", ",", ")"]);
    assert_eq!(&text[job.lists[1].options.open.start..], " LIKE t");
}

#[test]
fn nesting_is_read_up_to_its_limit_and_refused_beyond() {
    let nested =
        |depth| format!("SELECT * FROM {}t{}", "(SELECT * FROM ".repeat(depth), ")".repeat(depth));
    assert_eq!(roles(&nested(MOST_DEPTH - 1), "t"), "source");
    for depth in [MOST_DEPTH, 100_000] {
        let slips: Vec<_> = parse(&nested(depth)).problems.iter().map(|it| it.slip).collect();
        assert_eq!(slips, [Slip::TooDeep]);
    }
}
