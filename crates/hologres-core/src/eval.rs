//! The one evaluator: which value each option has in a list, and which conditions so hold.

mod read;
mod setting;
mod vvr8;

use self::read::read_all;
pub(crate) use read::{Key, Read, Value, parse_old};
pub use setting::Setting;
pub(crate) use setting::{KeyKind, Slot};
pub use vvr8::Meaning;
pub(crate) use vvr8::{old_keys, old_spelling};

use self::vvr8::OldEntries;
use crate::{
    Baseline, Catalog, Condition, Entry, ListKind, OptionSpec, Parsed, Role, Rule, RuleKind, Scope,
    Target,
};

/// The options in effect under a list, by the keys of VVR 11.
///
/// Keys are spelt as in the catalog. On VVR 8, the answers say what that runtime does.
#[derive(Clone)]
pub struct InEffect<'a> {
    pub(crate) catalog: &'a Catalog,
    target: Target,
    pub(crate) reads: Vec<Read<'a>>,
    /// At most one for each option of the catalog.
    slots: Vec<Slot<'a>>,
    old: OldEntries<'a>,
    meanings: Vec<Meaning<'a>>,
}

impl<'a> InEffect<'a> {
    /// Reads a list, whose entries come lowest layer first.
    pub fn new(catalog: &'a Catalog, target: &Target, entries: &[Entry<'a>]) -> InEffect<'a> {
        InEffect::of(catalog, target, read_all(catalog, target, entries))
    }

    pub(crate) fn of(catalog: &'a Catalog, target: &Target, reads: Vec<Read<'a>>) -> InEffect<'a> {
        let partial = target.partial || reads.iter().any(|it| matches!(it.key, Key::Variable));
        let target = Target { partial, ..*target };
        let old = OldEntries::new(catalog, &target, &reads);
        let slots = Vec::with_capacity(reads.len().min(catalog.options.len()));
        let mut this =
            InEffect { catalog, target, reads: Vec::new(), slots, meanings: old.meanings(), old };
        for (entry, read) in reads.iter().enumerate() {
            if let Key::Option(option) = read.key
                && !option.is_open_ended()
            {
                let (layer, value) = (read.entry.layer, read.value);
                this.put(Slot { option, entry, layer, value, key_kind: KeyKind::Own });
            }
        }
        for index in 0..this.meanings.len() {
            this.put_meaning(this.meanings[index], &reads);
        }
        for (entry, read) in reads.iter().enumerate() {
            let layer = read.entry.layer;
            if let Some(option) = read.key.guess(catalog, target.roles)
                && this.slot(option.key).is_none_or(|slot| slot.layer < layer)
            {
                let (value, key_kind) = (Value::Optional, KeyKind::Misspelt);
                this.put(Slot { option, entry, layer, value, key_kind });
            }
        }
        this.reads = reads;
        this
    }

    /// Where the option gets its value.
    pub fn value(&self, key: &str) -> Setting<'a> {
        self.find(key).map_or(Setting::Unknown, |(_, setting)| setting)
    }

    /// The value of a boolean or an enum, where it is certain.
    pub fn word(&self, key: &str) -> Option<&'static str> {
        let (option, word) = self.likely_word(key)?;
        self.is_certain(option, word, &[word]).then_some(word)
    }

    /// The value of any option, where it is known.
    pub fn parsed(&self, key: &str) -> Option<Parsed<'a>> {
        let (option, setting) = self.find(key)?;
        match setting {
            Setting::Written { value, .. } | Setting::ByOldKey { value, .. } => value,
            Setting::Default(text) | Setting::Forced { value: text, .. } => option.parse(text).ok(),
            Setting::Automatic | Setting::Absent | Setting::Unknown => None,
        }
    }

    /// The value as text: as it is written, `${variables}` included, or else as the catalog has it.
    /// It may be a secret.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        match self.value(key) {
            Setting::Default(text) | Setting::Forced { value: text, .. } => Some(text),
            _ => self.slot(key)?.value.text(),
        }
    }

    /// The index of the entry that writes the option, under its own key or an old one.
    pub fn entry(&self, key: &str) -> Option<usize> {
        self.slot(key).filter(|slot| slot.key_kind != KeyKind::Misspelt).map(|slot| slot.entry)
    }

    /// Whether a condition holds, or `None` if that is not known.
    pub fn holds(&self, condition: &Condition) -> Option<bool> {
        match *condition {
            Condition::Is { key, values } => self.is_among(key, values),
            Condition::IsNot { key, values } => self.is_among(key, values).map(|is| !is),
            Condition::Set { key } => self.is_set(key),
            Condition::Unset { key } => self.is_set(key).map(|is_set| !is_set),
            Condition::HasRole { role } => self.target.roles.has(role),
            Condition::PrimaryKey => self.target.primary_key,
            Condition::NoPrimaryKey => self.target.primary_key.map(|has_key| !has_key),
            Condition::Lacks { key, text } => match self.text(key)? {
                value if value.contains(text) => Some(false),
                _ => self.parsed(key).map(|_| true),
            },
            Condition::AtMost { key, number } => match self.parsed(key)? {
                Parsed::Number(value) => Some(value <= number),
                _ => None,
            },
            Condition::HologresBefore { version } => Some(self.target.hologres? < version),
            Condition::HologresFrom { version } => Some(self.target.hologres? >= version),
            Condition::VvrBefore { version } => {
                Some(self.target.vvr.is_some_and(|vvr| vvr < version))
            }
        }
    }

    /// Whether writing one of the rule's subjects would break it, or `None` if that is not known.
    pub(crate) fn breaks(&self, rule: &Rule) -> Option<bool> {
        rule.is_broken(&|condition| self.holds(condition))
    }

    /// Whether the option can matter here: it suits the statement and the roles, and no rule
    /// switches it off, as one does the binlog's options on a table that reads none.
    pub fn has_effect(&self, option: &OptionSpec) -> bool {
        let switches_off = |rule: &Rule| {
            rule.kind == RuleKind::NoEffectUnless
                && rule.subjects.iter().any(|it| it.key == option.key && it.values.is_empty())
                && self.breaks(rule) == Some(true)
        };
        option.is_allowed_in(self.target.kind)
            && option.suits(self.target.roles)
            && !self.catalog.rules.iter().any(switches_off)
    }

    /// What the entries under old keys say about the options of VVR 11. Two of them may disagree.
    pub fn meanings(&self) -> &[Meaning<'a>] {
        &self.meanings
    }

    /// The value of an old key, where it is certain: a listed one that is written, or else its default.
    pub fn old_word(&self, key: &str) -> Option<&'static str> {
        let is_source = self.target.roles == Role::Source.into();
        self.old.word(key, is_source.then_some(Role::Source))
    }

    /// The index of the last entry under an old key.
    pub fn old_entry(&self, key: &str) -> Option<usize> {
        self.old.entry(key)
    }

    /// Which of its three sets of defaults VVR 8 would use, if that is known.
    pub fn baseline(&self) -> Option<Baseline> {
        self.old.baseline()
    }

    /// What is known about the list. It is partial too where a key is a `${variable}`.
    pub fn target(&self) -> &Target {
        &self.target
    }

    pub(crate) fn slot(&self, key: &str) -> Option<&Slot<'a>> {
        self.slots.iter().find(|slot| slot.option.key == key)
    }

    pub(crate) fn slots(&self) -> &[Slot<'a>] {
        &self.slots
    }

    /// The option of a key, and where it gets its value.
    fn find(&self, key: &str) -> Option<(&'static OptionSpec, Setting<'a>)> {
        let (option, own) = match self.slot(key) {
            Some(slot) => (slot.option, slot.setting()),
            None => {
                self.catalog.exact_option(key).map(|option| (option, self.unwritten(option)))?
            }
        };
        for forcing in option.forced {
            if let (Some(true), Some(by)) = (self.all_hold(forcing.when), forcing.by())
                && own.word() != Some(forcing.value)
            {
                return Some((option, Setting::Forced { by, value: forcing.value }));
            }
        }
        Some((option, own))
    }

    /// The word in effect, leaving aside that an option whose value is not known may force another.
    fn likely_word(&self, key: &str) -> Option<(&'static OptionSpec, &'static str)> {
        let (option, setting) = self.find(key)?;
        let word = setting.word()?;
        (!option.value(word).is_some_and(|value| value.automatic)).then_some((option, word))
    }

    fn is_among(&self, key: &str, values: &[&str]) -> Option<bool> {
        let (option, word) = self.likely_word(key)?;
        self.is_certain(option, word, values).then(|| values.contains(&word))
    }

    /// Whether `word` settles if the option has one of `values`. It does not where another option,
    /// whose value is not known, may force a value that gives the opposite answer.
    fn is_certain(&self, option: &OptionSpec, word: &str, values: &[&str]) -> bool {
        option.forced.iter().all(|forcing| {
            values.contains(&forcing.value) == values.contains(&word)
                || self.all_hold(forcing.when).is_some()
        })
    }

    fn all_hold(&self, conditions: &[Condition]) -> Option<bool> {
        Condition::all(conditions, &|condition| self.holds(condition))
    }

    fn put(&mut self, slot: Slot<'a>) {
        match self.slots.iter_mut().find(|it| it.option.key == slot.option.key) {
            Some(earlier) => *earlier = slot,
            None => self.slots.push(slot),
        }
    }

    /// Lets an old key set an option, unless the option's own key does.
    fn put_meaning(&mut self, meaning: Meaning<'a>, reads: &[Read<'a>]) {
        let Meaning { option, entry, value, .. } = meaning;
        if !option.suits(self.target.roles) {
            return;
        }
        let key_kind = if meaning.is_explicit { KeyKind::Old } else { KeyKind::Implying };
        let slot = Slot { option, entry, layer: reads[entry].entry.layer, value, key_kind };
        match self.slots.iter_mut().find(|it| it.option.key == option.key) {
            Some(other) if other.key_kind == KeyKind::Own => {}
            // VVR 8 had separate keys where VVR 11 has one, so they may well differ.
            Some(other) if !other.value.is_same(value) => other.value = Value::Optional,
            Some(_) => {}
            None => self.slots.push(slot),
        }
    }

    fn unwritten(&self, option: &OptionSpec) -> Setting<'a> {
        // A job with old keys may run on either runtime, and their defaults differ.
        let is_ambiguous = self.target.vvr.is_none()
            && !self.old.is_empty()
            && self.catalog.flipped.contains(&option.key);
        if is_ambiguous || self.may_be_set_elsewhere(option) {
            Setting::Unknown
        } else if let Some(default) = self.old.default_of(option) {
            default.map_or(Setting::Unknown, Setting::Default)
        } else if option.automatic {
            Setting::Automatic
        } else {
            option.default_given(|key| self.word(key)).map_or(Setting::Absent, Setting::Default)
        }
    }

    fn may_be_set_elsewhere(&self, option: &OptionSpec) -> bool {
        match self.target.kind {
            _ if self.target.partial => true,
            ListKind::Table | ListKind::CatalogTable => false,
            // Hints tune the tables of a catalog, but the catalog itself connects with what it has.
            ListKind::Catalog => option.scope != Scope::General,
            ListKind::Database => true,
        }
    }

    fn is_set(&self, key: &str) -> Option<bool> {
        match self.slot(key).map(|slot| slot.value) {
            Some(Value::Optional) => None,
            Some(value) => Some(value.text() != Some("")),
            None => (!self.may_be_set_elsewhere(self.catalog.exact_option(key)?)).then_some(false),
        }
    }
}
