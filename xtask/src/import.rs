//! `cargo xtask import`: from a saved page to the facts in `docs-src/vendor`.
//!
//! A reader turns the page into a grid of cells, and one interpreter reads the grid.

mod admit;
mod changes;
mod facts;
mod grid;
mod header;
mod interpret;
mod page;
mod print;
mod prose;
mod read;
mod row;
mod scope;
mod text;
mod values;
mod words;

use std::path::{Path, PathBuf};

use self::admit::Import;
use self::page::{Page, Problems};
use self::words::Words;
use crate::edition;
use crate::input::{Input, language_tag};
use crate::report::{self, Location, Report, Stop};
use crate::sync::{self, Mode, Output};

/// A copy that lost its borders has the same fault in every row.
const MAX_PROBLEMS_SHOWN: usize = 20;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The vendor's options page, saved as text, Markdown or HTML
    #[arg(required = true, value_name = "PAGE")]
    pages: Vec<PathBuf>,
    /// The page's language, such as pt-BR [default: told from its headers]
    #[arg(long, value_name = "LANG", value_parser = language_tag)]
    lang: Option<String>,
    /// Show what was read as JSON, and write nothing; takes any Flink connector's page
    #[arg(long, conflicts_with_all = ["with_prose", "allow_losses"])]
    print: bool,
    /// Also write the page's own text as the language's options.md, if you may publish it
    #[arg(long)]
    with_prose: bool,
    /// Replace the prose that the language already has
    #[arg(long, requires = "with_prose")]
    force: bool,
    /// Take a page although it lacks many of the stored options
    #[arg(long)]
    allow_losses: bool,
}

pub(crate) fn run(args: &Args, root: &Path, report: &mut Report) -> Result<(), Stop> {
    if let (Some(second), true) = (args.pages.get(1), args.print || args.lang.is_some()) {
        let problem = "`--print` and `--lang` take one page; run the command for each";
        return Err(report.error(&Location::file(second.display()), problem));
    }
    let words = Words::read(root, report)?;
    let pages = args.pages.iter().filter_map(|path| read_page(path, args, &words, report).ok());
    let pages: Vec<(Input, Page)> = pages.collect();
    if args.print {
        let (_, page) = pages.first().ok_or(Stop)?;
        report::print(&print::json(page), report)?;
        return report.stop_on_errors();
    }

    // An import is how a broken file of facts gets repaired, so such a file must not stop it.
    let stored = edition::read::all(root, &mut Report::default());
    let mut imports: Vec<Import> = pages
        .into_iter()
        .map(|(input, page)| Import { edition: facts::edition(&page, &input, report), input, page })
        .collect();
    admit::check(&imports, &stored, args.allow_losses, report);

    let mut output = Output::default();
    let mut summary = String::new();
    for Import { page, edition, .. } in &mut imports {
        let old = stored.iter().find(|old| old.language == edition.language);
        let kept = old.map(|old| changes::keep_retired(old, edition)).unwrap_or_default();
        summary += &changes::describe(old, edition, &kept);
        output.add(edition::path(&edition.language), edition::write::markdown(edition));
        if args.with_prose {
            let (path, text) = (prose::path(&page.language), prose::markdown(page, &words));
            if !args.force {
                prose::refuse_overwriting(root, &path, &text, report);
            }
            output.add(path, text);
        }
    }
    report.stop_on_errors()?;
    sync::sync(root, &output, Mode::Write, report)?;
    summary += &changes::missing_prose(root, imports.iter().map(|import| &import.edition));
    report::print(&summary, report)
}

fn read_page(
    path: &Path,
    args: &Args,
    words: &Words,
    report: &mut Report,
) -> Result<(Input, Page), Stop> {
    let input = Input::read(Path::new(""), path, report)?;
    if let Some(offset) = input.text.find(|it: char| it.is_ascii_control() && !it.is_whitespace()) {
        let problem =
            "this line holds a control character; save the page as plain UTF-8 text or HTML";
        return Err(report.error(&input.at(offset), problem));
    }
    let mut problems = Problems::default();
    let blocks = read::grid(&input, words, &mut problems);
    let page = interpret::interpret(&blocks, words, args.lang.as_deref(), &mut problems);
    if page.options.is_empty() && problems.found.iter().all(|problem| problem.is_gap) {
        let problem = match input.text.trim() {
            "" => "the file is empty; save the page again",
            _ => {
                "no option table was found; save the whole page, best as HTML, with its tables open"
            }
        };
        problems.error(1, problem);
    }

    // The page's problems are beside the point if it is the wrong page.
    if !args.print && !page.options.is_empty() {
        admit::check_subject(&input, &page, report)?;
    }
    let is_error = |problem: &page::Problem| !(problem.is_gap && args.print);
    // A page that only leaves facts open goes on to `admit`, which may find that it is the wrong
    // page. `--print` shows whatever rows were read.
    let is_unread = problems.found.iter().any(|problem| !problem.is_gap)
        && (!args.print || page.options.is_empty());
    problems.found.sort_by_key(|problem| (!is_error(problem), problem.line));
    let hidden = problems.found.len().saturating_sub(MAX_PROBLEMS_SHOWN);
    for problem in problems.found.iter().take(MAX_PROBLEMS_SHOWN) {
        match is_error(problem) {
            true => _ = report.error(&input.line(problem.line), &problem.text),
            false => report.warning(&input.line(problem.line), &problem.text),
        }
    }
    if hidden > 0 {
        report
            .warning(&Location::file(&input.name), format!("{hidden} more problems are not shown"));
    }
    if is_unread { Err(Stop) } else { Ok((input, page)) }
}
