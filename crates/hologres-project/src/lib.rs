//! Finds and reads the files and settings of a project of Flink SQL jobs, and judges them together.
//!
//! [`Project::open`] lists the files, [`Project::visit`] hands each group of linked files to a
//! reader as one model, and [`check()`] is the reader that reports mistakes.

mod check;
pub mod files;
mod find;
mod fix;
mod language;
mod project;
mod settings;
pub mod write;

pub use check::{Finding, Location, Report, check};
pub use fix::{Fixed, fix};
pub use language::{language, system_language};
pub use project::{Input, Project, Reach, Visited};
pub use settings::{Config, Flags, SETTINGS_FILE};
