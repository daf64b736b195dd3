//! Turns bytes into the protocol's lines and UTF-16 columns, and back.

use hologres_sql::{Edit, Lines, Span};
use lsp_types::{Position, Range, TextEdit};

/// The positions in one text.
pub(crate) struct Positions<'a> {
    text: &'a str,
    lines: Lines<'a>,
}

impl<'a> Positions<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, lines: Lines::new(text) }
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(crate) fn edit(&self, edit: Edit) -> TextEdit {
        TextEdit::new(self.range(edit.span), edit.text)
    }

    pub(crate) fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        Span::new(start.min(end), start.max(end))
    }

    /// A position past the end of its line or of the text stands for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        if position.line as usize >= self.lines.position(self.text.len()).line {
            return self.text.len();
        }
        let line = self.line(position.line as usize + 1);
        let mut units = 0;
        let past = self.text[line.range()].char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        past.map_or(line.end, |(index, _)| line.start + index)
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.lines.position(offset).line;
        let before = &self.text[self.line(line).start..offset];
        Position::new(line as u32 - 1, before.encode_utf16().count() as u32)
    }

    /// An editor that sends a byte-order mark also counts it.
    fn line(&self, line: usize) -> Span {
        let span = self.lines.span(line);
        if line == 1 { Span::new(0, span.end) } else { span }
    }
}

/// A text as a snippet, in which the cursor stops at each of `blanks`.
pub(crate) fn snippet(text: &str, blanks: &[Span]) -> String {
    let escaped = |text: &str| text.replace('\\', r"\\").replace('$', r"\$");
    let (mut snippet, mut copied) = (String::new(), 0);
    for (number, blank) in (1..).zip(blanks) {
        snippet += &escaped(&text[copied..blank.start]);
        snippet += &match &text[blank.range()] {
            "" => format!("${number}"),
            sample => format!("${{{number}:{}}}", escaped(sample).replace('}', r"\}")),
        };
        copied = blank.end;
    }
    snippet + &escaped(&text[copied..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf_16_units() {
        let text = "\u{feff}a\r\n表😀b\rc\n";
        let positions = Positions::new(text);
        for (letter, line, column) in [('a', 0, 1), ('b', 1, 3), ('c', 2, 0)] {
            let (offset, position) = (text.find(letter).unwrap(), Position::new(line, column));
            assert_eq!(positions.position(offset), position);
            assert_eq!(positions.offset(position), offset);
        }
        assert_eq!(positions.offset(Position::new(1, 2)), text.find('😀').unwrap());
        assert_eq!(positions.offset(Position::new(0, 99)), text.find('\r').unwrap());
        assert_eq!(positions.offset(Position::new(99, 0)), text.len());
    }

    #[test]
    fn a_variable_in_a_snippet_stays_text() {
        let blanks = [Span::new(1, 5), Span::new(8, 8)];
        assert_eq!(snippet("'${a}' '' $", &blanks), r"'${1:\${a\}}' '$2' \$");
    }
}
