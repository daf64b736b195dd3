//! Collects options at run time and checks them. The generated builders are typed fronts of this one.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use crate::{
    Catalog, Entry, Finding, Given, ListKind, Origin, Roles, Severity, Target, WithClause, check,
};

/// An option list under construction, with keys and values as text.
#[derive(Clone)]
pub struct Builder {
    catalog: &'static Catalog,
    /// What the list is for.
    pub target: Target,
    allowed: Vec<String>,
    items: Vec<Item>,
    /// Where each key is in `items`, by its lower case.
    positions: HashMap<String, usize>,
    layer: u32,
}

#[derive(Clone)]
struct Item {
    key: String,
    value: String,
    unlisted: bool,
    layer: u32,
}

/// An option list that has at least one error. It shows no value, so it is safe to log.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    findings: Vec<Finding>,
}

impl Builder {
    /// An empty list of this kind, for a table with these roles.
    pub fn new(catalog: &'static Catalog, kind: ListKind, roles: Roles) -> Builder {
        let target = Target { kind, ..Target::table(roles, Origin::Rust) };
        Builder {
            catalog,
            target,
            allowed: Vec::new(),
            items: Vec::new(),
            positions: HashMap::new(),
            layer: 0,
        }
    }

    /// Lets the options that follow replace those so far, where they would otherwise be duplicates.
    pub fn start_layer(&mut self) {
        self.layer = self.layer.wrapping_add(1);
    }

    /// Adds an option, unless the value is `None`. An `unlisted` one is not judged.
    pub fn push(&mut self, key: &str, value: Option<String>, unlisted: bool) {
        let Some(value) = value else { return };
        let item = Item { key: key.to_owned(), value, unlisted, layer: self.layer };
        let position = *self.positions.entry(key.to_ascii_lowercase()).or_insert(self.items.len());
        match self.items.get_mut(position) {
            Some(earlier) if earlier.layer != self.layer => *earlier = item,
            _ => self.items.push(item),
        }
    }

    /// Drops the warnings of the rule with this name.
    pub fn allow(&mut self, rule: &str) {
        self.allowed.push(rule.to_owned());
    }

    /// Checks the list, after adding the required options that have only one possible value.
    pub fn build(self) -> Result<WithClause, Error> {
        let mut entries =
            self.catalog.implied_entries(&self.target, &|key| self.positions.contains_key(key));
        for Item { key, value, unlisted, .. } in &self.items {
            entries.push(Entry { unlisted: *unlisted, ..Entry::new(key, value) });
        }
        let mut findings = check(self.catalog, &self.target, &entries);
        findings.retain(|it| {
            it.severity == Severity::Error || !self.allowed.iter().any(|rule| rule == it.rule)
        });
        if findings.iter().any(|finding| finding.severity == Severity::Error) {
            return Err(Error { findings });
        }
        let mut pairs = Vec::with_capacity(entries.len());
        for entry in &entries {
            let (key, value) = self.catalog.spelling(entry);
            pairs.push((key, Cow::Owned(value.unwrap_or_default().into_owned())));
        }
        Ok(WithClause::checked(self.catalog, self.target.partial, pairs, findings))
    }
}

impl Catalog {
    /// The required options that have only one possible value, less those that `is_written`.
    pub fn implied_entries<'a>(
        &self,
        target: &Target,
        is_written: &dyn Fn(&str) -> bool,
    ) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        for option in self.options {
            if let Some(value) = option.fixed
                && !target.partial
                && option.is_required_in(target.kind)
                && !is_written(option.key)
            {
                entries.push(Entry::new(option.key, value));
            }
        }
        entries
    }

    /// An entry's key and, if it is known, its value, both as the catalog spells them.
    pub fn spelling<'a>(&self, entry: &Entry<'a>) -> (Cow<'static, str>, Option<Cow<'a, str>>) {
        let option =
            self.option(entry.key).filter(|option| !entry.unlisted && !option.is_open_ended());
        let key = option
            .map_or_else(|| Cow::Owned(entry.key.to_owned()), |option| Cow::Borrowed(option.key));
        let Given::Text(text) = entry.value else { return (key, None) };
        match option.map(|option| option.parse(text)) {
            Some(Ok(parsed)) => (key, Some(parsed.text())),
            _ => (key, Some(Cow::Borrowed(text))),
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for Item { key, value, .. } in &self.items {
            map.entry(key, &self.catalog.masked(key, value));
        }
        map.finish()
    }
}

impl Error {
    /// Every error and warning, in the order of the options.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid Hologres options")?;
        for finding in &self.findings {
            write!(f, "\n  {finding}")?;
        }
        Ok(())
    }
}

/// The same as `Display`, because this is what `unwrap` and a failed `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Gives a generated builder, a tuple struct around [`Builder`], the methods that all have.
#[doc(hidden)]
#[macro_export]
macro_rules! __builder_methods {
    ($name:ident, $catalog:expr, $kind:expr, $roles:expr) => {
        impl $name {
            /// A builder with no options yet.
            #[inline]
            pub fn new() -> Self {
                Self($crate::Builder::new(&$catalog, $kind, $roles))
            }

            /// Checks the options together. Warnings alone do not fail; the clause keeps them.
            #[inline]
            pub fn build(self) -> Result<$crate::WithClause, $crate::Error> {
                self.0.build()
            }

            /// Sets an option by its typed key, replacing an earlier value. `None` changes nothing.
            pub fn set<T>(mut self, key: $crate::Key<T>, value: impl $crate::Value<T>) -> Self {
                self.0.start_layer();
                self.0.push(key.name(), value.to_text(), false);
                self
            }

            /// Sets options given as text, replacing earlier values. Any value may be a `${variable}`.
            pub fn pairs<K: AsRef<str>, V: AsRef<str>>(
                mut self,
                pairs: impl IntoIterator<Item = (K, V)>,
            ) -> Self {
                self.0.start_layer();
                for (key, value) in pairs {
                    self.0.push(key.as_ref(), Some(value.as_ref().to_owned()), false);
                }
                self
            }

            /// Sets an option without judging it, for a key or value that is newer than the catalog.
            pub fn unlisted(mut self, key: &str, value: impl Into<String>) -> Self {
                self.0.start_layer();
                self.0.push(key, Some(value.into()), true);
                self
            }

            /// Rejects what this version of VVR does not have yet.
            #[inline]
            pub fn vvr(mut self, version: $crate::Version) -> Self {
                self.0.target.vvr = Some(version);
                self
            }

            /// Rejects what this version of Hologres does not have yet.
            #[inline]
            pub fn hologres(mut self, version: $crate::Version) -> Self {
                self.0.target.hologres = Some(version);
                self
            }

            /// Drops the warnings of the rule with this name.
            #[inline]
            pub fn allow(mut self, rule: &str) -> Self {
                self.0.allow(rule);
                self
            }
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> Result<Self, D::Error> {
                Self::new().0.read_config(deserializer).map(Self)
            }
        }
    };
}

/// Gives a generated builder the methods that only make sense for a table.
#[doc(hidden)]
#[macro_export]
macro_rules! __table_methods {
    ($name:ident) => {
        impl $name {
            /// Checks the options as an `OPTIONS` hint, in which none is required.
            #[inline]
            pub fn build_hint(mut self) -> Result<$crate::WithClause, $crate::Error> {
                self.0.target.partial = true;
                self.0.build()
            }

            /// Gives the table a further role, whose options go in through [`set`](Self::set).
            #[inline]
            pub fn also(mut self, role: $crate::Role) -> Self {
                self.0.target.roles = self.0.target.roles.with(role);
                self
            }

            /// Says whether the table declares a primary key, so that the rules about one apply.
            #[inline]
            pub fn primary_key(mut self, declared: bool) -> Self {
                self.0.target.primary_key = Some(declared);
                self
            }
        }
    };
}
