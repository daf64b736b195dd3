//! Generates VVR 8 projects: a table or a catalog, layers over it, and jobs that use it in any role.

use hologres_core::Role;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

const SWITCH: &[&str] = &["true", "false", "TRUE"];

const KEYS: [(&str, &[&str]); 24] = [
    ("binlog", &["true", "true", "false"]),
    ("cdcMode", SWITCH),
    ("upsertSource", SWITCH),
    ("binlogStartupMode", &["initial", "earliestOffset", "timestamp"]),
    ("startTime", &["2026-03-01 12:00:00"]),
    ("sdkMode", &["jdbc", "jdbc", "jdbc_fixed", "JDBC_FIXED", "jdbc_copy", "holohub", "rpc"]),
    ("useRpcMode", SWITCH),
    ("bulkload", SWITCH),
    ("mutatetype", &["insertorignore", "insertOrReplace", "insertorupdate"]),
    ("ignoredelete", SWITCH),
    ("sink.delete-strategy", &["IGNORE_DELETE", "DELETE_ROW_ON_PK"]),
    ("remove-u0000-in-text.enabled", SWITCH),
    ("deduplication.enabled", SWITCH),
    ("partial-insert.enabled", SWITCH),
    ("check-and-put.column", &["id"]),
    ("async", SWITCH),
    ("cache", &["None"]),
    ("property-version", &["0", "1"]),
    ("jdbcRetryCount", &["3", "${retries}"]),
    ("binlogMaxRetryTimes", &["3"]),
    ("binlogRetryIntervalMs", &["500"]),
    ("connectionPoolName", &["it''s -- mine"]),
    ("partitionrouter", SWITCH),
    ("field_delimiter", &[","]),
];

/// What may stand between two options. `#` is replaced by a number that makes a comment unique.
const SEPARATORS: [&str; 12] = [
    ",\n  ",
    ",\n\t",
    "\n  ,",
    "\n  , ",
    ", ",
    ",",
    ", -- c#\n  ",
    " -- c#\n  ,",
    " /* c# */, ",
    "\n  ,-- c#\n  ",
    ",\n  -- c#\n\n  ",
    " // c#\n,\n",
];
const EQUALS: [&str; 5] = [" = ", "=", "    = ", " /* c# */ = ", " = -- c#\n "];
const ENDS: [&str; 4] = ["", "\n", " -- c#\n", " /* c# */ "];

const REQUIRED: [&str; 4] =
    ["'endpoint'~'${endpoint}'", "'dbname'~'shop'", "'username'~'${id}'", "'password'~'${key}'"];

/// Files that run on VVR 8, the definitions first.
#[derive(Debug, Clone)]
pub(crate) struct Project {
    pub(crate) files: Vec<String>,
    /// What each mention of a Hologres table in a query does, in written order.
    pub(crate) roles: Vec<Role>,
}

pub(crate) fn project() -> impl Strategy<Value = Project> {
    let catalog = list(&["'type'~'hologres'"], true).prop_map(|list| {
        (vec![format!("CREATE CATALOG wh WITH {list};\n")], vec!["wh.shop.a", "wh.shop.b"])
    });
    let definitions = prop_oneof![1 => catalog, 4 => tables()];
    let hint = prop::option::weighted(0.4, list(&[], false));
    let uses = vec((select(&Role::ALL[..]), any::<prop::sample::Index>(), hint, 0..4), 1..4);
    let line_end = select(&["\n", "\r\n", "\r"][..]);
    (definitions, uses, line_end).prop_map(|((mut files, names), uses, line_end)| {
        let roles = uses.iter().map(|it| it.0).collect();
        for (number, (role, table, hint, way)) in uses.into_iter().enumerate() {
            // The last table is always used, so that every one has a role or an heir.
            let table = if number == 0 { names[names.len() - 1] } else { table.get(&names) };
            let hint = hint.map(|list| format!(" /*+ OPTIONS{list} */")).unwrap_or_default();
            files.extend(usage(role, format!("{table}{hint}"), format!("v{number}"), way));
        }
        let mut numbers = 0..;
        let mut number = |piece: &str| piece.replace('#', &format!("{}.", numbers.next().unwrap()));
        let mut finish =
            |file: String| String::from_iter(file.split_inclusive('#').map(&mut number));
        let files = files.into_iter().map(|file| finish(file).replace('\n', line_end)).collect();
        Project { files, roles }
    })
}

/// The files that use a table in a role: directly, or through a view or a common table expression.
fn usage(role: Role, table: String, alias: String, way: i32) -> Vec<String> {
    let query = |name: &str| match role {
        Role::Source => format!("SELECT id FROM {name};\n"),
        Role::Sink => format!("INSERT INTO {name} VALUES (1);\n"),
        Role::Lookup => format!(
            "SELECT 1 FROM (SELECT 1 AS id, PROCTIME() AS pt) AS e \
             JOIN {name} FOR SYSTEM_TIME AS OF e.pt AS d ON e.id = d.id;\n"
        ),
    };
    match (role, way) {
        (Role::Sink, _) | (_, 2..) => vec![query(&table)],
        (_, 0) => vec![format!("CREATE VIEW {alias} AS SELECT * FROM {table};\n"), query(&alias)],
        _ => vec![format!("WITH {alias} AS (SELECT * FROM {table}) {}", query(&alias))],
    }
}

fn tables() -> impl Strategy<Value = (Vec<String>, Vec<&'static str>)> {
    let reset = subsequence(KEYS.map(|it| it.0).to_vec(), 1..8)
        .prop_map(|keys| format!("ALTER TABLE a RESET ('{}');\n", keys.join("', '")));
    let set = list(&[], false).prop_map(|list| format!("ALTER TABLE a SET {list};\n"));
    let heir =
        prop_oneof![Just(String::new()), list(&[], false).prop_map(|list| format!(" WITH {list}"))];
    let table = list(&["'connector'~'hologres'", "'tablename'~'a'"], true);
    let alters = prop_oneof![Just(Vec::new()), vec(prop_oneof![set, reset], 1..4)];
    (table, alters, prop::option::of(heir), any::<bool>()).prop_map(
        |(list, alters, heir, is_stored)| {
            let kind = if alters.is_empty() && !is_stored { "TEMPORARY TABLE" } else { "TABLE" };
            let columns = "(id BIGINT PRIMARY KEY NOT ENFORCED)";
            let job = format!("CREATE {kind} a {columns} WITH {list};\n{}", alters.concat());
            match heir {
                Some(with) => {
                    (vec![job, format!("CREATE {kind} b{with} LIKE a;\n")], vec!["a", "b"])
                }
                None => (vec![job], vec!["a"]),
            }
        },
    )
}

/// A list in parentheses, with `own` options and perhaps an address and a login.
fn list(own: &'static [&'static str], connects: bool) -> impl Strategy<Value = String> {
    let chosen = subsequence(KEYS.to_vec(), 1..if connects { 9 } else { 4 });
    let pairs = (chosen, any::<[u8; 8]>()).prop_map(move |(keys, picks)| {
        let pair = |((key, values), pick): ((&str, &[&str]), u8)| {
            format!("'{key}'~'{}'", values[usize::from(pick) % values.len()])
        };
        let fixed = own.iter().chain(REQUIRED.iter().filter(|_| connects)).map(|it| it.to_string());
        fixed.chain(keys.into_iter().zip(picks).map(pair)).collect::<Vec<_>>()
    });
    let separators = vec(select(&SEPARATORS[..]), 1..3);
    let style = (separators, select(&EQUALS[..]), select(&ENDS[..]), select(&ENDS[..]));
    (pairs.prop_shuffle(), style).prop_map(|(pairs, (separators, equals, open, close))| {
        let mut text = pairs[0].clone();
        for (pair, separator) in pairs[1..].iter().zip(separators.iter().cycle()) {
            text = text + separator + pair;
        }
        format!("({open}{}{close})", text.replace('~', equals))
    })
}
