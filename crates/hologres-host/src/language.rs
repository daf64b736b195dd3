//! The languages that SQL is looked for in.

use std::path::Path;

/// A language that is not SQL, and may hold some.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// `*.java`.
    Java,
    /// `*.kt` and `*.kts`.
    Kotlin,
    /// `*.scala` and `*.sc`.
    Scala,
    /// `*.py`.
    Python,
    /// `*.md` and `*.markdown`.
    Markdown,
}

impl Language {
    /// The language that a file's name says.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "java" => Some(Self::Java),
            "kt" | "kts" => Some(Self::Kotlin),
            "scala" | "sc" => Some(Self::Scala),
            "py" => Some(Self::Python),
            "md" | "markdown" => Some(Self::Markdown),
            _ => None,
        }
    }

    pub(crate) fn comment_opener(self) -> &'static str {
        if self == Self::Python { "#" } else { "//" }
    }
}
