use hologres_with::{CreateCatalog, CreateTable, Error, Statement, WithClause, hologres_with};

use crate::builders::rules;
use crate::connections::SHOP;

fn sink() -> WithClause {
    hologres_with!(sink { ..SHOP, tablename = "t", unset retry-count })
}

fn table() -> CreateTable {
    CreateTable::new("t").column("id", "BIGINT")
}

#[test]
fn a_table_is_written_whole() {
    let statement = CreateTable::temporary("a`b")
        .within("other", "db")
        .within("my-catalog", "表")
        .if_not_exists()
        .columns([("id", "BIGINT NOT NULL"), ("order", "TIMESTAMP(3)")])
        .computed("seen", "PROCTIME()")
        .watermark("order", "`order` - INTERVAL '5' SECOND")
        .primary_key(["id", "order"])
        .with(&sink())
        .unwrap();
    let expected = "\
CREATE TEMPORARY TABLE IF NOT EXISTS `my-catalog`.`表`.`a``b` (
  `id` BIGINT NOT NULL,
  `order` TIMESTAMP(3),
  `seen` AS PROCTIME(),
  WATERMARK FOR `order` AS `order` - INTERVAL '5' SECOND,
  PRIMARY KEY (`id`, `order`) NOT ENFORCED
) WITH (
  'connector' = 'hologres',
  'endpoint' = 'e',
  'dbname' = 'd',
  'username' = 'u',
  'password' = 'hunter2',
  'new.key' = '1',
  'tablename' = 't'
);";
    assert_eq!(statement.to_sql(), expected);
    assert_eq!(
        statement.redacted(),
        expected.replace("hunter2", "******").replace("'1'", "'******'")
    );
    assert_eq!((statement.name(), statement.clause()), ("`my-catalog`.`表`.`a``b`", &sink()));
    assert!(!format!("{statement:?}").contains("hunter2"));
}

#[test]
fn a_catalog_takes_its_clause_or_a_connection() {
    let statement = CreateCatalog::new("wh").with(&hologres_with!(catalog { ..SHOP })).unwrap();
    assert!(statement.to_sql().starts_with("CREATE CATALOG `wh` WITH (\n  'type' = 'hologres',\n"));
    assert_eq!(CreateCatalog::new("wh").with(&SHOP).unwrap(), statement);
}

#[test]
fn the_checker_knows_the_primary_key() {
    let deleting =
        hologres_with!(sink { ..SHOP, tablename = "t", sink.delete-strategy = DELETE_ROW_ON_PK });
    assert_eq!(rules(&table().with(&deleting).unwrap_err()), ["delete-without-primary-key"]);
    assert_eq!(table().primary_key(["id"]).with(&deleting).unwrap().warnings(), []);

    let bulk = hologres_with!(sink { ..SHOP, tablename = "t", sink.write-mode = COPY_BULK_LOAD });
    let keyed = table().primary_key(["id"]);
    assert_eq!(keyed.clone().with(&bulk).unwrap().warnings()[0].rule, "bulk-load-with-primary-key");
    let allowed = hologres_with!(sink(allow(bulk-load-with-primary-key)) {
        ..SHOP, tablename = "t", sink.write-mode = COPY_BULK_LOAD,
    });
    assert_eq!(keyed.with(&allowed).unwrap().warnings(), []);
}

#[test]
fn what_flink_would_reject_is_refused() {
    let cases: [(Result<Statement, Error>, &str); 11] = [
        (CreateTable::new("t").with(&sink()), "has no column"),
        (table().within("", "db").with(&sink()), "is empty or has a line break"),
        (table().column("a\nb", "INT").with(&sink()), r#"line break: "a\nb""#),
        (table().column("id", "INT").with(&sink()), "`id` is declared twice"),
        (table().column("n", " ").with(&sink()), "`n` has no type"),
        (table().primary_key(["ID"]).with(&sink()), "names `ID`"),
        (table().computed("c", "1").primary_key(["c"]).with(&sink()), "no stored column"),
        (table().watermark("at", "at").with(&sink()), "`at`, which is no column"),
        (table().with(&hologres_with!(hint sink {})), "takes the clause of a table"),
        (table().with(&SHOP), "takes the clause of a table"),
        (CreateCatalog::new("wh").with(&sink()), "takes the clause of a catalog"),
    ];
    for (result, part) in cases {
        let error = result.unwrap_err();
        assert_eq!(rules(&error), ["invalid-statement"], "{error}");
        assert!(error.to_string().contains(part), "{error}");
    }
}
