//! The parser against the answers of Flink 1.20's own parser, recorded in `data/literals.jsonl`.

use std::collections::BTreeMap;

use hologres_catalog::CATALOG;
use hologres_sql::model::{self, List, Model};
use hologres_sql::syntax::{Ignored, LayerKind};
use serde_json::Value;

/// Inputs that Flink rejects and we let pass, each for a reason.
const ACCEPTED_ON_PURPOSE: [(&str, &[&str]); 5] = [
    ("a byte-order mark is an editor's doing", &["bom"]),
    ("VVR fills variables in before it parses", &["var_out"]),
    ("VVR has statements that Flink lacks", &["vvr_cdas", "vvr_ctas"]),
    ("a file without statements harms nobody", &["c_only", "emptyfile"]),
    (
        "the mistake lies outside every option list",
        &[
            "bt_empty",
            "bt_nl",
            "digit_name",
            "dq_name",
            "hyphen",
            "like_comma",
            "nosemi",
            "semi_first",
            "set_bare",
            "systab",
        ],
    ),
];

/// `OPTIONS()` parses, and fails only when the query is planned.
const REJECTED_ON_PURPOSE: [&str; 1] = ["h_empty"];

#[test]
fn we_read_what_flink_reads() {
    let cases: Vec<Value> = include_str!("data/literals.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 137);
    for case in &cases {
        let name = case["name"].as_str().unwrap();
        let statements = case["flink"].as_array().unwrap();
        let file = crate::file(case["sql"].as_str().unwrap());
        let job = model::alone(&CATALOG, &file);

        let flink_rejects = statements.iter().any(|statement| statement.get("error").is_some());
        let we_reject = !file.script().problems.is_empty()
            || job.lists.iter().any(|list| list.options.is_broken());
        let differs_on_purpose = REJECTED_ON_PURPOSE.contains(&name)
            || ACCEPTED_ON_PURPOSE.iter().any(|(_, names)| names.contains(&name));
        assert_eq!(we_reject != flink_rejects, differs_on_purpose, "{name}");
        if !flink_rejects {
            assert_same_lists(name, &job, statements);
            assert_same_hints(name, &job, statements);
        }
    }
}

fn assert_same_lists(name: &str, job: &Model<'_>, statements: &[Value]) {
    let ours: Vec<_> = job
        .lists
        .iter()
        .filter(|list| matches!(list.kind, LayerKind::Create | LayerKind::Set | LayerKind::Reset))
        .map(|list| {
            let mut pairs = pairs(list);
            if list.kind == LayerKind::Reset {
                pairs.sort();
            }
            (job[list.object.unwrap()].name.to_string(), pairs)
        })
        .collect();
    let flinks: Vec<_> = statements
        .iter()
        .filter_map(|statement| {
            let pairs = match statement.get("reset") {
                Some(keys) => strings(keys).into_iter().map(|key| (key, String::new())).collect(),
                None => serde_json::from_value(statement.get("options")?.clone()).unwrap(),
            };
            Some((strings(&statement["table"]).join("."), pairs))
        })
        .collect();
    assert_eq!(ours, flinks, "{name}");
}

fn assert_same_hints(name: &str, job: &Model<'_>, statements: &[Value]) {
    let ours: Vec<(Option<String>, BTreeMap<String, String>)> = job
        .lists
        .iter()
        .filter_map(|list| {
            let table = match list.kind {
                LayerKind::Hint | LayerKind::Ignored(Ignored::SecondHint) => list.object,
                LayerKind::Ignored(Ignored::AfterSelect) => None,
                _ => return None,
            };
            Some((table.map(|id| job[id].name.to_string()), pairs(list).into_iter().collect()))
        })
        .collect();
    let flinks: Vec<_> = statements
        .iter()
        .filter_map(|statement| statement.get("hints")?.as_array())
        .flatten()
        .map(|hint| {
            let table = hint["table"].is_array().then(|| strings(&hint["table"]).join("."));
            (table, serde_json::from_value(hint["options"].clone()).unwrap())
        })
        .collect();
    assert_eq!(ours, flinks, "{name}");
}

fn pairs(list: &List<'_>) -> Vec<(String, String)> {
    let entries = list.options.entries.iter();
    entries.map(|entry| (entry.key.text.to_string(), entry.value.text.to_string())).collect()
}

fn strings(array: &Value) -> Vec<String> {
    serde_json::from_value(array.clone()).unwrap()
}
