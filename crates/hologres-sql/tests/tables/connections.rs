//! How many connections a job opens.

use hologres_catalog::CATALOG;
use hologres_sql::check::connections::describe;
use hologres_sql::model::{self, hologres_uses};

use crate::{On, named};

/// A source with a snapshot, two lookups and three sinks, each with the options for its name.
fn pipeline(options: impl Fn(&str) -> String) -> String {
    let table = |name| named(name, "id INT PRIMARY KEY NOT ENFORCED, n INT", &options(name));
    ["s", "a", "b", "x", "y", "z"].map(table).concat()
        + "CREATE VIEW v AS SELECT s.* FROM s JOIN a FOR SYSTEM_TIME AS OF PROCTIME() ON a.id = s.id
             JOIN b FOR SYSTEM_TIME AS OF PROCTIME() ON b.n = s.n;
           INSERT INTO x SELECT * FROM v; INSERT INTO y SELECT * FROM v; INSERT INTO z SELECT * FROM v;"
}

fn sentences(on: &On, sql: &str) -> Vec<String> {
    let file = on.file(sql);
    let model = model::alone(&CATALOG, &file);
    describe(&model, &hologres_uses(&model)).iter().map(ToString::to_string).collect()
}

#[test]
fn pools_scans_and_lightweight_connections_are_counted() {
    let (unknown, shared) = (On::default(), pipeline(|_| String::new()));
    let old = unknown.hologres("2.2");
    assert_eq!(
        sentences(&old, &shared),
        [
            "Each parallel task opens 6 connections to Hologres.",
            "The pool `default` has 5 connections, for `a`, `b`, `x`, `y` and `z`.",
            "`s` takes one connection to read the whole table.",
            "`b` is not joined on exactly the primary key, so each lookup is a scan.",
        ]
    );
    let total = |on: &On, sql: &str| sentences(on, sql)[0].replace("Each parallel task opens ", "");
    let apart = pipeline(|name| format!("connection.pool.name={name} & connection.pool.size=3"));
    assert_eq!(total(&old, &apart), "16 connections to Hologres.");
    assert_eq!(total(&unknown, &shared), "1 to 6 connections to Hologres.");
    assert_eq!(total(&unknown.hologres("3.1"), &shared), "1 connection to Hologres.");
    assert_eq!(total(&unknown.vvr("8"), &shared), "4 connections to Hologres.");
    assert_eq!(total(&unknown.vvr("8.0.1"), &shared), "16 connections to Hologres.");
    let only = |table: &'static str, options: &'static str| {
        pipeline(move |it| if it == table { options } else { "" }.to_owned())
    };
    assert_eq!(
        total(&old, &only("x", "sink.write-mode=COPY_STREAM")),
        "7 connections to Hologres."
    );
    assert_eq!(total(&old, &only("x", "connection.pool.size=9")), "10 connections to Hologres.");
    assert_eq!(
        total(&old, &only("s", "source.binlog.startup-mode=EARLIEST_OFFSET")),
        "5 connections to Hologres."
    );
    assert_eq!(
        total(&old, &only("x", "connection.pool.size=${n}")),
        "at least 6 connections to Hologres."
    );
}

#[test]
fn only_a_shared_pool_has_two_sizes() {
    let sizes = |first: &str, second: &str| {
        pipeline(|name| match name {
            "a" => first.to_owned(),
            "x" => second.to_owned(),
            _ => String::new(),
        })
    };
    let on = On::default();
    on.finds("pool-sizes", &sizes("connection.pool.size=2", "connection.pool.size=8"));
    on.finds("", &sizes("connection.pool.size=8", "connection.pool.size=8"));
    on.finds("", &sizes("connection.pool.size=2", ""));
    on.finds(
        "",
        &sizes("connection.pool.size=2 & connection.pool.name=a", "connection.pool.size=8"),
    );
    on.finds(
        "",
        &sizes("connection.pool.size=2", "connection.pool.size=8").replacen("'shop'", "'fleet'", 2),
    );
    on.vvr("8").finds("pool-sizes", &sizes("connectionSize=2", "connectionSize=8"));
}
