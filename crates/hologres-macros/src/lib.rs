//! The procedural macros behind `hologres-with`. Depend on that crate, whose `macro_rules!` front
//! doors carry the documentation and put `$crate` before the user's tokens.

mod arithmetic;
mod editor;
mod expand;
mod header;
mod judge;
mod report;
#[cfg(feature = "sql")]
mod sql;
mod syntax;
#[cfg(test)]
mod tests;

use proc_macro2::{TokenStream, TokenTree};
use syn::buffer::{Cursor, TokenBuffer};

use crate::judge::Mode;

/// The body of `hologres_with!`.
#[proc_macro]
pub fn clause(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), &|krate, input| expand::clause(krate, input, Mode::Infallible)).into()
}

/// The body of `try_hologres_with!`.
#[proc_macro]
pub fn try_clause(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), &|krate, input| expand::clause(krate, input, Mode::Fallible)).into()
}

/// What rust-analyzer sees beside either of them.
#[proc_macro]
pub fn editor_paths(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), &editor::paths).into()
}

/// The body of `flink_sql!`.
#[cfg(feature = "sql")]
#[proc_macro]
pub fn job(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), &|_, input| sql::inline(input)).into()
}

/// The body of `include_flink_sql!`.
#[cfg(feature = "sql")]
#[proc_macro]
pub fn job_file(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    run(input.into(), &|_, input| sql::file(input)).into()
}

fn run(input: TokenStream, expand: &dyn Fn(&TokenTree, Cursor<'_>) -> TokenStream) -> TokenStream {
    let buffer = TokenBuffer::new2(input);
    match buffer.begin().token_tree() {
        Some((krate, rest)) => expand(&krate, rest),
        None => TokenStream::new(),
    }
}
