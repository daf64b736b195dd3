//! The settings of each file: the flags, over the nearest `hologres-with.toml` above it.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_core::Version;
use hologres_scan::{Lines, Settings, rule_names};
use serde::Deserialize;
use toml::Spanned;

use crate::{explain, files};

const FILE_NAME: &str = "hologres-with.toml";

/// The flags that say where the jobs run.
#[derive(clap::Args, Default)]
pub(crate) struct Flags {
    /// Report options that this VVR version lacks, such as 11.3.
    #[arg(long, value_name = "VERSION", value_parser = Version::parse_vvr)]
    pub(crate) vvr: Option<Version>,
    /// Report options that this Hologres version lacks, such as 3.2.
    #[arg(long, value_name = "VERSION")]
    pub(crate) hologres: Option<Version>,
    #[command(flatten)]
    pub(crate) scan: ScanFlags,
}

/// The flags that decide which tables are Hologres tables.
#[derive(clap::Args, Default, Clone)]
pub(crate) struct ScanFlags {
    /// Take this catalog, defined elsewhere, for a Hologres catalog; may be repeated.
    #[arg(long = "catalog", value_name = "NAME")]
    pub(crate) catalogs: Vec<String>,
    /// Read this settings file, and not the hologres-with.toml nearest to each job.
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
}

/// A file to work on.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) settings: Arc<Settings>,
}

/// Gives each file its settings, or says what is wrong with a settings file.
pub(crate) fn attach(files: Vec<PathBuf>, flags: &Flags) -> Result<Vec<Input>, String> {
    let given = match &flags.scan.config {
        Some(path) => Some(with_flags(read(path)?, flags)),
        None => None,
    };
    let mut by_folder = HashMap::new();
    let mut inputs: Vec<Input> = Vec::with_capacity(files.len());
    for path in files {
        let neighbour =
            inputs.last().filter(|last| folder_bytes(&last.path) == folder_bytes(&path));
        let settings = match given.as_ref().or(neighbour.map(|last| &last.settings)) {
            Some(settings) => Arc::clone(settings),
            None => nearest_settings(&path, flags, &mut by_folder)?,
        };
        inputs.push(Input { path, settings });
    }
    Ok(inputs)
}

/// The path up to its last separator, found faster than [`Path::parent`] finds it.
fn folder_bytes(path: &Path) -> &[u8] {
    let bytes = path.as_os_str().as_encoded_bytes();
    let separator = bytes.iter().rposition(|&byte| path::is_separator(byte.into()));
    &bytes[..separator.map_or(0, |index| index + 1)]
}

fn nearest_settings(
    file: &Path,
    flags: &Flags,
    by_folder: &mut HashMap<PathBuf, Arc<Settings>>,
) -> Result<Arc<Settings>, String> {
    // A folder that does not exist has no settings, and reading the file will say so.
    let folder = Path::new(".").join(file.parent().unwrap_or(file)).canonicalize();
    let mut passed = Vec::new();
    let mut found = None;
    for folder in folder.iter().flat_map(|folder| folder.ancestors()) {
        found = by_folder.get(folder).cloned();
        if found.is_some() {
            break;
        }
        passed.push(folder.to_owned());
        let path = folder.join(FILE_NAME);
        if path.is_file() {
            found = Some(with_flags(read(&path)?, flags));
            break;
        }
    }
    let settings = found.unwrap_or_else(|| with_flags(Settings::default(), flags));
    by_folder.extend(passed.into_iter().map(|folder| (folder, Arc::clone(&settings))));
    Ok(settings)
}

fn with_flags(mut settings: Settings, flags: &Flags) -> Arc<Settings> {
    settings.vvr = flags.vvr.or(settings.vvr);
    settings.hologres = flags.hologres.or(settings.hologres);
    settings.catalogs.extend(flags.scan.catalogs.iter().cloned());
    Arc::new(settings)
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct SettingsFile {
    vvr: Option<Spanned<toml::Value>>,
    hologres: Option<Spanned<toml::Value>>,
    catalogs: Vec<String>,
    allow: Vec<Spanned<String>>,
    extra_keys: Vec<String>,
}

fn read(path: &Path) -> Result<Settings, String> {
    let mut bytes = Vec::new();
    let text = files::read_text(path, &mut bytes)?;
    let located = |offset: usize, message: &str| {
        let at = Lines::new(&text).position(offset);
        format!("{}:{}:{}: {message}", files::name(path), at.line, at.column)
    };
    let file: SettingsFile = toml::from_str(&text)
        .map_err(|error| located(error.span().map_or(0, |span| span.start), error.message()))?;

    let version = |value: Option<Spanned<toml::Value>>, parse: fn(&str) -> Result<Version, _>| {
        let Some(value) = value else { return Ok(None) };
        // As a number, 11.10 would be 11.1, so it is read as written.
        let written = value.get_ref().as_str().unwrap_or(&text[value.span()]);
        let invalid = |error: hologres_core::InvalidVersion| error.to_string();
        parse(written).map(Some).map_err(|error| located(value.span().start, &invalid(error)))
    };
    let known = rule_names(&CATALOG);
    if let Some(name) = file.allow.iter().find(|name| !known.contains(&name.get_ref().as_str())) {
        let advice = explain::advice(name.get_ref(), &known);
        return Err(located(name.span().start, &format!("no rule has this name; {advice}")));
    }
    Ok(Settings {
        vvr: version(file.vvr, Version::parse_vvr)?,
        hologres: version(file.hologres, str::parse)?,
        catalogs: file.catalogs,
        allow: file.allow.into_iter().map(Spanned::into_inner).collect(),
        extra_keys: file.extra_keys,
    })
}
