//! Shows what was read from a page as JSON.

use serde::Serialize;

use super::page::{Page, PageOption, RetiredKey};
use super::words::Type;
use crate::catalog_file;
use crate::edition::StatedDefault;

#[derive(Serialize)]
struct Printed<'a> {
    language: &'a str,
    options: Vec<PrintedOption<'a>>,
    removed: &'a [RetiredKey],
    renamed: &'a [RetiredKey],
}

#[derive(Serialize)]
struct PrintedOption<'a> {
    key: &'a str,
    scope: &'static str,
    #[serde(rename = "type")]
    value_type: Option<String>,
    required: Option<bool>,
    default: Option<&'a str>,
    default_in_prose: bool,
    values: &'a [String],
    line: usize,
}

pub(super) fn json(page: &Page) -> String {
    let printed = Printed {
        language: &page.language,
        options: page.options.iter().map(option).collect(),
        removed: &page.removed,
        renamed: &page.renamed,
    };
    catalog_file::pretty(&printed)
}

fn option(option: &PageOption) -> PrintedOption<'_> {
    let own_name = || Some(option.type_name.to_lowercase()).filter(|name| !name.is_empty());
    PrintedOption {
        key: &option.key,
        scope: option.scope.name(),
        value_type: option
            .value_type
            .and_then(Type::in_catalog)
            .map(|it| it.name().to_owned())
            .or_else(own_name),
        required: option.required,
        default: match &option.default {
            StatedDefault::Value(value) => Some(value),
            StatedDefault::None | StatedDefault::Prose => None,
        },
        default_in_prose: option.default == StatedDefault::Prose,
        values: &option.values,
        line: option.line,
    }
}
