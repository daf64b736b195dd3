//! Puts into words what keeps Flink from parsing a list.

use super::{Checker, SqlCheck};
use crate::scan::HOLOGRES;
use crate::{Connector, Job, ListId, Problem, Slip};

impl Checker<'_> {
    pub(super) fn check_slips(&mut self) {
        let job = self.job;
        for list in self.list_ids() {
            if job[list].options.is_broken() && self.is_ours(list) {
                for &problem in &job[list].options.problems {
                    self.report_problem(Some(list), problem);
                }
            }
        }
        for &problem in loose_problems(job) {
            self.report_problem(None, problem);
        }
    }

    fn report_problem(&mut self, list: Option<ListId>, Problem { slip, span }: Problem) {
        let text = &self.job.text[span.range()];
        let first = text.chars().next().unwrap_or_default();
        let (check, words) = describe(slip);
        let diagnostic = self.report(check, list, span, words);
        match slip {
            Slip::ExtraComma | Slip::TrailingComma => diagnostic.replacement = Some(String::new()),
            Slip::MissingComma | Slip::Semicolon => diagnostic.replacement = Some(",".to_owned()),
            Slip::FullWidth => {
                let twin = ascii_twin(first);
                diagnostic.message = format!("Flink cannot read the full-width `{first}`");
                diagnostic.help = Some(format!("write `{twin}`"));
                diagnostic.replacement = Some(twin.to_string());
            }
            Slip::OddSpace => {
                let code = u32::from(first);
                diagnostic.message =
                    format!("Flink cannot read the invisible character U+{code:04X}");
                diagnostic.replacement = Some(" ".repeat(text.chars().count()));
            }
            Slip::UnclosedQuote if text.contains(['‘', '’']) => {
                diagnostic.help = Some("replace the curly quote with a straight one".to_owned());
            }
            _ => {}
        }
    }
}

/// An open quote or comment may swallow a table. In another dialect it may be no mistake.
pub(crate) fn loose_problems<'j>(job: &'j Job<'_>) -> &'j [Problem] {
    let is_flink_job = || {
        job.lists.iter().any(|list| list.connector == Connector::Hologres)
            || job.text.contains(&format!("'{HOLOGRES}'"))
    };
    if !job.problems.is_empty() && is_flink_job() { &job.problems } else { &[] }
}

pub(crate) fn describe(slip: Slip) -> (SqlCheck, [&'static str; 2]) {
    use SqlCheck::*;
    const QUOTE_IT: &str = "put it in straight single quotes";
    match slip {
        Slip::MissingComma => (MissingComma, ["a comma is missing after this option", "add one"]),
        Slip::Semicolon => (MissingComma, ["a semicolon stands inside the list", "write a comma"]),
        Slip::ExtraComma => (ExtraComma, ["no option comes before this comma", "remove the comma"]),
        Slip::TrailingComma => {
            (ExtraComma, ["a comma follows the last option", "remove the comma"])
        }
        Slip::FullWidth => {
            (ForeignCharacter, ["Flink cannot read full-width punctuation", "write it in ASCII"])
        }
        Slip::OddSpace => (
            ForeignCharacter,
            ["Flink cannot read this invisible character", "write an ordinary space"],
        ),
        Slip::Unquoted => (WrongQuotes, ["a key or value has no quotes", QUOTE_IT]),
        Slip::WrongQuotes => (WrongQuotes, ["a key or value has the wrong quotes", QUOTE_IT]),
        Slip::UnclosedQuote => (
            WrongQuotes,
            ["a quote has no partner", "add the missing `'`; inside a literal, write `''` for one"],
        ),
        Slip::UnclosedComment => (
            BrokenList,
            ["this comment never ends", "close it with `*/`; to Flink, `/***/` is still open"],
        ),
        Slip::BadLiteral => (
            BrokenList,
            ["Flink cannot decode this literal", "write it as one plain `'…'` literal"],
        ),
        Slip::NotAPair => (
            BrokenList,
            ["this is not an option", "write `'key' = 'value'`, with one literal on each side"],
        ),
        Slip::UnclosedList => (BrokenList, ["this list is never closed", "add `)` at its end"]),
        Slip::Empty => (BrokenList, ["Flink takes no empty list here", "fill it or remove it"]),
        Slip::NoWith => (
            BrokenList,
            [
                "these options are not in the WITH clause of a table",
                "open the list with `WITH (`, and put no semicolon before that",
            ],
        ),
        Slip::SecondWith => {
            (BrokenList, ["the table has a second WITH clause", "join the two lists into one"])
        }
        Slip::WithAfterLike => (BrokenList, ["WITH comes after LIKE", "move it in front of LIKE"]),
        Slip::HintName => (BrokenHint, ["there is no hint of this name", "write `OPTIONS`"]),
        Slip::UnclosedHint => (BrokenHint, ["this hint is never closed", "add `*/` at its end"]),
        Slip::MisplacedHint => (
            BrokenHint,
            [
                "Flink takes no OPTIONS hint here",
                "write one hint right after a table's name, before any alias, columns or FOR SYSTEM_TIME",
            ],
        ),
    }
}

fn ascii_twin(full_width: char) -> char {
    const DISTANCE: u32 = '，' as u32 - ',' as u32;
    // The ideographic comma is the only one outside the block of full-width forms.
    u32::from(full_width).checked_sub(DISTANCE).and_then(char::from_u32).unwrap_or(',')
}
