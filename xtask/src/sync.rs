//! The one place that writes files. Every stage hands it an [`Output`] held in memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use similar::TextDiff;

use crate::report::{Location, Report, Stop};

const STALE: &str = "the file is stale; run `cargo xtask generate`";

/// How much of a diff is shown: lines, and characters in a line.
const MAX_DIFF: (usize, usize) = (24, 160);

/// Files by their path below a root, with `/` between folders.
#[derive(Debug, Default)]
pub(crate) struct Output {
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// Folders and files that hold nothing but output, so that what is not in `files` is an orphan.
    pub(crate) owned: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// Write nothing, and report each difference as an error.
    Check,
}

/// Makes the files below `root` equal to `output`, and returns how many were not.
pub(crate) fn sync(
    root: &Path,
    output: &Output,
    mode: Mode,
    report: &mut Report,
) -> Result<usize, Stop> {
    let mut changes = 0;
    let mut has_shown_diff = false;
    for (name, contents) in &output.files {
        let path = root.join(name);
        let old = fs::read(&path).ok();
        if old.as_deref().is_some_and(|old| is_same(old, contents)) {
            continue;
        }
        changes += 1;
        let problem = match mode {
            Mode::Check => Some(match old {
                None => "the file is missing; run `cargo xtask generate`".to_owned(),
                // The catalog comes first, and the other files mostly repeat its change.
                Some(_) if mem::replace(&mut has_shown_diff, true) => STALE.to_owned(),
                Some(old) => format!("{STALE}\n{}", short_diff(&old, contents)),
            }),
            Mode::Write => {
                write(&path, contents).err().map(|error| format!("cannot write the file: {error}"))
            }
        };
        if let Some(problem) = problem {
            report.error(&Location::file(name), problem);
        }
    }
    for name in orphans(root, output) {
        changes += 1;
        let problem = match mode {
            Mode::Check => {
                Some("nothing generates this file; run `cargo xtask generate`".to_owned())
            }
            Mode::Write => {
                remove(root, &name).err().map(|error| format!("cannot remove the file: {error}"))
            }
        };
        if let Some(problem) = problem {
            report.error(&Location::file(name), problem);
        }
    }
    report.stop_on_errors().map(|()| changes)
}

impl Output {
    pub(crate) fn add(&mut self, name: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), contents.into());
    }

    pub(crate) fn extend(&mut self, other: Output) {
        self.files.extend(other.files);
        self.owned.extend(other.owned);
    }
}

/// A checkout with CRLF line ends is not stale.
fn is_same(old: &[u8], new: &[u8]) -> bool {
    old == new || str::from_utf8(old).is_ok_and(|old| old.replace("\r\n", "\n").as_bytes() == new)
}

fn short_diff(old: &[u8], new: &[u8]) -> String {
    let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
    let old = old.replace("\r\n", "\n");
    let diff = TextDiff::from_lines(old.as_str(), &*new);
    let diff = diff.unified_diff().header("committed", "generated").to_string();
    let mut lines = diff.lines();
    let mut shown = String::new();
    for line in lines.by_ref().take(MAX_DIFF.0) {
        shown.extend(line.chars().take(MAX_DIFF.1));
        shown += if line.chars().nth(MAX_DIFF.1).is_some() { "…\n" } else { "\n" };
    }
    match lines.count() {
        0 => shown,
        more => format!("{shown}… and {more} more lines"),
    }
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives ordinary permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    file.persist(path)?;
    Ok(())
}

fn remove(root: &Path, name: &str) -> io::Result<()> {
    fs::remove_file(root.join(name))?;
    for folder in Path::new(name).ancestors().skip(1) {
        // Only an empty folder can be removed this way.
        if folder.as_os_str().is_empty() || fs::remove_dir(root.join(folder)).is_err() {
            break;
        }
    }
    Ok(())
}

fn orphans(root: &Path, output: &Output) -> Vec<String> {
    let mut orphans = Vec::new();
    let mut pending = output.owned.clone();
    while let Some(name) = pending.pop() {
        let path: PathBuf = root.join(&name);
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_dir() => {
                let entries = fs::read_dir(&path).into_iter().flatten().flatten();
                pending
                    .extend(entries.map(|entry| format!("{name}/{}", entry.file_name().display())));
            }
            Ok(_) if !output.files.contains_key(&name) => orphans.push(name),
            _ => {}
        }
    }
    orphans.sort();
    orphans
}
