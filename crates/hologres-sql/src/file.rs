//! One file of a project, parsed.

use std::fmt;
use std::sync::Arc;

use crate::source::Source;
use crate::syntax::{Script, parse};
use crate::{FileId, Settings};

/// A file with its text, its syntax and its settings.
pub struct File {
    /// Its number.
    pub id: FileId,
    /// What to call it in a message.
    pub name: String,
    /// How it is judged.
    pub settings: Arc<Settings>,
    parsed: Parsed,
}

self_cell::self_cell!(
    struct Parsed {
        owner: Source,
        #[covariant]
        dependent: Script,
    }
);

impl File {
    /// Parses `source`.
    pub fn new(id: FileId, name: String, source: Source, settings: Arc<Settings>) -> Self {
        Self { id, name, settings, parsed: Parsed::new(source, |source| parse(source.sql())) }
    }

    /// A text of SQL that stands alone.
    pub fn alone(text: &str, settings: Settings) -> Self {
        Self::new(FileId(0), String::new(), Source::new(text.to_owned()), Arc::new(settings))
    }

    /// Its SQL, and the way back from that to its text.
    pub fn source(&self) -> &Source {
        self.parsed.borrow_owner()
    }

    /// Its SQL.
    pub fn sql(&self) -> &str {
        self.source().sql()
    }

    /// Its syntax.
    pub fn script(&self) -> &Script<'_> {
        self.parsed.borrow_dependent()
    }

    /// Gives up the syntax, which takes several times the memory of the text.
    pub fn into_source(self) -> Source {
        self.parsed.into_owner()
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("File").field(&self.name).finish()
    }
}
