//! Tells whether a statement runs as a stream or as a batch, in which no row ever changes.

use crate::model::{Job, JobId, Model};
use crate::syntax::StatementKind;
use crate::{File, Span};

const KEYS: [&str; 2] = ["execution.runtime-mode", "execution.type"];

/// How a program asks for batch mode outside its SQL.
const CALLS: [&str; 3] = ["inBatchMode", "in_batch_mode", "RuntimeExecutionMode.BATCH"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Streaming,
    Batch,
    Unknown,
}

/// For each job, the mode from each offset on.
pub(super) struct Modes {
    by_job: Vec<Vec<(usize, Mode)>>,
    initial: Mode,
}

impl Modes {
    pub(super) fn read(model: &Model<'_>) -> Self {
        let by_job: Vec<_> = model.jobs.iter().map(|job| switches(job.file)).collect();
        // A file of definitions may be what a session starts with.
        let may_start_batch = |(job, switches): (&Job<'_>, &Vec<(usize, Mode)>)| {
            switches.last().is_some_and(|&(_, mode)| mode != Mode::Streaming)
                && !job.file.script().has_query()
        };
        let is_in_doubt = model.jobs.iter().zip(&by_job).any(may_start_batch);
        Self { by_job, initial: if is_in_doubt { Mode::Unknown } else { Mode::Streaming } }
    }

    pub(super) fn at(&self, job: JobId, span: Span) -> Mode {
        let switches = &self.by_job[job.0];
        let earlier = &switches[..switches.partition_point(|&(offset, _)| offset <= span.start)];
        earlier.last().map_or(self.initial, |&(_, mode)| mode)
    }
}

fn switches(file: &File) -> Vec<(usize, Mode)> {
    let (source, mut switches) = (file.source(), Vec::new());
    let is_set_outside = || {
        CALLS.iter().any(|call| source.original().contains(call))
            || source.original().contains(KEYS[0]) && !file.sql().contains(KEYS[0])
    };
    if source.is_host() && is_set_outside() {
        switches.push((0, Mode::Unknown));
    }
    let mut previous = None;
    for statement in &file.script().statements {
        let StatementKind::Set(pair) = &statement.kind else { continue };
        let [key, value] = &**pair;
        if KEYS.contains(&key.text.trim()) {
            let mode = match &*value.text.trim().to_ascii_lowercase() {
                _ if previous.is_some_and(|it| source.are_exclusive(it, key.span)) => Mode::Unknown,
                "streaming" => Mode::Streaming,
                "batch" => Mode::Batch,
                _ => Mode::Unknown,
            };
            switches.push((statement.span.start, mode));
            previous = Some(key.span);
        }
    }
    switches
}
