//! What is said about one job, table or catalog. Nothing in it is a secret, but names and values
//! are the user's text, and may hold control characters.

use hologres_core::{Arg, Message, Words};

use crate::mask::printable;
use crate::{FileId, Place};

/// A wider option does not widen its column.
const WIDEST_COLUMN: usize = 64;

/// The description of a job, a table or a catalog.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Section {
    /// What it describes.
    pub subject: Subject,
    /// The name of the file that it stands in, with the line for anything but a job.
    pub location: String,
    /// Its kind, its name and its roles.
    pub heading: Message,
    /// What it does, in whole sentences.
    pub sentences: Vec<Message>,
    /// Its options.
    pub rows: Vec<Row>,
}

/// What a [`Section`] describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A file that runs queries.
    Job(FileId),
    /// A table, a catalog or a database, whose name is at this place.
    Object(Place),
}

/// One option in effect.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Row {
    /// The key.
    pub key: String,
    /// The value.
    pub value: Arg,
    /// Where it comes from, and whatever else there is to know about it.
    pub origin: Arg,
}

/// How much to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The options that something sets or forces.
    Set,
    /// The untouched defaults too.
    WithDefaults,
}

impl Subject {
    /// The file that its section stands in.
    pub fn file(self) -> FileId {
        match self {
            Subject::Job(file) | Subject::Object(Place { file, .. }) => file,
        }
    }
}

impl Section {
    /// The section as lines of plain text, with control characters escaped.
    pub fn to_text(&self, words: &dyn Words) -> String {
        let mut lines = vec![format!("{}: {}", self.location, self.heading.render(words))];
        lines.extend(self.sentences.iter().map(|it| format!("  {}", it.render(words))));
        let pair = |row: &Row| format!("{} = {}", row.key, row.value.render(words));
        let pairs: Vec<_> = self.rows.iter().map(pair).collect();
        let widths = pairs.iter().map(|pair| pair.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
        for (pair, row) in pairs.iter().zip(&self.rows) {
            lines.push(format!("    {pair:width$}  {}", row.origin.render(words)));
        }
        lines.iter().map(|line| printable(line).into_owned() + "\n").collect()
    }
}
