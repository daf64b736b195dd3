//! Generates VVR 8 jobs: a table or a catalog, layers over it, and uses in any roles.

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

pub(crate) fn job() -> impl Strategy<Value = String> {
    let catalog = list(&["'type'~'hologres'"], true).prop_map(|list| {
        (format!("CREATE CATALOG wh WITH {list};\n"), vec!["wh.shop.a", "wh.shop.b"])
    });
    let definitions = prop_oneof![1 => catalog, 4 => tables()];
    let uses = vec(
        (0..3, any::<prop::sample::Index>(), prop::option::weighted(0.4, list(&[], false))),
        1..4,
    );
    (definitions, uses, select(&["\n", "\r\n", "\r"][..])).prop_map(
        |((mut job, names), uses, line_end)| {
            // The last table is always used, so that every one has a role or an heir.
            for (number, (role, table, hint)) in uses.into_iter().enumerate() {
                let table = if number == 0 { names[names.len() - 1] } else { table.get(&names) };
                let hint = hint.map(|list| format!(" /*+ OPTIONS{list} */")).unwrap_or_default();
                job += &match role {
                    0 => format!("SELECT id FROM {table}{hint};\n"),
                    1 => format!("INSERT INTO {table}{hint} VALUES (1);\n"),
                    _ => format!(
                        "SELECT 1 FROM e JOIN {table}{hint} FOR SYSTEM_TIME AS OF e.pt ON TRUE;\n"
                    ),
                };
            }
            let pieces = job.split('#').enumerate();
            let job: String = pieces
                .map(|(at, it)| if at == 0 { it.into() } else { format!("{at}.{it}") })
                .collect();
            job.replace('\n', line_end)
        },
    )
}

fn tables() -> impl Strategy<Value = (String, Vec<&'static str>)> {
    let reset = subsequence(KEYS.map(|it| it.0).to_vec(), 1..8)
        .prop_map(|keys| format!("ALTER TABLE a RESET ('{}');\n", keys.join("', '")));
    let set = list(&[], false).prop_map(|list| format!("ALTER TABLE a SET {list};\n"));
    let heir =
        prop_oneof![Just(String::new()), list(&[], false).prop_map(|list| format!(" WITH {list}"))];
    let table = list(&["'connector'~'hologres'", "'tablename'~'a'"], true);
    let alters = prop_oneof![Just(Vec::new()), vec(prop_oneof![set, reset], 1..4)];
    (table, alters, prop::option::of(heir)).prop_map(|(list, alters, heir)| {
        let kind = if alters.is_empty() { "TEMPORARY TABLE" } else { "TABLE" };
        let columns = "(id BIGINT PRIMARY KEY NOT ENFORCED)";
        let job = format!("CREATE {kind} a {columns} WITH {list};\n{}", alters.concat());
        match heir {
            Some(with) => {
                (format!("{job}CREATE TEMPORARY TABLE b{with} LIKE a;\n"), vec!["a", "b"])
            }
            None => (job, vec!["a"]),
        }
    })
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
