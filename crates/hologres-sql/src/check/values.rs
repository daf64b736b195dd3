//! Judges the forms of addresses, names and logins. No message quotes a value.

use hologres_core::{Lint, Message, Severity, Template, has_variable};

use super::reporter::{Reporter, in_entry};
use super::samples::table;
use crate::model::{Connector, EntryId, Model, is_placeholder};
use crate::schema::name_parts;

pub(super) const LINTS: &[&Lint] = &[&MALFORMED_ENDPOINT, &MALFORMED_NAME, &PADDED_LOGIN];

/// A job that reads a table with this endpoint, table name and user.
macro_rules! job {
    ($endpoint:literal, $tablename:literal, $username:literal) => {
        concat!(
            "CREATE TEMPORARY TABLE orders (id BIGINT) WITH (\n  ",
            "'connector' = 'hologres', 'endpoint' = '",
            $endpoint,
            "', 'dbname' = 'shop',\n  'username' = '",
            $username,
            "', 'password' = '${secret_values.key}',\n  'tablename' = '",
            $tablename,
            "'\n);\n"
        )
    };
}

static MALFORMED_ENDPOINT: Lint = Lint {
    name: "malformed-endpoint",
    severity: Severity::Warning,
    sentence: "An endpoint is not a host and a port.",
    why: "the connector puts it into a JDBC address as it stands, so the job cannot connect",
    sources: &["open-source"],
    bad: job!("https://holo.example.com:80", "orders", "${secret_values.id}"),
    good: table!("orders", "id BIGINT", ""),
    schema: "",
};

static MALFORMED_NAME: Lint = Lint {
    name: "malformed-name",
    severity: Severity::Warning,
    sentence: "The name of a table or a database has a form that the connector does not take.",
    why: "the job fails when it starts, as it finds no such table",
    sources: &["pages", "open-source"],
    bad: job!("holo.example.com:80", "shop.public.orders", "${secret_values.id}"),
    good: job!("holo.example.com:80", "public.orders", "${secret_values.id}"),
    schema: "",
};

static PADDED_LOGIN: Lint = Lint {
    name: "padded-login",
    severity: Severity::Warning,
    sentence: "A user name or a password starts or ends with white space.",
    why: "the space is sent as part of it, and Hologres refuses the login",
    sources: &["troubleshooting"],
    bad: job!("holo.example.com:80", "orders", "${secret_values.id} "),
    good: table!("orders", "id BIGINT", ""),
    schema: "",
};

hologres_core::messages! {
    "message.values":
    has_scheme() = "the endpoint starts with a scheme";
    has_more() = "the endpoint holds more than a host and a port";
    no_port() = "the endpoint has no valid port";
    write_endpoint() = "write only the host and the port, as in `holo.example.com:80`";
    many_parts() = "the table's name has more than two parts";
    broken_table() = "the table's name has an empty part, a backtick or a quote that never closes";
    write_table() = "write `table` or `schema.table`; the database goes in `dbname`";
    broken_database() = "the database's name has an empty part or a second `@`";
    write_database() = "write `database` or `database@warehouse`";
    padded(key) = "`{key}` starts or ends with white space";
    trim() = "remove the space";
}

pub(super) fn templates() -> Vec<Template> {
    MESSAGES.to_vec()
}

pub(super) fn check(model: &Model<'_>, reporter: &mut Reporter<'_>) {
    for id in model.list_ids() {
        let list = &model[id];
        if list.connector != Connector::Hologres || list.is_ignored() || list.options.is_broken() {
            continue;
        }
        for (index, entry) in list.options.entries.iter().enumerate() {
            let (key, value) = (&*entry.key.text, &*entry.value.text);
            let Some((lint, message, help)) = fault(key, value) else { continue };
            // An empty value and a `<hint>` have findings of their own.
            if !value.trim().is_empty() && !is_placeholder(model.catalog, key, value) {
                let id = EntryId { list: id, index };
                reporter
                    .add(list.job, in_entry(model, lint, id, entry.value.span, message).help(help));
            }
        }
    }
}

fn fault(key: &str, value: &str) -> Option<(&'static Lint, Message, Message)> {
    let is = |name: &str| key.eq_ignore_ascii_case(name);
    if is("endpoint") {
        Some((&MALFORMED_ENDPOINT, endpoint_fault(value)?, write_endpoint()))
    } else if is("tablename") {
        Some((&MALFORMED_NAME, table_fault(value)?, write_table()))
    } else if is("dbname") && value.contains('@') && !has_variable(value) {
        let is_whole = matches!(value.split('@').collect::<Vec<_>>()[..], [a, b] if !a.is_empty() && !b.is_empty());
        (!is_whole).then(|| (&MALFORMED_NAME, broken_database(), write_database()))
    } else {
        let name = ["username", "password"].into_iter().find(|name| is(name))?;
        (value.trim() != value).then(|| (&PADDED_LOGIN, padded(name), trim()))
    }
}

fn endpoint_fault(value: &str) -> Option<Message> {
    let (before_variables, _) = value.split_once("${").unwrap_or((value, ""));
    if before_variables.contains("://") {
        return Some(has_scheme());
    }
    if has_variable(value) {
        return None;
    }
    if value.contains(|c: char| c.is_whitespace() || "/?@".contains(c)) {
        return Some(has_more());
    }
    // A single word is more likely a stand-in that some tool replaces than a host.
    let lacks_port = |address: &str| match address.rsplit_once(':') {
        Some((host, port)) => host.is_empty() || !port.parse::<u16>().is_ok_and(|port| port > 0),
        None => address.contains('.'),
    };
    let is_template = value.contains(['$', '%', '{', '#']);
    (!is_template && value.split(',').any(lacks_port)).then(no_port)
}

fn table_fault(value: &str) -> Option<Message> {
    let parts = name_parts(value);
    let is_broken = |part: &&str| {
        !has_variable(part)
            && (part.is_empty() || part.contains('`') || part.matches('"').count() % 2 == 1)
    };
    if parts.iter().any(is_broken) {
        Some(broken_table())
    } else {
        (parts.len() > 2).then(many_parts)
    }
}
