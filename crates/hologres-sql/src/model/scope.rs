//! What each name means at each statement of each job, while the model is being built.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hologres_core::{Catalog, Roles};

use super::ids::*;
use super::types::*;
use super::{Shape, connector, layers};
use crate::links::Offer;
use crate::mask::{STARS, harmless_name};
use crate::names::{FullName, NameKind, Namespace};
use crate::source::is_computed;
use crate::syntax::{LayerKind, Name, View};
use crate::{File, FileId, Links, Outline, Span};

pub(super) struct Builder<'a, 'l> {
    pub(super) model: Model<'a>,
    pub(super) links: &'l Links,
    /// One for each job whose definitions have been read, or are being read.
    pub(super) scopes: Vec<Scope<'a>>,
    pub(super) views: Vec<ViewDefinition<'a>>,
    /// The first reading of each file.
    pub(super) first_jobs: BTreeMap<FileId, JobId>,
    /// The use of each table that a statement creates and fills.
    pub(super) writes: BTreeMap<(JobId, usize), UseId>,
    /// For a table that a template defines in several branches, its definition in the one before.
    pub(super) other_branches: BTreeMap<ObjectId, State>,
    /// How much more may be copied from one table or view to another. It starts at a multiple of
    /// the text's length, which keeps the model linear in that.
    allowance: usize,
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    /// What each of the job's own names means, and from which statement on.
    names: BTreeMap<FullName<'a>, Vec<(usize, Option<Relation>)>>,
    /// What the names that it does not define mean, and whether a definition needs them.
    outside: BTreeMap<FullName<'a>, (Relation, bool)>,
    /// Each USE, and from which statement on it holds.
    pub(super) namespaces: Vec<(usize, Namespace<'a>)>,
    /// The statements that give a known name another meaning.
    changes: Vec<usize>,
    /// Whether each list of the script is in the model.
    pub(super) has_list: Vec<bool>,
    has_query: bool,
}

/// What a name stands for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Relation {
    Object(State),
    /// An index into the builder's views.
    View(usize),
}

/// A table or a catalog at one point of a job.
#[derive(Debug, Clone, Copy)]
pub(super) struct State {
    pub(super) object: ObjectId,
    /// The top layer of the options that it has stored.
    pub(super) list: Option<ListId>,
    pub(super) shape: ShapeId,
}

impl State {
    /// An object whose options and columns are not in sight.
    pub(super) fn unseen(object: ObjectId) -> Self {
        Self { object, list: None, shape: ShapeId::UNKNOWN }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ViewDefinition<'a> {
    pub(super) job: JobId,
    pub(super) statement: usize,
    pub(super) syntax: &'a View<'a>,
}

/// Where a name is looked up.
#[derive(Clone, Copy)]
pub(super) struct At {
    pub(super) job: JobId,
    /// The statement that has the name, whose current catalog and database complete it.
    pub(super) statement: usize,
    /// The statement that runs. For a name in a view, that is the one which reads the view.
    pub(super) running: usize,
    pub(super) is_for_definition: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(file: &File) -> Self {
        let script = file.script();
        let has_list = vec![false; script.lists.len()];
        Self { has_list, has_query: script.has_query(), ..Self::default() }
    }

    pub(super) fn namespace(&self, statement: usize) -> Namespace<'a> {
        latest(&self.namespaces, statement).unwrap_or_default()
    }

    /// How many times names have changed their meaning before a statement.
    pub(super) fn changes_before(&self, statement: usize) -> usize {
        self.changes.partition_point(|&change| change < statement)
    }

    pub(super) fn own(&self, name: &FullName<'a>, statement: usize) -> Option<Relation> {
        latest(self.names.get(name)?, statement)?
    }

    /// Gives `name` a meaning, or none, from the statement after this one on.
    pub(super) fn set(&mut self, name: FullName<'a>, statement: usize, to: Option<Relation>) {
        let is_outside = self.outside.contains_key(&name);
        let meanings = self.names.entry(name).or_default();
        if is_outside || !meanings.is_empty() {
            self.changes.push(statement);
        }
        meanings.push((statement + 1, to));
    }

    /// The definitions that other files can use, with the names by which they do.
    fn shared(&self) -> impl Iterator<Item = (FullName<'a>, Relation)> {
        let current = self.namespace(usize::MAX);
        self.names.iter().flat_map(move |(name, meanings)| {
            let is_shared = name.kind != NameKind::Temporary || !self.has_query;
            let relation = meanings.last().and_then(|meaning| meaning.1).filter(|_| is_shared);
            let name = match name.kind {
                NameKind::Temporary => name.with_kind(NameKind::Stored),
                _ => name.clone(),
            };
            let short = self.without_namespace(&name, current);
            [Some(name), short].into_iter().filter_map(move |name| name.zip(relation))
        })
    }

    /// A job starts where its file of definitions left off, so a bare name finds what is there.
    fn without_namespace(
        &self,
        name: &FullName<'a>,
        current: Namespace<'_>,
    ) -> Option<FullName<'a>> {
        let is_current = (name.catalog.as_deref(), name.database.as_deref())
            == (current.catalog, current.database);
        (is_current && !self.has_query && current != Namespace::default()).then(|| FullName {
            catalog: None,
            database: None,
            ..name.clone()
        })
    }

    fn find_shared(&self, name: &FullName<'a>) -> Option<Relation> {
        let current = self.namespace(usize::MAX);
        let (catalog, database) = (current.catalog.map(Cow::from), current.database.map(Cow::from));
        let find = |name: &FullName<'a>| {
            let may_be_temporary = name.kind == NameKind::Stored && !self.has_query;
            let temporary = may_be_temporary.then(|| name.with_kind(NameKind::Temporary));
            temporary.and_then(|it| self.own(&it, usize::MAX)).or(self.own(name, usize::MAX))
        };
        find(name).or_else(|| find(&FullName { catalog, database, ..name.clone() }))
    }
}

fn latest<T: Copy>(versions: &[(usize, T)], statement: usize) -> Option<T> {
    let known = versions.partition_point(|&(from, _)| from <= statement);
    versions[..known].last().map(|&(_, version)| version)
}

impl<'a, 'l> Builder<'a, 'l> {
    pub(super) fn new(catalog: &'a Catalog, files: &[&'a File], links: &'l Links) -> Self {
        let model = Model {
            catalog,
            jobs: Vec::with_capacity(files.len()),
            objects: Vec::new(),
            lists: Vec::new(),
            shapes: vec![Shape::default()],
            uses: Vec::new(),
            queries: Vec::new(),
        };
        let allowance = files.iter().map(|file| file.sql().len()).sum::<usize>() + 1_000_000;
        let (scopes, views, first_jobs, writes, other_branches) = Default::default();
        Self { model, links, scopes, views, first_jobs, writes, other_branches, allowance }
    }

    /// Takes `amount` from the allowance, and tells whether there was that much.
    pub(super) fn may_copy(&mut self, amount: usize) -> bool {
        self.allowance = self.allowance.saturating_sub(amount);
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.allowance == 0
    }

    /// What the name of a table or view stands for, and its full name. One that no file in sight
    /// defines is a table.
    pub(super) fn relation(&mut self, at: At, name: &'a Name<'a>) -> (FullName<'a>, Relation) {
        let scope = &self.scopes[at.job.0];
        let stored = scope.namespace(at.statement).full(name);
        for full in [stored.with_kind(NameKind::Temporary), stored.clone()] {
            if let Some(relation) = scope.own(&full, at.running) {
                return (full, relation);
            }
        }
        let relation = self.outside(at, &stored, |builder| {
            let catalog = builder.catalog_of(at, name, 3).map(|state| state.object);
            builder.new_object(at, ObjectKind::Table, name, catalog)
        });
        (stored, relation)
    }

    /// The catalog of a name that has `full_length` parts when written in full.
    pub(super) fn catalog_of(
        &mut self,
        at: At,
        name: &'a Name<'a>,
        full_length: usize,
    ) -> Option<State> {
        let catalog =
            self.scopes[at.job.0].namespace(at.statement).catalog_of(name, full_length)?;
        self.catalog(at, catalog, name.span)
    }

    pub(super) fn catalog(&mut self, at: At, name: &'a str, span: Span) -> Option<State> {
        let full = FullName::of_catalog(name);
        let relation = self.scopes[at.job.0].own(&full, at.running).unwrap_or_else(|| {
            self.outside(at, &full, |builder| {
                builder.push_object(
                    at.job,
                    ObjectKind::Catalog,
                    (name.into(), span),
                    (None, name),
                    None,
                )
            })
        });
        if let Relation::Object(state) = relation { Some(state) } else { None }
    }

    fn outside(
        &mut self,
        at: At,
        name: &FullName<'a>,
        undefined: impl FnOnce(&mut Self) -> ObjectId,
    ) -> Relation {
        if let Some(&(relation, _)) = self.scopes[at.job.0].outside.get(name) {
            return relation;
        }
        let relation = self
            .import(at.job, name)
            .unwrap_or_else(|| Relation::Object(State::unseen(undefined(self))));
        self.scopes[at.job.0].outside.insert(name.clone(), (relation, at.is_for_definition));
        relation
    }

    fn import(&self, job: JobId, name: &FullName<'a>) -> Option<Relation> {
        let link = self.links.find(self.model[job].file.id, name)?;
        let reading = job.0 - self.model[job].readings.start;
        let first = *self.first_jobs.get(&link.files[reading % link.files.len()])?;
        let owner = first.0 + reading % self.model[first].readings.len();
        self.scopes.get(owner)?.find_shared(name)
    }

    pub(super) fn new_object(
        &mut self,
        at: At,
        kind: ObjectKind,
        name: &'a Name<'a>,
        catalog: Option<ObjectId>,
    ) -> ObjectId {
        let current = self.scopes[at.job.0].namespace(at.statement).database;
        let database = name.qualifiers.last().map(|it| &**it).or(current);
        self.push_object(at.job, kind, (name.joined(), name.span), (database, &name.last), catalog)
    }

    fn push_object(
        &mut self,
        job: JobId,
        kind: ObjectKind,
        (name, name_span): (Cow<'a, str>, Span),
        path: (Option<&'a str>, &'a str),
        catalog: Option<ObjectId>,
    ) -> ObjectId {
        // To Flink, what stands in any other quotes than backticks is no name.
        let written = &self.model[job].file.sql()[name_span.range()];
        let name = if written.contains(['"', '“', '”', '‘', '’', '＂', '＇']) {
            STARS.into()
        } else {
            name
        };
        let id = ObjectId(self.model.objects.len());
        self.model.objects.push(Object {
            kind,
            name: harmless_name(name),
            job,
            name_span,
            definition: None,
            latest: None,
            shape: ShapeId::UNKNOWN,
            connector: Connector::Unknown,
            catalog,
            path,
            is_shared: false,
            like: None,
            roles: Roles::UNKNOWN,
            has_hidden_uses: false,
        });
        self.model[id].connector = connector::by_catalog(&self.model, id);
        id
    }

    /// What a further list of a table is laid over.
    pub(super) fn base(&mut self, at: At, state: State) -> Base {
        match (state.list, self.model[state.object].catalog) {
            (Some(list), _) => Base::Previous(list),
            (None, None) => Base::Unseen,
            (None, Some(catalog)) => {
                let Object { path: (_, name), name_span, .. } = self.model[catalog];
                let defaults = self.catalog(at, name, name_span).and_then(|state| state.list);
                let is_ours = |&list: &ListId| self.model[list].connector == Connector::Hologres;
                defaults.filter(is_ours).map_or(Base::Unseen, Base::Catalog)
            }
        }
    }

    /// Brings a list of the job's script into the model, as `kind` if that is given.
    pub(super) fn add_list(
        &mut self,
        (job, index): (JobId, usize),
        kind: Option<LayerKind>,
        object: Option<ObjectId>,
        base: Base,
    ) -> ListId {
        let written = &self.model[job].file.script().lists[index];
        self.scopes[job.0].has_list[index] = true;
        let layer = (job, kind.unwrap_or(written.kind), &written.options);
        layers::push(&mut self.model, layer, object, base)
    }

    pub(super) fn finish(mut self) -> Model<'a> {
        for job in (0..self.scopes.len()).map(JobId) {
            for index in 0..self.scopes[job.0].has_list.len() {
                if !self.scopes[job.0].has_list[index] {
                    self.add_list((job, index), None, None, Base::Unseen);
                }
            }
            for (_, relation) in self.scopes[job.0].shared() {
                if let Relation::Object(State { object, .. }) = relation {
                    self.model[object].is_shared = true;
                }
            }
        }
        for object in &mut self.model.objects {
            let job = &self.model.jobs[object.job.0];
            object.has_hidden_uses = job.hidden_use.is_some()
                || (object.is_shared && self.links.has_hidden_users(job.file.id));
        }
        if let [job] = &self.model.jobs[..]
            && !job.file.source().is_fragment()
        {
            self.model.jobs[0].outline = self.outline(JobId(0));
        }
        self.model
    }

    fn outline(&self, job: JobId) -> Outline {
        let scope = &self.scopes[job.0];
        let mut shares = Vec::new();
        for (name, relation) in scope.shared() {
            let offer = match relation {
                Relation::View(_) => Offer::Defined,
                Relation::Object(state) => {
                    match self.model[state.object].definition.map(|it| &self.model[it]) {
                        Some(list) if list.base == Base::None && !list.options.has_quoted_key() => {
                            Offer::Bare
                        }
                        Some(_) => Offer::Defined,
                        None if state.list.is_some() && !scope.has_query => Offer::Altered,
                        None => continue,
                    }
                }
            };
            shares.push((name.to_owned(), offer));
        }
        shares.sort_unstable();
        shares.dedup_by(|a, b| a.0 == b.0);
        let outside = scope.outside.iter().filter(|(name, _)| !is_computed(&name.last));
        let needs = outside.map(|(name, &(_, by_definition))| (name.to_owned(), by_definition));
        let runs_queries = scope.has_query || self.views.iter().any(|view| view.job == job);
        let has_hidden_uses = runs_queries && self.model[job].hidden_use.is_some();
        Outline { shares, needs: needs.collect(), has_hidden_uses }
    }
}
