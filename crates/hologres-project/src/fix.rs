//! Applies fixes in memory, round after round, until none is left.

use std::collections::BTreeMap;

use hologres_sql::{Applicability, Edit, FileId, apply, compatible};

use crate::{Project, Report, check, files};

/// A fix may uncover another, as a semicolon that becomes a trailing comma does. None needs more.
const MOST_ROUNDS: usize = 10;

/// What the fixes changed. The new texts are the project's [`texts`](Project::texts).
#[derive(Debug, Default)]
pub struct Fixed {
    /// The text that each changed file had before, and how many findings were fixed in it.
    pub files: BTreeMap<FileId, (String, usize)>,
    /// What is left.
    pub report: Report,
}

/// Makes every fix that is at least as sure as `least_sure`. Nothing is written.
pub fn fix(project: &mut Project, least_sure: Applicability) -> Fixed {
    let mut fixed = Fixed { report: check(project), ..Fixed::default() };
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        for findings in fixed.report.findings.chunk_by(|a, b| a.location.file == b.location.file) {
            let fixes = findings.iter().filter_map(|it| Some(&it.fix.as_ref()?.0));
            let (edits, count) = compatible(fixes.filter(|fix| fix.applicability <= least_sure));
            let id = findings[0].location.file;
            if let Some(old) = edit(project, id, &edits) {
                fixed.files.entry(id).or_insert((old, 0)).1 += count;
                has_changed = true;
            }
        }
        if !has_changed {
            break;
        }
        fixed.report = check(project);
    }
    fixed
}

/// Edits a file in memory, and returns the text that it had.
fn edit(project: &mut Project, id: FileId, edits: &[Edit]) -> Option<String> {
    edits.first()?;
    let old =
        project.texts.get(&id).cloned().or_else(|| files::read_text(project.path(id)).ok())?;
    edits.iter().all(|edit| old.get(edit.span.range()).is_some()).then_some(())?;
    project.texts.insert(id, apply(&old, edits));
    Some(old)
}
