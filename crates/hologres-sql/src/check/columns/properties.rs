//! Judges the table properties that name columns, where a catalog creates or alters a table.

use std::collections::BTreeSet;

use hologres_core::{Lint, Severity, has_variable};

use super::subject::{listed_from, suggest};
use crate::check::reporter::{Reporter, in_entry};
use crate::check::samples::catalog;
use crate::model::{Connector, EntryId, Model, ObjectId, ObjectKind, Resolved, is_placeholder};
use crate::schema;
use crate::syntax::LayerKind;

const DISTRIBUTION_KEY: &str = "distribution_key";
const NAMING_COLUMNS: [&str; 6] = [
    DISTRIBUTION_KEY,
    "clustering_key",
    "event_time_column",
    "segment_key",
    "bitmap_columns",
    "dictionary_encoding_columns",
];

pub(super) static TABLE_PROPERTY_COLUMN: Lint = Lint {
    name: "table-property-column",
    severity: Severity::Warning,
    sentence: "A table property names a column that the table lacks, or distributes by one outside the primary key.",
    why: "Hologres refuses the property, so the catalog cannot create or alter the table",
    sources: &["catalogs", "hologres"],
    bad: concat!(
        catalog!(""),
        "CREATE TABLE wh.shop.orders (id BIGINT) WITH ('table_property.distribution_key' = 'order_id');"
    ),
    good: concat!(
        catalog!(""),
        "CREATE TABLE wh.shop.orders (id BIGINT) WITH ('table_property.distribution_key' = 'id');"
    ),
    schema: "",
};

hologres_core::messages! {
    "message.properties":
    no_column(key, columns) = "`{key}` names {columns}, and the table has no such {columns|column|columns}";
    name_columns() = "name physical columns of this table, with commas between them";
    outside_key(columns) = "the table is distributed by {columns}, which {columns|is|are} not part of its primary key";
    within_key() = "distribute it by some or all columns of the primary key";
}

pub(super) fn check(model: &Model<'_>, reporter: &mut Reporter<'_>) {
    for id in model.list_ids() {
        let list = &model[id];
        let is_stored =
            list.is_in_catalog && matches!(list.kind, LayerKind::Create | LayerKind::Set);
        let is_table = |&it: &ObjectId| {
            model[it].kind == ObjectKind::Table && list.connector != Connector::Other
        };
        if let Some(object) = list.object.filter(|it| is_stored && is_table(it)) {
            for index in 0..list.options.entries.len() {
                check_entry(model, object, EntryId { list: id, index }, reporter);
            }
        }
    }
}

fn check_entry(
    model: &Model<'_>,
    object: ObjectId,
    id: EntryId,
    reporter: &mut Reporter<'_>,
) -> Option<()> {
    let (entry, shape) = (model.entry(id), &model[model[object].shape]);
    let (key, value) = (&*entry.key.text, &*entry.value.text);
    let property = key.strip_prefix("table_property.").filter(|it| NAMING_COLUMNS.contains(it))?;
    (!has_variable(value) && !is_placeholder(model.catalog, key, value)).then_some(())?;

    let mut columns: Vec<_> = shape.physical_columns().map(|column| column.name).collect();
    let mut cause = None;
    if !shape.is_complete {
        (model[id.list].kind == LayerKind::Set).then_some(())?;
        let table =
            schema::table_of(model, object, &Resolved::of_object(model, object).in_effect())?;
        columns.extend(table.columns.keys().map(String::as_str));
        cause = Some(table.place);
    }
    let outside = |known: &[&str]| {
        let known: BTreeSet<_> = known.iter().map(|name| name.to_ascii_lowercase()).collect();
        schema::column_list(value)
            .filter(|it| !known.contains(&it.to_ascii_lowercase()))
            .collect::<Vec<_>>()
    };
    let (unknown, off_key) = (outside(&columns), outside(&shape.key));
    let (message, help) = if let Some(first) = unknown.first() {
        let help = suggest(first, columns.into_iter()).unwrap_or_else(name_columns);
        (no_column(key, listed_from(model.catalog, key, &unknown)), help)
    } else {
        (property == DISTRIBUTION_KEY && !shape.key.is_empty() && !off_key.is_empty())
            .then_some(())?;
        (outside_key(listed_from(model.catalog, key, &off_key)), within_key())
    };
    let mut diagnostic = in_entry(model, &TABLE_PROPERTY_COLUMN, id, entry.value.span, message);
    diagnostic.related = cause;
    reporter.add(model[id.list].job, diagnostic.help(help));
    Some(())
}
