//! Reads words, numbers and times the way Flink converts them.

/// Whether the text holds a `${variable}`.
pub fn has_variable(text: &str) -> bool {
    after_openings(text).next().is_some_and(|rest| rest.contains('}'))
}

/// Whether the text opens a `${variable}` that it never closes.
pub(crate) fn has_unclosed_variable(text: &str) -> bool {
    after_openings(text).next_back().is_some_and(|rest| !rest.contains('}'))
}

/// What follows each `${`.
fn after_openings(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.match_indices('$').filter_map(|(offset, _)| text[offset + 1..].strip_prefix('{'))
}

/// Flink compares in upper case, where `ſ` is `S` and `ı` is `I`.
pub(crate) fn is_word(text: &str, word: &str) -> bool {
    text.eq_ignore_ascii_case(word)
        || (!text.is_ascii() && text.to_uppercase().eq_ignore_ascii_case(word))
}

/// Reads a number as Java's `Long.parseLong` does, but saturates where that overflows.
pub(crate) fn java_number(text: &str) -> Option<i128> {
    let (sign, digits) = match text.as_bytes() {
        [b'-', _, ..] => (-1, &text[1..]),
        [b'+', _, ..] => (1, &text[1..]),
        [_, ..] => (1, text),
        [] => return None,
    };
    let mut number: i128 = 0;
    for digit in digits.chars() {
        number = number.saturating_mul(10).saturating_add(java_digit(digit)?.into());
    }
    Some(sign * number)
}

/// Java takes the decimal digits of every script in the Basic Multilingual Plane.
fn java_digit(digit: char) -> Option<u32> {
    const ZEROS: &str = "0٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀႐០᠐᥆᧐᪀᪐᭐᮰᱀᱐꘠꣐꤀꧐꧰꩐꯰０";
    let mut values = ZEROS.chars().map(|zero| u32::from(digit).wrapping_sub(zero.into()));
    digit.to_digit(10).or_else(|| values.find(|&value| value < 10))
}

pub(crate) fn is_date_time(text: &str) -> bool {
    const SHAPE: &[u8] = b"0000-00-00 00:00:00";
    let fits = |(byte, &shape): (u8, &u8)| {
        if shape == b'0' { byte.is_ascii_digit() } else { byte == shape }
    };
    if text.len() != SHAPE.len() || !text.bytes().zip(SHAPE).all(fits) {
        return false;
    }
    let field = |start: usize, end: usize| java_number(&text[start..end]).unwrap_or(-1);
    let year = field(0, 4);
    let days = match field(5, 7) {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    year > 0
        && (1..=days).contains(&field(8, 10))
        && field(11, 13) < 24
        && field(14, 16) < 60
        && field(17, 19) < 60
}

/// Whether Flink reads the text as a length of time. Without a unit, it counts milliseconds.
pub(crate) fn is_duration(text: &str) -> bool {
    const SHORT: [&str; 9] = ["", "ns", "µs", "ms", "s", "m", "min", "h", "d"];
    const LONG: &str =
        "nano nanosecond micro microsecond milli millisecond sec second minute hour day";
    let text = text.trim();
    let unit = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let name = unit.trim().to_ascii_lowercase();
    let singular = name.strip_suffix('s').unwrap_or(&name);
    unit.len() < text.len() && (SHORT.contains(&&*name) || LONG.split(' ').any(|it| it == singular))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_java_reads_them() {
        for (text, number) in [("+5", 5), ("-5", -5), ("-0", 0), ("007", 7), ("１２", 12), ("٥", 5)]
        {
            assert_eq!(java_number(text), Some(number), "{text}");
        }
        for text in
            [" 5", "5 ", "1_000", "1,000", "1e3", "5.0", "0x10", "5L", "+", "＋5", "", "𝟓", "--5"]
        {
            assert_eq!(java_number(text), None, "{text}");
        }
        assert_eq!(java_number(&"9".repeat(100)), Some(i128::MAX));
    }

    #[test]
    fn words_match_in_any_case() {
        assert!(
            is_word("tRuE", "true") && is_word("falſe", "false") && is_word("ınsert", "INSERT")
        );
        assert!(!is_word(" true", "true") && !is_word("copy-stream", "COPY_STREAM"));
    }

    #[test]
    fn dates_must_exist() {
        for text in ["2024-02-29 00:00:00", "2000-02-29 23:59:59", "2026-12-31 13:00:00"] {
            assert!(is_date_time(text), "{text}");
        }
        let bad = [
            "2100-02-29 00:00:00",
            "2026-04-31 00:00:00",
            "2026-13-01 00:00:00",
            "2026-01-00 00:00:00",
        ];
        for text in bad.into_iter().chain([
            "2026-01-01 24:00:00",
            "2026-01-01T00:00:00",
            "2026-01-01",
            "２026-01-01 00:00:",
        ]) {
            assert!(!is_date_time(text), "{text}");
        }
    }

    #[test]
    fn durations_are_digits_and_a_unit() {
        for text in ["500", "30s", " 5 MIN ", "1 day", "2hours", "10 millis", "1m"] {
            assert!(is_duration(text), "{text}");
        }
        for text in ["", "s", "-1s", "1.5s", "5mins", "1h30min", "3 weeks"] {
            assert!(!is_duration(text), "{text}");
        }
    }

    #[test]
    fn a_variable_needs_both_braces() {
        assert!(has_variable("${a}") && has_variable("x$${secret_values.a}y"));
        assert!(!has_variable("BASIC$user") && !has_variable("}${a") && !has_variable("{a}"));
    }
}
