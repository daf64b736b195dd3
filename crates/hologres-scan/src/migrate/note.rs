//! What a migration reports.

use super::Migrator;
use crate::check::shortened;
use crate::{EntryId, LayerKind, ListId, ObjectId, Position, Span};

/// One thing that a migration did or found. It never holds a value that the user wrote freely.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What kind of note it is.
    pub action: Action,
    /// The bytes of the original text that it is about.
    pub span: Span,
    /// Where they start.
    pub position: Position,
    /// The table or catalog, if it is about one.
    pub table: Option<String>,
    /// The key as written or the key that was added, if it is about one.
    pub key: Option<String>,
    /// What was done or found.
    pub message: String,
    /// Why, or what to do next.
    pub reason: Option<String>,
}

/// The kinds of [`Note`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// A key got its new name and kept its value.
    Renamed,
    /// A key and its value became others.
    Converted,
    /// An option that was absent was written in.
    Added,
    /// A key was removed.
    Dropped,
    /// Defaults that only tune will change.
    Tuning,
    /// Something could not be kept or seen.
    Warning,
    /// Something keeps the job from being migrated.
    Refused,
}

impl Action {
    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Renamed => "renamed",
            Self::Converted => "converted",
            Self::Added => "added",
            Self::Dropped => "dropped",
            Self::Tuning => "tuning",
            Self::Warning => "warning",
            Self::Refused => "refused",
        }
    }
}

impl Note {
    pub(super) fn because(&mut self, reason: impl Into<String>) {
        self.reason = Some(reason.into());
    }
}

impl Migrator<'_> {
    /// Files a note, and returns it for the caller to add to.
    pub(super) fn note(
        &mut self,
        action: Action,
        object: Option<ObjectId>,
        span: Span,
        message: String,
    ) -> &mut Note {
        let table = object.map(|object| shortened(&self.job[object].name));
        let position = Position { line: 0, column: 0 };
        self.notes.push_mut(Note {
            action,
            span,
            position,
            table,
            key: None,
            message,
            reason: None,
        })
    }

    /// The entry's key must be fit to show, as every key of the catalog is.
    pub(super) fn note_entry(&mut self, action: Action, id: EntryId, message: String) -> &mut Note {
        let key = &self.layers.entry(id).key;
        let note = self.note(action, self.job[id.list].object, key.span, message);
        note.key = Some(key.text.to_string());
        note
    }

    pub(super) fn note_list(&mut self, action: Action, id: ListId, message: String) -> &mut Note {
        let list = &self.job[id];
        let span = match list.object {
            Some(object) if list.kind == LayerKind::Create => self.job[object].name_span,
            _ => list.options.open,
        };
        self.note(action, list.object, span, message)
    }

    /// The English of one of the catalog's notes, shaped like any other message.
    pub(super) fn english(&self, id: Option<&str>) -> Option<String> {
        let mut text =
            self.reference.languages.first()?.string(id?)?.trim_end_matches('.').to_owned();
        let is_acronym = text.chars().nth(1).is_some_and(char::is_uppercase);
        if let Some(first) = text.get_mut(..1).filter(|_| !is_acronym) {
            first.make_ascii_lowercase();
        }
        Some(text)
    }
}
