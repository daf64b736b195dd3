//! Zeppelin's notes, whose paragraphs start with a line such as `%flink.ssql(type=update)`.

use memchr::memchr_iter;

use super::mapped::Mapped;

const SQL_INTERPRETERS: [&str; 4] = ["flink.ssql", "flink.bsql", "ssql", "bsql"];
const OTHER_INTERPRETERS: &str = "flink hive jdbc md mysql psql pyspark python sh spark sql";

pub(super) fn is_in(text: &str) -> bool {
    headings(text).any(|(_, name)| SQL_INTERPRETERS.contains(&name))
}

/// The paragraphs that are Flink SQL, without their headings.
pub(super) fn paragraphs(note: Mapped) -> Mapped {
    let text = note.text();
    if !is_in(text) {
        return note;
    }
    let mut sql = Mapped::default();
    let mut body = Some(text.len() - text.trim_start_matches('\u{feff}').len());
    for (start, name) in headings(text).chain([(text.len(), "")]) {
        if let Some(body) = body.filter(|&body| body < start) {
            sql.append_part(&note, body, start);
            sql.end_statement();
        }
        body = SQL_INTERPRETERS.contains(&name).then(|| {
            let end = start + 1 + name.len();
            let line = text[end..].lines().next().unwrap_or_default();
            end + line.strip_prefix('(').and_then(|rest| rest.find(')')).map_or(0, |at| at + 2)
        });
    }
    sql
}

/// Where each heading starts, and its interpreter.
fn headings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    memchr_iter(b'%', text.as_bytes()).filter_map(|start| {
        let before = text[..start].trim_end_matches([' ', '\t', '\u{feff}']);
        let is_name = |next: char| next.is_ascii_alphabetic() || next == '.';
        let name = text[start + 1..].split(|next| !is_name(next)).next()?;
        let is_known = SQL_INTERPRETERS.contains(&name)
            || OTHER_INTERPRETERS.split(' ').any(|known| name.split('.').next() == Some(known));
        (is_known && (before.is_empty() || before.ends_with(['\n', '\r']))).then_some((start, name))
    })
}
