//! Edits of the SQL, as they are written into the file.

use hologres_sql::source::{Source, Variables};
use hologres_sql::{Edit, Span, apply};

use crate::read;

/// The file after each `old` of its SQL became `new`. A `|` in `old` marks where `new` is inserted.
fn edit(source: &Source, changes: &[(&str, &str)]) -> Option<String> {
    let mut edits = Vec::new();
    for (old, new) in changes {
        let text = old.replace('|', "");
        assert!(source.sql().contains(&text), "no {text} in {}", source.sql());
        for (start, _) in source.sql().match_indices(&text) {
            let inserted = old.find('|').map(|at| Span::new(start + at, start + at));
            edits.push(Edit::new(inserted.unwrap_or(Span::new(start, start + text.len())), *new));
        }
    }
    edits.sort();
    Some(apply(source.original(), &source.to_original_edits(&edits)?))
}

#[test]
fn a_concatenation_gains_and_loses_whole_literals() {
    let java = r#"env.executeSql("CREATE TABLE t WITH ("
    + "'gone' = '" + gone + "',"
    + "'old' = '" + rows + "'"
    + ")");"#;
    let changes = [
        ("'gone' = '${?1}',", ""),
        ("'old' = '${?2}'", "'new' = '${?2}'"),
        ("'|)", r#",'a' = '"\'"#),
    ];
    let expected = r#"env.executeSql("CREATE TABLE t WITH ("
    + "'new' = '" + rows + "',"
    + "'a' = '\"\\'"
    + ")");"#;
    assert_eq!(edit(&read("A.java", java), &changes).unwrap(), expected);
}

#[test]
fn lines_keep_their_margin_and_their_ends() {
    let scala =
        "executeSql(s\"\"\"WITH (\r\n  | 'a' = '1',\r\n  | 'b' = '2'\r\n  |)\"\"\".stripMargin)"
            .replace("WITH", "CREATE TABLE t WITH");
    let edited =
        edit(&read("A.scala", &scala), &[(" 'a' = '1',\r\n", ""), ("'2'|", ",\n 'c' = '${c}'")]);
    assert_eq!(
        edited.unwrap(),
        scala.replace("'b' = '2'", "'c' = '$${c}'").replace("'a' = '1'", "'b' = '2'")
    );
}

#[test]
fn a_descriptor_gains_and_loses_calls() {
    let python = "TableDescriptor.for_connector('hologres') \\\n  .option('gone', x) \\\n  .option('old', rows) \\\n  .option('mode', 'a') \\\n  .build()";
    let changes =
        [("'gone' = '${?3}',\n  ", ""), ("'old'", "'new'"), ("'a'", "'B',\n  'more' = 'c'")];
    let expected = "TableDescriptor.for_connector('hologres') \\\n  .option('new', rows) \\\n  .option('mode', 'B') \\\n  .option('more', 'c') \\\n  .build()";
    let source = read("a.py", python);
    assert_eq!(edit(&source, &changes).unwrap(), expected);
    assert_eq!(edit(&source, &[("'${?4}'", "'5'")]), None);
    assert_eq!(edit(&source, &[("\n|)", ", 'late' = '1'")]), None);
}

#[test]
fn what_is_computed_is_neither_converted_nor_copied() {
    let source = read(
        "A.java",
        r#"executeSql(String.format("CREATE TABLE t WITH ('a' = '%s', 'b' = '1')", a))"#,
    );
    assert_eq!(edit(&source, &[("'${?1}'", "'x'")]), None);
    assert_eq!(edit(&source, &[("'1'", "'${?1}'")]), None);
    // The other arguments would move up a slot.
    assert_eq!(edit(&source, &[("'a' = '${?1}', ", "")]), None);
    assert_eq!(
        edit(&source, &[("'1'", "'5%'")]).unwrap(),
        source.original().replace("'1'", "'5%%'")
    );

    let filled = Source::with_variables(
        "SET 'a' = '$A'".into(),
        &Variables::from([("A".into(), "old".into())]),
    );
    assert_eq!(edit(&filled, &[("'old'", "'new'")]), None);
    assert_eq!(edit(&filled, &[("old", "new")]), None);
    assert_eq!(edit(&filled, &[("'a' = 'old'", "'b' = 'old'")]).unwrap(), "SET 'b' = '$A'");
}

#[test]
fn what_a_literal_cannot_spell_is_refused() {
    let source = read("A.kt", r#"executeSql("""SET 'a' = '1'""")"#);
    assert_eq!(edit(&source, &[("1", "${a}")]), None);
}

#[test]
fn shared_text_changes_everywhere_or_not_at_all() {
    let source =
        read("a.sql", "x := 'a' = '1';\nCREATE TABLE t WITH (${x});\nCREATE TABLE u WITH (${x} );");
    assert_eq!(edit(&source, &[("'a'", "'b'")]).unwrap(), source.original().replace("'a'", "'b'"));
    assert_eq!(edit(&source, &[("'a' = '1' )", "'b' = '1' )")]), None);
    let added = edit(&source, &[("'1'|)", ", 'b' = '2'")]);
    assert_eq!(added.unwrap(), source.original().replace("${x})", "${x}, 'b' = '2')"));
}

#[test]
fn each_branch_takes_its_own_additions() {
    let text =
        "CREATE TABLE t WITH ('a' = '1',\n{% if x %}'b' = '2'{% else %}'b' = '3'{% endif %})";
    let edited = edit(
        &read("a.sql", text),
        &[("'a'", "'A'"), ("'2'|", ", 'c' = '4'"), ("'3'|", ", 'c' = '5'")],
    );
    let expected = "CREATE TABLE t WITH ('A' = '1',\n{% if x %}'b' = '2', 'c' = '4'{% else %}'b' = '3', 'c' = '5'{% endif %})";
    assert_eq!(edited.unwrap(), expected);
}

#[test]
fn no_option_is_added_where_it_may_be_left_out() {
    let source = read("a.sql", "CREATE TABLE t WITH ('a' = '1'{% if x %}, 'b' = '2' {% endif %})");
    assert_eq!(edit(&source, &[("'2'|", ", 'c' = '3'")]), None);
    let added = edit(&source, &[("'1'|", ", 'c' = '3'")]);
    assert_eq!(added.unwrap(), source.original().replace("'1'", "'1', 'c' = '3'"));
}
