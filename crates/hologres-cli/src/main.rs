//! The `hologres-with` command.

mod check;
mod diff;
mod explain;
mod flags;
mod migrate;
mod outcome;
mod show;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::outcome::{Outcome, fail, print};

/// Checks, explains and migrates the Hologres options in Flink SQL.
#[derive(Parser)]
#[command(name = "hologres-with", version)]
#[command(after_help = "Exit status: 0 all is well, 1 findings, 2 the job could not be done.")]
enum Command {
    /// Report the mistakes in the Hologres options of SQL files.
    Check(check::Arguments),
    /// Print what each Hologres table will do: its roles, options and defaults.
    Show(show::Arguments),
    /// Print the reference entry of an option, an old key or a rule.
    Explain(explain::Arguments),
    /// Convert jobs from VVR 8 to VVR 11 without changing what they do.
    Migrate(migrate::Arguments),
    /// Run the language server, on standard input and output.
    Server {
        /// Some editors pass this, and it changes nothing.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes this command in a shell.
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(arguments) => check::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Migrate(arguments) => migrate::run(&arguments),
        Command::Server { .. } => hologres_server::run().map_or_else(fail, |()| Outcome::Fine),
        Command::Completions { shell } => completions(shell),
    };
    outcome.into()
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "hologres-with", &mut script);
    print(|out| out.write_all(&script))
}
