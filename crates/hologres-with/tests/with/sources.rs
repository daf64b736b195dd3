//! What the crate and the documents say is what their sources say.

use hologres_catalog::REFERENCE;
use hologres_core::{Catalog, OptionSpec, Reference};
use hologres_with::CATALOG;

#[test]
fn the_statics_equal_the_catalog_file() {
    let file = serde_json::from_str(include_str!("../../../../catalog/hologres.json")).unwrap();
    let file: &'static serde_json::Value = Box::leak(Box::new(file));
    // The file does not hold the index from options to rules.
    let options = CATALOG.options.iter().map(|&option| OptionSpec { subject_of: None, ..option });
    let compiled = Catalog { options: Vec::from_iter(options).leak(), ..CATALOG };
    assert!(<Catalog as serde::Deserialize>::deserialize(file).unwrap() == compiled);
    assert!(<Reference as serde::Deserialize>::deserialize(file).unwrap() == REFERENCE);
}

/// The bodies of the code blocks in one language.
fn blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = markdown.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
    let blocks: Vec<_> = fenced.filter(|(info, _)| *info == language).map(|it| it.1).collect();
    assert!(!blocks.is_empty(), "no {language} block");
    blocks
}

#[test]
fn the_readme_shows_a_real_error() {
    let readme = include_str!("../../../../README.md");
    let program = include_str!("../ui/readme.rs");
    let program = program.replace("fn main() {\n", "").replace("\n    ", "\n");
    assert!(program.contains(blocks(readme, "rust,compile_fail")[0]));
    let error = include_str!("../ui/readme.stderr").replace("tests/ui/readme.rs", "src/main.rs");
    assert_eq!(blocks(readme, "text")[0], error);
}

#[test]
fn the_manual_quotes_the_real_sources() {
    let manual = include_str!("../../../../docs-src/manual/sources.md");
    let sources = concat!(
        include_str!("../../../../docs-src/amendments.toml"),
        include_str!("../../../../docs-src/rules.toml"),
        include_str!("../../../../docs-src/en/options.md"),
    );
    for block in [blocks(manual, "toml"), blocks(manual, "markdown")].concat() {
        assert!(sources.contains(block), "{block}");
    }
}
