//! What the options of a sink make it do with a change.

use hologres_core::InEffect;

use crate::model::Shape;
use crate::schema::Table;

pub(in crate::check) const WRITE_MODE: &str = "sink.write-mode";
pub(in crate::check) const ON_CONFLICT: &str = "sink.on-conflict-action";
pub(in crate::check) const DELETE_STRATEGY: &str = "sink.delete-strategy";

/// An option to advise, as VVR 11 and as VVR 8 spell it.
#[derive(Clone, Copy)]
pub(in crate::check) struct Advice {
    pub(in crate::check) new: &'static str,
    pub(in crate::check) old: &'static str,
}

pub(in crate::check) const UPDATING: Advice = Advice {
    new: "'sink.on-conflict-action' = 'INSERT_OR_UPDATE'",
    old: "'mutatetype' = 'insertorupdate'",
};
pub(in crate::check) const INSERTING: Advice =
    Advice { new: "'sink.write-mode' = 'INSERT'", old: "'sdkMode' = 'jdbc'" };
pub(in crate::check) const KEEPING: Advice =
    Advice { new: "'sink.delete-strategy' = 'IGNORE_DELETE'", old: "'ignoredelete' = 'true'" };

impl Advice {
    pub(in crate::check) fn under(self, options: &InEffect<'_>) -> &'static str {
        self.on(options.target().is_vvr_8())
    }

    pub(super) fn on(self, is_vvr_8: bool) -> &'static str {
        if is_vvr_8 { self.old } else { self.new }
    }
}

/// The columns by which rows are found: the Hologres table's key, or else the declared one.
pub(in crate::check) fn key<'a>(shape: &Shape<'a>, table: Option<&'a Table>) -> Vec<&'a str> {
    match table {
        Some(table) => table.key.iter().map(String::as_str).collect(),
        None => shape.key.clone(),
    }
}

/// Whether a stored row stays as it is when it is updated, if that is known.
pub(in crate::check) fn ignores_updates(options: &InEffect<'_>) -> Option<bool> {
    match options.word(ON_CONFLICT)? {
        "INSERT_OR_IGNORE" => deletes_before_writing(options).map(|deletes| !deletes),
        _ => Some(false),
    }
}

/// Whether a delete removes the whole row, and an update does so before it writes the new one.
pub(super) fn deletes_before_writing(options: &InEffect<'_>) -> Option<bool> {
    match (options.word(DELETE_STRATEGY), options.word(WRITE_MODE)) {
        (Some("CHANGELOG_STANDARD"), Some("INSERT")) => Some(true),
        (Some("CHANGELOG_STANDARD") | None, Some("INSERT") | None) => None,
        _ => Some(false),
    }
}

/// Whether a delete changes the table in any way.
pub(super) fn applies_deletes(options: &InEffect<'_>) -> bool {
    options.word(WRITE_MODE) == Some("INSERT")
        && options.word(DELETE_STRATEGY).is_some_and(|it| it != "IGNORE_DELETE")
}
