//! Every rule of the registry: its examples, its words and its message.

use std::collections::HashSet;

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Case, Entry, Examples, Origin, Target, check, registry};

#[test]
fn every_rule_is_shown_by_its_examples() {
    let mut messages = String::new();
    for rule in registry(&CATALOG, &[]) {
        let Some(Examples::Lists(example)) = rule.examples(&REFERENCE) else {
            panic!("`{}` has no example", rule.name);
        };
        let found = |case: &Case| {
            let entries: Vec<_> = case.pairs().map(|(key, value)| Entry::new(key, value)).collect();
            let primary_key = case.primary_key.or(Some(true));
            check(&CATALOG, &Target { primary_key, ..case.target(Origin::Sql) }, &entries)
        };
        assert_eq!(found(&example.good), [], "{}", rule.name);
        let [finding] = &found(&example.bad)[..] else { panic!("{}", rule.name) };
        assert_eq!((finding.rule, finding.severity), (rule.name, rule.severity));
        messages += &format!("{finding}\n");
    }
    snapbox::assert_data_eq!(messages, snapbox::file!["messages.txt"].raw());
}

#[test]
fn every_rule_has_a_sentence_and_a_reason_in_every_language() {
    for rule in registry(&CATALOG, &[]) {
        assert!(!rule.sources.is_empty(), "{}", rule.name);
        for message in [&rule.sentence, rule.reason.as_ref().expect(rule.name)] {
            let texts: HashSet<_> =
                REFERENCE.languages.iter().map(|it| message.render(it)).collect();
            assert_eq!(texts.len(), REFERENCE.languages.len(), "{texts:?}");
            assert!(texts.iter().all(|text| !text.replace("${", "").contains('{')), "{texts:?}");
        }
    }
}

#[test]
fn no_english_sentence_has_a_double_negative() {
    for rule in registry(&CATALOG, &[]) {
        let sentence = rule.sentence.to_string();
        let condition = sentence.split_once(" unless ").map_or("", |(_, condition)| condition);
        assert!(!condition.contains(" not ") && !condition.contains(" no "), "{sentence}");
    }
}
