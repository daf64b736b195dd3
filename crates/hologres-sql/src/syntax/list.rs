//! Reads `('key' = 'value', …)`, names each slip in it, and finds its feet again afterwards.

use super::literal::{Expected, read_literal};
use super::{Cursor, Literal, Problem, Slip, Token, TokenKind};
use crate::Span;

/// The most entries and slips that one list may have.
pub const MOST_ENTRIES: usize = 100_000;

/// What stands between the parentheses of one list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options<'a> {
    /// The opening parenthesis.
    pub open: Span,
    /// The closing parenthesis; empty, at the end of the list, where that is missing.
    pub close: Span,
    /// The pairs in written order, including those that are readable despite a slip.
    pub entries: Vec<Entry<'a>>,
    /// What Flink would reject.
    pub problems: Vec<Problem>,
    /// Whether `entries` may lack some: a part is unreadable, or a `${variable}` stands for it.
    pub has_gaps: bool,
}

impl Options<'_> {
    /// From parenthesis to parenthesis.
    pub fn span(&self) -> Span {
        self.open.to(self.close)
    }

    /// Whether a key is in quotes. Hologres's own DDL has lists too, whose keys are bare.
    pub fn has_quoted_key(&self) -> bool {
        self.entries.iter().any(|entry| entry.key.span.range().len() > entry.key.text.len())
    }

    /// Whether Flink would reject the list.
    pub fn is_broken(&self) -> bool {
        !self.problems.is_empty()
    }
}

/// One `'key' = 'value'`. In a RESET list the value is empty and has an empty span.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry<'a> {
    /// The key.
    pub key: Literal<'a>,
    /// The value.
    pub value: Literal<'a>,
    /// The comma after it.
    pub comma: Option<Span>,
}

/// The three grammars of a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListSyntax {
    Pairs,
    Hint,
    Keys,
}

/// Reads the list that opens at the cursor: with a parenthesis, or with a WITH that lacks one.
pub(crate) fn read_list<'a>(cursor: &mut Cursor<'a>, syntax: ListSyntax) -> Options<'a> {
    let spaces_before = cursor.odd_spaces.len();
    let options = Options { entries: Vec::with_capacity(16), ..Options::default() };
    let mut reader = Reader { cursor, syntax, options };
    let has_parenthesis = reader.cursor.at(TokenKind::Open);
    reader.options.open =
        if has_parenthesis { reader.punctuation() } else { reader.cursor.bump().span };
    reader.read_entries();

    let Reader { cursor, mut options, .. } = reader;
    let inside = cursor.odd_spaces[spaces_before..].iter().filter(|s| s.end <= options.close.start);
    for &span in inside {
        match options.problems.last_mut() {
            // Pasted indentation is one slip, not one for each blank.
            Some(last) if last.slip == Slip::OddSpace && last.span.end == span.start => {
                last.span.end = span.end;
            }
            _ => options.problems.push(Problem { slip: Slip::OddSpace, span }),
        }
    }
    if syntax != ListSyntax::Pairs && options.entries.is_empty() && !options.has_gaps {
        options.problems.push(Problem { slip: Slip::Empty, span: options.span() });
    }
    if options.entries.len() < 4 {
        options.entries.shrink_to_fit();
    }
    options
}

struct Reader<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    syntax: ListSyntax,
    options: Options<'a>,
}

/// What the reader passed last.
#[derive(Clone, Copy)]
enum Passed {
    Open,
    Entry,
    Comma(Span),
    /// Unknown text, which may hold commas of its own.
    Gap,
}

impl<'a> Reader<'_, 'a> {
    fn read_entries(&mut self) {
        let mut passed = Passed::Open;
        loop {
            if self.options.entries.len() + self.options.problems.len() > MOST_ENTRIES {
                self.report(Slip::TooLarge, self.options.open);
                self.cursor.jump_to(self.cursor.text.len());
                return self.give_up();
            }
            passed = match self.cursor.token.kind {
                TokenKind::Close => {
                    if let Passed::Comma(comma) = passed {
                        self.report(Slip::TrailingComma, comma);
                    }
                    self.options.close = self.punctuation();
                    return;
                }
                TokenKind::Comma => self.read_comma(passed),
                TokenKind::Semicolon if self.semicolon_is_inside() => {
                    let semicolon = self.cursor.bump().span;
                    self.report(Slip::Semicolon, semicolon);
                    Passed::Gap
                }
                _ if self.at_end_of_unclosed_list() => return self.give_up(),
                TokenKind::Variable if self.cursor.next_kind() != TokenKind::Equals => {
                    self.cursor.bump();
                    self.options.has_gaps = true;
                    Passed::Gap
                }
                _ => self.read_entry_or_skip(passed),
            };
        }
    }

    fn read_comma(&mut self, passed: Passed) -> Passed {
        let comma = self.punctuation();
        match (passed, self.options.entries.last_mut()) {
            (Passed::Entry, Some(entry)) => entry.comma = Some(comma),
            (Passed::Open | Passed::Comma(_), _) => {
                self.report(Slip::ExtraComma, comma);
                return Passed::Gap;
            }
            _ => {}
        }
        Passed::Comma(comma)
    }

    fn read_entry_or_skip(&mut self, passed: Passed) -> Passed {
        let start = self.cursor.token.span.start;
        let problems_before = self.options.problems.len();
        if let Some(entry) = self.read_entry() {
            if let (Passed::Entry, Some(previous)) = (passed, self.options.entries.last()) {
                let end = previous.value.span.end;
                self.report(Slip::MissingComma, Span::new(end, end));
            }
            self.options.entries.push(entry);
            return Passed::Entry;
        }

        self.options.problems.truncate(problems_before);
        self.options.has_gaps = true;
        if self.cursor.token.span.start == start {
            self.cursor.bump();
        }
        while !self.at_recovery_point() {
            self.cursor.bump();
        }
        let skipped = Span::new(start, self.cursor.previous_end);
        let unclosed_before = self.cursor.unclosed.partition_point(|t| t.span.start < start);
        let lost_quote = self.cursor.unclosed[unclosed_before..]
            .iter()
            .any(|token| skipped.contains(token.span.start));
        self.report(if lost_quote { Slip::UnclosedQuote } else { Slip::NotAPair }, skipped);
        Passed::Gap
    }

    fn read_entry(&mut self) -> Option<Entry<'a>> {
        let key = self.literal(true)?;
        let value = if self.syntax == ListSyntax::Keys {
            let span = Span::new(key.span.end, key.span.end);
            Literal { text: "".into(), span, is_joined: false }
        } else {
            self.cursor.at(TokenKind::Equals).then(|| self.punctuation())?;
            if self.cursor.starts_line() && self.at_pair() {
                return None;
            }
            self.literal(false)?
        };
        self.may_follow_an_entry().then_some(Entry { key, value, comma: None })
    }

    fn literal(&mut self, is_key: bool) -> Option<Literal<'a>> {
        let in_hint = self.syntax == ListSyntax::Hint;
        let reading = read_literal(self.cursor, Expected { is_key, in_hint })?;
        if let Some(slip) = reading.slip {
            self.report(slip, reading.literal.span);
        }
        Some(reading.literal)
    }

    /// Anything else on the same line shows that the value did not end where it seemed to.
    fn may_follow_an_entry(&self) -> bool {
        use TokenKind::{Close, Comma, End, HintEnd, Semicolon, Variable};
        match self.cursor.token.kind {
            Comma | Close | Semicolon | End | HintEnd => true,
            Variable if self.cursor.next_kind() != TokenKind::UnclosedString => true,
            _ => self.cursor.starts_line() || self.at_pair(),
        }
    }

    fn at_pair(&self) -> bool {
        self.cursor.token.kind.is_string() && self.cursor.next_kind() == TokenKind::Equals
    }

    /// Skipped text may be the rest of a password, so only an unmistakable place ends it.
    fn at_recovery_point(&self) -> bool {
        match self.cursor.token.kind {
            TokenKind::Close => self.cursor.starts_line() || self.close_ends_the_list(),
            TokenKind::Semicolon => self.cursor.ahead().next().is_none_or(|next| {
                let gap = Span::new(self.cursor.token.span.end, next.span.start);
                self.cursor.slice(gap).contains(['\n', '\r'])
            }),
            _ => self.at_pair() || self.at_end_of_unclosed_list(),
        }
    }

    fn close_ends_the_list(&self) -> bool {
        use TokenKind::{HintEnd, Semicolon};
        self.cursor.ahead().next().is_none_or(|next| {
            matches!(next.kind, Semicolon | HintEnd)
                || ["AS", "LIKE"].iter().any(|word| self.cursor.is_keyword(next, word))
        })
    }

    /// Whether the list's end or a key comes after the semicolon, and so no statement does.
    fn semicolon_is_inside(&self) -> bool {
        const MOST_PIECES: usize = 32;
        let mut ahead = self.cursor.ahead().take(MOST_PIECES);
        let Some(first) = ahead.next() else { return false };
        // A key without quotes is made of tokens that touch each other.
        let mut end = first.span.end;
        let mut is_after_key = |next: &Token| {
            next.kind == TokenKind::Equals
                || std::mem::replace(&mut end, next.span.end) != next.span.start
        };
        first.kind.is_string()
            || first.kind == TokenKind::Close
            || ahead
                .find(|next| is_after_key(next))
                .is_some_and(|next| next.kind == TokenKind::Equals)
    }

    fn at_end_of_unclosed_list(&self) -> bool {
        match self.cursor.token.kind {
            TokenKind::HintEnd => self.syntax == ListSyntax::Hint,
            TokenKind::Word if self.cursor.at_any(&["AS", "LIKE"]) => self.cursor.starts_line(),
            _ => self.cursor.at_statement_end(),
        }
    }

    fn give_up(&mut self) {
        let end = self.cursor.previous_end;
        self.options.close = Span::new(end, end);
        self.options.has_gaps = true;
        let comment = self.cursor.unclosed.last().filter(|t| t.kind == TokenKind::UnclosedComment);
        if let Some(&Token { span, .. }) = comment.filter(|_| self.cursor.at(TokenKind::End)) {
            self.report(Slip::UnclosedComment, Span::new(span.start, span.start + 2));
        } else if self.options.problems.last().is_none_or(|last| last.span.end < end) {
            self.report(Slip::UnclosedList, self.options.open);
        }
    }

    fn punctuation(&mut self) -> Span {
        let span = self.cursor.bump().span;
        if span.end - span.start > 1 {
            self.report(Slip::FullWidth, span);
        }
        span
    }

    fn report(&mut self, slip: Slip, span: Span) {
        self.options.problems.push(Problem { slip, span });
    }
}
