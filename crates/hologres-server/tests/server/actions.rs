use serde_json::Value;

use crate::editor::Editor;
use crate::sink;

#[track_caller]
fn find(editor: &mut Editor, title: &str) -> Value {
    let actions = editor.list("codeAction");
    let found = actions.iter().find(|it| it["title"].as_str().unwrap().starts_with(title));
    found.unwrap_or_else(|| panic!("{actions:#?}")).clone()
}

/// The text after the action, which must leave no finding.
#[track_caller]
fn after(name: &str, text: &str, title: &str) -> String {
    let mut editor = Editor::new(&[]);
    let action = find(editor.edit(name, text), title);
    let text = editor.text_after(&action["edit"]["changes"][editor.uri(name).as_str()]);
    assert_eq!(editor.edit(name, &text).rules(name), [""; 0], "{text}");
    text
}

#[test]
fn a_fix_mends_its_finding() {
    let fixed = sink(", /* 😀 */ 'retry-count' = '3'");
    assert_eq!(after("job.sql", &sink(", /* 😀 */ 'retry-▮cuont' = '3'"), "Fix: "), fixed);
    let kotlin = |job: &str| format!("val sql = {job:?}").replace('$', r"\$");
    assert_eq!(
        after("Job.kt", &kotlin(&sink(", /* 😀 */ 'retry-▮cuont' = '3'")), "Fix: "),
        kotlin(&fixed)
    );
}

#[test]
fn fixing_all_makes_no_guess() {
    let both = after("job.sql", &sink("，'retry-count' = '3',"), "Make all safe");
    assert_eq!(both.replace(' ', ""), sink(",'retry-count' = '3'").replace(' ', ""));
    let actions =
        Editor::new(&[]).edit("job.sql", &sink(", 'retry-▮cuont' = '3'")).list("codeAction");
    assert!(actions.iter().all(|it| it["kind"] == "quickfix" && it["isPreferred"].is_null()));
}

#[test]
fn an_allow_comment_allows_in_every_language() {
    let job = sink(",\n  'team.▮owner' = 'billing'");
    let allowed = sink(",\n  -- hologres-with: allow(unknown-key)\n  'team.owner' = 'billing'");
    assert_eq!(after("job.sql", &job, "Allow `unknown-key`"), allowed);
    let windows = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(after("job.sql", &windows(&job), "Allow"), windows(&allowed));

    let pieces: Vec<_> = job.lines().map(|line| format!("\"{line} \"")).collect();
    let margin = job.replace('\n', "\n    |");
    let builder = "t = (TableDescriptor.for_connector('hologres')\n  .option('endpoint', a).option('dbname', b)\n  \
        .option('tablename', c).option('username', d).option('password', e)\n  .option('team.▮owner', 'x').build())";
    for (name, text) in [
        ("job.md", format!("- Run:\n\n  ```sql\n  {}```\n", job.replace('\n', "\n  "))),
        ("Job.java", format!("class Job {{ String sql = {}; }}", pieces.join("\n + "))),
        ("Job.scala", format!("val sql = \"\"\"{margin}\"\"\".stripMargin")),
        ("job.py", format!("sql = {}", pieces.join(" \\\n"))),
        ("job.py", builder.to_owned()),
    ] {
        assert!(after(name, &text, "Allow").contains("hologres-with: allow(unknown-key)"));
    }
}

#[test]
fn an_old_key_offers_the_whole_migration() {
    let migrated =
        after("job.sql", &sink(", 'mutate▮type' = 'insertorupdate'"), "Migrate this file");
    assert!(migrated.contains("'sink.on-conflict-action' = 'INSERT_OR_UPDATE'"), "{migrated}");
    assert!(migrated.contains("'sink.delete-strategy' = 'IGNORE_DELETE'"), "{migrated}");
    assert_eq!(Editor::new(&[]).edit("job.sql", &sink("▮")).list("codeAction").len(), 0);
}

#[test]
fn a_refused_migration_says_why() {
    let mut editor = Editor::new(&[]);
    let action = find(editor.edit("job.sql", &sink(", 'mutate▮type' = 'sometimes'")), "Show why");
    assert!(action["edit"].is_null());
    editor.ask("workspace/executeCommand", action["command"].clone());
    assert!(editor.messages[0].starts_with("Line 3: "), "{:?}", editor.messages);
}
