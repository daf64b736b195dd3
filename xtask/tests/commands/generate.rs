//! The committed output is what the sources give, and `generate --check` notices when it is not.

use std::fs;

use crate::checkout::{CATALOG, Checkout, Run, files, project, xtask};

#[test]
fn the_committed_output_is_not_stale() {
    let run = Run::of(xtask(&project()).args(["generate", "--check"]));
    // Unfinished prose fails the check too, but with warnings, and is no reason to fail a test.
    assert!(!run.stderr.contains(": error: "), "{}", run.stderr);
    assert!(run.is_success || run.stderr.contains(": warning: "), "{}", run.stderr);
}

#[test]
fn the_check_names_every_stale_file_and_writes_nothing() {
    let checkout = Checkout::with_sources();
    checkout.run(&["generate"]).succeeds();
    let fresh = files(checkout.path());
    checkout.replace(CATALOG, "\"format\": 1", "\"format\": 0");
    checkout.write("generated/rust/src/orphan.rs", "");
    fs::remove_file(checkout.path().join("generated/rust/src/lib.rs")).unwrap();
    let stale = files(checkout.path());

    let run = checkout.run(&["generate", "--check"]);
    run.fails_with("catalog/hologres.json: error: the file is stale");
    run.says("-  \"format\": 0,\n    +  \"format\": 1,");
    run.says("generated/rust/src/lib.rs: error: the file is missing");
    run.says("generated/rust/src/orphan.rs: error: nothing generates this file");
    assert!(files(checkout.path()) == stale);

    checkout.run(&["generate"]).succeeds();
    assert!(files(checkout.path()) == fresh);
}

#[test]
fn a_checkout_with_crlf_and_byte_order_marks_gives_the_same_output() {
    let checkout = Checkout::with_sources();
    checkout.run(&["generate"]).succeeds();
    for (name, contents) in files(checkout.path()) {
        let Ok(text) = String::from_utf8(contents) else { continue };
        let mark = if name.starts_with("docs-src") { "\u{feff}" } else { "" };
        checkout.write(name, format!("{mark}{}", text.replace("\r\n", "\n").replace('\n', "\r\n")));
    }
    checkout.run(&["generate"]).says("every file is up to date");
}

#[test]
fn the_check_shows_one_changed_value_once() {
    let checkout = Checkout::with_sources();
    checkout.run(&["generate"]).succeeds();
    checkout.replace("docs-src/en/options.md", "## `dbname`\n\n", "## `dbname`\n\nFresh. ");
    let run = checkout.run(&["generate", "--check"]);
    run.fails_with("generated/site/en/index.html: error: the file is stale");
    assert_eq!(run.stderr.matches("Fresh.").count(), 1, "{}", run.stderr);
    assert!(run.stderr.lines().filter(|it| it.starts_with(' ')).count() <= 25, "{}", run.stderr);
}

#[test]
fn later_stages_name_a_broken_catalog() {
    let checkout = Checkout::with_sources();
    let at = checkout.replace(CATALOG, "\"options\": [", "\"options\": ]");
    for stage in ["codegen", "site"] {
        checkout.run(&[stage]).fails_with(&format!("{at}: error: this is not JSON"));
    }
}

#[test]
fn later_stages_refuse_a_catalog_that_makes_no_sense() {
    let cases = [
        ("/options/6/default", "twelve", "but is given the value `twelve`"),
        ("/options/6/ident", "a b", "must be ASCII and start with a letter"),
        ("/rules/0/subjects/0/key", "zork", "names `zork`, which is no option"),
        ("/legacy/0/replaced_by/0", "zork", "names `zork`, which is no option"),
        ("/legacy/0/key", "cache", "`cache` is both an option and an old key"),
        ("/conversions/0/new/0/1", "zork", "in a conversion, "),
        ("/conversions/0/old/0/0", "zork", "names `zork`, which is no old key"),
        ("/languages/1/code", "../up", "`../up` is no language tag"),
        ("/languages/1/strings/0/0", "zork", "not in the order of their ids"),
    ];
    let checkout = Checkout::with_sources();
    let sound = checkout.catalog();
    for (pointer, value, message) in cases {
        let mut catalog = sound.clone();
        *catalog.pointer_mut(pointer).expect(pointer) = value.into();
        checkout.write(CATALOG, catalog.to_string());
        for stage in ["codegen", "site"] {
            checkout.run(&[stage]).fails_with(message);
        }
    }
    assert!(!checkout.path().join("generated").exists());
}

#[test]
fn a_catalog_that_is_older_than_its_sources_is_not_published() {
    let (checkout, publish) = (Checkout::with_sources(), ["site", "--out", "public"]);
    checkout.replace("docs-src/en/options.md", "## `dbname`\n\n", "## `dbname`\n\nFresh. ");
    checkout.run(&publish).fails_with("error: the catalog is older than docs-src");
    assert!(!checkout.path().join("public").exists());

    checkout.run(&["catalog"]).succeeds();
    checkout.replace(CATALOG, "Fresh.", "By hand.");
    checkout.run(&publish).says("warning: the catalog was edited by hand");
    assert!(checkout.read("public/en/index.html").unwrap().contains("By hand."));
}
