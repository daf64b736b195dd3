//! `cargo xtask watch`: regenerates on every save, and shows the site and the messages in a browser.
//!
//! The stages run as child processes, because they leak their model and compile their templates in.

mod saves;
mod server;

use std::error::Error;
use std::io::{self, Write};
use std::path::{self, Path};
use std::process::Command;
use std::{env, fs};

use self::saves::{Saves, Work};
use self::server::{Outcome, Server};
use crate::catalog_file;
use crate::report::{Location, Report, Stop};

const SITE: &str = "generated/site";
/// The checker's binary is not committed, so a site that has it is written elsewhere.
const SITE_WITH_CHECKER: &str = "target/site-with-checker";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The port on 127.0.0.1 to serve the site at; 0 picks a free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// Also build and serve the checker page, which needs the wasm32-unknown-unknown target
    #[arg(long)]
    with_checker: bool,
}

pub(crate) fn run(args: &Args, root: &Path, report: &mut Report) -> Result<(), Stop> {
    watch(root, args).map_err(|error| report.error(&Location::file(root.display()), error))
}

fn watch(root: &Path, &Args { port, with_checker }: &Args) -> Result<(), Box<dyn Error>> {
    let (root, xtask) = (&path::absolute(root)?, &env::current_exe()?);
    let mut saves = Saves::watch(root).map_err(|error| format!("cannot watch files: {error}"))?;
    let site = root.join(if with_checker { SITE_WITH_CHECKER } else { SITE });
    let server = Server::start(site, port).map_err(|error| {
        format!("cannot listen on port {port}: {error}; pick another with `--port`")
    })?;
    _ = writeln!(io::stdout(), "serving the site at {}", server.url);

    let read_catalog = || fs::read(root.join(catalog_file::PATH)).ok();
    let mut work = Work::FromSources;
    loop {
        let (mut catalog, mut has_failed) = (read_catalog(), false);
        server.update(|| {
            let (is_success, messages) = regenerate(work, with_checker, xtask, root);
            _ = io::stderr().write_all(messages.as_bytes());
            if work != Work::FromCatalog {
                catalog = read_catalog();
            }
            has_failed = !is_success;
            match is_success {
                true if messages.contains(": warning: ") => Outcome::Warnings(messages),
                true => Outcome::Clean,
                false => Outcome::Errors(messages),
            }
        });

        let mut next = saves.next()?;
        // The run wrote the catalog itself, which must not start another run.
        while next == Work::FromCatalog && read_catalog() == catalog {
            next = saves.next()?;
        }
        // Until the code compiles again, the binary at hand is out of date.
        work = if work == Work::Recompile && has_failed { work } else { next };
    }
}

/// Returns whether every stage succeeded, and what they said.
fn regenerate(work: Work, with_checker: bool, xtask: &Path, root: &Path) -> (bool, String) {
    let mut stages: Vec<&[&str]> = match work {
        Work::FromCatalog => vec![&["codegen"], &["site"]],
        Work::FromSources | Work::Recompile => vec![&["generate"]],
    };
    if with_checker {
        stages.push(&["site", "--out", SITE_WITH_CHECKER, "--with-checker"]);
    }
    let mut messages = String::new();
    for stage in stages {
        let mut command = Command::new(xtask);
        if work == Work::Recompile {
            command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            command.arg("xtask");
        }
        let output = command.current_dir(root).arg("--root").arg(root).args(stage).output();
        match &output {
            Ok(output) => {
                let said = String::from_utf8_lossy(&output.stderr);
                // A later stage repeats the warnings about the sources.
                let earlier = messages.clone();
                messages.extend(said.split_inclusive('\n').filter(|it| !earlier.contains(it)));
            }
            Err(error) => messages += &format!("error: cannot start `{}`: {error}\n", stage[0]),
        }
        if !output.is_ok_and(|output| output.status.success()) {
            return (false, messages);
        }
    }
    (true, messages)
}
