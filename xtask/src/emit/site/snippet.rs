//! Lines of SQL and of the Rust macro, for readers to copy.

use hologres_core::{
    Catalog, Format, Language, OptionSpec, ValueType, key_matches, push_sql_literal,
};

/// A key and its value.
pub(super) type Pair = (&'static str, &'static str);

/// An option with a value, spelt for one language.
pub(super) struct Line {
    pub(super) key: String,
    pub(super) value: String,
}

impl Line {
    pub(super) fn sql(key: &str, value: &str) -> Line {
        let literal = |text| {
            let mut sql = String::new();
            push_sql_literal(&mut sql, text);
            sql
        };
        Line { key: literal(key), value: literal(value) }
    }

    pub(super) fn sql_all(pairs: &[(&str, &str)]) -> Vec<Line> {
        pairs.iter().map(|(key, value)| Line::sql(key, value)).collect()
    }

    /// A setting of the option in the macro. `None` for an option that the macro adds by itself.
    pub(super) fn rust(option: &OptionSpec, key: &str, value: &str) -> Option<Line> {
        let is_bare_key = key.split(['.', '-']).all(is_identifier) && !option.is_open_ended();
        let is_bare_value = match option.value_type {
            ValueType::String => false,
            ValueType::Enum => value.split('-').all(is_identifier),
            ValueType::Boolean | ValueType::Integer | ValueType::Long => true,
        };
        let spell =
            |text: &str, is_bare| if is_bare { text.to_owned() } else { format!("{text:?}") };
        let line = Line { key: spell(key, is_bare_key), value: spell(value, is_bare_value) };
        option.fixed.is_none().then_some(line)
    }
}

/// The options of the smallest valid table.
pub(super) fn required(catalog: &Catalog) -> impl Iterator<Item = Pair> + use<> {
    catalog.options.iter().filter(|it| it.required).map(|it| (it.key, sample_value(it)))
}

pub(super) fn sample_value(option: &OptionSpec) -> &'static str {
    let listed = option.values.first().map(|value| value.name);
    let known = option.fixed.or(option.sample).or(option.default).or(listed);
    known.unwrap_or(match (option.value_type, option.format) {
        (ValueType::Boolean, _) => "true",
        (ValueType::Integer | ValueType::Long, _) => "1",
        (_, Some(Format::DateTime)) => "2026-01-31 15:30:00",
        _ => "…",
    })
}

/// A setting to copy. That of a family of keys is the first that its prose shows, if any.
pub(super) fn sample(option: &OptionSpec, english: &Language) -> Option<Pair> {
    if !option.is_open_ended() {
        return Some((option.key, sample_value(option)));
    }
    english.prose(option.key)?.details.lines().find_map(|line| {
        let (key, value) = line.trim_end_matches(',').split_once(" = ")?;
        let (key, value) = (key.trim_matches('\''), value.trim_matches('\''));
        key_matches(option.key, key).then_some((key, value))
    })
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
