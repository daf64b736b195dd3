//! `hologres-with check`.

mod fix;
mod github;
mod human;
pub(crate) mod json;
mod sarif;
mod wording;

use std::io::{self, Write};
use std::path::PathBuf;

use hologres_core::{English, Words};
use hologres_sql::Applicability;

use self::wording::closing;
use crate::flags::ProjectFlags;
use crate::outcome::{Outcome, fail, note, print};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, folders to search, or - for standard input.
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ProjectFlags,
    /// Mend what can be mended without changing what a job does.
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, also make the fixes that are guesses.
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print what --fix would change, and change nothing.
    #[arg(long, conflicts_with = "format")]
    diff: bool,
    /// Exit with 1 on warnings too.
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the findings.
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Source excerpts with suggested fixes.
    Human,
    /// One JSON array.
    Json,
    /// Annotations for GitHub Actions.
    Github,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (mut project, language) = match arguments.flags.open(&arguments.paths) {
        Ok(opened) => opened,
        Err(message) => return fail(message),
    };
    // Programs read the other formats, and must get the same text on every machine.
    let is_for_people = arguments.format == Format::Human;
    let words: &dyn Words =
        if is_for_people || arguments.flags.names_language() { language } else { &English };
    let least_sure =
        if arguments.unsafe_fixes { Applicability::Unsafe } else { Applicability::Safe };
    if arguments.diff {
        return fix::preview(&mut project, least_sure, words);
    }
    let (mut report, written) = if arguments.fix {
        fix::write(&mut project, least_sure)
    } else {
        (hologres_project::check(&project), Outcome::Fine)
    };
    if is_for_people {
        report.notes.extend(fix::offers(&report));
    }

    let write = |out: &mut dyn Write| match arguments.format {
        Format::Human => human::write(out, &project, &report, words),
        Format::Json => json::write(out, &project, &report, words),
        Format::Github => github::write(out, &project, &report, words),
        Format::Sarif => sarif::write(out, &project, &report, words),
    };
    let printed = if arguments.fix && fix::is_filter(&project) {
        // Standard output has the mended job, and with standard error closed there is nobody to tell.
        let _ = write(&mut io::BufWriter::new(anstream::stderr().lock()));
        Outcome::Fine
    } else {
        print(write)
    };
    let failed = report.failures.iter().map(fail).max().unwrap_or(Outcome::Fine);
    if !is_for_people {
        note(closing(&report, words));
    }
    let denied =
        report.count.errors + if arguments.deny_warnings { report.count.warnings } else { 0 };
    written.max(printed).max(failed).max(if denied > 0 { Outcome::Findings } else { Outcome::Fine })
}
