//! What a check reports.

use hologres_core::{Lint, Message, Severity};

use crate::{Applicability, Edit, Fix, Place};

/// One mistake, in no language yet. It never holds a value that may be a secret.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The name of the rule.
    pub rule: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// The bytes that it is about. Show them only through a [`Locator`](crate::Locator).
    pub place: Place,
    /// Whether those bytes are a comment of the file around the SQL, and so counted in the file.
    pub is_outside_sql: bool,
    /// The table or catalog, if it is about one.
    pub table: Option<String>,
    /// The key as written or the missing key, if it is about one.
    pub key: Option<String>,
    /// What is wrong.
    pub message: Message,
    /// What to do about it.
    pub help: Option<Message>,
    /// The edits of the SQL that mend it.
    pub fix: Option<Fix>,
    /// Another place that has a part in it, which may be in another file.
    pub related: Option<Place>,
}

impl Diagnostic {
    /// A finding of a coded rule.
    pub(crate) fn new(lint: &Lint, place: Place, message: Message) -> Self {
        Self::of_rule(lint.name, lint.severity, place, message)
    }

    pub(crate) fn of_rule(
        rule: &'static str,
        severity: Severity,
        place: Place,
        message: Message,
    ) -> Self {
        Self {
            rule,
            severity,
            place,
            is_outside_sql: false,
            table: None,
            key: None,
            message,
            help: None,
            fix: None,
            related: None,
        }
    }

    pub(crate) fn help(self, help: Message) -> Self {
        Self { help: Some(help), ..self }
    }

    pub(crate) fn table(self, name: &str) -> Self {
        Self { table: Some(name.to_owned()), ..self }
    }

    pub(crate) fn key(self, key: &str) -> Self {
        Self { key: Some(key.to_owned()), ..self }
    }

    pub(crate) fn related(self, place: Place) -> Self {
        Self { related: Some(place), ..self }
    }

    pub(crate) fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// The edits are printed, so they may hold none of the user's text.
    pub(crate) fn fix(self, applicability: Applicability, edits: Vec<Edit>) -> Self {
        Self { fix: (!edits.is_empty()).then_some(Fix { applicability, edits }), ..self }
    }
}
