//! What to say about a key, a value or a table, in Markdown.

use hologres_core::Words;

use super::find::{self, Found};
use crate::describe::{Block, Detail, Handbook, Section, describe_object, describe_use};
use crate::mask::printable;
use crate::model::{Connector, Model};
use crate::{File, Span};

/// Words about a part of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hover {
    /// The part.
    pub span: Span,
    /// The words. They hold no secret.
    pub markdown: String,
}

/// The reference entry of the option at `offset`, or what the Hologres table there will do.
pub fn hover(
    handbook: &Handbook<'_>,
    model: &Model<'_>,
    file: &File,
    offset: usize,
) -> Option<Hover> {
    let Handbook { catalog, language, .. } = *handbook;
    let entry_of = |key: &str| {
        // The handbook also has entries for rules, whose names are no keys.
        let is_rule = handbook.rules.iter().any(|rule| rule.name.eq_ignore_ascii_case(key));
        handbook.entry(key).filter(|_| !is_rule || catalog.option(key).is_some())
    };
    let (span, markdown) = match find::at(model, file, offset)? {
        Found::Key(entry) => (entry.key.span, of_blocks(&entry_of(&entry.key.text)?)),
        Found::Value(entry) => {
            let meaning = catalog.option(&entry.key.text).and_then(|option| {
                let value = option.parse(&entry.value.text).ok()?.text();
                let meaning = language.prose(option.key)?.meaning(&value)?;
                Some(format!("`{value}`: {meaning}\n\n---\n\n"))
            });
            (
                entry.value.span,
                meaning.unwrap_or_default() + &of_blocks(&entry_of(&entry.key.text)?),
            )
        }
        Found::Use(id) if model.connector_at(&model[id]) == Connector::Hologres => {
            (model[id].span, of_section(&describe_use(model, id, Detail::Set), language))
        }
        Found::Object(id, span) if model[id].connector == Connector::Hologres => {
            (span, of_section(&describe_object(model, id, Detail::Set), language))
        }
        Found::Use(_) | Found::Object(..) => return None,
    };
    Some(Hover { span: file.source().to_original(span), markdown })
}

fn of_blocks(blocks: &[Block]) -> String {
    let of_block = |block: &Block| match block {
        Block::Heading(title) => format!("\n**{}**\n\n", inline(title)),
        Block::Paragraph(markdown) => format!("\n{markdown}\n\n"),
        Block::Item { label, text } if text.is_empty() => format!("- {}\n", inline(label)),
        Block::Item { label, text } => format!("- {}: {text}\n", inline(label)),
        Block::Code(sql) => format!("\n```sql\n{sql}\n```\n\n"),
    };
    blocks.iter().map(of_block).collect::<String>().replace("\n\n\n", "\n\n").trim().to_owned()
}

fn of_section(section: &Section, words: &dyn Words) -> String {
    let mut markdown = format!("**{}**\n\n", inline(&section.heading.render(words)));
    for sentence in &section.sentences {
        markdown += &format!("{}\n\n", inline(&sentence.render(words)));
    }
    for row in &section.rows {
        let (value, origin) = (row.value.render(words), row.origin.render(words));
        markdown += &format!("- {}\n", inline(&format!("`{} = {value}` {origin}", row.key)));
    }
    markdown.trim_end().to_owned()
}

/// Keeps what is between backticks as code, and makes the rest plain text. So whatever a name
/// holds, it makes no link, image or tag.
fn inline(text: &str) -> String {
    let mut markdown = String::new();
    for (index, part) in printable(text).split('`').enumerate().filter(|(_, it)| !it.is_empty()) {
        if index % 2 == 1 {
            let gap = if markdown.ends_with('`') { " " } else { "" };
            markdown += &format!("{gap}`{part}`");
            continue;
        }
        for character in part.chars() {
            markdown.extend("\\*_[]<>&~".contains(character).then_some('\\'));
            markdown.push(character);
        }
    }
    markdown
}

#[cfg(test)]
mod tests {
    use super::inline;

    #[test]
    fn a_name_stays_text() {
        assert_eq!(inline("table `a_b` *x*"), r"table `a_b` \*x\*");
        assert_eq!(inline("`a`![x](y)<b>``\n`[z]"), r"`a`!\[x\](y)\<b\>\\n`[z]`");
    }
}
