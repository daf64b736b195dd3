//! The rules page: all that the checker reports, each with a bad and a good example.

use askama::Template;
use hologres_core::{Case, Check, Gate, Rule, RuleText, Severity, Version};

use super::html::Html;
use super::page::{Page, Section};
use super::snippet::Line;
use super::tab::Tab;
use super::words::Words;

#[derive(Template)]
#[template(path = "rules.html")]
struct RulesTemplate<'a> {
    words: &'a Words<'a>,
    sections: &'a [Section<Item>],
}

/// A rule, a version gate or a built-in check.
struct Item {
    name: &'static str,
    sentence: Html,
    subjects: Vec<Html>,
    why: Option<Html>,
    sources: &'static [&'static str],
}

/// A rule between options, in words.
#[derive(Clone)]
pub(super) struct Summary {
    pub(super) rule: &'static Rule,
    text: &'static RuleText,
    pub(super) sentence: Html,
    pub(super) why: Option<Html>,
    /// The subjects, where there are several and the sentence says "each of these".
    pub(super) subjects: Vec<Html>,
}

pub(super) fn page(words: &Words<'_>) -> Page {
    let (errors, warnings) = (summaries(words).into_iter())
        .partition(|summary| summary.rule.kind.severity() == Severity::Error);
    let items = |summaries: Vec<Summary>| summaries.into_iter().map(Summary::item).collect();
    let section = |name, items| Section::new(name, words.plain(&format!("site.{name}")), items);
    let mut sections = vec![
        section("errors", items(errors)),
        section("warnings", items(warnings)),
        section("gates", gates(words)),
        section("checks", checks(words)),
    ];
    sections.retain(|section| !section.items.is_empty());
    let index = sections.iter().map(|section| section.index(|item| Some(item.name))).collect();
    Page::new(Tab::Rules, words, index, &RulesTemplate { words, sections: &sections })
}

pub(super) fn summaries(words: &Words<'_>) -> Vec<Summary> {
    let summary = |rule: &'static Rule| {
        let text = words.language.rule(rule.name)?;
        let (subject, subjects) = match text.subjects {
            [only] => (*only, Vec::new()),
            all => {
                (words.string("site.each"), all.iter().map(|it| words.inline(it, None)).collect())
            }
        };
        let why = text.why.map(|why| words.with("site.why", "reason", &words.inline(why, None)));
        Some(Summary { rule, text, sentence: sentence(words, text, subject, None), why, subjects })
    };
    words.catalog.rules.iter().filter_map(summary).collect()
}

impl Summary {
    /// The rule as it concerns one option, if that is among its subjects.
    pub(super) fn about(&self, words: &Words<'_>, key: &str) -> Option<Summary> {
        let position = self.rule.subjects.iter().position(|subject| subject.key == key)?;
        let sentence = sentence(words, self.text, self.text.subjects.get(position)?, Some(key));
        Some(Summary { sentence, why: self.why.clone(), subjects: Vec::new(), ..*self })
    }

    fn item(self) -> Item {
        Item {
            name: self.rule.name,
            sentence: self.sentence,
            subjects: self.subjects,
            why: self.why,
            sources: self.rule.sources,
        }
    }
}

fn sentence(words: &Words<'_>, text: &RuleText, subject: &str, about: Option<&str>) -> Html {
    words.with("site.sentence", "text", &words.inline(&text.about(subject), about))
}

/// One item for each name, which several options or values may share.
fn gates(words: &Words<'_>) -> Vec<Item> {
    let mut named: Vec<(&Gate, Vec<Html>)> = Vec::new();
    for (option, value, gate) in words.catalog.gates() {
        let subject = match value {
            Some(value) => words.inline(&format!("`{} = {}`", option.key, value.name), None),
            None => words.key(option.key),
        };
        match named.iter_mut().find(|(first, _)| first.name == gate.name) {
            Some((_, subjects)) => subjects.push(subject),
            None => named.push((gate, vec![subject])),
        }
    }
    let item = |(gate, mut subjects): (&Gate, Vec<Html>)| {
        let subject = if subjects.len() == 1 { subjects.remove(0) } else { words.get("site.each") };
        let versions = words.join("site.and", versions(gate.vvr, gate.hologres));
        let sentence =
            words.get("site.gate").fill(&[("subject", &subject), ("versions", &versions)]);
        Item { name: gate.name, sentence, subjects, why: None, sources: gate.sources }
    };
    named.into_iter().map(item).collect()
}

fn checks(words: &Words<'_>) -> Vec<Item> {
    let item = |check: Check| Item {
        name: check.name(),
        sentence: words.of("check", check.name()),
        subjects: Vec::new(),
        why: None,
        sources: &[],
    };
    Check::ALL.into_iter().map(item).collect()
}

fn versions(vvr: Option<Version>, hologres: Option<Version>) -> impl Iterator<Item = Html> {
    let products = [("VVR", vvr), ("Hologres", hologres)].into_iter();
    products.filter_map(|(product, version)| Some(Html::text(format!("{product} {}", version?))))
}

impl RulesTemplate<'_> {
    /// What the example assumes beyond its options.
    fn setting(&self, case: &Case) -> Html {
        let words = self.words;
        let mut parts: Vec<_> = case.roles.iter().map(|it| words.of("scope", it.name())).collect();
        parts.extend(case.primary_key.map(|has_key| {
            words.get(if has_key { "site.primary-key" } else { "site.no-primary-key" })
        }));
        parts.extend(versions(case.vvr, case.hologres));
        words.join("site.list", parts)
    }
}
