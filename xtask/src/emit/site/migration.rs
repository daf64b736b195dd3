//! The page on moving from VVR 8 to VVR 11: the defaults that change, the old keys and their values.

use askama::Template;
use hologres_core::{Baseline, Carry, ChangedDefault, Conversion, LegacyKey, OptionSpec, Role};

use super::html::Html;
use super::page::{Page, Section};
use super::snippet::Line;
use super::tab::Tab;
use super::words::Words;

#[derive(Template)]
#[template(path = "migration.html")]
struct MigrationTemplate<'a> {
    words: &'a Words<'a>,
    flips: Section<&'static ChangedDefault>,
    tuning: Section<&'static ChangedDefault>,
    keys: Section<&'static LegacyKey>,
    collisions: Section<Collision>,
    values: Section<&'static Conversion>,
}

/// Keys of VVR 8 that one table may have together, and that all set one option of VVR 11.
struct Collision {
    option: &'static str,
    keys: Vec<&'static str>,
}

pub(super) fn page(words: &Words<'_>) -> Page {
    let migration = words.catalog.migration;
    let mut body = MigrationTemplate {
        words,
        flips: section(words, "flips", migration.flips),
        tuning: section(words, "tuning", migration.tuning),
        keys: section(words, "keys", words.catalog.legacy),
        collisions: Section::new(
            "collisions",
            words.plain("site.migration.collisions"),
            collisions(words),
        ),
        values: section(words, "values", words.catalog.conversions),
    };
    body.keys.items.sort_by_cached_key(|old| old.key.to_lowercase());
    let index = vec![
        body.flips.index(|flip| body.is_first(flip).then_some(flip.option)),
        body.tuning.index(|_| None),
        body.keys.index(|_| None),
        body.collisions.index(|_| None),
        body.values.index(|_| None),
    ];
    Page::new(Tab::Migration, words, index, &body)
}

fn section<T>(words: &Words<'_>, name: &str, items: &'static [T]) -> Section<&'static T> {
    Section::new(name, words.plain(&format!("migration.{name}")), items.iter().collect())
}

fn collisions(words: &Words<'_>) -> Vec<Collision> {
    let collision = |option: &'static OptionSpec| {
        // Two old keys that one conversion reads together do not compete.
        let sets =
            |old: &&LegacyKey, role| match old.carry {
                Carry::Converted => words.catalog.conversions.iter().any(|it| {
                    it.role == role && it.old[0].0 == old.key && it.new[0].0 == option.key
                }),
                _ => {
                    roles(words, old).contains(&role)
                        && successors(words, old, role).contains(&option.key)
                }
            };
        let own = Some(option.key).filter(|key| words.catalog.migration.shared.contains(key));
        let mut keys = Vec::new();
        for role in Role::ALL {
            let old = words.catalog.legacy.iter().filter(|old| sets(old, role)).map(|old| old.key);
            let rivals: Vec<_> = old.chain(own).collect();
            keys.extend(rivals.iter().filter(|_| rivals.len() > 1));
        }
        keys.sort_unstable();
        keys.dedup();
        (!keys.is_empty()).then_some(Collision { option: option.key, keys })
    };
    words.catalog.options.iter().filter_map(collision).collect()
}

/// The roles of the tables that an old key applied to.
fn roles(words: &Words<'_>, old: &LegacyKey) -> &'static [Role] {
    let roles = words.catalog.migration.key(old.key).map(|it| it.roles);
    roles.filter(|it| !it.is_empty()).unwrap_or(&Role::ALL)
}

/// The options that take an old key's value on a table with this role.
fn successors(words: &Words<'_>, old: &LegacyKey, role: Role) -> Vec<&'static str> {
    let catalog = words.catalog;
    let is_set = |option: &&OptionSpec| match old.carry {
        Carry::Converted => catalog.conversions.iter().any(|it| {
            it.role == role && it.reads(old.key) && it.new.iter().any(|(key, _)| *key == option.key)
        }),
        Carry::Copied | Carry::Unknown => {
            old.replaced_by.contains(&option.key) && option.suits([role].into_iter().collect())
        }
        Carry::Dropped => false,
    };
    catalog.options.iter().filter(is_set).map(|option| option.key).collect()
}

impl MigrationTemplate<'_> {
    /// An option may flip for several roles, and only the first of them has its anchor.
    fn is_first(&self, flip: &ChangedDefault) -> bool {
        self.flips.items.iter().find(|it| it.option == flip.option) == Some(&flip)
    }

    /// For each kind of VVR 8 table, the line that keeps its results, or else why there is none.
    fn lines(&self, flip: &ChangedDefault) -> Vec<(Html, Result<Line, Html>)> {
        let words = self.words;
        let now = words.catalog.option(flip.option).and_then(|option| option.default);
        let line = |baseline: Baseline| match flip.was.under(baseline) {
            None => Err(words.get("site.migration.choose")),
            was if was == now => Err(words.get("site.migration.same")),
            Some(was) => Ok(Line::sql(flip.option, was)),
        };
        let is_uniform = Baseline::ALL.iter().all(|it| flip.was.under(*it) == flip.was.plain);
        if is_uniform {
            return vec![(words.get("site.migration.any-table"), line(Baseline::Plain))];
        }
        Baseline::ALL.map(|it| (words.of("site.migration", it.name()), line(it))).into()
    }

    /// Which tables need the line.
    fn lead(&self, flip: &ChangedDefault) -> Html {
        match flip.old {
            Some(old) => {
                let link = Html::link(format!("#{old}"), &Html::code(old));
                self.words.with("site.migration.look-for", "key", &link)
            }
            None => self.words.get("site.migration.no-old-key"),
        }
    }

    fn old_default(&self, change: &ChangedDefault) -> Html {
        let unit = self.words.catalog.option(change.option).and_then(|option| option.unit);
        let amount = change.was.plain.map(|was| self.words.amount(was, unit));
        amount.unwrap_or_else(|| self.words.get("migration.not-known"))
    }

    fn new_default(&self, change: &ChangedDefault) -> Html {
        let option = self.words.catalog.option(change.option);
        let facts = option.into_iter().flat_map(|option| self.words.facts(option));
        let defaults = facts.filter(|(label, _)| label.template.name == "default");
        self.words.join("site.list", defaults.map(|(_, value)| value))
    }

    /// What would go wrong, and the tables that it is limited to.
    fn remarks(&self, change: &ChangedDefault) -> Vec<Html> {
        let words = self.words;
        let when = change.when.map(|(key, value)| words.is(key, &[value]));
        let unless = change.unless.map(|(key, value)| match value {
            Some(value) => words.is(key, &[value]),
            None => words.with("rule.set", "key", &words.key(key)),
        });
        let remarks = [
            change.note.map(|id| words.get(id)),
            when.map(|condition| words.with("migration.when", "condition", &condition)),
            unless.map(|condition| words.with("migration.unless", "condition", &condition)),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// The old key's default for tables of each kind, each with its kind unless that is the usual.
    fn key_defaults(&self, old: &LegacyKey) -> Vec<(Html, Html)> {
        let words = self.words;
        let Some(facts) = words.catalog.migration.key(old.key) else { return Vec::new() };
        let Some(plain) = facts.defaults.plain else { return Vec::new() };
        let mut defaults = vec![(Html::default(), Html::code(plain))];
        for baseline in Baseline::ALL {
            let value = facts.defaults.under(baseline);
            if value != Some(plain) {
                let value = value.map_or_else(|| words.get("migration.not-known"), Html::code);
                defaults.push((words.of("migration", baseline.name()), value));
            }
        }
        let source = words.of("scope", Role::Source.name());
        defaults.extend(facts.source_default.map(|value| (source, Html::code(value))));
        defaults
    }

    /// What to do with the key: once, or for each group of roles that fare alike.
    fn advice(&self, old: &LegacyKey) -> Vec<(Html, Html)> {
        let words = self.words;
        let mut groups: Vec<(Vec<Role>, Vec<&str>)> = Vec::new();
        for &role in roles(words, old) {
            let keys = successors(words, old, role);
            match groups.iter_mut().find(|(_, others)| *others == keys) {
                Some((roles, _)) => roles.push(role),
                None => groups.push((vec![role], keys)),
            }
        }
        let advice = |(roles, keys): &(Vec<Role>, Vec<&str>)| {
            let roles = roles
                .iter()
                .filter(|_| roles.len() < Role::ALL.len() && old.carry != Carry::Dropped)
                .map(|it| words.of("scope", it.name()));
            let advice = match old.carry {
                _ if keys.is_empty() => words.get("migration.dropped"),
                Carry::Converted => words.keys(keys),
                carry => words.of("migration", carry.name()).fill(&[("keys", &words.keys(keys))]),
            };
            (words.join("site.list", roles), advice)
        };
        groups.iter().map(advice).collect()
    }

    /// What else there is to know about an old key.
    fn notes(&self, old: &LegacyKey) -> Vec<Html> {
        let words = self.words;
        let link = |id: &str, label: &Html| Html::link(format!("#{id}"), label);
        let mut notes = Vec::new();
        if old.carry == Carry::Converted {
            notes.push(link(&self.values.id, &words.get("migration.converted")));
        } else if old.carry == Carry::Dropped && !old.replaced_by.is_empty() {
            notes.push(words.with("site.superseded", "options", &words.keys(old.replaced_by)));
        }
        for Collision { keys, .. } in
            self.collisions.items.iter().filter(|it| it.keys.contains(&old.key))
        {
            let others =
                words.join("site.list", keys.iter().filter(|it| **it != old.key).map(Html::code));
            notes.push(link(
                &self.collisions.id,
                &words.with("site.migration.collides", "keys", &others),
            ));
        }
        notes.extend(self.note(old));
        notes
    }

    fn note(&self, old: &LegacyKey) -> Option<Html> {
        Some(self.words.get(self.words.catalog.migration.key(old.key)?.note?))
    }

    fn conversions(&self, role: &Role) -> Vec<&'static Conversion> {
        self.values.items.iter().copied().filter(|it| it.role == *role).collect()
    }
}
