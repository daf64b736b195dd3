//! `hologres-with check`.

mod github;
mod human;
pub(crate) mod json;
mod sarif;

use std::io::{self, Write};
use std::path::PathBuf;

use hologres_catalog::CATALOG;
use hologres_core::Severity;
use hologres_scan::{Connector, Diagnostic, Job, ObjectKind, check_job, scan};

use crate::outcome::{Outcome, counted, fail, note, print};
use crate::settings::{self, Flags, Input};
use crate::{files, parallel};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, folders to search for *.sql, or - for standard input.
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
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

/// What came of some files.
#[derive(Default)]
struct Report {
    /// Each finding, in the chosen format.
    findings: Vec<String>,
    failures: Vec<String>,
    files: usize,
    tables: usize,
    catalogs: usize,
    /// Tables with options, in catalogs that may or may not be Hologres's.
    uncertain: usize,
    errors: usize,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let found = files::find(&arguments.paths);
    let inputs = match settings::attach(found.files, &arguments.flags) {
        Ok(inputs) => inputs,
        Err(message) => return fail(message),
    };
    let mut report = Report { failures: found.failures, ..Report::default() };
    let work = |part: &mut Report, input: &Input, buffer: &mut Vec<u8>| {
        part.check_file(input, buffer, arguments.format);
    };
    for part in parallel::fold(&inputs, work) {
        report.merge(part);
    }

    let printed = print(|out| report.write(out, arguments.format));
    let failed = report.failures.iter().map(fail).max().unwrap_or(Outcome::Fine);
    if arguments.format != Format::Human {
        note(report.summary());
    }
    let denied = if arguments.deny_warnings { report.findings.len() } else { report.errors };
    printed.max(failed).max(if denied > 0 { Outcome::Findings } else { Outcome::Fine })
}

impl Report {
    fn check_file(&mut self, input: &Input, buffer: &mut Vec<u8>, format: Format) {
        let text = match files::read_text(&input.path, buffer) {
            Ok(text) => text,
            Err(message) => return self.failures.push(message),
        };
        let job = scan(&text, &input.settings.catalogs);
        self.count(&job);
        let found = check_job(&CATALOG, &job, &input.settings);
        if found.is_empty() {
            return;
        }
        self.errors += found.iter().filter(|it| it.severity == Severity::Error).count();
        let path = files::portable_name(&input.path);
        match format {
            Format::Human => self.findings.extend(human::render(&input.path, &job, &found)),
            Format::Json => self.findings.extend(found.iter().map(|it| json::render(&path, it))),
            Format::Github => {
                self.findings.extend(found.iter().map(|it| github::render(&path, it)))
            }
            Format::Sarif => self.findings.extend(found.iter().map(|it| sarif::render(&path, it))),
        }
    }

    fn count(&mut self, job: &Job<'_>) {
        self.files += 1;
        for object in &job.objects {
            match (object.connector, object.kind) {
                (Connector::Hologres, ObjectKind::Catalog) => {
                    self.catalogs += usize::from(object.latest.is_some());
                }
                (Connector::Hologres | Connector::OldDialect, _) => self.tables += 1,
                _ => {}
            }
        }
        self.uncertain += job
            .lists
            .iter()
            .filter(|list| list.connector == Connector::Unknown && list.is_written())
            .filter(|list| list.object.is_some_and(|object| job[object].catalog.is_some()))
            .count();
    }

    fn merge(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.failures.extend(other.failures);
        self.files += other.files;
        self.tables += other.tables;
        self.catalogs += other.catalogs;
        self.uncertain += other.uncertain;
        self.errors += other.errors;
    }

    fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        match format {
            Format::Human => {
                self.findings.iter().try_for_each(|finding| writeln!(out, "{finding}\n"))?;
                writeln!(out, "{}", self.summary())
            }
            Format::Github => self.findings.iter().try_for_each(|line| writeln!(out, "{line}")),
            Format::Json => json::write_array(out, &self.findings).and_then(|()| writeln!(out)),
            Format::Sarif => sarif::write_log(out, &self.findings),
        }
    }

    fn summary(&self) -> String {
        let mut checked = counted(self.tables, "Hologres table");
        if self.catalogs > 0 {
            checked = format!("{checked} and {}", counted(self.catalogs, "catalog"));
        }
        let verdict = match (self.errors, self.findings.len() - self.errors) {
            (0, 0) if self.tables + self.catalogs + self.uncertain == 0 => {
                "nothing to check".into()
            }
            (0, 0) => "no findings".to_owned(),
            (errors, 0) => counted(errors, "error"),
            (0, warnings) => counted(warnings, "warning"),
            (errors, warnings) => {
                format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        };
        let mut summary = format!("{} with {checked}: {verdict}", counted(self.files, "file"));
        if !self.failures.is_empty() {
            summary += &format!("; {} not checked", counted(self.failures.len(), "path"));
        }
        if self.uncertain > 0 {
            summary += &format!(
                "\nnote: {} in catalogs defined elsewhere had a partial check; \
                 name each Hologres catalog with `--catalog`",
                counted(self.uncertain, "option list")
            );
        }
        summary
    }
}

/// The message and the help on one line.
fn sentence(diagnostic: &Diagnostic) -> String {
    match &diagnostic.help {
        Some(help) => format!("{}; {help}", diagnostic.message),
        None => diagnostic.message.clone(),
    }
}
