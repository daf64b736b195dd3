//! What a migration is asked to do.

use hologres_core::Roles;

use crate::FileId;

/// The runtime on which a job runs today.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// VVR 8, whose defaults are written in where they decide the job's results.
    Vvr8,
    /// VVR 11, so that old keys are only respelt.
    Vvr11,
}

/// What the files do not tell. The target is the VVR version of their settings, unless that is 8.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// Where the jobs run today.
    pub from: Runtime,
    /// Roles beyond those that queries show, by [a table's name](crate::model::Object::is_named).
    pub roles: &'r [(String, Roles)],
    /// Whether a file with keys of VVR 11 gets the defaults of VVR 8 all the same.
    pub force: bool,
    /// Whether a file may be edited.
    pub access: &'r dyn Fn(FileId) -> Access,
}

/// Whether a file may be edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// It may.
    Editable,
    /// It was only read for the sake of others.
    NotNamed,
    /// Its text could not be written back byte for byte.
    NotUtf8,
    /// It is read-only.
    ReadOnly,
    /// It has hard links, which would keep the old text.
    HardLinked,
}

impl Request<'_> {
    /// Migrates every file, with no role given and nothing forced.
    pub fn new(from: Runtime) -> Self {
        Self { from, roles: &[], force: false, access: &|_| Access::Editable }
    }
}
