//! Judges options and values against the versions that the job runs on.

use super::report::{List, Report};
use crate::eval::Slot;
use crate::{Arg, At, Diagnosis, Gate, Parsed, Severity, Target};

crate::messages! {
    "message.gates":
    upgrade(versions) = "remove it, or upgrade from {versions}";
}

pub(super) fn check(list: &List<'_>, slot: &Slot<'_>, report: &mut Report<'_>) {
    let Slot { option, entry, value, .. } = *slot;
    let may_be_any = list.is_worst_case(value);
    let mut check = |gate: &Gate, at, subject: &dyn Fn() -> String| {
        if report.is_news(Severity::Error) && !is_open(gate, &list.target) {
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
    let unmet = unmet_part(gate, target);
    unmet.vvr.is_none() && unmet.hologres.is_none()
}

fn unmet_part(gate: &Gate, target: &Target) -> Gate {
    // On VVR 8 an option comes by an old key, which that runtime has.
    let vvr =
        gate.vvr.filter(|&first| !target.is_vvr_8() && target.vvr.is_some_and(|it| it < first));
    let hologres = gate.hologres.filter(|&first| target.hologres.is_some_and(|it| it < first));
    Gate { vvr, hologres, ..*gate }
}

fn too_old(gate: &Gate, target: &Target, at: At, subject: String) -> Diagnosis {
    let unmet = unmet_part(gate, target);
    let mut in_use = Vec::new();
    if let Some(version) = unmet.vvr.and(target.vvr) {
        in_use.push(Arg::Text(format!("VVR {version}")));
    }
    if let Some(version) = unmet.hologres.and(target.hologres) {
        in_use.push(Arg::Text(format!("Hologres {version}")));
    }
    let found = Diagnosis::new(gate.name, Severity::Error, at, unmet.sentence(Arg::Code(subject)));
    found.with_help(upgrade(Arg::All(in_use)))
}
