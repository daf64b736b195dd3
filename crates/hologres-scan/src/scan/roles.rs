//! Works out what each use of a table does, through any depth of views and subqueries.

use std::borrow::Cow;
use std::collections::BTreeSet;

use hologres_core::{Role, Roles};

use super::Scanner;
use crate::{ListId, ObjectId, Use};

/// A view, a common table expression or a subquery.
#[derive(Debug, Clone, Copy)]
pub(super) struct ViewId(usize);

#[derive(Default)]
pub(super) struct Reads<'a> {
    /// The columns that have a watermark. A temporal join on one of them is no lookup.
    pub(super) event_time_columns: BTreeSet<Cow<'a, str>>,
    /// The columns that are declared `AS PROCTIME()`. A temporal join on one of them is a lookup.
    pub(super) processing_time_columns: BTreeSet<&'a str>,
    view_count: usize,
    /// In written order, so a view's insides come before its uses.
    reads: Vec<Read>,
}

struct Read {
    target: Target,
    roles: Roles,
    within: Option<ViewId>,
}

enum Target {
    Use(usize),
    View(ViewId),
}

impl Reads<'_> {
    pub(super) fn new_view(&mut self) -> ViewId {
        self.view_count += 1;
        ViewId(self.view_count - 1)
    }

    pub(super) fn record_view(&mut self, view: ViewId, roles: Roles, within: Option<ViewId>) {
        self.reads.push(Read { target: Target::View(view), roles, within });
    }
}

impl Scanner<'_, '_> {
    pub(super) fn record_use(
        &mut self,
        object: ObjectId,
        list: Option<ListId>,
        roles: Roles,
        within: Option<ViewId>,
    ) {
        self.reads.reads.push(Read { target: Target::Use(self.job.uses.len()), roles, within });
        self.job.uses.push(Use { object, roles, list });
    }

    pub(super) fn resolve_roles(&mut self) {
        let mut view_roles = vec![Roles::UNKNOWN; self.reads.view_count];
        for read in self.reads.reads.iter().rev() {
            // A plain FROM inside a view does whatever is done with the view.
            let roles = match read.within.map(|view| view_roles[view.0]) {
                Some(outer) if read.roles == Role::Source.into() && outer != Roles::UNKNOWN => {
                    outer
                }
                _ => read.roles,
            };
            match read.target {
                Target::View(view) => view_roles[view.0] = view_roles[view.0].union(roles),
                Target::Use(index) => {
                    self.job.uses[index].roles = roles;
                    let object = self.job.uses[index].object;
                    self.job[object].roles = self.job[object].roles.union(roles);
                }
            }
        }
    }
}
