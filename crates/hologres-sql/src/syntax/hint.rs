//! Reads `/*+ OPTIONS(…) */`, and the look-alikes that Flink ignores or rejects.

use super::list::{ListSyntax, read_list};
use super::parser::Parser;
use super::{Cursor, Ignored, LayerKind, Name, Options, Problem, Slip, TableRef, TokenKind};

/// Where a hint stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HintPlace {
    AfterTable,
    AfterSelect,
    Elsewhere,
}

/// Records the table just named, with the hint after it.
pub(super) fn table<'a>(p: &mut Parser<'a>, name: Name<'a>) -> usize {
    let table = p.script.tables.len();
    p.script.tables.push(TableRef { name, hint: None, strays: std::mem::take(&mut p.strays) });
    p.last_table = Some(table);
    p.count(1);
    in_comment(p, HintPlace::AfterTable);
    if p.cursor.at(TokenKind::HintStart) {
        p.script.tables[table].hint = read(p, HintPlace::AfterTable);
    }
    table
}

/// Reads the hint at the cursor, and returns the list that takes effect.
pub(super) fn read(p: &mut Parser<'_>, place: HintPlace) -> Option<usize> {
    let opener = p.cursor.bump().span;
    let lists_before = p.script.lists.len();
    let mut effective = None;
    while !p.cursor.eat(TokenKind::HintEnd) {
        if p.cursor.at_statement_end() || p.cursor.at_keyword("SELECT") {
            if let Some(list) = p.script.lists[lists_before..].last_mut() {
                list.options.problems.push(Problem { slip: Slip::UnclosedHint, span: opener });
            }
            break;
        }
        let Some(mut options) = read_options(&mut p.cursor) else {
            p.cursor.bump();
            continue;
        };
        match place {
            HintPlace::AfterTable if effective.is_none() => {
                effective = Some(p.add_list(LayerKind::Hint, options));
            }
            HintPlace::AfterTable => add_stray(p, place, Ignored::SecondHint, options),
            HintPlace::AfterSelect => add_stray(p, place, Ignored::AfterSelect, options),
            HintPlace::Elsewhere => {
                options.problems.push(Problem { slip: Slip::MisplacedHint, span: opener });
                add_stray(p, place, Ignored::Misplaced, options);
            }
        }
    }
    effective
}

/// Looks for `/* +OPTIONS(…) */` among the comments right before the cursor.
#[inline]
pub(super) fn in_comment(p: &mut Parser<'_>, place: HintPlace) {
    while let Some(&comment) = p.cursor.comments.get(p.comments_seen) {
        p.comments_seen += 1;
        let inside = p.cursor.slice(comment).strip_prefix("/*");
        let hint = inside.and_then(|inside| inside.trim_start().strip_prefix('+'));
        // Comments before the previous token lie in other statements or inside a list.
        if let Some(hint) = hint.filter(|_| comment.start >= p.cursor.previous_end) {
            let mut cursor = Cursor::new(&p.cursor.text[..comment.end], comment.end - hint.len());
            if let Some(options) = read_options(&mut cursor) {
                add_stray(p, place, Ignored::Comment, options);
            }
        }
    }
}

fn add_stray<'a>(p: &mut Parser<'a>, place: HintPlace, why: Ignored, options: Options<'a>) {
    let list = p.add_list(LayerKind::Ignored(why), options);
    match p.last_table {
        Some(table) if place != HintPlace::AfterSelect => p.script.tables[table].strays.push(list),
        _ if why != Ignored::Misplaced => p.strays.push(list),
        _ => {}
    }
}

fn read_options<'a>(cursor: &mut Cursor<'a>) -> Option<Options<'a>> {
    let is_name = cursor.at(TokenKind::Word) && cursor.next_kind() == TokenKind::Open;
    if !is_name || !is_near(&cursor.slice(cursor.token.span).to_ascii_uppercase(), "OPTIONS") {
        return None;
    }
    let is_misspelt = !cursor.at_keyword("OPTIONS");
    let name = cursor.bump().span;
    let mut options = read_list(cursor, ListSyntax::Hint);
    if is_misspelt {
        options.problems.push(Problem { slip: Slip::HintName, span: name });
    }
    Some(options)
}

/// Whether `written` is `right`, or a slip of the hand for it.
pub(crate) fn is_near(written: &str, right: &str) -> bool {
    const TYPOS: usize = 2;
    written == right
        || (written.len().abs_diff(right.len()) <= TYPOS
            && strsim::osa_distance(written, right) <= TYPOS)
}
