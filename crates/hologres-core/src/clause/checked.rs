//! A checked option list, and the SQL that it becomes.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::{Catalog, Finding, Key};

pub(crate) type Pair = (Cow<'static, str>, Cow<'static, str>);

/// A checked list of options.
///
/// Only [`to_sql`](Self::to_sql), [`iter`](Self::iter), [`get`](Self::get) and
/// [`value`](Self::value) reveal secrets. `Debug` masks them, and there is no `Display`.
#[derive(Clone)]
pub struct WithClause {
    catalog: &'static Catalog,
    is_hint: bool,
    pairs: Pairs,
    warnings: Vec<Finding>,
}

#[derive(Clone)]
enum Pairs {
    /// Keys and values in turn, which rustc checks faster than tuples.
    Static(&'static [&'static str]),
    Owned(Vec<Pair>),
}

impl WithClause {
    /// The list as Flink SQL: `WITH ('key' = 'value', …)`, or `/*+ OPTIONS(…) */` for a hint.
    ///
    /// A hint without options is the empty string, because Flink rejects `OPTIONS()`.
    pub fn to_sql(&self) -> String {
        self.render(false)
    }

    /// Like [`to_sql`](Self::to_sql), but fit for a log: the values of secret options and of keys
    /// that the catalog does not know are masked.
    pub fn redacted(&self) -> String {
        self.render(true)
    }

    /// The keys and values, in the order in which they were written.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        (0..self.len()).map(|index| self.pair(index))
    }

    /// The value written under `key`, which may be in any case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(written, _)| written.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// The value in effect for an option: the written one, or else its default.
    ///
    /// It is `None` where that cannot be known: the option has no fixed default, this is a hint
    /// that leaves it to the table, or a `${variable}` stands for something other than text.
    pub fn value<T: FromStr>(&self, key: Key<T>) -> Option<T> {
        self.in_effect(key.name())?.parse().ok()
    }

    /// The warnings of a list that was checked at run time. `hologres_with!` gives its own to the compiler.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// For the macros, which have checked the list.
    #[doc(hidden)]
    pub const fn __literal(
        catalog: &'static Catalog,
        is_hint: bool,
        words: &'static [&'static str],
    ) -> WithClause {
        WithClause { catalog, is_hint, pairs: Pairs::Static(words), warnings: Vec::new() }
    }

    /// For the macros: puts in a run-time value, which its type has proven valid.
    #[doc(hidden)]
    pub fn __fill(&mut self, index: usize, value: String) {
        if let Pairs::Static(words) = self.pairs {
            let mut pairs = Vec::with_capacity(self.len());
            for index in 0..self.len() {
                pairs.push((Cow::Borrowed(words[2 * index]), Cow::Borrowed(words[2 * index + 1])));
            }
            self.pairs = Pairs::Owned(pairs);
        }
        if let Pairs::Owned(pairs) = &mut self.pairs {
            pairs[index].1 = Cow::Owned(value);
        }
    }

    pub(crate) fn checked(
        catalog: &'static Catalog,
        is_hint: bool,
        pairs: Vec<Pair>,
        warnings: Vec<Finding>,
    ) -> WithClause {
        WithClause { catalog, is_hint, pairs: Pairs::Owned(pairs), warnings }
    }

    fn len(&self) -> usize {
        match &self.pairs {
            Pairs::Static(words) => words.len() / 2,
            Pairs::Owned(pairs) => pairs.len(),
        }
    }

    fn pair(&self, index: usize) -> (&str, &str) {
        match &self.pairs {
            Pairs::Static(words) => (words[2 * index], words[2 * index + 1]),
            Pairs::Owned(pairs) => (&pairs[index].0, &pairs[index].1),
        }
    }

    fn in_effect(&self, key: &str) -> Option<&str> {
        match self.get(key) {
            None if !self.is_hint => {
                self.catalog.option(key)?.default_given(|key| self.in_effect(key))
            }
            written => written,
        }
    }

    fn render(&self, mask: bool) -> String {
        let (open, close) = match self.is_hint {
            true if self.len() == 0 => return String::new(),
            true => ("/*+ OPTIONS(", ") */"),
            false => ("WITH (", ")"),
        };
        let mut sql = String::with_capacity(64 * (self.len() + 1));
        sql.push_str(open);
        for index in 0..self.len() {
            let (key, value) = self.pair(index);
            if index > 0 {
                sql.push_str(", ");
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

impl PartialEq for WithClause {
    fn eq(&self, other: &WithClause) -> bool {
        self.to_sql() == other.to_sql()
    }
}

impl Eq for WithClause {}

impl fmt::Debug for WithClause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WithClause").field(&self.redacted()).finish()
    }
}
