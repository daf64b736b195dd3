//! Checks a job that was put together at run time.

use std::fmt;
use std::sync::Arc;

use hologres_core::{Finding, Product, Severity, Version, find_rule, mistake};
use hologres_sql::schema::{Problem, Schema};
use hologres_sql::{File, FileId, Lines, Locator, Settings, check, model, rule_names};

use crate::CATALOG;

/// What [`check_job`] cannot learn from the text of a job.
///
/// ```
/// use hologres_with::{JobSettings, Version};
///
/// let settings = JobSettings::new().vvr(Version::new(11, 3, 0)).catalog("wh").allow("old-key");
/// # assert!(hologres_with::check_job("SELECT 1", &settings).is_ok());
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct JobSettings {
    settings: Settings,
    /// A warning for each part of the schema that was not read.
    unread: Vec<JobFinding>,
}

/// One mistake in a job. It holds no secret.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct JobFinding {
    /// The name of the rule.
    pub rule: &'static str,
    /// How bad it is.
    pub severity: Severity,
    /// The line of the job, from one. It is zero for a mistake in the settings.
    pub line: usize,
    /// The column, in characters from one. It is zero for a mistake in the settings.
    pub column: usize,
    /// The table or catalog, if it is about one.
    pub table: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

/// The findings of a job that has at least one error. It is safe to log.
#[derive(Clone, PartialEq, Eq)]
pub struct JobError {
    findings: Vec<JobFinding>,
}

/// Finds in a whole job what the command `hologres-with check` finds.
///
/// It fails on any error, and otherwise returns the warnings.
///
/// ```
/// use hologres_with::{JobSettings, check_job};
///
/// let job = "INSERT INTO wh.shop.orders /*+ OPTIONS('sink.write-mod' = 'INSERT') */ VALUES (1)";
/// let error = check_job(job, &JobSettings::new().catalog("wh")).unwrap_err();
/// assert_eq!(error.findings()[0].rule, "unknown-key");
/// ```
pub fn check_job(sql: &str, settings: &JobSettings) -> Result<Vec<JobFinding>, JobError> {
    let file = File::alone(sql, settings.checked()?);
    let locator = Locator::new(&CATALOG, &file);
    let mut findings = settings.unread.clone();
    for diagnostic in check::check(&model::alone(&CATALOG, &file)) {
        let [start, _] = locator.positions(locator.span(&diagnostic));
        findings.push(JobFinding {
            rule: diagnostic.rule,
            severity: diagnostic.severity,
            line: start.line,
            column: start.column,
            table: diagnostic.table,
            message: diagnostic.message.to_string(),
            help: diagnostic.help.map(|help| help.to_string()),
        });
    }
    let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
    if has_error { Err(JobError { findings }) } else { Ok(findings) }
}

impl JobSettings {
    /// No version, so that nothing is too new, and nothing allowed.
    pub fn new() -> JobSettings {
        JobSettings::default()
    }

    /// The version of VVR that the job runs on: 8, or 11 or later.
    pub fn vvr(mut self, version: Version) -> Self {
        self.settings.vvr = Some(version);
        self
    }

    /// The version of Hologres that the job talks to.
    pub fn hologres(mut self, version: Version) -> Self {
        self.settings.hologres = Some(version);
        self
    }

    /// Names a Hologres catalog that the job uses and does not define.
    pub fn catalog(mut self, name: impl Into<String>) -> Self {
        self.settings.catalogs.push(name.into());
        self
    }

    /// Accepts this key with any value. A closing `*` stands for any further text.
    pub fn extra_key(mut self, key: impl Into<String>) -> Self {
        self.settings.extra_keys.push(key.into());
        self
    }

    /// Drops the findings of the rule with this name.
    pub fn allow(mut self, rule: impl Into<String>) -> Self {
        self.settings.allow.push(rule.into());
        self
    }

    /// Judges the job against the Hologres tables that this DDL defines, in place of any earlier.
    /// What cannot be read of it is a warning of every job.
    pub fn schema(mut self, ddl: &str) -> Self {
        let (schema, lines) = (Schema::read(&[(FileId(1), ddl)]), Lines::new(ddl));
        self.unread.clear();
        for Problem { place, message } in schema.problems() {
            let line = lines.position(place.span.start).line;
            let message = format!("in line {line} of the schema, {message}");
            let finding = of_settings(mistake("unread-schema", "schema", message, None));
            self.unread.push(JobFinding { severity: Severity::Warning, ..finding });
        }
        self.settings.schema = Some(Arc::new(schema));
        self
    }

    fn checked(&self) -> Result<Settings, JobError> {
        let (mut settings, mut findings) = (self.settings.clone(), Vec::new());
        let versions = [(Product::JobVvr, settings.vvr), (Product::Hologres, settings.hologres)];
        for (product, version) in versions {
            findings.extend(version.and_then(|it| product.mistake(it)).map(of_settings));
        }
        for name in &mut settings.allow {
            match find_rule(name, &rule_names(&CATALOG)) {
                Ok(rule) => *name = rule.to_owned(),
                Err(mistake) => findings.push(of_settings(*mistake)),
            }
        }
        if findings.is_empty() { Ok(settings) } else { Err(JobError { findings }) }
    }
}

fn of_settings(Finding { rule, severity, message, help, .. }: Finding) -> JobFinding {
    JobFinding { rule, severity, line: 0, column: 0, table: None, message, help }
}

impl JobError {
    /// Every error and warning, in written order.
    pub fn findings(&self) -> &[JobFinding] {
        &self.findings
    }
}

impl fmt::Display for JobFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let JobFinding { rule, severity, line, column, message, help, .. } = self;
        if *line > 0 {
            write!(f, "{line}:{column}: ")?;
        }
        write!(f, "{}[{rule}]: {message}", severity.name())?;
        help.as_ref().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid Flink SQL job")?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n  {finding}"))
    }
}

/// The same as `Display`, because this is what `unwrap` and a failed `main` print.
impl fmt::Debug for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for JobError {}
