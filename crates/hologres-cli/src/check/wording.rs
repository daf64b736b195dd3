//! The words and the paths that all formats share.

use std::path::{Path, PathBuf};

use hologres_core::{Message, Words};
use hologres_project::{Project, Report, files};
use hologres_sql::mask::printable;
use hologres_sql::{Diagnostic, FileId, summary};

/// The closing count, and the notes under it.
pub(super) fn closing(report: &Report, words: &dyn Words) -> String {
    let label = summary::note().render(words);
    let notes = report.notes.iter().map(|note| format!("\n{label}: {}", text(note, words)));
    text(&report.count.closing_line(), words) + &notes.collect::<String>()
}

/// A message, on one line whatever its arguments hold.
pub(super) fn text(message: &Message, words: &dyn Words) -> String {
    printable(&message.render(words)).into_owned()
}

/// The message and the help on one line.
pub(super) fn sentence(diagnostic: &Diagnostic, words: &dyn Words) -> String {
    match &diagnostic.help {
        Some(help) => text(&summary::with_help(diagnostic.message.clone(), help.clone()), words),
        None => text(&diagnostic.message, words),
    }
}

/// Names files as a code host does: from the root of the repository that the command runs in.
pub(super) struct RepositoryPaths<'p> {
    project: &'p Project,
    root: Option<PathBuf>,
}

impl<'p> RepositoryPaths<'p> {
    pub(super) fn new(project: &'p Project) -> Self {
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let root = here.ancestors().find(|folder| folder.join(".git").exists());
        Self { project, root: root.map(Path::to_owned) }
    }

    pub(super) fn of(&self, id: FileId) -> String {
        let path = self.project.path(id);
        let below_root =
            self.root.as_ref().and_then(|root| self.project.absolute(id).strip_prefix(root).ok());
        files::portable_name(below_root.filter(|_| !files::is_stdin(path)).unwrap_or(path))
    }
}
