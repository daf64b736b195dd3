//! Answers what an editor asks about a place in a file: what may be typed there, what stands there,
//! and what can be done about it. Offsets and edits count in the file's text, not in its SQL.

mod actions;
mod complete;
mod find;
mod hover;
mod names;
mod typing;

use hologres_core::Template;

pub use self::actions::{Action, fix_all, mend, migration};
pub use self::complete::{Completion, CompletionKind, complete};
pub use self::find::definition;
pub use self::hover::{Hover, hover};
pub use self::names::may_change_links;

hologres_core::messages! {
    "message.editor":
    pub not_read() = "this was not checked: it may be Hologres options, but not in a form that is read";
    pub failure() = "the Hologres options were not checked because of a bug in hologres-with; its log says where";
}

pub(crate) fn templates() -> Vec<Template> {
    [MESSAGES, actions::MESSAGES, complete::MESSAGES].concat()
}
