//! Text that is half typed, scrambled or built to be costly.

use hologres_sql::{Edit, Span, apply};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{read, samples, seeded};

const NAMES: [&str; 6] = ["a.java", "a.kt", "a.scala", "a.py", "a.md", "a.sql"];

/// Every place maps into the file, and every edit that is accepted can be made.
fn holds_together(name: &str, text: &str) {
    let source = read(name, text);
    let places: Vec<_> = source.sql().char_indices().map(|(offset, _)| offset).step_by(7).collect();
    for pair in places.windows(2) {
        let span = Span::new(pair[0], pair[1]);
        let original = source.to_original(span);
        assert!(text.get(original.range()).is_some(), "{original:?} in {text}");
        assert!(
            source
                .to_sql(original.start)
                .is_none_or(|offset| source.sql().is_char_boundary(offset))
        );
        for new in ["", "'表'"] {
            if let Some(edits) = source.to_original_edits(&[Edit::new(span, new)]) {
                apply(text, &edits);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn scrambled_samples_hold_together(
        sample: Index,
        name in proptest::option::weighted(0.2, proptest::sample::select(&NAMES[..])),
        changes in prop::collection::vec((any::<Index>(), 0..40_usize, r#"["'\\(){}\[\]$%#+=.,;`/*<表\n]{0,3}"#), 1..6),
    ) {
        let samples = samples::all();
        let (own_name, text) = sample.get(&samples);
        let mut text = text.clone();
        for (place, length, new) in changes {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &new);
        }
        holds_together(name.unwrap_or(own_name), &text);
    }
}

#[test]
fn a_file_may_end_anywhere() {
    for (name, text) in samples::all() {
        for (end, _) in text.char_indices().step_by(3) {
            assert!(read(&name, &text[..end]).sql().len() <= 4 * end + 200);
        }
    }
}

#[test]
fn nesting_and_doubling_stay_in_bounds() {
    let table = "CREATE TABLE t WITH ('connector' = 'hologres', 'a' = 'b')";
    let texts = [
        format!("{}\"{table}\"{}", "(".repeat(20_000), ")".repeat(20_000)),
        "f\"{s\"${".repeat(5_000),
        "\"%s\" % ".repeat(5_000),
        format!("a = \"{table} \";\n{}executeSql(a);", "a = \" \" + a + a;\n".repeat(200)),
        format!("a := {table};\n{}${{a}};", "a := ${a}${a};\n".repeat(200)),
        format!("SELECT {}", "{% if a %}(".repeat(5_000)),
        format!(
            "SELECT {}",
            (0..500).map(|n| format!("{{% if a{n} %}}1{{% endif %}}")).collect::<String>()
        ),
    ];
    for text in &texts {
        for name in NAMES {
            assert!(
                read(name, text).sql().len() < 32 * text.len() + (2 << 20),
                "{name}: {}",
                &text[..40]
            );
        }
    }
    assert_eq!(read("a.java", &texts[0]).unread().len(), 1);
}
