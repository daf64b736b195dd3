//! Says what each table and job will do, and what the reference knows about a name.

mod entry;
mod facts;

use hologres_core::Template;

pub use self::entry::{Block, Handbook};
pub use self::facts::{Fact, facts};

/// The messages of this module.
pub const MESSAGES: &[&[Template]] = &[facts::MESSAGES, entry::MESSAGES];
