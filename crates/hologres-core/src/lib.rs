//! The model of the Hologres connector's options, and the one checker that judges a list of them.
//!
//! This crate knows no option by name: every function takes a [`Catalog`]. Most programs should
//! depend on `hologres-with`, which joins it to the generated catalog and the macros.

mod check;
mod clause;
mod diagnostic;
mod eval;
mod model;
#[cfg(feature = "reference")]
mod registry;
mod roles;
mod suggest;
mod templates;
mod value;
mod version;

pub use check::{check, diagnose, diagnose_evaluated, run_time_risks};
pub use clause::*;
pub use diagnostic::*;
pub use eval::{InEffect, Meaning, Setting};
pub use model::*;
#[cfg(feature = "reference")]
pub use registry::*;
pub use roles::{Role, Roles};
pub use suggest::{nearest, suggestion};
pub use templates::templates;
pub use value::has_variable;
pub use version::{InvalidVersion, Version};
