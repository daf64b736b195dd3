//! `check --fix` and `check --diff`.

use snapbox::str;

use crate::folder::Folder;
use crate::sink;

const SLIPS: &str = "\"retry-count\" = 3 -- tries\r\n'sink.write-mod' = 'INSERT'，\r\n'mutatetype' = 'insertorupdate';";

#[test]
fn only_what_cannot_change_a_running_job_is_mended_unasked() {
    let folder = Folder::with_job(format!("\u{feff}{}", sink(SLIPS)));
    let safe = "'retry-count' = '3', -- tries\r\n'sink.write-mod' = 'INSERT',\r\n'mutatetype' = 'insertorupdate'";
    folder.run("check --fix").code(1);
    assert_eq!(folder.read("job.sql"), format!("\u{feff}{}", sink(safe)).as_bytes());
    // An old key is left to `migrate`, which also keeps the old defaults.
    folder.run("check --fix --unsafe-fixes").code(0);
    let all = safe.replace("write-mod", "write-mode");
    assert_eq!(folder.read("job.sql"), format!("\u{feff}{}", sink(&all)).as_bytes());
}

#[test]
fn a_preview_changes_nothing() {
    let folder = Folder::with_job(sink(SLIPS));
    folder.run("check --diff").code(1).stdout_eq(str![[r#"
--- job.sql
+++ job.sql
@@ -1,7 +1,7 @@
 CREATE TABLE t (id INT) WITH (
 'connector' = 'hologres', 'endpoint' = 'e:80', 'dbname' = 'd', 'tablename' = 't', 'username' = '${id}', 'password' = '${key}',
-"retry-count" = 3 -- ******
-'sink.write-mod' = 'INSERT'，
-'mutatetype' = 'insertorupdate';
+'retry-count' = '3', -- ******
+'sink.write-mod' = 'INSERT',
+'mutatetype' = 'insertorupdate'
 );
 INSERT INTO t VALUES (1);

"#]]).stderr_eq(str![[r#"
6 findings would be fixed

"#]]);
    assert_eq!(folder.read("job.sql"), sink(SLIPS).as_bytes());
}

#[test]
fn standard_input_is_mended_onto_standard_output() {
    let run = Folder::new().command("check --fix -").stdin(sink("'retry-count' = '3',")).assert();
    run.code(0).stdout_eq(sink("'retry-count' = '3'"));
}

#[test]
fn a_file_that_would_lose_bytes_is_left_alone_and_still_reported() {
    let bytes = encoding_rs::GBK.encode(&sink("'retry-count' = '3', -- 重试")).0.into_owned();
    let folder = Folder::with_job(&bytes);
    assert!(folder.transcript("check --fix").contains("error[extra-comma]"));
    folder.run("check --fix").code(2);
    assert_eq!(folder.read("job.sql"), bytes);
}

#[test]
fn a_statement_with_branches_is_mended_once() {
    let job = |slip: &str| {
        sink(&format!(
            "{slip},\n{{% if a %}}'cache' = 'None'{{% else %}}'retry-sleep-step-ms' = '1'{{% endif %}}"
        ))
    };
    let folder = Folder::with_job(job("'retry-count' = 3"));
    folder.run("check --fix").code(0);
    assert_eq!(folder.read("job.sql"), job("'retry-count' = '3'").as_bytes());
}

#[test]
fn a_program_is_mended_in_its_own_quoting() {
    let program = |options: &str| {
        let connection = crate::CONNECTION;
        format!(
            "t_env.execute_sql(\n  \"CREATE TABLE t (id INT) WITH ({connection},\"\n  \" {options})\")\n"
        )
    };
    let folder = Folder::new();
    folder.write("job.py", program(r#"\"retry-count\" = '3',"#));
    folder.run("check --fix").code(0);
    assert_eq!(String::from_utf8(folder.read("job.py")).unwrap(), program("'retry-count' = '3'"));
}
