//! The SQL in the strings of a program.
//!
//! One lexer serves all four languages. The reader follows how strings are put together, knowing
//! little more of a grammar than brackets, `+`, `=` and method calls, and the job is chosen from
//! the strings that it ends up with.

mod builders;
mod comments;
mod cursor;
mod descriptor;
mod job;
mod lexer;
mod literal;
mod methods;
mod names;
mod reader;
mod slots;
mod strings;
mod text;
mod value;

use hologres_sql::Span;
use hologres_sql::source::{Mapped, Notes};

use crate::language::Language;
use lexer::{Kind, Token};

pub(crate) fn scripts(language: Language, file: &str, notes: &mut Notes) -> Vec<Mapped> {
    let (tokens, comments) = lexer::tokens(language, file);
    comments::allow(language, file, &tokens, &comments, notes);
    notes.unread.extend(maps_of_options(file, &tokens));
    let mut found = reader::read(language, file, &tokens);
    drop(tokens);
    notes.operands = std::mem::take(&mut found.operands);
    notes.unread.append(&mut found.too_deep);
    job::scripts(file, found, &mut notes.unread)
}

/// The places where a map or a dictionary sets `connector` to `hologres`.
fn maps_of_options<'a>(file: &'a str, tokens: &'a [Token]) -> impl Iterator<Item = Span> + 'a {
    let says = |token: &Token, text| match token.kind {
        Kind::Literal(style) => &file[style.content(file, token.span).range()] == text,
        _ => false,
    };
    tokens.windows(4).filter_map(move |window| {
        let value = window[2..].iter().find(|token| says(token, "hologres"))?;
        says(&window[0], "connector").then(|| window[0].span.to(value.span))
    })
}
