//! Checked `WITH` options for Flink's Hologres connector on Alibaba's VVR 11.
//!
//! | You have | Use |
//! | --- | --- |
//! | Options that are known while compiling | [`hologres_with!`] |
//! | Known keys, and values that need a check at run time | [`try_hologres_with!`] |
//! | Options from a configuration file or chosen at run time | [`SinkBuilder`] and its siblings |
//! | Options that every table repeats | a [`Connection`] |
//! | A clause, and want the whole statement | [`CreateTable`] or [`CreateCatalog`] |
//! | A question about an option | [`keys`], [`enums`] or [`CATALOG`] |
//!
//! ```
//! use hologres_with::hologres_with;
//!
//! let with = hologres_with!(sink {
//!     endpoint = "holo.example.com:80",
//!     dbname = "shop",
//!     tablename = "public.orders",
//!     username = "${secret_values.id}",
//!     password = "${secret_values.key}",
//!     sink.write-mode = COPY_STREAM,
//! });
//! let ddl = format!("CREATE TABLE orders (id BIGINT) {}", with.to_sql());
//! assert!(ddl.ends_with("'sink.write-mode' = 'COPY_STREAM')"));
//! ```
//!
//! The feature `serde` reads builders from configuration files, and writes enums, roles and
//! versions. The feature `sql` checks whole jobs: `flink_sql!` and `include_flink_sql!` while
//! compiling, and `check_job` at run time.

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
#[cfg(feature = "sql")]
mod job;
mod macros;
mod statement;

/// Builds and checks the options of `CREATE CATALOG` at run time.
///
/// ```
/// use hologres_with::{CatalogBuilder, keys};
///
/// # let shop = hologres_with::hologres_with!(connection {
/// #     endpoint = "holo.example.com:80", dbname = "shop", username = "id", password = "key",
/// # });
/// let with = CatalogBuilder::new().defaults(&shop).set(keys::SINK_INSERT_BATCH_SIZE, 64).build()?;
/// assert_eq!(with.get("type"), Some("hologres"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
///
pub use hologres_catalog::builders::CatalogBuilder;
/// Builds and checks a [`Connection`] at run time.
///
/// ```
/// let shop = hologres_with::ConnectionBuilder::new()
///     .endpoint("holo.example.com:80")
///     .dbname("shop")
///     .username("${secret_values.id}")
///     .password("${secret_values.key}")
///     .build()?;
/// assert_eq!(shop.get("dbname"), Some("shop"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
///
pub use hologres_catalog::builders::ConnectionBuilder;
/// Builds and checks the options of a lookup table at run time.
///
/// ```
/// use std::time::Duration;
///
/// use hologres_with::LookupBuilder;
/// use hologres_with::enums::Cache;
///
/// # let shop = hologres_with::hologres_with!(connection {
/// #     endpoint = "holo.example.com:80", dbname = "shop", username = "id", password = "key",
/// # });
/// let lookup = LookupBuilder::new().defaults(&shop).tablename("customers");
/// let with = lookup.cache(Cache::Lru).cache_ttl_ms(Duration::from_secs(60)).build()?;
/// assert_eq!(with.get("cacheTTLMs"), Some("60000"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
///
pub use hologres_catalog::builders::LookupBuilder;
/// Builds and checks the options of a sink table at run time.
///
/// ```
/// use hologres_with::SinkBuilder;
/// use hologres_with::enums::SinkWriteMode;
///
/// # let shop = hologres_with::hologres_with!(connection {
/// #     endpoint = "holo.example.com:80", dbname = "shop", username = "id", password = "key",
/// # });
/// let sink = SinkBuilder::new().defaults(&shop).tablename("orders");
/// let with = sink.sink_write_mode(SinkWriteMode::CopyStream).build()?;
/// assert!(with.to_sql().ends_with("'sink.write-mode' = 'COPY_STREAM')"));
/// # Ok::<(), hologres_with::Error>(())
/// ```
///
pub use hologres_catalog::builders::SinkBuilder;
/// Builds and checks the options of a source table at run time.
///
/// ```
/// let hint = hologres_with::SourceBuilder::new().source_binlog(false).build_hint()?;
/// assert_eq!(hint.to_sql(), "/*+ OPTIONS('source.binlog' = 'false') */");
/// # Ok::<(), hologres_with::Error>(())
/// ```
///
pub use hologres_catalog::builders::SourceBuilder;
pub use hologres_catalog::{CATALOG, enums, keys};
/// The options that tables and catalogs share, with the endpoint, database and account among them.
///
/// ```
/// use hologres_with::{Connection, hologres_with};
///
/// static SHOP: Connection = hologres_with!(connection {
///     endpoint = "holo.example.com:80",
///     dbname = "shop",
///     username = "${secret_values.id}",
///     password = "${secret_values.key}",
/// });
/// let orders = hologres_with!(sink { tablename = "public.orders", ..SHOP });
/// assert_eq!(orders.get("dbname"), Some("shop"));
/// ```
///
pub use hologres_core::Connection;
/// The findings of a list or a statement that has at least one error.
///
/// ```
/// let error = hologres_with::SinkBuilder::new().retry_count(-1).build_hint().unwrap_err();
/// let finding = &error.findings()[0];
/// assert_eq!((finding.rule, &*finding.key), ("out-of-range", "retry-count"));
/// ```
///
pub use hologres_core::Error;
/// An option, as one of the constants in [`keys`].
///
/// ```
/// use hologres_with::{Key, keys};
///
/// let pool: Key<i32> = keys::CONNECTION_POOL_SIZE;
/// assert_eq!((pool.name(), pool.spec().default), ("connection.pool.size", Some("5")));
/// ```
///
pub use hologres_core::Key;
/// A checked list of options.
///
/// ```
/// use hologres_with::{hologres_with, keys};
///
/// let hint = hologres_with!(hint sink { password = "hunter2", retry-count = 3 });
/// assert_eq!(hint.redacted(), "/*+ OPTIONS('password' = '******', 'retry-count' = '3') */");
/// assert_eq!(hint.value(keys::RETRY_COUNT), Some(3));
/// for (key, value) in &hint {
///     assert_eq!(hint.get(key), Some(value));
/// }
/// ```
///
pub use hologres_core::WithClause;
pub use hologres_core::{
    At, Finding, InvalidValue, InvalidVersion, Role, Severity, Time, Value, Version,
};

#[cfg(feature = "sql")]
pub use crate::job::{JobError, JobFinding, JobSettings, check_job};
pub use crate::statement::{CreateCatalog, CreateTable, Statement, quote_name};

/// The types that [`CATALOG`] is made of.
///
/// ```
/// use hologres_with::CATALOG;
/// use hologres_with::model::Unit;
///
/// assert_eq!(CATALOG.option("cacheTTLMs").unwrap().unit, Some(Unit::Milliseconds));
/// ```
pub mod model {
    pub use hologres_core::{
        Alternative, Carry, Catalog, Condition, DefaultBy, Forcing, Format, Gate, LegacyKey,
        ListKind, OptionSpec, Parsed, Retirement, Rule, RuleKind, Scope, Subject, Twin, Unit,
        ValueSpec, ValueType,
    };
}

/// Runs the Rust examples of the README and the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    mod readme {}
    #[doc = include_str!("../../../docs-src/manual/macro.md")]
    mod the_macro {}
    #[doc = include_str!("../../../docs-src/manual/builders.md")]
    mod builders {}
    #[doc = include_str!("../../../docs-src/manual/statements.md")]
    mod statements {}
}
