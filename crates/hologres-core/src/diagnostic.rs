//! What findings are made of: rules, and messages that get their words last.

mod checks;
mod finding;
mod lint;
mod message;

pub use checks::Check;
pub use finding::{At, Diagnosis, DiagnosisKind, Finding, Replacement, Severity};
pub use lint::Lint;
pub use message::{Arg, English, Message, Template, Words};
