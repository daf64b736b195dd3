//! Which table of a schema a Flink table stands for.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use hologres_core::InEffect;

use super::address::{Address, name_parts};
use super::table::Table;
use crate::FileId;
use crate::model::{
    Connector, HologresUse, JobId, Model, ObjectId, ObjectKind, Resolved, hologres_uses,
};

/// A longer chain of LIKEs is not followed.
const MOST_LIKES: usize = 32;

/// The table of an object under these options, if its name is in sight.
pub(crate) fn address_of<'a>(
    model: &Model<'a>,
    object: ObjectId,
    options: &InEffect<'a>,
) -> Option<Address<'a>> {
    let endpoint = options.text("endpoint").map(str::trim);
    let dbname = options.text("dbname");
    let (address, database) = match options.text("tablename") {
        Some(tablename) => (Address::named(tablename)?, dbname),
        None => {
            let likes = std::iter::successors(Some(&model[object]), |it| Some(&model[it.like?]));
            let stored = likes.take(MOST_LIKES).last().filter(|it| it.catalog.is_some())?;
            (stored.kind == ObjectKind::Table).then_some(())?;
            // A catalog lists its tables under their stored names.
            let (database, name) = stored.path;
            (Address::of_parts(name_parts(name).into_iter().map(Cow::from))?, database.or(dbname))
        }
    };
    let database = database.map(|it| it.split_once('@').map_or(it, |(name, _)| name).trim());
    Some(Address { endpoint, database, ..address })
}

/// For each of `uses`, its table in the schema of its job's settings.
///
/// DDL seldom names its database. Where one job uses a name in two databases, and the schema has
/// one table for both, that table is neither's.
pub(crate) fn matches<'a>(model: &Model<'a>, uses: &[HologresUse<'a>]) -> Vec<Option<&'a Table>> {
    let find = |each: &HologresUse<'a>| {
        let job = model[each.id].job;
        let schema = model[job].file.settings.schema.as_deref()?;
        let address = address_of(model, model[each.id].object, &each.options)?;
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
pub(crate) fn table_of<'a>(
    model: &Model<'a>,
    object: ObjectId,
    options: &InEffect<'a>,
) -> Option<&'a Table> {
    let schema = model[model[object].job].file.settings.schema.as_deref()?;
    schema.table(&address_of(model, object, options)?)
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
