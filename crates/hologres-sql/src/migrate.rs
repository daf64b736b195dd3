//! Migrates jobs to VVR 11, so that they do there what they do today, or else not at all.
//!
//! Each list is taken with those under it. `meaning` says that in options of VVR 11, `plan` compares
//! it with what the migrated lists underneath hand down, and `edit` writes the difference. Then
//! `verify` checks the result, and `units` holds back whatever depends on a refused file.

mod defaults;
mod dependencies;
mod draft;
mod edit;
mod entries;
mod hazards;
mod layer;
mod layout;
mod meaning;
mod note;
mod outcome;
mod plan;
pub mod report;
mod request;
mod reset;
mod roles;
mod survey;
mod timestamps;
mod units;
mod unseen;
mod variables;
mod verify;

use hologres_core::{Catalog, Template};

use self::dependencies::Dependencies;
pub use self::note::{Action, Note};
pub use self::outcome::{Change, Migrated, Verdict};
pub use self::request::{Access, Request, Runtime};
use crate::model::{self, Model};
use crate::{File, Links};

/// Migrates the named files of a model, which was resolved with `links`. They come in the order of
/// their ids.
pub fn migrate(model: &Model<'_>, links: &Links, request: &Request<'_>) -> Vec<Migrated> {
    let mut usages = survey::usages(model, request);
    let uses = model::hologres_uses(model);
    survey::mark_uses(model, &uses, &mut usages);
    let dependencies = Dependencies::new(model, &usages);
    let mut drafts = draft::start(model, &usages, &dependencies, request);
    roles::assign(model, &mut usages, request, &mut drafts);
    plan::plan_all(model, &usages, request, &mut drafts);
    if request.from == Runtime::Vvr8 {
        drafts.extend(timestamps::warnings(model, &uses, &usages));
    }
    unseen::warn(model, &usages, request.from, &mut drafts);
    drafts.settle_edits(request);
    verify::verify(model, links, request.from, &mut drafts);
    let units = units::hold_back(&dependencies, request, &mut drafts);
    drafts.finish(&units, request)
}

/// Migrates a file on its own.
///
/// ```
/// use hologres_catalog::CATALOG;
/// use hologres_sql::migrate::{Runtime, Verdict, migrate_file};
/// use hologres_sql::{File, Settings};
///
/// let job = "SELECT * FROM wh.shop.orders /*+ OPTIONS('binlog' = 'false') */";
/// let file = File::alone(job, Settings::default());
/// let Verdict::Changed(change) = migrate_file(&CATALOG, &file, Runtime::Vvr8).verdict else {
///     panic!("the hint has an old key");
/// };
/// assert!(hologres_sql::apply(job, &change.edits).ends_with("('source.binlog' = 'false') */"));
/// ```
pub fn migrate_file(catalog: &Catalog, file: &File, from: Runtime) -> Migrated {
    migrate(&model::alone(catalog, file), &Links::default(), &Request::new(from)).remove(0)
}

pub(crate) fn templates() -> Vec<Template> {
    [
        defaults::MESSAGES,
        draft::MESSAGES,
        entries::MESSAGES,
        hazards::MESSAGES,
        meaning::MESSAGES,
        plan::MESSAGES,
        report::MESSAGES,
        reset::MESSAGES,
        roles::MESSAGES,
        timestamps::MESSAGES,
        units::MESSAGES,
        unseen::MESSAGES,
        variables::MESSAGES,
        verify::MESSAGES,
    ]
    .concat()
}
