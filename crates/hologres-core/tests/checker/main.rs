//! The checker and the evaluator, on the real catalog.

mod findings;
mod in_effect;
mod registry;
mod vvr8;

use hologres_catalog::CATALOG;
use hologres_core::{Diagnosis, Entry, Origin, Role, Target, Version, diagnose};

const CONNECTION: &str =
    "connector=hologres dbname=d tablename=t username=u password=p endpoint=e:80";

fn table(role: Role) -> Target {
    Target::table(role.into(), Origin::Sql)
}

fn on(vvr: &str, role: Role) -> Target {
    Target { vvr: Some(Version::parse_job_vvr(vvr).unwrap()), ..table(role) }
}

/// Reads `key=value` pairs between spaces. A `|` starts the next layer.
fn pairs(text: &str) -> Vec<Entry<'_>> {
    let layers = (0..).zip(text.split('|'));
    let entries = layers.flat_map(|(layer, text)| {
        let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        pairs.map(move |(key, value)| Entry { layer, ..Entry::new(key, value) })
    });
    entries.collect()
}

/// The same, after the required options.
fn whole(text: &str) -> Vec<Entry<'_>> {
    [pairs(CONNECTION), pairs(text)].concat()
}

fn judge(target: &Target, entries: &[Entry<'_>]) -> Vec<Diagnosis> {
    diagnose(&CATALOG, target, entries, &|_, _| false)
}

fn rules(target: &Target, text: &str) -> Vec<&'static str> {
    judge(target, &whole(text)).iter().map(|it| it.rule).collect()
}

/// The help of the one finding.
fn help(target: &Target, text: &str) -> String {
    let found = judge(target, &whole(text));
    assert_eq!(found.len(), 1, "{found:#?}");
    found[0].help.as_ref().unwrap().to_string()
}
