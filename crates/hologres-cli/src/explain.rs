//! `hologres-with explain`.

mod option;
mod page;
mod rule;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Language, nearest};
use hologres_scan::rule_names;

use self::page::Page;
use crate::outcome::{Outcome, fail, print, printable};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// An option, a VVR 8 key or a rule; without one, all are listed.
    #[arg(value_name = "NAME", value_parser = AnyName, hide_possible_values = true)]
    name: Option<String>,
    /// The language of the entry.
    #[arg(long, value_name = "LANGUAGE", default_value = "en", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(REFERENCE.languages.iter().map(|it| it.code)))]
    lang: String,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let mut page = Page::new(REFERENCE.language(&arguments.lang).unwrap_or(english()));
    match arguments.name.as_deref() {
        None => list_all(&mut page),
        Some(name) if write_entry(&mut page, name) => {}
        Some(name) => {
            let advice = advice(name, &names());
            return fail(format_args!("`{}` is no option or rule; {advice}", printable(name)));
        }
    }
    print(|out| out.write_all(page.text().as_bytes()))
}

/// What a rule reports, in one English sentence.
pub(crate) fn summary(rule: &str) -> String {
    rule::sentences(&Page::new(english()), rule).join("; ")
}

/// What to say about a name that is none of the `known` ones.
pub(crate) fn advice(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`hologres-with explain` lists them".to_owned(),
    }
}

fn english() -> &'static Language {
    &REFERENCE.languages[0]
}

/// Returns whether anything has this name.
fn write_entry(page: &mut Page, name: &str) -> bool {
    if let Some(option) = CATALOG.option(name) {
        option::write(page, option);
    } else if let Some(old) = CATALOG.legacy_key(name) {
        option::write_old_key(page, old);
    } else if let Some(twin) = CATALOG.twin(name) {
        option::write_twin(page, twin);
    } else if let Some(rule) = rule_names(&CATALOG).iter().find(|it| it.eq_ignore_ascii_case(name))
    {
        rule::write(page, rule);
    } else {
        return false;
    }
    true
}

fn list_all(page: &mut Page) {
    for scope in hologres_core::Scope::ALL {
        page.heading(page.word("scope", scope.name()));
        for option in CATALOG.options.iter().filter(|option| option.scope == scope) {
            let prose = page.language.prose(option.key);
            page.item(option.key, prose.map_or("", |prose| prose.summary));
        }
    }
    page.heading(page.word("explain", "rules"));
    for name in rule_names(&CATALOG) {
        page.item(name, &rule::sentences(page, name).join("; "));
    }
}

fn names() -> Vec<&'static str> {
    let options = CATALOG.options.iter().map(|option| option.key);
    options.chain(CATALOG.legacy.iter().map(|old| old.key)).chain(rule_names(&CATALOG)).collect()
}

/// Takes any text, and offers the known names to shell completion.
#[derive(Clone)]
struct AnyName;

impl TypedValueParser for AnyName {
    type Value = String;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<String, clap::Error> {
        Ok(value.to_string_lossy().into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = clap::builder::PossibleValue>>> {
        let whole_names = names().into_iter().filter(|name| !name.ends_with('*'));
        Some(Box::new(whole_names.map(Into::into)))
    }
}
