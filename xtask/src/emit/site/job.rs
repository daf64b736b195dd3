//! The minimal table, and a whole job around it: what the examples show and the checker opens.

use hologres_core::{Case, Role};

use super::html::Html;
use super::snippet::{Line, Pair};

pub(super) fn minimal(roles: &[Role], has_primary_key: bool, options: &[Pair]) -> String {
    let key = if has_primary_key { ",\n  PRIMARY KEY (id) NOT ENFORCED" } else { "" };
    let lines = Line::sql_all(options).into_iter().map(|it| format!("  {} = {}", it.key, it.value));
    let options = lines.collect::<Vec<_>>().join(",\n");
    let mut job = format!(
        "CREATE TEMPORARY TABLE orders (\n  id BIGINT,\n  status STRING{key}\n) WITH (\n{options}\n);\n"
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
        Role::Sink => "INSERT INTO orders VALUES (1, 'paid');",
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

#[cfg(test)]
pub(super) mod tests {
    use std::path::Path;

    use hologres_core::Catalog;
    use hologres_sql::{File, Settings, check, model};

    use super::*;
    use crate::catalog_file::CatalogFile;
    use crate::report::Report;

    pub(in super::super) fn committed() -> CatalogFile {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        CatalogFile::read(&root, &mut Report::default()).ok().unwrap()
    }

    pub(in super::super) fn broken_rules(
        catalog: &Catalog,
        job: &str,
        settings: Settings,
    ) -> Vec<&'static str> {
        let file = File::alone(job, settings);
        check::check(&model::alone(catalog, &file)).iter().map(|it| it.rule).collect()
    }

    #[test]
    fn on_the_minimal_table_a_good_example_is_clean_and_a_bad_one_breaks_its_rule() {
        let CatalogFile { catalog, reference, .. } = committed();
        let rules = |case: &Case| {
            let settings =
                Settings { vvr: case.vvr, hologres: case.hologres, ..Settings::default() };
            broken_rules(&catalog, &of(case), settings)
        };
        let results =
            reference.examples.iter().map(|it| (it.rule, rules(&it.bad), rules(&it.good)));
        let wrong: Vec<_> =
            results.filter(|(rule, bad, good)| !bad.contains(rule) || !good.is_empty()).collect();
        assert!(!reference.examples.is_empty() && wrong.is_empty(), "{wrong:?}");
    }
}
