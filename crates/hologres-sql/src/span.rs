//! Places in a text: byte ranges, and the lines and columns that people count in.

use std::ops::Range;

/// A range of bytes in the text that was scanned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub const fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// The same bytes, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether the byte at `offset` lies inside.
    pub const fn contains(self, offset: usize) -> bool {
        self.start <= offset && offset < self.end
    }
}

/// Tells the files of a run apart. Whoever reads the files gives the numbers out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub usize);

/// Some bytes of the [SQL](crate::File::sql) of a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The file.
    pub file: FileId,
    /// The bytes.
    pub span: Span,
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line. LF, CRLF and a lone CR each end one.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// Turns byte offsets into positions, in constant time even on one huge line.
#[derive(Debug)]
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// How many characters come before each block of `BLOCK` bytes.
    chars_before_block: Vec<usize>,
}

const BLOCK: usize = 256;

impl<'a> Lines<'a> {
    /// Indexes `text`.
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![text.len() - text.trim_start_matches('\u{feff}').len()];
        for (offset, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(offset + 1) != Some(&b'\n')) {
                starts.push(offset + 1);
            }
        }
        let mut chars_before_block = vec![0];
        let mut total = 0;
        for block in bytes.chunks(BLOCK) {
            total += count_chars(block);
            chars_before_block.push(total);
        }
        Self { text, starts, chars_before_block }
    }

    /// The position of the character at `offset`.
    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        let column =
            self.chars_before(offset).saturating_sub(self.chars_before(self.starts[line - 1]));
        Position { line, column: column + 1 }
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn span(&self, line: usize) -> Span {
        let start = self.starts[line - 1];
        let end = self.starts.get(line).copied().unwrap_or(self.text.len());
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    fn chars_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.chars_before_block[block] + count_chars(&self.text.as_bytes()[block * BLOCK..offset])
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0b1100_0000 != 0b1000_0000).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "\u{feff}a\r\n表b\rc\nd";
        let lines = Lines::new(text);
        let at = |letter| lines.position(text.find(letter).unwrap());
        assert_eq!(at('a'), Position { line: 1, column: 1 });
        assert_eq!(at('b'), Position { line: 2, column: 2 });
        assert_eq!(at('d'), Position { line: 4, column: 1 });
        assert_eq!(&text[lines.span(2).range()], "表b");
    }

    #[test]
    fn columns_count_characters_across_blocks() {
        let text = format!("\n{}x", "表".repeat(1000));
        assert_eq!(Lines::new(&text).position(text.len() - 1), Position { line: 2, column: 1001 });
    }
}
