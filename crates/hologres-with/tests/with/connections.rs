use std::sync::Arc;

use hologres_with::{
    CatalogBuilder, Connection, ConnectionBuilder, SinkBuilder, SourceBuilder, WithClause,
    hologres_with, keys, try_hologres_with,
};

use crate::builders::rules;

pub(crate) static SHOP: Connection = hologres_with!(connection {
    endpoint = "e", dbname = "d", username = "u", password = "hunter2",
    retry-count = 3,
    unlisted new.key = "1",
});

#[test]
fn own_options_win_wherever_they_stand() {
    let (name, retries) = ("t", 9_u8);
    let own = SinkBuilder::new().tablename(name).retry_count(9);
    for clause in [
        hologres_with!(sink { ..SHOP, tablename = "t", retry-count = 9 }),
        hologres_with!(sink { tablename = "t", retry_count = 9, ..SHOP }),
        hologres_with!(sink { TABLENAME = {name}, ..&SHOP, retry_count = {retries} }),
        try_hologres_with!(sink { tablename = {name}, ..SHOP, retry-count = 9 }).unwrap(),
        own.defaults(&SHOP).build().unwrap(),
        SinkBuilder::new().defaults(&SHOP).tablename(name).retry_count(9).build().unwrap(),
    ] {
        assert_eq!(
            clause.to_sql(),
            "WITH ('connector' = 'hologres', 'endpoint' = 'e', 'dbname' = 'd', 'username' = 'u', \
             'password' = 'hunter2', 'new.key' = '1', 'tablename' = 't', 'retry-count' = '9')"
        );
    }
}

#[test]
fn an_option_can_be_unset() {
    let builder = SinkBuilder::new().unset(keys::RETRY_COUNT).defaults(&SHOP).unset("new.key");
    for clause in [
        hologres_with!(sink { unset retry_count, ..SHOP, tablename = "t", unset unlisted new.key }),
        try_hologres_with!(sink { ..SHOP, tablename = "t", unset retry_count, unset unlisted new.key })
            .unwrap(),
        builder.clone().tablename("t").build().unwrap(),
    ] {
        let keys = Vec::from_iter(clause.iter().map(|(key, _)| key));
        assert_eq!(keys, ["connector", "endpoint", "dbname", "username", "password", "tablename"]);
    }
    let again = builder.tablename("t").retry_count(1);
    assert_eq!(again.clone().build().unwrap().get("retry-count"), Some("1"));
    assert_eq!(rules(&again.unset("password").build().unwrap_err()), ["missing-option"]);
}

#[test]
fn none_leaves_the_shared_value() {
    let clause = try_hologres_with!(hint { ..SHOP, retry-count = {None::<u8>} });
    assert_eq!(clause.unwrap().get("retry-count"), Some("3"));
}

#[test]
fn a_connection_comes_from_run_time_values_and_from_another() {
    let (password, shop) = (String::from("other"), Arc::new(SHOP.clone()));
    let other = hologres_with!(connection { ..{shop}, password = {password} });
    assert_eq!(try_hologres_with!(connection { ..shop, password = {password} }).unwrap(), other);
    assert_eq!(ConnectionBuilder::new().defaults(&shop).password(password).build().unwrap(), other);
    let catalog = hologres_with!(catalog { ..other });
    assert_eq!((catalog.get("type"), catalog.get("password")), (Some("hologres"), Some("other")));
    assert!(!format!("{shop:?}").contains("hunter2"));
}

#[test]
fn a_connection_has_the_account_and_nothing_of_one_table() {
    let builder = ConnectionBuilder::new().endpoint("e").dbname("d").username("u");
    let error = builder.pairs([("tablename", "t"), ("sink.write-mode", "x")]).build().unwrap_err();
    assert_eq!(rules(&error), ["wrong-statement", "wrong-statement", "missing-option"]);
}

#[test]
fn any_clause_serves_as_defaults_and_stays_unlisted() {
    const TUNING: WithClause =
        hologres_with!(hint { retry-count = 5, unlisted sink.write-mode = "NEWER" });
    let catalog = CatalogBuilder::new().defaults(&SHOP).build().unwrap();
    let table = SinkBuilder::new().defaults(&catalog).defaults(&TUNING).tablename("t");
    let table = SinkBuilder::new().defaults(&table.build().unwrap()).build().unwrap();
    let values = ["type", "retry-count", "sink.write-mode", "new.key"].map(|key| table.get(key));
    assert_eq!(values, [None, Some("5"), Some("NEWER"), Some("1")]);

    let copy = hologres_with!(hint sink { sink.write-mode = COPY_STREAM });
    let error = SourceBuilder::new().defaults(&copy).build_hint().unwrap_err();
    assert_eq!(rules(&error), ["wrong-role"]);
}
