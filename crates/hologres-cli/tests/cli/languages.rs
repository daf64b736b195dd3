//! Output in each language: all of it is translated, and the right one is chosen.

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Arg, English, Language, Message, Template, Words, registry};

use crate::folder::Folder;
use crate::sink;

/// Few English sentences lack these, and no other language here has them.
const ENGLISH_WORDS: [&str; 14] = [
    "and", "are", "has", "is", "it", "not", "of", "or", "that", "the", "this", "to", "was", "with",
];

/// Engineers borrow terms of two words, such as "primary key". So many in a row are a phrase.
const PHRASE: usize = 3;

/// The commands that write for people, and those that write for programs.
const FOR_PEOPLE: [&str; 3] = ["check job.sql", "show job.sql", "migrate --from 8 job.sql"];
const FOR_PROGRAMS: [&str; 4] = [
    "check --format json job.sql",
    "check --format github job.sql",
    "check --format sarif job.sql",
    "migrate --from 8 --format json job.sql",
];

#[test]
fn every_template_is_translated_and_shows_every_slot() {
    let mut faults = Vec::new();
    for language in translations() {
        for template in hologres_sql::templates() {
            // One item chooses the singular, and two the plural.
            for message in [filled(template, 1), filled(template, 2)] {
                faults.extend(fault(&message, language));
            }
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_rule_is_translated() {
    let mut faults = Vec::new();
    for rule in registry(&CATALOG, &hologres_sql::lints()) {
        for message in [Some(rule.sentence), rule.reason].iter().flatten() {
            faults.extend(translations().filter_map(|language| fault(message, language)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A template may be translated while the code passes it English as an argument.
#[test]
fn the_findings_on_each_bad_example_are_translated() {
    let folder = Folder::new();
    for lint in hologres_sql::lints() {
        folder.write(&format!("jobs/{}/job.sql", lint.name), lint.bad);
        if !lint.schema.is_empty() {
            folder.write(&format!("schemas/{}.sql", lint.name), lint.schema);
            let settings = format!("schema = ['../../schemas/{}.sql']", lint.name);
            folder.write(&format!("jobs/{}/hologres-with.toml", lint.name), settings);
        }
    }
    let texts = |code: &str| {
        let found = folder.json(&format!("check --format json --lang {code} jobs"));
        let fields = found.as_array().unwrap().iter().flat_map(|it| [&it["message"], &it["help"]]);
        fields.filter_map(|it| it.as_str().map(str::to_owned)).collect::<Vec<_>>()
    };
    let english = texts("en");
    assert!(english.len() > hologres_sql::lints().len());
    for language in translations() {
        let translated = texts(language.code);
        assert_eq!(translated.len(), english.len());
        for (text, english) in translated.iter().zip(&english) {
            assert!(!keeps_english(text, english), "{}: {text}", language.code);
        }
    }
}

#[test]
fn the_flag_chooses_by_a_whole_tag_or_its_first_part() {
    let folder = old_job();
    let whole = REFERENCE.languages.iter().map(|it| (it.code, it.code));
    for (tag, code) in whole.chain([("zh", "zh-CN"), ("pt", "pt-BR")]) {
        let output = in_locale(&folder, "ja_JP.UTF-8", &format!("check --lang {tag} job.sql"));
        assert_eq!(language_of(&output), code);
    }
    assert!(folder.transcript("check --lang xx job.sql").contains("there is no such language"));
}

#[test]
fn the_setting_beats_the_locale_and_yields_to_the_flag() {
    let folder = old_job();
    folder.write("hologres-with.toml", "lang = 'zh'");
    let spoken = |line| language_of(&in_locale(&folder, "ja_JP.UTF-8", line));
    assert_eq!(spoken("check job.sql"), "zh-CN");
    assert_eq!(spoken("check --lang id job.sql"), "id");
}

#[test]
#[cfg(target_os = "linux")] // Other systems keep the locale outside the environment.
fn output_for_people_follows_the_locale() {
    let folder = old_job();
    for line in FOR_PEOPLE.into_iter().chain(["explain old-key"]) {
        let english = folder.transcript(line);
        for (locale, tag) in [("zh_CN.UTF-8", "zh"), ("pt_PT", "pt")] {
            let output = in_locale(&folder, locale, line);
            assert_eq!(output, folder.transcript(&format!("{line} --lang {tag}")));
            assert_ne!(output, english);
        }
        for locale in ["C", "de_DE.UTF-8"] {
            assert_eq!(in_locale(&folder, locale, line), english);
        }
    }
}

#[test]
fn output_for_programs_stays_english_under_any_locale_and_setting() {
    let folder = old_job();
    let english = FOR_PROGRAMS.map(|line| folder.transcript(line));
    folder.write("hologres-with.toml", "lang = 'zh'");
    for (line, english) in FOR_PROGRAMS.into_iter().zip(english) {
        assert!(english.contains("mutatetype"), "{line}: {english}");
        assert_eq!(in_locale(&folder, "ja_JP.UTF-8", line), english, "{line}");
    }
}

fn translations() -> impl Iterator<Item = &'static Language> {
    REFERENCE.languages.iter().filter(|language| language.code != "en")
}

/// What is wrong with a message in a language.
fn fault(message: &Message, language: &Language) -> Option<String> {
    let (text, english) = (message.render(language), message.render(&English));
    let mut shown = slots(message.template.english).map(mark);
    let problem = if language.translate(&message.template).is_none() {
        "has no translation"
    } else if keeps_english(&text, &english) {
        "keeps some English"
    } else if slots(&text).next().is_some() {
        "has an unfilled slot"
    } else if shown.any(|mark| english.contains(&mark) && !text.contains(&mark)) {
        "drops a slot"
    } else {
        return None;
    };
    let Template { group, name, .. } = message.template;
    Some(format!("{}: {group}.{name} {problem}: {text}", language.code))
}

/// The template with a list of so many marks in each slot.
fn filled(template: Template, count: usize) -> Message {
    let list = |slot| Arg::All(vec![Arg::Text(mark(slot)); count]);
    slots(template.english)
        .fold(Message::from(template), |message, slot| message.with(slot, list(slot)))
}

/// Stands for a slot's argument, and is no word.
fn mark(slot: &str) -> String {
    format!("<{}>", slot.to_uppercase())
}

/// The names in `{name}` and `{name|one|many}`, but not in `${variable}`.
fn slots(text: &str) -> impl Iterator<Item = &str> {
    let opened = text.match_indices('{').filter(|(at, _)| !text[..*at].ends_with('$'));
    opened.filter_map(|(at, _)| text[at + 1..].split(['|', '}']).next())
}

fn keeps_english(text: &str, english: &str) -> bool {
    let (words, english) = (prose(text), prose(english));
    let is_plain = |word: &&str| word.chars().all(|it| it.is_ascii_lowercase());
    let mut phrases = english.windows(PHRASE).filter(|it| it.iter().all(is_plain));
    words.iter().any(|word| ENGLISH_WORDS.contains(word))
        || phrases.any(|phrase| words.windows(PHRASE).any(|it| it == phrase))
}

/// The words in Latin letters outside backticks.
fn prose(text: &str) -> Vec<&str> {
    let is_in_word = |it: char| it == '-' || (it.is_alphanumeric() && it <= 'ÿ');
    let words = text.split('`').step_by(2).flat_map(|part| part.split(|it| !is_in_word(it)));
    words.filter(|word| !word.is_empty()).collect()
}

/// A job about which every command has something to say.
fn old_job() -> Folder {
    Folder::with_job(sink("'mutatetype' = 'insertorupdate'"))
}

/// The language in which `check` reports the key of that job.
fn language_of(output: &str) -> &'static str {
    let mut templates = hologres_sql::templates().into_iter();
    let template = templates.find(|it| (it.group, it.name) == ("message.keys", "old")).unwrap();
    let finding = Message::from(template).with("key", "mutatetype");
    let language = REFERENCE.languages.iter().find(|&it| output.contains(&finding.render(it)));
    language.unwrap_or_else(|| panic!("in no language: {output}")).code
}

/// Standard output, and then standard error.
fn in_locale(folder: &Folder, locale: &str, line: &str) -> String {
    let command = folder.command(line).env_remove("LANGUAGE").env("LC_ALL", locale);
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
