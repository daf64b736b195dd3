//! Resolves names as Flink does: by catalog, database and case, temporary objects first.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hologres_core::Roles;

use super::Scanner;
use super::roles::ViewId;
use crate::syntax::{Cursor, read_name};
use crate::{Connector, Object, ObjectId, ObjectKind, Span, TokenKind};

/// A name of one or more parts, as written.
pub(super) struct Name<'a> {
    pub(super) qualifiers: Vec<Cow<'a, str>>,
    pub(super) last: Cow<'a, str>,
    pub(super) span: Span,
}

impl<'a> Name<'a> {
    pub(super) fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let start = cursor.token.span.start;
        let mut qualifiers = Vec::new();
        let mut last = read_name(cursor)?;
        while cursor.eat(TokenKind::Dot)
            && let Some(next) = read_name(cursor)
        {
            qualifiers.push(std::mem::replace(&mut last, next));
        }
        Some(Self { qualifiers, last, span: Span::new(start, cursor.previous_end) })
    }

    /// Takes all up to the columns or the options for a name, as in `<table>` or `{{ table }}`.
    pub(super) fn read_unfilled(cursor: &mut Cursor<'a>) -> Option<Self> {
        let start = cursor.token.span.start;
        while !(cursor.at(TokenKind::Open)
            || cursor.at_keyword("WITH")
            || cursor.at_statement_end())
        {
            cursor.bump();
        }
        let span = (start < cursor.previous_end).then(|| Span::new(start, cursor.previous_end))?;
        // Quotes have no place in a name, and what they hold must not be shown.
        let last = cursor.slice(span).split(['\'', '"', '\n', '\r']).next()?.into();
        Some(Self { qualifiers: Vec::new(), last, span })
    }

    pub(super) fn has_variable(&self) -> bool {
        self.last.contains("${")
    }

    fn joined(&self) -> Cow<'a, str> {
        if self.qualifiers.is_empty() {
            return self.last.clone();
        }
        Cow::Owned(format!("{}.{}", self.qualifiers.join("."), self.last))
    }
}

/// What a name in a query stands for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Relation {
    Table(ObjectId),
    View(ViewId),
}

/// A name with its catalog and database filled in; none stands for the session's first one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FullName<'a> {
    last: Cow<'a, str>,
    database: Option<Cow<'a, str>>,
    catalog: Option<Cow<'a, str>>,
    is_temporary: bool,
}

#[derive(Default)]
pub(super) struct Names<'a> {
    relations: BTreeMap<FullName<'a>, Relation>,
    catalogs: BTreeMap<Cow<'a, str>, ObjectId>,
    catalog: Option<Cow<'a, str>>,
    database: Option<Cow<'a, str>>,
}

/// The catalogs of Flink and VVR that store definitions as written, and their first databases.
const BUILT_IN_CATALOGS: [&str; 2] = ["default_catalog", "vvp"];
const BUILT_IN_DATABASES: [&str; 2] = ["default_database", "default"];

impl<'a> Names<'a> {
    pub(super) fn use_catalog(&mut self, name: Name<'a>) {
        self.catalog = Some(name.last);
        self.database = None;
    }

    pub(super) fn use_database(&mut self, mut name: Name<'a>) {
        self.catalog = name.qualifiers.pop().or(self.catalog.take());
        self.database = Some(name.last);
    }

    pub(super) fn define_catalog(&mut self, name: &Name<'a>, catalog: ObjectId) {
        self.catalogs.insert(name.last.clone(), catalog);
    }

    pub(super) fn define_view(&mut self, name: &Name<'a>, is_temporary: bool, view: ViewId) {
        self.relations.insert(self.full(name, is_temporary), Relation::View(view));
    }

    /// Gives `name` to `table`, unless it is taken and `if_not_exists` leaves it so.
    pub(super) fn define_table(
        &mut self,
        name: &Name<'a>,
        is_temporary: bool,
        if_not_exists: bool,
        table: ObjectId,
    ) {
        let relation = Relation::Table(table);
        let slot = self.relations.entry(self.full(name, is_temporary)).or_insert(relation);
        if !if_not_exists {
            *slot = relation;
        }
    }

    pub(super) fn remove(&mut self, name: &Name<'a>, is_temporary: bool) {
        self.relations.remove(&self.full(name, is_temporary));
    }

    fn get(&self, name: &Name<'a>) -> Option<Relation> {
        let temporary = self.full(name, true);
        let found = self.relations.get(&temporary);
        found
            .or_else(|| self.relations.get(&FullName { is_temporary: false, ..temporary }))
            .copied()
    }

    fn full(&self, name: &Name<'a>, is_temporary: bool) -> FullName<'a> {
        let database = name.qualifiers.last().or(self.database.as_ref());
        FullName {
            last: name.last.clone(),
            database: database.filter(|name| !BUILT_IN_DATABASES.contains(&&***name)).cloned(),
            catalog: self.catalog_in(name, 3),
            is_temporary,
        }
    }

    /// The catalog of a name that has `full_length` parts when written in full.
    fn catalog_in(&self, name: &Name<'a>, full_length: usize) -> Option<Cow<'a, str>> {
        let is_full = name.qualifiers.len() + 1 >= full_length;
        let first = name.qualifiers.first().unwrap_or(&name.last);
        // A variable may stand for any number of parts.
        let variable = Some(first).filter(|it| it.starts_with("${") && it.ends_with('}'));
        let catalog = if is_full { Some(first) } else { self.catalog.as_ref().or(variable) };
        catalog.filter(|name| !BUILT_IN_CATALOGS.contains(&&***name)).cloned()
    }
}

impl<'a> Scanner<'_, 'a> {
    pub(super) fn new_object(&mut self, kind: ObjectKind, name: &Name<'a>) -> ObjectId {
        self.job.objects.push(Object {
            kind,
            name: name.joined(),
            name_span: name.span,
            definition: None,
            latest: None,
            connector: Connector::Unknown,
            catalog: None,
            is_temporary: false,
            like: None,
            roles: Roles::UNKNOWN,
            primary_key: None,
            has_zoned_timestamp: false,
            has_watermark: false,
        });
        ObjectId(self.job.objects.len() - 1)
    }

    /// What `name` stands for; a name that the job has not defined is a table defined elsewhere.
    pub(super) fn resolve(&mut self, name: &Name<'a>) -> Relation {
        self.names.get(name).unwrap_or_else(|| {
            let table = self.new_object(ObjectKind::Table, name);
            self.job[table].catalog = self.catalog_of(name, 3);
            self.names.define_table(name, false, false, table);
            Relation::Table(table)
        })
    }

    pub(super) fn catalog_of(&mut self, name: &Name<'a>, full_length: usize) -> Option<ObjectId> {
        let catalog = self.names.catalog_in(name, full_length)?;
        Some(self.catalog_named(catalog, name.span))
    }

    pub(super) fn catalog_named(&mut self, last: Cow<'a, str>, span: Span) -> ObjectId {
        self.names.catalogs.get(&last).copied().unwrap_or_else(|| {
            let name = Name { qualifiers: Vec::new(), last, span };
            let catalog = self.new_object(ObjectKind::Catalog, &name);
            self.names.define_catalog(&name, catalog);
            catalog
        })
    }
}
