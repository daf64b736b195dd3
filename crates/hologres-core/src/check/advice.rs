//! Works out from a broken rule what would mend it.

use super::gates::is_open;
use super::report::List;
use crate::eval::{Slot, Under};
use crate::{Arg, Condition, Message, OptionSpec, Rule, RuleKind, Subject};

crate::messages! {
    "message.advice":
    pub(super) did_you_mean(name) = "did you mean `{name}`?";
    pub(super) remove() = "remove it";
    write_instead(values) = "write {values} instead";
    set_to(key, values) = "set `{key}` to {values}";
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
    let mut words = usable_words(list, option, subject.values);
    words.retain(|word| {
        !list.catalog.rules.iter().any(|rule| {
            rule.subjects.iter().any(|it| it.key == option.key && it.values.contains(word))
                && list.in_effect.breaks(rule) == Some(true)
        })
    });
    words
}

/// Every way to mend the rule: by the subject itself, and then by the options around it.
pub(super) fn advice(
    list: &List<'_>,
    rule: &Rule,
    holds: &dyn Fn(&Condition) -> Option<bool>,
    subject: &Slot<'_>,
    other_values: &[&'static str],
) -> Message {
    let mut advice = match other_values {
        [] => remove(),
        values if subject.under == Under::OwnKey => write_instead(Arg::any_of(values)),
        values => set_to(subject.option.key, Arg::any_of(values)),
    };
    let mut undoings = Vec::new();
    for alternative in rule.alternatives {
        let mut conditions = alternative.all.iter();
        if rule.kind != RuleKind::Conflicts {
            let unmet = conditions.filter(|it| holds(it) == Some(false));
            let steps: Option<Vec<_>> = unmet.map(|it| step(list, it, true)).collect();
            if let Some(way) = steps.and_then(all) {
                advice = either(advice, way);
            }
        } else if alternative.all.iter().all(|it| holds(it) == Some(true)) {
            undoings.extend(conditions.find_map(|it| step(list, it, false)));
        }
    }
    match all(undoings) {
        Some(way) => either(advice, way),
        None => advice,
    }
}

fn all(steps: Vec<Message>) -> Option<Message> {
    steps.into_iter().reduce(both)
}

/// How to give a condition the truth that is wanted, if a change to the table's definition can.
fn step(list: &List<'_>, condition: &Condition, wanted: bool) -> Option<Message> {
    let (key, values, is_among) = match (*condition, wanted) {
        (Condition::Is { key, values }, _) => (key, values, wanted),
        (Condition::IsNot { key, values }, _) => (key, values, !wanted),
        (Condition::Set { key }, true) | (Condition::Unset { key }, false) => {
            return Some(add_option(key));
        }
        (Condition::Set { key }, false) | (Condition::Unset { key }, true) => {
            return Some(remove_option(key));
        }
        (Condition::PrimaryKey, true) | (Condition::NoPrimaryKey, false) => {
            return Some(declare_key());
        }
        _ => return None,
    };
    let mut words = usable_words(list, list.catalog.option(key)?, &[]);
    words.retain(|word| values.contains(word) == is_among);
    (!words.is_empty()).then(|| set_to(key, Arg::any_of(&words)))
}

/// The values that the versions in use have and that leave no choice to the connector.
fn usable_words(list: &List<'_>, option: &OptionSpec, except: &[&str]) -> Vec<&'static str> {
    let mut words = option.words();
    words.retain(|word| {
        !except.contains(word)
            && option.value(word).is_none_or(|value| {
                !value.automatic && value.since.is_none_or(|gate| is_open(&gate, &list.target))
            })
    });
    words
}
