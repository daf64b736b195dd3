//! Checks a whole job for `flink_sql!` and `include_flink_sql!`.

use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs, io};

use hologres_catalog::CATALOG;
use hologres_core::{Product, find_rule};
use hologres_sql::schema::{Problem, Schema};
use hologres_sql::{File, FileId, Lines, Locator, Position, Settings, check, model, rule_names};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::buffer::Cursor;

use crate::header::{allowed, expect, set_version, unknown_setting};
use crate::report::{Report, Spans};
use crate::syntax::{self, Form, Item, Value, Word};

const SETTINGS: &[&str] = &["vvr", "hologres", "catalog", "extra_key", "schema", "allow"];

pub(crate) fn inline(input: Cursor<'_>) -> TokenStream {
    let mut report = Report::default();
    let Some((Word { text, spans, .. }, settings)) = arguments(input, "the SQL", &mut report)
    else {
        return report.before(quote!(""));
    };
    let place = |at: Position| format!("line {}, column {} of the SQL", at.line, at.column);
    judge(&text, settings, spans, &place, &mut report);
    report.before(quote!(#text))
}

pub(crate) fn file(input: Cursor<'_>) -> TokenStream {
    let mut report = Report::default();
    let mut text = String::new();
    if let Some((name, settings)) = arguments(input, "a path", &mut report) {
        text = read(&name, &mut report);
        let place = |at: Position| format!("{}:{}:{}", name.text, at.line, at.column);
        judge(&text, settings, name.spans, &place, &mut report);
    }
    report.before(quote!(#text))
}

/// The text of a file of the calling crate, which is empty after an error.
fn read(name: &Word, report: &mut Report) -> String {
    let path =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(&name.text);
    match fs::read_to_string(&path) {
        Ok(text) => {
            report.depend_on(&path.to_string_lossy());
            // Flink rejects a byte-order mark.
            text.trim_start_matches('\u{feff}').to_owned()
        }
        Err(error) => {
            let help = match error.kind() {
                io::ErrorKind::InvalidData => "save it as UTF-8",
                _ => "the path starts at the folder of this crate's Cargo.toml",
            };
            let message = format!("cannot read `{}`: {error}", name.text.escape_debug());
            report.error(name.spans, &message, Some(help));
            String::new()
        }
    }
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
    let (mut settings, mut schemas) = (Settings::default(), Vec::new());
    for item in syntax::list(rest, report).items {
        match item.key.text.replace('-', "_").as_str() {
            "vvr" => set_version(&mut settings.vvr, &item, Product::JobVvr, report),
            "hologres" => set_version(&mut settings.hologres, &item, Product::Hologres, report),
            "catalog" => settings.catalogs.extend(quoted(item, report).map(|it| it.text)),
            "extra_key" => settings.extra_keys.extend(quoted(item, report).map(|it| it.text)),
            "schema" => schemas.extend(quoted(item, report)),
            "allow" => {
                let rules = allowed(&item, &|name| find_rule(name, &rule_names(&CATALOG)), report);
                settings.allow.extend(rules.into_iter().map(str::to_owned));
            }
            _ => unknown_setting(&item, SETTINGS, report),
        }
    }
    if !schemas.is_empty() {
        settings.schema = Some(Arc::new(read_schema(&schemas, report)));
    }
    Some((word, settings))
}

fn read_schema(names: &[Word], report: &mut Report) -> Schema {
    let texts = Vec::from_iter(names.iter().map(|name| read(name, report)));
    // The job is the file with the number zero.
    let files = Vec::from_iter((1..).map(FileId).zip(texts.iter().map(String::as_str)));
    let schema = Schema::read(&files);
    let lines = Vec::from_iter(texts.iter().map(|text| Lines::new(text)));
    for Problem { place, message } in schema.problems() {
        let index = place.file.0 - 1;
        let (name, line) = (&names[index], lines[index].position(place.span.start).line);
        report.warning(name.spans, &format!("{message}\nat: {}:{line}", name.text));
    }
    schema
}

fn quoted(item: Item, report: &mut Report) -> Option<Word> {
    if let Value::Known(word @ Word { form: Form::Quoted, .. }) = item.value {
        return Some(word);
    }
    expect(&item, "a name in double quotes", report);
    None
}

fn judge(
    text: &str,
    settings: Settings,
    at: Spans,
    place: &dyn Fn(Position) -> String,
    report: &mut Report,
) {
    let file = File::alone(text, settings);
    let locator = Locator::new(&CATALOG, &file);
    for diagnostic in check::check(&model::alone(&CATALOG, &file)) {
        let place = place(locator.positions(locator.span(&diagnostic))[0]);
        let line = locator.excerpt(diagnostic.place.span, &[]).text;
        let help = diagnostic.help.map(|help| help.to_string());
        let notes = [("at", Some(&*place)), ("line", Some(line.trim())), ("help", help.as_deref())];
        let message = diagnostic.message.to_string();
        report.breach(at, diagnostic.severity, diagnostic.rule, &message, &notes);
    }
}
