//! Walks the tokens of a program, and follows its strings through `+`, calls and variables.

use hologres_sql::Span;
use hologres_sql::source::Shape;

use super::builders::{self, Link};
use super::cursor::{Cursor, is_one_of};
use super::lexer::{Block, Kind, Token};
use super::methods::{self, Invocation};
use super::names::Names;
use super::slots::Format;
use super::strings;
use super::text::{Room, Text, unknown};
use super::value::{Expression, Form, Found, Use, Value};
use crate::language::Language;

/// How deep brackets may nest. What is deeper is not read.
const MOST_DEPTH: usize = 64;

/// The name of the builder that Kotlin's `buildString { … }` appends to.
const IMPLICIT_BUILDER: &str = "";

pub(super) fn read(language: Language, file: &str, tokens: &[Token]) -> Found {
    let at = Cursor { language, file, tokens, next: 0, end: tokens.len() };
    let found = Found { room: Room::of(file), ..Found::default() };
    let mut reader = Reader { at, depth: 0, names: Names::default(), found };
    reader.statements();
    reader.names.leave(0, &mut reader.found);
    reader.found
}

struct Reader<'a> {
    at: Cursor<'a>,
    depth: usize,
    names: Names,
    found: Found,
}

impl<'a> Reader<'a> {
    fn statements(&mut self) {
        while let Some(token) = self.at.token(self.at.next) {
            let first = self.at.next;
            self.names.leave(token.block.depth + 1, &mut self.found);
            if !self.assignment() {
                let Expression { value, form, .. } = self.sum();
                let is_docstring =
                    self.at.is_python() && token.starts_line && matches!(form, Form::Literal(_));
                if !is_docstring && !matches!(value, Value::Table(_)) {
                    self.offer(value, first);
                }
            }
        }
    }

    /// Hands over a value that is no argument and is not assigned. It starts at token `first`.
    fn offer(&mut self, value: Value, first: usize) {
        let (before, after) = (self.at.text_before(first), self.at.next_on_line());
        let is_compared = is_one_of("assert == !=", before)
            || is_one_of("in not == !=", after)
            || before.starts_with("should");
        self.found.offer(value, if is_compared { Use::Compared } else { Use::Unseen });
    }

    /// Reads `name = …`, `name: Type = …` or `name += …`.
    fn assignment(&mut self) -> bool {
        let first = self.at.next;
        let Some(name) = self.at.word(first) else { return false };
        let (length, appends) = match [1, 2, 3].map(|distance| self.at.text(first + distance)) {
            ["=", again, "+"] if again == name => (4, true),
            ["=", ..] => (2, false),
            ["+", "=", _] => (3, true),
            ["+", "+", "="] => (4, true),
            [":", _, "="] if !self.at.tokens[first + 2].starts_line && name != "else" => (4, false),
            _ => return false,
        };
        self.at.next += length;
        let (block, start) = (self.at.block(first), self.at.next);
        if start == self.at.end {
            return true;
        }
        let mut expression = self.sum();
        let is_whole = matches!(self.at.next_on_line(), "" | ";" | ",");
        if !is_whole || self.at.text(self.at.next) == "?" {
            self.offer(std::mem::take(&mut expression.value), start);
        }
        if appends {
            self.names.append(name, block, expression.into_text(), &mut self.found);
        } else {
            self.names.assign(name, expression.value, block, &mut self.found);
        }
        true
    }

    fn sum(&mut self) -> Expression<'a> {
        let mut terms = vec![self.term()];
        while self.at.text(self.at.next) == "+"
            && !matches!(self.at.text(self.at.next + 1), "" | "=" | "+")
        {
            self.at.next += 1;
            terms.push(self.arithmetic());
        }
        strings::concatenation(self.at.file, terms, &mut self.found)
    }

    /// Reads what stands between two `+`: a term, or several with operators and casts.
    fn arithmetic(&mut self) -> Expression<'a> {
        let first = self.at.next;
        loop {
            let start = self.at.next;
            let term = self.term();
            let is_operator = |text| is_one_of("* / % - ! ~", text);
            let is_cast = self.at.language == Language::Java
                && self.at.tokens[start].partner == start + 2
                && self.at.word(self.at.next).is_some();
            let goes_on = is_cast
                || is_operator(self.at.next_on_line())
                || (is_operator(self.at.text(start)) && self.at.next < self.at.end);
            if !goes_on && start == first {
                return term;
            }
            self.offer(term.value, start);
            if !goes_on {
                return Expression::of(Value::Unknown, self.at.span_from(first));
            }
        }
    }

    /// Reads a value with the calls that follow it.
    fn term(&mut self) -> Expression<'a> {
        let start = self.at.next;
        let first =
            start + usize::from(self.at.text(start) == "new" && self.at.word(start + 1).is_some());
        self.at.next = first;
        let mut term = self.primary();
        let is_mark = matches!(self.at.tokens[first].kind, Kind::Mark(_) | Kind::Operator);
        if is_one_of("return yield else in assert", self.at.text(first))
            || (is_mark && !is_one_of("( [", self.at.text(first)))
        {
            return term;
        }
        let mut variable = None;
        if let Form::Name(name) = term.form {
            variable = Some(name);
            if self.at.next_on_line() == if name == "buildString" { "{" } else { "(" } {
                variable = Some(IMPLICIT_BUILDER);
                let value = self.call(Value::Unknown, &mut variable, first, None);
                term = Expression::of(value, self.at.span_from(start));
            }
        }
        while let Some(value) = self.postfix(&mut term.value, &mut variable, first) {
            term = Expression::of(value, self.at.span_from(start));
        }
        term
    }

    /// Reads one thing that is done to `value`, if one follows. The term starts at token `first`.
    fn postfix(
        &mut self,
        value: &mut Value,
        variable: &mut Option<&'a str>,
        first: usize,
    ) -> Option<Value> {
        let at = self.at.next;
        let dot =
            at + (at..at + 2).take_while(|&index| is_one_of("? !", self.at.text(index))).count();
        if self.at.text(dot) == "." && self.at.word(dot + 1).is_some() {
            self.at.next = dot + 2;
            return Some(self.call(std::mem::take(value), variable, first, Some(at)));
        }
        match (self.at.next_on_line(), &*value) {
            ("stripMargin", _) => {
                self.at.next += 1;
                Some(self.call(std::mem::take(value), &mut None, first, None))
            }
            ("%", Value::Text(text)) if at + 1 < self.at.end && self.found.room.takes(text) => {
                self.at.next += 1;
                let is_tuple = self.at.text(at + 1) == "(";
                let arguments =
                    if is_tuple { self.arguments() } else { vec![self.operand_of_percent()] };
                Some(Value::text(methods::format(text, Format::Percent, &arguments)))
            }
            ("[", Value::Text(text)) => {
                self.arguments();
                Some(Value::text(methods::shortened(text.clone(), self.at.span_from(at))))
            }
            ("(" | "[", _) => {
                let arguments = self.arguments().into_iter().map(|argument| argument.value);
                for value in arguments.chain([std::mem::take(value)]) {
                    self.found.offer(value, Use::Unseen);
                }
                Some(Value::Unknown)
            }
            _ => None,
        }
    }

    /// Reads a value and its method calls, but no further `%`.
    fn operand_of_percent(&mut self) -> Expression<'a> {
        let first = self.at.next;
        let mut operand = self.primary();
        while self.at.text(self.at.next) != "%"
            && let Some(value) = self.postfix(&mut operand.value, &mut None, first)
        {
            operand = Expression::of(value, self.at.span_from(first));
        }
        operand
    }

    fn primary(&mut self) -> Expression<'a> {
        let first = self.at.next;
        let Token { kind, span, .. } = self.at.tokens[first];
        let value = match kind {
            Kind::Literal(_) => return self.adjacent_literals(),
            Kind::Mark(b'(') => match <[_; 1]>::try_from(self.arguments()) {
                Ok([only]) => only.value,
                Err(items) => methods::list(items),
            },
            Kind::Mark(b'[') => methods::list(self.arguments()),
            Kind::Mark(b'{') => {
                self.inside(Self::statements);
                Value::Unknown
            }
            Kind::Word => {
                let name = self.at.text(first);
                self.at.next += 1;
                if self.at.is_declared(first) {
                    self.names.forget(name, &mut self.found);
                }
                return Expression {
                    form: Form::Name(name),
                    ..Expression::of(self.names.value(name), span)
                };
            }
            Kind::Character => {
                self.at.next += 1;
                Value::text(strings::character(self.at.file, span))
            }
            Kind::Mark(_) | Kind::Operator => {
                self.at.next += 1;
                Value::Unknown
            }
        };
        Expression::of(value, self.at.span_from(first))
    }

    fn adjacent_literals(&mut self) -> Expression<'a> {
        let mut literals = Vec::new();
        while let Some(Token { kind: Kind::Literal(style), span, starts_line, .. }) =
            self.at.token(self.at.next)
            && (literals.is_empty() || (self.at.is_python() && !starts_line))
        {
            self.at.next += 1;
            literals.push(strings::literal(self.at.file, span, style, &self.names));
        }
        strings::concatenation(self.at.file, literals, &mut self.found)
    }

    /// Reads the rest of a call, whose name was the last token. The term starts at token `first`.
    fn call(
        &mut self,
        receiver: Value,
        variable: &mut Option<&'a str>,
        first: usize,
        dot: Option<usize>,
    ) -> Value {
        let (index, tokens, file) = (self.at.next - 1, self.at.tokens, self.at.file);
        let name = self.at.text(index);
        match (name, self.at.next_on_line()) {
            ("buildString", "{") => return self.builder_block(Value::text(Text::builder(""))),
            ("apply", "{") => return self.builder_block(receiver),
            (_, "(")
                if is_one_of("def fun", self.at.text_before(index)) && self.depth < MOST_DEPTH =>
            {
                for parameter in index + 1..tokens[index + 1].partner {
                    self.names.forget(self.at.text(parameter), &mut self.found);
                }
            }
            _ => {}
        }
        let arguments = if self.at.next_on_line() == "(" { self.arguments() } else { Vec::new() };
        let owner = dot.map_or("", |dot| self.at.text_before(dot));
        let span = self.at.span_from(index);
        let gap = dot.and_then(|dot| strings::gap(file, tokens[dot - 1].span, tokens[dot].span));
        let whole = dot
            .filter(|_| owner == ")")
            .map(|dot| Span::new(tokens[dot].span.start - gap.map_or(0, str::len), span.end));
        let mut link = Link { variable: *variable, block: self.at.block(first), gap, whole };
        let call =
            Invocation { receiver, owner, name, arguments, span, is_python: self.at.is_python() };
        let value = builders::call(file, call, &mut link, &mut self.names, &mut self.found);
        *variable = link.variable;
        value
    }

    /// Reads Kotlin's block of calls on a builder, and gives what it builds.
    fn builder_block(&mut self, builder: Value) -> Value {
        if let Value::Table(table) = builder {
            self.found.descriptors[table].has_gaps = true;
        }
        let open = self.at.tokens[self.at.next];
        let block = Block { start: open.span.end, depth: open.block.depth + 1 };
        self.names.assign(IMPLICIT_BUILDER, builder, block, &mut self.found);
        self.inside(Self::statements);
        self.names.take(IMPLICIT_BUILDER).finished()
    }

    /// Reads the items in the brackets that open at the next token.
    fn arguments(&mut self) -> Vec<Expression<'a>> {
        self.inside(|reader| {
            let mut arguments = Vec::new();
            while reader.at.next < reader.at.end {
                arguments.push(reader.argument());
                reader.at.next += 1;
            }
            arguments
        })
    }

    fn argument(&mut self) -> Expression<'a> {
        let is_named = self.at.text(self.at.next + 1) == "=" && self.at.next + 2 < self.at.end;
        let keyword = self.at.word(self.at.next).filter(|_| is_named);
        self.at.next += if keyword.is_some() { 2 } else { 0 };
        let first = self.at.next;
        // The options in the arms of a conditional expression, such as `a ? "'k' = 'v'," : ""`.
        let mut arms = None;
        loop {
            let start = self.at.next;
            let expression = self.sum();
            let is_last = matches!(self.at.text(self.at.next), "" | ",");
            if is_last && start == first {
                return Expression { keyword, ..expression };
            }
            let is_arm = is_one_of("? else", self.at.text_before(start))
                || is_one_of("if else", self.at.text(self.at.next))
                || (self.at.text_before(start) == ":" && !self.at.is_python());
            if is_arm
                && expression.as_sql().is_some_and(|it| Shape::of(it.text()) == Shape::Options)
            {
                let arms = arms.get_or_insert_with(Text::default);
                arms.append_in(expression.span.start, expression.clone().into_text());
            }
            self.offer(expression.value, start);
            if is_last {
                let span = self.at.span_from(first);
                // Another arm may be out of sight.
                arms.iter_mut()
                    .for_each(|it| it.push(unknown(Span::new(span.end, span.end), false)));
                return Expression::of(arms.map(Value::text).unwrap_or_default(), span);
            }
        }
    }

    /// Runs `read` on what is between the next token and its partner, and moves past that.
    fn inside<T: Default>(&mut self, read: fn(&mut Self) -> T) -> T {
        let (open, outer) = (self.at.tokens[self.at.next], self.at.end);
        let close = open.partner;
        (self.at.next, self.at.end) = (self.at.next + 1, close.max(self.at.next + 1));
        self.depth += 1;
        let value = if self.depth <= MOST_DEPTH {
            read(self)
        } else {
            let span = open.span.to(self.at.tokens[close].span);
            self.found
                .too_deep
                .extend(self.at.file[span.range()].contains("hologres").then_some(span));
            T::default()
        };
        self.depth -= 1;
        (self.at.next, self.at.end) = (close + 1, outer);
        value
    }
}
