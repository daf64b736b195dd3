//! What the comments that allow rules cover.

use hologres_sql::Span;
use hologres_sql::source::Notes;

use super::lexer::{Kind, Token};
use crate::language::Language;

/// How many tokens or brackets one comment covers at most.
const MOST_TOKENS: usize = 4096;

/// After code a comment covers its line, above a statement that statement, and else the next line.
pub(super) fn allow(
    language: Language,
    file: &str,
    tokens: &[Token],
    comments: &[Span],
    notes: &mut Notes,
) {
    let breaks = |from: Span, to: Span| file[from.end..to.start].contains(['\n', '\r']);
    let is_one_line = |pair: &&[Token]| !breaks(pair[0].span, pair[1].span);
    for &comment in comments {
        let next = tokens.partition_point(|token| token.span.start < comment.start);
        let (before, after) = tokens.split_at(next);
        let scope = match (before.last(), after.first()) {
            (Some(last), _) if !breaks(last.span, comment) => {
                let line = before.windows(2).rev().take(MOST_TOKENS).take_while(is_one_line);
                line.last().map_or(last, |pair| &pair[0]).span.to(comment)
            }
            (_, Some(first)) if starts_statement(language, tokens, next) => {
                first.span.to(tokens[statement_end(language, tokens, next)].span)
            }
            (_, Some(first)) => {
                let line = after.windows(2).take(MOST_TOKENS).take_while(is_one_line);
                first.span.to(line.last().map_or(first, |pair| &pair[1]).span)
            }
            _ => comment,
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
