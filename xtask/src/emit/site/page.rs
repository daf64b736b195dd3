//! A page before the layout surrounds it, and its side index.

use askama::Template;

use super::html::Html;
use super::tab::Tab;
use super::words::Words;

#[derive(Clone, Default)]
pub(super) struct Page {
    /// `None` for a page of the manual.
    pub(super) tab: Option<Tab>,
    pub(super) folder: &'static str,
    pub(super) file: String,
    pub(super) title: String,
    pub(super) lead: Html,
    pub(super) description: String,
    pub(super) index: Vec<IndexGroup>,
    pub(super) body: Html,
}

/// A heading of the side index and the links under it. Phones show the headings only.
#[derive(Clone)]
pub(super) struct IndexGroup {
    pub(super) heading: Link,
    pub(super) links: Vec<Link>,
}

#[derive(Clone)]
pub(super) struct Link {
    pub(super) href: String,
    pub(super) label: String,
}

/// A titled part of a page, which the side index lists with its items.
pub(super) struct Section<T> {
    /// It starts with an underscore, so that it is no key's or rule's anchor.
    pub(super) id: String,
    pub(super) title: String,
    pub(super) items: Vec<T>,
}

impl Page {
    pub(super) fn new(
        tab: Tab,
        words: &Words<'_>,
        index: Vec<IndexGroup>,
        body: &impl Template,
    ) -> Page {
        Page {
            tab: Some(tab),
            folder: words.language.code,
            file: tab.file(),
            title: words.plain(&tab.string_id("title")),
            lead: words.get(&tab.string_id("lead")),
            description: words.plain(&tab.string_id("lead")),
            index,
            body: Html::of(body),
        }
    }

    pub(super) fn path(&self) -> String {
        format!("{}/{}", self.folder, self.file)
    }

    pub(super) fn is(&self, tab: Tab) -> bool {
        self.tab == Some(tab)
    }
}

impl<T> Section<T> {
    pub(super) fn new(name: &str, title: String, items: Vec<T>) -> Section<T> {
        Section { id: format!("_{name}"), title, items }
    }

    /// Its part of the side index, where items are labelled by their anchors, if they have any.
    pub(super) fn index(&self, anchor: impl Fn(&T) -> Option<&str>) -> IndexGroup {
        let links = self.items.iter().filter_map(anchor).map(|it| Link::to(it, it)).collect();
        IndexGroup { heading: Link::to(&self.id, &self.title), links }
    }
}

impl Link {
    /// A link to a place on the same page.
    pub(super) fn to(anchor: &str, label: &str) -> Link {
        Link { href: format!("#{anchor}"), label: label.to_owned() }
    }
}
