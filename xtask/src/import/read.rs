//! Turns a page into a grid, whichever way it was saved. The content decides, never the file name.

mod builder;
mod events;
mod html;
mod lists;
mod markdown;
mod paragraphs;
mod pipes;
mod plain;

use super::grid::Block;
use super::header::Header;
use super::page::Problems;
use super::words::Words;
use crate::input::Input;

pub(super) fn grid(page: &Input, words: &Words, problems: &mut Problems) -> Vec<Block> {
    let text = page.text.as_str();
    let blocks = if is_web_archive(text) {
        problems.error(1, "this is a single-file web archive; save the page as \"HTML only\"");
        Vec::new()
    } else if is_html(text) {
        html::read(text)
    } else if !has_tabbed_header(text, words) && is_markdown(text, words) {
        markdown::read(page, words, problems)
    } else {
        plain::read(text, words)
    };
    paragraphs::rebuild_tables(blocks, words, problems)
}

/// MHTML, whose lines are broken in the middle of words.
fn is_web_archive(text: &str) -> bool {
    text.lines().take(20).any(|line| line.starts_with("MIME-Version:"))
}

fn is_html(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(1000).collect();
    let start = start.to_ascii_lowercase();
    let is_document = start.contains("<!doctype html") || start.contains("<html");
    let is_heading =
        |line: &str| line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    let is_markdown = |line: &str| is_heading(line) || is_markdown_line(line);
    start.starts_with('<') && (is_document || !text.lines().any(is_markdown))
}

/// A heading alone is no sign, because plain text has them too.
fn is_markdown(text: &str, words: &Words) -> bool {
    text.lines().any(is_markdown_line)
        || ["](", "\\_", "<table", "<TABLE"].iter().any(|sign| text.contains(sign))
        || !pipes::stretches(text, words).is_empty()
}

/// Whether `line` is in bold, a code fence, or the rule under a heading or a header.
fn is_markdown_line(line: &str) -> bool {
    let line = line.trim();
    let is_bold = line.starts_with("**") && line.ends_with("**");
    let is_rule = line.contains("---") && line.chars().all(|it| "|-: \t".contains(it));
    is_bold || is_rule || line.starts_with("```")
}

fn has_tabbed_header(text: &str, words: &Words) -> bool {
    let mut lines = text.lines().filter(|line| line.contains('\t') && !line.contains('|'));
    lines.any(|line| Header::read(&line.split('\t').collect::<Vec<_>>(), words).is_some())
}
