//! What is known to be harmless to show: keys, and values that have their option's form.

use hologres_core::{Catalog, OptionSpec, Roles, nearest};

use super::names::{looks_like_a_key, without_variables};
use crate::model::{HOLOGRES, is_listed};
use crate::syntax::{Entry, Options};

/// Whether a key may be shown. One that has swallowed its value, or swapped with it, may not.
pub fn key_is_harmless(catalog: &Catalog, list: &Options<'_>, entry: &Entry<'_>) -> bool {
    let (key, value) = (&entry.key, &entry.value.text);
    let is_bare = key.span.range().len() == key.text.len();
    let is_one_piece = !(key.is_joined || (is_bare && list.is_broken()));
    is_listed(catalog, &key.text)
        || (is_one_piece
            && looks_like_a_key(&key.text)
            && !catalog.option(value).is_some_and(|option| option.secret))
}

/// Whether the value of an entry of a Hologres list may be shown.
pub fn value_is_harmless(catalog: &Catalog, entry: &Entry<'_>) -> bool {
    // Joined pieces may be a pair that lost its `=`.
    !entry.value.is_joined && text_is_harmless(catalog, &entry.key.text, &entry.value.text)
}

/// Whether this value of a Hologres option, old or new, may be shown.
pub fn text_is_harmless(catalog: &Catalog, key: &str, value: &str) -> bool {
    let Some(rest) = without_variables(value) else { return false };
    if rest.is_empty() {
        return true;
    }
    if let Some(option) = catalog.option(key) {
        return !option.secret && has_form(option, &rest);
    }
    if let Some(old) = catalog.legacy_key(key) {
        let mut successors = old.replaced_by.iter().filter_map(|key| catalog.option(key));
        return is_switch(value)
            || is_amount(value)
            || nearest(value, old.values).is_some()
            || successors.any(|option| has_form(option, &rest));
    }
    // An unknown key may be a misspelt secret one, so only words that the catalog lists are safe.
    let lists_it = |option: &OptionSpec| option.values.iter().any(|it| it.name == value);
    is_switch(value)
        || value == HOLOGRES
        || (catalog.options.iter().any(lists_it)
            && catalog.nearest_option(key, Roles::UNKNOWN).is_some_and(lists_it))
}

/// Whether a value is one that its option takes. What a variable brings is a secret unless it is.
pub(super) fn is_valid(catalog: &Catalog, entry: &Entry<'_>) -> bool {
    let (key, value) = (&*entry.key.text, &*entry.value.text);
    let takes_it =
        |key: &str| catalog.option(key).is_some_and(|option| option.parse(value).is_ok());
    takes_it(key)
        || catalog.legacy_key(key).is_some_and(|old| {
            catalog.old_word(old, value).is_some()
                || old.replaced_by.iter().any(|key| takes_it(key))
        })
}

/// Whether a value is of its option's form, or is a slip of the hand for one that is.
fn has_form(option: &'static OptionSpec, value: &str) -> bool {
    let words = option.words();
    if !words.is_empty() {
        return is_switch(value) || is_amount(value) || nearest(value, &words).is_some();
    }
    match option.value_type {
        hologres_core::ValueType::String => {
            is_amount(value) || is_names(value) || is_expression(value)
        }
        _ => is_amount(value),
    }
}

fn is_switch(value: &str) -> bool {
    ["true", "false", "yes", "no"].iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

/// A number, a date or a time, with a short unit at most.
fn is_amount(value: &str) -> bool {
    let number = value.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    value.len() - number.len() <= 3
        && number.contains(|c: char| c.is_ascii_digit())
        && number.chars().all(|c| c.is_ascii_digit() || " +-.,_:*/T".contains(c))
}

/// A list of names, paths or addresses. A login, a parameter or a second word makes it none.
fn is_names(value: &str) -> bool {
    let is_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "_-.$\"".contains(c));
    let has_port = value.contains(':');
    value.split([',', ';']).enumerate().all(|(index, item)| {
        let item = item.trim_matches(' ');
        match (item.split_once(':'), item.split_once('@')) {
            (None, None) => item.split('/').all(is_name) && (index == 0 || !has_port),
            (None, Some((database, warehouse))) => {
                is_name(database) && is_name(warehouse) && !warehouse.contains('.')
            }
            (Some((host, port)), _) => is_name(host) && port.chars().all(|c| c.is_ascii_digit()),
        }
    })
}

/// Hologres SQL about the stored and the new row, with no literal or comment in it.
fn is_expression(value: &str) -> bool {
    (value.contains("excluded.") || value.contains("old."))
        && !value.contains("--")
        && value.chars().all(|c| c.is_alphanumeric() || " _.,=<>!+-*()\"".contains(c))
}
