//! `migrate`. Each job in `jobs/` has its diff and report beside it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use snapbox::{Data, assert_data_eq, str};

use crate::folder::Folder;
use crate::sink;

const OLD: &str = "'mutatetype' = 'insertorupdate' -- 订单";

fn jobs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/jobs")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A table, and jobs that each change it by a hint.
fn fleet(size: usize) -> Folder {
    let folder = Folder::new();
    folder.write("ddl.sql", sink(OLD).replace("INSERT INTO t VALUES (1);", ""));
    for number in 0..size {
        let job = "INSERT INTO t /*+ OPTIONS('jdbcWriteBatchSize' = '9') */ VALUES (1);";
        folder.write(&format!("job{number}.sql"), job);
    }
    folder
}

fn contents(folder: &Folder) -> Vec<(PathBuf, Vec<u8>)> {
    files_in(&folder.path("")).into_iter().map(|it| (it.clone(), fs::read(it).unwrap())).collect()
}

#[test]
fn each_job_gives_its_report_and_settles() {
    for path in files_in(&jobs()) {
        let Some(name) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".sql") else {
            continue;
        };
        let before = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let folder = Folder::with_job(&before);
        let from = if name.ends_with("from-11") { 11 } else { 8 };
        let line = format!("migrate --from {from} --verbose .");
        assert_data_eq!(
            folder.transcript(&line),
            Data::read_from(&path.with_extension("out"), None).raw()
        );
        assert_eq!(folder.read("job.sql"), before.as_bytes());

        let code = i32::from(name.starts_with("refused"));
        folder.run(&format!("{line} --write")).code(code);
        let after = folder.read("job.sql");
        assert_eq!(after == before.as_bytes(), code == 1 || name == "already-migrated", "{name}");
        folder.run(&format!("{line} --write")).code(code);
        assert_eq!(folder.read("job.sql"), after, "{name}");
    }
}

#[test]
fn show_says_the_same_before_and_after_unless_the_report_names_the_difference() {
    let single =
        files_in(&jobs()).into_iter().filter(|it| it.extension().is_some_and(|it| it == "sql"));
    let cases = files_in(&jobs().join("cases")).into_iter().map(|case| files_in(&case));
    let mut compared = 0;
    for case in single.map(|path| vec![path]).chain(cases) {
        let folder = Folder::new();
        for path in &case {
            folder.write(path.file_name().unwrap().to_str().unwrap(), fs::read(path).unwrap());
        }
        // Each sentence, with the name in the heading above it.
        let sentences = |line: &str| {
            let (mut name, mut all) = (String::new(), BTreeSet::new());
            for line in folder.transcript(line).lines().filter(|it| !it.starts_with("   ")) {
                match (line.strip_prefix("  "), line.split_once(": ")) {
                    (Some(sentence), _) => _ = all.insert((name.clone(), sentence.to_owned())),
                    (_, Some((_, heading))) => name = heading.split(' ').take(2).collect(),
                    _ => {}
                }
            }
            all
        };
        let before = sentences("show --vvr 8 .");
        let report = folder.transcript("migrate --from 8 --write .");
        if !report.contains("writing ") {
            continue;
        }
        let after = sentences("show .");
        for (name, sentence) in before.symmetric_difference(&after) {
            let is_named = sentence.contains("connection") && report.contains("`connection.");
            assert!(
                is_named || report.contains("defined elsewhere"),
                "{case:?} {name}: {sentence}"
            );
        }
        compared += before.intersection(&after).count();
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn the_report_does_not_grow_with_what_needs_no_decision() {
    let length = |size| fleet(size).transcript("migrate --from 8 --no-diff .").lines().count();
    assert_eq!(length(2), length(40));
}

#[test]
fn a_job_alone_is_refused_where_its_definitions_need_edits_too() {
    let folder = fleet(1);
    folder.write("hologres-with.toml", "");
    let before = contents(&folder);
    folder.run("migrate --from 8 --write job0.sql").code(1).stdout_eq(str![[r#"
refused: the migration also needs edits in ddl.sql, which is not among the paths given
...
"#]]);
    assert_eq!(contents(&folder), before);
}

#[test]
fn shared_definitions_wait_for_a_file_that_cannot_be_read() {
    let folder = fleet(1);
    folder.write("export.sql", "S\0E\0L\0E\0C\0T\0");
    let before = contents(&folder);
    folder.run("migrate --from 8 --write .").code(2);
    assert_eq!(contents(&folder), before);
}

#[test]
fn a_document_is_never_migrated() {
    let folder = Folder::new();
    folder.write("notes.md", format!("```sql\n{}```\n", sink(OLD)));
    let before = contents(&folder);
    assert!(folder.transcript("migrate --from 8 --write .").contains("are not migrated"));
    assert_eq!(contents(&folder), before);
}

#[test]
fn the_filter_keeps_a_byte_order_mark_and_line_ends() {
    let filter = |job: String| {
        let run = Folder::new().command("migrate --from 8 -").stdin(job).assert().code(0);
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let plain = filter(sink(OLD));
    assert!(plain.contains("'sink.on-conflict-action' = 'INSERT_OR_UPDATE', -- 订单\n"));
    assert_eq!(filter(windows(&sink(OLD))), windows(&plain));
}

#[test]
fn a_file_that_cannot_be_written_back_is_refused() {
    let bytes = encoding_rs::GBK.encode(&sink(OLD)).0.into_owned();
    let folder = Folder::with_job(&bytes);
    folder.run("migrate --from 8 --write .").code(1).stdout_eq(str![[r#"
refused: the file's encoding is not UTF-8, so it cannot be written back byte for byte
    save it as UTF-8
      job.sql:3:36


"#]]);
    assert_eq!(folder.read("job.sql"), bytes);
}

#[test]
fn a_role_can_be_given() {
    let job = sink("'jdbcRetryCount' = '3'").replace("INSERT INTO t VALUES (1);", "");
    let folder = Folder::with_job(job);
    assert_eq!(folder.json("migrate --from 8 --format json .")[0]["status"], "refused");
    folder.run("migrate --from 8 --role t=source --write .").code(0);
    assert!(folder.transcript("show .").contains("source.binlog = false"));
}

#[test]
fn the_runtime_must_be_named() {
    Folder::with_job(sink(OLD)).run("migrate .").code(2);
}

#[cfg(unix)]
#[test]
fn writing_keeps_permissions_and_symlinks() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with_job(sink(OLD));
    fs::set_permissions(folder.path("job.sql"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("job.sql", folder.path("link.sql")).unwrap();
    folder.run("migrate --from 8 --write link.sql").code(0);
    assert!(folder.path("link.sql").is_symlink());
    assert_ne!(folder.read("job.sql"), sink(OLD).as_bytes());
    assert_eq!(folder.path("job.sql").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_read_only_or_hard_linked_file_holds_back_its_unit() {
    use std::os::unix::fs::PermissionsExt;

    let (read_only, linked) = (fleet(2), fleet(2));
    fs::set_permissions(read_only.path("job1.sql"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::hard_link(linked.path("job1.sql"), linked.path("job1.bak")).unwrap();
    for (folder, cause) in [(read_only, "read-only"), (linked, "hard links")] {
        let before = contents(&folder);
        assert!(folder.transcript("migrate --from 8 --write .").contains(cause));
        assert_eq!(contents(&folder), before);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_finds_no_room_loses_nothing() {
    let folder = fleet(2);
    folder
        .write("job9.sql", format!("INSERT INTO t /*+ OPTIONS({OLD}\n) */ VALUES (1);{:4096}", ""));
    let before = contents(&folder);
    let script = r#"ulimit -f 2 && exec "$0" migrate --from 8 --write ."#;
    let shell = snapbox::cmd::Command::new("sh").args(["-c", script, crate::folder::PROGRAM]);
    shell.current_dir(folder.path("")).assert().code(2).stderr_eq(str![[r#"
...
error: cannot write job9.sql: [..]
...
"#]]);
    assert_eq!(contents(&folder), before);
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_changes_all_files_or_none_and_leaves_no_copy() {
    use std::process::{Command, Stdio};

    for signal in ["-INT", "-TERM"] {
        let folder = fleet(300);
        let before = contents(&folder);
        let mut command = Command::new(crate::folder::PROGRAM);
        command.args(["migrate", "--from", "8", "--write", "."]).current_dir(folder.path(""));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if files_in(&folder.path("")).len() > before.len() {
                let kill = format!("kill {signal} {}", child.id());
                Command::new("sh").args(["-c", &kill]).status().unwrap();
                break;
            }
        }
        child.wait().unwrap();
        let after = contents(&folder);
        assert_eq!(after.len(), before.len());
        let changed = before.iter().zip(&after).filter(|(before, after)| before != after).count();
        assert!(changed == 0 || changed == before.len(), "{changed}");
    }
}
