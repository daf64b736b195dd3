//! The reader of Hologres DDL.

use hologres_sql::FileId;
use hologres_sql::schema::{Address, Schema};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(files: &[&str]) -> Schema {
    Schema::read(
        &files.iter().enumerate().map(|(id, text)| (FileId(id), *text)).collect::<Vec<_>>(),
    )
}

/// A table in one line: its columns, with `!` for NOT NULL and `=` for a default, and its key.
fn outline(schema: &Schema, name: &str) -> String {
    let Some(table) = schema.table(&Address::named(name).unwrap()) else {
        return "unknown".to_owned();
    };
    let columns = table.columns.iter().map(|(name, it)| {
        let marks = [(it.is_not_null, "!"), (it.has_default, "=")]
            .map(|(is, mark)| if is { mark } else { "" });
        format!("{name} {}{}", it.data_type, marks.concat())
    });
    let binlog = if table.has_binlog() { " binlog" } else { "" };
    format!("{} [{}]{binlog}", columns.collect::<Vec<_>>().join(", "), table.key.join(" "))
}

#[track_caller]
fn reads(files: &[&str], name: &str, expected: &str) {
    let schema = read(files);
    assert_eq!((&*outline(&schema, name), schema.problems()), (expected, &[][..]));
}

#[test]
fn lexical_rules() {
    let ddl = "\u{feff}\\set ON_ERROR_STOP on\r\n/* a /* nested; */ DROP TABLE t; */
        CREATE FUNCTION f() RETURNS void AS $body$ DROP TABLE t; $$ $body$ LANGUAGE sql;
        Create Table ODS.\"Or\"\"ders\" (ID Int8 CONSTRAINT pk Primary Key, -- it's; the key
          \"Name\" text DEFAULT E'it\\'s; ,' NOT NULL, 备注 varchar(9) COLLATE \"C\" NULL,
          tags int[] DEFAULT ARRAY[1, 2], CHECK (id > 0));
        COPY other FROM stdin;\nit's a row\n\\.\nCALL set_table_property('ods.\"Or\"\"ders\"', 'binlog.level', 'replica')";
    reads(
        &[ddl],
        "Ods.\"Or\"\"ders\"",
        "Name text!=, id bigint!, tags integer[]=, 备注 text [id] binlog",
    );
}

#[test]
fn later_files_change_earlier_tables() {
    let create = "CREATE TABLE t (a int NOT NULL, b text, c date DEFAULT now()) WITH (binlog_level = replica);";
    let changes = "ALTER TABLE IF EXISTS ONLY public.t ADD COLUMN IF NOT EXISTS a text, ADD d numeric(5, 2), DROP COLUMN b;
        ALTER TABLE t ADD CONSTRAINT t_pkey PRIMARY KEY (a); ALTER TABLE t RENAME a TO id;
        ALTER TABLE t ALTER c DROP DEFAULT, ALTER COLUMN c SET NOT NULL, OWNER TO \"BASIC$me\";";
    reads(&[create, changes], "t", "c date!, d numeric(5,2), id integer! [id] binlog");
    let plain = "a integer!, b text, c date= []";
    reads(&[create, "ALTER TABLE t SET (binlog_level = 'none');"], "t", plain);
    reads(&[create, "ALTER TABLE t RESET (binlog_level);"], "t", plain);
    reads(&[create, "DROP TABLE IF EXISTS u, t CASCADE;"], "t", "unknown");
    let swap = "CREATE TABLE new (x int); DROP TABLE t; ALTER TABLE new RENAME TO t;";
    reads(&[create, swap], "t", "x integer []");
    reads(
        &[create, "ALTER TABLE t SET SCHEMA a; ALTER SCHEMA a RENAME TO b;"],
        "b.t",
        &format!("{plain} binlog"),
    );
    reads(
        &["-- +goose Up\nCREATE TABLE t (x int);\n-- +goose Down\nDROP TABLE t;"],
        "t",
        "x integer []",
    );
}

#[test]
fn search_paths_databases_and_partitions() {
    let ddl = "SET search_path TO ods, public; CREATE TABLE t (x int);";
    reads(&[ddl, "CREATE TABLE t (y int);"], "ods.t", "x integer []");
    let schema =
        read(&["\\c shop\nCREATE TABLE t (x int);\n\\connect fleet\nCREATE TABLE t (y int);"]);
    let columns = |database| {
        let table = schema.table(&Address { database, ..Address::named("t").unwrap() })?;
        table.columns.keys().next().map(String::as_str)
    };
    assert_eq!([Some("fleet"), Some("other"), None].map(columns), [Some("y"), None, None]);
    let child = "CREATE TABLE p_1 PARTITION OF p FOR VALUES IN ('1');";
    let parent = "CREATE TABLE p (ds text PRIMARY KEY) PARTITION BY LIST (ds) WITH (binlog_level = 'replica');
        ALTER TABLE p ADD x int;";
    reads(&[child, parent], "p_1", "ds text!, x integer [ds] binlog");
}

#[test]
fn a_dump_with_the_frame_of_psql() {
    let dump = "     hg_dump_script     \n------------------------\n BEGIN;                +\n CREATE TABLE public.t (+\n     \
        id bigint NOT NULL+\n     ,PRIMARY KEY (id)  +\n )with (  +\n binlog_level = 'replica'+\n );  +\n END;  +\n \n(1 row)\n";
    reads(&[dump], "t", "id bigint! [id] binlog");
}

#[test]
fn what_is_not_read_is_named_and_its_tables_are_unknown() {
    let create = "CREATE TABLE t (x int); CREATE TABLE other (y int);";
    for unread in [
        "CREATE TABLE t (z int);",
        "CREATE TABLE IF NOT EXISTS t (z int);",
        "ALTER TABLE t FROBNICATE;",
        "ALTER TABLE ${schema}.t ADD z int;",
        "BEGIN\nALTER TABLE t ADD z int;",
        "ALTER TABLE t ADD z int\nw int;",
        "CALL set_table_property('t', 'binlog.level', :level);",
        "DO $$ BEGIN ALTER  TABLE t ADD z int; END $$;",
        "COMMENT ON TABLE u IS 'open; ALTER TABLE t ADD z int;",
        "DROP TABLE t; CREATE TABLE t AS SELECT 1;",
    ] {
        let schema = read(&[create, unread]);
        let files: Vec<_> = schema.problems().iter().map(|it| it.place.file).collect();
        assert_eq!((&*outline(&schema, "t"), files), ("unknown", vec![FileId(1)]), "{unread}");
        assert_eq!(outline(&schema, "other"), "y integer []");
    }
    assert_eq!(outline(&read(&["ALTER TABLE t ADD z int;", create]), "t"), "unknown");
    let script = "DROP TABLE IF EXISTS t; CREATE TABLE t (z int);";
    assert_eq!(outline(&read(&[script, script]), "t"), "unknown");
    reads(&["DROP TABLE IF EXISTS t;", create, script], "t", "z integer []");
    reads(&[create, "CREATE TABLE t (z INT) WITH ('connector' = 'kafka');"], "t", "x integer []");
}

/// Pieces of DDL, whole and broken, with `|` between them.
const PIECES: &str = "CREATE TABLE t |CREATE TABLE u |(a int)|(|)|[|]|,|;|;|.|a |int |numeric(|PRIMARY KEY |DEFAULT \
    |ALTER TABLE t |RENAME |TO u|ADD |DROP |DROP TABLE t|SET |WITH |=|LIKE t|PARTITION OF t |FOR VALUES IN |ATTACH PARTITION t \
    |PARTITION BY LIST |CALL set_table_property(|'t'|'|E'\\|\"|$$|$a$|$|/*|*/|--|\\c |\n|\r|hg_dump_script\n|+|表|\u{a0}|\u{feff}\
    |DO |COPY t FROM stdin;|SET search_path TO |ALTER SCHEMA public RENAME TO u";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_and_every_place_lies_in_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..30),
    ) {
        let text = format!("CREATE TABLE t (a int);{}", pieces.concat());
        let schema = read(&[&text]);
        let tables = ["t", "u"].map(|name| schema.table(&Address::named(name).unwrap()));
        let columns = tables.iter().flatten().flat_map(|it| it.columns.values()).map(|it| it.place);
        for place in schema.problems().iter().map(|it| it.place).chain(columns) {
            prop_assert!(text.get(place.span.range()).is_some_and(|it| !it.is_empty()));
        }
    }

    #[test]
    fn case_space_and_comments_change_nothing(
        styles in prop::collection::vec((any::<bool>(), prop::sample::select(vec![" ", "\r\n", "\t", "/* ; /* ' */ */", "-- \"\n"])), 40),
    ) {
        let ddl = "create table t ( id bigint not null , at timestamp ( 3 ) with time zone default now ( ) , primary key ( id ) ) ; \
            alter table t set ( binlog_level = 'replica' )";
        let styled = ddl.split(' ').zip(styles.iter().cycle()).map(|(word, &(is_upper, gap))| {
            (if is_upper { word.to_uppercase() } else { word.to_owned() }) + gap
        });
        prop_assert_eq!(outline(&read(&[&styled.collect::<String>()]), "t"), "at timestamptz=, id bigint! [id] binlog");
    }
}
