//! Turns what Rust code writes into the catalog's spelling. There, `_` may stand for `-`.

use std::borrow::Cow;

use crate::{Catalog, Entry, Given, OptionSpec};

/// The known key, old or new, that `key` stands for; or else `key` itself.
pub fn respell_key<'a>(catalog: &Catalog, key: &'a str) -> &'a str {
    if !key.contains('_') || catalog.option(key).is_some() {
        return key;
    }
    let mut known = Vec::new();
    for option in catalog.options {
        known.push(option.key);
    }
    for old in catalog.legacy {
        known.push(old.key);
    }
    for twin in catalog.twins {
        known.push(twin.key);
    }
    respell(key, &known)
}

/// The listed value that `text` stands for, or else `text` itself.
pub fn respell_value<'a>(option: &OptionSpec, text: &'a str) -> &'a str {
    if text.contains('_') { respell(text, &option.words()) } else { text }
}

fn respell<'a>(written: &'a str, known: &[&'static str]) -> &'a str {
    let wanted = hyphenated(written);
    for word in known {
        if word.len() == written.len() && hyphenated(word).eq_ignore_ascii_case(&wanted) {
            return word;
        }
    }
    written
}

pub(super) fn hyphenated(text: &str) -> String {
    text.chars().map(|it| if it == '_' { '-' } else { it }).collect()
}

/// An entry's key and value as they go into SQL. A value that is not known yet is empty.
pub fn spelling<'a>(catalog: &Catalog, entry: &Entry<'a>) -> (Cow<'static, str>, Cow<'a, str>) {
    let text = if let Given::Text(text) = entry.value { text } else { "" };
    match catalog.option(entry.key) {
        Some(option) if !entry.unlisted && !option.is_open_ended() => {
            let value = match option.parse(text) {
                Ok(parsed) => parsed.text(),
                Err(_) => Cow::Borrowed(text),
            };
            (Cow::Borrowed(option.key), value)
        }
        _ => (Cow::Owned(entry.key.to_owned()), Cow::Borrowed(text)),
    }
}
