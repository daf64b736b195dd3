use hologres_with::{SinkBuilder, SourceBuilder, keys};

use crate::builders::rules;
use crate::connections::SHOP;

#[test]
fn dotted_quoted_and_nested_keys_mean_the_same() {
    let expected = "/*+ OPTIONS('sink.insert.batch-size' = '512', 'sink.write-mode' = 'INSERT') */";
    let builders: [SinkBuilder; 4] = [
        toml::from_str("sink.insert.batch-size = 512\nsink.write-mode = 'insert'").unwrap(),
        toml::from_str("'sink.insert.batch-size' = '512'\n'sink.write-mode' = 'INSERT'").unwrap(),
        toml::from_str("[sink]\ninsert = { batch-size = 512 }\nwrite-mode = 'INSERT'").unwrap(),
        serde_json::from_str(
            r#"{"sink": {"insert.batch-size": 512, "write-mode": "INSERT"}, "dbname": null}"#,
        )
        .unwrap(),
    ];
    for builder in builders {
        assert_eq!(builder.build_hint().unwrap().to_sql(), expected);
    }
}

#[test]
fn code_overrides_the_file() {
    let builder: SinkBuilder = toml::from_str("retry-count = 1").unwrap();
    assert_eq!(builder.retry_count(2).build_hint().unwrap().value(keys::RETRY_COUNT), Some(2));
}

#[test]
fn one_key_twice_is_a_duplicate() {
    let builder: SinkBuilder =
        toml::from_str("sink.write-mode = 'INSERT'\n'sink.write-mode' = 'COPY_STREAM'").unwrap();
    assert_eq!(rules(&builder.build_hint().unwrap_err()), ["duplicate-option"]);
}

#[test]
fn values_that_lose_their_spelling_need_quotes() {
    for (key, value) in [
        ("tablename", "2026_01"),
        ("password", "0xBEEF"),
        ("password", "1e3"),
        ("dbname", "true"),
        ("table_property.shard_count", "0o17"),
        ("hologres.server.version", "3.10"),
        ("startTime", "2026-03-01 15:30:00"),
        ("vvr", "11.10"),
        ("hologres", "3"),
        ("unlisted.new-key", "1_0"),
    ] {
        let error = toml::from_str::<SourceBuilder>(&format!("{key} = {value}")).unwrap_err();
        assert_eq!(error.message(), format!("put the value of `{key}` in quotes"));
    }
    assert_eq!(
        toml::from_str::<SourceBuilder>("dbname = ['a']").unwrap_err().message(),
        "invalid type: sequence, expected a string, a whole number or a boolean for `dbname`"
    );
}

#[test]
fn a_fraction_or_a_misspelt_key_is_left_to_the_checker() {
    let builder: SinkBuilder = toml::from_str("retry-count = 1.0\ntablnam = 1").unwrap();
    assert_eq!(rules(&builder.build_hint().unwrap_err()), ["invalid-value", "unknown-key"]);
}

#[test]
fn a_file_gives_settings_and_unlisted_keys() {
    let text = r#"
        vvr = "11.3"
        hologres = "3.2"
        primary_key = true
        allow = ["copy-format-without-copy"]
        unset = ["retry-count", "new.key"]
        "hologres.server.version" = "3.2"
        sink.copy.format = "binaryrow"
        unlisted = { sink.newer_key = "4" }
    "#;
    let build =
        |text: &str| toml::from_str::<SinkBuilder>(text).unwrap().defaults(&SHOP).build_hint();
    assert_eq!(rules(&build(text).unwrap_err()), ["binary-row-version"]);
    let clause = build(&text.replace("binaryrow", "text")).unwrap();
    let keys = ["retry-count", "new.key", "hologres.server.version", "sink.newer_key"];
    assert_eq!(keys.map(|key| clause.get(key)), [None, None, Some("3.2"), Some("4")]);
    assert_eq!(clause.warnings(), []);
}
