//! Reads, checks, describes and migrates the Hologres options in Flink SQL. It does no I/O.
//!
//! Text becomes a [`source::Source`], each source is parsed alone and without a thought of
//! Hologres, and all files together are resolved into one model, which everything else only reads.

#[cfg(feature = "reference")]
pub mod describe;
mod edit;
#[cfg(feature = "reference")]
pub mod migrate;
pub mod schema;
#[cfg(feature = "reference")]
pub mod search;
pub mod source;
mod span;
pub mod syntax;

pub use edit::{Applicability, Edit, Fix, apply};
pub use span::{Lines, Position, Span};
