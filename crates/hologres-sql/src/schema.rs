//! The Hologres side: tables as their own DDL defines them, and which of them a job means.
//!
//! A table is known wholly or not at all. One that is defined twice, or that a statement which was
//! not understood may have changed, matches nothing.

mod address;
mod alter;
mod columns;
mod lexer;
mod matching;
mod statements;
mod store;
mod table;

pub use self::address::Address;
pub(crate) use self::address::{column_list, name_parts};
pub(crate) use self::lexer::{Kind, Lexer, Token};
pub use self::matching::count_matched;
pub(crate) use self::matching::{address_of, matches, table_of};
pub(crate) use self::store::MESSAGES;
pub use self::store::Problem;
use self::store::{ByName, Store};
pub use self::table::{Column, Partition, Partitioning, Property, Scalar, Table, Type};
use crate::FileId;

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
