//! Writes the model as the Rust expressions that build it.

use hologres_core::*;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

/// A value that can be written as a constant expression.
pub(super) trait Literal {
    fn literal(&self) -> TokenStream;
}

/// The fields are destructured, so that one added to the model cannot be forgotten here.
macro_rules! struct_literal {
    ($name:ident { $($field:ident),* } = $value:expr) => {{
        let $name { $($field),* } = $value;
        $(let $field = $field.literal();)*
        quote!($name { $($field: #$field),* })
    }};
}

macro_rules! structs {
    ($($name:ident { $($field:ident),* $(,)? })*) => {$(
        impl Literal for $name {
            fn literal(&self) -> TokenStream {
                struct_literal!($name { $($field),* } = self)
            }
        }
    )*};
}

/// Enums without fields, whose `Debug` is the name of the variant.
macro_rules! plain_enums {
    ($($name:ident)*) => {$(
        impl Literal for $name {
            fn literal(&self) -> TokenStream {
                let variant = format_ident!("{}", format!("{self:?}"));
                quote!($name::#variant)
            }
        }
    )*};
}

structs! {
    OptionSpec {
        key, ident, scope, also_for, value_type, required, required_in_catalog, default, automatic, default_by,
        forced, values, fixed, unit, min, format, not_empty, admits_defaults, secret,
        sample, since, only_in, subject_of, on_page, sources,
    }
    ValueSpec { name, automatic, since, sources }
    DefaultBy { key, values, default }
    Forcing { when, value }
    Gate { name, vvr, hologres, why, sources }
    Retirement { name, key, value, vvr, successor, why, sources }
    Rule { name, kind, subjects, alternatives, message, why, sources }
    Subject { key, values }
    Alternative { all }

    LegacyKey { key, replaced_by, renamed, carry, values, default, sources }
    Conversion { role, old, new, note, sources }
    Migration { keys, flips, tuning, shared, property_version_1, zoned_timestamps }
    LegacyDetails { key, roles, defaults, source_default, note }
    ChangedDefault { option, old, roles, was, when, unless, note }
    Defaults { plain, property_version_1, catalog }
    Twin { key, option }

    Reference { disagreements, examples, languages }
    Disagreement { key, topic, statements, ruling, reason, doubt }
    Statement { sources, claim }
    Example { rule, bad, good }
    Case { roles, primary_key, vvr, hologres, base, options }
    Language { code, author, strings, options, rules }
    Prose { key, summary, values, details, untranslated }
    RuleText { name, sentence, subjects, why }
}

plain_enums!(Author Carry Format ListKind Role RuleKind Scope Topic Unit ValueType);

impl Literal for Catalog {
    fn literal(&self) -> TokenStream {
        let options: Vec<_> = self.options.iter().map(|it| with_rules(it, self.rules)).collect();
        struct_literal!(
            Catalog {
                options,
                legacy,
                conversions,
                flipped,
                twins,
                shared_keys,
                rules,
                retired,
                migration
            } = &Catalog { options: options.leak(), ..*self }
        )
    }
}

fn with_rules(option: &OptionSpec, rules: &[Rule]) -> OptionSpec {
    let has_it = |&index: &usize| rules[index].subjects.iter().any(|it| it.key == option.key);
    let indexes: Vec<_> = (0..rules.len()).filter(has_it).collect();
    OptionSpec { subject_of: Some(indexes.leak()), ..*option }
}

/// Enums whose variants have named fields, or none.
macro_rules! variants {
    ($name:ident: $($variant:ident $({ $($field:ident),* })?),* $(,)?) => {
        impl Literal for $name {
            fn literal(&self) -> TokenStream {
                match self {$(
                    $name::$variant $({ $($field),* })? => {
                        $($(let $field = $field.literal();)*)?
                        quote!($name::$variant $({ $($field: #$field),* })?)
                    }
                )*}
            }
        }
    };
}

variants! {
    Condition:
    Is { key, values }, IsNot { key, values }, Set { key }, Unset { key },
    Lacks { key, text }, AtMost { key, number },
    HasRole { role }, PrimaryKey, NoPrimaryKey,
    HologresBefore { version }, HologresFrom { version }, VvrBefore { version },
}

impl Literal for Claim {
    fn literal(&self) -> TokenStream {
        match self {
            Claim::Text(text) => quote!(Claim::Text(#text)),
            Claim::NoDefault => quote!(Claim::NoDefault),
            Claim::Prose => quote!(Claim::Prose),
            Claim::Automatic => quote!(Claim::Automatic),
            Claim::ByOption => quote!(Claim::ByOption),
            Claim::NotListed => quote!(Claim::NotListed),
        }
    }
}

impl Literal for Version {
    fn literal(&self) -> TokenStream {
        let numbers =
            [self.major, self.minor, self.patch].map(proc_macro2::Literal::u16_unsuffixed);
        quote!(Version::new(#(#numbers),*))
    }
}

impl Literal for &str {
    fn literal(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl Literal for bool {
    fn literal(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl Literal for usize {
    fn literal(&self) -> TokenStream {
        proc_macro2::Literal::usize_unsuffixed(*self).into_token_stream()
    }
}

impl Literal for i64 {
    fn literal(&self) -> TokenStream {
        proc_macro2::Literal::i64_unsuffixed(*self).into_token_stream()
    }
}

impl<T: Literal> Literal for Option<T> {
    fn literal(&self) -> TokenStream {
        match self.as_ref().map(T::literal) {
            Some(value) => quote!(Some(#value)),
            None => quote!(None),
        }
    }
}

impl<T: Literal> Literal for &[T] {
    fn literal(&self) -> TokenStream {
        let items = self.iter().map(T::literal);
        quote!(&[#(#items),*])
    }
}

impl<A: Literal, B: Literal> Literal for (A, B) {
    fn literal(&self) -> TokenStream {
        let (first, second) = (self.0.literal(), self.1.literal());
        quote!((#first, #second))
    }
}
