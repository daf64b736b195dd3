//! What the model's types need to be stored in the catalog file.

pub(super) use schemars::JsonSchema;
pub(super) use serde::{Deserialize, Serialize};

/// The xtask is short-lived, so it gets the `'static` model by leaking what it reads.
pub(super) fn leak<'de, D, T>(deserializer: D) -> Result<&'static [T], D::Error>
where
    D: serde::Deserializer<'de>,
    T: Deserialize<'de>,
{
    Ok(Vec::deserialize(deserializer)?.leak())
}
