//! What an option can be found by, and how much each kind of match counts.

use hologres_core::{Catalog, Language, ListKind, OptionSpec};

use super::text::{squash, tokens};

/// The least bonus of a query that is all of a name, a title, a search word, a value or a rule.
pub(super) const EXACT: usize = 40;

/// The weight of a match in prose. Everything that weighs more is a label.
const PROSE: usize = 1;

/// An option's title in plain words.
pub fn title(language: &Language, key: &str) -> Option<&'static str> {
    language.string(&format!("option.{key}.title"))
}

/// What people call an option or look for in it, with commas between.
pub fn words(language: &Language, key: &str) -> &'static str {
    language.string(&format!("option.{key}.words")).unwrap_or_default()
}

/// What people call the option's role and the words in its key.
pub fn topics(language: &Language, option: &OptionSpec) -> String {
    let group = if option.is_allowed_in(ListKind::Table) { option.scope.name() } else { "catalog" };
    let mut names = tokens(option.key);
    names.retain(|name| name != group);
    names.insert(0, group.to_owned());
    let topics = names.iter().filter_map(|name| language.string(&format!("topic.{name}")));
    topics.collect::<Vec<_>>().join(" ")
}

pub(super) struct Entry {
    pub(super) key: &'static str,
    /// The key and then its other names, squashed.
    pub(super) names: Vec<String>,
    /// Squashed texts, each with the bonus for a query that is all of it.
    phrases: Vec<(usize, String)>,
    /// Words with a space before each, and the weight of a match among them.
    fields: Vec<(usize, String)>,
}

/// The entries of the reference in a language, which the labels of `others` find too.
pub(super) fn all(catalog: &Catalog, language: &Language, others: &[Language]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for option in catalog.options {
        let key = option.key;
        let old = catalog.legacy.iter().filter(|old| old.replaced_by.contains(&key));
        let twins = catalog.twins.iter().filter(|twin| twin.option == key);
        let mut entry = Entry::new(key, old.map(|it| it.key).chain(twins.map(|it| it.key)));
        for language in [language].into_iter().chain(others) {
            let title = title(language, key).unwrap_or_default();
            entry.add_labels(title, words(language, key), &topics(language, option));
        }
        for value in option.values {
            entry.add_phrase(EXACT, value.name);
            entry.add_field(3, value.name);
        }
        for rule in catalog.rules.iter().filter(|it| it.subjects.iter().any(|it| it.key == key)) {
            entry.add_phrase(EXACT, rule.name);
        }
        if let Some(prose) = language.prose(key) {
            let meanings = prose.values.iter().map(|&(_, meaning)| meaning);
            for text in [prose.summary, prose.details].into_iter().chain(meanings) {
                entry.add_field(PROSE, text);
            }
        }
        entries.push(entry);
    }
    let retired = catalog.legacy.iter().filter(|old| old.replaced_by.len() != 1);
    entries.extend(retired.map(|old| Entry::new(old.key, [].into_iter())));
    entries
}

impl Entry {
    fn new(key: &'static str, others: impl Iterator<Item = &'static str>) -> Entry {
        let mut entry = Entry { key, names: Vec::new(), phrases: Vec::new(), fields: Vec::new() };
        for (name, bonus, weight) in [(key, 100, 8)].into_iter().chain(others.map(|it| (it, 90, 4)))
        {
            entry.names.push(squash(name));
            entry.add_phrase(bonus, name);
            entry.add_field(weight, name);
        }
        entry
    }

    fn add_labels(&mut self, title: &str, words: &str, topics: &str) {
        self.add_phrase(60, title);
        for (position, word) in words.split(',').enumerate() {
            self.add_phrase(EXACT + 10_usize.saturating_sub(position), word);
        }
        for (weight, text) in [(8, title), (6, words), (5, topics)] {
            self.add_field(weight, text);
        }
    }

    fn add_phrase(&mut self, bonus: usize, text: &str) {
        self.phrases.push((bonus, squash(text)));
    }

    fn add_field(&mut self, weight: usize, text: &str) {
        self.fields.push((weight, format!(" {}", tokens(text).join(" "))));
    }

    pub(super) fn has_name(&self, name: &str) -> bool {
        let is_in_family = self.key.ends_with('*') && name.starts_with(&self.names[0]);
        is_in_family || self.names.iter().any(|it| it == name)
    }

    /// What it adds that the whole query stands together in one of the entry's labels.
    pub(super) fn bonus(&self, query: &str) -> usize {
        let bonus = |(bonus, phrase): &(usize, String)| match phrase.find(query) {
            Some(_) if phrase == query => *bonus,
            Some(_) if *bonus > EXACT => bonus / 10,
            _ => 0,
        };
        self.phrases.iter().map(bonus).max().unwrap_or(0)
    }

    /// The weight of the best place where a word starts with the term, or with its singular.
    pub(super) fn weight(&self, term: &str) -> usize {
        let stem = term.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(term);
        let start = if stem.is_ascii() { format!(" {stem}") } else { stem.to_owned() };
        let fields = self.fields.iter().filter(|(_, text)| text.contains(&start));
        // Many keys run their words together.
        let position = self.names.iter().position(|name| stem.len() > 2 && name.contains(stem));
        let in_name = position.map(|position| if position == 0 { 7 } else { 4 });
        fields.map(|(weight, _)| *weight).chain(in_name).max().unwrap_or(0)
    }

    pub(super) fn is_labelled(&self, term: &str) -> bool {
        self.weight(term) > PROSE
    }

    /// The words of its labels.
    pub(super) fn vocabulary(&self) -> impl Iterator<Item = String> {
        let labels = self.fields.iter().filter(|(weight, _)| *weight > PROSE);
        labels.flat_map(|(_, text)| text.split_whitespace()).map(str::to_owned)
    }
}
