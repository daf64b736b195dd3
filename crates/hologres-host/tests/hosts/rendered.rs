//! Random jobs, written in each style of literal, against the same jobs as plain SQL.

use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_sql::source::Source;
use hologres_sql::{Diagnostic, Edit, File, FileId, Span, apply, check, model};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::{read, seeded};

/// What a program computes. The plain job has a variable there.
const HOLE: &str = "${hole}";

/// A way to write a string: `before`, the literals with `between` them, and `after`.
#[derive(Debug, Clone, Copy)]
struct Style {
    file: &'static str,
    before: &'static str,
    /// Closes a literal and opens the next. Empty where there is only one.
    between: &'static str,
    after: &'static str,
    hole: &'static str,
    spelling: &'static [(char, &'static str)],
}

const ESCAPES: [(char, &str); 3] = [('\n', "\\n"), ('"', "\\\""), ('\\', "\\\\")];

macro_rules! styles {
    ($($file:literal $before:literal $between:literal $after:literal $hole:literal $spelling:expr;)*) => {
        &[$(Style {
            file: $file, before: $before, between: $between, after: $after, hole: $hole, spelling: &$spelling
        }),*]
    };
}

const STYLES: &[Style] = styles! {
    "A.java" "env.executeSql(\"" "\" /* 表 */\n\t+ \"" "\");" "\" + a.b(\"'\") + \"" ESCAPES;
    "A.java" "env.executeSql(\"" "\" +\r\n  \"" "\");" "\" + a + \"" [ESCAPES[0], ESCAPES[1], ESCAPES[2], ('表', "\\u8868"), ('\'', "\\'")];
    "A.java" "String a = \"\"\"\n  " "" "\"\"\";" "\"\"\" + b + \"\"\"\n" [('\n', "\n  "), ESCAPES[2]];
    "A.java" "env.executeSql(String.format(\"" "\"\n + \"" "\", a, b));" "%s" [('\n', "%n"), ('%', "%%"), ESCAPES[1], ESCAPES[2]];
    "A.java" "env.executeSql(new StringBuilder().append(\"" "\")\n  .append(\"" "\").toString());" "\").append(a).append(\"" ESCAPES;
    "A.java" "var a = new StringBuilder();\na.append(\"" "\");\na.append(\"" "\");" "\" + b + \"" ESCAPES;
    "A.kt" "val a = \"" "\" +\n  \"" "\"" "${b[\"}\"]}" [ESCAPES[0], ESCAPES[1], ESCAPES[2], ('$', "\\$")];
    "A.kt" "env.executeSql(\"\"\"\n  " "" "\"\"\".trimIndent())" "${b}" [('\n', "\n  "), ('$', "${'$'}")];
    "A.kt" "env.executeSql(\"\"\"\n  |" "" "\"\"\".trimMargin())" "${b}" [('\n', "\r\n  |"), ('$', "${'$'}")];
    "A.scala" "env.executeSql(s\"\"\"" "" "\"\"\".stripMargin)" "${b}" [('\n', "\n   |"), ('$', "$$"), ESCAPES[2]];
    "A.scala" "val a = raw\"\"\"" "" "\"\"\"" "${b}" [('$', "$$")];
    "a.py" "env.execute_sql(\n  f\"" "\"  # it's\n  f\"" "\")" "{a['b']!r}" [ESCAPES[0], ESCAPES[1], ESCAPES[2], ('{', "{{"), ('}', "}}")];
    "a.py" "a = '" "'\na += '" "'" "' + b + '" [ESCAPES[0], ('\'', "\\'"), ESCAPES[2]];
    "a.py" "env.execute_sql(r'''" "" "\n''' % values)" "%(a)s" [('%', "%%")];
    "a.py" "env.execute_sql(\"\"\"" "" "\"\"\".format(a=b))" "{a}" [('{', "{{"), ('}', "}}"), ESCAPES[2]];
    "a.sql" "{# it's #}{% set a = 1 %}" "{# 表 #}" "" "{{ a('b') }}" [];
    "a.sql" "%flink.ssql(type=update)\n" "" "\n%md\nit's" "${hole}" [];
};

/// Right and wrong options, and values with each character that some host escapes.
const OPTIONS: [&str; 12] = [
    "'sink.write-mod' = 'INSERT'",
    "'sink.insert.batch-size' = '2k'",
    "'sink.on-conflict-action' = '${hole}'",
    "'jdbcRetryCount' = '${hole}'",
    "'source.scan.fetch-size' = '64'",
    "'retry-count' = '3' 'connection.pool.size' = '2'",
    "'connection.pool.name' = '表 \"a\" \\ 5% {x y} ${b} $1'",
    "/* 表 */ 'sink.deduplication.enabled' = 'yes'",
    "'retry-count' = '1'",
    "'sink.copy.format' = 'binary', 'sink.write-mode' = 'COPY_BULK_LOAD'",
    "'password' = 'it''s'",
    "${hole}",
];

const ACCOUNT: [&str; 5] = [
    "'endpoint' = '${hole}'",
    "'dbname' = 'd'",
    "'tablename' = '表'",
    "'username' = '${id}'",
    "'password' = '${hole}'",
];

fn job() -> impl Strategy<Value = String> {
    let options = subsequence(&OPTIONS[..], 0..5).prop_shuffle();
    let query = select(&["", "INSERT INTO t VALUES (1)", "SELECT id FROM t"][..]);
    (subsequence(&ACCOUNT[..], 4..=5), options, select(&[", ", ",\n  "][..]), query).prop_map(
        |(account, options, comma, query)| {
            let list = [account, options].concat().join(comma);
            format!("CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'hologres', {list}\n);\n{query}")
        },
    )
}

/// The file, and where in it each byte of the job is. A new literal starts after each of `cuts`.
fn render(job: &str, style: Style, cuts: &[usize]) -> (String, Vec<usize>) {
    let (mut file, mut places) = (style.before.to_owned(), Vec::new());
    while let Some(character) = job[places.len()..].chars().next() {
        let is_hole = job[places.len()..].starts_with(HOLE);
        let length = if is_hole { HOLE.len() } else { character.len_utf8() };
        places.resize(places.len() + length, file.len());
        match style.spelling.iter().find(|(plain, _)| *plain == character) {
            _ if is_hole => file += style.hole,
            Some((_, spelled)) => file += spelled,
            None => file.push(character),
        }
        if cuts.contains(&places.len()) && !"${".contains(character) {
            file += style.between;
        }
    }
    (file + style.after, places)
}

fn checked(source: Source) -> (Source, Vec<Diagnostic>) {
    let file = File::new(FileId(0), String::new(), source, Arc::default());
    let found = check::check(&model::alone(&CATALOG, &file));
    (file.into_source(), found)
}

/// The SQL without white space, and with all unknown parts alike.
fn essence(sql: &str) -> String {
    let mut parts = sql.split("${?");
    let first = parts.next().unwrap().to_owned();
    let sql = parts.fold(first, |sql, part| sql + HOLE + part.split_once('}').unwrap().1);
    sql.split(|next: char| next.is_whitespace() || next == ';').collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn findings_are_those_of_the_plain_job(
        job in job(),
        style in select(STYLES),
        cuts in prop::collection::vec(1..400_usize, 0..12),
    ) {
        let (file, places) = render(&job, style, &cuts);
        let (source, found) = checked(read(style.file, &file));
        prop_assert_eq!(essence(source.sql()), essence(&job), "{}", file);

        let facts = |it: &Diagnostic, place| (it.rule, it.severity, it.key.clone(), place);
        let found: Vec<_> = found.iter().map(|it| facts(it, source.to_original(it.place.span).start)).collect();
        let (_, expected) = checked(Source::new(job));
        let expected: Vec<_> = expected.iter().map(|it| facts(it, places[it.place.span.start])).collect();
        prop_assert_eq!(found, expected, "{}", file);
    }

    #[test]
    fn an_edited_file_holds_the_edited_sql(
        job in job(),
        style in select(STYLES),
        cuts in prop::collection::vec(1..400_usize, 0..12),
        added in select(&[", 'a' = 'b', 'c' = 'd'", ",\n  'a' = '5% {x y}'"][..]),
    ) {
        let (file, _) = render(&job, style, &cuts);
        let source = read(style.file, &file);
        let sql = source.sql();
        let [start, end] = [sql.find("'connector'").unwrap(), sql.find("'hologres'").unwrap() + 10];
        let edits = [Edit::new(Span::new(start, start + 11), "'renamed'"), Edit::new(Span::new(end, end), added)];
        let edited = apply(&file, &source.to_original_edits(&edits).unwrap());
        // Without a connector, only this says that the strings are Flink's.
        let edited = edited + if style.file.ends_with("sql") { "" } else { "\nflink" };
        prop_assert_eq!(essence(read(style.file, &edited).sql()), essence(&apply(sql, &edits)), "{}", edited);
    }
}
