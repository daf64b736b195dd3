//! Which files are read, and files as people really save them.

use std::process::{Command, Stdio};

use snapbox::str;

use crate::folder::{Folder, PROGRAM};
use crate::sink;

fn utf_16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn the_way_a_file_was_saved_changes_no_finding() {
    let job = sink("-- 订单表\n'retry-count' = 'x'");
    let expected = Folder::with_job(&job).json("check --format json");
    assert_eq!(expected[0]["line"], 4);
    let marked = format!("\u{feff}{}", job.replace('\n', "\r\n"));
    for bytes in [
        marked.as_bytes(),
        &utf_16(&marked, u16::to_le_bytes),
        &utf_16(&marked, u16::to_be_bytes),
        &encoding_rs::GBK.encode(&job).0,
    ] {
        assert_eq!(Folder::with_job(bytes).json("check --format json"), expected);
    }
    Folder::with_job(utf_16(&job, u16::to_le_bytes)).run("check").code(2).stderr_eq(str![[r#"
error: job.sql is not UTF-8, or UTF-16 with a byte-order mark; save it as UTF-8

"#]]);
}

#[test]
fn folders_are_searched_in_order_and_without_what_is_ignored() {
    let folder = Folder::new();
    let mut wanted: Vec<_> = (100..400).map(|number| format!("jobs/{number}.sql")).collect();
    wanted.push("upper.SQL".to_owned());
    let unwanted = ["notes.txt", "build/a.sql", ".hidden/a.sql"];
    for name in wanted.iter().map(String::as_str).chain(unwanted) {
        folder.write(name, sink("'retry-count' = 'x'"));
    }
    folder.write(".gitignore", "build\n");
    assert_eq!(folder.findings("", "path"), wanted);
    assert_eq!(folder.findings(&unwanted.join(" "), "path"), unwanted);
}

#[test]
fn what_is_passed_over_and_may_hold_a_table_is_named() {
    let folder = Folder::with_job(sink("'retry-count' = '1'"));
    for name in ["notes.txt", ".hidden/a.sql", "tables.ddl", "tables.sql.j2"] {
        folder.write(name, sink("'retry-count' = '1'"));
    }
    folder.write("about.txt", "We write to hologres.");
    folder.write("sync.yaml", "source:\n  type: mysql\nsink:\n  type: hologres\n");
    folder.run("check").code(0).stdout_eq(str![[r#"
3 files with 3 Hologres tables: no findings
note: .hidden/a.sql was not checked: it is hidden, and may hold Hologres options
note: notes.txt was not checked: it may hold Hologres options, but not in a form that is read
note: sync.yaml was not checked: a Flink CDC pipeline has other keys and defaults than SQL

"#]]);
}

#[cfg(unix)]
#[test]
fn a_file_counts_once_by_any_path_and_a_linked_folder_is_named() {
    let folder = Folder::new();
    folder.write("jobs/a.sql", sink("'retry-count' = '1'"));
    folder.write("elsewhere/b.sql", sink("'retry-count' = 'x'"));
    for (target, link) in
        [("a.sql", "jobs/same.sql"), ("../elsewhere", "jobs/more"), (".", "jobs/loop")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.run("check jobs ./jobs/a.sql jobs/../jobs/a.sql").code(0).stdout_eq(str![[r#"
1 file with 1 Hologres table: no findings
note: jobs/more was not checked: links to folders are not followed, so name it to have it checked

"#]]);
}

#[test]
fn what_only_one_machine_ignores_is_checked() {
    let folder = Folder::new();
    folder.write("repo/job.sql", sink("'retry-count' = 'x'"));
    folder.write("repo/.git/info/exclude", "*.sql\n");
    folder.write("config/git/ignore", "*.sql\n");
    folder.command("check repo").env("XDG_CONFIG_HOME", folder.path("config")).assert().code(1);
}

#[test]
fn a_path_that_cannot_be_read_does_not_stop_the_others() {
    let folder = Folder::with_job(sink("'retry-count' = '1'"));
    std::fs::File::create(folder.path("huge.sql")).unwrap().set_len(1 << 30).unwrap();
    let run = folder.run("check missing.sql huge.sql job.sql").code(2);
    run.stdout_eq("1 file with 1 Hologres table: no findings; 2 paths not checked\n").stderr_eq(
        str![[r#"
error: cannot read missing.sql: [..]
error: huge.sql is over the limit of 32 MiB; split it

"#]],
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::with_job(sink("'cache' = 'None'"));
    for line in ["check", "show .", "explain", "migrate --from 8 .", "completions zsh"] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(PROGRAM);
        command.args(line.split(' ')).current_dir(folder.path(""));
        assert!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().success(), "{line}");
    }
}

#[test]
fn deep_nesting_and_long_chains_overflow_no_stack() {
    const DEPTH: usize = 20_000;
    let nested = format!("{}t{}", "(SELECT * FROM ".repeat(99), ")".repeat(99));
    let views = (0..DEPTH).map(|it| format!("CREATE VIEW v{} AS SELECT * FROM v{it};", it + 1));
    let heirs = (0..DEPTH).map(|it| format!("CREATE TABLE t{} LIKE t{it};", it + 1));
    let job = format!(
        "{}CREATE VIEW v0 AS SELECT * FROM {nested}; {} SELECT * FROM v{DEPTH};
        CREATE TABLE t0 LIKE t; {}",
        sink("'source.binlog' = 'false', 'cache' = 'x'"),
        views.collect::<String>(),
        heirs.collect::<String>(),
    );
    assert!(Folder::with_job(job).findings("", "key").iter().all(|key| key == "cache"));
}
