//! The SQL that is found in each file of `samples`, and what a source knows beside it.

use std::fs;
use std::path::Path;

use hologres_host::{is_cdc_pipeline, may_hold_sql};
use hologres_sql::Span;
use hologres_sql::source::{Source, Variables};
use snapbox::{Data, assert_data_eq};

use crate::read;

pub(crate) fn all() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hosts/samples");
    let sample = |path: &Path| {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        (name, fs::read_to_string(path).unwrap().replace("\r\n", "\n"))
    };
    let mut samples: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| sample(&entry.unwrap().path())).collect();
    samples.sort();
    samples
}

/// What was found, without blank lines.
fn found(source: &Source) -> String {
    let lines = source.sql().lines().map(str::trim_end).filter(|line| !line.is_empty());
    let unread = source
        .unread()
        .iter()
        .map(|span| format!("-- not read: {}\n", &source.original()[span.range()]));
    lines.map(|line| format!("{line}\n")).chain(unread).collect()
}

fn span_of(text: &str, part: &str) -> Span {
    let start = text.find(part).unwrap();
    Span::new(start, start + part.len())
}

#[test]
fn each_sample_gives_its_sql() {
    let report: String = all()
        .iter()
        .map(|(name, text)| format!("---- {name}\n{}", found(&read(name, text))))
        .collect();
    assert!(!report.contains("planted"));
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hosts/samples.txt");
    assert_data_eq!(report, Data::read_from(&expected, None).raw());
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    for (name, text) in all() {
        let saved = read(&name, &format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let words = |source: &Source| {
            found(source).replace('\u{feff}', "").split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(words(&saved), words(&read(&name, &text)), "{name}");
    }
}

#[test]
fn lone_carriage_returns_and_odd_spaces_hide_no_statement() {
    let scala = "executeSql(s\"\"\"\r  |CREATE\u{a0}TABLE $t\r  |(id INT)\"\"\".stripMargin)";
    assert_eq!(found(&read("A.scala", scala)), "CREATE\u{a0}TABLE ${?1}\n(id INT)\n;\n");
    assert_eq!(found(&read("a.md", "text\r\r```sql\rSELECT 1\r```\r")), "SELECT 1\n;\n");
}

#[test]
fn plain_sql_is_not_copied() {
    let source = Source::new("SELECT '${secret}', '{\"a\":{\"b\":1}}', 'BASIC$me', 7 % 2;".into());
    assert!(std::ptr::eq(source.sql(), source.original()));
}

#[test]
fn branches_exclude_each_other() {
    let source = read(
        "a.sql",
        "SELECT 'a' {% if x %}, 'b'{% else %}, 'c'{% endif %}; SELECT 1{% if y %}, 'd'{% endif %}",
    );
    let [a, b, c, d] = ["'a'", "'b'", "'c'", "'d'"].map(|part| span_of(source.sql(), part));
    assert!(
        source.are_exclusive(b, c) && !source.are_exclusive(a, b) && !source.are_exclusive(b, d)
    );
    assert!(source.is_conditional(d) && !source.is_conditional(a));
    let again = source.sql().rfind("'a'").unwrap();
    assert!(
        source.is_repeat(Span::new(again, again + 3))
            && !source.is_repeat(a)
            && !source.is_repeat(c)
    );
}

#[test]
fn values_are_filled_in_only_where_they_can_be_hidden() {
    let variables = Variables::from([("A".into(), "it's".into()), ("E".into(), String::new())]);
    let text = "-- $A\nSET '${A}' = 'x${A}$A ${A:-no} ${E:-so} ${B}' ${A}; SET 'e' = '${E}'";
    let source = Source::with_variables(text.into(), &variables);
    assert_eq!(
        source.sql(),
        "-- ${A}\nSET '${A}' = 'xit''sit''s it''s ${E:-so} ${B}' ${A}; SET 'e' = ''"
    );
    assert_eq!(source.variable_at(span_of(source.sql(), "'xit")), Some("A"));
    assert_eq!(source.variable_at(span_of(source.sql(), "'${A}'")), None);
    assert_eq!(source.variable_at(span_of(source.sql(), "= ''")), Some("E"));
}

#[test]
fn an_allow_comment_covers_its_line_the_next_one_or_a_statement() {
    let text = "a(); // hologres-with: 1\n// hologres-with: 2\nb(\"x\"\n  // hologres-with: 3\n  + \"y\" + z\n);\nc(); // other";
    let source = read("A.java", text);
    let covered = source
        .allow_comments()
        .iter()
        .map(|&comment| &text[source.allow_scope(comment).unwrap().range()]);
    let statement = &text[text.find("b(").unwrap()..text.find("\nc(").unwrap()];
    assert_eq!(covered.collect::<Vec<_>>(), ["a(); // hologres-with: 1", statement, "+ \"y\" + z"]);
}

#[test]
fn files_are_told_by_a_few_words() {
    assert!(
        may_hold_sql(b"env.executeSql(query)") && !may_hold_sql(b"statement.execute(\"SELECT 1\")")
    );
    for sink in
        ["sink:\r\n  # it\r\n  type: 'Hologres' # here", "\u{feff}sink: {name: a, type: hologres}"]
    {
        assert!(is_cdc_pipeline(sink), "{sink}");
    }
    for other in [
        "shop:\n  dev:\n    type: hologres",
        "sink:\n  type: kafka\nother:\n  type: hologres",
        "sink:\n#  type: hologres",
    ] {
        assert!(!is_cdc_pipeline(other), "{other}");
    }
}
