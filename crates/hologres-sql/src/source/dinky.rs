//! Dinky's fragments: `name := text;` defines one, and `${name}` stands for its text.

use std::collections::HashMap;

use memchr::memmem;

use super::context::Context;
use super::fragment::complete;
use super::mapped::Mapped;

/// How many times its own size a script may grow by. Uses beyond that stay unknown.
const MOST_GROWTH: usize = 16;

pub(super) fn may_be_in(text: &str) -> bool {
    memchr::memchr_iter(b':', text.as_bytes()).any(|colon| text[colon..].starts_with(":="))
}

struct Fragment {
    text: Mapped,
    is_used: bool,
}

/// The script with each fragment in the places that use it.
pub(super) fn expand(script: Mapped) -> Mapped {
    let text = script.text();
    if !may_be_in(text) {
        return script;
    }
    let mut sql = Mapped::default();
    let mut expander =
        Expander { script: &script, fragments: HashMap::new(), room: MOST_GROWTH * text.len() };
    let (mut context, mut start) = (Context::default(), 0);
    while start < text.len() {
        let end = context.next_semicolon(text, start).unwrap_or(text.len());
        let next = text.len().min(end + 1);
        let code = Context::skip_comments(&text[start..end]);
        if let Some((name, body)) = definition(code) {
            sql.append_part(&script, start, end - code.len());
            // A line comment at its end keeps its line break.
            let kept =
                if Context::after(body.trim_end()).is_code() { body.trim_end() } else { body };
            let text = expander.expand(end - body.len(), end - body.len() + kept.len());
            expander.fragments.insert(name, Fragment { text, is_used: false });
        } else {
            sql.append(&expander.expand(start, next));
        }
        start = next;
    }
    // Another task may use what this one only defines.
    let unused = expander.fragments.into_values().filter(|fragment| !fragment.is_used);
    let mut unused: Vec<_> = unused.filter_map(|fragment| complete(fragment.text)).collect();
    unused.sort_by_key(Mapped::original);
    for statement in &unused {
        sql.end_statement();
        sql.append(statement);
    }
    sql
}

fn definition(code: &str) -> Option<(&str, &str)> {
    let end = code.find(|next: char| !next.is_alphanumeric() && !"_.-".contains(next))?;
    let body = code[end..].trim_start().strip_prefix(":=")?;
    (end > 0).then_some((&code[..end], body.trim_start()))
}

struct Expander<'a> {
    script: &'a Mapped,
    fragments: HashMap<&'a str, Fragment>,
    room: usize,
}

impl Expander<'_> {
    fn expand(&mut self, start: usize, end: usize) -> Mapped {
        let text = &self.script.text()[..end];
        let (mut expanded, mut copied) = (Mapped::default(), start);
        for open in memmem::find_iter(&text.as_bytes()[start..], "${").map(|at| start + at) {
            let name = text[open + 2..].split(['}', '$']).next().unwrap_or_default();
            let close = open + 2 + name.len();
            if let Some(fragment) = self.fragments.get_mut(name)
                && let Some(room) = self.room.checked_sub(fragment.text.text().len())
                && text[close..].starts_with('}')
            {
                expanded.append_part(self.script, copied, open);
                expanded.append(&fragment.text);
                (fragment.is_used, self.room, copied) = (true, room, close + 1);
            }
        }
        expanded.append_part(self.script, copied, end);
        expanded
    }
}
