//! `check --fix` and `check --diff`.

use hologres_core::{Message, Words};
use hologres_project::{Fixed, Project, Report, check, files, fix, write};
use hologres_sql::mask::printable;
use hologres_sql::{Applicability, summary};

use crate::diff;
use crate::outcome::{Outcome, fail, note, print, print_verbatim};

/// Mends the files, and returns what is left to report.
pub(super) fn write(project: &mut Project, least_sure: Applicability) -> (Report, Outcome) {
    let Fixed { files: changed, mut report } = fix(project, least_sure);
    let (mut count, mut outcome, mut unwritten) = (0, Outcome::Fine, Vec::new());
    for (id, (old, fixes)) in &changed {
        let path = &project.inputs[id.0].path;
        let written = if files::is_stdin(path) {
            let mark = project
                .stdin
                .strip_suffix(old.as_bytes())
                .filter(|it| matches!(it, [] | [0xef, 0xbb, 0xbf]));
            let new = mark.map(|mark| [mark, project.texts[id].as_bytes()].concat());
            new.map(|new| project.stdin = new)
                .ok_or_else(|| "standard input is not UTF-8, and is left as it is".to_owned())
        } else {
            write::replace(&[(path, old, &project.texts[id])], &mut |_| {})
        };
        match written {
            Ok(()) => count += fixes,
            Err(message) => {
                outcome = fail(printable(&message));
                unwritten.push((*id, old.clone()));
            }
        }
    }
    if !unwritten.is_empty() {
        // The report must be about the files as they are, and not as they should have become.
        project.texts.extend(unwritten);
        report = check(project);
    }
    if is_filter(project) {
        outcome = outcome.max(print_verbatim(&project.stdin));
    }
    report.notes.extend((count > 0).then(|| summary::fixed(count)));
    (report, outcome)
}

/// Prints what [`write`] would change. Any change is a finding.
pub(super) fn preview(
    project: &mut Project,
    least_sure: Applicability,
    words: &dyn Words,
) -> Outcome {
    let Fixed { files: changed, report } = fix(project, least_sure);
    let printed = print(|out| {
        changed.iter().try_for_each(|(&id, (old, _))| {
            let parse = |text: &String| project.inputs[id.0].parse(id, text.clone());
            let files = parse(old).zip(parse(&project.texts[&id]));
            files.map_or(Ok(()), |(old, new)| write!(out, "{}", diff::masked(&old, &new)))
        })
    });
    let failed = report.failures.iter().map(fail).max().unwrap_or(Outcome::Fine);
    let count: usize = changed.values().map(|(_, count)| count).sum();
    note(summary::would_fix(count).render(words));
    printed.max(failed).max(if count > 0 { Outcome::Findings } else { Outcome::Fine })
}

/// Whether the mended job goes to standard output.
pub(super) fn is_filter(project: &Project) -> bool {
    project.inputs.iter().any(|input| files::is_stdin(&input.path))
}

/// Notes that tell what fixes there are.
pub(super) fn offers(report: &Report) -> Vec<Message> {
    let count = |wanted| {
        let fixes = report.findings.iter().filter_map(|finding| finding.fix.as_ref());
        Some(fixes.filter(|(fix, _)| fix.applicability == wanted).count())
            .filter(|&count| count > 0)
    };
    let safe = count(Applicability::Safe).map(summary::fixable);
    safe.into_iter().chain(count(Applicability::Unsafe).map(summary::fixable_unsafely)).collect()
}
