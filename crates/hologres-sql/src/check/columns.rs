//! Judges options against the columns and keys of a table.

use hologres_core::{Lint, Template};

use super::reporter::Reporter;
use crate::model::{HologresUse, Model};

pub(super) const LINTS: &[&Lint] = &[];

pub(super) fn templates() -> Vec<Template> {
    Vec::new()
}

pub(super) fn check(_: &Model<'_>, _: &[HologresUse<'_>], _: &mut Reporter<'_>) {}
