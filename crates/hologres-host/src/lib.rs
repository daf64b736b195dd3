//! Finds the Flink SQL in Java, Kotlin, Scala, Python and Markdown. It does no I/O.

mod language;
mod markdown;
mod pipeline;
mod program;
mod signs;

use hologres_sql::source::{FileKind, Notes, Source, Variables};

pub use language::Language;
pub use pipeline::is_cdc_pipeline;
pub use signs::may_hold_sql;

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
