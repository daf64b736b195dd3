//! Judges options and values against the versions that the job runs on.

use super::report::{List, Report, diagnosis};
use crate::eval::Slot;
use crate::{Arg, At, Diagnosis, Gate, Message, Parsed, Severity, Target, Version};

crate::messages! {
    "message.gates":
    needs(subject, versions) = "{subject} needs {versions}";
    or_later(product, version) = "{product} {version} or later";
    upgrade(versions) = "remove it, or upgrade from {versions}";
}

pub(super) fn check(list: &List<'_>, report: &mut Report<'_>) {
    if list.target.vvr.is_none() && list.target.hologres.is_none() {
        return;
    }
    for slot in list.in_effect.slots().iter().filter(|slot| list.is_judged(slot)) {
        check_slot(list, slot, report);
    }
}

fn check_slot(list: &List<'_>, slot: &Slot<'_>, report: &mut Report<'_>) {
    let Slot { option, entry, value, .. } = *slot;
    let may_be_any = list.is_worst_case(value);
    let mut check = |gate: &Gate, at, subject: &dyn Fn() -> String| {
        if report.is_news(entry, Severity::Error) && !is_open(gate, &list.target) {
            report.add(too_old(gate, &list.target, at, subject()));
        }
    };
    if let Some(mut gate) = option.since {
        // An old VVR rejects the key itself, but a feature that is switched off asks nothing of Hologres.
        let is_on = value.known().is_some_and(|it| it != Parsed::Word("false"));
        if !is_on && !may_be_any {
            gate.hologres = None;
        }
        check(&gate, At::Key(entry), &|| option.key.to_owned());
    }
    for listed in option.values {
        if let Some(gate) = &listed.since
            && (may_be_any || value.known_word() == Some(listed.name))
        {
            check(gate, At::Value(entry), &|| format!("{} = {}", option.key, listed.name));
        }
    }
}

/// Whether no version in use is known to be too old for the gate.
pub(super) fn is_open(gate: &Gate, target: &Target) -> bool {
    shortfalls(gate, target).iter().all(Option::is_none)
}

/// Each product that is too old, with the version that is needed and the one in use.
fn shortfalls(gate: &Gate, target: &Target) -> [Option<(&'static str, Version, Version)>; 2] {
    let compare = |product, first: Option<Version>, used: Option<Version>| {
        Some((product, first?, used?)).filter(|(_, first, used)| used < first)
    };
    // On VVR 8 an option comes by an old key, which that runtime has.
    let vvr = target.vvr.filter(|vvr| !vvr.is_vvr_8());
    [compare("VVR", gate.vvr, vvr), compare("Hologres", gate.hologres, target.hologres)]
}

fn too_old(gate: &Gate, target: &Target, at: At, subject: String) -> Diagnosis {
    let (mut needed, mut given) = (Vec::new(), Vec::new());
    for (product, first, used) in shortfalls(gate, target).into_iter().flatten() {
        needed.push(or_later(product, first).into());
        given.push(format!("{product} {used}").into());
    }
    let message: Message = needs(Arg::Code(subject), Arg::All(needed));
    let found = diagnosis(gate.name, Severity::Error, at, message);
    Diagnosis { help: Some(upgrade(Arg::All(given))), ..found }
}
