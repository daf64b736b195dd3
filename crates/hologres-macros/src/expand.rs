//! Writes the code that a call of `hologres_with!` or `try_hologres_with!` stands for.

use hologres_catalog::CATALOG;
use hologres_core::{
    Format, OptionSpec, Purpose, Role, Target, Unit, ValueType, Version, pack, spelling,
};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::buffer::Cursor;

use crate::header::{self, Header};
use crate::judge::{Mode, Options, Spread, USE_TRY, Written};
use crate::report::{Report, Spans};
use crate::syntax::{self, Item, Value};

pub(crate) fn clause(krate: &TokenTree, input: Cursor<'_>, mode: Mode) -> TokenStream {
    let mut report = Report::default();
    let (header, body) = header::read(input, &mut report);
    let list = syntax::list(body.unwrap_or(Cursor::empty()), &mut report);
    let mut options = Options::resolve(list, mode, &mut report);
    options.judge(&header, &mut report);

    let mut expansion = Expansion { krate, mode, report: &mut report };
    let value = match mode {
        Mode::Infallible => expansion.proven(&header, &options),
        Mode::Fallible => expansion.checked(&header, &options),
    };
    let value = match (header.purpose, mode) {
        (Purpose::Connection, Mode::Infallible) => quote!(#krate::Connection::__new(#value)),
        (Purpose::Connection, Mode::Fallible) => quote!((#value).map(#krate::Connection::__new)),
        _ => value,
    };
    report.before(value)
}

struct Expansion<'a> {
    krate: &'a TokenTree,
    mode: Mode,
    report: &'a mut Report,
}

impl Expansion<'_> {
    /// A constant clause, into which any run-time values and shared options are then put.
    fn proven(&mut self, header: &Header, options: &Options) -> TokenStream {
        let (krate, allowed) = (self.krate, pack(&header.allowed));
        let entries = options.entries(header.purpose);
        let (mut spelt, mut unlisted) = (Vec::new(), Vec::new());
        for entry in &entries {
            spelt.push(spelling(&CATALOG, entry));
            if entry.unlisted {
                unlisted.push(entry.key);
            }
        }
        let mut words = Vec::new();
        for (key, value) in &spelt {
            words.extend_from_slice(&[&**key, &**value]);
        }
        let (words, unlisted) = (pack(&words), pack(&unlisted));
        let (purpose, roles) = (self.purpose(header), roles(header));
        let literal =
            quote!(#krate::__private::literal(#purpose, #roles, #words, #unlisted, #allowed));

        let clause = Ident::new("clause", Span::mixed_site());
        let implied = entries.len() - options.written.len();
        let mut unset = Vec::new();
        for item in &options.unset {
            unset.push(item.key.text.as_str());
        }
        let unset = pack(&unset);
        let statements = self.statements(
            options,
            &|Item { key, .. }, text| {
                let key = &key.text;
                quote!(#clause.__fill(#key, #text);)
            },
            &|shared| quote!(#clause.__inherit(#shared, #implied, #unset);),
        );
        if statements.is_empty() {
            return literal;
        }
        quote!({
            #[allow(unused_mut)]
            let mut #clause = #literal;
            #statements
            #clause
        })
    }

    /// A builder, which runs the checker again once all values are known.
    fn checked(&mut self, header: &Header, options: &Options) -> TokenStream {
        let (krate, allowed) = (self.krate, pack(&header.allowed));
        let builder = Ident::new("builder", Span::mixed_site());
        let (purpose, roles) = (self.purpose(header), roles(header));
        let Target { primary_key, vvr, hologres, .. } = header.target;
        let mut settings = TokenStream::new();
        if let Some(declared) = primary_key {
            settings.extend(quote!(#builder.primary_key = #declared.into();));
        }
        for (field, version) in [(quote!(vvr), vvr), (quote!(hologres), hologres)] {
            if let Some(Version { major, minor, patch }) = version {
                let version = quote!(#krate::Version::new(#major, #minor, #patch));
                settings.extend(quote!(#builder.#field = #version.into();));
            }
        }
        for Item { key, .. } in &options.unset {
            let key = &key.text;
            settings.extend(quote!(#builder.unset(#key, true);));
        }
        let statements = self.statements(
            options,
            &|Item { key, unlisted, .. }, text| {
                let key = &key.text;
                quote!(#builder.push(#key, #text, #unlisted);)
            },
            &|shared| quote!(#krate::__private::share(&mut #builder, #shared);),
        );
        quote!({
            #[allow(unused_mut)]
            let mut #builder = #krate::__private::builder(#purpose, #roles, #allowed);
            #settings
            #statements
            #builder.build()
        })
    }

    fn purpose(&self, header: &Header) -> TokenStream {
        let krate = self.krate;
        let name = Ident::new(&format!("{:?}", header.purpose), Span::call_site());
        quote!(#krate::__private::Purpose::#name)
    }

    /// Stores each value that the constant lacks, and the connection, in written order.
    fn statements(
        &mut self,
        options: &Options,
        store: &dyn Fn(&Item, TokenStream) -> TokenStream,
        share: &dyn Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let mut statements = TokenStream::new();
        for position in 0..=options.written.len() {
            if let Some(Spread { expression, spans, position: own }) = &options.spread
                && position == *own
            {
                statements.extend(share(borrowed(expression, made_at(spans.first))));
            }
            if let Some(statement) =
                options.written.get(position).and_then(|it| self.statement(it, store))
            {
                statements.extend(statement);
            }
        }
        statements
    }

    /// Each value has a statement of its own, so that a temporary such as a lock's guard is gone
    /// before the next is evaluated.
    fn statement(
        &mut self,
        Written { item, option, is_wrong }: &Written,
        store: &dyn Fn(&Item, TokenStream) -> TokenStream,
    ) -> Option<TokenStream> {
        match &item.value {
            Value::Known(word) if self.mode == Mode::Fallible => {
                let (krate, text) = (self.krate, &word.text);
                Some(store(item, quote!(#krate::__private::text(#text))))
            }
            Value::RunTime(expression, span) => {
                let span = made_at(*span);
                let value = borrowed(expression, span);
                Some(match if *is_wrong { None } else { self.text(*option, &value, span) } {
                    Some(text) => store(item, text),
                    // Still used, so that no "unused variable" follows the error.
                    None => quote!(let _ = #value;),
                })
            }
            _ => None,
        }
    }

    /// The call that has rustc check a value's type, and turns the value into text.
    fn text(
        &mut self,
        option: Option<&OptionSpec>,
        value: &TokenStream,
        span: Span,
    ) -> Option<TokenStream> {
        let is_proof = self.mode == Mode::Infallible;
        let krate = self.krate;
        let private = quote!(#krate::__private);
        let rust_type = match option.map(|option| (option, option.value_type)) {
            Some((option, _))
                if is_proof
                    && (option.fixed.is_some() || option.format == Some(Format::DateTime)) =>
            {
                let message = format!("no type proves a value valid for `{}`", option.key);
                let help = format!("write the value out, or {USE_TRY}");
                self.report.error(Spans::of(span), &message, Some(&help));
                return None;
            }
            Some((option, ValueType::Long))
                if is_proof
                    && option.unit == Some(Unit::Milliseconds)
                    && option.range() == (0, i64::MAX) =>
            {
                quote!(Milliseconds)
            }
            Some((option, ValueType::Integer | ValueType::Long)) if is_proof => {
                let (min, max) = option.range();
                quote!(Range<{ #min }, #max>)
            }
            Some((_, ValueType::Integer)) => quote!(i32),
            Some((_, ValueType::Long)) => quote!(i64),
            Some((_, ValueType::Boolean)) => quote!(bool),
            Some((option, ValueType::Enum)) if option.has_typed_key() => {
                let name = Ident::new_raw(option.ident, Span::call_site());
                quote!(editor::enums::#name)
            }
            _ => quote!(String),
        };
        let (method, unit) = if is_proof {
            (quote!(as #private::AlwaysValid<#private::#rust_type>>::valid_text), None)
        } else {
            let key = option.map_or("", |option| option.key);
            let unit = quote!(, #private::unit(#key));
            (quote!(as #private::Value<#private::#rust_type>>::__text_in), Some(unit))
        };
        // rustc puts a type error at the `_`. An editor would show any word here on hover.
        Some(quote_spanned!(span=> <_ #method(#value #unit)))
    }
}

/// The roles as a number, which costs rustc less than an expression: a bit for each of `Role::ALL`.
fn roles(header: &Header) -> u8 {
    let mut bits = 0;
    for role in &Role::ALL {
        bits |= u8::from(header.target.roles.contains(*role)) << *role as u8;
    }
    bits
}

/// Located at the user's tokens but made by the macro, so that no lint calls the code needless.
fn made_at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// A reference to the expression. Braces would move a place such as `config.password` out, so
/// they stay only around statements.
fn borrowed(expression: &TokenStream, span: Span) -> TokenStream {
    let is_semicolon = |token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';');
    let has_statements = expression.clone().into_iter().any(is_semicolon);
    let delimiter = if has_statements { Delimiter::Brace } else { Delimiter::Parenthesis };
    let mut group = Group::new(delimiter, expression.clone());
    group.set_span(span);
    quote_spanned!(span=> &#group)
}
