//! The methods of the generated builders and enums, which are written once here.

/// Gives a generated builder, a tuple struct around [`Builder`](crate::Builder), the methods that all have.
#[doc(hidden)]
#[macro_export]
macro_rules! __builder_methods {
    ($name:ident, $catalog:expr, $purpose:expr, $roles:expr, $output:ty, $wrap:path) => {
        impl $name {
            /// A builder with no options yet.
            #[inline]
            pub fn new() -> Self {
                Self($crate::Builder::new(&$catalog, $purpose, $roles))
            }

            /// Checks the options together. Warnings alone do not fail; the clause keeps them.
            #[inline]
            pub fn build(self) -> Result<$output, $crate::Error> {
                self.0.build().map($wrap)
            }

            /// Takes every option of a connection or of any other clause that is not set here,
            /// before or after this call. Later defaults win over earlier ones.
            #[inline]
            pub fn defaults(mut self, clause: &$crate::WithClause) -> Self {
                self.0.defaults.push(clause.clone());
                self
            }

            /// Leaves an option out, although the defaults or an earlier call set it. The key is
            /// typed, or text.
            pub fn unset(mut self, key: impl AsRef<str>) -> Self {
                self.0.start_layer();
                self.0.unset(key.as_ref(), false);
                self
            }

            /// Sets an option by its typed key, replacing an earlier value. `None` changes nothing.
            pub fn set<T>(mut self, key: $crate::Key<T>, value: impl $crate::Value<T>) -> Self {
                self.0.start_layer();
                self.0.push(key.name(), value.__text_in(key.spec().unit), false);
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

            /// Rejects what this version of VVR, 11 or later, does not have yet.
            #[inline]
            pub fn vvr(mut self, version: $crate::Version) -> Self {
                self.0.vvr = Some(version);
                self
            }

            /// Rejects what this version of Hologres does not have yet.
            #[inline]
            pub fn hologres(mut self, version: $crate::Version) -> Self {
                self.0.hologres = Some(version);
                self
            }

            /// Drops the warnings of the rule with this name. Errors cannot be allowed.
            #[inline]
            pub fn allow(mut self, rule: &str) -> Self {
                self.0.allowed.push(rule.to_owned());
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
                $crate::read_config(Self::new().0, deserializer).map(Self)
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
                self.0.purpose = $crate::Purpose::Hint;
                self.0.build()
            }

            /// Gives the table a further role, whose options go in through [`set`](Self::set).
            #[inline]
            pub fn also(mut self, role: $crate::Role) -> Self {
                self.0.roles = self.0.roles.with(role);
                self
            }

            /// Says whether the table declares a primary key, so that the rules about one apply.
            #[inline]
            pub fn primary_key(mut self, declared: bool) -> Self {
                self.0.primary_key = Some(declared);
                self
            }
        }
    };
}

/// Gives a generated enum, whose variants are in the order of its option's values, its methods.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum_methods {
    ($name:ident, $key:expr, [$($variant:ident),+ $(,)?]) => {
        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The value as SQL spells it.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                $key.spec().values[self as usize].name
            }
        }

        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = $crate::InvalidValue;

            #[inline]
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Ok(Self::ALL[$key.__position(text)?])
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::deserialize_parsed(deserializer)
            }
        }

        #[cfg(feature = "serde")]
        impl $crate::serde::Serialize for $name {
            fn serialize<S: $crate::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        $crate::__values!($name: $name);
        $crate::__always_valid!($name: $name);
    };
}
