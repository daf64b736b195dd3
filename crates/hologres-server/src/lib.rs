//! The language server of hologres-with. It gathers the editor's texts and renders answers; all
//! that is about SQL is in [`hologres_sql::editor`].

mod actions;
mod answers;
mod convert;
mod diagnostics;
mod footprints;
mod index;
mod server;
mod workspace;

use lsp_server::Connection;

pub use self::server::serve;

/// Why the server could not go on.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// Serves an editor on standard input and output, until it says to stop.
pub fn run() -> Result<(), Error> {
    let (connection, threads) = Connection::stdio();
    serve(connection)?;
    Ok(threads.join()?)
}
