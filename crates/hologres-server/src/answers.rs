//! Answers the requests about one place: completion, hover and definition.

use std::rc::Rc;

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_core::{Language, RuleInfo, registry};
use hologres_sql::describe::Handbook;
use hologres_sql::editor::{self, CompletionKind};
use hologres_sql::model::{self, Model};
use hologres_sql::{File, Place, lints};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation,
    GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents, HoverParams,
    InsertTextFormat, Location, MarkupContent, MarkupKind, TextDocumentPositionParams, Url,
};

use crate::convert::{Positions, snippet};
use crate::index::Index;
use crate::workspace::Workspace;

/// All that answers are made from.
pub(crate) struct Answers {
    pub(crate) workspace: Workspace,
    pub(crate) client: Client,
    rules: Vec<RuleInfo>,
}

/// What the editor said about itself.
#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub(crate) language: &'static Language,
    pub(crate) takes_snippets: bool,
}

/// A document that holds SQL, with the files that it is linked to.
pub(crate) struct Subject<'a> {
    pub(crate) index: &'a mut Index,
    pub(crate) file: Rc<File>,
    pub(crate) handbook: Handbook<'a>,
    files: Vec<Rc<File>>,
}

impl Answers {
    pub(crate) fn new(workspace: Workspace, client: Client) -> Self {
        Self { workspace, client, rules: registry(&CATALOG, &lints()) }
    }

    pub(crate) fn subject(&mut self, uri: &Url) -> Option<Subject<'_>> {
        let (index, id) = self.workspace.find(uri)?.ok()?;
        let language = index.language(id).unwrap_or(self.client.language);
        let handbook =
            Handbook { catalog: &CATALOG, reference: &REFERENCE, language, rules: &self.rules };
        Some(Subject { file: index.file(id)?, files: index.files_around(&[id]), index, handbook })
    }

    /// A place in the project of a document; none if its file has changed since it was found.
    pub(crate) fn location(&mut self, uri: &Url, place: Place) -> Option<Location> {
        let (index, _) = self.workspace.find(uri)?.ok()?;
        let (file, path) = (index.file(place.file)?, index.project.absolute(place.file).to_owned());
        file.sql().get(place.span.range())?;
        let range =
            Positions::new(file.source().original()).range(file.source().to_original(place.span));
        Some(Location::new(self.workspace.uri_of(&path)?, range))
    }
}

impl Subject<'_> {
    pub(crate) fn positions(&self) -> Positions<'_> {
        Positions::new(self.file.source().original())
    }

    pub(crate) fn model(&self) -> Model<'_> {
        model::resolve(&CATALOG, &self.files(), &self.index.links)
    }

    fn files(&self) -> Vec<&File> {
        self.files.iter().map(|file| &**file).collect()
    }
}

pub(crate) fn complete(
    answers: &mut Answers,
    params: CompletionParams,
) -> Option<CompletionResponse> {
    let TextDocumentPositionParams { text_document, position } = params.text_document_position;
    let takes_snippets = answers.client.takes_snippets;
    let subject = answers.subject(&text_document.uri)?;
    let (positions, links) = (subject.positions(), &subject.index.links);
    let offset = positions.offset(position);
    let completions =
        editor::complete(&subject.handbook, &subject.files(), links, &subject.file, offset);
    let items = completions.into_iter().enumerate().map(|(rank, mut completion)| {
        let is_snippet = takes_snippets && !completion.blanks.is_empty();
        if is_snippet {
            completion.edit.text = snippet(&completion.edit.text, &completion.blanks);
        }
        CompletionItem {
            label: completion.label,
            kind: Some(match completion.kind {
                CompletionKind::Key => CompletionItemKind::PROPERTY,
                CompletionKind::Value => CompletionItemKind::ENUM_MEMBER,
                CompletionKind::Statement => CompletionItemKind::SNIPPET,
            }),
            documentation: (!completion.meaning.is_empty())
                .then(|| Documentation::MarkupContent(markdown(completion.meaning))),
            sort_text: Some(format!("{rank:03}")),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(positions.edit(completion.edit).into()),
            ..CompletionItem::default()
        }
    });
    Some(items.collect::<Vec<_>>().into())
}

pub(crate) fn hover(answers: &mut Answers, params: HoverParams) -> Option<Hover> {
    let TextDocumentPositionParams { text_document, position } =
        params.text_document_position_params;
    let subject = answers.subject(&text_document.uri)?;
    let positions = subject.positions();
    let hover = editor::hover(
        &subject.handbook,
        &subject.model(),
        &subject.file,
        positions.offset(position),
    )?;
    let contents = HoverContents::Markup(markdown(hover.markdown));
    Some(Hover { contents, range: Some(positions.range(hover.span)) })
}

pub(crate) fn definition(
    answers: &mut Answers,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let TextDocumentPositionParams { text_document, position } =
        params.text_document_position_params;
    let subject = answers.subject(&text_document.uri)?;
    let place =
        editor::definition(&subject.model(), &subject.file, subject.positions().offset(position))?;
    answers.location(&text_document.uri, place).map(Into::into)
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
