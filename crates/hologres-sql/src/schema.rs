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

use hologres_core::Message;

pub use self::address::Address;
pub(crate) use self::address::{name_parts, stored_name};
pub(crate) use self::lexer::{Kind, Lexer};
pub(crate) use self::store::MESSAGES;
use self::store::{Store, TableName};
pub use self::table::{Column, Partitioning, Property, Scalar, Table, Type};
use crate::model::{HologresUse, Model, hologres_uses};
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
    tables: HashMap<TableName, BTreeMap<Option<String>, Option<Table>>>,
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

/// How many of the Hologres tables that some files of a model use are in their schema.
pub fn count_matched(model: &Model<'_>, is_wanted: &dyn Fn(FileId) -> bool) -> usize {
    if model.files().all(|file| file.settings.schema.is_none()) {
        return 0;
    }
    let uses = hologres_uses(model);
    let is_counted = |job| {
        let reading: &crate::model::Job<'_> = &model[job];
        crate::model::JobId(reading.readings.start) == job && is_wanted(reading.file.id)
    };
    let matched = uses.iter().zip(matches(model, &uses)).filter(|(_, table)| table.is_some());
    let objects = matched.map(|(each, _)| &model[each.id]).filter(|at| is_counted(at.job));
    let is_first = |object: &crate::model::Object<'_>| {
        !model[object.job].file.source().is_repeat(object.name_span)
    };
    objects.map(|at| at.object).filter(|&it| is_first(&model[it])).collect::<BTreeSet<_>>().len()
}
