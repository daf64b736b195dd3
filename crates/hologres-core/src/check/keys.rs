//! Reports the keys that the runtime does not have, and says what to write instead.

use super::advice::did_you_mean;
use super::report::{List, Report, new_value};
use crate::eval::{Key, KeyKind, Value, parse_old};
use crate::{
    Arg, At, Carry, Check, Diagnosis, LegacyKey, Meaning, Message, OptionSpec, Origin, Replacement,
    Severity, Template,
};

crate::messages! {
    "message.keys":
    unknown(key) = "unknown option `{key}`";
    did_you_mean_old(key, option) = "did you mean `{key}` of VVR 8? On VVR 11, see `{option}`";
    open_source(key) = "`{key}` belongs to the open-source connector, not to VVR's";
    use_twin(option) = "on VVR, use `{option}`";
    use_twin_with(option, values) = "on VVR, use `{option}`, which takes {values}";
    too_new(key) = "`{key}` is an option of VVR 11, and this job is for VVR 8";
    use_old_key(keys) = "on VVR 8, use {keys}";
    no_old_key() = "remove it, as VVR 8 has no such option";
    old(key) = "`{key}` is a VVR 8 option";
    write_pairs(pairs) = "on VVR 11, write `{pairs}`";
    idle(options) = "remove it, as it has no effect here; on VVR 11, see {options}";
    no_successor() = "remove it, as VVR 11 has no such option";
    do_not_copy(options) = "remove it, and do not copy its value to {options}";
    same_value(options) = "on VVR 11, use {options} with the same value";
    use_successor(options) = "on VVR 11, use {options}";
    or_migrate(advice) = "{advice}; `hologres-with migrate` converts a whole job";
    migrate_first(advice) = "run `hologres-with migrate`, which also keeps the defaults that changed; {advice}";
    same_option(old, new) = "`{old}` and `{new}` set the same option";
    new_key_wins(old) = "remove `{old}`; the new key wins";
}

/// Reports what only other releases of VVR have. Nothing more need be said about such an entry.
pub(super) fn check_availability(list: &List<'_>, index: usize, report: &mut Report<'_>) {
    if let Key::Option(option) = list.reads[index].key
        && let Some(old_keys) = list.old_keys(option)
    {
        let (name, message) = (Check::UnknownKey.name(), too_new(option.key));
        let found = Diagnosis::new(name, Severity::Error, At::Key(index), message);
        report.add(found.with_help(on_vvr_8(&old_keys)));
    }
    report.offer(retired(list, index));
}

pub(super) fn check(list: &List<'_>, index: usize, report: &mut Report<'_>) {
    match list.reads[index].key {
        Key::Unknown(nearest) => report.add(unknown_key(list, index, nearest)),
        Key::OpenSource(_) => report.add(open_source_key(list, index)),
        Key::Old(old) if !list.target.is_vvr_8() => check_old_key(list, index, old, report),
        _ => {}
    }
}

fn on_vvr_8(old_keys: &[&str]) -> Message {
    if old_keys.is_empty() { no_old_key() } else { use_old_key(Arg::any_of(old_keys)) }
}

fn retired(list: &List<'_>, index: usize) -> Option<Diagnosis> {
    let read = &list.reads[index];
    let retirement = list.catalog.retirement(read.entry.key, read.value.text())?;
    let severity = match list.target.vvr {
        Some(vvr) if vvr < retirement.vvr => return None,
        Some(_) => Severity::Error,
        None => list.tolerated(),
    };
    let (at, replacement) = match retirement.value {
        Some(_) => (At::Value(index), retirement.successor.map(new_value)),
        None => {
            let successor = retirement.successor.and_then(|key| list.catalog.option(key));
            let takes_value = |it: &&'static OptionSpec| {
                read.value.text().is_none_or(|text| it.parse(text).is_ok())
            };
            let free = successor.filter(|it| list.in_effect.slot(it.key).is_none());
            let key = free.filter(takes_value).map(|it| it.key);
            (At::Key(index), key.map(|key| Replacement { key: Some(key), value: None }))
        }
    };
    Some(
        Diagnosis::new(retirement.name, severity, at, retirement.sentence())
            .with_help(Template::reason(retirement.name, retirement.why).into())
            .with_replacement(replacement),
    )
}

/// Whether to suggest swapping a single key of VVR 8 for one of VVR 11. A job that may still be on
/// VVR 8 would then look migrated, and nobody would write in the defaults that changed.
fn may_rename(list: &List<'_>) -> bool {
    list.target.origin == Origin::Rust || list.target.vvr.is_some_and(|vvr| !vvr.is_vvr_8())
}

fn unknown_key(list: &List<'_>, index: usize, nearest: Option<&'static str>) -> Diagnosis {
    let read = &list.reads[index];
    let message = unknown(read.entry.key.escape_debug().to_string());
    let found = Diagnosis::new(Check::UnknownKey.name(), Severity::Error, At::Key(index), message);
    let Some(nearest) = nearest else { return found };
    let option = read.key.guess(list.catalog, list.target.roles);
    let (help, replacement) = match (list.catalog.legacy_key(nearest), option) {
        (None, Some(option)) => match list.old_keys(option) {
            Some(old_keys) => (on_vvr_8(&old_keys), None),
            None => (did_you_mean(option.key), respell(list, index, option)),
        },
        (Some(old), Some(option)) if old.carry == Carry::Copied && may_rename(list) => {
            (did_you_mean(option.key), respell(list, index, option))
        }
        (Some(old), Some(option)) if may_rename(list) => {
            (did_you_mean_old(old.key, option.key), None)
        }
        (Some(old), _) if !may_rename(list) => {
            let is_valid = |text| !matches!(parse_old(list.catalog, old, text), Value::Invalid(_));
            let fits = option.is_some_and(|option| stands_in(list, index, option))
                && list.in_effect.old_entry(old.key).is_none()
                && read.value.text().is_none_or(is_valid);
            (did_you_mean(old.key), fits.then_some(Replacement { key: Some(old.key), value: None }))
        }
        _ => return found,
    };
    found.with_help(help).with_replacement(replacement)
}

fn open_source_key(list: &List<'_>, index: usize) -> Diagnosis {
    let read = &list.reads[index];
    let message = open_source(read.entry.key);
    let found =
        Diagnosis::new(Check::OpenSourceKey.name(), Severity::Error, At::Key(index), message);
    let Some(option) = read.key.guess(list.catalog, list.target.roles) else { return found };
    if let Some(old_keys) = list.old_keys(option) {
        return found.with_help(on_vvr_8(&old_keys));
    }
    let help = match &option.words()[..] {
        [] => use_twin(option.key),
        words => use_twin_with(option.key, Arg::any_of(words)),
    };
    found.with_help(help).with_replacement(respell(list, index, option))
}

/// Whether the entry, and no other of its layer, is taken to set the option.
fn stands_in(list: &List<'_>, index: usize, option: &OptionSpec) -> bool {
    list.in_effect.slot(option.key).is_some_and(|slot| slot.entry == index)
}

/// How to make the entry set `option`, if that gives a valid entry and no duplicate.
fn respell(list: &List<'_>, index: usize, option: &'static OptionSpec) -> Option<Replacement> {
    if option.is_open_ended() || !option.is_allowed_in(list.target.kind) {
        return None;
    }
    let value = match list.reads[index].value.text().map(|text| option.parse(text)) {
        Some(Err(invalid)) => Some(invalid.nearest?),
        _ => None,
    };
    stands_in(list, index, option).then_some(Replacement { key: Some(option.key), value })
}

fn check_old_key(list: &List<'_>, index: usize, key: &LegacyKey, report: &mut Report<'_>) {
    let (entry, at) = (list.reads[index].entry, At::Key(index));
    let all = list.in_effect.meanings();
    // An entry that is overridden has no meaning of its own.
    let is_last = list.in_effect.old_entry(key.key) == Some(index);
    let meanings: Vec<_> = all.iter().filter(|it| it.entry == index).collect();
    let advice = advice(list, key, &meanings, is_last);
    let help = match list.target.origin {
        Origin::Rust => advice,
        Origin::Sql if may_rename(list) => or_migrate(advice),
        Origin::Sql => migrate_first(advice),
    };
    let replacement = match meanings[..] {
        [only] if key.carry == Carry::Copied && may_rename(list) => {
            let heirs = all.iter().filter(|it| it.option.key == only.option.key).count();
            let is_sound = heirs == 1 && report.is_news(Severity::Warning);
            respell(list, index, only.option).filter(|_| is_sound)
        }
        _ => None,
    };
    let found = Diagnosis::new(Check::OldKey.name(), list.tolerated(), at, old(entry.key));
    report.add_aside(found.with_help(help).with_replacement(replacement));

    let rival = meanings.iter().find_map(|meaning| {
        let slot = list.in_effect.slot(meaning.option.key)?;
        let is_rival =
            meaning.is_successor && slot.key_kind == KeyKind::Own && slot.layer == entry.layer;
        is_rival.then_some(slot)
    });
    if let Some(rival) = rival {
        let message = same_option(entry.key, rival.option.key);
        report.add(
            Diagnosis::new(Check::DuplicateOption.name(), list.tolerated(), at, message)
                .with_help(new_key_wins(entry.key))
                .with_related(Some(rival.entry)),
        );
    }
}

fn advice(list: &List<'_>, key: &LegacyKey, meanings: &[&Meaning<'_>], is_last: bool) -> Message {
    let mut pairs = Vec::new();
    for meaning in meanings {
        if let Some(word) = meaning.value.known_word()
            && !pairs.contains(&(meaning.option.key, word))
        {
            pairs.push((meaning.option.key, word));
        }
    }
    let successors = Arg::any_of(key.replaced_by);
    match key.carry {
        _ if !pairs.is_empty() => write_pairs(list.spell(&pairs)),
        Carry::Converted if meanings.is_empty() && is_last => idle(successors),
        _ if key.replaced_by.is_empty() => no_successor(),
        Carry::Dropped => do_not_copy(successors),
        Carry::Copied => same_value(successors),
        Carry::Converted | Carry::Unknown => use_successor(successors),
    }
}
