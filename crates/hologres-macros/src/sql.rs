//! Checks a whole job for `flink_sql!` and `include_flink_sql!`.

use std::path::PathBuf;
use std::{env, fs, io};

use hologres_catalog::CATALOG;
use hologres_core::{Product, Severity};
use hologres_scan::{Lines, Position, Settings, check_job, mask_secrets, rule_names, scan};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::buffer::Cursor;

use crate::header::{allowed, expect, set_version, unknown_setting};
use crate::report::{Report, Spans};
use crate::syntax::{self, Form, Item, Value, Word};

/// A longer line is not repeated in a message.
const LONGEST_EXCERPT: usize = 160;

pub(crate) fn inline(input: Cursor<'_>) -> TokenStream {
    let mut report = Report::default();
    let Some((Word { text, spans, .. }, settings)) = arguments(input, "the SQL", &mut report)
    else {
        return report.before(quote!(""));
    };
    let place = |at: Position| format!("line {}, column {} of the SQL", at.line, at.column);
    check(&text, &settings, spans, &place, &mut report);
    report.before(quote!(#text))
}

pub(crate) fn file(input: Cursor<'_>) -> TokenStream {
    let mut report = Report::default();
    let Some((name, settings)) = arguments(input, "a path", &mut report) else {
        return report.before(quote!(""));
    };
    let path =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(&name.text);
    let text = match fs::read_to_string(&path) {
        Ok(text) => text,
        Err(error) => {
            let help = match error.kind() {
                io::ErrorKind::InvalidData => "save it as UTF-8",
                _ => "the path starts at the folder of this crate's Cargo.toml",
            };
            let message = format!("cannot read `{}`: {error}", name.text.escape_debug());
            report.error(name.spans, &message, Some(help));
            return report.before(quote!(""));
        }
    };
    // Flink rejects a byte-order mark.
    let text = text.trim_start_matches('\u{feff}');
    let place = |at: Position| format!("{}:{}:{}", name.text, at.line, at.column);
    check(text, &settings, name.spans, &place, &mut report);
    // Including the file is what has cargo rebuild when it changes.
    let path = path.to_string_lossy();
    report.before(quote!({
        const _: &[u8] = include_bytes!(#path);
        #text
    }))
}

fn arguments(input: Cursor<'_>, first: &str, report: &mut Report) -> Option<(Word, Settings)> {
    let (spans, rest) = syntax::skip_item(input);
    let word = syntax::word(input)
        .filter(|(word, rest)| word.form == Form::Quoted && syntax::is_end(*rest));
    let Some((word, _)) = word else {
        let at = if input.eof() { Spans::of(Span::call_site()) } else { spans };
        report.error(at, &format!("expected {first}, as one string literal"), None);
        return None;
    };
    let mut settings = Settings::default();
    for item in syntax::list(rest, report).items {
        match item.key.text.replace('-', "_").as_str() {
            "vvr" => set_version(&mut settings.vvr, &item, Some(Product::Vvr), report),
            "hologres" => {
                set_version(&mut settings.hologres, &item, Some(Product::Hologres), report)
            }
            "catalog" => settings.catalogs.extend(quoted(item, report)),
            "extra_key" => settings.extra_keys.extend(quoted(item, report)),
            "allow" => {
                let rules = allowed(
                    &item,
                    &rule_names(&CATALOG)
                        .into_iter()
                        .map(|it| (it, Severity::Warning))
                        .collect::<Vec<_>>(),
                    report,
                );
                settings.allow.extend(rules.into_iter().map(str::to_owned));
            }
            _ => unknown_setting(
                &item,
                &["vvr", "hologres", "catalog", "extra_key", "allow"],
                report,
            ),
        }
    }
    Some((word, settings))
}

fn quoted(item: Item, report: &mut Report) -> Option<String> {
    if let Value::Known(Word { text, form: Form::Quoted, .. }) = item.value {
        return Some(text);
    }
    expect(&item, "a name in double quotes", report);
    None
}

fn check(
    text: &str,
    settings: &Settings,
    at: Spans,
    place: &dyn Fn(Position) -> String,
    report: &mut Report,
) {
    let job = scan(text, &settings.catalogs);
    let diagnostics = check_job(&CATALOG, &job, settings);
    if diagnostics.is_empty() {
        return;
    }
    let masked = mask_secrets(&CATALOG, &job).text;
    let lines = Lines::new(&masked);
    for diagnostic in diagnostics {
        let place = place(diagnostic.position);
        let line = &masked[lines.span(diagnostic.position.line).range()];
        let excerpt = (line.len() <= LONGEST_EXCERPT).then(|| line.trim());
        let notes =
            [("at", Some(&*place)), ("line", excerpt), ("help", diagnostic.help.as_deref())];
        report.breach(at, diagnostic.severity, diagnostic.rule, &diagnostic.message, &notes);
    }
}
