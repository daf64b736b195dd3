//! `cargo xtask diff`: what the step from one catalog to another means for users.

mod changes;
mod compare;
mod migration;

use std::path::Path;
use std::process::Command;

use serde::Serialize;

use self::changes::{Change, Impact};
use crate::catalog_file::{self, CatalogFile};
use crate::input::Input;
use crate::report::{self, Location, Report, Stop};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A catalog file, or a git revision such as v0.1.0
    old: String,
    /// A catalog file or a git revision [default: catalog/hologres.json]
    new: Option<String>,
    /// Markdown for a release note, or JSON
    #[arg(long, value_enum, default_value_t = Format::Markdown)]
    format: Format,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    Markdown,
    Json,
}

#[derive(Debug, Serialize)]
struct Diff {
    bump: Bump,
    changes: Vec<Change>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

pub(crate) fn run(args: &Args, root: &Path, report: &mut Report) -> Result<(), Stop> {
    let old = load(&args.old, root, report);
    let new = match &args.new {
        Some(name) => load(name, root, report),
        None => Input::read(root, catalog_file::PATH, report)
            .and_then(|input| CatalogFile::parse(&input, report)),
    };
    let changes = compare::changes(&old?, &new?);
    let bump = match changes.first().map(|change| change.impact) {
        // Rules judge the values in effect, so a new default can also stop code from compiling.
        Some(Impact::Breaking | Impact::Silent) => Bump::Major,
        Some(Impact::Added) => Bump::Minor,
        Some(Impact::Other) => Bump::Patch,
        None => Bump::None,
    };
    let diff = Diff { bump, changes };
    let text = match args.format {
        Format::Markdown => diff.markdown(),
        Format::Json => catalog_file::pretty(&diff),
    };
    report::print(&text, report)
}

fn load(name: &str, root: &Path, report: &mut Report) -> Result<CatalogFile, Stop> {
    if Path::new(name).is_file() {
        return CatalogFile::parse(&Input::read(Path::new(""), name, report)?, report);
    }
    let object = format!("{name}:./{}", catalog_file::PATH);
    let git = Command::new("git")
        .current_dir(root)
        .args(["cat-file", "blob", "--end-of-options", &object])
        .output();
    let reason = match git {
        Ok(output) if output.status.success() => {
            return CatalogFile::parse(
                &Input::new(object, &String::from_utf8_lossy(&output.stdout)),
                report,
            );
        }
        Ok(output) => String::from_utf8_lossy(&output.stderr).into_owned(),
        Err(error) => error.to_string(),
    };
    let problem =
        format!("this is neither a file nor a git revision with a catalog\ngit: {reason}");
    Err(report.error(&Location::file(name), problem))
}

impl Diff {
    fn markdown(&self) -> String {
        let mut text = String::new();
        for changes in self.changes.chunk_by(|left, right| left.impact == right.impact) {
            text += match changes[0].impact {
                Impact::Breaking => "### Breaking changes\n\n",
                Impact::Silent => "### Silent changes to jobs\n\n",
                Impact::Added => "### Additions\n\n",
                Impact::Other => "### Other changes\n\n",
            };
            text.extend(changes.iter().map(|change| format!("- {}\n", change.message)));
            text.push('\n');
        }
        text + match self.bump {
            Bump::Major => "Version bump: major (before 1.0, raise the second number).\n",
            Bump::Minor => "Version bump: minor (before 1.0, raise the third number).\n",
            Bump::Patch => "Version bump: patch.\n",
            Bump::None => "No changes. Version bump: none.\n",
        }
    }
}
