//! The fenced `sql` blocks of a Markdown file.

use std::borrow::Cow;
use std::sync::Arc;

use hologres_sql::Span;
use hologres_sql::source::{
    ALLOW_MARK, Context, Mapped, Notes, Quoting, close, complete, names_hologres,
};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

const SQL_NAMES: [&str; 4] = ["sql", "flinksql", "flink-sql", "flink"];

pub(crate) fn scripts(text: &str, notes: &mut Notes) -> Vec<Mapped> {
    let mark = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut scripts = Vec::new();
    let mut comments = Vec::new();
    let mut lines: Option<Vec<Span>> = None;
    // The parser takes no lone CR for a line end. LF has the same length.
    let lines_ended =
        if text.contains('\n') { text.into() } else { Cow::from(text.replace('\r', "\n")) };
    for (event, range) in Parser::new(&lines_ended[mark..]).into_offset_iter() {
        let span = Span::new(mark + range.start, mark + range.end);
        match event {
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                let html = text[span.range()].trim_end();
                if html.starts_with("<!--") && html.contains(ALLOW_MARK) {
                    comments.push(Span::new(span.start, span.start + html.len()));
                }
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let name = info.split([' ', ',', '{', ':']).next().unwrap_or_default();
                lines =
                    SQL_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name)).then(Vec::new);
            }
            Event::Text(_) => lines.iter_mut().for_each(|lines| lines.push(span)),
            Event::End(TagEnd::CodeBlock) => {
                if let Some(lines) = lines.take() {
                    notes.allow_comments.extend(&comments);
                    notes.allow_scopes.extend(comments.iter().map(|&comment| (comment, span)));
                    scripts.extend(example(without_placeholders(&block(text, &lines))));
                }
                comments.clear();
            }
            _ => {}
        }
    }
    scripts
}

/// The text of a block, without what a list or a quotation puts before each line.
fn block(text: &str, lines: &[Span]) -> Mapped {
    let mut block = Mapped::default();
    let Some(first) = lines.first() else { return block };
    let margin = text[..first.start].rsplit(['\n', '\r']).next().unwrap_or_default().to_owned();
    let quoting = Arc::new(Quoting { margin, ..Quoting::default() });
    for (index, line) in lines.iter().enumerate() {
        let next = lines.get(index + 1).map_or(line.end, |next| next.start);
        if next > line.end && text[line.range()].ends_with('\n') {
            block.copy(text, Span::new(line.start, line.end - 1), &quoting);
            block.spell("\n", Span::new(line.end - 1, next), &quoting);
        } else {
            block.copy(text, Span::new(line.start, next.max(line.end)), &quoting);
        }
    }
    block
}

fn example(block: Mapped) -> Option<Mapped> {
    let code = Context::skip_comments(block.text());
    let has_statements = code.trim_end().trim_end_matches(';').contains(';');
    let is_template = code.starts_with(['{', '%']) || code.contains(":=");
    if (has_statements || is_template) && !code.starts_with('\'') && names_hologres(code, '=') {
        return Some(close(block));
    }
    complete(block)
}

/// Drops prompts, and makes unknown parts of `...`, `<your-key>`, `[more]`, `'xxx'`, `'***'` and a
/// comment on the last line of a list, which stands for further options.
fn without_placeholders(block: &Mapped) -> Mapped {
    let text = block.text();
    let (mut sql, mut copied) = (Mapped::default(), 0);
    for (start, _) in text.match_indices(['.', '…', '<', '[', '-', '\'', 'F']) {
        if start < copied {
            continue;
        }
        if text[start..].starts_with("Flink SQL>") {
            sql.append_part(block, copied, start);
            copied = start + "Flink SQL>".len();
        } else if let Some(span) = placeholder(text, start) {
            sql.append_part(block, copied, span.start);
            sql.compute_for(block, span, true);
            copied = span.end;
        }
    }
    sql.append_part(block, copied, text.len());
    sql
}

fn placeholder(text: &str, start: usize) -> Option<Span> {
    let rest = &text[start..];
    let run = |rest: &str, members: &[char]| rest.len() - rest.trim_start_matches(members).len();
    if let Some(value) = rest.strip_prefix('\'') {
        let length = run(value, &['x', 'X', '*']);
        return (length > 1 && value[length..].starts_with('\''))
            .then(|| Span::new(start + 1, start + 1 + length));
    }
    // The brackets of `ARRAY<INT>` and `tags[1]` are SQL.
    let follows_name =
        text[..start].ends_with(|last: char| last.is_alphanumeric() || ")]`".contains(last));
    if let Some(name) = rest.strip_prefix('<') {
        let end = name.find(['>', '<', '\'', '\n', '=', '(']).filter(|&end| end > 0)?;
        return (!follows_name && !name.starts_with(' ') && name[end..].starts_with('>'))
            .then(|| Span::new(start, start + end + 2));
    }
    if let Some(optional) = rest.strip_prefix('[') {
        let end = optional.find([']', '[', '\n'])?;
        return (!follows_name && optional[end..].starts_with(']'))
            .then(|| Span::new(start, start + end + 2));
    }
    if rest.starts_with("--") && text[..start].trim_end_matches([' ', '\t']).ends_with('\n') {
        let (comment, after) = rest.split_once('\n')?;
        let ends_list = after.trim_start().starts_with(')') && !comment.contains(ALLOW_MARK);
        return ends_list.then(|| Span::new(start, start + comment.trim_end().len()));
    }
    let length = run(rest, &['.', '…']);
    (length > 1).then(|| Span::new(start, start + length))
}
