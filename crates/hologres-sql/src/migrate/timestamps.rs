//! Warns of the timestamps that may shift, as VVR 11 cannot convert them the legacy way.

use std::collections::BTreeMap;

use hologres_core::Arg;

use super::layer::Layer;
use super::survey::{Root, Usages};
use super::{Action, Note, Runtime};
use crate::model::{HologresUse, Model, ObjectId, ObjectKind, Shape};
use crate::schema::{self, Scalar, Table};
use crate::syntax::LayerKind;

hologres_core::messages! {
    "message.migrate_timestamps":
    may_shift() = "timestamps may shift by hours: VVR 8 converted them in the JVM's time zone, and VVR 11 uses `table.local-time-zone`";
    if_zoned() = "this touches `timestamptz` columns of Hologres and `TIMESTAMP_LTZ` columns of Flink; set both zones alike and compare a few rows, or let `--schema` tell which tables have such columns";
    columns(names) = "this touches the {names|column|columns} {names}; set both zones alike and compare a few rows";
}

pub(super) fn warnings(model: &Model<'_>, uses: &[HologresUse<'_>], usages: &Usages) -> Vec<Note> {
    let (key, word) = model.catalog.migration.zoned_timestamps;
    let mut is_legacy = vec![false; model.lists.len()];
    for (id, usage) in usages.iter() {
        let layer = Layer::new(model, id, usage, Runtime::Vvr8);
        is_legacy[id.0] = match layer.certain.old_word(key) {
            Some(found) => found == word,
            None => usage.root != Root::Unseen || layer.old(key).is_some(),
        };
    }
    let mut doubts: BTreeMap<ObjectId, Doubt<'_>> = BTreeMap::new();
    for (HologresUse { id, .. }, table) in uses.iter().zip(schema::matches(model, uses)) {
        let at = &model[*id];
        if at.list.is_some_and(|list| is_legacy[list.0]) {
            let doubt = doubt(&model[at.shape], table);
            // Without its columns, a table of a catalog is one of many that the catalog stands for.
            let catalog = model[at.object].catalog.filter(|&it| model[it].definition.is_some());
            let is_one_of_many = doubt.columns.is_empty() && model[at.object].definition.is_none();
            let known =
                doubts.entry(catalog.filter(|_| is_one_of_many).unwrap_or(at.object)).or_default();
            known.columns.extend(doubt.columns);
            known.is_open |= doubt.is_open;
        }
    }
    for (id, usage) in usages.iter().filter(|(id, _)| is_legacy[id.0]) {
        let list = &model[id];
        let Some(object) = list.object.filter(|_| list.kind != LayerKind::Reset) else { continue };
        // A catalog also serves tables that no file names, unless a schema shows those in use.
        let has_schema = model[list.job].file.settings.schema.is_some();
        let is_open_catalog = model[object].kind == ObjectKind::Catalog && !has_schema;
        if is_open_catalog || !(usage.is_used || usage.pinned.is_unknown()) {
            doubts.entry(object).or_insert_with(|| doubt(&model[model[object].shape], None));
        }
    }
    doubts.into_iter().filter_map(|(object, doubt)| doubt.note(model, object)).collect()
}

/// Which timestamps of a table are converted between zones.
#[derive(Default)]
struct Doubt<'a> {
    /// The columns that are known to be.
    columns: Vec<&'a str>,
    /// Whether others may be.
    is_open: bool,
}

fn doubt<'a>(shape: &Shape<'a>, table: Option<&'a Table>) -> Doubt<'a> {
    let mut doubt = Doubt { columns: Vec::new(), is_open: !shape.is_complete && table.is_none() };
    let is_zoned = |it: &schema::Column| it.data_type.scalar == Scalar::Timestamptz;
    for column in shape.physical_columns() {
        let written = column.syntax.definition.to_ascii_uppercase();
        let stored = table.and_then(|it| it.columns.get(column.name)).map(is_zoned);
        if !written.contains("TIMESTAMP") {
            continue;
        } else if stored == Some(true) || written.contains("_LTZ") || written.contains("LOCAL") {
            doubt.columns.push(column.name);
        } else {
            doubt.is_open |= stored.is_none();
        }
    }
    if let Some(table) = table.filter(|_| !shape.is_complete) {
        doubt.columns.extend(table.columns.iter().filter(|it| is_zoned(it.1)).map(|it| &**it.0));
    }
    doubt
}

impl Doubt<'_> {
    fn note(mut self, model: &Model<'_>, object: ObjectId) -> Option<Note> {
        self.columns.sort_unstable();
        self.columns.dedup();
        let reason = match self.is_open {
            true => if_zoned(),
            false if self.columns.is_empty() => return None,
            false => columns(Arg::all_of(&self.columns)),
        };
        Some(Note::on_object(Action::Warning, model, object, may_shift()).because(reason))
    }
}
