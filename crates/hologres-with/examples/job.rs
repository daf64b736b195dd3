//! Prints a whole job, with a source, a lookup and a sink, from a configuration file.
//!
//! `cargo run -p hologres-with --example job [FILE]`, where the default is `job.toml` beside this file.

use std::error::Error;
use std::{env, fs};

use hologres_with::{SinkBuilder, Version, hologres_with, try_hologres_with};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    vvr: Version,
    connection: Connection,
    orders: Orders,
    customers: Customers,
    report: SinkBuilder,
}

#[derive(Deserialize)]
struct Connection {
    endpoint: String,
    dbname: String,
    username: String,
    password: String,
}

#[derive(Deserialize)]
struct Orders {
    from: Option<String>,
}

#[derive(Deserialize)]
struct Customers {
    cache_seconds: u16,
}

fn main() -> Result<(), Box<dyn Error>> {
    let config = match env::args_os().nth(1) {
        Some(path) => fs::read_to_string(path)?,
        None => include_str!("job.toml").to_owned(),
    };
    println!("{}", render(toml::from_str(&config)?)?);
    Ok(())
}

fn render(config: Config) -> Result<String, hologres_with::Error> {
    let Connection { endpoint, dbname, username, password } = config.connection;

    // No type proves that a text is a date, so this one is checked at run time.
    let orders = try_hologres_with!(source {
        endpoint = {endpoint},
        dbname = {dbname},
        tablename = "public.orders",
        username = {username},
        password = {password},
        startTime = {config.orders.from},
    })?;

    // Every `u32` is a valid time to live, so this one cannot fail.
    let customers = hologres_with!(lookup {
        endpoint = {endpoint},
        dbname = {dbname},
        tablename = "public.customers",
        username = {username},
        password = {password},
        cache = LRU,
        cacheTTLMs = {u32::from(config.customers.cache_seconds) * 1000},
    });

    // Here the file chooses the keys too.
    let report = config.report.endpoint(endpoint).dbname(dbname).username(username);
    let report = report.password(password).vvr(config.vvr).primary_key(true).build()?;
    for warning in orders.warnings().iter().chain(report.warnings()) {
        eprintln!("{warning}");
    }

    let (orders, customers, report) = (orders.to_sql(), customers.to_sql(), report.to_sql());
    Ok(format!(
        "\
CREATE TEMPORARY TABLE orders (id BIGINT, customer_id BIGINT, seen AS PROCTIME())
{orders};

CREATE TEMPORARY TABLE customers (id BIGINT, name STRING, PRIMARY KEY (id) NOT ENFORCED)
{customers};

CREATE TEMPORARY TABLE report (id BIGINT, name STRING, PRIMARY KEY (id) NOT ENFORCED)
{report};

INSERT INTO report
SELECT o.id, c.name
FROM orders AS o
JOIN customers FOR SYSTEM_TIME AS OF o.seen AS c ON o.customer_id = c.id;"
    ))
}

#[test]
fn the_job_passes_the_checker_of_sql() {
    let job = render(toml::from_str(include_str!("job.toml")).unwrap()).unwrap();
    assert_eq!(job.matches("'connector' = 'hologres'").count(), 3);
    assert_eq!(hologres_scan::check(&hologres_with::CATALOG, &job, &Default::default()), []);
}
