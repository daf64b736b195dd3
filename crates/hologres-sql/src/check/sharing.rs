//! Judges what several jobs do to one Hologres table.

use hologres_core::{Lint, Template};

use crate::Diagnostic;

pub(super) const LINTS: &[&Lint] = &[];

pub(super) fn templates() -> Vec<Template> {
    Vec::new()
}

/// What one job does to one Hologres table. It outlives its model.
#[derive(Debug, Clone)]
pub struct Footprint;

/// Finds what jobs do to each other. Nothing in the result is suppressed yet.
pub fn check_across(_: &[Footprint]) -> Vec<Diagnostic> {
    Vec::new()
}
