//! What translators are given.

use crate::{Check, Template, check, model};

/// The template of every message of this crate.
#[inline]
pub fn templates() -> Vec<Template> {
    let checks = Check::ALL.map(Check::templates);
    [
        &[Template::JOINERS, crate::roles::MESSAGES, checks.as_flattened()][..],
        &model::MESSAGES,
        &check::MESSAGES,
    ]
    .concat()
    .concat()
}
