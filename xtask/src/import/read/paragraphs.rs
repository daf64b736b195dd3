//! Finds the tables that were saved as one paragraph after another, and puts their rows together.
//!
//! A cell can span many paragraphs and the last can be absent, so counting is of no use. In an
//! option table a type beside a yes or no marks each row, and the other cells are found from there.

use std::mem;

use super::lists;
use crate::import::grid::{Block, Cell, Kind, Paragraph, Row};
use crate::import::header::{self, FACTS, Header, Table};
use crate::import::page::Problems;
use crate::import::text::{self, COLONS, excerpt};
use crate::import::words::{Column, Words};

pub(super) fn rebuild_tables(
    blocks: Vec<Block>,
    words: &Words,
    problems: &mut Problems,
) -> Vec<Block> {
    let mut rebuilder = Rebuilder { words, problems, blocks: Vec::new() };
    let mut run = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(it) if !matches!(it.kind, Kind::Heading(_)) => run.push(it),
            border => {
                rebuilder.add_run(mem::take(&mut run));
                rebuilder.blocks.push(border);
            }
        }
    }
    rebuilder.add_run(run);
    rebuilder.blocks
}

struct Rebuilder<'a> {
    words: &'a Words,
    problems: &'a mut Problems,
    blocks: Vec<Block>,
}

impl Rebuilder<'_> {
    fn add_run(&mut self, mut run: Vec<Paragraph>) {
        lists::lift_tables(&mut run, self.words);
        let mut run = &run[..];
        let mut open: Option<Header> = None;
        loop {
            let next = (0..run.len()).find_map(|at| self.header(run, at));
            let (body, rest) = run.split_at(next.as_ref().map_or(run.len(), |it| it.0));
            let used = match &open {
                Some(header) if header.kind == Table::Options => self.add_options(header, body),
                Some(header) => self.add_retired(header, body),
                None => 0,
            };
            self.blocks.extend(body[used..].iter().cloned().map(Block::Paragraph));
            let Some((_, header)) = next else { return };
            let (names, rest) = rest.split_at(header.columns.len());
            let cells = names.chunks(1).map(Cell::new).collect();
            self.blocks.push(Block::Row(Row { line: names[0].line, opens_table: true, cells }));
            (open, run) = (Some(header), rest);
        }
    }

    /// The header at `start`, and where it really starts if its first word is unknown.
    fn header(&self, run: &[Paragraph], start: usize) -> Option<(usize, Header)> {
        let first = run[start].bare();
        let first_column = self.words.column(first)?;
        if !is_prose(Some(first_column))
            && first_column != Column::OldKey
            && !FACTS.contains(&first_column)
        {
            return None;
        }
        let is_name = |it: &&Paragraph| {
            it.is_plain()
                && text::is_title(it.bare())
                && (!text::is_surely_key(it.bare()) || text::is_surely_key(first))
        };
        let candidates = run[start..].iter().take(header::MAX_CELLS).take_while(is_name);
        let mut names: Vec<&str> = candidates.map(Paragraph::bare).collect();
        let columns: Vec<_> = names.iter().map(|name| self.words.column(name)).collect();
        // A title such as "Parameters" can stand right above the header.
        if columns.get(1) == Some(&Some(first_column)) {
            return None;
        }
        // A header that starts with the key reaches to the first key, so it can hold unknown words.
        let starts_with_key = matches!(first_column, Column::Key | Column::OldKey);
        let next = run.get(start + names.len());
        if !starts_with_key || !next.is_some_and(|it| text::is_surely_key(it.bare())) {
            let is_new =
                |&at: &usize| columns[at].is_some() && !columns[..at].contains(&columns[at]);
            names.truncate((0..names.len()).take_while(is_new).count());
        }
        // The title of the first rows stands between the header and the first key.
        names.pop_if(|name| self.words.column(name).is_none() && self.words.scope(name).is_some());
        let mut header = Header::read(&names, self.words)?;
        if header.key_position().is_some() || start == 0 {
            return Some((start, header));
        }
        header.columns.insert(0, None);
        Some((start - 1, header))
    }

    /// Adds the rows of an option table, and returns how many paragraphs they take.
    fn add_options(&mut self, header: &Header, body: &[Paragraph]) -> usize {
        let Some((type_at, required_at)) = mark_columns(header) else {
            return self.add_by_counting(header, body);
        };
        let marked = type_at.min(required_at)..type_at.max(required_at) + 1;
        let (earlier_columns, later_columns) =
            (&header.columns[..marked.start], &header.columns[marked.end..]);
        let needed = later_columns.iter().filter(|&&it| it != Some(Column::Remarks)).count();
        let rows = self.find_rows(header, body, [type_at, required_at], needed);

        let mut used = rows.first().map_or(0, |row| row.0);
        self.refuse_strays(&body[..used], 0);
        // A title between rows looks like a remark, so it counts only if the first row has one too.
        let has_titles = used > 0 && self.is_section_title(&body[used - 1]);
        self.blocks.extend(body[..used].iter().cloned().map(Block::Paragraph));
        for (index, &(key, mark)) in rows.iter().enumerate() {
            let after = mark + marked.len();
            let next = rows.get(index + 1).map(|next| next.0);
            used = next.unwrap_or_else(|| self.end_of_table(body, after + needed));
            let title = body.get(after + needed..used).and_then(<[_]>::last).filter(|it| {
                has_titles && self.is_section_title(it) && self.words.scope(&it.text).is_some()
            });
            let later = &body[after..used - usize::from(title.is_some())];
            let mut cells = split(earlier_columns, &body[key..mark]);
            cells.extend(body[mark..after].chunks(1).map(Cell::new));
            cells.extend(split(later_columns, later));
            self.refuse_strays(&body[key..mark], earlier_columns.len());
            self.refuse_strays(later, needed);
            self.blocks.push(Block::Row(Row { line: body[key].line, opens_table: false, cells }));
            self.blocks.extend(title.cloned().map(Block::Paragraph));
        }
        used
    }

    /// Where each row has its key, and its mark: the pair of a type and a yes or no.
    /// At least `needed` paragraphs follow a mark.
    fn find_rows(
        &mut self,
        header: &Header,
        body: &[Paragraph],
        [type_at, required_at]: [usize; 2],
        needed: usize,
    ) -> Vec<(usize, usize)> {
        let (words, first_mark) = (self.words, type_at.min(required_at));
        let word = |at: usize| body.get(at).filter(|it| it.is_plain()).map(Paragraph::bare);
        let is_key = |at: usize| word(at).is_some_and(text::is_surely_key);
        let is_mark = |at: usize| {
            let cell = |column: usize| word(at + column - first_mark).unwrap_or_default();
            let (name, answer) = (cell(type_at), cell(required_at));
            // With its key in place, a row may have an unknown type or an answer with a condition.
            let has_key = at.checked_sub(first_mark).is_some_and(is_key);
            match (words.value_type(name), words.answer(answer)) {
                (Some(_), Some(_)) => true,
                (Some(_), None) => has_key && words.starts_with_answer(answer),
                (None, Some(_)) => {
                    has_key && text::is_title(name) && answer.parse::<bool>().is_err()
                }
                (None, None) => false,
            }
        };
        let has_prose_first = header.columns[..first_mark].iter().any(|&it| is_prose(it));
        let mut rows = Vec::new();
        let (mut free, mut taken) = (0, 0);
        for (mark, paragraph) in body.iter().enumerate() {
            if mark < free || !is_mark(mark) {
                continue;
            }
            let end = (mark + 1).saturating_sub(first_mark);
            let start = if has_prose_first { free } else { free.max(end.saturating_sub(1)) };
            // A key in capitals is known by its place alone.
            let capitalised = (start..end).next_back().filter(|&at| {
                word(at).is_some_and(|it| text::is_key(it) && !words.is_no_remark(it))
            });
            let key = (start.max(taken)..end).rfind(|&at| is_key(at)).or(capitalised);
            match key.or_else(|| (start..end).rfind(|&at| is_key(at))) {
                Some(key) => rows.push((key, mark)),
                None => self.problems.lossy(paragraph.line, "this row has no key or lacks a cell"),
            }
            free = mark + type_at.abs_diff(required_at) + 1;
            taken = free + needed;
        }
        rows
    }

    /// Adds rows of one paragraph a cell, which is all that can be read where nothing marks a row.
    fn add_by_counting(&mut self, header: &Header, body: &[Paragraph]) -> usize {
        let fits = |(column, cell): (&Option<Column>, &Paragraph)| match column {
            Some(Column::Key) => text::is_surely_key(cell.bare()),
            Some(Column::Type) => self.words.value_type(cell.bare()).is_some(),
            Some(Column::Required) => self.words.answer(cell.bare()).is_some(),
            _ => true,
        };
        let width = header.columns.len();
        let is_row = |row: &[Paragraph]| header.columns.iter().zip(row).all(fits);
        let mut used = 0;
        loop {
            let skipped = body[used..].windows(width).position(is_row);
            let end = skipped.map_or(body.len(), |it| used + it);
            // Rows go on below a damaged one, so that `--print` shows them.
            let is_damaged = header.key_position().is_some()
                && end > used
                && self.refuse_strays(&body[used..body.len().min(end + 1)], 0);
            if skipped.is_none() || end > used && !is_damaged {
                return used;
            }
            let cells = body[end..end + width].chunks(1).map(Cell::new).collect();
            self.blocks.push(Block::Row(Row { line: body[end].line, opens_table: false, cells }));
            used = end + width;
        }
    }

    /// Adds the rows of removed or renamed keys, and returns how many paragraphs they take.
    fn add_retired(&mut self, header: &Header, body: &[Paragraph]) -> usize {
        let is_key = |it: &Paragraph| it.is_plain() && text::is_surely_key(it.bare());
        let mut start = 0;
        while body.get(start).is_some_and(is_key) {
            let mut end = body.len().min(start + header.columns.len());
            while body.get(end).is_some_and(|it| !is_key(it) && !self.is_section_title(it)) {
                end += 1;
            }
            let cells = split(&header.columns, &body[start..end]);
            self.blocks.push(Block::Row(Row { line: body[start].line, opens_table: false, cells }));
            start = end;
        }
        start
    }

    /// Where the last row ends: at the first title from `earliest` on.
    fn end_of_table(&self, body: &[Paragraph], earliest: usize) -> usize {
        let is_end =
            |&at: &usize| self.is_section_title(&body[at]) && !body[at - 1].text.ends_with(COLONS);
        (earliest..body.len()).find(is_end).unwrap_or(body.len())
    }

    fn is_section_title(&self, paragraph: &Paragraph) -> bool {
        let text = paragraph.text.as_str();
        paragraph.is_plain()
            && text::is_title(text)
            && !text::is_surely_key(text)
            && !self.words.is_callout(text)
            && !self.words.is_no_remark(text)
    }

    /// Refuses the remains of a damaged row among the paragraphs from `first` on, which would
    /// otherwise pass for its neighbour's remarks. Returns whether there are any.
    fn refuse_strays(&mut self, paragraphs: &[Paragraph], first: usize) -> bool {
        let is_stray = |&at: &usize| {
            let text = paragraphs[at].text.as_str();
            let is_example = at > 0 && paragraphs[at - 1].text.ends_with(COLONS);
            let is_fact =
                self.words.value_type(text).is_some() || self.words.answer(text).is_some();
            let is_key = text::is_surely_key(text) && !is_example;
            paragraphs[at].is_plain() && (is_key || is_fact && !text.ends_with(['.', '。', ':']))
        };
        let stray = (first..paragraphs.len()).find(is_stray).map(|at| &paragraphs[at]);
        if let Some(stray) = stray {
            let problem = format!(
                "cannot read the row at {}: it needs a key, a known type, and a yes or no",
                excerpt(&stray.text)
            );
            self.problems.error(stray.line, problem);
        }
        stray.is_some()
    }
}

/// The columns of type and required, if they come after the key with no prose between them.
fn mark_columns(header: &Header) -> Option<(usize, usize)> {
    let (type_at, required_at) =
        (header.position(Column::Type)?, header.position(Column::Required)?);
    let between = &header.columns[type_at.min(required_at)..type_at.max(required_at)];
    let is_marked = header.key_position() == Some(0) && !between.iter().any(|&it| is_prose(it));
    is_marked.then_some((type_at, required_at))
}

fn is_prose(column: Option<Column>) -> bool {
    matches!(column, Some(Column::Description | Column::Remarks | Column::Replacement))
}

/// Gives each column one paragraph or one list, and the rest to the last column of prose.
fn split(columns: &[Option<Column>], mut paragraphs: &[Paragraph]) -> Vec<Cell> {
    let widest = columns.iter().rposition(|&it| is_prose(it));
    let mut cells = Vec::new();
    for index in 0..columns.len() {
        let Some(first) = paragraphs.first() else { break };
        let later = columns.len() - index - 1;
        let length = if later == 0 || widest == Some(index) {
            paragraphs.len().saturating_sub(later).max(1)
        } else if first.kind == Kind::Item {
            paragraphs.iter().take_while(|it| it.depth > 0).count()
        } else {
            1
        };
        let (cell, rest) = paragraphs.split_at(length);
        cells.push(Cell::new(cell));
        paragraphs = rest;
    }
    cells
}
