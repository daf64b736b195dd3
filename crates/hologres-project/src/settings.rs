//! The settings of each file: the flags, over the nearest `hologres-with.toml` above it.

mod file;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use hologres_core::{Language, Message};
use hologres_sql::schema::{Problem, Schema};
use hologres_sql::source::Variables;
use hologres_sql::{FileId, Lines, Settings, summary};
use ignore::gitignore::Gitignore;

pub use self::file::Flags;
use self::file::{Layer, SettingsFile};
use crate::files;
use crate::find::{self, Kind};

/// The name of a settings file.
pub const SETTINGS_FILE: &str = "hologres-with.toml";

/// All that holds for one file.
#[derive(Debug, Default)]
pub struct Config {
    /// How it is judged.
    pub settings: Arc<Settings>,
    /// The values of its variables, which may be secrets.
    pub variables: Variables,
    /// The folder of its settings file, below which it finds shared definitions.
    pub root: Option<PathBuf>,
    /// The language that the flags or its settings ask for.
    pub language: Option<&'static Language>,
}

/// A file of Hologres DDL.
#[derive(Debug)]
pub(crate) struct SchemaFile {
    pub(crate) path: PathBuf,
    pub(crate) absolute: PathBuf,
}

impl SchemaFile {
    /// Jobs are numbered from the first id up, and these from the last id down. The same sum
    /// gives the index of an id.
    pub(crate) fn id(index: usize) -> FileId {
        FileId(usize::MAX - index)
    }
}

/// Works out the settings of files, and reads each settings file and each schema once.
pub(crate) struct Resolver {
    flags: Layer,
    given: Option<Rc<SettingsFile>>,
    by_folder: HashMap<PathBuf, Option<Rc<SettingsFile>>>,
    /// The folder asked about last. Files come sorted, so it is nearly always the next one too.
    last: Option<(PathBuf, Option<Rc<SettingsFile>>)>,
    /// By the address of the settings file, which lives as long as this does, and the indexes of its layers that apply.
    configs: BTreeMap<(Option<usize>, Vec<usize>), Arc<Config>>,
    schemas: HashMap<Vec<PathBuf>, Arc<Schema>>,
    pub(crate) schema_files: Vec<SchemaFile>,
    /// Every settings file, file of variables, and file or folder of a schema that was read.
    pub(crate) paths_read: Vec<PathBuf>,
    /// What the schemas hold that was not understood.
    pub(crate) notes: Vec<Message>,
}

impl Resolver {
    pub(crate) fn new(flags: &Flags) -> Result<Self, String> {
        Ok(Self {
            flags: Layer { flags: flags.clone(), ..Layer::default() },
            given: flags.config.as_deref().map(file::read).transpose()?.map(Rc::new),
            by_folder: HashMap::new(),
            last: None,
            configs: BTreeMap::new(),
            schemas: HashMap::new(),
            schema_files: Vec::new(),
            paths_read: flags.config.iter().cloned().collect(),
            notes: Vec::new(),
        })
    }

    /// The settings of the file at a path with no link in it; none if they exclude it.
    pub(crate) fn config(&mut self, path: &Path) -> Result<Option<Arc<Config>>, String> {
        let file = self.nearest(path.parent().unwrap_or(path))?;
        let mut layers = Vec::new();
        if let Some(file) = &file {
            let matches = |patterns: &Gitignore| {
                !patterns.is_empty()
                    && path.starts_with(&file.root)
                    && patterns.matched_path_or_any_parents(path, false).is_ignore()
            };
            if matches(&file.exclude) {
                return Ok(None);
            }
            let applies = |&index: &usize| file.layers[index].paths.as_ref().is_none_or(matches);
            layers.extend((0..file.layers.len()).filter(applies));
        }
        let key = (file.as_ref().map(|file| Rc::as_ptr(file).addr()), layers);
        if let Some(config) = self.configs.get(&key) {
            return Ok(Some(Arc::clone(config)));
        }
        let config = Arc::new(self.merge(file.as_deref(), &key.1)?);
        self.configs.insert(key, Arc::clone(&config));
        Ok(Some(config))
    }

    fn nearest(&mut self, folder: &Path) -> Result<Option<Rc<SettingsFile>>, String> {
        if self.given.is_some() {
            return Ok(self.given.clone());
        }
        if let Some((_, file)) =
            self.last.as_ref().filter(|(last, _)| last.as_os_str() == folder.as_os_str())
        {
            return Ok(file.clone());
        }
        let (mut passed, mut found) = (Vec::new(), None);
        for folder in folder.ancestors() {
            if let Some(known) = self.by_folder.get(folder) {
                found.clone_from(known);
                break;
            }
            passed.push(folder.to_owned());
            if folder.join(SETTINGS_FILE).is_file() {
                found = Some(Rc::new(file::read(&folder.join(SETTINGS_FILE))?));
                self.paths_read.push(folder.join(SETTINGS_FILE));
                break;
            }
        }
        self.by_folder.extend(passed.into_iter().map(|folder| (folder, found.clone())));
        self.last = Some((folder.to_owned(), found.clone()));
        Ok(found)
    }

    /// A later layer's versions, schema and variables win, and its lists add to the earlier ones.
    fn merge(&mut self, file: Option<&SettingsFile>, layers: &[usize]) -> Result<Config, String> {
        let mut config = Config { root: file.map(|file| file.root.clone()), ..Config::default() };
        let (mut settings, mut schema) = (Settings::default(), Vec::new());
        let of_file = layers.iter().filter_map(|&index| file?.layers.get(index));
        for Layer { flags, allow, severities, extra_keys, .. } in of_file.chain([&self.flags]) {
            settings.vvr = flags.vvr.or(settings.vvr);
            settings.hologres = flags.hologres.or(settings.hologres);
            settings.catalogs.extend_from_slice(&flags.catalogs);
            // To give a rule a severity is to want its findings.
            settings.allow.retain(|rule| severities.iter().all(|(it, _)| it != rule));
            settings.allow.extend_from_slice(allow);
            settings.severities.extend_from_slice(severities);
            settings.extra_keys.extend_from_slice(extra_keys);
            if !flags.schema.is_empty() {
                schema.clone_from(&flags.schema);
            }
            for path in &flags.env_files {
                config.variables.extend(file::read_env(path)?);
                self.paths_read.push(path.clone());
            }
            config.variables.extend(flags.variables.clone());
            config.language = flags.language.or(config.language);
        }
        if !schema.is_empty() {
            settings.schema = Some(self.schema(schema)?);
        }
        Ok(Config { settings: Arc::new(settings), ..config })
    }

    fn schema(&mut self, paths: Vec<PathBuf>) -> Result<Arc<Schema>, String> {
        if let Some(schema) = self.schemas.get(&paths) {
            return Ok(Arc::clone(schema));
        }
        self.paths_read.extend_from_slice(&paths);
        let mut texts = Vec::new();
        for path in
            paths.iter().map(|path| schema_paths(path)).collect::<Result<Vec<_>, _>>()?.concat()
        {
            texts.push((SchemaFile::id(self.schema_files.len()), files::read_text(&path)?));
            let absolute = path.canonicalize().unwrap_or_else(|_| path.clone());
            self.paths_read.push(path.clone());
            self.schema_files.push(SchemaFile { path, absolute });
        }
        let texts: Vec<_> = texts.iter().map(|(id, text)| (*id, text.as_str())).collect();
        let schema = Schema::read(&texts);
        for problems in schema.problems().chunk_by(|a, b| a.place.file == b.place.file) {
            let id = problems[0].place.file;
            let Some((_, text)) = texts.iter().find(|(it, _)| *it == id) else { continue };
            let (name, lines) =
                (files::name(&self.schema_files[SchemaFile::id(id.0).0].path), Lines::new(text));
            for Problem { place, message } in problems {
                let place = format!("{name}:{}", lines.position(place.span.start).line);
                self.notes.push(summary::located(place, message.clone()));
            }
        }
        Ok(Arc::clone(self.schemas.entry(paths).or_insert(Arc::new(schema))))
    }
}

/// A file, or the SQL files of a folder in the order of migrations, where `V2` comes before `V10`.
fn schema_paths(path: &Path) -> Result<Vec<PathBuf>, String> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut failures = Vec::new();
    let mut found = find::below(path, &mut failures);
    found.retain(|it| it.kind == Kind::Sql && !undoes_a_migration(&it.path));
    found.sort_by(|a, b| natord::compare(&a.path.to_string_lossy(), &b.path.to_string_lossy()));
    match failures.pop() {
        Some(failure) => Err(failure),
        None if found.is_empty() => {
            Err(format!("found no *.sql file in the schema {}", files::name(path)))
        }
        None => Ok(found.into_iter().map(|it| path.join(it.path)).collect()),
    }
}

/// Whether a file is named as migration tools name the way back: `2.down.sql`, or `U2__add.sql`.
fn undoes_a_migration(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_flyways = matches!(name.as_bytes(), [b'U', b'0'..=b'9', ..]) && name.contains("__");
    is_flyways || name == "down.sql" || name.ends_with(".down.sql")
}
