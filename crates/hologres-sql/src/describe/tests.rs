use hologres_catalog::CATALOG;
use hologres_core::{English, Version};
use snapbox::{assert_data_eq, file};

use super::{Detail, describe};
use crate::{File, Settings, model};

fn shown(sql: &str, vvr: Option<&str>, detail: Detail) -> String {
    let vvr = vvr.map(|text| Version::parse_job_vvr(text).unwrap());
    let mut file = File::alone(sql, Settings { vvr, ..Settings::default() });
    file.name = "job.sql".to_owned();
    let model = model::alone(&CATALOG, &file);
    let sections: Vec<_> =
        describe(&model, &|_| true, detail).map(|it| it.to_text(&English)).collect();
    sections.join("\n")
}

#[test]
fn says_what_each_table_does_and_where_its_options_come_from() {
    let sql = include_str!("tests/layers.sql");
    assert_data_eq!(shown(sql, None, Detail::Set), file!["tests/layers.txt"].raw());
}

#[test]
fn old_keys_mean_what_the_runtime_makes_of_them() {
    let sql = include_str!("tests/old.sql");
    assert_data_eq!(shown(sql, Some("8"), Detail::WithDefaults), file!["tests/old-on-8.txt"].raw());
    assert_data_eq!(shown(sql, None, Detail::Set), file!["tests/old.txt"].raw());
}

#[test]
fn a_long_inherited_value_is_not_repeated_for_each_hint() {
    let hints = "SELECT * FROM t /*+ OPTIONS('retry-count' = '1') */;\n".repeat(100);
    let name = "x".repeat(100_000);
    let sql = format!(
        "CREATE TABLE t (a INT) WITH ('connector' = 'hologres', 'dbname' = '{name}');\n{hints}"
    );
    let text = shown(&sql, None, Detail::Set);
    assert_eq!(text.matches("dbname = (too long to show)").count(), 100);
    assert!(text.len() < name.len());
}
