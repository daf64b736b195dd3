//! The SQL that a file holds, and the way back from it to the file.
//!
//! Everything downstream sees only [`Source::sql`], and its spans are offsets into that. Templates
//! and host languages are dealt with here, by rewriting the text: what is not known becomes a
//! `${variable}`, and a statement with branches is repeated, once for each.

mod calls;
mod choice;
mod context;
mod dinky;
mod edits;
mod fragment;
mod jinja;
mod map;
mod mapped;
mod notes;
mod quoting;
mod variables;
mod zeppelin;

pub use choice::{Branch, Part, push_optional, versions};
pub use context::{ALLOW_MARK, Context};
pub use fragment::{Shape, close, complete, names_hologres};
pub use map::Operand;
pub use mapped::{Mapped, is_computed};
pub use notes::Notes;
pub use quoting::{Call, Chain, Quoting};
pub use variables::Variables;

use crate::{Edit, Span};
use map::Map;
use mapped::Origin;

/// The SQL of one file.
#[derive(Debug, Clone, Default)]
pub struct Source {
    text: String,
    /// Absent where the file is its own SQL.
    map: Option<Box<Map>>,
    kind: FileKind,
    notes: Notes,
}

/// What the SQL stands in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FileKind {
    /// A file of SQL, which may be a template.
    #[default]
    Sql,
    /// A program.
    Host {
        /// What starts a comment in its language.
        comment_opener: &'static str,
    },
    /// Prose with examples.
    Document,
}

impl Source {
    /// A file that is SQL, or a template of it.
    pub fn new(text: String) -> Self {
        Self::with_variables(text, &Variables::new())
    }

    /// The same, with values for some of its variables.
    pub fn with_variables(text: String, variables: &Variables) -> Self {
        let is_template = jinja::may_be_in(&text)
            || dinky::may_be_in(&text)
            || zeppelin::is_in(&text)
            || variables::may_be_in(&text, variables);
        if !is_template {
            return Self { text, ..Self::default() };
        }
        let mut sql = Mapped::default();
        sql.copy(&text, Span::new(0, text.len()), &Quoting::default().into());
        Self::embedded(text, FileKind::Sql, vec![sql], Notes::default(), variables)
    }

    /// A file in which `scripts` were found. Each holds whole statements, and may be a template.
    pub fn embedded(
        text: String,
        kind: FileKind,
        scripts: Vec<Mapped>,
        mut notes: Notes,
        variables: &Variables,
    ) -> Self {
        let mut sql = Mapped::default();
        for script in scripts {
            let script = jinja::render(zeppelin::paragraphs(script), &mut notes);
            sql.append(&variables::fill(dinky::expand(script), variables));
            if kind != FileKind::Sql {
                sql.end_statement();
            }
        }
        for spans in [&mut notes.allow_comments, &mut notes.unread] {
            spans.sort_unstable();
            spans.dedup();
        }
        notes.allow_scopes.sort_unstable();
        let map = Map::new(sql, std::mem::take(&mut notes.operands), &text);
        Self { text, map: Some(Box::new(map)), kind, notes }
    }

    /// The SQL to parse. A part that is not known stands in it as a `${variable}`.
    pub fn sql(&self) -> &str {
        self.map.as_ref().map_or(&self.text, |map| map.sql.text())
    }

    /// The text of the file, which positions count in and edits apply to.
    pub fn original(&self) -> &str {
        &self.text
    }

    /// Where some bytes of the SQL are in the file.
    pub fn to_original(&self, span: Span) -> Span {
        self.map.as_ref().map_or(span, |map| map.sql.to_original(span))
    }

    /// Where a place of the file is in the SQL, if it is in the SQL.
    pub fn to_sql(&self, offset: usize) -> Option<usize> {
        self.map.as_ref().map_or(Some(offset), |map| map.to_sql(offset))
    }

    /// The edits of the file that make these edits of the SQL, if they can be written there.
    ///
    /// Text that the SQL repeats can only be changed in the same way in each place.
    pub fn to_original_edits(&self, edits: &[Edit]) -> Option<Vec<Edit>> {
        match &self.map {
            Some(map) => edits::to_original(map, edits),
            None => Some(edits.to_vec()),
        }
    }

    /// Whether two places lie in different branches of one `{% if %}`, or in the versions of one
    /// statement for different branches.
    pub fn are_exclusive(&self, a: Span, b: Span) -> bool {
        self.branch(a).zip(self.branch(b)).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
    }

    /// Where in the file the `{% if %}` starts that a place lies in, and which branch or version it is.
    pub fn branch(&self, span: Span) -> Option<(usize, usize)> {
        let version = self.map.as_ref()?.sql.piece_at(span.start)?.version?;
        Some((version.choice, version.index))
    }

    /// Whether their statement may run without some of these bytes, in a version that the SQL lacks.
    pub fn is_conditional(&self, span: Span) -> bool {
        self.map.as_ref().is_some_and(|map| map.sql.over(span).any(|piece| piece.is_conditional))
    }

    /// Whether an earlier part of the SQL is made of the same place in the file.
    pub fn is_repeat(&self, span: Span) -> bool {
        self.map.as_ref().is_some_and(|map| map.is_repeat(span.start))
    }

    /// The variable whose value was filled in among these bytes.
    pub fn variable_at(&self, span: Span) -> Option<&str> {
        self.map.as_ref()?.sql.over(span).find_map(|piece| match &piece.origin {
            Origin::Variable(name) => Some(&**name),
            _ => None,
        })
    }

    /// Whether this is prose, in whose examples nothing counts as missing or unfinished.
    pub(crate) fn is_fragment(&self) -> bool {
        self.kind == FileKind::Document
    }

    /// Whether this is a program with SQL in its strings.
    pub(crate) fn is_host(&self) -> bool {
        matches!(self.kind, FileKind::Host { .. })
    }

    /// The comments of the host or the template that hold [`ALLOW_MARK`], as spans of the file.
    pub fn allow_comments(&self) -> &[Span] {
        &self.notes.allow_comments
    }

    /// The part of the file that one of those comments covers, where the host's syntax decides it.
    pub fn allow_scope(&self, comment: Span) -> Option<Span> {
        let scopes = &self.notes.allow_scopes;
        let index = scopes.binary_search_by_key(&comment, |(comment, _)| *comment).ok()?;
        Some(scopes[index].1)
    }

    /// The places of the file that look like Hologres options, and are not in the SQL.
    pub fn unread(&self) -> &[Span] {
        &self.notes.unread
    }

    /// What starts a line comment in the file.
    pub fn comment_opener(&self) -> &str {
        match self.kind {
            FileKind::Host { comment_opener } => comment_opener,
            FileKind::Sql | FileKind::Document => "--",
        }
    }
}
