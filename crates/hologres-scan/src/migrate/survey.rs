//! Looks a job over before anything is planned: whose lists these are, what lies under them,
//! whether they can be read, and which runtime they are written for.

use std::collections::HashSet;

use hologres_core::{Catalog, Roles, has_variable};

use super::{Action, Migrator};
use crate::check::{ownership, slips};
use crate::{
    Base, Connector, EntryId, Ignored, Job, LayerKind, List, ListId, ObjectId, ObjectKind, Problem,
};

/// What the rest of the job says about one Hologres list.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub(super) ground: Ground,
    /// The roles by which its values are converted.
    pub(super) roles: Roles,
    /// The roles whose old defaults are written in. A mere template for LIKE has none.
    pub(super) pinned: Roles,
    /// Whether another list of the job is laid over it.
    pub(super) has_heirs: bool,
    /// Whether another table is made from it with LIKE.
    pub(super) is_template: bool,
}

/// What lies at the bottom of a list's layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Table,
    Catalog,
    /// A definition that is not in the job.
    Unseen,
}

pub(super) fn surroundings(
    catalog: &Catalog,
    job: &Job<'_>,
    given: &[(String, Roles)],
) -> Vec<Option<Surroundings>> {
    let connectors = ownership::connectors(catalog, job);
    let by_itself = |(list, &connector)| ownership::is_ours(catalog, list, connector);
    let by_itself: Vec<_> = job.lists.iter().zip(&connectors).map(by_itself).collect();
    // One telling key shows a catalog's kind, and a list such as ('ignoredelete' = …) may not.
    let catalog_of = |list: &List<'_>| job[list.object?].catalog;
    let telling = job.lists.iter().zip(&by_itself).filter(|(list, is_ours)| {
        **is_ours && list.connector == Connector::Unknown && list.base == Base::Unseen
    });
    let catalogs: HashSet<_> = telling.filter_map(|(list, _)| catalog_of(list)).collect();

    let mut all: Vec<Option<Surroundings>> = Vec::with_capacity(job.lists.len());
    for (index, list) in job.lists.iter().enumerate() {
        let base = list.base.list().and_then(|base| all[base.0].as_mut());
        // Whoever gives a table a role takes it for a Hologres table.
        let has_role = |id: ObjectId| given.iter().any(|(name, _)| job[id].is_named(name));
        let by_company = connectors[index] == Connector::Unknown
            && (base.is_some()
                || list.object.is_some_and(has_role)
                || catalog_of(list).is_some_and(|it| catalogs.contains(&it)));
        if matches!(list.kind, LayerKind::Ignored(_)) || !(by_itself[index] || by_company) {
            all.push(None);
            continue;
        }
        let ground = match base {
            Some(base) => {
                base.has_heirs = true;
                base.is_template |= matches!(list.base, Base::Like { .. });
                base.ground
            }
            None => ground(catalog, job, list),
        };
        let (roles, pinned) = (Roles::UNKNOWN, Roles::UNKNOWN);
        all.push(Some(Surroundings {
            ground,
            roles,
            pinned,
            has_heirs: false,
            is_template: false,
        }));
    }
    all
}

/// The ground of a list that has no Hologres list under it.
fn ground(catalog: &Catalog, job: &Job<'_>, list: &List<'_>) -> Ground {
    let Some(object) = list.object.map(|it| &job[it]).filter(|_| list.kind == LayerKind::Create)
    else {
        return Ground::Unseen;
    };
    if object.kind == ObjectKind::Catalog {
        return Ground::Catalog;
    }
    // A table in a Hologres catalog gets its address and login from there; any other spells them out.
    let mut written = ownership::has_required_keys(catalog, list);
    let is_in_ours = object.catalog.is_some_and(|it| job[it].connector == Connector::Hologres);
    let stands_alone = match list.base {
        Base::Unseen => object.like.is_none() && !is_in_ours && written.all(|it| it),
        _ => object.is_temporary || written.any(|it| it),
    };
    if stands_alone { Ground::Table } else { Ground::Unseen }
}

impl Migrator<'_> {
    pub(super) fn refuse_unreadable_lists(&mut self) {
        let job = self.job;
        for &problem in slips::loose_problems(job) {
            self.refuse_problem(None, problem);
        }
        for (index, list) in job.lists.iter().enumerate() {
            let is_misplaced = list.kind == LayerKind::Ignored(Ignored::Misplaced)
                && ownership::is_ours(self.catalog, list, list.connector);
            if list.connector == Connector::OldDialect && list.kind == LayerKind::Create {
                let message = "this table is written for Blink or Flink 1.10".to_owned();
                self.note_list(Action::Refused, ListId(index), message)
                    .because("rewrite it by hand; `hologres-with check` says how");
            } else if self.lists[index].is_some() || is_misplaced {
                for &problem in &list.options.problems {
                    self.refuse_problem(Some(list), problem);
                }
            }
        }
    }

    fn refuse_problem(&mut self, list: Option<&List<'_>>, problem: Problem) {
        let (_, [message, help]) = slips::describe(problem.slip);
        let object = list.and_then(|list| list.object);
        self.note(Action::Refused, object, problem.span, message.to_owned()).because(help);
    }

    /// Whether the job has a key that only VVR 11 has. One that also has old keys is refused.
    pub(super) fn is_written_for_11(&mut self) -> bool {
        let (mut old, mut new) = (None, None);
        for (list, _) in self.our_lists() {
            for (index, entry) in self.job[list].options.entries.iter().enumerate() {
                let (key, id) = (&*entry.key.text, EntryId { list, index });
                match self.catalog.option(key) {
                    Some(option) if self.facts.shared.contains(&option.key) => {}
                    Some(option) => new = new.or(Some(option.key)),
                    None => old = old.or(self.catalog.legacy_key(key).map(|it| (id, it.key))),
                }
            }
        }
        if let (Some((id, old)), Some(new)) = (old, new) {
            let message = format!("the job has both `{old}` of VVR 8 and `{new}` of VVR 11");
            self.note_entry(Action::Refused, id, message).because(
                "if it already runs on VVR 11, use `--from 11`; \
                 if it runs on VVR 8, remove the new keys or give them their old names",
            );
        }
        new.is_some()
    }

    /// Refuses a list in which a variable stands for keys, if it matters what they are.
    pub(super) fn refuse_hidden_keys(&mut self, list: ListId) -> bool {
        let options = &self.job[list].options;
        let mut keys = options.entries.iter().map(|entry| &*entry.key.text);
        let is_refused = (options.has_gaps || keys.clone().any(has_variable))
            && (self.is_from_8() || keys.any(|key| self.catalog.legacy_key(key).is_some()));
        if is_refused {
            let message = "a `${variable}` stands for some of the options".to_owned();
            self.note_list(Action::Refused, list, message).because(
                "write those options out, or migrate the job once its variables are filled in",
            );
        }
        is_refused
    }
}
