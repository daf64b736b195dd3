use std::fs;

use hologres_project::{Flags, Project};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::editor::Editor;
use crate::{sink, table};

const NONE: [&str; 0] = [];

/// Wrong only where the table writes with `COPY_BULK_LOAD`.
const JOB: &str = "INSERT INTO orders /*+ OPTIONS('sink.copy.format' = 'binary') */ VALUES (1, 2);";

fn ddl(mode: &str) -> String {
    table("orders", &format!(", 'sink.write-mode' = '{mode}'"))
}

#[test]
fn a_diagnostic_has_its_rule_and_counts_in_utf_16() {
    let mut editor = Editor::new(&[]);
    let found =
        editor.edit("job.sql", &sink(",\r\n/* 表😀 */ 'retry-cuont' = '3'")).diagnostics("job.sql");
    let [start, end] = [10, 23].map(|column| json!({ "line": 3, "character": column }));
    assert_eq!(found[0]["range"], json!({ "start": start, "end": end }));
    assert_eq!((&found[0]["code"], &found[0]["severity"]), (&json!("unknown-key"), &json!(1)));
    assert!(found[0]["message"].as_str().unwrap().contains("`retry-count`"));
    editor.close("job.sql");
    assert_eq!(editor.rules("job.sql"), NONE);
}

#[test]
fn unsaved_changes_in_another_file_count_until_it_is_closed() {
    let mut editor = Editor::new(&[("ddl/orders.sql", &ddl("COPY_STREAM"))]);
    assert_eq!(editor.edit("job.sql", JOB).rules("job.sql"), NONE);
    editor.edit("ddl/orders.sql", &ddl("COPY_BULK_LOAD"));
    assert!(editor.rules("job.sql").contains(&"binary-bulk-load".to_owned()));
    let found = editor.diagnostics("job.sql");
    assert_eq!(
        found[0]["relatedInformation"][0]["location"]["uri"],
        json!(editor.uri("ddl/orders.sql"))
    );
    editor.close("ddl/orders.sql");
    assert_eq!(editor.rules("job.sql"), NONE);
}

#[test]
fn a_definition_follows_its_uses() {
    let mut editor = Editor::new(&[("ddl.sql", ""), ("job.sql", "")]);
    assert_eq!(editor.edit("ddl.sql", &ddl("INSERT")).rules("ddl.sql"), NONE);
    assert_eq!(editor.edit("job.sql", "SELECT * FROM orders").rules("ddl.sql"), ["wrong-role"]);
    assert_eq!(editor.edit("job.sql", "SELECT * FROM other").rules("ddl.sql"), NONE);
}

#[test]
fn files_come_change_and_go_on_disk() {
    let mut editor = Editor::new(&[]);
    assert_eq!(editor.edit("job.sql", JOB).rules("job.sql"), NONE);
    editor.write("ddl.sql", &ddl("COPY_BULK_LOAD"));
    editor.report_change_on_disk("ddl.sql");
    assert_eq!(editor.rules("job.sql"), ["binary-bulk-load"]);
    editor.write("ddl.sql", &ddl("COPY_STREAM"));
    assert_eq!(editor.edit("job.sql", JOB).rules("job.sql"), NONE);
    editor.write("ddl.sql", &ddl("COPY_BULK_LOAD"));
    editor.report_change_on_disk("ddl.sql");
    assert_eq!(editor.rules("job.sql"), ["binary-bulk-load"]);
    editor.delete("ddl.sql");
    editor.report_change_on_disk("ddl.sql");
    assert_eq!(editor.rules("job.sql"), NONE);
}

#[test]
fn settings_are_followed_whether_or_not_the_editor_watches_them() {
    let job = sink(", 'sink.write-mode' = '${MODE}', 'team' = 'a'");
    let mut editor = Editor::new(&[("prod.env", "MODE=fast")]);
    assert_eq!(editor.edit("job.sql", &job).rules("job.sql"), ["unknown-key"]);
    editor.write("hologres-with.toml", "extra-keys = ['team']\nenv-file = ['prod.env']");
    editor.report_change_on_disk("hologres-with.toml");
    assert_eq!(editor.rules("job.sql"), ["invalid-value"]);
    editor.write("prod.env", "MODE=INSERT");
    assert_eq!(editor.edit("job.sql", &job).rules("job.sql"), NONE);
    editor.write("hologres-with.toml", "\nvvr = 'new'");
    assert!(editor.edit("job.sql", &job).rules("job.sql")[0].contains("hologres-with.toml:2:7"));
    editor.write("hologres-with.toml", "exclude = ['job.sql']");
    assert_eq!(editor.edit("job.sql", &job).rules("job.sql"), NONE);
    editor.delete("hologres-with.toml");
    assert_eq!(editor.edit("job.sql", &job).rules("job.sql"), ["unknown-key"]);
}

#[test]
fn a_document_need_not_be_a_file_of_the_project() {
    let mut editor = Editor::new(&[(".gitignore", "scratch"), ("scratch/a.sql", "")]);
    for name in ["untitled:Untitled-1", "scratch/a.sql", "new/folder/b.sql", "c.hql"] {
        assert_eq!(
            editor.edit(name, &sink(", 'team' = 'a'")).rules(name),
            ["unknown-key"],
            "{name}"
        );
    }
}

#[test]
fn a_program_is_checked_once_it_holds_sql() {
    let mut editor = Editor::new(&[("ddl.sql", &ddl("COPY_BULK_LOAD"))]);
    assert_eq!(editor.edit("job.py", "print('a')").rules("job.py"), NONE);
    assert_eq!(
        editor.edit("job.py", &format!("t.execute_sql({JOB:?})")).rules("job.py"),
        ["binary-bulk-load"]
    );
    assert_eq!(editor.edit("job.py", "").rules("job.py"), NONE);
}

#[test]
fn a_malformed_message_ends_nothing() {
    let mut editor = Editor::new(&[]);
    editor.tell("textDocument/didOpen", json!({ "textDocument": 3 }));
    assert_eq!(editor.request("textDocument/hover", json!([])).error.unwrap().code, -32602);
    let beyond = json!({ "line": 99, "character": 99 });
    let params = json!({ "textDocument": { "uri": editor.uri("job.sql") }, "position": beyond });
    assert!(editor.ask("textDocument/hover", params.clone()).is_null());
    assert!(editor.edit("job.sql", &sink("")).ask("textDocument/hover", params).is_null());
}

/// Replaces whole rows of `orders`, and fills one column of them.
fn writer(column: &str) -> String {
    let job = sink(", 'sink.on-conflict-action' = 'INSERT_OR_REPLACE'");
    job.replace("n INT", &format!("{column} INT"))
}

#[test]
fn jobs_that_share_only_a_hologres_table_are_judged_together() {
    let mut editor = Editor::new(&[("a.sql", ""), ("b.sql", &writer("b"))]);
    assert_eq!(editor.edit("a.sql", &writer("a")).rules("a.sql"), ["shared-row-nulled"]);
    assert_eq!(editor.edit("b.sql", &writer("a")).rules("a.sql"), NONE);
}

fn texts() -> Vec<String> {
    let queries = ["", JOB, "SELECT * FROM orders", "SELECT * FROM v", "SELECT * FROM ${t}"];
    let definitions = [
        "CREATE TEMPORARY VIEW v AS SELECT * FROM orders",
        "CREATE TEMPORARY TABLE v WITH ('sink.copy.format' = 'binary') LIKE orders",
    ];
    let tables = [ddl("INSERT"), ddl("COPY_BULK_LOAD"), writer("a"), writer("b")];
    queries.into_iter().chain(definitions).map(str::to_owned).chain(tables).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_edits_the_editor_shows_what_check_finds(
        edits in prop::collection::vec((0..4_usize, prop::sample::select(texts()), any::<bool>()), 1..12),
    ) {
        let names = ["a.sql", "b.sql", "c.sql", "sub/d.sql"];
        let [mut editor, saved] = [(); 2].map(|()| Editor::new(&names.map(|name| (name, ""))));
        let mut is_open = [false; 4];
        for (index, text, is_typed) in edits {
            // Two writes may get the same time, so the length must differ.
            let text = text + &" ".repeat(fs::read(editor.path(names[index])).unwrap().len());
            saved.write(names[index], &text);
            is_open[index] = is_typed;
            if is_typed {
                editor.edit(names[index], &text);
            } else {
                editor.write(names[index], &text);
                editor.close(names[index]);
                editor.report_change_on_disk(names[index]);
            }
            let project = Project::open(&[saved.path("")], &Flags::default()).unwrap();
            let findings = hologres_project::check(&project).findings;
            for (name, _) in names.iter().zip(is_open).filter(|(_, is_open)| *is_open) {
                let of_file = findings.iter().filter(|it| project.path(it.location.file).ends_with(name));
                let rules: Vec<_> = of_file.map(|it| it.diagnostic.rule).collect();
                prop_assert_eq!(editor.rules(name), rules);
            }
        }
    }
}
