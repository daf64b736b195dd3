//! Judges tables against their Hologres DDL.

use hologres_core::{Lint, Template};

use super::reporter::Reporter;
use crate::model::{HologresUse, Model};

pub(super) const LINTS: &[&Lint] = &[];

pub(super) fn templates() -> Vec<Template> {
    crate::schema::MESSAGES.to_vec()
}

pub(super) fn check(_: &Model<'_>, _: &[HologresUse<'_>], _: &mut Reporter<'_>) {}
