//! Finds what the author of a misspelt word probably meant.

/// Longer text is no slip of the hand, and comparing it would only take time.
const LONGEST_WORD: usize = 128;

/// The candidate closest to `word`, if any is close. Case and punctuation do not count.
pub fn nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let (mut wanted, mut offered) = (Letters::default(), Letters::default());
    wanted.read(word);
    let mut best = None;
    for &candidate in candidates {
        offered.read(candidate);
        if let Some(distance) = distance(&wanted, &offered)
            && best.is_none_or(|(least, _)| distance < least)
        {
            best = Some((distance, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// The same as a question in English, for programmers.
pub fn suggestion(word: &str, candidates: &[&str]) -> Option<String> {
    Some(format!("did you mean `{}`?", nearest(word, candidates)?))
}

/// A word without its case and punctuation.
#[derive(Default)]
struct Letters {
    text: String,
    /// A bit for each letter that it has. Rare letters share bits.
    set: u64,
}

impl Letters {
    fn read(&mut self, word: &str) {
        self.text.clear();
        self.set = 0;
        for letter in word.chars() {
            if letter.is_alphanumeric() {
                self.text.push(letter.to_ascii_lowercase());
                self.set |= 1 << (letter.to_ascii_lowercase() as u32 % 64);
            }
        }
    }
}

/// How far apart two words are, or `None` if one is no likely slip for the other.
fn distance(word: &Letters, candidate: &Letters) -> Option<usize> {
    let (extra, lacking) = (word.set & !candidate.set, candidate.set & !word.set);
    let (word, candidate) = (&*word.text, &*candidate.text);
    let typos = (word.len().max(candidate.len()) / 4).clamp(1, 4);
    // The edit distance is at least each of these, and costs far more to find.
    let least = extra.count_ones().max(lacking.count_ones()) as usize;
    if least <= typos && word.len().abs_diff(candidate.len()) <= typos {
        let edits = edits(word, candidate);
        if edits <= typos && edits < word.len() {
            return Some(edits);
        }
    }
    // A dropped prefix or suffix counts as worse than any typo.
    if extra != 0 {
        None
    } else if word.len() >= 4 && (candidate.ends_with(word) || candidate.starts_with(word)) {
        Some(5)
    } else {
        (word.len() >= 6 && candidate.contains(word)).then_some(6)
    }
}

/// The edit distance, where one swap of two neighbours counts as one edit.
fn edits(word: &str, candidate: &str) -> usize {
    // Keys share long beginnings, which need no edit.
    let shared = word.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
    let shared = word.floor_char_boundary(shared);
    let (word, candidate) = (&word[shared..], &candidate[shared..]);
    match (word.as_bytes(), candidate.as_bytes()) {
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other) => 1,
        _ => edit_distance::edit_distance(word, candidate),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_typos_and_dropped_parts() {
        let names = ["fruit.apple-size", "fruit.pear-size", "basket"];
        assert_eq!(nearest("fruit.appel-size", &names), Some("fruit.apple-size"));
        assert_eq!(nearest("pear_size", &names), Some("fruit.pear-size"));
        assert_eq!(nearest("BASKET", &names), Some("basket"));
        assert_eq!(nearest("basket表", &["basket衣", "b"]), Some("basket衣"));
        assert_eq!(nearest("ture", &["true", "false"]), Some("true"));
        assert_eq!(nearest("lorry", &names), None);
        assert_eq!(nearest("", &["a"]), None);
    }
}
