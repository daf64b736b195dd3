//! `$NAME` and `${NAME}`, and the values that the user gives for them.

use std::collections::BTreeMap;

use memchr::memchr_iter;

use super::context::Context;
use super::mapped::{Mapped, Origin};
use crate::Span;

/// Values by the names of their variables.
pub type Variables = BTreeMap<String, String>;

/// A variable that is to be filled in, or to get braces.
struct Use<'a> {
    span: Span,
    name: &'a str,
    value: Option<&'a str>,
}

pub(super) fn may_be_in(text: &str, variables: &Variables) -> bool {
    uses(text, variables).next().is_some()
}

/// Fills values in between the quotes of options' values, where they can be kept from printing.
pub(super) fn fill(script: Mapped, variables: &Variables) -> Mapped {
    let text = script.text();
    let (mut sql, mut copied) = (Mapped::default(), 0);
    let (mut context, mut passed) = (Context::default(), 0);
    for Use { span, name, value } in uses(text, variables) {
        if span.start < copied {
            continue;
        }
        context.pass(&text[passed..span.start]);
        passed = span.start;
        let (filled, origin) = match value.filter(|_| context.is_in_value()) {
            Some(value) => (value.replace('\'', "''"), Origin::Variable(name.into())),
            None if text[span.range()].starts_with("${") => continue,
            // A password may start with a dollar, and the names of variables are shown.
            None if context.is_in_value() && !looks_like_a_variable(name) => {
                ("${?}".to_owned(), Origin::Computed { is_removable: true })
            }
            None => (format!("${{{name}}}"), Origin::Spelled),
        };
        sql.append_part(&script, copied, span.start);
        sql.stand_for(&script, span, &filled, origin);
        copied = span.end;
    }
    if copied == 0 {
        return script;
    }
    sql.append_part(&script, copied, text.len());
    sql
}

/// Whether a name is written as `HOST2` or as `table_name` is.
fn looks_like_a_variable(name: &str) -> bool {
    let words = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_in = |is_letter: fn(&char) -> bool| words.chars().all(|it| it == '_' || is_letter(&it));
    is_in(char::is_ascii_uppercase) || (is_in(char::is_ascii_lowercase) && words.contains('_'))
}

fn uses<'a>(text: &'a str, variables: &'a Variables) -> impl Iterator<Item = Use<'a>> {
    memchr_iter(b'$', text.as_bytes()).filter_map(|start| {
        let rest = &text[start + 1..];
        // A value that holds a variable itself is no better known.
        let value = |name| variables.get(name).map(String::as_str).filter(|it| !it.contains("${"));
        if let Some(inside) = rest.strip_prefix('{') {
            if variables.is_empty() {
                return None;
            }
            let end = inside
                .find(['}', '$', '\'', '\n'])
                .filter(|&end| inside[end..].starts_with('}'))?;
            let (name, value) = match inside[..end].split_once(":-") {
                Some((name, _)) => (name, value(name).filter(|value| !value.is_empty())?),
                None => (inside[..end].trim(), value(inside[..end].trim())?),
            };
            return Some(Use { span: Span::new(start, start + end + 3), name, value: Some(value) });
        }
        let name = rest.split(|next: char| !next.is_ascii_alphanumeric() && next != '_').next()?;
        let value = value(name);
        // The dollar of `BASIC$user` or `EXPR$0` is a part of the word.
        let is_in_word =
            text[..start].ends_with(|last: char| last.is_alphanumeric() || last == '$');
        let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
        let span = Span::new(start, start + 1 + name.len());
        (is_name && (value.is_some() || !is_in_word)).then_some(Use { span, name, value })
    })
}
