//! Works out what each read of a table does, through any depth of views and subqueries.

use hologres_core::{Role, Roles};

use super::lineage::{Time, time_of};
use super::{Access, Model, QueryId, Rows};
use crate::Span;
use crate::syntax::Body;

/// The ways in which a query or a table is read.
#[derive(Clone, Copy, Default)]
struct Reads {
    /// The roles that it has whatever it is.
    roles: Roles,
    /// By a temporal join on what is, or may be, event time. That streams a table with a watermark.
    is_versioned: bool,
}

impl Reads {
    const SCAN: Self = Self { roles: Roles::UNKNOWN.with(Role::Source), is_versioned: false };

    fn add(&mut self, other: Self) {
        self.roles = self.roles.union(other.roles);
        self.is_versioned |= other.is_versioned;
    }
}

pub(super) fn assign(model: &mut Model<'_>) {
    let mut reads = vec![Reads::default(); model.queries.len()];
    let mut table_reads = vec![Reads::default(); model.uses.len()];
    for id in (0..model.queries.len()).rev().map(QueryId) {
        let is_read = reads[id.0].is_versioned || !reads[id.0].roles.is_unknown();
        let outer = if is_read { reads[id.0] } else { Reads::SCAN };
        let syntax = model[id].syntax;
        for &subquery in &syntax.subqueries {
            reads[model[id].child(subquery).0].add(Reads::SCAN);
        }
        if let Body::Set(first, others) = &syntax.body {
            for operand in others.iter().map(|&(_, operand)| operand).chain([*first]) {
                reads[model[id].child(operand).0].add(outer);
            }
        }
        for (index, input) in syntax.inputs().iter().enumerate() {
            // A plain FROM inside a view does whatever is done with the view.
            let read = input.as_of.map_or(outer, |time| temporal_read(model, id, time));
            match model[id].inputs[index] {
                Rows::Query(query, _) => reads[query.0].add(read),
                Rows::Table(table) => table_reads[table.0] = read,
                Rows::Function(_) | Rows::Unknown => {}
            }
        }
    }
    for each in &mut model.uses {
        if let Access::Read { query, input } = each.access
            && let Rows::Table(table) = model.queries[query.0].inputs[input]
        {
            let read = table_reads[table.0];
            let has_watermark = model.shapes[each.shape.0].watermark.is_some();
            let role = if has_watermark { Role::Source } else { Role::Lookup };
            each.roles = if read.is_versioned { read.roles.with(role) } else { read.roles };
        }
        let object = &mut model.objects[each.object.0];
        object.roles = object.roles.union(each.roles);
    }
}

fn temporal_read(model: &Model<'_>, query: QueryId, time: Span) -> Reads {
    let lookup = Role::Lookup.into();
    let text = &model[query].text[time.range()];
    if ["TIMESTAMP", "CURRENT_TIMESTAMP"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Reads::SCAN;
    }
    match time_of(model, query, time) {
        Some(Time::Processing) => Reads { roles: lookup, is_versioned: false },
        Some(Time::Event) => Reads { roles: Roles::UNKNOWN, is_versioned: true },
        None => Reads { roles: lookup, is_versioned: true },
    }
}
