//! The versions that an option or a value needs.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use crate::{Arg, Message, Version};

crate::messages! {
    "message.gate":
    needs(subject, versions) = "{subject} needs {versions}";
    or_later(product, version) = "{product} {version} or later";
}

/// The first versions that have an option or a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Gate {
    /// The rule name under which an older version is reported.
    pub name: &'static str,
    /// The first VVR version.
    pub vvr: Option<Version>,
    /// The first Hologres version.
    pub hologres: Option<Version>,
    /// What happens on an older version, in English.
    pub why: Option<&'static str>,
    /// The sources that state it.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
}

impl Gate {
    /// The versions, as in "VVR 11.3 or later and Hologres 3.1 or later", for any language.
    #[doc(hidden)]
    pub fn versions(&self) -> Arg {
        let mut versions = Vec::new();
        for &(product, first) in &[("VVR", self.vvr), ("Hologres", self.hologres)] {
            if let Some(first) = first {
                versions.push(or_later(product, first).into());
            }
        }
        Arg::All(versions)
    }

    /// The gate as a sentence about `subject`, for any language.
    #[doc(hidden)]
    pub fn sentence(&self, subject: Arg) -> Message {
        needs(subject, self.versions())
    }
}
