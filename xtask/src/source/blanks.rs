//! Refuses an amendment that was pasted from a message and never filled in.

use toml::de::{DeTable, DeValue};

use crate::input::Input;
use crate::report::Report;

pub(super) fn refuse(input: &Input, report: &mut Report) {
    // The reader of the amendments reports a file that is no TOML.
    let Ok(file) = DeTable::parse(&input.text) else { return };
    let lists = file.get_ref().values().filter_map(|it| it.get_ref().as_array());
    let entries = lists.flatten().filter_map(|it| it.get_ref().as_table());
    for (field, value) in entries.flatten() {
        let (field, DeValue::String(text)) = (field.get_ref(), value.get_ref()) else { continue };
        let is_wordless = !text.contains(char::is_alphabetic) || text.eq_ignore_ascii_case("todo");
        if matches!(text.trim(), "…" | "...") || field == "reason" && is_wordless {
            report.error(&input.at(value.span().start), format!("`{field}` is not filled in yet"));
        }
    }
}
