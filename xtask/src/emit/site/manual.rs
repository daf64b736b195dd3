//! The pages that are written in Markdown: the manual in English, and each language's `start.md`.

use std::path::Path;

use hologres_core::Language;

use super::address::Address;
use super::chapter::{self, Chapter, Place};
use super::page::{IndexGroup, Link, Page};
use super::tab::Tab;
use crate::input::{Input, file_stems};
use crate::report::{Location, Report};
use crate::sync::Output;

const FOLDER: &str = "manual";

/// What the pages say where `--repository` belongs.
const REPOSITORY: &str = "<this repository's URL>";

#[derive(Default)]
pub(super) struct Manual {
    /// The contents page, the pages in the order in which it links to them, and then any others.
    pub(super) pages: Vec<Page>,
    starts: Vec<Page>,
    links: Vec<(String, Location)>,
    images: Vec<(String, Vec<u8>)>,
}

impl Manual {
    pub(super) fn read(
        root: &Path,
        languages: &[Language],
        repository: Option<&Address>,
        report: &mut Report,
    ) -> Manual {
        let mut read = |folder: &str, name: &str| {
            let mut input =
                Input::read(root, format!("docs-src/{folder}/{name}.md"), report).ok()?;
            if let Some(address) = repository {
                input =
                    Input::new(&input.name, &input.text.replace(REPOSITORY, &address.to_string()));
            }
            Some(chapter::render(&input, &Place { root, folder, name, repository }, report))
        };
        let mut manual = Manual::default();
        let mut order = vec![format!("{FOLDER}/index.html")];
        for name in file_stems(&root.join("docs-src").join(FOLDER), "md") {
            let Some(chapter) = read(FOLDER, &name) else { continue };
            if name == "index" {
                order.extend(chapter.links.iter().map(|(link, _)| split(link).0.to_owned()));
            }
            let page = manual.page(chapter, FOLDER, format!("{name}.html"));
            manual.pages.push(page);
        }
        let position = |page: &Page| order.iter().position(|it| *it == page.path());
        manual.pages.sort_by_cached_key(|page| position(page).unwrap_or(usize::MAX));
        list_pages_in_indexes(&mut manual.pages);

        for Language { code, .. } in languages {
            let exists = root.join(format!("docs-src/{code}/start.md")).is_file();
            let Some(chapter) = exists.then(|| read(code, "start")).flatten() else { continue };
            let page = manual.page(chapter, code, Tab::Start.file());
            manual.starts.push(Page { tab: Some(Tab::Start), ..page });
        }
        manual
    }

    /// The page on getting started, in English if the language has none.
    pub(super) fn start(&self, language: &Language) -> Option<Page> {
        let own = self.starts.iter().find(|page| page.folder == language.code);
        Some(Page { folder: language.code, ..own.or(self.starts.first())?.clone() })
    }

    /// Adds the images to the finished site, and reports each link that leads nowhere in it.
    pub(super) fn finish(self, site: &mut Output, report: &mut Report) {
        site.files.extend(self.images);
        for (link, at) in &self.links {
            let (path, anchor) = split(link);
            let id = format!(" id=\"{anchor}\"");
            match site.files.get(path).map(|page| String::from_utf8_lossy(page)) {
                None => report.warning(at, format!("the site has no `{path}`; correct the link")),
                Some(page) if anchor.is_empty() || page.contains(&id) => {}
                Some(_) => {
                    report.warning(
                        at,
                        format!("`{path}` has no anchor `#{anchor}`; correct the link"),
                    );
                }
            }
        }
    }

    fn page(&mut self, chapter: Chapter, folder: &'static str, file: String) -> Page {
        let Chapter { title, body, headings, links, images } = chapter;
        self.links.extend(links);
        self.images.extend(images);
        let heading = Link { href: file.clone(), label: title.clone() };
        let index = vec![IndexGroup { heading, links: headings }];
        Page { folder, file, title, index, body, ..Page::default() }
    }
}

fn split(link: &str) -> (&str, &str) {
    link.split_once('#').unwrap_or((link, ""))
}

/// Puts each page's own headings among links to all the other pages.
fn list_pages_in_indexes(pages: &mut [Page]) {
    let links: Vec<_> =
        pages.iter().flat_map(|page| &page.index).map(|it| it.heading.clone()).collect();
    for (position, page) in pages.iter_mut().enumerate() {
        let group = |link: &Link| IndexGroup { heading: link.clone(), links: Vec::new() };
        page.index.splice(..0, links[..position].iter().map(group));
        page.index.extend(links[position + 1..].iter().map(group));
    }
}
