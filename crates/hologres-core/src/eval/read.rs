//! Reads each entry on its own: whose key it has, and what its value is.

use crate::value::java_number;
use crate::{
    Carry, Catalog, Entry, Given, LegacyKey, OptionSpec, Parsed, Roles, Target, Twin, has_variable,
};

/// An entry that has been read.
#[derive(Clone, Copy)]
pub(crate) struct Read<'a> {
    pub(crate) entry: Entry<'a>,
    pub(crate) key: Key,
    pub(crate) value: Value<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Option(&'static OptionSpec),
    Old(&'static LegacyKey),
    OpenSource(&'static Twin),
    /// No source knows it, but it may be close to this key, old or new.
    Unknown(Option<&'static str>),
    /// It holds a `${variable}`, and so may be any.
    Variable,
    /// It is no option, but its author wants it as it is, or it was one until it retired.
    Accepted,
}

/// What is known about a written value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value<'a> {
    Known(Parsed<'a>, &'a str),
    Invalid(&'a str),
    /// A variable, or text that is not judged.
    Unknown(&'a str),
    RunTime,
    /// It may not be there at all.
    Optional,
}

pub(crate) fn read_all<'a>(
    catalog: &Catalog,
    target: &Target,
    entries: &[Entry<'a>],
) -> Vec<Read<'a>> {
    let mut reads = Vec::with_capacity(entries.len());
    for &entry in entries {
        let key = read_key(catalog, target, &entry);
        let value = match (entry.value, key) {
            (Given::Optional, _) => Value::Optional,
            (Given::RunTime, _) if entry.unlisted => Value::Optional,
            (Given::RunTime, _) => Value::RunTime,
            (Given::Text(text), Key::Option(option)) if !entry.unlisted => parse(option, text),
            (Given::Text(text), Key::Old(old)) => parse_old(catalog, old, text),
            (Given::Text(text), _) => Value::Unknown(text),
        };
        reads.push(Read { entry, key, value });
    }
    reads
}

fn read_key(catalog: &Catalog, target: &Target, entry: &Entry<'_>) -> Key {
    if let Some(option) = catalog.option(entry.key) {
        Key::Option(option)
    } else if entry.unlisted || catalog.retirement(entry.key, None).is_some() {
        Key::Accepted
    } else if has_variable(entry.key) {
        Key::Variable
    } else if let Some(old) = catalog.legacy_key(entry.key) {
        Key::Old(old)
    } else if let Some(twin) = catalog.twin(entry.key) {
        Key::OpenSource(twin)
    } else {
        Key::Unknown(catalog.nearest_key(entry.key, target.roles))
    }
}

fn parse<'a>(option: &'static OptionSpec, text: &'a str) -> Value<'a> {
    match option.parse(text) {
        Ok(Parsed::Variable(_)) => Value::Unknown(text),
        Ok(parsed) => Value::Known(parsed, text),
        Err(_) => Value::Invalid(text),
    }
}

pub(crate) fn parse_old<'a>(catalog: &Catalog, old: &LegacyKey, text: &'a str) -> Value<'a> {
    if let (Carry::Copied, [successor]) = (old.carry, old.replaced_by)
        && let Some(option) = catalog.option(successor)
    {
        return parse(option, text);
    }
    match catalog.old_word(old, text) {
        Some(word) => Value::Known(Parsed::Word(word), text),
        None if old.is_number() && java_number(text).is_none() && !has_variable(text) => {
            Value::Invalid(text)
        }
        None if old.values.is_empty() || has_variable(text) => Value::Unknown(text),
        None => Value::Invalid(text),
    }
}

impl Key {
    /// The option that a key which no runtime knows was probably meant to set.
    pub(crate) fn guess(self, catalog: &Catalog, roles: Roles) -> Option<&'static OptionSpec> {
        match self {
            Key::OpenSource(twin) => catalog.option(twin.option),
            Key::Unknown(nearest) => catalog.option_or_successor(nearest?, roles),
            _ => None,
        }
    }
}

impl<'a> Value<'a> {
    pub(crate) fn word(word: &'static str) -> Value<'a> {
        Value::Known(Parsed::Word(word), word)
    }

    pub(crate) fn known(self) -> Option<Parsed<'a>> {
        if let Value::Known(parsed, _) = self { Some(parsed) } else { None }
    }

    pub(crate) fn known_word(self) -> Option<&'static str> {
        if let Value::Known(Parsed::Word(word), _) = self { Some(word) } else { None }
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        match self {
            Value::Known(_, text) | Value::Invalid(text) | Value::Unknown(text) => Some(text),
            Value::RunTime | Value::Optional => None,
        }
    }

    /// Whether both are one value, however each is spelt.
    pub(crate) fn is_same(self, other: Value<'_>) -> bool {
        self == other || self.known().is_some_and(|it| Some(it) == other.known())
    }
}
