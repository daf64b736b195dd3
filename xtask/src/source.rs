//! Reads `docs-src` into the catalog: the editions of the vendor's page, our amendments and rules,
//! and the prose in every language.

mod amendments;
mod blanks;
mod english;
mod examples;
mod facts;
mod folder;
mod freshness;
mod languages;
mod leak;
mod legacy;
mod lookup;
mod prose;
mod reconcile;
mod rules;
mod rulings;
mod sentences;
mod skeleton;
mod statement;
mod strings;

use std::path::Path;

use hologres_core::{Catalog, Reference};

use self::amendments::Amendments;
use self::english::English;
use self::folder::Folder;
use self::rules::RulesFile;
use self::strings::Strings;
use crate::catalog_file::CatalogFile;
use crate::edition::{self, Edition};
use crate::input::Input;
use crate::report::{Location, Report, Stop};
use crate::sync::Output;

/// Builds the catalog, reporting every problem in the sources.
pub(crate) fn build(root: &Path, report: &mut Report) -> Result<CatalogFile, Stop> {
    let (catalog, reference, folders, beside_facts) = read_facts(root, report)?;
    let english = English::new(&folders[0], &beside_facts, report);
    let languages = languages::build(&folders, &english, &catalog, report);
    report.stop_on_errors()?;
    let catalog =
        Catalog { rules: sentences::with_messages(catalog.rules, &languages[0]), ..catalog };
    Ok(CatalogFile::new(catalog, Reference { languages, ..reference }))
}

/// Records that the translations into `codes` say what the English says now.
pub(crate) fn mark_current(
    root: &Path,
    codes: &[String],
    report: &mut Report,
) -> Result<Output, Stop> {
    let (_, _, folders, beside_facts) = read_facts(root, report)?;
    let (english, translations) = (English::new(&folders[0], &beside_facts, report), &folders[1..]);
    let mut output = Output::default();
    for code in codes {
        if let Some(folder) = translations.iter().find(|folder| folder.code == *code) {
            freshness::mark_current(folder, &english, &mut output, report);
        } else {
            let known: Vec<_> = translations.iter().map(|folder| folder.code.as_str()).collect();
            let problem =
                format!("there is no translation `{code}`; choose from: {}", known.join(", "));
            report.error(&Location::file("docs-src"), problem);
        }
    }
    report.stop_on_errors().map(|()| output)
}

/// The files of the languages `codes`, new or not, with English for each text that they lack.
pub(crate) fn skeletons(
    root: &Path,
    codes: &[String],
    report: &mut Report,
) -> Result<Output, Stop> {
    let (_, _, folders, beside_facts) = read_facts(root, report)?;
    let english = English::new(&folders[0], &beside_facts, report);
    report.stop_on_errors()?;
    let mut output = Output::default();
    for code in codes {
        if code == folder::ENGLISH {
            let problem = "English is the original; name the language to translate it into";
            return Err(report.error(&Location::file("docs-src/en"), problem));
        }
        let known = folders.iter().find(|it| it.code.eq_ignore_ascii_case(code));
        let folder = Folder::read(root, known.map_or(code, |it| &it.code).clone(), report);
        output.extend(skeleton::fill(root, &folder, &english, report)?);
    }
    report.stop_on_errors().map(|()| output)
}

/// The catalog and the reference without languages, each language's folder as it was read, and the
/// English reasons and notes that the files of facts hold.
fn read_facts(
    root: &Path,
    report: &mut Report,
) -> Result<(Catalog, Reference, Vec<Folder>, Strings), Stop> {
    let editions = read_editions(root, report);
    let are_editions_whole = report.stop_on_errors().is_ok();
    let amendments_input = Input::read(root, "docs-src/amendments.toml", report);
    let amendments =
        amendments_input.as_ref().map_err(|_| Stop).and_then(|it| Amendments::parse(it, report));
    if let Ok(input) = &amendments_input {
        blanks::refuse(input, report);
    }
    let rules_file = RulesFile::read(root, report);
    let folders = folder::read_all(root, report);

    let amendments = match amendments {
        Ok(amendments) if are_editions_whole => amendments,
        _ if editions.is_empty() => return Err(Stop),
        _ => {
            // Broken amendments still show, as plain text, which further keys they name.
            let text = amendments_input.as_ref().map_or("", |input| &input.text);
            let on_page =
                |key: &str| editions.iter().flat_map(|it| &it.options).any(|row| row.key == key);
            languages::report_unknown_keys(
                &folders,
                |key| on_page(key) || text.contains(key),
                report,
            );
            return Err(Stop);
        }
    };

    let mut english = Strings::default();
    let (mut options, disagreements) =
        reconcile::reconcile(&editions, &amendments, &mut english, report);
    let rules_file = rules_file.ok();
    let rules =
        rules_file.as_ref().map(|file| rules::build(file, &mut options, &mut english, report));
    let options = &*options.leak();
    let rules = rules.unwrap_or_default();
    let catalog =
        facts::catalog(root, &editions, &amendments, options, rules, &mut english, report);
    let examples =
        rules_file.map(|file| examples::build(&file, &catalog, report)).unwrap_or_default();
    Ok((catalog, Reference { disagreements, examples, languages: &[] }, folders, english))
}

fn read_editions(root: &Path, report: &mut Report) -> Vec<Edition> {
    let mut editions = edition::read::all(root, report);
    editions.retain(|edition| !edition.options.is_empty());
    if editions.is_empty() && report.is_empty() {
        let at = Location::file("docs-src/vendor");
        report
            .error(&at, "there is no edition of the vendor's page; run `cargo xtask import PAGE`");
    }
    editions
}
