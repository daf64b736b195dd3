//! `explain` and `completions`.

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_scan::rule_names;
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
fn an_unknown_name_gets_the_nearest() {
    Folder::new().run("explain mutatetyp").code(2).stderr_eq(str![[r#"
error: `mutatetyp` is no option or rule; did you mean `mutatetype`?

"#]]);
}

#[test]
fn completions_offer_the_keys() {
    let script = Folder::new().transcript("completions bash");
    assert!(script.contains("--deny-warnings") && script.contains("sink.write-mode"));
}
