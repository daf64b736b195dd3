//! Hands Markdown's events to the builder, as the HTML tags that they stand for.

use pulldown_cmark::{Event, Options, Parser, TagEnd};

use super::builder::{Builder, Span};
use super::html;

/// Adds a cell or a line as a document of its own, in which each line is a paragraph.
pub(super) fn add_fragment(builder: &mut Builder, source: &str) {
    for event in Parser::new_ext(source, Options::ENABLE_STRIKETHROUGH) {
        add(builder, if event == Event::SoftBreak { Event::HardBreak } else { event });
    }
}

pub(super) fn add(builder: &mut Builder, event: Event<'_>) {
    match event {
        Event::Start(tag) => _ = builder.open(&html_tag(tag.to_end()), Span::default()),
        Event::End(tag) => _ = builder.close(&html_tag(tag)),
        Event::Text(text) => builder.text(&text),
        Event::Code(code) => builder.text(&format!("`{code}`")),
        Event::SoftBreak => builder.text(" "),
        Event::HardBreak => _ = builder.open("br", Span::default()),
        Event::InlineHtml(source) | Event::Html(source) => add_inline_html(builder, &source),
        _ => {}
    }
}

fn html_tag(tag: TagEnd) -> String {
    match tag {
        TagEnd::Heading(level) => level.to_string(),
        TagEnd::Paragraph => "p".to_owned(),
        TagEnd::CodeBlock => "pre".to_owned(),
        TagEnd::List(_) => "ul".to_owned(),
        TagEnd::Item => "li".to_owned(),
        _ => "span".to_owned(),
    }
}

/// Keeps what only looks like a tag, such as the end of `List<String>`, as it is written.
fn add_inline_html(builder: &mut Builder, source: &str) {
    let name = source.trim_matches(['<', '>']);
    if !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-') {
        html::feed(builder, source, builder.line);
    } else if !builder.open(&name.to_ascii_lowercase(), Span::default()) {
        builder.text(source);
    }
}
