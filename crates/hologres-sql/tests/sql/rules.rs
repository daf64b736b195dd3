//! The registry: each rule's examples, its message, and its fix.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Case, Examples, Role, RuleInfo, registry};
use hologres_sql::schema::Schema;
use hologres_sql::{Applicability, File, FileId, Settings, apply, compatible, lints, rule_names};
use proptest::prelude::*;

use crate::{file, findings, seeded};

/// A table of the catalog's examples, as a job.
fn job_of(case: &Case) -> File {
    let options: Vec<_> = case.pairs().map(|(key, value)| format!("'{key}' = '{value}'")).collect();
    // With no columns in sight, only the rules between options speak.
    let columns = match case.primary_key {
        Some(true) => "(id INT PRIMARY KEY NOT ENFORCED, version INT)",
        Some(false) => "(id INT, version INT)",
        None => "",
    };
    let mut job = format!("CREATE TEMPORARY TABLE t {columns} WITH ({});", options.join(", "));
    job.extend(case.roles.iter().map(|role| match role {
        Role::Source => "SELECT * FROM t;",
        Role::Sink => "INSERT INTO t SELECT * FROM e;",
        Role::Lookup => "SELECT * FROM e JOIN t FOR SYSTEM_TIME AS OF PROCTIME() ON e.id = t.id;",
    }));
    File::alone(&job, Settings { vvr: case.vvr, hologres: case.hologres, ..Settings::default() })
}

/// Every rule with its bad and its good job.
fn examples() -> Vec<(RuleInfo, File, File)> {
    let jobs = |rule: RuleInfo| {
        let (bad, good) = match rule.examples(&REFERENCE).expect(rule.name) {
            Examples::Lists(example) => (job_of(&example.bad), job_of(&example.good)),
            Examples::Jobs(lint) => {
                let schema = (!lint.schema.is_empty())
                    .then(|| Arc::new(Schema::read(&[(FileId(1), lint.schema)])));
                let settings = Settings { schema, ..Settings::default() };
                (File::alone(lint.bad, settings.clone()), File::alone(lint.good, settings))
            }
        };
        (rule, bad, good)
    };
    registry(&CATALOG, &lints()).into_iter().map(jobs).collect()
}

fn rules_of(file: &File) -> BTreeSet<&'static str> {
    findings(file).iter().map(|found| found.rule).collect()
}

#[test]
fn each_bad_example_breaks_its_rule_alone_and_each_good_one_is_clean() {
    let mut wrong = String::new();
    for (rule, bad, good) in examples() {
        let (bad, good) = (rules_of(&bad), rules_of(&good));
        if bad != BTreeSet::from([rule.name]) || !good.is_empty() {
            writeln!(wrong, "{}: bad gives {bad:?}, good gives {good:?}", rule.name).unwrap();
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_rule_has_one_name_and_a_reason() {
    let rules = registry(&CATALOG, &lints());
    let names: BTreeSet<_> = rules.iter().map(|rule| rule.name).collect();
    assert_eq!(names.len(), rules.len());
    assert_eq!(names, rule_names(&CATALOG).into_iter().collect());
    assert!(rules.iter().all(|rule| rule.reason.is_some()));
}

#[test]
fn the_message_of_each_rule() {
    let mut text = String::new();
    for (_, bad, _) in examples() {
        for found in findings(&bad) {
            writeln!(text, "{}[{}]: {}", found.severity.name(), found.rule, found.message).unwrap();
            text.extend(found.help.map(|help| format!("  help: {help}\n")));
        }
    }
    snapbox::assert_data_eq!(text, snapbox::file!["messages.txt"].raw());
}

#[test]
fn each_fix_mends_its_finding_and_makes_no_duplicate_or_invalid_value() {
    let of_jobs = crate::jobs::cases().into_iter().map(|case| file(&case.sql));
    let mut fixes = 0;
    for job in examples().into_iter().map(|(_, bad, _)| bad).chain(of_jobs) {
        let count = |file: &File, rule| findings(file).iter().filter(|it| it.rule == rule).count();
        for found in findings(&job) {
            let Some(fix) = &found.fix else { continue };
            let mended = File::alone(&apply(job.sql(), &fix.edits), Settings::clone(&job.settings));
            let context = format!("{}: {}", found.rule, mended.sql());
            assert!(count(&mended, found.rule) < count(&job, found.rule), "{context}");
            for rule in ["duplicate-option", "invalid-value"] {
                assert!(count(&mended, rule) <= count(&job, rule), "{context}");
            }
            fixes += 1;
        }
    }
    assert!(fixes > 25, "{fixes}");
}

/// Makes the safe fixes until none is left.
fn settle(mut text: String) -> String {
    for _ in 0..10 {
        let found = findings(&file(&text));
        let fixes = found.iter().filter_map(|it| it.fix.as_ref());
        match compatible(fixes.filter(|fix| fix.applicability == Applicability::Safe)) {
            (_, 0) => return text,
            (edits, _) => text = apply(&text, &edits),
        }
    }
    panic!("the fixes do not settle: {text}");
}

const PAIRS: [[&str; 2]; 7] = [
    ["connector", "hologres"],
    ["endpoint", "holo.example.com:80"],
    ["dbname", "shop"],
    ["tablename", "订单"],
    ["username", "BASIC_id"],
    ["password", "a-b.c"],
    ["retry-count", "3"],
];

/// A table as it is meant, and as it is typed: with slips of quotes, commas, blanks and brackets.
fn mistyped() -> impl Strategy<Value = String> {
    let one_of = |right: &'static str, slips: &[&'static str]| prop_oneof![4 => Just(right), 1 => prop::sample::select(slips.to_vec())];
    let quotes = || one_of("'@'", &["\"@\"", "`@`", "‘@’", "“@”", "＇@＇", "@"]);
    let after = one_of(",", &["", "，", "、", ";", ",,", "，，", ",\u{3000}"]);
    let pair = (
        quotes(),
        one_of(" = ", &["＝", "\u{a0}= "]),
        quotes(),
        after,
        one_of("", &[" -- note", " /* a, b */"]),
    );
    let ends = (one_of("(", &["（", "(,"]), one_of("", &[",", "，", ";"]), one_of(")", &["）"]));
    (prop::collection::vec(pair, PAIRS.len()), ends).prop_map(|(slips, (open, last, close))| {
        let mut text = format!("CREATE TABLE t (id INT) WITH {open}\n");
        for (index, ([key, value], (of_key, equals, of_value, after, remark))) in
            PAIRS.iter().zip(slips).enumerate()
        {
            let after = if index + 1 == PAIRS.len() { last } else { after };
            text += &format!(
                "  {}{equals}{}{after}{remark}\n",
                of_key.replace('@', key),
                of_value.replace('@', value)
            );
        }
        text + close + ";\n"
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn safe_fixes_settle_keep_comments_and_change_no_option(text in mistyped()) {
        let mended = file(&settle(text.clone()));
        let options = &mended.script().lists[0].options;
        let pairs: Vec<_> = options.entries.iter().map(|it| [&*it.key.text, &*it.value.text]).collect();
        prop_assert_eq!((pairs, &options.problems), (PAIRS.to_vec(), &Vec::new()), "{}", mended.sql());
        prop_assert_eq!(mended.script().comments.len(), file(&text).script().comments.len());
        prop_assert_eq!(mended.sql().lines().count(), text.lines().count());
    }
}

/// `.ci/checks/fixes.sh` mends these with the command, and hands the results to Flink's parser.
#[test]
#[ignore = "writes to the folder that MISTYPED names"]
fn write_mistyped_jobs() {
    use proptest::strategy::ValueTree;
    let folder = std::path::PathBuf::from(std::env::var_os("MISTYPED").unwrap());
    let mut runner = proptest::test_runner::TestRunner::new(seeded(0));
    for number in 0..300 {
        let text = mistyped().new_tree(&mut runner).unwrap().current();
        std::fs::write(folder.join(format!("{number}.sql")), text).unwrap();
    }
}
