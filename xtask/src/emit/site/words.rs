//! One language's words as HTML, with links that suit the page on which they stand.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use hologres_core::{
    Arg, Catalog, Claim, Language, Message, OptionSpec, Reference, RuleInfo, Unit, registry,
};
use hologres_sql::describe::{self, Fact};

use super::html::Html;
use super::markdown;
use super::tab::Tab;
use crate::catalog_file::CatalogFile;

const NAME: &str = "language.name";

pub(super) struct Words<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) reference: &'a Reference,
    pub(super) language: &'static Language,
    pub(super) rules: Vec<RuleInfo>,
    /// The way to the options page: empty on that page, where a link must not reload it.
    options_page: &'static str,
    /// A missing string is noted here, so that templates need not handle errors.
    missing: RefCell<BTreeSet<String>>,
}

impl<'a> Words<'a> {
    pub(super) fn new(file: &'a CatalogFile, language: &'static Language) -> Words<'a> {
        Words {
            catalog: &file.catalog,
            reference: &file.reference,
            language,
            rules: registry(&file.catalog, &hologres_sql::lints()),
            options_page: "index.html",
            missing: RefCell::default(),
        }
    }

    pub(super) fn on(self, tab: Tab) -> Words<'a> {
        if tab == Tab::Options { Words { options_page: "", ..self } } else { self }
    }

    /// The ids that were asked for and that the language lacks.
    pub(super) fn into_missing(self) -> BTreeSet<String> {
        self.missing.into_inner()
    }

    pub(super) fn get(&self, id: &str) -> Html {
        self.inline(self.string(id), None)
    }

    /// The string `section.name`, such as `scope.sink`.
    pub(super) fn of(&self, section: &str, name: &str) -> Html {
        self.get(&format!("{section}.{name}"))
    }

    /// A string without markup, for titles and attributes.
    pub(super) fn plain(&self, id: &str) -> String {
        markdown::plain(self.string(id))
    }

    /// A string that has one slot.
    pub(super) fn with(&self, id: &str, slot: &str, value: &Html) -> Html {
        self.get(id).fill(&[(slot, value)])
    }

    /// Joins items by a string that has the slots `{first}` and `{second}`.
    pub(super) fn join(&self, id: &str, items: impl IntoIterator<Item = Html>) -> Html {
        let join = |first, second| self.get(id).fill(&[("first", &first), ("second", &second)]);
        items.into_iter().reduce(join).unwrap_or_default()
    }

    /// A sentence in which each option links to its entry, except the one that it is `about`.
    pub(super) fn inline(&self, text: &str, about: Option<&str>) -> Html {
        markdown::inline(text, &|code| self.link_of(code, about))
    }

    pub(super) fn blocks(&self, text: &str, about: Option<&str>) -> Html {
        markdown::blocks(text, &|code| self.link_of(code, about))
    }

    /// An option or an old key in code font, linked to its entry.
    pub(super) fn key(&self, key: &str) -> Html {
        Html::link(self.href(key), &Html::code(key))
    }

    pub(super) fn keys(&self, keys: &[&str]) -> Html {
        self.join("site.list", keys.iter().map(|key| self.key(key)))
    }

    /// What a rule says: about the option `key` alone if that is among its subjects.
    pub(super) fn sentence(&self, rule: &RuleInfo, key: &str) -> Html {
        let text = rule.sentence_about(key).render(self.language);
        self.with(
            "site.sentence",
            "text",
            &self.inline(text.trim_end_matches(['.', '。']), Some(key)),
        )
    }

    pub(super) fn reason(&self, rule: &RuleInfo) -> Option<Html> {
        let reason = self.inline(&rule.reason.as_ref()?.render(self.language), None);
        Some(self.with("site.why", "reason", &reason))
    }

    /// "`key` is `a` or `b`".
    pub(super) fn is(&self, key: &str, values: &[&str]) -> Html {
        let values = self.join("rule.values-or", values.iter().map(Html::code));
        self.get("rule.is").fill(&[("key", &self.key(key)), ("values", &values)])
    }

    /// The option's facts under their labels, worded as `explain` words them.
    pub(super) fn facts(&self, option: &OptionSpec) -> Vec<(Message, Html)> {
        let word = |Fact { label, value }| {
            let value = match &value {
                Arg::Code(value) => self.amount(value, option.unit),
                _ => self.inline(&value.render(self.language), Some(option.key)),
            };
            (label, value)
        };
        describe::facts(option).into_iter().map(word).collect()
    }

    /// A value with its unit, and in a larger unit if that is easier to grasp.
    pub(super) fn amount(&self, value: &str, unit: Option<Unit>) -> Html {
        let (Some(unit), Ok(number)) = (unit, value.parse::<u64>()) else {
            return Html::code(value);
        };
        let exact = self.count(unit.name(), number, &Html::code(value));
        let Some((name, count)) = in_larger_unit(number, unit) else { return exact };
        let human = self.count(name, count, &Html::text(count));
        self.get("site.amount.both").fill(&[("exact", &exact), ("human", &human)])
    }

    /// The names of sources, each of which is a document or an edition of the options page.
    pub(super) fn sources(&self, sources: &[&str]) -> Html {
        let (mut editions, mut names) = (Vec::new(), Vec::new());
        for source in sources {
            match self.language.string(&format!("source.{source}")) {
                Some(name) => names.push(self.inline(name, None)),
                None => editions.push(Html::text(source)),
            }
        }
        if !editions.is_empty() {
            let languages = self.join("site.list", editions);
            names.insert(0, self.with("site.editions", "languages", &languages));
        }
        self.join("site.list", names)
    }

    pub(super) fn claim(&self, claim: &Claim) -> Html {
        self.get(match *claim {
            Claim::Text(text) => return Html::code(text),
            Claim::NoDefault => "site.claim-no-default",
            Claim::Prose => "site.claim-prose",
            Claim::Automatic => "site.automatic",
            Claim::ByOption => "site.claim-by-option",
            Claim::NotListed => "site.claim-not-listed",
        })
    }

    /// A language's name for itself, or its tag while the English name stands in for that.
    pub(super) fn name_of(&self, language: &Language) -> &'static str {
        let english = &self.reference.languages[0];
        let is_own =
            |name: &&str| language.code == english.code || english.string(NAME) != Some(name);
        language.string(NAME).filter(is_own).unwrap_or(language.code)
    }

    pub(super) fn string(&self, id: &str) -> &'static str {
        self.language.string(id).or_else(|| built_in(id)).unwrap_or_else(|| {
            self.missing.borrow_mut().insert(id.to_owned());
            ""
        })
    }

    fn count(&self, unit: &str, number: u64, shown: &Html) -> Html {
        let one = format!("site.amount.one-{}", unit.trim_end_matches('s'));
        match self.language.string(&one) {
            Some(_) if number == 1 => self.with(&one, "count", shown),
            _ => self.with(&format!("site.amount.{unit}"), "count", shown),
        }
    }

    fn href(&self, key: &str) -> String {
        format!("{}#{key}", self.options_page)
    }

    /// Code is about an option if it is its key, or `key = value`.
    fn link_of(&self, code: &str, about: Option<&str>) -> Option<String> {
        let key = code.split_once(" = ").map_or(code, |(key, _)| key);
        let is_option = self.catalog.options.iter().any(|option| option.key == key);
        (is_option && about != Some(key)).then(|| self.href(key))
    }
}

/// One of the templates' own English labels, which an older catalog may lack.
fn built_in(id: &str) -> Option<&'static str> {
    static LABELS: LazyLock<Option<toml::Value>> =
        LazyLock::new(|| toml::from_str(include_str!("../../../templates/strings.toml")).ok());
    id.split('.').try_fold(LABELS.as_ref()?, |table, name| table.get(name))?.as_str()
}

/// The largest unit of which the number is a whole multiple, unless that is its own.
fn in_larger_unit(number: u64, unit: Unit) -> Option<(&'static str, u64)> {
    let larger: &[_] = match unit {
        Unit::Milliseconds => &[("hours", 3_600_000), ("minutes", 60_000), ("seconds", 1000)],
        Unit::Seconds => &[("hours", 3600), ("minutes", 60)],
        Unit::Minutes => &[("hours", 60)],
        Unit::Bytes => &[("mebibytes", 1 << 20), ("kibibytes", 1 << 10)],
        Unit::Rows => &[],
    };
    let &(name, size) =
        larger.iter().find(|(_, size)| number > 0 && number.is_multiple_of(*size))?;
    Some((name, number / size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_unit_is_exact() {
        assert_eq!(in_larger_unit(600_000, Unit::Milliseconds), Some(("minutes", 10)));
        assert_eq!(in_larger_unit(90_000, Unit::Milliseconds), Some(("seconds", 90)));
        assert_eq!(in_larger_unit(2_097_152, Unit::Bytes), Some(("mebibytes", 2)));
        assert_eq!(in_larger_unit(1500, Unit::Milliseconds), None);
        assert_eq!(in_larger_unit(0, Unit::Seconds), None);
    }
}
