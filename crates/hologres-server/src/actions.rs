//! Renders the changes that are offered at a place.

use hologres_core::Check;
use hologres_sql::editor::{self, Action};
use lsp_types::{CodeAction, CodeActionParams, CodeActionResponse, Command, WorkspaceEdit};

use crate::answers::Answers;
use crate::diagnostics;

/// The command that has the editor show its one argument, which is what an action has to say.
pub(crate) const SHOW_NOTES: &str = "hologres-with.showNotes";

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll.hologres-with";
/// Not under `source`, all of which some people have their editor apply on saving.
const MIGRATE: &str = "refactor.rewrite";
pub(crate) const KINDS: [&str; 3] = [QUICK_FIX, FIX_ALL, MIGRATE];

/// How many findings of one selection get actions.
const MOST_MENDED: usize = 100;

pub(crate) fn offer(answers: &mut Answers, params: CodeActionParams) -> Option<CodeActionResponse> {
    let uri = &params.text_document.uri;
    let subject = answers.subject(uri)?;
    let findings = subject.index.findings(subject.file.id);
    let (file, positions, words) = (&*subject.file, subject.positions(), subject.handbook.language);
    let is_wanted = |kind: &str| {
        let only = params.context.only.as_ref();
        only.is_none_or(|only| only.iter().any(|it| kind.starts_with(it.as_str())))
    };
    let render = |action: Action, kind: &'static str| {
        let title = action.title.render(words);
        let edits: Vec<_> = action.edits.into_iter().map(|edit| positions.edit(edit)).collect();
        let notes: Vec<_> = action.notes.iter().map(|note| note.render(words)).collect();
        let show = || {
            Command::new(title.clone(), SHOW_NOTES.to_owned(), Some(vec![notes.join("\n").into()]))
        };
        CodeAction {
            kind: Some(kind.into()),
            is_preferred: action.is_safe.then_some(true),
            edit: (!edits.is_empty()).then(|| WorkspaceEdit::new([(uri.clone(), edits)].into())),
            command: (!notes.is_empty()).then(show),
            title,
            ..CodeAction::default()
        }
    };

    let selection = positions.span(params.range);
    let spans = findings.iter().map(|finding| (finding, diagnostics::span(file, finding)));
    let touched = spans.filter(|(_, it)| it.start <= selection.end && selection.start <= it.end);
    let touched: Vec<_> = touched.take(MOST_MENDED).collect();
    let mut actions = Vec::new();

    // A job that is written for VVR 11 must not be offered the defaults of VVR 8.
    let is_old = |finding: &hologres_sql::Diagnostic| finding.rule == Check::OldKey.name();
    let kind = if touched.iter().any(|(finding, _)| is_old(finding)) { QUICK_FIX } else { MIGRATE };
    let is_on_vvr_8 =
        file.settings.vvr.is_some_and(|vvr| vvr.is_vvr_8()) || findings.iter().any(is_old);
    if is_on_vvr_8 && is_wanted(kind) {
        let migration = editor::migration(&subject.model(), &subject.index.links, file, words);
        actions.extend(migration.map(|action| render(action, kind)));
    }
    for &(finding, span) in touched.iter().filter(|_| is_wanted(QUICK_FIX)) {
        let diagnostic = diagnostics::render(finding, positions.range(span), words);
        actions.extend(editor::mend(file, finding).into_iter().map(|action| CodeAction {
            diagnostics: Some(vec![diagnostic.clone()]),
            ..render(action, QUICK_FIX)
        }));
    }
    if is_wanted(FIX_ALL) {
        actions.extend(editor::fix_all(file, &findings).map(|action| render(action, FIX_ALL)));
    }
    Some(actions.into_iter().map(Into::into).collect())
}
