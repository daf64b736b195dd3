//! Runs the stages from `docs-src` to the committed files, and writes only if all of them succeed.

use std::path::Path;
use std::{panic, thread};

use crate::catalog_file::CatalogFile;
use crate::report::{Report, Stop};
use crate::sync::{Mode, Output, sync};
use crate::{edition, emit, source};

/// Every stage. Under [`Mode::Check`] a warning fails too, because it stands for unfinished work.
pub(crate) fn all(root: &Path, mode: Mode, report: &mut Report) -> Result<(), Stop> {
    let file = source::build(root, report)?;
    let mut site_report = Report::default();
    // The crate takes about as long as everything else.
    let (rust, site, mut output) = thread::scope(|scope| {
        let rust = scope.spawn(|| emit::rust::emit(&file, report));
        let (site, catalog) = (emit::site::emit(root, &file, &mut site_report), file.output());
        (rust.join().unwrap_or_else(|cause| panic::resume_unwind(cause)), site, catalog)
    });
    report.append(site_report);
    output.extend(rust?);
    output.extend(site?);
    finish(root, &output, mode, report)
}

pub(crate) fn catalog(root: &Path, report: &mut Report) -> Result<(), Stop> {
    finish(root, &source::build(root, report)?.output(), Mode::Write, report)
}

pub(crate) fn codegen(root: &Path, report: &mut Report) -> Result<(), Stop> {
    let file = CatalogFile::read(root, report)?;
    finish(root, &emit::rust::emit(&file, report)?, Mode::Write, report)
}

pub(crate) fn site(root: &Path, args: &emit::site::Args, report: &mut Report) -> Result<(), Stop> {
    // A catalog may also be published without the sources that it came from.
    if args.out.is_some() && root.join(edition::FOLDER).exists() {
        CatalogFile::refuse_stale(root, &source::build(root, report)?, report)?;
    }
    let file = CatalogFile::read(root, report)?;
    let output = emit::site::run(root, &file, args, report)?;
    finish(args.out.as_deref().unwrap_or(root), &output, Mode::Write, report)
}

pub(crate) fn translate(
    root: &Path,
    languages: &[String],
    report: &mut Report,
) -> Result<(), Stop> {
    let output = source::skeletons(root, languages, report)?;
    sync(root, &output, Mode::Write, report)?;
    let files: String = output.files.keys().map(|name| format!("\n  {name}")).collect();
    report.conclude(match files.is_empty() {
        true => "no text is missing; `cargo xtask generate` names what is stale".to_owned(),
        false => format!(
            "translate the English in these files, then run `cargo xtask translated {}`:{files}",
            languages.join(" ")
        ),
    });
    Ok(())
}

pub(crate) fn translated(
    root: &Path,
    languages: &[String],
    report: &mut Report,
) -> Result<(), Stop> {
    finish(root, &source::mark_current(root, languages, report)?, Mode::Write, report)
}

fn finish(root: &Path, output: &Output, mode: Mode, report: &mut Report) -> Result<(), Stop> {
    let changed = sync(root, output, mode, report)?;
    if mode == Mode::Check && !report.is_empty() {
        return Err(Stop);
    }
    report.conclude(match changed {
        0 => "every file is up to date".to_owned(),
        1 => "updated 1 file".to_owned(),
        _ => format!("updated {changed} files"),
    });
    Ok(())
}
