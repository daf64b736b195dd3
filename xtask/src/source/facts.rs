//! Adds what the vendor's tables do not hold: further options, units, limits, forced values,
//! retirements, samples and twins.

use std::path::Path;

use heck::ToSnakeCase;
use hologres_core::{
    Catalog, Condition, Forcing, OptionSpec, Retirement, Rule, Scope, Twin, ValueSpec, ValueType,
};
use toml::Spanned;

use super::amendments::{Amendments, Fact, Forced, Retired};
use super::leak::{leak, leak_all};
use super::legacy::{self, Legacy};
use super::rules::why_id;
use super::strings::Strings;
use super::{lookup, statement};
use crate::edition::Edition;
use crate::report::{Location, Report};

/// An option about which nothing but these facts is known.
pub(super) fn option(
    key: &'static str,
    scope: Scope,
    value_type: ValueType,
    default: Option<&'static str>,
    sources: &'static [&'static str],
) -> OptionSpec {
    // Counts, sizes and times are never negative, unless the default shows that one means something.
    let min =
        (value_type.is_number() && !default.is_some_and(|it| it.starts_with('-'))).then_some(0);
    let ident = leak(&key.to_snake_case());
    OptionSpec { key, ident, scope, value_type, default, min, sources, ..OptionSpec::default() }
}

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
        let mut option = option(key, extra.scope, extra.value_type, default, sources);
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
    for forced in &amendments.file.forced {
        add_forcing(forced, amendments, options, report);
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
) -> Catalog {
    let mut catalog = Catalog { options, rules, ..Catalog::default() };
    for entry in &amendments.file.retired {
        let retirement = retirement(entry, amendments, &catalog, english, report);
        catalog.retired = [catalog.retired, &[retirement]].concat().leak();
    }
    let Legacy { keys, conversions, flipped, migration } =
        legacy::build(root, editions, catalog.retired, options, english, report);
    let twins = twins(amendments, options, report);
    let shared_keys = leak_all(&amendments.file.shared.keys);
    Catalog { legacy: keys, conversions, flipped, twins, shared_keys, migration, ..catalog }
}

fn retirement(
    entry: &Retired,
    amendments: &Amendments<'_>,
    catalog: &Catalog,
    english: &mut Strings,
    report: &mut Report,
) -> Retirement {
    let (name, key) = (leak(entry.name.get_ref()), leak(entry.key.get_ref()));
    let (at, value) = (amendments.at(&entry.name), entry.value.as_deref().map(leak));
    if catalog.rule_names().iter().any(|&(taken, _)| taken == name) {
        report.error(&at, format!("the name `{name}` is taken; choose another"));
    } else if catalog.retirement(key, value).is_some() {
        report.error(&at, format!("an earlier `[[retired]]` already removes this from `{key}`"));
    }
    // A whole option may be gone from the editions too.
    let is_listed = value.is_some() || catalog.option(key).is_some();
    let position = is_listed
        .then(|| lookup::position(catalog.options, key, &amendments.at(&entry.key), report));
    let option = position.flatten().map(|position| &catalog.options[position]);
    if let (Some(option), Some(value)) = (option, value)
        && option.default == Some(value)
    {
        report
            .error(&at, format!("`{value}` is the default of `{key}`; rule on the new one first"));
    }
    if let Some(successor) = &entry.successor {
        let (name, at) = (successor.get_ref(), amendments.at(successor));
        match option.filter(|_| value.is_some()) {
            Some(option) => _ = lookup::words(option, &[name], &at, report),
            None if value.is_none() => _ = lookup::position(catalog.options, name, &at, report),
            None => {}
        }
        if name == value.unwrap_or(key) {
            report.error(&at, format!("`{name}` cannot be its own successor"));
        }
    }
    english.add(&why_id(name), &entry.reason, at, report);
    let successor = entry.successor.as_ref().map(|it| leak(it.get_ref()));
    let (why, sources) = (leak(&entry.reason), leak_all(&entry.sources));
    Retirement { name, key, value, vvr: entry.vvr, successor, why, sources }
}

fn add_forcing(
    forced: &Forced,
    amendments: &Amendments<'_>,
    options: &mut [OptionSpec],
    report: &mut Report,
) -> Option<()> {
    let at = amendments.at(&forced.key);
    let position = lookup::position(options, forced.key.get_ref(), &at, report)?;
    let value = lookup::words(&options[position], &[&forced.is], &at, report).first()?;
    let read = |it: &Spanned<String>| {
        statement::condition(it.get_ref(), options, &amendments.at(it), report)
    };
    let forcing =
        Forcing { when: forced.when.iter().map(read).collect::<Option<Vec<_>>>()?.leak(), value };
    let is_forced = |key| amendments.file.forced.iter().any(|it| it.key.get_ref() == key);
    if forcing.by().is_none() || forcing.when.iter().filter_map(Condition::key).any(is_forced) {
        report.error(&at, "`when` must start with an option, and name none that is forced itself");
        return None;
    }
    options[position].forced = [options[position].forced, &[forcing]].concat().leak();
    Some(())
}

fn twins(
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
    if option.value_type.is_number() {
        option.unit = fact.unit.or(option.unit);
    }
    option.format = fact.format.or(option.format);
    option.fixed = fact.fixed.as_deref().map(leak).or(option.fixed);
    option.not_empty = fact.not_empty.unwrap_or(option.not_empty);
    option.also_for = fact.also_for.or(option.also_for);
    option.admits_defaults = fact.admits_defaults.unwrap_or(option.admits_defaults);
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
