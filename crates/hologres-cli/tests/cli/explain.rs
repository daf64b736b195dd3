//! `explain` and `completions`.

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_sql::rule_names;
use snapbox::str;

use crate::folder::Folder;

#[test]
fn every_name_has_an_entry_with_no_slot_left_open() {
    let options = CATALOG.options.iter().map(|option| option.key);
    let names = options.chain(CATALOG.legacy.iter().map(|old| old.key)).chain(rule_names(&CATALOG));
    let folder = Folder::new();
    for (name, language) in names.zip(REFERENCE.languages.iter().cycle()) {
        let entry = folder.transcript(&format!("explain {name} --lang {}", language.code));
        assert!(entry.starts_with(name) && entry.lines().count() > 3, "{entry}");
        let mut prose = entry.split('`').step_by(2).flat_map(str::lines);
        assert!(prose.all(|line| !line.replace("${", "").contains('{')), "{entry}");
    }
}

#[test]
fn a_rule_has_its_reason_its_sources_and_its_examples() {
    Folder::new().run("explain binary-bulk-load --lang en").code(0).stdout_eq(str![[r#"
binary-bulk-load

`sink.copy.format = binary` or `sink.copy.format = binaryrow` is not allowed when `sink.write-mode` is `COPY_BULK_LOAD` or `COPY_BULK_LOAD_ON_CONFLICT`

  Severity: error
  Reason: a bulk load sends its rows as text only
  Sources: the vendor's options page

Reported
  -- the table is a sink
  'sink.write-mode' = 'COPY_BULK_LOAD_ON_CONFLICT',
  'sink.copy.format' = 'binary'

Accepted
  -- the table is a sink
  'sink.write-mode' = 'COPY_BULK_LOAD_ON_CONFLICT',
  'sink.copy.format' = 'text'

"#]]);
}

#[test]
fn an_old_key_has_its_conversions() {
    let entry = Folder::new().transcript("explain IGNOREDELETE --lang zh");
    assert!(
        entry.contains("`ignoredelete = true` → `sink.delete-strategy = IGNORE_DELETE`"),
        "{entry}"
    );
}

#[test]
fn other_words_are_searched_for() {
    let folder = Folder::new();
    for (words, key) in [
        ("sink.wirte-mode", "sink.write-mode"),
        ("重试次数", "retry-count"),
        ("pool size", "connection.pool.size"),
    ] {
        let found = folder.transcript(&format!("explain {words}"));
        assert!(found.starts_with(&format!("  {key}: ")), "{found}");
    }
    folder.run("explain qqqqqqqq").code(2).stderr_eq(str![[r#"
error: `qqqqqqqq` is no option or rule; `hologres-with explain` lists them

"#]]);
}

#[test]
fn completions_offer_the_keys() {
    let script = Folder::new().transcript("completions bash");
    assert!(script.contains("--deny-warnings") && script.contains("sink.write-mode"));
}
