//! Prints an edition as Markdown tables.

use std::fmt;

use super::{
    Edition, OPTION_COLUMNS, OldKeyRow, OptionRow, REMOVED_COLUMNS, RENAMED_COLUMNS, StatedDefault,
};

pub(crate) fn markdown(edition: &Edition) -> String {
    let mut text = format!(
        "# Facts from the vendor's page ({})\n\n\
         Written by `cargo xtask import`. To correct a fact, add to `amendments.toml`.\n",
        edition.language
    );
    let options = edition.options.iter().map(option_cells);
    let old_key_cells = |row: &OldKeyRow| [literal(&row.key), literals(&row.successors)];
    text += &table("Options", OPTION_COLUMNS, options);
    text += &table("Removed keys", REMOVED_COLUMNS, edition.removed.iter().map(old_key_cells));
    text += &table("Renamed keys", RENAMED_COLUMNS, edition.renamed.iter().map(old_key_cells));
    text
}

impl fmt::Display for StatedDefault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StatedDefault::None => f.write_str("none"),
            StatedDefault::Value(value) => f.write_str(&literal(value)),
            StatedDefault::Prose => f.write_str("in prose"),
        }
    }
}

fn option_cells(row: &OptionRow) -> [String; 7] {
    [
        literal(&row.key),
        row.scope.name().to_owned(),
        row.value_type.name().to_owned(),
        if row.required { "yes" } else { "no" }.to_owned(),
        row.default.to_string(),
        literals(&row.values),
        row.digest.clone(),
    ]
}

fn table<const N: usize>(
    title: &str,
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("\n## {title}\n\n| {} |\n|{}\n{rows}", columns.join(" | "), " --- |".repeat(N))
}

fn literals(values: &[String]) -> String {
    values.iter().map(|value| literal(value)).collect::<Vec<_>>().join(", ")
}

/// A code span, or quoted text for what a code span in a table cannot hold.
fn literal(value: &str) -> String {
    if !value.is_empty() && value.trim() == value && !value.contains(['`', '|', '\\', '\n']) {
        return format!("`{value}`");
    }
    let escape = |it: char| match it.is_alphanumeric() {
        true => it.to_string(),
        false => format!("&#{};", u32::from(it)),
    };
    format!("\"{}\"", value.chars().map(escape).collect::<String>())
}
