//! Reads options from configuration files, through serde.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::builder::Builder;
use super::spelling::respell_key;
use crate::{ValueType, Version};

/// What stands before a key that is not to be judged.
const UNLISTED: &str = "unlisted.";

/// Adds the options and settings of a map. Nested maps, as TOML makes of dotted keys, are joined
/// with dots.
pub fn read_config<'de, D: Deserializer<'de>>(
    mut builder: Builder,
    deserializer: D,
) -> Result<Builder, D::Error> {
    deserializer.deserialize_map(Node { builder: &mut builder, key: String::new() })?;
    Ok(builder)
}

/// Reads a string, and from it a type that parses one.
pub fn deserialize_parsed<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

/// Only from a string, because the number `11.10` would arrive as `11.1`.
impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Version, D::Error> {
        deserialize_parsed(deserializer)
    }
}

/// The value or map under `key`, which is empty at the top.
struct Node<'a> {
    builder: &'a mut Builder,
    key: String,
}

/// No error here names a value, which may be a secret.
impl Node<'_> {
    fn text<E: de::Error>(self, text: &str) -> Result<(), E> {
        let Node { builder, key } = self;
        let version = || text.parse().map_err(|error| E::custom(format_args!("`{key}`: {error}")));
        match &*key {
            "" => return Err(E::custom("expected a map of Hologres options")),
            "vvr" => builder.vvr = Some(version()?),
            "hologres" => builder.hologres = Some(version()?),
            "primary_key" | "primary-key" => {
                let declared = text.parse().map_err(|_| E::custom("`primary_key` is a boolean"))?;
                builder.primary_key = Some(declared);
            }
            "allow" => builder.allowed.push(text.to_owned()),
            "unset" => builder.unset(text, false),
            _ => {
                let unlisted = key.strip_prefix(UNLISTED);
                builder.push(unlisted.unwrap_or(&key), Some(text.to_owned()), unlisted.is_some());
            }
        }
        Ok(())
    }

    /// A number or a boolean has lost its spelling by now: `2026_01` is `202601`. So it will do
    /// only where the spelling does not matter.
    fn unquoted<E: de::Error>(self, value: impl Display) -> Result<(), E> {
        let catalog = self.builder.catalog;
        let needs_quotes = match catalog.option(respell_key(catalog, &self.key)) {
            Some(option) => option.value_type == ValueType::String,
            None => self.key.starts_with(UNLISTED) || matches!(&*self.key, "vvr" | "hologres"),
        };
        if needs_quotes { Err(self.ask_for_quotes()) } else { self.text(&value.to_string()) }
    }

    fn ask_for_quotes<E: de::Error>(&self) -> E {
        E::custom(format_args!("put the value of `{}` in quotes", self.key))
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key.as_str() {
            "" => f.write_str("a map of Hologres options"),
            key => write!(f, "a string, a whole number or a boolean for `{key}`"),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            // This is how the toml crate passes a date on, with its spelling changed.
            if name.starts_with("$__toml_private") {
                return Err(self.ask_for_quotes());
            }
            let key = if self.key.is_empty() { name } else { format!("{}.{name}", self.key) };
            map.next_value_seed(Node { builder: self.builder, key })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<(), A::Error> {
        if !matches!(&*self.key, "allow" | "unset") {
            return Err(de::Error::invalid_type(Unexpected::Seq, &self));
        }
        while let Some(name) = names.next_element::<String>()? {
            Node { builder: self.builder, key: self.key.clone() }.text(&name)?;
        }
        Ok(())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.text(value)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.unquoted(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.unquoted(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.unquoted(value)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<(), E> {
        self.unquoted(value)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<(), E> {
        self.unquoted(value)
    }

    /// No option takes a fraction, and as text `3.10` would become `3.1`.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.unquoted(format_args!("{value:?}"))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }
}
