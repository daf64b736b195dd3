//! The state of each file while it is migrated: which runtime it is written for, its edits and its
//! notes.

use std::collections::BTreeMap;

use super::dependencies::Dependencies;
use super::survey::Usages;
use super::{Access, Action, Change, Migrated, Note, Request, Runtime, Verdict, edit};
use crate::model::{EntryId, Model};
use crate::{Edit, File, FileId, Place, Span};

hologres_core::messages! {
    "message.migrate_files":
    mixed(old, new) = "the file has both `{old}` of VVR 8 and `{new}` of VVR 11";
    choose_runtime() = "if it already runs on VVR 11, use `--from 11`; if it runs on VVR 8, add `--force`";
    not_utf_8() = "the file's encoding is not UTF-8, so it cannot be written back byte for byte";
    save_as_utf_8() = "save it as UTF-8";
    read_only() = "the file is read-only";
    make_writable() = "make it writable";
    hard_linked() = "the file has hard links, which would keep the old text";
    unlink() = "make the other names symbolic links or copies";
    not_writable() = "the changes cannot be written into the strings or the template around this SQL";
    unread() = "this looks like Hologres options, but could not be read as SQL, so it stays as it is";
    by_hand() = "write the option list as one plain string, or migrate it by hand";
}

pub(super) struct Draft<'a> {
    pub(super) file: &'a File,
    /// Whether it counts as written for VVR 11, and so is left alone.
    pub(super) looks_migrated: bool,
    /// The edits of its SQL.
    pub(super) edits: Vec<Edit>,
    /// The same as edits of its text, once they are settled.
    written: Vec<Edit>,
    pub(super) notes: Vec<Note>,
}

pub(super) struct Drafts<'a>(pub(super) BTreeMap<FileId, Draft<'a>>);

/// A file's first key that only VVR 8 has, and its first that only VVR 11 has.
#[derive(Clone, Copy, Default)]
struct Keys {
    old: Option<(EntryId, &'static str)>,
    new: Option<&'static str>,
}

pub(super) fn start<'a>(
    model: &Model<'a>,
    usages: &Usages,
    dependencies: &Dependencies,
    request: &Request<'_>,
) -> Drafts<'a> {
    let tells_runtimes_apart = request.from == Runtime::Vvr8 && !request.force;
    let keys = if tells_runtimes_apart { keys(model, usages) } else { BTreeMap::new() };
    // Definitions with no telling key are for the runtime of the jobs that use them.
    let with = |has: fn(&Keys) -> bool| keys.iter().filter(move |it| has(it.1)).map(|it| *it.0);
    let for_8 = dependencies.with_definitions(with(|it| it.old.is_some()));
    let for_11 = dependencies.with_definitions(with(|it| it.new.is_some()));
    let start = |file: &'a File| {
        let Keys { old, new } = keys.get(&file.id).copied().unwrap_or_default();
        let notes = old.zip(new).map(|((id, old), new)| {
            Note::on_entry(Action::Refused, model, id, mixed(old, new)).because(choose_runtime())
        });
        let looks_migrated = (old.is_none() && new.is_some())
            || (for_11.contains(&file.id) && !for_8.contains(&file.id));
        let (edits, written, notes) = (Vec::new(), Vec::new(), Vec::from_iter(notes));
        (file.id, Draft { file, looks_migrated, edits, written, notes })
    };
    Drafts(model.files().map(start).collect())
}

fn keys(model: &Model<'_>, usages: &Usages) -> BTreeMap<FileId, Keys> {
    let (catalog, mut all) = (model.catalog, BTreeMap::<_, Keys>::new());
    for (list, _) in usages.iter() {
        let keys = all.entry(model[model[list].job].file.id).or_default();
        for (index, entry) in model[list].options.entries.iter().enumerate() {
            let (key, id) = (&*entry.key.text, EntryId { list, index });
            match catalog.option(key) {
                Some(option) if catalog.is_on_vvr_8(option) => {}
                Some(option) => keys.new = keys.new.or(Some(option.key)),
                None => keys.old = keys.old.or(catalog.legacy_key(key).map(|it| (id, it.key))),
            }
        }
    }
    all
}

impl<'a> Drafts<'a> {
    pub(super) fn of(&mut self, file: FileId) -> &mut Draft<'a> {
        self.0.get_mut(&file).expect("every file of the model has a draft")
    }

    /// Files each note with the file that it is about, unless that is left alone.
    pub(super) fn extend(&mut self, notes: impl IntoIterator<Item = Note>) {
        for note in notes {
            let draft = self.of(note.file);
            if !draft.looks_migrated {
                draft.notes.push(note);
            }
        }
    }

    /// Refuses the files whose edits cannot be written.
    pub(super) fn settle_edits(&mut self, request: &Request<'_>) {
        for draft in self.0.values_mut().filter(|it| !it.edits.is_empty() && !it.is_refused()) {
            edit::put_in_order(&mut draft.edits);
            let (file, source) = (draft.file.id, draft.file.source());
            // A value that came from a variable is converted where the variable is set.
            let is_variable = |edit: &Edit| {
                edit.text.starts_with('\'') && source.variable_at(edit.span).is_some()
            };
            let edits: Vec<_> = draft.edits.iter().filter(|it| !is_variable(it)).cloned().collect();
            let (offset, message, reason) = match (request.access)(file) {
                Access::NotUtf8 => {
                    (source.sql().find(char::REPLACEMENT_CHARACTER), not_utf_8(), save_as_utf_8())
                }
                Access::ReadOnly => (None, read_only(), make_writable()),
                Access::HardLinked => (None, hard_linked(), unlink()),
                _ if let Some(written) = source.to_original_edits(&edits) => {
                    draft.written = written;
                    continue;
                }
                _ => (Some(draft.edits[0].span.start), not_writable(), by_hand()),
            };
            let span = offset.map_or(Span::default(), |it| Span::new(it, it));
            let note = Note::at(Action::Refused, Place { file, span }, message);
            draft.notes.push(note.because(reason));
        }
    }

    pub(super) fn finish(
        self,
        units: &BTreeMap<FileId, FileId>,
        request: &Request<'_>,
    ) -> Vec<Migrated> {
        let named = self.0.into_iter().filter(|(id, _)| (request.access)(*id) != Access::NotNamed);
        named.map(|(id, draft)| draft.finish(units[&id])).collect()
    }
}

impl Draft<'_> {
    pub(super) fn is_refused(&self) -> bool {
        self.notes.iter().any(|note| note.action == Action::Refused)
    }

    fn finish(mut self, unit: FileId) -> Migrated {
        let source = self.file.source();
        let verdict = if self.is_refused() {
            self.notes.retain(|note| note.action == Action::Refused);
            Verdict::Refused
        } else if self.looks_migrated {
            Verdict::AlreadyMigrated
        } else if self.edits.is_empty() {
            Verdict::Unchanged
        } else {
            Verdict::Changed(Change { edits: self.written })
        };
        let mut notes = self.notes;
        notes.iter_mut().for_each(|note| note.span = source.to_original(note.span));
        for &span in source.unread().iter().filter(|_| verdict != Verdict::Refused) {
            let place = Place { file: self.file.id, span };
            notes.push(Note::at(Action::Warning, place, unread()).because(by_hand()));
        }
        // Each heir of a list, reading of a file and branch of a template can find the same again.
        notes.sort();
        notes.dedup();
        Migrated { file: self.file.id, unit, verdict, notes }
    }
}
