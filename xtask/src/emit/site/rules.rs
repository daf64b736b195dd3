//! The rules page: all that the checker reports, each with its reason, a bad and a good example.

use askama::Template;
use hologres_core::{Case, Definition, Examples, Lint, RuleInfo};
use similar::{DiffTag, TextDiff};

use super::html::Html;
use super::job;
use super::page::{Page, Section};
use super::snippet::{self, Line};
use super::tab::Tab;
use super::words::Words;

#[derive(Template)]
#[template(path = "rules.html")]
struct RulesTemplate<'a> {
    words: &'a Words<'a>,
    sections: &'a [Section<&'a RuleInfo>],
    has_checker: bool,
}

pub(super) fn page(words: &Words<'_>, has_checker: bool) -> Page {
    let group = |rule: &RuleInfo| match rule.definition {
        Definition::Lint(_) => "jobs",
        Definition::Rule(_) => "between",
        Definition::Gate(_) | Definition::Retirement(_) => "gates",
        Definition::Check(_) => "checks",
    };
    let section = |name| {
        let items = words.rules.iter().filter(|rule| group(rule) == name).collect();
        Section::new(name, words.plain(&format!("site.{name}")), items)
    };
    let mut sections = Vec::from(["checks", "between", "gates", "jobs"].map(section));
    sections.retain(|section| !section.items.is_empty());
    let index = sections.iter().map(|section| section.index(|rule| Some(rule.name))).collect();
    Page::new(Tab::Rules, words, index, &RulesTemplate { words, sections: &sections, has_checker })
}

impl RulesTemplate<'_> {
    /// What the example assumes beyond its options.
    fn setting(&self, case: &Case) -> Html {
        let words = self.words;
        let mut parts: Vec<_> = case.roles.iter().map(|it| words.of("scope", it.name())).collect();
        parts.extend(case.primary_key.map(|has_key| {
            words.get(if has_key { "site.primary-key" } else { "site.no-primary-key" })
        }));
        for (product, version) in [("VVR", case.vvr), ("Hologres", case.hologres)] {
            parts.extend(version.map(|version| Html::text(format!("{product} {version}"))));
        }
        words.join("site.list", parts)
    }

    /// The bad job whole, and of the good one the lines that differ.
    fn jobs(&self, lint: &Lint) -> (Html, Html) {
        let bad = self.shortened(lint.bad, lint.good);
        let good = self.shortened(lint.good, lint.bad);
        let diff = TextDiff::from_lines(&bad, &good);
        let lines: Vec<_> = good.split_inclusive('\n').collect();
        let mut changes = String::new();
        for step in diff.ops() {
            match (step.tag(), &lines[step.new_range()]) {
                // The lines next to a change show where it is, even if it only removes something.
                (DiffTag::Equal, [first, _, _, .., last]) => {
                    let is_first = step.new_range().start == 0;
                    let is_last = step.new_range().end == lines.len();
                    changes.extend([
                        if is_first { "" } else { first },
                        "…\n",
                        if is_last { "" } else { last },
                    ]);
                }
                (_, lines) => changes.extend(lines.iter().copied()),
            }
        }
        (job::highlighted(bad.trim_end()), job::highlighted(changes.trim_end()))
    }

    /// A job without the required options that the other one has too.
    fn shortened(&self, job: &str, other: &str) -> String {
        let mut job = job.trim().to_owned() + "\n";
        for (key, _) in snippet::required(self.words.catalog).skip(1) {
            let start = format!("'{key}' = '");
            let mut from = 0;
            while let Some(at) = job[from..].find(&start).map(|at| from + at) {
                let value = at + start.len();
                let end = job[value..].find('\'').map_or(job.len(), |end| value + end + 1);
                let before = job[..at].trim_end();
                from = match before.strip_suffix(',').filter(|_| other.contains(&job[at..end])) {
                    Some(kept) => {
                        let comma = kept.len();
                        job.replace_range(comma..end, "");
                        comma
                    }
                    None => end,
                };
            }
        }
        job
    }
}
