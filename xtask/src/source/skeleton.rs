//! Copies into a language's files the English of every text that it lacks, to be translated in place.

use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::english::English;
use super::folder::{self, Folder};
use super::freshness;
use crate::report::{Report, Stop};
use crate::sync::Output;

/// The files that gain a text. All that they held stays as it is.
pub(super) fn fill(
    root: &Path,
    folder: &Folder,
    english: &English<'_>,
    report: &mut Report,
) -> Result<Output, Stop> {
    let mut output = Output::default();
    let sections = english.folder.prose.sections.iter();
    let sections: String = sections
        .filter(|it| folder.section(&it.key).is_none())
        .map(|it| format!("\n## `{}`\n\n{}\n", it.key, freshness::markdown(it)))
        .collect();
    if !sections.is_empty() {
        let file = folder::input(root, &folder.code, folder::PROSE, report)?;
        let head = match file.text.trim_end() {
            "" => "+++\nauthor = \"human\"\n+++",
            text => text,
        };
        output.add(&file.name, format!("{head}\n{sections}"));
    }
    if let (None, Some(page)) = (&folder.start, &english.folder.start) {
        output.add(folder.file(folder::START).path, page.as_str());
    }

    let own = folder.strings.as_ref().ok_or(Stop)?;
    let mut missing: BTreeMap<&str, Vec<(&str, &str)>> = BTreeMap::new();
    for (id, text) in english.iter().filter(|(id, _)| own.get(id).is_none()) {
        let namesake = folder::STRING_FILES.into_iter().find(|it| text.at.path.ends_with(it));
        let name = match english.messages.get(id) {
            Some(_) => folder::MESSAGES,
            None => namesake.unwrap_or(folder::STRINGS),
        };
        missing.entry(name).or_default().push((id, &text.text));
    }
    for (name, strings) in missing {
        let file = folder::input(root, &folder.code, name, report)?;
        let at = folder.file(name);
        let mut document: DocumentMut = file.text.parse().map_err(|it| report.error(&at, it))?;
        for (id, text) in strings {
            insert(document.as_table_mut(), id, text).ok_or_else(|| {
                report.error(&at, format!("cannot add `{id}`: an entry is in its way; remove that"))
            })?;
        }
        output.add(at.path, document.to_string());
    }
    Ok(output)
}

/// Puts a string in the deepest table that the file has for its id, or else in a new one.
fn insert(mut table: &mut dyn TableLike, mut id: &str, text: &str) -> Option<()> {
    // Messages have a table for each module. Elsewhere the dots after the first may be a key's own.
    let mut new_tables = if id.starts_with("message.") { 2 } else { 1 };
    while let Some((name, rest)) = id.split_once('.') {
        if new_tables == 0 && !table.get(name).is_some_and(Item::is_table_like) {
            break;
        }
        let mut new = Table::new();
        new.set_implicit(true);
        table = table.entry(name).or_insert(Item::Table(new)).as_table_like_mut()?;
        (id, new_tables) = (rest, usize::saturating_sub(new_tables, 1));
    }
    table.insert(id, toml_edit::value(text)).is_none().then_some(())
}
