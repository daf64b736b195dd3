//! Jinja and dbt: `{{ expressions }}`, `{% tags %}` and `{# comments #}`.

mod tags;

pub(super) use tags::may_be_in;

use super::choice::{Branch, Part, versions};
use super::context::{ALLOW_MARK, Context};
use super::fragment::{Shape, complete, names_hologres};
use super::mapped::{Mapped, Version};
use super::notes::Notes;
use crate::Span;
use tags::{Arm, Node};

/// The template as plain SQL.
pub(super) fn render(template: Mapped, notes: &mut Notes) -> Mapped {
    if !may_be_in(template.text()) {
        return template;
    }
    let nodes = tags::parse(template.text());
    Renderer { template: &template, notes, above: Vec::new() }.script(&nodes)
}

struct Renderer<'a> {
    template: &'a Mapped,
    notes: &'a mut Notes,
    /// The allow comments on the lines above the statement being read.
    above: Vec<Span>,
}

impl Renderer<'_> {
    /// Renders nodes that start between statements.
    fn script(&mut self, nodes: &[Node]) -> Mapped {
        let text = self.template.text();
        let (mut script, mut statement) = (Mapped::default(), Vec::new());
        let mut context = Context::default();
        for (index, node) in nodes.iter().enumerate() {
            let next = match nodes.get(index + 1) {
                Some(Node::Text(next)) => Context::skip_comments(&text[next.range()]),
                _ => "",
            };
            let stands_alone = context.is_between_statements();
            match node {
                Node::Text(span) => {
                    let mut start = span.start;
                    while let Some(end) = context.next_semicolon(&text[..span.end], start) {
                        statement.push(Part::Text(self.template.part(start, end + 1)));
                        self.flush(&mut statement, &mut script);
                        start = end + 1;
                    }
                    statement.push(Part::Text(self.template.part(start, span.end)));
                }
                Node::Block { name, arms }
                    if stands_alone && (*name != "if" || self.are_whole(arms, next)) =>
                {
                    self.flush(&mut statement, &mut script);
                    self.statements(name, arms, &mut script);
                }
                Node::Comment(span) if stands_alone && text[span.range()].contains(ALLOW_MARK) => {
                    let comment = self.template.to_original(*span);
                    let before = text[..span.start].trim_end_matches([' ', '\t', '\u{feff}']);
                    self.above
                        .extend((before.is_empty() || before.ends_with('\n')).then_some(comment));
                    self.notes.allow_comments.push(comment);
                }
                _ => {
                    let parts = self.parts(std::slice::from_ref(node));
                    let is_macro_call = stands_alone && matches!(node, Node::Unknown(_));
                    let is_code = !parts.is_empty() && context.is_code();
                    statement.extend(parts);
                    if is_code && is_macro_call && Shape::of(next) == Shape::Statement {
                        self.flush(&mut statement, &mut script);
                        script.end_statement();
                    } else if is_code && !is_macro_call {
                        context.pass("?");
                    }
                }
            }
        }
        self.flush(&mut statement, &mut script);
        script
    }

    /// Whether the branches of an `if` hold whole statements, given the text that follows it.
    fn are_whole(&self, arms: &[Arm], next: &str) -> bool {
        let ends_statement = |arm: &Arm| {
            let mut context = Context::default();
            for node in &arm.nodes {
                if let Node::Text(span) = node {
                    context.pass(&self.template.text()[span.range()]);
                }
            }
            context.is_between_statements()
        };
        next.starts_with(';') || arms.iter().all(ends_statement)
    }

    fn flush(&mut self, statement: &mut Vec<Part>, script: &mut Mapped) {
        let versions = versions(&std::mem::take(statement), &mut self.notes.unread);
        for (index, version) in versions.iter().enumerate() {
            if index > 0 {
                script.end_statement();
            }
            script.append(version);
        }
        if let Some(last) = versions.last().filter(|last| !last.text().trim().is_empty()) {
            let whole = last.original();
            self.notes
                .allow_scopes
                .extend(self.above.drain(..).map(|comment| (comment, comment.to(whole))));
        }
    }

    /// Renders a block that stands between statements.
    fn statements(&mut self, name: &str, arms: &[Arm], script: &mut Mapped) {
        let choice = self.template.to_original(arms[0].tag).start;
        for (index, arm) in arms.iter().enumerate() {
            let mut body = self.script(&arm.nodes);
            if matches!(name, "if" | "for") {
                body.mark_version(Version { choice, index });
            } else {
                // What a macro makes may go anywhere in a statement.
                body = complete(body).unwrap_or_default();
            }
            script.append(&body);
            script.end_statement();
        }
    }

    /// Renders nodes that stand inside a statement.
    fn parts(&mut self, nodes: &[Node]) -> Vec<Part> {
        let mut parts = Vec::new();
        for node in nodes {
            match node {
                Node::Text(span) => {
                    parts.push(Part::Text(self.template.part(span.start, span.end)))
                }
                Node::Comment(span) => {
                    if self.template.text()[span.range()].contains(ALLOW_MARK) {
                        self.notes.allow_comments.push(self.template.to_original(*span));
                    }
                }
                Node::Silent(span) => self.pass_over(*span),
                Node::Unknown(span) => parts.push(self.unknown(*span, true)),
                Node::Block { name: "if", arms } => {
                    parts.push(Part::Choice(arms.iter().map(|arm| self.branch(arm)).collect()));
                }
                Node::Block { name, arms } => {
                    let span = Span::new(arms[0].tag.start, arms[arms.len() - 1].end);
                    match *name {
                        "for" | "call" => parts.push(self.unknown(span, false)),
                        _ => self.pass_over(span),
                    }
                }
            }
        }
        parts
    }

    fn branch(&mut self, arm: &Arm) -> Branch {
        let words = |condition: &str| condition.split_whitespace().collect::<Vec<_>>().join(" ");
        let place = self.template.to_original(arm.tag);
        Branch { condition: arm.condition.map(words), place, parts: self.parts(&arm.nodes) }
    }

    fn unknown(&mut self, span: Span, is_removable: bool) -> Part {
        self.pass_over(span);
        let mut text = Mapped::default();
        text.compute_for(self.template, span, is_removable);
        Part::Text(text)
    }

    /// Notes options that stand in Jinja's own code, as in dbt's `connector_properties`.
    fn pass_over(&mut self, span: Span) {
        let code = &self.template.text()[span.range()];
        if names_hologres(code, ':') || names_hologres(code, '=') {
            self.notes.unread.push(self.template.to_original(span));
        }
    }
}
