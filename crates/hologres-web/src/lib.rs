//! The checker of the site's page `check.html`, which `cargo xtask site --with-checker` builds for wasm.
//!
//! The page brings the words of its own language, so that none but English are linked in.

mod answer;

use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_core::{Template, Version, Words};
use hologres_sql::describe::{self, Detail};
use hologres_sql::migrate::{Action, Request, Runtime, Verdict, migrate, report};
use hologres_sql::model::{self, Model};
use hologres_sql::schema::Schema;
use hologres_sql::summary::Count;
use hologres_sql::{File, FileId, Lines, Links, Locator, Settings, apply, check};
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

use self::answer::{Answer, Teller};

/// Answers in one language.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub struct Checker {
    /// The ids of the translated messages, in order.
    ids: Vec<String>,
    texts: Vec<String>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Checker {
    /// Takes the sorted ids of a language's messages, and the text of each.
    #[cfg_attr(target_family = "wasm", wasm_bindgen(constructor))]
    pub fn new(ids: Vec<String>, texts: Vec<String>) -> Checker {
        Checker { ids, texts }
    }

    /// The findings in a job as JSON, along with its `summary` or its `migration` if `view` says so.
    /// The other arguments are the page's fields.
    #[expect(clippy::too_many_arguments, reason = "plain arguments cross to wasm with no parser")]
    pub fn answer(
        &self,
        view: &str,
        job: &str,
        schema: &str,
        vvr: &str,
        hologres: &str,
        catalogs: &str,
        force: bool,
    ) -> String {
        let names = catalogs.split([',', '，', ' ']).filter(|name| !name.is_empty());
        let has_schema = !schema.trim().is_empty();
        let settings = Settings {
            vvr: Version::parse_job_vvr(vvr).ok(),
            hologres: hologres.parse().ok(),
            catalogs: names.map(str::to_owned).collect(),
            schema: has_schema.then(|| Arc::new(Schema::read(&[(FileId(1), schema)]))),
            ..Settings::default()
        };
        let file = File::alone(job, settings);
        let model = model::alone(&CATALOG, &file);
        let (locator, teller) = (Locator::new(&CATALOG, &file), Teller::new(job, self));

        let mut answer = Answer::default();
        let mut count = Count::of(&model, &|_| true);
        for diagnostic in check::check(&model) {
            count.add_finding(diagnostic.severity);
            answer.findings.push(teller.finding(&diagnostic, &locator));
        }
        let status = [count.closing_line()].into_iter().chain(count.notes());
        answer.status = status.map(|line| line.render(self)).collect();
        let lines = Lines::new(schema);
        for problem in file.settings.schema.iter().flat_map(|schema| schema.problems()) {
            let line = lines.position(problem.place.span.start).line;
            answer.status.push(format!("DDL:{line}: {}", problem.message.render(self)));
        }
        match view {
            "summary" => {
                let sections = describe::describe(&model, &|_| true, Detail::Set);
                answer.tables = sections.map(|section| teller.table(&section)).collect();
            }
            "migration" => self.add_migration(&model, force, &teller, &mut answer),
            _ => {}
        }
        serde_json::to_string(&answer).unwrap_or_default()
    }

    fn add_migration(
        &self,
        model: &Model<'_>,
        force: bool,
        teller: &Teller<'_>,
        answer: &mut Answer,
    ) {
        let request = Request { force, ..Request::new(Runtime::Vvr8) };
        for (migrated, file) in
            migrate(model, &Links::default(), &request).iter().zip(model.files())
        {
            let (decisions, others): (Vec<_>, _) =
                migrated.notes.iter().partition(|it| it.action.needs_decision());
            let warnings = decisions.iter().filter(|it| it.action == Action::Warning).count();
            answer.status =
                vec![report::summary(&[&migrated.verdict], warnings, true).render(self)];
            answer.notes = decisions.into_iter().chain(others).map(|it| teller.note(it)).collect();
            if let Verdict::Changed(change) = &migrated.verdict {
                answer.migrated = Some(apply(file.source().original(), &change.edits));
            }
        }
    }
}

impl Words for Checker {
    fn translate(&self, template: &Template) -> Option<&str> {
        let position = self.ids.binary_search(&format!("{}.{}", template.group, template.name));
        self.texts.get(position.ok()?).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn offsets_count_as_scripts_do() {
        let job = "-- 订单😀\nINSERT INTO wh.a.b /*+ OPTIONS('retry-cuont' = '3') */ VALUES (1)";
        let answer =
            Checker::new(Vec::new(), Vec::new()).answer("", job, "", "", "", "x, wh", false);
        let finding = &serde_json::from_str::<Value>(&answer).unwrap()["findings"][0];
        let units: Vec<_> = job.encode_utf16().collect();
        let [start, end] = ["start", "end"].map(|name| finding[name].as_u64().unwrap() as usize);
        assert_eq!(String::from_utf16_lossy(&units[start..end]), "'retry-cuont'");
        assert_eq!(
            finding["fix"],
            json!([{ "start": start, "end": end, "text": "'retry-count'" }])
        );
    }
}
