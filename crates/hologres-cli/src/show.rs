//! `hologres-with show`.

use std::path::PathBuf;

use hologres_project::Reach;
use hologres_sql::describe::{Detail, describe, nothing_to_show};
use hologres_sql::mask::printable;
use hologres_sql::summary;

use crate::flags::ProjectFlags;
use crate::outcome::{Outcome, fail, note, print};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, folders to search, or - for standard input.
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ProjectFlags,
    /// Also list the options that nothing sets, with their defaults.
    #[arg(long)]
    defaults: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (project, language) = match arguments.flags.open(&arguments.paths) {
        Ok(opened) => opened,
        Err(message) => return fail(message),
    };
    let detail = if arguments.defaults { Detail::WithDefaults } else { Detail::Set };
    let visited = project.visit(Reach::Named, |model| {
        let sections = describe(model, &|id| project.is_named(id), detail);
        sections.map(|it| (it.subject.file(), it.to_text(language))).collect::<Vec<_>>()
    });
    let mut sections: Vec<_> = visited.results.into_iter().flatten().collect();
    sections.sort_by_key(|&(file, _)| file);

    let printed = print(|out| {
        for (index, (_, text)) in sections.iter().enumerate() {
            write!(out, "{}{text}", if index == 0 { "" } else { "\n" })?;
        }
        if sections.is_empty() && visited.failures.is_empty() {
            writeln!(out, "{}", nothing_to_show().render(language))?;
        }
        Ok(())
    });
    for each in &visited.notes {
        let label = summary::note().render(language);
        note(format_args!("{label}: {}", printable(&each.render(language))));
    }
    visited.failures.iter().map(fail).fold(printed, Outcome::max)
}
