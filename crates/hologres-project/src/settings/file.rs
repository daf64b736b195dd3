//! Reads one `hologres-with.toml`, and the `.env` files that it or a flag names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hologres_catalog::CATALOG;
use hologres_core::{InvalidVersion, Language, Severity, Version, nearest};
use hologres_sql::mask::printable;
use hologres_sql::source::Variables;
use hologres_sql::{Lines, rule_names};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;

use crate::{files, language};

/// What a settings file, one of its overrides, or the flags say.
#[derive(Debug, Clone, Default)]
pub struct Flags {
    /// The VVR version.
    pub vvr: Option<Version>,
    /// The Hologres version.
    pub hologres: Option<Version>,
    /// The Hologres catalogs that no file defines.
    pub catalogs: Vec<String>,
    /// Files and folders of Hologres DDL.
    pub schema: Vec<PathBuf>,
    /// Files of variables, of which a later one wins.
    pub env_files: Vec<PathBuf>,
    /// Variables, which win over those files.
    pub variables: Variables,
    /// The language of output for people.
    pub language: Option<&'static Language>,
    /// The settings file to read in place of the nearest.
    pub config: Option<PathBuf>,
}

/// The settings for some paths.
#[derive(Default)]
pub(super) struct Layer {
    /// The paths that it is for; none for all.
    pub(super) paths: Option<Gitignore>,
    pub(super) flags: Flags,
    pub(super) allow: Vec<String>,
    pub(super) severities: Vec<(String, Severity)>,
    pub(super) extra_keys: Vec<String>,
}

/// One settings file.
pub(super) struct SettingsFile {
    /// The folder that holds it, with no link in its path.
    pub(super) root: PathBuf,
    pub(super) exclude: Gitignore,
    /// Its own settings, and then each override.
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    vvr: Option<Spanned<toml::Value>>,
    hologres: Option<Spanned<toml::Value>>,
    catalogs: Vec<String>,
    allow: Vec<Spanned<String>>,
    severity: BTreeMap<Spanned<String>, Spanned<String>>,
    extra_keys: Vec<String>,
    schema: Option<Spanned<toml::Value>>,
    env_file: Option<Spanned<toml::Value>>,
    /// Read as any value, since serde's complaint about a wrong type would repeat it.
    vars: Option<Spanned<toml::Value>>,
    lang: Option<Spanned<String>>,
    exclude: Option<Spanned<Vec<Spanned<String>>>>,
    paths: Option<Spanned<Vec<Spanned<String>>>>,
    #[serde(rename = "override")]
    overrides: Vec<Spanned<Table>>,
}

/// What is wrong with a settings file, and at which byte.
type Mistake = (usize, String);

pub(super) fn read(path: &Path) -> Result<SettingsFile, String> {
    let text = files::read_text(path)?;
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let root = folder.canonicalize().unwrap_or(folder);
    parse(&text, root).map_err(|(offset, message)| {
        let at = Lines::new(&text).position(offset);
        format!(
            "{}:{}:{}: {}",
            files::name(path),
            at.line,
            at.column,
            printable(message.trim_end())
        )
    })
}

fn parse(text: &str, root: PathBuf) -> Result<SettingsFile, Mistake> {
    let mut table: Table = toml::from_str(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    if let Some(paths) = &table.paths {
        return Err((paths.span().start, "`paths` belongs in an `[[override]]`".to_owned()));
    }
    let exclude =
        patterns(&root, table.exclude.take().map(Spanned::into_inner).unwrap_or_default())?;
    let overrides = std::mem::take(&mut table.overrides);
    let mut layers = vec![layer(text, &root, table)?];
    for each in overrides {
        let (start, each) = (each.span().start, each.into_inner());
        if each.paths.is_none() {
            return Err((
                start,
                "an override needs `paths`, as in `paths = [\"legacy\"]`".to_owned(),
            ));
        }
        if each.exclude.is_some() || each.lang.is_some() || !each.overrides.is_empty() {
            return Err((
                start,
                "`exclude`, `lang` and `override` belong at the top of the file".to_owned(),
            ));
        }
        layers.push(layer(text, &root, each)?);
    }
    Ok(SettingsFile { root, exclude, layers })
}

fn layer(text: &str, root: &Path, table: Table) -> Result<Layer, Mistake> {
    let version = |value: Option<Spanned<toml::Value>>,
                   parse: fn(&str) -> Result<Version, InvalidVersion>| {
        let Some(value) = value else { return Ok(None) };
        // As a number, 11.10 would be 11.1, so it is read as written.
        let written = value.get_ref().as_str().unwrap_or(&text[value.span()]);
        parse(written).map(Some).map_err(|error| (value.span().start, error.to_string()))
    };
    let severity = |(rule, level): (Spanned<String>, Spanned<String>)| {
        let known = [Severity::Error, Severity::Warning]
            .into_iter()
            .find(|it| it.name() == level.get_ref());
        let mistake = || {
            (
                level.span().start,
                "write \"error\" or \"warning\"; `allow` switches a rule off".to_owned(),
            )
        };
        Ok((rule_name(rule)?, known.ok_or_else(mistake)?))
    };
    let lang = table
        .lang
        .map(|tag| language(tag.get_ref()).map_err(|message| (tag.span().start, message)));
    Ok(Layer {
        paths: table.paths.map(|paths| patterns(root, paths.into_inner())).transpose()?,
        flags: Flags {
            vvr: version(table.vvr, Version::parse_job_vvr)?,
            hologres: version(table.hologres, str::parse)?,
            catalogs: table.catalogs,
            schema: paths(root, table.schema)?,
            env_files: paths(root, table.env_file)?,
            variables: variables(table.vars)?,
            language: lang.transpose()?,
            config: None,
        },
        allow: table.allow.into_iter().map(rule_name).collect::<Result<_, _>>()?,
        severities: table.severity.into_iter().map(severity).collect::<Result<_, _>>()?,
        extra_keys: table.extra_keys,
    })
}

fn rule_name(name: Spanned<String>) -> Result<String, Mistake> {
    let known = rule_names(&CATALOG);
    if known.contains(&name.get_ref().as_str()) {
        return Ok(name.into_inner());
    }
    let advice = match nearest(name.get_ref(), &known) {
        Some(rule) => format!("did you mean `{rule}`?"),
        None => "write the name that a finding shows in brackets".to_owned(),
    };
    Err((name.span().start, format!("no rule has this name; {advice}")))
}

fn patterns(root: &Path, patterns: Vec<Spanned<String>>) -> Result<Gitignore, Mistake> {
    let mut builder = GitignoreBuilder::new(root);
    for pattern in patterns {
        let line = pattern.get_ref().strip_prefix('.').filter(|it| it.starts_with('/'));
        let added = builder.add_line(None, line.unwrap_or(pattern.get_ref()));
        added.map_err(|error| (pattern.span().start, error.to_string()))?;
    }
    builder.build().map_err(|error| (0, error.to_string()))
}

/// One path or a list of them, each from the folder of the settings file.
fn paths(root: &Path, value: Option<Spanned<toml::Value>>) -> Result<Vec<PathBuf>, Mistake> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let list =
        value.get_ref().as_array().map_or(std::slice::from_ref(value.get_ref()), Vec::as_slice);
    let paths: Option<_> = list.iter().map(|path| Some(root.join(path.as_str()?))).collect();
    paths.ok_or_else(|| {
        (value.span().start, "expected a path in quotes, or a list of them".to_owned())
    })
}

fn variables(value: Option<Spanned<toml::Value>>) -> Result<Variables, Mistake> {
    let Some(value) = value else { return Ok(Variables::new()) };
    let pair =
        |(name, text): (&String, &toml::Value)| Some((name.clone(), text.as_str()?.to_owned()));
    let variables = value.get_ref().as_table().and_then(|table| table.iter().map(pair).collect());
    let advice =
        "write each variable as `NAME = \"value\"`, and put a name with a dot in quotes too";
    variables.ok_or_else(|| (value.span().start, advice.to_owned()))
}

/// The variables of a `.env` file. No message repeats a line, as that may hold a secret.
pub(super) fn read_env(path: &Path) -> Result<Variables, String> {
    // The library would fill `$NAME` in from this process, which is not where the job runs.
    const DOLLAR: &str = "\u{e024}";
    // It ends a line only at `\n`.
    let text =
        files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n").replace('$', DOLLAR);
    let mut variables = Variables::new();
    for item in dotenvy::from_read_iter(text.as_bytes()) {
        let (name, value) = item.map_err(|error| {
            let offset = match &error {
                dotenvy::Error::LineParse(line, _) => text.find(line.trim_end()),
                _ => None,
            };
            let line = Lines::new(&text).position(offset.unwrap_or(0)).line;
            format!(
                "{}:{line}: expected `NAME=value`; put a value with spaces in quotes",
                files::name(path)
            )
        })?;
        variables.insert(name, value.replace(DOLLAR, "$"));
    }
    Ok(variables)
}
