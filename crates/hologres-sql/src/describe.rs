//! Says what each table and job will do, and what the reference knows about a name.

mod behaviour;
mod entry;
mod facts;
mod job;
mod positions;
mod rows;
mod section;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;

use hologres_core::Template;

pub use self::behaviour::behaviour;
pub use self::entry::{Block, Handbook};
pub use self::facts::{Fact, facts};
use self::positions::Positions;
pub use self::section::{Detail, Row, Section, Subject};
use self::table::View;
pub use self::table::nothing_to_show;
use crate::FileId;
use crate::model::{Model, ObjectId, UseId};

/// Describes the wanted files, one after the other: each as a job, and then its tables.
///
/// A table stands in the file that defines it, once for all uses with the same options. Under a
/// hint, or where its file is not wanted, it stands in the file that uses it.
pub fn describe<'m, 'a>(
    model: &'m Model<'a>,
    is_wanted: &dyn Fn(FileId) -> bool,
    detail: Detail,
) -> impl Iterator<Item = Section> + use<'m, 'a> {
    let mut parts: BTreeMap<FileId, Vec<Part>> = BTreeMap::new();
    let mut is_run = vec![false; model.uses.len()];
    for (section, uses) in job::sections(model, is_wanted) {
        uses.iter().for_each(|id| is_run[id.0] = true);
        parts.entry(section.subject.file()).or_default().push(Part::Job(section));
    }
    for view in table::views(model, is_wanted, &is_run) {
        parts.entry(model[view.home].file.id).or_default().push(Part::Table(view));
    }
    let positions = Positions::new(model);
    let sections = parts.into_values().flatten().map(move |part| match part {
        Part::Job(section) => section,
        Part::Table(view) => table::section(model, &positions, &view, detail),
    });
    // A file that is read in several ways mostly comes to the same each time.
    let mut seen = HashSet::new();
    sections.filter(move |section| seen.insert(seen.hasher().hash_one(section)))
}

/// Describes a table at one of its uses.
pub fn describe_use(model: &Model<'_>, at: UseId, detail: Detail) -> Section {
    table::section(model, &Positions::new(model), &View::of_use(model, at), detail)
}

/// Describes a table or a catalog as its own file leaves it, in the roles of all its uses.
pub fn describe_object(model: &Model<'_>, object: ObjectId, detail: Detail) -> Section {
    table::section(model, &Positions::new(model), &View::of_object(model, object), detail)
}

/// The templates of this module's messages.
pub fn templates() -> Vec<Template> {
    [
        behaviour::MESSAGES,
        entry::MESSAGES,
        facts::MESSAGES,
        job::MESSAGES,
        rows::MESSAGES,
        table::MESSAGES,
    ]
    .concat()
}

enum Part {
    Job(Section),
    Table(View),
}
