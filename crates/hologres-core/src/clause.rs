//! Option lists that Rust programs build: typed keys, the builder, and the checked clause.

mod builder;
mod checked;
#[cfg(feature = "serde")]
mod config;
mod typed;

pub use builder::{Builder, Error};
pub use checked::{WithClause, push_sql_literal};
pub use typed::{AlwaysValid, Key, Range, Value};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use {config::deserialize_parsed, serde};
