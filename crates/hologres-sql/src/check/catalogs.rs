//! What the tables of a Hologres catalog cannot have or be.

use hologres_core::{Lint, Role, Severity};

use super::reporter::{Reporter, in_entry};
use super::samples::catalog;
use crate::Diagnostic;
use crate::model::{EntryId, HologresUse, ListId, Model};
use crate::syntax::LayerKind;

pub(super) const LINTS: &[&Lint] =
    &[&DROPPED_OPTION, &FIXED_TABLE_PROPERTY, &METADATA_CATALOG_ROLE];

const DROPS_QUIETLY: &str = "ignore-non-persisted-options";
const METADATA_COLUMNS: &str = "catalog.table.metadata-columns";
const PROPERTY: &str = "table_property.";
const ALTERABLE: [&str; 5] = [
    "bitmap_columns",
    "dictionary_encoding_columns",
    "time_to_live_in_seconds",
    "binlog.level",
    "binlog.ttl",
];

static DROPPED_OPTION: Lint = Lint {
    name: "dropped-option",
    severity: Severity::Warning,
    sentence: "A table of a Hologres catalog is given a connector option, which the catalog does not keep.",
    why: "jobs then read and write the table on the defaults, whatever its definition says",
    sources: &["catalogs"],
    bad: concat!(
        catalog!(""),
        "CREATE TABLE wh.shop.orders (id BIGINT) WITH ('sink.on-conflict-action' = 'INSERT_OR_IGNORE');\n",
        "INSERT INTO wh.shop.orders VALUES (1);"
    ),
    good: concat!(
        catalog!(""),
        "CREATE TABLE wh.shop.orders (id BIGINT);\n",
        "INSERT INTO wh.shop.orders /*+ OPTIONS('sink.on-conflict-action' = 'INSERT_OR_IGNORE') */ VALUES (1);"
    ),
    schema: "",
};

static FIXED_TABLE_PROPERTY: Lint = Lint {
    name: "fixed-table-property",
    severity: Severity::Error,
    sentence: "ALTER TABLE sets a table property that is fixed when the table is created.",
    why: "the catalog rejects the statement",
    sources: &["catalogs"],
    bad: concat!(
        catalog!(""),
        "ALTER TABLE wh.shop.orders SET ('table_property.orientation' = 'row');"
    ),
    good: concat!(
        catalog!(""),
        "ALTER TABLE wh.shop.orders SET ('table_property.binlog.level' = 'replica');"
    ),
    schema: "",
};

static METADATA_CATALOG_ROLE: Lint = Lint {
    name: "metadata-catalog-role",
    severity: Severity::Error,
    sentence: "A job writes or looks up a table of a catalog that adds metadata columns.",
    why: "metadata exists only in the binlog, so the tables of such a catalog can only be sources",
    sources: &["catalogs"],
    bad: concat!(
        catalog!(",\n  'catalog.table.metadata-columns' = 'hg_binlog_lsn'"),
        "INSERT INTO wh.shop.orders VALUES (1);"
    ),
    good: concat!(
        catalog!(",\n  'catalog.table.metadata-columns' = 'hg_binlog_lsn'"),
        "SELECT * FROM wh.shop.orders;"
    ),
    schema: "",
};

hologres_core::messages! {
    "message.catalogs":
    dropped(key) = "a Hologres catalog does not keep `{key}` with a table, so it has no effect";
    rejected(key) = "this catalog rejects a table with `{key}`, as it cannot keep that option";
    use_hint() = "move it to an OPTIONS hint where the table is used, or to the catalog";
    fixed(key) = "`{key}` cannot be altered";
    recreate(keys) = "create the table again with it; only {keys} can be altered";
    no_sink() = "a table of a catalog with metadata columns cannot be written";
    no_lookup() = "a table of a catalog with metadata columns cannot be looked up";
    second_catalog(key) = "reach the table through a second catalog, without `{key}`";
}

pub(super) fn check(model: &Model<'_>, uses: &[HologresUse<'_>], reporter: &mut Reporter<'_>) {
    for list in model.list_ids().filter(|&list| model[list].is_dropped && model[list].is_ours) {
        check_stored(model, list, reporter);
    }
    for each in uses {
        let at = &model[each.id];
        let Some(entry) =
            each.entry(METADATA_COLUMNS).filter(|_| model[at.object].catalog.is_some())
        else {
            continue;
        };
        let message = match at.roles {
            _ if model.entry(entry).value.text.trim().is_empty() => continue,
            roles if roles == Role::Sink.into() => no_sink(),
            roles if roles == Role::Lookup.into() => no_lookup(),
            _ => continue,
        };
        let cause = model.place(model[entry.list].job, model.entry(entry).key.span);
        let diagnostic =
            Diagnostic::new(&METADATA_CATALOG_ROLE, model.place(at.job, at.span), message);
        let diagnostic = diagnostic.table(&model[at.object].name).related(cause);
        reporter.add(at.job, diagnostic.help(second_catalog(METADATA_COLUMNS)));
    }
}

fn check_stored(model: &Model<'_>, list: ListId, reporter: &mut Reporter<'_>) {
    let catalog = model.catalog;
    let mut defaults = model.under(list).iter().map(|&id| model.entry(id));
    let is_strict = defaults.any(|it| {
        it.key.text.eq_ignore_ascii_case(DROPS_QUIETLY)
            && it.value.text.eq_ignore_ascii_case("false")
    });
    for (index, entry) in model[list].options.entries.iter().enumerate() {
        let (id, key) = (EntryId { list, index }, &*entry.key.text);
        let report = |lint, message| in_entry(model, lint, id, entry.key.span, message);
        // The address and the login are the catalog's own, so to repeat them loses nothing.
        let is_for_connector = match catalog.option(key) {
            Some(option) => option.only_in.is_empty() && !option.required,
            None => catalog.legacy_key(key).is_some(),
        };
        let diagnostic = match (model[list].kind, key.strip_prefix(PROPERTY)) {
            (LayerKind::Set, Some(name)) if !ALTERABLE.contains(&name) && !name.contains("${") => {
                report(&FIXED_TABLE_PROPERTY, fixed(key))
                    .help(recreate(hologres_core::Arg::all_of(&ALTERABLE)))
            }
            (LayerKind::Reset, _) => continue,
            _ if !is_for_connector => continue,
            _ if is_strict => {
                report(&DROPPED_OPTION, rejected(key)).severity(Severity::Error).help(use_hint())
            }
            _ => report(&DROPPED_OPTION, dropped(key)).help(use_hint()),
        };
        reporter.add(model[list].job, diagnostic);
    }
}
