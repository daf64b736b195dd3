//! Writes the site into a folder of the user's choice, for hosting at a known address.

use std::fs;
use std::path::{Component, Path};

use askama::Template;

use super::address::Address;
use crate::digest::digest;
use crate::input::Input;
use crate::report::{Location, Report, Stop};
use crate::sync::Output;

/// Lists the files that a run wrote, which are the only ones that the next may replace or remove.
const MANIFEST: &str = ".hologres-site";

#[derive(Template)]
#[template(path = "sitemap.xml")]
struct SitemapTemplate {
    addresses: Vec<String>,
}

/// The site's files by their paths below `folder`, unless one of them would replace a stranger's.
pub(super) fn into(folder: &Path, mut output: Output, report: &mut Report) -> Result<Output, Stop> {
    if folder.is_file() {
        let problem = "this is a file; give `--out` a folder";
        return Err(report.error(&Location::file(folder.display()), problem));
    }
    output.owned = written_before(folder, report)?;
    for (name, contents) in &output.files {
        let path = folder.join(name);
        if !output.owned.contains(name) && fs::read(&path).is_ok_and(|old| old != *contents) {
            let problem = "this command did not write what the file holds, and will not replace \
                           it; move it away, or give `--out` another folder";
            report.error(&Location::file(path.display()), problem);
        }
    }
    report.stop_on_errors()?;
    let lines = output.files.iter().map(|(name, contents)| manifest_line(name, contents) + "\n");
    output.add(MANIFEST, lines.collect::<String>());
    Ok(output)
}

/// The files of the last run that nobody has changed since.
fn written_before(folder: &Path, report: &mut Report) -> Result<Vec<String>, Stop> {
    if !folder.join(MANIFEST).exists() {
        return Ok(Vec::new());
    }
    let manifest = Input::read(folder, MANIFEST, report)?;
    let unchanged = |line: &str| {
        let (_, name) = line.split_once(' ')?;
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        let contents = fs::read(is_inside.then(|| folder.join(name))?).ok()?;
        (manifest_line(name, &contents) == line).then(|| name.to_owned())
    };
    Ok(manifest.text.lines().filter_map(unchanged).collect())
}

/// A checkout that turns line ends into CRLF has changed nothing.
fn manifest_line(name: &str, contents: &[u8]) -> String {
    format!("{} {name}", digest(&String::from_utf8_lossy(contents).replace("\r\n", "\n")))
}

pub(super) fn sitemap(base_url: &Address, site: &Output) -> String {
    let pages = site.files.keys().filter(|path| path.ends_with(".html"));
    format!("{}\n", SitemapTemplate { addresses: pages.map(|path| base_url.of(path)).collect() })
}
