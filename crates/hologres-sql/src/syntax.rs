//! Parses one text of Flink SQL. It knows nothing of Hologres, and nothing of other files.
//!
//! Any text parses, in time that grows with its length alone. Expressions stay spans, which
//! [`items`] takes apart for the few readers that look inside.

mod columns;
mod cursor;
pub mod expression;
mod hint;
pub mod items;
mod lexer;
mod list;
mod literal;
mod name;
mod parser;
mod problem;
mod query;
mod statement;
mod table;
mod tree;

pub(crate) use cursor::Cursor;
pub(crate) use hint::is_near;
pub(crate) use lexer::variable_length;
pub use lexer::{Lexer, Token, TokenKind};
pub use list::{Entry, MOST_ENTRIES, Options};
pub use literal::Literal;
pub use name::{Ident, Name};
pub use parser::{MOST_DEPTH, MOST_PARTS};
pub use problem::{Problem, Slip};
pub use statement::parse;
pub use tree::*;
