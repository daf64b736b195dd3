//! Ties options to Rust types, so that rustc checks the values that a program computes.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::spelling::respell_value;
use crate::{InvalidValue, OptionSpec, Parsed, Unit};

/// A key's `T` is the Rust type of its option's values.
pub struct Key<T> {
    spec: &'static OptionSpec,
    value: PhantomData<fn() -> T>,
}

/// A value for an option of type `T`: text for `String`, any integer for `i32` and `i64`, a
/// `Duration` where the option is a time, and a reference to or an `Option` of any of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no value for an option of type `{T}`",
    label = "expected `{T}`, or an `Option` of it"
)]
pub trait Value<T> {
    /// The value as SQL spells it, or `None` to leave the option out.
    fn to_text(&self) -> Option<String>;

    /// The same, for an option that counts in this unit.
    #[doc(hidden)]
    fn __text_in(&self, _unit: Option<Unit>) -> Option<String> {
        self.to_text()
    }
}

/// A value for an option that is a time: a `T` in the option's own unit, or a `Duration`.
///
/// A `Duration` is not rounded. One that is no whole number of that unit fails the build.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no time",
    label = "expected `{T}` or a `Duration`"
)]
pub trait Time<T>: Value<T> {}

/// A type whose every value is valid for an option that takes `T`.
#[diagnostic::on_unimplemented(
    message = "the type `{Self}` does not prove that this value is valid",
    label = "not always a valid `{T}`",
    note = "`hologres_with!` takes text, `bool`, the option's enum, a `Duration` for milliseconds, and a `u8`, `u16`, `u32` or `NonZero` of them whose every value is in range",
    note = "`try_hologres_with!` also takes other integers, any `Duration` and an `Option`, checks the value at run time, and returns a `Result`"
)]
#[doc(hidden)]
pub trait AlwaysValid<T> {
    /// The value as SQL spells it.
    fn valid_text(&self) -> String;
}

/// The numbers from `MIN` to `MAX`, as a target of [`AlwaysValid`].
#[derive(Debug)]
pub struct Range<const MIN: i64, const MAX: i64>;

/// Any number of milliseconds from zero that fits an `i64`, as a target of [`AlwaysValid`].
#[derive(Debug)]
pub struct Milliseconds;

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

    /// For the generated enums: which of the listed values `text` names.
    #[doc(hidden)]
    pub fn __position(self, text: &str) -> Result<usize, InvalidValue> {
        let parsed = self.spec.parse(respell_value(self.spec, text))?;
        let position = self.spec.values.iter().position(|value| parsed == Parsed::Word(value.name));
        position.ok_or(InvalidValue::not_a_word(self.spec))
    }
}

impl<T> AsRef<str> for Key<T> {
    fn as_ref(&self) -> &str {
        self.name()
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

    fn __text_in(&self, unit: Option<Unit>) -> Option<String> {
        V::__text_in(self, unit)
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: Value<T>> Value<T> for Option<V> {
    fn to_text(&self) -> Option<String> {
        self.as_ref()?.to_text()
    }

    fn __text_in(&self, unit: Option<Unit>) -> Option<String> {
        self.as_ref()?.__text_in(unit)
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
__always_valid!(Milliseconds: u8, u16, u32, NonZero<u8>, NonZero<u16>, NonZero<u32>);

/// Rounds up, because zero often means "never". The largest value is 292 million years.
#[diagnostic::do_not_recommend]
impl AlwaysValid<Milliseconds> for Duration {
    #[inline]
    fn valid_text(&self) -> String {
        i64::try_from(self.as_nanos().div_ceil(1_000_000)).unwrap_or(i64::MAX).to_string()
    }
}

macro_rules! times {
    ($($number:ty),+) => {$(
        impl Time<$number> for $number {}
        impl Time<$number> for Duration {}

        #[diagnostic::do_not_recommend]
        impl Value<$number> for Duration {
            #[inline]
            fn to_text(&self) -> Option<String> {
                Some(count(*self, None))
            }

            #[inline]
            fn __text_in(&self, unit: Option<Unit>) -> Option<String> {
                Some(count(*self, unit))
            }
        }
    )+};
}

times!(i32, i64);

/// How many of `unit` the time is. Where that is no whole number, it is a text such as `1.5s`,
/// which the checker refuses.
#[inline]
fn count(time: Duration, unit: Option<Unit>) -> String {
    let step = match unit {
        Some(Unit::Milliseconds) => Duration::from_millis(1),
        Some(Unit::Seconds) => Duration::from_secs(1),
        Some(Unit::Minutes) => Duration::from_secs(60),
        Some(Unit::Bytes | Unit::Rows) | None => Duration::ZERO,
    };
    match time.as_nanos().checked_rem(step.as_nanos()) {
        Some(0) => (time.as_nanos() / step.as_nanos()).to_string(),
        _ => format!("{time:?}"),
    }
}
