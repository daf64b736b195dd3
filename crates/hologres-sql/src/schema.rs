//! The Hologres side: tables as their own DDL defines them.

use crate::FileId;

/// The Hologres tables that some files define.
#[derive(Debug, Default)]
pub struct Schema;

impl Schema {
    /// Reads files of Hologres DDL, in the order given. Places in it carry these ids.
    pub fn read(_: &[(FileId, &str)]) -> Self {
        Self
    }
}
