//! Checks a project, and makes each finding whole, so that it outlives the files that it is in.

use std::collections::BTreeMap;

use hologres_catalog::CATALOG;
use hologres_core::Message;
use hologres_sql::check::{Footprint, check_across, check_part, footprints, suppress};
use hologres_sql::model::Model;
use hologres_sql::summary::Count;
use hologres_sql::{Diagnostic, Excerpt, FileId, Fix, Locator, Place, Position};

use crate::{Project, Reach};

/// What a check found.
#[derive(Debug, Default)]
pub struct Report {
    /// The findings in the named files, by file and in written order.
    pub findings: Vec<Finding>,
    /// What was checked and found.
    pub count: Count,
    /// Why some paths could not be read.
    pub failures: Vec<String>,
    /// What was not checked, or only in part.
    pub notes: Vec<Message>,
}

/// A mistake, with all that it takes to show it.
#[derive(Debug)]
pub struct Finding {
    /// The mistake.
    pub diagnostic: Diagnostic,
    /// Where it is.
    pub location: Location,
    /// Another place that has a part in it.
    pub related: Option<Location>,
    /// The edits of the file that mend it, with where each starts and ends.
    pub fix: Option<(Fix, Vec<[Position; 2]>)>,
}

/// A place in a file.
#[derive(Debug)]
pub struct Location {
    /// The file.
    pub file: FileId,
    /// Where it starts and ends.
    pub range: [Position; 2],
    /// Its line of SQL; none for a comment of the program around the SQL.
    pub excerpt: Option<Excerpt>,
}

/// Checks the named files, with all others in view.
pub fn check(project: &Project) -> Report {
    // What other jobs do to a Hologres table bears on the named ones, so all are read.
    let visited = project.visit(Reach::All, |model| check_model(project, model));
    let mut report =
        Report { failures: visited.failures, notes: visited.notes, ..Report::default() };
    let mut footprints = Vec::new();
    for (findings, count, of_group) in visited.results {
        report.findings.extend(findings);
        report.count += count;
        footprints.extend(of_group);
    }
    add_across(project, &footprints, &mut report.findings);
    add_related(project, &mut report.findings);
    report.findings.sort_by_key(|it| (it.location.file, it.location.range[0]));
    report.findings.iter().for_each(|it| report.count.add_finding(it.diagnostic.severity));
    report.count.failures = report.failures.len();
    report.notes.extend(report.count.notes());
    report
}

fn check_model(project: &Project, model: &Model<'_>) -> (Vec<Finding>, Count, Vec<Footprint>) {
    if !model.files().any(|file| project.is_named(file.id)) {
        return (Vec::new(), Count::default(), footprints(model));
    }
    let (mut found, footprints) = check_part(model);
    found.retain(|it| project.is_named(it.place.file));
    let mut findings = Vec::with_capacity(found.len());
    if !found.is_empty() {
        let files: BTreeMap<_, _> = model.files().map(|file| (file.id, file)).collect();
        for of_file in found.chunk_by(|a, b| a.place.file == b.place.file) {
            let locator = Locator::new(&CATALOG, files[&of_file[0].place.file]);
            findings.extend(of_file.iter().map(|it| locate(&locator, it.clone())));
        }
    }
    (findings, Count::of(model, &|id| project.is_named(id)), footprints)
}

/// Adds what jobs do to each other. Their files are read again, as few have such findings.
fn add_across(project: &Project, footprints: &[Footprint], findings: &mut Vec<Finding>) {
    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for diagnostic in
        check_across(footprints).into_iter().filter(|it| project.is_named(it.place.file))
    {
        by_file.entry(diagnostic.place.file).or_default().push(diagnostic);
    }
    for (id, found) in by_file {
        let Ok(Some(file)) = project.load(id) else { continue };
        let locator = Locator::new(&CATALOG, &file);
        let is_there = |it: &Diagnostic| file.sql().get(it.place.span.range()).is_some();
        let found = suppress(&CATALOG, &file, found.into_iter().filter(is_there).collect());
        findings.extend(found.into_iter().map(|it| locate(&locator, it)));
    }
}

/// Locates the related places that lie in other files, reading each such file once.
fn add_related(project: &Project, findings: &mut [Finding]) {
    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in findings.iter_mut().filter(|it| it.related.is_none()) {
        if let Some(place) = finding.diagnostic.related {
            by_file.entry(place.file).or_default().push((place, &mut finding.related));
        }
    }
    for (id, wanted) in by_file {
        let Ok(Some(file)) = project.load(id) else { continue };
        let locator = Locator::new(&CATALOG, &file);
        for (place, slot) in wanted {
            *slot = related(&locator, place);
        }
    }
}

fn locate(locator: &Locator<'_>, diagnostic: Diagnostic) -> Finding {
    let Place { file, span } = diagnostic.place;
    let fix = locator.fix(&diagnostic).map(|fix| {
        let ranges = fix.edits.iter().map(|edit| locator.positions(edit.span)).collect();
        (fix, ranges)
    });
    let edits = diagnostic.fix.as_ref().filter(|_| fix.is_some()).map_or(&[][..], |fix| &fix.edits);
    let excerpt = (!diagnostic.is_outside_sql).then(|| locator.excerpt(span, edits));
    let location = Location { file, range: locator.positions(locator.span(&diagnostic)), excerpt };
    let related =
        diagnostic.related.filter(|it| it.file == file).and_then(|it| related(locator, it));
    Finding { diagnostic, location, related, fix }
}

/// None if the file has changed since the place was found.
fn related(locator: &Locator<'_>, Place { file, span }: Place) -> Option<Location> {
    locator.file().sql().get(span.range())?;
    let range = locator.positions(locator.file().source().to_original(span));
    Some(Location { file, range, excerpt: Some(locator.excerpt(span, &[])) })
}
