//! Puts a call's options through the checker, and finds the tokens that each finding is about.

use hologres_catalog::CATALOG;
use hologres_core::{
    At, Entry, Finding, Given, OptionSpec, Purpose, Severity, Target, ValueType, check_unset,
    is_shared, respell_key, respell_value, run_time_risks,
};
use proc_macro2::TokenStream;
use syn::buffer::TokenBuffer;

use crate::arithmetic;
use crate::header::{self, Header};
use crate::report::{Report, Spans};
use crate::syntax::{Form, Item, List, Value, Word};

pub(crate) const USE_TRY: &str =
    "use `try_hologres_with!`, which checks it at run time and returns a `Result`";

/// Which of the two macros was called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Infallible,
    Fallible,
}

/// The options of a call.
pub(crate) struct Options {
    pub(crate) written: Vec<Written>,
    pub(crate) unset: Vec<Item>,
    pub(crate) spread: Option<Spread>,
    mode: Mode,
    has_gaps: bool,
}

/// One option of a call.
pub(crate) struct Written {
    pub(crate) item: Item,
    /// What the catalog says about it, unless it is unlisted or unknown.
    pub(crate) option: Option<&'static OptionSpec>,
    /// Whether an error has been reported for it.
    pub(crate) is_wrong: bool,
}

/// The `..connection` of a call.
pub(crate) struct Spread {
    pub(crate) expression: TokenStream,
    pub(crate) spans: Spans,
    /// How many options are written before it.
    pub(crate) position: usize,
}

impl Options {
    /// Respells keys and words in which `_` stands for `-`, and reports values of the wrong form.
    pub(crate) fn resolve(list: List, mode: Mode, report: &mut Report) -> Options {
        let (mut written, mut unset, mut spread) = (Vec::new(), Vec::new(), None);
        for mut item in list.items {
            let option = if item.unlisted { None } else { resolve_key(&mut item.key.text) };
            match item.value {
                Value::Spread(_, spans) if spread.is_some() => {
                    report.error(spans, "a call takes only one connection", Some("remove one"));
                }
                Value::Spread(expression, spans) => {
                    spread = Some(Spread { expression, spans, position: written.len() });
                }
                Value::Unset => unset.push(item),
                _ => {
                    if let Some(option) = option {
                        resolve_value(&mut item.value, option, mode);
                    }
                    let is_wrong = !check_form(&item, option, report);
                    written.push(Written { item, option, is_wrong });
                }
            }
        }
        Options { written, unset, spread, mode, has_gaps: list.has_gaps }
    }

    /// The entries for the checker: the implied ones such as `connector`, and then the written ones.
    pub(crate) fn entries(&self, purpose: Purpose) -> Vec<Entry<'_>> {
        let mut entries = purpose.implied(&CATALOG, &|key| self.writes(key) || self.unsets(key));
        for Written { item, is_wrong, option } in &self.written {
            let value = match (&item.value, self.mode) {
                (Value::Known(word), _) if !is_wrong => Given::Text(&word.text),
                (Value::RunTime(..), Mode::Infallible) => Given::RunTime,
                _ => Given::Optional,
            };
            let unlisted = item.unlisted || (*is_wrong && option.is_some());
            entries.push(Entry { value, unlisted, ..Entry::new(&item.key.text, "") });
        }
        entries
    }

    pub(crate) fn judge(&mut self, header: &Header, report: &mut Report) {
        self.judge_unset(header, report);
        let entries = self.entries(header.purpose);
        let implied = entries.len() - self.written.len();
        let target = Target { partial: header.target.partial || self.has_gaps, ..header.target };
        let merged = self.with_shared(&entries, Some(Given::Optional));
        let mut findings = header.purpose.check(&CATALOG, &target, &merged);
        if self.mode == Mode::Infallible && !has_error(&findings) {
            findings.append(&mut self.risks(header.purpose, &target, &entries));
        }
        for finding in findings {
            if !header.allowed.contains(&finding.rule) {
                self.report(finding, implied, header, report);
            }
        }
    }

    fn writes(&self, key: &str) -> bool {
        self.written.iter().any(|it| it.item.key.text.eq_ignore_ascii_case(key))
    }

    fn unsets(&self, key: &str) -> bool {
        self.unset.iter().any(|item| item.key.text.eq_ignore_ascii_case(key))
    }

    fn judge_unset(&self, header: &Header, report: &mut Report) {
        for Item { key, unlisted, .. } in &self.unset {
            if self.writes(&key.text) {
                let message = format!("`{}` is both set and unset", key.text.escape_debug());
                report.error(key.spans, &message, Some("remove one"));
            } else if !unlisted {
                for finding in check_unset(&CATALOG, header.target.roles, &key.text) {
                    report.finding(key.spans, &finding);
                }
            }
        }
    }

    /// The entries, and then what the connection adds. Its type proves only the required options,
    /// so `others` says what to take the rest for.
    fn with_shared<'a>(&self, entries: &[Entry<'a>], others: Option<Given<'a>>) -> Vec<Entry<'a>> {
        let mut entries = entries.to_vec();
        if self.spread.is_none() {
            return entries;
        }
        for option in CATALOG.options {
            if is_shared(option)
                && !self.writes(option.key)
                && !self.unsets(option.key)
                && let Some(value) = if option.required { Some(Given::RunTime) } else { others }
            {
                entries.push(Entry { value, ..Entry::new(option.key, "") });
            }
        }
        entries
    }

    /// The errors that a valid list could have once its run-time values and its connection are known.
    fn risks(&self, purpose: Purpose, target: &Target, entries: &[Entry<'_>]) -> Vec<Finding> {
        let fewest = self.with_shared(entries, None);
        let mut risks = Vec::new();
        if fewest.iter().any(|entry| entry.value == Given::RunTime) {
            for mut risk in run_time_risks(&CATALOG, target, &fewest) {
                risk.message = format!("this run-time value could break a rule: {}", risk.message);
                risk.help = Some(format!("write the value out, or {USE_TRY}"));
                risks.push(risk);
            }
        }
        if self.spread.is_none() || !risks.is_empty() {
            return risks;
        }
        let most = self.with_shared(entries, Some(Given::RunTime));
        let mut findings = purpose.check(&CATALOG, target, &fewest);
        findings.append(&mut purpose.check(&CATALOG, target, &most));
        findings.append(&mut run_time_risks(&CATALOG, target, &most));
        // One is enough: the rest would repeat it for each option that the connection may hold.
        for mut risk in findings {
            if risk.severity == Severity::Error && risks.is_empty() {
                risk.message = format!("the connection could break a rule: {}", risk.message);
                risk.help = Some(format!("set or `unset` that option in this call, or {USE_TRY}"));
                risks.push(risk);
            }
        }
        risks
    }

    fn report(
        &mut self,
        mut finding: Finding,
        implied: usize,
        header: &Header,
        report: &mut Report,
    ) {
        let mut spans = header.spans;
        if let Some(index) = finding.at.entry().and_then(|index| index.checked_sub(implied)) {
            if let Some(Written { item, is_wrong, .. }) = self.written.get_mut(index) {
                *is_wrong |= finding.severity == Severity::Error;
                spans = match finding.at {
                    At::Value(_) => item.value.spans().unwrap_or(item.key.spans),
                    _ => item.key.spans,
                };
                if finding.help.is_none() {
                    finding.help = advice(&finding, item);
                }
            } else if let Some(spread) = &self.spread {
                spans = spread.spans;
            }
        }
        report.finding(spans, &finding);
    }
}

fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}

/// What the macro's own syntax offers where the checker has nothing to suggest.
fn advice(finding: &Finding, item: &Item) -> Option<String> {
    match (finding.rule, &item.value) {
        ("unknown-key", _) => Some(match finding.replacement {
            Some(key) => format!("write `{key}`"),
            None => "if the option is newer than this crate, write `unlisted` before it".to_owned(),
        }),
        ("invalid-value", Value::Known(Word { form: Form::Bare, text, .. }))
            if !text.contains('-') && !is_boolean(text) =>
        {
            Some(format!("if `{text}` is a Rust value, write `{{{text}}}`"))
        }
        _ => None,
    }
}

/// Respells `key` as the catalog does if they differ in `_` and `-`, and returns its option.
pub(crate) fn resolve_key(key: &mut String) -> Option<&'static OptionSpec> {
    CATALOG.option(key).or_else(|| {
        *key = respell_key(&CATALOG, key).to_owned();
        CATALOG.option(key)
    })
}

fn resolve_value(value: &mut Value, option: &OptionSpec, mode: Mode) {
    match value {
        Value::Known(word) if option.value_type == ValueType::Enum => {
            word.text = respell_value(option, &word.text).to_owned();
        }
        // The type of `{2 * 1024}` proves nothing, but its value does.
        Value::RunTime(expression, span)
            if mode == Mode::Infallible && option.value_type.is_number() =>
        {
            if let Some(number) = arithmetic::whole(TokenBuffer::new2(expression.clone()).begin()) {
                *value = Value::Known(Word::computed(number, Spans::of(*span)));
            }
        }
        _ => {}
    }
}

fn is_boolean(text: &str) -> bool {
    text == "true" || text == "false"
}

/// Text must be in quotes, or `dbname = name` would silently mean "name" and not the variable, and
/// `2026-03-01` would be a subtraction.
fn check_form(item: &Item, option: Option<&OptionSpec>, report: &mut Report) -> bool {
    let word = match &item.value {
        Value::Known(word) => word,
        Value::RunTime(..) => return true,
        _ => {
            header::expect(item, "`=` and a value", report);
            return false;
        }
    };
    let is_name = word.form == Form::Bare && !is_boolean(&word.text);
    let needs_quotes = match option {
        Some(option) => option.value_type == ValueType::String && option.fixed.is_none(),
        None => item.unlisted && (is_name || word.form == Form::Computed),
    };
    if !needs_quotes || word.form == Form::Quoted {
        return true;
    }
    let (key, text) = (item.key.text.escape_debug(), &word.text);
    let message = format!("`{key}` takes text, which stands in double quotes [invalid-value]");
    let help = match is_name {
        true => format!("write `\"{text}\"`, or `{{{text}}}` for a Rust value"),
        false => "put it in double quotes".to_owned(),
    };
    report.error(word.spans, &message, Some(&help));
    false
}
