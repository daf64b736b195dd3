//! Findings with excerpts of the SQL.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Origin, Patch, Snippet};
use hologres_core::{Severity, Words};
use hologres_project::{Finding, Location, Project, Report, files};
use hologres_sql::{Excerpt, summary};
use rayon::prelude::*;

use super::wording::{closing, text};
use crate::outcome;

pub(super) fn write(
    out: &mut dyn Write,
    project: &Project,
    report: &Report,
    words: &dyn Words,
) -> io::Result<()> {
    for findings in report.findings.chunks(1024) {
        let rendered: Vec<_> = findings.par_iter().map(|it| render(project, it, words)).collect();
        rendered.iter().try_for_each(|finding| writeln!(out, "{finding}\n"))?;
    }
    writeln!(out, "{}", closing(report, words))
}

fn render(project: &Project, finding: &Finding, words: &dyn Words) -> String {
    let Finding { diagnostic, location, related, .. } = finding;
    let (level, label) = match diagnostic.severity {
        Severity::Error => (Level::ERROR, summary::error()),
        Severity::Warning => (Level::WARNING, summary::warning()),
    };
    let name = |location: &Location| files::name(project.path(location.file));
    let title =
        level.with_name(label.render(words)).primary_title(text(&diagnostic.message, words));
    let mut main = annotate_snippets::Group::with_title(title.id(diagnostic.rule));
    let because = summary::because().render(words);
    for (index, location) in [location].into_iter().chain(related).enumerate() {
        let [start, _] = location.range;
        main = match &location.excerpt {
            Some(excerpt) => {
                let mark = match index {
                    0 => AnnotationKind::Primary.span(excerpt.marked.clone()),
                    _ => AnnotationKind::Context.span(excerpt.marked.clone()).label(&because),
                };
                main.element(snippet(name(location), start.line, excerpt).annotation(mark))
            }
            None => main
                .element(Origin::path(name(location)).line(start.line).char_column(start.column)),
        };
    }

    let help_level = Level::HELP.with_name(summary::help().render(words));
    let help = diagnostic.help.as_ref().map(|help| text(help, words));
    let groups = match (help, location.excerpt.as_ref().filter(|it| !it.edits.is_empty())) {
        (Some(help), Some(excerpt)) => {
            let patches =
                excerpt.edits.iter().map(|edit| Patch::new(edit.span.range(), &edit.text));
            let fix = snippet(name(location), location.range[0].line, excerpt).patches(patches);
            vec![main, help_level.secondary_title(help).element(fix)]
        }
        (Some(help), None) => vec![main.element(help_level.message(help))],
        (None, _) => vec![main],
    };
    let mut rendered = outcome::renderer().render(&groups);
    // The renderer counts columns in the excerpt, which is masked and cut.
    for location in [location].into_iter().chain(related) {
        let Some(excerpt) = &location.excerpt else { continue };
        let counted = excerpt.text[..excerpt.marked.start].chars().count() + 1;
        let [start, _] = location.range;
        if counted != start.column {
            let place = |column| format!("{}:{}:{column}\n", name(location), start.line);
            rendered = rendered.replacen(&place(counted), &place(start.column), 1);
        }
    }
    rendered
}

fn snippet<T: Clone>(name: String, line: usize, excerpt: &Excerpt) -> Snippet<'_, T> {
    Snippet::source(&excerpt.text).path(name).line_start(line)
}
