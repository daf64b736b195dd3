//! The changes to a job as a unified diff, in which every secret is masked.

use std::path::Path;

use hologres_catalog::CATALOG;
use hologres_scan::{Job, mask_secrets};
use similar::TextDiff;

use crate::files;

pub(super) fn masked(path: &Path, old: &Job<'_>, new: &Job<'_>) -> String {
    let [old, new] = [old, new].map(|job| mask_secrets(&CATALOG, job).text);
    let name = files::name(path);
    TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_string()
}
