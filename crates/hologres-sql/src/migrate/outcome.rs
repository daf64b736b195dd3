//! What a migration makes of each file.

use super::Note;
use crate::{Edit, FileId};

/// What became of one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Migrated {
    /// The file.
    pub file: FileId,
    /// The first of the files that must be changed together with it, or not at all.
    pub unit: FileId,
    /// What became of it.
    pub verdict: Verdict,
    /// What was done and why, in written order. For a refused file, only why it was refused.
    pub notes: Vec<Note>,
}

/// What became of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// It must be changed like this.
    Changed(Change),
    /// It has nothing to change.
    Unchanged,
    /// It is written for VVR 11, so it stays as it is.
    AlreadyMigrated,
    /// Migrating it would take a guess.
    Refused,
}

/// The change to a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The edits of [its text](crate::source::Source::original), in written order.
    pub edits: Vec<Edit>,
}
