//! Walks a grid and reads its tables. Whatever looks like an option and is not read is a problem.

use std::borrow::Cow;
use std::collections::HashSet;
use std::{mem, ptr};

use super::grid::{Block, Cell, Kind, Paragraph, Row};
use super::header::{FACTS, Header, Table};
use super::page::{Page, Problems, RetiredKey};
use super::row::RowReader;
use super::scope::{Outline, PLAIN_TITLE, ROW_TITLE};
use super::text::{self, excerpt};
use super::words::{self, Column, Words};

pub(super) fn interpret(
    blocks: &[Block],
    words: &Words,
    language: Option<&str>,
    problems: &mut Problems,
) -> Page {
    let language = language.map_or_else(|| detect_language(blocks, words, problems), str::to_owned);
    let mut walk = Walk {
        words,
        problems,
        page: Page { language, ..Page::default() },
        outline: Outline::default(),
        header: None,
        unread_header: None,
        expects_retired: false,
        replacements: Vec::new(),
    };
    for (index, block) in blocks.iter().enumerate() {
        match block {
            Block::Paragraph(paragraph) => walk.paragraph(paragraph, blocks.get(index + 1)),
            Block::Row(row) => walk.row(row),
        }
    }
    walk.finish()
}

fn detect_language(blocks: &[Block], words: &Words, problems: &mut Problems) -> String {
    let header = blocks.iter().find_map(|block| {
        let Block::Row(row) = block else { return None };
        let names = texts(row);
        (Header::read(&names, words)?.kind == Table::Options).then_some((row.line, names))
    });
    let Some((line, names)) = header else { return String::new() };
    let languages = words.languages_of(&names);
    if languages.len() > 1 {
        let languages = languages.join(" and ");
        problems.gap(line, format!("the header fits {languages} alike; name one with `--lang`"));
    }
    languages.first().copied().unwrap_or_default().to_owned()
}

struct Walk<'a> {
    words: &'a Words,
    problems: &'a mut Problems,
    page: Page,
    outline: Outline,
    /// The header of the table that is being read.
    header: Option<Header>,
    /// The first row of the table that is being passed over. It is reported at most once.
    unread_header: Option<&'a Row>,
    /// The last title announced removed or renamed keys, and no table of them has come.
    expects_retired: bool,
    /// The advice beside each removed key.
    replacements: Vec<Cell>,
}

impl<'a> Walk<'a> {
    fn paragraph(&mut self, paragraph: &Paragraph, next: Option<&Block>) {
        let text = paragraph.text.as_str();
        self.outline.add_paragraph();
        self.refuse_glued(paragraph);
        if let Some(Block::Paragraph(next)) = next
            && self.is_type_and_answer(paragraph, next)
        {
            let problem =
                "this row stands under no header with known words for key, type and required";
            self.problems.error(paragraph.line, format!("{problem}; {}", words::advice()));
        }
        match paragraph.kind {
            Kind::Heading(level) => self.title(level, text),
            _ if !paragraph.is_plain() && !matches!(next, Some(Block::Row(_))) => {}
            _ if text::is_surely_key(text) => self.refuse_unread_retired(paragraph.line),
            _ if text::is_title(text.trim_end_matches(text::COLONS)) => {
                self.title(PLAIN_TITLE, text)
            }
            _ => {}
        }
    }

    fn title(&mut self, level: usize, title: &str) {
        self.outline.add_title(level, title, self.words);
        let keeps_expecting =
            self.expects_retired && level >= PLAIN_TITLE && self.words.scope(title).is_none();
        self.expects_retired = keeps_expecting || self.words.is_retired_title(title);
    }

    fn row(&mut self, row: &'a Row) {
        let own_cells = || row.cells.iter().filter(|cell| !cell.spanned && !cell.is_empty());
        // A row that lost its tabs looks like a further line of the cell above.
        let paragraphs = own_cells().flat_map(|cell| cell.paragraphs.iter());
        paragraphs.filter(|it| it.line > row.line).for_each(|it| self.refuse_glued(it));
        own_cells().for_each(|cell| self.refuse_swallowed(cell));
        let Some(first) = own_cells().next() else { return };
        let names = texts(row);
        if let Some(header) = Header::read(&names, self.words) {
            return self.start_table(row, &names, header);
        }
        if row.opens_table && !self.continues_options(&names) {
            self.header = None;
            self.unread_header = Some(row);
        }
        let is_alone = own_cells().count() == 1;
        match self.header.clone() {
            _ if is_alone && !self.is_bare_key(&first.bare()) => self.lone_cell(row, first),
            Some(header) if header.kind == Table::Options => {
                let row = &*self.read_scope_column(&header, row);
                let reader =
                    RowReader { words: self.words, language: &self.page.language, header: &header };
                self.page.options.extend(reader.option(row, self.outline.scope(), self.problems));
            }
            Some(header) => self.retired(&header, row),
            None => self.refuse_unread(row, &names),
        }
    }

    fn is_bare_key(&self, text: &str) -> bool {
        let is_scope = text.chars().all(char::is_alphabetic) && self.words.scope(text).is_some();
        text::is_surely_key(text) && !is_scope
    }

    /// Takes the row's scope from its own cell, which a text copy has only in a group's first row.
    fn read_scope_column<'r>(&mut self, header: &Header, row: &'r Row) -> Cow<'r, Row> {
        let Some(at) = header.position(Column::Scope) else { return Cow::Borrowed(row) };
        let text = |at: usize| row.cells.get(at).map(Cell::bare).unwrap_or_default();
        if at == 0 && row.cells.len() < header.columns.len() && !text::is_surely_key(&text(1)) {
            let cells = [&[Cell::default()], &row.cells[..]].concat();
            return Cow::Owned(Row { cells, ..*row });
        }
        if !text(at).is_empty() {
            self.outline.set_row_scope(self.words.scope(&text(at)));
        }
        Cow::Borrowed(row)
    }

    /// A row with one cell of its own: a title, or more remarks on the key that spans down to it.
    fn lone_cell(&mut self, row: &Row, cell: &Cell) {
        let key_cell = self.header.as_ref().and_then(|it| row.cells.get(it.key_position()?));
        let is_under_key = key_cell.is_some_and(|it| it.spanned && text::is_key(&it.bare()));
        if !is_under_key && text::is_title(&cell.bare()) {
            self.title(ROW_TITLE, &cell.bare());
        }
        cell.paragraphs
            .iter()
            .filter(|it| it.line <= row.line)
            .for_each(|it| self.refuse_glued(it));
    }

    fn start_table(&mut self, row: &Row, names: &[String], header: Header) {
        let is_complete = FACTS.iter().all(|&column| header.position(column).is_some());
        let mut has_unknown = false;
        for (cell, (name, column)) in row.cells.iter().zip(names.iter().zip(&header.columns)) {
            let (Some(first), None) = (cell.paragraphs.first(), column) else { continue };
            has_unknown = true;
            let problem = format!("unknown header {}; {}", excerpt(name), words::advice());
            if is_complete || header.kind != Table::Options {
                self.problems.gap(first.line, problem);
            } else {
                self.problems.error(first.line, problem);
            }
        }
        if header.kind == Table::Options {
            self.outline.add_table(row.line);
            if !is_complete && !has_unknown {
                let problem = "the table lacks a column for key, type, required or default";
                self.problems.gap(row.line, problem);
            }
        }
        self.expects_retired = false;
        self.unread_header = None;
        self.header = Some(header).filter(|it| it.key_position().is_some());
    }

    /// Whether a table without a header goes on with the last option table.
    fn continues_options(&self, cells: &[String]) -> bool {
        let Some(header) = &self.header else { return false };
        let cell = |column| cells.get(header.position(column)?);
        let signs = [
            cell(Column::Key)
                .is_some_and(|it| text::is_surely_key(it) && self.words.column(it).is_none()),
            cell(Column::Type).is_some_and(|it| self.words.value_type(it).is_some()),
            cell(Column::Required).is_some_and(|it| self.words.answer(it).is_some()),
        ];
        // Two are enough, so that one damaged cell does not cut off the rows below it.
        signs.into_iter().filter(|&sign| sign).count() > 1
    }

    fn retired(&mut self, header: &Header, row: &Row) {
        let cell =
            |at: Option<usize>| at.and_then(|at| row.cells.get(at)).cloned().unwrap_or_default();
        let key = cell(header.key_position()).bare();
        let successor = cell(header.position(Column::NewKey)).bare();
        let line = row.line;
        if !text::is_key(&key) {
            self.problems.error(line, format!("cannot read the row: {} is no key", excerpt(&key)));
        } else if header.kind == Table::Removed {
            if row.cells.len() < header.columns.len() {
                self.problems.lossy(line, format!("the row of `{key}` lacks a cell"));
            }
            self.replacements.push(cell(header.position(Column::Replacement)));
            self.page.removed.push(RetiredKey { line, key, successors: Vec::new() });
        } else if text::is_key(&successor) {
            self.page.renamed.push(RetiredKey { line, key, successors: vec![successor] });
        } else {
            let problem =
                format!("cannot read the new name of `{key}`: {} is no key", excerpt(&successor));
            self.problems.gap(line, problem);
        }
    }

    /// Complains of a table that is passed over although `row` looks like an option.
    fn refuse_unread(&mut self, row: &Row, cells: &[String]) {
        if !cells.iter().any(|cell| text::is_surely_key(cell)) {
            return;
        }
        let is_option = cells.iter().any(|cell| self.words.value_type(cell).is_some())
            && (cells.len() >= 6 || cells.iter().any(|cell| self.words.answer(cell).is_some()));
        if !is_option {
            return self.refuse_unread_retired(row.line);
        }
        let Some(header) = self.unread_header.take() else { return };
        let names = texts(header);
        let unknown = names.iter().filter(|name| self.words.column(name).is_none());
        let unknown: Vec<String> = unknown.take(8).map(|name| excerpt(name)).collect();
        if ptr::eq(header, row) {
            self.problems.lossy(row.line, "this row has no header above it");
        } else if !unknown.is_empty() && text::is_surely_key(&cells[0]) {
            let problem = format!("unknown header {}; {}", unknown.join(", "), words::advice());
            self.problems.error(header.line, problem);
        }
    }

    fn refuse_unread_retired(&mut self, line: usize) {
        if mem::take(&mut self.expects_retired) {
            let problem = "these removed or renamed keys stand under an unknown header";
            self.problems.gap(line, format!("{problem}; {}", words::advice()));
        }
    }

    fn refuse_glued(&mut self, paragraph: &Paragraph) {
        let start = paragraph.text.trim_start_matches(['|', ' ', '`', '"']);
        let starts_with_key = start.starts_with(|it: char| it.is_ascii_lowercase());
        let can_be_row = paragraph.kind != Kind::Code && paragraph.depth == 0;
        if starts_with_key && can_be_row && self.words.has_glued_cells(start) {
            let symptom = format!(
                "the cells of {} are glued together, with no tab or border",
                excerpt(start)
            );
            self.problems.lossy(paragraph.line, symptom);
        } else if paragraph.kind != Kind::Code && self.holds_pipe_row(&paragraph.text) {
            let problem = format!("the row at {} stands outside any table", excerpt(start));
            self.problems
                .error(paragraph.line, format!("{problem}; save the page again, best as HTML"));
        }
    }

    /// Refuses a cell that holds later rows, as it does after a `<table>` that is never closed.
    fn refuse_swallowed(&mut self, cell: &Cell) {
        let mut pairs = cell.paragraphs.windows(2);
        if let Some(pair) = pairs.find(|pair| self.is_type_and_answer(&pair[0], &pair[1])) {
            let problem = "this row stands inside another's cell; look above for an unclosed tag";
            self.problems.error(pair[0].line, problem);
        }
    }

    fn is_type_and_answer(&self, first: &Paragraph, second: &Paragraph) -> bool {
        first.is_plain()
            && self.words.value_type(&first.text).is_some()
            && self.words.answer(&second.text).is_some()
    }

    fn holds_pipe_row(&self, text: &str) -> bool {
        let cells = || text.split('|').map(|cell| cell.trim_matches([' ', '`']));
        cells().count() > FACTS.len()
            && cells().any(|cell| self.words.value_type(cell).is_some())
            && cells().any(|cell| self.words.answer(cell).is_some())
    }

    fn finish(mut self) -> Page {
        self.outline.count_tables(&mut self.page.options, self.problems);
        let keys: HashSet<&str> = self.page.options.iter().map(|it| it.key.as_str()).collect();
        for (removed, advice) in self.page.removed.iter_mut().zip(&self.replacements) {
            removed.successors = named_keys(&advice.text(), &keys);
        }
        self.page
    }
}

/// The `keys` that `advice` names. One that is also an everyday word must be in code font or alone.
fn named_keys(advice: &str, keys: &HashSet<&str>) -> Vec<String> {
    let is_border = |it: char| !it.is_ascii_alphanumeric() && !"._-".contains(it);
    let mut seen = HashSet::new();
    let mut named = Vec::new();
    for piece in advice.split('`') {
        for word in piece.split(is_border).map(|word| word.trim_end_matches('.')) {
            let is_everyday = word.chars().all(|it| it.is_ascii_lowercase());
            if keys.contains(word) && (!is_everyday || word == piece) && seen.insert(word) {
                named.push(word.to_owned());
            }
        }
    }
    named
}

fn texts(row: &Row) -> Vec<String> {
    row.cells.iter().map(|cell| if cell.spanned { String::new() } else { cell.bare() }).collect()
}
