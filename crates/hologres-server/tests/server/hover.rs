use hologres_catalog::REFERENCE;
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{sink, table};

fn hover(editor: &mut Editor) -> String {
    editor.at_cursor("hover")["contents"]["value"].as_str().unwrap().to_owned()
}

#[test]
fn a_key_and_a_value_show_the_reference_in_the_editors_language() {
    for (locale, code) in [("en", "en"), ("zh-cn", "zh-CN"), ("pt-br", "pt-BR"), ("fr", "en")] {
        let language = hologres_project::language(code).unwrap();
        let prose = language.prose("sink.write-mode").unwrap();
        let mut editor = Editor::with(&[], json!({ "locale": locale }));
        let key = hover(editor.edit("job.sql", &sink(", 'sink.wr▮ite-mode' = 'copy_stream'")));
        assert!(key.starts_with(&format!("**sink.write-mode**\n\n{}", prose.summary)), "{key}");
        let value = hover(editor.edit("job.sql", &sink(", 'sink.write-mode' = 'copy▮_stream'")));
        let meaning = prose.meaning("COPY_STREAM").unwrap();
        assert_eq!(value, format!("`COPY_STREAM`: {meaning}\n\n---\n\n{key}"));
    }
}

#[test]
fn the_settings_can_choose_the_language() {
    let mut editor = Editor::new(&[("hologres-with.toml", "lang = 'ja'")]);
    let summary = REFERENCE.language("ja").unwrap().prose("retry-count").unwrap().summary;
    assert!(hover(editor.edit("job.sql", &sink(", '▮retry-count' = '3'"))).contains(summary));
}

#[test]
fn a_table_shows_what_it_does_and_no_secret() {
    let ddl = table("orders", ", 'sink.write-mode' = 'COPY_STREAM'")
        .replace("${secret_values.key}", "hunter2");
    let mut editor = Editor::new(&[("ddl.sql", &ddl)]);
    let at_use = hover(editor.edit("job.sql", "INSERT INTO ord▮ers VALUES (1, 2);"));
    assert!(
        at_use.contains("sink") && at_use.contains("`sink.write-mode = COPY_STREAM`"),
        "{at_use}"
    );
    let at_definition = hover(editor.edit("ddl.sql", &ddl.replace("TABLE ", "TABLE ▮")));
    assert_eq!(at_definition.replace("line ", "ddl.sql:"), at_use);
    let at_password = hover(editor.edit("ddl.sql", &ddl.replace("hunter2", "▮hunter2")));
    assert!(!at_use.contains("hunter2") && !at_password.contains("hunter2"));
}

#[test]
fn a_table_leads_to_its_definition() {
    let catalog = "CREATE CATALOG wh WITH ('type' = 'hologres');";
    let mut editor =
        Editor::new(&[("ddl.sql", &format!("{catalog}\n/* 😀 */ {}", table("orders", "")))]);
    for (job, line, start, end) in [
        ("SELECT * FROM ▮orders", 1, 32, 38),
        ("CREATE TEMPORARY TABLE copy LIKE orders▮", 1, 32, 38),
        ("SELECT * FROM wh.shop.it▮ems", 0, 15, 17),
    ] {
        let [start, end] = [start, end].map(|column| json!({ "line": line, "character": column }));
        let found = editor.edit("job.sql", job).at_cursor("definition");
        let path = |uri: lsp_types::Url| uri.to_file_path().unwrap().canonicalize().unwrap();
        assert_eq!(
            path(found["uri"].as_str().unwrap().parse().unwrap()),
            path(editor.uri("ddl.sql"))
        );
        assert_eq!(found["range"], json!({ "start": start, "end": end }), "{job}");
    }
}

#[test]
fn a_file_without_hologres_gets_no_answers() {
    let job =
        "CREATE TABLE k (id INT) WITH ('connector' = 'jdbc', 'password' = 'p',); SELECT * FROM k";
    let mut editor = Editor::new(&[]);
    for (offset, _) in job.char_indices() {
        editor.edit("job.sql", &format!("{}▮{}", &job[..offset], &job[offset..]));
        assert_eq!(
            [editor.at_cursor("hover"), editor.at_cursor("definition")],
            [Value::Null, Value::Null]
        );
        assert_eq!(editor.list("codeAction").len() + editor.rules("job.sql").len(), 0);
    }
}
