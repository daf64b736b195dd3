//! Types jobs character by character, and asks for completion, hover and actions at each step.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::editor::Editor;
use crate::{sink, table};

const SECRET: &str = "hunter2";

/// Each has mistakes, so that there is something to compare at the end.
fn samples() -> Vec<(&'static str, String)> {
    let job =
        sink(",\r\n  'mutatetype'＝'insertorupdate', -- 订单 😀\n  'sink.write-mod' = 'it''s',")
            .replace("${secret_values.key}", SECRET);
    let queries = "CREATE CATALOG wh WITH ('type' = 'hologres', 'dbname' = 'shop');
CREATE TEMPORARY TABLE `表` WITH ('source.binlog' = 'maybe') LIKE shared (OVERWRITING OPTIONS);
ALTER TABLE wh.shop.a RESET ('async');
INSERT INTO wh.shop.a /*+ OPTIONS('async' = 'true') */ SELECT id, SUM(n) FROM `表` o
JOIN shared FOR SYSTEM_TIME AS OF PROCTIME() s ON o.id = s.id GROUP BY id;";
    let hint = "INSERT INTO shared /*+ OPTIONS('sink.copy.format' = 'csv', 'retry-count' = '▯') */ VALUES (1, 2);";
    let with = |slot| hint.replace('▯', slot);
    vec![
        ("job.sql", job),
        ("job.sql", queries.to_owned()),
        (
            "job.sql",
            with("{{ n }}")
                .replace(", 'retry", "{% if a %}, 'retry")
                .replace("') */", "'{% endif %}) */"),
        ),
        ("Job.java", format!("env.executeSql(\"{}\\n\"); // \\u8868", with("\" + n + \""))),
        (
            "Job.java",
            r#"TableDescriptor.forConnector("hologres").option("asynk", n).build();"#.to_owned(),
        ),
        ("Job.kt", format!("env.executeSql(\"\"\"\n  {}\n\"\"\".trimIndent())", with("${n}"))),
        ("Job.scala", format!("env.executeSql(s\"\"\"\n  |{}\n\"\"\".stripMargin)", with("$n"))),
        ("job.py", format!("t.execute_sql(f\"{}\")  # it's", with("{n}"))),
        ("job.md", format!("# Flink\n\n```sql\n{}\n```\n", with("3"))),
    ]
}

/// Types `typed` between two texts. The outcome must be that of opening the whole.
fn type_in(name: &str, [before, typed, after]: [&str; 3]) -> usize {
    let shared = table("shared", "");
    let files = [("shared.sql", &*shared)];
    let mut editor = Editor::new(&files);
    editor.edit(name, &format!("{before}▮{after}"));
    for key in typed.chars() {
        editor.press(key);
        let completions = editor.list("completion");
        if let Some(item) = completions.first() {
            editor.text_after(&json!([item["textEdit"]]));
        }
        for action in editor.list("codeAction").iter().filter(|it| !it["edit"].is_null()) {
            editor.text_after(&action["edit"]["changes"][editor.uri(name).as_str()]);
        }
        let (hover, found) = (editor.at_cursor("hover"), editor.diagnostics(name));
        // Only a panic gives an error without a rule.
        assert!(found.iter().all(|it| it["code"].is_string() || it["severity"] == 3), "{found:?}");
        let is_whole = before.is_empty() && after.is_empty();
        assert!(
            !is_whole || !json!([hover, found]).to_string().contains(SECRET),
            "{hover} {found:?}"
        );
    }
    let whole = [before, typed, after].concat();
    let seen = |editor: &mut Editor| -> Vec<_> {
        editor.diagnostics(name).iter().map(|it| json!([it["range"], it["message"]])).collect()
    };
    let found = seen(&mut editor);
    assert_eq!(found, seen(Editor::new(&files).edit(name, &whole)), "{whole}");
    found.len()
}

#[test]
fn from_start_to_end() {
    for (name, text) in samples() {
        assert!(type_in(name, ["", &text, ""]) > 0, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn into_the_middle_and_with_slips(
        (name, text) in prop::sample::select(samples()),
        at: prop::sample::Index,
        length in 1..30_usize,
        slips in "['\"`(),;=/*+${}%\\\\\n，表😀-]{0,3}",
    ) {
        let start = text.floor_char_boundary(at.index(text.len()));
        let end = text.floor_char_boundary(start + length);
        type_in(name, [&text[..start], &(slips + &text[start..end]), &text[end..]]);
    }
}
