//! The state that the functions of the grammar share.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::list::{ListSyntax, read_list};
use super::{
    Cursor, Ident, Ignored, LayerKind, OptionList, Options, Problem, Script, Slip, TokenKind,
};
use crate::Span;

/// How deep queries may nest.
pub const MOST_DEPTH: usize = 100;

/// How many statements, queries, columns and options one file may have.
pub const MOST_PARTS: usize = 2_000_000;

pub(super) struct Parser<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) script: Script<'a>,
    /// How many queries are open.
    pub(super) depth: usize,
    /// The common table expressions in scope: for each name, the innermost last.
    pub(super) common_tables: BTreeMap<Cow<'a, str>, Vec<(usize, Vec<Ident<'a>>)>>,
    /// The table named last in this statement.
    pub(super) last_table: Option<usize>,
    /// Hints without effect that wait for the next table.
    pub(super) strays: Vec<usize>,
    /// How many comments have been searched for hints.
    pub(super) comments_seen: usize,
    /// Whether a part of this statement was not understood.
    pub(super) has_gaps: bool,
    parts: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            cursor: Cursor::new(text, 0),
            script: Script::default(),
            depth: 0,
            common_tables: BTreeMap::new(),
            last_table: None,
            strays: Vec::new(),
            comments_seen: 0,
            has_gaps: false,
            parts: 0,
        }
    }

    /// Counts parts of the tree, and gives the rest of the text up once there are too many.
    pub(super) fn count(&mut self, parts: usize) {
        self.parts += parts;
        if self.parts > MOST_PARTS {
            self.give_up(Slip::TooLarge);
        }
    }

    pub(super) fn give_up(&mut self, slip: Slip) {
        if !self.cursor.at(TokenKind::End) {
            self.script.problems.push(Problem { slip, span: self.cursor.token.span });
            self.cursor.jump_to(self.cursor.text.len());
        }
        self.has_gaps = true;
    }

    pub(super) fn add_list(&mut self, kind: LayerKind, options: Options<'a>) -> usize {
        self.count(1 + options.entries.len() + options.problems.len());
        self.script.lists.push(OptionList { kind, options });
        self.script.lists.len() - 1
    }

    /// Reads `KEYWORD (…)` if it comes next.
    pub(super) fn list_after(&mut self, keyword: &str, syntax: ListSyntax) -> Option<Options<'a>> {
        if !self.cursor.at_keyword(keyword) || self.cursor.next_kind() != TokenKind::Open {
            return None;
        }
        self.cursor.bump();
        Some(read_list(&mut self.cursor, syntax))
    }

    /// Reads options that lack the keyword or the parenthesis of `WITH (`.
    pub(super) fn list_without_with(&mut self) -> Option<Options<'a>> {
        let may_open = self.cursor.at(TokenKind::Open) || self.cursor.at_keyword("WITH");
        (may_open && self.cursor.is_before_pair()).then(|| {
            let mut options = read_list(&mut self.cursor, ListSyntax::Pairs);
            options.problems.push(Problem { slip: Slip::NoWith, span: options.open });
            options
        })
    }

    /// Reads a `WITH (…)` that stands where none is expected, and tells whether there was one.
    pub(super) fn stray_list(&mut self) -> bool {
        let Some(mut options) = self.list_after("WITH", ListSyntax::Pairs) else { return false };
        options.problems.push(Problem { slip: Slip::StrayList, span: options.open });
        self.add_list(LayerKind::Ignored(Ignored::Misplaced), options);
        self.has_gaps = true;
        true
    }

    /// Passes a pair of parentheses and all in it, if one opens here.
    pub(super) fn parentheses(&mut self) -> Span {
        let start = self.cursor.token.span.start;
        let mut depth = usize::from(self.cursor.eat(TokenKind::Open));
        while depth > 0 && !self.cursor.at_statement_end() && !self.cursor.at_with_clause() {
            match self.cursor.bump().kind {
                TokenKind::Open => depth += 1,
                TokenKind::Close => depth -= 1,
                _ => {}
            }
        }
        self.cursor.since(start)
    }

    pub(super) fn finish(self) -> Script<'a> {
        let Self { cursor, mut script, .. } = self;
        script.comments = cursor.comments;
        let mut lists = script.lists.iter().map(|list| list.options.span()).peekable();
        for token in cursor.unclosed {
            let start = token.span.start;
            while lists.next_if(|list| list.end <= start).is_some() {}
            if !lists.peek().is_some_and(|list| list.contains(start)) {
                script.problems.push(match token.kind {
                    TokenKind::UnclosedString => {
                        Problem { slip: Slip::UnclosedQuote, span: token.span }
                    }
                    _ => Problem { slip: Slip::UnclosedComment, span: Span::new(start, start + 2) },
                });
            }
        }
        script
    }
}

/// The options of a CREATE statement that has no WITH clause, which would go at `offset`.
pub(super) fn unwritten<'a>(offset: usize) -> Options<'a> {
    let place = Span::new(offset, offset);
    Options { open: place, close: place, ..Options::default() }
}
