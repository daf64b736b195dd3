//! Comments that overrule findings: `-- hologres-with: allow(rule, …)`.
//!
//! After code, such a comment covers its own line. On a line of its own it covers the statement
//! that follows or, inside a statement, the next line of code.

use std::collections::BTreeSet;

use hologres_core::nearest;

use super::{Checker, Diagnostic, SqlCheck, rule_names};
use crate::{Job, Lines, Span};

const MARK: &str = "hologres-with:";

/// One rule named in a comment.
pub(super) struct Allowance {
    rule: &'static str,
    /// The comment's index among the job's comments.
    comment: usize,
}

impl Checker<'_> {
    /// Reads the allow comments, and reports those that allow nothing.
    pub(super) fn allow_comments(&mut self) -> Vec<Allowance> {
        let job = self.job;
        let mut allowances = Vec::new();
        let mut known = Vec::new();
        for (comment, &span) in job.comments.iter().enumerate() {
            let body = job.text[span.start + 2..span.end].trim_ascii_start();
            let Some(request) = body.strip_prefix(MARK) else { continue };
            let names = request.trim_start().strip_prefix("allow").map(str::trim_start);
            let Some((names, _)) = names.and_then(|it| it.strip_prefix('(')?.split_once(')'))
            else {
                let words =
                    ["this comment allows nothing", "write `hologres-with: allow(rule-name)`"];
                self.report(SqlCheck::UnknownRule, None, span, words);
                continue;
            };
            if known.is_empty() {
                known = rule_names(self.catalog);
            }
            for name in names.split(',').map(str::trim) {
                if let Some(&rule) = known.iter().find(|&&rule| rule == name) {
                    allowances.push(Allowance { rule, comment });
                    continue;
                }
                let help = match nearest(name, &known) {
                    Some(rule) => format!("did you mean `{rule}`?"),
                    None => "write the name that the finding shows in brackets".to_owned(),
                };
                let start = name.as_ptr().addr() - job.text.as_ptr().addr();
                let span = Span::new(start, start + name.len());
                self.report(SqlCheck::UnknownRule, None, span, ["no rule has this name", &help]);
            }
        }
        allowances
    }
}

/// Where each rule is allowed.
pub(super) struct Allowed<'j> {
    statements: &'j [Span],
    places: BTreeSet<(Place, &'static str)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Line(usize),
    /// The statement that starts at this offset.
    Statement(usize),
}

impl<'j> Allowed<'j> {
    pub(super) fn new(job: &'j Job<'_>, lines: &Lines<'_>, allowances: &[Allowance]) -> Self {
        let mut allowed = Self { statements: &job.statements, places: BTreeSet::new() };
        if !allowances.is_empty() {
            let places = covered_places(job, lines);
            allowed.places.extend(allowances.iter().map(|it| (places[it.comment], it.rule)));
        }
        allowed
    }

    pub(super) fn covers(&self, diagnostic: &Diagnostic) -> bool {
        let before = self.statements.partition_point(|it| it.start <= diagnostic.span.start);
        let statement = self.statements[..before].last().map(|it| Place::Statement(it.start));
        let mut places = statement.into_iter().chain([Place::Line(diagnostic.position.line)]);
        places.any(|place| self.places.contains(&(place, diagnostic.rule)))
    }
}

/// What each comment of the job would cover.
fn covered_places(job: &Job<'_>, lines: &Lines<'_>) -> Vec<Place> {
    let mut places = Vec::with_capacity(job.comments.len());
    let (mut next_comment, mut next_code) = (usize::MAX, job.text.len());
    for comment in job.comments.iter().rev() {
        let next = job.text.len() - job.text[comment.end..].trim_start().len();
        if next != next_comment {
            next_code = next;
        }
        next_comment = comment.start;
        let line = lines.position(comment.start).line;
        let before = &job.text[lines.span(line).start..comment.start];
        places.push(if !before.trim_end().is_empty() {
            Place::Line(line)
        } else if job.statements.binary_search_by_key(&next_code, |it| it.start).is_ok() {
            Place::Statement(next_code)
        } else {
            Place::Line(lines.position(next_code).line)
        });
    }
    places.reverse();
    places
}

/// How much of a comment's body is an allow request, which holds rule names and no secret.
pub(crate) fn request_length(body: &str) -> usize {
    let is_request = body.trim_ascii_start().starts_with(MARK);
    body.find(')').filter(|_| is_request).map_or(0, |close| close + 1)
}
