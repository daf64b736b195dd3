//! A list of options, and what is known about the statement that it stands in.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize};
use crate::{Roles, Version};

/// What a list is for, and what is known about its surroundings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    /// What the list configures.
    pub kind: ListKind,
    /// Whether options may also be set out of sight, as under a hint. Then none is required, and
    /// an absent one is unknown and not at its default.
    pub partial: bool,
    /// The table's roles.
    pub roles: Roles,
    /// Whether the table declares a primary key, if that is known.
    pub primary_key: Option<bool>,
    /// The VVR version. Without it, no VVR gate applies. Below 11, the list is judged as VVR 8 does.
    pub vvr: Option<Version>,
    /// The Hologres version. Without it, no Hologres gate applies.
    pub hologres: Option<Version>,
    /// Where the list is written.
    pub origin: Origin,
}

/// What an option list configures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "kebab-case"))]
pub enum ListKind {
    /// A table that the job defines.
    Table,
    /// A Hologres catalog, whose options are defaults for its tables.
    Catalog,
    /// A table in a catalog.
    CatalogTable,
    /// The tables that `CREATE DATABASE … AS DATABASE` creates.
    Database,
}

/// Where a list is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// New code, where old keys, duplicates and options for another role are errors.
    Rust,
    /// A job that may be running today, where those are warnings.
    Sql,
}

/// One `'key' = 'value'` of a list.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The key as written.
    pub key: &'a str,
    /// The value.
    pub value: Given<'a>,
    /// Which of several merged lists it comes from. A later entry overrides an earlier one, and is
    /// a duplicate only in the same layer.
    pub layer: u32,
    /// Whether the author vouches for the entry, so that its key and value are not judged.
    pub unlisted: bool,
}

/// The value of an [`Entry`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Given<'a> {
    /// This text.
    Text(&'a str),
    /// A value that the program computes.
    RunTime,
    /// A value that the program computes, or leaves out.
    Optional,
}

impl Target {
    /// A whole table with these roles, about which nothing else is known.
    pub const fn table(roles: Roles, origin: Origin) -> Target {
        Target {
            kind: ListKind::Table,
            partial: false,
            roles,
            primary_key: None,
            vvr: None,
            hologres: None,
            origin,
        }
    }

    /// Whether the job is declared to run on VVR 8.
    pub fn is_vvr_8(&self) -> bool {
        self.vvr.is_some_and(Version::is_vvr_8)
    }
}

impl<'a> Entry<'a> {
    /// An ordinary entry of a single list.
    pub const fn new(key: &'a str, value: &'a str) -> Entry<'a> {
        Entry { key, value: Given::Text(value), layer: 0, unlisted: false }
    }
}

impl ListKind {
    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        match self {
            ListKind::Table => "table",
            ListKind::Catalog => "catalog",
            ListKind::CatalogTable => "catalog-table",
            ListKind::Database => "database",
        }
    }
}
