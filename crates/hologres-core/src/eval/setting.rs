//! Where an option gets its value.

use super::read::Value;
use crate::{OptionSpec, Parsed};

/// Where an option gets its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting<'a> {
    /// It is written under its own key.
    Written {
        /// The index of the entry.
        entry: usize,
        /// The value, unless it is a variable, is computed or is invalid.
        value: Option<Parsed<'a>>,
    },
    /// A key of VVR 8 stands for it.
    ByOldKey {
        /// The index of that key's entry.
        entry: usize,
        /// The value that it means, if that is known.
        value: Option<Parsed<'a>>,
    },
    /// It has this default.
    Default(&'static str),
    /// Another option forces this value, whatever is written.
    Forced {
        /// The other option.
        by: &'static str,
        /// The value.
        value: &'static str,
    },
    /// The connector picks it.
    Automatic,
    /// It is not set, and has no default.
    Absent,
    /// It may be set out of sight, or under a misspelt key, or its default depends on the runtime.
    Unknown,
}

/// The entry that decides an option.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) option: &'static OptionSpec,
    pub(crate) entry: usize,
    pub(crate) layer: u32,
    pub(crate) value: Value<'a>,
    pub(crate) key_kind: KeyKind,
}

/// The key under which an entry sets an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyKind {
    Own,
    /// An old key by which its author asked for this in so many words.
    Old,
    /// An old key that implies it, or that only repeats its own default.
    Implying,
    /// An unknown key that looks like a slip for the option's.
    Misspelt,
}

impl<'a> Slot<'a> {
    pub(super) fn setting(&self) -> Setting<'a> {
        let (entry, value) = (self.entry, self.value.known());
        match self.key_kind {
            _ if self.value == Value::Optional => Setting::Unknown,
            KeyKind::Own => Setting::Written { entry, value },
            _ => Setting::ByOldKey { entry, value },
        }
    }

    /// Whether gates and rules may blame the entry for what it sets.
    pub(crate) fn is_judged(&self) -> bool {
        matches!(self.key_kind, KeyKind::Own | KeyKind::Old) && self.value != Value::Optional
    }
}

impl Setting<'_> {
    pub(super) fn word(self) -> Option<&'static str> {
        match self {
            Setting::Written { value: Some(Parsed::Word(word)), .. }
            | Setting::ByOldKey { value: Some(Parsed::Word(word)), .. }
            | Setting::Default(word)
            | Setting::Forced { value: word, .. } => Some(word),
            _ => None,
        }
    }
}
