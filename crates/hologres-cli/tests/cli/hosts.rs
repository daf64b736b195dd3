//! SQL in programs, documents and templates, from the command line.

use serde_json::json;

use crate::folder::Folder;
use crate::{CONNECTION, sink};

/// A Java job whose further options are the Java expression `options`, on line 3.
fn java(options: &str) -> String {
    format!(
        "String key = \"planted\"; // planted\n\
         env.executeSql(\"CREATE TABLE t (id INT) WITH ({CONNECTION}, \"\n\
         + {options}\n\
         + \")\");\n\
         env.executeSql(\"INSERT INTO t VALUES (1)\");\n"
    )
}

#[test]
fn a_finding_has_the_place_in_the_program_and_shows_none_of_its_code() {
    let folder = Folder::new();
    folder.write("A.java", java("/* 表 */ \"\\t'retry-cuont' = '\" + planted(key) + \"'\""));
    assert_eq!(folder.findings(".", "line"), [json!(3)]);
    assert_eq!(folder.findings(".", "column"), [json!(14)]);
    for format in ["human", "json", "github", "sarif"] {
        assert!(!folder.transcript(&format!("check --format {format}")).contains("planted"));
    }
}

#[test]
fn a_fix_is_written_in_the_quoting_of_the_program() {
    let folder = Folder::new();
    folder.write("A.java", java(r#""\"retry-count\" = '3'""#));
    folder.run("check --fix").success();
    assert_eq!(folder.read("A.java"), java(r#""'retry-count' = '3'""#).as_bytes());
}

#[test]
fn a_program_gives_a_shared_table_its_role() {
    let folder = Folder::new();
    folder.write(
        "tables.sql",
        format!("CREATE TABLE t (id INT) WITH ({CONNECTION}, 'source.binlog' = 'false');"),
    );
    folder.write("job.py", "t_env.from_elements([(1,)]).execute_insert('t')  # PyFlink");
    assert_eq!(folder.findings(".", "rule"), [json!("wrong-role")]);
}

#[test]
fn each_branch_is_judged_and_what_they_share_is_reported_once() {
    let branches =
        "{% if a %}'source.binlog' = 'false'{% else %}'retry-count' = 'x'{% endif %}, 'odd' = '1'";
    let folder = Folder::with_job(sink(branches));
    let mut rules = folder.findings(".", "rule");
    rules.sort_by_key(ToString::to_string);
    assert_eq!(rules, ["invalid-value", "unknown-key", "wrong-role"]);

    let allow = "{# hologres-with: allow(invalid-value, unknown-key, wrong-role) #}\n";
    folder.write("job.sql", allow.to_owned() + &sink(branches));
    assert_eq!(folder.transcript("check"), "1 file with 1 Hologres table: no findings\n");
}

#[test]
fn an_example_may_leave_things_out_but_not_get_them_wrong() {
    let folder = Folder::new();
    let block = |options| {
        format!("```sql\nCREATE TABLE t (...) WITH ('connector' = 'hologres', {options}\n);\n```\n")
    };
    let sketches =
        ["'password' = '<key>', ...", "[more options]", "\n  -- more options"].map(block);
    let allowed =
        format!("<!-- hologres-with: allow(unknown-key) -->\n{}", block("'allowed' = '1'"));
    folder.write("a.md", sketches.concat() + &allowed + &block("'odd' = '1'"));
    assert_eq!(folder.findings(".", "key"), ["odd"]);
}

#[test]
fn options_that_are_not_read_are_named() {
    let folder = Folder::new();
    folder.write("a.py", "\noptions = {'connector': 'hologres'}");
    folder.write("b.yaml", "sink:\n  type: hologres");
    let output = folder.transcript("check");
    assert!(
        output.contains("a.py:2 was not checked") && output.contains("b.yaml was not checked"),
        "{output}"
    );
}
