//! Hides whatever may be a secret before SQL text is shown.
//!
//! A misspelt key or a lost quote can put a password anywhere, so this works the other way round:
//! a literal is shown only where it is known to be harmless.

use hologres_core::{Catalog, OptionSpec, Roles};

use crate::check::request_length;
use crate::layers::is_listed;
use crate::scan::HOLOGRES;
use crate::{Entry, Job, LayerKind, Lexer, List, Slip, Span, Token, TokenKind};

/// What stands in for hidden text, whatever its length.
pub const STARS: &str = "******";

/// Parts of words that announce a secret, in lower case.
const ALARMING: [&str; 17] = [
    "passw",
    "pasw",
    "pwd",
    "secret",
    "token",
    "credential",
    "accesskey",
    "access key",
    "access_key",
    "access-key",
    "apikey",
    "api_key",
    "api-key",
    "密码",
    "密钥",
    "口令",
    "パスワード",
];

/// SQL text that is safe to show. It has the same lines as the original.
#[derive(Debug)]
pub struct Masked {
    /// The text.
    pub text: String,
    /// Each hidden piece, in the original and in `text`.
    pieces: Vec<(Span, Span)>,
}

/// Replaces everything in the job's text that may be a secret.
pub fn mask_secrets(catalog: &Catalog, job: &Job<'_>) -> Masked {
    let mut masked = Masked { text: String::with_capacity(job.text.len()), pieces: Vec::new() };
    let mut copied = 0;
    for hidden in find_hidden(catalog, job) {
        let is_quoted = matches!(job.text.as_bytes()[hidden.range()], [b'\'', .., b'\'']);
        let hidden = if is_quoted { Span::new(hidden.start + 1, hidden.end - 1) } else { hidden };
        let mut start = hidden.start;
        for line in job.text[hidden.range()].split(['\n', '\r']) {
            if !line.is_empty() {
                masked.text.push_str(&job.text[copied..start]);
                copied = start + line.len();
                let stars = Span::new(masked.text.len(), masked.text.len() + STARS.len());
                masked.pieces.push((Span::new(start, copied), stars));
                masked.text.push_str(STARS);
            }
            start += line.len() + 1;
        }
    }
    masked.text.push_str(&job.text[copied..]);
    masked
}

impl Masked {
    /// Where a span of the original is in the masked text.
    pub fn span(&self, span: Span) -> Span {
        Span::new(self.offset(span.start, |stars| stars.start), self.offset(span.end, |s| s.end))
    }

    fn offset(&self, offset: usize, inside: fn(Span) -> usize) -> usize {
        let before = self.pieces.partition_point(|(hidden, _)| hidden.start < offset);
        match self.pieces[..before].last() {
            None => offset,
            Some(&(hidden, stars)) if offset < hidden.end => inside(stars),
            Some(&(hidden, stars)) => stars.end + (offset - hidden.end),
        }
    }
}

/// Whether a key may be shown. One that has swallowed its value, or swapped with it, may not.
pub fn key_is_harmless(catalog: &Catalog, list: &List<'_>, entry: &Entry<'_>) -> bool {
    let (key, value) = (&entry.key, &entry.value.text);
    let is_bare = key.span.range().len() == key.text.len();
    let is_one_piece = !(key.is_joined || (is_bare && list.options.is_broken()));
    is_listed(catalog, &key.text)
        || (is_one_piece
            && looks_like_a_key(&key.text)
            && !catalog.option(value).is_some_and(|option| option.secret))
}

/// Whether a value may be shown.
pub fn value_is_harmless(catalog: &Catalog, entry: &Entry<'_>) -> bool {
    let value = &*entry.value.text;
    let is_switch = value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false");
    if catalog.is_secret(&entry.key.text) {
        let is_unknown = catalog.option(&entry.key.text).is_none();
        let is_word = || is_switch || value == HOLOGRES || suits_nearest_option(catalog, entry);
        return is_one_variable(value) || (is_unknown && is_word());
    }
    // An address may carry a password, and joined pieces may be a pair that lost its `=`.
    let is_one_piece = !entry.value.is_joined && !value.contains(['\n', '\r']);
    let has_login = value.split_once('@').is_some_and(|(login, _)| login.contains(':'));
    is_one_variable(value) || (is_one_piece && !has_login && !has_secret_parameter(value))
}

/// Whether the value is one that the option lists, whose key is misspelt here.
fn suits_nearest_option(catalog: &Catalog, entry: &Entry<'_>) -> bool {
    let lists_it = |option: &OptionSpec| option.values.iter().any(|it| it.name == entry.value.text);
    // The first search is by far the cheaper one.
    catalog.options.iter().any(lists_it)
        && catalog.nearest_option(&entry.key.text, Roles::UNKNOWN).is_some_and(lists_it)
}

fn has_secret_parameter(value: &str) -> bool {
    let mut without_variables = value.split("${").enumerate().map(|(index, piece)| match index {
        0 => piece,
        _ => piece.split_once('}').map_or(piece, |(_, after)| after),
    });
    without_variables.any(|piece| end_of_alarm(piece).is_some())
}

fn is_one_variable(value: &str) -> bool {
    let name = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    name.is_some_and(looks_like_a_key)
}

fn looks_like_a_key(text: &str) -> bool {
    let is_key_character = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_' | '*');
    text.trim().chars().all(is_key_character)
}

/// Where the first alarming word ends.
fn end_of_alarm(text: &str) -> Option<usize> {
    let lower = text.to_ascii_lowercase();
    let end = ALARMING.iter().filter_map(|word| Some(lower.find(word)? + word.len())).min()?;
    Some(end + lower[end..].bytes().take_while(u8::is_ascii_alphabetic).count())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Treatment {
    Show,
    Hide,
    /// The text may go on past the place where it seems to end.
    HideToLineEnd,
}

/// How to treat the keys, values and unreadable parts of the lists, in order.
fn list_parts(catalog: &Catalog, job: &Job<'_>) -> Vec<(Span, Treatment)> {
    let mut parts = Vec::new();
    for list in &job.lists {
        for entry in &list.options.entries {
            let treat = |is_harmless, span: Span| match job.text.as_bytes().get(span.start) {
                _ if is_harmless => (span, Treatment::Show),
                Some(b'\'') => (span, Treatment::Hide),
                _ => (span, Treatment::HideToLineEnd),
            };
            parts.push(treat(key_is_harmless(catalog, list, entry), entry.key.span));
            if list.kind != LayerKind::Reset {
                parts.push(treat(value_is_harmless(catalog, entry), entry.value.span));
            }
        }
        for problem in &list.options.problems {
            if matches!(problem.slip, Slip::NotAPair | Slip::UnclosedQuote) {
                let text = &job.text[problem.span.range()];
                let key = text.strip_prefix('\'').and_then(|rest| rest.split_once('\''));
                let shown =
                    key.filter(|(key, _)| is_listed(catalog, key)).map_or(0, |it| it.0.len() + 2);
                let Span { start, end } = problem.span;
                parts.push((Span::new(start, start + shown), Treatment::Show));
                parts.push((Span::new(start + shown, end), Treatment::HideToLineEnd));
            }
        }
    }
    parts.sort_by_key(|&(span, _)| span);
    parts
}

fn find_hidden(catalog: &Catalog, job: &Job<'_>) -> Vec<Span> {
    let mut parts = list_parts(catalog, job).into_iter().peekable();
    let mut walk = Walk { text: job.text, ..Walk::default() };
    let mut tokens = Lexer::new(job.text);
    while let Some(token) = tokens.next() {
        while parts.next_if(|(part, _)| part.end <= token.span.start).is_some() {}
        let part = parts.peek().filter(|(part, _)| part.start < token.span.end);
        let is_comment = matches!(token.kind, TokenKind::Comment | TokenKind::UnclosedComment);
        match part.map(|&(part, treatment)| (treatment, token.span.end <= part.end)) {
            _ if token.kind == TokenKind::Space => {}
            _ if walk.hides_line => walk.hide(token.span, Treatment::HideToLineEnd),
            _ if is_comment => walk.comment(catalog, token.span),
            Some((Treatment::Show, false)) => walk.hide(token.span, Treatment::HideToLineEnd),
            Some((treatment, _)) => walk.hide(token.span, treatment),
            None => walk.outside_lists(token, tokens),
        }
        // A remark beside a password's variable may well give its value.
        walk.line_has_secret_key |= token.kind.is_string()
            && catalog
                .option(job.text[token.span.range()].trim_matches('\''))
                .is_some_and(|it| it.secret);
        walk.pass(token);
    }
    walk.hidden
}

/// The state of one pass over the tokens.
#[derive(Default)]
struct Walk<'a> {
    text: &'a str,
    hidden: Vec<Span>,
    /// The last two tokens that carry meaning, the latest first.
    previous: [&'a str; 2],
    line_has_hidden: bool,
    line_has_secret_key: bool,
    hides_line: bool,
}

impl Walk<'_> {
    fn outside_lists(&mut self, token: Token, mut ahead: Lexer<'_>) {
        let text = &self.text[token.span.range()];
        let follows = |word: &str| self.previous[0].eq_ignore_ascii_case(word);
        let treatment = match token.kind {
            TokenKind::UnclosedString => {
                // The quotes of this line are out of step from its first hidden text on.
                if let Some(last) = self.hidden.last_mut().filter(|_| self.line_has_hidden) {
                    last.end = token.span.start;
                }
                Treatment::HideToLineEnd
            }
            // A stray quote turns the line inside out, so that literals stand between quotes.
            TokenKind::String | TokenKind::EscapedString | TokenKind::OddString
                if self.text[..token.span.start].ends_with(char::is_alphanumeric)
                    || self.text[token.span.end..].starts_with(char::is_alphanumeric) =>
            {
                Treatment::HideToLineEnd
            }
            TokenKind::String | TokenKind::EscapedString | TokenKind::OddString => {
                let inside = text.trim_matches('\'');
                let next = ahead.find(|token| token.kind != TokenKind::Space);
                let is_key = next.is_some_and(|next| next.kind == TokenKind::Equals)
                    && !follows("=")
                    && looks_like_a_key(inside);
                let is_prose = (follows("COMMENT") || follows("INTERVAL"))
                    && !inside.contains('=')
                    && end_of_alarm(inside).is_none();
                let is_harmless = is_key || is_prose || is_one_variable(inside);
                if is_harmless { Treatment::Show } else { Treatment::Hide }
            }
            _ if follows("=")
                && (self.previous[1].ends_with('\'')
                    || end_of_alarm(self.previous[1]).is_some()) =>
            {
                Treatment::HideToLineEnd
            }
            _ => Treatment::Show,
        };
        self.hide(token.span, treatment);
    }

    /// Hides a comment beside a secret whole, and any other from its first sign of a secret.
    fn comment(&mut self, catalog: &Catalog, span: Span) {
        let text = &self.text[span.range()];
        let body = text[2..].strip_suffix("*/").filter(|_| text.starts_with("/*"));
        let body = body.unwrap_or(&text[2..]);
        let mut shown = request_length(body);
        if !self.line_has_hidden && !self.line_has_secret_key && self.previous[0] != "=" {
            shown += harmless_length(catalog, &body[shown..]);
        }
        let rest = body[shown..].trim_start_matches(['\'', ' ', '=', ':']);
        let end = span.start + 2 + body.len();
        if !rest.is_empty() {
            self.hide(Span::new(end - rest.len(), end), Treatment::Hide);
        }
    }

    fn hide(&mut self, span: Span, treatment: Treatment) {
        if treatment == Treatment::Show {
            return;
        }
        match self.hidden.last_mut() {
            Some(last) if self.hides_line || last.end == span.start => last.end = span.end,
            _ => self.hidden.push(span),
        }
        self.line_has_hidden = true;
        self.hides_line = treatment == Treatment::HideToLineEnd;
    }

    fn pass(&mut self, token: Token) {
        let text = &self.text[token.span.range()];
        if token.kind == TokenKind::Space {
            if text.contains(['\n', '\r']) {
                (self.line_has_hidden, self.line_has_secret_key) = (false, false);
                self.hides_line = false;
            }
        } else if token.kind != TokenKind::Comment {
            self.previous = [text, self.previous[0]];
        }
    }
}

/// How much of a comment comes before an alarming word or the value of a doubtful key.
fn harmless_length(catalog: &Catalog, comment: &str) -> usize {
    let alarm = end_of_alarm(comment).unwrap_or(comment.len());
    let mut length = 0;
    for piece in comment[..alarm].split_inclusive(['=', ':']) {
        length += piece.len();
        let Some(before) = piece.strip_suffix(['=', ':']).map(str::trim_end) else { break };
        let key = before.trim_end_matches(['\'', '"', '`']);
        let is_pair = piece.ends_with('=') || key.len() < before.len();
        let key = key.rsplit([' ', '\'', '"', '`', ',', '(']).next().unwrap_or(key);
        // A row of equals signs is a rule, not a pair.
        if is_pair && key.contains(char::is_alphanumeric) && catalog.is_secret(key) {
            return length;
        }
    }
    alarm
}
