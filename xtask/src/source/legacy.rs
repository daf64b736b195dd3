//! Joins the old keys that the editions list to what `legacy.toml` says about VVR 8.

mod file;
mod keys;

use std::collections::BTreeSet;
use std::path::Path;

use hologres_core::{
    Baseline, Carry, ChangedDefault, Conversion, Defaults, LegacyDetails, LegacyKey, Migration,
    OptionSpec, Retirement, Role,
};
use toml::Spanned;

use self::file::{DefaultTable, Tables, ValueTable};
use super::leak::{leak, leak_all};
use super::lookup;
use super::strings::Strings;
use crate::edition::Edition;
use crate::input::Input;
use crate::report::{Location, Report};

/// The parts of the catalog that are about VVR 8.
#[derive(Default)]
pub(super) struct Legacy {
    pub(super) keys: &'static [LegacyKey],
    pub(super) conversions: &'static [Conversion],
    pub(super) flipped: &'static [&'static str],
    pub(super) migration: Migration,
}

type Pair = (&'static str, &'static str);

struct Reader<'r> {
    input: &'r Input,
    tables: &'r Tables,
    options: &'static [OptionSpec],
    report: &'r mut Report,
    keys: Vec<LegacyKey>,
    /// One for each of `keys`.
    details: Vec<LegacyDetails>,
    conversions: Vec<Conversion>,
    used_notes: BTreeSet<&'r str>,
}

pub(super) fn build(
    root: &Path,
    editions: &[Edition],
    retired: &[Retirement],
    options: &'static [OptionSpec],
    english: &mut Strings,
    report: &mut Report,
) -> Legacy {
    let keys = keys::listed(editions, retired, options, report);
    let file = Input::read(root, "docs-src/legacy.toml", report)
        .and_then(|input| Ok((input.parse_toml::<Tables>(report)?, input)));
    let Ok((tables, input)) = &file else {
        return Legacy { keys: keys.leak(), ..Legacy::default() };
    };
    let mut reader = Reader {
        input,
        tables,
        options,
        report,
        keys,
        details: Vec::new(),
        conversions: Vec::new(),
        used_notes: BTreeSet::new(),
    };
    reader.describe_keys();
    for table in &tables.values {
        reader.add_conversion(table);
    }
    reader.check_values_are_converted();
    let migration = reader.migration();
    reader.add_notes(english);
    Legacy {
        keys: reader.keys.leak(),
        conversions: reader.conversions.leak(),
        flipped: leak_all(BTreeSet::from_iter(migration.flips.iter().map(|flip| flip.option))),
        migration,
    }
}

impl<'r> Reader<'r> {
    fn add_conversion(&mut self, spanned: &'r Spanned<ValueTable>) {
        let (table, at) = (spanned.get_ref(), self.at(spanned));
        let old: Option<Vec<_>> = table.old.iter().map(|it| self.old_setting(it)).collect();
        let new: Option<Vec<_>> = table.new.iter().map(|it| self.new_setting(it)).collect();
        let note = self.note(&table.note);
        let (Some(old), Some(new)) = (old, new) else { return };
        if old.is_empty() || new.is_empty() || table.sources.is_empty() {
            self.report.error(&at, "`old`, `new` and `sources` must not be empty");
            return;
        }
        for key in self.keys.iter().filter(|key| key.carry != Carry::Converted) {
            if old.iter().any(|&(name, _)| name == key.key) {
                self.report.error(&at, format!("move `{}` to [converted]", key.key));
            }
        }
        let overlaps = |other: &Conversion| {
            other.role == table.role
                && other.old[0] == old[0]
                && other.holds(&|key| value_in(&old, key)) != Some(false)
        };
        if self.conversions.iter().any(overlaps) {
            self.report.error(&at, "an earlier [[value]] already converts these settings");
        }
        let (old, new, sources) = (old.leak(), new.leak(), leak_all(&table.sources));
        self.conversions.push(Conversion { role: table.role, old, new, note, sources });
    }

    /// A value that no conversion reads is dropped, which is right only for a default.
    fn check_values_are_converted(&mut self) {
        if self.report.stop_on_errors().is_err() {
            return;
        }
        for name in self.tables.converted.keys() {
            let Some(key) = self.keys.iter().find(|key| key.key == name.get_ref()) else {
                continue;
            };
            for &value in key.values.iter().filter(|&&value| Some(value) != key.default) {
                if !self.conversions.iter().any(|it| it.old.contains(&(key.key, value))) {
                    let message = format!("no [[value]] converts `{name} = {value}`; add one");
                    self.report.error(&self.at(name), message);
                }
            }
        }
    }

    fn migration(&mut self) -> Migration {
        let tables = self.tables;
        let mut changed = |tables: &'r [Spanned<DefaultTable>]| {
            &*tables.iter().filter_map(|it| self.changed_default(it)).collect::<Vec<_>>().leak()
        };
        let (flips, tuning) = (changed(&tables.flips), changed(&tables.tuning));
        let shared = tables.shared.iter().filter_map(|it| self.option(it.get_ref(), it));
        let shared = leak_all(shared.map(|option| option.key));
        Migration {
            keys: self.details.clone().leak(),
            flips,
            tuning,
            shared,
            property_version_1: self.old_setting(&tables.pv1).unwrap_or_default(),
            zoned_timestamps: self.old_setting(&tables.zoned_timestamps).unwrap_or_default(),
        }
    }

    fn changed_default(&mut self, spanned: &'r Spanned<DefaultTable>) -> Option<ChangedDefault> {
        let (table, at) = (spanned.get_ref(), self.at(spanned));
        let note = self.note(&table.note);
        let option = self.option(table.option.get_ref(), &table.option)?;
        let roles = roles_or_all(&table.roles);
        let (old, [plain, property_version_1, catalog]) = match (&table.old, &table.was) {
            (Some(name), None) => {
                let old = self.old_key(name.get_ref(), name)?;
                let was = |baseline| self.old_behaviour(old, option, roles[0], baseline);
                (Some(self.keys[old].key), Baseline::ALL.map(was))
            }
            (None, Some(was)) => (None, [Some(leak(was)); 3]),
            _ => {
                self.report.error(&at, "give either `old` or `was`");
                return None;
            }
        };
        let is_valid = |value: &&str| option.parse(value).is_ok();
        if plain.is_none() || ![plain, property_version_1, catalog].iter().flatten().all(is_valid) {
            self.report.error(&at, format!("the old default is no value of `{}`", option.key));
        }
        let when = table.when.as_ref().and_then(|when| self.old_setting(when));
        let unless = table.unless.as_ref().and_then(|unless| match unless.get_ref() {
            text if text.contains('=') => self.new_setting(unless).map(|(key, it)| (key, Some(it))),
            key => self.option(key, unless).map(|option| (option.key, None)),
        });
        let was = Defaults { plain, property_version_1, catalog };
        Some(ChangedDefault { option: option.key, old, roles, was, when, unless, note })
    }

    /// The value of `option` that says what the old key at `position` did when absent.
    fn old_behaviour(
        &self,
        position: usize,
        option: &OptionSpec,
        role: Role,
        baseline: Baseline,
    ) -> Option<&'static str> {
        let default = |key: &str| {
            let old = self.details.iter().find(|old| old.key == key)?;
            old.source_default.filter(|_| role == Role::Source).or(old.defaults.under(baseline))
        };
        let old = &self.keys[position];
        if old.carry == Carry::Copied {
            return default(old.key).filter(|_| old.replaced_by == [option.key]);
        }
        let conversions = self.conversions.iter().filter(|it| it.role == role && it.reads(old.key));
        let mut holding = conversions.filter(|it| it.holds(&default) == Some(true));
        holding.find_map(|it| value_in(it.new, option.key))
    }

    fn add_notes(&mut self, english: &mut Strings) {
        for (name, text) in &self.tables.notes {
            let at = self.at(name);
            if !self.used_notes.contains(name.get_ref().as_str()) {
                self.report.error(&at, format!("nothing uses the note `{name}`; remove it"));
            }
            english.add(&note_id(name.get_ref()), text, at, self.report);
        }
    }

    /// The id of a note among a language's strings.
    fn note(&mut self, name: &'r Option<Spanned<String>>) -> Option<&'static str> {
        let name = name.as_ref()?;
        if !self.tables.notes.contains_key(name) {
            self.report.error(&self.at(name), format!("[notes] has no `{name}`"));
        }
        self.used_notes.insert(name.get_ref());
        Some(leak(&note_id(name.get_ref())))
    }

    /// Reads `KEY = VALUE` about an old key.
    fn old_setting(&mut self, text: &Spanned<String>) -> Option<Pair> {
        let (key, value) = self.split(text)?;
        let position = self.old_key(key, text)?;
        let old = &self.keys[position];
        if !old.values.contains(&value) {
            let suggestion = lookup::did_you_mean(value, old.values);
            self.report
                .error(&self.at(text), format!("`{key}` has no value `{value}`{suggestion}"));
            return None;
        }
        Some((old.key, leak(value)))
    }

    /// Reads `KEY = VALUE` about an option.
    fn new_setting(&mut self, text: &Spanned<String>) -> Option<Pair> {
        let (key, value) = self.split(text)?;
        let option = self.option(key, text)?;
        Some((option.key, lookup::words(option, &[value], &self.at(text), self.report).first()?))
    }

    fn split<'t>(&mut self, text: &'t Spanned<String>) -> Option<(&'t str, &'t str)> {
        let pair = text.get_ref().split_once('=');
        if pair.is_none() {
            self.report.error(&self.at(text), format!("cannot read `{text}`; write `KEY = VALUE`"));
        }
        pair.map(|(key, value)| (key.trim(), value.trim()))
    }

    fn option(&mut self, key: &str, place: &Spanned<String>) -> Option<&'static OptionSpec> {
        Some(&self.options[lookup::position(self.options, key, &self.at(place), self.report)?])
    }

    /// The position of the old key with exactly this name.
    fn old_key(&mut self, key: &str, place: &Spanned<String>) -> Option<usize> {
        let position = self.keys.iter().position(|old| old.key == key);
        if position.is_none() {
            let names: Vec<_> = self.keys.iter().map(|old| old.key).collect();
            let suggestion = lookup::did_you_mean(key, &names);
            let message = format!("no edition lists `{key}` as removed or renamed{suggestion}");
            self.report.error(&self.at(place), message);
        }
        position
    }

    fn at<T>(&self, item: &Spanned<T>) -> Location {
        self.input.at(item.span().start)
    }
}

fn note_id(name: &str) -> String {
    format!("note.{name}")
}

fn value_in(settings: &[Pair], key: &str) -> Option<&'static str> {
    settings.iter().find(|&&(name, _)| name == key).map(|&(_, value)| value)
}

fn roles_or_all(roles: &[Role]) -> &'static [Role] {
    if roles.is_empty() { &Role::ALL } else { roles.to_vec().leak() }
}
