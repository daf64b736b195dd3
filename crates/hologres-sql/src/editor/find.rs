//! Finds the option or the table at an offset.

use crate::model::{Connector, JobId, Model, ObjectId, UseId};
use crate::syntax::{Change, Entry, Name, StatementKind};
use crate::{File, Place, Span};

/// Something that the model knows, with where it is named.
pub(super) enum Found<'a> {
    Key(&'a Entry<'a>),
    Value(&'a Entry<'a>),
    Use(UseId),
    Object(ObjectId, Span),
}

/// Where the table at `offset` is defined. For a table that only a catalog holds, that is the catalog.
pub fn definition(model: &Model<'_>, file: &File, offset: usize) -> Option<Place> {
    let object = match at(model, file, offset).filter(|_| has_hologres(model, file))? {
        Found::Use(id) => &model[model[id].object],
        Found::Object(id, _) => &model[id],
        Found::Key(_) | Found::Value(_) => return None,
    };
    let mut candidates = [object].into_iter().chain(object.catalog.map(|id| &model[id]));
    let defined = candidates.find(|object| object.definition.is_some())?;
    Some(model.place(defined.job, defined.name_span))
}

/// Whether the file has options for Hologres, or uses a table there.
pub(super) fn has_hologres(model: &Model<'_>, file: &File) -> bool {
    let is_here = |job: JobId| model[job].file.id == file.id;
    model.lists.iter().any(|list| is_here(list.job) && list.is_ours)
        || (model.uses.iter().filter(|at| is_here(at.job)))
            .any(|at| model.connector_at(at) == Connector::Hologres)
}

/// Only options for Hologres are found, but tables of any connector.
pub(super) fn at<'a>(model: &Model<'a>, file: &File, offset: usize) -> Option<Found<'a>> {
    let offset = file.source().to_sql(offset)?;
    let is_here = |job: JobId| model[job].file.id == file.id;
    // The cursor is often right after a word.
    let holds = |span: Span| span.start <= offset && offset <= span.end;

    let ours = model.lists.iter().filter(|list| is_here(list.job) && list.is_ours);
    for entry in ours.flat_map(|list| &list.options.entries) {
        if holds(entry.key.span) {
            return Some(Found::Key(entry));
        } else if holds(entry.value.span) {
            return Some(Found::Value(entry));
        }
    }
    let (script, statement) = (file.script(), file.script().statement_at(offset)?);
    let object_with = |index: usize| {
        let is_it = |options| std::ptr::eq(options, &script.lists[index].options);
        model.lists.iter().find(|list| is_it(list.options))?.object
    };
    let named = |name: &Name<'_>, id: Option<ObjectId>| {
        Some(Found::Object(id.filter(|_| holds(name.span))?, name.span))
    };
    let in_statement = match &statement.kind {
        StatementKind::CreateTable(table) => {
            let id = object_with(table.list);
            named(&table.name, id).or_else(|| named(&table.like.as_ref()?.name, model[id?].like))
        }
        StatementKind::CreateCatalog { name, list }
        | StatementKind::AlterCatalog { name, list }
        | StatementKind::CopyDatabase { name, list } => named(name, object_with(*list)),
        StatementKind::Alter { name, change } => match **change {
            Change::Options(list) => named(name, object_with(list)),
            _ => None,
        },
        _ => None,
    };
    let used = model.uses.iter().position(|at| is_here(at.job) && holds(at.span));
    in_statement.or(used.map(|index| Found::Use(UseId(index))))
}
