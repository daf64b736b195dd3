//! The open documents, and the project that each is judged in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use hologres_project::SETTINGS_FILE;
use hologres_sql::FileId;
use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};

use crate::convert::Positions;
use crate::index::Index;

#[derive(Default)]
pub(crate) struct Workspace {
    /// The folders that the editor has open.
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) documents: BTreeMap<Url, Document>,
    /// By their [homes](home). An error is a mistake in the settings.
    projects: BTreeMap<PathBuf, Result<Index, String>>,
}

pub(crate) struct Document {
    pub(crate) text: String,
    pub(crate) version: i32,
    /// Its path with no link in it; for a document that is no file, a made-up one.
    path: PathBuf,
    is_file: bool,
    /// The home of its project, and its number there unless the settings exclude it.
    place: Option<(PathBuf, Option<FileId>)>,
    /// Whether its project has yet to get this text.
    is_edited: bool,
}

impl Workspace {
    pub(crate) fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        self.close(&uri);
        let file = path_of(&uri);
        let is_file = file.is_some();
        let path = file.unwrap_or_else(|| {
            let name = uri.path().rsplit('/').next().unwrap_or_default();
            let folder = self.folders.first().cloned().unwrap_or_else(std::env::temp_dir);
            without_links(&folder.join(format!("{}-{name}", uri.scheme())))
        });
        let document = Document { text, version, path, is_file, place: None, is_edited: true };
        self.documents.insert(uri, document);
    }

    pub(crate) fn edit(
        &mut self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.documents.get_mut(uri) else { return };
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            match range.map(|range| Positions::new(&document.text).span(range)) {
                Some(span) => document.text.replace_range(span.range(), &text),
                None => document.text = text,
            }
        }
        (document.version, document.is_edited) = (version, true);
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        if let Some(Document { place: Some((home, Some(id))), .. }) = self.documents.remove(uri)
            && let Some(Ok(index)) = self.projects.get_mut(&home)
        {
            index.set_text(id, None);
        }
    }

    /// Looks for files that have changed on disk.
    pub(crate) fn rescan(&mut self) {
        self.projects.retain(|_, index| index.as_mut().is_ok_and(Index::rescan));
    }

    /// Forgets all that was worked out.
    pub(crate) fn reset(&mut self) {
        self.projects.clear();
    }

    /// Brings the projects up to date with the documents and the settings.
    pub(crate) fn update(&mut self) {
        self.projects.retain(|_, index| index.as_ref().is_ok_and(Index::has_same_settings));
        let mut by_home: BTreeMap<_, Vec<_>> = BTreeMap::new();
        // No project is read for the sake of a program or a page that has no SQL.
        for document in
            self.documents.values_mut().filter(|it| it.place.is_some() || it.may_hold_sql())
        {
            by_home.entry(home(&self.folders, document)).or_default().push(document);
        }
        self.projects.retain(|home, _| home.is_dir() || by_home.contains_key(home));
        for (home, mut documents) in by_home {
            let known = self.projects.remove(&home).and_then(Result::ok);
            let known = known.filter(|index| documents.iter_mut().all(|it| it.join(&home, index)));
            let mut index = known.map_or_else(|| open(&home, &mut documents), Ok);
            if let Ok(index) = &mut index {
                for document in documents.into_iter().filter(|it| it.is_edited) {
                    document.is_edited = false;
                    if let Some((_, Some(id))) = document.place {
                        index.set_text(id, Some(document.text.clone()));
                    }
                }
                index.update();
            }
            self.projects.insert(home, index);
        }
    }

    /// The project of a document with its number there, or what is wrong with its settings.
    pub(crate) fn find(&mut self, uri: &Url) -> Option<Result<(&mut Index, FileId), &str>> {
        let (home, id) = self.documents.get(uri)?.place.as_ref()?;
        match self.projects.get_mut(home)? {
            Ok(index) => Some(Ok((index, (*id)?))),
            Err(why) => Some(Err(why)),
        }
    }

    /// The address by which the editor knows a file.
    pub(crate) fn uri_of(&self, path: &Path) -> Option<Url> {
        let open = self.documents.iter().find(|(_, document)| document.path == path);
        open.map(|(uri, _)| uri.clone()).or_else(|| Url::from_file_path(path).ok())
    }
}

impl Document {
    fn may_hold_sql(&self) -> bool {
        hologres_host::Language::of(&self.path).is_none()
            || hologres_host::may_hold_sql(self.text.as_bytes())
    }

    /// Takes its place in a project, and tells whether that has one for it.
    fn join(&mut self, home: &Path, index: &Index) -> bool {
        if self.place.as_ref().is_some_and(|(known, _)| known == home) {
            return true;
        }
        let id = index.find(&self.path);
        (self.place, self.is_edited) = (Some((home.to_owned(), id)), true);
        id.is_some()
    }
}

/// The documents are named too, since some may be unsaved, hidden or ignored.
fn open(home: &Path, documents: &mut [&mut Document]) -> Result<Index, String> {
    let paths: BTreeSet<_> = documents.iter().map(|it| it.path.clone()).collect();
    let index = Index::open(paths.into_iter().chain([home.to_owned()]).collect(), home);
    for document in documents {
        let id = index.as_ref().ok().and_then(|index| index.find(&document.path));
        (document.place, document.is_edited) = (Some((home.to_owned(), id)), true);
    }
    index
}

/// What `check` would be given to judge a document: the folder of its settings, or else the
/// editor's folder that holds it, or else the document alone.
fn home(folders: &[PathBuf], document: &Document) -> PathBuf {
    let above = || document.path.ancestors().skip(1).filter(|_| document.is_file);
    let with_settings = above().find(|folder| folder.join(SETTINGS_FILE).is_file());
    let open = || above().find(|folder| folders.iter().any(|open| open == folder));
    with_settings.or_else(open).unwrap_or(&document.path).to_owned()
}

/// The path of a `file:` address, with no link in it.
pub(crate) fn path_of(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file").map(|path| without_links(&path))
}

fn without_links(path: &Path) -> PathBuf {
    let in_folder = || Some(without_links(path.parent()?).join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}
