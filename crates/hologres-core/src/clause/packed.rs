//! A list of words in one string, which is how the macros hand over what they know.
//!
//! rustc checks a call that passes one string three times as fast as one that passes an array of
//! twenty. The first character is the separator: `|a|b` holds `a` and `b`.

/// The words in one string, with a separator that is in none of them.
pub fn pack(words: &[&str]) -> String {
    let mut all = String::new();
    for word in words {
        all.push_str(word);
    }
    let mut separator = '|';
    while all.contains(separator) {
        separator = char::from_u32(u32::from(separator) + 1).unwrap_or('\u{e000}');
    }
    let mut packed = String::new();
    for word in words {
        packed.push(separator);
        packed.push_str(word);
    }
    packed
}

/// The words that [`pack`] was given.
#[inline]
pub fn unpack(packed: &str) -> impl Iterator<Item = &str> {
    packed.split(packed.chars().next().unwrap_or('|')).skip(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_words_come_back() {
        for words in [&[][..], &[""], &["a", "", "b"], &["|", "}~", "\u{7f}表"]] {
            assert_eq!(Vec::from_iter(unpack(&pack(words))), words);
        }
    }
}
