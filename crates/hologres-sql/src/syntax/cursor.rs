//! Steps through the tokens that carry meaning, and keeps note of the others.

use super::{Lexer, Token, TokenKind};
use crate::Span;

pub(crate) struct Cursor<'a> {
    pub(crate) text: &'a str,
    /// The token to be read next.
    pub(crate) token: Token,
    /// Where the token before it ends.
    pub(crate) previous_end: usize,
    /// Every comment before `token`.
    pub(crate) comments: Vec<Span>,
    /// Every blank before `token` that Flink rejects.
    pub(crate) odd_spaces: Vec<Span>,
    /// Every quote or comment so far that is never closed.
    pub(crate) unclosed: Vec<Token>,
    lexer: Lexer<'a>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str, offset: usize) -> Self {
        let mut cursor = Self {
            text,
            token: Token { kind: TokenKind::End, span: Span::new(offset, offset) },
            previous_end: offset,
            comments: Vec::new(),
            odd_spaces: Vec::new(),
            unclosed: Vec::new(),
            lexer: Lexer::starting_at(text, offset),
        };
        cursor.bump();
        cursor
    }

    /// Moves on by one token, and returns the one that it passed.
    #[inline]
    pub(crate) fn bump(&mut self) -> Token {
        let passed = self.token;
        self.advance();
        passed
    }

    fn advance(&mut self) {
        use TokenKind::{Comment, OddSpace, Space, UnclosedComment, UnclosedString};
        self.previous_end = self.token.span.end;
        self.token = self.lexer.token_after_space();
        if matches!(self.token.kind, Space | OddSpace | Comment | UnclosedComment | UnclosedString)
        {
            self.note_and_pass();
        }
    }

    /// Takes note of comments, odd blanks and what is never closed, up to a token with meaning.
    #[cold]
    fn note_and_pass(&mut self) {
        loop {
            match self.token.kind {
                TokenKind::Space => {}
                TokenKind::Comment => self.comments.push(self.token.span),
                TokenKind::OddSpace => self.odd_spaces.push(self.token.span),
                TokenKind::UnclosedComment => self.unclosed.push(self.token),
                TokenKind::UnclosedString => return self.unclosed.push(self.token),
                _ => return,
            }
            self.token = self.lexer.token_after_space();
        }
    }

    /// Passes all text up to `offset`, which is not cut into tokens.
    pub(crate) fn jump_to(&mut self, offset: usize) {
        self.lexer = Lexer::starting_at(self.text, offset);
        self.token.span.end = offset;
        self.bump();
    }

    /// From `start` to the end of the last token passed.
    pub(crate) fn since(&self, start: usize) -> Span {
        Span::new(start, self.previous_end.max(start))
    }

    /// The tokens after the current one.
    pub(crate) fn ahead(&self) -> impl Iterator<Item = Token> + use<'a> {
        use TokenKind::{Comment, OddSpace, Space, UnclosedComment};
        self.lexer
            .filter(|token| !matches!(token.kind, Space | OddSpace | Comment | UnclosedComment))
    }

    /// The kind of the token after the current one.
    pub(crate) fn next_kind(&self) -> TokenKind {
        self.ahead().next().map_or(TokenKind::End, |token| token.kind)
    }

    /// Whether the token after the current one is one of these keywords.
    pub(crate) fn is_before(&self, keywords: &[&str]) -> bool {
        self.ahead().next().is_some_and(|it| keywords.iter().any(|word| self.is_keyword(it, word)))
    }

    /// Whether a string and `=` come after the current token.
    pub(crate) fn is_before_pair(&self) -> bool {
        let mut ahead = self.ahead().map(|token| token.kind);
        ahead.next().is_some_and(TokenKind::is_string) && ahead.next() == Some(TokenKind::Equals)
    }

    pub(crate) fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    pub(crate) fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Whether a token is `keyword`, in any case.
    #[inline(always)]
    pub(crate) fn is_keyword(&self, token: Token, keyword: &str) -> bool {
        // Nearly every word is told from a keyword by its length.
        token.span.end - token.span.start == keyword.len()
            && self.slice(token.span).eq_ignore_ascii_case(keyword)
    }

    #[inline(always)]
    pub(crate) fn at_keyword(&self, keyword: &str) -> bool {
        self.is_keyword(self.token, keyword)
    }

    #[inline(always)]
    pub(crate) fn at_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.at_keyword(keyword))
    }

    /// Passes these keywords if all of them come next.
    #[inline(always)]
    pub(crate) fn eat_keywords(&mut self, keywords: &[&str]) -> bool {
        self.at_keyword(keywords[0]) && self.eat_from_second_keyword(keywords)
    }

    fn eat_from_second_keyword(&mut self, keywords: &[&str]) -> bool {
        let mut ahead = self.ahead();
        let found = keywords[1..]
            .iter()
            .all(|keyword| ahead.next().is_some_and(|token| self.is_keyword(token, keyword)));
        if found {
            for _ in keywords {
                self.bump();
            }
        }
        found
    }

    /// Whether `WITH (` comes next, which opens a list and no common table expression.
    #[inline]
    pub(crate) fn at_with_clause(&self) -> bool {
        self.at_keyword("WITH") && self.next_kind() == TokenKind::Open
    }

    /// Whether the statement is over, be it only because the next one begins.
    #[inline]
    pub(crate) fn at_statement_end(&self) -> bool {
        match self.token.kind {
            TokenKind::Semicolon | TokenKind::End => true,
            TokenKind::Word => self.at_any(&["CREATE", "ALTER", "INSERT"]) && self.starts_line(),
            _ => false,
        }
    }

    /// Whether a line ends between the previous token and the current one.
    pub(crate) fn starts_line(&self) -> bool {
        self.text[self.previous_end..self.token.span.start].contains(['\n', '\r'])
    }

    /// Whether the current token touches the previous one.
    pub(crate) fn is_glued(&self) -> bool {
        self.previous_end == self.token.span.start
    }

    pub(crate) fn slice(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }
}
