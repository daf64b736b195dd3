//! What a text is parsed into. Everything is in written order, unless it says otherwise.

use std::ops::Range;

use super::{Ident, Literal, Name, Options, Problem};
use crate::Span;

/// One text.
#[derive(Debug, Default)]
pub struct Script<'a> {
    /// The statements.
    pub statements: Vec<Statement<'a>>,
    /// The option lists, which statements name by index.
    pub lists: Vec<OptionList<'a>>,
    /// The places where a query or a write names a table or a view.
    pub tables: Vec<TableRef<'a>>,
    /// The queries. Each comes after the subqueries and common table expressions that it reads.
    pub queries: Vec<Query<'a>>,
    /// The comments.
    pub comments: Vec<Span>,
    /// What is wrong outside any list: quotes and comments that never close, and limits.
    pub problems: Vec<Problem>,
}

/// One statement, without its semicolon.
#[derive(Debug)]
pub struct Statement<'a> {
    /// Where it is.
    pub span: Span,
    /// What it does.
    pub kind: StatementKind<'a>,
    /// Its queries, among the script's.
    pub queries: Range<usize>,
    /// Whether a part of it was not understood, or a `${variable}` stands for a clause.
    pub has_gaps: bool,
}

/// What a statement does. A list, a table or a query is an index into the [`Script`].
#[derive(Debug)]
#[expect(missing_docs, reason = "the fields are the parts of the statement")]
pub enum StatementKind<'a> {
    /// `CREATE TABLE`, of any kind.
    CreateTable(Box<CreateTable<'a>>),
    /// `CREATE VIEW` or `ALTER VIEW … AS`.
    DefineView(Box<View<'a>>),
    /// `CREATE CATALOG`.
    CreateCatalog { name: Name<'a>, list: usize },
    /// `CREATE DATABASE … AS DATABASE`.
    CopyDatabase { name: Name<'a>, list: usize },
    /// `ALTER CATALOG`, with SET or RESET.
    AlterCatalog { name: Name<'a>, list: usize },
    /// `ALTER TABLE`, or the renaming of a view.
    Alter { name: Name<'a>, change: Box<Change<'a>> },
    /// `DROP TABLE` or `DROP VIEW`.
    Drop { name: Name<'a>, is_temporary: bool },
    /// `USE CATALOG`.
    UseCatalog(Name<'a>),
    /// `USE`.
    UseDatabase(Name<'a>),
    /// `SET`, with or without quotes.
    Set(Box<[Literal<'a>; 2]>),
    /// A statement that changes a table's rows.
    Write(Write<'a>),
    /// A query on its own.
    Query(usize),
    /// A `${variable}` in place of a statement.
    Variable,
    /// SQL that says nothing about tables.
    Other,
    /// Text that does not start as any SQL does.
    Unknown,
}

/// `CREATE TABLE`.
#[derive(Debug)]
pub struct CreateTable<'a> {
    /// The table.
    pub name: Name<'a>,
    /// Whether it is TEMPORARY.
    pub is_temporary: bool,
    /// Whether an existing table of that name is left as it is.
    pub if_not_exists: bool,
    /// What its parentheses hold, if it has any.
    pub columns: Option<Columns<'a>>,
    /// The columns after `PARTITIONED BY`.
    pub partitioned_by: Vec<Ident<'a>>,
    /// Its WITH clause, which has empty spans where it is not written.
    pub list: usize,
    /// Further lists, which Flink rejects.
    pub misplaced: Vec<usize>,
    /// Its LIKE clause.
    pub like: Option<Like<'a>>,
    /// The query after AS.
    pub query: Option<usize>,
}

/// The columns and constraints of a CREATE or an ALTER.
#[derive(Debug, Default)]
pub struct Columns<'a> {
    /// The columns.
    pub columns: Vec<Column<'a>>,
    /// The columns of the primary key; none if there is no key.
    pub key: Vec<Ident<'a>>,
    /// The column that has a watermark.
    pub watermark: Option<Ident<'a>>,
    /// Whether there may be more: a part is unreadable, or a `${variable}` stands for it.
    pub has_gaps: bool,
}

/// One column of a table.
#[derive(Debug)]
pub struct Column<'a> {
    /// Its name.
    pub name: Ident<'a>,
    /// Where its values come from.
    pub kind: ColumnKind<'a>,
    /// Its type as written, without a closing `NOT NULL`; of a computed column, the expression.
    pub definition: &'a str,
    /// Where that is.
    pub definition_span: Span,
}

/// Where a column's values come from.
#[derive(Debug)]
pub enum ColumnKind<'a> {
    /// The connector reads and writes them.
    Physical,
    /// An expression.
    Computed,
    /// The connector's metadata.
    Metadata {
        /// The key after FROM. Without one, the column's name is the key.
        key: Option<Box<Literal<'a>>>,
        /// Whether it is VIRTUAL, and so never written.
        is_virtual: bool,
    },
}

/// `LIKE other (…)`.
#[derive(Debug)]
pub struct Like<'a> {
    /// The other table.
    pub name: Name<'a>,
    /// What becomes of its options.
    pub options: Merging,
    /// What becomes of its primary key.
    pub constraints: Merging,
    /// What becomes of its watermark.
    pub watermarks: Merging,
    /// What becomes of its computed columns.
    pub generated: Merging,
    /// What becomes of its metadata columns.
    pub metadata: Merging,
    /// What becomes of its partition columns.
    pub partitions: Merging,
}

/// How LIKE treats one feature of the other table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Merging {
    /// It is inherited, and may not be set again.
    Including,
    /// It is not inherited.
    Excluding,
    /// It is inherited unless it is set again.
    Overwriting,
}

/// A view.
#[derive(Debug)]
pub struct View<'a> {
    /// Its name.
    pub name: Name<'a>,
    /// Whether it is TEMPORARY.
    pub is_temporary: bool,
    /// Whether an existing view of that name is left as it is.
    pub if_not_exists: bool,
    /// The names that it gives its columns, if it does.
    pub columns: Vec<Ident<'a>>,
    /// Its query.
    pub query: usize,
}

/// What an ALTER does.
#[derive(Debug)]
pub enum Change<'a> {
    /// SET or RESET, with this list.
    Options(usize),
    /// `RENAME TO`.
    Rename(Name<'a>),
    /// `RENAME old TO new`.
    RenameColumn(Ident<'a>, Ident<'a>),
    /// ADD or MODIFY.
    Columns(Columns<'a>),
    /// `DROP a` or `DROP (a, b)`.
    DropColumns(Vec<Ident<'a>>),
    /// `DROP PRIMARY KEY` or `DROP CONSTRAINT`.
    DropKey,
    /// `DROP WATERMARK`.
    DropWatermark,
}

/// An INSERT, UPDATE, DELETE or TRUNCATE.
#[derive(Debug)]
pub struct Write<'a> {
    /// The table, among the script's.
    pub table: usize,
    /// The column list and the static partition columns; empty without a column list.
    pub columns: Vec<Ident<'a>>,
    /// What is inserted; none for the other statements.
    pub query: Option<usize>,
}

/// An option list in its place.
#[derive(Debug)]
pub struct OptionList<'a> {
    /// The clause that it is in.
    pub kind: LayerKind,
    /// What is written.
    pub options: Options<'a>,
}

/// The clauses that hold options.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    /// `CREATE … WITH (…)`, of any object.
    Create,
    /// `ALTER … SET (…)`.
    Set,
    /// `ALTER … RESET (…)`, whose keys are taken away.
    Reset,
    /// `/*+ OPTIONS(…) */` right after a table's name.
    Hint,
    /// A list that never reaches a connector.
    Ignored(Ignored),
}

/// Why a list never reaches a connector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ignored {
    /// `/* +OPTIONS(…) */` is a comment.
    Comment,
    /// Of `OPTIONS(…), OPTIONS(…)` only the first counts.
    SecondHint,
    /// A hint after SELECT belongs to no table.
    AfterSelect,
    /// A view takes no options.
    OnView,
    /// Flink rejects a list in this place; the list's problems say why.
    Misplaced,
    /// The properties of a plain database.
    Properties,
}

/// A place where a table or a view is named.
#[derive(Debug)]
pub struct TableRef<'a> {
    /// The name.
    pub name: Name<'a>,
    /// The hint that takes effect.
    pub hint: Option<usize>,
    /// The hints that take no effect, and were most likely meant for this table.
    pub strays: Vec<usize>,
}

/// A query, a subquery or one side of a set operation.
#[derive(Debug)]
pub struct Query<'a> {
    /// Where it is.
    pub span: Span,
    /// Where its rows come from.
    pub body: Body<'a>,
    /// What follows `ORDER BY`.
    pub order_by: Option<Span>,
    /// The LIMIT, OFFSET or FETCH clause.
    pub limit: Option<Span>,
    /// The queries inside its expressions and its functions' arguments.
    pub subqueries: Vec<usize>,
}

/// Where a query's rows come from.
#[derive(Debug)]
pub enum Body<'a> {
    /// A SELECT. `TABLE t` and a query or join in parentheses are read as `SELECT *` of that.
    Select(Box<Select<'a>>),
    /// A first query, and those that are combined with it.
    Set(usize, Vec<(SetOperator, usize)>),
    /// `VALUES`.
    Values,
    /// Something that was not understood.
    Unknown,
}

/// How two queries are combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SetOperator {
    /// `UNION ALL`.
    UnionAll,
    /// `UNION`.
    Union,
    /// `INTERSECT`, with or without ALL.
    Intersect,
    /// `EXCEPT`, with or without ALL.
    Except,
}

/// One SELECT. Each clause is the text after its keywords.
#[derive(Debug, Default)]
pub struct Select<'a> {
    /// Whether it is `SELECT DISTINCT`.
    pub is_distinct: bool,
    /// What is selected; none where the `SELECT *` is only implied.
    pub items: Option<Span>,
    /// What it reads.
    pub from: Vec<Input<'a>>,
    /// WHERE.
    pub filter: Option<Span>,
    /// GROUP BY.
    pub group_by: Option<Span>,
    /// HAVING.
    pub having: Option<Span>,
    /// WINDOW.
    pub windows: Option<Span>,
    /// QUALIFY.
    pub qualify: Option<Span>,
}

/// One thing in a FROM clause.
#[derive(Debug)]
pub struct Input<'a> {
    /// How it is joined to those before it.
    pub join: Join,
    /// What it is.
    pub rows: Rows<'a>,
    /// Whether LATERAL comes before it.
    pub is_lateral: bool,
    /// The time after `FOR SYSTEM_TIME AS OF`.
    pub as_of: Option<Span>,
    /// The parentheses after MATCH_RECOGNIZE.
    pub pattern: Option<Span>,
    /// Its alias, or the name of its common table expression.
    pub alias: Option<Ident<'a>>,
    /// The names that the alias or the common table expression gives its columns.
    pub columns: Vec<Ident<'a>>,
    /// The condition after ON.
    pub on: Option<Span>,
    /// The columns after USING.
    pub using: Vec<Ident<'a>>,
}

/// How an input is joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Join {
    /// It is the first input.
    First,
    /// A comma, `JOIN`, `INNER JOIN` or `CROSS JOIN`.
    Inner,
    /// `LEFT JOIN`.
    Left,
    /// `RIGHT JOIN`.
    Right,
    /// `FULL JOIN`.
    Full,
}

/// What an input is.
#[derive(Debug)]
pub enum Rows<'a> {
    /// A table or a view, among the script's.
    Table(usize),
    /// A subquery or a common table expression.
    Query(usize),
    /// A table function, such as TUMBLE or UNNEST.
    Function {
        /// Its name.
        name: Name<'a>,
        /// What its parentheses hold.
        arguments: Span,
        /// The first `TABLE t` or subquery among them.
        table: Option<usize>,
    },
    /// Something that was not understood.
    Unknown,
}

impl Script<'_> {
    /// Whether it runs any query, and so is a job rather than a file of definitions.
    pub fn has_query(&self) -> bool {
        self.statements.iter().any(|statement| match &statement.kind {
            StatementKind::CreateTable(table) => table.query.is_some(),
            StatementKind::Write(_) | StatementKind::Query(_) => true,
            StatementKind::CopyDatabase { .. } => true,
            _ => false,
        })
    }

    /// The statement that holds `offset`, or else the last one before it.
    pub fn statement_at(&self, offset: usize) -> Option<&Statement<'_>> {
        self.statements[..self.statements.partition_point(|it| it.span.start <= offset)].last()
    }
}

impl<'a> Query<'a> {
    /// What it reads in its FROM clause.
    pub fn inputs(&self) -> &[Input<'a>] {
        match &self.body {
            Body::Select(select) => &select.from,
            _ => &[],
        }
    }
}

impl Input<'_> {
    pub(super) fn new(join: Join) -> Self {
        Self {
            join,
            rows: Rows::Unknown,
            is_lateral: false,
            as_of: None,
            pattern: None,
            alias: None,
            columns: Vec::new(),
            on: None,
            using: Vec::new(),
        }
    }
}
