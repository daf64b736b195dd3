//! Findings as a SARIF 2.1.0 log, with all that GitHub's code scanning asks for.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use hologres_catalog::CATALOG;
use hologres_core::{RuleInfo, Words, registry};
use hologres_project::{Finding, Location, Project, Report};
use hologres_sql::{Position, lints};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json;
use super::wording::{RepositoryPaths, sentence};

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub(super) fn write(
    out: &mut dyn Write,
    project: &Project,
    report: &Report,
    words: &dyn Words,
) -> io::Result<()> {
    let rules: Vec<_> = registry(&CATALOG, &lints()).iter().map(|it| rule(it, words)).collect();
    let tool = json!({
        "driver": { "name": "hologres-with", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    write!(out, r#"{{"$schema":"{schema}","version":"2.1.0","runs":[{{"tool":{tool},"#)?;
    write!(out, r#""columnKind":"unicodeCodePoints","results":"#)?;
    let paths = RepositoryPaths::new(project);
    let mut seen = HashMap::new();
    let results = report.findings.iter().map(|finding| {
        // It holds no position, so that an alert stays the same one when lines move.
        let about = [&finding.diagnostic.table, &finding.diagnostic.key]
            .map(|it| it.as_deref().unwrap_or(""));
        let identity = format!("{}:{}", finding.diagnostic.rule, about.join(":"));
        let count = seen.entry((finding.location.file, identity.clone())).or_insert(0);
        *count += 1;
        result(&paths, finding, &format!("{identity}:{count}"), words)
    });
    json::write_values(out, results)?;
    writeln!(out, "}}]}}")
}

fn rule(rule: &RuleInfo, words: &dyn Words) -> Value {
    let short = rule.sentence.render(words);
    let full = match &rule.reason {
        Some(reason) => {
            format!("{}: {}.", short.trim_end_matches(['.', '。']), reason.render(words))
        }
        None => short.clone(),
    };
    let help = format!("{full}\n\n`hologres-with explain {}`", rule.name);
    json!({
        "id": rule.name,
        "shortDescription": { "text": plain_text(&short) },
        "fullDescription": { "text": plain_text(&full) },
        "help": { "text": plain_text(&help), "markdown": plain_text(&help) },
        "defaultConfiguration": { "level": rule.severity.name() },
    })
}

fn result(
    paths: &RepositoryPaths<'_>,
    finding: &Finding,
    fingerprint: &str,
    words: &dyn Words,
) -> Value {
    let Finding { diagnostic, location, related, fix } = finding;
    let artifact = |location: &Location| json!({ "uri": uri(&paths.of(location.file)) });
    let physical = |location: &Location| json!({ "physicalLocation": { "artifactLocation": artifact(location), "region": region(location.range) } });
    let mut result = json!({
        "ruleId": diagnostic.rule,
        "level": diagnostic.severity.name(),
        "message": { "text": plain_text(&sentence(diagnostic, words)) },
        "locations": [physical(location)],
        "partialFingerprints": { "hologresWith/v1": fingerprint },
    });
    if let Some(related) = related {
        result["relatedLocations"] = json!([physical(related)]);
    }
    if let Some((fix, ranges)) = fix {
        let replacements: Vec<_> = (fix.edits.iter().zip(ranges))
            .map(|(edit, &range)| json!({ "deletedRegion": region(range), "insertedContent": { "text": edit.text } }))
            .collect();
        let description = diagnostic.help.as_ref().unwrap_or(&diagnostic.message);
        result["fixes"] = json!([{
            "description": { "text": plain_text(&description.render(words)) },
            "artifactChanges": [{ "artifactLocation": artifact(location), "replacements": replacements }],
        }]);
    }
    result
}

fn region([start, end]: [Position; 2]) -> Value {
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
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
