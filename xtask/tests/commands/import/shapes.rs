//! Prints a page in each of the shapes in which people save one.

#[derive(Debug, Clone)]
pub(super) enum Part {
    Heading(String),
    Text(String),
    /// The header and the rows. A row may lack its last cell, and a cell's lines are paragraphs.
    Table(Vec<Vec<String>>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Tabs,
    Paragraphs,
    MarkdownParagraphs,
    Pipes,
    /// With blank lines between a cell's paragraphs, and each border of some rows on a new line.
    BrokenPipes,
    Html,
    HtmlInMarkdown,
}

impl Shape {
    pub(super) const ALL: [Shape; 7] = [
        Shape::Tabs,
        Shape::Paragraphs,
        Shape::MarkdownParagraphs,
        Shape::Pipes,
        Shape::BrokenPipes,
        Shape::Html,
        Shape::HtmlInMarkdown,
    ];

    pub(super) fn print(self, parts: &[Part]) -> String {
        let blocks: Vec<String> = parts.iter().map(|part| self.part(part)).collect();
        let page = blocks.join("\n\n") + "\n";
        match self {
            Shape::Html => format!(
                "<!DOCTYPE html>\n<html><body><nav><ul><li>Home</ul></nav>\n{page}</body></html>"
            ),
            _ => page,
        }
    }

    fn part(self, part: &Part) -> String {
        match (part, self) {
            (Part::Heading(text) | Part::Text(text), Shape::Tabs | Shape::Paragraphs) => {
                text.clone()
            }
            (Part::Heading(text), Shape::Html) => format!("<h3>{}</h3>", html(text)),
            (Part::Text(text), Shape::Html) => format!("<p>{}</p>", html(text)),
            (Part::Heading(text), _) => format!("### **{}**", markdown(text)),
            (Part::Text(text), _) => markdown(text),
            (Part::Table(rows), Shape::Tabs) => join(rows, "\n", |row| row.join("\t")),
            (Part::Table(rows), Shape::Paragraphs) => {
                join(&rows.concat(), "\n\n", |cell| cell.replace('\n', "\n\n"))
            }
            (Part::Table(rows), Shape::MarkdownParagraphs) => {
                let header = join(&rows[0], "\n\n", |cell| format!("**{cell}**"));
                let body =
                    join(&rows[1..].concat(), "\n\n", |cell| markdown(cell).replace('\n', "\n\n"));
                format!("{header}\n\n{}", body.replace("• ", "-   "))
            }
            (Part::Table(rows), Shape::Pipes | Shape::BrokenPipes) => {
                let is_broken = self == Shape::BrokenPipes;
                let cell = |cell: &String| match markdown(cell).replace('|', "\\|") {
                    text if is_broken && text.contains('\n') => {
                        format!("\n\n{}\n\n", text.replace('\n', "\n\n").replace("• ", "-   "))
                    }
                    text => text.replace('\n', "<br>"),
                };
                let row = |row: &Vec<String>| {
                    let border =
                        if is_broken && row.concat().len() % 2 == 0 { "\n |" } else { " |" };
                    format!("| {}{border}", join(row, &format!("{border} "), cell))
                };
                format!(
                    "{}\n|{}\n{}",
                    row(&rows[0]),
                    " --- |".repeat(rows[0].len()),
                    join(&rows[1..], "\n", row)
                )
            }
            (Part::Table(rows), Shape::Html | Shape::HtmlInMarkdown) => html_table(rows),
        }
    }
}

/// Leaves the tags unclosed, and lets a last cell span the rows below that lack theirs.
fn html_table(rows: &[Vec<String>]) -> String {
    let mut table = String::from("<table>\n");
    for (index, row) in rows.iter().enumerate() {
        table += "  <tr>\n";
        for (column, cell) in row.iter().enumerate() {
            let below = rows[index + 1..].iter().take_while(|row| row.len() <= column).count();
            let paragraph = |line: &str| match line.strip_prefix("• ") {
                Some(item) => format!("<ul><li><p>{}</ul>", html(item)),
                None => format!("<p>{}", html(line)),
            };
            table += &format!(
                "    <td rowspan={}>{}\n",
                below + 1,
                cell.lines().map(paragraph).collect::<String>()
            );
        }
    }
    table + "</table>"
}

fn html(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    outside_and_inside_code(&text, str::to_owned, |code| format!("<code>{code}</code>"))
}

fn markdown(text: &str) -> String {
    let escape = |text: &str| {
        ["\\", "_", "*", "<", "[", "&"]
            .iter()
            .fold(text.to_owned(), |text, it| text.replace(it, &format!("\\{it}")))
    };
    outside_and_inside_code(text, escape, |code| format!("`{code}`"))
}

fn outside_and_inside_code(
    text: &str,
    outside: impl Fn(&str) -> String,
    inside: impl Fn(&str) -> String,
) -> String {
    let pieces = text.split('`').enumerate();
    pieces
        .map(|(index, piece)| if index % 2 == 0 { outside(piece) } else { inside(piece) })
        .collect()
}

fn join<T>(items: &[T], separator: &str, print: impl Fn(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join(separator)
}

/// Puts the columns of each table that has as many as `order` in that order.
pub(super) fn reorder(parts: &[Part], order: &[usize]) -> Vec<Part> {
    let row = |row: &Vec<String>| {
        let mut cells: Vec<String> =
            order.iter().map(|&at| row.get(at).cloned().unwrap_or_default()).collect();
        cells.pop_if(|cell| cell.is_empty());
        cells
    };
    let part = |part: &Part| match part {
        Part::Table(rows) if rows[0].len() == order.len() => {
            Part::Table(rows.iter().map(row).collect())
        }
        _ => part.clone(),
    };
    parts.iter().map(part).collect()
}
