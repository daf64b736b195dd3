//! Settles what the editions say with the rulings in `amendments.toml`, and records each disagreement.

use std::collections::BTreeMap;
use std::fmt::Write;

use hologres_core::{
    Claim, DefaultBy, Disagreement, OptionSpec, Scope, Statement, Topic, ValueType,
};
use toml::Spanned;

use super::amendments::{Amendments, Ruling};
use super::leak::{leak, leak_all};
use super::lookup;
use super::strings::Strings;
use crate::report::{Location, Report};

/// The claims that are no plain text, as `amendments.toml` spells them.
const SPECIAL_CLAIMS: [(&str, Claim); 4] = [
    ("(none)", Claim::NoDefault),
    ("(prose)", Claim::Prose),
    ("(automatic)", Claim::Automatic),
    ("(by option)", Claim::ByOption),
];

/// What one edition says on one topic.
pub(super) struct Stated<'a> {
    pub(super) language: &'a str,
    pub(super) at: &'a Location,
    pub(super) claim: Claim,
}

pub(super) struct Judge<'a> {
    amendments: &'a Amendments<'a>,
    /// The rulings, key by key, that no edition has needed so far.
    unused: Vec<(&'a Ruling, &'a Spanned<String>)>,
    disagreements: Vec<Disagreement>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        amendments: &'a Amendments<'a>,
        english: &mut Strings,
        report: &mut Report,
    ) -> Judge<'a> {
        let mut unused = Vec::new();
        for ruling in &amendments.file.rulings {
            english.add(
                reason_id(&ruling.name),
                &ruling.reason,
                amendments.at(&ruling.name),
                report,
            );
            if let Err(expected) = check_answer(ruling) {
                report.error(
                    &amendments.at(&ruling.is),
                    format!("this ruling cannot be applied; {expected}"),
                );
            }
            unused.extend(ruling.keys.iter().map(|key| (ruling, key)));
        }
        for dispute in &amendments.file.disputes {
            let (id, at) = (reason_id(&dispute.name), amendments.at(&dispute.name));
            match &dispute.reason {
                Some(reason) => english.add(id, reason, at, report),
                None if english.get(id).is_none() => {
                    _ = report.error(&at, "the first dispute of a name needs a `reason`")
                }
                None => {}
            }
        }
        Judge { amendments, unused, disagreements: Vec::new() }
    }

    pub(super) fn record(&mut self, disagreement: Option<Disagreement>) {
        self.disagreements.extend(disagreement);
    }

    /// The answer on one topic, or `None` after reporting that it takes a ruling.
    pub(super) fn decide(
        &mut self,
        key: &'static str,
        topic: Topic,
        stated: &[Stated<'_>],
        report: &mut Report,
    ) -> Option<Claim> {
        let position = self
            .unused
            .iter()
            .position(|(ruling, it)| ruling.topic == topic && it.get_ref() == key);
        let Some(position) = position else {
            let first = stated[0].claim;
            if first != Claim::Prose && stated.iter().all(|it| agree(it.claim, first)) {
                return Some(first);
            }
            // The edition that stands alone is the likeliest to have just changed.
            let support =
                |it: &&Stated<'_>| stated.iter().filter(|by| by.claim == it.claim).count();
            let at = stated.iter().min_by_key(support).unwrap_or(&stated[0]).at;
            report.error(at, contradiction(key, topic, stated, "add this to"));
            return None;
        };

        let ruling = self.unused[position].0;
        let answer = parse_claim(ruling.is.get_ref());
        if stated.iter().all(|it| agree(it.claim, answer)) {
            return Some(answer);
        }
        self.unused.remove(position);
        let was_weighed = |claim| {
            agree(claim, answer) || ruling.overrules.iter().any(|it| agree(claim, parse_claim(it)))
        };
        if let Some(new) = stated.iter().find(|it| !was_weighed(it.claim)) {
            let advice = format!(
                "this is new, so put something like this in place of the ruling `{}` in",
                ruling.name
            );
            report.error(new.at, contradiction(key, topic, stated, &advice));
        }
        let claims = stated.iter().map(|it| (it.language, it.claim));
        let statements = group(claims.chain(claims_of(&ruling.others_say)));
        let reason = reason_id(&ruling.name);
        self.record(Some(Disagreement {
            key,
            topic,
            statements,
            ruling: answer,
            reason,
            doubt: false,
        }));
        Some(answer)
    }

    /// Applies what needs every option to be known, and reports the rulings that nothing needs.
    pub(super) fn finish(
        mut self,
        options: &mut [OptionSpec],
        report: &mut Report,
    ) -> &'static [Disagreement] {
        let amendments = self.amendments;
        for (ruling, key) in &self.unused {
            if lookup::position(options, key.get_ref(), &amendments.at(key), report).is_none() {
                continue;
            }
            let (name, topic) = (&ruling.name, fact_name(ruling.topic));
            let message = format!(
                "no edition needs the ruling `{name}` on the {topic} of `{key}` any more; remove it"
            );
            report.error(&amendments.at(key), message);
        }
        for ruling in amendments.file.rulings.iter().filter(|ruling| !ruling.by.is_empty()) {
            let cases = self.default_cases(ruling, options, report);
            for option in options
                .iter_mut()
                .filter(|it| ruling.keys.iter().any(|key| key.get_ref() == it.key))
            {
                option.default_by = cases;
            }
        }
        for dispute in &amendments.file.disputes {
            let at = amendments.at(&dispute.key);
            let Some(position) = lookup::position(options, dispute.key.get_ref(), &at, report)
            else {
                continue;
            };
            let OptionSpec { key, default, .. } = options[position];
            if dispute.topic == Topic::Default && default != Some(&dispute.is) {
                report.error(
                    &at,
                    format!(
                        "the default of `{key}` is no longer `{}`; update or remove this dispute",
                        dispute.is
                    ),
                );
            }
            self.disagreements.push(Disagreement {
                key,
                topic: dispute.topic,
                statements: group(claims_of(&dispute.say)),
                ruling: parse_claim(&dispute.is),
                reason: reason_id(&dispute.name),
                doubt: dispute.doubt,
            });
        }
        self.disagreements
            .sort_by_cached_key(|it| options.iter().position(|option| option.key == it.key));
        self.disagreements.leak()
    }

    fn default_cases(
        &self,
        ruling: &Ruling,
        options: &[OptionSpec],
        report: &mut Report,
    ) -> &'static [DefaultBy] {
        let rulings = &self.amendments.file.rulings;
        let mut cases = Vec::new();
        for case in &ruling.by {
            let at = self.amendments.at(&case.key);
            let Some(position) = lookup::position(options, case.key.get_ref(), &at, report) else {
                continue;
            };
            // Forbidding chains of defaults keeps the checker from following a cycle.
            if rulings.iter().any(|it| !it.by.is_empty() && it.keys.contains(&case.key)) {
                report.error(
                    &at,
                    format!(
                        "`{}` cannot decide a default while another option decides its own",
                        case.key
                    ),
                );
                continue;
            }
            let values = lookup::words(&options[position], &case.values, &at, report);
            cases.push(DefaultBy {
                key: options[position].key,
                values,
                default: leak(&case.default),
            });
        }
        cases.leak()
    }
}

fn check_answer(ruling: &Ruling) -> Result<(), String> {
    let answer = ruling.is.get_ref().as_str();
    let answers = match ruling.topic {
        Topic::Scope => Scope::ALL.map(Scope::name).to_vec(),
        Topic::Type => ValueType::ALL.map(ValueType::name).to_vec(),
        Topic::Required => vec!["true", "false"],
        Topic::Default => {
            return match parse_claim(answer) {
                Claim::Prose => Err("say what the prose means".to_owned()),
                claim if (claim == Claim::ByOption) == ruling.by.is_empty() => {
                    Err("`by` goes with `is = \"(by option)\"`".to_owned())
                }
                _ => Ok(()),
            };
        }
        _ => return Err("its `topic` must be `scope`, `type`, `required` or `default`".to_owned()),
    };
    if answers.contains(&answer) {
        Ok(())
    } else {
        Err(format!("`is` must be one of: {}", answers.join(", ")))
    }
}

fn contradiction(key: &str, topic: Topic, stated: &[Stated<'_>], advice: &str) -> String {
    let (fact, topic) = (fact_name(topic), topic.name());
    let mut claims: Vec<_> = stated.iter().map(|it| spell(it.claim)).collect();
    claims.sort_unstable();
    claims.dedup();
    let mut text = match claims[..] {
        ["(prose)"] => format!("the {fact} of `{key}` is given only in prose\n"),
        _ => format!("the sources contradict each other on the {fact} of `{key}`\n"),
    };
    for Stated { language, at, claim } in stated {
        _ = writeln!(text, "  {language} says {} ({at})", spell(*claim));
    }
    _ = writeln!(text, "{advice} docs-src/amendments.toml:");
    _ = writeln!(text, "  [[ruling]]\n  name = \"…\"\n  keys = [{key:?}]\n  topic = {topic:?}");
    _ = writeln!(text, "  is = \"…\"\n  overrules = {claims:?}\n  reason = \"…\"");
    text
}

fn fact_name(topic: Topic) -> &'static str {
    if topic == Topic::Required { "required flag" } else { topic.name() }
}

/// The connector reads values in any case.
fn agree(one: Claim, other: Claim) -> bool {
    match (one, other) {
        (Claim::Text(one), Claim::Text(other)) => one.eq_ignore_ascii_case(other),
        _ => one == other,
    }
}

fn group<'a>(claims: impl Iterator<Item = (&'a str, Claim)>) -> &'static [Statement] {
    let mut groups: Vec<(Claim, Vec<&str>)> = Vec::new();
    for (source, claim) in claims {
        match groups.iter_mut().find(|(it, _)| *it == claim) {
            Some((_, sources)) => sources.push(source),
            None => groups.push((claim, vec![source])),
        }
    }
    let statements =
        groups.into_iter().map(|(claim, sources)| Statement { sources: leak_all(sources), claim });
    statements.collect::<Vec<_>>().leak()
}

fn claims_of(said: &BTreeMap<String, String>) -> impl Iterator<Item = (&str, Claim)> {
    said.iter().map(|(source, text)| (source.as_str(), parse_claim(text)))
}

fn parse_claim(text: &str) -> Claim {
    SPECIAL_CLAIMS
        .iter()
        .find(|&&(it, _)| it == text)
        .map_or_else(|| Claim::Text(leak(text)), |&(_, claim)| claim)
}

fn spell(claim: Claim) -> &'static str {
    match claim {
        Claim::Text(text) => text,
        _ => SPECIAL_CLAIMS
            .iter()
            .find(|&&(_, it)| it == claim)
            .map_or("(not listed)", |&(text, _)| text),
    }
}

fn reason_id(name: &Spanned<String>) -> &'static str {
    format!("ruling.{name}").leak()
}
