//! Holds the two macros, the builders and configuration files to the same answers.

use hologres_catalog::builders::{ConnectionBuilder, SinkBuilder};
use hologres_core::{Error, WithClause};
use serde_json::{Map, Value, json};

use super::{Mode, expansion};

type Pairs = &'static [(&'static str, &'static str)];

/// The settings and options of a hint for a sink, and the options that come out or a part of the
/// only error.
const CASES: &[(Pairs, Pairs, Result<Pairs, &str>)] = &[
    (&[("vvr", "11.3"), ("hologres", "V3.2")], &[], Ok(&[])),
    (&[("vvr", "8.0.11")], &[("sink.write-mode", "INSERT")], Err("from VVR 11 on")),
    (&[("vvr", "3.2")], &[], Err("from VVR 11 on")),
    (&[("hologres", "11.3")], &[], Err("this is a version of VVR")),
    (&[("vvr", "11.1")], &[("sink.write-mode", "COPY_BULK_LOAD_ON_CONFLICT")], Err("VVR 11.3")),
    (&[("allow", "copy-format-without-cpy")], &[], Err("did you mean `copy-format-without-copy`")),
    (&[("allow", "out-of-range")], &[], Err("only warnings can be allowed")),
    (
        &[("allow", "copy_format_without_copy")],
        &[("sink.copy.format", "TEXT")],
        Ok(&[("sink.copy.format", "text")]),
    ),
    (
        &[("primary_key", "false")],
        &[("sink.delete-strategy", "DELETE_ROW_ON_PK")],
        Err("primary key"),
    ),
    (&[], &[("password", "${secret_values.key")], Err("never closes it")),
    (&[], &[("password", "${a}${b")], Err("never closes it")),
    (&[], &[("retry-count", "${n}")], Ok(&[("retry-count", "${n}")])),
    (&[], &[("sink.write_mode", "copy_stream")], Ok(&[("sink.write-mode", "COPY_STREAM")])),
    (&[], &[("RETRY_COUNT", "+02")], Ok(&[("retry-count", "2")])),
    (
        &[],
        &[("connection.ssl.mode", "verify_ca"), ("connection.ssl.root_cert.location", "a_b")],
        Ok(&[("connection.ssl.mode", "verify-ca"), ("connection.ssl.root-cert.location", "a_b")]),
    ),
    (&[], &[("table_property.a_b", "c_d")], Ok(&[("table_property.a_b", "c_d")])),
    (&[], &[("retry-count", "1"), ("retry_count", "2")], Err("is set twice")),
    (&[], &[("sink.ignore_delete", "true")], Err("open-source connector")),
    (&[], &[("jdbcWriteBatchSize", "1")], Err("VVR 8")),
    (&[], &[("source.binlog", "false")], Err("is for source tables")),
    (&[("unset", "retry_count")], &[], Ok(&[])),
    (&[("unset", "retry-cuont")], &[], Err("did you mean `retry-count`")),
];

fn through_macro(settings: Pairs, options: Pairs, mode: Mode) -> String {
    let (mut header, mut body) = (String::new(), String::new());
    for &(name, value) in settings {
        match name {
            "allow" => header += &format!("allow({value}),"),
            "unset" => body += &format!("unset {value},"),
            _ => header += &format!("{name} = {value:?},"),
        }
    }
    body.extend(options.iter().map(|(key, value)| format!("{key} = {value:?},")));
    expansion(&format!("hint sink({header}) {{ {body} }}"), mode)
}

fn through_builder(settings: Pairs, options: Pairs) -> Result<WithClause, Error> {
    let mut builder = SinkBuilder::new().pairs(options.iter().copied());
    for &(name, value) in settings {
        builder = match name {
            "vvr" => builder.vvr(value.parse().unwrap()),
            "hologres" => builder.hologres(value.parse().unwrap()),
            "primary_key" => builder.primary_key(value.parse().unwrap()),
            "allow" => builder.allow(value),
            _ => builder.unset(value),
        };
    }
    builder.build_hint()
}

fn through_config(settings: Pairs, options: Pairs) -> Result<WithClause, Error> {
    let pairs = settings.iter().chain(options);
    let map: Map<_, _> = pairs.map(|&(key, value)| (key.to_owned(), json!(value))).collect();
    serde_json::from_value::<SinkBuilder>(Value::Object(map)).unwrap().build_hint()
}

#[test]
fn every_way_in_gives_the_same_answer() {
    for &(settings, options, expected) in CASES {
        let case = format!("{settings:?} {options:?}");
        for result in [through_builder(settings, options), through_config(settings, options)] {
            match (result, expected) {
                (Ok(clause), Ok(pairs)) => {
                    assert_eq!(Vec::from_iter(&clause), pairs, "{case}");
                    assert_eq!(clause.warnings(), [], "{case}");
                    assert!(options.iter().all(|(key, _)| clause.get(key).is_some()), "{case}");
                }
                (Err(error), Err(part)) => {
                    assert_eq!(error.findings().len(), 1, "{case}: {error}");
                    assert!(error.to_string().contains(part), "{case}: {error}");
                }
                (result, _) => panic!("{case}: {result:?}"),
            }
        }
        for mode in [Mode::Infallible, Mode::Fallible] {
            let code = through_macro(settings, options, mode);
            let messages = code.matches("compile_error").chain(code.matches("deprecated")).count();
            assert_eq!(messages, usize::from(expected.is_err()), "{case}: {code}");
            match expected {
                Err(part) => assert!(code.contains(part), "{case}: {code}"),
                Ok(pairs) if mode == Mode::Infallible => {
                    let words = pairs.iter().map(|(key, value)| format!("|{key}|{value}"));
                    let words = format!("u8 , {:?}", String::from_iter(words));
                    assert!(code.contains(&words), "{case}: {code}");
                }
                Ok(_) => {}
            }
        }
    }
}

/// The macro sees only the type of a connection, so it must refuse whatever any one could break.
#[test]
fn no_connection_makes_an_accepted_call_invalid() {
    const MODE: &str = "connection.ssl.mode";
    const CERTIFICATE: &str = "connection.ssl.root-cert.location";
    const FIXED: &str = "connection.fixed.enabled";
    let account = ConnectionBuilder::new().endpoint("e").dbname("d").username("u").password("p");
    let extras: [Pairs; 3] = [&[], &[(MODE, "verify-ca"), (CERTIFICATE, "c")], &[(FIXED, "true")]];
    let connections = extras.map(|it| account.clone().pairs(it.iter().copied()).build().unwrap());

    // For each option: nothing, `unset`, or a value.
    let choices = |values: [&'static str; 2]| {
        [None, Some(None)].into_iter().chain(values.map(|it| Some(Some(it))))
    };
    let mut accepted = 0;
    for version in ["2.0", "3.2"] {
        for mode in choices(["require", "verify-full"]) {
            for certificate in choices(["", "c"]) {
                for fixed in choices(["true", "false"]) {
                    let mut body = String::new();
                    let mut builder = SinkBuilder::new().tablename("t");
                    builder = builder.hologres(version.parse().unwrap());
                    for (key, choice) in [(MODE, mode), (CERTIFICATE, certificate), (FIXED, fixed)]
                    {
                        let Some(value) = choice else { continue };
                        body +=
                            &value.map_or(format!("unset {key},"), |it| format!("{key} = {it:?},"));
                        builder = builder.unset(key).pairs(value.map(|value| (key, value)));
                    }
                    let call = format!(
                        "sink(hologres = {version:?}) {{ ..c, tablename = \"t\", {body} }}"
                    );
                    let is_accepted = !expansion(&call, Mode::Infallible).contains("compile_error");
                    let is_safe =
                        connections.iter().all(|it| builder.clone().defaults(it).build().is_ok());
                    assert_eq!(is_accepted, is_safe, "{call}");
                    accepted += usize::from(is_accepted);
                }
            }
        }
    }
    assert!(accepted > 30, "{accepted}");
}
