//! Gathers the old keys from the editions that list them, and adds their values and defaults.

use hologres_core::{Carry, Defaults, LegacyDetails, LegacyKey, OptionSpec, Retirement, Role};
use toml::Spanned;

use super::file::KeyTable;
use super::reader::{Reader, roles_or_all};
use crate::edition::{Edition, OldKeyRow};
use crate::report::{Location, Report};
use crate::source::leak::{leak, leak_all};
use crate::source::lookup;

/// Stands for a default that no source gives.
const NOT_KNOWN: &str = "?";

pub(super) fn listed(
    editions: &[Edition],
    retired: &[Retirement],
    options: &[OptionSpec],
    report: &mut Report,
) -> Vec<LegacyKey> {
    let mut keys: Vec<LegacyKey> = Vec::new();
    for edition in editions {
        let removed = edition.removed.iter().map(|row| (row, false));
        let renamed = edition.renamed.iter().map(|row| (row, true));
        for (OldKeyRow { at, key, successors }, is_renamed) in removed.chain(renamed) {
            if retired.iter().any(|it| it.value.is_none() && it.key.eq_ignore_ascii_case(key)) {
                continue;
            }
            if options.iter().any(|option| option.key.eq_ignore_ascii_case(key)) {
                let advice =
                    "add a `[[retired]]` to amendments.toml, with the version that drops it";
                report.error(
                    at,
                    format!("`{key}` is listed as gone, and as an option too\n{advice}"),
                );
                continue;
            }
            let old = match keys.iter().position(|old| old.key.eq_ignore_ascii_case(key)) {
                Some(position) => &mut keys[position],
                None => keys.push_mut(bare_key(key)),
            };
            old.renamed |= is_renamed;
            add(&mut old.sources, &edition.language);
            for successor in successors {
                if lookup::position(options, successor, at, report).is_some() {
                    add(&mut old.replaced_by, successor);
                }
            }
        }
    }
    keys
}

fn bare_key(key: &str) -> LegacyKey {
    LegacyKey {
        key: leak(key),
        replaced_by: &[],
        renamed: false,
        carry: Carry::Unknown,
        values: &[],
        default: None,
        sources: &[],
    }
}

fn add(names: &mut &'static [&'static str], name: &str) {
    if !names.contains(&name) {
        *names = [names, &[leak(name)][..]].concat().leak();
    }
}

pub(super) fn describe_all(reader: &mut Reader<'_>) {
    let tables = reader.tables;
    for (name, table) in [&tables.copied, &tables.converted, &tables.dropped].into_iter().flatten()
    {
        add_unlisted(reader, name.get_ref(), table);
    }
    let bare = |old: &LegacyKey| LegacyDetails {
        key: old.key,
        roles: &Role::ALL,
        defaults: Defaults::default(),
        source_default: None,
        note: None,
    };
    reader.details = reader.keys.iter().map(bare).collect();
    for (carry, section) in [
        (Carry::Copied, &tables.copied),
        (Carry::Converted, &tables.converted),
        (Carry::Dropped, &tables.dropped),
    ] {
        for (name, table) in section {
            describe(reader, name, carry, table);
        }
    }
    // The vendor retiring another key must not stop the build.
    for old in reader.keys.iter().filter(|old| old.carry == Carry::Unknown) {
        reader.report.warning(
            &Location::file(&reader.input.name),
            format!("add the old key `{}` to [copied], [converted] or [dropped]", old.key),
        );
    }
}

fn add_unlisted(reader: &mut Reader<'_>, key: &str, table: &KeyTable) {
    if let Some(successor) = &table.successor
        && reader.keys.iter().all(|old| old.key != key)
        && let Some(option) = reader.option(successor.get_ref(), successor)
    {
        let (replaced_by, sources) = (leak_all([option.key]), leak_all(&table.sources));
        reader.keys.push(LegacyKey { replaced_by, renamed: true, sources, ..bare_key(key) });
    }
}

fn describe<'r>(
    reader: &mut Reader<'r>,
    name: &Spanned<String>,
    carry: Carry,
    table: &'r KeyTable,
) {
    let (note, at) = (reader.note(&table.note), reader.at(name));
    let Some(position) = reader.old_key(name.get_ref(), name) else { return };
    let old = &mut reader.keys[position];
    if old.carry != Carry::Unknown {
        reader.report.error(&at, format!("`{name}` is already in [{}]", old.carry.name()));
    } else if carry == Carry::Copied && old.replaced_by.len() != 1 {
        let count = old.replaced_by.len();
        reader
            .report
            .error(&at, format!("`{name}` has {count} successors, so none can take its value"));
    }
    old.carry = carry;
    old.default = table.default.as_deref().map(leak);
    old.values = match old.default {
        Some("true" | "false") => &["true", "false"],
        _ => leak_all(&table.values),
    };
    let or_plain = |own: &Option<String>| {
        own.as_deref().map(leak).or(old.default).filter(|&value| value != NOT_KNOWN)
    };
    let defaults = Defaults {
        plain: old.default,
        property_version_1: or_plain(&table.pv1),
        catalog: or_plain(&table.catalog),
    };
    let source_default = table.source_default.as_deref().map(leak);
    let all = [defaults.plain, defaults.property_version_1, defaults.catalog, source_default];
    let is_closed = carry == Carry::Converted || !old.values.is_empty();
    if let Some(odd) = all.iter().flatten().find(|it| is_closed && !old.values.contains(it)) {
        reader
            .report
            .error(&at, format!("the default `{odd}` is not among the values of `{name}`"));
    }
    let roles = roles_or_all(&table.roles);
    reader.details[position] =
        LegacyDetails { key: old.key, roles, defaults, source_default, note };
}
