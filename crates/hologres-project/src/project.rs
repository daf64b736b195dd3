//! The files of one run, and the way through them that holds few in memory at once.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_core::{Language, Message};
use hologres_sql::model::{self, Model};
use hologres_sql::source::Source;
use hologres_sql::{File, FileId, Lines, Links, Outline, summary};
use rayon::prelude::*;

use crate::find::{self, Kind};
use crate::settings::{Config, Flags, Resolver, SchemaFile};
use crate::{files, system_language};

/// Files that are judged together.
#[derive(Debug, Default)]
pub struct Project {
    /// The files that may hold SQL. A file's id is its place here.
    pub inputs: Vec<Input>,
    /// Texts that stand in for files: standard input, and what has been edited but not saved.
    pub texts: HashMap<FileId, String>,
    /// The bytes of standard input, if that is among the files.
    pub stdin: Vec<u8>,
    /// Every settings file, file of variables, and file or folder of a schema that was read.
    pub settings_paths: Vec<PathBuf>,
    /// Why some places could not be searched.
    failures: Vec<String>,
    /// What is not read, and is named if it seems to hold Hologres options.
    others: Vec<(PathBuf, Kind)>,
    schema_files: Vec<SchemaFile>,
    /// What the schemas hold that was not understood.
    notes: Vec<Message>,
}

/// One file of a project.
#[derive(Debug, Clone)]
pub struct Input {
    /// Its path as the user would write it.
    pub path: PathBuf,
    /// Its path from the root, with no link in it.
    pub absolute: PathBuf,
    /// Its settings.
    pub config: Arc<Config>,
    /// Whether the user named it or a folder above it. Any other file only lends definitions.
    pub is_named: bool,
    kind: Kind,
}

/// Which files a reader gets to see.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Those that were named, with the files that they are linked to.
    Named,
    /// All.
    All,
}

/// What a reader made of a project.
#[derive(Debug)]
pub struct Visited<T> {
    /// One for each group of linked files, in the order of the files.
    pub results: Vec<T>,
    /// Why some named paths could not be read.
    pub failures: Vec<String>,
    /// What was passed over although it seems to hold Hologres options.
    pub notes: Vec<Message>,
    /// What each file shares and needs, by its id.
    pub outlines: Vec<Outline>,
    /// The links between the files.
    pub links: Links,
}

/// What is kept of a file between the two passes of a visit.
struct Glimpse<T> {
    outline: Outline,
    /// What the reader made of the file alone, which holds unless another file turns out to use it.
    result: Option<T>,
    /// Its SQL, if it is likely to be needed again.
    source: Option<Source>,
    notes: Vec<Message>,
}

impl Project {
    /// Lists the files that `paths` name and, below a settings file, all that may lend them
    /// definitions. It fails only for a mistake in the settings.
    pub fn open(paths: &[PathBuf], flags: &Flags) -> Result<Self, String> {
        let mut project = Self::default();
        let mut resolver = Resolver::new(flags)?;
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let (folders, named): (Vec<_>, Vec<_>) =
            paths.iter().partition(|it| !files::is_stdin(it) && it.is_dir());
        let searched: Vec<_> = folders.iter().map(|folder| absolute(&here, folder)).collect();
        let mut is_empty = named.is_empty();
        for path in paths {
            match folders.iter().position(|&folder| folder == path) {
                Some(index) => {
                    is_empty &=
                        !project.search(path, &searched[index], &searched, true, &mut resolver)?
                }
                None => project.add(
                    path.clone(),
                    absolute(&here, path),
                    Kind::of_named(path),
                    true,
                    &mut resolver,
                )?,
            }
        }
        if is_empty && project.failures.is_empty() {
            let places: Vec<_> = paths.iter().map(|path| files::name(path)).collect();
            project.failures.push(format!(
                "found no *.sql file in {} that is not hidden or ignored",
                places.join(", ")
            ));
        }

        let roots = project
            .inputs
            .iter()
            .filter_map(|it| it.config.root.as_ref().filter(|root| it.absolute.starts_with(root)));
        let roots: BTreeSet<_> =
            roots.filter(|root| !searched.iter().any(|it| root.starts_with(it))).cloned().collect();
        for root in &roots {
            project.search(
                root.strip_prefix(&here).unwrap_or(root),
                root,
                &searched,
                false,
                &mut resolver,
            )?;
        }
        project.settings_paths = resolver.paths_read;
        (project.schema_files, project.notes) = (resolver.schema_files, resolver.notes);
        let mut seen: HashSet<_> =
            project.schema_files.iter().map(|it| it.absolute.as_os_str().to_owned()).collect();
        project.inputs.retain(|input| seen.insert(input.absolute.as_os_str().to_owned()));
        for file in &mut project.schema_files {
            file.path = file.path.strip_prefix(&here).unwrap_or(&file.path).to_owned();
        }
        if let Some(index) = project.inputs.iter().position(|it| files::is_stdin(&it.path)) {
            let path = Path::new("-");
            project.stdin = files::read(path)?;
            project.texts.insert(FileId(index), files::decode(path, &project.stdin)?.into_owned());
        }
        Ok(project)
    }

    /// Adds what is below a folder, and tells whether any of it is of a kind that is read.
    fn search(
        &mut self,
        folder: &Path,
        absolute: &Path,
        searched: &[PathBuf],
        is_named: bool,
        resolver: &mut Resolver,
    ) -> Result<bool, String> {
        let mut failures = Vec::new();
        let found = find::below(absolute, &mut failures);
        self.failures.extend(failures.into_iter().filter(|_| is_named));
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let has_any = found.iter().any(|it| it.kind.is_read());
        for each in found.into_iter().filter(|it| is_named || it.kind.is_read()) {
            let mut path = absolute.join(&each.path);
            if each.is_link {
                path = path.canonicalize().unwrap_or(path);
            }
            if each.kind != Kind::Link || !searched.iter().any(|it| path.starts_with(it)) {
                self.add(folder.join(each.path), path, each.kind, is_named, resolver)?;
            }
        }
        Ok(has_any)
    }

    fn add(
        &mut self,
        path: PathBuf,
        absolute: PathBuf,
        kind: Kind,
        is_named: bool,
        resolver: &mut Resolver,
    ) -> Result<(), String> {
        match resolver.config(&absolute)? {
            Some(config) if kind.is_read() => {
                self.inputs.push(Input { path, absolute, config, is_named, kind })
            }
            Some(_) => self.others.push((path, kind)),
            None => {}
        }
        Ok(())
    }

    /// Whether the user asked about this file.
    pub fn is_named(&self, id: FileId) -> bool {
        self.inputs.get(id.0).is_some_and(|input| input.is_named)
    }

    /// The path of a job or of a file of the schema.
    pub fn path(&self, id: FileId) -> &Path {
        self.inputs.get(id.0).map_or_else(|| &self.schema_file(id).path, |input| &input.path)
    }

    /// The same, from the root.
    pub fn absolute(&self, id: FileId) -> &Path {
        self.inputs
            .get(id.0)
            .map_or_else(|| &self.schema_file(id).absolute, |input| &input.absolute)
    }

    fn schema_file(&self, id: FileId) -> &SchemaFile {
        &self.schema_files[SchemaFile::id(id.0).0]
    }

    /// The language for people: that of the flags, of the settings, or of the locale.
    pub fn language(&self, flags: &Flags) -> &'static Language {
        let of_settings = self.inputs.first().and_then(|input| input.config.language);
        flags.language.or(of_settings).unwrap_or_else(system_language)
    }

    /// Reads and parses a job or a file of the schema. A program or a document with no SQL is none.
    pub fn load(&self, id: FileId) -> Result<Option<File>, String> {
        let Some(input) = self.inputs.get(id.0) else {
            let source = Source::new(files::read_text(self.path(id))?);
            return Ok(Some(File::new(id, files::name(self.path(id)), source, Arc::default())));
        };
        if let Some(text) = self.texts.get(&id) {
            return Ok(input.parse(id, text.clone()));
        }
        let bytes = files::read(&input.path)?;
        // UTF-16 hides the signs, and has a mark.
        let is_utf_16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        if input.kind != Kind::Sql && !is_utf_16 && !hologres_host::may_hold_sql(&bytes) {
            return Ok(None);
        }
        Ok(input.parse(id, files::decode(&input.path, &bytes)?.into_owned()))
    }

    /// Hands each group of linked files to `read` as one model, in parallel.
    ///
    /// `read` may also be given a file alone that later turns out to be linked, and so must do
    /// nothing but return its result.
    pub fn visit<T: Send>(
        &self,
        reach: Reach,
        read: impl Fn(&Model<'_>) -> T + Sync,
    ) -> Visited<T> {
        self.visit_linked(reach, |model, _| read(model))
    }

    /// The same, for a reader that resolves the files again and so needs their links.
    pub fn visit_linked<T: Send>(
        &self,
        reach: Reach,
        read: impl Fn(&Model<'_>, &Links) -> T + Sync,
    ) -> Visited<T> {
        let is_wanted = |id: FileId| reach == Reach::All || self.is_named(id);
        let ids = (0..self.inputs.len()).into_par_iter().map(FileId);
        let glimpses: Vec<_> = ids.map(|id| self.glimpse(id, is_wanted(id), &read)).collect();

        let mut failures = self.failures.clone();
        let mut notes = self.notes.clone();
        notes.par_extend(self.others.par_iter().filter_map(|(path, kind)| note_on(path, *kind)));
        let mut glimpses: Vec<_> = (glimpses.into_iter().zip(&self.inputs))
            .map(|(glimpse, input)| {
                glimpse.map_err(|why| failures.extend(input.is_named.then_some(why))).ok()?
            })
            .collect();
        let take_outline = |it: &mut Option<Box<Glimpse<T>>>| {
            it.as_mut().map(|it| std::mem::take(&mut it.outline))
        };
        let outlines: Vec<_> =
            glimpses.iter_mut().map(|it| take_outline(it).unwrap_or_default()).collect();
        let links = Links::new(
            &self.inputs.iter().map(|it| &*it.absolute).zip(&outlines).collect::<Vec<_>>(),
        );

        let mut work = Vec::new();
        for mut group in links.groups() {
            group.retain(|&id| is_wanted(id) && glimpses[id.0].is_some());
            let members = if reach == Reach::All { group } else { links.around(&group) };
            let mut members: Vec<_> =
                members.into_iter().filter_map(|id| Some((id, glimpses[id.0].take()?))).collect();
            notes.extend(members.iter_mut().flat_map(|(_, it)| std::mem::take(&mut it.notes)));
            work.extend((!members.is_empty()).then_some(members));
        }
        let results =
            work.into_par_iter().map(|members| self.read_group(members, &links, &read)).collect();
        Visited { results, failures, notes, outlines, links }
    }

    fn glimpse<T>(
        &self,
        id: FileId,
        is_wanted: bool,
        read: &impl Fn(&Model<'_>, &Links) -> T,
    ) -> Result<Option<Box<Glimpse<T>>>, String> {
        let Some(file) = self.load(id)? else { return Ok(None) };
        let mut model = model::alone(&CATALOG, &file);
        let outline = std::mem::take(&mut model.jobs[0].outline);
        let is_whole =
            outline.is_self_contained() && (file.script().has_query() || !outline.shares_any());
        let result = (is_wanted && is_whole).then(|| read(&model, &Links::default()));
        let notes = if self.is_named(id) { unread_notes(&file) } else { Vec::new() };
        drop(model);
        let source = (!is_whole).then(|| file.into_source());
        Ok(Some(Box::new(Glimpse { outline, result, source, notes })))
    }

    fn read_group<T>(
        &self,
        mut members: Vec<(FileId, Box<Glimpse<T>>)>,
        links: &Links,
        read: &impl Fn(&Model<'_>, &Links) -> T,
    ) -> T {
        if let [(id, glimpse)] = &mut members[..]
            && !links.has_hidden_users(*id)
            && let Some(result) = glimpse.result.take()
        {
            return result;
        }
        let parse = |(id, glimpse): (FileId, Box<Glimpse<T>>)| match glimpse.source {
            Some(source) => Some(self.inputs[id.0].file(id, source)),
            None => self.load(id).ok()?,
        };
        let files: Vec<_> = members.into_iter().filter_map(parse).collect();
        read(&model::resolve(&CATALOG, &files.iter().collect::<Vec<_>>(), links), links)
    }
}

impl Input {
    /// Parses a text as this file's. A program or a document with no SQL is none.
    pub fn parse(&self, id: FileId, text: String) -> Option<File> {
        let variables = &self.config.variables;
        let source = match self.kind {
            Kind::Host(language) => Some(hologres_host::extract(language, text, variables))
                .filter(|source| !source.sql().is_empty() || !source.unread().is_empty())?,
            _ => Source::with_variables(text, variables),
        };
        Some(self.file(id, source))
    }

    fn file(&self, id: FileId, source: Source) -> File {
        File::new(id, files::name(&self.path), source, Arc::clone(&self.config.settings))
    }
}

/// A path with no link in it, as far as it exists.
fn absolute(here: &Path, path: &Path) -> PathBuf {
    let in_folder = || Some(here.join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| here.join(path))
}

fn unread_notes(file: &File) -> Vec<Message> {
    let unread = file.source().unread();
    if unread.is_empty() {
        return Vec::new();
    }
    let lines = Lines::new(file.source().original());
    unread
        .iter()
        .map(|it| summary::not_read(format!("{}:{}", file.name, lines.position(it.start).line)))
        .collect()
}

fn note_on(path: &Path, kind: Kind) -> Option<Message> {
    if kind == Kind::Link {
        return Some(summary::link_not_read(files::name(path)));
    }
    let (text, name) = (find::glance(path)?, files::name(path));
    match kind {
        _ if hologres_host::is_cdc_pipeline(&text) => Some(summary::pipeline_not_checked(name)),
        _ if !find::names_connector(&text) => None,
        Kind::Hidden => Some(summary::hidden_not_read(name)),
        _ => Some(summary::not_read(name)),
    }
}
