//! What surrounds each page: the head, the top bar, the tabs, the side index and the footer.

use askama::Template;
use hologres_core::{Author, Language};

use super::address::Address;
use super::html::Html;
use super::markdown;
use super::page::Page;
use super::tab::Tab;
use super::words::Words;
use crate::catalog_file::CatalogFile;

/// What all pages share.
pub(super) struct Site<'a> {
    pub(super) file: &'a CatalogFile,
    pub(super) base_url: Option<&'a Address>,
    /// The path of the manual's first page, if there is a manual.
    pub(super) manual: Option<String>,
    pub(super) tabs: Vec<Tab>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct PageTemplate<'a> {
    site: &'a Site<'a>,
    words: &'a Words<'a>,
    page: &'a Page,
    root: &'a str,
}

/// The root page, which leads to a language, and the page for an unknown address.
#[derive(Template)]
#[template(path = "front.html")]
struct FrontTemplate<'a> {
    site: &'a Site<'a>,
    words: &'a Words<'a>,
    root: &'a str,
    title: String,
    lead: String,
    is_not_found: bool,
}

pub(super) fn render(site: &Site<'_>, words: &Words<'_>, page: &Page) -> String {
    format!("{}\n", PageTemplate { site, words, page, root: "../" })
}

pub(super) fn render_front(site: &Site<'_>, words: &Words<'_>) -> String {
    let (title, lead) = (words.plain("site.options-title"), words.plain("site.options-lead"));
    format!("{}\n", FrontTemplate { site, words, root: "", title, lead, is_not_found: false })
}

/// A server shows this page at any depth, so its links are absolute.
pub(super) fn render_not_found(site: &Site<'_>, words: &Words<'_>, base_url: &Address) -> String {
    let (title, lead) = (words.plain("site.not-found-title"), words.plain("site.not-found-lead"));
    let root = &base_url.of("");
    format!("{}\n", FrontTemplate { site, words, root, title, lead, is_not_found: true })
}

impl Site<'_> {
    fn languages(&self) -> &'static [Language] {
        self.file.reference.languages
    }

    /// The address of a file: absolute where the site's own is known, and otherwise from `root`.
    fn address(&self, root: &str, path: &str) -> String {
        self.base_url.map_or_else(|| format!("{root}{path}"), |base_url| base_url.of(path))
    }
}

impl PageTemplate<'_> {
    /// The way to the folder of a language.
    fn home(&self, words: &Words<'_>) -> String {
        format!("{}{}/", self.root, words.language.code)
    }

    /// The path of this page in a language. The manual has one language, and leads to the options.
    fn path_in(&self, language: &Language) -> String {
        format!("{}/{}", language.code, self.page.tab.unwrap_or(Tab::Options).file())
    }

    /// The languages that a reader of the manual may have come from.
    fn other_languages(&self) -> Vec<Words<'_>> {
        let others = self.site.languages().iter().skip(1).filter(|_| self.page.tab.is_none());
        others.map(|language| Words::new(self.site.file, language)).collect()
    }
}

/// Says who wrote the words, unless a person of this project did.
fn notices(words: &Words<'_>, shows_prose: bool) -> Vec<Html> {
    let mut notices = Vec::new();
    match words.language.author {
        Author::Vendor if shows_prose => return vec![words.get("site.by-vendor")],
        Author::Model => notices.push(words.get("site.by-model")),
        Author::Vendor | Author::Human => {}
    }
    let translations = words.reference.languages.iter().skip(1);
    let by_model = translations.filter(|language| language.author == Author::Model);
    let names =
        words.join("site.list", by_model.map(|it| Html::in_language(it.code, words.name_of(it))));
    if !names.is_empty() {
        notices.push(words.with("site.model-translations", "languages", &names));
    }
    notices
}

/// The reference's title in another language than the page's, which reports it if it is missing.
fn title_in(language: &Language) -> String {
    markdown::plain(language.string("site.options-title").unwrap_or_default())
}
