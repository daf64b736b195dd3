//! Checks a model: core's checker judges the options, and the rules here judge everything else.
//!
//! Each module declares its rules as `LINTS` and its words as `MESSAGES`, and has one `check`.

mod allow;
mod catalogs;
mod changes;
mod columns;
pub mod connections;
mod database;
mod options;
mod reporter;
mod samples;
mod sharing;
mod slips;
mod statements;
mod values;

use hologres_core::{Catalog, Lint, Template};

use self::allow::{Allowances, Rulebook};
use self::reporter::Reporter;
pub use self::sharing::{Footprint, check_across};
use crate::model::{Model, hologres_uses};
use crate::{Diagnostic, File};

const LINTS: [&[&Lint]; 10] = [
    slips::LINTS,
    statements::LINTS,
    catalogs::LINTS,
    values::LINTS,
    columns::LINTS,
    changes::LINTS,
    sharing::LINTS,
    database::LINTS,
    connections::LINTS,
    allow::LINTS,
];

static RULEBOOK: Rulebook =
    Rulebook { all: &LINTS, of_text: statements::LINTS, across_jobs: sharing::LINTS };

/// Every coded rule about SQL.
pub fn lints() -> Vec<&'static Lint> {
    LINTS.concat()
}

/// The name of everything that can be reported.
pub fn rule_names(catalog: &Catalog) -> Vec<&'static str> {
    RULEBOOK.names(catalog)
}

pub(crate) fn templates() -> Vec<Template> {
    let of_lints = lints().into_iter().flat_map(|it| [it.sentence().template, it.why().template]);
    let messages = [
        slips::MESSAGES,
        statements::MESSAGES,
        catalogs::MESSAGES,
        options::MESSAGES,
        allow::MESSAGES,
        reporter::MESSAGES,
    ];
    let of_modules = [
        values::templates(),
        columns::templates(),
        changes::templates(),
        sharing::templates(),
        database::templates(),
        connections::templates(),
    ];
    of_lints.chain(messages.concat()).chain(of_modules.concat()).collect()
}

/// Checks all files of a model, and returns the findings by file and in written order.
///
/// ```
/// use hologres_catalog::CATALOG;
/// use hologres_sql::{File, Settings, check, model};
///
/// let job = "INSERT INTO wh.shop.orders /*+ OPTIONS('sink.copy.format' = 'csv') */ VALUES (1)";
/// let file = File::alone(job, Settings::default());
/// assert_eq!(check::check(&model::alone(&CATALOG, &file))[0].rule, "invalid-value");
/// ```
pub fn check(model: &Model<'_>) -> Vec<Diagnostic> {
    let (mut found, footprints) = check_part(model);
    let across = check_across(&footprints);
    if !across.is_empty() {
        for file in model.files() {
            let own = across.iter().filter(|it| it.place.file == file.id).cloned().collect();
            found.extend(suppress(model.catalog, file, own));
        }
        found.sort_by_key(|it| it.place);
    }
    found
}

/// Checks one of several models of a project. What it does to Hologres tables is for
/// [`check_across`], along with that of the others.
pub fn check_part(model: &Model<'_>) -> (Vec<Diagnostic>, Vec<Footprint>) {
    let mut reporter = Reporter::new(model, &RULEBOOK);
    slips::check(model, &mut reporter);
    statements::check(model, &mut reporter);
    let tables = hologres_uses(model);
    options::check(model, &tables, &mut reporter);
    catalogs::check(model, &tables, &mut reporter);
    values::check(model, &mut reporter);
    columns::check(model, &tables, &mut reporter);
    database::check(model, &tables, &mut reporter);
    connections::check(model, &tables, &mut reporter);
    let footprints = changes::check(model, &tables, &mut reporter);
    (reporter.finish(), footprints)
}

/// Only the second result of [`check_part`], for files whose findings nobody asked for.
pub fn footprints(model: &Model<'_>) -> Vec<Footprint> {
    changes::check(model, &hologres_uses(model), &mut Reporter::new(model, &RULEBOOK))
}

/// Applies a file's settings and allow comments to findings of [`check_across`] in it.
pub fn suppress(catalog: &Catalog, file: &File, found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let allowances = Allowances::read(catalog, &RULEBOOK, file);
    found.into_iter().filter_map(|diagnostic| allowances.apply(diagnostic)).collect()
}
