//! The parser, the model and the checker, on whole texts.

mod jobs;
mod literals;
mod model;
mod projects;
mod properties;
mod rules;
mod secrets;

use std::path::Path;
use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_sql::model::Model;
use hologres_sql::source::Source;
use hologres_sql::{Diagnostic, File, FileId, Links, Settings, check};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

/// The six required options of a table, on one line.
const CONNECTION: &str = "'connector' = 'hologres', 'dbname' = 'shop', 'tablename' = 'orders', \
    'username' = '${id}', 'password' = '${key}', 'endpoint' = 'holo.example.com:80'";

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn file(text: &str) -> File {
    File::alone(&text.replace("@connection", CONNECTION), Settings::default())
}

fn findings(file: &File) -> Vec<Diagnostic> {
    check::check(&hologres_sql::model::alone(&CATALOG, file))
}

/// Resolves files, given by path and text, as one project.
fn with_project<T>(texts: &[(&str, &str)], read: impl FnOnce(&Model<'_>) -> T) -> T {
    let parse = |(index, (path, text)): (usize, &(&str, &str))| {
        let source = Source::new(text.replace("@connection", CONNECTION));
        File::new(FileId(index), (*path).to_owned(), source, Arc::default())
    };
    let files: Vec<_> = texts.iter().enumerate().map(parse).collect();
    let outline = |file| hologres_sql::model::alone(&CATALOG, file).jobs.remove(0).outline;
    let outlines: Vec<_> = files.iter().map(outline).collect();
    let links =
        Links::new(&texts.iter().map(|it| Path::new(it.0)).zip(&outlines).collect::<Vec<_>>());
    read(&hologres_sql::model::resolve(&CATALOG, &files.iter().collect::<Vec<_>>(), &links))
}
