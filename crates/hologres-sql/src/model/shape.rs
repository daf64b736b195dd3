//! The columns, the key and the watermark of a table, and what LIKE and ALTER make of them.

use std::collections::BTreeMap;

use super::JobId;
use crate::Span;
use crate::syntax::{self, Change, ColumnKind, Columns, Ident, Like, Merging};

/// What a table consists of at one point of a job.
#[derive(Debug, Clone, Default)]
pub struct Shape<'a> {
    /// The columns that are in sight.
    pub columns: Vec<Column<'a>>,
    /// The columns of the primary key; none if no key is in sight.
    pub key: Vec<&'a str>,
    /// Where the key's columns are named.
    pub key_place: Option<(JobId, Span)>,
    /// The column that has a watermark.
    pub watermark: Option<&'a str>,
    /// The columns after `PARTITIONED BY`.
    pub partitioned_by: &'a [Ident<'a>],
    /// Whether there is nothing more than is in sight.
    pub is_complete: bool,
}

/// One column, which may be inherited from another file.
#[derive(Debug, Clone, Copy)]
pub struct Column<'a> {
    /// Its name now.
    pub name: &'a str,
    /// The job that declares it.
    pub job: JobId,
    /// Its declaration.
    pub syntax: &'a syntax::Column<'a>,
}

impl<'a> Shape<'a> {
    /// Whether the table declares a primary key, if that is known.
    pub fn has_key(&self) -> Option<bool> {
        (self.is_complete || !self.key.is_empty()).then_some(!self.key.is_empty())
    }

    /// The column with exactly this name.
    pub fn column(&self, name: &str) -> Option<&Column<'a>> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// The columns that the connector reads and writes.
    pub fn physical_columns(&self) -> impl Iterator<Item = &Column<'a>> {
        self.columns.iter().filter(|column| matches!(column.syntax.kind, ColumnKind::Physical))
    }

    /// What another table inherits from this one.
    pub(super) fn inherited(&self, like: &Like<'_>) -> Self {
        let mut shape = self.clone();
        shape.columns.retain(|column| match column.syntax.kind {
            ColumnKind::Physical => true,
            ColumnKind::Computed => like.generated != Merging::Excluding,
            ColumnKind::Metadata { .. } => like.metadata != Merging::Excluding,
        });
        if like.constraints == Merging::Excluding {
            (shape.key, shape.key_place) = (Vec::new(), None);
        }
        shape.watermark.take_if(|_| like.watermarks == Merging::Excluding);
        if like.partitions == Merging::Excluding {
            shape.partitioned_by = &[];
        }
        shape
    }

    /// Adds columns and constraints, each in place of any of the same name.
    pub(super) fn add(&mut self, job: JobId, added: &'a Columns<'a>) {
        let places: BTreeMap<_, _> = self.columns.iter().map(|it| it.name).zip(0..).collect();
        self.columns.reserve(added.columns.len());
        for syntax in &added.columns {
            let column = Column { name: &syntax.name.text, job, syntax };
            match places.get(column.name) {
                Some(&place) => self.columns[place] = column,
                None => self.columns.push(column),
            }
        }
        if let (Some(first), Some(last)) = (added.key.first(), added.key.last()) {
            self.key = added.key.iter().map(|name| &*name.text).collect();
            self.key_place = Some((job, first.span.to(last.span)));
        }
        self.watermark = added.watermark.as_ref().map(|name| &*name.text).or(self.watermark);
        self.is_complete &= !added.has_gaps;
    }

    pub(super) fn alter(&mut self, job: JobId, change: &'a Change<'a>) {
        match change {
            Change::Columns(columns) => self.add(job, columns),
            Change::DropColumns(names) => {
                self.columns.retain(|column| names.iter().all(|name| name.text != column.name));
            }
            Change::DropKey => (self.key, self.key_place) = (Vec::new(), None),
            Change::DropWatermark => self.watermark = None,
            Change::RenameColumn(old, new) => {
                let names = self.columns.iter_mut().map(|column| &mut column.name);
                for name in names.chain(&mut self.key).chain(&mut self.watermark) {
                    if *name == old.text {
                        *name = &new.text;
                    }
                }
            }
            Change::Options(_) | Change::Rename(_) => {}
        }
    }
}
