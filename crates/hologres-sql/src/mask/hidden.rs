//! Finds the pieces of a file's SQL that must not be shown.

use hologres_core::Catalog;

use super::harmless::{is_valid, key_is_harmless, value_is_harmless};
use super::names::{looks_like_a_key, without_variables};
use crate::model::{HOLOGRES, is_listed};
use crate::source::ALLOW_MARK;
use crate::syntax::{LayerKind, Lexer, OptionList, Slip, StatementKind, Token, TokenKind, is_near};
use crate::{File, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Treatment {
    Show,
    Hide,
    /// The text may go on past the place where it seems to end.
    HideToLineEnd,
    /// The text is not made of tokens.
    HideRaw,
}

/// The pieces to hide, in order.
pub(super) fn find(catalog: &Catalog, file: &File) -> Vec<Span> {
    let (text, script) = (file.sql(), file.script());
    let mut parts = known_parts(catalog, file).into_iter().peekable();
    let mut walk = Walk { text, ..Walk::default() };
    let mut tokens = Lexer::new(text);
    while let Some(token) = tokens.next() {
        while parts.next_if(|(part, _)| part.end <= token.span.start).is_some() {}
        let part = parts.peek().copied().filter(|(part, _)| part.start < token.span.end);
        match part {
            _ if token.kind == TokenKind::Space => {}
            Some((part, Treatment::HideRaw)) if part.start <= token.span.start => {
                walk.hide(Span::new(token.span.start, part.end), Treatment::Hide);
                tokens = Lexer::starting_at(text, part.end);
            }
            _ if walk.hides_line => walk.hide(token.span, Treatment::HideToLineEnd),
            _ if matches!(token.kind, TokenKind::Comment | TokenKind::UnclosedComment) => {
                walk.comment(token.span);
            }
            Some((part, Treatment::Show)) if part.end < token.span.end => {
                walk.hide(token.span, Treatment::HideToLineEnd);
            }
            Some((_, treatment)) => walk.hide(token.span, treatment),
            None => {
                let statement = script.statement_at(token.span.start);
                let is_sql = !statement.is_some_and(|it| matches!(it.kind, StatementKind::Unknown));
                walk.hide(token.span, walk.treatment(catalog, token, is_sql));
            }
        }
        walk.pass(token);
    }
    walk.hidden
}

/// How to treat the keys and values of lists and of SET, and what is unreadable in lists, in order.
fn known_parts(catalog: &Catalog, file: &File) -> Vec<(Span, Treatment)> {
    let mut parts = Vec::new();
    for list in &file.script().lists {
        list_parts(catalog, file, list, &mut parts);
    }
    for statement in &file.script().statements {
        if let StatementKind::Set(pair) = &statement.kind {
            let [key, value] = &**pair;
            let of_key =
                if looks_like_a_key(&key.text) { Treatment::Show } else { Treatment::Hide };
            parts.extend([(key.span, of_key), (value.span, Treatment::HideRaw)]);
        }
    }
    parts.sort_by_key(|&(span, _)| span);
    parts
}

fn list_parts(
    catalog: &Catalog,
    file: &File,
    list: &OptionList<'_>,
    parts: &mut Vec<(Span, Treatment)>,
) {
    let (text, options) = (file.sql(), &list.options);
    // The same key may mean something else to another connector.
    let naming =
        options.entries.iter().rfind(|it| it.key.text == "connector" || it.key.text == "type");
    let is_foreign = naming.is_some_and(|it| {
        !it.value.text.contains("${") && !is_near(&it.value.text.to_ascii_lowercase(), HOLOGRES)
    });
    let treat = |is_harmless, span: Span| match text.as_bytes().get(span.start) {
        _ if is_harmless => (span, Treatment::Show),
        Some(b'\'') => (span, Treatment::Hide),
        _ => (span, Treatment::HideToLineEnd),
    };
    for entry in &options.entries {
        parts.push(treat(key_is_harmless(catalog, options, entry), entry.key.span));
        let is_harmless = if is_foreign {
            without_variables(&entry.value.text).is_some_and(|rest| rest.is_empty())
                || (entry.key.text == "connector" && is_kebab_case(&entry.value.text))
        } else {
            value_is_harmless(catalog, entry)
                && (file.source().variable_at(entry.value.span).is_none()
                    || is_valid(catalog, entry))
        };
        if list.kind != LayerKind::Reset {
            parts.push(treat(is_harmless, entry.value.span));
        }
    }
    for problem in &options.problems {
        if matches!(problem.slip, Slip::NotAPair | Slip::UnclosedQuote) {
            let key =
                text[problem.span.range()].strip_prefix('\'').and_then(|it| it.split_once('\''));
            let shown =
                key.filter(|(key, _)| is_listed(catalog, key)).map_or(0, |it| it.0.len() + 2);
            let Span { start, end } = problem.span;
            parts.push((Span::new(start, start + shown), Treatment::Show));
            parts.push((Span::new(start + shown, end), Treatment::HideToLineEnd));
        }
    }
}

/// Connectors and rules are named in lower case, with hyphens.
fn is_kebab_case(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_lowercase() || c == '-')
}

/// The state of one pass over the tokens.
#[derive(Default)]
struct Walk<'a> {
    text: &'a str,
    hidden: Vec<Span>,
    /// The last two tokens that carry meaning, the latest first.
    previous: [&'a str; 2],
    line_has_hidden: bool,
    hides_line: bool,
}

impl Walk<'_> {
    /// How to treat a token that is in no list.
    fn treatment(&self, catalog: &Catalog, token: Token, is_sql: bool) -> Treatment {
        let text = &self.text[token.span.range()];
        let follows = |word: &str| self.previous[0].eq_ignore_ascii_case(word);
        let is_harmless = match token.kind {
            TokenKind::UnclosedString => return Treatment::HideToLineEnd,
            // A stray quote turns the line inside out, so that literals stand between quotes.
            TokenKind::String | TokenKind::EscapedString | TokenKind::OddString
                if self.text[..token.span.start].ends_with(char::is_alphanumeric)
                    || self.text[token.span.end..].starts_with(char::is_alphanumeric) =>
            {
                return Treatment::HideToLineEnd;
            }
            TokenKind::String | TokenKind::EscapedString | TokenKind::OddString => {
                let inside = text.trim_matches('\'');
                inside == HOLOGRES
                    || is_listed(catalog, inside)
                    || without_variables(inside).is_some_and(|rest| rest.is_empty())
                    || (follows("INTERVAL") && inside.chars().all(|c| c.is_ascii_digit()))
                    || (self.previous[1].eq_ignore_ascii_case("METADATA")
                        && looks_like_a_key(inside))
            }
            // A remark in another dialect, a quote of PostgreSQL's, or the bare value of a key.
            _ if text.starts_with('#')
                || text.contains("$$")
                || (follows("=") && self.previous[1].ends_with('\'')) =>
            {
                return Treatment::HideToLineEnd;
            }
            TokenKind::Variable => is_sql && without_variables(text).is_some(),
            TokenKind::Word | TokenKind::QuotedName | TokenKind::Other => is_sql,
            _ => true,
        };
        if is_harmless { Treatment::Show } else { Treatment::Hide }
    }

    /// Hides all of a comment, but for an allow request that it may start with.
    fn comment(&mut self, span: Span) {
        let text = &self.text[span.range()];
        let body = text[2..].strip_suffix("*/").filter(|_| text.starts_with("/*"));
        let body = body.unwrap_or(&text[2..]);
        let request = body.trim_start().strip_prefix(ALLOW_MARK).and_then(|rest| {
            let (names, after) = rest.trim_start().strip_prefix("allow(")?.split_once(')')?;
            names.split(',').all(|name| is_kebab_case(name.trim())).then_some(after)
        });
        let rest = request.unwrap_or(body).trim_start();
        let start = span.start + 2 + body.len() - rest.len();
        if !rest.is_empty() {
            self.hide(Span::new(start, start + rest.trim_end().len()), Treatment::Hide);
        }
    }

    fn hide(&mut self, span: Span, treatment: Treatment) {
        if treatment == Treatment::Show {
            return;
        }
        // After a lost quote, the quotes of the line are out of step from its first hidden text on.
        let is_out_of_step = treatment == Treatment::HideToLineEnd
            && self.line_has_hidden
            && self.text[span.range()].matches('\'').count() == 1;
        match self.hidden.last_mut() {
            Some(last) if self.hides_line || is_out_of_step || last.end == span.start => {
                last.end = span.end
            }
            _ => self.hidden.push(span),
        }
        self.line_has_hidden = true;
        self.hides_line = treatment == Treatment::HideToLineEnd;
    }

    fn pass(&mut self, token: Token) {
        let text = &self.text[token.span.range()];
        if token.kind == TokenKind::Space {
            if text.contains(['\n', '\r']) {
                (self.line_has_hidden, self.hides_line) = (false, false);
            }
        } else if token.kind != TokenKind::Comment {
            self.previous = [text, self.previous[0]];
        }
    }
}
