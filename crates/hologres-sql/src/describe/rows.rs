//! The options of a table, each with the place that it comes from.

use std::collections::HashSet;

use hologres_core::{Arg, InEffect, ListKind, Message, OptionSpec, Parsed, Setting};

use super::positions::Positions;
use super::section::{Detail, Row};
use crate::mask::{STARS, key_is_harmless, value_is_harmless};
use crate::model::{EntryId, JobId, Model, ObjectId, ObjectKind};
use crate::syntax::LayerKind;

hologres_core::messages! {
    "message.row":
    then(first, second) = "{first}, {second}";
    line(number) = "line {number}";
    from_catalog(name) = "from catalog {name}";
    like(name) = "like {name}";
    hint() = "hint";
    altered() = "altered";
    wrong_role() = "not used in this role";
    no_effect() = "no effect here";
    overruled(key) = "overruled by {key}";
    old_key() = "VVR 8 key";
    new_key() = "VVR 11 key";
    unknown_key() = "unknown key";
    from_old_key(key) = "from {key}";
    forced(key) = "forced by {key}";
    default() = "default";
    automatic() = "(automatic)";
    unknown() = "(unknown)";
    too_long() = "(too long to show)";
}

/// A longer key or value is not shown, and so is not read again for each list that inherits it.
const LONGEST_TEXT: usize = 512;

/// A table with its options evaluated.
pub(super) struct Table<'t, 'a> {
    pub(super) model: &'t Model<'a>,
    pub(super) positions: &'t Positions<'a>,
    pub(super) object: ObjectId,
    /// The job that it is shown with.
    pub(super) home: JobId,
    /// Where each entry of `options` is written.
    pub(super) ids: &'t [EntryId],
    pub(super) options: &'t InEffect<'t>,
}

impl Table<'_, '_> {
    /// What is written and not overridden, then what follows from that, and then the defaults.
    pub(super) fn rows(&self, detail: Detail) -> Vec<Row> {
        let mut seen = HashSet::new();
        let mut is_last =
            |id: &&EntryId| seen.insert(self.model.entry(**id).key.text.to_ascii_lowercase());
        let mut rows: Vec<_> =
            self.ids.iter().rev().filter(&mut is_last).filter_map(|&id| self.written(id)).collect();
        rows.reverse();
        if self.model[self.object].kind == ObjectKind::Catalog {
            return rows;
        }
        let catalog = self.model.catalog;
        let options = || catalog.options.iter().filter(|option| self.matters(option));
        if !self.options.target().is_vvr_8() {
            rows.extend(catalog.options.iter().filter_map(|option| self.by_old_key(option)));
        }
        rows.extend(options().filter_map(|option| self.forced(option)));
        if detail == Detail::WithDefaults {
            rows.extend(options().filter_map(|option| self.default(option)));
            rows.extend(self.old_defaults());
        }
        rows
    }

    fn written(&self, id: EntryId) -> Option<Row> {
        let (model, entry) = (self.model, self.model.entry(id));
        let list = &model[id.list];
        let owner = list.object.filter(|&owner| owner != self.object).map(|owner| &model[owner]);
        let is_default = owner.is_some_and(|owner| owner.kind == ObjectKind::Catalog);
        let option = model.catalog.option(&entry.key.text);
        if is_default && option.is_some_and(|it| !it.is_allowed_in(ListKind::CatalogTable)) {
            return None;
        }
        let place = if model[list.job].file.id == model[self.home].file.id {
            Arg::from(line(self.positions.line(list.job, entry.key.span)))
        } else {
            self.positions.location(list.job, entry.key.span).into()
        };
        let layer = match (owner, list.kind) {
            (Some(owner), _) if is_default => Some(from_catalog(&*owner.name)),
            (Some(owner), _) => Some(like(&*owner.name)),
            (None, LayerKind::Hint) => Some(hint()),
            (None, LayerKind::Set) => Some(altered()),
            (None, _) => None,
        };
        let origin = listed(place, [layer, self.remark(&entry.key.text, option)]);
        let is_shown = key_is_harmless(model.catalog, list.options, entry);
        let key = if is_shown { &entry.key.text } else { STARS };
        Some(Row { key: key.to_owned(), value: self.value(id), origin })
    }

    /// Why a written key may not do what it says.
    fn remark(&self, key: &str, option: Option<&OptionSpec>) -> Option<Message> {
        let (catalog, target) = (self.model.catalog, self.options.target());
        let Some(option) = option else {
            return match catalog.legacy_key(key) {
                Some(_) => (!target.is_vvr_8()).then(old_key),
                None => (!self.model[self.home].file.settings.is_extra_key(key)).then(unknown_key),
            };
        };
        let is_idle = || {
            option.is_table_default()
                && !target.roles.is_unknown()
                && !self.options.has_effect(option)
        };
        match self.options.value(option.key) {
            _ if !self.is_on_runtime(option) => Some(new_key()),
            _ if !option.suits(target.roles) => Some(wrong_role()),
            _ if is_idle() => Some(no_effect()),
            Setting::Forced { by, .. } => Some(overruled(by)),
            _ => None,
        }
    }

    fn value(&self, id: EntryId) -> Arg {
        let entry = self.model.entry(id);
        if entry.value.text.len() > LONGEST_TEXT {
            too_long().into()
        } else if value_is_harmless(self.model.catalog, entry) {
            (*entry.value.text).into()
        } else {
            STARS.into()
        }
    }

    fn by_old_key(&self, option: &OptionSpec) -> Option<Row> {
        let Setting::ByOldKey { entry, value } = self.options.value(option.key) else {
            return None;
        };
        let id = self.ids[entry];
        let value = match value {
            Some(Parsed::Word(word)) => word.into(),
            Some(_) => self.value(id),
            None => unknown().into(),
        };
        Some(row(option.key, value, from_old_key(&*self.model.entry(id).key.text)))
    }

    fn forced(&self, option: &OptionSpec) -> Option<Row> {
        let Setting::Forced { by, value } = self.options.value(option.key) else { return None };
        // One default that follows from another is no news.
        self.options.entry(by).filter(|_| self.is_on_runtime(option))?;
        Some(row(option.key, value.into(), forced(by)))
    }

    fn default(&self, option: &OptionSpec) -> Option<Row> {
        let value = match self.options.value(option.key) {
            _ if !self.is_on_runtime(option) => return None,
            // VVR 8 had an old key in its place, which has a row of its own.
            _ if self.options.target().is_vvr_8()
                && self.model.catalog.flipped.contains(&option.key) =>
            {
                return None;
            }
            Setting::Default(value) => value.into(),
            Setting::Automatic => automatic().into(),
            _ => return None,
        };
        Some(row(option.key, value, default()))
    }

    /// On VVR 8, the defaults of the old keys whose successors are at theirs.
    fn old_defaults(&self) -> impl Iterator<Item = Row> {
        let (catalog, target) = (self.model.catalog, self.options.target());
        let is_untouched = |key: &&str| {
            matches!(self.options.value(key), Setting::Default(_) | Setting::Automatic)
                && catalog.option(key).is_some_and(|option| self.matters(option))
        };
        let keys = catalog.legacy.iter().filter(move |old| {
            let roles = catalog.migration.key(old.key).map_or(&[][..], |details| details.roles);
            target.is_vvr_8()
                && roles.iter().any(|&role| target.roles.contains(role))
                && self.options.old_entry(old.key).is_none()
                && (old.replaced_by.is_empty() || old.replaced_by.iter().any(is_untouched))
        });
        keys.filter_map(|old| Some(row(old.key, self.options.old_word(old.key)?.into(), default())))
    }

    /// Whether an option that is not written has a part in what the table is known to do.
    fn matters(&self, option: &OptionSpec) -> bool {
        let roles = self.options.target().roles;
        self.options.has_effect(option) && (option.scope.role().is_none() || !roles.is_unknown())
    }

    fn is_on_runtime(&self, option: &OptionSpec) -> bool {
        !self.options.target().is_vvr_8() || self.model.catalog.is_on_vvr_8(option)
    }
}

fn row(key: &str, value: Arg, origin: Message) -> Row {
    Row { key: key.to_owned(), value, origin: origin.into() }
}

/// Short remarks, with commas between them.
pub(super) fn listed(first: Arg, others: impl IntoIterator<Item = Option<Message>>) -> Arg {
    others.into_iter().flatten().fold(first, |all, remark| then(all, remark).into())
}
