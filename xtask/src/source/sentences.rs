//! Renders each rule as a sentence from a few patterns, so that a new rule needs no translation.

use hologres_core::{Condition, Language, Rule, RuleKind, RuleText, Subject};

use super::leak::leak;
use super::rules::why_id;
use super::strings::Strings;
use crate::report::{Location, Report};

/// The patterns under `[rule]` in a language's `rules.toml`, by the slots that they must have.
const PATTERNS: [(&[&str], &[&str]); 5] = [
    (&["subject", "conditions"], &["requires", "conflicts", "no-effect-unless", "risky-unless"]),
    (&["key", "values"], &["is", "is-not"]),
    (&["key"], &["set", "unset"]),
    (&[], &["source", "sink", "lookup", "primary-key", "no-primary-key"]),
    (&["first", "second"], &["values-or", "all", "any"]),
];

/// The patterns of the rarer conditions, for sources that do not word them.
const OPTIONAL: [(&str, &str); 6] = [
    ("contains", "{key} contains {text}"),
    ("lacks", "{key} has no {text}"),
    ("at-most", "{key} is at most {number}"),
    ("hologres-before", "Hologres is older than {version}"),
    ("hologres-from", "Hologres is {version} or later"),
    ("vvr-before", "VVR is older than {version}"),
];

/// Reports the patterns that English lacks. Other languages are compared with English.
pub(super) fn check_patterns(english: &Strings, file: &Location, report: &mut Report) {
    for (slots, names) in PATTERNS {
        for id in names.iter().map(|name| format!("rule.{name}")) {
            match english.get(&id) {
                Some(text) => text.check_slots(&id, &slots.iter().copied().collect(), report),
                None => _ = report.error(file, format!("the pattern `{id}` is missing")),
            }
        }
    }
}

pub(super) fn render(rule: &Rule, strings: &Strings) -> RuleText {
    let (name, conditions) = inverted(rule, strings).unwrap_or_else(|| {
        let alternatives = rule.alternatives.iter().map(|alternative| {
            join(strings, "all", alternative.all.iter().map(|it| condition(it, false, strings)))
        });
        (rule.kind.name(), join(strings, "any", alternatives))
    });
    let subjects = rule.subjects.iter().map(|it| leak(&subject(it, strings)));
    RuleText {
        name: rule.name,
        sentence: leak(&tidy(&pattern(strings, name).replace("{conditions}", &conditions))),
        subjects: subjects.collect::<Vec<_>>().leak(),
        why: strings.get(&why_id(rule.name)).map(|why| leak(&why.text)),
    }
}

/// "Has no effect unless A is not B" as "has no effect when A is B": the pattern and its conditions.
fn inverted(rule: &Rule, strings: &Strings) -> Option<(&'static str, String)> {
    let name = match rule.kind {
        RuleKind::NoEffectUnless => "no-effect-when",
        RuleKind::RiskyUnless => "risky-when",
        RuleKind::Requires | RuleKind::Conflicts => return None,
    };
    let is_negative = |condition: &Condition| {
        use Condition::{IsNot, Lacks, NoPrimaryKey, Unset};
        matches!(condition, IsNot { .. } | Unset { .. } | Lacks { .. } | NoPrimaryKey)
    };
    let [only] = rule.alternatives else { return None };
    let opposites = only.all.iter().map(|it| condition(it, true, strings));
    (only.all.iter().all(is_negative) && strings.get(&format!("rule.{name}")).is_some())
        .then(|| (name, join(strings, "any", opposites)))
}

/// Chinese and Japanese patterns pad their code with spaces, which belong only between a character
/// of those scripts and one of another.
fn tidy(sentence: &str) -> String {
    let is_wide = |it: char| it >= '\u{3000}';
    let mut text = String::new();
    for word in sentence.split_whitespace() {
        let is_joined = (text.ends_with(is_wide) && word.starts_with(is_wide))
            || text.ends_with(['，', '、'])
            || word.starts_with(['，', '、']);
        text += if text.is_empty() || is_joined { "" } else { " " };
        text += word;
    }
    text
}

/// The rules with their English sentences, which the checker's findings use.
pub(super) fn with_messages(rules: &[Rule], english: &Language) -> &'static [Rule] {
    let rules = rules
        .iter()
        .zip(english.rules)
        .map(|(rule, text)| Rule { message: text.sentence, ..*rule });
    rules.collect::<Vec<_>>().leak()
}

fn subject(subject: &Subject, strings: &Strings) -> String {
    match subject.values {
        [] => code(subject.key),
        names => format!("{} = {}", code(subject.key), values(names, strings)),
    }
}

/// The condition in words, or its opposite, which only negative conditions have.
fn condition(condition: &Condition, is_opposite: bool, strings: &Strings) -> String {
    let either = |own, opposite| if is_opposite { opposite } else { own };
    let (name, slot, filling) = match *condition {
        Condition::Is { values: names, .. } => ("is", "{values}", values(names, strings)),
        Condition::IsNot { values: names, .. } => {
            (either("is-not", "is"), "{values}", values(names, strings))
        }
        Condition::Lacks { text, .. } => (either("lacks", "contains"), "{text}", code(text)),
        Condition::AtMost { number, .. } => ("at-most", "{number}", number.to_string()),
        Condition::HologresBefore { version } => ("hologres-before", "{version}", version.into()),
        Condition::HologresFrom { version } => ("hologres-from", "{version}", version.into()),
        Condition::VvrBefore { version } => ("vvr-before", "{version}", version.into()),
        Condition::Set { .. } => ("set", "", String::new()),
        Condition::Unset { .. } => (either("unset", "set"), "", String::new()),
        Condition::HasRole { role } => (role.name(), "", String::new()),
        Condition::PrimaryKey => ("primary-key", "", String::new()),
        Condition::NoPrimaryKey => (either("no-primary-key", "primary-key"), "", String::new()),
    };
    let key = condition.key().map(code).unwrap_or_default();
    pattern(strings, name).replace("{key}", &key).replace(slot, &filling)
}

fn values(names: &[&str], strings: &Strings) -> String {
    join(strings, "values-or", names.iter().copied().map(code))
}

fn join(strings: &Strings, name: &str, parts: impl Iterator<Item = String>) -> String {
    let pattern = pattern(strings, name);
    parts
        .reduce(|first, second| pattern.replace("{first}", &first).replace("{second}", &second))
        .unwrap_or_default()
}

/// A missing pattern has been reported by [`check_patterns`].
fn pattern<'a>(strings: &'a Strings, name: &str) -> &'a str {
    let fallback = OPTIONAL.iter().find(|it| it.0 == name).map_or("", |it| it.1);
    strings.get(&format!("rule.{name}")).map_or(fallback, |pattern| &pattern.text)
}

fn code(text: &str) -> String {
    format!("`{text}`")
}
