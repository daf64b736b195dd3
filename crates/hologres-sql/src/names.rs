//! Names as Flink resolves them: by catalog, database and case.

use std::borrow::Cow;

use crate::syntax::Name;

/// The catalogs of Flink and VVR that store definitions as written, and their first databases.
const BUILT_IN_CATALOGS: [&str; 2] = ["default_catalog", "vvp"];
const BUILT_IN_DATABASES: [&str; 2] = ["default_database", "default"];

/// A name with its catalog and database filled in; none stands for the session's first one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FullName<'a> {
    pub(crate) last: Cow<'a, str>,
    pub(crate) database: Option<Cow<'a, str>>,
    pub(crate) catalog: Option<Cow<'a, str>>,
    pub(crate) kind: NameKind,
}

/// What a name names. A temporary table or view hides a stored one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum NameKind {
    Temporary,
    Stored,
    Catalog,
}

/// The current catalog and database of a session.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Namespace<'a> {
    pub(crate) catalog: Option<&'a str>,
    pub(crate) database: Option<&'a str>,
}

impl<'a> FullName<'a> {
    pub(crate) fn of_catalog(name: &'a str) -> Self {
        Self { last: name.into(), database: None, catalog: None, kind: NameKind::Catalog }
    }

    pub(crate) fn with_kind(&self, kind: NameKind) -> Self {
        Self { kind, ..self.clone() }
    }

    pub(crate) fn to_owned(&self) -> FullName<'static> {
        let owned = |part: &Cow<'_, str>| Cow::Owned(part.to_string());
        FullName {
            last: owned(&self.last),
            database: self.database.as_ref().map(owned),
            catalog: self.catalog.as_ref().map(owned),
            kind: self.kind,
        }
    }
}

impl<'a> Namespace<'a> {
    /// The full name of a stored table or view.
    pub(crate) fn full(self, name: &'a Name<'a>) -> FullName<'a> {
        let database = name.qualifiers.last().map(|it| &**it).or(self.database);
        FullName {
            last: Cow::Borrowed(&name.last),
            database: database.filter(|it| !BUILT_IN_DATABASES.contains(it)).map(Cow::Borrowed),
            catalog: self.catalog_of(name, 3).map(Cow::Borrowed),
            kind: NameKind::Stored,
        }
    }

    /// The catalog of a name that has `full_length` parts when written in full.
    pub(crate) fn catalog_of(self, name: &'a Name<'a>, full_length: usize) -> Option<&'a str> {
        let is_full = name.qualifiers.len() + 1 >= full_length;
        let first: &str = name.qualifiers.first().unwrap_or(&name.last);
        // A variable may stand for any number of parts.
        let variable = Some(first).filter(|it| it.starts_with("${") && it.ends_with('}'));
        let catalog = if is_full { Some(first) } else { self.catalog.or(variable) };
        catalog.filter(|name| !BUILT_IN_CATALOGS.contains(name))
    }
}
