//! The addresses and names of Hologres tables.

use std::borrow::Cow;

use hologres_core::has_variable;

pub(super) const DEFAULT_SCHEMA: &str = "public";

/// Where a table is in Hologres. A `${variable}` in any part stays as it is written.
///
/// The parts come from option values, so they are not known to be harmless to show.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address<'a> {
    /// The instance, as written; none if no file shows it.
    pub endpoint: Option<&'a str>,
    /// The database, without its `@warehouse`; none if no file shows it.
    pub database: Option<&'a str>,
    /// The schema, as Hologres stores its name.
    pub schema: Cow<'a, str>,
    /// The table, as Hologres stores its name.
    pub table: Cow<'a, str>,
}

impl<'a> Address<'a> {
    /// The table that a `tablename` names, in any database.
    pub fn named(tablename: &'a str) -> Option<Self> {
        Self::of_parts(name_parts(tablename).into_iter().map(stored_name))
    }

    pub(super) fn known_database(&self) -> Option<&'a str> {
        self.database.filter(|name| !has_variable(name))
    }

    pub(super) fn of_parts(
        mut parts: impl DoubleEndedIterator<Item = Cow<'a, str>>,
    ) -> Option<Self> {
        let table = parts.next_back().filter(|name| !name.is_empty())?;
        let schema = parts.next_back().unwrap_or(DEFAULT_SCHEMA.into());
        parts.next().is_none().then_some(Self { endpoint: None, database: None, schema, table })
    }
}

/// The parts of a name, with their quotes. A dot in quotes or in a `${variable}` divides nothing.
pub(crate) fn name_parts(name: &str) -> Vec<&str> {
    let (mut is_quoted, mut is_in_variable) = (false, false);
    let divides = |c: char| {
        is_quoted ^= c == '"';
        is_in_variable = c == '{' || (is_in_variable && c != '}');
        c == '.' && !is_quoted && !is_in_variable
    };
    name.split(divides).map(str::trim).collect()
}

/// One part of a name as PostgreSQL stores it: without its quotes, or else in lower case.
pub(super) fn stored_name(part: &str) -> Cow<'_, str> {
    match part.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(quoted) if quoted.contains('"') => quoted.replace("\"\"", "\"").into(),
        Some(quoted) => quoted.into(),
        None if has_variable(part) || !part.contains(|c: char| c.is_ascii_uppercase()) => {
            part.into()
        }
        None => part.to_ascii_lowercase().into(),
    }
}

/// The columns that a property such as `a:asc,"B"` names.
pub(crate) fn column_list(value: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut is_quoted = false;
    let items = value.split(move |c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    });
    let names = items.map(|item| match item.rsplit_once(':') {
        Some((name, suffix)) if !suffix.contains('"') => name.trim(),
        _ => item.trim(),
    });
    names.filter(|name| !name.is_empty()).map(stored_name)
}
