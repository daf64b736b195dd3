//! Builds `crates/hologres-web` for browsers.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::report::{Location, Report, Stop};
use crate::sync::Output;

const TARGET: &str = "wasm32-unknown-unknown";

/// The module and the script that loads it, by their paths in the site.
pub(super) fn build(root: &Path, report: &mut Report) -> Result<Output, Stop> {
    try_build(root).map_err(|problem| report.error(&Location::file("crates/hologres-web"), problem))
}

fn try_build(root: &Path) -> Result<Output, String> {
    let library = run(root, "rustc", &["--print", "target-libdir", "--target", TARGET])?;
    if !Path::new(library.trim()).is_dir() {
        return Err(format!("the checker is built for {TARGET}; run `rustup target add {TARGET}`"));
    }
    let build = "rustc --package hologres-web --lib --crate-type cdylib --profile web \
                 --message-format json-render-diagnostics --target";
    let messages =
        run(root, "cargo", &[build.split_whitespace().collect(), vec![TARGET]].concat())?;
    let artifacts = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let module = artifacts
        .filter_map(|artifact| Some(artifact["filenames"][0].as_str()?.to_owned()))
        .find(|path| path.ends_with(".wasm"))
        .ok_or("cargo built no wasm module")?;

    let bind = ["run", "--package", "hologres-web", "--features", "bind", "--", &module];
    let mut output = Output::default();
    for path in run(root, "cargo", &bind)?.lines().map(Path::new) {
        let contents = fs::read(path).map_err(|error| format!("cannot read {path:?}: {error}"))?;
        output.add(format!("assets/{}", path.file_name().unwrap_or_default().display()), contents);
    }
    Ok(output)
}

/// What a program prints. Its progress and its errors go straight to the terminal.
fn run(root: &Path, program: &str, arguments: &[&str]) -> Result<String, String> {
    let command =
        Command::new(program).args(arguments).current_dir(root).stderr(Stdio::inherit()).output();
    match command {
        Ok(done) if done.status.success() => Ok(String::from_utf8_lossy(&done.stdout).into_owned()),
        Ok(_) => Err(format!("`{program} {}` failed", arguments.join(" "))),
        Err(error) => Err(format!("cannot run `{program}`: {error}")),
    }
}
