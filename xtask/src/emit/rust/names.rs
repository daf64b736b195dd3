//! The Rust names of options and values.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use hologres_core::{Catalog, OptionSpec, ValueSpec, ValueType};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::catalog_file;
use crate::report::{Location, Report, Stop};

/// The methods that every builder has from `hologres-core`.
const BUILDER_METHODS: [&str; 13] = [
    "new",
    "build",
    "build_hint",
    "defaults",
    "set",
    "unset",
    "pairs",
    "unlisted",
    "vvr",
    "hologres",
    "allow",
    "also",
    "primary_key",
];

/// Reports what would make the other functions here yield an invalid or a repeated name.
pub(super) fn check(catalog: &Catalog, report: &mut Report) -> Result<(), Stop> {
    let at = Location::file(catalog_file::PATH);
    let mut idents = HashSet::new();
    for option in catalog.options {
        let is_name =
            option.ident == option.key.to_snake_case() && identifier(option.ident).is_some();
        if !is_name || !idents.insert(option.ident.to_upper_camel_case()) {
            report.error(
                &at,
                format!("`{}` is no unique Rust name for `{}`", option.ident, option.key),
            );
        }
        let variants: HashSet<_> = option.values.iter().map(variant).collect();
        if option.value_type == ValueType::Enum
            && (variants.is_empty() || variants.len() < option.values.len())
        {
            report.error(
                &at,
                format!(
                    "`{}` needs values that differ in more than case or punctuation",
                    option.key
                ),
            );
        }
    }
    report.stop_on_errors()
}

/// The options that have a typed key: all but families of keys and those with one possible value.
pub(super) fn typed_options(
    catalog: &Catalog,
) -> impl Iterator<Item = (usize, &'static OptionSpec)> {
    catalog.options.iter().enumerate().filter(|(_, option)| option.has_typed_key())
}

pub(super) fn key(option: &OptionSpec) -> Ident {
    Ident::new(&option.ident.to_uppercase(), Span::call_site())
}

pub(super) fn setter(option: &OptionSpec) -> Ident {
    let free = identifier(option.ident).filter(|_| !BUILDER_METHODS.contains(&option.ident));
    free.unwrap_or_else(|| Ident::new(&format!("{}_", option.ident), Span::call_site()))
}

pub(super) fn enum_type(option: &OptionSpec) -> Ident {
    Ident::new(&option.ident.to_upper_camel_case(), Span::call_site())
}

pub(super) fn variant(value: &ValueSpec) -> Ident {
    let mut name = value.name.to_upper_camel_case();
    name.retain(|it| it.is_ascii_alphanumeric());
    identifier(&name).unwrap_or_else(|| Ident::new(&format!("Value{name}"), Span::call_site()))
}

/// The Rust type of the option's values.
pub(super) fn value_type(option: &OptionSpec) -> TokenStream {
    match option.value_type {
        ValueType::String => quote!(String),
        ValueType::Boolean => quote!(bool),
        ValueType::Integer => quote!(i32),
        ValueType::Long => quote!(i64),
        ValueType::Enum => {
            let name = enum_type(option);
            quote!(enums::#name)
        }
    }
}

/// The word as an identifier, raw if it is a keyword.
pub(super) fn identifier(word: &str) -> Option<Ident> {
    let is_plain = word.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let can_be_raw = !["_", "self", "Self", "super", "crate"].contains(&word);
    if !is_plain || !can_be_raw || !word.starts_with(|it: char| !it.is_ascii_digit()) {
        return None;
    }
    // syn does not know that the 2024 edition reserves `gen`.
    syn::parse_str(word)
        .ok()
        .filter(|_| word != "gen")
        .or_else(|| Some(Ident::new_raw(word, Span::call_site())))
}
