//! Ties options to Rust types, so that rustc checks the values that a program computes.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;

use crate::{InvalidValue, OptionSpec, Parsed};

/// An option whose values have the Rust type `T`.
pub struct Key<T> {
    spec: &'static OptionSpec,
    value: PhantomData<fn() -> T>,
}

/// A value for an option of type `T`: text for `String`, any integer for `i32` and `i64`, and a
/// reference to or an `Option` of any of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no value for an option of type `{T}`",
    label = "expected `{T}`, or an `Option` of it"
)]
pub trait Value<T> {
    /// The value as SQL spells it, or `None` to leave the option out.
    fn to_text(&self) -> Option<String>;
}

/// A type whose every value is valid for an option that takes `T`.
#[diagnostic::on_unimplemented(
    message = "the type `{Self}` does not prove that this value is valid",
    label = "not always a valid `{T}`",
    note = "`hologres_with!` takes text, `bool`, the option's enum, and a `u8`, `u16`, `u32` or `NonZero` of them whose every value is in range",
    note = "`try_hologres_with!` also takes other integers and an `Option`, checks the value at run time, and returns a `Result`"
)]
pub trait AlwaysValid<T> {
    /// The value as SQL spells it.
    fn valid_text(&self) -> String;
}

/// The numbers from `MIN` to `MAX`, as a target of [`AlwaysValid`].
#[derive(Debug)]
pub struct Range<const MIN: i64, const MAX: i64>;

impl<T> Key<T> {
    /// For the generated crate, which knows each option's type.
    #[doc(hidden)]
    pub const fn __new(spec: &'static OptionSpec) -> Key<T> {
        Key { spec, value: PhantomData }
    }

    /// The key as SQL spells it.
    pub const fn name(self) -> &'static str {
        self.spec.key
    }

    /// Everything that the catalog says about the option.
    pub const fn spec(self) -> &'static OptionSpec {
        self.spec
    }
}

impl OptionSpec {
    /// For the generated enums: which of the listed values `text` names.
    #[doc(hidden)]
    pub fn __position(&'static self, text: &str) -> Result<usize, InvalidValue> {
        let parsed = self.parse(text)?;
        let position = self.values.iter().position(|value| parsed == Parsed::Word(value.name));
        position.ok_or(InvalidValue::not_a_word(self))
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Key<T> {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.name()).finish()
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: Value<T> + ?Sized> Value<T> for &V {
    fn to_text(&self) -> Option<String> {
        V::to_text(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: Value<T>> Value<T> for Option<V> {
    fn to_text(&self) -> Option<String> {
        self.as_ref()?.to_text()
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: AlwaysValid<T> + ?Sized> AlwaysValid<T> for &V {
    fn valid_text(&self) -> String {
        V::valid_text(self)
    }
}

/// Implements [`Value`] through `Display`.
#[doc(hidden)]
#[macro_export]
macro_rules! __values {
    ($target:ty: $($type:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::Value<$target> for $type {
            #[inline]
            fn to_text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )+};
}

/// Implements [`AlwaysValid`] through `Display`.
#[doc(hidden)]
#[macro_export]
macro_rules! __always_valid {
    ($target:ty: $($type:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl $crate::AlwaysValid<$target> for $type {
            #[inline]
            fn valid_text(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

const I32_MAX: i64 = i32::MAX as i64;

__values!(String: str, String, Cow<'_, str>, Box<str>, Rc<str>, Arc<str>);
__values!(bool: bool);
__values!(i32: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
__values!(i32: NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>, NonZero<usize>);
__values!(i64: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
__values!(i64: NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>, NonZero<usize>);

__always_valid!(String: str, String, Cow<'_, str>, Box<str>, Rc<str>, Arc<str>);
__always_valid!(bool: bool);
__always_valid!(Range<0, I32_MAX>: u8, u16, NonZero<u8>, NonZero<u16>);
__always_valid!(Range<1, I32_MAX>: NonZero<u8>, NonZero<u16>);
__always_valid!(Range<0, { i64::MAX }>: u8, u16, u32, NonZero<u8>, NonZero<u16>, NonZero<u32>);
__always_valid!(Range<1, { i64::MAX }>: NonZero<u8>, NonZero<u16>, NonZero<u32>);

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
                Ok(Self::ALL[$key.spec().__position(text)?])
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::deserialize_parsed(deserializer)
            }
        }

        $crate::__values!($name: $name);
        $crate::__always_valid!($name: $name);
    };
}
