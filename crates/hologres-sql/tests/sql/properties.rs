//! Properties that hold for any text at all.

use hologres_catalog::CATALOG;
use hologres_sql::Locator;
use hologres_sql::syntax::{Lexer, parse};
use proptest::prelude::*;

use crate::{file, findings, seeded};

/// Pieces of SQL, whole and broken, with `|` between them.
const PIECES: &str = "CREATE TABLE t |CREATE TEMPORARY VIEW v AS |CREATE CATALOG c |ALTER TABLE t \
    |CREATE DATABASE c.d |AS DATABASE |DROP TABLE t|USE CATALOG c|INSERT INTO t |SELECT * FROM t \
    |JOIN v |FOR SYSTEM_TIME AS OF |WITH (|WITH |SET (|RESET (|LIKE t |(EXCLUDING ALL)|AS |TABLE \
    |/*+ OPTIONS(|/* +OPTIONS(|*/|/*|/***/|--|//|'connector' = 'hologres'|'type' = 'hologres'\
    |'password' = |'binlog' = 'true'|'k'|'|''|\"|`|U&'\\00|N|UESCAPE|${x}|${|$|(|)|[|]|,|;|.|=| |\n|\r\
    |UNION |VALUES |DROP VIEW v|ALTER VIEW v AS |SET a=|ADD (|RENAME |<|ROW|ON |，|‘|’|（|）|\u{a0}|\u{feff}|表|😀|-- hologres-with: allow(";

fn texts() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('|').collect::<Vec<_>>());
    let sql = prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat());
    prop_oneof![9 => sql, 1 => any::<String>()]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn tokens_cover_the_text_exactly(text in texts()) {
        let mut end = 0;
        for token in Lexer::new(&text) {
            prop_assert_eq!(token.span.start, end);
            end = token.span.end;
            prop_assert!(end > token.span.start && text.is_char_boundary(end));
        }
        prop_assert_eq!(end, text.len());
    }

    #[test]
    fn lists_come_in_order_and_hold_their_entries(text in texts()) {
        let mut end = 0;
        for list in parse(&text).lists.iter().filter(|list| list.options.open.start < list.options.open.end) {
            prop_assert!(end <= list.options.open.start);
            end = list.options.open.end;
            for entry in &list.options.entries {
                prop_assert!(end <= entry.key.span.start && entry.key.span.end <= entry.value.span.start);
                end = entry.comma.unwrap_or(entry.value.span).end;
            }
            prop_assert!(end <= list.options.close.start);
            end = list.options.close.end;
        }
    }

    #[test]
    fn every_finding_can_be_shown(text in texts()) {
        let file = file(&text);
        let locator = Locator::new(&CATALOG, &file);
        for found in findings(&file).iter().filter(|found| !found.is_outside_sql) {
            let edits = found.fix.as_ref().map_or(&[][..], |fix| &fix.edits);
            let excerpt = locator.excerpt(found.place.span, edits);
            prop_assert!(excerpt.text.get(excerpt.marked).is_some());
            prop_assert!(!excerpt.text.contains(['\n', '\r']));
        }
    }

    #[test]
    fn any_value_is_read_back(value in any::<String>(), second_line in "[a-z'\n]{0,6}") {
        let value = value + &second_line;
        let text = format!("CREATE TABLE t WITH ('k' = '{}')", value.replace('\'', "''"));
        prop_assert_eq!(&parse(&text).lists[0].options.entries[0].value.text, &value);
    }
}
