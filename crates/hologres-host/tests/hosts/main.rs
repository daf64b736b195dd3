//! Finds SQL in hosts and templates, and writes edits back.

mod edits;
mod hostile;
mod rendered;
mod samples;

use hologres_host::{Language, extract};
use hologres_sql::source::{Source, Variables};

/// The source of a file with this name.
fn read(name: &str, text: &str) -> Source {
    match Language::of(name.as_ref()) {
        Some(language) => extract(language, text.into(), &Variables::new()),
        None => Source::new(text.into()),
    }
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(14);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
