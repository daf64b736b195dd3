//! Findings as a SARIF 2.1.0 log.

use std::io::{self, Write};
use std::path::Path;

use hologres_catalog::CATALOG;
use hologres_scan::{Diagnostic, rule_names};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use crate::explain;

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub(super) fn render(path: &str, diagnostic: &Diagnostic) -> String {
    let result = json!({
        "ruleId": diagnostic.rule,
        "level": diagnostic.severity.name(),
        "message": { "text": plain_text(&super::sentence(diagnostic)) },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri(path) },
                "region": {
                    "startLine": diagnostic.position.line,
                    "startColumn": diagnostic.position.column,
                },
            },
        }],
    });
    result.to_string()
}

pub(super) fn write_log(out: &mut dyn Write, results: &[String]) -> io::Result<()> {
    let describe =
        |name| json!({ "id": name, "shortDescription": { "text": explain::summary(name) } });
    let rules: Vec<_> = rule_names(&CATALOG).into_iter().map(describe).collect();
    let tool = json!({
        "driver": { "name": "hologres-with", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    write!(out, r#"{{"$schema":"{schema}","version":"2.1.0","runs":[{{"tool":{tool},"#)?;
    write!(out, r#""columnKind":"unicodeCodePoints","results":"#)?;
    super::json::write_array(out, results)?;
    writeln!(out, "}}]}}")
}

fn uri(path: &str) -> String {
    let encoded = utf8_percent_encode(path, ESCAPED_IN_URI).to_string();
    if Path::new(path).is_absolute() {
        format!("file:///{}", encoded.trim_start_matches('/'))
    } else {
        encoded
    }
}

/// In a SARIF message, braces hold arguments unless they are doubled.
fn plain_text(message: &str) -> String {
    message.replace('{', "{{").replace('}', "}}")
}
