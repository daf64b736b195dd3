//! Tells how far each text of a language is translated. A digest of the English that it was
//! translated from shows when that English changes.

use hologres_core::Author;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::english::English;
use super::folder::{self, Digests, Folder};
use super::prose::Section;
use super::strings::Text;
use crate::digest::digest;
use crate::report::{Location, Report};
use crate::sync::Output;

/// How many ids a message lists before it only counts.
const MAX_LISTED: usize = 5;

/// One text of a language, beside its English.
struct Pair<'a> {
    id: &'a str,
    is_prose: bool,
    at: Location,
    /// The digest of today's English.
    digest: String,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// It is a copy of the English, or has a paragraph that is.
    Untranslated,
    /// `translated` has not run since it was written.
    Unmarked,
    /// The English has changed since `translated` ran.
    Stale,
    Current,
}

/// Warns of what is missing, still English, stale or not yet marked current.
pub(super) fn check(folder: &Folder, english: &English<'_>, report: &mut Report) {
    let (code, pairs) = (&folder.code, pairs(folder, english));
    let mark = format!("`cargo xtask translated {code}`");
    let in_state = |state| pairs.iter().filter(move |pair| pair.state == state);

    let own = folder.strings.iter();
    let missing = own.flat_map(|own| english.iter().filter(|(id, _)| own.get(id).is_none()));
    let lacks_start = english.folder.start.is_some() && folder.start.is_none();
    let missing: Vec<&str> =
        lacks_start.then_some(folder::START).into_iter().chain(missing.map(|it| it.0)).collect();
    if !missing.is_empty() {
        let advice = format!("run `cargo xtask translate {code}`");
        let problem = format!("there is no translation of {}; {advice}", some_of(&missing));
        report.warning(&folder.file(folder::STRINGS), problem);
    }
    for (at, problem) in untranslated(&pairs) {
        report.warning(at, problem);
    }
    for Pair { id, at, is_prose, .. } in in_state(State::Stale) {
        let now = english.get(id).filter(|_| !is_prose);
        let now = now.map(|it| format!("\nit now reads: {}", it.text)).unwrap_or_default();
        let advice = format!("update this translation, then run {mark}");
        report.warning(at, format!("the English of `{id}` has changed; {advice}{now}"));
    }
    if let count @ 1.. = in_state(State::Unmarked).count() {
        let problem = format!("new translations are not marked current ({count}); run {mark}");
        report.warning(&folder.file(folder::DIGESTS), problem);
    }
}

/// Adds the file which records that `folder` says what the English says now.
pub(super) fn mark_current(
    folder: &Folder,
    english: &English<'_>,
    output: &mut Output,
    report: &mut Report,
) {
    let pairs = pairs(folder, english);
    for (at, problem) in untranslated(&pairs) {
        report.error(at, problem);
    }
    let (mut digests, mut alike) = (Digests::default(), Vec::new());
    for Pair { id, is_prose, digest, state, .. } in pairs {
        let own = folder.strings.as_ref().and_then(|it| it.get(id)).filter(|_| !is_prose);
        if state != State::Current && own.is_some_and(|it| of_words(&it.text) == digest) {
            alike.push(id);
        }
        let table = if is_prose { &mut digests.options } else { &mut digests.strings };
        table.insert(id.to_owned(), digest);
    }
    let at = folder.file(folder::DIGESTS);
    if !alike.is_empty() && report.stop_on_errors().is_ok() {
        let problem = "these short strings are as in English, and now count as translated";
        report.warning(&at, format!("{problem}: {}", alike.join(", ")));
    }
    let text = toml::to_string(&digests).expect("tables of strings are valid TOML");
    output
        .add(at.path, format!("# Written by `cargo xtask translated {}`.\n\n{text}", folder.code));
}

pub(super) fn string_state(folder: &Folder, id: &str, own: &Text, english: &Text) -> State {
    let is_english = own.text == english.text && (id == "language.name" || is_phrase(&own.text));
    state(folder, is_english, folder.digests.strings.get(id), &english.text)
}

fn state(folder: &Folder, is_english: bool, marked: Option<&String>, english: &str) -> State {
    match marked {
        _ if is_english && !folder.code.starts_with("en-") => State::Untranslated,
        None => State::Unmarked,
        Some(digest) if *digest == of_words(english) => State::Current,
        Some(_) => State::Stale,
    }
}

fn pairs<'a>(folder: &'a Folder, english: &English<'_>) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    let mut add = |id, is_prose, at: &Location, english: &str, state| {
        pairs.push(Pair { id, is_prose, at: at.clone(), digest: of_words(english), state });
    };
    // The vendor's prose is no translation of ours, nor ours of the vendor's.
    let is_ours = ![folder.prose.author, english.folder.prose.author].contains(&Author::Vendor);
    for own in folder.prose.sections.iter().filter(|_| is_ours) {
        let Some(original) = english.folder.section(&own.key).map(markdown) else { continue };
        let marked = folder.digests.options.get(&own.key);
        let state = state(folder, shares_phrase(&markdown(own), &original), marked, &original);
        add(own.key.as_str(), true, &own.at, &original, state);
    }
    if let (Some(own), Some(original)) = (&folder.start, &english.folder.start) {
        let marked = folder.digests.strings.get(folder::START);
        let state = state(folder, shares_phrase(own, original), marked, original);
        add(folder::START, false, &folder.file(folder::START), original, state);
    }
    for (id, own) in folder.strings.iter().flat_map(|it| it.iter()) {
        let Some(original) = english.get(id) else { continue };
        add(id, false, &own.at, &original.text, string_state(folder, id, own, original));
    }
    pairs
}

/// One message for each file that still holds English.
fn untranslated<'a>(pairs: &'a [Pair<'_>]) -> Vec<(&'a Location, String)> {
    let mut copies: Vec<_> = pairs.iter().filter(|it| it.state == State::Untranslated).collect();
    copies.sort_by_key(|pair| (&pair.at.path, pair.at.line));
    let files = copies.chunk_by(|left, right| left.at.path == right.at.path);
    let message = |file: &[&'a Pair<'_>]| {
        let ids: Vec<&str> = file.iter().map(|pair| pair.id).collect();
        (&file[0].at, format!("English is left in {}; translate it", some_of(&ids)))
    };
    files.map(message).collect()
}

fn some_of(ids: &[&str]) -> String {
    let (listed, rest) = ids.split_at(ids.len().min(MAX_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    format!("`{}`{more}", listed.join("`, `"))
}

/// A section's text below its heading.
pub(super) fn markdown(section: &Section) -> String {
    format!("{}\n\n{}", section.summary, section.body).trim_end().to_owned()
}

fn shares_phrase(own: &str, english: &str) -> bool {
    let english = paragraphs(english);
    paragraphs(own).iter().any(|it| english.contains(it) && is_phrase(it))
}

/// The words of each paragraph, heading and list item, without code.
fn paragraphs(markdown: &str) -> Vec<String> {
    let (mut paragraphs, mut open) = (Vec::new(), String::new());
    for event in Parser::new(markdown) {
        match event {
            Event::Text(text) => open += &text,
            Event::SoftBreak => open.push(' '),
            Event::End(TagEnd::CodeBlock) => open.clear(),
            Event::Start(Tag::CodeBlock(_) | Tag::List(_))
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => {
                paragraphs.push(std::mem::take(&mut open));
            }
            _ => {}
        }
    }
    paragraphs
}

/// Whether `text` has two words in lower case outside code. Less may be alike in two languages.
fn is_phrase(text: &str) -> bool {
    let words = text.split('`').step_by(2).flat_map(str::split_whitespace);
    let words = words.map(|word| word.trim_matches(['(', ')', '.', ',', ';', ':', '?']));
    words.filter(|it| !it.is_empty() && it.chars().all(|it| it.is_ascii_lowercase())).count() > 1
}

/// Wrapping the lines anew changes nothing that needs translating.
fn of_words(text: &str) -> String {
    digest(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}
