//! The mistakes in lists that parse, beyond what the catalog knows about options.

use hologres_core::{Lint, Severity};

use super::reporter::{Reporter, in_entry, in_list};
use super::samples::{account, table};
use super::slips::BROKEN_HINT;
use crate::model::is_placeholder;
use crate::model::{Base, Connector, EntryId, HOLOGRES, ListId, Model, Naming, find_naming};
use crate::syntax::{Ignored, LayerKind};
use crate::{Applicability, Edit};

pub(super) const LINTS: &[&Lint] = &[
    &IGNORED_HINT,
    &PLACEHOLDER,
    &LITERAL_PASSWORD,
    &MISSPELT_CONNECTOR,
    &OLD_DIALECT,
    &LIKE_CONFLICT,
    &FOREIGN_OPTIONS,
];

/// The table `orders`, with this text for the connector and this password.
macro_rules! orders {
    ($connector:literal, $password:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE orders (id BIGINT) WITH (\n  ", $connector,
            ",\n  'endpoint' = 'holo.example.com:80', 'dbname' = 'shop', 'tablename' = 'orders',\n  ",
            "'username' = '${secret_values.id}', 'password' = '", $password, "'\n);"
        )
    };
}

const ORDERS: &str = orders!("'connector' = 'hologres'", "${secret_values.key}");

static IGNORED_HINT: Lint = Lint {
    name: "ignored-hint",
    severity: Severity::Warning,
    sentence: "Flink accepts the hint but ignores it, so its options never reach the table.",
    why: "the job runs without a word, on the options that the hint was meant to replace",
    sources: &["flink"],
    bad: concat!(
        table!("orders", "id BIGINT", ""),
        "SELECT /*+ OPTIONS('source.binlog' = 'false') */ * FROM orders;"
    ),
    good: concat!(
        table!("orders", "id BIGINT", ""),
        "SELECT * FROM orders /*+ OPTIONS('source.binlog' = 'false') */;"
    ),
    schema: "",
};

static PLACEHOLDER: Lint = Lint {
    name: "placeholder",
    severity: Severity::Error,
    sentence: "A value is still a `<placeholder>` from a template.",
    why: "the connector takes the placeholder for the value, and fails when the job starts",
    sources: &["guide"],
    bad: orders!("'connector' = 'hologres'", "<your key>"),
    good: ORDERS,
    schema: "",
};

static LITERAL_PASSWORD: Lint = Lint {
    name: "literal-password",
    severity: Severity::Warning,
    sentence: "The password is written in the job, where anyone who reads the job can see it.",
    why: "jobs are copied into repositories, tickets and logs, and the password goes with them",
    sources: &["guide"],
    bad: orders!("'connector' = 'hologres'", "not-a-real-key"),
    good: ORDERS,
    schema: "",
};

static MISSPELT_CONNECTOR: Lint = Lint {
    name: "misspelt-connector",
    severity: Severity::Error,
    sentence: "The key or the value that selects the Hologres connector is not spelt exactly.",
    why: "Flink accepts the table, and fails only when a query uses it",
    sources: &["flink"],
    bad: orders!("'connector' = 'Hologres'", "${secret_values.key}"),
    good: ORDERS,
    schema: "",
};

static OLD_DIALECT: Lint = Lint {
    name: "old-dialect",
    severity: Severity::Error,
    sentence: "The table is written for Blink or Flink 1.10, which named the connector differently.",
    why: "VVR finds no connector for the table",
    sources: &["flink"],
    bad: orders!("'connector.type' = 'hologres'", "${secret_values.key}"),
    good: ORDERS,
    schema: "",
};

macro_rules! refunds {
    ($clause:literal) => {
        concat!(
            table!("orders", "id BIGINT", ""),
            "CREATE TEMPORARY TABLE refunds WITH ('tablename' = 'refunds')\nLIKE orders (",
            $clause,
            " OPTIONS);"
        )
    };
}

static LIKE_CONFLICT: Lint = Lint {
    name: "like-conflict",
    severity: Severity::Error,
    sentence: "A table sets an option that it also inherits through LIKE with `INCLUDING`, which Flink rejects.",
    why: "`INCLUDING` merges two lists only if they have no key in common",
    sources: &["flink"],
    bad: refunds!("INCLUDING"),
    good: refunds!("OVERWRITING"),
    schema: "",
};

macro_rules! copy_of_kafka {
    ($clause:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE events (id BIGINT) WITH ('connector' = 'kafka', 'topic' = 'events');\n",
            "CREATE TEMPORARY TABLE orders WITH (\n  ", account!(), ",\n  'tablename' = 'orders'\n) LIKE events", $clause, ";"
        )
    };
}

static FOREIGN_OPTIONS: Lint = Lint {
    name: "foreign-options",
    severity: Severity::Warning,
    sentence: "A Hologres table inherits another connector's options through LIKE.",
    why: "LIKE copies options along with columns, and the connector may reject keys that it does not know",
    sources: &["flink"],
    bad: copy_of_kafka!(""),
    good: copy_of_kafka!(" (EXCLUDING OPTIONS)"),
    schema: "",
};

hologres_core::messages! {
    "message.statements":
    hint_in_comment() = "Flink takes this hint for a comment and ignores it";
    close_gap() = "write `/*+` with no space in it, right after the table's name";
    second_hint() = "Flink ignores every OPTIONS hint of a table but the first";
    join_hints() = "move these options into the first one";
    hint_after_select() = "Flink ignores an OPTIONS hint after SELECT";
    move_hint() = "move it to right after the table's name";
    hint_on_view() = "Flink takes no OPTIONS hint on a view";
    move_into_view() = "write the hint after the table's name, inside the view";
    misspelt_connector() = "Flink will not find the connector under this spelling";
    write_exactly(pair) = "write exactly `{pair}`";
    old_dialect() = "this table is written for Blink or Flink 1.10";
    write_dialect(pair) = "write `{pair}`, and the other keys in single quotes and with no prefix";
    placeholder() = "this placeholder was never filled in";
    fill_in() = "write the real value, or a `${variable}`";
    literal_password() = "the password is written in plain text";
    use_variable() = "keep it in a VVR variable, and write `${secret_values.NAME}` here";
    like_conflict() = "`INCLUDING` forbids setting an inherited option again";
    overwrite() = "remove it, or add `OVERWRITING OPTIONS` to the LIKE clause";
    foreign_options() = "this table inherits another connector's options through LIKE";
    exclude() = "add `(EXCLUDING OPTIONS)` to the LIKE clause";
}

pub(super) fn check(model: &Model<'_>, reporter: &mut Reporter<'_>) {
    let secrets: Vec<_> =
        model.catalog.options.iter().filter(|it| it.secret).map(|it| it.key).collect();
    for list in model.list_ids() {
        match (model[list].kind, model[list].connector) {
            (LayerKind::Ignored(why), _) if model[list].is_ours => {
                report_ignored(model, list, why, reporter)
            }
            (LayerKind::Ignored(_) | LayerKind::Reset, _) => {}
            (_, Connector::OldDialect) => check_naming(model, list, reporter),
            (_, Connector::Hologres) => {
                check_naming(model, list, reporter);
                check_values(model, list, &secrets, reporter);
                check_like(model, list, reporter);
            }
            (_, Connector::Other | Connector::Unknown) => {}
        }
    }
}

fn report_ignored(model: &Model<'_>, list: ListId, why: Ignored, reporter: &mut Reporter<'_>) {
    let (lint, message, help) = match why {
        Ignored::Comment => (&IGNORED_HINT, hint_in_comment(), close_gap()),
        Ignored::SecondHint => (&IGNORED_HINT, second_hint(), join_hints()),
        Ignored::AfterSelect => (&IGNORED_HINT, hint_after_select(), move_hint()),
        Ignored::OnView => (&BROKEN_HINT, hint_on_view(), move_into_view()),
        Ignored::Misplaced | Ignored::Properties => return,
    };
    let span = model[list].options.span();
    reporter.add(model[list].job, in_list(model, lint, list, span, message).help(help));
}

fn check_naming(model: &Model<'_>, list: ListId, reporter: &mut Reporter<'_>) {
    let kind = model.object_kind(list);
    let Some((index, naming)) = find_naming(&model[list], kind) else { return };
    let right = || format!("'{}' = '{HOLOGRES}'", kind.connector_key());
    let (lint, message, help) = match naming {
        Naming::Hologres | Naming::Other | Naming::Variable => return,
        Naming::MisspeltKey | Naming::MisspeltValue => {
            (&MISSPELT_CONNECTOR, misspelt_connector(), write_exactly(right()))
        }
        Naming::OldDialect => (&OLD_DIALECT, old_dialect(), write_dialect(right())),
    };
    let id = EntryId { list, index };
    let span = model.entry(id).key.span.to(model.entry(id).value.span);
    let diagnostic = in_entry(model, lint, id, span, message).help(help);
    reporter.add(
        model[list].job,
        diagnostic.fix(Applicability::Unsafe, vec![Edit::new(span, right())]),
    );
}

fn check_values(model: &Model<'_>, list: ListId, secrets: &[&str], reporter: &mut Reporter<'_>) {
    let source = model[model[list].job].file.source();
    for (index, entry) in model[list].options.entries.iter().enumerate() {
        let (key, value, span) =
            (&*entry.key.text, entry.value.text.trim_ascii(), entry.value.span);
        let (lint, message, help) = if is_placeholder(model.catalog, key, value) {
            if source.is_fragment() {
                continue;
            }
            (&PLACEHOLDER, placeholder(), fill_in())
        } else if secrets.iter().any(|secret| secret.eq_ignore_ascii_case(key))
            && !value.is_empty()
            && !value.contains("${")
            && source.variable_at(span).is_none()
        {
            (&LITERAL_PASSWORD, literal_password(), use_variable())
        } else {
            continue;
        };
        let diagnostic = in_entry(model, lint, EntryId { list, index }, span, message);
        reporter.add(model[list].job, diagnostic.help(help));
    }
}

fn check_like(model: &Model<'_>, list: ListId, reporter: &mut Reporter<'_>) {
    let (job, inherited) = (model[list].job, model.under(list));
    let Base::Like { list: parent, may_overwrite } = model[list].base else { return };
    let place = |id: EntryId| model.place(model[id.list].job, model.entry(id).key.span);
    for (index, entry) in model[list].options.entries.iter().enumerate().filter(|_| !may_overwrite)
    {
        if let Some(&earlier) =
            inherited.iter().find(|&&it| model.entry(it).key.text == entry.key.text)
        {
            let diagnostic = in_entry(
                model,
                &LIKE_CONFLICT,
                EntryId { list, index },
                entry.key.span,
                like_conflict(),
            );
            reporter.add(job, diagnostic.help(overwrite()).related(place(earlier)));
        }
    }
    let is_foreign = |&&id: &&EntryId| {
        let key = &model.entry(id).key.text;
        model.catalog.option(key).is_none() && !model[job].file.settings.is_extra_key(key)
    };
    if model[parent].connector == Connector::Other
        && let (Some(&foreign), Some(heir)) =
            (inherited.iter().find(is_foreign), model[list].object)
    {
        let diagnostic =
            in_list(model, &FOREIGN_OPTIONS, list, model[heir].name_span, foreign_options());
        reporter.add(job, diagnostic.help(exclude()).related(place(foreign)));
    }
}
