//! Gives each list its roles: by use, by the user's word, and else by its keys.

use hologres_core::{Role, Roles};

use super::Migrator;
use crate::{Base, Entry, LayerKind, ListId, ObjectId, ObjectKind};

impl Migrator<'_> {
    pub(super) fn assign_roles(&mut self) {
        let (job, lists) = (self.job, self.our_lists());
        let mut by_use = vec![Roles::UNKNOWN; job.lists.len()];
        for each in &job.uses {
            if let Some(list) = each.list {
                by_use[list.0] = by_use[list.0].union(each.roles);
            }
        }
        let by_keys = self.roles_by_keys();
        let mut by_heirs = vec![Roles::UNKNOWN; job.lists.len()];
        // Heirs come after their base, so each list has heard from all of its own by its turn.
        for (id, mut it) in lists.into_iter().rev() {
            let (list, heirs) = (&job[id], by_heirs[id.0]);
            it.pinned = match list.object {
                Some(object) if list.kind != LayerKind::Hint => {
                    self.roles_of(object, by_keys[object.0], it.is_template)
                }
                _ => by_use[id.0],
            };
            it.roles = if it.pinned.is_unknown() { heirs } else { it.pinned };
            if let Base::Like { list: base, .. } | Base::Previous(base) = list.base {
                by_heirs[base.0] = by_heirs[base.0].union(it.roles);
            }
            self.lists[id.0] = Some(it);
        }
    }

    fn roles_of(&self, id: ObjectId, by_keys: ByKeys, is_template: bool) -> Roles {
        let object = &self.job[id];
        if object.kind == ObjectKind::Catalog {
            return Role::ALL.into_iter().collect();
        }
        let given = self.request.roles.iter().filter(|(name, _)| object.is_named(name));
        if let Some(given) = given.map(|&(_, roles)| roles).reduce(Roles::union) {
            return object.roles.union(given);
        }
        // Other jobs may use a table that is not temporary, and only its keys tell how.
        let is_closed = object.is_temporary && !self.job.has_hidden_uses;
        let roles = if is_closed { object.roles } else { object.roles.union(by_keys.own) };
        if roles.is_unknown() && !is_template {
            by_keys.own.union(by_keys.inherited)
        } else {
            roles
        }
    }

    /// For each object.
    fn roles_by_keys(&self) -> Vec<ByKeys> {
        let mut all = vec![ByKeys::default(); self.job.objects.len()];
        for (id, _) in self.our_lists() {
            let list = &self.job[id];
            let (Some(object), LayerKind::Create | LayerKind::Set) = (list.object, list.kind)
            else {
                continue;
            };
            let own = list.options.entries.iter().filter_map(|entry| self.role_of(entry));
            all[object.0].own = all[object.0].own.union(own.collect());
            if matches!(list.base, Base::Like { .. }) {
                all[object.0].inherited = self.roles_under(id);
            }
        }
        all
    }

    fn roles_under(&self, list: ListId) -> Roles {
        self.layers
            .under(list)
            .iter()
            .filter_map(|&id| self.role_of(self.layers.entry(id)))
            .collect()
    }

    /// The one role for which an entry makes sense, if there is only one.
    fn role_of(&self, entry: &Entry<'_>) -> Option<Role> {
        let Some(old) = self.catalog.legacy_key(&entry.key.text) else {
            return self.catalog.option(&entry.key.text)?.scope.role();
        };
        if let &[role] = self.facts.key(old.key)?.roles {
            return Some(role);
        }
        let roles =
            self.roles_that_convert(old.key, self.catalog.old_word(old, &entry.value.text)?);
        roles.iter().next().filter(|&role| roles == role.into())
    }

    /// The roles in which an old key is the main one of a conversion, with this value.
    pub(super) fn roles_that_convert(&self, key: &str, word: &str) -> Roles {
        let conversions = self.catalog.conversions.iter();
        conversions.filter(|it| it.old[0] == (key, word)).map(|it| it.role).collect()
    }
}

/// The roles that the keys of a table point to.
#[derive(Clone, Copy, Default)]
struct ByKeys {
    own: Roles,
    inherited: Roles,
}
