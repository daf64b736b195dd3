//! Warns of what VVR 11 may do differently, whatever options a job gives it.

use hologres_core::{Parsed, Role};

use super::layer::Layer;
use super::meaning::Needs;
use super::note::remark;
use super::survey::Root;
use super::{Action, Note};

hologres_core::messages! {
    "message.migrate_hazards":
    deletes_under_copy() = "deletes are asked for, but a sink that writes with COPY does not apply them";
    choose_mode() = "if rows must be deleted, write with `sink.write-mode = INSERT`; if not, set `sink.delete-strategy = IGNORE_DELETE`";
    deletes_in_doubt() = "sinks that do not update rows will ignore deletes, as they most likely do today";
    no_deletes() = "sinks that do not update rows will ignore deletes, but no query in sight sends them any";
    heavy_binlog() = "binlog sources stop using lightweight connections, which VVR 8.0.5 and later gave them";
    count_connections() = "`connection.fixed.enabled = false` is for sinks and lookups, but reaches sources too; allow for more connections, or set it to `true` in a hint where the binlog is read";
    long_retries() = "a binlog source will retry for much longer before it fails";
    waits(tries, old, new) = "{tries} tries took {old} {old|second|seconds} and will take {new} {new|minute|minutes}, as each pause is now longer than the last; lower `retry-count` or `retry-sleep-step-ms`";
    few_retries(key) = "`{key}` becomes `retry-count`, which also limits the retries of connections and writes";
    raise(old) = "those had {old} tries; raise it if the job must outlast a restart of Hologres";
}

const DELETES: &str = "sink.delete-strategy";
const RETRIES: &str = "retry-count";
/// A shorter wait for a failure troubles nobody.
const LONG_WAIT_MS: i64 = 5 * 60 * 1000;

pub(super) fn warn(layer: &Layer<'_>, needs: &Needs<'_>, notes: &mut Vec<Note>) {
    let hazards = [copy_deletes, doubtful_deletes, binlog_connections, retry_waits, read_retries];
    notes.extend(hazards.iter().filter_map(|hazard| hazard(layer, needs)));
}

/// Whether the list brings a hazard about: it is the first with a role, or it sets a deciding option.
fn is_cause(layer: &Layer<'_>, role: Role, options: &[&str]) -> bool {
    let is_own =
        |key: &&str| layer.options.entry(key).is_some_and(|it| layer.ids[it].list == layer.id);
    let is_definition =
        layer.list.object.is_some_and(|it| layer.model[it].definition == Some(layer.id));
    layer.usage.pinned.contains(role) && (is_definition || options.iter().any(is_own))
}

fn copy_deletes(layer: &Layer<'_>, _: &Needs<'_>) -> Option<Note> {
    let is_copy = layer.certain.word("sink.write-mode")?.starts_with("COPY");
    let deletes = layer.certain.word(DELETES)? != "IGNORE_DELETE";
    (is_copy && deletes && is_cause(layer, Role::Sink, &["sink.write-mode", DELETES])).then(|| {
        layer.note(Action::Warning, deletes_under_copy()).key(DELETES).because(choose_mode())
    })
}

/// The sources differ on whether `ignoredelete` counts for a sink that does not update.
fn doubtful_deletes(layer: &Layer<'_>, needs: &Needs<'_>) -> Option<Note> {
    const ACTION: &str = "sink.on-conflict-action";
    let ignored = (DELETES, needs.get(DELETES)?.value);
    let conversion = layer.catalog.conversions.iter().find(|it| it.new == [ignored])?;
    let doubt = remark(conversion.note)?;
    let is_copy = layer.options.word("sink.write-mode").is_some_and(|it| it.starts_with("COPY"));
    let updates = layer.options.word(ACTION)? == "INSERT_OR_UPDATE";
    let (action, message) = match layer.usage.gets_deletes || !layer.usage.is_used {
        true => (Action::Warning, deletes_in_doubt()),
        false => (Action::Tuning, no_deletes()),
    };
    (!updates && !is_copy && is_cause(layer, Role::Sink, &[ACTION, DELETES]))
        .then(|| layer.note(action, message).key(DELETES).because(doubt))
}

fn binlog_connections(layer: &Layer<'_>, needs: &Needs<'_>) -> Option<Note> {
    const FIXED: &str = "connection.fixed.enabled";
    // A hint gets what the other roles of its table have made it write.
    let object = &layer.model[layer.list.object?];
    let serves_others = object.roles != Role::Source.into() && layer.usage.root == Root::Table;
    let is_ordinary = match needs.get(FIXED) {
        Some(wanted) => wanted.value == "false",
        None => {
            layer.written(FIXED).is_none()
                && layer.list.base.list().is_some()
                && (serves_others && !object.roles.is_unknown()
                    || layer.usage.root == Root::Catalog)
        }
    };
    let reads_binlog = layer.certain.word("source.binlog") != Some("false")
        || (layer.is_catalog() && !layer.usage.is_used);
    (is_ordinary && reads_binlog && is_cause(layer, Role::Source, &["source.binlog"])).then(|| {
        layer.note(Action::Warning, heavy_binlog()).key(FIXED).because(count_connections())
    })
}

/// VVR 8 paused evenly between the tries of a binlog source. VVR 11 adds a step to each pause.
fn retry_waits(layer: &Layer<'_>, needs: &Needs<'_>) -> Option<Note> {
    let old = layer.old("binlogMaxRetryTimes").filter(|it| it.id.list == layer.id)?;
    needs.covered.contains(&(old.id, RETRIES)).then_some(())?;
    let tries: i64 = old.text.trim().parse().ok()?;
    let pause = layer.catalog.legacy_key("binlogRetryIntervalMs")?;
    let pause: i64 =
        layer.old(pause.key).map(|it| it.text).or(pause.default)?.trim().parse().ok()?;
    let step = match layer.options.parsed("retry-sleep-step-ms") {
        Some(Parsed::Number(step)) => step,
        _ => layer.catalog.option("retry-sleep-step-ms")?.default?.parse().ok()?,
    };
    let before = tries.saturating_mul(pause);
    let after = tries.saturating_mul(tries.saturating_add(1)).saturating_mul(step) / 2;
    let action = if after >= LONG_WAIT_MS { Action::Warning } else { Action::Tuning };
    (after / 2 > before && after >= 60_000).then(|| {
        let reason = waits(tries, before / 1000, after / 60_000);
        layer.note_on(action, old.id, long_retries()).because(reason)
    })
}

fn read_retries(layer: &Layer<'_>, needs: &Needs<'_>) -> Option<Note> {
    let old = layer.old("jdbcReadRetryCount").filter(|it| it.id.list == layer.id)?;
    let general = layer.catalog.legacy_key("jdbcRetryCount")?;
    let [tries, usual] = [old.text, general.default?].map(|it| it.trim().parse::<i64>().ok());
    let is_cut = needs.covered.contains(&(old.id, RETRIES)) && layer.old(general.key).is_none();
    (is_cut && tries? < usual?).then_some(())?;
    Some(layer.note_on(Action::Warning, old.id, few_retries(old.key.key)).because(raise(usual?)))
}
