//! What a check of SQL reports.

use hologres_core::Severity;

use crate::{Position, Span};

/// One mistake in a job. It never holds a value that the user wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The name of the rule or check.
    pub rule: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// The bytes that it is about. Show them only through [`mask_secrets`](crate::mask_secrets).
    pub span: Span,
    /// Where they start.
    pub position: Position,
    /// The table or catalog, if it is about one.
    pub table: Option<String>,
    /// The key as written or the missing key, if it is about one.
    pub key: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The SQL to write in place of the bytes at `span`.
    pub replacement: Option<String>,
    /// Another option that has a part in it.
    pub related: Option<Span>,
}

impl Diagnostic {
    pub(super) fn identity(&self) -> (Span, &'static str, Option<&str>) {
        (self.span, self.rule, self.key.as_deref())
    }
}

/// The mistakes that can be made in SQL only.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SqlCheck {
    /// Two options with no comma between them.
    MissingComma,
    /// A comma with no option on one side of it.
    ExtraComma,
    /// A key or value that is not in a pair of single quotes.
    WrongQuotes,
    /// Full-width punctuation, or a blank that Flink does not know.
    ForeignCharacter,
    /// A list that Flink cannot parse for another reason.
    BrokenList,
    /// A hint that Flink rejects.
    BrokenHint,
    /// A hint that Flink ignores.
    IgnoredHint,
    /// A `<placeholder>` that was never filled in.
    Placeholder,
    /// A password in plain text.
    LiteralPassword,
    /// A near miss of `'connector' = 'hologres'`.
    MisspeltConnector,
    /// A table in the dialect of Blink or Flink 1.10.
    OldDialect,
    /// A key set again under `INCLUDING OPTIONS`.
    LikeConflict,
    /// Another connector's options, inherited through LIKE.
    ForeignOptions,
    /// An allow comment that names no rule.
    UnknownRule,
}

impl SqlCheck {
    /// Every check.
    pub const ALL: [Self; 14] = [
        Self::MissingComma,
        Self::ExtraComma,
        Self::WrongQuotes,
        Self::ForeignCharacter,
        Self::BrokenList,
        Self::BrokenHint,
        Self::IgnoredHint,
        Self::Placeholder,
        Self::LiteralPassword,
        Self::MisspeltConnector,
        Self::OldDialect,
        Self::LikeConflict,
        Self::ForeignOptions,
        Self::UnknownRule,
    ];

    /// The rule name that its findings carry.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissingComma => "missing-comma",
            Self::ExtraComma => "extra-comma",
            Self::WrongQuotes => "wrong-quotes",
            Self::ForeignCharacter => "foreign-character",
            Self::BrokenList => "broken-list",
            Self::BrokenHint => "broken-hint",
            Self::IgnoredHint => "ignored-hint",
            Self::Placeholder => "placeholder",
            Self::LiteralPassword => "literal-password",
            Self::MisspeltConnector => "misspelt-connector",
            Self::OldDialect => "old-dialect",
            Self::LikeConflict => "like-conflict",
            Self::ForeignOptions => "foreign-options",
            Self::UnknownRule => "unknown-rule",
        }
    }

    /// The severity of its findings.
    pub fn severity(self) -> Severity {
        match self {
            Self::IgnoredHint
            | Self::LiteralPassword
            | Self::ForeignOptions
            | Self::UnknownRule => Severity::Warning,
            _ => Severity::Error,
        }
    }
}
