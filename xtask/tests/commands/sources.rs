//! Each mistake in `docs-src` is named with its place, and an error changes no file.

use crate::checkout::{Checkout, Run, files};

const AMENDMENTS: &str = "docs-src/amendments.toml";
const RULES: &str = "docs-src/rules.toml";
const ENGLISH: &str = "docs-src/en/options.md";
const JAPANESE: &str = "docs-src/ja/options.md";
const EDITION: &str = "docs-src/vendor/id.md";

const RETRIES: &str = "| `retry-count` | general | integer | no | `10` |";
const RULING: &str = "[[ruling]]\nname = \"retries\"\nkeys = [\"retry-count\"]\ntopic = \"default\"\n\
    is = \"7\"\noverrules = [\"10\"]\nreason = \"So.\"\n";

#[track_caller]
pub(crate) fn refused(checkout: &Checkout) -> Run {
    let before = files(checkout.path());
    let run = checkout.run(&["generate"]);
    run.fails_with(": error: ");
    assert!(files(checkout.path()) == before);
    run
}

/// Unfinished work lets `generate` finish, and fails `generate --check`.
#[track_caller]
pub(crate) fn warns(checkout: &Checkout, message: &str) {
    let run = checkout.run(&["generate"]);
    run.says(message);
    run.succeeds();
    checkout.run(&["generate", "--check"]).fails_with(message);
}

#[test]
fn a_contradiction_takes_a_ruling_and_not_a_majority() {
    let checkout = Checkout::with_sources();
    let at = checkout.replace(EDITION, RETRIES, &RETRIES.replace("10", "7"));
    let run = refused(&checkout);
    run.says(&format!(
        "{at}: error: the sources contradict each other on the default of `retry-count`"
    ));
    for part in ["id says 7", "ja says 10", "pt-BR says 10", "keys = [\"retry-count\"]"] {
        run.says(part);
    }

    checkout.append(AMENDMENTS, RULING, 1);
    checkout.run(&["catalog"]).succeeds();
    let catalog = checkout.catalog();
    let mut options = catalog["options"].as_array().unwrap().iter();
    assert_eq!(options.find(|it| it["key"] == "retry-count").unwrap()["default"], "7");

    // The ruling weighed 7 against 10, and says nothing on a third claim.
    checkout.replace(EDITION, &RETRIES.replace("10", "7"), &RETRIES.replace("10", "8"));
    refused(&checkout).says("in place of the ruling `retries`");
}

#[test]
fn mistakes_in_an_edition() {
    let cases = [
        ("`10`", "in prose", "the sources contradict each other on the default"),
        (
            "integer",
            "float",
            "expected string or boolean or integer or long or enum, found `float`",
        ),
        ("`retry-count`", "retry-count", "expected one key in backticks"),
        ("`retry-count`", "`retry_count`", "differ only in case or punctuation"),
        (
            "`retry-count` | general | integer",
            "`pace` | general | enum",
            "no edition lists its values",
        ),
        (
            "`retry-count` | general | integer",
            "`pace` | general | boolean",
            "is given the value `10`",
        ),
        ("`retry-count`", "`dbname`", "`dbname` already has a row"),
    ];
    for (old, new, message) in cases {
        let checkout = Checkout::with_sources();
        let at = checkout.replace(EDITION, RETRIES, &RETRIES.replace(old, new));
        let run = refused(&checkout);
        run.says(message);
        run.says(&at);
    }
}

#[test]
fn mistakes_in_our_own_files() {
    let fact = "[[fact]]\nkeys = [\"cache\"]\nsecret = true\nsources = []\nreason = \"So.\"\n";
    let rule = "[[rule]]\nname = \"fresh\"\nsources = []\nsubjects = [\"cache is LRU\"]\n\
        requires = [[\"async is true\"]]\nbad = []\ngood = []\n";
    let cases = [
        (AMENDMENTS, RULING.replace("\"7\"", "\"10\""), 3, "no edition needs the ruling `retries`"),
        (
            AMENDMENTS,
            RULING.replace("retry-count", "retry-cuont"),
            3,
            "there is no option `retry-cuont`; did you mean `retry-count`?",
        ),
        (
            AMENDMENTS,
            RULING.replace("default", "type"),
            5,
            "this ruling cannot be applied; `is` must be one of",
        ),
        (AMENDMENTS, RULING.replace("reason = \"So.\"", ""), 1, "missing field `reason`"),
        (
            AMENDMENTS,
            RULING.replace("retries", "closed-set"),
            2,
            "`ruling.closed-set` is already defined",
        ),
        (AMENDMENTS, RULING.replace("So.", "…"), 7, "`reason` is not filled in yet"),
        (AMENDMENTS, RULING.replace("retries", "…"), 2, "`name` is not filled in yet"),
        (AMENDMENTS, fact.replace("So.", " "), 5, "`reason` is not filled in yet"),
        (AMENDMENTS, fact.replace("secret", "secert"), 3, "unknown field `secert`"),
        (AMENDMENTS, fact.replace("cache", "zork.*"), 2, "no option matches `zork.*`"),
        (AMENDMENTS, fact.replace("true", "tru e"), 3, ""),
        ("docs-src/ja/strings.toml", "[fresh]\nword = ' '\n".into(), 2, "`fresh.word` is empty"),
        (RULES, rule.replace("LRU", "LFU"), 4, "`cache` has no value `LFU`"),
        (RULES, rule.replace("async is", "async ="), 5, "cannot read `async = true`"),
        (RULES, rule.replace("fresh", "unknown-key"), 2, "the name `unknown-key` is taken"),
        (RULES, rule.replace("requires =", "#"), 2, "the rule `fresh` needs exactly one of"),
        (
            ENGLISH,
            "## `retry-cuont`\n\nSo.\n".into(),
            1,
            "there is no option `retry-cuont`; did you mean",
        ),
        (ENGLISH, "## `cache`\n\nSo.\n".into(), 1, "`cache` has a second section"),
        (ENGLISH, "## cache\n\nSo.\n".into(), 1, "a heading must be one option's key"),
        (JAPANESE, "`sink.write-mood` を参照。\n".into(), 1, "`sink.write-mood` looks like a key"),
        (
            "docs-src/de/strings.toml",
            "[rule]\nset = \"gesetzt\"\n".into(),
            2,
            "`rule.set` lacks the slot `{key}`",
        ),
        ("docs-src/de/strings.toml", "[rule]\nset = 1\n".into(), 2, "`rule.set` must be a string"),
    ];
    for (file, text, line, message) in cases {
        let checkout = Checkout::with_sources();
        let at = checkout.append(file, &text, line);
        refused(&checkout).says(&format!("{at}: error: {message}"));
    }
}

#[test]
fn mistakes_in_several_files_are_named_in_one_run() {
    let checkout = Checkout::with_sources();
    let places = [
        checkout.replace(EDITION, RETRIES, &RETRIES.replace("general", "sideways")),
        checkout.append(AMENDMENTS, "[[ruling\n", 1),
        checkout.append(RULES, "= 1\n", 1),
        checkout.append(ENGLISH, "## `zork`\n\nSo.\n", 1),
        checkout.append(JAPANESE, "## zork\n", 1),
    ];
    let run = refused(&checkout);
    places.iter().for_each(|at| run.says(&format!("{at}: error: ")));
    assert_eq!(run.stderr.matches(": error: ").count(), places.len(), "{}", run.stderr);
}

#[test]
fn an_emptied_file_is_named() {
    for file in [EDITION, AMENDMENTS, "docs-src/en/strings.toml"] {
        let checkout = Checkout::with_sources();
        checkout.write(file, "");
        refused(&checkout).says(file);
    }
}

#[test]
fn missing_prose_is_unfinished_work() {
    let checkout = Checkout::with_sources();
    checkout.replace(
        EDITION,
        RETRIES,
        &format!("| `pace` | sink | long | no | `1` | | 0 |\n{RETRIES}"),
    );
    warns(&checkout, &format!("{ENGLISH}: warning: `pace` has no prose"));
    let at = checkout.append(ENGLISH, "## `pace`\n\nWhat the option does, in one sentence.\n", 1);
    refused(&checkout).says(&format!("{at}: error: the prose of `pace` is still the form"));

    let checkout = Checkout::with_sources();
    checkout.replace(ENGLISH, "- `verify-full`:", "\nAlso:");
    warns(&checkout, "warning: the value `verify-full` of `connection.ssl.mode` has no meaning");
}
