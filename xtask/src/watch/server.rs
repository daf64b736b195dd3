//! Serves the site on loopback. Each page also gets the last messages and a script that reloads it.

use std::error::Error;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;
use std::{fs, thread};

use askama::Template;
use tiny_http::{Header, Request, Response};

/// Answers with a text that changes after every run.
const VERSION_PATH: &str = "/.version";

pub(super) struct Server {
    pub(super) url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Debug, Clone, Default, Template)]
#[template(path = "watch.html")]
struct State {
    version: u128,
    outcome: Outcome,
}

/// How the last run ended, with what it said.
#[derive(Debug, Clone, Default)]
pub(super) enum Outcome {
    #[default]
    Clean,
    Warnings(String),
    Errors(String),
}

impl Server {
    pub(super) fn start(site: PathBuf, port: u16) -> Result<Server, Box<dyn Error + Send + Sync>> {
        let listener = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))?;
        let server =
            Server { url: format!("http://{}/", listener.server_addr()), state: Arc::default() };
        let state = Arc::clone(&server.state);
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                let state = state.lock().unwrap_or_else(PoisonError::into_inner).clone();
                answer(request, &site, &state);
            }
        });
        Ok(server)
    }

    /// Holds requests back while `run` writes the site, and then reloads the open pages, with the
    /// messages that it returns on top.
    pub(super) fn update(&self, run: impl FnOnce() -> Outcome) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.outcome = run();
        // The time, unlike a counter, also changes when `watch` is restarted under an open page.
        state.version = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    }
}

fn answer(request: Request, site: &Path, state: &State) {
    let path = request.url().split('?').next().unwrap_or_default();
    let file = file(site, path);
    let mut headers = vec![("Cache-Control", "no-store".to_owned())];
    let (status, extension, mut body) = match file.as_ref().map(|file| (file, fs::read(file))) {
        _ if path == VERSION_PATH => (200, "txt", state.version.to_string().into_bytes()),
        Some((file, Ok(body))) => {
            (200, file.extension().and_then(|it| it.to_str()).unwrap_or_default(), body)
        }
        Some((folder, _)) if folder.is_dir() => {
            headers.push(("Location", format!("/{}/", path.trim_matches('/'))));
            (302, "txt", Vec::new())
        }
        _ => (
            404,
            "html",
            b"<!doctype html><title>Not found</title><p>The site has no such page.".to_vec(),
        ),
    };
    if extension == "html" {
        body.extend(state.to_string().bytes());
    }
    headers.push(("Content-Type", media_type(extension).to_owned()));
    let mut response = Response::from_data(body).with_status_code(status);
    for header in
        headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok())
    {
        response.add_header(header);
    }
    // A browser may leave before the answer comes.
    _ = request.respond(response);
}

/// The file that a URL's path names, unless it leads out of the site.
fn file(site: &Path, path: &str) -> Option<PathBuf> {
    let relative = Path::new(path.strip_prefix('/')?);
    let is_inside = relative.components().all(|part| matches!(part, Component::Normal(_)));
    let file = site.join(relative);
    is_inside.then(|| if path.ends_with('/') { file.join("index.html") } else { file })
}

fn media_type(extension: &str) -> &'static str {
    match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        "png" => "image/png",
        _ => "text/plain; charset=utf-8",
    }
}
