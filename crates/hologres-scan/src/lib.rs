//! Finds, checks and migrates the Hologres option lists in Flink SQL.
//!
//! [`check()`] reports the mistakes in a text, and `migrate`, under the feature of that name, takes
//! a job from VVR 8 to VVR 11. Underneath,
//! [`scan()`] turns any text into a [`Job`]: its tables and catalogs, their option lists with the
//! span of every key, value and comma, and the roles that the queries give each table.
//! [`mask_secrets`] makes its text safe to show.

mod check;
mod job;
mod layers;
mod mask;
#[cfg(feature = "migrate")]
mod migrate;
mod scan;
mod span;
mod syntax;

pub use check::{Diagnostic, Settings, SqlCheck, check, check_job, rule_names};
pub use job::{
    Base, Connector, Ignored, Job, LayerKind, List, ListId, Object, ObjectId, ObjectKind, Use,
};
pub use layers::{EntryId, Layers};
pub use mask::{Masked, STARS, key_is_harmless, mask_secrets, value_is_harmless};
#[cfg(feature = "migrate")]
pub use migrate::{Action, Migrated, Note, Request, Runtime, Verdict, migrate};
pub use scan::scan;
pub use span::{Lines, Position, Span};
pub use syntax::{Entry, Lexer, Literal, Options, Problem, Slip, Token, TokenKind};
