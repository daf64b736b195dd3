//! Whole jobs in `jobs/`, whose findings are marked on their lines as `--~ rule rule`.
//!
//! A line of `-- ====` starts the next job. `@connection` stands for the six required options,
//! and `-- catalog: NAME` names a Hologres catalog that is defined elsewhere.

use std::fs;

use hologres_sql::{File, Lines, Settings};

use crate::{CONNECTION, findings};

pub(crate) struct Case {
    file: String,
    /// The number of lines of the file before this job.
    offset: usize,
    pub(crate) sql: String,
    settings: Settings,
    expected: Vec<(usize, String)>,
}

pub(crate) fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir("tests/sql/jobs").unwrap() {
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
        let file = File::alone(&save(&case.sql), case.settings);
        let lines = Lines::new(file.source().original());
        let line = |span| case.offset + lines.position(file.source().to_original(span).start).line;
        let mut found: Vec<_> =
            findings(&file).iter().map(|it| (line(it.place.span), it.rule.to_owned())).collect();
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
