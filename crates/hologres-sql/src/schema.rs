//! The Hologres side: tables as their own DDL defines them, and which of them a job means.
//!
//! A table is known wholly or not at all. One that is defined twice, or that a statement which was
//! not understood may have changed, matches nothing.

mod address;
mod alter;
mod columns;
mod lexer;
mod statements;
mod store;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hologres_core::{InEffect, Message};

pub use self::address::Address;
pub(crate) use self::address::{column_list, name_parts};
pub(crate) use self::lexer::{Kind, Lexer, Token};
pub(crate) use self::store::MESSAGES;
use self::store::{ByName, Store};
pub use self::table::{Column, Partition, Partitioning, Property, Scalar, Table, Type};
use crate::model::{Connector, HologresUse, JobId, Model, ObjectId, Resolved, hologres_uses};
use crate::{FileId, Place};

/// The Hologres tables that some files define.
///
/// ```
/// use hologres_sql::FileId;
/// use hologres_sql::schema::{Address, Schema};
///
/// let schema = Schema::read(&[
///     (FileId(0), "CREATE TABLE Orders (id bigint PRIMARY KEY);"),
///     (FileId(1), "CALL set_table_property('orders', 'binlog.level', 'replica');"),
/// ]);
/// let orders = schema.table(&Address::named("public.orders").unwrap()).unwrap();
/// assert!(orders.has_binlog() && orders.key == ["id"]);
/// ```
#[derive(Debug, Default)]
pub struct Schema {
    /// Under each name, the table of each database; none where it is not wholly known.
    tables: ByName<Option<Table>>,
    problems: Vec<Problem>,
}

/// Something in the DDL that was not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// Where it is, in bytes of the file's text.
    pub place: Place,
    /// What it is, and what follows from it.
    pub message: Message,
}

impl Schema {
    /// Reads files of Hologres DDL, in the order given. Places in it carry these ids.
    pub fn read(files: &[(FileId, &str)]) -> Self {
        let mut store = Store::default();
        for &(file, text) in files {
            statements::read_file(&mut store, file, text);
        }
        let (tables, problems) = store.finish();
        Self { tables, problems }
    }

    /// What was not read.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The one table that an address can mean.
    pub fn table(&self, address: &Address<'_>) -> Option<&Table> {
        let name = (address.schema.to_string(), address.table.to_string());
        let by_database = self.tables.get(&name)?;
        match address.known_database() {
            Some(database) => {
                by_database.get(&Some(database.to_owned())).or_else(|| by_database.get(&None))?
            }
            None => by_database.values().next().filter(|_| by_database.len() == 1)?,
        }
        .as_ref()
    }
}

/// For each of `uses`, its table in the schema of its job's settings.
///
/// DDL seldom names its database. Where one job uses a name in two databases, and the schema has
/// one table for both, that table is neither's.
pub fn matches<'a>(model: &Model<'a>, uses: &[HologresUse<'a>]) -> Vec<Option<&'a Table>> {
    let find = |each: &HologresUse<'a>| {
        let job = model[each.id].job;
        let schema = model[job].file.settings.schema.as_deref()?;
        let address = Address::of_use(model, each)?;
        Some((job, schema.table(&address)?, address.database))
    };
    let found: Vec<_> = uses.iter().map(find).collect();
    let mut databases: HashMap<_, BTreeSet<_>> = HashMap::new();
    for &(job, table, database) in found.iter().flatten() {
        databases.entry((job, table.place)).or_default().extend(database);
    }
    let if_alone = |(job, table, _): (_, &'a Table, _)| {
        (databases[&(job, table.place)].len() < 2).then_some(table)
    };
    found.into_iter().map(|it| it.and_then(if_alone)).collect()
}

/// The table of an object under these options, in the schema of the job that defines it.
pub fn table_of<'a>(
    model: &Model<'a>,
    object: ObjectId,
    options: &InEffect<'a>,
) -> Option<&'a Table> {
    let schema = model[model[object].job].file.settings.schema.as_deref()?;
    schema.table(&Address::of(model, object, options)?)
}

/// How many of the Hologres tables that some files of a model define or use are in their schema.
pub fn count_matched(model: &Model<'_>, is_wanted: &dyn Fn(FileId) -> bool) -> usize {
    if model.files().all(|file| file.settings.schema.is_none()) {
        return 0;
    }
    let counts = |job: JobId| model[job].readings.start == job.0 && is_wanted(model[job].file.id);
    let uses = hologres_uses(model);
    let mut matched = BTreeMap::new();
    for (each, table) in
        uses.iter().zip(matches(model, &uses)).filter(|it| counts(model[it.0.id].job))
    {
        *matched.entry(model[each.id].object).or_default() |= table.is_some();
    }
    for id in (0..model.objects.len()).map(ObjectId) {
        if counts(model[id].job) && model[id].connector == Connector::Hologres {
            let is_matched =
                || table_of(model, id, &Resolved::of_object(model, id).in_effect()).is_some();
            matched.entry(id).or_insert_with(is_matched);
        }
    }
    let is_repeat =
        |id: ObjectId| model[model[id].job].file.source().is_repeat(model[id].name_span);
    matched.into_iter().filter(|&(id, is_matched)| is_matched && !is_repeat(id)).count()
}
