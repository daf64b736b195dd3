//! Writes `CREATE TABLE` and `CREATE CATALOG` around a clause.
//!
//! All of it is `#[inline]`, so that a crate which writes no statement builds no code for one.

use std::collections::HashSet;
use std::fmt;

use hologres_core::{Builder, Error, Finding, Purpose, WithClause, mistake};

/// Writes a `CREATE TABLE` statement around a clause.
///
/// Names are quoted, so any text will do for one. Types and expressions are SQL, and are written
/// as they are given.
///
/// ```
/// use hologres_with::{CreateTable, hologres_with};
///
/// let with = hologres_with!(sink {
///     endpoint = "holo.example.com:80", dbname = "shop", tablename = "public.orders",
///     username = "${secret_values.id}", password = "${secret_values.key}",
/// });
/// let orders = CreateTable::temporary("orders")
///     .column("id", "BIGINT")
///     .column("order", "STRING")
///     .primary_key(["id"])
///     .with(&with)?;
/// assert!(orders.to_sql().contains("  `order` STRING,\n  PRIMARY KEY (`id`) NOT ENFORCED\n"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct CreateTable {
    is_temporary: bool,
    if_not_exists: bool,
    /// The catalog and the database, if they are given, and then the table.
    path: Vec<String>,
    columns: Vec<Column>,
    /// A column and an expression.
    watermark: Option<(String, String)>,
    primary_key: Vec<String>,
}

#[derive(Debug, Clone)]
struct Column {
    name: String,
    /// The type, or the expression of a computed column.
    sql: String,
    is_computed: bool,
}

/// Writes a `CREATE CATALOG` statement around a catalog's clause, or around a connection.
///
/// ```
/// use hologres_with::{CreateCatalog, hologres_with};
///
/// let shop = hologres_with!(connection {
///     endpoint = "holo.example.com:80", dbname = "shop",
///     username = "${secret_values.id}", password = "${secret_values.key}",
/// });
/// let warehouse = CreateCatalog::new("wh").with(&shop)?;
/// assert!(warehouse.to_sql().starts_with("CREATE CATALOG `wh` WITH (\n  'type' = 'hologres',\n"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct CreateCatalog {
    name: String,
}

/// A checked statement, from [`CreateTable`] or [`CreateCatalog`].
///
/// Only [`to_sql`](Self::to_sql) and the [`clause`](Self::clause) reveal secrets. `Debug` masks
/// them, and there is no `Display`.
///
/// ```
/// # use hologres_with::{CreateCatalog, hologres_with};
/// # let shop = hologres_with!(connection {
/// #     endpoint = "holo.example.com:80", dbname = "shop", username = "id", password = "hunter2",
/// # });
/// let warehouse = CreateCatalog::new("my wh").with(&shop)?;
/// assert_eq!(format!("USE CATALOG {};", warehouse.name()), "USE CATALOG `my wh`;");
/// assert!(warehouse.redacted().ends_with("  'password' = '******'\n);"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Statement {
    name: String,
    /// What stands before `WITH`.
    head: String,
    clause: WithClause,
}

impl CreateTable {
    /// A table that the current catalog keeps.
    pub fn new(name: impl Into<String>) -> CreateTable {
        CreateTable {
            is_temporary: false,
            if_not_exists: false,
            path: vec![name.into()],
            columns: Vec::new(),
            watermark: None,
            primary_key: Vec::new(),
        }
    }

    /// A table that lasts as long as the job.
    pub fn temporary(name: impl Into<String>) -> CreateTable {
        CreateTable { is_temporary: true, ..CreateTable::new(name) }
    }

    /// Puts the table in this catalog and database, and not in the current ones.
    pub fn within(mut self, catalog: impl Into<String>, database: impl Into<String>) -> Self {
        self.path.splice(..self.path.len() - 1, [catalog.into(), database.into()]);
        self
    }

    /// Makes the statement do nothing where the table exists.
    #[inline]
    pub fn if_not_exists(self) -> Self {
        CreateTable { if_not_exists: true, ..self }
    }

    /// Adds a column. The type may go on with `NOT NULL`, or with `METADATA FROM '…' VIRTUAL`.
    pub fn column(mut self, name: impl Into<String>, sql_type: impl Into<String>) -> Self {
        self.columns.push(Column { name: name.into(), sql: sql_type.into(), is_computed: false });
        self
    }

    /// Adds a [`column`](Self::column) for each name and type.
    pub fn columns<N: Into<String>, T: Into<String>>(
        self,
        columns: impl IntoIterator<Item = (N, T)>,
    ) -> Self {
        columns.into_iter().fold(self, |table, (name, sql_type)| table.column(name, sql_type))
    }

    /// Adds a column that Flink computes, such as `PROCTIME()`.
    pub fn computed(mut self, name: impl Into<String>, expression: impl Into<String>) -> Self {
        self.columns.push(Column { name: name.into(), sql: expression.into(), is_computed: true });
        self
    }

    /// Makes a column the table's event time, with this expression as its watermark.
    pub fn watermark(self, column: impl Into<String>, expression: impl Into<String>) -> Self {
        CreateTable { watermark: Some((column.into(), expression.into())), ..self }
    }

    /// Declares these columns as the primary key.
    pub fn primary_key(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        CreateTable { primary_key: columns.into_iter().map(Into::into).collect(), ..self }
    }

    /// Checks the names, and checks the clause again now that the primary key is known.
    #[inline]
    pub fn with(self, clause: &WithClause) -> Result<Statement, Error> {
        let mut builder = Builder::reopen(clause);
        builder.primary_key = Some(!self.primary_key.is_empty());
        builder.mistakes = self.mistakes();
        if builder.purpose != Purpose::Table {
            builder.mistakes.push(invalid("`CREATE TABLE` takes the clause of a table".into()));
        }
        let clause = builder.build()?;

        let mut lines = Vec::new();
        for Column { name, sql, is_computed } in &self.columns {
            lines.push(format!(
                "{} {}{sql}",
                quote_name(name),
                if *is_computed { "AS " } else { "" }
            ));
        }
        if let Some((column, expression)) = &self.watermark {
            lines.push(format!("WATERMARK FOR {} AS {expression}", quote_name(column)));
        }
        if !self.primary_key.is_empty() {
            lines.push(format!("PRIMARY KEY ({}) NOT ENFORCED", quoted(&self.primary_key, ", ")));
        }
        let name = quoted(&self.path, ".");
        let temporary = if self.is_temporary { "TEMPORARY " } else { "" };
        let if_not_exists = if self.if_not_exists { "IF NOT EXISTS " } else { "" };
        let lines = lines.join(",\n  ");
        let head = format!("CREATE {temporary}TABLE {if_not_exists}{name} (\n  {lines}\n)");
        Ok(Statement { name, head, clause })
    }

    #[inline]
    fn mistakes(&self) -> Vec<Finding> {
        let mut mistakes = Vec::from_iter(self.path.iter().filter_map(|name| check_name(name)));
        if self.columns.is_empty() {
            mistakes.push(invalid("the table has no column".into()));
        }
        let (mut all, mut stored) = (HashSet::new(), HashSet::new());
        for Column { name, sql, is_computed } in &self.columns {
            mistakes.extend(check_name(name));
            let shown = name.escape_debug();
            if !all.insert(name) {
                mistakes.push(invalid(format!("the column `{shown}` is declared twice")));
            }
            if sql.trim().is_empty() {
                mistakes.push(invalid(format!("the column `{shown}` has no type or expression")));
            }
            if !is_computed {
                stored.insert(name);
            }
        }
        for name in &self.primary_key {
            if !stored.remove(name) {
                mistakes.push(invalid(format!(
                    "the primary key names `{}` twice, or that is no stored column",
                    name.escape_debug()
                )));
            }
        }
        if let Some((name, _)) = self.watermark.as_ref().filter(|(name, _)| !all.contains(name)) {
            let name = name.escape_debug();
            mistakes.push(invalid(format!("the watermark names `{name}`, which is no column")));
        }
        mistakes
    }
}

impl CreateCatalog {
    /// A catalog with this name.
    pub fn new(name: impl Into<String>) -> CreateCatalog {
        CreateCatalog { name: name.into() }
    }

    /// Checks the name and the clause.
    #[inline]
    pub fn with(self, clause: &WithClause) -> Result<Statement, Error> {
        let mut builder = Builder::reopen(clause);
        builder.mistakes.extend(check_name(&self.name));
        if matches!(builder.purpose, Purpose::Catalog | Purpose::Connection) {
            builder.purpose = Purpose::Catalog;
        } else {
            let message = "`CREATE CATALOG` takes the clause of a catalog, or a connection";
            builder.mistakes.push(invalid(message.into()));
        }
        let name = quote_name(&self.name);
        Ok(Statement { head: format!("CREATE CATALOG {name}"), name, clause: builder.build()? })
    }
}

impl Statement {
    /// The statement as Flink SQL, with one option to a line and a closing semicolon.
    #[inline]
    pub fn to_sql(&self) -> String {
        self.render(false)
    }

    /// Like [`to_sql`](Self::to_sql), but masked as [`WithClause::redacted`] is.
    #[inline]
    pub fn redacted(&self) -> String {
        self.render(true)
    }

    /// The name of the table or catalog, quoted for use in a query.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The options.
    #[inline]
    pub fn clause(&self) -> &WithClause {
        &self.clause
    }

    /// Every warning about the options that is not allowed, those about the primary key included.
    #[inline]
    pub fn warnings(&self) -> &[Finding] {
        self.clause.warnings()
    }

    #[inline]
    fn render(&self, mask: bool) -> String {
        self.head.clone() + &self.clause.__join([" WITH (\n  ", ",\n  ", "\n);"], mask)
    }
}

impl fmt::Debug for Statement {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Statement").field(&self.redacted()).finish()
    }
}

/// A name as Flink SQL quotes it, for the queries around a [`Statement`].
///
/// ```
/// assert_eq!(hologres_with::quote_name("a`b"), "`a``b`");
/// ```
#[inline]
pub fn quote_name(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

#[inline]
fn quoted(names: &[String], separator: &str) -> String {
    Vec::from_iter(names.iter().map(|name| quote_name(name))).join(separator)
}

#[inline]
fn check_name(name: &str) -> Option<Finding> {
    (name.is_empty() || name.contains(['\n', '\r'])).then(|| {
        invalid(format!("Flink takes no name that is empty or has a line break: {name:?}"))
    })
}

#[inline]
fn invalid(message: String) -> Finding {
    mistake("invalid-statement", "", message, None)
}
