//! Reduces text to what a search compares.

use unicode_normalization::UnicodeNormalization;

/// The words of a text without case, accents and width. Chinese and Japanese stay in whole runs.
pub(super) fn tokens(text: &str) -> Vec<String> {
    let bare = text.nfkd().filter(|it| !('\u{300}'..='\u{36f}').contains(it)).nfc();
    let letters: Vec<_> = bare.flat_map(char::to_lowercase).collect();
    let kind = |it: &char| (it.is_ascii_digit() || it.is_alphabetic()).then_some(it.is_ascii());
    let runs = letters.chunk_by(|one, other| kind(one) == kind(other));
    runs.filter(|run| kind(&run[0]).is_some()).map(String::from_iter).collect()
}

/// The text without its separators.
pub(super) fn squash(text: &str) -> String {
    tokens(text).concat()
}

pub(super) fn is_han(letter: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&letter)
}

/// The first of the closest candidates, if the word may be a slip for it.
pub(super) fn nearest<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a String>,
) -> Option<&'a str> {
    let slips = [4, 8, 16].into_iter().filter(|&length| word.chars().count() >= length).count();
    candidates
        .filter(|it| it.len().abs_diff(word.len()) <= slips)
        .map(|it| (strsim::osa_distance(word, it), it.as_str()))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// The keys of the `key = value` pairs in pasted text.
pub(super) fn pasted_keys(text: &str) -> Vec<String> {
    let text: String = text.nfkc().collect();
    let (mut rest, mut keys) = (text.as_str(), Vec::new());
    while let Some((before, after)) = rest.split_once('=') {
        let before = before.trim_end().trim_end_matches(['\'', '"', '`', '’', '”']);
        let key = before.rsplit(|it: char| !it.is_ascii_alphanumeric() && !"._*-".contains(it));
        keys.extend(key.take(1).filter(|it| !it.is_empty()).map(str::to_owned));
        let value = after.trim_start();
        rest = match value.chars().next() {
            Some(quote @ ('\'' | '"')) => value[1..].split_once(quote).map_or("", |(_, it)| it),
            _ => value.trim_start_matches(|it: char| !it.is_whitespace() && it != ','),
        };
    }
    keys
}
