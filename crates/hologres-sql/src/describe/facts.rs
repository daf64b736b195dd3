//! The facts of an option, worded once for the terminal, the editor and rustdoc.

use hologres_core::{Arg, Condition, Message, OptionSpec};

hologres_core::messages! {
    "explain":
    unit() = "Unit";
    required() = "Required";
    yes() = "yes";
    default() = "Default";
    automatic() = "chosen by the connector";
    default_by(value, key, values) = "`{value}` when `{key}` is {values}";
    forced() = "Forced";
    forced_by(value, keys) = "to `{value}` by {keys}";
    minimum() = "Minimum";
    pub(super) since() = "Needs";
}

/// One thing to know about an option.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fact {
    /// What it is about, such as "Default".
    pub label: Message,
    /// The answer, as Markdown without blocks.
    pub value: Arg,
}

/// The option's unit, need, default, minimum and versions, as far as it has any.
pub fn facts(option: &OptionSpec) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add =
        |label, value: Option<Arg>| facts.extend(value.map(|value| Fact { label, value }));
    add(unit(), option.unit.map(|unit| unit.word().into()));
    add(required(), option.required.then(|| yes().into()));
    add(default(), option.default.map(|value| Arg::Code(value.to_owned())));
    add(default(), option.automatic.then(|| automatic().into()));
    for case in option.default_by {
        add(default(), Some(default_by(case.default, case.key, Arg::any_of(case.values)).into()));
    }
    // What holds only on an old version would mislead here.
    let is_general = |when: &[Condition]| when.iter().all(|condition| condition.key().is_some());
    for forcing in option.forced.iter().filter(|forcing| is_general(forcing.when)) {
        let causes = forcing.when.iter().map(|condition| match *condition {
            Condition::Is { key, values: [value] } => Arg::Code(format!("{key} = {value}")),
            _ => Arg::Code(condition.key().unwrap_or_default().to_owned()),
        });
        add(forced(), Some(forced_by(forcing.value, Arg::All(causes.collect())).into()));
    }
    add(minimum(), option.min.map(Arg::Number));
    add(since(), option.since.map(|gate| gate.versions()));
    facts
}
