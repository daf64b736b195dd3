//! What keeps Flink from parsing a text.

use crate::Span;

/// A place where Flink would stop reading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong.
    pub slip: Slip,
    /// Where.
    pub span: Span,
}

/// The ways in which people break a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    /// Nothing separates two pairs. The span is empty, at the place for the comma.
    MissingComma,
    /// A comma follows a comma or the opening parenthesis.
    ExtraComma,
    /// A comma follows the last pair.
    TrailingComma,
    /// A semicolon stands between two pairs.
    Semicolon,
    /// Full-width punctuation.
    FullWidth,
    /// A blank that Flink does not know.
    OddSpace,
    /// A key or value without quotes.
    Unquoted,
    /// A key or value in backticks, or in double or curly quotes.
    WrongQuotes,
    /// A quote without its partner.
    UnclosedQuote,
    /// A comment without its end.
    UnclosedComment,
    /// A prefix, an escape or joined pieces that Flink cannot decode.
    BadLiteral,
    /// Something other than a pair.
    NotAPair,
    /// The closing parenthesis is missing.
    UnclosedList,
    /// A hint or RESET with nothing in it.
    Empty,
    /// Options with no `WITH (` before them in their table's statement.
    NoWith,
    /// A table's second WITH clause.
    SecondWith,
    /// A WITH clause after LIKE.
    WithAfterLike,
    /// A hint whose name is nearly `OPTIONS`.
    HintName,
    /// A hint without its `*/`.
    UnclosedHint,
    /// A hint where Flink takes none.
    MisplacedHint,
    /// A parenthesis closes the columns too early, or closes nothing.
    ExtraParenthesis,
    /// The columns are still open where the options begin.
    UnclosedColumns,
    /// Options in a statement that takes none there, or that is not known.
    StrayList,
    /// Queries nested too deeply to read.
    TooDeep,
    /// More parts than are read. The rest of the file is passed over.
    TooLarge,
}
