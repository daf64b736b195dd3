//! Parses the Markdown tables of an edition.

use std::path::Path;

use hologres_core::{Scope, ValueType};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Edition, OldKeyRow, OptionRow, StatedDefault};
use super::{OPTION_COLUMNS, REMOVED_COLUMNS, RENAMED_COLUMNS};
use crate::input::{self, Input};
use crate::report::{Location, Report};

const ADVICE: &str = "import the page again, or restore the file from git";

#[derive(Debug, Default)]
struct Cell {
    /// The text outside code spans.
    text: String,
    code: Vec<String>,
}

/// Reads every file in `docs-src/vendor`, ordered by language.
pub(crate) fn all(root: &Path, report: &mut Report) -> Vec<Edition> {
    let languages = input::file_stems(&root.join(super::FOLDER), "md");
    let read = |language: String| {
        let file = Input::read(root, super::path(&language), report).ok()?;
        Some(parse(language, &file, report))
    };
    languages.into_iter().filter_map(read).collect()
}

fn parse(language: String, file: &Input, report: &mut Report) -> Edition {
    let mut edition =
        Edition { language, options: Vec::new(), removed: Vec::new(), renamed: Vec::new() };
    let mut header: Vec<String> = Vec::new();
    let mut cells: Vec<Cell> = Vec::new();
    let mut is_broken = false;
    for (event, range) in Parser::new_ext(&file.text, Options::ENABLE_TABLES).into_offset_iter() {
        let at = || file.at(range.start);
        let mut result = Ok(());
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => cells.clear(),
            Event::Start(Tag::TableCell) => cells.push(Cell::default()),
            Event::Text(text) => cells.last_mut().into_iter().for_each(|cell| cell.text += &text),
            Event::Code(code) => {
                cells.last_mut().into_iter().for_each(|cell| cell.code.push(code.to_string()));
            }
            Event::End(TagEnd::TableHead) => {
                header = cells.drain(..).map(|cell| cell.text).collect();
                if header != OPTION_COLUMNS
                    && header != REMOVED_COLUMNS
                    && header != RENAMED_COLUMNS
                {
                    result = Err("unknown table".to_owned());
                }
            }
            Event::End(TagEnd::TableRow) => result = add_row(&mut edition, &header, &cells, at()),
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::HtmlBlock)
                if file.text[range.clone()].contains('|') =>
            {
                result = Err("this row is part of no table".to_owned());
            }
            _ => {}
        }
        if let Err(problem) = result {
            is_broken = true;
            report.error(&at(), format!("{problem}; {ADVICE}"));
        }
    }
    edition.report_repeated_keys(report);
    if edition.options.is_empty() && !is_broken {
        report.error(&file.line(1), format!("the file lists no options; {ADVICE}"));
    }
    edition
}

fn add_row(
    edition: &mut Edition,
    header: &[String],
    cells: &[Cell],
    at: Location,
) -> Result<(), String> {
    match cells {
        [key, scope, value_type, required, default, values, digest] if header == OPTION_COLUMNS => {
            edition.options.push(OptionRow {
                at,
                key: key.key()?,
                scope: scope.one_of(&Scope::ALL.map(|it| (it.name(), it)))?,
                value_type: value_type.one_of(&ValueType::ALL.map(|it| (it.name(), it)))?,
                required: required.one_of(&[("yes", true), ("no", false)])?,
                default: match default.literal() {
                    Some(value) => StatedDefault::Value(value),
                    None => default.one_of(&[
                        ("none", StatedDefault::None),
                        ("in prose", StatedDefault::Prose),
                    ])?,
                },
                values: values.list()?,
                digest: digest.text.clone(),
            });
        }
        [key, successors] if header == REMOVED_COLUMNS => {
            edition.removed.push(OldKeyRow { at, key: key.key()?, successors: successors.list()? });
        }
        [key, successor] if header == RENAMED_COLUMNS => {
            let successors = vec![successor.key()?];
            edition.renamed.push(OldKeyRow { at, key: key.key()?, successors });
        }
        _ => {}
    }
    Ok(())
}

impl Cell {
    fn literal(&self) -> Option<String> {
        match self.code.as_slice() {
            [code] if self.text.is_empty() => Some(code.clone()),
            [] => Some(self.text.strip_prefix('"')?.strip_suffix('"')?.to_owned()),
            _ => None,
        }
    }

    fn key(&self) -> Result<String, String> {
        self.literal().ok_or_else(|| "expected one key in backticks".to_owned())
    }

    fn list(&self) -> Result<Vec<String>, String> {
        match self.text.trim_matches([',', ' ']) {
            "" => Ok(self.code.clone()),
            text => Err(format!("expected names in backticks, found `{text}`")),
        }
    }

    fn one_of<T: Clone>(&self, names: &[(&str, T)]) -> Result<T, String> {
        let found = names.iter().find(|(name, _)| *name == self.text && self.code.is_empty());
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let names: Vec<&str> = names.iter().map(|it| it.0).collect();
            format!("expected {}, found `{}`", names.join(" or "), self.text)
        })
    }
}
