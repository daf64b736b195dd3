//! Reads Markdown, with its pipe tables and the HTML inside it.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::builder::Builder;
use super::events::add;
use super::{html, pipes};
use crate::import::grid::Block;
use crate::import::page::Problems;
use crate::import::words::Words;
use crate::input::Input;

pub(super) fn read(page: &Input, words: &Words, problems: &mut Problems) -> Vec<Block> {
    let mut builder = Builder::default();
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let tables = pipes::stretches(&page.text, words);
    let masked = pipes::mask_broken_rows(&page.text, &tables);
    let mut events = Parser::new_ext(&masked, options).into_offset_iter();
    let mut tables = tables.iter().peekable();
    let text_end = page.text.trim_end().len();
    let mut done = 0..0;
    while let Some((event, range)) = events.next() {
        if done.contains(&range.start) {
            continue;
        }
        let line = page.at(range.start).line.unwrap_or(1);
        builder.line = line;
        while tables.next_if(|table| table.range.end <= range.start).is_some() {}
        // Inside a code block, a comment or an HTML table, what looks like a pipe table is none.
        let is_text =
            matches!(event, Event::Start(Tag::Paragraph | Tag::Heading { .. }) | Event::Text(_));
        let can_be_table = is_text && !builder.in_table() && !builder.in_code_block();
        if let Some(table) =
            tables.next_if(|table| can_be_table && table.range.contains(&range.start))
        {
            done = range.start..table.range.end;
            pipes::feed(&mut builder, table, range.start);
            continue;
        }
        let is_last = range.end >= text_end;
        let source = &page.text[range];
        let Event::Start(tag) = &event else {
            add(&mut builder, event);
            continue;
        };
        match tag {
            Tag::HtmlBlock => html::feed(&mut builder, source, line),
            // After a blank line, the indented rest of an HTML table looks like code.
            Tag::CodeBlock(CodeBlockKind::Indented)
                if builder.in_table() || source.trim_start().starts_with("<table") =>
            {
                html::feed(&mut builder, source, line);
            }
            Tag::MetadataBlock(_) => {}
            Tag::CodeBlock(CodeBlockKind::Fenced(_))
                if !source.trim_end().ends_with(['`', '~'])
                    && is_last
                    && tables.peek().is_some() =>
            {
                problems.error(line, "this code block never ends, and hides a table; close it");
            }
            _ => {
                add(&mut builder, event);
                continue;
            }
        }
        let end = Event::End(tag.to_end());
        events.find(|(event, _)| *event == end);
    }
    builder.finish()
}
