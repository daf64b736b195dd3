//! The flags that `check`, `show` and `migrate` share.

use std::path::PathBuf;

use hologres_core::{Language, Version};
use hologres_project::{Flags, Project, language};

/// Threads take longer to start than so many files take to check.
const FEW_FILES: usize = 16;

#[derive(clap::Args, Default)]
pub(crate) struct ProjectFlags {
    /// The VVR version of the jobs, such as 11.3 or 8; for migrate, the one that they move to.
    #[arg(long, value_name = "VERSION", value_parser = Version::parse_job_vvr)]
    pub(crate) vvr: Option<Version>,
    /// The Hologres version that the jobs talk to, such as 3.2.
    #[arg(long, value_name = "VERSION")]
    hologres: Option<Version>,
    /// Judge tables against this file or folder of Hologres DDL; may be repeated.
    #[arg(long, value_name = "PATH")]
    schema: Vec<PathBuf>,
    /// Take this catalog, which no file defines, for a Hologres catalog; may be repeated.
    #[arg(long = "catalog", value_name = "NAME")]
    catalogs: Vec<String>,
    /// Fill this variable in before judging; may be repeated.
    #[arg(long = "var", value_name = "NAME=VALUE")]
    variables: Vec<String>,
    /// Fill in the variables of this .env file; may be repeated.
    #[arg(long = "env-file", value_name = "FILE")]
    env_files: Vec<PathBuf>,
    /// The language of output for people: en, zh, ja, id or pt. The default is the locale's.
    #[arg(long = "lang", value_name = "LANG", value_parser = language)]
    language: Option<&'static Language>,
    /// Read this settings file, and not the hologres-with.toml nearest to each job.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ProjectFlags {
    /// Whether `--lang` was given, which alone changes the language of output for programs.
    pub(crate) fn names_language(&self) -> bool {
        self.language.is_some()
    }

    /// The project of these paths, and the language to speak to people in.
    pub(crate) fn open(&self, paths: &[PathBuf]) -> Result<(Project, &'static Language), String> {
        // clap would repeat the argument in its complaint, and that may be a secret.
        let pair =
            |text: &String| text.split_once('=').map(|(name, value)| (name.into(), value.into()));
        let variables = self.variables.iter().map(pair).collect::<Option<_>>();
        let flags = Flags {
            vvr: self.vvr,
            hologres: self.hologres,
            catalogs: self.catalogs.clone(),
            schema: self.schema.clone(),
            env_files: self.env_files.clone(),
            variables: variables.ok_or("write `--var NAME=VALUE`")?,
            language: self.language,
            config: self.config.clone(),
        };
        let project = Project::open(paths, &flags)?;
        if project.inputs.len() < FEW_FILES {
            // This fails only if there is a pool already, which then serves.
            _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        }
        let language = project.language(&flags);
        Ok((project, language))
    }
}
