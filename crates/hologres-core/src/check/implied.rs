//! Works out the options that are in effect although a list does not write them.

use crate::{Catalog, Entry, InEffect, Parsed, Setting, Target};

/// Where an option that is not written gets its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Implied<'a> {
    /// It has this default.
    Default(&'static str),
    /// The connector picks it.
    Automatic,
    /// A VVR 8 key stands in for it.
    ByOldKey {
        /// The index of that key's entry.
        entry: usize,
        /// The value that it means, if that is known.
        value: Option<Parsed<'a>>,
    },
}

/// The keys and values that a table has beyond `entries`, in the order of the catalog.
///
/// Defaults that have no effect are left out: those for other roles, and those that a rule
/// switches off, such as the binlog's on a table that reads none.
pub fn implied_options<'a>(
    catalog: &'a Catalog,
    target: &'a Target,
    entries: &'a [Entry<'a>],
) -> Vec<(&'static str, Implied<'a>)> {
    let in_effect = InEffect::new(catalog, target, entries);
    let mut implied = Vec::new();
    for option in catalog.options {
        let is_shown = || {
            in_effect.has_effect(option)
                && option.scope.role().is_none_or(|role| target.roles.contains(role))
        };
        let source = match in_effect.value(option.key) {
            Setting::ByOldKey { entry, value } => Implied::ByOldKey { entry, value },
            Setting::Automatic if is_shown() => Implied::Automatic,
            Setting::Default(default) if is_shown() => Implied::Default(default),
            Setting::Forced { value, .. } if in_effect.entry(option.key).is_none() => {
                Implied::Default(value)
            }
            _ => continue,
        };
        implied.push((option.key, source));
    }
    implied
}
