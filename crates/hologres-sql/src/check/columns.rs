//! Judges options against the columns, the key and the queries of a table.

pub(super) mod declared;
pub(super) mod flink_type;
pub(super) mod join_keys;
pub(super) mod lookups;
pub(super) mod partitions;
mod properties;
pub(super) mod subject;
pub(super) mod written;

use hologres_core::{Lint, Template};

use super::reporter::Reporter;
use crate::model::{HologresUse, Model};

pub(super) const LINTS: &[&Lint] = &[
    &declared::UNSUPPORTED_TYPE,
    &declared::UNKNOWN_METADATA,
    &declared::MISPLACED_METADATA,
    &written::UNWRITTEN_KEY,
    &written::UNWRITTEN_COLUMN,
    &written::REPLAYED_UPDATE,
    &lookups::LOOKUP_OFF_KEY,
    &partitions::MALFORMED_PARTITIONS,
    &properties::TABLE_PROPERTY_COLUMN,
];

pub(super) fn templates() -> Vec<Template> {
    [
        subject::MESSAGES,
        declared::MESSAGES,
        written::MESSAGES,
        lookups::MESSAGES,
        partitions::MESSAGES,
        properties::MESSAGES,
    ]
    .concat()
}

pub(super) fn check<'a>(model: &Model<'a>, uses: &[HologresUse<'a>], reporter: &mut Reporter<'_>) {
    let unused = subject::unused(model);
    let subjects = subject::all(model, uses, &unused);
    declared::check(model, &subjects, reporter);
    lookups::check(model, &subjects, reporter);
    properties::check(model, reporter);
    for subject in &subjects {
        written::check(subject, reporter);
        partitions::check(subject, reporter);
    }
}
