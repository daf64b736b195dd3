//! The changes to a file as a unified diff, which shows only what is known to be harmless.

use std::fmt::Write;

use hologres_catalog::CATALOG;
use hologres_sql::mask::{mask, printable};
use hologres_sql::{File, Lines, Span};
use similar::{ChangeTag, TextDiff};

/// The diff of the SQL of a file. Of a program it shows the SQL alone, at the program's lines.
pub(crate) fn masked(old: &File, new: &File) -> String {
    // The lines are compared as they are, so that a change inside a hidden piece still shows.
    let diff = TextDiff::from_lines(old.sql(), new.sql());
    let [before, after] = [old, new].map(Side::new);
    let mut text = format!("--- {0}\n+++ {0}\n", old.name);
    for hunk in diff.grouped_ops(3) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let from = before.range(first.old_range().start, last.old_range().end);
        let to = after.range(first.new_range().start, last.new_range().end);
        let _ = writeln!(text, "@@ -{from} +{to} @@");
        for change in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let line = match change.tag() {
                ChangeTag::Insert => after.line(change.new_index()),
                ChangeTag::Delete | ChangeTag::Equal => before.line(change.old_index()),
            };
            let _ = writeln!(text, "{}{}", change.tag(), printable(line));
        }
    }
    text
}

/// The old or the new file.
struct Side<'f> {
    file: &'f File,
    masked: Vec<String>,
    sql_lines: Lines<'f>,
    file_lines: Lines<'f>,
}

impl<'f> Side<'f> {
    fn new(file: &'f File) -> Self {
        let masked = mask(&CATALOG, file).text.replace("\r\n", "\n");
        Self {
            file,
            masked: masked.split(['\n', '\r']).map(str::to_owned).collect(),
            sql_lines: Lines::new(file.sql()),
            file_lines: Lines::new(file.source().original()),
        }
    }

    fn line(&self, index: Option<usize>) -> &str {
        index.and_then(|index| self.masked.get(index)).map_or("", String::as_str)
    }

    /// The line of the file at which some lines of the SQL start, and how many they are.
    fn range(&self, start: usize, end: usize) -> String {
        let offset = self.sql_lines.span(start + 1).start;
        let in_file = self.file.source().to_original(Span::new(offset, offset));
        format!("{},{}", self.file_lines.position(in_file.start).line, end - start)
    }
}
