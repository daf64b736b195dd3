//! Makes statements of texts that hold only a part of one.

use super::context::Context;
use super::mapped::Mapped;

/// What a text starts as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A statement of Flink SQL.
    Statement,
    /// `WITH ('key' = …`.
    Clause,
    /// `'key' = …`.
    Options,
    /// Anything else.
    Other,
}

const OBJECTS: &str = "CATALOG DATABASE FUNCTION MATERIALIZED OR TABLE TEMPORARY VIEW";

/// The words that start a statement, each with those that may follow it. None means any.
const STARTS: [(&str, Option<&str>); 12] = [
    ("ALTER", Some(OBJECTS)),
    ("BEGIN", Some("STATEMENT")),
    ("CREATE", Some(OBJECTS)),
    ("DROP", Some(OBJECTS)),
    ("EXECUTE", Some("INSERT STATEMENT")),
    ("EXPLAIN", Some("INSERT PLAN SELECT")),
    ("INSERT", Some("INTO OVERWRITE")),
    ("REPLACE", Some("TABLE")),
    ("SELECT", None),
    ("SET", None),
    ("USE", None),
    ("WITH", None),
];

impl Shape {
    /// Looks at the first words of `text`, past comments and unknown parts.
    pub fn of(text: &str) -> Self {
        let mut code = code_of(text);
        while let Some(rest) = code.strip_prefix("${?}").or_else(|| code.strip_prefix(',')) {
            code = code_of(rest);
        }
        let (first, rest) = word(code);
        if starts_with_option(code) {
            return Self::Options;
        }
        let list = rest.strip_prefix('(').filter(|_| first.eq_ignore_ascii_case("WITH"));
        if list.is_some() {
            return Self::Clause;
        }
        let is_second = |known: &str| known.eq_ignore_ascii_case(word(rest).0);
        let is_statement = STARTS.iter().any(|(known, seconds)| {
            known.eq_ignore_ascii_case(first)
                && seconds.is_none_or(|all| rest.starts_with('$') || all.split(' ').any(is_second))
        });
        if is_statement && !rest.is_empty() { Self::Statement } else { Self::Other }
    }
}

/// Passes odd spaces too, which the parser reports.
fn code_of(text: &str) -> &str {
    Context::skip_comments(text.trim_start()).trim_start()
}

fn word(code: &str) -> (&str, &str) {
    let end = code.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(code.len());
    (&code[..end], code_of(&code[end..]))
}

fn starts_with_option(code: &str) -> bool {
    let key = code.strip_prefix('\'').and_then(|key| key.split_once('\''));
    key.is_some_and(|(_, rest)| rest.trim_start().starts_with('='))
}

/// Whether the text sets `connector` to `hologres`, with `separator` between them in any quotes.
pub fn names_hologres(text: &str, separator: char) -> bool {
    text.match_indices("hologres").any(|(start, name)| {
        let is_padding = |next: char| next.is_whitespace() || matches!(next, '\'' | '"');
        let key = text[..start].trim_end_matches(is_padding).strip_suffix(separator);
        text[start + name.len()..].starts_with(['\'', '"'])
            && key.is_some_and(|key| key.trim_end_matches(is_padding).ends_with("connector"))
    })
}

/// Ends whatever the text leaves open, with an unknown part for what may be missing.
pub fn close(mut text: Mapped) -> Mapped {
    let context = Context::after(text.text());
    if !context.is_balanced() {
        text.add(&context.closers());
    }
    text
}

/// The text as whole statements, if it starts as one or lists the options of a Hologres table.
pub fn complete(text: Mapped) -> Option<Mapped> {
    let head = match Shape::of(text.text()) {
        Shape::Statement => return Some(close(text)),
        Shape::Clause => "CREATE TEMPORARY TABLE ${?} (${?})\n",
        Shape::Options => "CREATE TEMPORARY TABLE ${?} (${?}) WITH (${?}\n",
        Shape::Other => return None,
    };
    names_hologres(text.text(), '=').then(|| {
        let mut statement = Mapped::default();
        statement.add_at(head, text.original().start);
        statement.append(&text);
        statement.add("\n");
        close(statement)
    })
}
