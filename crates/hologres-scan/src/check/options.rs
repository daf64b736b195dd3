//! Hands each merged list to core's checker, and maps its findings back to the text.
//!
//! A table is judged once for each way in which it is used: bare, after each ALTER, and under each
//! hint. An error in any of these counts. "This has no effect" counts only if it holds in all.

use std::collections::BTreeMap;

use hologres_core::{
    At, Check, Finding, Given, ListKind, Origin, Roles, RuleKind, Severity, Target,
    push_sql_literal,
};

use super::statements::is_template;
use super::{Checker, Diagnostic};
use crate::layers::is_listed;
use crate::scan::{Naming, find_naming};
use crate::{Base, Connector, EntryId, LayerKind, ListId, ObjectKind, Span, key_is_harmless};

/// No rule compares a longer value, and every heir of a list would read it again.
const LONGEST_INHERITED_VALUE: usize = 256;

/// How the job uses one list.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// The roles of the uses that have this list on top.
    roles: Roles,
    has_heirs: bool,
}

impl Usage {
    /// Whether a connector may get the list as it is. If not, it is only a step towards others.
    fn is_final(self) -> bool {
        !self.roles.is_unknown() || !self.has_heirs
    }
}

/// What the final lists say about an entry that other lists inherit.
enum Effect {
    /// So far it has none, for this reason.
    None(Box<Diagnostic>),
    Some,
}

impl<'c> Checker<'c> {
    pub(super) fn check_options(&mut self) {
        let usages = self.usages();
        let mut effects = BTreeMap::new();
        let (mut ids, mut entries) = (Vec::with_capacity(32), Vec::with_capacity(32));
        for list in self.list_ids() {
            if matches!(self.job[list].kind, LayerKind::Ignored(_)) || !self.is_ours(list) {
                continue;
            }
            let usage = usages[list.0];
            let mut target = self.target(list, usage);
            ids.clear();
            target.partial |= self.gather(list, &mut ids);
            entries.clear();
            self.to_entries(list, &ids, &mut entries);

            let mut idle = Vec::new();
            for finding in hologres_core::check(self.catalog, &target, &entries) {
                let id = finding.at.entry().map(|index| ids[index]);
                let related = finding.related.map(|index| ids[index]);
                if !self.is_worth_reporting(&finding, list, usage, id, related) {
                    continue;
                }
                let is_idle = self.says_no_effect(&finding);
                let diagnostic = self.locate(finding, list, id, related);
                match id {
                    Some(id) if is_idle && usages[id.list.0].has_heirs => {
                        idle.push((id, diagnostic))
                    }
                    _ => self.found.push(diagnostic),
                }
            }
            if usage.is_final() {
                let shared = ids.iter().filter(|id| usages[id.list.0].has_heirs);
                record_effects(&mut effects, shared, idle);
            }
        }
        for effect in effects.into_values() {
            if let Effect::None(diagnostic) = effect {
                self.found.push(*diagnostic);
            }
        }
    }

    fn usages(&self) -> Vec<Usage> {
        let mut usages = vec![Usage::default(); self.job.lists.len()];
        for each in &self.job.uses {
            if let Some(list) = each.list {
                usages[list.0].roles = usages[list.0].roles.union(each.roles);
            }
        }
        for list in self.job.lists.iter().filter(|it| !matches!(it.kind, LayerKind::Ignored(_))) {
            // A catalog's defaults also serve tables that the job does not name.
            if let Base::Previous(base) | Base::Like { list: base, .. } = list.base {
                usages[base.0].has_heirs = true;
            }
        }
        usages
    }

    fn target(&self, list: ListId, usage: Usage) -> Target {
        let object = self.job[list].object.map(|object| &self.job[object]);
        let kind = match object.map(|object| (object.kind, object.catalog)) {
            Some((ObjectKind::Catalog, _)) => ListKind::Catalog,
            Some((ObjectKind::Database, _)) => ListKind::Database,
            Some((ObjectKind::Table, Some(_))) => ListKind::CatalogTable,
            Some((ObjectKind::Table, None)) | None => ListKind::Table,
        };
        Target {
            kind,
            partial: !usage.is_final()
                || self.connectors[list.0] == Connector::Unknown
                || self.layers.is_partial(list),
            roles: if self.job.has_hidden_uses { Roles::UNKNOWN } else { usage.roles },
            primary_key: object.and_then(|object| object.primary_key),
            vvr: self.settings.vvr,
            hologres: self.settings.hologres,
            origin: Origin::Sql,
        }
    }

    /// Collects the entries to judge, and tells whether an inherited one may be a misspelt option.
    fn gather(&self, list: ListId, ids: &mut Vec<EntryId>) -> bool {
        let is_reset = self.job[list].kind == LayerKind::Reset;
        if is_reset {
            ids.extend(self.layers.in_effect(list));
        } else {
            ids.extend(self.layers.under(list));
        }
        let mut has_unknown = false;
        ids.retain(|&id| {
            let key = &self.layers.entry(id).key.text;
            let is_listed = is_listed(self.catalog, key);
            has_unknown |= !is_listed
                && self.catalog.option(key).is_none()
                && !self.settings.is_extra_key(key);
            is_listed
        });
        if !is_reset {
            for (index, entry) in self.job[list].options.entries.iter().enumerate() {
                if self.is_ours_to_judge(list, &entry.key.text) {
                    ids.push(EntryId { list, index });
                }
            }
        }
        has_unknown
    }

    fn to_entries(
        &self,
        list: ListId,
        ids: &[EntryId],
        entries: &mut Vec<hologres_core::Entry<'c>>,
    ) {
        let kind = self.object_kind(list);
        let misspelt = find_naming(&self.job[list], kind)
            .filter(|(_, naming)| matches!(naming, Naming::MisspeltKey | Naming::MisspeltValue))
            .map(|(index, _)| EntryId { list, index });
        entries.extend(ids.iter().map(|&id| {
            let entry = self.layers.entry(id);
            let (key, value) = (&*entry.key.text, &*entry.value.text);
            let is_unknown = (id.list != list && value.len() > LONGEST_INHERITED_VALUE)
                || self.placeholders.contains(&id)
                || is_template(value);
            // A misspelt connector has its own finding, and stands for the right one here.
            let is_misspelt = Some(id) == misspelt;
            hologres_core::Entry {
                key: if is_misspelt { kind.connector_key() } else { key },
                value: if is_unknown { Given::RunTime } else { Given::Text(value) },
                layer: id.list.0 as u32,
                unlisted: is_misspelt || self.settings.is_extra_key(key),
            }
        }));
    }

    fn is_worth_reporting(
        &self,
        finding: &Finding,
        list: ListId,
        usage: Usage,
        id: Option<EntryId>,
        related: Option<EntryId>,
    ) -> bool {
        let Some(id) = id else { return true };
        let is_between_options = self.catalog.rules.iter().any(|rule| rule.name == finding.rule);
        let is_default =
            |id: EntryId| id.list != list && self.object_kind(id.list) == ObjectKind::Catalog;
        let is_flipped = || self.catalog.flipped.contains(&&*finding.key);
        if self.object_kind(list) == ObjectKind::Catalog
            && self.says_no_effect(finding)
            && is_flipped()
        {
            // A migrated catalog holds the defaults of VVR 8 for whatever a hint may switch on.
            false
        } else if is_default(id) && self.object_kind(list) != ObjectKind::Catalog {
            // A catalog's default need not suit every table, unless the table sets out to break it.
            finding.severity == Severity::Error
                && is_between_options
                && related.is_some_and(|related| !is_default(related))
        } else if is_between_options {
            usage.is_final()
        } else {
            // What an entry gets wrong by itself is found with its own list.
            id.list == list || finding.rule == Check::WrongRole.name()
        }
    }

    fn says_no_effect(&self, finding: &Finding) -> bool {
        let mut rules = self.catalog.rules.iter();
        finding.rule == Check::WrongRole.name()
            || rules.any(|rule| rule.name == finding.rule && rule.kind == RuleKind::NoEffectUnless)
    }

    fn locate(
        &self,
        finding: Finding,
        list: ListId,
        id: Option<EntryId>,
        related: Option<EntryId>,
    ) -> Diagnostic {
        let entry = id.map(|id| self.layers.entry(id));
        let span = match (finding.at, entry) {
            (At::Key(_), Some(entry)) => entry.key.span,
            (At::Value(_), Some(entry)) => entry.value.span,
            _ => self.whole_list_span(list),
        };
        let mut diagnostic = self.diagnostic(finding.rule, finding.severity, Some(list), span);
        if id.is_some_and(|id| {
            !key_is_harmless(self.catalog, &self.job[id.list], self.layers.entry(id))
        }) {
            diagnostic.message = "unknown option".to_owned();
            diagnostic.help = Some("check its quotes, and which side is the key".to_owned());
            return diagnostic;
        }
        diagnostic.key = Some(finding.key);
        diagnostic.message = finding.message;
        diagnostic.help = finding.help;
        diagnostic.replacement = finding.replacement.map(|text| {
            let mut literal = String::new();
            push_sql_literal(&mut literal, text);
            literal
        });
        diagnostic.related =
            related.map(|id| self.layers.entry(id)).map(|it| it.key.span.to(it.value.span));
        diagnostic
    }

    /// Where to report what a list lacks.
    pub(super) fn whole_list_span(&self, list: ListId) -> Span {
        let list = &self.job[list];
        match list.object {
            Some(object) if list.kind != LayerKind::Reset => self.job[object].name_span,
            _ => list.options.span(),
        }
    }
}

/// Notes which of the `shared` entries of one final list have an effect in it.
fn record_effects<'i>(
    effects: &mut BTreeMap<EntryId, Effect>,
    shared: impl Iterator<Item = &'i EntryId>,
    idle: Vec<(EntryId, Diagnostic)>,
) {
    let mut idle: BTreeMap<_, _> = idle.into_iter().collect();
    for &id in shared {
        match (idle.remove(&id), effects.get(&id)) {
            (None, _) => {
                effects.insert(id, Effect::Some);
            }
            (Some(_), Some(Effect::Some)) => {}
            // A use in the right role gives the better reason.
            (Some(new), Some(Effect::None(_))) if new.rule == Check::WrongRole.name() => {}
            (Some(new), _) => {
                effects.insert(id, Effect::None(Box::new(new)));
            }
        }
    }
}
