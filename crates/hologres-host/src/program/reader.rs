//! Walks the tokens of a program, and follows its strings through `+`, calls and variables.

use std::rc::Rc;
use std::sync::Arc;

use hologres_sql::Span;
use hologres_sql::source::{Mapped, Operand};

use super::lexer::{Block, Kind, Token};
use super::literal::{Special, Style};
use super::methods::{self, Invocation, is_one_of};
use super::names::{Names, Variable};
use super::slots::Format;
use super::text::Room;
use super::text::{Text, unknown};
use super::value::{Expression, Form, Found, Use, Value};
use crate::language::Language;

/// How deep brackets may nest. What is deeper is not read.
const MOST_DEPTH: usize = 64;

/// The name of the builder that Kotlin's `buildString { … }` appends to.
const IMPLICIT_BUILDER: &str = "";

pub(super) fn read(language: Language, file: &str, tokens: &[Token]) -> Found {
    let found = Found { room: Room::of(file), ..Found::default() };
    let names = Names::default();
    let mut reader =
        Reader { language, file, tokens, next: 0, end: tokens.len(), depth: 0, names, found };
    reader.statements();
    reader.names.leave(0, &mut reader.found);
    reader.found
}

struct Reader<'a> {
    language: Language,
    file: &'a str,
    tokens: &'a [Token],
    next: usize,
    /// Where the brackets being read close.
    end: usize,
    depth: usize,
    names: Names<'a>,
    found: Found,
}

impl<'a> Reader<'a> {
    fn statements(&mut self) {
        while self.next < self.end {
            let first = self.next;
            self.names.leave(self.tokens[first].block.depth + 1, &mut self.found);
            if !self.assignment() {
                let expression = self.sum();
                let is_docstring = self.is_python()
                    && self.tokens[first].starts_line
                    && matches!(expression.form, Form::Literal(_));
                if !is_docstring && !matches!(expression.value, Value::Table(_)) {
                    self.offer(expression.value, first);
                }
            }
        }
    }

    /// Hands over a value that is no argument and is not assigned. It starts at token `first`.
    fn offer(&mut self, value: Value, first: usize) {
        let before = first.checked_sub(1).map_or("", |last| self.text(last));
        let after = if self.next < self.end { self.text(self.next) } else { "" };
        let is_compared = is_one_of("assert ==", before)
            || is_one_of("in not == !=", after)
            || before.starts_with("should");
        self.found.offer(value, if is_compared { Use::Compared } else { Use::Unseen });
    }

    /// Reads `name = …`, `name: Type = …` or `name += …`.
    fn assignment(&mut self) -> bool {
        let first = self.next;
        let Some(name) = self.word(first) else { return false };
        let at =
            |offset: usize| if first + offset < self.end { self.text(first + offset) } else { "" };
        let (length, appends) = match [at(1), at(2), at(3)] {
            ["=", again, "+"] if again == name => (4, true),
            ["=", ..] => (2, false),
            ["+", "=", _] => (3, true),
            ["+", "+", "="] => (4, true),
            [":", _, "="] => (4, false),
            _ => return false,
        };
        self.next += length;
        let (block, start) = (self.block(first), self.next);
        if start >= self.end {
            return true;
        }
        let mut expression = self.sum();
        let is_whole = self.next == self.end
            || self.tokens[self.next].starts_line
            || is_one_of("; ,", self.text(self.next));
        if !is_whole || self.is(self.next, b'?') {
            self.offer(std::mem::take(&mut expression.value), start);
        }
        if appends {
            self.names.append(name, block, expression.into_text(), &mut self.found);
        } else {
            let is_builder = (start..self.next.min(start + 2))
                .any(|index| self.text(index).starts_with("StringBu"));
            let variable = Variable { value: expression.value, block, is_builder };
            self.names.assign(name, variable, &mut self.found);
        }
        true
    }

    fn sum(&mut self) -> Expression<'a> {
        let mut terms = vec![self.term()];
        while self.is(self.next, b'+') && self.next + 1 < self.end && !self.is(self.next + 1, b'=')
        {
            self.next += 1;
            terms.push(self.term());
        }
        self.concatenation(terms)
    }

    fn concatenation(&mut self, mut terms: Vec<Expression<'a>>) -> Expression<'a> {
        if terms.len() == 1 {
            return terms.remove(0);
        }
        let span = terms[0].span.to(terms[terms.len() - 1].span);
        if !terms.iter().any(|term| matches!(term.value, Value::Text(_))) {
            return Expression { span, ..Expression::default() };
        }
        let gaps: Vec<_> = terms
            .windows(2)
            .map(|pair| self.plain_gap(pair[0].span.end, pair[1].span.start))
            .collect();
        let line_gap = gaps.iter().flatten().copied().find(|gap| gap.contains('\n'));
        let mut text = Text::default();
        for (term, gap) in terms.into_iter().zip([None].into_iter().chain(gaps)) {
            let whole = gap.map(|gap| Span::new(term.span.start - gap.len(), term.span.end));
            text.append(self.operand(term, whole, line_gap));
        }
        Expression { value: Value::text(text), span, ..Expression::default() }
    }

    /// A part of a longer string. `whole` goes if it is emptied, and `gap` leads to a next part.
    fn operand(&mut self, term: Expression, whole: Option<Span>, gap: Option<&str>) -> Text {
        let (span, form) = (term.span, term.form);
        let mut text = term.into_text();
        let mut content = span;
        if let Form::Literal(style) = form {
            content = style.content(self.file, span);
            let (opener, closer) =
                (&self.file[span.start..content.start], &self.file[content.end..span.end]);
            text.requote(|quoting| {
                let gap = gap.filter(|_| quoting.line_break.is_some());
                quoting.continuation = gap.map(|gap| [closer, gap, opener].concat());
            });
        }
        self.found.operands.extend(whole.map(|whole| Operand { content, whole }));
        text
    }

    /// The text between two parts, unless it holds a comment.
    fn plain_gap(&self, start: usize, end: usize) -> Option<&'a str> {
        Some(&self.file[start..end]).filter(|gap| !gap.contains(['#', '/']))
    }

    /// Reads a value with the calls that follow it.
    fn term(&mut self) -> Expression<'a> {
        if self.text(self.next) == "new" && self.word(self.next + 1).is_some() {
            self.next += 1;
            let start = self.tokens[self.next - 1].span;
            let term = self.term_from(self.next);
            return Expression { span: start.to(term.span), ..term };
        }
        self.term_from(self.next)
    }

    fn term_from(&mut self, first: usize) -> Expression<'a> {
        let mut term = self.primary();
        let is_keyword = is_one_of("return yield else in assert", self.text(first));
        let is_mark = matches!(self.tokens[first].kind, Kind::Mark(_) | Kind::Operator);
        if is_keyword || (is_mark && !is_one_of("( [", self.text(first))) {
            return term;
        }
        // The variable that the calls change, for as long as they return it.
        let mut variable = if let Form::Name(name) = term.form { Some(name) } else { None };
        loop {
            let at = self.next;
            let is_same_line = at < self.end && !self.tokens[at].starts_line;
            let dots = (at..at + 3)
                .take_while(|&index| self.is(index, b'?') || self.is(index, b'!'))
                .count();
            term.value = if self.is(at + dots, b'.') && self.word(at + dots + 1).is_some() {
                self.next += dots + 2;
                self.call(term.value, &mut variable, first, Some(at))
            } else if at == first + 1
                && self.word(first).is_some()
                && is_same_line
                && self.opens_arguments(first)
            {
                variable = Some(IMPLICIT_BUILDER);
                self.call(Value::Unknown, &mut variable, first, None)
            } else if let (Value::Text(text), true) = (&term.value, is_same_line) {
                let text = text.clone();
                if self.is(at, b'[') {
                    self.arguments();
                    Value::text(methods::shortened(text, self.span_from(at)))
                } else if self.is(at, b'%')
                    && self.is_python()
                    && at + 1 < self.end
                    && self.found.room.takes(&text)
                {
                    self.next += 1;
                    let arguments = if self.is(at + 1, b'(') {
                        self.arguments()
                    } else {
                        vec![self.nested(Self::term)]
                    };
                    Value::text(methods::format(&text, Format::Percent, &arguments))
                } else if self.text(at) == "stripMargin" {
                    self.next += 1;
                    self.call(term.value, &mut None, first, None)
                } else {
                    return term;
                }
            } else if is_same_line && (self.is(at, b'(') || self.is(at, b'[')) {
                for argument in self.arguments() {
                    self.found.offer(argument.value, Use::Unseen);
                }
                Value::Unknown
            } else {
                return term;
            };
            (term.span, term.form) = (self.span_from(first), Form::Other);
        }
    }

    fn opens_arguments(&self, word: usize) -> bool {
        self.is(word + 1, if self.text(word) == "buildString" { b'{' } else { b'(' })
    }

    fn primary(&mut self) -> Expression<'a> {
        let first = self.next;
        let Token { kind, span, .. } = self.tokens[first];
        let (value, form) = match kind {
            Kind::Literal(style) => return self.adjacent_literals(style),
            Kind::Mark(b'(') => {
                let mut items = self.arguments();
                let value =
                    if items.len() == 1 { items.remove(0).value } else { methods::list(items) };
                (value, Form::Other)
            }
            Kind::Mark(b'[') => (methods::list(self.arguments()), Form::Other),
            Kind::Mark(b'{') => {
                self.inside(Self::statements);
                (Value::Unknown, Form::Other)
            }
            Kind::Character => {
                self.next += 1;
                let meaning = match &self.file[span.start + 1..span.end - 1] {
                    "\\n" => "\n",
                    "\\t" => "\t",
                    character => character.strip_prefix('\\').unwrap_or(character),
                };
                (Value::text(methods::added(meaning, span.start).into()), Form::Other)
            }
            Kind::Word => {
                let name = self.text(first);
                self.next += 1;
                let before = first.checked_sub(1).and_then(|last| self.word(last));
                let is_declared = before
                    .is_some_and(|it| !is_one_of("return yield else in assert if and or not", it));
                if is_declared && !self.tokens[first].starts_line {
                    self.names.forget(name, &mut self.found);
                }
                (self.names.value(name), Form::Name(name))
            }
            Kind::Mark(_) | Kind::Operator => {
                self.next += 1;
                (Value::Unknown, Form::Other)
            }
        };
        Expression { value, span: self.span_from(first), form, keyword: None }
    }

    fn adjacent_literals(&mut self, first: Style) -> Expression<'a> {
        let mut literals = vec![self.literal(first)];
        while self.is_python()
            && self.next < self.end
            && let Token { kind: Kind::Literal(style), starts_line: false, .. } =
                self.tokens[self.next]
        {
            literals.push(self.literal(style));
        }
        self.concatenation(literals)
    }

    fn literal(&mut self, style: Style) -> Expression<'a> {
        let (file, span) = (self.file, self.tokens[self.next].span);
        self.next += 1;
        let content = style.content(file, span);
        let quoting = Arc::new(style.quoting(&file[content.range()]));
        let (mut text, mut sql, mut copied) = (Text::default(), Mapped::default(), content.start);
        text.literals.push(span.start);
        style.scan(file, span.start, 0, &mut |part, special| {
            sql.copy(file, Span::new(copied, part.start), &quoting);
            copied = part.end;
            let name = file[part.range()].trim_matches(['$', '{', '}']);
            match (special, self.names.value(name)) {
                (Special::Escape(None), _) => {}
                (Special::Escape(Some(meaning)), _) => {
                    sql.spell(&meaning.to_string(), part, &quoting)
                }
                (Special::Field, Value::Text(constant)) => {
                    text.push(std::mem::take(&mut sql));
                    text.insert(constant, unknown(part, true));
                }
                (Special::Field, _) => sql.compute(part, true),
            }
        });
        sql.copy(file, Span::new(copied, content.end), &quoting);
        text.push(sql);
        Expression { value: Value::text(text), span, form: Form::Literal(style), keyword: None }
    }

    /// Reads the rest of a call, whose name was the last token. The term starts at token `first`.
    fn call(
        &mut self,
        mut receiver: Value,
        variable: &mut Option<&'a str>,
        first: usize,
        dot: Option<usize>,
    ) -> Value {
        let index = self.next - 1;
        let name = self.text(index);
        if matches!(name, "buildString" | "apply") && self.is(self.next, b'{') {
            return self.builder_block(receiver, name == "buildString");
        }
        let has_arguments = self.is(self.next, b'(') && !self.tokens[self.next].starts_line;
        if index > 0 && is_one_of("def fun", self.text(index - 1)) {
            for parameter in self.next..self.tokens[self.next].partner {
                self.names.forget(self.text(parameter), &mut self.found);
            }
        }
        let arguments = if has_arguments { self.arguments() } else { Vec::new() };
        let owner = dot
            .and_then(|dot| self.word(dot - 1).or(self.is(dot - 1, b')').then_some(")")))
            .unwrap_or_default();
        let (span, block, is_python) = (self.span_from(index), self.block(first), self.is_python());
        let mut call =
            Invocation { receiver: Value::Unknown, owner, name, arguments, span, is_python };
        let gap = dot.and_then(|dot| {
            self.plain_gap(self.tokens[dot - 1].span.end, self.tokens[dot].span.start)
        });
        let whole = dot
            .filter(|&dot| self.is(dot - 1, b')'))
            .zip(gap)
            .map(|(dot, gap)| Span::new(self.tokens[dot].span.start - gap.len(), span.end));
        let holder = variable.and_then(|name| Some((name, self.names.get(name)?.block)));

        if let (Value::Table(table), "option") = (&receiver, name) {
            let descriptor = &mut self.found.descriptors[*table];
            methods::option(
                descriptor,
                &call.arguments,
                whole,
                holder.is_none_or(|(_, own)| own == block),
            );
            if holder.is_none() {
                descriptor.chain.end = span.end;
                descriptor.chain.gap =
                    gap.map_or(std::mem::take(&mut descriptor.chain.gap), Into::into);
            }
            return receiver;
        }
        if let ([argument], "append") = (&mut call.arguments[..], name) {
            let lead = gap.filter(|gap| gap.contains('\n')).map(|gap| format!("){gap}.append("));
            let text = self.operand(std::mem::take(argument), whole, lead.as_deref());
            argument.value = Value::text(text);
        }
        match holder {
            Some((holder, _))
                if is_one_of("append appendLine appendln add extend addAll", name) =>
            {
                drop(receiver);
                self.names.append(holder, block, methods::appended(&mut call), &mut self.found);
                return Value::Unknown;
            }
            Some((holder, _)) if self.is_builder(holder) && dot.is_some() => {
                receiver = self.names.value(holder);
                if name == "clear" || (name == "setLength" && self.text(index + 2) == "0") {
                    let variable =
                        Variable { value: Value::text(Text::default()), block, is_builder: true };
                    self.names.assign(holder, variable, &mut self.found);
                    return Value::Unknown;
                } else if methods::shortens(name) && name != "substring" {
                    drop(receiver);
                    self.names.append(holder, block, unknown(span, false).into(), &mut self.found);
                    return Value::Unknown;
                }
            }
            _ => {}
        }
        if !matches!(receiver, Value::Table(_)) {
            *variable = None;
        }
        self.lend_builders(&mut call, block);
        call.receiver = receiver;
        methods::call(call, &mut self.found)
    }

    /// Code that is handed a builder may append to it.
    fn lend_builders(&mut self, call: &mut Invocation<'a>, block: Block) {
        for argument in &mut call.arguments {
            if let Form::Name(name) = argument.form
                && self.is_builder(name)
                && !is_one_of("append println print info debug", call.name)
            {
                argument.value = Value::Unknown;
                self.names.append(
                    name,
                    block,
                    unknown(argument.span, false).into(),
                    &mut self.found,
                );
            }
        }
    }

    fn is_builder(&self, name: &str) -> bool {
        self.names.get(name).is_some_and(|variable| variable.is_builder)
    }

    /// Reads Kotlin's block of calls on a builder, and gives what it builds.
    fn builder_block(&mut self, receiver: Value, is_new: bool) -> Value {
        let value = if is_new { Value::Text(Rc::default()) } else { receiver };
        let open = self.tokens[self.next];
        let block = Block { start: open.span.end, depth: open.block.depth + 1 };
        self.names.assign(
            IMPLICIT_BUILDER,
            Variable { value, block, is_builder: true },
            &mut self.found,
        );
        self.inside(Self::statements);
        match self.names.take(IMPLICIT_BUILDER) {
            // Its calls on a descriptor are not followed.
            Value::Table(table) => {
                self.found.descriptors[table].has_gaps = true;
                Value::Table(table)
            }
            built => built,
        }
    }

    /// Reads the items in the brackets that open at the next token.
    fn arguments(&mut self) -> Vec<Expression<'a>> {
        self.inside(|reader| {
            let mut arguments = Vec::new();
            while reader.next < reader.end {
                arguments.push(reader.argument());
                reader.next += 1;
            }
            arguments
        })
    }

    fn argument(&mut self) -> Expression<'a> {
        let keyword = self
            .word(self.next)
            .filter(|_| self.is(self.next + 1, b'=') && self.next + 2 < self.end);
        self.next += if keyword.is_some() { 2 } else { 0 };
        let first = self.next;
        loop {
            let start = self.next;
            let expression = self.sum();
            let is_last = self.next == self.end || self.is(self.next, b',');
            if is_last && start == first {
                return Expression { keyword, ..expression };
            }
            self.offer(expression.value, start);
            if is_last {
                return Expression {
                    span: self.span_from(first),
                    keyword,
                    ..Expression::default()
                };
            }
        }
    }

    /// Runs `read` on what is between the next token and its partner, and moves past that.
    fn inside<T: Default>(&mut self, read: fn(&mut Self) -> T) -> T {
        let (open, outer) = (self.next, self.end);
        let close = self.tokens[open].partner;
        (self.next, self.end) = (open + 1, close.max(open + 1));
        if self.depth == MOST_DEPTH {
            let span = self.tokens[open].span.to(self.tokens[close].span);
            self.found
                .too_deep
                .extend(self.file[span.range()].contains("hologres").then_some(span));
        }
        let value = self.nested(read);
        (self.next, self.end) = (close + 1, outer);
        value
    }

    fn nested<T: Default>(&mut self, read: fn(&mut Self) -> T) -> T {
        self.depth += 1;
        let value = if self.depth <= MOST_DEPTH { read(self) } else { T::default() };
        self.depth -= 1;
        value
    }

    /// The block of the statement at token `first`, which is its own after an `if` with no braces.
    fn block(&self, first: usize) -> Block {
        let Token { block, span, .. } = self.tokens[first];
        let Some(last) = first.checked_sub(1) else { return block };
        let keyword =
            if self.is(last, b')') { self.tokens[last].partner.saturating_sub(1) } else { last };
        let is_guarded = match self.language {
            Language::Python => !self.tokens[first].starts_line && self.is(last, b':'),
            _ => is_one_of("if else for while -> => :", self.text(keyword)),
        };
        if is_guarded { Block { start: span.start, depth: block.depth + 1 } } else { block }
    }

    fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    fn is(&self, index: usize, mark: u8) -> bool {
        index < self.end && self.tokens[index].kind == Kind::Mark(mark)
    }

    fn word(&self, index: usize) -> Option<&'a str> {
        (index < self.end && self.tokens[index].kind == Kind::Word).then(|| self.text(index))
    }

    fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &self.file[token.span.range()])
    }

    /// From token `first` to the last one read.
    fn span_from(&self, first: usize) -> Span {
        self.tokens[first].span.to(self.tokens[self.next - 1].span)
    }
}
