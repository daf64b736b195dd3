//! Option lists that Rust programs build: typed keys, the builder, and the checked clause.
//!
//! What only runs in a user's program is `#[inline]`, so that machine code is made for it only
//! where it is used, and not in every build that has the macro.

mod builder;
mod checked;
#[cfg(feature = "serde")]
mod config;
mod error;
mod methods;
mod packed;
mod purpose;
mod settings;
mod spelling;
mod typed;

pub use builder::Builder;
pub use checked::{Connection, WithClause, push_sql_literal};
pub use error::{Error, mistake};
pub use packed::{pack, unpack};
pub use purpose::{Purpose, is_shared};
pub use settings::{Product, check_unset, find_rule, find_warning};
pub use spelling::{respell_key, respell_value, spelling};
pub use typed::{AlwaysValid, Key, Milliseconds, Range, Time, Value};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use {config::deserialize_parsed, config::read_config, serde};
