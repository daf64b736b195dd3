//! Reads CREATE TABLE and ALTER TABLE.

use hologres_core::Role;

use super::names::{Name, Relation};
use super::{Scanner, unwritten};
use crate::syntax::{ListSyntax, read_list, read_name};
use crate::{
    Base, Ignored, LayerKind, ObjectId, ObjectKind, Options, Problem, Slip, Span, TokenKind,
};

/// How LIKE treats one feature of the other table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Merging {
    Including,
    Excluding,
    Overwriting,
}

impl<'a> Scanner<'_, 'a> {
    pub(super) fn create_table(&mut self, is_temporary: bool) {
        let if_not_exists = self.cursor.eat_keywords(&["IF", "NOT", "EXISTS"]);
        let name = Name::read(&mut self.cursor).or_else(|| Name::read_unfilled(&mut self.cursor));
        let Some(name) = name else { return };
        let table = self.new_object(ObjectKind::Table, &name);
        self.job[table].is_temporary = is_temporary;
        if !is_temporary {
            self.job[table].catalog = self.catalog_of(&name, 3);
        }
        if self.cursor.at(TokenKind::Open) {
            self.columns(table);
        }

        let mut base = None;
        let mut written = None;
        let mut misplaced = Vec::new();
        let mut place_for_list = self.cursor.previous_end;
        let mut has_variable = false;
        while !self.at_definition_end() && !self.cursor.at_keyword("AS") {
            if let Some(mut options) = self.list_after("WITH", ListSyntax::Pairs) {
                let span = options.open;
                if written.is_some() {
                    options.problems.push(Problem { slip: Slip::SecondWith, span });
                    misplaced.push(options);
                    continue;
                }
                if base.is_some() {
                    options.problems.push(Problem { slip: Slip::WithAfterLike, span });
                }
                written = Some(options);
            } else if let Some(options) = self.list_without_with() {
                if written.is_some() { misplaced.push(options) } else { written = Some(options) }
            } else if self.cursor.eat_keywords(&["LIKE"]) {
                base = Some(self.like(table));
            } else {
                has_variable |= self.cursor.bump().kind == TokenKind::Variable;
                if base.is_none() {
                    place_for_list = self.cursor.previous_end;
                }
            }
        }

        let mut options = written.unwrap_or_else(|| unwritten(place_for_list));
        options.has_gaps |= has_variable || !misplaced.is_empty();
        let base = match base.unwrap_or(Base::None) {
            Base::None if self.job[table].catalog.is_some() => self.base_in_catalog(table),
            base => base,
        };
        let list = self.define(table, base, options);
        for options in misplaced {
            let kind = LayerKind::Ignored(Ignored::Misplaced);
            self.push_list(kind, Some(table), Base::Previous(list), options);
        }
        if self.cursor.eat_keywords(&["AS"]) {
            // The query may bring a key along.
            self.job[table].primary_key.take_if(|declared| !*declared);
            self.record_use(table, Some(list), Role::Sink.into(), None);
            self.query(None);
        }
        self.names.define_table(&name, is_temporary, if_not_exists, table);
    }

    /// Reads options that lack the keyword or the parenthesis of `WITH (`.
    pub(super) fn list_without_with(&mut self) -> Option<Options<'a>> {
        let may_open = self.cursor.at(TokenKind::Open) || self.cursor.at_keyword("WITH");
        (may_open && self.cursor.is_before_pair()).then(|| {
            let mut options = read_list(&mut self.cursor, ListSyntax::Pairs);
            options.problems.push(Problem { slip: Slip::NoWith, span: options.open });
            options
        })
    }

    /// Reads the parenthesised columns and constraints.
    fn columns(&mut self, table: ObjectId) {
        self.job[table].primary_key = Some(false);
        let mut depth = 0_usize;
        let mut two_before = [Span::default(); 2];
        loop {
            let [column, _] = two_before;
            two_before = [two_before[1], self.cursor.token.span];
            match self.cursor.token.kind {
                TokenKind::Word if self.cursor.at_keyword("PROCTIME") => {
                    let column = self.cursor.slice(column).trim_matches('`');
                    self.reads.processing_time_columns.insert(column);
                }
                TokenKind::Open => depth += 1,
                TokenKind::Close if depth == 1 => break,
                TokenKind::Close => depth -= 1,
                TokenKind::Semicolon | TokenKind::End => return,
                TokenKind::Variable => {
                    self.job[table].primary_key.take_if(|declared| !*declared);
                }
                TokenKind::Word => {
                    // An option list or a statement here means that a parenthesis is missing.
                    let at_list = self.cursor.at_keyword("WITH")
                        && self.cursor.next_kind() == TokenKind::Open;
                    if at_list || self.cursor.at_statement_end() {
                        return;
                    }
                    if self.column_keywords(table) {
                        continue;
                    }
                }
                _ => {}
            }
            self.cursor.bump();
        }
        self.cursor.bump();
    }

    /// Passes keywords that say something about the table, if any come next.
    #[inline(always)]
    fn column_keywords(&mut self, table: ObjectId) -> bool {
        if self.cursor.eat_keywords(&["PRIMARY", "KEY"]) {
            self.job[table].primary_key = Some(true);
        } else if self.cursor.eat_keywords(&["TIMESTAMP_LTZ"])
            || self.cursor.eat_keywords(&["WITH", "LOCAL"])
        {
            self.job[table].has_zoned_timestamp = true;
        } else if self.cursor.eat_keywords(&["WATERMARK"]) {
            // Blink gave watermarks a name.
            if !self.cursor.at_keyword("FOR") && self.cursor.at(TokenKind::Word) {
                self.cursor.bump();
            }
            if self.cursor.eat_keywords(&["FOR"]) {
                self.job[table].has_watermark = true;
                self.reads.event_time_columns.extend(read_name(&mut self.cursor));
            }
        } else {
            return false;
        }
        true
    }

    /// Reads what follows LIKE, and takes over what `table` inherits.
    fn like(&mut self, table: ObjectId) -> Base {
        let Some(name) = Name::read(&mut self.cursor) else { return Base::Unseen };
        let [options, constraints, watermarks] =
            self.like_clauses(["OPTIONS", "CONSTRAINTS", "WATERMARKS"]);
        let Relation::Table(model_id) = self.resolve(&name) else { return Base::Unseen };

        let model_base = self.current_base(model_id);
        let (model, table) = (self.job[model_id].clone(), &mut self.job[table]);
        table.has_zoned_timestamp |= model.has_zoned_timestamp;
        table.has_watermark |= model.has_watermark && watermarks != Some(Merging::Excluding);
        if table.primary_key != Some(true) {
            let inherits_key = constraints != Some(Merging::Excluding);
            table.primary_key = if inherits_key { model.primary_key } else { Some(false) };
        }
        if options != Some(Merging::Excluding) {
            table.like = Some(model_id);
        }
        match (options, model_base) {
            (Some(Merging::Excluding), _) => Base::None,
            (_, Base::Previous(list)) => {
                Base::Like { list, may_overwrite: options != Some(Merging::Including) }
            }
            (_, base) => base,
        }
    }

    /// Reads `(EXCLUDING ALL OVERWRITING OPTIONS …)`, in which a feature's own clause wins.
    fn like_clauses<const N: usize>(&mut self, features: [&str; N]) -> [Option<Merging>; N] {
        let (mut all, mut own) = (None, [None; N]);
        if self.cursor.eat(TokenKind::Open) {
            let mut merging = None;
            while self.cursor.at(TokenKind::Word) || self.cursor.at(TokenKind::Comma) {
                let feature = features.iter().position(|name| self.cursor.at_keyword(name));
                if let Some(feature) = feature {
                    own[feature] = merging;
                } else if self.cursor.at_keyword("ALL") {
                    all = merging;
                } else if self.cursor.at_keyword("INCLUDING") {
                    merging = Some(Merging::Including);
                } else if self.cursor.at_keyword("EXCLUDING") {
                    merging = Some(Merging::Excluding);
                } else if self.cursor.at_keyword("OVERWRITING") {
                    merging = Some(Merging::Overwriting);
                }
                self.cursor.bump();
            }
        }
        own.map(|merging| merging.or(all))
    }

    pub(super) fn alter_table(&mut self) {
        self.cursor.eat_keywords(&["IF", "EXISTS"]);
        let Some(name) = Name::read(&mut self.cursor) else { return };
        let Relation::Table(table) = self.resolve(&name) else { return };
        if self.cursor.eat_keywords(&["RENAME", "TO"]) {
            if let Some(mut new_name) = Name::read(&mut self.cursor) {
                self.names.remove(&name, false);
                new_name.qualifiers = name.qualifiers;
                self.names.define_table(&new_name, false, false, table);
            }
        } else if self.cursor.eat_keywords(&["DROP"]) {
            if self.cursor.at_any(&["PRIMARY", "CONSTRAINT"]) {
                // Uses before this statement had the key, and those after it have none.
                self.job[table].primary_key = None;
            }
        } else if self.cursor.at_any(&["ADD", "MODIFY"]) {
            while !self.at_definition_end() {
                if !self.column_keywords(table) {
                    self.cursor.bump();
                }
            }
        } else {
            self.set_or_reset(table);
        }
    }
}
