//! The one checker. The macro, the builders and the command all call [`diagnose`].

mod advice;
mod entries;
mod gates;
mod keys;
mod report;
mod rules;

use self::report::{Assumption, List, Report};
use crate::eval::{Key, Read};
use crate::{
    At, Catalog, Check, Diagnosis, Entry, Finding, Given, InEffect, Severity, Target, Template,
};

pub(crate) const MESSAGES: [&[Template]; 5] =
    [advice::MESSAGES, entries::MESSAGES, gates::MESSAGES, keys::MESSAGES, rules::MESSAGES];

/// Judges a list, leaving out what `is_allowed` accepts by its rule's name and its place.
///
/// One mistake gives one diagnosis, but neither an allowed one nor a warning hides an error.
/// They come in the order of the entries, then those about the whole list.
pub fn diagnose(
    catalog: &Catalog,
    target: &Target,
    entries: &[Entry<'_>],
    is_allowed: &dyn Fn(&'static str, At) -> bool,
) -> Vec<Diagnosis> {
    diagnose_evaluated(&InEffect::new(catalog, target, entries), is_allowed)
}

/// The same for a list that has been evaluated, which is not read again.
pub fn diagnose_evaluated(
    in_effect: &InEffect<'_>,
    is_allowed: &dyn Fn(&'static str, At) -> bool,
) -> Vec<Diagnosis> {
    // An unknown key is taken to set the option that it resembles. If its finding is allowed, it is
    // no misspelling, so the list is evaluated again without that guess.
    let mut accepted = None;
    for (index, read) in in_effect.reads.iter().enumerate() {
        let check = match read.key {
            Key::Unknown(_) => Check::UnknownKey,
            Key::OpenSource(_) => Check::OpenSourceKey,
            _ => continue,
        };
        if is_allowed(check.name(), At::Key(index)) {
            accepted.get_or_insert_with(|| in_effect.reads.clone())[index].key = Key::Accepted;
        }
    }
    let again = accepted.map(|reads| InEffect::of(in_effect.catalog, in_effect.target(), reads));
    judge(again.as_ref().unwrap_or(in_effect), is_allowed, Assumption::Nothing)
}

/// What [`diagnose`] finds when nothing is allowed, in English.
pub fn check(catalog: &Catalog, target: &Target, entries: &[Entry<'_>]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for diagnosis in diagnose(catalog, target, entries, &|_, _| false) {
        findings.push(diagnosis.into_finding());
    }
    findings
}

/// The errors that [`check`] could find once the [`Given::RunTime`] values of a valid list are
/// known, each pointing at a value to blame. Every such value is taken to be of the right type.
pub fn run_time_risks(catalog: &Catalog, target: &Target, entries: &[Entry<'_>]) -> Vec<Finding> {
    let is_run_time = |&index: &usize| entries[index].value == Given::RunTime;
    let mut risks = Vec::new();
    for risk in
        judge(&InEffect::new(catalog, target, entries), &|_, _| false, Assumption::WorstCase)
    {
        let blamed = risk.at.entry().filter(is_run_time).or(risk.related.filter(is_run_time));
        if let (Severity::Error, Some(index)) = (risk.severity, blamed) {
            risks
                .push(Diagnosis { at: At::Value(index), replacement: None, ..risk }.into_finding());
        }
    }
    risks
}

fn judge(
    in_effect: &InEffect<'_>,
    is_allowed: &dyn Fn(&'static str, At) -> bool,
    assumption: Assumption,
) -> Vec<Diagnosis> {
    let (catalog, reads) = (in_effect.catalog, &in_effect.reads[..]);
    let list = List { catalog, target: *in_effect.target(), reads, in_effect, assumption };
    let mut report = Report::new(is_allowed);
    let earlier = entries::earlier_duplicates(&list);
    for (index, Read { entry, .. }) in reads.iter().enumerate() {
        report.turn_to(entry.key);
        if !entry.unlisted {
            keys::check_availability(&list, index, &mut report);
            entries::check(&list, index, &mut report);
        }
        if let Some(&Some(earlier)) = earlier.get(index) {
            report.add(entries::duplicate(&list, earlier, index));
        }
        if !entry.unlisted {
            report.offer(entries::for_another_role(&list, index));
            keys::check(&list, index, &mut report);
            for slot in list.in_effect.slots() {
                if slot.entry == index && slot.is_judged() {
                    gates::check(&list, slot, &mut report);
                    rules::check(&list, slot, &mut report);
                }
            }
        }
    }
    entries::check_required(&list, &mut report);
    report.finish()
}
