//! Judges the place, the value and the role of each known key, and finds those that are doubled
//! or missing.

use std::collections::HashMap;

use super::advice::{did_you_mean, remove};
use super::report::{List, Report, new_value};
use crate::eval::{Key, KeyKind, Value};
use crate::model::{takes_number, takes_words};
use crate::value::has_unclosed_variable;
use crate::{
    Arg, At, Carry, Check, Diagnosis, DiagnosisKind, LegacyKey, ListKind, OptionSpec, Origin,
    Replacement, Severity, nearest,
};

crate::messages! {
    "message.entries":
    exact_key(key) = "Flink knows this key only as `{key}`";
    only_for(key, places) = "`{key}` is only for {places}";
    own_table() = "a table that the job defines";
    catalog_table() = "a table in a Hologres catalog";
    move_it() = "remove it, or move it there";
    takes_no_defaults(key, switch) = "a catalog takes no default such as `{key}` while `{switch}` is `false`";
    move_to_hint(switch) = "move it to a hint, or set `{switch}` to `true`";
    never_closed(key) = "the value of `{key}` opens a `${variable}` and never closes it";
    close_it() = "add the closing `}`";
    empty(key) = "`{key}` must not be empty";
    give_value() = "give it a value or a `${variable}`";
    wrong_role(key, role, roles) = "`{key}` is for {role} tables, and this is a {roles} table";
    declare_roles(roles) = "remove it, or declare the table as `{roles}`";
    set_twice(key) = "`{key}` is set twice";
    remove_one() = "remove one";
    last_wins() = "remove one; Flink silently uses the last";
    missing(key) = "the required option `{key}` is missing";
    add_as(example) = "add it, as in `{example}`";
}

pub(super) fn check(list: &List<'_>, index: usize, report: &mut Report<'_>) {
    match list.reads[index].key {
        Key::Option(option) => {
            report.offer(misplaced(list, index, option));
            report.offer(refused_default(list, index, option));
            report.offer(unclosed(list, index));
            report.offer(bad_value(list, index, option));
        }
        Key::Old(old) => {
            report.offer(unclosed(list, index));
            report.offer(bad_old_value(list, index, old));
        }
        _ => {}
    }
}

/// Whether the key may stand here, spelt as it is.
fn misplaced(list: &List<'_>, index: usize, option: &'static OptionSpec) -> Option<Diagnosis> {
    let (key, at) = (list.reads[index].entry.key, At::Key(index));
    if option.fixed.is_some() && key != option.key {
        let found =
            Diagnosis::new(Check::UnknownKey.name(), Severity::Error, at, exact_key(option.key));
        // The first test passes for one entry at most, so the search keeps the time linear.
        let is_alone = list.in_effect.entry(option.key) == Some(index)
            && list.reads.iter().all(|read| read.entry.key != option.key);
        let replacement = is_alone.then_some(Replacement { key: Some(option.key), value: None });
        return Some(found.with_replacement(replacement));
    }
    // A partial list, such as a hint, may stand on a table of a catalog.
    let kind = list.target.kind;
    let may_be_in_catalog = list.target.partial && kind == ListKind::Table;
    if option.is_allowed_in(kind)
        || (may_be_in_catalog && option.is_allowed_in(ListKind::CatalogTable))
    {
        return None;
    }
    let mut places = Vec::new();
    for kind in option.only_in {
        places.push(match kind {
            ListKind::Table => own_table().into(),
            ListKind::Catalog => Arg::Code("CREATE CATALOG".to_owned()),
            ListKind::CatalogTable => catalog_table().into(),
            ListKind::Database => Arg::Code("CREATE DATABASE … AS DATABASE".to_owned()),
        });
    }
    let message = only_for(key, Arg::Any(places));
    let found = Diagnosis::new(Check::WrongStatement.name(), Severity::Error, at, message);
    Some(found.with_help(move_it()))
}

/// A default for tables, on a catalog that is told to take none.
fn refused_default(list: &List<'_>, index: usize, option: &OptionSpec) -> Option<Diagnosis> {
    if list.target.kind != ListKind::Catalog || !option.is_table_default() {
        return None;
    }
    let switch = list.in_effect.slots().iter().find(|slot| slot.option.admits_defaults)?;
    (switch.value.known_word()? == "false").then(|| {
        let message = takes_no_defaults(option.key, switch.option.key);
        Diagnosis::new(Check::WrongStatement.name(), Severity::Error, At::Key(index), message)
            .with_help(move_to_hint(switch.option.key))
            .with_related(Some(switch.entry))
    })
}

fn unclosed(list: &List<'_>, index: usize) -> Option<Diagnosis> {
    let read = &list.reads[index];
    has_unclosed_variable(read.value.text()?).then(|| {
        let is_invalid = matches!(read.value, Value::Invalid(_));
        let severity = if is_invalid { Severity::Error } else { list.tolerated() };
        let (name, message) = (Check::UnclosedVariable.name(), never_closed(read.entry.key));
        Diagnosis::new(name, severity, At::Value(index), message).with_help(close_it())
    })
}

fn bad_value(list: &List<'_>, index: usize, option: &'static OptionSpec) -> Option<Diagnosis> {
    let (read, at) = (&list.reads[index], At::Value(index));
    if (option.not_empty || option.is_required_in(list.target.kind))
        && read.value.text()?.trim_ascii().is_empty()
    {
        let found =
            Diagnosis::new(Check::EmptyValue.name(), Severity::Error, at, empty(read.entry.key));
        return Some(found.with_help(give_value()));
    }
    let Value::Invalid(text) = read.value else { return None };
    let invalid = option.parse(text).err()?;
    let check = if invalid.out_of_range { Check::OutOfRange } else { Check::InvalidValue };
    let found = Diagnosis::new(check.name(), Severity::Error, at, invalid.message(read.entry.key));
    Some(suggesting(invalid.nearest, found))
}

fn bad_old_value(list: &List<'_>, index: usize, old: &LegacyKey) -> Option<Diagnosis> {
    let Value::Invalid(text) = list.reads[index].value else { return None };
    match old.carry {
        Carry::Copied => bad_value(list, index, list.catalog.option(old.replaced_by.first()?)?),
        Carry::Dropped | Carry::Unknown if !list.target.is_vvr_8() => None,
        _ => {
            let key = list.reads[index].entry.key;
            let message = match old.values {
                [] => takes_number(key),
                values => takes_words(key, Arg::any_of(values)),
            };
            let (check, at) = (Check::InvalidValue, At::Value(index));
            let found = Diagnosis::new(check.name(), Severity::Error, at, message);
            Some(suggesting(nearest(text, old.values), found))
        }
    }
}

fn suggesting(value: Option<&'static str>, found: Diagnosis) -> Diagnosis {
    Diagnosis { help: value.map(did_you_mean), replacement: value.map(new_value), ..found }
}

pub(super) fn for_another_role(list: &List<'_>, index: usize) -> Option<Diagnosis> {
    let roles = list.target.roles;
    let (key, role) = match list.reads[index].key {
        Key::Option(option) if !option.suits(roles) => (option.key, option.scope.role()?),
        Key::Old(old) if list.target.is_vvr_8() => {
            let details = list.catalog.migration.key(old.key).filter(|it| !it.suits(roles))?;
            (old.key, *details.roles.first()?)
        }
        _ => return None,
    };
    let help = match list.target.origin {
        Origin::Rust => declare_roles(roles.with(role).to_string()),
        Origin::Sql => remove(),
    };
    let message = wrong_role(key, role.word(), roles.words()?);
    let found = Diagnosis::new(Check::WrongRole.name(), list.tolerated(), At::Key(index), message);
    Some(found.with_help(help).with_kind(DiagnosisKind::WrongRole))
}

/// For each entry, the last one before it in its layer with the same key. Empty where none has any.
pub(super) fn earlier_duplicates(list: &List<'_>) -> Vec<Option<usize>> {
    let mut duplicates = Vec::new();
    // Where every entry decides an option of its own, none is doubled.
    let slots = list.in_effect.slots().iter();
    if slots.filter(|slot| slot.key_kind == KeyKind::Own).count() == list.reads.len() {
        return duplicates;
    }
    let mut latest = HashMap::new();
    for (index, read) in list.reads.iter().enumerate() {
        let earlier = match read.key {
            Key::Unknown(_) | Key::OpenSource(_) => None,
            _ => latest.insert(read.entry.key.to_ascii_lowercase(), index),
        };
        duplicates.push(earlier.filter(|&it| list.reads[it].entry.layer == read.entry.layer));
    }
    duplicates
}

pub(super) fn duplicate(list: &List<'_>, earlier: usize, index: usize) -> Diagnosis {
    let (first, second) = (list.reads[earlier].entry, list.reads[index].entry);
    let is_silent =
        list.target.origin == Origin::Sql && first.key == second.key && first.value != second.value;
    let (name, message) = (Check::DuplicateOption.name(), set_twice(second.key));
    Diagnosis::new(name, list.tolerated(), At::Key(index), message)
        .with_help(if is_silent { last_wins() } else { remove_one() })
        .with_related(Some(earlier))
}

pub(super) fn check_required(list: &List<'_>, report: &mut Report<'_>) {
    if list.target.partial {
        return;
    }
    for option in list.catalog.options {
        if option.is_required_in(list.target.kind) && list.in_effect.slot(option.key).is_none() {
            let value = option.fixed.or(option.sample).unwrap_or("…");
            let example = match list.target.origin {
                Origin::Rust => format!("{} = \"{value}\"", option.key),
                Origin::Sql => list.spell(&[(option.key, value)]),
            };
            let name = Check::MissingOption.name();
            report.turn_to(option.key);
            report.add(
                Diagnosis::new(name, Severity::Error, At::List, missing(option.key))
                    .with_help(add_as(example))
                    .with_kind(DiagnosisKind::Missing),
            );
        }
    }
}
