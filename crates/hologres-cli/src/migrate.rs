//! `hologres-with migrate`.

mod file;
mod human;
mod json;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Message, Role, Roles, Words};
use hologres_project::{Project, Reach, files, write};
use hologres_sql::mask::printable;
use hologres_sql::migrate::{Access, Action, Migrated, Request, Runtime, Verdict, migrate, report};
use hologres_sql::model::{Connector, Model};
use hologres_sql::{File, FileId, Lines, Links, apply, summary};

use self::file::{FileReport, text};
use crate::diff;
use crate::flags::ProjectFlags;
use crate::outcome::{Outcome, fail, note, print, print_verbatim};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, folders to search, or - to filter standard input to standard output.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The VVR version on which the jobs run today. A job can look the same on both and behave
    /// differently.
    #[arg(long, value_enum, value_name = "VERSION")]
    from: From,
    /// Replace the files, instead of printing a diff.
    #[arg(long)]
    write: bool,
    /// Write the defaults of VVR 8 even into a job that has keys of VVR 11.
    #[arg(long)]
    force: bool,
    /// Give a table a role that no query shows: source, sink, lookup, or several joined by +; may be
    /// repeated.
    #[arg(long = "role", value_name = "TABLE=ROLE", value_parser = parse_role)]
    roles: Vec<(String, Roles)>,
    #[command(flatten)]
    flags: ProjectFlags,
    /// Print the report without the diff.
    #[arg(long)]
    no_diff: bool,
    /// Also report each key that is renamed, converted or dropped, and every place of each change.
    #[arg(long)]
    verbose: bool,
    /// How to print the report.
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum From {
    /// Convert old keys, and write in the defaults of VVR 8 that decide a job's results.
    #[value(name = "8")]
    Vvr8,
    /// Only respell old keys and values.
    #[value(name = "11")]
    Vvr11,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// What needs a decision, then what changes, and then a diff.
    Human,
    /// One JSON array, with an object for each file.
    Json,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let is_filter = arguments.paths.iter().any(|path| files::is_stdin(path));
    if is_filter && (arguments.paths.len() > 1 || arguments.write) {
        return fail("`-` prints the migrated job, so it takes neither other paths nor `--write`");
    } else if arguments.flags.vvr.is_some_and(|vvr| vvr.is_vvr_8()) {
        return fail("`--vvr` names the version that the jobs move to, such as 11.3");
    }
    let (project, language) = match arguments.flags.open(&arguments.paths) {
        Ok(opened) => opened,
        Err(message) => return fail(message),
    };
    // Programs must get the same text on every machine.
    let is_for_people = arguments.format == Format::Human;
    let speaks_language = is_for_people || arguments.flags.names_language();
    let words = if speaks_language { language } else { &REFERENCE.languages[0] };

    let read = |model: &Model<'_>, links: &Links| migrate_group(&project, model, links, arguments);
    let visited = project.visit_linked(Reach::Named, read);
    let (reports, roles): (Vec<_>, Vec<_>) = visited.results.into_iter().unzip();
    let mut reports: Vec<_> = reports.into_iter().flatten().collect();
    reports.sort_by_key(|it| it.migrated.file);

    // The report comes first, as a run that is interrupted cannot give it a second time.
    let write_report = |out: &mut dyn Write| match arguments.format {
        Format::Human => human::write(out, &reports, arguments.verbose, words),
        Format::Json => json::write(out, &reports, words),
    };
    let mut outcome = if is_filter {
        // With standard error closed there is nobody left to tell.
        let _ = write_report(&mut io::BufWriter::new(anstream::stderr().lock()));
        print_filtered(&project.stdin, &reports)
    } else {
        print(write_report)
    };
    if arguments.write && outcome == Outcome::Fine {
        outcome = write_files(&project, &mut reports, visited.failures.is_empty(), words);
    }
    outcome = visited.failures.iter().map(fail).fold(outcome, Outcome::max);
    // A filter's report in JSON is all that standard error holds.
    if !is_filter || is_for_people {
        let named: BTreeSet<_> = roles.into_iter().flatten().collect();
        let idle = arguments.roles.iter().filter(|(table, _)| !named.contains(&**table));
        for warning in idle.map(|(table, _)| report::idle_role(&**table)).chain(visited.notes) {
            note(format_args!("{}: {}", text(&summary::warning(), words), text(&warning, words)));
        }
        note(text(&closing_line(&reports, arguments.write || is_filter), words));
    }
    let is_refused = reports.iter().any(|it| it.migrated.verdict == Verdict::Refused);
    outcome.max(if is_refused { Outcome::Findings } else { Outcome::Fine })
}

/// The reports on the named files of a model, and the names of `--role` that it has a table for.
fn migrate_group<'r>(
    project: &Project,
    model: &Model<'_>,
    links: &Links,
    arguments: &'r Arguments,
) -> (Vec<FileReport>, Vec<&'r str>) {
    let files: BTreeMap<_, _> =
        model.files().map(|it| (it.id, (it, access(project, it.id, arguments.write)))).collect();
    let from = match arguments.from {
        From::Vvr8 => Runtime::Vvr8,
        From::Vvr11 => Runtime::Vvr11,
    };
    let (roles, force) = (&arguments.roles, arguments.force);
    let all = migrate(model, links, &Request { from, roles, force, access: &|id| files[&id].1 });
    let shared = model.objects.iter().filter(|it| it.is_shared && it.connector != Connector::Other);
    let sharing: BTreeSet<_> = shared.map(|it| model[it.job].file.id).collect();
    let file = |id| (files[&id].0, sharing.contains(&id));
    let reports = all.into_iter().map(|it| file_report(project, file(it.file), it, arguments));
    let names = roles.iter().map(|(name, _)| &**name);
    let named = names.filter(|name| model.objects.iter().any(|it| it.is_named(name)));
    (reports.collect(), named.collect())
}

fn access(project: &Project, id: FileId, will_write: bool) -> Access {
    let path = project.path(id);
    // A pipe cannot be read a second time.
    let is_utf_8 = || match files::is_stdin(path) {
        true => str::from_utf8(&project.stdin).is_ok(),
        false => !path.is_file() || files::read(path).is_ok_and(|it| str::from_utf8(&it).is_ok()),
    };
    match project.is_named(id) {
        false => Access::NotNamed,
        true if !is_utf_8() => Access::NotUtf8,
        true if will_write => write::access(path),
        true => Access::Editable,
    }
}

fn file_report(
    project: &Project,
    (file, shares): (&File, bool),
    migrated: Migrated,
    arguments: &Arguments,
) -> FileReport {
    let (input, old) = (&project.inputs[file.id.0], file.source().original());
    let lines = Lines::new(old);
    let positions = migrated.notes.iter().map(|it| lines.position(it.span.start)).collect();
    let (mut texts, mut diff) = (None, None);
    if let Verdict::Changed(change) = &migrated.verdict {
        let new = apply(old, &change.edits);
        if arguments.write || files::is_stdin(&input.path) {
            texts = Some((old.to_owned(), new));
        } else if !arguments.no_diff {
            diff = input.parse(file.id, new).map(|new| diff::masked(file, &new));
        }
    }
    FileReport { path: files::portable_name(&input.path), migrated, positions, texts, diff, shares }
}

/// Prints the migrated job, or else the job as it came.
fn print_filtered(input: &[u8], reports: &[FileReport]) -> Outcome {
    let Some((_, new)) = reports.iter().find_map(|it| it.texts.as_ref()) else {
        return print_verbatim(input);
    };
    let mark = if input.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { &[] };
    print_verbatim(&[mark, new.as_bytes()].concat())
}

/// Writes each unit of files whole or not at all. Those of one that fails count as refused.
fn write_files(
    project: &Project,
    reports: &mut [FileReport],
    is_all_read: bool,
    words: &dyn Words,
) -> Outcome {
    let mut units: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for report in reports.iter_mut().filter(|it| it.texts.is_some()) {
        units.entry(report.migrated.unit).or_default().push(report);
    }
    let mut outcome = Outcome::Fine;
    for unit in units.values_mut() {
        let changes = unit.iter().filter_map(|it| {
            let (old, new) = it.texts.as_ref()?;
            Some((project.path(it.migrated.file), &**old, &**new))
        });
        let mut announce = |path: &Path| note(text(&report::writing(files::name(path)), words));
        let written = match unit.iter().find(|it| it.shares && !is_all_read) {
            Some(it) => {
                Err(format!("{} is not written: a file that was not read may use it", it.path))
            }
            None => write::replace(&changes.collect::<Vec<_>>(), &mut announce),
        };
        if let Err(message) = written {
            outcome = fail(printable(&message));
            unit.iter_mut().for_each(|it| it.migrated.verdict = Verdict::Refused);
        }
    }
    outcome
}

fn closing_line(reports: &[FileReport], is_written: bool) -> Message {
    let verdicts: Vec<_> = reports.iter().map(|it| &it.migrated.verdict).collect();
    let notes = reports.iter().flat_map(|it| &it.migrated.notes);
    let warnings = report::group(&CATALOG, notes.filter(|it| it.action == Action::Warning));
    report::summary(&verdicts, warnings.len(), is_written)
}

fn parse_role(text: &str) -> Result<(String, Roles), String> {
    let (table, roles) = text.rsplit_once('=').ok_or("write TABLE=ROLE, as in `orders=sink`")?;
    let role = |name: &str| {
        Role::from_name(&name.trim().to_ascii_lowercase())
            .ok_or("a role is `source`, `sink` or `lookup`; join several with `+`")
    };
    let roles = roles.split(['+', ',']).map(role).collect::<Result<_, _>>()?;
    Ok((table.replace('`', ""), roles))
}
