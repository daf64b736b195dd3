//! The lines of a model's files, which are indexed when first asked for.

use std::cell::OnceCell;

use crate::model::{JobId, Model};
use crate::{File, Lines, Span};

pub(super) struct Positions<'m> {
    /// One for each job.
    files: Vec<(&'m File, OnceCell<Lines<'m>>)>,
}

impl<'m> Positions<'m> {
    pub(super) fn new(model: &Model<'m>) -> Self {
        Self { files: model.jobs.iter().map(|job| (job.file, OnceCell::new())).collect() }
    }

    /// The line of a job's file on which some of its SQL starts.
    pub(super) fn line(&self, job: JobId, span: Span) -> usize {
        let (file, lines) = &self.files[job.0];
        let source = file.source();
        let lines = lines.get_or_init(|| Lines::new(source.original()));
        lines.position(source.to_original(span).start).line
    }

    /// The same, as `file:line`.
    pub(super) fn location(&self, job: JobId, span: Span) -> String {
        format!("{}:{}", self.files[job.0].0.name, self.line(job, span))
    }
}
