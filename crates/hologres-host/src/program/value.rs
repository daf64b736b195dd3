//! What an expression is known to be, and what becomes of the strings among them.

use std::collections::HashSet;
use std::rc::Rc;

use hologres_sql::Span;
use hologres_sql::source::{Mapped, Operand};

use super::descriptor::{Descriptor, Setting};
use super::literal::Style;
use super::text::{Room, Text, unknown};

#[derive(Debug, Clone, Default)]
pub(super) enum Value {
    #[default]
    Unknown,
    Text(Rc<Text>),
    List(Rc<Vec<Text>>),
    /// The index of a descriptor.
    Table(usize),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Expression<'a> {
    pub(super) value: Value,
    pub(super) span: Span,
    pub(super) form: Form<'a>,
    /// The name that it is passed under, as an argument.
    pub(super) keyword: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form<'a> {
    Literal(Style),
    Name(&'a str),
    #[default]
    Other,
}

/// What a program does with a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    /// It hands it to Flink.
    Executed,
    /// It keeps it, returns it, or hands it to code of its own.
    Unseen,
    /// It hands it to another database.
    Foreign,
    /// It compares it with another, as tests do.
    Compared,
    /// It logs it or throws it.
    Message,
}

/// All that was found in a file.
#[derive(Debug, Default)]
pub(super) struct Found {
    pub(super) texts: Vec<(Use, Rc<Text>)>,
    /// The first literals of the texts with the uses `Foreign` and `Compared`.
    pub(super) foreign: HashSet<usize>,
    pub(super) compared: HashSet<usize>,
    pub(super) descriptors: Vec<Descriptor>,
    /// The statements that calls of the Table API stand for.
    pub(super) calls: Vec<Mapped>,
    pub(super) operands: Vec<Operand>,
    pub(super) too_deep: Vec<Span>,
    pub(super) room: Room,
}

impl Value {
    pub(super) fn text(text: Text) -> Self {
        Self::Text(Rc::new(text))
    }

    /// The string that a builder has built.
    pub(super) fn finished(self) -> Self {
        match self {
            Self::Text(text) if text.separator.is_some() => {
                let mut text = Expression::of(Self::Text(text), Span::default()).into_text();
                text.separator = None;
                Self::text(text)
            }
            other => other,
        }
    }
}

impl Expression<'_> {
    pub(super) fn of(value: Value, span: Span) -> Self {
        Self { value, span, ..Self::default() }
    }

    /// The string, if it is one known run of text.
    pub(super) fn as_sql(&self) -> Option<&Mapped> {
        match &self.value {
            Value::Text(text) => text.as_sql(),
            _ => None,
        }
    }

    pub(super) fn as_setting(&self) -> Setting {
        let literal = self.as_sql().filter(|_| matches!(self.form, Form::Literal(_))).cloned();
        Setting { span: self.span, literal }
    }

    /// It as a part of a longer string.
    pub(super) fn into_text(self) -> Text {
        let Value::Text(own) = self.value else { return unknown(self.span, false).into() };
        Rc::try_unwrap(own).unwrap_or_else(|shared| {
            let mut text = Text::default();
            text.insert(shared, unknown(self.span, false));
            text
        })
    }
}

impl Found {
    pub(super) fn offer(&mut self, value: Value, usage: Use) {
        match (value, usage) {
            (Value::Text(text), Use::Executed | Use::Unseen) => self.texts.push((usage, text)),
            (Value::Text(text), Use::Foreign) => {
                self.foreign.extend(text.first_literal());
                self.texts.push((Use::Unseen, text));
            }
            (Value::Text(text), Use::Compared) => self.compared.extend(text.first_literal()),
            (Value::List(items), _) => {
                for item in Rc::into_inner(items).into_iter().flatten() {
                    self.offer(Value::text(item), usage);
                }
            }
            (Value::Table(index), Use::Unseen) => {
                let descriptor = &mut self.descriptors[index];
                descriptor.has_gaps |= !descriptor.is_built;
            }
            _ => {}
        }
    }
}
