//! `show`, across the files of a project.

use snapbox::str;

use crate::folder::Folder;

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("hologres-with.toml", "");
    folder.write(
        "ddl.sql",
        "CREATE TABLE orders (id INT) WITH ('connector' = 'hologres', 'password' = 'hunter2');
        CREATE VIEW recent AS SELECT * FROM orders;",
    );
    folder.write("export.sql", "SELECT * FROM recent;");
    folder.write(
        "load.sql",
        "INSERT INTO orders /*+ OPTIONS('sink.delete-strategy' = 'IGNORE_DELETE') */ VALUES (1);",
    );
    folder
}

#[test]
fn a_shared_table_is_shown_where_it_is_defined_and_under_each_hint() {
    project().run("show .").code(0).stdout_eq(str![[r#"
ddl.sql:1: table orders (source, no primary key)
  Reads the whole table, and then follows its changes without end.
  Updates and deletes reach the query, each update as its new row.
    connector = hologres  line 1
    password = ******     line 1

export.sql: job
  Streams the changes of `orders`, and so never ends.
  Each parallel task opens 1 connection to Hologres.
  `orders` takes one connection to read the whole table.

load.sql: job
  Writes to `orders`, and overwrites rows there.
  Each parallel task opens 0 to 5 connections to Hologres.
  The pool `default` has 5 connections, for `orders`; after Hologres 3.0.28 they are lightweight and do not count.

load.sql:1: table orders (sink, no primary key, with a hint)
  Overwrites the columns that it writes where a key is already there.
  Ignores deletes.
    connector = hologres                  ddl.sql:1
    password = ******                     ddl.sql:1
    sink.delete-strategy = IGNORE_DELETE  line 1, hint

"#]]);
}

#[test]
fn a_job_alone_shows_the_shared_tables_that_it_uses() {
    let shown = project().transcript("show export.sql");
    assert!(
        shown.contains("table orders (source") && shown.contains("password = ******"),
        "{shown}"
    );
    assert!(!shown.contains("load.sql"), "{shown}");
}

#[test]
fn defaults_are_listed_on_request_and_follow_the_runtime() {
    let folder = project();
    assert!(!folder.transcript("show .").contains("sink.write-mode"));
    assert!(folder.transcript("show --defaults .").contains("sink.write-mode = INSERT"));
    let old = folder.transcript("show --defaults --vvr 8 ddl.sql");
    assert!(old.contains("Scans the table once") && old.contains("binlog = false"), "{old}");
}

#[test]
fn a_file_without_hologres_tables_says_so() {
    Folder::with_job("SELECT 1;").run("show job.sql").code(0).stdout_eq(str![[r#"
no Hologres table; `--catalog` names a Hologres catalog that no file defines

"#]]);
}
