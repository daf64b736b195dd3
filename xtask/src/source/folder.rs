//! Reads the folder of each language in `docs-src`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::prose::{self, ProseFile, Section};
use super::strings::Strings;
use crate::input::{Input, is_folder_tag};
use crate::report::{Location, Report, Stop};

pub(super) const ENGLISH: &str = "en";

pub(super) const PROSE: &str = "options.md";
pub(super) const START: &str = "start.md";
pub(super) const DIGESTS: &str = "translated.toml";
pub(super) const STRINGS: &str = "strings.toml";
pub(super) const MESSAGES: &str = "messages.toml";
/// The files that hold a language's strings. Any id may stand in any of them.
pub(super) const STRING_FILES: [&str; 3] = [STRINGS, "rules.toml", MESSAGES];

/// One language's folder.
pub(super) struct Folder {
    pub(super) code: String,
    pub(super) prose: ProseFile,
    /// The getting-started page, if the language has one.
    pub(super) start: Option<String>,
    /// `None` if a file is broken, which has been reported.
    pub(super) strings: Option<Strings>,
    pub(super) digests: Digests,
}

/// The digest of the English that each text was translated from.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Digests {
    pub(super) options: BTreeMap<String, String>,
    /// By id; the getting-started page stands under its file's name.
    pub(super) strings: BTreeMap<String, String>,
}

/// Reads every folder that has prose or strings, English first.
pub(super) fn read_all(root: &Path, report: &mut Report) -> Vec<Folder> {
    let entries = fs::read_dir(root.join("docs-src")).into_iter().flatten().flatten();
    let languages = entries
        .filter(|it| [PROSE, STRINGS, MESSAGES].iter().any(|name| it.path().join(name).is_file()));
    let mut codes: Vec<_> =
        languages.map(|entry| entry.file_name().display().to_string()).collect();
    codes.retain(|code| code != ENGLISH);
    codes.sort();
    std::iter::once(ENGLISH.to_owned())
        .chain(codes)
        .map(|code| Folder::read(root, code, report))
        .collect()
}

/// A file of a language. An absent one is empty, because English stands in for what is missing.
pub(super) fn input(
    root: &Path,
    code: &str,
    name: &str,
    report: &mut Report,
) -> Result<Input, Stop> {
    match format!("docs-src/{code}/{name}") {
        name if root.join(&name).exists() => Input::read(root, name, report),
        name => Ok(Input::new(name, "")),
    }
}

impl Folder {
    pub(super) fn read(root: &Path, code: String, report: &mut Report) -> Folder {
        if !is_folder_tag(&code) {
            let at = Location::file(format!("docs-src/{code}"));
            report.error(&at, "a language's folder must be named by its tag, such as `pt-BR`");
        }
        let mut input = |name| input(root, &code, name, report).ok();
        let [prose, start, digests] = [PROSE, START, DIGESTS].map(&mut input);
        let strings: Option<Vec<_>> = STRING_FILES.map(&mut input).into_iter().collect();
        Folder {
            prose: prose::parse(&prose.unwrap_or_else(|| Input::new("", "")), report),
            start: start.map(|it| it.text).filter(|text| !text.trim().is_empty()),
            strings: strings.and_then(|inputs| Strings::parse(&inputs, report).ok()),
            digests: digests.and_then(|input| input.parse_toml(report).ok()).unwrap_or_default(),
            code,
        }
    }

    pub(super) fn file(&self, name: &str) -> Location {
        Location::file(format!("docs-src/{}/{name}", self.code))
    }

    pub(super) fn section(&self, key: &str) -> Option<&Section> {
        self.prose.sections.iter().find(|section| section.key == key)
    }
}
