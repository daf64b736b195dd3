//! Walks through the statements of a job, passing over whatever it does not know.

mod connector;
mod hint;
mod names;
mod query;
mod roles;
mod table;

pub(crate) use connector::{HOLOGRES, Naming, find_naming};

use hologres_core::Role;

use self::names::{Name, Names};
use self::roles::Reads;
use crate::syntax::{Cursor, ListSyntax, read_list};
use crate::{Base, Connector, Job, LayerKind, List, ListId, ObjectId, ObjectKind, Options};
use crate::{Ignored, Problem, Slip, Span, TokenKind};

/// Finds the option lists of `text`, whose they are, and what each table is used for.
///
/// `hologres_catalogs` names the Hologres catalogs that are defined elsewhere.
/// Any text can be scanned, in time that grows with its length alone.
pub fn scan<'a>(text: &'a str, hologres_catalogs: &[String]) -> Job<'a> {
    let mut scanner = Scanner {
        cursor: Cursor::new(text, 0),
        job: Job { text, ..Job::default() },
        names: Names::default(),
        reads: Reads::default(),
        comments_seen: 0,
        hologres_catalogs,
    };
    while !scanner.cursor.at(TokenKind::End) {
        if scanner.cursor.eat(TokenKind::Semicolon) {
            continue;
        }
        let start = scanner.cursor.token.span.start;
        scanner.statement();
        scanner.job.statements.push(Span::new(start, scanner.cursor.previous_end));
    }
    scanner.finish()
}

struct Scanner<'s, 'a> {
    cursor: Cursor<'a>,
    job: Job<'a>,
    names: Names<'a>,
    reads: Reads<'a>,
    /// How many comments have been searched for hints.
    comments_seen: usize,
    hologres_catalogs: &'s [String],
}

impl<'a> Scanner<'_, 'a> {
    /// Reads one statement, which is at least one token.
    fn statement(&mut self) {
        if self.cursor.eat_keywords(&["CREATE"]) || self.cursor.eat_keywords(&["REPLACE"]) {
            self.create();
        } else if self.cursor.eat_keywords(&["ALTER"]) {
            self.alter();
        } else if self.cursor.eat_keywords(&["DROP"]) {
            self.drop_object();
        } else if self.cursor.eat_keywords(&["USE"]) {
            self.use_namespace();
        } else if self.cursor.at_any(&["SHOW", "DESC", "DESCRIBE", "ANALYZE", "SET", "RESET"]) {
            self.cursor.bump();
        } else if self.cursor.at_keyword("WITH") && self.cursor.next_kind() == TokenKind::Open {
            // A stray semicolon has cut the list off from its table.
            self.cursor.bump();
            if let Some(options) = self.list_without_with() {
                self.push_list(LayerKind::Ignored(Ignored::Misplaced), None, Base::None, options);
            }
        } else {
            self.job.has_hidden_uses |= self.cursor.at(TokenKind::Variable);
            return self.query(None);
        }
        // Where the semicolon is missing, an INSERT is a statement of its own.
        while !self.at_definition_end() {
            self.cursor.bump();
        }
    }

    fn at_definition_end(&self) -> bool {
        self.cursor.at_statement_end() || self.cursor.at_keyword("INSERT")
    }

    fn create(&mut self) {
        let is_temporary = self.modifiers();
        if self.cursor.eat_keywords(&["TABLE"]) {
            self.create_table(is_temporary);
        } else if self.cursor.eat_keywords(&["VIEW"]) {
            self.create_view(is_temporary);
        } else if self.cursor.eat_keywords(&["CATALOG"]) {
            self.create_catalog();
        } else if self.cursor.eat_keywords(&["DATABASE"]) {
            self.create_database();
        }
    }

    /// Passes the words before the kind of object, and tells whether TEMPORARY was one.
    fn modifiers(&mut self) -> bool {
        const MODIFIERS: [&str; 6] =
            ["TEMPORARY", "OR", "REPLACE", "ALTER", "SYSTEM", "MATERIALIZED"];
        const KINDS: [&str; 4] = ["TABLE", "VIEW", "CATALOG", "DATABASE"];
        let mut is_temporary = false;
        // Any other word before TABLE is passed too, so that a slip in it hides no table.
        while self.cursor.at_any(&MODIFIERS)
            || (!self.cursor.at_any(&KINDS) && self.cursor.is_word_before("TABLE"))
        {
            let word = self.cursor.bump().span;
            // No other modifier starts so, which lets a slip such as TEMP count too.
            is_temporary |= self.cursor.slice(word).starts_with(['T', 't']);
        }
        is_temporary
    }

    fn create_view(&mut self, is_temporary: bool) {
        self.cursor.eat_keywords(&["IF", "NOT", "EXISTS"]);
        let Some(name) = Name::read(&mut self.cursor) else { return };
        let view = self.reads.new_view();
        self.query(Some(view));
        self.names.define_view(&name, is_temporary, view);
    }

    fn create_catalog(&mut self) {
        self.cursor.eat_keywords(&["IF", "NOT", "EXISTS"]);
        let Some(name) = Name::read(&mut self.cursor) else { return };
        let catalog = self.new_object(ObjectKind::Catalog, &name);
        self.names.define_catalog(&name, catalog);
        let options = self.with_clause();
        self.define(catalog, Base::None, options);
    }

    fn create_database(&mut self) {
        self.cursor.eat_keywords(&["IF", "NOT", "EXISTS"]);
        let Some(name) = Name::read(&mut self.cursor) else { return };
        let options = self.with_clause();
        // Without AS DATABASE, the list holds properties of the database and none of a sink.
        if self.cursor.eat_keywords(&["AS", "DATABASE"]) {
            let database = self.new_object(ObjectKind::Database, &name);
            self.job[database].catalog = self.catalog_of(&name, 2);
            let list = self.define(database, self.base_in_catalog(database), options);
            self.record_use(database, Some(list), Role::Sink.into(), None);
        }
    }

    /// Reads `[COMMENT '…'] [WITH (…)]`.
    fn with_clause(&mut self) -> Options<'a> {
        if self.cursor.eat_keywords(&["COMMENT"]) && self.cursor.token.kind.is_string() {
            self.cursor.bump();
        }
        self.list_after("WITH", ListSyntax::Pairs)
            .unwrap_or_else(|| unwritten(self.cursor.previous_end))
    }

    fn list_after(&mut self, keyword: &str, syntax: ListSyntax) -> Option<Options<'a>> {
        if !self.cursor.at_keyword(keyword) || self.cursor.next_kind() != TokenKind::Open {
            return None;
        }
        self.cursor.bump();
        Some(read_list(&mut self.cursor, syntax))
    }

    fn alter(&mut self) {
        self.modifiers();
        if self.cursor.eat_keywords(&["TABLE"]) {
            self.alter_table();
        } else if self.cursor.eat_keywords(&["CATALOG"])
            && let Some(name) = Name::read(&mut self.cursor)
        {
            let catalog = self.catalog_named(name.last.clone(), name.span);
            self.set_or_reset(catalog);
        }
    }

    fn set_or_reset(&mut self, object: ObjectId) {
        let (kind, options) = if let Some(options) = self.list_after("SET", ListSyntax::Pairs) {
            (LayerKind::Set, options)
        } else if let Some(options) = self.list_after("RESET", ListSyntax::Keys) {
            (LayerKind::Reset, options)
        } else {
            return;
        };
        let list = self.push_list(kind, Some(object), self.current_base(object), options);
        self.job[object].latest = Some(list);
    }

    fn drop_object(&mut self) {
        let is_temporary = self.modifiers();
        if self.cursor.eat_keywords(&["TABLE"]) || self.cursor.eat_keywords(&["VIEW"]) {
            self.cursor.eat_keywords(&["IF", "EXISTS"]);
            if let Some(name) = Name::read(&mut self.cursor) {
                self.names.remove(&name, is_temporary);
            }
        }
    }

    fn use_namespace(&mut self) {
        let is_catalog = self.cursor.eat_keywords(&["CATALOG"]);
        if !self.cursor.at_keyword("MODULES")
            && let Some(name) = Name::read(&mut self.cursor)
        {
            if is_catalog { self.names.use_catalog(name) } else { self.names.use_database(name) }
        }
    }

    fn define(&mut self, object: ObjectId, base: Base, options: Options<'a>) -> ListId {
        let list = self.push_list(LayerKind::Create, Some(object), base, options);
        self.job[object].definition = Some(list);
        self.job[object].latest = Some(list);
        list
    }

    /// What a further list of `object` is laid over.
    fn current_base(&self, object: ObjectId) -> Base {
        self.job[object].latest.map_or_else(|| self.base_in_catalog(object), Base::Previous)
    }

    fn base_in_catalog(&self, object: ObjectId) -> Base {
        let defaults = self.job[object].catalog.and_then(|catalog| self.job[catalog].latest);
        match defaults {
            Some(list) if self.job[list].connector == Connector::Hologres => Base::Catalog(list),
            _ => Base::Unseen,
        }
    }

    fn push_list(
        &mut self,
        kind: LayerKind,
        object: Option<ObjectId>,
        base: Base,
        options: Options<'a>,
    ) -> ListId {
        let mut list = List { kind, object, base, connector: Connector::Unknown, options };
        list.connector = self.connector_of(&list);
        self.job.lists.push(list);
        ListId(self.job.lists.len() - 1)
    }

    fn finish(mut self) -> Job<'a> {
        self.resolve_roles();
        for index in 0..self.job.objects.len() {
            self.job.objects[index].connector = self.final_connector(ObjectId(index));
        }
        let Self { cursor, mut job, .. } = self;
        job.comments = cursor.comments;
        let mut lists = job.lists.iter().map(|list| list.options.span()).peekable();
        for token in cursor.unclosed {
            let start = token.span.start;
            while lists.next_if(|list| list.end <= start).is_some() {}
            if lists.peek().is_some_and(|list| list.contains(start)) {
                continue;
            }
            job.problems.push(match token.kind {
                TokenKind::UnclosedString => {
                    Problem { slip: Slip::UnclosedQuote, span: token.span }
                }
                _ => Problem { slip: Slip::UnclosedComment, span: Span::new(start, start + 2) },
            });
        }
        job
    }
}

/// The options of a CREATE statement that has no WITH clause, which would go at `offset`.
fn unwritten<'a>(offset: usize) -> Options<'a> {
    let place = Span::new(offset, offset);
    Options { open: place, close: place, ..Options::default() }
}
