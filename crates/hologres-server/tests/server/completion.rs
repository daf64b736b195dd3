use serde_json::json;

use crate::editor::Editor;
use crate::{sink, table};

fn labels(editor: &mut Editor) -> Vec<String> {
    editor.list("completion").iter().map(|it| it["label"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_offers(settings: &str, job: &str, offered: &[&str], withheld: &[&str]) {
    let labels = labels(Editor::new(&[("hologres-with.toml", settings)]).edit("job.sql", job));
    let has = |label: &&str| labels.iter().any(|it| it == label);
    assert!(offered.iter().all(has) && !withheld.iter().any(has), "{labels:?}");
}

#[track_caller]
fn chosen(name: &str, text: &str, label: &str) -> String {
    let mut editor = Editor::new(&[]);
    let items = editor.edit(name, text).list("completion");
    let item = items.iter().find(|it| it["label"] == label).unwrap_or_else(|| panic!("{items:?}"));
    editor.text_after(&json!([item["textEdit"]]))
}

#[test]
fn keys_suit_the_role_and_are_not_yet_set() {
    for typed in [",\n'▮'", ",\n'▮", ",\n'sink.▮", ", ▮", "\n'▮", ",\n'▮\n'retry-count' = '3'"]
    {
        let withheld = ["source.binlog", "endpoint", "connector", "type", "mutatetype"];
        assert_offers("", &sink(typed), &["sink.write-mode", "connection.pool.size"], &withheld);
    }
    assert_offers("", &table("unused", ", '▮"), &["sink.write-mode", "source.binlog"], &[]);
}

#[test]
fn a_hint_may_override_its_table() {
    let job = table("t", "") + "SELECT * FROM t /*+ OPTIONS('retry-count' = '3', '▮) */;";
    assert_offers("", &job, &["source.binlog", "endpoint"], &["sink.write-mode", "retry-count"]);
}

#[test]
fn only_what_is_set_can_be_reset() {
    let job =
        table("t", ", 'retry-count' = '3'").replace("TEMPORARY", "") + "ALTER TABLE t RESET ('▮');";
    assert_offers("", &job, &["retry-count"], &["source.binlog"]);
}

#[test]
fn keys_and_values_suit_the_version() {
    assert_offers("vvr = '8'", &sink(", '▮"), &["mutatetype"], &["sink.on-conflict-action"]);
    assert_offers("vvr = '8'", &sink(", 'mutatetype' = '▮"), &["insertorupdate"], &[]);
    let gates = hologres_catalog::CATALOG.gates();
    let mut checked = 0;
    for (option, value, gate) in gates {
        let Some(since) = gate.vvr.filter(|it| it.minor > 1 && option.only_in.is_empty()) else {
            continue;
        };
        let (typed, label) = match value {
            Some(value) => (format!(", '{}' = '▮", option.key), value.name),
            None => (", '▮".to_owned(), option.key),
        };
        assert_offers("vvr = '11.1'", &table("t", &typed), &[], &[label]);
        assert_offers(&format!("vvr = '{since}'"), &table("t", &typed), &[label], &[]);
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn a_missing_required_key_comes_first() {
    let job = sink(", '▮").replace("'dbname' = 'shop',", "");
    assert_eq!(labels(Editor::new(&[]).edit("job.sql", &job))[0], "dbname");
}

#[test]
fn a_choice_leaves_the_quotes_right() {
    for (typed, label, done) in [
        ("'sink.w▮'", "sink.write-mode", "'sink.write-mode' = ''"),
        ("'sink.w▮", "sink.write-mode", "'sink.write-mode' = ''"),
        ("sink.w▮", "sink.write-mode", "'sink.write-mode' = ''"),
        ("'sink.▮mode' = 'INSERT'", "sink.write-mode", "'sink.write-mode' = 'INSERT'"),
        ("'▮\n'async' = 'true'", "retry-count", "'retry-count' = '',\n'async' = 'true'"),
        ("'sink.write-mode' = 'CO▮'", "COPY_STREAM", "'sink.write-mode' = 'COPY_STREAM'"),
        ("'sink.write-mode' = '▮", "COPY_STREAM", "'sink.write-mode' = 'COPY_STREAM'"),
        ("'sink.write-mode' = ▮", "COPY_STREAM", "'sink.write-mode' = 'COPY_STREAM'"),
    ] {
        let job = |entry| sink(&format!(",\n/* 表😀 */ {entry}"));
        assert_eq!(chosen("job.sql", &job(typed), label), job(done));
    }
}

#[test]
fn host_strings_are_completed_in_their_own_quoting() {
    let java = |entry| format!("class Job {{ String sql = \"\"\"\n{}\"\"\"; }}", sink(entry));
    assert_eq!(chosen("Job.java", &java(", 'retry▮"), "retry-count"), java(", 'retry-count' = ''"));
    let python = |entry| format!("sql = {:?}", sink(entry)).replace('\'', r"\'").replace('"', "'");
    let done = python(", 'sink.write-mode' = 'INSERT'");
    assert_eq!(chosen("job.py", &python(", 'sink.write-mode' = 'I▮'"), "INSERT"), done);
    let builder = |key| {
        format!(r#"var t = TableDescriptor.forConnector("hologres").option("{key}", "3").build();"#)
    };
    assert_eq!(chosen("Job.java", &builder("retry▮"), "retry-count"), builder("retry-count"));
}

#[test]
fn a_whole_table_and_a_whole_catalog_are_valid() {
    for label in ["CREATE TEMPORARY TABLE hologres", "CREATE CATALOG hologres"] {
        for typed in ["▮", "CRE▮", "SELECT 1;\nholo▮"] {
            let job = chosen("job.sql", typed, label);
            assert!(job.contains("= 'hologres'") && job.contains("'password' = '${"), "{job}");
            assert_eq!(Editor::new(&[]).edit("job.sql", &job).rules("job.sql"), [""; 0]);
        }
    }
}

#[test]
fn a_new_list_starts_with_its_connector() {
    let job = |entry| format!("CREATE TABLE t (id INT) WITH ({entry})");
    let done = job("'connector' = 'hologres'");
    assert_eq!(chosen("job.sql", &job("'▮'"), "connector"), done);
    assert_eq!(chosen("job.sql", &job("'connector' = 'h▮'"), "hologres"), done);
}

#[test]
fn the_cursor_stops_in_the_value() {
    let item = json!({ "completionItem": { "snippetSupport": true } });
    let mut editor =
        Editor::with(&[], json!({ "capabilities": { "textDocument": { "completion": item } } }));
    let items = editor.edit("job.sql", &sink(", '▮'")).list("completion");
    let item = items.iter().find(|it| it["label"] == "retry-count").unwrap();
    assert_eq!(item["textEdit"]["newText"], "retry-count' = '$1'");
    assert_eq!(item["insertTextFormat"], 2);
}

#[test]
fn nothing_is_offered_outside_hologres_options() {
    for job in [
        "CREATE TABLE k (id INT) WITH ('connector' = 'kafka', '▮');".to_owned(),
        "CREATE TABLE k (id INT) WITH ('connector' = '▮kafka');".to_owned(),
        "CREATE TABLE k (id INT) WITH (fillfactor = 70, ▮);".to_owned(),
        "SELECT 1;\nCRE▮".to_owned(),
        sink("") + "SELECT f('▮');",
        sink(", -- '▮"),
    ] {
        assert_eq!(labels(Editor::new(&[]).edit("job.sql", &job)), [""; 0], "{job}");
    }
}
