//! Reads each language's folder, judges it against the catalog and English, and fills its gaps.

use std::fs;
use std::path::Path;

use hologres_core::{Author, Catalog, Language, OptionSpec, Prose, ValueType};

use super::freshness::{self, Digests};
use super::prose::{self, ProseFile, Section};
use super::strings::Strings;
use super::{leak, lookup, sentences};
use crate::input::Input;
use crate::report::{Location, Report};

const ENGLISH: &str = "en";

/// The files that hold a language's strings. Any id may stand in any of them.
const STRING_FILES: [&str; 3] = ["strings.toml", "rules.toml", "messages.toml"];

/// One language's folder in `docs-src`.
pub(super) struct Folder {
    pub(super) code: String,
    pub(super) prose: ProseFile,
    /// `None` if the file is broken, which has been reported.
    pub(super) strings: Option<Strings>,
    pub(super) digests: Digests,
}

/// Reads every folder that has prose or strings, English first.
pub(super) fn read(root: &Path, report: &mut Report) -> Vec<Folder> {
    let entries = fs::read_dir(root.join("docs-src")).into_iter().flatten().flatten();
    let languages = entries.filter(|it| {
        ["options.md", "strings.toml"].iter().any(|name| it.path().join(name).is_file())
    });
    let mut codes: Vec<_> =
        languages.map(|entry| entry.file_name().display().to_string()).collect();
    codes.retain(|code| code != ENGLISH);
    codes.sort();
    std::iter::once(ENGLISH.to_owned())
        .chain(codes)
        .map(|code| Folder::read(root, code, report))
        .collect()
}

pub(super) fn build(
    folders: &[Folder],
    beside_facts: Strings,
    catalog: &Catalog,
    report: &mut Report,
) -> &'static [Language] {
    let english = english_strings(folders, beside_facts);
    if folders[0].strings.is_some() {
        sentences::check_patterns(&english, &folders[0].file("strings.toml"), report);
    }
    let mut languages: Vec<Language> = Vec::new();
    for folder in folders {
        let strings =
            folder.strings.as_ref().map_or_else(|| english.clone(), |own| own.or(&english));
        // After an error, English may lack strings only because their file could not be read.
        if folder.code != ENGLISH && folders[0].strings.is_some() {
            check_strings(folder, &english, report);
            freshness::check(folder, &folders[0], &english, report);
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

pub(super) fn english_strings(folders: &[Folder], beside_facts: Strings) -> Strings {
    folders[0].strings.as_ref().map(|own| own.or(&beside_facts)).unwrap_or(beside_facts)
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

impl Folder {
    fn read(root: &Path, code: String, report: &mut Report) -> Folder {
        let is_tag = code
            .split('-')
            .all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric()));
        if !is_tag {
            let at = Location::file(format!("docs-src/{code}"));
            report.error(&at, "a language's folder must be named by its tag, such as `pt-BR`");
        }
        // A language may start with one file; English stands in for the rest.
        let mut input = |name: &str| match format!("docs-src/{code}/{name}") {
            name if root.join(&name).exists() => Input::read(root, name, report).ok(),
            name => Some(Input::new(name, "")),
        };
        let [prose, digests] = ["options.md", freshness::FILE].map(&mut input);
        let strings: Option<Vec<_>> = STRING_FILES.map(&mut input).into_iter().collect();
        Folder {
            prose: prose::parse(&prose.unwrap_or_else(|| Input::new("", "")), report),
            strings: strings.and_then(|inputs| Strings::parse(&inputs, report).ok()),
            digests: digests.and_then(|input| input.parse_toml(report).ok()).unwrap_or_default(),
            code,
        }
    }

    pub(super) fn file(&self, name: &str) -> Location {
        Location::file(format!("docs-src/{}/{name}", self.code))
    }

    pub(super) fn section(&self, key: &str) -> Option<&Section> {
        self.prose.sections.iter().find(|section| section.key == key)
    }
}

fn check_strings(folder: &Folder, english: &Strings, report: &mut Report) {
    let Some(own) = &folder.strings else { return };
    let facts_are_whole = report.stop_on_errors().is_ok();
    for (id, text) in own.iter() {
        match english.get(id) {
            Some(original) => text.check_slots(id, &original.slots(), report),
            None if facts_are_whole => {
                report.warning(&text.at, format!("English has no string `{id}`; remove it"))
            }
            None => {}
        }
    }
    let missing: Vec<_> =
        english.iter().map(|(id, _)| id).filter(|id| own.get(id).is_none()).collect();
    if !missing.is_empty() {
        report.warning(
            &folder.file("strings.toml"),
            format!("translate these strings: {}", missing.join(", ")),
        );
    }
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
        by_option[position] = Some(prose(section, &catalog.options[position], is_ours, report));
        for (code, at) in section.code_spans.iter().filter(|_| is_ours) {
            check_code_span(code, at, catalog, report);
        }
    }
    let mut all = Vec::new();
    for (option, own) in catalog.options.iter().zip(by_option) {
        if own.is_none() && is_ours {
            let key = option.key;
            report.warning(
                &folder.file("options.md"),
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
