//! Keeps a wrong or damaged page from replacing good facts.

use std::collections::HashSet;

use hologres_core::Scope;

use super::page::Page;
use super::text::{self, FIRST_VVR};
use crate::edition::{Edition, OptionRow};
use crate::input::Input;
use crate::report::{Location, Report, Stop};

const CONNECTOR: &str = "hologres";
const LOOK: &str = "`import --print` shows what it holds";

/// So many rows missing at the very end mean that the copy was cut short.
const CUT_ROWS: usize = 3;

/// A page that was read, and the facts to keep of it.
pub(super) struct Import {
    pub(super) input: Input,
    pub(super) page: Page,
    pub(super) edition: Edition,
}

/// Refuses a page that says itself that it is about something else.
pub(super) fn check_subject(input: &Input, page: &Page, report: &mut Report) -> Result<(), Stop> {
    let names_ours = |text: &str| text.to_ascii_lowercase().contains(CONNECTOR);
    let row = page.options.iter().find(|option| option.key == "connector");
    let is_ours = match row
        .map(|row| [&row.description, &row.remarks, &row.default_cell].map(|it| it.text()))
    {
        Some(cells) if cells.iter().any(|it| names_ours(it)) => true,
        Some(cells) if cells.iter().any(|it| it.contains('`')) => false,
        _ => names_ours(&input.text),
    };
    if !is_ours {
        let at = input.line(row.map_or(1, |row| row.line));
        return Err(report.error(
            &at,
            format!("this is another connector's page, not that of Hologres; {LOOK}"),
        ));
    }
    let (old, new): (Vec<u32>, Vec<u32>) =
        text::vvr_majors(&input.text).partition(|&major| major < FIRST_VVR);
    let lists_old_keys = !page.removed.is_empty() || !page.renamed.is_empty();
    if old.len() > new.len() && !lists_old_keys {
        let problem =
            format!("this is the page for VVR 8 or earlier, not for VVR {FIRST_VVR}; {LOOK}");
        return Err(report.error(&input.line(1), problem));
    }
    Ok(())
}

/// Refuses pages that do not fit with each other or with the stored facts.
pub(super) fn check(
    imports: &[Import],
    stored: &[Edition],
    allow_losses: bool,
    report: &mut Report,
) {
    let editions = || stored.iter().chain(imports.iter().map(|import| &import.edition));
    let old_rows = editions().flat_map(|it| it.removed.iter().chain(&it.renamed));
    let retired: HashSet<String> = old_rows.map(|row| row.key.to_lowercase()).collect();

    for (index, Import { input, edition, .. }) in imports.iter().enumerate() {
        let language = &edition.language;
        let old_keys: Vec<&OptionRow> = edition
            .options
            .iter()
            .filter(|row| retired.contains(&row.key.to_lowercase()))
            .collect();
        if let Some(twin) = imports[..index].iter().find(|it| it.edition.language == *language) {
            let problem = format!("{} is in {language} too; import one of them", twin.input.name);
            report.error(&Location::file(&input.name), problem);
        } else if old_keys.len() * 5 > edition.options.len() {
            let problem = format!(
                "this is the page for VVR 8: `{}` and {} more of its options are retired; {LOOK}",
                old_keys[0].key,
                old_keys.len() - 1
            );
            report.error(&old_keys[0].at, problem);
        } else if let Some(loss) = loss(edition, stored).filter(|_| !allow_losses) {
            let advice = "save the page again, or pass `--allow-losses` if it is right";
            report.error(&input.line(1), format!("{loss}; {advice}"));
        }
    }
}

fn loss(new: &Edition, stored: &[Edition]) -> Option<String> {
    let known: HashSet<&str> =
        stored.iter().flat_map(|it| &it.options).map(|row| row.key.as_str()).collect();
    let listed: HashSet<&str> = new.options.iter().map(|row| row.key.as_str()).collect();
    let shared = listed.intersection(&known).count();
    let has_many_unknown = (listed.len() - shared) * 5 > listed.len();
    if has_many_unknown && shared * 3 < known.len() * 2 {
        return Some(format!(
            "this looks like another connector's page: it has {shared} of the {} known options, and {} more",
            known.len(),
            listed.len() - shared
        ));
    }

    let old = &stored.iter().find(|old| old.language == new.language)?.options;
    let is_lost = |row: &&OptionRow| !listed.contains(row.key.as_str());
    let lost = old.iter().filter(is_lost).count();
    let lost_at_end = old.iter().rev().take_while(is_lost).count();
    let ends_with_old_row = new.options.last().is_some_and(|row| known.contains(row.key.as_str()));
    let has = |rows: &[OptionRow], scope| rows.iter().any(|row| row.scope == scope);
    if let Some(scope) = Scope::ALL.into_iter().find(|&it| has(old, it) && !has(&new.options, it)) {
        Some(format!("the page has no {} options, unlike the stored edition", scope.name()))
    } else if lost_at_end >= CUT_ROWS && ends_with_old_row {
        Some(format!("the copy seems cut short: it lacks the last {lost_at_end} stored options"))
    } else {
        (lost * 3 > old.len())
            .then(|| format!("the page lacks {lost} of the {} stored options", old.len()))
    }
}
