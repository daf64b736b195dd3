//! Runs the macros on text. How rustc shows their messages is pinned in `hologres-with`.

mod equals;

use hologres_catalog::builders::{LookupBuilder, SinkBuilder, SourceBuilder};
use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Case, Error, Role, WithClause};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn expansion(input: &str, mode: Mode) -> String {
    let tokens = format!("krate {input}").parse().unwrap();
    run(tokens, &|krate, input| expand::clause(krate, input, mode)).to_string()
}

/// The rule names in the messages of an expansion, in order.
fn rules_in(expansion: &str) -> Vec<&'static str> {
    let names = CATALOG.rule_names();
    let tags = expansion.split(" [").filter_map(|rest| Some(rest.split_once(']')?.0));
    tags.filter_map(|tag| Some(names.iter().find(|(name, _)| *name == tag)?.0)).collect()
}

fn through_macro(case: &Case, mode: Mode) -> Vec<&'static str> {
    let roles: Vec<_> = case.roles.iter().map(|role| role.name()).collect();
    let settings = [
        case.vvr.map(|version| format!("vvr = \"{version}\",")),
        case.hologres.map(|version| format!("hologres = \"{version}\",")),
        case.primary_key.map(|declared| format!("primary_key = {declared},")),
    ];
    let settings: String = settings.into_iter().flatten().collect();
    let pairs = case.base.iter().chain(case.options);
    let options: String = pairs.map(|(key, value)| format!("{key} = {value:?},")).collect();
    let expansion = expansion(&format!("{}({settings}) {{ {options} }}", roles.join("+")), mode);
    let rules = rules_in(&expansion);
    assert_eq!(
        expansion.matches("compile_error").count() + expansion.matches("deprecated").count(),
        rules.len()
    );
    rules
}

fn through_builder(case: &Case) -> Vec<&'static str> {
    macro_rules! build {
        ($builder:ty) => {{
            let mut builder =
                <$builder>::new().pairs(case.base.iter().chain(case.options).copied());
            for &role in case.roles {
                builder = builder.also(role);
            }
            if let Some(version) = case.vvr {
                builder = builder.vvr(version);
            }
            if let Some(version) = case.hologres {
                builder = builder.hologres(version);
            }
            if let Some(declared) = case.primary_key {
                builder = builder.primary_key(declared);
            }
            builder.build()
        }};
    }
    let result = match case.roles[0] {
        Role::Source => build!(SourceBuilder),
        Role::Sink => build!(SinkBuilder),
        Role::Lookup => build!(LookupBuilder),
    };
    let findings = result.as_ref().map_or_else(Error::findings, WithClause::warnings);
    findings.iter().map(|finding| finding.rule).collect()
}

#[test]
fn every_rule_gives_its_name_through_both_macros_and_the_builder() {
    for (rule, _) in CATALOG.rule_names() {
        let example = REFERENCE.examples.iter().find(|example| example.rule == rule).expect(rule);
        for (case, expected) in [(&example.bad, &[rule][..]), (&example.good, &[])] {
            assert_eq!(through_macro(case, Mode::Infallible), expected, "{rule}");
            assert_eq!(through_macro(case, Mode::Fallible), expected, "{rule}");
            assert_eq!(through_builder(case), expected, "{rule}");
        }
    }
}

#[test]
fn every_key_and_value_is_read_in_every_spelling() {
    for option in CATALOG.options.iter().filter(|it| it.has_typed_key() && it.only_in.is_empty()) {
        let mut values: Vec<String> = Vec::new();
        for word in option.words() {
            values.extend([word.to_owned(), word.replace('-', "_"), format!("{word:?}")]);
        }
        values.push("\"${variable}\"".to_owned());
        for key in
            [option.key.to_owned(), option.key.replace('-', "_"), format!("{:?}", option.key)]
        {
            for value in &values {
                let expansion = expansion(&format!("hint {{ {key} = {value} }}"), Mode::Infallible);
                assert!(!expansion.contains("compile_error"), "{expansion}");
                assert!(expansion.contains(&format!("\"|{}|", option.key)), "{expansion}");
            }
        }
    }
}

#[test]
fn one_slip_of_syntax_gives_one_error() {
    let required = r#"dbname = "d", tablename = "t", username = "u", password = "p""#;
    for rest in [
        r#"endpoint "e""#,
        r#"endpoint: "e""#,
        r#"endpoint => "e""#,
        r#"endpoint ="#,
        r#"endpoint"#,
        r#"endpoint = {}"#,
        r#"endpoint = 'e'"#,
        r#"endpoint = e"#,
        r#"endpoint = "e".into()"#,
        r#"endpoint("e")"#,
        r#"endpoint = "e" retry-count = 1"#,
        r#"endpoint = "e"; retry-count = 1"#,
        r#"endpoint = "e",, retry-count = 1"#,
        r#"= "e""#,
        r#"{key} = "e""#,
    ] {
        let expansion = expansion(&format!("sink {{ {required}, {rest} }}"), Mode::Infallible);
        assert_eq!(expansion.matches("compile_error").count(), 1, "{rest}: {expansion}");
    }
}

fn token_soup() -> impl Strategy<Value = String> {
    let words = r##"sink source hint catalog connection unset * / << unlisted allow vvr primary_key dbname cache LRU async r#async self
        _ 表 write-mode table_property source.binlog true 0 1.5 1e3 10s 99999999999999999999999999999999999999999
        "" "11.3" "${x}" "a"b b"a" c"a" 'a' 'a r#"x"# . - = , , = + ; : ! # $ & .."##;
    let words: Vec<_> = words.split_whitespace().map(str::to_owned).collect();
    prop::sample::select(words).prop_recursive(3, 40, 12, |inner| {
        let brackets = prop::sample::select(vec![
            ("", ""),
            ("{", "}"),
            ("(", ")"),
            ("[", "]"),
            ("sink {", "}"),
        ]);
        (brackets, prop::collection::vec(inner, 0..12))
            .prop_map(|((open, close), tokens)| format!("{open} {} {close}", tokens.join(" ")))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_tokens_expand_to_a_value(input in token_soup()) {
        prop_assert!(expansion(&input, Mode::Infallible).contains("__private :: literal"));
        prop_assert!(expansion(&input, Mode::Fallible).contains(". build ()"));
        let paths = run(format!("krate {input}").parse().unwrap(), &editor::paths).to_string();
        prop_assert!(!paths.contains("compile_error"));
    }
}
