//! Chooses the strings of a program that are Flink SQL, and puts them in the order of a job.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use hologres_sql::Span;
use hologres_sql::source::{
    Context, Mapped, Shape, close, complete, is_computed, names_hologres, versions,
};

use super::cursor::is_one_of;
use super::descriptor::Descriptor;
use super::slots::{self, Format};
use super::text::Text;
use super::value::{Found, Use};
use crate::signs::{is_about_flink, is_test};

/// A string, and the statements that it may come to.
struct Candidate {
    usage: Use,
    literals: Vec<usize>,
    versions: Vec<Mapped>,
}

#[derive(Clone, Copy)]
struct Program {
    is_about_flink: bool,
    is_test: bool,
}

pub(super) fn scripts(file: &str, mut found: Found, unread: &mut Vec<Span>) -> Vec<Mapped> {
    let program = Program { is_about_flink: is_about_flink(file), is_test: is_test(file) };
    let mut candidates: Vec<_> = std::mem::take(&mut found.texts)
        .into_iter()
        .filter_map(|(usage, text)| candidate(&text, usage, &found, program, unread))
        .collect();

    // A string that is only a part of another, or its template, is judged there.
    candidates.sort_by_key(|it| {
        (it.usage, Reverse(it.literals.len()), Reverse(it.versions[0].text().len()))
    });
    let (mut covered, mut seen) = (HashSet::new(), HashSet::new());
    let mut scripts = Vec::new();
    for Candidate { usage, literals, versions } in candidates {
        let is_part =
            usage != Use::Executed && literals.iter().all(|literal| covered.contains(literal));
        covered.extend(literals.iter().copied());
        let place = literals.first().copied().unwrap_or_default();
        if !is_part && seen.insert((literals, versions[0].text().to_owned())) {
            let statements =
                versions.into_iter().filter_map(|text| statements(text, usage, unread));
            let script = statements.reduce(|mut script, version| {
                script.end_statement();
                script.append(&version);
                script
            });
            scripts.extend(script.map(|script| (place, script)));
        }
    }
    if program.is_about_flink || !found.descriptors.is_empty() {
        let calls = found.descriptors.into_iter().map(Descriptor::statements).chain(found.calls);
        scripts.extend(calls.map(|script| (script.original().start, script)));
    }
    scripts.sort_by_key(|(place, _)| *place);
    after_their_tables(scripts.into_iter().map(|(_, script)| script).collect())
}

fn candidate(
    text: &Text,
    usage: Use,
    found: &Found,
    program: Program,
    unread: &mut Vec<Span>,
) -> Option<Candidate> {
    let first = text.first_literal()?;
    let is_executed = usage == Use::Executed;
    if !is_executed && found.compared.contains(&first) {
        return None;
    } else if !found.room.takes(text) {
        unread.push(Span::new(first, first));
        return None;
    }
    let flat = if is_executed {
        text.flatten()
    } else {
        slots::fill(text, Format::Unseen, &|_| None).flatten()
    };
    let versions = versions(&flat.parts, unread);
    let is_flink = |sql: &Mapped| {
        let sql = sql.text();
        let is_statement = Shape::of(sql) == Shape::Statement;
        if sets_hologres(sql) {
            // The parts of statements in a test are what it expects to find.
            let is_expected =
                program.is_test && !(is_statement && Context::after(sql).is_balanced());
            return !is_expected && !is_remark(sql);
        }
        program.is_about_flink
            && !found.foreign.contains(&first)
            && is_statement
            && is_flink_sql(sql)
    };
    (is_executed || versions.iter().any(is_flink)).then_some(Candidate {
        usage,
        literals: flat.literals,
        versions,
    })
}

/// Whether it holds options of a Hologres table or catalog.
fn sets_hologres(sql: &str) -> bool {
    names_hologres(sql, '=') || (sql.contains("'type'") && sql.contains("'hologres'"))
}

/// Whether it only speaks of a table, as in `CREATE TABLE t WITH (…) failed` or
/// `use 'connector' = 'hologres' here`.
fn is_remark(sql: &str) -> bool {
    let end = sql.rsplit_once(')').or_else(|| sql.rsplit_once('\''));
    let after_list = end.map_or("", |(_, after)| Context::skip_comments(after));
    let word = after_list.split(|next: char| !next.is_alphabetic()).next().unwrap_or_default();
    let goes_on = word.is_empty() || is_one_of("AS LIKE WITH", &word.to_ascii_uppercase());
    let is_one_statement =
        !sql.contains(';') && !sql.contains("/*+") && !sql.to_ascii_uppercase().contains("SELECT");
    sql.contains(", ...")
        || (is_one_statement
            && !goes_on
            && Context::after(&sql[..sql.len() - after_list.len()]).is_balanced())
}

/// Whether a text that starts like a statement is neither prose nor for another database.
fn is_flink_sql(sql: &str) -> bool {
    let sql = Context::skip_comments(sql).to_ascii_uppercase();
    let has = |word: &str| sql.split(|next: char| !next.is_alphanumeric()).any(|it| it == word);
    let squeezed: String = sql.split_whitespace().collect();
    let has_options =
        ["WITH('", "WITH($", "WITH(--", ")$"].iter().any(|start| squeezed.contains(start));
    let has_parameters =
        ["=?", "(?", ",?"].iter().any(|mark| squeezed.contains(mark)) && !has_options;
    !has_parameters
        && match sql.split_whitespace().next().unwrap_or_default() {
            "SELECT" | "WITH" => has("FROM"),
            "INSERT" => has("SELECT") || has("VALUES") || squeezed.ends_with('}'),
            "CREATE" => has_options || has("SELECT") || has("LIKE"),
            "ALTER" => squeezed.contains("SET('"),
            "USE" => {
                sql.contains(';')
                    || sql.split_whitespace().count() <= 2 + usize::from(has("CATALOG"))
            }
            _ => sql.contains([';', '=']) || has("INSERT"),
        }
}

fn statements(text: Mapped, usage: Use, unread: &mut Vec<Span>) -> Option<Mapped> {
    let text = with_words_apart(&text);
    let place = text.original();
    let is_hologres = sets_hologres(text.text());
    if usage == Use::Executed && !is_computed(text.text()) {
        // It is all there, so that a quote or a parenthesis left open is a mistake.
        return Some(if is_hologres { text } else { close(text) });
    }
    // A lone option is too little to judge. It is named as not read, as the others must be somewhere.
    let is_phrase = Shape::of(text.text()) != Shape::Statement
        && text.text().matches('=').count() < 2
        && !is_computed(text.text());
    let statements = complete(text).filter(|_| !is_phrase);
    unread.extend((statements.is_none() && is_hologres).then_some(place));
    statements
}

/// Puts a space between a computed part and a keyword that follows it at once.
fn with_words_apart(text: &Mapped) -> Mapped {
    const KEYWORDS: [&str; 6] = ["CREATE ", "INSERT ", "SELECT ", "FROM ", "WITH", "PRIMARY "];
    let (mut apart, mut copied) = (Mapped::default(), 0);
    for (start, unknown) in text.text().match_indices("${?}") {
        let end = start + unknown.len();
        let follows = |word: &&str| {
            text.text()
                .get(end..end + word.len())
                .is_some_and(|next| next.eq_ignore_ascii_case(word))
        };
        if KEYWORDS.iter().any(follows) {
            apart.append_part(text, copied, end);
            apart.add(if start == 0 { ";" } else { " " });
            copied = end;
        }
    }
    apart.append_part(text, copied, text.text().len());
    apart
}

/// Moves each script behind the tables that it names, as a method may stand above those it calls.
fn after_their_tables(scripts: Vec<Mapped>) -> Vec<Mapped> {
    let mut defined_by = HashMap::new();
    for (index, script) in scripts.iter().enumerate() {
        for name in names_after(script.text(), &["TABLE", "VIEW", "EXISTS"]) {
            defined_by.entry(name).or_insert(index);
        }
    }
    let mut ranks: Vec<(usize, usize)> = Vec::new();
    for (index, script) in scripts.iter().enumerate() {
        let used = names_after(script.text(), &["INTO", "OVERWRITE", "FROM", "JOIN", "LIKE"]);
        let rank_of = |&other: &usize| ranks.get(other).map_or(other, |(rank, _)| *rank);
        let rank =
            used.filter_map(|name| defined_by.get(name)).map(rank_of).fold(index, usize::max);
        ranks.push((rank, usize::from(rank > index)));
    }
    let mut ranked: Vec<_> = ranks.into_iter().zip(scripts).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, script)| script).collect()
}

fn names_after<'a>(sql: &'a str, keywords: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let is_apart = |next: char| next.is_whitespace() || "(),;`".contains(next);
    let words = sql.split(is_apart).filter(|word| !word.is_empty());
    let is_keyword = |word: &str| keywords.iter().any(|known| known.eq_ignore_ascii_case(word));
    let pairs = words.clone().zip(words.skip(1));
    pairs.filter(move |(word, name)| is_keyword(word) && !is_computed(name)).map(|(_, name)| name)
}
