//! The minimal table, and a whole job around it: what the examples show and the checker opens.

use hologres_core::{Case, Role};

use super::html::Html;
use super::snippet::{Line, Pair};

/// Its columns are those that the rules' examples name.
pub(super) fn minimal(roles: &[Role], has_primary_key: bool, options: &[Pair]) -> String {
    let key = if has_primary_key { ",\n  PRIMARY KEY (id) NOT ENFORCED" } else { "" };
    let lines = Line::sql_all(options).into_iter().map(|it| format!("  {} = {}", it.key, it.value));
    let options = lines.collect::<Vec<_>>().join(",\n");
    let mut job = format!(
        "CREATE TEMPORARY TABLE orders (\n  id BIGINT,\n  status STRING,\n  total BIGINT,\n  version BIGINT{key}\n) WITH (\n{options}\n);\n"
    );
    for role in roles {
        job.extend(["\n", query(*role), "\n"]);
    }
    job
}

/// An example of a rule on the minimal table, which has a primary key unless the example says not.
pub(super) fn of(case: &Case) -> String {
    minimal(case.roles, case.primary_key.unwrap_or(true), &case.pairs().collect::<Vec<_>>())
}

/// SQL with the values of its options set off.
pub(super) fn highlighted(sql: &str) -> Html {
    let mut pieces = sql.split("' = '");
    let mut markup = Html::text(pieces.next().unwrap_or_default()).to_string();
    for piece in pieces {
        let (value, rest) = piece.split_at(piece.find('\'').map_or(0, |end| end + 1));
        markup += &format!("' = <i>'{}</i>{}", Html::text(value), Html::text(rest));
    }
    Html::trusted(markup)
}

fn query(role: Role) -> &'static str {
    match role {
        Role::Source => "SELECT id, status FROM orders;",
        Role::Sink => "INSERT INTO orders VALUES (1, 'paid', 250, 1);",
        Role::Lookup => {
            "CREATE TEMPORARY TABLE clicks (
  order_id BIGINT,
  seen AS PROCTIME()
) WITH ('connector' = 'datagen');

SELECT c.order_id, o.status
FROM clicks AS c
JOIN orders FOR SYSTEM_TIME AS OF c.seen AS o
  ON o.id = c.order_id;"
        }
    }
}
