//! What a job does on each runtime, written from the vendor's pages and without the catalog.

use std::collections::BTreeMap;

use hologres_core::Role;
use hologres_sql::model::{Connector, ListId, Model, ObjectKind};
use hologres_sql::syntax::LayerKind;

/// The settings that decide the results of one use of a table, in the words of VVR 11.
pub(crate) type Behaviour = BTreeMap<&'static str, String>;

pub(crate) struct Options {
    values: BTreeMap<String, String>,
    is_in_catalog: bool,
}

/// The behaviour of each use of a Hologres table, in written order. The roles are not the model's.
pub(crate) fn behaviours(
    model: &Model<'_>,
    roles: &[Role],
    runtime: fn(&Options, Role) -> Behaviour,
) -> Vec<Behaviour> {
    let uses = model.uses.iter().filter(|it| model.connector_at(it) == Connector::Hologres);
    let lists: BTreeMap<_, _> =
        uses.map(|it| (model.place(it.job, it.span), it.list.unwrap())).collect();
    assert_eq!(lists.len(), roles.len());
    lists
        .into_values()
        .zip(roles)
        .map(|(list, &role)| runtime(&merged(model, list), role))
        .collect()
}

fn merged(model: &Model<'_>, id: ListId) -> Options {
    let list = &model[id];
    let is_in_catalog = list.object.is_some_and(|it| model[it].kind == ObjectKind::Catalog);
    let mut options = match list.base.list() {
        Some(base) => merged(model, base),
        None => Options { values: BTreeMap::new(), is_in_catalog },
    };
    for entry in &list.options.entries {
        let key = entry.key.text.to_lowercase();
        match list.kind {
            LayerKind::Reset => options.values.remove(&key),
            _ => options.values.insert(key, entry.value.text.to_lowercase()),
        };
    }
    options
}

impl Options {
    fn get<'a>(&'a self, key: &str, default: &'a str) -> &'a str {
        self.values.get(key).map_or(default, String::as_str)
    }

    fn is(&self, key: &str, default: bool) -> bool {
        self.values.get(key).map_or(default, |value| value == "true")
    }
}

pub(crate) fn on_vvr_8(options: &Options, role: Role) -> Behaviour {
    let is_new = options.get("property-version", "0") == "1";
    let updates = is_new || options.is_in_catalog;
    let mode = options.get("sdkmode", "jdbc");
    let is_rpc = mode == "rpc" || options.is("userpcmode", false);
    let mut does = Behaviour::new();
    let mut set = |name, value: &dyn ToString| does.insert(name, value.to_string());
    match role {
        Role::Source if options.is("binlog", is_new) => {
            let rows = match (options.is("cdcmode", is_new), options.is("upsertsource", false)) {
                (false, _) => "all_as_append_only",
                (true, false) => "all",
                (true, true) => "upsert",
            };
            set("rows", &rows);
            let start =
                options.get("binlogstartupmode", if is_new { "?" } else { "earliestoffset" });
            set("start", &options.get("starttime", &start.replace("offset", "_offset")));
        }
        Role::Source => {}
        Role::Sink => {
            let conflict = options
                .get("mutatetype", if updates { "insertorupdate" } else { "insertorignore" });
            set("conflict", &conflict.replace("insertor", "insert_or_"));
            let ignores = options.is("ignoredelete", !updates);
            let deletes = if ignores { "ignore_delete" } else { "changelog_standard" };
            set("deletes", &options.get("sink.delete-strategy", deletes));
            set("strips NUL", &options.is("remove-u0000-in-text.enabled", false));
            set("deduplicates", &(!is_rpc && options.is("deduplication.enabled", true)));
            set("partial", &options.is("partial-insert.enabled", false));
            let writes = match (mode, options.is("bulkload", false)) {
                ("jdbc_copy", true) => "copy_bulk_load",
                ("jdbc_copy", false) => "copy_stream",
                _ => "insert",
            };
            set("writes", &writes);
            set("lightweight", &(is_rpc || mode == "jdbc_fixed"));
        }
        Role::Lookup => {
            set("async", &options.is("async", false));
            set("lightweight", &(is_rpc || mode == "jdbc_fixed"));
        }
    }
    does
}

pub(crate) fn on_vvr_11(options: &Options, role: Role) -> Behaviour {
    let mut does = Behaviour::new();
    let mut set = |name, value: &dyn ToString| does.insert(name, value.to_string());
    match role {
        Role::Source if options.is("source.binlog", true) => {
            set("rows", &options.get("source.binlog.change-log-mode", "upsert"));
            set(
                "start",
                &options.get("starttime", options.get("source.binlog.startup-mode", "initial")),
            );
        }
        Role::Source => {}
        Role::Sink => {
            set("conflict", &options.get("sink.on-conflict-action", "insert_or_update"));
            set("deletes", &options.get("sink.delete-strategy", "changelog_standard"));
            set("strips NUL", &options.is("sink.remove-u0000-in-text.enabled", true));
            set("deduplicates", &options.is("sink.deduplication.enabled", true));
            set("partial", &options.is("sink.partial-insert.enabled", false));
            set("writes", &options.get("sink.write-mode", "insert"));
            set("lightweight", &options.is("connection.fixed.enabled", true));
        }
        Role::Lookup => {
            set("async", &(options.is("async", false) || options.is("lookup.async", true)));
            set("lightweight", &options.is("connection.fixed.enabled", true));
        }
    }
    does
}
