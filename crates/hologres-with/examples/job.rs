//! Prints a whole job, with a source, a lookup and a sink, from a configuration file.
//!
//! `cargo run -p hologres-with --example job [FILE]`, where the default is `job.toml` beside this file.

use std::error::Error;
use std::time::Duration;
use std::{env, fs};

use hologres_with::{
    ConnectionBuilder, CreateTable, JobFinding, JobSettings, SinkBuilder, Version, check_job,
    hologres_with, try_hologres_with,
};
use serde::Deserialize;

const QUERY: &str = "\
INSERT INTO report
SELECT o.id, c.name
FROM orders AS o
JOIN customers FOR SYSTEM_TIME AS OF o.seen AS c ON o.customer_id = c.id;";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    vvr: Version,
    orders_from: Option<String>,
    cache_seconds: u64,
    connection: ConnectionBuilder,
    report: SinkBuilder,
}

fn main() -> Result<(), Box<dyn Error>> {
    let config = match env::args_os().nth(1) {
        Some(path) => fs::read_to_string(path)?,
        None => include_str!("job.toml").to_owned(),
    };
    // The whole error would quote the file, and so perhaps the password.
    let config = toml::from_str(&config).map_err(|error| error.message().to_owned())?;
    let (job, warnings) = render(config)?;
    for warning in warnings {
        eprintln!("{warning}");
    }
    println!("{job}");
    Ok(())
}

fn render(config: Config) -> Result<(String, Vec<JobFinding>), Box<dyn Error>> {
    let shop = config.connection.build()?;

    // No type proves that a text is a date, so this clause is checked at run time.
    let orders = CreateTable::temporary("orders")
        .columns([("id", "BIGINT"), ("customer_id", "BIGINT")])
        .computed("seen", "PROCTIME()")
        .primary_key(["id"])
        .with(&try_hologres_with!(source {
            ..shop,
            tablename = "public.orders",
            startTime = {config.orders_from},
        })?)?;

    // Every `Duration` is a valid time to live, so this one cannot fail.
    let customers = CreateTable::temporary("customers")
        .columns([("id", "BIGINT"), ("name", "STRING")])
        .primary_key(["id"])
        .with(&hologres_with!(lookup {
            ..shop,
            tablename = "public.customers",
            cache = LRU,
            cacheTTLMs = {Duration::from_secs(config.cache_seconds)},
        }))?;

    // Here the file chooses the keys too.
    let report = CreateTable::temporary("report")
        .columns([("id", "BIGINT"), ("name", "STRING")])
        .primary_key(["id"])
        .with(&config.report.defaults(&shop).build()?)?;

    let job = [orders.to_sql(), customers.to_sql(), report.to_sql(), QUERY.into()].join("\n\n");
    let warnings = check_job(&job, &JobSettings::new().vvr(config.vvr))?;
    Ok((job, warnings))
}

#[test]
fn the_job_is_checked_as_a_whole() {
    let config = include_str!("job.toml");
    let (job, warnings) = render(toml::from_str(config).unwrap()).unwrap();
    assert_eq!(job.matches("'dbname' = 'shop'").count(), 3);
    assert_eq!(warnings, []);

    let config = config.replace("11.3", "11.1").replace("INSERT", "COPY_BULK_LOAD_ON_CONFLICT");
    let error = render(toml::from_str(&config).unwrap()).unwrap_err();
    assert!(error.to_string().contains("needs VVR 11.3"), "{error}");
}
