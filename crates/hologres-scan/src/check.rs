//! Checks a job: what only SQL can get wrong is judged here, and all else by core's checker.

mod allow;
mod diagnostic;
mod options;
pub(crate) mod ownership;
pub(crate) mod slips;
pub(crate) mod statements;

use std::collections::BTreeSet;

use hologres_core::{Catalog, Severity, Version, key_matches};

pub(crate) use self::allow::request_length;
pub use self::diagnostic::{Diagnostic, SqlCheck};
use crate::{Connector, EntryId, Job, Layers, Lines, ListId, Position, Span, scan};

/// What the text of a job does not say about it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Settings {
    /// The VVR version that the job runs on. Without it, no option is too new.
    pub vvr: Option<Version>,
    /// The Hologres version that the job talks to. Without it, no option is too new.
    pub hologres: Option<Version>,
    /// The Hologres catalogs that are defined outside the job.
    pub catalogs: Vec<String>,
    /// The rules whose findings are dropped.
    pub allow: Vec<String>,
    /// Keys to accept with any value. A closing `*` stands for any further text.
    pub extra_keys: Vec<String>,
}

impl Settings {
    pub(crate) fn is_extra_key(&self, key: &str) -> bool {
        self.extra_keys.iter().any(|pattern| key_matches(pattern, key))
    }
}

/// Checks the Hologres options of a Flink SQL text, and returns the findings in written order.
///
/// ```
/// use hologres_catalog::CATALOG;
/// use hologres_scan::{Settings, check};
///
/// let job = "INSERT INTO wh.shop.orders /*+ OPTIONS('sink.copy.format' = 'csv') */ VALUES (1)";
/// let found = check(&CATALOG, job, &Settings::default());
/// assert_eq!((found[0].rule, found[0].position.column), ("invalid-value", 61));
/// ```
pub fn check(catalog: &Catalog, text: &str, settings: &Settings) -> Vec<Diagnostic> {
    check_job(catalog, &scan(text, &settings.catalogs), settings)
}

/// Like [`check`], for a job that has been scanned with the catalogs of `settings`.
pub fn check_job(catalog: &Catalog, job: &Job<'_>, settings: &Settings) -> Vec<Diagnostic> {
    let mut checker = Checker {
        catalog,
        job,
        settings,
        layers: Layers::new(catalog, job),
        connectors: ownership::connectors(catalog, job),
        secret_keys: catalog.options.iter().filter(|it| it.secret).map(|it| it.key).collect(),
        placeholders: statements::placeholders(catalog, job),
        found: Vec::new(),
    };
    checker.check_slips();
    checker.check_statements();
    checker.check_options();
    checker.finish()
}

/// The name of everything that [`check`] can report.
pub fn rule_names(catalog: &Catalog) -> Vec<&'static str> {
    let of_options = catalog.rule_names().into_iter().map(|(name, _)| name);
    of_options.chain(SqlCheck::ALL.map(SqlCheck::name)).collect()
}

struct Checker<'c> {
    catalog: &'c Catalog,
    job: &'c Job<'c>,
    settings: &'c Settings,
    layers: Layers<'c>,
    /// The connector to judge each list by.
    connectors: Vec<Connector>,
    secret_keys: Vec<&'static str>,
    placeholders: BTreeSet<EntryId>,
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn list_ids(&self) -> impl Iterator<Item = ListId> + use<> {
        (0..self.job.lists.len()).map(ListId)
    }

    /// Files a finding of one of SQL's own checks, and returns it for the caller to add to.
    fn report(
        &mut self,
        check: SqlCheck,
        list: Option<ListId>,
        span: Span,
        [message, help]: [&str; 2],
    ) -> &mut Diagnostic {
        let mut diagnostic = self.diagnostic(check.name(), check.severity(), list, span);
        diagnostic.message = message.to_owned();
        diagnostic.help = Some(help.to_owned());
        self.found.push_mut(diagnostic)
    }

    fn diagnostic(
        &self,
        rule: &'static str,
        severity: Severity,
        list: Option<ListId>,
        span: Span,
    ) -> Diagnostic {
        let object = list.and_then(|list| self.job[list].object);
        Diagnostic {
            rule,
            severity,
            span,
            position: Position { line: 0, column: 0 },
            table: object.map(|object| shortened(&self.job[object].name)),
            key: None,
            message: String::new(),
            help: None,
            replacement: None,
            related: None,
        }
    }

    fn finish(mut self) -> Vec<Diagnostic> {
        let comments = self.allow_comments();
        if self.found.is_empty() {
            return self.found;
        }
        let lines = Lines::new(self.job.text);
        let allowed = allow::Allowed::new(self.job, &lines, &comments);
        let mut found = self.found;
        // Each use of a table can find the same thing again.
        found.sort_by(|a, b| a.identity().cmp(&b.identity()));
        found.dedup_by(|a, b| a.identity() == b.identity());
        found.retain_mut(|diagnostic| {
            diagnostic.position = lines.position(diagnostic.span.start);
            !allowed.covers(diagnostic) && !self.settings.allow.iter().any(|r| r == diagnostic.rule)
        });
        found
    }
}

/// Flink takes no longer name, and each finding holds a copy.
pub(crate) fn shortened(name: &str) -> String {
    const LONGEST_NAME: usize = 3 * 256 + 2;
    name[..name.floor_char_boundary(LONGEST_NAME)].to_owned()
}
