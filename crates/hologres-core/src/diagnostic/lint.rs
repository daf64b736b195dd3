//! A rule that is written in code, where the catalog's rules are data.

use super::{Message, Severity, Template};

/// A coded rule about SQL. It is declared beside the code that reports it.
#[derive(Debug, PartialEq, Eq)]
pub struct Lint {
    /// The name that findings carry and `allow` takes.
    pub name: &'static str,
    /// The severity of its worst findings.
    pub severity: Severity,
    /// What it reports, as an English sentence.
    pub sentence: &'static str,
    /// What goes wrong otherwise, in English: lower case, and with no full stop.
    pub why: &'static str,
    /// The sources that it rests on, by their ids in the catalog.
    pub sources: &'static [&'static str],
    /// A job with this finding and no other.
    pub bad: &'static str,
    /// The same job, with no finding.
    pub good: &'static str,
    /// The Hologres DDL that both jobs are judged against; empty where they need none.
    pub schema: &'static str,
}

impl Lint {
    /// What it reports, for any language.
    pub fn sentence(&self) -> Message {
        Template::check(self.name, self.sentence).into()
    }

    /// What goes wrong otherwise, for any language.
    pub fn why(&self) -> Message {
        Template::reason(self.name, self.why).into()
    }
}
