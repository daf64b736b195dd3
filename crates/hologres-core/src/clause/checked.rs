//! A checked option list, and the SQL that it becomes.

use std::borrow::Cow;
use std::ops::Deref;
use std::str::FromStr;
use std::{fmt, vec};

use super::packed::{pack, unpack};
use super::purpose::Purpose;
use super::spelling::respell_key;
use super::typed::Key;
use crate::{Catalog, Entry, Finding, InEffect, ListKind, OptionSpec, Roles, Target};

/// A clause reveals secrets only through [`to_sql`](Self::to_sql), [`get`](Self::get),
/// [`value`](Self::value) and iteration. `Debug` masks them, and there is no `Display`.
#[derive(Clone)]
pub struct WithClause {
    pub(super) catalog: &'static Catalog,
    pub(super) purpose: Purpose,
    pub(super) roles: Roles,
    /// The rules whose warnings are dropped, packed.
    pub(super) allowed: Cow<'static, str>,
    pairs: Pairs,
    warnings: Vec<Finding>,
}

/// A connection dereferences to a [`WithClause`], through which its options are read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Connection(WithClause);

#[derive(Clone)]
enum Pairs {
    Static {
        /// Keys and values in turn, packed.
        words: &'static str,
        /// The keys that are not judged, packed.
        unlisted: &'static str,
    },
    Owned(Vec<Pair>),
}

#[derive(Clone)]
pub(super) struct Pair {
    pub(super) key: Cow<'static, str>,
    pub(super) value: Cow<'static, str>,
    pub(super) unlisted: bool,
}

impl WithClause {
    /// The list as Flink SQL: `WITH ('key' = 'value', …)`, or `/*+ OPTIONS(…) */` for a hint.
    ///
    /// A hint without options is the empty string, because Flink rejects `OPTIONS()`.
    #[inline]
    pub fn to_sql(&self) -> String {
        self.render(false)
    }

    /// Like [`to_sql`](Self::to_sql), but fit for a log: the values of secret options and of keys
    /// that the catalog does not know are masked.
    #[inline]
    pub fn redacted(&self) -> String {
        self.render(true)
    }

    /// The keys and values, in the order of the SQL.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        let (words, owned) = match &self.pairs {
            Pairs::Static { words, .. } => (*words, &[][..]),
            Pairs::Owned(pairs) => ("", &pairs[..]),
        };
        let (count, mut words) = (unpack(words).count() / 2 + owned.len(), unpack(words));
        (0..count).map(move |index| match owned.get(index) {
            Some(pair) => (&*pair.key, &*pair.value),
            None => (words.next().unwrap_or_default(), words.next().unwrap_or_default()),
        })
    }

    /// The value written under `key`, which may be in any case, and have `_` for `-`.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&str> {
        self.written(key).or_else(|| self.written(respell_key(self.catalog, key)))
    }

    /// The value in effect for an option: the one that another option forces, as `startTime` does
    /// the startup mode; or else the written one; or else its default.
    ///
    /// It is `None` where that cannot be known: the option has no fixed default, this is a hint
    /// or a connection that leaves it to the table, or a `${variable}` stands for something other
    /// than text.
    pub fn value<T: FromStr>(&self, key: Key<T>) -> Option<T> {
        self.in_effect(key.spec())?.parse().ok()
    }

    /// The warnings of a list that was checked at run time. `hologres_with!` gives its own to the compiler.
    #[inline]
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// For the macros, which have checked the list.
    #[doc(hidden)]
    #[inline]
    pub const fn __literal(
        catalog: &'static Catalog,
        purpose: Purpose,
        roles: Roles,
        words: &'static str,
        unlisted: &'static str,
        allowed: &'static str,
    ) -> WithClause {
        WithClause {
            catalog,
            purpose,
            roles,
            allowed: Cow::Borrowed(allowed),
            pairs: Pairs::Static { words, unlisted },
            warnings: Vec::new(),
        }
    }

    /// For the macros: puts in a run-time value, which its type has proven valid.
    #[doc(hidden)]
    #[inline]
    pub fn __fill(&mut self, key: &str, value: String) {
        let mut pairs = self.take_pairs();
        if let Some(pair) = pairs.iter_mut().find(|pair| pair.key.eq_ignore_ascii_case(key)) {
            pair.value = Cow::Owned(value);
        }
        self.pairs = Pairs::Owned(pairs);
    }

    /// For the macros: puts in, at `index`, the shared options that are neither written nor `unset`.
    #[doc(hidden)]
    #[inline]
    pub fn __inherit(&mut self, shared: &Connection, index: usize, unset: &str) {
        let mut inherited = shared.0.clone().take_pairs();
        inherited.retain(|Pair { key, .. }| {
            self.written(key).is_none() && !unpack(unset).any(|it| it.eq_ignore_ascii_case(key))
        });
        let mut pairs = self.take_pairs();
        pairs.splice(index..index, inherited);
        self.pairs = Pairs::Owned(pairs);
    }

    #[inline]
    pub(super) fn checked(
        catalog: &'static Catalog,
        purpose: Purpose,
        roles: Roles,
        pairs: Vec<Pair>,
        allowed: &[&str],
        warnings: Vec<Finding>,
    ) -> WithClause {
        let (pairs, allowed) = (Pairs::Owned(pairs), Cow::Owned(pack(allowed)));
        WithClause { catalog, purpose, roles, allowed, pairs, warnings }
    }

    /// The list as the checker reads it.
    #[inline]
    pub(super) fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for (index, (key, value)) in self.iter().enumerate() {
            let unlisted = match &self.pairs {
                Pairs::Static { unlisted, .. } => unpack(unlisted).any(|it| it == key),
                Pairs::Owned(pairs) => pairs[index].unlisted,
            };
            entries.push(Entry { unlisted, ..Entry::new(key, value) });
        }
        entries
    }

    #[inline]
    fn take_pairs(&mut self) -> Vec<Pair> {
        match &mut self.pairs {
            Pairs::Owned(pairs) => std::mem::take(pairs),
            &mut Pairs::Static { words, unlisted } => {
                let (mut pairs, mut words) = (Vec::new(), unpack(words));
                while let (Some(key), Some(value)) = (words.next(), words.next()) {
                    let unlisted = unpack(unlisted).any(|it| it == key);
                    pairs.push(Pair { key: key.into(), value: value.into(), unlisted });
                }
                pairs
            }
        }
    }

    #[inline]
    fn written(&self, key: &str) -> Option<&str> {
        self.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    #[inline]
    fn in_effect(&self, option: &OptionSpec) -> Option<&str> {
        // What a catalog says about an option of tables is what its tables get.
        let kind = match option.is_allowed_in(ListKind::Table) {
            true => ListKind::Table,
            false => self.purpose.target(self.roles).kind,
        };
        let partial = matches!(self.purpose, Purpose::Hint | Purpose::Connection);
        let target = Target { kind, partial, ..self.purpose.target(self.roles) };
        InEffect::new(self.catalog, &target, &self.entries()).text(option.key)
    }

    #[inline]
    fn render(&self, mask: bool) -> String {
        match self.purpose {
            Purpose::Hint if self.iter().len() == 0 => String::new(),
            Purpose::Hint => self.__join(["/*+ OPTIONS(", ", ", ") */"], mask),
            _ => self.__join(["WITH (", ", ", ")"], mask),
        }
    }

    /// For the statements: the options, with these texts before, between and after them.
    #[doc(hidden)]
    #[inline]
    pub fn __join(&self, [open, separator, close]: [&str; 3], mask: bool) -> String {
        let pairs = self.iter();
        let mut sql = String::with_capacity(64 * (pairs.len() + 1));
        sql.push_str(open);
        for (index, (key, value)) in pairs.enumerate() {
            if index > 0 {
                sql.push_str(separator);
            }
            push_sql_literal(&mut sql, key);
            sql.push_str(" = ");
            push_sql_literal(&mut sql, if mask { self.catalog.masked(key, value) } else { value });
        }
        sql.push_str(close);
        sql
    }
}

/// Appends `text` as a Flink SQL string literal, in which a doubled quote is the only escape.
#[inline]
pub fn push_sql_literal(sql: &mut String, text: &str) {
    sql.push('\'');
    for piece in text.split_inclusive('\'') {
        sql.push_str(piece);
        if piece.ends_with('\'') {
            sql.push('\'');
        }
    }
    sql.push('\'');
}

impl<'a> IntoIterator for &'a WithClause {
    type Item = (&'a str, &'a str);
    type IntoIter = vec::IntoIter<Self::Item>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter()).into_iter()
    }
}

impl IntoIterator for WithClause {
    type Item = (String, String);
    type IntoIter = vec::IntoIter<Self::Item>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.iter().map(|(key, value)| (key.into(), value.into()))).into_iter()
    }
}

impl PartialEq for WithClause {
    #[inline]
    fn eq(&self, other: &WithClause) -> bool {
        self.to_sql() == other.to_sql()
    }
}

impl Eq for WithClause {}

impl fmt::Debug for WithClause {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WithClause").field(&self.redacted()).finish()
    }
}

impl Connection {
    /// For the macros and the builder, which have checked the list as a connection.
    #[doc(hidden)]
    #[inline]
    pub const fn __new(clause: WithClause) -> Connection {
        Connection(clause)
    }
}

impl Deref for Connection {
    type Target = WithClause;

    #[inline]
    fn deref(&self) -> &WithClause {
        &self.0
    }
}
