//! The names of tables and columns.

use std::borrow::Cow;

use super::literal::{inside_quotes, unquote};
use super::{Cursor, TokenKind};
use crate::Span;

/// One name, without its backticks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ident<'a> {
    /// The name.
    pub text: Cow<'a, str>,
    /// Where it is written.
    pub span: Span,
}

/// A name of one or more parts, as in `wh.shop.orders`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name<'a> {
    /// Every part but the last.
    pub qualifiers: Vec<Cow<'a, str>>,
    /// The last part.
    pub last: Cow<'a, str>,
    /// Where all of it is written.
    pub span: Span,
}

impl<'a> Ident<'a> {
    pub(crate) fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let token = cursor.token;
        let text = match token.kind {
            TokenKind::Word | TokenKind::Variable => Cow::Borrowed(cursor.slice(token.span)),
            TokenKind::QuotedName => unquote(cursor, token),
            TokenKind::OddString => Cow::Borrowed(inside_quotes(cursor.slice(token.span))),
            _ => return None,
        };
        cursor.bump();
        Some(Self { text, span: token.span })
    }

    /// Reads `(a, b)`, as far as it has that form.
    pub(super) fn read_list(cursor: &mut Cursor<'a>) -> Vec<Self> {
        let mut names = Vec::new();
        if cursor.eat(TokenKind::Open) {
            while let Some(name) = Self::read(cursor) {
                names.push(name);
                if !cursor.eat(TokenKind::Comma) {
                    break;
                }
            }
            cursor.eat(TokenKind::Close);
        }
        names
    }

    /// Whether a `${variable}` stands for all or part of it.
    pub fn has_variable(&self) -> bool {
        self.text.contains("${")
    }
}

impl<'a> Name<'a> {
    pub(crate) fn read(cursor: &mut Cursor<'a>) -> Option<Self> {
        let Ident { text: mut last, span } = Ident::read(cursor)?;
        let mut qualifiers = Vec::new();
        while cursor.eat(TokenKind::Dot)
            && let Some(next) = Ident::read(cursor)
        {
            qualifiers.push(std::mem::replace(&mut last, next.text));
        }
        Some(Self { qualifiers, last, span: cursor.since(span.start) })
    }

    /// Takes all up to the columns or the options for a name, as in `<table>`.
    pub(super) fn read_unfilled(cursor: &mut Cursor<'a>) -> Option<Self> {
        let start = cursor.token.span.start;
        while !(cursor.at(TokenKind::Open)
            || cursor.at_keyword("WITH")
            || cursor.at_statement_end())
        {
            cursor.bump();
        }
        let span = (start < cursor.previous_end).then(|| cursor.since(start))?;
        // Quotes and comments have no place in a name, and what they hold must not be shown.
        let is_in_name = |c: char| c.is_alphanumeric() || "_.<>{} ".contains(c);
        let last = cursor.slice(span).split(|c| !is_in_name(c)).next()?.into();
        Some(Self { qualifiers: Vec::new(), last, span })
    }

    /// Whether a `${variable}` stands for all or part of the last part.
    pub fn has_variable(&self) -> bool {
        self.last.contains("${")
    }

    /// All parts, with dots between them.
    pub fn joined(&self) -> Cow<'a, str> {
        if self.qualifiers.is_empty() {
            return self.last.clone();
        }
        Cow::Owned(format!("{}.{}", self.qualifiers.join("."), self.last))
    }
}
