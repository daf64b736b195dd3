//! What the scanner learns about a job: its tables and catalogs, their lists, and their uses.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use hologres_core::Roles;

use crate::{Options, Problem, Span};

/// One SQL text, scanned. Everything is in written order.
#[derive(Debug, Default)]
pub struct Job<'a> {
    /// The text itself.
    pub text: &'a str,
    /// The tables, catalogs and databases that the text defines or names.
    pub objects: Vec<Object<'a>>,
    /// The option lists. A list comes after the one that it builds on.
    pub lists: Vec<List<'a>>,
    /// Each place where a table is read or written.
    pub uses: Vec<Use>,
    /// The statements, without their semicolons.
    pub statements: Vec<Span>,
    /// The comments.
    pub comments: Vec<Span>,
    /// Quotes and comments outside any list that are never closed.
    pub problems: Vec<Problem>,
    /// Whether a `${variable}` stands for a table's name or a query, so that any table may have
    /// roles that cannot be seen.
    pub has_hidden_uses: bool,
}

/// The index of an [`Object`] in its [`Job`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub usize);

/// The index of a [`List`] in its [`Job`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ListId(pub usize);

/// Something that has options.
#[derive(Debug, Clone)]
pub struct Object<'a> {
    /// What it is.
    pub kind: ObjectKind,
    /// Its name as first written, without backticks: `orders` or `wh.shop.orders`.
    pub name: Cow<'a, str>,
    /// Where that name is.
    pub name_span: Span,
    /// The list of its CREATE statement; none if it is defined elsewhere.
    pub definition: Option<ListId>,
    /// Its last list that is not a hint: the definition or the last ALTER.
    pub latest: Option<ListId>,
    /// Its connector at the end of the job.
    pub connector: Connector,
    /// The catalog that holds it; none for a temporary table and in a built-in catalog.
    pub catalog: Option<ObjectId>,
    /// Whether it is a TEMPORARY table, which no other job can use.
    pub is_temporary: bool,
    /// The table whose options it inherits through LIKE.
    pub like: Option<ObjectId>,
    /// The roles of all its uses together.
    pub roles: Roles,
    /// Whether it has a primary key; none where the text does not show its columns.
    pub primary_key: Option<bool>,
    /// Whether a column is a `TIMESTAMP_LTZ` or a `TIMESTAMP WITH LOCAL TIME ZONE`.
    pub has_zoned_timestamp: bool,
    pub(crate) has_watermark: bool,
}

impl Object<'_> {
    /// Whether `name` is its name, or that name without its catalog or database.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

/// The kinds of [`Object`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ObjectKind {
    /// A table.
    Table,
    /// A catalog, whose options are defaults for its tables.
    Catalog,
    /// The target of `CREATE DATABASE … AS DATABASE`.
    Database,
}

impl ObjectKind {
    /// The key that names the connector of such an object.
    pub fn connector_key(self) -> &'static str {
        match self {
            Self::Catalog => "type",
            Self::Table | Self::Database => "connector",
        }
    }
}

/// One layer of options.
#[derive(Debug, Clone)]
pub struct List<'a> {
    /// The clause that it is in.
    pub kind: LayerKind,
    /// Whose options these are; none for a hint that names no table.
    pub object: Option<ObjectId>,
    /// The options that it is laid over.
    pub base: Base,
    /// The connector in effect with this layer on.
    pub connector: Connector,
    /// What is written. A CREATE without WITH has empty spans, at the place for that clause.
    pub options: Options<'a>,
}

impl List<'_> {
    /// Whether the list has parentheses in the text.
    pub fn is_written(&self) -> bool {
        self.options.open.start < self.options.open.end
    }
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
    /// Flink rejects a list in this place; the list's problems say why.
    Misplaced,
}

/// What lies under a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// Nothing.
    None,
    /// The object's previous list.
    Previous(ListId),
    /// The options of the table named after LIKE, as they were then.
    Like {
        /// That table's latest list.
        list: ListId,
        /// Whether a key may be set again; `INCLUDING OPTIONS` forbids it.
        may_overwrite: bool,
    },
    /// The defaults of the Hologres catalog that holds the table.
    Catalog(ListId),
    /// Options that are defined elsewhere.
    Unseen,
}

impl Base {
    /// The list underneath, where the text has one.
    pub fn list(self) -> Option<ListId> {
        match self {
            Self::Previous(list) | Self::Like { list, .. } | Self::Catalog(list) => Some(list),
            Self::None | Self::Unseen => None,
        }
    }
}

/// Whose options a list holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Connector {
    /// The Hologres connector's, by a key or by the catalog that holds the table.
    Hologres,
    /// The Hologres connector's in the dialect of Blink or Flink 1.10.
    OldDialect,
    /// Another connector's.
    Other,
    /// The text does not show.
    Unknown,
}

/// One place where a table is read or written.
#[derive(Debug, Clone, Copy)]
pub struct Use {
    /// The table.
    pub object: ObjectId,
    /// What it does there. Inside a view, that follows from how the view is used.
    pub roles: Roles,
    /// The top layer of its options there: the hint if it has one.
    pub list: Option<ListId>,
}

impl<'a> Index<ObjectId> for Job<'a> {
    type Output = Object<'a>;

    fn index(&self, id: ObjectId) -> &Object<'a> {
        &self.objects[id.0]
    }
}

impl IndexMut<ObjectId> for Job<'_> {
    fn index_mut(&mut self, id: ObjectId) -> &mut Self::Output {
        &mut self.objects[id.0]
    }
}

impl<'a> Index<ListId> for Job<'a> {
    type Output = List<'a>;

    fn index(&self, id: ListId) -> &List<'a> {
        &self.lists[id.0]
    }
}
