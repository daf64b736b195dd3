//! The backticks around code in Markdown.

/// At least `least` backticks, and more than `code` has in a row.
pub(crate) fn fence(code: &str, least: usize) -> String {
    let longest_run = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest_run + 1))
}
