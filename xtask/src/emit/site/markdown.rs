//! Renders Markdown so that its text stays text: no raw HTML, and no link that runs script.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::html::Html;

/// Gives the address that a code span should link to, if any.
pub(super) type Linker<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Renders prose from the catalog, which stands under an option's heading.
pub(super) fn blocks(text: &str, linker: Linker<'_>) -> Html {
    let events = parse(text).filter_map(|event| match event {
        Event::Start(Tag::Heading { .. }) => Some(Event::Html("<h4>".into())),
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H4))),
        // The catalog holds no images, and a page loads nothing from other hosts.
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        event => Some(event),
    });
    render(events, linker)
}

/// Renders a phrase or a sentence, without a paragraph around it.
pub(super) fn inline(text: &str, linker: Linker<'_>) -> Html {
    if is_plain(text) {
        return Html::text(text);
    }
    let events = parse(text).filter(is_inline).map(|event| match event {
        Event::Html(text) => Event::Text(text),
        event => event,
    });
    render(events, linker)
}

/// The text without its markup, for titles and attributes.
pub(super) fn plain(text: &str) -> String {
    if is_plain(text) { text.to_owned() } else { text_of(parse(text)) }
}

pub(super) fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

pub(super) fn text_of<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut all = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => all.push_str(&text),
            Event::Html(text) | Event::InlineHtml(text) => all.push_str(&text),
            Event::SoftBreak | Event::HardBreak => all.push(' '),
            _ => {}
        }
    }
    all
}

/// Renders events. Raw HTML from the source becomes text; other `Html` events are the caller's own.
pub(super) fn render<'a>(events: impl Iterator<Item = Event<'a>>, linker: Linker<'_>) -> Html {
    let mut safe = Vec::new();
    let mut in_html_block = false;
    // For each link that is open, whether it is kept.
    let mut links = Vec::new();
    for event in events {
        let event = match event {
            Event::Start(Tag::HtmlBlock) => {
                in_html_block = true;
                Event::Start(Tag::Paragraph)
            }
            Event::End(TagEnd::HtmlBlock) => {
                in_html_block = false;
                Event::End(TagEnd::Paragraph)
            }
            Event::Html(text) if in_html_block => Event::Text(text),
            Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                if *links.push_mut(is_harmless(dest_url)) { event } else { continue }
            }
            Event::End(TagEnd::Link) if links.pop() == Some(false) => continue,
            Event::Code(code) => match linker(&code).filter(|_| links.is_empty()) {
                Some(href) => {
                    Event::InlineHtml(Html::link(href, &Html::code(code)).to_string().into())
                }
                None => Event::Code(code),
            },
            // What may scroll sideways must take the focus, or keyboards cannot scroll it.
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_console = kind == CodeBlockKind::Fenced("console".into());
                let class = if is_console { "code console" } else { "code" };
                Event::Html(format!("<div class=\"{class}\"><pre tabindex=\"0\"><code>").into())
            }
            Event::End(TagEnd::CodeBlock) => Event::Html("</code></pre></div>\n".into()),
            Event::Start(Tag::Table(_)) => {
                safe.push(Event::Html("<div class=\"scroll\" tabindex=\"0\">".into()));
                event
            }
            Event::End(TagEnd::Table) => Event::Html("</tbody></table></div>\n".into()),
            event => event,
        };
        safe.push(event);
    }
    let mut markup = String::new();
    pulldown_cmark::html::push_html(&mut markup, safe.into_iter());
    markup.truncate(markup.trim_end().len());
    Html::trusted(markup)
}

/// The part of an address before its colon, unless the address is relative.
pub(super) fn scheme(address: &str) -> Option<&str> {
    address.split_once(':').map(|(scheme, _)| scheme).filter(|it| !it.contains(['/', '?', '#']))
}

fn is_harmless(address: &str) -> bool {
    scheme(address).is_none_or(|scheme| {
        ["http", "https", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
    })
}

/// Most interface words have no markup, and need no parser.
fn is_plain(text: &str) -> bool {
    !text.bytes().any(|byte| matches!(byte, b'`' | b'*' | b'_' | b'[' | b'<' | b'&' | b'\\'))
}

fn is_inline(event: &Event<'_>) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        _ => return *event != Event::Rule,
    };
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (text, expected) in [
            ("a <script>b()</script>", "a &lt;script&gt;b()&lt;/script&gt;"),
            ("<script>b()</script>", "&lt;script&gt;b()&lt;/script&gt;"),
            ("BASIC$<user_name> and <name>", "BASIC$&lt;user_name&gt; and &lt;name&gt;"),
            ("[a](javascript:b()) [c](JaVa&#9;Script:d) <data:e>", "a c data:e"),
            ("![a](https://example.com/b.png)", "a"),
            ("[a](https://example.com/\"b)", "<a href=\"https://example.com/%22b\">a</a>"),
        ] {
            assert_eq!(inline(text, &|_| None).to_string(), expected);
            assert_eq!(blocks(text, &|_| None).to_string(), format!("<p>{expected}</p>"));
        }
    }

    #[test]
    fn code_is_linked_unless_it_is_in_a_link() {
        let html = inline("`a` [`b`](#c)", &|code| Some(format!("#{code}")));
        let expected = r##"<a href="#a"><code>a</code></a> <a href="#c"><code>b</code></a>"##;
        assert_eq!(html.to_string(), expected);
    }
}
