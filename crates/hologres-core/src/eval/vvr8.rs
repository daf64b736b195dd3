//! The one conversion from VVR 8: what old keys, and their absence, mean in options of VVR 11.

use super::read::{Key, Read, Value};
use crate::{
    Baseline, Carry, Catalog, ChangedDefault, Conversion, Defaults, LegacyKey, ListKind,
    OptionSpec, Role, Roles, Target,
};

/// What an entry under an old key says about one option of VVR 11.
#[derive(Debug, Clone, Copy)]
pub struct Meaning<'a> {
    /// The index of the entry. A conversion that reads two entries gives a meaning for each.
    pub entry: usize,
    /// The option.
    pub option: &'static OptionSpec,
    /// The conversion that it comes from, or `None` where the value is copied.
    pub conversion: Option<&'static Conversion>,
    /// Whether the option is the entry's successor, and does not merely accompany that.
    pub(crate) is_successor: bool,
    pub(crate) value: Value<'a>,
    /// Whether a rule about the option may blame the entry.
    pub(super) is_explicit: bool,
}

/// The last entry under each old key of a list.
#[derive(Clone)]
pub(super) struct OldEntries<'a> {
    catalog: &'a Catalog,
    target: Target,
    entries: Vec<OldEntry<'a>>,
}

#[derive(Clone, Copy)]
struct OldEntry<'a> {
    key: &'static LegacyKey,
    index: usize,
    value: Value<'a>,
}

impl<'a> Meaning<'a> {
    /// The value to write for the option: a copied one as it stands, or a converted one. It is
    /// `None` where the conversion may or may not hold, as a value that it reads is not known.
    pub fn text(&self) -> Option<&'a str> {
        self.value.text()
    }
}

impl<'a> OldEntries<'a> {
    pub(super) fn new(catalog: &'a Catalog, target: &Target, reads: &[Read<'a>]) -> OldEntries<'a> {
        let mut entries: Vec<OldEntry<'_>> = Vec::new();
        for (index, read) in reads.iter().enumerate() {
            if let Key::Old(key) = read.key {
                entries.retain(|earlier| earlier.key.key != key.key);
                entries.push(OldEntry { key, index, value: read.value });
            }
        }
        OldEntries { catalog, target: *target, entries }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn meanings(&self) -> Vec<Meaning<'a>> {
        let mut meanings = Vec::new();
        for old in &self.entries {
            let is_default =
                old.value.known().is_some_and(|it| old.key.default == Some(&*it.text()));
            let by_role = self.catalog.depends_on_role(old.key);
            let mut add = |key, value, conversion, is_successor| {
                let is_explicit = is_successor && !is_default && !by_role;
                if let Some(option) = self.catalog.option(key) {
                    let entry = old.index;
                    meanings.push(Meaning {
                        entry,
                        option,
                        conversion,
                        is_successor,
                        value,
                        is_explicit,
                    });
                }
            };
            for successor in old.key.replaced_by {
                match old.key.carry {
                    Carry::Copied if self.is_stray(old.key, successor) => {}
                    Carry::Copied => add(successor, old.value, None, true),
                    Carry::Unknown => add(successor, Value::Optional, None, true),
                    Carry::Converted | Carry::Dropped => {}
                }
            }
            for conversion in self.catalog.conversions.iter().filter(|it| it.reads(old.key.key)) {
                if by_role && self.target.roles.has(conversion.role) == Some(false) {
                    continue;
                }
                let holds = self.holds(conversion);
                for (position, &(key, word)) in conversion.new.iter().enumerate() {
                    match holds {
                        Some(true) => add(key, Value::word(word), Some(conversion), position == 0),
                        None => add(key, Value::Optional, Some(conversion), position == 0),
                        Some(false) => {}
                    }
                }
            }
        }
        meanings
    }

    /// The value of an old key on a table with `role`, where it is a listed one and is certain.
    pub(super) fn word(&self, key: &str, role: Option<Role>) -> Option<&'static str> {
        if let Some(old) = self.written(key) {
            return old.value.known_word();
        }
        let details = self.catalog.migration.key(key).filter(|_| !self.target.partial)?;
        let of_source = details.source_default.filter(|_| role == Some(Role::Source));
        of_source.or(self.under_baseline(&details.defaults))
    }

    pub(super) fn baseline(&self) -> Option<Baseline> {
        let (key, word) = self.catalog.migration.property_version_1;
        match self.written(key).map(|old| old.value.known_word()) {
            Some(None) => None,
            Some(Some(written)) if written == word => Some(Baseline::PropertyVersion1),
            _ if self.target.kind == ListKind::Table => Some(Baseline::Plain),
            _ => Some(Baseline::Catalog),
        }
    }

    /// What a job on VVR 8 does about an option that nothing sets, where that runtime has a say.
    /// The inner `None` is a default that is not known.
    pub(super) fn default_of(&self, option: &OptionSpec) -> Option<Option<&'static str>> {
        if !self.target.is_vvr_8() {
            return None;
        }
        let migration = &self.catalog.migration;
        for changes in &[migration.flips, migration.tuning] {
            if let Some(change) =
                changes.iter().find(|it| it.option == option.key && self.is_affected_by(it))
            {
                return Some(self.under_baseline(&change.was));
            }
        }
        for key in copied_keys(self.catalog, self.target.roles, option.key) {
            if let Some(details) = migration.key(key)
                && details.defaults.plain.is_some()
            {
                return Some(self.under_baseline(&details.defaults));
            }
        }
        None
    }

    fn is_affected_by(&self, change: &ChangedDefault) -> bool {
        self.target.roles.may_include(change.roles)
            && change.when.is_none_or(|(key, word)| self.word(key, None).unwrap_or(word) == word)
    }

    fn under_baseline(&self, defaults: &Defaults) -> Option<&'static str> {
        match self.baseline() {
            Some(baseline) => defaults.under(baseline),
            None => defaults.plain.filter(|_| {
                Baseline::ALL.iter().all(|&baseline| defaults.under(baseline) == defaults.plain)
            }),
        }
    }

    /// Whether the key is one of several that became `successor`, and is for a role that the table
    /// lacks. VVR 8 ignored it, so it must not set the option now.
    fn is_stray(&self, old: &LegacyKey, successor: &str) -> bool {
        self.catalog.migration.key(old.key).is_some_and(|it| !it.suits(self.target.roles))
            && self.catalog.legacy.iter().filter(|it| it.is_copied_to(successor)).count() > 1
    }

    pub(super) fn entry(&self, key: &str) -> Option<usize> {
        self.written(key).map(|old| old.index)
    }

    fn holds(&self, conversion: &Conversion) -> Option<bool> {
        // An absent main key has its old default only on VVR 8; on VVR 11 it means nothing.
        let main = conversion.old[0].0;
        let is_main_known = self.target.is_vvr_8() || self.written(main).is_some();
        conversion.holds(&|key| {
            self.word(key, Some(conversion.role)).filter(|_| key != main || is_main_known)
        })
    }

    fn written(&self, key: &str) -> Option<&OldEntry<'a>> {
        self.entries.iter().find(|old| old.key.key == key)
    }
}

/// The old keys that have a say in an option, on a table with these roles.
pub(crate) fn old_keys(catalog: &Catalog, roles: Roles, option: &str) -> Vec<&'static str> {
    let mut keys = copied_keys(catalog, roles, option);
    if let Some(conversion) = conversion_to(catalog, roles, option, None) {
        keys.push(conversion.old[0].0);
    }
    keys
}

/// The old keys and their values that give an option this value, on a table with these roles.
pub(crate) fn old_spelling(
    catalog: &Catalog,
    roles: Roles,
    option: &str,
    value: &'static str,
) -> Option<Vec<(&'static str, &'static str)>> {
    match conversion_to(catalog, roles, option, Some(value)) {
        Some(conversion) => Some(conversion.old.to_vec()),
        None => Some(vec![(copied_keys(catalog, roles, option).pop()?, value)]),
    }
}

/// The old keys whose value the option takes as it is.
fn copied_keys(catalog: &Catalog, roles: Roles, option: &str) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for old in catalog.legacy {
        if old.is_copied_to(option)
            && catalog.migration.key(old.key).is_none_or(|it| it.suits(roles))
        {
            keys.push(old.key);
        }
    }
    keys
}

/// The first conversion that sets the option, to `value` if one is given.
fn conversion_to(
    catalog: &Catalog,
    roles: Roles,
    option: &str,
    value: Option<&str>,
) -> Option<&'static Conversion> {
    catalog.conversions.iter().find(|conversion| {
        roles.has(conversion.role) != Some(false)
            && conversion
                .new
                .iter()
                .any(|&(key, word)| key == option && value.unwrap_or(word) == word)
    })
}
