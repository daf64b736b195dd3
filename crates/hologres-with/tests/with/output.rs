use std::path::PathBuf;

use hologres_sql::syntax::parse;
use hologres_with::{CreateTable, SinkBuilder, hologres_with};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::builders::sink;

#[test]
fn only_the_four_accessors_reveal_a_secret() {
    let builder = sink().unlisted("new.token", "hunter2");
    let clause = builder.clone().build().unwrap();
    assert_eq!(clause.get("password"), Some("hunter2"));
    assert!(clause.redacted().ends_with("'password' = '******', 'new.token' = '******')"));
    let misspelt = SinkBuilder::new().pairs([("pasword", "hunter2"), ("retry-count", "hunter2")]);
    let error = misspelt.build().unwrap_err();
    let shown = format!("{builder:#?} {clause:#?} {error} {error:?} {:?}", error.findings());
    assert!(!shown.contains("hunter2"), "{shown}");
}

#[test]
fn clauses_are_equal_however_they_were_made() {
    let literal = hologres_with!(sink {
        endpoint = "e", dbname = "d", tablename = "t", username = "u", password = "hunter2",
    });
    assert_eq!(literal, sink().build().unwrap());
    assert_ne!(literal, sink().password("other").build().unwrap());
}

/// Pieces that mean something to Flink's lexer, and text that is hard to encode.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "'", "''", "\"", "`", "\\", "\\'", "\\u0027", "--", "//", "/*", "*/", "/*+", "/***/", ";",
        ",", ")", "=", "U&", " ", "\n", "\r", "\t", "\0", "\u{1a}", "\u{feff}", "表", "，", "’",
        "😀",
    ];
    let piece = prop_oneof![4 => select(pieces.to_vec()).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

/// This also writes its cases into any folder that `FLINK_SAMPLE` names, for Flink's own parser to confirm.
#[test]
fn any_text_is_read_back_as_written() {
    let mut runner = TestRunner::deterministic();
    let (mut statements, mut expected) = (String::new(), String::new());
    for _ in 0..500 {
        let (key, value, password) = (awkward_text(), awkward_text(), awkward_text())
            .new_tree(&mut runner)
            .unwrap()
            .current();
        let builder = sink().password(format!("p{password}")).unlisted(&format!("k{key}"), value);
        let (table, hint) = (builder.clone().build().unwrap(), builder.build_hint().unwrap());
        let name = format!("n{key}").replace(['\n', '\r'], "");
        let statement = CreateTable::new(&name).column(&name, "INT").primary_key([&name]);
        let statement = statement.with(&table).unwrap().to_sql();
        for (sql, clause) in [
            (statement.strip_suffix(';').unwrap().to_owned(), table.clone()),
            (format!("CREATE TABLE t (id INT) {}", table.to_sql()), table),
            (format!("SELECT * FROM t {}", hint.to_sql()), hint),
        ] {
            let written: Vec<_> = clause.iter().collect();
            let job = parse(&sql);
            let entries = job.lists.iter().flat_map(|list| &list.options.entries);
            let read: Vec<_> = entries.map(|it| (&*it.key.text, &*it.value.text)).collect();
            assert_eq!(read, written, "{sql:?}");
            statements += &format!("{sql};\n");
            expected += &format!("{}\n", json!(written));
        }
    }
    if let Some(folder) = std::env::var_os("FLINK_SAMPLE").map(PathBuf::from) {
        std::fs::write(folder.join("sample.sql"), statements).unwrap();
        std::fs::write(folder.join("sample.jsonl"), expected).unwrap();
    }
}
