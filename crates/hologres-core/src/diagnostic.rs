//! What findings are made of: rules, and messages that get their words last.

mod lint;
mod message;

pub use lint::Lint;
pub use message::{Arg, English, Message, Template, Words};
