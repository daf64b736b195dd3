//! Why a clause or a statement was refused.

use std::fmt;

use crate::{At, Finding, Severity};

/// An error holds no value of an option, and so is safe to log.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(super) findings: Vec<Finding>,
}

/// An error that is not the checker's, because only Rust code can make it.
pub fn mistake(rule: &'static str, key: &str, message: String, help: Option<String>) -> Finding {
    Finding {
        rule,
        severity: Severity::Error,
        at: At::List,
        key: key.to_owned(),
        message,
        help,
        replacement: None,
        related: None,
    }
}

impl Error {
    /// Every error and warning: those about settings, and then the rest in the order of the options.
    #[inline]
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid Hologres options")?;
        for finding in &self.findings {
            write!(f, "\n  {finding}")?;
        }
        Ok(())
    }
}

/// The same as `Display`, because this is what `unwrap` and a failed `main` print.
impl fmt::Debug for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
