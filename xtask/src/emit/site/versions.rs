//! The versions that readers can choose from.

use std::collections::BTreeSet;

use hologres_core::{Catalog, Condition, Version};

/// Each VVR version from which something changes, and the minor versions before it.
pub(super) fn of_vvr(catalog: &Catalog) -> BTreeSet<Version> {
    let gates = catalog.gates().into_iter().filter_map(|(_, _, gate)| gate.vvr);
    let retirements = catalog.retired.iter().map(|retirement| retirement.vvr);
    let conditions = conditions(catalog).filter_map(|condition| match *condition {
        Condition::VvrBefore { version } => Some(version),
        _ => None,
    });
    with_earlier(gates.chain(retirements).chain(conditions))
}

/// The same for Hologres.
pub(super) fn of_hologres(catalog: &Catalog) -> BTreeSet<Version> {
    let gates = catalog.gates().into_iter().filter_map(|(_, _, gate)| gate.hologres);
    let conditions = conditions(catalog).filter_map(|condition| match *condition {
        Condition::HologresBefore { version } | Condition::HologresFrom { version } => {
            Some(version)
        }
        _ => None,
    });
    with_earlier(gates.chain(conditions))
}

fn conditions(catalog: &Catalog) -> impl Iterator<Item = &'static Condition> + use<> {
    let forced = catalog.options.iter().flat_map(|option| option.forced).flat_map(|it| it.when);
    catalog.rules.iter().flat_map(|rule| rule.conditions()).chain(forced)
}

fn with_earlier(versions: impl Iterator<Item = Version>) -> BTreeSet<Version> {
    let minors = |it: Version| (0..=it.minor).map(move |minor| Version::new(it.major, minor, 0));
    versions.flat_map(|version| minors(version).chain([version])).collect()
}
