//! What is reported, what is left out, and what is offered instead.

use hologres_catalog::CATALOG;
use hologres_core::Role::{Lookup, Sink, Source};
use hologres_core::{
    Catalog, Entry, ListKind, Origin, Replacement, Retirement, Severity, Target, Version, diagnose,
};

use crate::{help, judge, on, pairs, rules, table, whole};

#[test]
fn a_warning_hides_no_error() {
    let twice = "sink.write-mode=COPY_BULK_LOAD sink.copy.format=text sink.copy.format=binary";
    assert_eq!(rules(&table(Sink), twice), ["duplicate-option", "binary-bulk-load"]);
    assert_eq!(
        rules(&on("11.1", Sink), "lookup.filter-push-down.enabled=true"),
        ["wrong-role", "lookup-push-down-version"]
    );
}

#[test]
fn one_mistake_gives_one_finding() {
    assert_eq!(rules(&table(Sink), "cacheTTLMs=5"), ["wrong-role"]);
    assert_eq!(rules(&table(Sink), "retry-count=${n"), ["unclosed-variable"]);
    assert_eq!(
        rules(&table(Sink), "sink.write-mod=COPY_STREAM sink.copy.format=text"),
        ["unknown-key"]
    );
}

#[test]
fn what_is_allowed_hides_nothing() {
    let found = |text, allowed: &str| -> Vec<_> {
        let entries = pairs(text);
        let found = diagnose(&CATALOG, &table(Sink), &entries, &|rule, _| rule == allowed);
        found.into_iter().map(|it| (it.rule, it.key)).collect()
    };
    let slip = "connector=hologres dbname=d tablename=t username=u password=p endpoints=e";
    assert_eq!(found(slip, ""), [("unknown-key", "endpoints".into())]);
    assert_eq!(found(slip, "unknown-key"), [("missing-option", "endpoint".into())]);
    let astray = format!("{} cacheSize=5", crate::CONNECTION);
    assert_eq!(found(&astray, "wrong-role"), [("cache-option-without-lru", "cacheSize".into())]);
}

#[test]
fn a_default_is_reported_where_it_promises_what_will_not_happen() {
    let copy = "sink.write-mode=COPY_STREAM sink.insert.batch-size=512";
    assert!(rules(&table(Sink), copy).is_empty());
    let deletes = "sink.write-mode=COPY_STREAM sink.delete-strategy=CHANGELOG_STANDARD";
    assert_eq!(rules(&table(Sink), deletes), ["delete-with-copy-stream"]);
    let snapshot = "source.binlog.startup-mode=INITIAL startTime=${time}";
    assert_eq!(rules(&table(Source), snapshot), ["start-time-overrides-mode"]);
}

#[test]
fn values_have_their_forms() {
    for (text, expected) in [
        ("scan.watermark.idle-timeout=soon", &["invalid-value"][..]),
        ("scan.watermark.idle-timeout=5min", &[]),
        (
            "source.binlog.partition-binlog-mode=STATIC source.binlog.partition-values-to-read=",
            &["empty-value"],
        ),
        ("source.binlog.read-mode=HOLOHUB | username=BASIC$${user}", &["holohub-login"]),
        ("source.binlog.read-mode=HOLOHUB | username=${user}", &[]),
    ] {
        assert_eq!(rules(&table(Source), text), expected, "{text}");
    }
    assert!(rules(&table(Lookup), "source.scan.fetch-size=9").is_empty());
}

#[test]
fn a_catalog_is_judged_as_one() {
    let found = |text: &str| -> Vec<_> {
        let text = format!("type=hologres dbname=d username=u password=p endpoint=e:80 {text}");
        let target = Target { kind: ListKind::Catalog, roles: Default::default(), ..table(Sink) };
        judge(&target, &pairs(&text)).iter().map(|it| it.rule).collect()
    };
    assert!(
        found("source.binlog=false catalog.table.metadata-columns=db_name;hg_shard_id").is_empty()
    );
    assert!(found("ignore-non-persisted-options=false table_property.orientation=row").is_empty());
    assert_eq!(
        found("ignore-non-persisted-options=false source.binlog=false"),
        ["wrong-statement"]
    );
    assert_eq!(found("catalog.table.metadata-columns=db_name,table_name"), ["invalid-value"]);
}

#[test]
fn help_names_the_values_that_work() {
    let text = "sink.write-mode=COPY_BULK_LOAD sink.copy.format=binary";
    assert_eq!(
        help(&table(Sink), text),
        "a bulk load sends its rows as text only; write `text` instead, \
         or set `sink.write-mode` to `INSERT`"
    );
    let with_key = |vvr| Target { primary_key: Some(true), ..on(vvr, Sink) };
    assert!(help(&with_key("11.3"), "sink.write-mode=COPY_BULK_LOAD").contains("ON_CONFLICT"));
    assert!(!help(&with_key("11.2"), "sink.write-mode=COPY_BULK_LOAD").contains("ON_CONFLICT"));
    let no_scan = "startTime=${t} source.scan.filter-push-down.enabled=true";
    assert!(help(&table(Source), no_scan).contains("or remove `startTime`"));
}

/// Each key with a letter dropped or in another case, under many values and beside many others.
#[test]
fn a_replacement_mends_its_entry_and_makes_no_duplicate() {
    let options = CATALOG.options.iter().map(|it| it.key);
    let keys = options
        .chain(CATALOG.legacy.iter().map(|it| it.key))
        .chain(CATALOG.twins.iter().map(|it| it.key));
    let mut applied = 0;
    for key in keys {
        let (slip, upper) = (&key[..key.len() - 1], key.to_uppercase());
        for target in [table(Sink), on("8", Source), on("11.5", Sink), on("11.5", Lookup)] {
            for value in ["false", "ture", "7", "insertorupdate"] {
                for written in [&[slip][..], &[key], &[&upper], &[key, slip], &[slip, slip]] {
                    let mut entries = whole("");
                    entries.extend(written.iter().map(|key| Entry::new(key, value)));
                    applied += apply_each(&target, &entries);
                }
            }
        }
    }
    assert!(applied > 1000, "{applied}");
}

fn apply_each(target: &Target, entries: &[Entry<'_>]) -> usize {
    let before = judge(target, entries);
    let count = |found: &[hologres_core::Diagnosis], rules: &[&str]| {
        found.iter().filter(|it| rules.contains(&it.rule)).count()
    };
    let replacements = before.iter().filter_map(|it| Some((it, it.at.entry()?, it.replacement?)));
    let applied = replacements.inspect(|&(found, index, Replacement { key, value })| {
        let mut mended = entries.to_vec();
        mended[index].key = key.unwrap_or(mended[index].key);
        mended[index].value = value.map_or(mended[index].value, hologres_core::Given::Text);
        let after = judge(target, &mended);
        assert!(after.iter().all(|it| (it.rule, it.at) != (found.rule, found.at)), "{found:?}");
        for rules in [&["duplicate-option"][..], &["invalid-value", "out-of-range"]] {
            assert!(count(&after, rules) <= count(&before, rules), "{found:?} gives {after:?}");
        }
    });
    applied.count()
}

#[test]
fn a_retired_option_or_value_names_its_successor() {
    const GONE: Retirement = Retirement {
        name: "gone",
        key: "async",
        value: None,
        vvr: Version::new(11, 7, 0),
        successor: Some("lookup.async"),
        why: "one switch is enough",
        sources: &[],
    };
    const RETIRED: &[Retirement] = &[
        GONE,
        Retirement { key: "cache", value: Some("LRU"), successor: Some("None"), ..GONE },
        Retirement { key: "no-longer-listed", successor: None, ..GONE },
    ];
    let catalog = Catalog { retired: RETIRED, ..CATALOG };
    let entries = whole("async=true cacheTTLMs=1 cache=lru no-longer-listed=1");
    let found = |target| diagnose(&catalog, &target, &entries, &|_, _| false);
    let severities = |target| found(target).iter().map(|it| it.severity).collect::<Vec<_>>();

    assert_eq!(severities(on("11.6", Lookup)), []);
    assert_eq!(severities(on("11.7", Lookup)), [Severity::Error; 3]);
    assert_eq!(severities(table(Lookup)), [Severity::Warning; 3]);
    assert_eq!(severities(Target { origin: Origin::Rust, ..table(Lookup) }), [Severity::Error; 3]);
    let findings: Vec<_> = found(table(Lookup)).into_iter().map(|it| it.into_finding()).collect();
    let said: Vec<_> = findings.iter().map(|it| (&*it.message, it.replacement)).collect();
    assert_eq!(
        said,
        [
            ("`async` was replaced by `lookup.async` in VVR 11.7", Some("lookup.async")),
            ("`cache = LRU` was replaced by `cache = None` in VVR 11.7", Some("None")),
            ("`no-longer-listed` was removed in VVR 11.7", None),
        ]
    );
}
