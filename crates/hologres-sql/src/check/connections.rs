//! Counts the connections of a job, and finds pools whose tables disagree about their size.

use std::collections::{BTreeMap, BTreeSet};

use hologres_core::{
    Arg, InEffect, Lint, Message, Parsed, Role, Setting, Severity, Template, Version,
};

use super::columns::lookups::{is_lightweight, joins_of, key_of};
use super::columns::subject::{self, Subject, listed, listed_from};
use super::reporter::Reporter;
use super::samples::table;
use crate::model::{Access, HologresUse, JobId, Model, QueryId, Rows, UseId};
use crate::syntax::{Body, StatementKind};

pub(super) const LINTS: &[&Lint] = &[&POOL_SIZES];

const POOL_NAME: &str = "connection.pool.name";
const POOL_SIZE: &str = "connection.pool.size";
/// Tables share a pool only if they agree on all of these.
const POOL_SETTINGS: [&str; 5] =
    ["endpoint", "dbname", "username", "password", "connection.ssl.mode"];
/// Before this version, a table without a pool's name had a pool of its own.
const SHARED_SINCE: Version = Version::new(8, 0, 4);

macro_rules! two_sinks {
    ($second:literal) => {
        concat!(
            table!("orders", "id BIGINT", ", 'connection.pool.size' = '2'"),
            table!("refunds", "id BIGINT", $second),
            "BEGIN STATEMENT SET;\nINSERT INTO orders VALUES (1);\nINSERT INTO refunds VALUES (1);\nEND;"
        )
    };
}

static POOL_SIZES: Lint = Lint {
    name: "pool-sizes",
    severity: Severity::Error,
    sentence: "Two tables of a job share a connection pool and give it different sizes.",
    why: "VVR 11 takes the largest size for all of them, and VVR 8 needs the sizes to agree",
    sources: &["pages", "v8"],
    bad: two_sinks!(", 'connection.pool.size' = '8'"),
    good: two_sinks!(", 'connection.pool.size' = '8', 'connection.pool.name' = 'refunds'"),
    schema: "",
};

hologres_core::messages! {
    "message.connections":
    two_sizes(size, other, largest) = "this asks for {size} {size|connection|connections} in a pool that {other} shares and sizes at {largest}";
    agree_or_part(key) = "write one size for both, or give each a pool of its own with `{key}`";
    exactly(count) = "Each parallel task opens {count} {count|connection|connections} to Hologres.";
    between(least, most) = "Each parallel task opens {least} to {most} connections to Hologres.";
    at_least(count) = "Each parallel task opens at least {count} {count|connection|connections} to Hologres.";
    pool(name, size, tables) = "The pool {name} has {size} {size|connection|connections}, for {tables}.";
    pool_unless_lightweight(name, size, tables) = "The pool {name} has {size} {size|connection|connections}, for {tables}; after Hologres 3.0.28 they are lightweight and do not count.";
    not_counted(tables) = "Some connections of {tables} are not counted, as the options that decide them are out of sight.";
    lightweight(tables) = "{tables} {tables|uses|use} lightweight connections, which do not count.";
    scanning(tables) = "{tables} {tables|takes one connection|take one connection each} to read the whole table.";
    streaming(tables) = "{tables} {tables|reads|read} only the binlog, which takes no connection.";
    copying(tables) = "{tables} {tables|takes one connection|take one connection each} for COPY.";
    scans(tables) = "{tables} {tables|is|are} not joined on exactly the primary key, so each lookup is a scan.";
}

pub(super) fn templates() -> Vec<Template> {
    MESSAGES.to_vec()
}

/// How one use of a table connects.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Way<'m> {
    Pool(Pool<'m>),
    Scan,
    Copy,
    Binlog,
    Lightweight,
    Unknown,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pool<'m> {
    name: &'m str,
    settings: [Option<&'m str>; POOL_SETTINGS.len()],
    is_lightweight: Option<bool>,
    /// The one use that has it, if it is not shared.
    owner: Option<UseId>,
}

/// Says how many connections a job opens for each parallel task and why, and which of its lookups
/// scan. `uses` are those that the job runs.
pub fn describe<'a>(model: &Model<'a>, uses: &[HologresUse<'a>]) -> Vec<Message> {
    let subjects = subject::all(model, uses, &[]);
    let mut ways: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for subject in &subjects {
        ways.entry(way_of(subject).unwrap_or(Way::Unknown)).or_default().push(subject);
    }
    let (mut least, mut most, mut is_open, mut lines) = (0_usize, 0_usize, false, Vec::new());
    for (way, members) in &ways {
        let tables = names_of(members);
        let (certain, possible, line) = match way {
            Way::Pool(it) => {
                let size = members.iter().filter_map(|it| size_of(it.options)).max().unwrap_or(0);
                let name = listed_from(model.catalog, POOL_NAME, &[it.name]);
                match it.is_lightweight {
                    Some(_) => (size, size, pool(name, size, tables)),
                    None => (0, size, pool_unless_lightweight(name, size, tables)),
                }
            }
            Way::Scan => (members.len(), members.len(), scanning(tables)),
            Way::Copy => (members.len(), members.len(), copying(tables)),
            Way::Binlog => (0, 0, streaming(tables)),
            Way::Lightweight => (0, 0, lightweight(tables)),
            Way::Unknown => (0, 0, not_counted(tables)),
        };
        (least, most) = (least.saturating_add(certain), most.saturating_add(possible));
        is_open |= *way == Way::Unknown;
        lines.push(line);
    }
    let joins = joins_of(model, subjects.iter().filter(|it| it.is(Role::Lookup)));
    let off_key = joins.iter().filter(|(it, join)| key_of(it).is_some_and(|key| !join.is_on(&key)));
    let off_key: Vec<_> = off_key.map(|&(subject, _)| subject).collect();
    lines.extend((!off_key.is_empty()).then(|| scans(names_of(&off_key))));
    let total = match (is_open, least == most) {
        (true, _) => (least > 0).then(|| at_least(least)),
        (false, true) => (!uses.is_empty()).then(|| exactly(most)),
        (false, false) => Some(between(least, most)),
    };
    total.into_iter().chain(lines).collect()
}

fn names_of(subjects: &[&Subject<'_>]) -> Arg {
    let mut seen = BTreeSet::new();
    let distinct = subjects.iter().filter(|it| seen.insert(it.at.object));
    listed(&distinct.map(|it| &it.model[it.at.object].name).collect::<Vec<_>>())
}

fn way_of<'m>(subject: &Subject<'m>) -> Option<Way<'m>> {
    let options = subject.options;
    if subject.is(Role::Source) {
        let scans = options.word("source.binlog")? == "false"
            || options.word("source.binlog.startup-mode")? == "INITIAL";
        return Some(if scans { Way::Scan } else { Way::Binlog });
    }
    if subject.is(Role::Sink) && options.word("sink.write-mode")?.starts_with("COPY") {
        return Some(Way::Copy);
    }
    match is_lightweight(options) {
        Some(true) => Some(Way::Lightweight),
        _ => pool_of(subject).map(Way::Pool),
    }
}

fn pool_of<'m>(subject: &Subject<'m>) -> Option<Pool<'m>> {
    let options = subject.options;
    let inserts = || options.word("sink.write-mode").is_some_and(|it| !it.starts_with("COPY"));
    let is_known = size_of(options).is_some() && options.value(POOL_NAME) != Setting::Unknown;
    let is_own = options.entry(POOL_NAME).is_none() && subject.runs_before(SHARED_SINCE);
    (is_known && (subject.is(Role::Lookup) || (subject.is(Role::Sink) && inserts()))).then(|| {
        Pool {
            name: options.text(POOL_NAME).unwrap_or("default"),
            settings: POOL_SETTINGS.map(|key| options.word(key).or(options.text(key))),
            is_lightweight: is_lightweight(options),
            owner: subject.id.filter(|_| is_own),
        }
    })
}

fn size_of(options: &InEffect<'_>) -> Option<usize> {
    let Parsed::Number(size) = options.parsed(POOL_SIZE)? else { return None };
    size.try_into().ok()
}

pub(super) fn check<'a>(model: &Model<'a>, uses: &[HologresUse<'a>], reporter: &mut Reporter<'_>) {
    let written = |options: &InEffect<'_>| options.entry(POOL_SIZE).and_then(|_| size_of(options));
    if uses.iter().filter_map(|it| written(&it.options)).collect::<BTreeSet<_>>().len() < 2 {
        return;
    }
    let subjects = subject::all(model, uses, &[]);
    let sized: BTreeMap<_, _> =
        subjects.iter().filter_map(|it| Some((it.id?, (it, written(it.options)?)))).collect();
    for run in uses_by_job(model) {
        let mut pools: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(subject, size) in run.iter().filter_map(|id| sized.get(id)) {
            if let Some(pool) = pool_of(subject) {
                pools.entry(pool).or_default().push((subject, size));
            }
        }
        for members in pools.values() {
            let Some(&(other, largest)) = members.iter().max_by_key(|it| it.1) else { continue };
            for &(subject, size) in members.iter().filter(|it| it.1 < largest) {
                let message = two_sizes(size, names_of(&[other]), largest);
                let finding = subject.at_option(&POOL_SIZES, POOL_SIZE, message);
                let finding = finding
                    .because(other.place_of(POOL_SIZE))
                    .warning_if(!subject.options.target().is_vvr_8());
                finding.report(agree_or_part(subject.key_to_write(POOL_NAME)), reporter);
            }
        }
    }
}

/// For each job, the uses that it runs: its own, and those of the views that it reads.
pub(crate) fn uses_by_job(model: &Model<'_>) -> Vec<BTreeSet<UseId>> {
    let mut runs = vec![BTreeSet::new(); model.jobs.len()];
    let mut pending: Vec<(JobId, QueryId)> = Vec::new();
    for (index, at) in model.uses.iter().enumerate() {
        if let Access::Write { .. } = at.access {
            runs[at.job.0].insert(UseId(index));
        }
    }
    for (index, query) in model.queries.iter().enumerate() {
        let statement = model[query.job].file.script().statement_at(query.syntax.span.start);
        if !statement.is_some_and(|it| matches!(it.kind, StatementKind::DefineView(_))) {
            pending.push((query.job, QueryId(index)));
        }
    }
    let mut seen = BTreeSet::new();
    while let Some((job, id)) = pending.pop() {
        if !seen.insert((job, id)) {
            continue;
        }
        let query = &model[id];
        let mut children = query.syntax.subqueries.clone();
        if let Body::Set(first, others) = &query.syntax.body {
            children.extend(others.iter().map(|it| it.1).chain([*first]));
        }
        pending.extend(children.into_iter().map(|it| (job, query.child(it))));
        for &rows in &query.inputs {
            match rows {
                Rows::Table(table) => _ = runs[job.0].insert(table),
                Rows::Query(inner, _) | Rows::Function(Some(inner)) => pending.push((job, inner)),
                Rows::Function(None) | Rows::Unknown => {}
            }
        }
    }
    runs
}
