//! Holds the site's examples and grids to what the checker says about whole jobs.

use std::path::Path;

use hologres_core::{Case, Catalog, Role};
use hologres_sql::{File, Settings, check, model};

use super::grid::{grid, telling_values};
use super::job;
use super::snippet::{self, Pair};
use crate::catalog_file::CatalogFile;
use crate::report::Report;

fn committed() -> CatalogFile {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    CatalogFile::read(&root, &mut Report::default()).ok().unwrap()
}

fn broken_rules(catalog: &Catalog, job: &str, settings: Settings) -> Vec<&'static str> {
    let file = File::alone(job, settings);
    check::check(&model::alone(catalog, &file)).iter().map(|it| it.rule).collect()
}

#[test]
fn on_the_minimal_table_a_good_example_is_clean_and_a_bad_one_breaks_its_rule() {
    let CatalogFile { catalog, reference, .. } = committed();
    let rules = |case: &Case| {
        let settings = Settings { vvr: case.vvr, hologres: case.hologres, ..Settings::default() };
        broken_rules(&catalog, &job::of(case), settings)
    };
    let results = reference.examples.iter().map(|it| (it.rule, rules(&it.bad), rules(&it.good)));
    let wrong: Vec<_> =
        results.filter(|(rule, bad, good)| !bad.contains(rule) || !good.is_empty()).collect();
    assert!(!reference.examples.is_empty() && wrong.is_empty(), "{wrong:?}");
}

#[test]
fn each_cell_says_what_the_command_says_about_a_whole_job() {
    let file = committed();
    for role in Role::ALL {
        let grid = grid(&file.catalog, &file.reference, role).unwrap();
        // The rules broken on a table with a primary key, and on one without.
        let broken = |pairs: &[Pair]| {
            let options: Vec<_> = snippet::required(&file.catalog).chain(pairs.to_vec()).collect();
            [true, false].map(|has_key| {
                let job = job::minimal(&[role], has_key, &options);
                // A rule about SQL asks for more than the mode, such as a second option's value.
                let allow = hologres_sql::lints().iter().map(|it| it.name.to_owned()).collect();
                broken_rules(&file.catalog, &job, Settings { allow, ..Settings::default() })
            })
        };
        for (column, mode) in grid.modes.iter().enumerate() {
            let before = broken(&mode.settings);
            assert_eq!(mode.alone[0].rule, before[0].first().copied(), "{:?}", mode.settings);
            for row in &grid.rows {
                let values = telling_values(file.catalog.option(row.key).unwrap());
                let setting = (row.key, *row.values.first().unwrap_or(&values[0]));
                let after = broken(&[&mode.settings[..], &[setting]].concat());
                let agrees = match row.cells[column].rule {
                    Some(rule) => after.concat().contains(&rule),
                    None => after[0].iter().all(|rule| before[0].contains(rule)),
                };
                assert!(agrees, "{:?} with {setting:?}: {after:?}", mode.settings);
            }
        }
    }
}
