//! Collects options at run time and checks them. The generated builders are typed fronts of this one.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use super::checked::{Pair, WithClause};
use super::error::Error;
use super::packed::unpack;
use super::purpose::Purpose;
use super::settings::{Product, check_unset, find_warning};
use super::spelling::{respell_key, respell_value, spelling};
use crate::{Catalog, Entry, Finding, Given, Roles, Severity, Target, Version};

/// An option list under construction, with keys and values as text.
#[derive(Clone)]
pub struct Builder {
    pub(super) catalog: &'static Catalog,
    /// What the list is for.
    pub purpose: Purpose,
    /// The table's roles.
    pub roles: Roles,
    /// Whether the table declares a primary key, if that is known.
    pub primary_key: Option<bool>,
    /// The version of VVR, if it is known.
    pub vvr: Option<Version>,
    /// The version of Hologres, if it is known.
    pub hologres: Option<Version>,
    /// The warnings to drop, as the user named them.
    pub allowed: Vec<String>,
    /// Where the options come from that `items` lack. A later clause wins over an earlier one.
    pub defaults: Vec<WithClause>,
    /// Errors that the caller has found, which `build` reports with its own.
    pub mistakes: Vec<Finding>,
    items: Vec<Item>,
    /// Where each key is in `items`, by its lower case.
    positions: HashMap<String, usize>,
    layer: u32,
}

#[derive(Clone)]
struct Item {
    key: String,
    /// `None` for an option that is unset.
    value: Option<String>,
    unlisted: bool,
    layer: u32,
}

impl Builder {
    /// An empty list.
    #[inline]
    pub fn new(catalog: &'static Catalog, purpose: Purpose, roles: Roles) -> Builder {
        Builder {
            catalog,
            purpose,
            roles,
            primary_key: None,
            vvr: None,
            hologres: None,
            allowed: Vec::new(),
            defaults: Vec::new(),
            mistakes: Vec::new(),
            items: Vec::new(),
            positions: HashMap::new(),
            layer: 0,
        }
    }

    /// A list that builds `clause` again, so that more can be said about it first.
    #[inline]
    pub fn reopen(clause: &WithClause) -> Builder {
        let mut builder = Builder::new(clause.catalog, clause.purpose, clause.roles);
        builder.allowed = unpack(&clause.allowed).map(str::to_owned).collect();
        builder.defaults.push(clause.clone());
        builder
    }

    /// Lets the options that follow replace those so far, where they would otherwise be duplicates.
    #[inline]
    pub fn start_layer(&mut self) {
        self.layer = self.layer.wrapping_add(1);
    }

    /// Adds an option, unless the value is `None`. An `unlisted` one is not judged.
    #[inline]
    pub fn push(&mut self, key: &str, value: Option<String>, unlisted: bool) {
        if value.is_some() {
            self.put(key, value, unlisted);
        }
    }

    /// Leaves an option out, whatever the defaults say.
    #[inline]
    pub fn unset(&mut self, key: &str, unlisted: bool) {
        self.put(key, None, unlisted);
    }

    #[inline]
    fn put(&mut self, key: &str, value: Option<String>, unlisted: bool) {
        let key = if unlisted { key } else { respell_key(self.catalog, key) };
        let mut item = Item { key: key.to_owned(), value, unlisted, layer: self.layer };
        let position = *self.positions.entry(key.to_ascii_lowercase()).or_insert(self.items.len());
        match self.items.get_mut(position) {
            Some(earlier) if earlier.layer != self.layer => {
                item.unlisted |= earlier.unlisted && item.value.is_none();
                *earlier = item;
            }
            _ => self.items.push(item),
        }
    }

    /// Checks the list, after adding the required options that have only one possible value.
    #[inline]
    pub fn build(mut self) -> Result<WithClause, Error> {
        let allowed = self.check_settings();
        self.check_unset();
        let Builder { catalog, purpose, roles, primary_key, vvr, hologres, .. } = self;
        let target = Target { primary_key, vvr, hologres, ..purpose.target(roles) };

        let mut findings = std::mem::take(&mut self.mistakes);
        let entries = self.entries();
        findings.append(&mut purpose.check(catalog, &target, &entries));
        findings.retain(|it| it.severity == Severity::Error || !allowed.contains(&it.rule));
        if findings.iter().any(|finding| finding.severity == Severity::Error) {
            return Err(Error { findings });
        }
        let mut pairs = Vec::with_capacity(entries.len());
        for entry in &entries {
            let (key, value) = spelling(catalog, entry);
            pairs.push(Pair {
                key,
                value: Cow::Owned(value.into_owned()),
                unlisted: entry.unlisted,
            });
        }
        Ok(WithClause::checked(catalog, purpose, roles, pairs, &allowed, findings))
    }

    /// Returns the allowed rules.
    #[inline]
    fn check_settings(&mut self) -> Vec<&'static str> {
        for (product, slot) in
            [(Product::Vvr, &mut self.vvr), (Product::Hologres, &mut self.hologres)]
        {
            if let Some(mistake) = slot.and_then(|version| product.mistake(version)) {
                self.mistakes.push(mistake);
                *slot = None;
            }
        }
        let mut allowed = Vec::new();
        for name in &self.allowed {
            match find_warning(self.catalog, name) {
                Ok(rule) => allowed.push(rule),
                Err(mistake) => self.mistakes.push(*mistake),
            }
        }
        allowed
    }

    /// A key that the defaults hold may be unset, be it known or not.
    #[inline]
    fn check_unset(&mut self) {
        for Item { key, value, unlisted, .. } in &self.items {
            if value.is_none()
                && !unlisted
                && self.defaults.iter().all(|clause| clause.get(key).is_none())
            {
                self.mistakes.append(&mut check_unset(self.catalog, self.roles, key));
            }
        }
    }

    /// The implied options such as `connector`, then what the defaults give, then the list's own options.
    #[inline]
    fn entries(&self) -> Vec<Entry<'_>> {
        let mut taken = self.positions.clone();
        let mut inherited = Vec::new();
        for clause in self.defaults.iter().rev() {
            for entry in clause.entries().into_iter().rev() {
                // `connector` belongs to a table and `type` to a catalog, so neither is passed on.
                let is_fixed = self.catalog.option(entry.key).is_some_and(|it| it.fixed.is_some());
                if (entry.unlisted || !is_fixed)
                    && taken.insert(entry.key.to_ascii_lowercase(), 0).is_none()
                {
                    inherited.push(entry);
                }
            }
        }
        let mut entries = self.purpose.implied(self.catalog, &|key| taken.contains_key(key));
        entries.extend(inherited.into_iter().rev());
        for Item { key, value, unlisted, .. } in &self.items {
            let Some(value) = value else { continue };
            let value = match self.catalog.option(key) {
                Some(option) if !unlisted => respell_value(option, value),
                _ => value,
            };
            entries.push(Entry { unlisted: *unlisted, ..Entry::new(key, value) });
        }
        entries
    }
}

impl fmt::Debug for Builder {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for entry in self.entries() {
            if let Given::Text(value) = entry.value {
                map.entry(&entry.key, &self.catalog.masked(entry.key, value));
            }
        }
        map.finish()
    }
}
