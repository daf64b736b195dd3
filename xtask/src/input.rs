//! Reads input files as text, and turns places in them into locations.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::report::{Location, Report, Stop};

/// The vendor's whole page is about 50 kB as text and under 2 MB as HTML.
const MAX_BYTES: u64 = 16 << 20;

/// The text of a file, with LF line ends.
#[derive(Debug)]
pub(crate) struct Input {
    /// The path as messages show it.
    pub(crate) name: String,
    pub(crate) text: String,
    line_starts: Vec<usize>,
}

impl Input {
    pub(crate) fn new(name: impl Into<String>, text: &str) -> Input {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(line_ends).collect();
        Input { name: name.into(), text, line_starts }
    }

    /// Reads `name`, which is relative to `folder` unless it is absolute.
    pub(crate) fn read(
        folder: &Path,
        name: impl AsRef<Path>,
        report: &mut Report,
    ) -> Result<Input, Stop> {
        let path = folder.join(&name);
        let at = Location::file(name.as_ref().display());
        if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_BYTES) {
            return Err(
                report.error(&at, format!("the file is over the limit of {} MiB", MAX_BYTES >> 20))
            );
        }
        let bytes = fs::read(&path)
            .map_err(|error| report.error(&at, format!("cannot read the file: {error}")))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let input = Input::new(at.path, &text);
        if malformed {
            let at = input.at(input.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            return Err(report.error(&at, "the file's encoding is not UTF-8; save it as UTF-8"));
        }
        Ok(input)
    }

    pub(crate) fn parse_toml<T: DeserializeOwned>(&self, report: &mut Report) -> Result<T, Stop> {
        toml::from_str(&self.text).map_err(|error| self.toml_error(&error, report))
    }

    pub(crate) fn toml_error(&self, error: &toml::de::Error, report: &mut Report) -> Stop {
        report.error(&self.at(error.span().map_or(0, |span| span.start)), error.message())
    }

    /// The line that holds the byte at `offset`.
    pub(crate) fn at(&self, offset: usize) -> Location {
        self.line(self.line_starts.partition_point(|&start| start <= offset))
    }

    /// The location of a line, counted from 1.
    pub(crate) fn line(&self, line: usize) -> Location {
        Location { path: self.name.clone(), line: Some(line) }
    }
}

/// The names of the files in `folder` that end in `.extension`, without it, sorted.
pub(crate) fn file_stems(folder: &Path, extension: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut stems: Vec<String> = names
        .filter(|name| !name.starts_with('.'))
        .filter_map(|name| Some(name.strip_suffix(extension)?.strip_suffix('.')?.to_owned()))
        .collect();
    stems.sort();
    stems
}

/// Whether a language's tag can be the name of its folder.
pub(crate) fn is_folder_tag(code: &str) -> bool {
    code.split('-')
        .all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric()))
}

/// The tag becomes a file name, and is spelt as BCP 47 advises so that `pt-br` finds `pt-BR`.
pub(crate) fn language_tag(text: &str) -> Result<String, &'static str> {
    let mut parts = text.split(['-', '_']);
    let language = parts.next().unwrap_or_default();
    let is_language =
        (2..=3).contains(&language.len()) && language.chars().all(|it| it.is_ascii_alphabetic());
    let is_subtag = |part: &str| {
        (2..=8).contains(&part.len()) && part.chars().all(|it| it.is_ascii_alphanumeric())
    };
    if !is_language || !parts.clone().all(is_subtag) {
        return Err("expected a language tag such as `ja` or `pt-BR`");
    }
    let subtags = parts.map(|part| match part.len() {
        2 => format!("-{}", part.to_uppercase()),
        _ => format!("-{part}"),
    });
    Ok(language.to_lowercase() + &subtags.collect::<String>())
}
