//! What `check` finds, and how each format prints it.

use serde_json::json;
use snapbox::str;

use crate::folder::Folder;
use crate::{CONNECTION, sink};

#[test]
fn only_errors_fail_unless_warnings_are_denied() {
    let folder = Folder::with_job(sink("'cache' = 'None'"));
    folder.run("check").code(0);
    folder.run("check --deny-warnings").code(1);
    folder.command("check -").stdin(sink("'retry-count' = 'x'")).assert().code(1);
}

#[test]
fn checking_nothing_does_not_look_like_success() {
    Folder::with_job("SELECT 1").run("check").code(0).stdout_eq(str![[r#"
1 file with 0 Hologres tables: nothing to check

"#]]);
    Folder::new().run("check").code(2).stderr_eq(str![[r#"
error: found no *.sql file in . that is not hidden or ignored

"#]]);
}

#[test]
fn no_format_prints_a_password() {
    for options in [
        "'password' = 'hunter2', 'retry-count' = 'x'",
        "'pasword' = 'hunter2'",
        "'password' = 'hunter2' 'retry-count' = '1'",
        "'password' = 'hunter2, 'mutatetype' = 'x'",
        "'password' = 'hunter2',\n'mutatetype' = 'insertorupdate' -- password: hunter2",
    ] {
        let job = sink(options).replace(", 'password' = '${key}'", "");
        let folder = Folder::with_job(job);
        for line in [
            "check",
            "check --format json",
            "check --format github",
            "check --format sarif",
            "show .",
            "migrate --from 8 .",
            "migrate --from 8 --format json .",
        ] {
            let printed = folder.transcript(line);
            assert!(printed.contains("job.sql") && !printed.contains("hunter"), "{printed}");
        }
    }
}

#[test]
fn a_name_cannot_start_a_workflow_command() {
    let folder = Folder::new();
    folder.write("a,b%.sql", sink("'x\n::error::y' = '1', 'x-%0A' = '1'"));
    let output = folder.command("check --format github").output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), 2);
    assert!(printed.lines().all(|line| line.starts_with("::error file=a%2Cb%25.sql,line=")));
}

#[test]
fn sarif_locates_a_finding_and_describes_its_rule() {
    let folder = Folder::new();
    folder.write("表 1.sql", sink("/* 表 */ 'retry-count' = 'x'"));
    let run = &folder.json("check --format sarif")["runs"][0];
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": "%E8%A1%A8%201.sql" },
            "region": { "startLine": 3, "startColumn": 25, "endLine": 3, "endColumn": 28 },
        })
    );
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == run["results"][0]["ruleId"]));
    for field in ["shortDescription", "fullDescription", "help"] {
        assert!(
            rules.iter().all(|rule| rule[field]["text"].as_str().is_some_and(|it| !it.is_empty()))
        );
    }
}

#[test]
fn sarif_has_fixes_and_fingerprints_that_outlive_moved_lines() {
    let job = sink("'retry-cont' = '1', 'retry-cont' = '2'");
    let results =
        |job: &str| Folder::with_job(job).json("check --format sarif")["runs"][0]["results"].take();
    let (before, after) = (results(&job), results(&format!("\n\n{job}")));
    assert_eq!(before[0]["partialFingerprints"], after[0]["partialFingerprints"]);
    assert_ne!(before[0]["partialFingerprints"], before[1]["partialFingerprints"]);
    let replacement = &before[0]["fixes"][0]["artifactChanges"][0]["replacements"][0];
    assert_eq!(replacement["insertedContent"]["text"], "'retry-count'");
}

#[test]
fn annotations_start_at_the_repository_and_put_errors_first() {
    let folder = Folder::new();
    folder.write(".git/HEAD", "");
    folder.write("flink/a.sql", sink("'cache' = 'None'"));
    folder.write(
        "flink/b.sql",
        sink(&(0..11).map(|it| format!("'x{it}' = '1'")).collect::<Vec<_>>().join(",")),
    );
    let output =
        folder.command("check --format github").current_dir(folder.path("flink")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = printed.lines().collect();
    assert!(
        lines[0].starts_with("::error file=flink/b.sql,line=3,col=1,endColumn=4,"),
        "{printed}"
    );
    assert!(lines[11].starts_with("::warning file=flink/a.sql,"), "{printed}");
    assert!(lines[12].contains("11 errors and 1 warning"), "{printed}");
}

#[test]
fn a_flood_of_findings_is_counted_and_not_listed() {
    let folder = Folder::with_job(sink(&"'a' = '1',,".repeat(20_000)));
    let found = folder.findings("", "message");
    assert!(found.len() < 10_010);
    assert!(
        found
            .iter()
            .any(|it| it.as_str().unwrap().contains("more findings in this file are not listed"))
    );
}

#[test]
fn an_excerpt_of_a_huge_line_is_short_and_keeps_its_column() {
    let padding = "x".repeat(100_000);
    let job = format!("CREATE TABLE t (/*{padding}*/) WITH ('retry-count' = 'x', {CONNECTION})");
    let printed = Folder::with_job(job).transcript("check");
    assert!(printed.contains("job.sql:1:100045") && printed.len() < 1000, "{printed}");
}
