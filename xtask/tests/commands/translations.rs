//! From `translate` to `translated`: what is missing, still English or stale is named.

use crate::checkout::{Checkout, files};
use crate::sources::{refused, warns};

const ENGLISH: &str = "docs-src/en/options.md";
const JAPANESE: &str = "docs-src/ja/options.md";
const MESSAGES: &str = "docs-src/de/messages.toml";

/// The text of a string in the catalog, by language and id.
fn string(checkout: &Checkout, code: &str, id: &str) -> Option<String> {
    let catalog = checkout.catalog();
    let language = catalog["languages"].as_array()?.iter().find(|it| it["code"] == code)?;
    let found = language["strings"].as_array()?.iter().find(|it| it[0] == id)?;
    Some(found[1].as_str()?.to_owned())
}

fn lines_about(checkout: &Checkout, folder: &str) -> Vec<String> {
    let run = checkout.run(&["catalog"]);
    assert!(run.is_success, "{}", run.stderr);
    run.stderr.lines().filter(|it| it.starts_with(folder)).map(str::to_owned).collect()
}

#[test]
fn a_translation_is_stale_until_it_is_marked_current() {
    let (checkout, heading) = (Checkout::with_sources(), "## `dbname`\n\n");
    checkout.replace(ENGLISH, heading, &format!("{heading}Something new. "));
    let at = checkout.replace(JAPANESE, heading, heading);
    let message = format!("{at}: warning: the English of `dbname` has changed");
    warns(&checkout, &message);

    checkout.run(&["translated", "jp"]).fails_with("there is no translation `jp`");
    checkout.run(&["translated", "ja"]).succeeds();
    let run = checkout.run(&["generate"]);
    run.says("run `cargo xtask translated id`");
    assert!(!run.stderr.contains(&message));
}

#[test]
fn a_sixth_language_takes_only_files() {
    let checkout = Checkout::with_sources();
    checkout.write("docs-src/de/strings.toml", "[language]\nname = \"Deutsch\"\n");
    checkout.write("docs-src/de/options.md", "## `dbname`\n\nDie Datenbank.\n");
    warns(&checkout, "docs-src/de/options.md: warning: `tablename` has no prose");
    let page = checkout.read("generated/site/de/index.html").unwrap();
    assert!(page.contains("Die Datenbank.") && page.contains("id=\"tablename\""));
    assert!(checkout.read("generated/site/en/index.html").unwrap().contains("Deutsch"));

    checkout.write("docs-src/de copy/options.md", "");
    refused(&checkout)
        .says("docs-src/de copy: error: a language's folder must be named by its tag");
}

#[test]
fn one_command_writes_all_that_a_new_language_must_translate() {
    let checkout = Checkout::with_sources();
    checkout.write("docs-src/en/start.md", "# Start\n\nInstall the command first.\n");
    checkout.run(&["translate", "en"]).fails_with("English is the original");
    checkout.run(&["translate", "../de"]).fails_with("expected a language tag");
    checkout.run(&["translate", "DE"]).says(MESSAGES);
    let written = files(checkout.path());
    checkout.run(&["translate", "de"]).says("no text is missing");
    assert!(files(checkout.path()) == written);

    // Nothing is missing now, and the copies pass for no translation.
    let lines = lines_about(&checkout, "docs-src/de/");
    let is_expected = |it: &String| it.contains("English is left") || it.contains("not marked");
    assert!(lines.len() <= 6 && lines.iter().all(is_expected), "{lines:#?}");
    let run = checkout.run(&["translated", "de"]);
    run.fails_with("docs-src/de/options.md:5: error: English is left in `connector`");
    run.says("docs-src/de/start.md: error: English is left");
    assert_eq!(checkout.read("docs-src/de/translated.toml"), None);
}

#[test]
fn the_same_command_adds_what_a_language_lacks_and_keeps_the_rest() {
    let checkout = Checkout::with_sources();
    let own = "# Ours.\n[message.list]\nor = '{first} oder {second}' # Kept.\n";
    checkout.write(MESSAGES, own);
    checkout.write("docs-src/de/options.md", "## `dbname`\n\nDie Datenbank.");
    let missing = lines_about(&checkout, "docs-src/de/strings.toml");
    assert!(missing.len() == 1 && missing[0].len() < 400, "{missing:?}");
    assert!(missing[0].ends_with("more; run `cargo xtask translate de`"), "{missing:?}");

    checkout.run(&["translate", "de"]).succeeds();
    let added = "and = \"{first} and {second}\"\n";
    assert!(checkout.read(MESSAGES).unwrap().contains(&format!("{own}{added}")));
    let prose = checkout.read("docs-src/de/options.md").unwrap();
    assert!(prose.starts_with("## `dbname`\n\nDie Datenbank.\n\n## `connector`\n"), "{prose}");
}

#[test]
fn one_paragraph_of_english_is_not_marked_as_translated() {
    let (checkout, heading) = (Checkout::with_sources(), "## `tablename`\n");
    let new = format!("- Something new about\n  this option.\n\n{heading}");
    checkout.replace(ENGLISH, heading, &new);
    checkout.replace(JAPANESE, heading, &new.replace("\n  this", " this"));
    checkout.run(&["translated", "ja"]).fails_with("error: English is left in `dbname`");
}

#[test]
fn messages_are_checked_against_the_english_that_is_compiled_in() {
    let (checkout, id) = (Checkout::with_sources(), "message.list.or");
    checkout.write(MESSAGES, "[message.list]\nor = '{first} oder {second}'\nnor = 'noch'\n");
    warns(&checkout, &format!("{MESSAGES}:3: warning: English has no string `message.list.nor`"));
    assert_eq!(string(&checkout, "de", id).unwrap(), "{first} oder {second}");
    assert_eq!(string(&checkout, "de", "message.list.and"), None);
    assert_eq!(string(&checkout, "en", id), None);

    checkout.replace(MESSAGES, "{second}", "{second|a|b}");
    refused(&checkout).says(&format!("{MESSAGES}:2: error: `{id}` lacks the slot `{{second}}`"));

    // A translation of an earlier English, with other slots, gives way to today's English.
    checkout.write("docs-src/de/translated.toml", format!("[strings]\n'{id}' = '00000000'\n"));
    warns(&checkout, "it now reads: {first} or {second}");
    assert_eq!(string(&checkout, "de", id), None);

    checkout.write("docs-src/en/messages.toml", "[message.list]\nor = '{first} or else'\n");
    refused(&checkout).says("docs-src/en/messages.toml:2: error: `message.list.or` lacks the slot");
}
