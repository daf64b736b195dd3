//! Judges the forms of addresses and names.

use hologres_core::{Lint, Template};

use super::reporter::Reporter;
use crate::model::Model;

pub(super) const LINTS: &[&Lint] = &[];

pub(super) fn templates() -> Vec<Template> {
    Vec::new()
}

pub(super) fn check(_: &Model<'_>, _: &mut Reporter<'_>) {}
