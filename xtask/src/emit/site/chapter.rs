//! Renders a page of Markdown that also reads well on a code host, with links that suit the site.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag};

use super::address::Address;
use super::html::Html;
use super::markdown;
use super::page::Link;
use crate::input::Input;
use crate::report::{Location, Report};

/// A rendered page. Its source is `docs-src/FOLDER/NAME.md`, and its place `FOLDER/NAME.html`.
#[derive(Default)]
pub(super) struct Chapter {
    pub(super) title: String,
    pub(super) body: Html,
    pub(super) headings: Vec<Link>,
    /// The places in the site that it links to, as paths from the site's root.
    pub(super) links: Vec<(String, Location)>,
    /// The images that it shows, by their paths from the site's root.
    pub(super) images: Vec<(String, Vec<u8>)>,
}

/// Where a page comes from and where it goes.
pub(super) struct Place<'a> {
    pub(super) root: &'a Path,
    pub(super) folder: &'a str,
    pub(super) name: &'a str,
    pub(super) repository: Option<&'a Address>,
}

pub(super) fn render(input: &Input, place: &Place<'_>, report: &mut Report) -> Chapter {
    let mut chapter = Chapter::default();
    let (mut events, mut anchors) = (Vec::new(), HashMap::new());
    let mut source = markdown::parse(&input.text).into_offset_iter();
    while let Some((event, range)) = source.next() {
        let Event::Start(mut tag) = event else {
            events.push(event);
            continue;
        };
        let at = input.at(range.start);
        let end = Event::End(tag.to_end());
        let inner = source.by_ref().map(|(event, _)| event).take_while(|event| *event != end);
        match &mut tag {
            Tag::Heading { level: HeadingLevel::H1, .. } if chapter.title.is_empty() => {
                chapter.title = markdown::text_of(inner);
                continue;
            }
            Tag::Heading { level, id, .. } => {
                let label = markdown::text_of(markdown::parse(&input.text[range]));
                let anchor = anchor(&label, &mut anchors);
                chapter
                    .headings
                    .extend((*level == HeadingLevel::H2).then(|| Link::to(&anchor, &label)));
                *id = Some(anchor.into());
            }
            Tag::HtmlBlock if is_comment(&input.text[range]) => {
                inner.for_each(drop);
                continue;
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) if info.starts_with("rust") => {
                let code = without_hidden_lines(&markdown::text_of(inner));
                events.extend([Event::Start(tag), Event::Text(code.into()), end]);
                continue;
            }
            Tag::Link { link_type, dest_url, .. }
                if *link_type != LinkType::Email && markdown::scheme(dest_url).is_none() =>
            {
                match link(dest_url, place, at, &mut chapter, report) {
                    Some(address) => *dest_url = address.into(),
                    None => {
                        events.extend(inner);
                        continue;
                    }
                }
            }
            Tag::Image { dest_url, .. } => {
                chapter.images.extend(image(dest_url, place, &at, report))
            }
            _ => {}
        }
        events.push(Event::Start(tag));
    }
    if chapter.title.is_empty() {
        report.error(&input.line(1), "the page has no title; start it with `# Title`");
    }
    Chapter { body: markdown::render(events.into_iter(), &|_| None), ..chapter }
}

/// The anchor that code hosts give a heading, so that one link serves both places.
fn anchor(label: &str, counts: &mut HashMap<String, usize>) -> String {
    let mut anchor = label.to_lowercase().replace(' ', "-");
    anchor.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
    match *counts.entry(anchor.clone()).and_modify(|count| *count += 1).or_default() {
        0 => anchor,
        earlier => format!("{anchor}-{earlier}"),
    }
}

/// Returns `None` for a link to a file that has no address, of which only the text is kept.
fn link(
    address: &str,
    place: &Place<'_>,
    at: Location,
    chapter: &mut Chapter,
    report: &mut Report,
) -> Option<String> {
    let (path, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let own = format!("{}.md", place.name);
    let mut parts = vec!["docs-src", place.folder];
    for part in if path.is_empty() { &own } else { path }.split('/') {
        match part {
            ".." => _ = parts.pop()?,
            "." => {}
            _ => parts.push(part),
        }
    }
    let page = match parts[..] {
        ["generated", "site", ..] => parts[2..].join("/"),
        ["docs-src", folder @ "manual", name] | ["docs-src", folder, name @ "start.md"]
            if name.ends_with(".md") =>
        {
            if !place.root.join(parts.join("/")).is_file() {
                report.warning(&at, format!("the manual has no page `{name}`; correct the link"));
                return None;
            }
            format!("{folder}/{}.html", name.trim_end_matches(".md"))
        }
        _ => return Some(place.repository?.of_source(&parts.join("/")) + fragment),
    };
    chapter.links.push((format!("{page}{fragment}"), at));
    Some(if path.is_empty() { address.to_owned() } else { format!("../{page}{fragment}") })
}

fn image(
    address: &str,
    place: &Place<'_>,
    at: &Location,
    report: &mut Report,
) -> Option<(String, Vec<u8>)> {
    let (folder, name) = (place.folder, address.trim_start_matches("./"));
    let image = if name.contains(['/', '\\', ':']) {
        Err(format!("the image `{name}` is not beside the page; put it in docs-src/{folder}"))
    } else {
        fs::read(place.root.join("docs-src").join(folder).join(name))
            .map_err(|error| format!("cannot read the image `{name}`: {error}"))
    };
    Some((format!("{folder}/{name}"), image.map_err(|problem| report.error(at, problem)).ok()?))
}

fn is_comment(html: &str) -> bool {
    html.trim_start().starts_with("<!--") && html.trim_end().ends_with("-->")
}

/// Leaves out the lines that rustdoc runs but does not show.
fn without_hidden_lines(code: &str) -> String {
    let is_hidden = |line: &str| line.trim() == "#" || line.trim_start().starts_with("# ");
    code.split_inclusive('\n').filter(|line| !is_hidden(line)).collect()
}
