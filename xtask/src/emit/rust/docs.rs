//! Writes rustdoc from the catalog's facts and its English prose.

use hologres_core::{Definition, English, OptionSpec, Prose, ValueSpec, ValueType, registry};
use hologres_sql::describe::{self, Fact};
use proc_macro2::TokenStream;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use quote::quote;

use crate::catalog_file::CatalogFile;
use crate::fence::fence;

/// Doc comments for an item.
pub(super) fn outer(markdown: &str) -> TokenStream {
    let lines = lines(markdown);
    quote!(#(#[doc = #lines])*)
}

/// Doc comments for the module that they stand in.
pub(super) fn inner(markdown: &str) -> TokenStream {
    let lines = lines(markdown);
    quote!(#(#![doc = #lines])*)
}

/// Lets rustdoc's search find an item by what SQL calls it.
pub(super) fn alias(text: &str, item: &proc_macro2::Ident) -> Option<TokenStream> {
    let is_allowed = text.chars().all(|it| it.is_ascii_graphic() && !"\"'".contains(it));
    (is_allowed && item.to_string().trim_start_matches("r#") != text)
        .then(|| quote!(#[doc(alias = #text)]))
}

/// The option in one sentence.
pub(super) fn summary(file: &CatalogFile, option: &OptionSpec) -> String {
    prose(file, option)
        .map_or_else(|| format!("The option `{}`.", option.key), |prose| inert(prose.summary))
}

/// Everything about the option.
pub(super) fn full(file: &CatalogFile, option: &OptionSpec) -> String {
    let mut blocks = vec![summary(file, option), facts(option)];
    let values: Vec<_> = option
        .words()
        .into_iter()
        .filter_map(|word| {
            let meaning = prose(file, option).and_then(|prose| prose.meaning(word));
            let text = meaning.map(|text| format!(": {}", inert(text).replace('\n', "\n  ")));
            (text.is_some() || option.value_type == ValueType::Enum)
                .then(|| format!("- `{word}`{}", text.unwrap_or_default()))
        })
        .collect();
    blocks.push(values.join("\n"));
    blocks.extend(prose(file, option).map(|prose| inert(prose.details)));
    let mut rules = Vec::new();
    for rule in registry(&file.catalog, &[]) {
        let is_about_it = match rule.definition {
            Definition::Rule(rule) => rule.subjects.iter().any(|it| it.key == option.key),
            _ => rule.keys.contains(&option.key),
        };
        if is_about_it {
            let sentence = inert(&rule.sentence_about(option.key).to_string());
            rules.push(format!("- {sentence} (rule `{}`).", rule.name));
        }
    }
    if !rules.is_empty() {
        blocks.push(format!("# Rules\n\n{}", rules.join("\n")));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

pub(super) fn value(file: &CatalogFile, option: &OptionSpec, value: &ValueSpec) -> String {
    let meaning = prose(file, option).and_then(|prose| prose.meaning(value.name));
    let mut text = meaning.map_or_else(|| format!("The value `{}`.", value.name), inert);
    if option.default == Some(value.name) {
        text += "\n\nThis is the default.";
    }
    if let Some(gate) = &value.since {
        text += &format!("\n\nNeeds {}.", gate.versions().render(&English));
    }
    if let Some(retirement) = file.catalog.retirement(option.key, Some(value.name)) {
        text += &format!("\n\n{}.", inert(&retirement.sentence().to_string()));
    }
    text
}

fn prose(file: &CatalogFile, option: &OptionSpec) -> Option<&'static Prose> {
    file.reference.languages[0].prose(option.key)
}

fn facts(option: &OptionSpec) -> String {
    let mut facts = vec![format!("Key: `{}`.", option.key)];
    for Fact { label, value } in describe::facts(option) {
        facts.push(format!("{label}: {}.", value.render(&English)));
    }
    inert(&facts.join(" "))
}

/// The Markdown with nothing that rustdoc would act on: no doctest, HTML, link or bare URL.
fn inert(markdown: &str) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    let mut events = Parser::new(markdown).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let replacement = match event {
            _ if range.start < copied => continue,
            Event::Start(Tag::CodeBlock(kind)) => {
                let body = events
                    .by_ref()
                    .map(|(event, _)| event)
                    .take_while(|it| *it != Event::End(TagEnd::CodeBlock));
                let code: String = body
                    .filter_map(|it| {
                        if let Event::Text(code) = it { Some(code.into_string()) } else { None }
                    })
                    .collect();
                fenced(&kind, &code)
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::HtmlBlock)
            | Event::InlineHtml(_) => escape(&markdown[range.clone()]),
            // The backslash of an escape is outside the range, and is copied with what lies before.
            Event::Text(_) if markdown[copied..range.start].ends_with('\\') => {
                markdown[range.start..=range.start].to_owned()
                    + &escape(&markdown[range.start + 1..range.end])
            }
            Event::Text(_) => escape(&markdown[range.clone()]),
            _ => continue,
        };
        text += &markdown[copied..range.start];
        text += &replacement;
        copied = range.end;
    }
    text + &markdown[copied..]
}

/// A block at the margin, in a language that rustdoc does not run.
fn fenced(kind: &CodeBlockKind<'_>, code: &str) -> String {
    let language = if matches!(kind, CodeBlockKind::Fenced(info) if &**info == "sql") {
        "sql"
    } else {
        "text"
    };
    let fence = fence(code, 3);
    format!("\n\n{fence}{language}\n{}\n{fence}\n\n", code.trim_end())
}

fn escape(text: &str) -> String {
    text.replace('<', "&lt;").replace('[', "&#91;").replace(']', "&#93;").replace("://", "&#58;//")
}

/// The lines of a doc comment, with runs of blank lines folded and nothing that rustc rejects in one.
fn lines(markdown: &str) -> Vec<String> {
    let is_unprintable = |it: char| {
        it.is_control() || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let lines = markdown
        .trim()
        .lines()
        .map(|line| format!(" {}", line.replace(is_unprintable, " ")).trim_end().to_owned());
    let mut lines: Vec<_> = lines.collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_stays_text() {
        assert_eq!(
            inert("a <b> `<c>` [d](e) [f] \\<g"),
            "a &lt;b> `<c>` &#91;d&#93;(e) &#91;f&#93; \\<g"
        );
        assert_eq!(
            lines(&inert("x\n\n    panic!()\n")),
            [" x", "", " ```text", " panic!()", " ```"]
        );
        assert_eq!(lines(&inert("~~~rust\n```\n~~~")), [" ````text", " ```", " ````"]);
    }
}
