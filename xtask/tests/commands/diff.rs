//! `cargo xtask diff`, on the real catalog and edited copies of it.

use std::process::Command;

use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};

use crate::checkout::{CATALOG, Checkout, Run};

type Edit = fn(&mut Value);

/// The catalog as it is, and as `new.json` after `edit`.
fn edited(edit: Edit) -> Checkout {
    let checkout = Checkout::with(&["catalog"]);
    let mut catalog = checkout.catalog();
    edit(&mut catalog);
    checkout.write("new.json", catalog.to_string());
    checkout
}

fn list<'a>(parent: &'a mut Value, name: &str) -> &'a mut Vec<Value> {
    parent[name].as_array_mut().unwrap()
}

fn option<'a>(catalog: &'a mut Value, key: &str) -> &'a mut Value {
    list(catalog, "options").iter_mut().find(|option| option["key"] == key).unwrap()
}

fn add_option(catalog: &mut Value, required: bool) {
    let mut new = option(catalog, "retry-count").clone();
    (new["key"], new["ident"], new["required"]) = (json!("pace"), json!("pace"), json!(required));
    list(catalog, "options").push(new);
}

fn add_rule(catalog: &mut Value, kind: &str, key: &str) {
    let mut new = catalog["rules"][0].clone();
    (new["name"], new["kind"]) = (json!("fresh"), json!(kind));
    new["subjects"] = json!([{ "key": key, "values": [] }]);
    list(catalog, "rules").push(new);
}

#[test]
fn each_change_has_its_impact_and_bump() {
    let cases: [(Edit, &str); 23] = [
        (|_| {}, "none:"),
        (
            |it| {
                ["options", "rules", "legacy"].into_iter().for_each(|name| list(it, name).reverse())
            },
            "none:",
        ),
        (|it| option(it, "cache")["sources"] = json!(["de"]), "patch: other details"),
        (|it| it["languages"][0]["options"][0]["summary"] = json!("New."), "patch: other language"),
        (|it| add_option(it, false), "minor: added option"),
        (|it| add_option(it, true), "major: breaking option"),
        (
            |it| list(it, "options").retain(|it| it["key"] != "retry-count"),
            "major: breaking option",
        ),
        (|it| option(it, "retry-count")["type"] = json!("long"), "major: breaking type"),
        (|it| option(it, "retry-count")["default"] = json!("99"), "major: silent default"),
        (|it| option(it, "retry-count")["scope"] = json!("sink"), "major: breaking scope"),
        (|it| option(it, "cacheSize")["scope"] = json!("general"), "minor: added scope"),
        (|it| option(it, "dbname")["required"] = json!(false), "minor: added required"),
        (|it| option(it, "password")["secret"] = json!(false), "major: silent secret"),
        (|it| _ = list(option(it, "cache"), "values").pop(), "major: breaking value"),
        (
            |it| {
                option(it, "cache")["since"] =
                    json!({ "name": "late", "vvr": "11.9", "sources": [] })
            },
            "major: breaking version",
        ),
        (|it| add_rule(it, "requires", "cache"), "major: breaking rule"),
        (|it| add_rule(it, "risky-unless", "cache"), "minor: added rule"),
        (
            |it| {
                add_option(it, false);
                add_rule(it, "requires", "pace");
            },
            "minor: added option, added rule",
        ),
        (|it| _ = list(it, "legacy").pop(), "major: breaking old key"),
        (
            |it| {
                let mut old = it["legacy"][0].clone();
                old["key"] = json!("cacheEmpty");
                list(it, "legacy").push(old);
            },
            "major: breaking old key",
        ),
        (|it| list(it, "conversions").reverse(), "none:"),
        (|it| _ = list(it, "conversions").pop(), "major: breaking value map"),
        (
            |it| it["migration"]["flips"][0]["was"]["plain"] = json!("other"),
            "major: silent behaviour on VVR 8",
        ),
    ];
    for (edit, expected) in cases {
        let json = edited(edit).run(&["diff", CATALOG, "new.json", "--format", "json"]).succeeds();
        let mut diff: Value = serde_json::from_str(&json).unwrap();
        let changes = list(&mut diff, "changes").iter();
        let changes: Vec<_> =
            changes.map(|it| format!(" {} {}", it["impact"], it["topic"])).collect();
        assert_eq!(format!("{}:{}", diff["bump"], changes.join(",")).replace('"', ""), expected);
    }
}

#[test]
fn the_release_note_puts_the_gravest_first() {
    let checkout = edited(|it| {
        add_option(it, false);
        option(it, "connection.pool.name")["default"] = json!("a`<b>");
        list(option(it, "cache"), "values").retain(|value| value["name"] != "LRU");
    });
    assert_data_eq!(
        checkout.run(&["diff", CATALOG, "new.json"]).succeeds(),
        str![[r#"
### Breaking changes

- `cache` loses the value `LRU`.

### Silent changes to jobs

- `connection.pool.name` changes its default from `default` to `` a`<b> ``.

### Additions

- `pace` is a new general option (integer, default `10`).

Version bump: major (before 1.0, raise the second number).

"#]]
    );
}

#[test]
fn a_changed_value_map_is_named() {
    let checkout = edited(|it| {
        let old = json!([["mutatetype", "insertorignore"]]);
        let conversion = list(it, "conversions").iter_mut().find(|it| it["old"] == old).unwrap();
        conversion["new"][0][1] = json!("INSERT_OR_REPLACE");
    });
    assert_data_eq!(
        checkout.run(&["diff", CATALOG, "new.json"]).succeeds(),
        str![[r#"
### Silent changes to jobs

- `mutatetype` now maps `mutatetype = insertorignore` on a sink table to `sink.on-conflict-action = INSERT_OR_REPLACE`, and no longer to `sink.on-conflict-action = INSERT_OR_IGNORE`.
...
"#]]
    );
}

#[test]
fn a_retirement_is_breaking_and_names_the_successor() {
    let checkout = Checkout::with_sources();
    checkout.run(&["catalog"]).succeeds();
    checkout.write("old.json", checkout.read(CATALOG).unwrap());
    let retired = [
        "name = 'a'\nkey = 'retry-sleep-step-ms'\nsuccessor = 'retry-count'",
        "name = 'b'\nkey = 'connection.ssl.mode'\nvalue = 'require'\nsuccessor = 'verify-ca'",
    ];
    for entry in retired {
        let entry =
            format!("[[retired]]\n{entry}\nvvr = '11.9'\nsources = ['en']\nreason = 'so'\n");
        checkout.append("docs-src/amendments.toml", &entry, 1);
    }
    checkout.run(&["catalog"]).succeeds();
    checkout.run(&["codegen"]).succeeds();
    assert_data_eq!(
        checkout.run(&["diff", "old.json"]).succeeds(),
        str![[r#"
### Breaking changes

- `retry-sleep-step-ms` is retired in VVR 11.9; use `retry-count`.
- `connection.ssl.mode` loses the value `require` in VVR 11.9; use `verify-ca`.
...
Version bump: major (before 1.0, raise the second number).

"#]]
    );
    let back = checkout.run(&["diff", CATALOG, "old.json"]).succeeds();
    assert!(back.starts_with("### Additions\n\n- `retry-sleep-step-ms` is no longer"), "{back}");
}

#[test]
fn a_side_can_be_a_git_revision() {
    let checkout = edited(|it| add_option(it, false));
    for arguments in ["init", "add catalog", "commit --message first", "tag v1"] {
        let mut git = Command::new("git");
        git.current_dir(checkout.path()).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        git.env("GIT_CONFIG_GLOBAL", checkout.path().join("no-config"));
        git.args(["-c", "user.name=a", "-c", "user.email=a@example.com"]);
        Run::of(git.args(arguments.split(' '))).succeeds();
    }
    checkout.write(CATALOG, checkout.read("new.json").unwrap());
    assert!(checkout.run(&["diff", "v1"]).succeeds().contains("`pace` is a new general option"));
    assert!(checkout.run(&["diff", "new.json", "HEAD"]).succeeds().contains("`pace` is removed"));
    checkout
        .run(&["diff", "v2"])
        .fails_with("v2: error: this is neither a file nor a git revision");
}

#[test]
fn both_bad_catalogs_are_named() {
    let checkout = edited(|it| option(it, "connector")["scope"] = json!("sideways"));
    checkout.write("old.json", "{\n\"format\": 1,\n");
    let run = checkout.run(&["diff", "old.json", "new.json"]);
    run.fails_with("old.json:3: error: this is not JSON");
    run.says("new.json: error: this is not a catalog: options[0].scope");
}
