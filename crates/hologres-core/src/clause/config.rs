//! Reads options from configuration files, through serde.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use crate::{Builder, Version};

impl Builder {
    /// Adds the options of a map. Nested maps, as TOML makes of dotted keys, are joined with dots.
    pub fn read_config<'de, D: Deserializer<'de>>(
        mut self,
        deserializer: D,
    ) -> Result<Builder, D::Error> {
        deserializer.deserialize_map(Node { builder: &mut self, key: String::new() })?;
        Ok(self)
    }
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

impl Node<'_> {
    /// The errors name no value, which may be a secret.
    fn scalar<E: de::Error>(self, value: impl Display) -> Result<(), E> {
        if self.key.is_empty() {
            return Err(E::custom("expected a map of Hologres options"));
        }
        self.builder.push(&self.key, Some(value.to_string()), false);
        Ok(())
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
                return Err(de::Error::custom(format_args!(
                    "put the value of `{}` in quotes",
                    self.key
                )));
            }
            let key = if self.key.is_empty() { name } else { format!("{}.{name}", self.key) };
            map.next_value_seed(Node { builder: self.builder, key })?;
        }
        Ok(())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    /// A fraction has lost its spelling by now: `3.10` would become `3.1`.
    fn visit_f64<E: de::Error>(self, _: f64) -> Result<(), E> {
        Err(E::custom(format_args!(
            "give `{}` a whole number, or put its value in quotes",
            self.key
        )))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }
}
