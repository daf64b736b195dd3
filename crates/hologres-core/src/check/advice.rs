//! Works out from a broken rule what would mend it.

use super::gates::is_open;
use super::report::List;
use crate::eval::{KeyKind, Slot, old_spelling};
use crate::{Arg, Condition, Message, OptionSpec, Rule, RuleKind, Setting, Subject};

crate::messages! {
    "message.advice":
    pub(super) did_you_mean(name) = "did you mean `{name}`?";
    pub(super) remove() = "remove it";
    write_instead(values) = "write {values} instead";
    set_to(key, values) = "set `{key}` to {values}";
    write(pairs) = "write {pairs}";
    lower_to(key, number) = "lower `{key}` to {number}";
    upgrade_hologres(version) = "upgrade to Hologres {version}";
    add_option(key) = "add `{key}`";
    remove_option(key) = "remove `{key}`";
    declare_key() = "declare a key with `PRIMARY KEY (…) NOT ENFORCED`";
    both(first, second) = "{first} and {second}";
    either(first, second) = "{first}, or {second}";
}

/// The values of a rule's subject that no rule and no gate would object to here.
pub(super) fn other_values(
    list: &List<'_>,
    subject: &Subject,
    option: &OptionSpec,
) -> Vec<&'static str> {
    if subject.values.is_empty() {
        return Vec::new();
    }
    let is_refused = |word: &str| {
        list.catalog.rules.iter().any(|rule| {
            rule.subjects.iter().any(|it| it.key == option.key && it.values.contains(&word))
                && list.in_effect.breaks(rule) == Some(true)
        })
    };
    usable_words(list, option, &|word| !subject.values.contains(&word) && !is_refused(word))
}

/// Every way to mend the rule: by the subject itself, and by the options around it.
pub(super) fn advice(
    list: &List<'_>,
    rule: &Rule,
    holds: &dyn Fn(&Condition) -> Option<bool>,
    subject: &Slot<'_>,
    other_values: &[&'static str],
) -> Message {
    let by_subject = match other_values {
        [_, ..] if subject.key_kind == KeyKind::Own => write_instead(Arg::any_of(other_values)),
        values => setting(list, subject.option, values)
            .unwrap_or_else(|| remove_option(list.reads[subject.entry].entry.key)),
    };
    if rule.kind == RuleKind::Conflicts {
        let mut undoing = None;
        for alternative in rule.alternatives {
            if Condition::all(alternative.all, holds) == Some(true) {
                let next = alternative.all.iter().find_map(|it| step(list, it, false));
                undoing = join(undoing, both, next);
            }
        }
        return match undoing {
            Some(undoing) => either(by_subject, undoing),
            None => by_subject,
        };
    }
    let mut ways = None;
    for alternative in rule.alternatives {
        ways = join(ways, either, meet(list, alternative.all, holds));
    }
    // Its author wanted the subject, so giving it up comes last.
    match ways {
        Some(ways) => either(ways, by_subject),
        None => by_subject,
    }
}

/// How to make all the conditions hold, if changes to the table's definition can.
fn meet(
    list: &List<'_>,
    conditions: &[Condition],
    holds: &dyn Fn(&Condition) -> Option<bool>,
) -> Option<Message> {
    let mut steps = None;
    for condition in conditions {
        if holds(condition) == Some(false) {
            steps = join(steps, both, Some(step(list, condition, true)?));
        }
    }
    steps
}

fn join(
    first: Option<Message>,
    joiner: fn(Message, Message) -> Message,
    second: Option<Message>,
) -> Option<Message> {
    match (first, second) {
        (Some(first), Some(second)) => Some(joiner(first, second)),
        (first, second) => first.or(second),
    }
}

/// How to give a condition the truth that is wanted, if a change to the table's definition can.
fn step(list: &List<'_>, condition: &Condition, wanted: bool) -> Option<Message> {
    let (key, values, is_among) = match (*condition, wanted) {
        (Condition::Is { key, values }, _) => (key, values, wanted),
        (Condition::IsNot { key, values }, _) => (key, values, !wanted),
        (Condition::Set { key }, true) | (Condition::Unset { key }, false) => {
            return written_key(list, key).map(add_option);
        }
        (Condition::Set { key }, false) | (Condition::Unset { key }, true) => {
            return written_key(list, key).map(remove_option);
        }
        (Condition::PrimaryKey, true) | (Condition::NoPrimaryKey, false) => {
            return Some(declare_key());
        }
        (Condition::AtMost { key, number }, true) => {
            return written_key(list, key).map(|key| lower_to(key, number));
        }
        (Condition::HologresFrom { version }, true) => return Some(upgrade_hologres(version)),
        _ => return None,
    };
    if let Setting::Forced { by, .. } = list.in_effect.value(key) {
        return written_key(list, by).map(remove_option);
    }
    let option = list.catalog.option(key)?;
    let words = usable_words(list, option, &|word| values.contains(&word) == is_among);
    // A rule that excludes some values vouches for none of the others, so the default is safest.
    if !is_among && let Some(default) = option.default.filter(|it| words.contains(it)) {
        return setting(list, option, &[default]);
    }
    setting(list, option, &words)
}

/// How to give an option one of these values, in the keys of the job's runtime.
fn setting(list: &List<'_>, option: &OptionSpec, words: &[&'static str]) -> Option<Message> {
    if list.old_keys(option).is_none() {
        return (!words.is_empty()).then(|| set_to(option.key, Arg::any_of(words)));
    }
    let mut ways = Vec::new();
    for word in words {
        if let Some(pairs) = old_spelling(list.catalog, list.target.roles, option.key, word) {
            ways.push(Arg::Code(list.spell(&pairs)));
        }
    }
    (!ways.is_empty()).then(|| write(Arg::Any(ways)))
}

/// The key under which the job's runtime has an option.
fn written_key(list: &List<'_>, key: &'static str) -> Option<&'static str> {
    match list.old_keys(list.catalog.option(key)?) {
        Some(old_keys) => old_keys.first().copied(),
        None => Some(key),
    }
}

/// The wanted values that the versions in use have and that leave no choice to the connector.
fn usable_words(
    list: &List<'_>,
    option: &OptionSpec,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<&'static str> {
    let mut words = option.words();
    words.retain(|word| {
        is_wanted(word)
            && list.catalog.retirement(option.key, Some(word)).is_none()
            && option.value(word).is_none_or(|value| {
                !value.automatic && value.since.is_none_or(|gate| is_open(&gate, &list.target))
            })
    });
    words
}
