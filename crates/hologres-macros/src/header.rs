//! Reads what stands before the options: `hint sink + lookup(vvr = "11.3", allow(rule))`.

use hologres_catalog::CATALOG;
use hologres_core::{
    Arg, English, Finding, Product, Purpose, Role, Roles, Target, Version, find_warning, suggestion,
};
use proc_macro2::{Delimiter, Span};
use syn::buffer::Cursor;

use crate::arithmetic::after;
use crate::report::{Report, Spans};
use crate::syntax::{self, Form, Item, Value, Word};

const FORMS: &str = "start with `source`, `sink` or `lookup`, joined by `+`; or with `hint`, `catalog` or `connection`";

pub(crate) struct Header {
    pub(crate) purpose: Purpose,
    pub(crate) target: Target,
    pub(crate) allowed: Vec<&'static str>,
    /// Where findings about the whole list go.
    pub(crate) spans: Spans,
}

/// Returns the header, and the inside of the braces after it if they are there.
pub(crate) fn read<'a>(input: Cursor<'a>, report: &mut Report) -> (Header, Option<Cursor<'a>>) {
    let target = Purpose::Table.target(Roles::UNKNOWN);
    let spans = Spans::of(if input.eof() { Span::call_site() } else { input.span() });
    let mut header = Header { purpose: Purpose::Table, target, allowed: Vec::new(), spans };
    let Some(mut rest) = header.read_kind(input, report) else {
        // What the list is for is anyone's guess, so nothing can be said to be missing.
        header.target = Target { partial: true, ..target };
        return (header, options_anyway(input));
    };
    if let Some((inside, _, next)) = rest.group(Delimiter::Parenthesis) {
        for item in syntax::list(inside, report).items {
            header.read_setting(&item, report);
        }
        rest = next;
    }
    let Some((body, _, next)) = rest.group(Delimiter::Brace) else {
        let at = if rest.eof() { header.spans } else { Spans::of(rest.span()) };
        let help = "write `sink { key = value, … }`, and join several roles with `+`";
        report.error(at, "expected the options, in braces", Some(help));
        header.target = Target { partial: true, ..target };
        return (header, options_anyway(rest));
    };
    if !after(next, ",").unwrap_or(next).eof() {
        report.error(Spans::of(next.span()), "expected nothing after the options", None);
    }
    (header, Some(body))
}

/// The options of a call whose header makes no sense, so that they are still checked.
fn options_anyway(mut input: Cursor<'_>) -> Option<Cursor<'_>> {
    // Braces after an `=` hold a value.
    while after(input, "=").is_none() {
        match input.group(Delimiter::Brace) {
            Some((inside, ..)) => return Some(inside),
            None => input = input.token_tree()?.1,
        }
    }
    None
}

impl Header {
    fn read_kind<'a>(&mut self, mut input: Cursor<'a>, report: &mut Report) -> Option<Cursor<'a>> {
        if let Some((word, rest)) = input.ident() {
            self.purpose = match word.to_string().as_str() {
                "catalog" => Purpose::Catalog,
                "connection" => Purpose::Connection,
                "hint" => Purpose::Hint,
                _ => Purpose::Table,
            };
            self.target = self.purpose.target(Roles::UNKNOWN);
            match self.purpose {
                Purpose::Table => {}
                Purpose::Hint if rest.ident().is_some() => input = rest,
                _ => return Some(rest),
            }
        }
        loop {
            let Some((word, rest)) = input.ident() else {
                let at = if input.eof() { self.spans } else { Spans::of(input.span()) };
                report.error(at, "expected the table's role", Some(FORMS));
                return None;
            };
            let name = word.to_string();
            let Some(role) = Role::from_name(&name) else {
                let words = ["source", "sink", "lookup", "hint", "catalog", "connection"];
                let help = if words.contains(&&*name) { None } else { suggestion(&name, &words) };
                let message = format!("`{name}` is no role");
                report.error(Spans::of(word.span()), &message, help.as_deref().or(Some(FORMS)));
                return None;
            };
            self.target.roles = self.target.roles.with(role);
            self.spans.last = word.span();
            match after(rest, "+") {
                Some(next) => input = next,
                None => return Some(rest),
            }
        }
    }

    fn read_setting(&mut self, item: &Item, report: &mut Report) {
        let target = &mut self.target;
        match item.key.text.replace('-', "_").as_str() {
            "vvr" => set_version(&mut target.vvr, item, Product::Vvr, report),
            "hologres" => set_version(&mut target.hologres, item, Product::Hologres, report),
            "primary_key" => match &item.value {
                Value::Known(Word { text, .. }) if text == "true" || text == "false" => {
                    set_once(&mut target.primary_key, text == "true", item, report);
                }
                _ => expect(item, "`primary_key = true` or `primary_key = false`", report),
            },
            "allow" => self.allowed.append(&mut allowed(
                item,
                &|name| find_warning(&CATALOG, name),
                report,
            )),
            _ => unknown_setting(item, &["vvr", "hologres", "primary_key", "allow"], report),
        }
    }
}

pub(crate) fn set_version(
    slot: &mut Option<Version>,
    item: &Item,
    product: Product,
    report: &mut Report,
) {
    let Value::Known(word @ Word { form: Form::Quoted, .. }) = &item.value else {
        return expect(item, "a version in double quotes, such as \"11.3\"", report);
    };
    let parse = if product == Product::JobVvr { Version::parse_job_vvr } else { str::parse };
    match parse(&word.text) {
        Ok(version) => match product.mistake(version) {
            Some(mistake) => report.error(word.spans, &mistake.message, None),
            None => set_once(slot, version, item, report),
        },
        Err(error) => report.error(word.spans, &error.to_string(), None),
    }
}

fn set_once<T>(slot: &mut Option<T>, value: T, item: &Item, report: &mut Report) {
    if slot.replace(value).is_some() {
        let message = format!("`{}` is set twice", item.key.text);
        report.error(item.key.spans, &message, Some("remove one"));
    }
}

/// The rules that an `allow(…)` names.
pub(crate) fn allowed(
    item: &Item,
    find: &dyn Fn(&str) -> Result<&'static str, Box<Finding>>,
    report: &mut Report,
) -> Vec<&'static str> {
    let mut allowed = Vec::new();
    let Value::Names(names, _) = &item.value else {
        expect(item, "`allow(rule-name, …)`", report);
        return allowed;
    };
    for word in names {
        match find(&word.text) {
            Ok(rule) => allowed.push(rule),
            Err(mistake) => report.error(word.spans, &mistake.message, mistake.help.as_deref()),
        }
    }
    allowed
}

pub(crate) fn unknown_setting(item: &Item, known: &[&str], report: &mut Report) {
    let message = format!("unknown setting `{}`", item.key.text.escape_debug());
    let help = suggestion(&item.key.text, known)
        .unwrap_or_else(|| format!("the settings are {}", Arg::all_of(known).render(&English)));
    report.error(item.key.spans, &message, Some(&help));
}

/// Reports that a setting has the wrong kind of value.
pub(crate) fn expect(item: &Item, expected: &str, report: &mut Report) {
    if !matches!(item.value, Value::Broken) {
        let at = item.value.spans().unwrap_or(item.key.spans);
        report.error(at, &format!("expected {expected}"), None);
    }
}
