//! Judges the catalog's rules. Subjects look at what was written, conditions at what is in effect,
//! and whatever is unknown yields no finding.

use super::advice::{advice, other_values};
use super::report::{List, Report, new_value};
use crate::eval::{KeyKind, Slot, Value};
use crate::{Arg, At, Condition, Diagnosis, DiagnosisKind, Parsed, Rule, RuleKind, Subject};

crate::messages! {
    "message.rules":
    in_new_terms(key, sentence) = "`{key}` breaks this rule, which is given in the keys of VVR 11: {sentence}";
    with_reason(why, advice) = "{why}; {advice}";
}

pub(super) fn check(list: &List<'_>, slot: &Slot<'_>, report: &mut Report<'_>) {
    let rules = list.catalog.rules;
    match slot.option.subject_of {
        Some(indexes) => indexes.iter().for_each(|&it| check_rule(list, &rules[it], slot, report)),
        None => rules.iter().for_each(|rule| check_rule(list, rule, slot, report)),
    }
}

fn check_rule(list: &List<'_>, rule: &Rule, slot: &Slot<'_>, report: &mut Report<'_>) {
    for subject in rule.subjects {
        if subject.key == slot.option.key
            && report.is_news(rule.kind.severity())
            && applies(list, rule, subject, slot)
            && rule.is_broken(&|condition| holds(list, rule, condition)) == Some(true)
        {
            report.add(broken(list, rule, subject, slot));
        }
    }
}

fn applies(list: &List<'_>, rule: &Rule, subject: &Subject, slot: &Slot<'_>) -> bool {
    // Tools write defaults out, and a default that has no effect does no harm. A value that the
    // rule names is another matter: it promises what the job will not do.
    let default = slot.option.default.filter(|_| rule.kind == RuleKind::NoEffectUnless);
    match slot.value {
        Value::Known(Parsed::Text(""), _) => false,
        Value::Known(Parsed::Word(word), _) if !subject.values.is_empty() => {
            subject.values.contains(&word)
        }
        Value::Known(value, _) => {
            default.is_none_or(|it| slot.option.parse(it).ok() != Some(value))
        }
        value if list.is_worst_case(value) => true,
        _ => subject.values.is_empty() && default.is_none(),
    }
}

fn holds(list: &List<'_>, rule: &Rule, condition: &Condition) -> Option<bool> {
    match *condition {
        Condition::Is { key, .. }
        | Condition::IsNot { key, .. }
        | Condition::Lacks { key, .. }
        | Condition::AtMost { key, .. }
            if list.in_effect.slot(key).is_some_and(|slot| list.is_worst_case(slot.value)) =>
        {
            Some(rule.kind == RuleKind::Conflicts)
        }
        _ => list.in_effect.holds(condition),
    }
}

fn broken(list: &List<'_>, rule: &Rule, subject: &Subject, slot: &Slot<'_>) -> Diagnosis {
    let key = slot.option.key;
    let (at, named) = match subject.values.first() {
        None => (At::Key(slot.entry), key.to_owned()),
        Some(first) => {
            let word = slot.value.known_word().unwrap_or(first);
            (At::Value(slot.entry), format!("{key} = {word}"))
        }
    };
    let holds = |condition: &Condition| holds(list, rule, condition);
    let values = other_values(list, subject, slot.option);
    let advice = advice(list, rule, &holds, slot, &values);
    let severity = rule.kind.severity();
    let replacement = match values[..] {
        [only] if rule.kind == RuleKind::Conflicts && slot.key_kind == KeyKind::Own => Some(only),
        _ => None,
    };
    let mut message = rule.sentence(Arg::Code(named));
    if list.target.is_vvr_8() && (slot.key_kind != KeyKind::Own || names_new_keys(list, rule)) {
        message = in_new_terms(list.reads[slot.entry].entry.key, message);
    }
    Diagnosis::new(rule.name, severity, at, message)
        .with_help(match rule.reason() {
            Some(why) => with_reason(why, advice),
            None => advice,
        })
        .with_related(culprit(list, rule, &holds))
        .with_replacement(replacement.map(new_value))
        .with_kind(match rule.kind {
            RuleKind::NoEffectUnless => DiagnosisKind::NoEffect,
            _ => DiagnosisKind::Between,
        })
}

fn names_new_keys(list: &List<'_>, rule: &Rule) -> bool {
    rule.tests_any(&|key| list.catalog.option(key).is_some_and(|it| !list.catalog.is_on_vvr_8(it)))
}

/// The other entry that is most to blame: a run-time one before any other.
fn culprit(
    list: &List<'_>,
    rule: &Rule,
    holds: &dyn Fn(&Condition) -> Option<bool>,
) -> Option<usize> {
    let lacks_role =
        |it: &Condition| matches!(it, Condition::HasRole { .. }) && holds(it) == Some(false);
    let mut best: Option<&Slot<'_>> = None;
    for alternative in rule.alternatives.iter().filter(|it| !it.all.iter().any(lacks_role)) {
        for condition in alternative.all {
            if holds(condition) == Some(rule.kind == RuleKind::Conflicts)
                && let Some(slot) = condition.key().and_then(|key| list.in_effect.slot(key))
                && best.is_none_or(|it| it.value != Value::RunTime && slot.value == Value::RunTime)
            {
                best = Some(slot);
            }
        }
    }
    best.map(|slot| slot.entry)
}
