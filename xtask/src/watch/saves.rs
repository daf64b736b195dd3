//! Waits for files to be saved, and tells what work they call for.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvError};
use std::time::Duration;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

const FOLDERS: [(&str, Work); 8] = [
    ("catalog", Work::FromCatalog),
    ("docs-src", Work::FromSources),
    ("xtask/src", Work::Recompile),
    ("xtask/templates", Work::Recompile),
    ("xtask/assets", Work::Recompile),
    ("crates/hologres-core/src", Work::Recompile),
    ("crates/hologres-sql/src", Work::Recompile),
    ("crates/hologres-web/src", Work::Recompile),
];

/// Long enough for an editor to write a temporary file and rename it.
const QUIET_TIME: Duration = Duration::from_millis(100);

/// What a save calls for. Each includes the ones before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    FromCatalog,
    FromSources,
    Recompile,
}

pub(super) struct Saves {
    root: PathBuf,
    debouncer: Debouncer<RecommendedWatcher>,
    batches: Receiver<DebounceEventResult>,
}

impl Saves {
    pub(super) fn watch(root: &Path) -> notify::Result<Saves> {
        let (sender, batches) = mpsc::channel();
        let mut debouncer = new_debouncer(QUIET_TIME, sender)?;
        // Some systems report a path with its links resolved.
        let root = root.canonicalize()?;
        // The root itself is watched for folders that git or an editor replaces as a whole.
        debouncer.watcher().watch(&root, RecursiveMode::NonRecursive)?;
        let mut saves = Saves { root, debouncer, batches };
        for (folder, _) in FOLDERS {
            saves.watch_folder(folder)?;
        }
        Ok(saves)
    }

    /// Waits for a save, and returns the most work that any save since the last call asks for.
    pub(super) fn next(&mut self) -> Result<Work, RecvError> {
        loop {
            let mut paths = Vec::new();
            for batch in iter::once(self.batches.recv()?).chain(self.batches.try_iter()) {
                match batch {
                    Ok(DebouncedEventBatch::Events(events)) => {
                        // A file that is still being written comes again when it is done.
                        let done =
                            events.into_iter().filter(|it| it.kind == DebouncedEventKind::Any);
                        paths.extend(done.map(|event| event.path));
                    }
                    // Events were lost, so take the sources for changed.
                    _ => paths.push(self.root.join("docs-src")),
                }
            }
            for (folder, _) in FOLDERS {
                if paths.contains(&self.root.join(folder)) {
                    // The folder may be gone again, and then its return is noticed in turn.
                    _ = self.watch_folder(folder);
                }
            }
            if let Some(work) = paths.iter().filter_map(|path| self.work_for(path)).max() {
                return Ok(work);
            }
        }
    }

    fn watch_folder(&mut self, name: &str) -> notify::Result<()> {
        let folder = self.root.join(name);
        match folder.is_dir() {
            true => self.debouncer.watcher().watch(&folder, RecursiveMode::Recursive),
            false => Ok(()),
        }
    }

    fn work_for(&self, path: &Path) -> Option<Work> {
        let path = path.strip_prefix(&self.root).ok()?;
        let name = path.file_name()?.to_string_lossy();
        let is_scratch = name.starts_with(['.', '#']) || name.ends_with('~');
        let (_, work) = FOLDERS.into_iter().find(|(folder, _)| path.starts_with(folder))?;
        (!is_scratch).then_some(work)
    }
}
