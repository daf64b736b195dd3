//! `hologres-with.toml` and the flags over it.

use snapbox::str;

use crate::folder::Folder;
use crate::sink;

const NEEDS_VVR_11_3: &str = "'sink.write-mode' = 'COPY_BULK_LOAD_ON_CONFLICT'";

#[test]
fn the_nearest_file_counts_and_flags_win() {
    let folder = Folder::new();
    folder.write("hologres-with.toml", "\u{feff}vvr = '11.1'\r\n");
    folder.write("old/deep/job.sql", sink(NEEDS_VVR_11_3));
    folder.write("new/hologres-with.toml", "vvr = 11.10");
    folder.write("new/job.sql", sink(NEEDS_VVR_11_3));
    assert_eq!(folder.findings("", "path"), ["old/deep/job.sql"]);
    assert_eq!(folder.findings("--vvr 11.3", "path"), [""; 0]);
    assert_eq!(folder.findings("--config hologres-with.toml new", "path"), ["new/job.sql"]);
}

#[test]
fn it_names_catalogs_allowed_rules_and_extra_keys() {
    let hint = "OPTIONS('nonsense' = '1', 'our.key' = '2', 'cache' = 'None')";
    let folder = Folder::with_job(format!("INSERT INTO wh.shop.t /*+ {hint} */ VALUES (1)"));
    assert_eq!(folder.findings("", "key"), [""; 0]);
    assert_eq!(folder.findings("--catalog wh", "key"), ["nonsense", "our.key", "cache"]);
    folder.write(
        "hologres-with.toml",
        "catalogs = ['wh']\nallow = ['wrong-role']\nextra-keys = ['our.*']",
    );
    assert_eq!(folder.findings("", "key"), ["nonsense"]);
}

#[test]
fn it_excludes_and_overrides_by_path() {
    let folder = Folder::new();
    for name in ["new/job.sql", "old/job.sql", "old/strict.sql", "drafts/job.sql"] {
        folder.write(name, sink("'mutatetype' = 'insertorupdate', 'cache' = 'None'"));
    }
    folder.write(
        "hologres-with.toml",
        "exclude = ['drafts']\nallow = ['wrong-role']\n[severity]\nold-key = 'error'\n\
         [[override]]\npaths = ['old']\nvvr = 8\n\
         [[override]]\npaths = ['strict.*']\nseverity = { wrong-role = 'error' }",
    );
    assert_eq!(folder.findings("", "path"), ["new/job.sql", "old/strict.sql"]);
    assert_eq!(folder.findings("", "rule"), ["old-key", "wrong-role"]);
    assert_eq!(folder.findings("", "severity"), ["error", "error"]);
    folder.run("check drafts/job.sql").code(0);
}

#[test]
fn one_named_file_finds_what_is_shared_below_it() {
    let folder = Folder::new();
    folder.write(
        "ddl/t.sql",
        format!("CREATE TABLE t (id INT) WITH ({}, 'nonsense' = '1');", crate::CONNECTION),
    );
    folder.write("jobs/a.sql", "INSERT INTO t /*+ OPTIONS('cacheSize' = 'x') */ VALUES (1);");
    assert_eq!(folder.findings("jobs/a.sql", "path"), [""; 0]);
    folder.write("hologres-with.toml", "");
    assert_eq!(folder.findings("jobs/a.sql", "path"), ["jobs/a.sql"]);
}

#[test]
fn a_file_of_variables_is_never_repeated() {
    let folder = Folder::with_job(sink("'sink.write-mode' = '${MODE}'"));
    folder.write("prod.env", "# modes\r\nexport MODE=\"COPY_STREAM\"\r\nKEY=Zq7$HOME\r\n");
    folder.run("check --env-file prod.env").code(0);
    folder.run("check --env-file prod.env --var MODE=copy").code(1);
    folder.write("prod.env", "# modes\rKEY=Zq7\rMODE=copy\r");
    folder.run("check --env-file prod.env").code(1);
    folder.write("prod.env", "MODE=INSERT\nKEY=Zq7 Zq7\n");
    let printed =
        folder.transcript("check --env-file prod.env") + &folder.transcript("check --var Zq7");
    assert!(printed.contains("prod.env:2") && !printed.contains("Zq7"), "{printed}");
}

#[test]
fn a_mistake_in_it_is_located() {
    let folder = Folder::with_job(sink(NEEDS_VVR_11_3));
    let mut messages = String::new();
    for text in [
        "vvr = 'new'",
        "\nallow = ['wrong-rol']",
        "catalog = 'wh'",
        "vvr = '6.0'",
        "[[override]]\nvvr = 8",
        "[severity]\nold-key = 'off'",
        "vars = 'Zq7'",
        "lang = 'xx'",
    ] {
        folder.write("hologres-with.toml", text);
        messages += str::from_utf8(&folder.run("check").code(2).get_output().stderr).unwrap();
    }
    snapbox::assert_data_eq!(
        messages,
        str![[r#"
error: [..]hologres-with.toml:1:7: expected a version such as "11.3" or "3.0.28"
error: [..]hologres-with.toml:2:10: no rule has this name; did you mean `wrong-role`?
error: [..]hologres-with.toml:1:1: unknown field `catalog`, expected one of `vvr`, `hologres`, `catalogs`, `allow`, `severity`, `extra-keys`, `schema`, `env-file`, `vars`, `lang`, `exclude`, `paths`, `override`
error: [..]hologres-with.toml:1:7: these options exist from VVR 11 on; give version 11 or later
error: [..]hologres-with.toml:1:1: an override needs `paths`, as in `paths = ["legacy"]`
error: [..]hologres-with.toml:2:11: write "error" or "warning"; `allow` switches a rule off
error: [..]hologres-with.toml:1:8: write each variable as `NAME = "value"`, and put a name with a dot in quotes too
error: [..]hologres-with.toml:1:8: there is no such language; choose one of en, id, ja, pt-BR, zh-CN

"#]]
    );
}
