//! Turns findings into errors and warnings of the compiler.

use hologres_core::{Finding, Severity};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

/// A run of tokens. Joining spans is unstable, but rustc underlines an expansion from its first
/// token to its last.
#[derive(Clone, Copy)]
pub(crate) struct Spans {
    pub(crate) first: Span,
    pub(crate) last: Span,
}

/// A line under a message, with its label, if there is something to say.
type Note<'a> = (&'a str, Option<&'a str>);

/// What one call of a macro has to tell.
#[derive(Default)]
pub(crate) struct Report {
    tokens: TokenStream,
}

impl Spans {
    pub(crate) fn of(span: Span) -> Spans {
        Spans { first: span, last: span }
    }
}

impl Report {
    /// Reports a mistake in the macro's own syntax.
    pub(crate) fn error(&mut self, at: Spans, message: &str, help: Option<&str>) {
        let text = with_notes(message.to_owned(), &[("help", help)]);
        self.tokens.extend(quote_spanned!(at.first=> compile_error!));
        self.tokens.extend(quote_spanned!(at.last=> { #text }));
    }

    /// Reports a finding of the checker.
    pub(crate) fn finding(&mut self, at: Spans, finding: &Finding) {
        let Finding { severity, rule, message, help, .. } = finding;
        self.breach(at, *severity, rule, message, &[("help", help.as_deref())]);
    }

    /// Reports that a rule is broken.
    pub(crate) fn breach(
        &mut self,
        at: Spans,
        severity: Severity,
        rule: &str,
        message: &str,
        notes: &[Note<'_>],
    ) {
        let text = with_notes(format!("{message} [{rule}]"), notes);
        match severity {
            Severity::Error => self.error(at, &text, None),
            Severity::Warning => {
                self.warning(at, &format!("{text}\nnote: `allow({rule})` silences this"))
            }
        }
    }

    /// Deprecation is the only warning that a macro can raise on stable Rust. That of a field in a
    /// struct expression is the one that covers more than one token.
    pub(crate) fn warning(&mut self, at: Spans, note: &str) {
        let field = Ident::new("warning", at.first);
        let value = quote_spanned!(at.last=> ());
        self.tokens.extend(quote!({
            struct Hologres {
                #[deprecated(note = #note)]
                #[allow(dead_code)]
                #field: (),
            }
            let _ = Hologres { #field: #value };
        }));
    }

    /// Has cargo rebuild the calling crate when this file changes.
    #[cfg(feature = "sql")]
    pub(crate) fn depend_on(&mut self, path: &str) {
        self.tokens.extend(quote!(
            const _: &[u8] = include_bytes!(#path);
        ));
    }

    /// The messages and then `value`, which keeps the code around a mistake free of further errors.
    pub(crate) fn before(self, value: TokenStream) -> TokenStream {
        if self.tokens.is_empty() {
            return value;
        }
        let messages = self.tokens;
        quote!({ #messages #value })
    }
}

fn with_notes(mut message: String, notes: &[Note<'_>]) -> String {
    for (label, text) in notes {
        if let Some(text) = text {
            message += &format!("\n{label}: {text}");
        }
    }
    message
}
