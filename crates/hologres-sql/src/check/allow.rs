//! What overrules findings: the settings, and comments such as `-- hologres-with: allow(rule, …)`.
//!
//! After code, such a comment covers its own line. On a line of its own it covers the statement
//! that follows or, inside a statement, the next line of code.

use std::cell::Cell;
use std::collections::BTreeMap;

use hologres_core::{Catalog, Check, Lint, Message, Severity, nearest};
use memchr::memmem;

use super::samples::table;
use crate::source::ALLOW_MARK;
use crate::{Diagnostic, File, Lines, Place, Span};

pub(super) const LINTS: &[&Lint] = &[&UNKNOWN_RULE, &UNUSED_ALLOW];

static UNKNOWN_RULE: Lint = Lint {
    name: "unknown-rule",
    severity: Severity::Warning,
    sentence: "An allow comment names no known rule, so it allows nothing.",
    why: "whoever reads the comment takes a finding for accepted that is still reported",
    sources: &[],
    bad: table!("orders", "id BIGINT", " -- hologres-with: allow(unknown-keys)"),
    good: table!(
        "orders",
        "id BIGINT",
        ",\n  'beta' = 'true' -- hologres-with: allow(unknown-key)"
    ),
    schema: "",
};

static UNUSED_ALLOW: Lint = Lint {
    name: "unused-allow",
    severity: Severity::Warning,
    sentence: "An allow comment names a rule that finds nothing there.",
    why: "the comment would hide a later mistake of that kind",
    sources: &[],
    bad: table!("orders", "id BIGINT", " -- hologres-with: allow(unknown-key)"),
    good: table!("orders", "id BIGINT", ""),
    schema: "",
};

hologres_core::messages! {
    "message.allow":
    malformed() = "this comment allows nothing";
    write_request() = "write `hologres-with: allow(rule-name)`";
    no_such_rule() = "no rule has this name";
    did_you_mean(rule) = "did you mean `{rule}`?";
    see_brackets() = "write the name that the finding shows in brackets";
    unused(rule) = "`{rule}` finds nothing here to allow";
    remove() = "remove it from the comment";
}

/// Further names in comments still allow, but are not judged themselves: no more would be listed.
const MOST_JUDGED: usize = 100_000;

/// The coded rules, by what they need to find something.
pub(super) struct Rulebook {
    pub(super) all: &'static [&'static [&'static Lint]],
    /// Those that need only the text of a list.
    pub(super) of_text: &'static [&'static Lint],
    /// Those that are judged after all files, when no comment is in sight any more.
    pub(super) across_jobs: &'static [&'static Lint],
}

impl Rulebook {
    /// The name of everything that can be reported.
    pub(super) fn names(&self, catalog: &Catalog) -> Vec<&'static str> {
        let of_options = catalog.rule_names().into_iter().map(|(name, _)| name);
        of_options.chain(self.all.concat().into_iter().map(|lint| lint.name)).collect()
    }
}

/// Where each rule is allowed in one file.
pub(super) struct Allowances<'a> {
    file: &'a File,
    rulebook: &'static Rulebook,
    requests: Vec<Request>,
    /// For each start of what a rule is allowed in, its end and whether it has hidden a finding.
    scopes: BTreeMap<ScopeKey, (usize, Cell<bool>)>,
}

type ScopeKey = (Reach, &'static str, usize);

/// What a comment covers. Scopes of one kind never overlap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    LineOfSql,
    Statement,
    LineOfFile,
    /// A statement of the host language, or a block of a document.
    PartOfFile,
}

/// One name in a comment, or a comment that names nothing.
struct Request {
    span: Span,
    is_outside_sql: bool,
    outcome: Result<ScopeKey, [Message; 2]>,
}

impl<'a> Allowances<'a> {
    pub(super) fn read(catalog: &Catalog, rulebook: &'static Rulebook, file: &'a File) -> Self {
        let mut all = Self { file, rulebook, requests: Vec::new(), scopes: BTreeMap::new() };
        let (sql, source, comments) = (file.sql(), file.source(), &file.script().comments);
        let is_request =
            |span: &Span| sql[span.start + 2..span.end].trim_ascii_start().starts_with(ALLOW_MARK);
        if !comments.iter().any(is_request) && source.allow_comments().is_empty() {
            return all;
        }
        let known = rulebook.names(catalog);
        let lines = Lines::new(sql);
        for (&comment, next) in comments.iter().zip(next_code(sql, comments)) {
            if is_request(&comment) {
                let scope =
                    match (covered_line(sql, &lines, comment, next), statement_from(file, next)) {
                        (line, Some(statement)) if line.start > comment.start => {
                            (Reach::Statement, statement)
                        }
                        (line, _) => (Reach::LineOfSql, line),
                    };
                all.add(&known, sql, comment, scope, false);
            }
        }
        let (text, comments) = (source.original(), source.allow_comments());
        let lines = Lines::new(text);
        for (&comment, next) in comments.iter().zip(next_code(text, comments)) {
            let line = covered_line(text, &lines, comment, next);
            let statement = source.to_sql(next).and_then(|next| statement_from(file, next));
            let scope = match (source.allow_scope(comment), statement) {
                (Some(part), _) => (Reach::PartOfFile, part),
                (None, Some(statement)) if line.start > comment.start => {
                    (Reach::Statement, statement)
                }
                _ => (Reach::LineOfFile, line),
            };
            all.add(&known, text, comment, scope, true);
        }
        all
    }

    fn add(
        &mut self,
        known: &[&'static str],
        text: &str,
        comment: Span,
        (reach, scope): (Reach, Span),
        is_outside_sql: bool,
    ) {
        let body = &text[comment.range()];
        let request = body[memmem::find(body.as_bytes(), ALLOW_MARK.as_bytes()).unwrap_or(0)..]
            .strip_prefix(ALLOW_MARK);
        let names = request
            .and_then(|it| it.trim_start().strip_prefix("allow")?.trim_start().strip_prefix('('));
        let Some((names, _)) = names.and_then(|it| it.split_once(')')) else {
            let outcome = Err([malformed(), write_request()]);
            let request = Request { span: comment, is_outside_sql, outcome };
            return self.requests.extend((self.requests.len() < MOST_JUDGED).then_some(request));
        };
        for name in names.split(',').map(str::trim) {
            let rule = known.iter().copied().find(|&rule| rule == name);
            if let Some(rule) = rule {
                self.scopes.insert((reach, rule, scope.start), (scope.end, Cell::new(false)));
            }
            if self.requests.len() >= MOST_JUDGED {
                continue;
            }
            let outcome = match rule {
                Some(rule) => Ok((reach, rule, scope.start)),
                None => Err([
                    no_such_rule(),
                    nearest(name, known).map_or_else(see_brackets, did_you_mean),
                ]),
            };
            let start = name.as_ptr().addr() - text.as_ptr().addr();
            self.requests.push(Request {
                span: Span::new(start, start + name.len()),
                is_outside_sql,
                outcome,
            });
        }
    }

    /// The finding with the severity that the settings give it, unless it is allowed.
    pub(super) fn apply(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let (rule, settings) = (diagnostic.rule, &self.file.settings);
        let is_allowed = if diagnostic.is_outside_sql {
            settings.allow.iter().any(|it| it == rule)
        } else {
            self.cover(diagnostic.place.span, rule)
        };
        let severity = settings.severities.iter().rfind(|(it, _)| it == rule);
        let severity = severity.map_or(diagnostic.severity, |&(_, severity)| severity);
        (!is_allowed).then(|| diagnostic.severity(severity))
    }

    /// Whether a rule is allowed at some bytes of the SQL.
    pub(super) fn cover(&self, span: Span, rule: &'static str) -> bool {
        let mut is_allowed = self.file.settings.allow.iter().any(|it| it == rule);
        if self.scopes.is_empty() {
            return is_allowed;
        }
        let in_file = self.file.source().to_original(span).start;
        for (reach, offset) in [
            (Reach::LineOfSql, span.start),
            (Reach::Statement, span.start),
            (Reach::LineOfFile, in_file),
            (Reach::PartOfFile, in_file),
        ] {
            let latest = self.scopes.range((reach, rule, 0)..=(reach, rule, offset)).next_back();
            if let Some((_, (_, is_used))) = latest.filter(|(_, (end, _))| offset <= *end) {
                is_used.set(true);
                is_allowed = true;
            }
        }
        is_allowed
    }

    /// The findings about comments that allow nothing, once everything else has been reported.
    pub(super) fn complaints(&self, catalog: &Catalog, sees_users: bool) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        // A template may repeat a comment, of which one copy in use is enough.
        let in_file = |it: &Request| {
            if it.is_outside_sql { it.span } else { self.file.source().to_original(it.span) }
        };
        let is_used = |it: &&Request| it.outcome.as_ref().is_ok_and(|key| self.scopes[key].1.get());
        let mut used: Vec<_> = self.requests.iter().filter(is_used).map(in_file).collect();
        used.sort_unstable();
        for request in &self.requests {
            let (lint, [message, help]) = match request.outcome.clone() {
                Err(words) => (&UNKNOWN_RULE, words),
                Ok((_, rule, _))
                    if used.binary_search(&in_file(request)).is_err()
                        && self.was_run(catalog, rule, sees_users) =>
                {
                    (&UNUSED_ALLOW, [unused(rule), remove()])
                }
                Ok(_) => continue,
            };
            let place = Place { file: self.file.id, span: request.span };
            let diagnostic = Diagnostic::new(lint, place, message).help(help);
            found.push(Diagnostic { is_outside_sql: request.is_outside_sql, ..diagnostic });
        }
        found
    }

    /// Whether a rule had all that it needs to find something. Another run may be given more.
    fn was_run(&self, catalog: &Catalog, rule: &str, sees_users: bool) -> bool {
        let settings = &self.file.settings;
        let is_in = |lints: &[&Lint]| lints.iter().any(|lint| lint.name == rule);
        let needs_schema =
            self.rulebook.all.concat().iter().any(|it| it.name == rule && !it.schema.is_empty());
        let needs_version = catalog.gates().iter().any(|(.., gate)| gate.name == rule);
        let of_entries =
            [Check::UnknownKey, Check::OldKey, Check::InvalidValue, Check::DuplicateOption];
        let needs_no_user =
            of_entries.iter().any(|check| check.name() == rule) || is_in(self.rulebook.of_text);
        (sees_users || needs_no_user)
            && !is_in(self.rulebook.across_jobs)
            && !is_in(LINTS)
            && !self.file.source().is_fragment()
            && (settings.schema.is_some() || !needs_schema)
            && (!needs_version || (settings.vvr.is_some() && settings.hologres.is_some()))
    }
}

/// For each of some comments in written order, where the first text after it and its neighbours is.
fn next_code(text: &str, comments: &[Span]) -> Vec<usize> {
    let mut starts = Vec::with_capacity(comments.len());
    let (mut next_comment, mut next_code) = (usize::MAX, text.len());
    for comment in comments.iter().rev() {
        let next = text.len() - text[comment.end..].trim_start().len();
        if next != next_comment {
            next_code = next;
        }
        next_comment = comment.start;
        starts.push(next_code);
    }
    starts.reverse();
    starts
}

/// A comment's own line if code comes before it there, and otherwise that of the next code.
fn covered_line(text: &str, lines: &Lines<'_>, comment: Span, next_code: usize) -> Span {
    let own = lines.span(lines.position(comment.start).line);
    let follows_code = !text[own.start.min(comment.start)..comment.start].trim_end().is_empty();
    if follows_code { own } else { lines.span(lines.position(next_code).line) }
}

fn statement_from(file: &File, offset: usize) -> Option<Span> {
    file.script().statement_at(offset).map(|it| it.span).filter(|span| span.start == offset)
}
