//! Joins the old keys that the editions list to what `legacy.toml` says about VVR 8.

mod file;
mod keys;
mod reader;

use std::collections::BTreeSet;
use std::path::Path;

use hologres_core::{
    Baseline, Carry, ChangedDefault, Conversion, Defaults, LegacyKey, Migration, OptionSpec,
    Retirement, Role,
};
use toml::Spanned;

use self::file::{DefaultTable, Tables, ValueTable};
use self::reader::{Pair, Reader, note_id, roles_or_all};
use super::leak::{leak, leak_all};
use super::strings::Strings;
use crate::edition::Edition;
use crate::input::Input;
use crate::report::Report;

/// The parts of the catalog that are about VVR 8.
#[derive(Default)]
pub(super) struct Legacy {
    pub(super) keys: &'static [LegacyKey],
    pub(super) conversions: &'static [Conversion],
    pub(super) flipped: &'static [&'static str],
    pub(super) migration: Migration,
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
    keys::describe_all(&mut reader);
    for table in &tables.values {
        add_conversion(&mut reader, table);
    }
    check_values_are_converted(&mut reader);
    let migration = migration(&mut reader);
    add_notes(&mut reader, english);
    Legacy {
        keys: reader.keys.leak(),
        conversions: reader.conversions.leak(),
        flipped: leak_all(BTreeSet::from_iter(migration.flips.iter().map(|flip| flip.option))),
        migration,
    }
}

fn add_conversion<'r>(reader: &mut Reader<'r>, spanned: &'r Spanned<ValueTable>) {
    let (table, at) = (spanned.get_ref(), reader.at(spanned));
    let old: Option<Vec<_>> = table.old.iter().map(|it| reader.old_setting(it)).collect();
    let new: Option<Vec<_>> = table.new.iter().map(|it| reader.new_setting(it)).collect();
    let note = reader.note(&table.note);
    let (Some(old), Some(new)) = (old, new) else { return };
    if old.is_empty() || new.is_empty() || table.sources.is_empty() {
        reader.report.error(&at, "`old`, `new` and `sources` must not be empty");
        return;
    }
    for key in reader.keys.iter().filter(|key| key.carry != Carry::Converted) {
        if old.iter().any(|&(name, _)| name == key.key) {
            reader.report.error(&at, format!("move `{}` to [converted]", key.key));
        }
    }
    let overlaps = |other: &Conversion| {
        other.role == table.role
            && other.old[0] == old[0]
            && other.holds(&|key| value_in(&old, key)) != Some(false)
    };
    if reader.conversions.iter().any(overlaps) {
        reader.report.error(&at, "an earlier [[value]] already converts these settings");
    }
    let (old, new, sources) = (old.leak(), new.leak(), leak_all(&table.sources));
    reader.conversions.push(Conversion { role: table.role, old, new, note, sources });
}

/// A value that no conversion reads is dropped, which is right only for a default.
fn check_values_are_converted(reader: &mut Reader<'_>) {
    if reader.report.stop_on_errors().is_err() {
        return;
    }
    for name in reader.tables.converted.keys() {
        let Some(key) = reader.keys.iter().find(|key| key.key == name.get_ref()) else {
            continue;
        };
        for &value in key.values.iter().filter(|&&value| Some(value) != key.default) {
            if !reader.conversions.iter().any(|it| it.old.contains(&(key.key, value))) {
                let message = format!("no [[value]] converts `{name} = {value}`; add one");
                reader.report.error(&reader.at(name), message);
            }
        }
    }
}

fn migration<'r>(reader: &mut Reader<'r>) -> Migration {
    let tables = reader.tables;
    let mut changed = |tables: &'r [Spanned<DefaultTable>]| {
        &*tables.iter().filter_map(|it| changed_default(reader, it)).collect::<Vec<_>>().leak()
    };
    let (flips, tuning) = (changed(&tables.flips), changed(&tables.tuning));
    let shared = tables.shared.iter().filter_map(|it| reader.option(it.get_ref(), it));
    let shared = leak_all(shared.map(|option| option.key));
    Migration {
        keys: reader.details.clone().leak(),
        flips,
        tuning,
        shared,
        property_version_1: reader.old_setting(&tables.pv1).unwrap_or_default(),
        zoned_timestamps: reader.old_setting(&tables.zoned_timestamps).unwrap_or_default(),
    }
}

fn changed_default<'r>(
    reader: &mut Reader<'r>,
    spanned: &'r Spanned<DefaultTable>,
) -> Option<ChangedDefault> {
    let (table, at) = (spanned.get_ref(), reader.at(spanned));
    let note = reader.note(&table.note);
    let option = reader.option(table.option.get_ref(), &table.option)?;
    let roles = roles_or_all(&table.roles);
    let (old, [plain, property_version_1, catalog]) = match (&table.old, &table.was) {
        (Some(name), None) => {
            let old = reader.old_key(name.get_ref(), name)?;
            let was = |baseline| old_behaviour(reader, old, option, roles[0], baseline);
            (Some(reader.keys[old].key), Baseline::ALL.map(was))
        }
        (None, Some(was)) => (None, [Some(leak(was)); 3]),
        _ => {
            reader.report.error(&at, "give either `old` or `was`");
            return None;
        }
    };
    let is_valid = |value: &&str| option.parse(value).is_ok();
    if plain.is_none() || ![plain, property_version_1, catalog].iter().flatten().all(is_valid) {
        reader.report.error(&at, format!("the old default is no value of `{}`", option.key));
    }
    let when = table.when.as_ref().and_then(|when| reader.old_setting(when));
    let unless = table.unless.as_ref().and_then(|unless| match unless.get_ref() {
        text if text.contains('=') => reader.new_setting(unless).map(|(key, it)| (key, Some(it))),
        key => reader.option(key, unless).map(|option| (option.key, None)),
    });
    let was = Defaults { plain, property_version_1, catalog };
    Some(ChangedDefault { option: option.key, old, roles, was, when, unless, note })
}

/// The value of `option` that says what the old key at `position` did when absent.
fn old_behaviour(
    reader: &Reader<'_>,
    position: usize,
    option: &OptionSpec,
    role: Role,
    baseline: Baseline,
) -> Option<&'static str> {
    let default = |key: &str| {
        let old = reader.details.iter().find(|old| old.key == key)?;
        old.source_default.filter(|_| role == Role::Source).or(old.defaults.under(baseline))
    };
    let old = &reader.keys[position];
    if old.carry == Carry::Copied {
        return default(old.key).filter(|_| old.replaced_by == [option.key]);
    }
    let conversions = reader.conversions.iter().filter(|it| it.role == role && it.reads(old.key));
    let mut holding = conversions.filter(|it| it.holds(&default) == Some(true));
    holding.find_map(|it| value_in(it.new, option.key))
}

fn add_notes(reader: &mut Reader<'_>, english: &mut Strings) {
    for (name, text) in &reader.tables.notes {
        let at = reader.at(name);
        if !reader.used_notes.contains(name.get_ref().as_str()) {
            reader.report.error(&at, format!("nothing uses the note `{name}`; remove it"));
        }
        english.add(&note_id(name.get_ref()), text, at, reader.report);
    }
}

fn value_in(settings: &[Pair], key: &str) -> Option<&'static str> {
    settings.iter().find(|&&(name, _)| name == key).map(|&(_, value)| value)
}
