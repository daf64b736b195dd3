//! Reads, checks, describes and migrates the Hologres options in Flink SQL. It does no I/O.
//!
//! Text becomes a [`source::Source`], which a [`File`] parses alone and without a thought of
//! Hologres. [`Links`] tell which files belong together, [`model::resolve`] makes one model of
//! those, and everything else only reads that.

pub mod check;
#[cfg(feature = "reference")]
pub mod describe;
mod diagnostic;
mod edit;
#[cfg(feature = "reference")]
pub mod editor;
mod file;
mod links;
mod locate;
pub mod mask;
pub mod migrate;
pub mod model;
mod names;
pub mod schema;
#[cfg(feature = "reference")]
pub mod search;
mod settings;
pub mod source;
mod span;
pub mod summary;
pub mod syntax;

pub use check::{lints, rule_names};
pub use diagnostic::Diagnostic;
pub use edit::{Applicability, Edit, Fix, apply, compatible};
pub use file::File;
pub use links::{Links, MOST_EQUALS, Outline};
pub use locate::{Excerpt, Locator};
pub use settings::Settings;
pub use span::{FileId, Lines, Place, Position, Span};

/// The template of every message of this crate and of core, for translators.
pub fn templates() -> Vec<hologres_core::Template> {
    let all = [
        hologres_core::templates(),
        check::templates(),
        #[cfg(feature = "reference")]
        describe::templates(),
        migrate::templates(),
        #[cfg(feature = "reference")]
        editor::templates(),
        summary::MESSAGES.to_vec(),
    ];
    all.concat()
}
