//! Turns places in the SQL into what a front end shows: positions in the file, and safe excerpts.

use std::cell::OnceCell;
use std::ops::Range;

use hologres_core::Catalog;

use crate::mask::{Masked, mask, printable};
use crate::{Diagnostic, Edit, File, Fix, Lines, Position, Span};

/// How many bytes of a line are shown on each side of a finding, and of the finding itself.
const CONTEXT: usize = 100;

/// Locates the findings of one file.
pub struct Locator<'a> {
    catalog: &'a Catalog,
    file: &'a File,
    lines: Lines<'a>,
    masked: OnceCell<Masked>,
}

/// A piece of one line of SQL, with no secret and no control character in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt {
    /// The text.
    pub text: String,
    /// The part of it to point at.
    pub marked: Range<usize>,
    /// The edits that were asked for, if all of them lie in the text.
    pub edits: Vec<Edit>,
}

impl<'a> Locator<'a> {
    /// Indexes the file.
    pub fn new(catalog: &'a Catalog, file: &'a File) -> Self {
        Self { catalog, file, lines: Lines::new(file.source().original()), masked: OnceCell::new() }
    }

    /// The file.
    pub fn file(&self) -> &'a File {
        self.file
    }

    /// The bytes of the file that a finding is about.
    pub fn span(&self, diagnostic: &Diagnostic) -> Span {
        let span = diagnostic.place.span;
        if diagnostic.is_outside_sql { span } else { self.file.source().to_original(span) }
    }

    /// Where some bytes of the file start and end.
    pub fn positions(&self, span: Span) -> [Position; 2] {
        [span.start, span.end].map(|offset| self.lines.position(offset))
    }

    /// A finding's fix as edits of the file, if it has one that can be written there.
    pub fn fix(&self, diagnostic: &Diagnostic) -> Option<Fix> {
        let fix = diagnostic.fix.as_ref()?;
        let edits = self.file.source().to_original_edits(&fix.edits)?;
        Some(Fix { applicability: fix.applicability, edits })
    }

    /// The line of SQL around `span`.
    pub fn excerpt(&self, span: Span, edits: &[Edit]) -> Excerpt {
        let masked = self.masked.get_or_init(|| mask(self.catalog, self.file));
        let (text, span) = (&masked.text, masked.span(span));
        let window = text.floor_char_boundary(span.start.saturating_sub(CONTEXT))
            ..text.floor_char_boundary(span.end.min(span.start + CONTEXT) + CONTEXT);
        let line_start = text[window.start..span.start].rfind(['\n', '\r']);
        let line_end = text[span.start..window.end].find(['\n', '\r']);
        let start = line_start.map_or(window.start, |it| window.start + it + 1);
        let end = line_end.map_or(window.end, |it| span.start + it);
        let before = if line_start.is_none() && start > 0 { "..." } else { "" };
        let after = if line_end.is_none() && end < text.len() { "..." } else { "" };

        let shown = |to: usize| printable(text[start..to].trim_start_matches('\u{feff}'));
        let place =
            |offset: usize| before.len() + shown(text.floor_char_boundary(offset.min(end))).len();
        let in_excerpt = |edit: &Edit| {
            let span = masked.span(edit.span);
            let is_inside = start <= span.start && span.end <= end;
            is_inside.then(|| Edit::new(Span::new(place(span.start), place(span.end)), &edit.text))
        };
        Excerpt {
            text: format!("{before}{}{after}", shown(end)),
            marked: place(span.start)..place(span.end.min(span.start + CONTEXT)),
            edits: edits.iter().map(in_excerpt).collect::<Option<_>>().unwrap_or_default(),
        }
    }
}
