//! What a migration reports.

use hologres_core::{Arg, Message, Template, Words};

use crate::model::{EntryId, ListId, Model, ObjectId};
use crate::syntax::LayerKind;
use crate::{FileId, Place, Span};

/// One thing that a migration did or found. It never holds a value that the user wrote freely.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Note {
    /// The file that it is about.
    pub file: FileId,
    /// The bytes of that file's text. Until the migration is finished, they are bytes of its SQL.
    pub span: Span,
    /// What kind of note it is.
    pub action: Action,
    /// The table or catalog, if it is about one.
    pub table: Option<String>,
    /// The key as written or the key that was added, if it is about one.
    pub key: Option<String>,
    /// What was done or found.
    pub message: Message,
    pub(super) reason: Option<Message>,
}

/// The kinds of [`Note`], the most urgent first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// Something keeps the file from being migrated.
    Refused,
    /// Something could not be kept or seen.
    Warning,
    /// An option that was absent was written in.
    Added,
    /// A default that only tunes will change.
    Tuning,
    /// A key and its value became others.
    Converted,
    /// A key got its new name and kept its value.
    Renamed,
    /// A key was removed.
    Dropped,
}

impl Action {
    /// The name in reports for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Warning => "warning",
            Self::Added => "added",
            Self::Tuning => "tuning",
            Self::Converted => "converted",
            Self::Renamed => "renamed",
            Self::Dropped => "dropped",
        }
    }

    /// Whether someone must read such a note and act on it.
    pub fn needs_decision(self) -> bool {
        self <= Self::Warning
    }
}

impl Note {
    /// Why, or what to do next. The remarks of the catalog are among the `words` of each language,
    /// English too, and are left out where those lack them.
    pub fn reason(&self, words: &dyn Words) -> Option<String> {
        let reason = self.reason.as_ref()?;
        let text = reason.render(words);
        let is_remark = reason.template.english.is_empty();
        (!text.is_empty()).then(|| if is_remark { like_a_message(&text) } else { text })
    }

    pub(super) fn at(action: Action, Place { file, span }: Place, message: Message) -> Self {
        Self { file, span, action, table: None, key: None, message, reason: None }
    }

    pub(super) fn on_object(
        action: Action,
        model: &Model<'_>,
        id: ObjectId,
        message: Message,
    ) -> Self {
        let place = model.place(model[id].job, model[id].name_span);
        Self { table: Some(model[id].name.to_string()), ..Self::at(action, place, message) }
    }

    pub(super) fn on_list(action: Action, model: &Model<'_>, id: ListId, message: Message) -> Self {
        let list = &model[id];
        let table = list.object.map(|it| model[it].name.to_string());
        let defined = list.object.filter(|_| list.kind == LayerKind::Create);
        let span = defined.map_or(list.options.open, |it| model[it].name_span);
        Self { table, ..Self::at(action, model.place(list.job, span), message) }
    }

    /// The entry's key must be fit to show, as every key of the catalog is.
    pub(super) fn on_entry(
        action: Action,
        model: &Model<'_>,
        id: EntryId,
        message: Message,
    ) -> Self {
        let key = &model.entry(id).key;
        Self { span: key.span, ..Self::on_list(action, model, id.list, message) }.key(&key.text)
    }

    pub(super) fn key(self, key: &str) -> Self {
        Self { key: Some(key.to_owned()), ..self }
    }

    pub(super) fn because(self, reason: impl Into<Option<Message>>) -> Self {
        Self { reason: reason.into(), ..self }
    }
}

/// One of the catalog's remarks, by its id.
pub(super) fn remark(id: Option<&'static str>) -> Option<Message> {
    let (group, name) = id?.split_once('.')?;
    Some(Template { group, name, english: "" }.into())
}

/// A remark without its full stop, and without a capital unless it starts with a name.
fn like_a_message(remark: &str) -> String {
    let mut text = remark.trim_end_matches(['.', '。']).to_owned();
    let is_name = text.chars().nth(1).is_some_and(char::is_uppercase)
        || ["Hologres", "HoloHub", "Flink"].iter().any(|name| text.starts_with(name));
    if let Some(first) = text.get_mut(..1).filter(|_| !is_name) {
        first.make_ascii_lowercase();
    }
    text
}

/// "`a = 1` and `b = 2`".
pub(super) fn settings<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Arg {
    Arg::All(pairs.into_iter().map(|(key, value)| Arg::Code(format!("{key} = {value}"))).collect())
}
