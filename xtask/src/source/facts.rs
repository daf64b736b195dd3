//! Adds what the vendor's tables do not hold: further options, units, limits, samples and twins.

use std::path::Path;

use hologres_core::{Catalog, Migration, OptionSpec, Rule, Twin, ValueSpec, ValueType};

use super::amendments::{Amendments, Fact};
use super::legacy::{self, Legacy};
use super::strings::Strings;
use super::{leak, leak_all, lookup, reconcile};
use crate::edition::Edition;
use crate::report::{Location, Report};

pub(super) fn add_options(
    amendments: &Amendments<'_>,
    options: &mut Vec<OptionSpec>,
    places: &mut Vec<Location>,
    report: &mut Report,
) {
    for extra in &amendments.file.options {
        let (key, at) = (leak(extra.key.get_ref()), amendments.at(&extra.key));
        // The vendor catching up must not stop the build.
        if options.iter().any(|option| option.on_page && option.key == key) {
            report.warning(&at, format!("the vendor's page now lists `{key}`; remove this entry"));
            continue;
        }
        let (default, sources) = (extra.default.as_deref().map(leak), leak_all(&extra.sources));
        let mut option = reconcile::option(key, extra.scope, extra.value_type, default, sources);
        option.only_in = extra.only_in.clone().leak();
        for name in &extra.values {
            add_value(&mut option, name, false, sources);
        }
        options.push(option);
        places.push(at);
    }
}

pub(super) fn apply(amendments: &Amendments<'_>, options: &mut [OptionSpec], report: &mut Report) {
    for fact in &amendments.file.facts {
        for pattern in &fact.keys {
            for position in
                lookup::matching(options, pattern.get_ref(), &amendments.at(pattern), report)
            {
                apply_fact(fact, &mut options[position]);
            }
        }
    }
    for (key, sample) in &amendments.file.samples {
        if let Some(position) =
            lookup::position(options, key.get_ref(), &amendments.at(key), report)
        {
            options[position].sample = Some(leak(sample));
        }
    }
}

/// Puts the catalog together from its options and rules, `legacy.toml` and the amendments.
pub(super) fn catalog(
    root: &Path,
    editions: &[Edition],
    amendments: &Amendments<'_>,
    options: &'static [OptionSpec],
    rules: &'static [Rule],
    english: &mut Strings,
    report: &mut Report,
) -> (Catalog, Migration) {
    let Legacy { keys, conversions, flipped, migration } =
        legacy::build(root, editions, options, english, report);
    let twins = twins(amendments, options, report);
    let shared_keys = leak_all(&amendments.file.shared.keys);
    (Catalog { options, legacy: keys, conversions, flipped, twins, shared_keys, rules }, migration)
}

pub(super) fn twins(
    amendments: &Amendments<'_>,
    options: &[OptionSpec],
    report: &mut Report,
) -> &'static [Twin] {
    let mut twins = Vec::new();
    for (key, option) in &amendments.file.twins {
        if let Some(position) =
            lookup::position(options, option.get_ref(), &amendments.at(option), report)
        {
            twins.push(Twin { key: leak(key), option: options[position].key });
        }
    }
    twins.leak()
}

fn apply_fact(fact: &Fact, option: &mut OptionSpec) {
    // A pattern such as `*-ms` also meets options that a newer edition adds, whatever they are.
    if let Some(floor) = option.min {
        let default = option.default.and_then(|default| default.parse().ok()).unwrap_or(i64::MAX);
        option.min = Some(fact.min.unwrap_or(floor).min(default));
    }
    if matches!(option.value_type, ValueType::Integer | ValueType::Long) {
        option.unit = fact.unit.or(option.unit);
    }
    option.format = fact.format.or(option.format);
    option.fixed = fact.fixed.as_deref().map(leak).or(option.fixed);
    option.secret = fact.secret.unwrap_or(option.secret);
    option.required_in_catalog = fact.required_in_catalog.unwrap_or(option.required_in_catalog);
    let sources = leak_all(&fact.sources);
    for name in &fact.values {
        add_value(option, name, false, sources);
    }
    if let Some(name) = &fact.automatic_value {
        add_value(option, name, true, sources);
    }
}

fn add_value(
    option: &mut OptionSpec,
    name: &str,
    automatic: bool,
    sources: &'static [&'static str],
) {
    let mut values = option.values.to_vec();
    match values.iter_mut().find(|value| value.name.eq_ignore_ascii_case(name)) {
        Some(listed) => listed.automatic |= automatic,
        None => values.push(ValueSpec { name: leak(name), automatic, since: None, sources }),
    }
    option.values = values.leak();
}
