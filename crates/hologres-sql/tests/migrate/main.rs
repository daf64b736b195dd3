//! The migration of generated projects, and of small ones that each make one point.

mod examples;
mod jobs;
mod properties;
mod runtimes;

use std::path::PathBuf;
use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_sql::migrate::{Migrated, Note, Request, Verdict, migrate};
use hologres_sql::model::{self, Model};
use hologres_sql::source::Source;
use hologres_sql::{File, FileId, Links, Settings, apply};

/// Resolves texts as the files `0.sql`, `1.sql` and so on of one folder.
fn with_model<T>(
    texts: &[impl AsRef<str>],
    settings: &Settings,
    read: impl FnOnce(&Model<'_>, &Links) -> T,
) -> T {
    let settings = Arc::new(settings.clone());
    let file = |(id, text): (usize, &str)| {
        File::new(FileId(id), format!("{id}.sql"), Source::new(text.into()), Arc::clone(&settings))
    };
    let files: Vec<_> = texts.iter().map(AsRef::as_ref).enumerate().map(file).collect();
    let outline = |file: &File| {
        let outline = model::alone(&CATALOG, file).jobs.remove(0).outline;
        (PathBuf::from("/jobs").join(&file.name), outline)
    };
    let outlines: Vec<_> = files.iter().map(outline).collect();
    let links = Links::new(&Vec::from_iter(outlines.iter().map(|(path, it)| (&**path, it))));
    read(&model::resolve(&CATALOG, &Vec::from_iter(&files), &links), &links)
}

struct Run {
    results: Vec<Migrated>,
    /// The texts afterwards.
    texts: Vec<String>,
}

impl Run {
    fn new(texts: &[impl AsRef<str>], settings: &Settings, request: &Request<'_>) -> Self {
        let results = with_model(texts, settings, |model, links| migrate(model, links, request));
        let mut texts: Vec<_> = texts.iter().map(|it| it.as_ref().to_owned()).collect();
        for result in &results {
            if let Verdict::Changed(change) = &result.verdict {
                texts[result.file.0] = apply(&texts[result.file.0], &change.edits);
            }
        }
        Self { results, texts }
    }

    fn notes(&self) -> impl Iterator<Item = &Note> {
        self.results.iter().flat_map(|it| &it.notes)
    }

    fn is_refused(&self) -> bool {
        self.results.iter().any(|it| it.verdict == Verdict::Refused)
    }
}
