//! Reads `/*+ OPTIONS(…) */`, and the look-alikes that Flink ignores or rejects.

use super::Scanner;
use super::connector::is_near;
use crate::syntax::{Cursor, ListSyntax, read_list};
use crate::{Base, Ignored, LayerKind, ListId, ObjectId, Options, Problem, Slip, TokenKind};

/// Where a hint stands.
#[derive(Clone, Copy)]
pub(super) enum Place {
    AfterTable,
    AfterSelect,
    Elsewhere,
}

impl<'a> Scanner<'_, 'a> {
    /// Reads the hint at the cursor, and returns the list that takes effect.
    pub(super) fn hint(&mut self, place: Place, table: Option<ObjectId>) -> Option<ListId> {
        let opener = self.cursor.bump().span;
        let lists_before = self.job.lists.len();
        let mut effective = None;
        while !self.cursor.eat(TokenKind::HintEnd) {
            if self.cursor.at_statement_end() || self.cursor.at_keyword("SELECT") {
                if let Some(list) = self.job.lists[lists_before..].last_mut() {
                    list.options.problems.push(Problem { slip: Slip::UnclosedHint, span: opener });
                }
                break;
            }
            let Some(mut options) = read_options(&mut self.cursor) else {
                self.cursor.bump();
                continue;
            };
            let kind = match place {
                Place::AfterTable if effective.is_none() => LayerKind::Hint,
                Place::AfterTable => LayerKind::Ignored(Ignored::SecondHint),
                Place::AfterSelect => LayerKind::Ignored(Ignored::AfterSelect),
                Place::Elsewhere => {
                    options.problems.push(Problem { slip: Slip::MisplacedHint, span: opener });
                    LayerKind::Ignored(Ignored::Misplaced)
                }
            };
            let list = self.push_hint(kind, table, options);
            if kind == LayerKind::Hint {
                effective = Some(list);
            }
        }
        effective
    }

    /// Looks for `/* +OPTIONS(…) */` among the comments that have not been looked at.
    #[inline]
    pub(super) fn hint_in_comment(&mut self, table: Option<ObjectId>) {
        while let Some(&comment) = self.cursor.comments.get(self.comments_seen) {
            self.comments_seen += 1;
            let inside = self.cursor.slice(comment).strip_prefix("/*");
            let hint = inside.and_then(|inside| inside.trim_start().strip_prefix('+'));
            // Comments before the previous token lie in other statements or inside a list.
            if let Some(hint) = hint.filter(|_| comment.start >= self.cursor.previous_end) {
                let text = &self.cursor.text[..comment.end];
                let mut cursor = Cursor::new(text, comment.end - hint.len());
                if let Some(options) = read_options(&mut cursor) {
                    self.push_hint(LayerKind::Ignored(Ignored::Comment), table, options);
                }
            }
        }
    }

    /// Gives `table` the hints that came before any table, from the list `first` on.
    pub(super) fn adopt_stray_hints(&mut self, first: usize, table: ObjectId) {
        for index in first..self.job.lists.len() {
            let list = &self.job.lists[index];
            if list.object.is_none() && list.kind != LayerKind::Ignored(Ignored::Misplaced) {
                self.job.lists[index].object = Some(table);
                self.job.lists[index].base = self.current_base(table);
                self.job.lists[index].connector = self.connector_of(&self.job.lists[index]);
            }
        }
    }

    fn push_hint(
        &mut self,
        kind: LayerKind,
        table: Option<ObjectId>,
        options: Options<'a>,
    ) -> ListId {
        let base = table.map_or(Base::Unseen, |table| self.current_base(table));
        self.push_list(kind, table, base, options)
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
