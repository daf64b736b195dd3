//! Judges what is said about a list, in a macro's header or through a builder: versions, `allow`
//! and `unset`.

use super::error::mistake;
use super::purpose::Purpose;
use super::spelling::hyphenated;
use crate::{
    Catalog, Entry, Finding, Given, InvalidVersion, Roles, Severity, Version, check, suggestion,
};

const RULE: &str = "invalid-setting";

/// What a version is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// Alibaba's Flink runtime, under a clause. Its keys are those of VVR 11.
    Vvr,
    /// The same under a whole job, which may also be for VVR 8.
    JobVvr,
    /// The database.
    Hologres,
}

impl Product {
    /// What is wrong with a version that the gates do not cover, or that would switch them off.
    pub fn mistake(self, version: Version) -> Option<Finding> {
        let (key, message) = match self {
            Product::JobVvr if version.major == 8 => return None,
            Product::Vvr | Product::JobVvr if version.is_vvr_8() => {
                ("vvr", InvalidVersion::BeforeVvr11.to_string())
            }
            // Hologres is many years from its eleventh version.
            Product::Hologres if version.major >= 11 => {
                ("hologres", "this is a version of VVR; one of Hologres is like \"3.2\"".to_owned())
            }
            _ => return None,
        };
        Some(mistake(RULE, key, message, None))
    }
}

/// What is wrong with unsetting a key that is no option: the one that was meant would stay in force.
pub fn check_unset(catalog: &Catalog, roles: Roles, key: &str) -> Vec<Finding> {
    if catalog.option(key).is_some() {
        return Vec::new();
    }
    let entry = Entry { value: Given::Optional, ..Entry::new(key, "") };
    check(catalog, &Purpose::Hint.target(roles), &[entry])
}

/// The rule about options that an `allow` names, which must be a warning.
pub fn find_warning(catalog: &Catalog, name: &str) -> Result<&'static str, Box<Finding>> {
    let (mut warnings, mut errors) = (Vec::new(), Vec::new());
    for &(rule, severity) in &catalog.rule_names() {
        if severity == Severity::Error { errors.push(rule) } else { warnings.push(rule) }
    }
    let error = hyphenated(name);
    if !errors.contains(&&*error) {
        return find_rule(name, &warnings);
    }
    let message = format!("`{error}` is an error, and only warnings can be allowed");
    let help = "to have an option pass unjudged, make it `unlisted`".to_owned();
    Err(Box::new(mistake(RULE, "allow", message, Some(help))))
}

/// The one of `rules` that an `allow` names, where `_` may stand for `-`.
pub fn find_rule(name: &str, rules: &[&'static str]) -> Result<&'static str, Box<Finding>> {
    let name = hyphenated(name);
    for &rule in rules {
        if rule == name {
            return Ok(rule);
        }
    }
    let message = format!("unknown rule `{}`", name.escape_debug());
    Err(Box::new(mistake(RULE, "allow", message, suggestion(&name, rules))))
}
