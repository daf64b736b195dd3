//! Sums up what one statement does to one Hologres table.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use hologres_core::{Condition, InEffect, has_variable};

use super::sink;
use crate::model::changes::{Consumed, Sink};
use crate::model::{Access, HologresUse, JobId, Model, Query};
use crate::schema::{Table, address_of};
use crate::source::is_computed;
use crate::syntax::Body;
use crate::syntax::expression::constant;
use crate::syntax::items::ItemKind;
use crate::{FileId, Place, Span};

const PARTIAL_INSERT: &str = "sink.partial-insert.enabled";
const IGNORE_NULL: [&str; 2] =
    ["sink.ignore-null-when-update.enabled", "sink.ignore-null-when-update-by-expr.enabled"];
const OWN_UPDATE: Condition = Condition::Set { key: "sink.insert.conflict-update-set" };

/// What one statement does to one Hologres table. It outlives its model.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Footprint {
    table: u64,
    pub(super) place: Place,
    /// The offset of `place` in the file. All versions of a template's statement have the same one.
    pub(super) origin: usize,
    /// The `{% if %}` that it is in, and which branch.
    pub(super) branch: Option<(usize, usize)>,
    /// What the job calls the table.
    pub(super) name: Box<str>,
    pub(super) is_vvr_8: bool,
    /// What it writes; none where it adds up the rows of the binlog.
    pub(super) writer: Option<Writer>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Writer {
    /// The columns outside the key that it fills; none if they are not in sight.
    pub(super) columns: Option<Names>,
    /// The key, as far as it is in sight. Another writer may take its columns for plain ones.
    pub(super) key: Names,
    pub(super) nulls: Option<Nulling>,
    /// The columns that it sets to NULL; none if it does so to every column that it does not fill.
    pub(super) nulled: Option<Names>,
    /// Whether it removes whole rows, and its author has not asked for that in so many words.
    pub(super) deletes_rows: bool,
    /// Whether it is certain to update or delete stored rows.
    pub(super) changes_rows: bool,
    /// Whether it shows that the table has a key, without which no two writes meet.
    pub(super) shows_key: bool,
    /// A hash of the constants that it writes into the key, if there are any.
    pub(super) rows: Option<u64>,
    /// A hash that copies of one job in different folders have in common.
    pub(super) job: u64,
}

/// Why a writer sets columns to NULL.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Nulling {
    Replace,
    ColumnList,
    Constant,
}

/// The names of some columns, in one allocation.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Names(Box<str>);

impl Footprint {
    /// The file that has the statement.
    pub fn file(&self) -> FileId {
        self.place.file
    }

    /// A hash of the table's address. Only the footprints of one table bear on each other.
    pub fn table(&self) -> u64 {
        self.table
    }
}

impl Names {
    fn of(names: &[&str]) -> Self {
        Self(names.join("\0").into())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\0')
    }
}

pub(in crate::check) fn of_writer<'a>(
    model: &Model<'a>,
    at: &HologresUse<'a>,
    table: Option<&Table>,
    sink: &Sink,
) -> Option<Footprint> {
    let (written, options) = (&model[at.id], &at.options);
    let Access::Write { columns: listed, query: Some(query) } = written.access else { return None };
    if model[query].has_gaps || table.is_some_and(|table| table.key.is_empty()) {
        return None;
    }
    let shape = &model[written.shape];
    let key = sink::key(shape, table);
    let declared: Vec<_> = shape.physical_columns().map(|column| column.name).collect();
    let named: Vec<_> = listed.iter().map(|name| &*name.text).collect();
    let sent = if named.is_empty() { &declared } else { &named };
    let is_known =
        (shape.is_complete || !named.is_empty()) && !sent.iter().any(|it| has_variable(it));

    let (mut filled, mut nulled, mut fixed) = (Vec::new(), Vec::new(), Vec::new());
    for (&name, value) in sent.iter().zip(constants(&model[query], sent.len())) {
        match value {
            _ if key.contains(&name) => fixed.extend(value.map(|value| (name, value))),
            Some(value) if value.eq_ignore_ascii_case("NULL") => nulled.push(name),
            _ => filled.push(name),
        }
    }
    fixed.sort_unstable();
    let pads_list = !named.is_empty() && options.word(PARTIAL_INSERT) == Some("false");
    let pads_all = pads_list && !shape.is_complete && options.target().primary_key.is_none();
    let has_constants = !nulled.is_empty();
    if pads_list {
        let named: HashSet<_> = named.iter().collect();
        nulled.extend(declared.iter().filter(|it| !named.contains(it) && !key.contains(it)));
    }
    let nulls = match options.word(sink::ON_CONFLICT) {
        _ if !is_known => None,
        Some("INSERT_OR_REPLACE") if replaces(options) => Some(Nulling::Replace),
        Some("INSERT_OR_UPDATE") if writes_nulls(options) && has_constants => {
            Some(Nulling::Constant)
        }
        Some("INSERT_OR_UPDATE") if writes_nulls(options) && pads_list => Some(Nulling::ColumnList),
        _ => None,
    };
    let changes = sink.changes;
    let file = model[written.job].file;
    let writer = Writer {
        columns: is_known.then(|| Names::of(&filled)),
        key: Names::of(&key),
        nulls,
        nulled: nulls.filter(|&it| it != Nulling::Replace && !pads_all).map(|_| Names::of(&nulled)),
        deletes_rows: changes.cause().is_some()
            && sink::deletes_before_writing(options) == Some(true),
        changes_rows: changes.updates.is_some() && sink::ignores_updates(options) == Some(false)
            || changes.deletes.is_some() && sink::applies_deletes(options),
        shows_key: !key.is_empty()
            || nulls == Some(Nulling::Replace)
            || options.word(PARTIAL_INSERT) == Some("true"),
        rows: (!fixed.is_empty()).then(|| hash(&fixed)),
        job: hash((file.name.rsplit(['/', '\\']).next(), filled.first())),
    };
    footprint(model, at, (written.job, written.span), Some(writer))
}

pub(in crate::check) fn of_sum<'a>(
    model: &Model<'a>,
    source: &HologresUse<'a>,
    sum: Consumed,
    sink: &Sink,
) -> Option<Footprint> {
    let written = &model[sink.id];
    let span = if model[sum.query].job == written.job { sum.span } else { written.span };
    footprint(model, source, (written.job, span), None)
}

/// The footprints that every reading of their file leaves.
pub(in crate::check) fn in_all_readings(
    model: &Model<'_>,
    found: Vec<(JobId, Footprint)>,
) -> Vec<Footprint> {
    let mut kept = Vec::with_capacity(found.len());
    let mut readings: HashMap<Footprint, HashSet<JobId>> = HashMap::new();
    for (job, footprint) in found {
        let count = model[job].readings.len();
        let is_in_all = count == 1 || {
            let seen = readings.entry(footprint.clone()).or_default();
            seen.insert(job) && seen.len() == count
        };
        kept.extend(is_in_all.then_some(footprint));
    }
    kept
}

fn footprint<'a>(
    model: &Model<'a>,
    at: &HologresUse<'a>,
    (job, span): (JobId, Span),
    writer: Option<Writer>,
) -> Option<Footprint> {
    let source = model[job].file.source();
    // The examples of a document are no jobs, and never run beside each other.
    (!source.is_fragment()).then(|| Footprint {
        table: identify(model, at, model[job].file.id),
        place: model.place(job, span),
        origin: source.to_original(span).start,
        branch: source.branch(span),
        name: (*model[model[at.id].object].name).into(),
        is_vvr_8: at.options.target().is_vvr_8(),
        writer,
    })
}

fn identify<'a>(model: &Model<'a>, at: &HologresUse<'a>, file: FileId) -> u64 {
    let address = address_of(model, model[at.id].object, &at.options);
    let parts =
        address.as_ref().and_then(|it| Some([it.endpoint?, it.database?, &it.schema, &it.table]));
    match parts.filter(|parts| !parts.iter().any(|part| is_computed(part))) {
        Some([endpoint, database, schema, table]) => {
            // Two templates may well fill one variable with the names of different tables.
            let scope = has_variable(table).then_some(file);
            hash((endpoint.to_ascii_lowercase(), database, schema, table, scope))
        }
        // All that is known is that one Flink table is the same table throughout a file.
        None => {
            let object = &model[model[at.id].object];
            hash((file, model.place(object.job, object.name_span), &address))
        }
    }
}

/// For each of `count` columns, the constant that a query selects for it.
fn constants<'q>(query: &'q Query<'_>, count: usize) -> impl Iterator<Item = Option<&'q str>> {
    // Most lists are plain columns, which are not worth taking apart.
    let may_start_constant = |item: &str| {
        let item = item.trim_start().as_bytes();
        !item.first().is_some_and(u8::is_ascii_alphabetic)
            || item
                .first_chunk::<4>()
                .is_some_and(|it| [b"CAST", b"NULL"].contains(&&it.map(|c| c.to_ascii_uppercase())))
    };
    let items = match &query.syntax.body {
        Body::Select(select)
            if select
                .items
                .is_some_and(|it| query.text[it.range()].split(',').any(may_start_constant)) =>
        {
            query.items()
        }
        _ => &[],
    };
    let is_aligned =
        items.len() == count && !items.iter().any(|it| matches!(it.kind, ItemKind::Star(_)));
    (0..count).map(move |index| {
        let item = items.get(index).filter(|_| is_aligned)?;
        constant(query.text, item.span)
    })
}

/// Whether a replace really replaces the row. Streaming copy cannot, and may update it instead.
fn replaces(options: &InEffect<'_>) -> bool {
    options.word(sink::WRITE_MODE).is_some_and(|mode| mode != "COPY_STREAM")
        && options.holds(&OWN_UPDATE) == Some(false)
}

/// Whether a NULL that is sent overwrites a stored value.
fn writes_nulls(options: &InEffect<'_>) -> bool {
    let is_off = |key: &&str| options.word(key) == Some("false");
    IGNORE_NULL.iter().all(is_off) && options.holds(&OWN_UPDATE) == Some(false)
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
