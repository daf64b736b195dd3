//! What the checker reports.

use std::fmt;

use super::Message;

/// One mistake in an option list, in no language yet. It never holds a value that the user wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnosis {
    /// The name of the rule, gate or built-in check.
    pub rule: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// Where it is.
    pub at: At,
    /// The key as written, or the missing key.
    pub key: String,
    /// What is wrong.
    pub message: Message,
    /// What to do about it.
    pub help: Option<Message>,
    /// The index of another entry that has a part in it.
    pub related: Option<usize>,
    /// What to write in the entry at [`at`](Self::at).
    pub replacement: Option<Replacement>,
    /// What it depends on.
    pub kind: DiagnosisKind,
}

/// A new key, a new value or both. It never makes a duplicate or an invalid value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Replacement {
    /// The key to write, unless that stays.
    pub key: Option<&'static str>,
    /// The value to write, unless that stays.
    pub value: Option<&'static str>,
}

/// What a diagnosis depends on, which tells in which uses of a table it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiagnosisKind {
    /// The entry is wrong by itself, or on the versions in use.
    Entry,
    /// The entry is for a role that the table lacks.
    WrongRole,
    /// A rule says that the entry has no effect.
    NoEffect,
    /// The entry breaks any other rule between options.
    Between,
    /// A required option is absent.
    Missing,
}

/// One mistake in an option list. It never holds a value that the user wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the rule, gate or built-in check.
    pub rule: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// Where it is.
    pub at: At,
    /// The key as written, or the missing key.
    pub key: String,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The key or value to write in place of the one at [`at`](Self::at).
    pub replacement: Option<&'static str>,
    /// The index of another entry that has a part in it.
    pub related: Option<usize>,
}

/// How bad a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The job fails or is rejected.
    Error,
    /// The job runs, but probably not as meant.
    Warning,
}

/// Where a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum At {
    /// At the key of the entry with this index.
    Key(usize),
    /// At the value of the entry with this index.
    Value(usize),
    /// At the list as a whole.
    List,
}

impl Diagnosis {
    /// A diagnosis of the kind [`DiagnosisKind::Entry`], as yet without its key.
    pub(crate) fn new(rule: &'static str, severity: Severity, at: At, message: Message) -> Self {
        let (key, kind) = (String::new(), DiagnosisKind::Entry);
        Self {
            rule,
            severity,
            at,
            key,
            message,
            help: None,
            related: None,
            replacement: None,
            kind,
        }
    }

    pub(crate) fn with_help(mut self, help: Message) -> Self {
        self.help = Some(help);
        self
    }

    pub(crate) fn with_related(mut self, related: Option<usize>) -> Self {
        self.related = related;
        self
    }

    pub(crate) fn with_replacement(mut self, replacement: Option<Replacement>) -> Self {
        self.replacement = replacement;
        self
    }

    pub(crate) fn with_kind(mut self, kind: DiagnosisKind) -> Self {
        self.kind = kind;
        self
    }

    /// The diagnosis in English.
    pub fn into_finding(self) -> Finding {
        // A finding replaces only what it points at.
        let replacement = match (self.at, self.replacement) {
            (At::Key(_), Some(Replacement { key, value: None })) => key,
            (At::Value(_), Some(Replacement { key: None, value })) => value,
            _ => None,
        };
        Finding {
            rule: self.rule,
            severity: self.severity,
            at: self.at,
            key: self.key,
            message: self.message.to_string(),
            help: self.help.map(|help| help.to_string()),
            replacement,
            related: self.related,
        }
    }
}

impl At {
    /// The index of the entry, if the finding is about one.
    pub fn entry(self) -> Option<usize> {
        match self {
            At::Key(index) | At::Value(index) => Some(index),
            At::List => None,
        }
    }
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity.name(), self.rule, self.message)?;
        match &self.help {
            Some(help) => write!(f, "; {help}"),
            None => Ok(()),
        }
    }
}
