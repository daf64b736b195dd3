//! All that the reference page says about one option.

use askama::Template;
use hologres_core::{
    Carry, ChangedDefault, Definition, Disagreement, Format, Gate, LegacyKey, ListKind, Message,
    OptionSpec, Prose, Retirement, RuleInfo, Twin, ValueSpec,
};
use hologres_sql::search;

use super::html::Html;
use super::snippet::{self, Line, Pair};
use super::words::Words;

#[derive(Template)]
#[template(path = "entry.html")]
pub(super) struct Entry<'a> {
    pub(super) option: &'static OptionSpec,
    words: &'a Words<'a>,
    prose: Option<&'static Prose>,
    old_keys: Vec<&'static LegacyKey>,
    /// The rules of which the option is a subject.
    rules: Vec<&'a RuleInfo>,
}

struct ValueRow {
    name: &'static str,
    since: Option<Gate>,
    meaning: Html,
    /// Where the value is known from, if the vendor's page lists the option without it.
    beyond_page: Option<Html>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(words: &'a Words<'a>, option: &'static OptionSpec) -> Entry<'a> {
        let key = option.key;
        let rules = words
            .rules
            .iter()
            .filter(|info| match info.definition {
                Definition::Rule(rule) => rule.subjects.iter().any(|subject| subject.key == key),
                Definition::Retirement(retirement) => retirement.key == key,
                _ => false,
            })
            .collect();
        let legacy = words.catalog.legacy.iter();
        let old_keys = legacy.filter(|old| old.replaced_by.contains(&option.key)).collect();
        let prose = words.language.prose(option.key);
        Entry { option, words, prose, old_keys, rules }
    }

    /// The attribute for prose that is English on a page in another language.
    fn lang(&self) -> Html {
        let is_english = self.prose.is_some_and(|prose| prose.untranslated);
        Html::trusted(if is_english { " lang=\"en\"" } else { "" }.to_owned())
    }

    fn retirement(&self, value: Option<&str>) -> Option<&'static Retirement> {
        self.words.catalog.retirement(self.option.key, value)
    }

    /// Each label with its facts, less those that a badge or the default's own unit shows.
    fn facts(&self) -> Vec<(String, Vec<Html>)> {
        let mut facts = self.words.facts(self.option);
        facts.retain(|(label, _)| match label.template.name {
            "required" | "since" => false,
            "unit" => self.option.default.is_none(),
            "minimum" => self.option.min > Some(0),
            _ => true,
        });
        let group = |group: &[(Message, Html)]| {
            (
                group[0].0.render(self.words.language),
                group.iter().map(|(_, it)| it.clone()).collect(),
            )
        };
        facts.chunk_by(|one, other| one.0 == other.0).map(group).collect()
    }

    fn sample(&self) -> Option<Pair> {
        snippet::sample(self.option, &self.words.reference.languages[0])
    }

    fn summary(&self) -> Html {
        self.words.inline(self.prose.map_or("", |prose| prose.summary), Some(self.option.key))
    }

    fn details(&self) -> Option<Html> {
        let details = self.prose.map(|prose| prose.details).filter(|text| !text.is_empty())?;
        Some(self.words.blocks(details, Some(self.option.key)))
    }

    /// What its absence meant on VVR 8, if that was something else, linked to the explanation.
    fn old_default(&self) -> Option<Html> {
        let migration = &self.words.catalog.migration;
        let find = |changes: &'static [ChangedDefault]| {
            changes.iter().find(|change| change.option == self.option.key)
        };
        let flip = find(migration.flips).map(|flip| (flip, flip.option));
        let (change, anchor) = flip.or_else(|| Some((find(migration.tuning)?, "_tuning")))?;
        Some(Html::link(format!("migration.html#{anchor}"), &Html::code(change.was.plain?)))
    }

    /// The listed values, and others that the prose explains, such as `true` and `false`.
    fn values(&self) -> Vec<ValueRow> {
        let mut names: Vec<_> = self.option.values.iter().map(|value| value.name).collect();
        for (name, _) in self.prose.map_or(&[][..], |prose| prose.values) {
            if !names.contains(name) {
                names.push(name);
            }
        }
        let row = |name| {
            let meaning = self.prose.and_then(|prose| prose.meaning(name)).unwrap_or_default();
            let value = self.option.value(name);
            let is_beyond_page = |value: &&ValueSpec| {
                self.option.on_page
                    && !value.sources.iter().any(|it| self.option.sources.contains(it))
            };
            ValueRow {
                name,
                since: value.and_then(|value| value.since),
                beyond_page: value.filter(is_beyond_page).map(|it| self.words.sources(it.sources)),
                meaning: self.words.inline(meaning, Some(self.option.key)),
            }
        };
        names.retain(|&name| self.option.fixed != Some(name));
        names.into_iter().map(row).collect()
    }

    fn format(&self) -> Option<&'static str> {
        self.option.format.and_then(Format::pattern)
    }

    /// The macro writes the lists of tables and of catalogs, and no others.
    fn is_for_macro(&self) -> bool {
        self.option.is_allowed_in(ListKind::Table) || self.option.is_allowed_in(ListKind::Catalog)
    }

    /// The old keys under their labels. One whose value is dropped is no old name of the option.
    fn old_names(&self) -> impl Iterator<Item = (&'static str, Vec<&'static LegacyKey>)> {
        let keys = |is_dropped: bool| -> Vec<_> {
            let old_keys = self.old_keys.iter();
            old_keys.filter(|it| (it.carry == Carry::Dropped) == is_dropped).copied().collect()
        };
        let groups = [("site.old-names", keys(false)), ("site.old-relatives", keys(true))];
        groups.into_iter().filter(|(_, keys)| !keys.is_empty())
    }

    fn twins(&self) -> Vec<&'static Twin> {
        self.words.catalog.twins.iter().filter(|twin| twin.option == self.option.key).collect()
    }

    fn disagreements(&self) -> Vec<&'static Disagreement> {
        self.words.reference.disagreements.iter().filter(|it| it.key == self.option.key).collect()
    }

    /// What each source says, and then why the catalog follows the one that it does.
    fn doubt(&self, point: &Disagreement) -> Html {
        let words = self.words;
        let claims = point.statements.iter().map(|statement| {
            let (claim, sources) =
                (words.claim(&statement.claim), words.sources(statement.sources));
            words.get("site.claim-by").fill(&[("claim", &claim), ("sources", &sources)])
        });
        words.get("site.doubt-about").fill(&[
            ("topic", &words.of("site.topic", point.topic.name())),
            ("claims", &words.join("site.list", claims)),
            ("reason", &words.inline(words.string(point.reason), Some(self.option.key))),
        ])
    }

    fn statements(&self) -> Html {
        let names =
            self.option.only_in.iter().map(|kind| self.words.of("site.statement", kind.name()));
        self.words.join("site.list", names)
    }
}
