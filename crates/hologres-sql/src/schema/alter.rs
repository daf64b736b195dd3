//! Applies one action of an ALTER TABLE to the columns, the key or the properties.

use std::sync::Arc;

use super::address::stored_name;
use super::columns::{add_element, property_name, read_type, set_properties};
use super::lexer::Cursor;
use super::table::Table;

/// The actions that change nothing that a job depends on.
const HARMLESS: [&str; 12] = [
    "owner to",
    "drop partition",
    "partition",
    "enable",
    "disable",
    "force",
    "no force",
    "replica identity",
    "validate",
    "rename constraint",
    "set tablespace",
    "cluster on",
];

pub(super) fn apply(table: &mut Table, mut cursor: Cursor<'_>) -> Option<()> {
    if cursor.eat_any(&HARMLESS) {
        Some(())
    } else if cursor.eat_any(&["add column", "add"]) {
        let is_kept =
            cursor.eat("if not exists") && table.columns.contains_key(&{ cursor }.name()?);
        if is_kept { Some(()) } else { add_element(table, cursor) }
    } else if cursor.eat("drop constraint") {
        cursor.eat("if exists");
        // Under any other name, it may or may not be the key.
        (table.key, table.key_place) = (Vec::new(), None);
        cursor.name()?.ends_with("_pkey").then_some(())
    } else if cursor.eat_any(&["drop column", "drop"]) {
        cursor.eat("if exists");
        let name = cursor.name()?;
        Arc::make_mut(&mut table.columns).remove(&name);
        cursor.eat_any(&["cascade", "restrict"]);
        (cursor.is_done() && !table.key.contains(&name)).then_some(())
    } else if cursor.eat_any(&["rename column", "rename"]) {
        let (old, _, new) = (cursor.name()?, cursor.eat("to").then_some(())?, cursor.name()?);
        rename_column(table, &old, new)
    } else if cursor.eat_any(&["alter column", "alter"]) {
        alter_column(table, cursor)
    } else if cursor.eat("reset") {
        for mut item in cursor.list()? {
            table.properties.remove(&property_name(&mut item)?);
        }
        Some(())
    } else {
        cursor.eat("set").then_some(())?;
        set_properties(table, &mut cursor).filter(|()| cursor.is_done())
    }
}

fn rename_column(table: &mut Table, old: &str, new: String) -> Option<()> {
    for name in table.key.iter_mut().chain(&mut table.partition_columns).filter(|it| *it == old) {
        name.clone_from(&new);
    }
    if let Some(names) = table.properties.get_mut("distribution_key").map(|it| &mut it.value) {
        let renamed = |name: &str| match stored_name(name.trim()) == old {
            true => format!("\"{new}\""),
            false => name.to_owned(),
        };
        *names = names.split(',').map(renamed).collect::<Vec<_>>().join(",");
    }
    let columns = Arc::make_mut(&mut table.columns);
    let column = columns.remove(old)?;
    columns.insert(new, column);
    Some(())
}

fn alter_column(table: &mut Table, mut cursor: Cursor<'_>) -> Option<()> {
    let start = cursor;
    let column = Arc::make_mut(&mut table.columns).get_mut(&cursor.name()?)?;
    if cursor.eat_any(&["type", "set data type"]) {
        column.data_type = read_type(&mut cursor)?;
        column.place = cursor.since(start);
    } else if cursor.eat_any(&["drop default", "set default null", "drop identity"]) {
        column.has_default = false;
    } else if cursor.eat_any(&["set default", "add generated"]) {
        column.has_default = true;
    } else if cursor.eat("set not null") {
        column.is_not_null = true;
    } else if cursor.eat("drop not null") {
        column.is_not_null = false;
    } else {
        cursor.eat_any(&["set", "reset"]).then_some(())?;
    }
    Some(())
}
