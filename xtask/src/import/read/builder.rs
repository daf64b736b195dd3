//! Builds the grid from HTML's tags and text, into which Markdown is turned too.
//!
//! As in a browser, a cell, row or table also ends where the next one starts.

use std::mem;

use crate::import::grid::{Block, Cell, Kind, Paragraph, Row};

/// No option table is this wide, and the limit keeps spans from multiplying the page's size.
const MAX_COLUMNS: usize = 32;

const BLOCK_TAGS: &str = "address article aside blockquote body br caption center dd details div dl \
    dt fieldset figcaption figure footer form head header hr html main nav p section summary title";
const OTHER_TAGS: &str = "a abbr b big button cite col colgroup del dfn em font i img input ins \
    label link mark meta nobr option path q s select small span strike strong sub sup svg tbody \
    tfoot thead time u use var wbr";

#[derive(Debug, Default)]
pub(super) struct Builder {
    /// The line that the reader is at.
    pub(super) line: usize,
    blocks: Vec<Block>,
    table: Option<Table>,
    text: String,
    text_line: usize,
    kind: Option<Kind>,
    depth: usize,
    in_code: bool,
    /// In a cell whose borders are no tags, `<table>` is more likely a placeholder, and opens nothing.
    pub(super) ignores_tables: bool,
}

#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Span {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

#[derive(Debug, Default)]
struct Table {
    has_rows: bool,
    row: Option<Row>,
    cell: Option<(Vec<Paragraph>, Span)>,
    /// For each column, a cell from above and how many more rows it covers.
    hanging: Vec<(Cell, usize)>,
    /// How many tables are open inside the cell. Their cells become its paragraphs.
    nested: usize,
}

impl Builder {
    /// Returns false if HTML has no such tag, as with the placeholder `<user_name>`.
    pub(super) fn open(&mut self, tag: &str, span: Span) -> bool {
        let is_nested = self.table.as_ref().is_some_and(|table| table.nested > 0);
        match tag {
            "table" | "tr" | "td" | "th" if self.ignores_tables => self.end_paragraph(),
            "table" => self.open_table(),
            "tr" | "td" | "th" if is_nested => self.end_paragraph(),
            "tr" => self.end_row(),
            "td" | "th" => self.open_cell(span),
            "ul" | "ol" => {
                self.end_paragraph();
                self.depth += 1;
            }
            "li" => self.start_paragraph(Kind::Item),
            "pre" => self.start_paragraph(Kind::Code),
            "br" if self.kind == Some(Kind::Code) => self.text.push('\n'),
            "code" | "tt" | "kbd" | "samp" => self.set_code(true),
            // A power or a footnote's number must not join the digits or the key before it.
            "sup" => self.text("^"),
            _ => match heading_level(tag) {
                Some(_) if self.in_cell() => self.end_paragraph(),
                Some(level) => {
                    self.end_table();
                    self.depth = 0;
                    self.start_paragraph(Kind::Heading(level));
                }
                None => return self.pass(tag),
            },
        }
        true
    }

    /// Returns false if HTML has no such tag.
    pub(super) fn close(&mut self, tag: &str) -> bool {
        let nested = self.table.as_mut().map(|table| &mut table.nested).filter(|it| **it > 0);
        match (tag, nested) {
            ("table" | "tr" | "td" | "th", _) if self.ignores_tables => self.end_paragraph(),
            ("table", Some(nested)) => *nested -= 1,
            ("table", None) => self.end_table(),
            ("tr" | "td" | "th", Some(_)) => self.end_paragraph(),
            ("tr", None) => self.end_row(),
            ("td" | "th", None) => self.end_cell(),
            ("ul" | "ol", _) => {
                self.start_paragraph(Kind::Text);
                self.depth = self.depth.saturating_sub(1);
            }
            ("code" | "tt" | "kbd" | "samp", _) => self.set_code(false),
            ("li" | "pre", _) => self.start_paragraph(Kind::Text),
            _ if heading_level(tag).is_some() => self.start_paragraph(Kind::Text),
            _ => return self.pass(tag),
        }
        true
    }

    pub(super) fn text(&mut self, text: &str) {
        if self.text.is_empty() {
            if text.trim().is_empty() {
                return;
            }
            self.text_line = self.line;
        }
        self.text.push_str(text);
    }

    /// Makes the next row go on with the last table, although that has been closed.
    pub(super) fn resume_table(&mut self) {
        self.table.get_or_insert_with(|| Table { has_rows: true, ..Table::default() });
    }

    pub(super) fn in_table(&self) -> bool {
        self.table.is_some()
    }

    pub(super) fn in_code_block(&self) -> bool {
        self.kind == Some(Kind::Code)
    }

    pub(super) fn finish(mut self) -> Vec<Block> {
        self.end_table();
        self.blocks
    }

    fn in_cell(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.cell.is_some())
    }

    /// Handles a tag that at most ends a paragraph.
    fn pass(&mut self, tag: &str) -> bool {
        let is_block = BLOCK_TAGS.split(' ').any(|it| it == tag);
        if is_block && self.kind != Some(Kind::Code) {
            self.end_paragraph();
        }
        is_block || OTHER_TAGS.split(' ').any(|it| it == tag)
    }

    fn set_code(&mut self, in_code: bool) {
        if self.kind != Some(Kind::Code) && mem::replace(&mut self.in_code, in_code) != in_code {
            self.text("`");
        }
    }

    fn start_paragraph(&mut self, kind: Kind) {
        self.end_paragraph();
        self.kind = Some(kind);
    }

    fn end_paragraph(&mut self) {
        self.set_code(false);
        let text = mem::take(&mut self.text);
        if text.trim_matches(|it: char| it == '`' || it.is_whitespace()).is_empty() {
            return;
        }
        let kind = self.kind.take().unwrap_or(Kind::Text);
        let paragraph = match text.trim_start().strip_prefix('•') {
            Some(item) if kind == Kind::Text => {
                Paragraph::new(self.text_line, Kind::Item, self.depth + 1, item)
            }
            _ => {
                let depth = self.depth.max(usize::from(kind == Kind::Item));
                Paragraph::new(self.text_line, kind, depth, &text)
            }
        };
        match self.table.as_mut().and_then(|table| table.cell.as_mut()) {
            Some((paragraphs, _)) => paragraphs.extend(paragraph),
            None => self.blocks.extend(paragraph.map(Block::Paragraph)),
        }
    }

    fn open_table(&mut self) {
        self.end_paragraph();
        let is_in_first_row = self.table.as_ref().is_some_and(|table| !table.has_rows);
        match &mut self.table {
            Some(Table { cell: Some(_), nested, .. }) if !is_in_first_row => *nested += 1,
            // A table inside a first row is the content of a table that only lays the page out.
            _ => {
                self.end_table();
                self.table = Some(Table::default());
            }
        }
    }

    fn open_cell(&mut self, span: Span) {
        self.end_cell();
        self.depth = 0;
        let table = self.table.get_or_insert_default();
        let opens_table = !table.has_rows;
        table.row.get_or_insert_with(|| Row { line: self.line, opens_table, cells: Vec::new() });
        table.fill_hanging();
        table.cell = Some((Vec::new(), span));
    }

    fn end_cell(&mut self) {
        self.start_paragraph(Kind::Text);
        let Some(Table { row: Some(row), cell, hanging, .. }) = &mut self.table else { return };
        let Some((paragraphs, span)) = cell.take() else { return };
        self.depth = 0;
        let cell = Cell::new(paragraphs);
        let room = MAX_COLUMNS.saturating_sub(row.cells.len());
        for copy in 0..span.columns.min(room).max(1) {
            let column = row.cells.len();
            if span.rows > 1 && column < MAX_COLUMNS {
                hanging.resize(hanging.len().max(column + 1), Default::default());
                hanging[column] = (Cell { spanned: true, ..cell.clone() }, span.rows - 1);
            }
            row.cells.push(Cell { spanned: copy > 0, ..cell.clone() });
        }
    }

    fn end_row(&mut self) {
        self.end_cell();
        let Some(table) = &mut self.table else { return };
        table.fill_hanging();
        if let Some(row) = table.row.take() {
            table.has_rows = true;
            self.blocks.push(Block::Row(row));
        }
    }

    fn end_table(&mut self) {
        self.end_row();
        self.table = None;
    }
}

impl Table {
    /// Adds the cells that reach down into the row's next places.
    fn fill_hanging(&mut self) {
        let Some(row) = &mut self.row else { return };
        while let Some((cell, rows @ 1..)) = self.hanging.get_mut(row.cells.len()) {
            *rows -= 1;
            row.cells.push(cell.clone());
        }
    }
}

fn heading_level(tag: &str) -> Option<usize> {
    tag.strip_prefix('h')?.parse().ok().filter(|level| (1..=6).contains(level))
}
