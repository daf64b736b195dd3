//! `cargo xtask site`, into a folder that holds other files too.

use std::fs;

use crate::checkout::{CATALOG, Checkout, files};

const PUBLISH: [&str; 3] = ["site", "--out", "public"];

#[test]
fn only_its_own_files_are_replaced_or_removed() {
    let checkout = Checkout::with_sources();
    checkout.write("public/en/notes.txt", "mine");
    checkout.run(&[&PUBLISH[..], &["--base-url", "https://example.com/a"]].concat()).succeeds();
    checkout.write("public/404.html", "mine now");
    fs::remove_file(checkout.path().join("docs-src/manual/speed.md")).unwrap();

    checkout.run(&PUBLISH).succeeds();
    assert_eq!(checkout.read("public/en/notes.txt").unwrap(), "mine");
    assert_eq!(checkout.read("public/404.html").unwrap(), "mine now");
    assert_eq!(checkout.read("public/sitemap.xml"), None);
    assert_eq!(checkout.read("public/manual/speed.html"), None);
}

#[test]
fn a_file_in_the_way_stops_it() {
    let checkout = Checkout::with_sources();
    checkout.write("public/index.html", "mine");
    checkout.run(&PUBLISH).fails_with("index.html: error: this command did not write");
    assert_eq!(files(&checkout.path().join("public")).len(), 1);
}

#[test]
fn no_text_of_the_catalog_becomes_markup() {
    let checkout = Checkout::with_sources();
    let mut catalog = checkout.catalog();
    let attack = "\"><script>a()</script> BASIC$<user_name> [b](javascript:c())";
    for language in catalog["languages"].as_array_mut().unwrap() {
        for prose in language["options"].as_array_mut().unwrap() {
            (prose["summary"], prose["details"]) = (attack.into(), attack.into());
        }
        for string in language["strings"].as_array_mut().unwrap() {
            string[1] = format!("{} {attack}", string[1].as_str().unwrap()).into();
        }
    }
    checkout.write(CATALOG, catalog.to_string());
    checkout.run(&PUBLISH).succeeds();
    for (name, contents) in files(&checkout.path().join("public")) {
        if name.extension().is_some_and(|it| it == "html") {
            let page = String::from_utf8(contents).unwrap();
            let is_markup = |text| page.contains(text);
            assert!(
                !["<script>a", "<user_name>", "\"javascript:"].into_iter().any(is_markup),
                "{name:?}"
            );
        }
    }
    assert!(checkout.read("public/ja/index.html").unwrap().contains("BASIC$&lt;user_name&gt;"));
}

#[test]
fn a_link_to_a_missing_anchor_fails_the_check() {
    let checkout = Checkout::with_sources();
    let links =
        "[a](#here) [b](#nope) [c](index.md#gone) [d](../../generated/site/ja/index.html#cash)";
    checkout.write("docs-src/manual/extra.md", format!("# Extra\n\n## Here\n\n{links}\n"));
    let run = checkout.run(&["generate", "--check"]);
    for (page, anchor) in [("manual/extra", "nope"), ("manual/index", "gone"), ("ja/index", "cash")]
    {
        run.fails_with(&format!("extra.md:5: warning: `{page}.html` has no anchor `#{anchor}`"));
    }
}

#[test]
fn the_repository_is_filled_in_and_the_checker_is_left_out() {
    let checkout = Checkout::with_sources();
    let page = "# Extra\n\n`git clone <this repository's URL>` [a](../../Cargo.toml)\n";
    checkout.write("docs-src/manual/extra.md", page);
    checkout
        .run(&[&PUBLISH[..], &["--repository", "https://example.com/a.git"]].concat())
        .succeeds();
    let page = checkout.read("public/manual/extra.html").unwrap();
    assert!(page.contains("git clone https://example.com/a.git<"));
    assert!(page.contains("\"https://example.com/a/blob/HEAD/Cargo.toml\""));
    assert!(!checkout.read("public/en/rules.html").unwrap().contains("check.html"));
}

#[test]
fn a_retired_value_says_so_on_its_option() {
    let checkout = Checkout::with_sources();
    let amendments = checkout.read("docs-src/amendments.toml").unwrap();
    let retirement = "[[retired]]\nname = 'no-binaryrow'\nkey = 'sink.copy.format'\nvalue = 'binaryrow'\n\
                      vvr = '11.9'\nsuccessor = 'binary'\nsources = ['guide']\nreason = 'it was slow'\n";
    checkout.write("docs-src/amendments.toml", format!("{amendments}\n{retirement}"));
    checkout.run(&["generate"]).succeeds();
    let page = checkout.read("generated/site/en/index.html").unwrap();
    assert!(
        page.contains("data-until=\"11.9\"")
            && page.contains("#no-binaryrow\">Removed in VVR 11.9<")
    );
}
