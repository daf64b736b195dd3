//! Renders the findings of the open documents.

use std::collections::HashMap;

use hologres_core::{Severity, Words};
use hologres_sql::{File, Span, editor, summary};
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Range, Url,
};

use crate::answers::Answers;
use crate::convert::Positions;

/// Editors show no more findings than this for a file. Errors go first.
const MOST_SHOWN: usize = 1000;

/// The diagnostics of each open document, with its version.
pub(crate) type ByDocument = HashMap<Url, (i32, Vec<Diagnostic>)>;

pub(crate) fn of_all(answers: &mut Answers) -> ByDocument {
    let open: Vec<_> =
        answers.workspace.documents.iter().map(|(uri, it)| (uri.clone(), it.version)).collect();
    let with_findings = |(uri, version)| {
        let found = of_document(answers, &uri).unwrap_or_default();
        (uri, (version, found))
    };
    open.into_iter().map(with_findings).collect()
}

/// No diagnostics would say that all is well.
pub(crate) fn of_failure(answers: &Answers) -> ByDocument {
    let failure = plain(Range::default(), DiagnosticSeverity::WARNING, failure(answers));
    let documents = answers.workspace.documents.iter();
    documents.map(|(uri, it)| (uri.clone(), (it.version, vec![failure.clone()]))).collect()
}

pub(crate) fn failure(answers: &Answers) -> String {
    editor::failure().render(answers.client.language)
}

/// A finding, without the other place that has a part in it.
pub(crate) fn render(
    finding: &hologres_sql::Diagnostic,
    range: Range,
    words: &dyn Words,
) -> Diagnostic {
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
    };
    let message = match finding.help.clone() {
        Some(help) => summary::with_help(finding.message.clone(), help).render(words),
        None => finding.message.render(words),
    };
    let code = Some(NumberOrString::String(finding.rule.to_owned()));
    Diagnostic { code, ..plain(range, severity, message) }
}

/// The bytes of the file that a finding is about.
pub(crate) fn span(file: &File, finding: &hologres_sql::Diagnostic) -> Span {
    let span = finding.place.span;
    if finding.is_outside_sql { span } else { file.source().to_original(span) }
}

fn of_document(answers: &mut Answers, uri: &Url) -> Option<Vec<Diagnostic>> {
    let (index, id) = match answers.workspace.find(uri)? {
        Ok(found) => found,
        Err(why) => {
            return Some(vec![plain(Range::default(), DiagnosticSeverity::ERROR, why.to_owned())]);
        }
    };
    let words = index.language(id).unwrap_or(answers.client.language);
    let (file, mut findings) = (index.file(id)?, index.findings(id));
    if findings.is_empty() && file.source().unread().is_empty() {
        return None;
    }
    if findings.len() > MOST_SHOWN {
        findings.sort_by_key(|finding| finding.severity != Severity::Error);
        findings.truncate(MOST_SHOWN);
    }
    let positions = Positions::new(file.source().original());
    let found = findings.iter().map(|finding| {
        let related = finding.related.and_then(|place| answers.location(uri, place));
        let related_information = related.map(|location| {
            vec![DiagnosticRelatedInformation {
                location,
                message: summary::because().render(words),
            }]
        });
        Diagnostic {
            related_information,
            ..render(finding, positions.range(span(&file, finding)), words)
        }
    });
    let unread = file.source().unread().iter().take(MOST_SHOWN).map(|&span| {
        plain(
            positions.range(span),
            DiagnosticSeverity::INFORMATION,
            editor::not_read().render(words),
        )
    });
    Some(found.chain(unread).collect())
}

fn plain(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    let source = Some("hologres-with".to_owned());
    Diagnostic { range, severity: Some(severity), source, message, ..Diagnostic::default() }
}
