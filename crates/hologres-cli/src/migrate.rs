//! `hologres-with migrate`.

mod diff;
mod report;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Role, Roles};
use hologres_scan::{Job, Migrated, Request, Runtime, Verdict, migrate, scan};

use self::report::{FileReport, Format, Status, Summary};
use crate::outcome::{Outcome, fail, note, print, printable};
use crate::settings::{self, Flags, Input, ScanFlags};
use crate::{files, parallel};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, folders to search for *.sql, or - to filter standard input to standard output.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The VVR version on which the jobs run today. A job can look the same on both and behave
    /// differently.
    #[arg(long, value_enum, value_name = "VERSION")]
    from: From,
    /// Replace the files, instead of printing a diff.
    #[arg(long)]
    write: bool,
    /// Give a table a role that no query shows: source, sink, lookup, or several joined by +; may be
    /// repeated.
    #[arg(long = "role", value_name = "TABLE=ROLE", value_parser = parse_role)]
    roles: Vec<(String, Roles)>,
    #[command(flatten)]
    scan: ScanFlags,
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

/// What came of some files.
#[derive(Default)]
struct Progress {
    /// The report on each file, in the chosen format.
    reports: Vec<String>,
    failures: Vec<String>,
    summary: Summary,
    /// The indices of the `--role` flags that name a table.
    matched_roles: Vec<usize>,
    /// The job that came from standard input.
    filtered: Vec<u8>,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let is_filter = arguments.paths.iter().any(|path| files::is_stdin(path));
    if is_filter && (arguments.paths.len() > 1 || arguments.write) {
        return fail("`-` prints the migrated job, so it takes neither other paths nor `--write`");
    }
    let found = files::find(&arguments.paths);
    let flags = Flags { scan: arguments.scan.clone(), ..Flags::default() };
    let inputs = match settings::attach(found.files, &flags) {
        Ok(inputs) => inputs,
        Err(message) => return fail(message),
    };
    let mut all = Progress { failures: found.failures, ..Progress::default() };
    let work = |part: &mut Progress, input: &Input, buffer: &mut Vec<u8>| {
        if let Err(message) = part.migrate_file(input, buffer, arguments) {
            part.failures.push(message);
        }
    };
    for part in parallel::fold(&inputs, work) {
        all.merge(part);
    }

    let write_reports =
        |out: &mut dyn Write| report::write_all(out, &all.reports, arguments.format);
    let printed = if is_filter {
        // With standard error closed there is nobody left to tell.
        let _ = write_reports(&mut io::BufWriter::new(anstream::stderr().lock()));
        print_verbatim(&all.filtered)
    } else {
        print(write_reports)
    };
    let failed = all.failures.iter().map(fail).max().unwrap_or(Outcome::Fine);
    // A filter's report in JSON is all that standard error holds.
    if !is_filter || arguments.format == Format::Human {
        for (index, (table, _)) in arguments.roles.iter().enumerate() {
            if !all.matched_roles.contains(&index) {
                note(format_args!(
                    "warning: `--role` names `{}`, which no job has",
                    printable(table)
                ));
            }
        }
        note(all.summary.sentence(arguments.write || is_filter));
    }
    printed.max(failed).max(if all.summary.has_refusals() {
        Outcome::Findings
    } else {
        Outcome::Fine
    })
}

impl Progress {
    fn migrate_file(
        &mut self,
        input: &Input,
        bytes: &mut Vec<u8>,
        arguments: &Arguments,
    ) -> Result<(), String> {
        files::read(&input.path, bytes)?;
        let is_filter = files::is_stdin(&input.path);
        if is_filter {
            self.filtered.clone_from(bytes);
        }
        let text = files::decode(&input.path, bytes)?;
        let job = scan(&text, &input.settings.catalogs);
        self.match_roles(&job, &arguments.roles);
        let from = match arguments.from {
            From::Vvr8 => Runtime::Vvr8,
            From::Vvr11 => Runtime::Vvr11,
        };
        let request = Request { from, roles: &arguments.roles, settings: &input.settings };
        let Migrated { verdict, notes } = migrate(&CATALOG, &REFERENCE, &job, request);

        let mut report = FileReport::new(&input.path, &verdict, &notes);
        if let Verdict::Changed(new) = &verdict {
            // Decoding takes off a byte-order mark, and must have changed nothing else.
            match bytes.strip_suffix(text.as_bytes()) {
                Some(mark) if mark.is_empty() || mark == BYTE_ORDER_MARK.as_bytes() => {
                    if is_filter {
                        self.filtered = [mark, new.as_bytes()].concat();
                    } else if arguments.write {
                        replace(&input.path, &[mark, new.as_bytes()].concat()).map_err(
                            |error| format!("cannot write {}: {error}", files::name(&input.path)),
                        )?;
                    } else {
                        let new = scan(new, &input.settings.catalogs);
                        report.diff = Some(diff::masked(&input.path, &job, &new));
                    }
                }
                _ => report.refuse_encoding(bytes, &text),
            }
        }
        self.summary.count(&report);
        if arguments.format == Format::Json
            || report.status != Status::Unchanged
            || !notes.is_empty()
        {
            self.reports.push(report.render(arguments.format));
        }
        Ok(())
    }

    fn match_roles(&mut self, job: &Job<'_>, roles: &[(String, Roles)]) {
        for (index, (name, _)) in roles.iter().enumerate() {
            if !self.matched_roles.contains(&index)
                && job.objects.iter().any(|it| it.is_named(name))
            {
                self.matched_roles.push(index);
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.reports.extend(other.reports);
        self.failures.extend(other.failures);
        self.summary.merge(&other.summary);
        self.matched_roles.extend(other.matched_roles);
        self.filtered.extend(other.filtered);
    }
}

/// Replaces a file in one step, through any symlink and with its permissions.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    file.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to a group of their own.
        let _ = fchown(file.as_file(), Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(file.as_file(), None, Some(metadata.gid())));
    }
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&target)?;
    Ok(())
}

/// Unlike [`print`], this leaves escape sequences and other control characters in.
fn print_verbatim(bytes: &[u8]) -> Outcome {
    print(|_| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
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
