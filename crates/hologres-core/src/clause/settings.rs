//! Judges what is said about a list, in a macro's header or through a builder: versions and `allow`.

use super::error::mistake;
use crate::{Finding, Severity, Version, nearest};

const RULE: &str = "invalid-setting";

/// The first VVR whose connector has the catalog's options. Hologres is far from this number.
const FIRST_VVR: u16 = 11;

/// What a version is of.
#[derive(Debug, Clone, Copy)]
pub enum Product {
    /// Alibaba's Flink runtime.
    Vvr,
    /// The database.
    Hologres,
}

impl Product {
    /// Refuses a version that would switch the version gates off, or that they do not cover.
    pub fn check(self, version: Version) -> Result<Version, Box<Finding>> {
        let (key, message) = match self {
            Product::Vvr if version.major < FIRST_VVR => {
                ("vvr", "these options exist from VVR 11 on; give version 11 or later")
            }
            Product::Hologres if version.major >= FIRST_VVR => {
                ("hologres", "this is a version of VVR; one of Hologres is like \"3.2\"")
            }
            _ => return Ok(version),
        };
        Err(Box::new(mistake(RULE, key, message.to_owned(), None)))
    }
}

/// The warning among `rules` that an `allow` names, where `_` may stand for `-`.
pub fn find_rule(
    name: &str,
    rules: &[(&'static str, Severity)],
) -> Result<&'static str, Box<Finding>> {
    let name = name.replace('_', "-");
    let refuse = |message, help| Err(Box::new(mistake(RULE, "allow", message, help)));
    let mut warnings = Vec::new();
    for &(rule, severity) in rules {
        match severity {
            Severity::Warning if rule == name => return Ok(rule),
            Severity::Warning => warnings.push(rule),
            Severity::Error if rule == name => {
                let message = format!("`{name}` is an error, and only warnings can be allowed");
                let help = "to have an option pass unjudged, make it `unlisted`";
                return refuse(message, Some(help.to_owned()));
            }
            Severity::Error => {}
        }
    }
    let help = nearest(&name, &warnings).map(|meant| format!("did you mean `{meant}`?"));
    refuse(format!("unknown rule `{}`", name.escape_debug()), help)
}
