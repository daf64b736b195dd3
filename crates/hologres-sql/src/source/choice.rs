//! A statement with branches becomes one plain statement for each branch.

use std::collections::HashMap;

use super::context::Context;
use super::mapped::{Mapped, Version};
use crate::Span;

/// How many versions of one statement are judged. Time grows with this times its size.
const MOST_VERSIONS: usize = 32;

/// A part of a statement.
#[derive(Debug, Clone)]
pub enum Part {
    /// It is always there.
    Text(Mapped),
    /// The first branch whose condition holds is there.
    Choice(Vec<Branch>),
}

/// One arm of an `if`.
#[derive(Debug, Clone)]
pub struct Branch {
    /// As it is written. An `else` has none.
    pub condition: Option<String>,
    /// Where it starts in the file.
    pub place: Span,
    /// What it holds.
    pub parts: Vec<Part>,
}

/// The conditions that are known to hold, or not to.
type Facts<'a> = HashMap<&'a str, bool>;

/// The texts that `parts` may come to, such that each branch is in one of them.
///
/// Each assumes only what leads to its branch. Other choices are unknown in it, so that no text
/// combines branches that never meet. Branches with options past the limit go to `unread`.
pub fn versions(parts: &[Part], unread: &mut Vec<Span>) -> Vec<Mapped> {
    let mut all = Vec::new();
    assumptions(parts, &mut Facts::new(), &mut all, unread);
    if all.is_empty() {
        all.push(Facts::new());
    }
    let mut texts: Vec<_> = all.iter().map(|facts| render(parts, facts)).collect();
    if let [first, _, ..] = &texts[..] {
        let choice = first.original().start;
        for (index, text) in texts.iter_mut().enumerate() {
            text.mark_version(Version { choice, index });
        }
    }
    texts
}

/// Adds what a program appends in a block that may not run.
///
/// Two blocks in a row that each close the list, or each name the connector, cannot both run. They
/// become the branches of one choice.
pub fn push_optional(parts: &mut Vec<Part>, branch: Branch) {
    let effect = |branch: &Branch| {
        let text = render(&branch.parts, &Facts::new());
        shapes_statement(&text).then(|| Context::after(text.text()).depth())
    };
    match parts.last_mut() {
        Some(Part::Choice(rivals))
            if effect(&branch).is_some_and(|own| rivals.last().and_then(effect) == Some(own)) =>
        {
            rivals.push(branch)
        }
        _ => parts.push(Part::Choice(vec![branch])),
    }
}

/// Adds what must be assumed to reach each innermost branch.
fn assumptions<'a>(
    parts: &'a [Part],
    facts: &mut Facts<'a>,
    all: &mut Vec<Facts<'a>>,
    unread: &mut Vec<Span>,
) {
    for part in parts {
        let Part::Choice(branches) = part else { continue };
        let mut assumed = Vec::new();
        for branch in branches {
            let condition = branch.condition.as_deref().map(without_negation);
            let known = condition.and_then(|(name, wanted)| Some(*facts.get(name)? == wanted));
            let open = condition.filter(|_| known.is_none());
            if known == Some(false) {
                continue;
            }
            facts.extend(open);
            if branch.parts.iter().any(|part| matches!(part, Part::Choice(_))) {
                assumptions(&branch.parts, facts, all, unread);
            } else if all.len() >= MOST_VERSIONS {
                unread.extend(
                    render(&branch.parts, facts).text().contains("' =").then_some(branch.place),
                );
            } else if !all.contains(facts) {
                all.push(facts.clone());
            }
            let Some((name, wanted)) = open else { break };
            facts.insert(name, !wanted);
            assumed.push(name);
        }
        for name in assumed {
            facts.remove(name);
        }
    }
}

fn without_negation(condition: &str) -> (&str, bool) {
    match condition.strip_prefix("not ").filter(|rest| !rest.contains(' ')) {
        Some(rest) => (rest, false),
        None => (condition, true),
    }
}

fn render(parts: &[Part], facts: &Facts) -> Mapped {
    let mut text = Mapped::default();
    for part in parts {
        match part {
            Part::Text(part) => text.append(part),
            Part::Choice(branches) => text.append(&choose(branches, facts)),
        }
    }
    text
}

fn choose(branches: &[Branch], facts: &Facts) -> Mapped {
    let has_else = branches.last().is_some_and(|last| last.condition.is_none());
    let taken = |mut text: Mapped| {
        if !has_else {
            text.mark_conditional();
        }
        text
    };
    for (index, branch) in branches.iter().enumerate() {
        let condition = branch.condition.as_deref().map(without_negation);
        match condition.map_or(Some(true), |(name, wanted)| Some(*facts.get(name)? == wanted)) {
            Some(true) => return taken(render(&branch.parts, facts)),
            Some(false) => {}
            None => {
                let mut open = branches[index..].iter().map(|branch| render(&branch.parts, facts));
                return open.find(shapes_statement).map_or_else(|| unknown(branch), taken);
            }
        }
    }
    Mapped::default()
}

/// Whether a statement needs this text to be read: it opens or closes something, or names the
/// connector.
fn shapes_statement(text: &Mapped) -> bool {
    !Context::after(text.text()).is_balanced() || text.text().contains("'connector'")
}

fn unknown(branch: &Branch) -> Mapped {
    let mut text = Mapped::default();
    text.add_at("${?}", branch.place.start);
    text
}
