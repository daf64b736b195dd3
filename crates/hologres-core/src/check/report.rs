//! What every check reads, and where it files its diagnoses.

use crate::eval::{Read, Value, old_keys};
use crate::{At, Catalog, Diagnosis, InEffect, OptionSpec, Origin, Replacement, Severity, Target};

/// A list that has been read.
pub(super) struct List<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) target: Target,
    pub(super) reads: &'a [Read<'a>],
    pub(super) in_effect: &'a InEffect<'a>,
    pub(super) assumption: Assumption,
}

/// What to assume about run-time values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assumption {
    Nothing,
    /// That they break whatever they can.
    WorstCase,
}

/// The diagnoses so far.
pub(super) struct Report<'a> {
    is_allowed: &'a dyn Fn(&'static str, At) -> bool,
    /// The key that is being judged.
    key: &'a str,
    /// The worst that has been said about its entry.
    worst: Option<Severity>,
    diagnoses: Vec<Diagnosis>,
}

pub(super) fn new_value(value: &'static str) -> Replacement {
    Replacement { key: None, value: Some(value) }
}

impl<'a> List<'a> {
    /// The severity of something that the connector puts up with.
    pub(super) fn tolerated(&self) -> Severity {
        match self.target.origin {
            Origin::Rust => Severity::Error,
            Origin::Sql => Severity::Warning,
        }
    }

    /// Whether the value is to be taken as any that would break something.
    pub(super) fn is_worst_case(&self, value: Value<'_>) -> bool {
        value == Value::RunTime && self.assumption == Assumption::WorstCase
    }

    /// The old keys that do on VVR 8 what the option does, unless the job may write the option.
    pub(super) fn old_keys(&self, option: &OptionSpec) -> Option<Vec<&'static str>> {
        (self.target.is_vvr_8() && !self.catalog.is_on_vvr_8(option))
            .then(|| old_keys(self.catalog, self.target.roles, option.key))
    }

    /// Keys and values as they are written where the list is.
    pub(super) fn spell(&self, pairs: &[(&str, &str)]) -> String {
        let mut text = String::new();
        for (key, value) in pairs {
            text += if text.is_empty() { "" } else { ", " };
            text += &match self.target.origin {
                Origin::Rust => format!("{key} = {value}"),
                Origin::Sql => format!("'{key}' = '{value}'"),
            };
        }
        text
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(is_allowed: &'a dyn Fn(&'static str, At) -> bool) -> Report<'a> {
        Report { is_allowed, key: "", worst: None, diagnoses: Vec::new() }
    }

    /// Goes on to the next key, about which nothing has been said.
    pub(super) fn turn_to(&mut self, key: &'a str) {
        (self.key, self.worst) = (key, None);
    }

    /// Whether a diagnosis this bad is worse than all that has been said about the entry.
    pub(super) fn is_news(&self, severity: Severity) -> bool {
        matches!((self.worst, severity), (None, _) | (Some(Severity::Warning), Severity::Error))
    }

    /// Files a diagnosis, unless it is allowed or as much has been said about its entry.
    pub(super) fn offer(&mut self, diagnosis: Option<Diagnosis>) {
        if let Some(diagnosis) = diagnosis
            && self.is_news(diagnosis.severity)
        {
            self.add(diagnosis);
        }
    }

    /// Files a diagnosis, unless it is allowed.
    pub(super) fn add(&mut self, diagnosis: Diagnosis) {
        let severity = diagnosis.severity;
        if self.add_aside(diagnosis) && self.is_news(severity) {
            self.worst = Some(severity);
        }
    }

    /// Files a diagnosis that leaves room for any other, and tells whether it was not allowed.
    pub(super) fn add_aside(&mut self, mut diagnosis: Diagnosis) -> bool {
        let is_filed = !(self.is_allowed)(diagnosis.rule, diagnosis.at);
        if is_filed {
            diagnosis.key = self.key.to_owned();
            self.diagnoses.push(diagnosis);
        }
        is_filed
    }

    pub(super) fn finish(self) -> Vec<Diagnosis> {
        self.diagnoses
    }
}
