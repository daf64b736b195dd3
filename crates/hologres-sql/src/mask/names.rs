//! What makes a name, a key or a variable harmless to show.

use std::borrow::Cow;

use crate::syntax::variable_length;

/// What stands in for hidden text, whatever its length.
pub const STARS: &str = "******";

/// Flink takes no longer name, and each finding holds a copy.
const LONGEST_NAME: usize = 3 * 256 + 2;

/// A name without the fallback that a variable in it may carry.
pub fn harmless_name(name: Cow<'_, str>) -> Cow<'_, str> {
    if name.len() <= LONGEST_NAME && without_variables(&name).is_some() {
        return name;
    }
    match name[..name.floor_char_boundary(LONGEST_NAME)].split_once("${") {
        Some((before, _)) => Cow::Owned(format!("{before}${{{STARS}}}")),
        None => Cow::Owned(name[..name.floor_char_boundary(LONGEST_NAME)].to_owned()),
    }
}

/// The text around a value's variables; none if one of them holds more than a name.
pub(super) fn without_variables(value: &str) -> Option<Cow<'_, str>> {
    let Some(start) = value.find("${") else { return Some(value.into()) };
    let (mut around, mut rest) = (value[..start].to_owned(), &value[start..]);
    while !rest.is_empty() {
        let (variable, after) = rest.split_at(variable_length(rest)?);
        let name = &variable[2..variable.len() - 1];
        name.chars().all(|c| c.is_alphanumeric() || "_.?".contains(c)).then_some(())?;
        let (text, next) = after.split_at(after.find("${").unwrap_or(after.len()));
        around += text;
        rest = next;
    }
    Some(around.into())
}

pub(super) fn looks_like_a_key(text: &str) -> bool {
    text.len() <= LONGEST_NAME
        && text.trim().chars().all(|c| c.is_alphanumeric() || ".-_*".contains(c))
}
