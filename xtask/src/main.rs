//! `cargo xtask`: turns the source documents into the catalog, the typed crate and the site.

mod catalog_file;
mod diff;
mod digest;
mod edition;
mod emit;
mod fence;
mod generate;
mod import;
mod input;
mod report;
mod source;
mod sync;
mod watch;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::report::{Report, Stop};
use crate::sync::Mode;

/// Turns the source documents into the catalog, the typed crate and the site
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    /// The checkout to work on [default: the one that holds this xtask]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Read saved pages of the vendor into docs-src/vendor
    Import(import::Args),
    /// Turn docs-src into the catalog, the crate and the site
    Generate {
        /// Write nothing; name each stale file, and fail on warnings too
        #[arg(long)]
        check: bool,
    },
    /// Turn docs-src into catalog/hologres.json
    Catalog,
    /// Turn the catalog into the crate in generated/rust
    Codegen,
    /// Turn the catalog and the manual into the site in generated/site
    Site(emit::site::Args),
    /// Add to a language, new or not, the English of every text that it lacks, to translate in place
    Translate {
        /// Language tags, such as de or zh-TW
        #[arg(required = true, value_name = "LANG", value_parser = input::language_tag)]
        languages: Vec<String>,
    },
    /// Mark translations as saying what the English says now
    Translated {
        /// The languages whose translations are up to date
        #[arg(required = true, value_name = "LANG")]
        languages: Vec<String>,
    },
    /// Say what changed for users between two catalogs, and which version bump follows
    Diff(diff::Args),
    /// Regenerate on every save, and serve the site
    Watch(watch::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let root = cli.root.unwrap_or_else(own_checkout);
    let mut report = Report::default();
    let result = run(cli.command, &root, &mut report);
    // With standard error closed there is nobody left to tell.
    _ = write!(std::io::stderr(), "{report}");
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Stop) => ExitCode::FAILURE,
    }
}

fn run(command: Command, root: &Path, report: &mut Report) -> Result<(), Stop> {
    match command {
        Command::Import(args) => import::run(&args, root, report),
        Command::Generate { check: false } => generate::all(root, Mode::Write, report),
        Command::Generate { check: true } => generate::all(root, Mode::Check, report),
        Command::Catalog => generate::catalog(root, report),
        Command::Codegen => generate::codegen(root, report),
        Command::Site(args) => generate::site(root, &args, report),
        Command::Translate { languages } => generate::translate(root, &languages, report),
        Command::Translated { languages } => generate::translated(root, &languages, report),
        Command::Diff(args) => diff::run(&args, root, report),
        Command::Watch(args) => watch::run(&args, root, report),
    }
}

/// Asks cargo at run time first, because a copied checkout may reuse a binary built in the original.
fn own_checkout() -> PathBuf {
    let mut folder = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")), PathBuf::from);
    folder.pop();
    folder
}
