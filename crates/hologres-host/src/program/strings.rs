//! Makes texts of literals and of their concatenations, and notes how each part can be edited.

use std::sync::Arc;

use hologres_sql::Span;
use hologres_sql::source::{Mapped, Operand};

use super::literal::{Special, Style};
use super::names::Names;
use super::text::{Text, added, unknown};
use super::value::{Expression, Form, Found, Value};

pub(super) fn literal<'a>(file: &str, span: Span, style: Style, names: &Names) -> Expression<'a> {
    let content = style.content(file, span);
    let quoting = Arc::new(style.quoting(&file[content.range()]));
    let (mut text, mut sql) = (Text::default(), Mapped::default());
    let mut copied = content.start + style.lead_in(&file[content.range()]);
    text.literals.push(span.start);
    style.scan(file, span.start, 0, &mut |part, special| {
        sql.copy(file, Span::new(copied, part.start), &quoting);
        copied = part.end;
        match special {
            Special::Escape(None) => {}
            Special::Escape(Some(meaning)) => sql.spell(&meaning.to_string(), part, &quoting),
            Special::Field => match names.value(file[part.range()].trim_matches(['$', '{', '}'])) {
                Value::Text(constant) => {
                    text.push(std::mem::take(&mut sql));
                    text.insert(constant, unknown(part, true));
                }
                _ => sql.compute(part, true),
            },
        }
    });
    sql.copy(file, Span::new(copied, content.end), &quoting);
    text.push(sql);
    Expression { form: Form::Literal(style), ..Expression::of(Value::text(text), span) }
}

/// The text of a character literal such as `'\n'`.
pub(super) fn character(file: &str, span: Span) -> Text {
    let meaning = match &file[span.start + 1..span.end - 1] {
        "\\n" => "\n",
        "\\t" => "\t",
        character => character.strip_prefix('\\').unwrap_or(character),
    };
    added(meaning, span.start).into()
}

/// What terms come to that stand side by side, or with `+` between them.
pub(super) fn concatenation<'a>(
    file: &str,
    mut terms: Vec<Expression<'a>>,
    found: &mut Found,
) -> Expression<'a> {
    if terms.len() == 1 {
        return terms.remove(0);
    }
    let span = terms[0].span.to(terms[terms.len() - 1].span);
    if !terms.iter().any(|term| matches!(term.value, Value::Text(_))) {
        return Expression::of(Value::Unknown, span);
    }
    let gaps: Vec<_> = terms.windows(2).map(|pair| gap(file, pair[0].span, pair[1].span)).collect();
    let to_next_line = gaps.iter().flatten().copied().find(|gap| is_line_break(gap));
    let mut text = Text::default();
    for (term, gap) in terms.into_iter().zip([None].into_iter().chain(gaps)) {
        let whole = gap.map(|gap| Span::new(term.span.start - gap.len(), term.span.end));
        text.append(operand(file, term, whole, to_next_line, found));
    }
    Expression::of(Value::text(text), span)
}

/// A part of a longer string. `whole` goes if it is emptied, and `lead` leads to a further part.
pub(super) fn operand(
    file: &str,
    term: Expression,
    whole: Option<Span>,
    lead: Option<&str>,
    found: &mut Found,
) -> Text {
    let (span, form) = (term.span, term.form);
    let mut text = term.into_text();
    let mut content = span;
    if let Form::Literal(style) = form {
        content = style.content(file, span);
        let (opener, closer) = (&file[span.start..content.start], &file[content.end..span.end]);
        text.requote(|quoting| {
            let lead = lead.filter(|_| quoting.line_break.is_some());
            quoting.continuation = lead.map(|lead| [closer, lead, opener].concat());
        });
    }
    found.operands.extend(whole.map(|whole| Operand { content, whole }));
    text
}

/// The text between two parts, unless it holds a comment.
pub(super) fn gap(file: &str, before: Span, after: Span) -> Option<&str> {
    Some(&file[before.end..after.start]).filter(|gap| !gap.contains(['#', '/']))
}

/// Whether a gap is one line break with its indentation, and so worth repeating.
pub(super) fn is_line_break(gap: &str) -> bool {
    gap.len() < 200 && gap.matches('\n').count() == 1
}
