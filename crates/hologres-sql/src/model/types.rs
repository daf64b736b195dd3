//! The parts of the model, which name each other by index.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::{Index, IndexMut, Range};

use hologres_core::{Catalog, Roles};

use super::ids::{JobId, ListId, ObjectId, QueryId, ShapeId, UseId};
use super::shape::Shape;
use crate::syntax::items::{Item, items};
use crate::syntax::{self, Body, Entry, Ident, LayerKind, Options};
use crate::{File, Outline, Place, Span};

/// Some files, resolved.
#[derive(Debug)]
pub struct Model<'a> {
    /// The options that it was resolved with.
    pub catalog: &'a Catalog,
    /// The readings of the files. Those of one file are neighbours.
    pub jobs: Vec<Job<'a>>,
    /// The tables, catalogs and databases that the files define or name.
    pub objects: Vec<Object<'a>>,
    /// The option lists. A list comes after the one that it builds on.
    pub lists: Vec<List<'a>>,
    /// The columns and keys that tables have at one time or another.
    pub shapes: Vec<Shape<'a>>,
    /// Each place where a table is read or written.
    pub uses: Vec<Use<'a>>,
    /// The queries. Each comes after all that it reads.
    pub queries: Vec<Query<'a>>,
}

macro_rules! index_by {
    ($($id:ident: $part:ident in $field:ident;)*) => {$(
        impl<'a> Index<$id> for Model<'a> {
            type Output = $part<'a>;

            fn index(&self, id: $id) -> &$part<'a> {
                &self.$field[id.0]
            }
        }

        impl IndexMut<$id> for Model<'_> {
            fn index_mut(&mut self, id: $id) -> &mut Self::Output {
                &mut self.$field[id.0]
            }
        }
    )*};
}

index_by! {
    JobId: Job in jobs;
    ObjectId: Object in objects;
    ListId: List in lists;
    ShapeId: Shape in shapes;
    UseId: Use in uses;
    QueryId: Query in queries;
}

/// One reading of a file. Where a name has several equally near definitions, a file is read once
/// with each: report what holds for all readings, and migrate for each.
#[derive(Debug)]
pub struct Job<'a> {
    /// The file.
    pub file: &'a File,
    /// The indexes of all readings of the file, this one included.
    pub readings: Range<usize>,
    /// Where a `${variable}` or an unread part may stand for the use of any table.
    pub hidden_use: Option<Span>,
    /// What it shares and what it lacks. It is filled in only for a file resolved on its own.
    pub outline: Outline,
}

/// Something that has options.
#[derive(Debug, Clone)]
pub struct Object<'a> {
    /// What it is.
    pub kind: ObjectKind,
    /// Its name as first written, without backticks, and fit to be shown.
    pub name: Cow<'a, str>,
    /// The job that defines it, or else the one that names it.
    pub job: JobId,
    /// Where its name is in that job.
    pub name_span: Span,
    /// The list of its CREATE statement; none if no file in sight defines it.
    pub definition: Option<ListId>,
    /// The last list that its own job gives it: the definition or the last ALTER.
    pub latest: Option<ListId>,
    /// Its columns at the end of its own job.
    pub shape: ShapeId,
    /// Its connector at the end of its own job.
    pub connector: Connector,
    /// The catalog that holds it; none for a temporary table and in a built-in catalog.
    pub catalog: Option<ObjectId>,
    /// The database and the last part of its name. In a Hologres catalog, they are its address.
    pub path: (Option<&'a str>, &'a str),
    /// Whether other files can use it.
    pub is_shared: bool,
    /// The table whose options it inherits through LIKE.
    pub like: Option<ObjectId>,
    /// The roles of all its uses together.
    pub roles: Roles,
    /// Whether a template may hide further uses.
    pub has_hidden_uses: bool,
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

/// One layer of options. A written list is here once for each way in which it is read.
#[derive(Debug, Clone)]
pub struct List<'a> {
    /// The job that writes it.
    pub job: JobId,
    /// The clause that it is in.
    pub kind: LayerKind,
    /// What is written. A CREATE without WITH has empty spans, at the place for that clause.
    pub options: &'a Options<'a>,
    /// Whose options these are; none for a stray list.
    pub object: Option<ObjectId>,
    /// The options that it is laid over.
    pub base: Base,
    /// The connector in effect with this layer on.
    pub connector: Connector,
    /// Whether it is for Hologres, by its connector or else by one of its keys.
    pub is_ours: bool,
    /// Whether it is for a table of a catalog that is, or may be, a Hologres catalog.
    pub is_in_catalog: bool,
    /// Whether it only goes to a Hologres catalog, which keeps none of a table's connector options.
    pub is_dropped: bool,
    /// Whether options that no file shows may be in effect with this layer on.
    pub is_partial: bool,
    /// The entries in effect with this layer on. Only a list that another builds on has them.
    pub(super) merged: Option<Vec<EntryId>>,
}

impl List<'_> {
    /// Whether the list has parentheses in the text.
    pub fn is_written(&self) -> bool {
        self.options.open.start < self.options.open.end
    }

    /// Whether the list never reaches a connector because of where it stands.
    pub fn is_ignored(&self) -> bool {
        matches!(self.kind, LayerKind::Ignored(_))
    }
}

/// An entry, by the list that it is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntryId {
    /// The list.
    pub list: ListId,
    /// The place among its entries.
    pub index: usize,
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
    /// Options that no file in sight defines.
    Unseen,
}

impl Base {
    /// The list underneath, where a file has one.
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
    /// The Hologres connector's, by its keys or by the catalog that holds the table.
    Hologres,
    /// The Hologres connector's in the dialect of Blink or Flink 1.10.
    OldDialect,
    /// Another connector's.
    Other,
    /// No file shows.
    Unknown,
}

/// One place where a table is read or written.
#[derive(Debug, Clone, Copy)]
pub struct Use<'a> {
    /// The job whose text names the table here.
    pub job: JobId,
    /// Where it does.
    pub span: Span,
    /// The table.
    pub object: ObjectId,
    /// What it does there. Inside a view, that follows from how the view is used. It is both source
    /// and lookup also where a temporal join is on a time of unknown kind.
    pub roles: Roles,
    /// The top layer of its options there: its hint, or else its own list, or else its catalog's.
    pub list: Option<ListId>,
    /// Its columns there.
    pub shape: ShapeId,
    /// How it is used.
    pub access: Access<'a>,
}

/// How a table is used.
#[derive(Debug, Clone, Copy)]
pub enum Access<'a> {
    /// A query reads it.
    Read {
        /// The query.
        query: QueryId,
        /// Its place among the query's inputs.
        input: usize,
    },
    /// A statement writes it.
    Write {
        /// The INSERT's column list; empty if it has none.
        columns: &'a [Ident<'a>],
        /// What is inserted. UPDATE, DELETE, TRUNCATE and the copy of a database have no query.
        query: Option<QueryId>,
    },
}

/// A query with its names resolved. A view's is here again wherever an ALTER may have changed it.
#[derive(Debug)]
pub struct Query<'a> {
    /// The job that writes it.
    pub job: JobId,
    /// Its clauses.
    pub syntax: &'a syntax::Query<'a>,
    /// The SQL that their spans are in.
    pub text: &'a str,
    /// What each of its inputs is.
    pub inputs: Vec<Rows<'a>>,
    /// Whether a part of its statement was not understood.
    pub has_gaps: bool,
    /// The first query of its statement, in the script and in the model.
    pub(super) first: (usize, QueryId),
    pub(super) items: OnceCell<Vec<Item>>,
}

/// What an input of a query is.
#[derive(Debug, Clone, Copy)]
pub enum Rows<'a> {
    /// A table.
    Table(UseId),
    /// A subquery, a common table expression, or a view with the names that it gives its columns.
    Query(QueryId, &'a [Ident<'a>]),
    /// A table function, with the first table among its arguments.
    Function(Option<QueryId>),
    /// Something that was not understood, or a view that reads itself.
    Unknown,
}

impl<'a> Query<'a> {
    /// The query that the syntax of this one names by `index`.
    pub fn child(&self, index: usize) -> QueryId {
        QueryId(self.first.1.0 + index - self.first.0)
    }

    /// What it selects; nothing where it is no SELECT, or its `SELECT *` is only implied.
    pub fn items(&self) -> &[Item] {
        self.items.get_or_init(|| match &self.syntax.body {
            Body::Select(select) => select.items.map(|it| items(self.text, it)).unwrap_or_default(),
            _ => Vec::new(),
        })
    }
}

impl<'a> Model<'a> {
    /// The entry itself.
    pub fn entry(&self, id: EntryId) -> &'a Entry<'a> {
        &self[id.list].options.entries[id.index]
    }

    /// Some bytes of a job.
    pub fn place(&self, job: JobId, span: Span) -> Place {
        Place { file: self[job].file.id, span }
    }

    /// Each file, once.
    pub fn files(&self) -> impl Iterator<Item = &'a File> {
        let firsts =
            self.jobs.iter().enumerate().filter(|(index, job)| job.readings.start == *index);
        firsts.map(|(_, job)| job.file)
    }

    /// Every list, in order.
    pub fn list_ids(&self) -> impl DoubleEndedIterator<Item = ListId> + use<> {
        (0..self.lists.len()).map(ListId)
    }

    /// What a list is for. A stray one is taken for a table's.
    pub fn object_kind(&self, list: ListId) -> ObjectKind {
        self[list].object.map_or(ObjectKind::Table, |object| self[object].kind)
    }

    /// The connector in effect at a use.
    pub fn connector_at(&self, at: &Use<'_>) -> Connector {
        at.list.map_or(self[at.object].connector, |list| self[list].connector)
    }

    /// The entries in effect before `list` is laid over them.
    pub fn under(&self, list: ListId) -> &[EntryId] {
        self[list].base.list().and_then(|base| self[base].merged.as_deref()).unwrap_or_default()
    }
}
