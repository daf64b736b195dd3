//! The checks that are built into the checker.

use super::Severity;

/// What the checker looks for in every list, besides the catalog's rules and gates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// A key that no source knows.
    UnknownKey,
    /// A key of VVR 8.
    OldKey,
    /// A key of the open-source connector.
    OpenSourceKey,
    /// A value of the wrong type or form.
    InvalidValue,
    /// A number that is too small or too large.
    OutOfRange,
    /// A required option that is absent.
    MissingOption,
    /// A required option that is empty.
    EmptyValue,
    /// One option written twice, under one name or two.
    DuplicateOption,
    /// An option for a role that the table lacks.
    WrongRole,
    /// An option that belongs to another kind of statement.
    WrongStatement,
}

impl Check {
    /// Every check.
    pub const ALL: [Check; 10] = [
        Check::UnknownKey,
        Check::OldKey,
        Check::OpenSourceKey,
        Check::InvalidValue,
        Check::OutOfRange,
        Check::MissingOption,
        Check::EmptyValue,
        Check::DuplicateOption,
        Check::WrongRole,
        Check::WrongStatement,
    ];

    /// The severity of its findings in SQL, which puts up with more than Rust code does.
    pub fn severity_in_sql(self) -> Severity {
        match self {
            Check::OldKey | Check::DuplicateOption | Check::WrongRole => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// The rule name that its findings carry.
    pub fn name(self) -> &'static str {
        match self {
            Check::UnknownKey => "unknown-key",
            Check::OldKey => "old-key",
            Check::OpenSourceKey => "open-source-key",
            Check::InvalidValue => "invalid-value",
            Check::OutOfRange => "out-of-range",
            Check::MissingOption => "missing-option",
            Check::EmptyValue => "empty-value",
            Check::DuplicateOption => "duplicate-option",
            Check::WrongRole => "wrong-role",
            Check::WrongStatement => "wrong-statement",
        }
    }
}
