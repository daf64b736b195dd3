//! Completes keys, values and whole tables.
//!
//! The half-typed entry is first finished with variables, so that the rest of the file reads as it
//! will. A key or a value is then offered if the checker would have nothing against it.

use std::sync::Arc;

use hologres_core::{
    At, Catalog, DiagnosisKind, Entry, Given, ListKind, Message, OptionSpec, Roles, diagnose,
};

use super::find::has_hologres;
use super::typing::{self, Slot, Typing};
use crate::describe::{Block, Handbook};
use crate::model::{self, Base, Connector, HOLOGRES, ListId, Model, ObjectKind, Resolved};
use crate::source::Source;
use crate::syntax::LayerKind;
use crate::{Edit, File, Links, Span, apply};

hologres_core::messages! {
    "message.complete":
    whole_table() = "A Hologres table with the options that it needs.";
    whole_catalog() = "A Hologres catalog with the options that it needs.";
}

/// Something that may be typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Completion {
    /// What to list, and to match the typed text against.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// What it means, in Markdown.
    pub meaning: String,
    /// The change to the file.
    pub edit: Edit,
    /// The parts of the edit's text that are left to fill in, in order.
    pub blanks: Vec<Span>,
}

/// The kinds of [`Completion`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompletionKind {
    /// The key of an option.
    Key,
    /// One of an option's values.
    Value,
    /// A whole statement.
    Statement,
}

/// What may be typed at `offset` of `file`, which is one of `files`. The likeliest comes first.
pub fn complete(
    handbook: &Handbook<'_>,
    files: &[&File],
    links: &Links,
    file: &File,
    offset: usize,
) -> Vec<Completion> {
    let typing = file.source().to_sql(offset).and_then(|offset| typing::at(file.sql(), offset));
    let completions = match typing {
        None => None,
        Some(typing) if typing.slot == Slot::Statement => {
            statements(handbook, &model::resolve(handbook.catalog, files, links), file, typing)
        }
        Some(typing) => in_list(handbook, files, links, file, typing),
    };
    let in_file = |mut completion: Completion| {
        let edits = file.source().to_original_edits(std::slice::from_ref(&completion.edit))?;
        let [edit] = edits.try_into().ok()?;
        if edit.text != completion.edit.text {
            completion.blanks.clear();
        }
        Some(Completion { edit, ..completion })
    };
    completions.into_iter().flatten().filter_map(in_file).collect()
}

/// A file with other SQL in it gets these only for a word that starts like `hologres`.
fn statements(
    handbook: &Handbook<'_>,
    model: &Model<'_>,
    file: &File,
    typing: Typing,
) -> Option<Vec<Completion>> {
    let word = file.sql()[typing.word.range()].to_ascii_lowercase();
    let is_alone = file.script().statements.iter().all(|it| it.span == typing.word);
    let is_asked_for = !word.is_empty() && HOLOGRES.starts_with(&word);
    (is_alone || is_asked_for || has_hologres(model, file)).then_some(())?;

    let whole = |kind: ListKind, [before, name, after]: [&str; 3], meaning: Message| {
        let mut text = Text::default();
        text.push(before).blank(name).push(after).push(" WITH (");
        let mut required: Vec<_> =
            handbook.catalog.options.iter().filter(|it| it.is_required_in(kind)).collect();
        required.sort_by_key(|option| option.fixed.is_none());
        for (index, option) in required.into_iter().enumerate() {
            text.push(if index == 0 { "\n  '" } else { ",\n  '" }).push(option.key).push("' = '");
            match option.fixed {
                Some(value) => text.push(value).push("'"),
                None => text.blank(option.sample.unwrap_or_default()).push("'"),
            };
        }
        text.push("\n);");
        let label = format!("{before}{HOLOGRES}");
        let meaning = meaning.render(handbook.language);
        text.into_completion(label, CompletionKind::Statement, meaning, typing.word)
    };
    let columns = " (\n  id BIGINT,\n  PRIMARY KEY (id) NOT ENFORCED\n)";
    Some(vec![
        whole(ListKind::Table, ["CREATE TEMPORARY TABLE ", "orders", columns], whole_table()),
        whole(ListKind::Catalog, ["CREATE CATALOG ", "holo", ""], whole_catalog()),
    ])
}

fn in_list(
    handbook: &Handbook<'_>,
    files: &[&File],
    links: &Links,
    file: &File,
    typing: Typing,
) -> Option<Vec<Completion>> {
    let stand_in = if typing.lacks_value() { "'${key}' = '${value}'" } else { "'${word}'" };
    let source = Source::new(apply(file.sql(), &[Edit::new(typing.whole, stand_in)]));
    let start = source.to_sql(typing.whole.start)?;
    let finished = File::new(file.id, file.name.clone(), source, Arc::clone(&file.settings));
    let files: Vec<_> =
        files.iter().map(|&it| if it.id == file.id { &finished } else { it }).collect();
    let model = model::resolve(handbook.catalog, &files, links);
    let id = model.list_ids().find(|&id| {
        model[model[id].job].file.id == file.id && model[id].options.span().contains(start)
    })?;

    let entries = &model[id].options.entries;
    let typed = entries.iter().position(|it| it.key.span.to(it.value.span).contains(start));
    let list = List::new(&model, id, typed);
    let word = &file.sql()[typing.word.range()];
    match typing.slot {
        Slot::Value => Some(values(handbook, &list, &entries[typed?].key.text, word, typing)),
        _ => Some(keys(handbook, &list, typing)),
    }
}

fn keys(handbook: &Handbook<'_>, list: &List<'_, '_>, typing: Typing) -> Vec<Completion> {
    let catalog = handbook.catalog;
    let is_reset = list.model[list.id].kind == LayerKind::Reset;
    let mut options: Vec<_> = catalog.options.iter().map(|it| (it.key, Some(it))).collect();
    options.extend(catalog.legacy.iter().map(|old| (old.key, None)));
    options.retain(|&(key, option)| match option {
        _ if is_reset => list.is_ours() && list.sets(key),
        Some(OptionSpec { fixed: Some(_), .. }) => {
            list.lacks_connector(key) && (typing.is_quoted() || list.is_ours())
        }
        _ => list.is_ours() && list.accepts(key, Given::RunTime),
    });
    let is_missing = |option: &OptionSpec| {
        let target = list.resolved.target;
        option.is_required_in(target.kind) && !target.partial && !list.sets(option.key)
    };
    options.sort_by_key(|(_, option)| !option.is_some_and(is_missing));

    let complete = |(key, option): (&str, Option<&OptionSpec>)| {
        let mut text = Text::opening(typing);
        match key.strip_suffix('*') {
            Some(family) => text.push(family).blank(""),
            None => text.push(key),
        };
        if typing.lacks_value() && !is_reset {
            match option.and_then(|option| option.fixed) {
                Some(value) => text.push("' = '").push(value),
                None => text.push("' = '").blank(""),
            };
            text.push("'").push(typing.comma());
            return text.into_key(handbook, key, typing.word.to(typing.whole));
        }
        let span = text.close(typing);
        text.into_key(handbook, key, span)
    };
    options.into_iter().map(complete).collect()
}

fn values(
    handbook: &Handbook<'_>,
    list: &List<'_, '_>,
    key: &str,
    word: &str,
    typing: Typing,
) -> Vec<Completion> {
    let catalog = handbook.catalog;
    let option = catalog.option(key);
    let mut values = if list.lacks_connector(key) && HOLOGRES.starts_with(word) {
        vec![HOLOGRES]
    } else if list.is_ours() {
        candidates(catalog, key)
    } else {
        Vec::new()
    };
    values.retain(|value| list.accepts(key, Given::Text(value)));
    let complete = |value: &str| {
        let prose = option.and_then(|option| handbook.language.prose(option.key));
        let meaning = prose.and_then(|prose| prose.meaning(value)).unwrap_or_default();
        let mut text = Text::opening(typing);
        let span = text.push(value).close(typing);
        text.into_completion(value.to_owned(), CompletionKind::Value, meaning.to_owned(), span)
    };
    values.into_iter().map(complete).collect()
}

/// The listed values of a key, or else its default.
fn candidates(catalog: &Catalog, key: &str) -> Vec<&'static str> {
    let (listed, default) = match (catalog.option(key), catalog.legacy_key(key)) {
        (Some(option), _) => (option.words(), option.default),
        (None, Some(old)) => match old.replaced_by {
            [new] if old.values.is_empty() && old.carry == hologres_core::Carry::Copied => {
                (catalog.option(new).map(OptionSpec::words).unwrap_or_default(), old.default)
            }
            _ => (old.values.to_vec(), old.default),
        },
        (None, None) => (Vec::new(), None),
    };
    if listed.is_empty() { default.into_iter().collect() } else { listed }
}

/// The list at the cursor, without the entry that is being typed.
struct List<'m, 'a> {
    model: &'m Model<'a>,
    id: ListId,
    resolved: Resolved<'a>,
    own_keys: Vec<&'a str>,
}

impl<'m, 'a> List<'m, 'a> {
    fn new(model: &'m Model<'a>, id: ListId, typed: Option<usize>) -> Self {
        let roles = match model[id].object {
            Some(object) if model[id].kind != LayerKind::Hint => model[object].roles,
            _ => (model.uses.iter().filter(|at| at.list == Some(id)))
                .fold(Roles::UNKNOWN, |roles, at| roles.union(at.roles)),
        };
        let mut resolved = match (model[id].kind, model[id].base.list()) {
            (LayerKind::Reset, Some(under)) => Resolved::of_list(model, under, roles),
            _ => Resolved::of_list(model, id, roles),
        };
        let mut ids = resolved.ids.iter();
        resolved
            .entries
            .retain(|_| ids.next().is_some_and(|it| (it.list, Some(it.index)) != (id, typed)));
        let entries = model[id].options.entries.iter().enumerate();
        let others = entries.filter(|&(index, _)| Some(index) != typed);
        Self { model, id, resolved, own_keys: others.map(|(_, it)| &*it.key.text).collect() }
    }

    fn is_ours(&self) -> bool {
        self.model[self.id].is_ours
    }

    fn sets(&self, key: &str) -> bool {
        self.resolved.entries.iter().any(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// Whether `key` would name the connector, and nothing speaks against Hologres.
    fn lacks_connector(&self, key: &str) -> bool {
        let (list, kind) = (&self.model[self.id], self.model.object_kind(self.id));
        let is_ours = |key: &&str| self.model.catalog.option(key).is_some();
        key == kind.connector_key()
            && kind != ObjectKind::Database
            && (list.kind, list.base) == (LayerKind::Create, Base::None)
            && list.connector != Connector::Other
            && !self.own_keys.contains(&key)
            && (list.is_ours || self.own_keys.iter().all(is_ours))
    }

    /// Rules between options have no say, since the other option may be typed next.
    fn accepts(&self, key: &str, value: Given<'_>) -> bool {
        if self.own_keys.iter().any(|own| own.eq_ignore_ascii_case(key)) {
            return false;
        }
        let key = &key.replace('*', "name");
        let mut entries = self.resolved.entries.clone();
        let index = entries.len();
        entries.push(Entry { key, value, layer: self.id.0 as u32, unlisted: false });
        let at = if value == Given::RunTime { At::Key(index) } else { At::Value(index) };
        let is_allowed = |_, place| place != at;
        let found = diagnose(self.model.catalog, &self.resolved.target, &entries, &is_allowed);
        !found.iter().any(|it| matches!(it.kind, DiagnosisKind::Entry | DiagnosisKind::WrongRole))
    }
}

/// The text of a completion, while it is put together.
#[derive(Default)]
struct Text {
    text: String,
    blanks: Vec<Span>,
}

impl Text {
    fn opening(typing: Typing) -> Self {
        Self { text: if typing.is_quoted() { "" } else { "'" }.to_owned(), blanks: Vec::new() }
    }

    fn push(&mut self, text: &str) -> &mut Self {
        self.text += text;
        self
    }

    fn blank(&mut self, text: &str) -> &mut Self {
        self.blanks.push(Span::new(self.text.len(), self.text.len() + text.len()));
        self.push(text)
    }

    /// Adds the closing quote unless it is there, and gives what the text replaces.
    fn close(&mut self, typing: Typing) -> Span {
        self.push(if typing.whole.end == typing.word.end { "'" } else { "" });
        typing.word
    }

    fn into_key(self, handbook: &Handbook<'_>, key: &str, span: Span) -> Completion {
        let meaning = match handbook.line(key) {
            Some(Block::Item { text, .. }) => text,
            _ => String::new(),
        };
        self.into_completion(key.to_owned(), CompletionKind::Key, meaning, span)
    }

    fn into_completion(
        self,
        label: String,
        kind: CompletionKind,
        meaning: String,
        span: Span,
    ) -> Completion {
        Completion { label, kind, meaning, edit: Edit::new(span, self.text), blanks: self.blanks }
    }
}
