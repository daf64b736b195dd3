//! What holds for the migration of any project.

use std::cell::Cell;
use std::collections::BTreeSet;

use hologres_catalog::REFERENCE;
use hologres_core::{Severity, Version};
use hologres_sql::check::check;
use hologres_sql::describe::behaviour;
use hologres_sql::migrate::{Action, Request, Runtime};
use hologres_sql::model::hologres_uses;
use hologres_sql::{Diagnostic, File, Settings};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::jobs::{Project, project};
use crate::{Run, runtimes, with_model};

/// Tries a property, which tells whether it applied to its input, as it must to most.
fn holds<S: Strategy>(inputs: S, property: impl Fn(S::Value) -> bool) {
    let config =
        Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() };
    let (cases, applied) = (config.cases.max(500), Cell::new(0));
    let test = |input| {
        applied.set(applied.get() + u32::from(property(input)));
        Ok(())
    };
    TestRunner::new(Config { cases, max_shrink_iters: 200, ..config })
        .run(&inputs, test)
        .unwrap_or_else(|it| panic!("{it}"));
    assert!(applied.get() > cases / 2, "it applied to {} of {cases}", applied.get());
}

fn run(texts: &[String], from: Runtime) -> Run {
    Run::new(texts, &Settings::default(), &Request::new(from))
}

fn on_vvr(major: u16, minor: u16) -> Settings {
    Settings { vvr: Some(Version::new(major, minor, 11)), ..Settings::default() }
}

fn findings(texts: &[String], settings: &Settings) -> Vec<Diagnostic> {
    with_model(texts, settings, |model, _| check(model))
}

fn errors(texts: &[String]) -> BTreeSet<&'static str> {
    let found = findings(texts, &Settings::default());
    found.iter().filter(|it| it.severity == Severity::Error).map(|it| it.rule).collect()
}

fn comments(text: &str) -> BTreeSet<&str> {
    let file = File::alone(text, Settings::default());
    file.script().comments.iter().map(|span| text[span.range()].trim_end()).collect()
}

fn line_ends(text: &str) -> [bool; 3] {
    let rest = text.replace("\r\n", "");
    [rest.len() < text.len(), rest.contains('\r'), rest.contains('\n')]
}

/// Whether the report warns that a table has options for a role in which no query uses it.
fn guesses_a_role(run: &Run) -> bool {
    run.notes().any(|it| it.message.to_string().starts_with("only keys suggest"))
}

/// Migrates files and asserts what holds for both runtimes. None if they are refused.
fn migrated(before: &[String], from: Runtime) -> Option<Run> {
    let first = run(before, from);
    if first.is_refused() {
        for note in first.notes().filter(|it| it.action == Action::Refused) {
            assert!(note.reason(&REFERENCE.languages[0]).is_some());
            // The last check of the result is for rules between options, not for slips of our own.
            let message = note.message.to_string();
            assert!(
                !message.contains("would break") || message.contains("check-and-put"),
                "{message}"
            );
        }
        return None;
    }
    let after = &first.texts;
    for again in [from, Runtime::Vvr11] {
        let second = run(after, again);
        assert_eq!(&second.texts, after);
        let mut messages = second.notes().map(|it| it.message.to_string());
        assert!(
            !second.is_refused()
                && (guesses_a_role(&first) || messages.all(|it| !it.contains("looks migrated"))),
            "{after:#?}"
        );
    }
    assert!(findings(after, &Settings::default()).iter().all(|it| it.rule != "old-key"));
    assert!(errors(after).is_subset(&errors(before)), "{after:#?}");
    for (before, after) in before.iter().zip(after) {
        assert_eq!(comments(before), comments(after), "{after}");
        assert_eq!(line_ends(before), line_ends(after), "{after:?}");
    }
    Some(first)
}

#[test]
fn a_project_does_on_vvr_11_what_it_did_on_vvr_8() {
    holds(project(), |Project { files, roles }| {
        let Some(Run { texts, .. }) = migrated(&files, Runtime::Vvr8) else { return false };
        let does = |texts: &[String], runtime| {
            with_model(texts, &Settings::default(), |it, _| {
                runtimes::behaviours(it, &roles, runtime)
            })
        };
        assert_eq!(
            does(&files, runtimes::on_vvr_8),
            does(&texts, runtimes::on_vvr_11),
            "{texts:#?}"
        );

        let shown = |texts: &[String], settings| {
            with_model(texts, &settings, |model, _| {
                Vec::from_iter(hologres_uses(model).iter().map(|it| behaviour(&it.options)))
            })
        };
        assert_eq!(shown(&files, on_vvr(8, 0)), shown(&texts, on_vvr(11, 6)), "{texts:#?}");
        true
    });
}

#[test]
fn a_project_without_a_fault_gains_no_finding() {
    holds(project(), |Project { files, .. }| {
        let first = run(&files, Runtime::Vvr8);
        if !first.is_refused()
            && !guesses_a_role(&first)
            && findings(&files, &on_vvr(8, 0)).is_empty()
        {
            let found = findings(&first.texts, &Settings::default());
            // On VVR 8, `check` misses a few keys without effect where a hint qualifies them.
            for rule in found.iter().map(|it| it.rule) {
                let is_named = first.notes().any(|it| it.message.to_string().contains(rule));
                assert!(
                    is_named && rule == "binlog-option-without-binlog",
                    "{rule} {:#?}",
                    first.texts
                );
            }
        }
        !first.is_refused()
    });
}

#[test]
fn splitting_a_job_changes_no_migration() {
    holds(project(), |Project { files, .. }| {
        let (whole, split) = (run(&[files.concat()], Runtime::Vvr8), run(&files, Runtime::Vvr8));
        let is_faultless = findings(&files, &on_vvr(8, 0)).is_empty();
        // Split off, a temporary table is open to more jobs, for which its idle keys may be meant.
        let has_idle_keys = !is_faultless || whole.notes().any(|it| it.action == Action::Dropped);
        if files[0].contains("TEMPORARY") && has_idle_keys {
            return false;
        }
        // An error that is there already may hide a new one of its rule in the same file.
        if !errors(&files).is_empty() {
            return false;
        }
        assert_eq!(whole.is_refused(), split.is_refused());
        assert_eq!(whole.texts[0], split.texts.concat());
        if is_faultless && !whole.is_refused() {
            let said = |run: &Run| {
                BTreeSet::from_iter(
                    run.notes().map(|it| (it.table.clone(), it.message.to_string())),
                )
            };
            assert_eq!(said(&whole), said(&split));
        }
        true
    });
}

#[test]
fn a_project_on_vvr_11_gains_no_default() {
    holds(project(), |Project { files, .. }| {
        let Some(run) = migrated(&files, Runtime::Vvr11) else { return false };
        for note in run.notes().filter(|it| it.action == Action::Added) {
            assert!(note.reason(&REFERENCE.languages[0]).unwrap().contains("inherited"));
        }
        true
    });
}

#[test]
fn a_damaged_job_is_migrated_or_refused() {
    let scraps =
        ["'", ",", "(", ")", ";", "--", "/*", "*/", "${x}", "{{ x }}", "表", "\u{a0}", "\n", ""];
    let damage = (any::<Index>(), 0..12_usize, prop::sample::select(scraps.to_vec()));
    holds((project(), damage), |(project, (place, length, scrap))| {
        let mut text = project.files.concat();
        let start = place.index(text.len());
        text.replace_range(start..text.len().min(start + length), scrap);
        let before = [text];
        let after = run(&before, Runtime::Vvr8).texts;
        assert!(errors(&after).is_subset(&errors(&before)), "{after:#?}");
        assert_eq!(run(&after, Runtime::Vvr8).texts, after);
        true
    });
}
