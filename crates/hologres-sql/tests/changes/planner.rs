//! Holds the changes that are worked out to those of Flink's planner.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use hologres_catalog::CATALOG;
use hologres_sql::model::changes::{Changes, at_sinks};
use hologres_sql::{File, Settings, model};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::generated;

const TABLES: &str = include_str!("tables.sql");
const SINK: &str =
    "CREATE TEMPORARY TABLE sink (id BIGINT, v BIGINT) WITH ('connector' = 'kafka');\n";

fn changes_of(statements: &str) -> Vec<Changes> {
    let file = File::alone(&format!("{TABLES}{SINK}{statements}"), Settings::default());
    let model = model::alone(&CATALOG, &file);
    at_sinks(&model, &model::hologres_uses(&model)).iter().map(|sink| sink.changes).collect()
}

/// How many of the planner's changes there are and were found, and each claim that it contradicts.
#[derive(Default)]
struct Score {
    planned: usize,
    found: usize,
    wrong: Vec<String>,
}

impl Score {
    /// `either` in an answer names the kinds of change in which a running job differs from its plan.
    fn add(&mut self, sql: &str, ours: Changes, answer: &Value) {
        for (kind, is_claimed) in
            [("updates", ours.updates.is_some()), ("deletes", ours.deletes.is_some())]
        {
            if answer["either"].as_array().is_some_and(|kinds| kinds.contains(&kind.into())) {
                continue;
            }
            let is_planned = answer[kind] == true;
            self.planned += usize::from(is_planned);
            self.found += usize::from(is_planned && is_claimed);
            if is_claimed != is_planned && (is_claimed || ours.is_exact) {
                self.wrong.push(format!("the planner has {kind} = {is_planned} for\n{sql}"));
            }
        }
    }
}

#[test]
fn every_recorded_change_is_found_and_no_other() {
    let mut score = Score::default();
    for line in include_str!("queries.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (views, query) =
            (case["views"].as_str().unwrap_or(""), case["query"].as_str().unwrap());
        let sql = format!("{views}\nINSERT INTO sink {query};");
        score.add(&sql, changes_of(&sql)[0], &case);
    }
    assert_eq!(score.wrong, [""; 0]);
    assert!(score.planned > 0);
    assert_eq!(score.found, score.planned);
}

#[test]
#[ignore = "needs Flink; .ci/checks/changes.sh runs it"]
fn generated_queries_agree_with_the_planner() {
    let jobs = generated::jobs(400);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated-changes.sql");
    let lines = jobs.join("\n");
    fs::write(&path, format!("{TABLES}{SINK}{lines}")).unwrap();
    let oracle = env::var("FLINK_ORACLE").unwrap();
    let output = Command::new("bash").args([&oracle, "changes"]).arg(&path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let (ours, first_line) =
        (changes_of(&lines), TABLES.lines().count() + SINK.lines().count() + 1);
    let (mut score, mut compared) = (Score::default(), 0);
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let answer: Value = serde_json::from_str(line).unwrap();
        // Flink rejects some, such as an OVER window on a changelog.
        if answer["error"].is_null() {
            let index = answer["line"].as_u64().unwrap() as usize - first_line;
            score.add(&jobs[index], ours[index], &answer);
            compared += 1;
        }
    }
    println!("{compared} queries: found {} of {} changes", score.found, score.planned);
    assert!(score.wrong.is_empty(), "{}", score.wrong.join("\n\n"));
    assert!(compared >= 300);
    // The plan allows for changes that never come, and those are not claimed.
    assert!(score.found * 4 >= score.planned * 3);
}

#[test]
fn what_is_not_in_sight_is_not_claimed() {
    let totals = "INSERT INTO sink SELECT id, SUM(v) FROM clicks";
    for sql in [
        "INSERT INTO sink SELECT id, v FROM elsewhere".to_owned(),
        "INSERT INTO sink SELECT id, v FROM accounts /*+ OPTIONS('source.binlog' = '${on}') */".to_owned(),
        "INSERT INTO sink SELECT id, v FROM orders /*+ OPTIONS('scan.startup.mode' = 'snapshot') */".to_owned(),
        "INSERT INTO sink SELECT id, v FROM refunds /*+ OPTIONS('value.format' = 'own') */".to_owned(),
        "INSERT INTO sink SELECT a.id, b.v FROM one a LEFT JOIN other b ON a.t > b.t".to_owned(),
        format!("{totals} GROUP BY id, ${{window}}"),
        format!("{totals} c ${{joins}} GROUP BY id"),
        format!("SET 'execution.runtime-mode' = '${{mode}}'; {totals} GROUP BY id"),
    ] {
        assert_eq!(changes_of(&sql), [Changes::default()], "{sql}");
    }
}

#[test]
fn a_batch_only_inserts() {
    let insert = "INSERT INTO sink SELECT id, v FROM orders;";
    let set = |mode| format!("SET 'execution.runtime-mode' = '{mode}';");
    let found =
        changes_of(&format!("{insert}{}{insert}{}{insert}", set("BATCH"), set("streaming")));
    let is_changing: Vec<_> = found.iter().map(|it| (it.cause().is_some(), it.is_exact)).collect();
    assert_eq!(is_changing, [(true, true), (false, true), (true, true)]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_query_never_panics(
        job in prop::sample::select(generated::jobs(60)),
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, "[(),é'`]|\\$\\{x\\}| OVER | QUALIFY |"), 1..4),
    ) {
        let mut text: Vec<char> = job.chars().collect();
        for (start, length, filler) in cuts {
            let start = start.index(text.len());
            text.splice(start..text.len().min(start + length), filler.chars());
        }
        changes_of(&String::from_iter(text));
    }
}
