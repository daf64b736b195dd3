//! The changes that an editor offers: fixes, allow comments and the migration of a file.

use hologres_core::{Message, Words};

use super::find::has_hologres;
use crate::migrate::{Access, Request, Runtime, Verdict, migrate};
use crate::model::Model;
use crate::source::ALLOW_MARK;
use crate::syntax::{Lexer, TokenKind};
use crate::{Applicability, Diagnostic, Edit, File, Fix, Lines, Links, Span, compatible};

hologres_core::messages! {
    "message.action":
    fix(advice) = "Fix: {advice}";
    fix_safely() = "Make all safe fixes of Hologres options";
    allow(rule) = "Allow `{rule}` here";
    migrate_file() = "Migrate this file from VVR 8";
    why_refused() = "Show why this file cannot be migrated from VVR 8";
    note(line, message) = "Line {line}: {message}";
    note_with_reason(line, message, reason) = "Line {line}: {message} ({reason})";
}

/// A change to one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Action {
    /// What to call it.
    pub title: Message,
    /// Whether it may be made without asking.
    pub is_safe: bool,
    /// The edits, in written order.
    pub edits: Vec<Edit>,
    /// What the user must read once it is chosen.
    pub notes: Vec<Message>,
}

impl Action {
    fn new(title: Message, edits: Vec<Edit>) -> Self {
        Self { title, is_safe: false, edits, notes: Vec::new() }
    }
}

/// The ways to be rid of a finding: its fix, and a comment that allows it.
pub fn mend(file: &File, diagnostic: &Diagnostic) -> Vec<Action> {
    let fixing = in_file(file, diagnostic).map(|Fix { applicability, edits }| {
        let advice = diagnostic.help.as_ref().unwrap_or(&diagnostic.message).clone();
        Action { is_safe: applicability == Applicability::Safe, ..Action::new(fix(advice), edits) }
    });
    let allowing =
        allow_comment(file, diagnostic).map(|it| Action::new(allow(diagnostic.rule), it));
    fixing.into_iter().chain(allowing).collect()
}

/// All safe fixes of these findings that can be made together.
pub fn fix_all(file: &File, diagnostics: &[Diagnostic]) -> Option<Action> {
    let mut fixes: Vec<_> = diagnostics.iter().filter_map(|it| in_file(file, it)).collect();
    fixes.retain(|fix| fix.applicability == Applicability::Safe);
    let (edits, count) = compatible(fixes.iter());
    (count > 0).then(|| Action { is_safe: true, ..Action::new(fix_safely(), edits) })
}

/// The migration of this file and no other. Where it is refused, the action has only notes.
pub fn migration(
    model: &Model<'_>,
    links: &Links,
    file: &File,
    words: &dyn Words,
) -> Option<Action> {
    has_hologres(model, file).then_some(())?;
    let access = |id| if id == file.id { Access::Editable } else { Access::NotNamed };
    let request = Request { access: &access, ..Request::new(Runtime::Vvr8) };
    let migrated = migrate(model, links, &request).into_iter().find(|it| it.file == file.id)?;
    let action = match migrated.verdict {
        Verdict::Changed(change) => Action::new(migrate_file(), change.edits),
        Verdict::Refused => Action::new(why_refused(), Vec::new()),
        Verdict::Unchanged | Verdict::AlreadyMigrated => return None,
    };
    let lines = Lines::new(file.source().original());
    let notes = migrated.notes.iter().filter(|it| it.action.needs_decision()).map(|it| {
        let (line, message) = (lines.position(it.span.start).line, it.message.clone());
        match it.reason(words) {
            Some(reason) => note_with_reason(line, message, reason),
            None => note(line, message),
        }
    });
    Some(Action { notes: notes.collect(), ..action })
}

fn in_file(file: &File, diagnostic: &Diagnostic) -> Option<Fix> {
    let Fix { applicability, edits } = diagnostic.fix.as_ref()?;
    Some(Fix { applicability: *applicability, edits: file.source().to_original_edits(edits)? })
}

/// A comment above the finding's line: in the SQL, or else, among a builder's calls, in the program.
fn allow_comment(file: &File, diagnostic: &Diagnostic) -> Option<Vec<Edit>> {
    let (source, span) = (file.source(), diagnostic.place.span);
    let above = |text: &str, start: usize, opener: &str| {
        let before = &text[..start];
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let comment = format!("{opener} {ALLOW_MARK} allow({}){line_end}{indent}", diagnostic.rule);
        Edit::new(Span::new(start, start), comment)
    };
    let is_comment = diagnostic.is_outside_sql
        || file.script().comments.iter().any(|comment| {
            comment.start < span.start
                && span.end < comment.end
                && file.sql()[comment.range()].contains(ALLOW_MARK)
        });
    if is_comment {
        return None;
    }
    let in_sql = above(file.sql(), first_token_of_line(file.sql(), span.start), "--");
    source.to_original_edits(&[in_sql]).filter(|edits| !edits.is_empty()).or_else(|| {
        let before = &source.original()[..source.to_original(span).start];
        let (earlier, line) = before.rsplit_once('\n').unwrap_or(("", before));
        // Python allows no comment in a line that a backslash continues.
        let is_possible = source.is_host() && !earlier.trim_end().ends_with('\\');
        let start = before.len() - line.trim_start().len();
        is_possible.then(|| vec![above(source.original(), start, source.comment_opener())])
    })
}

/// A line that starts inside a literal or a comment counts as part of the line before.
fn first_token_of_line(sql: &str, offset: usize) -> usize {
    let mut first = 0;
    for token in Lexer::new(sql).take_while(|token| token.span.end <= offset) {
        let text = &sql[token.span.range()];
        if token.kind == TokenKind::Space && (token.span.start == 0 || text.contains('\n')) {
            first = token.span.end;
        }
    }
    first
}
