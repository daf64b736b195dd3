//! Hands each merged list to core's checker, and maps its findings back to the text.
//!
//! A table is judged once for each way in which it is used: bare, after each ALTER, and under each
//! hint. An error in any of these counts. "This has no effect" counts only if it holds in all.

use std::collections::BTreeMap;

use hologres_core::{
    At, Catalog, Diagnosis, DiagnosisKind, InEffect, Role, Roles, Scope, Severity,
    diagnose_evaluated, push_sql_literal,
};

use super::columns::lookups::join_as_lookup;
use super::database;
use super::reporter::Reporter;
use crate::mask::key_is_harmless;
use crate::model::{
    Access, Base, EntryId, HologresUse, JobId, ListId, Model, ObjectKind, Resolved,
};
use crate::syntax::LayerKind;
use crate::{Applicability, Diagnostic, Edit, Span};

hologres_core::messages! {
    "message.options":
    unknown() = "unknown option";
    check_quotes() = "check its quotes, and which side is the key";
}

/// How the project uses one list.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// The roles of the uses that have this list on top.
    roles: Roles,
    /// Whether one of those uses sees no primary key, and whether one sees a key.
    keys: [bool; 2],
    /// Whether one of them is a side of a join.
    is_joined: bool,
    has_heirs: bool,
}

impl Usage {
    /// Whether a connector may get the list as it is. If not, it is only a step towards others.
    fn is_final(self) -> bool {
        !self.roles.is_unknown() || !self.has_heirs
    }
}

/// For each entry that other lists inherit, why it has no effect; none once it has one somewhere.
type Effects = BTreeMap<EntryId, Option<(DiagnosisKind, JobId, Diagnostic)>>;

pub(super) fn check(model: &Model<'_>, uses: &[HologresUse<'_>], reporter: &mut Reporter<'_>) {
    let usages = usages(model);
    let mut use_of = vec![None; model.lists.len()];
    for each in uses {
        if let Some(list) = model[each.id].list {
            use_of[list.0] = Some(each);
        }
    }
    let mut effects = Effects::new();
    for list in model.list_ids().filter(|&list| model[list].is_ours && !model[list].is_ignored()) {
        let (usage, object) = (usages[list.0], model[list].object.map(|object| &model[object]));
        let is_hidden = object.is_some_and(|object| object.has_hidden_uses);
        let roles = if is_hidden { Roles::UNKNOWN } else { usage.roles };
        // An ALTER may give a table a key, or take it away, between two uses.
        let keys: &[_] = match usage.keys {
            [true, true] => &[Some(false), Some(true)],
            [true, false] => &[Some(false)],
            [false, true] => &[Some(true)],
            [false, false] => &[object
                .filter(|_| usage.roles.is_unknown())
                .and_then(|it| model[it.shape].has_key())],
        };
        for &key in keys {
            let settings = &model[model[list].job].file.settings;
            // Most lists have one use, whose options have been evaluated already.
            let is_alike = |each: &&HologresUse<'_>| {
                let it = each.options.target();
                (it.roles, it.primary_key, it.vvr, it.hologres)
                    == (roles, key, settings.vvr, settings.hologres)
            };
            if let Some(each) = use_of[list.0].filter(is_alike) {
                judge(model, list, (&each.options, &each.ids), &usages, &mut effects, reporter);
                continue;
            }
            let mut resolved = Resolved::of_list(model, list, roles);
            resolved.target.partial |= !usage.is_final();
            resolved.target.primary_key = key;
            judge(
                model,
                list,
                (&resolved.in_effect(), &resolved.ids),
                &usages,
                &mut effects,
                reporter,
            );
        }
    }
    for (_, job, diagnostic) in effects.into_values().flatten() {
        reporter.add(job, diagnostic);
    }
}

fn usages(model: &Model<'_>) -> Vec<Usage> {
    let mut usages = vec![Usage::default(); model.lists.len()];
    for each in &model.uses {
        // A catalog's defaults also serve tables that no file names.
        if let Some(list) = each.list.filter(|&list| model[list].object == Some(each.object)) {
            usages[list.0].roles = usages[list.0].roles.union(each.roles);
            usages[list.0].is_joined |=
                matches!(each.access, Access::Read { query, .. } if model[query].inputs.len() > 1);
            if let Some(has_key) = model[each.shape].has_key() {
                usages[list.0].keys[usize::from(has_key)] = true;
            }
        }
    }
    for list in model.lists.iter().filter(|list| !list.is_ignored()) {
        if let Base::Previous(base) | Base::Like { list: base, .. } = list.base {
            usages[base.0].has_heirs = true;
        }
    }
    usages
}

fn judge(
    model: &Model<'_>,
    list: ListId,
    (options, ids): (&InEffect<'_>, &[EntryId]),
    usages: &[Usage],
    effects: &mut Effects,
    reporter: &mut Reporter<'_>,
) {
    let is_allowed = |rule, at| {
        let (job, span) = place_of(model, list, ids, at);
        reporter.is_allowed(job, span, rule)
    };
    let mut idle = BTreeMap::new();
    for mut diagnosis in diagnose_evaluated(options, &is_allowed) {
        if !is_worth_reporting(model, list, usages[list.0], ids, &diagnosis)
            || database::refutes(model, list, options, diagnosis.rule)
        {
            continue;
        }
        if diagnosis.kind == DiagnosisKind::WrongRole
            && usages[list.0].is_joined
            && is_for_lookups(model.catalog, &diagnosis.key)
        {
            diagnosis.help = Some(join_as_lookup());
        }
        let (id, kind) = (diagnosis.at.entry().map(|index| ids[index]), diagnosis.kind);
        let (job, diagnostic) = locate(model, list, ids, diagnosis);
        match id.filter(|id| says_no_effect(kind) && usages[id.list.0].has_heirs) {
            Some(id) => _ = idle.insert(id, (kind, job, diagnostic)),
            None => reporter.add(job, diagnostic),
        }
    }
    let shared = ids.iter().filter(|id| usages[list.0].is_final() && usages[id.list.0].has_heirs);
    for &id in shared {
        match (idle.remove(&id), effects.get(&id)) {
            (Some(_), Some(None)) => {}
            // A use in the right role gives the better reason.
            (Some((DiagnosisKind::WrongRole, ..)), Some(Some(_))) => {}
            (reason, _) => _ = effects.insert(id, reason),
        }
    }
}

fn is_for_lookups(catalog: &Catalog, key: &str) -> bool {
    catalog.option(key).is_some_and(|option| option.scope == Scope::Lookup)
        || catalog.migration.key(key).is_some_and(|old| old.suits(Role::Lookup.into()))
}

fn says_no_effect(kind: DiagnosisKind) -> bool {
    matches!(kind, DiagnosisKind::WrongRole | DiagnosisKind::NoEffect)
}

fn is_worth_reporting(
    model: &Model<'_>,
    list: ListId,
    usage: Usage,
    ids: &[EntryId],
    diagnosis: &Diagnosis,
) -> bool {
    let Some(id) = diagnosis.at.entry().map(|index| ids[index]) else { return true };
    let is_catalog = |list| model.object_kind(list) == ObjectKind::Catalog;
    let is_default = |id: EntryId| is_catalog(id.list) && !is_catalog(list);
    let is_about_flipped = || {
        let related = diagnosis.related.map(|index| &*model.entry(ids[index]).key.text);
        related.into_iter().chain([&*diagnosis.key]).any(|key| model.catalog.flipped.contains(&key))
    };
    match diagnosis.kind {
        // What an entry gets wrong by itself is found with its own list.
        DiagnosisKind::Entry | DiagnosisKind::Missing => id.list == list,
        _ if model[list].is_dropped => false,
        // A catalog's default need not suit every table, unless the table sets out to break it.
        kind if is_default(id) => {
            kind == DiagnosisKind::Between
                && diagnosis.severity == Severity::Error
                && diagnosis.related.is_some_and(|index| !is_default(ids[index]))
        }
        // A migrated catalog holds the defaults of VVR 8 for whatever a hint may switch on.
        DiagnosisKind::NoEffect if is_catalog(list) && is_about_flipped() => false,
        DiagnosisKind::WrongRole => true,
        DiagnosisKind::NoEffect | DiagnosisKind::Between => usage.is_final(),
    }
}

fn place_of(model: &Model<'_>, list: ListId, ids: &[EntryId], at: At) -> (JobId, Span) {
    let entry = |index: usize| (model[ids[index].list].job, model.entry(ids[index]));
    match (at, model[list].object) {
        (At::Key(index), _) => (entry(index).0, entry(index).1.key.span),
        (At::Value(index), _) => (entry(index).0, entry(index).1.value.span),
        (At::List, Some(object)) if model[list].kind != LayerKind::Reset => {
            (model[object].job, model[object].name_span)
        }
        (At::List, _) => (model[list].job, model[list].options.span()),
    }
}

fn locate(
    model: &Model<'_>,
    list: ListId,
    ids: &[EntryId],
    diagnosis: Diagnosis,
) -> (JobId, Diagnostic) {
    let Diagnosis { rule, severity, at, key, message, help, related, replacement, kind } =
        diagnosis;
    let (mut job, span) = place_of(model, list, ids, at);
    let mut diagnostic = Diagnostic::of_rule(rule, severity, model.place(job, span), message);
    diagnostic.table = model[list].object.map(|object| model[object].name.to_string());
    let id = at.entry().map(|index| ids[index]);
    if id.is_some_and(|id| !key_is_harmless(model.catalog, model[id.list].options, model.entry(id)))
    {
        return (job, Diagnostic { message: unknown(), ..diagnostic }.help(check_quotes()));
    }
    diagnostic = Diagnostic { key: Some(key), help, ..diagnostic };
    if let Some((replacement, entry)) = replacement.zip(id.map(|id| model.entry(id))) {
        let parts = [(replacement.key, entry.key.span), (replacement.value, entry.value.span)];
        let edits =
            parts.into_iter().filter_map(|(text, span)| Some(Edit::new(span, literal(text?))));
        diagnostic = diagnostic.fix(Applicability::Unsafe, edits.collect());
    }
    if let Some(other) = related.map(|index| ids[index]) {
        let (other_job, entry) = (model[other.list].job, model.entry(other));
        let mut cause = model.place(other_job, entry.key.span.to(entry.value.span));
        // Where a job breaks a shared definition, the mistake is the job's.
        if kind == DiagnosisKind::Between
            && other_job == model[list].job
            && cause.file != diagnostic.place.file
        {
            std::mem::swap(&mut cause, &mut diagnostic.place);
            (job, diagnostic.fix) = (other_job, None);
        }
        diagnostic.related = Some(cause);
    }
    (job, diagnostic)
}

fn literal(text: &str) -> String {
    let mut sql = String::new();
    push_sql_literal(&mut sql, text);
    sql
}
