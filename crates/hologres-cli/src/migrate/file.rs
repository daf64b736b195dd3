//! What both forms of the report are made from.

use hologres_core::{Message, Words};
use hologres_sql::Position;
use hologres_sql::mask::printable;
use hologres_sql::migrate::Migrated;

/// What became of one file, with all that is needed of its text.
pub(super) struct FileReport {
    pub(super) path: String,
    pub(super) migrated: Migrated,
    /// Where each note is.
    pub(super) positions: Vec<Position>,
    /// The old and the new text, if they are to be written.
    pub(super) texts: Option<(String, String)>,
    pub(super) diff: Option<String>,
    /// Whether other files may use its definitions.
    pub(super) shares: bool,
}

/// A message, on one line whatever its arguments hold.
pub(super) fn text(message: &Message, words: &dyn Words) -> String {
    printable(&message.render(words)).into_owned()
}
