//! Renders the reference site: the pages in each language of the catalog, and the manual.

mod address;
mod assets;
mod chapter;
mod checker;
mod entry;
mod examples;
mod grid;
mod html;
mod job;
mod layout;
mod manual;
mod markdown;
mod migration;
mod modes;
mod options;
mod page;
mod publish;
mod rules;
mod snippet;
mod sources;
mod tab;
#[cfg(test)]
mod tests;
mod versions;
mod wasm;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::address::Address;
use self::layout::Site;
use self::manual::Manual;
use self::page::Page;
use self::tab::Tab;
use self::words::Words;
use crate::catalog_file::CatalogFile;
use crate::report::{Location, Report, Stop};
use crate::sync::Output;

const FOLDER: &str = "generated/site";

#[derive(Debug, Default, clap::Args)]
pub(crate) struct Args {
    /// Write the site into this folder instead, leaving other files in it alone
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// The address that DIR will have; adds canonical links, a sitemap and a 404 page
    #[arg(long, value_name = "URL", requires = "out")]
    base_url: Option<Address>,
    /// The address of the repository, for the manual's commands and its links to the code
    #[arg(long, value_name = "URL", requires = "out")]
    repository: Option<Address>,
    /// Add the page that checks SQL in the browser; needs the target wasm32-unknown-unknown
    #[arg(long, requires = "out")]
    with_checker: bool,
}

/// The site's files by their paths below `--out`, or without that below the checkout.
pub(crate) fn run(
    root: &Path,
    file: &CatalogFile,
    args: &Args,
    report: &mut Report,
) -> Result<Output, Stop> {
    match &args.out {
        Some(folder) => publish::into(folder, render(root, file, args, report)?, report),
        None => emit(root, file, report),
    }
}

/// The site as it is committed, which works from any address.
pub(crate) fn emit(root: &Path, file: &CatalogFile, report: &mut Report) -> Result<Output, Stop> {
    let mut output = Output { owned: vec![FOLDER.to_owned()], ..Output::default() };
    for (name, contents) in render(root, file, &Args::default(), report)?.files {
        output.add(format!("{FOLDER}/{name}"), contents);
    }
    Ok(output)
}

/// Every file of the site, by its path below the site's own folder.
fn render(
    root: &Path,
    file: &CatalogFile,
    args: &Args,
    report: &mut Report,
) -> Result<Output, Stop> {
    let languages = file.reference.languages;
    let manual = Manual::read(root, languages, args.repository.as_ref(), report);
    let mut output = Output { files: file.output().files, ..Output::default() };
    let downloads: Vec<_> = output.files.keys().cloned().collect();
    let has_page = |tab: &Tab| match tab {
        Tab::Start => manual.start(&languages[0]).is_some(),
        Tab::Check => args.with_checker,
        _ => true,
    };
    let site = Site {
        file,
        base_url: args.base_url.as_ref(),
        tabs: Tab::ALL.into_iter().filter(has_page).collect(),
        manual: manual.pages.first().map(Page::path),
    };

    let mut missing = BTreeSet::new();
    for language in languages {
        for &tab in &site.tabs {
            let words = Words::new(file, language).on(tab);
            let page = match tab {
                Tab::Options => options::page(&words),
                Tab::Start => manual.start(language).unwrap_or_default(),
                Tab::Check => {
                    output.add(format!("{}/check.json", language.code), checker::strings(&words));
                    checker::page(&words)
                }
                Tab::Examples => examples::page(&words),
                Tab::Modes => modes::page(&words),
                Tab::Rules => rules::page(&words, args.with_checker),
                Tab::Migration => migration::page(&words),
                Tab::Sources => sources::page(&words, &downloads),
            };
            output.add(page.path(), layout::render(&site, &words, &page));
            missing.extend(words.into_missing());
        }
    }
    let english = Words::new(file, &languages[0]);
    for page in &manual.pages {
        output.add(page.path(), layout::render(&site, &english, page));
    }
    output.add("index.html", layout::render_front(&site, &english));
    if let Some(base_url) = site.base_url {
        output.add("sitemap.xml", publish::sitemap(base_url, &output));
        output.add("404.html", layout::render_not_found(&site, &english, base_url));
    }
    output.extend(assets::of_pages(file));
    if args.with_checker {
        output.add("assets/examples.json", checker::examples(&english));
        output.extend(assets::of_checker());
        output.extend(wasm::build(root, report)?);
    }
    manual.finish(&mut output, report);

    let strings = Location::file("docs-src/en/strings.toml");
    for id in missing.union(&english.into_missing()) {
        report.warning(&strings, format!("the site needs the string `{id}`; add it"));
    }
    report.stop_on_errors().map(|()| output)
}
