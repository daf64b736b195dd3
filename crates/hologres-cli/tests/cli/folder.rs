//! A scratch folder, and the command at work in it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use snapbox::cmd::{Command, OutputAssert};
use tempfile::TempDir;

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_hologres-with");

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Holds `job.sql`.
    pub(crate) fn with_job(contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("job.sql", contents);
        folder
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `line` holds the arguments, parted by blanks.
    pub(crate) fn command(&self, line: &str) -> Command {
        let command = Command::new(PROGRAM).current_dir(self.path(""));
        command.env("NO_COLOR", "1").env("LANGUAGE", "en").args(line.split_whitespace())
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> OutputAssert {
        self.command(line).assert()
    }

    /// Standard output, and then standard error.
    pub(crate) fn transcript(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(matches!(output.status.code(), Some(0..=2)), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    /// Standard output as JSON.
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&self.command(line).output().unwrap().stdout).unwrap()
    }

    /// One field of each finding of `check`.
    pub(crate) fn findings(&self, arguments: &str, field: &str) -> Vec<Value> {
        let found = self.json(&format!("check --format json {arguments}"));
        found.as_array().unwrap().iter().map(|finding| finding[field].clone()).collect()
    }
}
