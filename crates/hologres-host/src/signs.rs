//! The words by which a file is told from the many that have nothing to do with Flink.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

const OF_FLINK: [&str; 10] = [
    "flink",
    "Flink",
    "'connector'",
    "OPTIONS('",
    "executeSql",
    "execute_sql",
    "sqlQuery",
    "sql_query",
    "addInsertSql",
    "add_insert_sql",
];

/// Whether a file is worth reading: it names Hologres or Flink, or hands SQL to Flink.
pub fn may_hold_sql(bytes: &[u8]) -> bool {
    static SEARCH: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let signs = OF_FLINK.into_iter().chain(["hologres", "Hologres"]);
        // Only this kind of match is searched for with vector instructions.
        let search = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(signs);
        search.expect("a dozen words are within every limit")
    });
    let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    is_utf16 || SEARCH.is_match(bytes)
}

/// Whether the queries of a program may be taken for Flink's.
pub(crate) fn is_about_flink(program: &str) -> bool {
    OF_FLINK.iter().any(|sign| program.contains(sign))
}

pub(crate) fn is_test(program: &str) -> bool {
    ["@Test", "def test_", "org.junit", "org.scalatest"].iter().any(|sign| program.contains(sign))
}
