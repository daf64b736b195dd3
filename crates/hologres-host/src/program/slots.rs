//! What methods do to a string: fill its slots, strip its margin, replace a placeholder.

use std::rc::Rc;

use hologres_sql::Span;
use hologres_sql::source::Mapped;

use super::text::Text;

/// How a format marks its slots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// `%s`, `%1$s` and `%(name)s`.
    Percent,
    /// Python's `{}`, `{0}` and `{name}`.
    Braces,
    /// Java's `MessageFormat`, with `{0}` and doubled quotes.
    Message,
    /// Any of these, in a string that is formatted out of sight if at all.
    Unseen,
}

/// Which argument a slot takes.
#[derive(Debug, Clone, Copy)]
pub(super) enum Slot<'a> {
    Index(usize),
    Name(&'a str),
}

enum Mark<'a> {
    Means(&'static str),
    /// A slot, which takes the next argument unless it says which.
    Slot(Option<Slot<'a>>),
}

/// The text with an unknown part in each slot, or with the string that `argument` has for it.
pub(super) fn fill(
    text: &Text,
    format: Format,
    argument: &dyn Fn(Slot) -> Option<Rc<Text>>,
) -> Text {
    let mut counter = 0..;
    text.rewritten(&mut |sql, filled| {
        let mut sql = sql.clone();
        let doubled = match format {
            Format::Percent => "%",
            Format::Braces => "{}",
            Format::Message => "'",
            Format::Unseen => "",
        };
        sql.requote(|quoting| quoting.doubled += doubled);
        let (mut run, mut copied) = (Mapped::default(), 0);
        for (start, _) in sql.text().match_indices(['%', '{', '}', '\'']) {
            let mark = if start < copied { None } else { mark(sql.text(), start, format) };
            let Some((length, mark)) = mark else { continue };
            let span = Span::new(start, start + length);
            run.append_part(&sql, copied, start);
            copied = span.end;
            match mark {
                Mark::Means(meaning) => run.respell(&sql, span, meaning),
                Mark::Slot(slot) => {
                    match slot.or_else(|| counter.next().map(Slot::Index)).and_then(argument) {
                        Some(text) => {
                            let mut unknown = Mapped::default();
                            unknown.compute_for(&sql, span, false);
                            filled.push(std::mem::take(&mut run));
                            filled.insert(text, unknown);
                        }
                        None => run.compute_for(&sql, span, false),
                    }
                }
            }
        }
        run.append_part(&sql, copied, sql.text().len());
        filled.push(run);
    })
}

fn mark(text: &str, start: usize, format: Format) -> Option<(usize, Mark<'_>)> {
    use Format::{Braces, Message, Percent, Unseen};
    let rest = &text[start..];
    match (format, rest.as_bytes()) {
        (Percent, [b'%', b'%', ..]) => Some((2, Mark::Means("%"))),
        (Percent | Unseen, [b'%', b'n', ..]) => Some((2, Mark::Means("\n"))),
        (Percent | Unseen, [b'%', ..]) if !rest.starts_with("%flink") => percent_slot(rest),
        (Braces, [b'{', b'{', ..]) => Some((2, Mark::Means("{"))),
        (Braces, [b'}', b'}', ..]) => Some((2, Mark::Means("}"))),
        (Message, [b'\'', b'\'', ..]) => Some((2, Mark::Means("'"))),
        (Braces | Message | Unseen, [b'{', ..]) if !text[..start].ends_with(['$', '{']) => {
            brace_slot(rest)
        }
        _ => None,
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn percent_slot(text: &str) -> Option<(usize, Mark<'_>)> {
    let mut rest = &text[1..];
    let mut slot = None;
    if let Some(inside) = rest.strip_prefix('(') {
        let name = inside.split(|next| !is_letter(next)).next()?;
        (slot, rest) = (Some(Slot::Name(name)), inside[name.len()..].strip_prefix(')')?);
    } else if let Some(after) = rest.trim_start_matches(char::is_numeric).strip_prefix('$') {
        let position: usize = rest[..rest.len() - after.len() - 1].parse().ok()?;
        (slot, rest) = (Some(Slot::Index(position.checked_sub(1)?)), after);
    }
    let rest = rest.trim_start_matches(|flag: char| flag.is_ascii_digit() || "-+.<".contains(flag));
    let rest = rest.strip_prefix(['s', 'S', 'd', 'i', 'b', 'B', 'f', 'r', 'x', 'c'])?;
    Some((text.len() - rest.len(), Mark::Slot(slot)))
}

fn brace_slot(text: &str) -> Option<(usize, Mark<'_>)> {
    let end = 1 + text[1..].find(|next| !is_letter(next) && !".[]!:,<>#".contains(next))?;
    let slot = match &text[1..end] {
        name if name.starts_with([':', '!']) || name.is_empty() => None,
        name => Some(name.parse().map_or(Slot::Name(name), Slot::Index)),
    };
    text[end..].starts_with('}').then_some((end + 1, Mark::Slot(slot)))
}

/// Takes away the white space and the `mark` that lines start with.
pub(super) fn strip_margin(text: &Text, mark: &str) -> Text {
    let mut margin = String::new();
    let mut is_first = true;
    let mut stripped = text.rewritten(&mut |sql, stripped| {
        let margin_at = |start: usize| {
            let rest = sql.text()[start..].trim_start_matches([' ', '\t']).strip_prefix(mark)?;
            Some(&sql.text()[start..sql.text().len() - rest.len()])
        };
        let first = margin_at(0).filter(|_| std::mem::take(&mut is_first));
        let (mut run, mut copied) = (Mapped::default(), first.map_or(0, str::len));
        for (line_end, _) in sql.text().match_indices(['\n', '\r']) {
            let Some(found) = margin_at(line_end + 1).filter(|_| line_end >= copied) else {
                continue;
            };
            run.append_part(sql, copied, line_end);
            copied = line_end + 1 + found.len();
            // The margin goes with the line break, so that removing a line leaves none behind.
            run.respell(sql, Span::new(line_end, copied), "\n");
            found.clone_into(&mut margin);
        }
        run.append_part(sql, copied, sql.text().len());
        stripped.push(run);
    });
    stripped.requote(|quoting| quoting.margin.clone_from(&margin));
    stripped
}

/// Makes an unknown part of each `placeholder`.
pub(super) fn replace(text: &Text, placeholder: &str) -> Text {
    text.rewritten(&mut |sql, replaced| {
        let (mut run, mut copied) = (Mapped::default(), 0);
        for (start, _) in sql.text().match_indices(placeholder) {
            run.append_part(sql, copied, start);
            copied = start + placeholder.len();
            run.compute_for(sql, Span::new(start, copied), true);
        }
        run.append_part(sql, copied, sql.text().len());
        replaced.push(run);
    })
}
