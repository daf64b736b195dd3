//! Judges each language's folder against the catalog and English, and fills its gaps.

use hologres_core::{Author, Catalog, Language, OptionSpec, Prose, ValueType};

use super::english::English;
use super::folder::{self, Folder};
use super::freshness::{self, State};
use super::leak::leak;
use super::prose::Section;
use super::strings::Strings;
use super::{lookup, sentences};
use crate::edition::{MEANING_TO_FILL_IN, SUMMARY_TO_FILL_IN};
use crate::report::{Location, Report};

pub(super) fn build(
    folders: &[Folder],
    english: &English<'_>,
    catalog: &Catalog,
    report: &mut Report,
) -> &'static [Language] {
    // Otherwise English lacks strings only because their file could not be read.
    let is_english_read = english.folder.strings.is_some();
    if is_english_read {
        let file = english.folder.file(folder::STRINGS);
        sentences::check_patterns(&english.strings, &file, report);
        if english.get("language.name").is_none() {
            report.error(&file, "the file lacks even `language.name`; restore it from git");
        }
    }
    let mut languages: Vec<Language> = Vec::new();
    for folder in folders {
        let mut strings = english.strings.clone();
        if folder.code != folder::ENGLISH && is_english_read {
            strings = translations(folder, english, report).or(&strings);
            freshness::check(folder, english, report);
        }
        let pairs = strings.iter().map(|(id, it)| (leak(id), leak(&it.text)));
        let rules = catalog.rules.iter().map(|rule| sentences::render(rule, &strings));
        languages.push(Language {
            code: leak(&folder.code),
            author: folder.prose.author,
            strings: pairs.collect::<Vec<_>>().leak(),
            options: all_prose(folder, languages.first(), catalog, report),
            rules: rules.collect::<Vec<_>>().leak(),
        });
    }
    languages.leak()
}

/// For when there is no catalog to judge the prose against.
pub(super) fn report_unknown_keys(
    folders: &[Folder],
    is_known: impl Fn(&str) -> bool,
    report: &mut Report,
) {
    for section in folders.iter().flat_map(|it| &it.prose.sections).filter(|it| !is_known(&it.key))
    {
        lookup::position(&[], &section.key, &section.at, report);
    }
}

/// The strings of `folder` that can stand in for their English.
fn translations(folder: &Folder, english: &English<'_>, report: &mut Report) -> Strings {
    let facts_are_whole = report.stop_on_errors().is_ok();
    let mut usable = Strings::default();
    for (id, text) in folder.strings.iter().flat_map(Strings::iter) {
        let Some(original) = english.get(id) else {
            if facts_are_whole {
                report.warning(&text.at, format!("English has no string `{id}`; remove it"));
            }
            continue;
        };
        let problems = text.slot_problems(original, english.messages.get(id).is_some());
        match freshness::string_state(folder, id, text, original) {
            State::Untranslated => {}
            // It was right for the English of its time, and is warned of as stale.
            State::Stale if !problems.is_empty() => {}
            _ => {
                problems.iter().for_each(|it| _ = report.error(&text.at, format!("`{id}` {it}")));
                usable.add(id, &text.text, text.at.clone(), report);
            }
        }
    }
    usable
}

fn all_prose(
    folder: &Folder,
    english: Option<&Language>,
    catalog: &Catalog,
    report: &mut Report,
) -> &'static [Prose] {
    let is_ours = folder.prose.author != Author::Vendor;
    let mut by_option = vec![None; catalog.options.len()];
    for section in &folder.prose.sections {
        let Some(position) = lookup::position(catalog.options, &section.key, &section.at, report)
        else {
            continue;
        };
        let own = prose(section, &catalog.options[position], is_ours, report);
        let is_copy = english.and_then(|it| it.prose(own.key)) == Some(&own);
        by_option[position] = Some(Prose { untranslated: is_copy, ..own });
        for (code, at) in section.code_spans.iter().filter(|_| is_ours) {
            check_code_span(code, at, catalog, report);
        }
    }
    let mut all = Vec::new();
    for (option, own) in catalog.options.iter().zip(by_option) {
        if own.is_none() && is_ours {
            let key = option.key;
            report.warning(
                &folder.file(folder::PROSE),
                format!("`{key}` has no prose; add a section headed ## `{key}`"),
            );
        }
        all.extend(
            own.or_else(|| Some(Prose { untranslated: true, ..*english?.prose(option.key)? })),
        );
    }
    all.leak()
}

fn prose(section: &Section, option: &OptionSpec, is_ours: bool, report: &mut Report) -> Prose {
    let words = option.words();
    let is_word = |name: &str| words.contains(&name);
    // Elsewhere a list of that shape is just a list.
    let has_meanings =
        !words.is_empty() && (is_ours || section.meanings.iter().all(|it| is_word(&it.value)));
    let mut values = Vec::new();
    for meaning in section.meanings.iter().filter(|_| has_meanings) {
        let names = lookup::words(option, &[&meaning.value], &meaning.at, report);
        values.extend(names.iter().map(|&name| (name, leak(&meaning.text))));
    }
    if is_ours && option.value_type == ValueType::Enum {
        for word in words.iter().filter(|&word| !values.iter().any(|(name, _)| name == word)) {
            let advice = format!("add \"- `{word}`: …\" to the list after the summary");
            report.warning(
                &section.at,
                format!("the value `{word}` of `{}` has no meaning; {advice}", option.key),
            );
        }
    }
    if section.summary == SUMMARY_TO_FILL_IN || values.iter().any(|it| it.1 == MEANING_TO_FILL_IN) {
        let problem = format!("the prose of `{}` is still the form to fill in", option.key);
        report.error(&section.at, format!("{problem}; write it in your own words"));
    }
    Prose {
        key: option.key,
        summary: leak(&section.summary),
        values: values.leak(),
        details: leak(if has_meanings { &section.details } else { &section.body }),
        untranslated: false,
    }
}

/// Reports code that looks like a key but is none.
fn check_code_span(code: &str, at: &Location, catalog: &Catalog, report: &mut Report) {
    let code = code.split('=').next().unwrap_or(code).trim().trim_matches('\'');
    let is_plain = code.chars().all(|it| it.is_ascii_alphanumeric() || "._-*".contains(it));
    let is_compound =
        code.contains(['.', '-']) || code.contains(|it: char| it.is_ascii_uppercase());
    if !is_plain || !is_compound || !code.starts_with(|it: char| it.is_ascii_lowercase()) {
        return;
    }
    let is_known = catalog.options.iter().any(|it| {
        lookup::matches(code, it.key) || lookup::matches(it.key, code) || it.value(code).is_some()
    }) || catalog.legacy.iter().any(|old| old.key == code)
        || catalog.twin(code).is_some();
    if is_known {
        return;
    }
    let keys: Vec<_> = catalog.options.iter().map(|option| option.key).collect();
    let suggestion = lookup::did_you_mean(code, &keys);
    let prefix = code.split_inclusive('.').next().filter(|prefix| prefix.ends_with('.'));
    let has_key_prefix = prefix
        .is_some_and(|prefix| code.contains('-') || keys.iter().any(|key| key.starts_with(prefix)));
    if has_key_prefix || !suggestion.is_empty() {
        report
            .error(at, format!("`{code}` looks like a key, but the catalog lacks it{suggestion}"));
    }
}
