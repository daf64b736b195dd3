//! Carries out the definitions of a file in their order: CREATE, ALTER, DROP and USE.

use hologres_core::Role;

use super::Shape;
use super::ids::*;
use super::scope::{At, Builder, Relation, Scope, State, ViewDefinition};
use super::types::*;
use crate::names::{FullName, NameKind, Namespace};
use crate::syntax::{Change, CreateTable, Like, Merging, Name, StatementKind, View};
use crate::{File, FileId, Outline};

pub(super) fn add_file<'a>(builder: &mut Builder<'a, '_>, file: &'a File) {
    let links = builder.links;
    let equals = |id: FileId| links.of(id).iter().map(|link| link.files.len()).max().unwrap_or(1);
    let needed = links.of(file.id).iter().flat_map(|link| link.files.iter());
    let count = needed.map(|&id| equals(id)).fold(equals(file.id), usize::max);
    let first = builder.model.jobs.len();
    for job in (first..first + count).map(JobId) {
        let readings = first..first + count;
        builder.model.jobs.push(Job {
            file,
            readings,
            hidden_use: None,
            outline: Outline::default(),
        });
        builder.scopes.push(Scope::new(file));
        for (index, statement) in file.script().statements.iter().enumerate() {
            let at = At { job, statement: index, running: index, is_for_definition: true };
            define(builder, at, &statement.kind);
        }
    }
    builder.first_jobs.insert(file.id, JobId(first));
}

fn define<'a>(builder: &mut Builder<'a, '_>, at: At, statement: &'a StatementKind<'a>) {
    let namespace = builder.scopes[at.job.0].namespace(at.statement);
    match statement {
        StatementKind::CreateTable(table) => create_table(builder, at, table),
        StatementKind::DefineView(view) => define_view(builder, at, view),
        StatementKind::CreateCatalog { name, list } => {
            let object = builder.new_object(at, ObjectKind::Catalog, name, None);
            let list = add_definition(builder, at, object, *list, Base::None);
            builder.model[object].connector = builder.model[list].connector;
            let state = State { list: Some(list), ..State::unseen(object) };
            store(builder, at, FullName::of_catalog(&name.last), state);
        }
        StatementKind::AlterCatalog { name, list } => {
            if let Some(state) = builder.catalog(at, &name.last, name.span) {
                let state = add_layer(builder, at, state, *list);
                store(builder, at, FullName::of_catalog(&name.last), state);
            }
        }
        StatementKind::CopyDatabase { name, list } => {
            let catalog = builder.catalog_of(at, name, 2).map(|state| state.object);
            let object = builder.new_object(at, ObjectKind::Database, name, catalog);
            let base = builder.base(at, State::unseen(object));
            let list = add_definition(builder, at, object, *list, base);
            add_write(builder, at, State { list: Some(list), ..State::unseen(object) });
        }
        StatementKind::Alter { name, change } => alter(builder, at, name, change),
        StatementKind::Drop { name, is_temporary } => {
            let name = namespace.full(name).with_kind(kind_of(*is_temporary));
            builder.scopes[at.job.0].set(name, at.statement, None);
        }
        StatementKind::UseCatalog(name) => {
            enter(builder, at, Namespace { catalog: Some(&name.last), database: None });
        }
        StatementKind::UseDatabase(name) => {
            let catalog = name.qualifiers.last().map(|it| &**it).or(namespace.catalog);
            enter(builder, at, Namespace { catalog, database: Some(&name.last) });
        }
        _ => {}
    }
}

fn kind_of(is_temporary: bool) -> NameKind {
    if is_temporary { NameKind::Temporary } else { NameKind::Stored }
}

fn enter<'a>(builder: &mut Builder<'a, '_>, at: At, namespace: Namespace<'a>) {
    builder.scopes[at.job.0].namespaces.push((at.statement + 1, namespace));
}

fn store<'a>(builder: &mut Builder<'a, '_>, at: At, name: FullName<'a>, state: State) {
    if builder.model[state.object].job == at.job {
        builder.model[state.object].shape = state.shape;
    }
    builder.scopes[at.job.0].set(name, at.statement, Some(Relation::Object(state)));
}

fn define_view<'a>(builder: &mut Builder<'a, '_>, at: At, view: &'a View<'a>) {
    let relation = Relation::View(builder.views.len());
    builder.views.push(ViewDefinition { job: at.job, statement: at.statement, syntax: view });
    let scope = &mut builder.scopes[at.job.0];
    let stored = scope.namespace(at.statement).full(&view.name);
    let temporary = stored.with_kind(NameKind::Temporary);
    // ALTER VIEW does not say whether the view is temporary.
    let is_temporary =
        view.is_temporary || matches!(scope.own(&temporary, at.statement), Some(Relation::View(_)));
    let name = if is_temporary { temporary } else { stored };
    if !view.if_not_exists || scope.own(&name, at.statement).is_none() {
        scope.set(name, at.statement, Some(relation));
    }
}

fn create_table<'a>(builder: &mut Builder<'a, '_>, at: At, table: &'a CreateTable<'a>) {
    let catalog = if table.is_temporary { None } else { builder.catalog_of(at, &table.name, 3) };
    let catalog = catalog.map(|state| state.object);
    let object = builder.new_object(at, ObjectKind::Table, &table.name, catalog);
    let (mut base, mut shape) = match &table.like {
        Some(like) => inherit(builder, at, object, like),
        None => (Base::None, Shape { is_complete: table.columns.is_some(), ..Shape::default() }),
    };
    if let Some(columns) = &table.columns {
        shape.add(at.job, columns);
    }
    if !table.partitioned_by.is_empty() {
        shape.partitioned_by = &table.partitioned_by;
    }
    // A query brings columns along, and may bring a key.
    shape.is_complete &= table.query.is_none();
    let mut state = State { object, list: None, shape: add_shape(builder, shape) };

    // A catalog of another kind stores the table as it is written, and adds nothing.
    let holder = catalog.map(|catalog| builder.model[catalog].connector);
    if base == Base::None && holder.is_some_and(|holder| holder != Connector::Other) {
        base = builder.base(at, state);
    }
    let list = add_definition(builder, at, object, table.list, base);
    for &misplaced in &table.misplaced {
        builder.add_list((at.job, misplaced), None, Some(object), Base::Previous(list));
    }
    if table.query.is_some() {
        add_write(builder, at, State { list: Some(list), ..state });
    }
    if holder == Some(Connector::Hologres) {
        builder.model[list].is_dropped = table.query.is_none();
    } else {
        state.list = Some(list);
    }
    builder.model[object].shape = state.shape;

    let scope = &builder.scopes[at.job.0];
    let name =
        scope.namespace(at.statement).full(&table.name).with_kind(kind_of(table.is_temporary));
    let source = builder.model[at.job].file.source();
    match scope.own(&name, at.statement) {
        Some(Relation::Object(earlier))
            if builder.model[earlier.object].job == at.job
                && source
                    .are_exclusive(builder.model[earlier.object].name_span, table.name.span) =>
        {
            builder.other_branches.insert(object, earlier);
        }
        Some(_) if table.if_not_exists => return,
        _ => {}
    }
    store(builder, at, name, state);
}

fn inherit<'a>(
    builder: &mut Builder<'a, '_>,
    at: At,
    heir: ObjectId,
    like: &'a Like<'a>,
) -> (Base, Shape<'a>) {
    let (_, Relation::Object(parent)) = builder.relation(at, &like.name) else {
        return (Base::Unseen, Shape::default());
    };
    let shape = copyable(builder, parent.shape);
    let shape = builder.model[shape].inherited(like);
    if like.options == Merging::Excluding {
        return (Base::None, shape);
    }
    builder.model[heir].like = Some(parent.object);
    let may_overwrite = like.options != Merging::Including;
    match builder.base(at, parent) {
        Base::Previous(list) => (Base::Like { list, may_overwrite }, shape),
        base => (base, shape),
    }
}

/// The shape, or the unknown one once too many columns have been copied.
fn copyable(builder: &mut Builder<'_, '_>, shape: ShapeId) -> ShapeId {
    let size = builder.model[shape].columns.len() + builder.model[shape].key.len();
    if builder.may_copy(size) { shape } else { ShapeId::UNKNOWN }
}

fn add_shape<'a>(builder: &mut Builder<'a, '_>, shape: Shape<'a>) -> ShapeId {
    builder.model.shapes.push(shape);
    ShapeId(builder.model.shapes.len() - 1)
}

fn add_definition(
    builder: &mut Builder<'_, '_>,
    at: At,
    object: ObjectId,
    list: usize,
    base: Base,
) -> ListId {
    let list = builder.add_list((at.job, list), None, Some(object), base);
    builder.model[object].definition = Some(list);
    builder.model[object].latest = Some(list);
    list
}

/// Records that a statement fills what it creates. Its query, if it has one, is bound later.
fn add_write(builder: &mut Builder<'_, '_>, at: At, State { object, list, shape }: State) {
    let span = builder.model[object].name_span;
    builder.writes.insert((at.job, at.statement), UseId(builder.model.uses.len()));
    let (roles, access) = (Role::Sink.into(), Access::Write { columns: &[], query: None });
    builder.model.uses.push(Use { job: at.job, span, object, roles, list, shape, access });
}

fn alter<'a>(builder: &mut Builder<'a, '_>, at: At, name: &'a Name<'a>, change: &'a Change<'a>) {
    let (name, relation) = builder.relation(at, name);
    match (change, relation) {
        (Change::Rename(new), _) => {
            let scope = &mut builder.scopes[at.job.0];
            scope.set(name.clone(), at.statement, None);
            scope.set(FullName { last: (*new.last).into(), ..name }, at.statement, Some(relation));
        }
        (_, Relation::View(_)) => {}
        // Hologres's own DDL may alter a table that has the name of a shared one.
        (Change::Options(list), Relation::Object(state))
            if builder.model[state.object]
                .definition
                .is_none_or(|it| builder.model[it].job != at.job)
                && !builder.model[at.job].file.script().lists[*list].options.has_quoted_key() => {}
        (Change::Options(list), Relation::Object(state)) => {
            let state = add_layer(builder, at, state, *list);
            store(builder, at, name, state);
        }
        (_, Relation::Object(state)) => {
            let shape = copyable(builder, state.shape);
            let mut shape = builder.model[shape].clone();
            shape.alter(at.job, change);
            let state = State { shape: add_shape(builder, shape), ..state };
            store(builder, at, name, state);
        }
    }
}

/// Lays a SET or a RESET over an object.
fn add_layer(builder: &mut Builder<'_, '_>, at: At, state: State, list: usize) -> State {
    let base = builder.base(at, state);
    let list = builder.add_list((at.job, list), None, Some(state.object), base);
    let model = &mut builder.model;
    if model[state.object].job == at.job {
        model[state.object].latest = Some(list);
    }
    let holder = model[state.object].catalog.map(|catalog| model[catalog].connector);
    model[list].is_dropped = holder == Some(Connector::Hologres);
    State { list: (!model[list].is_dropped).then_some(list), ..state }
}
