//! Where options get their values.

use hologres_catalog::CATALOG;
use hologres_core::Role::{Lookup, Sink, Source};
use hologres_core::{Condition, InEffect, ListKind, Parsed, Setting, Target};

use crate::{on, pairs, table};

const STARTUP: &str = "source.binlog.startup-mode";

fn in_effect<'a>(target: Target, text: &'a str) -> InEffect<'a> {
    InEffect::new(&CATALOG, &target, &pairs(text))
}

#[test]
fn each_value_has_its_origin() {
    let text = "retry-count=1 jdbcWriteBatchSize=9 | RETRY-COUNT=+2 sink.write-mode=copy_stream dbname=${db}";
    let sink = in_effect(on("11.5", Sink), text);
    let number = |number| Some(Parsed::Number(number));
    assert_eq!(sink.value("retry-count"), Setting::Written { entry: 2, value: number(2) });
    assert_eq!(
        sink.value("sink.insert.batch-size"),
        Setting::ByOldKey { entry: 1, value: number(9) }
    );
    assert_eq!(sink.value("sink.copy.format"), Setting::Default("binary"));
    assert_eq!(sink.value("connection.fixed.enabled"), Setting::Automatic);
    assert_eq!(sink.value("sink.parallelism"), Setting::Absent);
    assert_eq!(sink.word("sink.write-mode"), Some("COPY_STREAM"));
    assert_eq!((sink.text("dbname"), sink.parsed("dbname")), (Some("${db}"), None));
}

#[test]
fn what_may_be_set_elsewhere_is_unknown() {
    let mode = |target, text| in_effect(target, text).word("sink.write-mode");
    assert_eq!(mode(Target { kind: ListKind::CatalogTable, ..table(Sink) }, ""), Some("INSERT"));
    assert_eq!(mode(Target { partial: true, ..table(Sink) }, ""), None);
    for text in [
        "${key}=1",
        "sink.write-mod=X",
        "sink.write-mode=INSERT | sink.write-mod=X",
        "sink.write-mode=AUTO",
    ] {
        assert_eq!(mode(table(Sink), text), None, "{text}");
    }
}

#[test]
fn one_option_forces_another() {
    let forced = Setting::Forced { by: "startTime", value: "TIMESTAMP" };
    for text in ["startTime=${t}", "startTime=${t} source.binlog.startup-mode=INITIAL"] {
        assert_eq!(in_effect(table(Source), text).value(STARTUP), forced);
    }
    let is_async = |target, text| in_effect(target, text).word("lookup.async");
    assert_eq!(is_async(table(Lookup), "async=true lookup.async=false"), Some("true"));
    assert_eq!(is_async(table(Lookup), ""), Some("true"));
    assert_eq!(is_async(on("11.5", Lookup), ""), Some("false"));
}

#[test]
fn a_force_out_of_sight_leaves_open_only_what_it_could_change() {
    let hint = Target { partial: true, ..table(Source) };
    let hint = in_effect(hint, "source.binlog.startup-mode=EARLIEST_OFFSET");
    assert_eq!(hint.word(STARTUP), None);
    assert_eq!(hint.holds(&Condition::Is { key: STARTUP, values: &["INITIAL"] }), Some(false));
}
