//! One project, kept up to date. Of most files it holds only the names that they share and what
//! they do to Hologres tables, so that a change is checked along with the linked files alone.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use hologres_catalog::CATALOG;
use hologres_core::Language;
use hologres_project::{Flags, Project, Reach, SETTINGS_FILE, files};
use hologres_sql::check::{check_across, check_part, suppress};
use hologres_sql::editor::may_change_links;
use hologres_sql::{Diagnostic, File, FileId, Links, Outline, model};

use crate::footprints::Footprints;

/// What tells that a file has changed on disk; none if it is not there.
type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Index {
    pub(crate) project: Project,
    pub(crate) links: Links,
    /// The folder from which files are named.
    home: PathBuf,
    /// What the project was opened with.
    paths: Vec<PathBuf>,
    settings: Vec<(Stamp, PathBuf)>,
    stamps: Vec<Stamp>,
    outlines: Vec<Outline>,
    footprints: Footprints,
    /// The files whose text has changed since the last update.
    changed: BTreeSet<FileId>,
    /// The findings of the open files, but for those between jobs.
    findings: HashMap<FileId, Vec<Diagnostic>>,
    /// The files that were needed since the last update, and those that were needed before it.
    parsed: [HashMap<FileId, Option<Rc<File>>>; 2],
}

impl Index {
    /// Reads the files that `paths` name, as `check` would. It fails for a mistake in the settings.
    pub(crate) fn open(paths: Vec<PathBuf>, home: &Path) -> Result<Self, String> {
        let project = Project::open(&paths, &Flags::default())?;
        let settings = project.settings_paths.iter().cloned().chain([home.join(SETTINGS_FILE)]);
        let settings = settings.map(|path| (stamp(&path), path)).collect();
        let stamps = project.inputs.iter().map(|input| stamp(&input.absolute)).collect();
        let visited = project.visit(Reach::All, |model| check_part(model).1);
        let mut footprints = Footprints::default();
        footprints.extend(visited.results.into_iter().flatten());
        Ok(Self {
            project,
            links: visited.links,
            home: home.to_owned(),
            paths,
            settings,
            stamps,
            outlines: visited.outlines,
            footprints,
            changed: BTreeSet::new(),
            findings: HashMap::new(),
            parsed: Default::default(),
        })
    }

    /// The file at a path with no link in it.
    pub(crate) fn find(&self, path: &Path) -> Option<FileId> {
        let inputs = &self.project.inputs;
        inputs.iter().position(|input| input.absolute.as_os_str() == path).map(FileId)
    }

    /// The language that the settings ask for in a file.
    pub(crate) fn language(&self, id: FileId) -> Option<&'static Language> {
        self.project.inputs[id.0].config.language
    }

    /// Whether the settings, their variables and their schema are still those that were read.
    pub(crate) fn has_same_settings(&self) -> bool {
        self.settings.iter().all(|(known, path)| stamp(path) == *known)
    }

    /// Notes which files have changed on disk, and tells whether none has come or gone.
    pub(crate) fn rescan(&mut self) -> bool {
        self.note_changes_on_disk((0..self.stamps.len()).map(FileId));
        Project::open(&self.paths, &Flags::default()).is_ok_and(|now| {
            let [found, known] =
                [&now, &self.project].map(|it| it.inputs.iter().map(|it| &it.absolute));
            found.eq(known) && now.settings_paths == self.project.settings_paths
        })
    }

    /// Lays the editor's text over a file, or takes it away again.
    pub(crate) fn set_text(&mut self, id: FileId, text: Option<String>) {
        match text {
            Some(text) => self.project.texts.insert(id, text),
            None => self.project.texts.remove(&id),
        };
        self.findings.remove(&id);
        self.forget(id);
    }

    /// Checks the changed files, and all that a change in them bears on.
    pub(crate) fn update(&mut self) {
        // Not every editor reports changes on disk.
        self.note_changes_on_disk(self.links.around(&Vec::from_iter(self.changed.clone())));
        if self.changed.is_empty() {
            return;
        }
        self.parsed = [HashMap::new(), take(&mut self.parsed[0])];
        let mut wanted = Vec::from_iter(take(&mut self.changed));
        let mut around = self.links.around(&wanted);
        if self.relink(&wanted) {
            let before = std::mem::replace(&mut around, self.links.around(&wanted));
            wanted.extend(before.into_iter().filter(|id| around.binary_search(id).is_err()));
            wanted.extend(self.project.texts.keys());
        }
        wanted.extend(around.into_iter().filter(|id| self.project.texts.contains_key(id)));
        wanted.iter().for_each(|&id| self.footprints.remove(id));

        let files = self.files_around(&wanted);
        let files: Vec<_> = files.iter().map(|file| &**file).collect();
        let (found, footprints) = check_part(&model::resolve(&CATALOG, &files, &self.links));
        files.iter().for_each(|file| self.footprints.remove(file.id));
        self.footprints.extend(footprints);
        for &id in wanted.iter().filter(|id| self.project.texts.contains_key(id)) {
            self.findings
                .insert(id, found.iter().filter(|it| it.place.file == id).cloned().collect());
        }
    }

    /// All findings of an open file, in written order.
    pub(crate) fn findings(&mut self, id: FileId) -> Vec<Diagnostic> {
        let mut found = self.findings.get(&id).cloned().unwrap_or_default();
        let mut across = check_across(&self.footprints.beside(id));
        across.retain(|it| it.place.file == id);
        if !across.is_empty()
            && let Some(file) = self.file(id)
        {
            found.extend(suppress(&CATALOG, &file, across));
            found.sort_by_key(|it| it.place);
        }
        found
    }

    /// A file, parsed; none if it cannot be read or holds no SQL.
    pub(crate) fn file(&mut self, id: FileId) -> Option<Rc<File>> {
        let [recent, older] = &mut self.parsed;
        let load = || {
            let mut file = self.project.load(id).ok()??;
            if let Ok(short) = self.project.absolute(id).strip_prefix(&self.home) {
                file.name = files::name(short);
            }
            Some(Rc::new(file))
        };
        recent.entry(id).or_insert_with(|| older.remove(&id).unwrap_or_else(load)).clone()
    }

    /// The files that it takes to judge these.
    pub(crate) fn files_around(&mut self, ids: &[FileId]) -> Vec<Rc<File>> {
        self.links.around(ids).into_iter().filter_map(|id| self.file(id)).collect()
    }

    /// Links all files anew if any of these has gained or lost a name that another has.
    fn relink(&mut self, ids: &[FileId]) -> bool {
        let mut has_changed = false;
        for &id in ids {
            let outline_of =
                |file: Rc<File>| take(&mut model::alone(&CATALOG, &file).jobs[0].outline);
            let outline = self.file(id).map(outline_of).unwrap_or_default();
            has_changed =
                has_changed || may_change_links(&self.outlines[id.0], &outline, &self.outlines);
            self.outlines[id.0] = outline;
        }
        if has_changed {
            let paths = self.project.inputs.iter().map(|input| &*input.absolute);
            self.links = Links::new(&paths.zip(&self.outlines).collect::<Vec<_>>());
        }
        has_changed
    }

    fn note_changes_on_disk(&mut self, ids: impl IntoIterator<Item = FileId>) {
        for id in ids {
            let now = stamp(self.project.absolute(id));
            if std::mem::replace(&mut self.stamps[id.0], now) != now {
                self.forget(id);
            }
        }
    }

    fn forget(&mut self, id: FileId) {
        self.changed.insert(id);
        for parsed in &mut self.parsed {
            parsed.remove(&id);
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
