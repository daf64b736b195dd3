//! Emits a builder for each role, one for `CREATE CATALOG` and one for a connection.

use heck::ToUpperCamelCase;
use hologres_core::{ListKind, OptionSpec, Purpose, Role, Unit, ValueType, is_shared};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::literal::Literal;
use super::{docs, names};
use crate::catalog_file::CatalogFile;

pub(super) fn builders(file: &CatalogFile) -> TokenStream {
    let tables = Role::ALL.map(|role| builder(file, Purpose::Table, Some(role)));
    let others = [Purpose::Catalog, Purpose::Connection].map(|it| builder(file, it, None));
    let docs = docs::inner("Builders for options that are chosen at run time.");
    quote! {
        #docs

        use std::convert::identity;

        use hologres_core::{Builder, Connection, Purpose, Role, Roles, WithClause};

        use crate::{CATALOG, enums, keys};

        #(#tables)*
        #(#others)*
    }
}

fn builder(file: &CatalogFile, purpose: Purpose, role: Option<Role>) -> TokenStream {
    let purpose_name = format_ident!("{}", format!("{purpose:?}"));
    let subject = role.map_or(purpose_name.to_string(), |role| role.name().to_upper_camel_case());
    let name = format_ident!("{subject}Builder");
    let roles = role.map(|role| role.literal());
    let roles = roles.map_or(quote!(Roles::UNKNOWN), |role| quote!(#role.into()));
    let table_methods = role.map(|_| quote!(hologres_core::__table_methods!(#name);));
    let (output, docs) = match purpose {
        Purpose::Connection => (
            quote!(Connection, Connection::__new),
            "This builder has a method for each option that tables and catalogs can share.",
        ),
        Purpose::Catalog => (
            quote!(WithClause, identity),
            "This builder has a method for each option of the catalog itself. Defaults for its sources, \
             sinks and lookups go in through [`set`](Self::set).",
        ),
        Purpose::Table | Purpose::Hint => (
            quote!(WithClause, identity),
            "This builder has a method for each option of such a table, named after the key. A later call \
             replaces an earlier one.",
        ),
    };
    let has_setter = |option: &&OptionSpec| match purpose {
        Purpose::Connection => is_shared(option),
        Purpose::Catalog => {
            option.is_allowed_in(ListKind::Catalog) && option.scope.role().is_none()
        }
        Purpose::Table | Purpose::Hint => {
            option.is_allowed_in(ListKind::Table)
                && option.scope.role().is_none_or(|own| Some(own) == role)
        }
    };
    let options = names::typed_options(&file.catalog).map(|(_, option)| option);
    let setters = options.filter(has_setter).map(|option| setter(file, option));
    let docs = docs::outer(docs);
    quote! {
        #docs
        #[derive(Debug, Clone)]
        #[must_use]
        pub struct #name(Builder);

        hologres_core::__builder_methods!(#name, CATALOG, Purpose::#purpose_name, #roles, #output);
        #table_methods

        impl #name { #(#setters)* }
    }
}

fn setter(file: &CatalogFile, option: &OptionSpec) -> TokenStream {
    let (name, key) = (names::setter(option), names::key(option));
    let docs = docs::outer(&format!("{}\n\nSee [`keys::{key}`].", docs::summary(file, option)));
    let alias = docs::alias(option.key, &name);
    let value_type = names::value_type(option);
    let (value_type, value) = match (option.value_type, option.unit) {
        (ValueType::String, _) => (quote!(impl AsRef<str>), quote!(value.as_ref())),
        (
            ValueType::Integer | ValueType::Long,
            Some(Unit::Milliseconds | Unit::Seconds | Unit::Minutes),
        ) => (quote!(impl hologres_core::Time<#value_type>), quote!(value)),
        _ => (value_type, quote!(value)),
    };
    quote! {
        #docs
        #alias
        #[inline]
        pub fn #name(self, value: #value_type) -> Self {
            self.set(keys::#key, #value)
        }
    }
}
