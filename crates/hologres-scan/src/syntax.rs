//! Flink SQL below the level of statements: tokens, literals, and the inside of an option list.

mod cursor;
mod lexer;
mod list;
mod literal;

pub(crate) use cursor::Cursor;
pub use lexer::{Lexer, Token, TokenKind};
pub use list::{Entry, Options, Problem, Slip};
pub(crate) use list::{ListSyntax, read_list};
pub use literal::Literal;
pub(crate) use literal::read_name;
