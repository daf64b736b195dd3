//! The pages that every language has.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Options,
    Start,
    Check,
    Examples,
    Modes,
    Rules,
    Migration,
    Sources,
}

impl Tab {
    pub(super) const ALL: [Tab; 8] = [
        Tab::Options,
        Tab::Start,
        Tab::Check,
        Tab::Examples,
        Tab::Modes,
        Tab::Rules,
        Tab::Migration,
        Tab::Sources,
    ];

    pub(super) fn file(self) -> String {
        format!("{}.html", if self == Tab::Options { "index" } else { self.name() })
    }

    /// The id of one of the page's strings: its `tab`, `title` or `lead`.
    pub(super) fn string_id(self, part: &str) -> String {
        format!("site.{}-{part}", self.name())
    }

    fn name(self) -> &'static str {
        match self {
            Tab::Options => "options",
            Tab::Start => "start",
            Tab::Check => "check",
            Tab::Examples => "examples",
            Tab::Modes => "modes",
            Tab::Rules => "rules",
            Tab::Migration => "migration",
            Tab::Sources => "sources",
        }
    }
}
