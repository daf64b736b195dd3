//! Lists the files below a folder, and tells what each may hold.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use hologres_host::Language;
use hologres_sql::mask::printable;
use ignore::{DirEntry, WalkBuilder};
use memchr::memmem;

/// The extensions of files that are SQL.
const SQL: [&str; 5] = ["sql", "ddl", "fsql", "flinksql", "fql"];

/// The extensions that a template adds to its own, as in `job.sql.j2`.
const TEMPLATES: [&str; 6] = ["j2", "jinja", "jinja2", "tpl", "tmpl", "template"];

/// Folders that tools own.
const NEVER_SEARCHED: [&str; 9] =
    [".git", ".hg", ".svn", ".venv", ".tox", ".idea", ".history", ".cache", "node_modules"];

/// How much of a file of another kind is searched for signs of Hologres.
const GLANCE: u64 = 1 << 20;

/// What a file is taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Sql,
    Host(Language),
    /// Anything else, which is only named if it seems to hold Hologres options.
    Other,
    /// A hidden file, which is treated in the same way.
    Hidden,
    /// A link to a folder.
    Link,
}

impl Kind {
    pub(crate) fn of(path: &Path) -> Self {
        let has = |path: &Path, extensions: &[&str]| {
            path.extension()
                .is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
        };
        if has(path, &SQL) || (has(path, &TEMPLATES) && has(&path.with_extension(""), &SQL)) {
            return Self::Sql;
        }
        Language::of(path).map_or(Self::Other, Self::Host)
    }

    /// A file that the user names is SQL, unless it is known to be something else.
    pub(crate) fn of_named(path: &Path) -> Self {
        let is_yaml = path.extension().is_some_and(|it| it == "yaml" || it == "yml");
        match Self::of(path) {
            Self::Other if !is_yaml => Self::Sql,
            kind => kind,
        }
    }

    pub(crate) fn is_read(self) -> bool {
        matches!(self, Self::Sql | Self::Host(_))
    }
}

/// One thing below a folder.
pub(crate) struct Found {
    /// Its path below that folder.
    pub(crate) path: PathBuf,
    pub(crate) kind: Kind,
    pub(crate) is_link: bool,
}

/// Everything below `folder` that no `.gitignore` or `.ignore` leaves out, by name.
pub(crate) fn below(folder: &Path, failures: &mut Vec<String>) -> Vec<Found> {
    let mut walk = WalkBuilder::new(folder);
    // What only one machine ignores would make that machine differ from CI.
    walk.require_git(false).git_global(false).git_exclude(false).hidden(false);
    walk.filter_entry(|entry| {
        entry.depth() == 0 || !NEVER_SEARCHED.iter().any(|it| entry.file_name() == *it)
    });
    let mut found = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) => found.extend(classify(folder, &entry)),
            Err(error) => failures.push(printable(&error.to_string()).into_owned()),
        }
    }
    found.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    found
}

fn classify(folder: &Path, entry: &DirEntry) -> Option<Found> {
    let (file_type, path) = (entry.file_type()?, entry.path().strip_prefix(folder).ok()?);
    let is_link = file_type.is_symlink();
    let is_hidden = path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    // A dangling link is kept, so that reading it says what is wrong.
    let is_file =
        file_type.is_file() || (is_link && (entry.path().is_file() || !entry.path().exists()));
    let kind = match (is_file, is_hidden) {
        (true, false) => Kind::of(path),
        (true, true) => Kind::Hidden,
        (false, false) if is_link && entry.path().is_dir() => Kind::Link,
        (false, _) => return None,
    };
    Some(Found { path: path.to_owned(), kind, is_link })
}

/// The start of a text file that mentions Hologres.
pub(crate) fn glance(path: &Path) -> Option<String> {
    const FIRST: u64 = 8 << 10;
    let mut file = File::open(path).ok()?;
    let mut bytes = Vec::with_capacity(FIRST as usize);
    let size = file.by_ref().take(FIRST).read_to_end(&mut bytes).ok()?;
    if size as u64 == FIRST && !bytes.contains(&0) {
        file.take(GLANCE).read_to_end(&mut bytes).ok()?;
    }
    let is_worth_it = memmem::find(&bytes, b"hologres").is_some() && !bytes.contains(&0);
    is_worth_it.then(|| String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether a text names Hologres as its connector, in quotes of any kind.
pub(crate) fn names_connector(text: &str) -> bool {
    let is_filler = |c: char| c.is_whitespace() || "'\"\\".contains(c);
    text.match_indices("hologres").any(|(offset, _)| {
        let before = text[..offset].trim_end_matches(is_filler).strip_suffix(['=', ':']);
        let key = before.map(|before| before.trim_end_matches(is_filler));
        key.is_some_and(|key| key.ends_with("connector")) || text[..offset].ends_with("'type' = '")
    })
}
