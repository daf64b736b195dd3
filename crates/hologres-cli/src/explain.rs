//! `hologres-with explain`.

mod page;

use clap::builder::TypedValueParser;
use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Language, RuleInfo, registry};
use hologres_project::{language, system_language};
use hologres_sql::describe::{Block, Handbook};
use hologres_sql::mask::printable;
use hologres_sql::search::{Found, search};

use crate::outcome::{Outcome, fail, print};

/// A search that finds more shows only the best.
const MOST_MATCHES: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// An option, a VVR 8 key, a rule, or words to search for; without any, all are listed.
    #[arg(value_name = "NAME", value_parser = AnyName, hide_possible_values = true)]
    words: Vec<String>,
    /// The language of the entry: en, zh, ja, id or pt. The default is the locale's.
    #[arg(long = "lang", value_name = "LANG", value_parser = language)]
    language: Option<&'static Language>,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let language = arguments.language.unwrap_or_else(system_language);
    let handbook = Handbook { catalog: &CATALOG, reference: &REFERENCE, language, rules: &rules() };
    let query = arguments.words.join(" ");
    let blocks = match handbook.entry(&query) {
        Some(entry) => entry,
        None if arguments.words.is_empty() => handbook.index(),
        None => matches(&handbook, &query),
    };
    if blocks.is_empty() {
        let advice = "`hologres-with explain` lists them";
        return fail(format_args!("`{}` is no option or rule; {advice}", printable(&query)));
    }
    print(|out| out.write_all(page::lay_out(&blocks).as_bytes()))
}

fn matches(handbook: &Handbook<'_>, query: &str) -> Vec<Block> {
    let names: Vec<_> = handbook.rules.iter().map(|rule| rule.name).collect();
    let Found { keys, rules } = search(&CATALOG, &REFERENCE, handbook.language, &names, query);
    keys.into_iter()
        .chain(rules)
        .filter_map(|name| handbook.line(name))
        .take(MOST_MATCHES)
        .collect()
}

fn rules() -> Vec<RuleInfo> {
    registry(&CATALOG, &hologres_sql::lints())
}

fn names() -> Vec<&'static str> {
    let options = CATALOG.options.iter().map(|option| option.key);
    let old_keys = CATALOG.legacy.iter().map(|old| old.key);
    options.chain(old_keys).chain(rules().iter().map(|rule| rule.name)).collect()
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
