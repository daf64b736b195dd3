//! The library as its users call it.

mod builders;
mod config;
mod connections;
mod macros;
mod output;
mod sources;
mod sql;
mod statements;
mod values;

#[test]
fn messages() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*.rs");
}
