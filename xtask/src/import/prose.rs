//! Writes a page's descriptions and remarks as a language's `options.md`.

use std::fs;
use std::path::Path;

use super::grid::{Kind, Paragraph};
use super::page::{Page, PageOption};
use super::text::{self, COLONS};
use super::values;
use super::words::{Type, Words};
use crate::fence::fence;
use crate::report::{Location, Report};

/// The longest lead-in to a list of values that says nothing else, in characters.
const MAX_LEAD_IN: usize = 24;

pub(super) fn path(language: &str) -> String {
    format!("docs-src/{language}/options.md")
}

pub(super) fn refuse_overwriting(root: &Path, path: &str, new: &str, report: &mut Report) {
    if fs::read(root.join(path)).is_ok_and(|old| old != new.as_bytes()) {
        report.error(
            &Location::file(path),
            "the file holds other prose; pass `--force` to replace it",
        );
    }
}

pub(super) fn markdown(page: &Page, words: &Words) -> String {
    let mut blocks = vec!["+++\nauthor = \"vendor\"\n+++".to_owned()];
    for option in &page.options {
        let Entry { summary, meanings, details } = Entry::new(option, words);
        // An option without an entry falls back to English.
        let Some(summary) = summary else { continue };
        blocks.push(format!("## `{}`\n\n{}", option.key, inline(&summary)));
        if !meanings.is_empty() {
            let items =
                meanings.iter().map(|(value, text)| format!("- `{value}`: {}", inline(text)));
            blocks.push(items.collect::<Vec<_>>().join("\n"));
        }
        let mut open_lists = 0;
        blocks.extend(details.iter().map(|paragraph| block(paragraph, &mut open_lists, words)));
    }
    blocks.join("\n\n") + "\n"
}

#[derive(Default)]
struct Entry {
    summary: Option<String>,
    meanings: Vec<(String, String)>,
    details: Vec<Paragraph>,
}

impl Entry {
    fn new(option: &PageOption, words: &Words) -> Entry {
        let mut entry = Entry::default();
        for cell in [&option.description, &option.remarks] {
            if words.is_no_remark(&cell.text()) {
                continue;
            }
            let mut follows_meaning = false;
            for paragraph in cell.paragraphs.iter().flat_map(|it| split_callouts(it, words)) {
                follows_meaning = entry.add(paragraph, follows_meaning, option, words);
            }
            entry.take_summary();
        }
        if !entry.meanings.is_empty() {
            entry.summary.get_or_insert_with(|| format!("`{}`", option.key));
        }
        entry
    }

    /// Returns whether the paragraph ended in the meaning of a value.
    fn add(
        &mut self,
        mut paragraph: Paragraph,
        follows_meaning: bool,
        option: &PageOption,
        words: &Words,
    ) -> bool {
        let is_boolean = option.value_type == Some(Type::Boolean);
        let mut entries = values::entries(&paragraph, words);
        let mut unexplained: Vec<&str> = option.values.iter().map(String::as_str).collect();
        unexplained.extend(["true", "false"].into_iter().filter(|_| is_boolean));
        unexplained.retain(|value| self.meanings.iter().all(|meaning| meaning.0 != *value));
        entries.retain(|(term, _)| unexplained.extract_if(.., |it| *it == term.name).count() > 0);

        let Some(&(first, _)) = entries.first() else {
            let is_nested = paragraph.depth > usize::from(paragraph.kind == Kind::Item);
            let last = self.meanings.last_mut().filter(|_| follows_meaning && is_nested);
            let Some((_, meaning)) = last.filter(|_| paragraph.kind != Kind::Code) else {
                self.details.push(paragraph);
                return false;
            };
            meaning.push(' ');
            meaning.push_str(&paragraph.text);
            return true;
        };
        let is_first = self.meanings.is_empty();
        let ends = entries.iter().skip(1).map(|entry| entry.0.start).chain([paragraph.text.len()]);
        for ((term, start), end) in entries.iter().zip(ends) {
            let meaning = paragraph.text.get(*start..end).unwrap_or_default();
            self.meanings.push((term.name.to_owned(), meaning.trim().to_owned()));
        }
        let lead_in = first.start;
        paragraph.text.truncate(lead_in);
        if lead_in > 0 {
            self.details.push(paragraph);
        }
        // The list moves to the top, where its lead-in would point at nothing.
        self.details.pop_if(|it| {
            is_first
                && it.text.trim_end().ends_with(COLONS)
                && it.text.chars().count() <= MAX_LEAD_IN
        });
        true
    }

    /// Makes the first paragraph the summary, or the first list if that comes first.
    fn take_summary(&mut self) {
        if self.summary.is_none() && !self.details.is_empty() {
            let items = self.details.iter().take_while(|it| it.kind == Kind::Item).count();
            let texts: Vec<String> = self.details.drain(..items.max(1)).map(|it| it.text).collect();
            self.summary = Some(texts.join(" "));
        }
    }
}

/// Parts the words for "Note" and "Important" from the sentences that a copy glued them between.
fn split_callouts(paragraph: &Paragraph, words: &Words) -> Vec<Paragraph> {
    if paragraph.kind == Kind::Code {
        return vec![paragraph.clone()];
    }
    let mut parts = vec![String::new()];
    for (index, sentence) in paragraph.text.split_inclusive('。').enumerate() {
        let mut callouts =
            words.all(|it| &it.cells.callout).filter(|it| it.starts_with(text::is_wide));
        let callout =
            callouts.find_map(|word| Some((word, sentence.trim_start().strip_prefix(word)?)));
        // A particle after the word, as in 重要な, makes it part of the sentence.
        let is_particle = |rest: &str| rest.starts_with(['な', 'の', 'は', 'を', 'し', '的']);
        match (callout, parts.last_mut()) {
            (Some((word, rest)), _) if index > 0 && !is_particle(rest) => {
                parts.extend([word.to_owned(), rest.to_owned()]);
            }
            (_, last) => last.into_iter().for_each(|last| last.push_str(sentence)),
        }
    }
    let parts = parts.iter().enumerate().filter_map(|(index, text)| match index {
        0 => Paragraph::new(paragraph.line, paragraph.kind, paragraph.depth, text),
        _ => Paragraph::new(paragraph.line, Kind::Text, 0, text),
    });
    parts.collect()
}

/// One block of Markdown. Its lists use `*`, so that they never join the list of values.
fn block(paragraph: &Paragraph, open_lists: &mut usize, words: &Words) -> String {
    let text = &paragraph.text;
    if paragraph.kind == Kind::Item {
        *open_lists = paragraph.depth.clamp(1, *open_lists + 1).min(4);
        return format!("{}* {}", "  ".repeat(*open_lists - 1), inline(text));
    }
    *open_lists = paragraph.depth.min(*open_lists);
    match paragraph.kind {
        Kind::Code => {
            *open_lists = 0;
            let fence = fence(text, 3);
            format!("{fence}text\n{text}\n{fence}")
        }
        _ if words.is_callout(text) && text.chars().all(char::is_alphabetic) => {
            format!("**{text}**")
        }
        _ => format!("{}{}", "  ".repeat(*open_lists), inline(text)),
    }
}

/// Escapes everything but the code spans, so that the vendor's text stays text.
fn inline(text: &str) -> String {
    let text = text.replace("``", "").replace('\n', " ");
    let pieces: Vec<&str> = text.trim().split('`').collect();
    let mut markdown = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        if index % 2 == 1 && index + 1 < pieces.len() {
            markdown += &format!("`{piece}`");
            continue;
        }
        if index % 2 == 1 {
            markdown += "\\`";
        }
        let mut is_at_start = markdown.is_empty();
        for character in piece.chars() {
            let starts_block = is_at_start && character.is_ascii_punctuation();
            if starts_block || "\\*_[]<>&#|~".contains(character) {
                markdown.push('\\');
            }
            markdown.push(character);
            is_at_start &= character.is_ascii_digit();
        }
    }
    markdown
}
