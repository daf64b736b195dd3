//! The page on where the vendor's documents disagree, with our rulings and the catalog to download.

use askama::Template;
use hologres_core::Disagreement;

use super::page::{Page, Section};
use super::tab::Tab;
use super::words::Words;

#[derive(Template)]
#[template(path = "sources.html")]
struct SourcesTemplate<'a> {
    words: &'a Words<'a>,
    rulings: &'a Section<Rulings>,
    downloads: &'a Section<String>,
}

/// Every point in question about one option.
struct Rulings {
    key: &'static str,
    points: Vec<&'static Disagreement>,
}

pub(super) fn page(words: &Words<'_>, downloads: &[String]) -> Page {
    let mut items = Vec::new();
    for option in words.catalog.options {
        let all = words.reference.disagreements.iter();
        let points: Vec<_> = all.filter(|point| point.key == option.key).collect();
        if !points.is_empty() {
            items.push(Rulings { key: option.key, points });
        }
    }
    let rulings = Section::new("rulings", words.plain("site.rulings"), items);
    let downloads = Section::new("downloads", words.plain("site.downloads"), downloads.to_vec());
    let index = vec![rulings.index(|item| Some(item.key)), downloads.index(|_| None)];
    let body = SourcesTemplate { words, rulings: &rulings, downloads: &downloads };
    Page::new(Tab::Sources, words, index, &body)
}
