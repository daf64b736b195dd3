//! Finds the Flink SQL in Java, Kotlin, Scala, Python and Markdown. It does no I/O.

mod language;
mod markdown;
mod pipeline;
mod program;

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use hologres_sql::source::{FileKind, Notes, Source, Variables};

pub use language::Language;
pub use pipeline::is_cdc_pipeline;

/// Whether a file is worth [`extract`]: it names Hologres or Flink, or calls Flink with SQL.
pub fn may_hold_sql(bytes: &[u8]) -> bool {
    const SIGNS: [&str; 10] = [
        "ologres",
        "flink",
        "Flink",
        "'connector'",
        "executeSql",
        "execute_sql",
        "sqlQuery",
        "sql_query",
        "InsertSql",
        "insert_sql",
    ];
    static SEARCH: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(SIGNS).expect("ten words are within every limit"));
    SEARCH.is_match(bytes)
}

/// The Flink SQL of a file, as one job.
pub fn extract(language: Language, text: String, variables: &Variables) -> Source {
    let mut notes = Notes::default();
    let (kind, scripts) = match language {
        Language::Markdown => (FileKind::Document, markdown::scripts(&text, &mut notes)),
        _ => {
            let kind = FileKind::Host { comment_opener: language.comment_opener() };
            (kind, program::scripts(language, &text, &mut notes))
        }
    };
    Source::embedded(text, kind, scripts, notes, variables)
}
