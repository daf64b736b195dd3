//! The report on many files: each consequence once, with all the places that it touches.

use std::collections::BTreeMap;

use hologres_core::{Arg, Catalog, Message};

use super::{Action, Note, Verdict};

hologres_core::messages! {
    "message.migrate_report":
    refused_label() = "refused";
    added_label() = "added";
    tuning_label() = "tuning";
    converted_label() = "converted";
    renamed_label() = "renamed";
    dropped_label() = "dropped";
    closing(files, outcome) = "{files} {files|file|files}: {outcome}";
    to_write(summary) = "{summary}; add `--write` to change the files";
    migrated(count) = "{count} migrated";
    to_migrate(count) = "{count} to migrate";
    unchanged(count) = "{count} with nothing to change";
    already(count) = "{count} already migrated";
    refused(count) = "{count} refused and left untouched";
    warnings(count) = "{count} {count|warning|warnings} to read";
    nothing() = "nothing to migrate";
    pub more(count) = "and {count} more";
    pub writing(path) = "writing {path}";
    pub idle_role(table) = "`--role` names `{table}`, which no job has";
}

/// Puts a count in words.
type Counter = fn(usize) -> Message;

/// The notes that say the same.
#[derive(Debug)]
pub struct Group<'n> {
    /// Their kind.
    pub action: Action,
    /// What they say.
    pub message: &'n Message,
    /// The notes, parted by their reasons.
    pub by_reason: Vec<Vec<&'n Note>>,
}

/// Groups notes, with what needs a decision first. Otherwise they keep their order.
pub fn group<'n>(catalog: &Catalog, notes: impl IntoIterator<Item = &'n Note>) -> Vec<Group<'n>> {
    let (mut groups, mut places, mut parts) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for note in notes {
        let (action, message) = (note.action, &note.message);
        let place = *places.entry((action, message)).or_insert_with(|| {
            groups.push(Group { action, message, by_reason: Vec::new() });
            groups.len() - 1
        });
        let by_reason = &mut groups[place].by_reason;
        let part = *parts.entry((place, &note.reason)).or_insert_with(|| {
            by_reason.push(Vec::new());
            by_reason.len() - 1
        });
        by_reason[part].push(note);
    }
    // The catalog lists the weightiest defaults first.
    let flip = |group: &Group<'_>| {
        let key = group.by_reason[0][0].key.as_deref().filter(|_| group.action == Action::Added);
        catalog.migration.flips.iter().position(|it| Some(it.option) == key).unwrap_or(usize::MAX)
    };
    groups.sort_by_key(|group| (group.action, rank(group.message), flip(group)));
    groups
}

/// What may corrupt data comes first, and what only follows from another refusal comes last.
fn rank(message: &Message) -> usize {
    const ORDER: [&str; 3] = ["timestamps", "variables", "hazards"];
    let topic = message.template.group.trim_start_matches("message.migrate_");
    ORDER.iter().position(|it| *it == topic).unwrap_or(ORDER.len() + usize::from(topic == "units"))
}

/// What to call a kind of note.
pub fn label(action: Action) -> Message {
    match action {
        Action::Refused => refused_label(),
        Action::Warning => crate::summary::warning(),
        Action::Added => added_label(),
        Action::Tuning => tuning_label(),
        Action::Converted => converted_label(),
        Action::Renamed => renamed_label(),
        Action::Dropped => dropped_label(),
    }
}

/// The closing count, of the files and of the different warnings about them.
pub fn summary(verdicts: &[&Verdict], warning_count: usize, is_written: bool) -> Message {
    let count = |test: fn(&Verdict) -> bool| verdicts.iter().filter(|it| test(it)).count();
    let counts: [(usize, Counter); 5] = [
        (
            count(|it| matches!(it, Verdict::Changed(_))),
            if is_written { migrated } else { to_migrate },
        ),
        (count(|it| *it == Verdict::Unchanged), unchanged),
        (count(|it| *it == Verdict::AlreadyMigrated), already),
        (count(|it| *it == Verdict::Refused), refused),
        (warning_count, warnings),
    ];
    let parts: Vec<Arg> =
        counts.iter().filter(|it| it.0 > 0).map(|(count, words)| words(*count).into()).collect();
    let outcome = if parts.is_empty() { nothing().into() } else { Arg::All(parts) };
    let summary = closing(verdicts.len(), outcome);
    if !is_written && counts[0].0 > 0 { to_write(summary) } else { summary }
}
