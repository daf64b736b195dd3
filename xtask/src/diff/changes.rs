//! The list of changes, and the wording that its entries share.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::fence::fence;

#[derive(Debug, Serialize)]
pub(super) struct Change {
    pub(super) impact: Impact,
    /// What kind of thing changed, such as `default`.
    pub(super) topic: &'static str,
    /// The key, rule or language that it belongs to.
    pub(super) subject: &'static str,
    /// A sentence in Markdown.
    pub(super) message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Impact {
    /// Code or SQL that passed may now be refused.
    Breaking,
    /// The same job passes, and does something else.
    Silent,
    /// More is accepted, or more is warned of.
    Added,
    Other,
}

#[derive(Default)]
pub(super) struct Changes {
    pub(super) found: Vec<Change>,
    /// What the next changes are about.
    pub(super) subject: &'static str,
}

impl Changes {
    pub(super) fn about(&mut self, subject: &'static str) -> &mut Changes {
        self.subject = subject;
        self
    }

    pub(super) fn add(&mut self, impact: Impact, topic: &'static str, predicate: impl AsRef<str>) {
        let message = format!("{} {}.", code(self.subject), predicate.as_ref());
        self.found.push(Change { impact, topic, subject: self.subject, message });
    }

    /// Records a fact that differs, by its wording before and after.
    pub(super) fn fact(&mut self, impact: Impact, topic: &'static str, [old, new]: [String; 2]) {
        if old != new {
            self.add(impact, topic, format!("changes its {topic} from {old} to {new}"));
        }
    }
}

/// Matches the items of two lists by name.
pub(super) fn pairs<T>(
    old: &'static [T],
    new: &'static [T],
    name: fn(&T) -> &'static str,
) -> impl Iterator<Item = (&'static str, Option<&'static T>, Option<&'static T>)> {
    let mut pairs: BTreeMap<&str, [Option<&T>; 2]> = BTreeMap::new();
    for (side, items) in [old, new].into_iter().enumerate() {
        for item in items {
            pairs.entry(name(item)).or_default()[side] = Some(item);
        }
    }
    pairs.into_iter().map(|(name, [old, new])| (name, old, new))
}

pub(super) fn breaks_if(is_breaking: bool) -> Impact {
    if is_breaking { Impact::Breaking } else { Impact::Added }
}

pub(super) fn or_none(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "none".to_owned(), |it| it.to_string())
}

pub(super) fn codes(names: &[&str]) -> String {
    let names: BTreeSet<String> = names.iter().map(|name| code(name)).collect();
    or_none(Some(Vec::from_iter(names).join(" or ")).filter(|it| !it.is_empty()))
}

/// A Markdown code span that holds any text.
pub(super) fn code(text: &str) -> String {
    let text = text.replace('\n', " ");
    match fence(&text, 1).as_str() {
        _ if text.is_empty() => "`''`".to_owned(),
        "`" => format!("`{text}`"),
        fence => format!("{fence} {text} {fence}"),
    }
}
