//! Reads the statements of one file into the store.

use std::borrow::Cow;

use super::address::{DEFAULT_SCHEMA, name_parts, stored_name};
use super::lexer::{Cursor, Kind, Lexer, Token};
use super::store::{self, FullName, Store};
use super::table::{Partitioning, Table};
use super::{alter, columns};
use crate::{FileId, Place, Span};

const SETTERS: [&str; 2] = ["set_table_property", "update_table_property"];
const CHANGES: [&str; 5] = ["create table", "alter table", "drop table", SETTERS[0], SETTERS[1]];
/// How many schemas of a search path are followed.
const MOST_SCHEMAS: usize = 16;

/// What earlier lines of a file say about the names in it.
#[derive(Default)]
struct Session {
    database: Option<String>,
    search_path: Vec<String>,
}

pub(super) fn read_file(store: &mut Store, file: FileId, text: &str) {
    let text = without_frame(text);
    let (mut lexer, mut session, mut tokens) = (Lexer::new(&text), Session::default(), Vec::new());
    loop {
        let end = lexer.next();
        match end {
            Some(token)
                if !token.is(";") && !matches!(token.kind, Kind::Command | Kind::Unclosed) =>
            {
                tokens.push(token);
                continue;
            }
            Some(Token { kind: Kind::Unclosed, span, .. }) => {
                let start = tokens.first().map_or(span.start, |first| first.span.start);
                let place = Place { file, span: Span::new(span.start, span.start + 1) };
                return store.doubt(place, &text[start..], store::unclosed());
            }
            _ => store.statement += 1,
        }
        if let [first, .., last] = tokens[..] {
            let cursor = Cursor { file, rest: &tokens };
            if read_statement(store, &mut session, cursor).is_none() {
                let message =
                    if first.is("do") { store::code_block() } else { store::not_understood() };
                store.doubt(cursor.place(), &text[first.span.to(last.span).range()], message);
            }
            if first.is("copy") && tokens.iter().any(|it| it.is("stdin")) {
                lexer.skip_rows();
            }
        }
        tokens.clear();
        match end {
            Some(token) => read_command(store, &mut session, file, token),
            None => return,
        }
    }
}

/// Blanks out the heading, the `+` after each line and the count of rows that `psql` prints round
/// the result of `hg_dump_script` unless it is told not to. Every other byte keeps its place.
fn without_frame(text: &str) -> Cow<'_, str> {
    let is_heading = |line: &str| line.trim_start_matches('\u{feff}').trim() == "hg_dump_script";
    if !text.lines().any(is_heading) {
        return text.into();
    }
    let unframed = |line: &str| {
        let content = line.trim_end();
        let is_count =
            content.starts_with('(') && (content.ends_with(" row)") || content.ends_with(" rows)"));
        let kept = match is_heading(line) || is_count {
            true => "",
            false => content.strip_suffix('+').unwrap_or(content),
        };
        format!("{kept}{}{}", " ".repeat(content.len() - kept.len()), &line[content.len()..])
    };
    text.split_inclusive('\n').map(unframed).collect()
}

fn read_command(store: &mut Store, session: &mut Session, file: FileId, command: Token<'_>) {
    let mut words = command.text.split_whitespace().filter(|word| !word.starts_with('-'));
    match words.next() {
        Some("\\c" | "\\connect") => {
            let name = words.next().map(|name| name.trim_matches(['"', '\'', ';']));
            let is_plain = |name: &&str| !name.contains([':', '=', '$']);
            *session = Session {
                database: name.filter(is_plain).map(str::to_owned),
                ..Session::default()
            };
        }
        Some("\\i" | "\\ir" | "\\include" | "\\include_relative") => {
            store.report(Place { file, span: command.span }, store::included());
        }
        _ => {}
    }
}

/// Fails where the statement may change a table in a way that is not understood.
fn read_statement(store: &mut Store, session: &mut Session, mut cursor: Cursor<'_>) -> Option<()> {
    // A folder of DDL may hold Flink's too.
    if cursor.rest.windows(2).any(|it| it[0].is("'connector'") && it[1].is("=")) {
        return Some(());
    }
    // Where a semicolon is missing, one statement hides in another.
    let hides_change = |rest: &[Token<'_>]| {
        (0..rest.len()).any(|start| Cursor { rest: &rest[start..], ..cursor }.at_any(&CHANGES))
    };
    let name_length = if cursor.at_any(&["call", "select"]) { 4 } else { 1 };
    (!hides_change(cursor.rest.get(name_length..).unwrap_or_default())).then_some(())?;
    if cursor.eat("do") {
        let mut bodies = cursor.rest.iter().filter_map(Token::value);
        let has_change = |body: Cow<'_, str>| {
            let body = body.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            CHANGES.iter().any(|words| body.contains(words))
        };
        return (!bodies.any(has_change)).then_some(());
    }

    if cursor.eat_any(&["create table", "create unlogged table"]) {
        create(store, session, cursor, false)?;
    } else if cursor.eat("create foreign table") {
        create(store, session, cursor, true)?;
    } else if cursor.eat_any(&[
        "alter table",
        "alter foreign table",
        "rebuild table",
        "async rebuild table",
    ]) {
        alter(store, session, cursor)?;
    } else if cursor.eat_any(&["drop table", "drop foreign table"]) {
        cursor.eat("if exists");
        for mut item in cursor.items()? {
            store.drop_table(session.existing(store, item.path()?)?, cursor.file);
        }
    } else if cursor.eat_any(&["call", "select"]) {
        call(store, session, cursor)?;
    } else if cursor.eat_any(&[
        "set search_path",
        "set local search_path",
        "set session search_path",
    ]) {
        let values =
            cursor.rest.iter().skip(1).filter(|it| !it.is("default")).filter_map(Token::value);
        let values: Vec<_> = values.collect();
        let names = values.iter().flat_map(|it| it.split(',')).map(str::trim);
        let names = names.filter(|name| !name.is_empty() && !name.contains("$user"));
        session.search_path = names.take(MOST_SCHEMAS).map(str::to_owned).collect();
    } else if cursor.eat("reset search_path") {
        session.search_path.clear();
    } else if cursor.eat("drop schema") {
        cursor.eat("if exists");
        for mut item in cursor.items()? {
            for name in store.names_in(&item.name()?) {
                store.remove(&name);
            }
        }
    } else if cursor.eat("alter schema") {
        let old = cursor.name()?;
        let new = if cursor.eat("rename to") { cursor.name()? } else { return Some(()) };
        for name in store.names_in(&old) {
            rename(store, &name, (new.clone(), name.name.1.clone()));
        }
    }
    Some(())
}

fn create(
    store: &mut Store,
    session: &Session,
    mut cursor: Cursor<'_>,
    is_foreign: bool,
) -> Option<()> {
    let if_not_exists = cursor.eat("if not exists");
    let start = cursor;
    let name = session.in_schema(cursor.path()?, session.schemas().next()?)?;
    let place = cursor.since(start);
    // In another file, it may as well be the table of another database.
    if if_not_exists && store.table(&name).is_some_and(|it| it.place.file == place.file) {
        return Some(());
    }
    let (mut table, mut parent) = (Table { place, is_foreign, ..Table::default() }, None);
    let mut is_whole = true;
    if cursor.eat("partition of") {
        let name = session.existing(store, cursor.path()?)?;
        cursor.list();
        parent = Some((name, partition_values(&mut cursor)?));
    } else if !cursor.at_any(&["as", "with"]) {
        let elements = cursor.list()?;
        for mut element in elements.into_iter().filter(|_| !cursor.at_any(&["as"])) {
            if !element.eat("like") {
                columns::add_element(&mut table, element)?;
            } else if let Some(other) = store.table(&session.existing(store, element.path()?)?) {
                is_whole &= copy_like(&mut table, other, element).is_some();
            } else {
                is_whole = false;
            }
        }
    }
    while is_whole && !cursor.is_done() {
        let start = cursor;
        if cursor.eat("with") {
            columns::set_properties(&mut table, &mut cursor)?;
        } else if cursor.eat_any(&["partition by list", "logical partition by list"]) {
            table.partition_columns = cursor.names()?;
            let kind = if start.at_any(&["logical"]) {
                Partitioning::Logical
            } else {
                Partitioning::Physical
            };
            table.partitioning = kind(cursor.since(start));
        } else if cursor.eat_any(&["server", "options", "tablespace", "using"]) {
            cursor.skip()?;
        } else if cursor.eat_any(&["as", "inherits"]) {
            is_whole = false;
        } else {
            cursor.eat("without oids").then_some(())?;
        }
    }
    if !is_whole {
        store.report(place, store::copied_columns());
    }
    store.create(name, place, is_whole.then_some(table), parent);
    Some(())
}

fn partition_values(cursor: &mut Cursor<'_>) -> Option<Vec<String>> {
    if cursor.eat("default") {
        return Some(Vec::new());
    }
    cursor.eat("for values in").then_some(())?;
    let value = |item: &Cursor<'_>| Some(item.rest.first()?.value()?.into_owned());
    Some(cursor.list()?.iter().filter_map(value).collect())
}

/// Whether LIKE copies the key and the properties is certain only for a bare LIKE, which does not.
fn copy_like(table: &mut Table, other: &Table, options: Cursor<'_>) -> Option<()> {
    (options.is_done() && table.columns.is_empty() && !other.columns.is_empty()).then_some(())?;
    table.columns = other.columns.clone();
    Some(())
}

fn alter(store: &mut Store, session: &Session, mut cursor: Cursor<'_>) -> Option<()> {
    cursor.eat("if exists");
    cursor.eat("only");
    let start = cursor;
    let name = session.existing(store, cursor.path()?)?;
    let place = cursor.since(start);
    if cursor.eat("with") {
        cursor.list()?;
    }
    if cursor.eat("rename to") {
        rename(store, &name, (name.name.0.clone(), cursor.path()?.pop()?));
    } else if cursor.eat("set schema") {
        rename(store, &name, (cursor.name()?, name.name.1.clone()));
    } else if cursor.eat("attach partition") {
        let child = session.existing(store, cursor.path()?)?;
        store.set_parent(&child, Some((name, partition_values(&mut cursor)?)));
    } else if cursor.eat("detach partition") {
        store.set_parent(&session.existing(store, cursor.path()?)?, None);
    } else if let Some(table) = store.table_to_change(&name, place) {
        for action in cursor.items()? {
            alter::apply(table, action)?;
        }
    }
    Some(())
}

fn rename(store: &mut Store, old: &FullName, new: store::TableName) {
    if let Some((table, parent)) = store.remove(old) {
        store.create(FullName { name: new, ..old.clone() }, table.place, Some(table), parent);
    }
}

fn call(store: &mut Store, session: &Session, mut cursor: Cursor<'_>) -> Option<()> {
    cursor.eat_any(&["hologres .", "pg_catalog .", "public ."]);
    let start = cursor;
    if cursor.eat("hg_create_table_like") {
        store.report(start.place(), store::copied_columns());
    } else if cursor.eat_any(&SETTERS) {
        let value = |item: &Cursor<'_>| match item.rest {
            [only] | [only, Token { text: ":", .. }, _, _] => Some(only.value()?.into_owned()),
            _ => None,
        };
        let arguments: Vec<_> = cursor.list()?.iter().map(value).collect::<Option<_>>()?;
        let [table, property, value] = &arguments[..] else { return None };
        let path = name_parts(table).into_iter().map(|part| stored_name(part).into_owned());
        let (name, place) = (session.existing(store, path.collect())?, cursor.since(start));
        if let Some(table) = store.table_to_change(&name, place) {
            columns::set_property(table, property, value, place);
        }
    }
    Some(())
}

impl Session {
    fn schemas(&self) -> impl Iterator<Item = &str> {
        let default = self.search_path.is_empty().then_some(DEFAULT_SCHEMA);
        self.search_path.iter().map(String::as_str).chain(default)
    }

    fn in_schema(&self, mut path: Vec<String>, schema: &str) -> Option<FullName> {
        let table = path.pop()?;
        let schema = path.pop().unwrap_or_else(|| schema.to_owned());
        let database = path.pop().or_else(|| self.database.clone());
        path.is_empty().then_some(FullName { name: (schema, table), database })
    }

    /// The first table of this name along the search path, or else where it would be created.
    fn existing(&self, store: &Store, path: Vec<String>) -> Option<FullName> {
        let names = || self.schemas().filter_map(|schema| self.in_schema(path.clone(), schema));
        names().find(|name| store.contains(name)).or_else(|| names().next())
    }
}
