//! The page of grids: how to choose a mode for each role, and which options work in it.

use askama::Template;
use hologres_core::{Definition, Gate, Role, RuleInfo};

use super::grid::{Cell, Grid, Mode, Verdict, grid};
use super::html::Html;
use super::page::{Page, Section};
use super::snippet::Pair;
use super::tab::Tab;
use super::words::Words;

#[derive(Template)]
#[template(path = "modes.html")]
struct ModesTemplate<'a> {
    words: &'a Words<'a>,
    sections: &'a [Section<Grid>],
}

pub(super) fn page(words: &Words<'_>) -> Page {
    let mut sections = Vec::new();
    for role in [Role::Sink, Role::Source, Role::Lookup] {
        if let Some(grid) = grid(words.catalog, words.reference, role) {
            let title = words.plain(&format!("scope.{role}"));
            sections.push(Section::new(role.name(), title, vec![grid]));
        }
    }
    let index = sections.iter().map(|section| section.index(|_| None)).collect();
    let body = ModesTemplate { words, sections: &sections };
    Page::new(Tab::Modes, words, index, &body)
}

impl ModesTemplate<'_> {
    fn advice(&self, grid: &Grid) -> Option<Html> {
        Some(self.words.inline(self.words.language.string(&format!("choose.{}", grid.role))?, None))
    }

    fn meaning(&self, mode: &Mode) -> Html {
        let (key, value) = setting(mode);
        let meaning = self.words.language.prose(key).and_then(|prose| prose.meaning(value));
        self.words.inline(meaning.unwrap_or_default(), None)
    }

    fn gate(&self, mode: &Mode) -> Option<Gate> {
        let (key, value) = setting(mode);
        self.words.catalog.option(key)?.value(value)?.since
    }

    fn has_gates(&self, grid: &Grid) -> bool {
        grid.modes.iter().any(|mode| self.gate(mode).is_some())
    }

    /// The rules of which a mode itself is the subject.
    fn rules_about(&self, grid: &Grid) -> Vec<&RuleInfo> {
        let is_mode = |key, value: &&str| grid.modes.iter().any(|it| setting(it) == (key, *value));
        let is_about = |info: &&RuleInfo| match info.definition {
            Definition::Rule(rule) => {
                rule.subjects.iter().any(|it| it.values.iter().any(|value| is_mode(it.key, value)))
            }
            Definition::Retirement(it) => it.value.is_some_and(|value| is_mode(it.key, &value)),
            _ => false,
        };
        self.words.rules.iter().filter(is_about).collect()
    }

    /// The rows about the modes themselves, each with the id of its label.
    fn mode_rows(&self, grid: &Grid) -> Vec<(&'static str, Vec<Cell>)> {
        let [keyed, keyless] =
            [0, 1].map(|case| grid.modes.iter().map(|mode| mode.alone[case]).collect::<Vec<_>>());
        if keyed == keyless {
            return vec![("site.modes.alone", keyed)];
        }
        vec![("site.modes.keyed", keyed), ("site.modes.keyless", keyless)]
    }

    /// The verdicts that need explaining because the grid shows them.
    fn legend(&self, grid: &Grid) -> Vec<Verdict> {
        let rows = grid.rows.iter().flat_map(|row| &row.cells);
        let cells: Vec<_> = rows.chain(grid.modes.iter().flat_map(|mode| &mode.alone)).collect();
        let is_shown = |verdict: &Verdict| cells.iter().any(|cell| cell.verdict == *verdict);
        Verdict::ALL.into_iter().filter(is_shown).collect()
    }

    /// Runs of modes that the same option tells apart, as that option and the run's length.
    fn spans(&self, grid: &Grid) -> Vec<(&'static str, usize)> {
        let runs = grid.modes.chunk_by(|one, other| setting(one).0 == setting(other).0);
        runs.map(|run| (setting(&run[0]).0, run.len())).collect()
    }

    /// The mode's name where there is no heading above it, as on a phone.
    fn label(&self, mode: &Mode) -> String {
        match setting(mode) {
            (key, value @ ("true" | "false")) => format!("{key} = {value}"),
            (_, value) => value.to_owned(),
        }
    }
}

/// The setting that tells a mode from its neighbours.
fn setting(mode: &Mode) -> Pair {
    mode.settings.last().copied().unwrap_or_default()
}
