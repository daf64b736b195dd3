//! Findings as workflow commands, which GitHub Actions turns into annotations.

use hologres_scan::Diagnostic;

pub(super) fn render(path: &str, diagnostic: &Diagnostic) -> String {
    format!(
        "::{} file={},line={},col={},title={}::{}",
        diagnostic.severity.name(),
        escape(path).replace(':', "%3A").replace(',', "%2C"),
        diagnostic.position.line,
        diagnostic.position.column,
        diagnostic.rule,
        escape(&super::sentence(diagnostic)),
    )
}

/// Keeps the user's text from ending the command and starting another.
fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
