//! What the text of a job does not say about it.

use std::sync::Arc;

use hologres_core::{Severity, Version, key_matches};

use crate::schema::Schema;

/// Where a job runs, and how its owners want it judged.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The VVR version that the job runs on. Without it, no option is too new.
    pub vvr: Option<Version>,
    /// The Hologres version that the job talks to. Without it, no option is too new.
    pub hologres: Option<Version>,
    /// The Hologres catalogs that no file defines.
    pub catalogs: Vec<String>,
    /// The rules whose findings are dropped.
    pub allow: Vec<String>,
    /// The rules whose findings get another severity. The last entry for a rule counts.
    pub severities: Vec<(String, Severity)>,
    /// Keys to accept with any value. A closing `*` stands for any further text.
    pub extra_keys: Vec<String>,
    /// The Hologres tables, where their DDL was given.
    pub schema: Option<Arc<Schema>>,
}

impl Settings {
    /// Whether the user vouches for this key.
    pub fn is_extra_key(&self, key: &str) -> bool {
        self.extra_keys.iter().any(|pattern| key_matches(pattern, key))
    }
}
