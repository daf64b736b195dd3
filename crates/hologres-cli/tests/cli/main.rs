//! The command, run as its users run it.

mod check;
mod explain;
mod files;
mod fix;
mod folder;
mod hosts;
mod languages;
mod manual;
mod migrate;
mod secrets;
mod settings;
mod show;

/// The six required options of a table, on one line.
const CONNECTION: &str = "'connector' = 'hologres', 'endpoint' = 'e:80', 'dbname' = 'd', \
    'tablename' = 't', 'username' = '${id}', 'password' = '${key}'";

/// A job with one sink, whose further options start on line 3.
fn sink(options: &str) -> String {
    format!(
        "CREATE TABLE t (id INT) WITH (\n{CONNECTION},\n{options}\n);\nINSERT INTO t VALUES (1);\n"
    )
}
