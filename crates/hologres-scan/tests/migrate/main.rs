//! Properties of the migration of generated jobs.

mod jobs;
mod model;

use std::cell::Cell;
use std::collections::BTreeSet;

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::Severity;
use hologres_scan::{
    Action, Job, Migrated, Request, Runtime, Settings, Verdict, check, migrate, scan,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn runner() -> TestRunner {
    let config =
        Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() };
    TestRunner::new(Config { cases: config.cases.max(1000), ..config })
}

fn run(text: &str, from: Runtime) -> Migrated {
    let request = Request { from, roles: &[], settings: &Settings::default() };
    migrate(&CATALOG, &REFERENCE, &scan(text, &[]), request)
}

fn errors(text: &str) -> BTreeSet<&'static str> {
    let found = check(&CATALOG, text, &Settings::default());
    found.iter().filter(|it| it.severity == Severity::Error).map(|it| it.rule).collect()
}

fn comments<'a>(job: &Job<'a>) -> BTreeSet<&'a str> {
    job.comments.iter().map(|span| job.text[span.range()].trim_end()).collect()
}

/// Migrates a job and asserts what holds for both runtimes. None if the job is refused.
fn migrated(before: &str, from: Runtime) -> Option<String> {
    let result = run(before, from);
    let after = match result.verdict {
        Verdict::Changed(after) => after,
        Verdict::Unchanged => before.to_owned(),
        Verdict::AlreadyMigrated => panic!("a job of VVR 8 was taken for a migrated one"),
        Verdict::Refused => {
            assert!(
                result.notes.iter().all(|it| it.action == Action::Refused && it.reason.is_some())
            );
            // The last check of the result is for rules between options, not for slips of our own.
            let mut broken = result.notes.iter().filter(|it| it.message.contains("would break"));
            assert!(broken.all(|it| it.message.contains("check-and-put")), "{:?}", result.notes);
            return None;
        }
    };
    for again in [from, Runtime::Vvr11] {
        let verdict = run(&after, again).verdict;
        assert!(matches!(verdict, Verdict::Unchanged | Verdict::AlreadyMigrated), "{after}");
    }
    let found = check(&CATALOG, &after, &Settings::default());
    assert!(found.iter().all(|it| it.rule != "old-key"), "{after}");
    assert!(errors(&after).is_subset(&errors(before)), "{after}");
    assert_eq!(comments(&scan(before, &[])), comments(&scan(&after, &[])), "{after}");
    let line_ends = |text: &str| {
        let rest = text.replace("\r\n", "");
        (rest.len() < text.len(), rest.contains('\r'), rest.contains('\n'))
    };
    assert_eq!(line_ends(before), line_ends(&after), "{after:?}");
    Some(after)
}

#[test]
fn a_job_does_on_vvr_11_what_it_did_on_vvr_8() {
    let (mut runner, refused) = (runner(), Cell::new(0));
    let property = |before: String| {
        let Some(after) = migrated(&before, Runtime::Vvr8) else {
            refused.set(refused.get() + 1);
            return Ok(());
        };
        let old = model::behaviours(&scan(&before, &[]), model::on_vvr_8);
        prop_assert!(!old.is_empty());
        prop_assert_eq!(old, model::behaviours(&scan(&after, &[]), model::on_vvr_11), "{}", after);
        Ok(())
    };
    runner.run(&jobs::job(), property).unwrap_or_else(|error| panic!("{error}"));
    // Keys are mixed at random, so some jobs contradict themselves.
    assert!(refused.get() < runner.config().cases / 3, "{} were refused", refused.get());
}

#[test]
fn a_job_on_vvr_11_gains_no_default() {
    let property = |before: String| {
        if migrated(&before, Runtime::Vvr11).is_some() {
            let notes = run(&before, Runtime::Vvr11).notes;
            let mut added = notes.iter().filter(|it| it.action == Action::Added);
            prop_assert!(
                added.all(|it| it.reason.as_ref().is_some_and(|it| it.contains("inherited")))
            );
        }
        Ok(())
    };
    runner().run(&jobs::job(), property).unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn a_damaged_job_is_migrated_or_refused() {
    let scraps = ["'", ",", "(", ")", ";", "--", "/*", "*/", "${x}", "表", "\u{a0}", "\n", ""];
    let damage = (any::<prop::sample::Index>(), 0..12_usize, prop::sample::select(scraps.to_vec()));
    let property =
        |(mut text, (place, length, scrap)): (String, (prop::sample::Index, usize, &str))| {
            let start = place.index(text.len());
            text.replace_range(start..text.len().min(start + length), scrap);
            if let Verdict::Changed(after) = run(&text, Runtime::Vvr8).verdict {
                prop_assert!(errors(&after).is_subset(&errors(&text)), "{}", after);
                prop_assert!(
                    !matches!(run(&after, Runtime::Vvr8).verdict, Verdict::Changed(_)),
                    "{}",
                    after
                );
            }
            Ok(())
        };
    runner().run(&(jobs::job(), damage), property).unwrap_or_else(|error| panic!("{error}"));
}
