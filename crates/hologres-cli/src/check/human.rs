//! Findings with excerpts of the source, in which every secret is masked.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Patch, Snippet};
use hologres_catalog::CATALOG;
use hologres_core::Severity;
use hologres_scan::{Diagnostic, Job, Lines, Masked, Position, Span, mask_secrets};

use crate::{files, outcome};

/// How many bytes of a line are shown on each side of a finding, and of the finding itself.
const CONTEXT: usize = 100;

pub(super) fn render(path: &Path, job: &Job<'_>, found: &[Diagnostic]) -> Vec<String> {
    let masked = mask_secrets(&CATALOG, job);
    let source = Source {
        name: files::name(path),
        lines: Lines::new(job.text),
        masked_lines: Lines::new(&masked.text),
        masked: &masked,
    };
    found.iter().map(|diagnostic| source.render(diagnostic)).collect()
}

struct Source<'s> {
    name: String,
    lines: Lines<'s>,
    masked: &'s Masked,
    masked_lines: Lines<'s>,
}

/// A piece of one line, and the part of it to point at.
struct Excerpt {
    /// Where that part is in the file.
    position: Position,
    text: String,
    marked: Range<usize>,
    is_whole_span: bool,
}

impl Source<'_> {
    fn render(&self, diagnostic: &Diagnostic) -> String {
        let main = self.excerpt(diagnostic.span);
        let related = diagnostic.related.map(|span| self.excerpt(span));
        let mut text =
            outcome::renderer().render(&self.groups(diagnostic, &main, related.as_ref()));
        // The renderer counts columns in the excerpt, which is masked and cut.
        for excerpt in [Some(main), related].into_iter().flatten() {
            let Position { line, column } = excerpt.position;
            let counted = excerpt.text[..excerpt.marked.start].chars().count() + 1;
            if counted != column {
                let place = |column| format!("{}:{line}:{column}\n", self.name);
                text = text.replacen(&place(counted), &place(column), 1);
            }
        }
        text
    }

    fn groups<'d>(
        &'d self,
        diagnostic: &'d Diagnostic,
        excerpt: &'d Excerpt,
        related: Option<&'d Excerpt>,
    ) -> Vec<Group<'d>> {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
        let title = level.primary_title(&diagnostic.message).id(diagnostic.rule);
        let mut main = title.element(self.snippet(excerpt).annotation(mark));
        if let Some(related) = related {
            let mark =
                AnnotationKind::Context.span(related.marked.clone()).label("because of this");
            main = main.element(self.snippet(related).annotation(mark));
        }

        let Some(help) = &diagnostic.help else { return vec![main] };
        match diagnostic.replacement.as_ref().filter(|_| excerpt.is_whole_span) {
            Some(replacement) => {
                let fix =
                    self.snippet(excerpt).patch(Patch::new(excerpt.marked.clone(), replacement));
                vec![main, Level::HELP.secondary_title(help).element(fix)]
            }
            None => vec![main.element(Level::HELP.message(help))],
        }
    }

    fn snippet<'d, T: Clone>(&'d self, excerpt: &'d Excerpt) -> Snippet<'d, T> {
        Snippet::source(&excerpt.text).path(&self.name).line_start(excerpt.position.line)
    }

    fn excerpt(&self, span: Span) -> Excerpt {
        let position = self.lines.position(span.start);
        let (text, span) = (&self.masked.text, self.masked.span(span));
        let whole = self.masked_lines.span(position.line);
        let clamp = |offset: usize| text.floor_char_boundary(offset.clamp(whole.start, whole.end));
        let marked = clamp(span.start)..clamp(span.end.min(span.start + CONTEXT));
        let shown = clamp(marked.start.saturating_sub(CONTEXT))..clamp(marked.end + CONTEXT);
        let before = if shown.start > whole.start { "..." } else { "" };
        let after = if shown.end < whole.end { "..." } else { "" };
        let place = |offset: usize| offset - shown.start + before.len();
        Excerpt {
            position,
            marked: place(marked.start)..place(marked.end),
            is_whole_span: marked == span.range(),
            text: format!("{before}{}{after}", &text[shown.clone()]),
        }
    }
}
