//! Reduces a page to the facts that the repository keeps, which hold none of its sentences.

use hologres_core::ValueType;

use super::page::{Page, PageOption, RetiredKey};
use super::words::Type;
use crate::edition::{Edition, OldKeyRow, OptionRow};
use crate::input::Input;
use crate::report::Report;

pub(super) fn edition(page: &Page, input: &Input, report: &mut Report) -> Edition {
    let mut options = Vec::new();
    for option in &page.options {
        let (at, key) = (input.line(option.line), &option.key);
        if !key.starts_with(|it: char| it.is_ascii_alphabetic())
            || !key
                .trim_end_matches('*')
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || "._-".contains(it))
        {
            report.error(
                &at,
                format!("the catalog cannot hold the key `{key}`; end a family of keys with `*`"),
            );
        }
        let value_type = option.value_type.and_then(Type::in_catalog);
        if option.value_type == Some(Type::Other) {
            let name = &option.type_name;
            report.warning(&at, format!("`{key}` has the type {name}, and is checked as a string"));
        }
        options.push(OptionRow {
            key: key.clone(),
            scope: option.scope,
            value_type: value_type.unwrap_or(ValueType::String),
            required: option.required == Some(true),
            default: option.default.clone(),
            values: option.values.clone(),
            digest: digest(option),
            at,
        });
    }
    let old_key = |it: &RetiredKey| OldKeyRow {
        at: input.line(it.line),
        key: it.key.clone(),
        successors: it.successors.clone(),
    };
    let edition = Edition {
        language: page.language.clone(),
        options,
        removed: page.removed.iter().map(old_key).collect(),
        renamed: page.renamed.iter().map(old_key).collect(),
    };
    edition.report_repeated_keys(report);
    edition
}

/// A digest of the row's wording, without the marks that depend on how it was saved.
fn digest(option: &PageOption) -> String {
    let cells = [&option.description, &option.default_cell, &option.remarks];
    let mut wording: String =
        cells.iter().filter(|cell| !cell.spanned).map(|cell| cell.text()).collect();
    wording.retain(|it| it.is_alphanumeric() || "<>=".contains(it));
    crate::digest::digest(&wording)
}
