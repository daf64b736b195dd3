//! The whole catalog, and how things are looked up in it.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use super::{
    Conversion, Gate, LegacyKey, Migration, OptionSpec, Retirement, Rule, Twin, ValueSpec,
};
use crate::value::is_word;
use crate::{Check, Roles, Severity, nearest};

/// Everything that the checker knows about the connector.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(bound(deserialize = "'de: 'static")))]
pub struct Catalog {
    /// The options of VVR 11, by scope.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub options: &'static [OptionSpec],
    /// The keys of VVR 8 that were removed or renamed.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub legacy: &'static [LegacyKey],
    /// What the values of old keys mean on VVR 11.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    #[doc(hidden)]
    pub conversions: &'static [Conversion],
    /// The options whose absence gives other results on VVR 11 than it did on VVR 8.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    #[doc(hidden)]
    pub flipped: &'static [&'static str],
    /// The keys of the open-source connector that have a twin on VVR.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub twins: &'static [Twin],
    /// The keys, old or new, that other connectors have too.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    #[doc(hidden)]
    pub shared_keys: &'static [&'static str],
    /// The rules between options, errors first.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub rules: &'static [Rule],
    /// The options and values that a release of VVR 11 has removed.
    #[cfg_attr(feature = "catalog-file", serde(default, deserialize_with = "leak"))]
    pub retired: &'static [Retirement],
    /// The defaults of VVR 8, and how those of VVR 11 differ.
    #[doc(hidden)]
    pub migration: Migration,
}

impl Catalog {
    /// The option that `key` names, in any case.
    pub fn option(&self, key: &str) -> Option<&'static OptionSpec> {
        self.exact_option(key).or_else(|| find(self.options, key, |option| option.key))
    }

    /// Tried first because it is quick: `==` rejects most keys by their length alone.
    pub(crate) fn exact_option(&self, key: &str) -> Option<&'static OptionSpec> {
        self.options.iter().find(|option| option.key == key)
    }

    /// The VVR 8 key that `key` names, in any case.
    pub fn legacy_key(&self, key: &str) -> Option<&'static LegacyKey> {
        find(self.legacy, key, |old| old.key)
    }

    /// The open-source connector's key that `key` names, in any case.
    pub fn twin(&self, key: &str) -> Option<&'static Twin> {
        find(self.twins, key, |twin| twin.key)
    }

    /// The retirement of the option `key`, or else of its value `text`, both in any case.
    pub fn retirement(&self, key: &str, text: Option<&str>) -> Option<&'static Retirement> {
        self.retired.iter().find(|it| {
            key_matches(it.key, key)
                && it.value.is_none_or(|value| text.is_some_and(|text| is_word(text, value)))
        })
    }

    /// Whether VVR 8 has the option under the same key.
    #[doc(hidden)]
    pub fn is_on_vvr_8(&self, option: &OptionSpec) -> bool {
        self.migration.shared.contains(&option.key)
    }

    /// Which of an old key's [`values`](LegacyKey::values) `text` is, in any case. Where a value
    /// was only respelt, the new spelling counts too.
    #[doc(hidden)]
    pub fn old_word(&self, old: &LegacyKey, text: &str) -> Option<&'static str> {
        for &word in old.values {
            if is_word(text, word) {
                return Some(word);
            }
        }
        for conversion in self.conversions {
            if let (&[(key, word)], &[(_, new)]) = (conversion.old, conversion.new)
                && key == old.key
                && is_word(text, new)
                && !self.depends_on_role(old)
            {
                return Some(word);
            }
        }
        None
    }

    /// Whether the meaning of an old key differs from role to role.
    #[doc(hidden)]
    pub fn depends_on_role(&self, old: &LegacyKey) -> bool {
        let mut roles = Roles::UNKNOWN;
        for conversion in self.conversions {
            if conversion.reads(old.key) {
                if roles.has(conversion.role) == Some(false) {
                    return true;
                }
                roles = roles.with(conversion.role);
            }
        }
        false
    }

    /// The key, old or new, that an unknown one was probably meant to be.
    pub(crate) fn nearest_key(&self, key: &str, roles: Roles) -> Option<&'static str> {
        // Of two equally close names the earlier wins, so options for the table's roles go first.
        let (mut names, mut others) = (Vec::new(), Vec::new());
        for option in self.options {
            if option.suits(roles) { names.push(option.key) } else { others.push(option.key) }
        }
        names.append(&mut others);
        for old in self.legacy {
            names.push(old.key);
        }
        nearest(key, &names)
    }

    /// The option that an unknown key was probably meant to set, on a table with these roles.
    #[doc(hidden)]
    pub fn nearest_option(&self, key: &str, roles: Roles) -> Option<&'static OptionSpec> {
        self.option_or_successor(self.nearest_key(key, roles)?, roles)
    }

    /// The option that a key names, or that follows an old key on a table with these roles.
    pub(crate) fn option_or_successor(
        &self,
        key: &str,
        roles: Roles,
    ) -> Option<&'static OptionSpec> {
        self.option(key).or_else(|| {
            let successors = self.legacy_key(key)?.replaced_by;
            successors.iter().filter_map(|key| self.option(key)).find(|it| it.suits(roles))
        })
    }

    /// Whether `key`, old or new, shows by itself that a list is for this connector.
    #[doc(hidden)]
    pub fn is_own_key(&self, key: &str) -> bool {
        (self.option(key).is_some() || self.legacy_key(key).is_some())
            && find(self.shared_keys, key, |shared| shared).is_none()
    }

    /// Every version gate, with the option and the value that it guards.
    #[doc(hidden)]
    pub fn gates(&self) -> Vec<(&'static OptionSpec, Option<&'static ValueSpec>, &'static Gate)> {
        let mut gates = Vec::new();
        for option in self.options {
            if let Some(gate) = &option.since {
                gates.push((option, None, gate));
            }
            for value in option.values {
                if let Some(gate) = &value.since {
                    gates.push((option, Some(value), gate));
                }
            }
        }
        gates
    }

    /// The name of everything that the checker can report, with its severity in Rust code.
    #[doc(hidden)]
    pub fn rule_names(&self) -> Vec<(&'static str, Severity)> {
        let mut names = Vec::new();
        for check in &Check::ALL {
            names.push((check.name(), Severity::Error));
        }
        for rule in self.rules {
            names.push((rule.name, rule.kind.severity()));
        }
        for retirement in self.retired {
            names.push((retirement.name, Severity::Error));
        }
        for (_, _, gate) in &self.gates() {
            if !names.contains(&(gate.name, Severity::Error)) {
                names.push((gate.name, Severity::Error));
            }
        }
        names
    }

    /// Whether the value under `key` must not be shown. An unknown key may be a misspelt secret one.
    pub fn is_secret(&self, key: &str) -> bool {
        match self.option(key) {
            Some(option) => option.secret,
            None => self.legacy_key(key).is_none(),
        }
    }

    /// The value, or asterisks if it [is secret](Self::is_secret).
    #[doc(hidden)]
    pub fn masked<'a>(&self, key: &str, value: &'a str) -> &'a str {
        if self.is_secret(key) { "******" } else { value }
    }
}

/// Whether `key` is `pattern` in any case, where a closing `*` stands for any further text.
#[inline]
pub fn key_matches(pattern: &str, key: &str) -> bool {
    match pattern.as_bytes() {
        [prefix @ .., b'*'] => {
            key.len() > prefix.len() && key.as_bytes()[..prefix.len()].eq_ignore_ascii_case(prefix)
        }
        whole => whole.len() == key.len() && whole.eq_ignore_ascii_case(key.as_bytes()),
    }
}

fn find<T>(items: &'static [T], key: &str, pattern: fn(&T) -> &str) -> Option<&'static T> {
    items.iter().find(|item| key_matches(pattern(item), key))
}
