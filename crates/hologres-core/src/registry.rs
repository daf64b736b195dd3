//! The one list of everything that can be reported, be it data or code.

use crate::{
    Arg, Catalog, Check, Gate, Lint, Message, Retirement, Rule, Severity, Subject, Template,
};

/// One thing that can be reported.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RuleInfo {
    /// The name that findings carry and `allow` takes.
    pub name: &'static str,
    /// The severity of its worst findings in SQL. Rust code puts up with less.
    pub severity: Severity,
    /// What it says. That of a rule, a gate or a retirement has no full stop.
    pub sentence: Message,
    /// What goes wrong otherwise: lower case, and with no full stop.
    pub reason: Option<Message>,
    /// The sources that it rests on, by their ids in the catalog.
    pub sources: &'static [&'static str],
    /// The options that it is about or depends on.
    pub keys: Vec<&'static str>,
    /// What defines it.
    pub definition: Definition,
}

/// What defines a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    /// A check that every option list gets.
    Check(Check),
    /// A rule between options.
    Rule(&'static Rule),
    /// A version gate.
    Gate(&'static Gate),
    /// An option or a value that was removed.
    Retirement(&'static Retirement),
    /// A rule about SQL.
    Lint(&'static Lint),
}

/// What breaks a rule, and what does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Examples {
    /// Two option lists.
    Lists(&'static crate::Example),
    /// Two whole jobs: the lint's `bad` and `good`, with its `schema`.
    Jobs(&'static Lint),
}

/// The built-in checks, the catalog's rules, gates and retirements, and then `lints`.
pub fn registry(catalog: &Catalog, lints: &[&'static Lint]) -> Vec<RuleInfo> {
    let mut all: Vec<_> = Check::ALL.into_iter().map(of_check).collect();
    all.extend(catalog.rules.iter().map(of_rule));
    for (_, _, gate) in catalog.gates() {
        if all.iter().all(|info| info.name != gate.name) {
            all.push(of_gate(catalog, gate));
        }
    }
    all.extend(catalog.retired.iter().map(of_retirement));
    all.extend(lints.iter().copied().map(of_lint));
    all
}

impl RuleInfo {
    /// The sentence as it concerns one option: about that alone, if it is among several subjects.
    pub fn sentence_about(&self, key: &str) -> Message {
        if let Definition::Rule(rule) = self.definition
            && let Some(subject) = rule.subjects.iter().find(|subject| subject.key == key)
        {
            return rule.sentence(Arg::Any(named(subject)));
        }
        self.sentence.clone()
    }

    /// Its examples, unless the sources give none.
    pub fn examples(&self, reference: &crate::Reference) -> Option<Examples> {
        match self.definition {
            Definition::Lint(lint) => Some(Examples::Jobs(lint)),
            _ => reference.example(self.name).map(Examples::Lists),
        }
    }
}

fn of_check(check: Check) -> RuleInfo {
    let [sentence, reason] = check.templates();
    RuleInfo {
        name: check.name(),
        severity: check.severity_in_sql(),
        sentence: sentence.into(),
        reason: Some(reason.into()),
        sources: check.sources(),
        keys: Vec::new(),
        definition: Definition::Check(check),
    }
}

fn of_rule(rule: &'static Rule) -> RuleInfo {
    let mut keys: Vec<_> = rule.subjects.iter().map(|subject| subject.key).collect();
    for key in rule.conditions().filter_map(|condition| condition.key()) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    RuleInfo {
        name: rule.name,
        severity: rule.kind.severity(),
        sentence: rule.sentence(Arg::Any(rule.subjects.iter().flat_map(named).collect())),
        reason: rule.reason(),
        sources: rule.sources,
        keys,
        definition: Definition::Rule(rule),
    }
}

/// The subject in backticks, as in "`a`" or "`a = x` or `a = y`".
fn named(subject: &Subject) -> Vec<Arg> {
    match subject.values {
        [] => vec![Arg::Code(subject.key.to_owned())],
        values => values.iter().map(|it| Arg::Code(format!("{} = {it}", subject.key))).collect(),
    }
}

fn of_gate(catalog: &Catalog, gate: &'static Gate) -> RuleInfo {
    let (mut keys, mut subjects) = (Vec::new(), Vec::new());
    for (option, value, _) in catalog.gates().into_iter().filter(|it| it.2.name == gate.name) {
        keys.push(option.key);
        subjects.push(Arg::Code(match value {
            Some(value) => format!("{} = {}", option.key, value.name),
            None => option.key.to_owned(),
        }));
    }
    keys.dedup();
    RuleInfo {
        name: gate.name,
        severity: Severity::Error,
        sentence: gate.sentence(Arg::Any(subjects)),
        reason: gate.why.map(|why| Template::reason(gate.name, why).into()),
        sources: gate.sources,
        keys,
        definition: Definition::Gate(gate),
    }
}

fn of_retirement(retirement: &'static Retirement) -> RuleInfo {
    let successor = retirement.successor.filter(|_| retirement.value.is_none());
    RuleInfo {
        name: retirement.name,
        severity: Severity::Error,
        sentence: retirement.sentence(),
        reason: Some(Template::reason(retirement.name, retirement.why).into()),
        sources: retirement.sources,
        keys: [retirement.key].into_iter().chain(successor).collect(),
        definition: Definition::Retirement(retirement),
    }
}

fn of_lint(lint: &'static Lint) -> RuleInfo {
    RuleInfo {
        name: lint.name,
        severity: lint.severity,
        sentence: lint.sentence(),
        reason: Some(lint.why()),
        sources: lint.sources,
        keys: Vec::new(),
        definition: Definition::Lint(lint),
    }
}
