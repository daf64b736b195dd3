//! Lays the blocks of an entry out for the terminal.

use annotate_snippets::renderer::Style;
use hologres_sql::describe::Block;

const BOLD: Style = Style::new().bold();

pub(super) fn lay_out(blocks: &[Block]) -> String {
    let mut page = String::new();
    let mut previous = None;
    for block in blocks {
        let follows_at_once = matches!(
            (previous, block),
            (None, _)
                | (Some(&Block::Heading(_) | &Block::Item { .. }), Block::Item { .. })
                | (Some(&Block::Heading(_)), Block::Code(_))
        );
        if !follows_at_once {
            page.push('\n');
        }
        page += &match block {
            Block::Heading(title) => format!("{BOLD}{title}{BOLD:#}\n"),
            Block::Paragraph(markdown) => paragraph(markdown),
            Block::Item { label, text } if text.is_empty() => format!("  {label}\n"),
            Block::Item { label, text } => format!("  {label}: {text}\n"),
            Block::Code(sql) => sql.lines().map(|line| format!("  {line}\n")).collect(),
        };
        previous = Some(block);
    }
    page
}

/// Markdown reads well enough as it is, once its code fences are indentation.
fn paragraph(markdown: &str) -> String {
    let (mut text, mut is_code) = (String::new(), false);
    for line in markdown.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
        } else {
            text += &format!("{}{line}\n", if is_code { "    " } else { "" });
        }
    }
    text
}
