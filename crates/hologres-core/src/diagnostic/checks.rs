//! The checks that are built into the checker.

#[cfg(feature = "reference")]
use super::Severity;
use super::Template;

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
    /// An option that needs a value and is empty.
    EmptyValue,
    /// A value that opens a `${variable}` and never closes it.
    UnclosedVariable,
    /// One option written twice, under one name or two.
    DuplicateOption,
    /// An option for a role that the table lacks.
    WrongRole,
    /// An option that belongs to another kind of statement.
    WrongStatement,
}

impl Check {
    /// Every check.
    pub const ALL: [Check; 11] = [
        Check::UnknownKey,
        Check::OldKey,
        Check::OpenSourceKey,
        Check::InvalidValue,
        Check::OutOfRange,
        Check::MissingOption,
        Check::EmptyValue,
        Check::UnclosedVariable,
        Check::DuplicateOption,
        Check::WrongRole,
        Check::WrongStatement,
    ];

    /// The severity of its findings in SQL, which puts up with more than Rust code does.
    #[cfg(feature = "reference")]
    pub(crate) fn severity_in_sql(self) -> Severity {
        match self {
            Check::OldKey | Check::UnclosedVariable | Check::DuplicateOption | Check::WrongRole => {
                Severity::Warning
            }
            _ => Severity::Error,
        }
    }

    /// The rule name that its findings carry.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it reports, and what goes wrong otherwise.
    pub(crate) fn templates(self) -> [Template; 2] {
        let (name, sentence, why) = self.words();
        [Template::check(name, sentence), Template::reason(name, why)]
    }

    /// The sources that it rests on.
    #[cfg(feature = "reference")]
    pub(crate) fn sources(self) -> &'static [&'static str] {
        match self {
            Check::UnknownKey => &["pages", "flink"],
            Check::OldKey => &["pages", "v8"],
            Check::OpenSourceKey => &["open-source"],
            Check::InvalidValue => &["pages", "flink"],
            Check::OutOfRange => &["flink"],
            Check::MissingOption => &["pages", "catalogs"],
            Check::EmptyValue => &["pages", "package"],
            Check::UnclosedVariable => &["guide"],
            Check::DuplicateOption => &["flink"],
            Check::WrongRole => &["pages"],
            Check::WrongStatement => &["catalogs"],
        }
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Check::UnknownKey => (
                "unknown-key",
                "The runtime has no such key: it is misspelt, or the job is for VVR 8 and the key for VVR 11.",
                "the setting never reaches the connector, which either rejects the job or runs it with the default",
            ),
            Check::OldKey => (
                "old-key",
                "The key belongs to VVR 8 and was removed or renamed in VVR 11.",
                "a job that was written for VVR 8 also relies on its defaults, and several of those give other results on VVR 11",
            ),
            Check::OpenSourceKey => (
                "open-source-key",
                "The key belongs to the open-source connector, which has the same identifier but other keys.",
                "VVR's connector does not read it, so the setting is lost",
            ),
            Check::InvalidValue => (
                "invalid-value",
                "The value is not of the option's type or form, or is not one of its values.",
                "the connector cannot convert the value, and the job fails as it starts",
            ),
            Check::OutOfRange => (
                "out-of-range",
                "The number is too large for its Java type, or is a negative or zero that makes no sense.",
                "Java cannot read a number that overflows, and nothing can run on no connection or with an empty batch",
            ),
            Check::MissingOption => (
                "missing-option",
                "A required option is absent.",
                "without it the connector cannot reach the table, and Flink rejects the job",
            ),
            Check::EmptyValue => (
                "empty-value",
                "An option that needs a value is empty.",
                "an empty string names nothing, and is usually what a template leaves of a variable that was not set",
            ),
            Check::UnclosedVariable => (
                "unclosed-variable",
                "A value opens a `${variable}` and never closes it.",
                "VVR fills nothing in, so the connector gets the variable's name in place of its value",
            ),
            Check::DuplicateOption => (
                "duplicate-option",
                "One option is set twice, under one name or under its old and its new name.",
                "only one of the two counts, so an edit to the other changes nothing",
            ),
            Check::WrongRole => (
                "wrong-role",
                "The option is for a role that the table does not have.",
                "the connector ignores it, which often means that it was meant for another table or another kind of join",
            ),
            Check::WrongStatement => (
                "wrong-statement",
                "The option belongs to another kind of statement, or is a default on a catalog that takes none.",
                "tables, catalogs and databases each take their own options, and reject the others",
            ),
        }
    }
}
