//! What the comments that allow rules cover.

use hologres_sql::source::Notes;
use hologres_sql::{Lines, Span};

use super::lexer::{Kind, Token};
use crate::language::Language;

/// How many tokens or pairs of brackets a comment covers at most.
const MOST_TOKENS: usize = 1024;

/// After code a comment covers its line, above a statement that statement, and else the next line.
pub(super) fn allow(
    language: Language,
    file: &str,
    tokens: &[Token],
    comments: &[Span],
    notes: &mut Notes,
) {
    if comments.is_empty() {
        return;
    }
    let lines = Lines::new(file);
    let line_at = |offset| lines.span(lines.position(offset).line);
    for &comment in comments {
        let next = tokens.partition_point(|token| token.span.start < comment.start);
        let line = line_at(comment.start);
        let first_on_line = tokens.partition_point(|token| token.span.end <= line.start);
        let scope = match tokens.get(next) {
            _ if first_on_line < next => Span::new(tokens[first_on_line].span.start, line.end),
            Some(first) if starts_statement(language, tokens, next) => {
                first.span.to(tokens[statement_end(language, tokens, next)].span)
            }
            Some(first) => {
                let end = line_at(first.span.start).end;
                first
                    .span
                    .to(tokens[tokens.partition_point(|token| token.span.start < end) - 1].span)
            }
            None => comment,
        };
        notes.allow_comments.push(comment);
        notes.allow_scopes.push((comment, scope));
    }
}

fn starts_statement(language: Language, tokens: &[Token], index: usize) -> bool {
    let Some(before) = index.checked_sub(1).map(|last| tokens[last].kind) else { return true };
    let Token { kind, starts_line, .. } = tokens[index];
    match language {
        Language::Python => starts_line,
        Language::Java => matches!(before, Kind::Mark(b';' | b'{' | b'}')),
        _ => {
            let continues = matches!(before, Kind::Mark(b'+' | b'(' | b',' | b'=' | b'.'))
                || matches!(kind, Kind::Mark(b'+' | b'.' | b')'));
            starts_line && !continues
        }
    }
}

fn statement_end(language: Language, tokens: &[Token], first: usize) -> usize {
    let last_of = |index: usize| tokens[index].partner.max(index);
    let next = |&last: &usize| {
        let next = last + 1;
        let is_inside = next < tokens.len() && tokens[next].partner >= next;
        (is_inside && !starts_statement(language, tokens, next)).then(|| last_of(next))
    };
    std::iter::successors(Some(last_of(first)), next).take(MOST_TOKENS).last().unwrap_or(first)
}
