//! How a run ends, and how it writes to the terminal on the way.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, Renderer};
use anstream::{AutoStream, ColorChoice};

/// The exit status. Of two outcomes, the greater is that of the whole run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Fine = 0,
    Findings = 1,
    Failed = 2,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome as u8)
    }
}

/// Writes to standard output, in colour only on a terminal. A reader may leave early.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            fail(format_args!("cannot write the output: {error}"))
        }
        _ => Outcome::Fine,
    }
}

/// Unlike [`print`], this leaves escape sequences and other control characters in.
pub(crate) fn print_verbatim(bytes: &[u8]) -> Outcome {
    print(|_| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
}

/// Draws excerpts for [`print`], with no colours where that would only strip them again.
pub(crate) fn renderer() -> &'static Renderer {
    static RENDERER: LazyLock<Renderer> =
        LazyLock::new(|| match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Renderer::plain(),
            _ => Renderer::styled(),
        });
    &RENDERER
}

/// Says on standard error why the job could not be done.
pub(crate) fn fail(message: impl Display) -> Outcome {
    note(format_args!("{DEFAULT_ERROR_STYLE}error{DEFAULT_ERROR_STYLE:#}: {message}"));
    Outcome::Failed
}

/// Writes a line to standard error.
pub(crate) fn note(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{message}");
}
