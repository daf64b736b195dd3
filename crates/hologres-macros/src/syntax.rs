//! Reads `key = value, …` lists. After a mistake it reports once and goes on with the next item.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::Lit;
use syn::buffer::Cursor;

use crate::arithmetic::{self, after, is_integer_suffix};
use crate::report::{Report, Spans};

/// The items between two brackets.
pub(crate) struct List {
    pub(crate) items: Vec<Item>,
    /// Whether something could not be read as far as its key, and so is not among the items.
    pub(crate) has_gaps: bool,
}

pub(crate) struct Item {
    pub(crate) unlisted: bool,
    pub(crate) key: Word,
    pub(crate) value: Value,
}

/// A key, a name or a value that is known while compiling.
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) form: Form,
    pub(crate) spans: Spans,
    /// The span of each part between dots and hyphens, if the word is bare.
    pub(crate) parts: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Quoted,
    Bare,
    Number,
    /// The result of arithmetic.
    Computed,
}

pub(crate) enum Value {
    Known(Word),
    /// The contents of a pair of braces, and their span.
    RunTime(TokenStream, Span),
    /// The names of `key(name, …)`.
    Names(Vec<Word>, Span),
    /// The expression after `..`, which is the item's key.
    Spread(TokenStream, Spans),
    /// None, because `unset` stands before the key.
    Unset,
    /// Something that has been reported.
    Broken,
}

pub(crate) fn list(mut input: Cursor<'_>, report: &mut Report) -> List {
    let mut list = List { items: Vec::new(), has_gaps: false };
    while !input.eof() {
        if let Some((item, rest)) = spread(input, report).or_else(|| unset(input)) {
            list.items.push(item);
            input = rest;
            continue;
        }
        let Some((unlisted, key, rest)) = key(input) else {
            let (spans, rest) = skip_item(input);
            let is_comma = after(input, ",").is_some();
            let help = if is_comma { "remove this comma" } else { "write `key = value`" };
            report.error(spans, "expected a key", Some(help));
            list.has_gaps |= !is_comma;
            input = rest;
            continue;
        };
        let (value, rest) = after_key(&key, rest, report);
        list.items.push(Item { unlisted, key, value });
        input = rest;
    }
    list
}

/// Reads `..expression`, up to and with its comma.
fn spread<'a>(input: Cursor<'a>, report: &mut Report) -> Option<(Item, Cursor<'a>)> {
    let start = after(input, "..").filter(|&rest| !is_end(rest))?;
    let mut rest = start;
    let (mut expression, mut spans) = (TokenStream::new(), Spans::of(rest.span()));
    while let Some((token, next)) = rest.token_tree().filter(|_| !is_end(rest)) {
        if !expression.is_empty() && starts_item(rest) {
            report.error(spans, "expected `,` after this connection", None);
            break;
        }
        spans.last = token.span();
        expression.extend([token]);
        rest = next;
    }
    // Braces may stand around it, as they do around a value.
    if let Some((inside, _, next)) = start.group(Delimiter::Brace)
        && next == rest
    {
        expression = inside.token_stream();
    }
    let key = Word { text: "..".to_owned(), form: Form::Quoted, spans, parts: Vec::new() };
    let item = Item { unlisted: false, key, value: Value::Spread(expression, spans) };
    Some((item, after(rest, ",").unwrap_or(rest)))
}

/// Reads `unset key`, up to and with its comma.
fn unset(input: Cursor<'_>) -> Option<(Item, Cursor<'_>)> {
    let (_, rest) = input.ident().filter(|(word, _)| word == "unset")?;
    let (unlisted, key, rest) = key(rest).filter(|&(_, _, rest)| is_end(rest))?;
    Some((Item { unlisted, key, value: Value::Unset }, after(rest, ",").unwrap_or(rest)))
}

fn key(input: Cursor<'_>) -> Option<(bool, Word, Cursor<'_>)> {
    let (first, rest) = word(input).filter(|(key, _)| key.form != Form::Number)?;
    if first.text == "unlisted"
        && first.form == Form::Bare
        && let Some((key, rest)) = word(rest)
    {
        return Some((true, key, rest));
    }
    Some((false, first, rest))
}

/// Reads the rest of an item, up to and with its comma.
fn after_key<'a>(key: &Word, input: Cursor<'a>, report: &mut Report) -> (Value, Cursor<'a>) {
    if let Some((inside, span, rest)) = input.group(Delimiter::Parenthesis) {
        let names = Value::Names(names(inside, report), span.join());
        return (names, after(rest, ",").unwrap_or(rest));
    }
    let Some(start) = after(input, "=").filter(|&rest| after(rest, ">").is_none()) else {
        let at = if is_end(input) { key.spans } else { Spans::of(input.span()) };
        let help = format!("write `{} = value`", key.text.escape_debug());
        report.error(at, "expected `=` and a value", Some(&help));
        return (Value::Broken, skip_item(input).1);
    };
    if is_end(start) {
        report.error(Spans::of(input.span()), "expected a value after `=`", None);
        return (Value::Broken, skip_item(start).1);
    }
    if let Some((value, spans, rest)) = value(start, report) {
        if is_end(rest) {
            return (value, after(rest, ",").unwrap_or(rest));
        }
        let next = after(rest, ";").unwrap_or(rest);
        if next.eof() || starts_item(next) || after(next, "..").is_some() {
            report.error(spans, "expected `,` after this value", None);
            return (value, next);
        }
    }
    let (spans, rest) = skip_item(start);
    let help = "put text in double quotes, and an expression in braces: `{…}`";
    report.error(spans, "expected a string, a number, a word or `{…}`", Some(help));
    (Value::Broken, rest)
}

fn value<'a>(input: Cursor<'a>, report: &mut Report) -> Option<(Value, Spans, Cursor<'a>)> {
    let Some((inside, span, rest)) = input.group(Delimiter::Brace) else {
        let (word, rest) = match word(input) {
            Some((word, rest)) if is_end(rest) => (word, rest),
            word => computed(input).or(word)?,
        };
        let spans = word.spans;
        return Some((Value::Known(word), spans, rest));
    };
    let span = span.join();
    if inside.eof() {
        report.error(Spans::of(span), "expected an expression between the braces", None);
        return Some((Value::Broken, Spans::of(span), rest));
    }
    Some((Value::RunTime(inside.token_stream(), span), Spans::of(span), rest))
}

fn computed(input: Cursor<'_>) -> Option<(Word, Cursor<'_>)> {
    let (number, rest) = arithmetic::read(input).filter(|&(_, rest)| is_end(rest))?;
    Some((Word::computed(number, skip_item(input).0), rest))
}

fn names(mut input: Cursor<'_>, report: &mut Report) -> Vec<Word> {
    let mut names = Vec::new();
    while !input.eof() {
        let (spans, next) = skip_item(input);
        match word(input) {
            Some((name, rest)) if is_end(rest) => names.push(name),
            _ => report.error(spans, "expected a name, and a comma before the next", None),
        }
        input = next;
    }
    names
}

/// Reads a string, a number, or identifiers with dots and hyphens between them.
pub(crate) fn word(input: Cursor<'_>) -> Option<(Word, Cursor<'_>)> {
    let Some((ident, mut rest)) = input.ident() else { return literal(input) };
    let spans = Spans::of(ident.span());
    let mut word = Word { text: String::new(), form: Form::Bare, spans, parts: Vec::new() };
    word.push_part(&ident.to_string(), ident.span());
    while let Some((separator, next)) = rest.punct()
        && let separator @ ('.' | '-') = separator.as_char()
        && let Some((part @ (TokenTree::Ident(_) | TokenTree::Literal(_)), next)) = leaf(next)
    {
        word.text.push(separator);
        word.push_part(&part.to_string(), part.span());
        rest = next;
    }
    Some((word, rest))
}

fn literal(input: Cursor<'_>) -> Option<(Word, Cursor<'_>)> {
    let minus = after(input, "-");
    let (literal, rest) = minus.unwrap_or(input).literal()?;
    let mut spans = Spans::of(literal.span());
    let (mut text, form) = match Lit::new(literal) {
        Lit::Str(text) if minus.is_none() && text.suffix().is_empty() => {
            (text.value(), Form::Quoted)
        }
        Lit::Int(number) if is_integer_suffix(number.suffix()) => {
            (number.base10_digits().to_owned(), Form::Number)
        }
        // The unit of `10s` stays, for the checker to refuse.
        Lit::Int(number) => (number.to_string(), Form::Number),
        Lit::Float(number) => (number.to_string(), Form::Number),
        _ => return None,
    };
    if minus.is_some() {
        text.insert(0, '-');
        spans.first = input.span();
    }
    Some((Word { text, form, spans, parts: Vec::new() }, rest))
}

impl Value {
    /// Where it is, if it is anywhere.
    pub(crate) fn spans(&self) -> Option<Spans> {
        match self {
            Value::Known(word) => Some(word.spans),
            Value::RunTime(_, span) | Value::Names(_, span) => Some(Spans::of(*span)),
            Value::Spread(_, spans) => Some(*spans),
            Value::Unset | Value::Broken => None,
        }
    }
}

impl Word {
    pub(crate) fn computed(number: i128, spans: Spans) -> Word {
        Word { text: number.to_string(), form: Form::Computed, spans, parts: Vec::new() }
    }

    fn push_part(&mut self, text: &str, span: Span) {
        self.text.push_str(text.strip_prefix("r#").unwrap_or(text));
        self.spans.last = span;
        self.parts.push(span);
    }
}

/// The next identifier or literal, also from inside a `macro_rules!` fragment.
fn leaf(input: Cursor<'_>) -> Option<(TokenTree, Cursor<'_>)> {
    match input.ident() {
        Some((ident, rest)) => Some((ident.into(), rest)),
        None => input.literal().map(|(literal, rest)| (literal.into(), rest)),
    }
}

pub(crate) fn is_end(input: Cursor<'_>) -> bool {
    input.eof() || after(input, ",").is_some()
}

fn starts_item(input: Cursor<'_>) -> bool {
    key(input).is_some_and(|(_, _, rest)| after(rest, "=").is_some() && after(rest, "==").is_none())
}

/// Passes the next comma, and returns what stood before it, or else the comma itself.
pub(crate) fn skip_item(mut input: Cursor<'_>) -> (Spans, Cursor<'_>) {
    let mut spans = Spans::of(input.span());
    loop {
        if let Some(rest) = after(input, ",") {
            return (spans, rest);
        }
        let Some((token, rest)) = input.token_tree() else { return (spans, input) };
        spans.last = token.span();
        input = rest;
    }
}
