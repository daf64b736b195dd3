//! Whole jobs in `jobs/`, whose findings are marked on their lines as `--~ rule rule`.
//!
//! A line of `-- ====` starts the next job. `@connection` stands for the six required options,
//! and `-- catalog: NAME` names a Hologres catalog that is defined elsewhere.

use std::fs;

use hologres_catalog::CATALOG;
use hologres_scan::{Settings, SqlCheck, check};

const CONNECTION: &str = "'connector' = 'hologres', 'dbname' = 'shop', 'tablename' = 'orders', \
    'username' = '${id}', 'password' = '${key}', 'endpoint' = 'holo.example.com:80'";

struct Case {
    file: String,
    /// The number of lines of the file before this job.
    offset: usize,
    sql: String,
    settings: Settings,
    expected: Vec<(usize, String)>,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir("tests/jobs").unwrap() {
        let path = entry.unwrap().path();
        let new_case = |offset| Case {
            file: path.display().to_string(),
            offset,
            sql: String::new(),
            settings: Settings::default(),
            expected: Vec::new(),
        };
        let mut case = new_case(0);
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            if line.starts_with("-- ====") {
                cases.push(std::mem::replace(&mut case, new_case(index)));
            }
            let (code, rules) = line.split_once("--~").unwrap_or((line, ""));
            case.expected.extend(rules.split_whitespace().map(|rule| (index + 1, rule.to_owned())));
            case.settings.catalogs.extend(code.strip_prefix("-- catalog: ").map(str::to_owned));
            case.sql += &format!("{}\n", code.replace("@connection", CONNECTION));
        }
        cases.push(case);
    }
    cases
}

fn assert_findings(save: impl Fn(&str) -> String) {
    let mut differences = String::new();
    for mut case in cases() {
        let mut found: Vec<_> = check(&CATALOG, &save(&case.sql), &case.settings)
            .iter()
            .map(|it| (case.offset + it.position.line, it.rule.to_owned()))
            .collect();
        found.sort();
        case.expected.sort();
        if found != case.expected {
            differences +=
                &format!("{}: expected {:?}, found {found:?}\n", case.file, case.expected);
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn each_job_has_the_findings_that_it_marks() {
    assert_findings(str::to_owned);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    assert_findings(|sql| format!("\u{feff}{}", sql.replace('\n', "\r\n")));
    assert_findings(|sql| sql.replace('\n', "\r"));
    assert_findings(|sql| sql.trim_end().to_owned());
}

#[test]
fn every_check_of_sql_has_a_job() {
    let marked: Vec<_> = cases().into_iter().flat_map(|case| case.expected).collect();
    for check in SqlCheck::ALL {
        assert!(marked.iter().any(|(_, rule)| rule == check.name()), "{}", check.name());
    }
}
