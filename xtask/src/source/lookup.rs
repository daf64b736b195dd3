//! Resolves the keys and values that source files name, reporting those that do not exist.

use hologres_core::{OptionSpec, suggestion};

use crate::report::{Location, Report};

/// The position of the option with exactly this key.
pub(super) fn position(
    options: &[OptionSpec],
    key: &str,
    at: &Location,
    report: &mut Report,
) -> Option<usize> {
    let position = options.iter().position(|option| option.key == key);
    if position.is_none() {
        let keys: Vec<_> = options.iter().map(|option| option.key).collect();
        report.error(at, format!("there is no option `{key}`{}", did_you_mean(key, &keys)));
    }
    position
}

/// The positions of the options that match `pattern`, in which one `*` stands for any text.
pub(super) fn matching(
    options: &[OptionSpec],
    pattern: &str,
    at: &Location,
    report: &mut Report,
) -> Vec<usize> {
    if !pattern.contains('*') {
        return position(options, pattern, at, report).into_iter().collect();
    }
    let positions: Vec<_> =
        (0..options.len()).filter(|&it| matches(pattern, options[it].key)).collect();
    if positions.is_empty() {
        report.error(at, format!("no option matches `{pattern}`"));
    }
    positions
}

pub(super) fn matches(pattern: &str, key: &str) -> bool {
    match pattern.split_once('*') {
        Some((prefix, suffix)) => {
            key.strip_prefix(prefix).is_some_and(|rest| rest.ends_with(suffix))
        }
        None => pattern == key,
    }
}

/// The named values of a boolean or an enum.
pub(super) fn words(
    option: &OptionSpec,
    names: &[impl AsRef<str>],
    at: &Location,
    report: &mut Report,
) -> &'static [&'static str] {
    let words = option.words();
    let mut found = Vec::new();
    for name in names.iter().map(AsRef::as_ref) {
        match words.iter().find(|&&word| word == name) {
            Some(&word) => found.push(word),
            None => {
                _ = report.error(
                    at,
                    format!("`{}` has no value `{name}`{}", option.key, did_you_mean(name, &words)),
                )
            }
        }
    }
    found.leak()
}

/// A suggestion to end a message with, or nothing.
pub(super) fn did_you_mean(word: &str, candidates: &[&str]) -> String {
    suggestion(word, candidates).map(|question| format!("; {question}")).unwrap_or_default()
}
