//! Finds options and rules by what people type: names with slips in them, plain words, pasted SQL.
//!
//! The site's `match.js` searches the same way, and `search/queries.json` holds the two together.

mod entry;
mod text;

use std::cmp::Reverse;

use hologres_core::{Catalog, Language, Reference};

use self::entry::{EXACT, Entry};
pub use self::entry::{title, topics, words};
use self::text::{is_han, nearest, pasted_keys, squash, tokens};

/// The rest of a query of words is left out.
const LONGEST_QUERY: usize = 200;

/// What a search found, the best match first.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// Options, and the old keys that no single option replaces.
    pub keys: Vec<&'static str>,
    /// Rules, which are found by their names alone.
    pub rules: Vec<&'static str>,
}

/// Searches in one language, and with the words of all where that leaves part of the query unmatched.
pub fn search(
    catalog: &Catalog,
    reference: &Reference,
    language: &Language,
    rule_names: &[&'static str],
    query: &str,
) -> Found {
    let own = entry::all(catalog, language, &[]);
    let pasted = pasted_keys(query);
    if !pasted.is_empty() {
        let mut keys = Vec::new();
        for entry in pasted.iter().flat_map(|key| named(&own, &squash(key))) {
            if !keys.contains(&entry.key) {
                keys.push(entry.key);
            }
        }
        return Found { keys, rules: Vec::new() };
    }

    let query: String = query.chars().take(LONGEST_QUERY).collect();
    let rules = rules_named(rule_names, &squash(&query));
    let ignored = tokens(language.string("search.ignored").unwrap_or_default());
    let mut ranking = rank(&own, &query, &ignored);
    if !ranking.is_whole && rules.is_empty() {
        ranking = rank(&entry::all(catalog, language, reference.languages), &query, &ignored);
    }
    Found { keys: ranking.keys, rules }
}

#[derive(Default)]
struct Ranking {
    keys: Vec<&'static str>,
    /// Whether an entry matches all of the query.
    is_whole: bool,
}

/// The entries that match all of the query, and then those whose labels match most of it.
fn rank(entries: &[Entry], query: &str, ignored: &[String]) -> Ranking {
    let terms = terms(entries, query, ignored);
    if terms.is_empty() {
        return Ranking::default();
    }
    let phrases = [squash(query), terms.concat()];
    let bonus = |entry: &Entry| phrases.iter().map(|it| entry.bonus(it)).max().unwrap_or(0);
    let is_exact = entries.iter().any(|entry| bonus(entry) >= EXACT);
    let misspelt = if is_exact { Vec::new() } else { named(entries, &phrases[0]) };
    let bonus = |entry: &Entry| match misspelt.iter().any(|it| it.key == entry.key) {
        true => EXACT,
        false => bonus(entry),
    };

    let is_whole = |it: &Entry| bonus(it) >= EXACT || terms.iter().all(|term| it.weight(term) > 0);
    let count = |entry: &Entry| match bonus(entry) >= EXACT {
        true => terms.len(),
        false => terms.iter().filter(|term| entry.is_labelled(term)).count(),
    };
    let most = entries.iter().map(count).max().unwrap_or(0).max(terms.len().div_ceil(2));
    let mut found: Vec<_> = entries.iter().filter(|it| is_whole(it) || count(it) == most).collect();
    found.sort_by_cached_key(|entry| {
        let weight: usize = terms.iter().map(|term| entry.weight(term)).sum();
        Reverse((is_whole(entry), bonus(entry).max(EXACT - 1), bonus(entry) + weight))
    });
    let is_whole = found.first().is_some_and(|entry| is_whole(entry));
    Ranking { keys: found.iter().map(|entry| entry.key).collect(), is_whole }
}

/// The entries with this name, or else with the name that it is a slip for.
fn named<'a>(entries: &'a [Entry], name: &str) -> Vec<&'a Entry> {
    let with = |name: &str| entries.iter().filter(|entry| entry.has_name(name)).collect::<Vec<_>>();
    match with(name) {
        none if none.is_empty() => {
            nearest(name, entries.iter().flat_map(|entry| &entry.names)).map_or(none, with)
        }
        exact => exact,
    }
}

fn rules_named(names: &[&'static str], name: &str) -> Vec<&'static str> {
    let squashed: Vec<_> = names.iter().map(|it| squash(it)).collect();
    let best = nearest(name, squashed.iter());
    let mut found: Vec<_> = (names.iter().zip(&squashed))
        .filter(|(_, it)| best == Some(it) || (name.len() > 3 && it.contains(name)))
        .collect();
    found.sort_by_key(|(_, it)| best != Some(it));
    found.into_iter().map(|(name, _)| *name).collect()
}

/// The query's words. One that no entry has is corrected, or split into words that some entry has.
fn terms(entries: &[Entry], query: &str, ignored: &[String]) -> Vec<String> {
    let vocabulary: Vec<_> = entries.iter().flat_map(Entry::vocabulary).collect();
    let mut terms = Vec::new();
    for token in tokens(query) {
        let is_known = |entry: &Entry| match token.is_ascii() {
            true => entry.weight(&token) > 0,
            // Prose may hold a run of Chinese by chance, which then says less than its words do.
            false => entry.is_labelled(&token),
        };
        if ignored.contains(&token) || entries.iter().any(is_known) {
            terms.push(token);
        } else if let Some(meant) = nearest(&token, vocabulary.iter()).filter(|_| token.is_ascii())
        {
            terms.push(meant.to_owned());
        } else {
            let pieces = pieces(entries, &vocabulary, &token);
            terms.extend(if pieces.is_empty() { vec![token] } else { pieces });
        }
    }
    if !terms.iter().all(|term| ignored.contains(term)) {
        terms.retain(|term| !ignored.contains(term));
    }
    terms
}

/// The known words in text without spaces. Most words in Han characters have two of them.
fn pieces(entries: &[Entry], vocabulary: &[String], token: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut rest = token;
    while let Some(first) = rest.chars().next() {
        let piece = if is_han(first) {
            let pair: String = rest.chars().take(2).collect();
            let is_pair = pair.len() > first.len_utf8();
            Some(pair).filter(|it| is_pair && entries.iter().any(|entry| entry.is_labelled(it)))
        } else {
            let shortest = if first.is_ascii() { 4 } else { 3 };
            let fits = |word: &&String| word.chars().count() >= shortest && rest.starts_with(*word);
            vocabulary.iter().filter(fits).max_by_key(|word| word.len()).cloned()
        };
        rest = &rest[piece.as_ref().map_or(first.len_utf8(), String::len)..];
        pieces.extend(piece);
    }
    pieces
}

#[cfg(test)]
mod tests {
    use hologres_catalog::{CATALOG, REFERENCE};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::*;

    fn find(language: &str, query: &str) -> Found {
        let rules: Vec<_> = CATALOG.rules.iter().map(|rule| rule.name).collect();
        search(&CATALOG, &REFERENCE, REFERENCE.language(language).unwrap(), &rules, query)
    }

    #[test]
    fn finds_what_the_site_finds() {
        let cases: Vec<Value> = serde_json::from_str(include_str!("search/queries.json")).unwrap();
        let mut wrong = Vec::new();
        for case in cases {
            let list = |name: &str| -> Vec<_> {
                case[name].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
            };
            let found = find(case["in"].as_str().unwrap(), case["query"].as_str().unwrap());
            let is_right = found.keys.starts_with(&list("first"))
                && list("among").iter().all(|key| found.keys.contains(key))
                && found.rules.starts_with(&list("rules"))
                && case["most"].as_u64().is_none_or(|most| found.keys.len() as u64 <= most);
            if !is_right {
                wrong.push(format!("{case}\n    {found:?}"));
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_finds_each_key_once(query in "(cache|sink|'|\"|=|,| |\\.|超时|主|キー|é|\\PC){0,12}") {
            let keys = find("ja", &query).keys;
            prop_assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
        }
    }
}
