//! A string that a program puts together, and the SQL that it comes to.

use std::cell::Cell;
use std::rc::Rc;

use hologres_sql::Span;
use hologres_sql::source::{Branch, Context, Mapped, Part, Quoting, is_computed, push_optional};

/// How deep strings may be made of other strings. Deeper ones are unknown.
const MOST_DEPTH: u8 = 32;

/// What a segment counts for beside its text, so that many small ones use up a [`Room`].
const SEGMENT_SIZE: usize = 32;

#[derive(Debug, Clone, Default)]
pub(super) struct Text {
    segments: Vec<Segment>,
    /// Where its own literals start, by which it is known again inside another text.
    pub(super) literals: Vec<usize>,
    depth: u8,
    /// Its size with all that is inserted in it.
    size: usize,
    /// Whether it has the quotes, spaces or punctuation that a password or a name lacks.
    is_sql_like: bool,
    /// Present in a builder, which others can append to: what it puts between its parts.
    pub(super) separator: Option<Rc<str>>,
}

#[derive(Debug, Clone)]
enum Segment {
    Sql(Mapped),
    /// A constant or an argument, and the unknown part that stands for it where it is not SQL.
    Inserted {
        text: Rc<Text>,
        unknown: Mapped,
    },
    /// What is appended in a block that may not run.
    Optional {
        block: usize,
        text: Text,
    },
}

/// A text with its constants filled in.
#[derive(Debug, Default)]
pub(super) struct Flat {
    pub(super) parts: Vec<Part>,
    pub(super) literals: Vec<usize>,
}

/// How many bytes may still be copied, so that constants cannot multiply a file.
#[derive(Debug, Default)]
pub(super) struct Room(Cell<usize>);

impl Room {
    pub(super) fn of(file: &str) -> Self {
        Self(Cell::new(16 * file.len() + (1 << 20)))
    }

    pub(super) fn takes(&self, text: &Text) -> bool {
        self.0.get().checked_sub(text.size).map(|left| self.0.set(left)).is_some()
    }
}

pub(super) fn unknown(place: Span, is_removable: bool) -> Mapped {
    let mut sql = Mapped::default();
    sql.compute(place, is_removable);
    sql
}

pub(super) fn added(text: &str, offset: usize) -> Mapped {
    let mut sql = Mapped::default();
    sql.add_at(text, offset);
    sql
}

impl From<Mapped> for Text {
    fn from(sql: Mapped) -> Self {
        let mut text = Self::default();
        text.push(sql);
        text
    }
}

impl Text {
    pub(super) fn builder(separator: &str) -> Self {
        Self { separator: Some(separator.into()), ..Self::default() }
    }

    /// `more` with what this builder puts before it.
    pub(super) fn separated(&self, more: Self) -> Self {
        let Some(separator) = self.separator.as_ref().filter(|it| !it.is_empty() && self.size > 0)
        else {
            return more;
        };
        let mut text = Self::from(added(separator, more.first_literal().unwrap_or_default()));
        text.append(more);
        text
    }

    pub(super) fn push(&mut self, sql: Mapped) {
        self.size += sql.text().len() + SEGMENT_SIZE;
        self.is_sql_like |= sql.text().contains(['\'', ' ', '\n', '(', ')', ',']);
        self.segments.push(Segment::Sql(sql));
    }

    /// Adds a string that is written elsewhere, where `unknown` says.
    pub(super) fn insert(&mut self, text: Rc<Self>, unknown: Mapped) {
        if text.depth >= MOST_DEPTH {
            return self.push(unknown);
        }
        self.take_in(&text, 1);
        self.segments.push(Segment::Inserted { text, unknown });
    }

    pub(super) fn append(&mut self, mut other: Self) {
        self.take_in(&other, 0);
        for segment in other.segments {
            match (self.segments.last_mut(), segment) {
                (Some(Segment::Sql(last)), Segment::Sql(sql)) => last.append(&sql),
                (_, segment) => self.segments.push(segment),
            }
        }
        self.literals.append(&mut other.literals);
    }

    /// Adds what is only there if `block` runs.
    pub(super) fn append_in(&mut self, block: usize, other: Self) {
        self.take_in(&other, 1);
        match self.segments.last_mut() {
            Some(Segment::Optional { block: last, text }) if *last == block => text.append(other),
            _ => self.segments.push(Segment::Optional { block, text: other }),
        }
    }

    fn take_in(&mut self, other: &Self, levels: u8) {
        self.depth = self.depth.max(other.depth.saturating_add(levels));
        self.size = self.size.saturating_add(other.size);
        self.is_sql_like |= other.is_sql_like;
    }

    /// The SQL, if it is all in one piece.
    pub(super) fn as_sql(&self) -> Option<&Mapped> {
        match &self.segments[..] {
            [Segment::Sql(sql)] => Some(sql),
            [Segment::Inserted { text, .. }] => text.as_sql(),
            _ => None,
        }
    }

    /// Changes how new text is written in its own literals.
    pub(super) fn requote(&mut self, change: impl Fn(&mut Quoting)) {
        for segment in &mut self.segments {
            if let Segment::Sql(sql) = segment {
                sql.requote(&change);
            }
        }
    }

    /// Where the literal starts that it begins with.
    pub(super) fn first_literal(&self) -> Option<usize> {
        let own = self.literals.first().copied();
        match self.segments.first() {
            Some(Segment::Inserted { text, .. }) => text.first_literal().or(own),
            _ => own,
        }
    }

    /// Makes a new text by passing each run of SQL to `rewrite`.
    pub(super) fn rewritten(&self, rewrite: &mut dyn FnMut(&Mapped, &mut Self)) -> Self {
        let mut new = Self { literals: self.literals.clone(), ..Self::default() };
        let mut run = Mapped::default();
        let is_alias = self.segments.len() == 1;
        for segment in &self.segments {
            if !matches!(segment, Segment::Sql(_)) {
                rewrite(&std::mem::take(&mut run), &mut new);
            }
            match segment {
                Segment::Sql(sql) => run.append(sql),
                Segment::Inserted { text, .. } if is_alias => return text.rewritten(rewrite),
                Segment::Inserted { text, unknown } => {
                    new.insert(Rc::new(text.rewritten(rewrite)), unknown.clone());
                }
                Segment::Optional { block, text } => new.append_in(*block, text.rewritten(rewrite)),
            }
        }
        rewrite(&run, &mut new);
        new
    }

    pub(super) fn flatten(&self) -> Flat {
        let mut flat = Flat::default();
        self.flatten_into(&mut flat, &mut Context::default());
        flat
    }

    fn flatten_into(&self, flat: &mut Flat, context: &mut Context) {
        flat.literals.extend(&self.literals);
        for segment in &self.segments {
            let mut name = Mapped::default();
            let sql = match segment {
                Segment::Inserted { text, unknown } if text.is_sql_at(flat, context) => {
                    // What is said of a table belongs at its statement, not where its name is kept.
                    match text
                        .as_sql()
                        .map(Mapped::text)
                        .filter(|it| !text.is_sql_like && !is_computed(it))
                    {
                        Some(known) => {
                            name.respell(unknown, Span::new(0, unknown.text().len()), known)
                        }
                        None => {
                            text.flatten_into(flat, context);
                            continue;
                        }
                    }
                    &name
                }
                Segment::Optional { block, text } => {
                    let mut inner = Flat::default();
                    text.flatten_into(&mut inner, context);
                    flat.literals.append(&mut inner.literals);
                    add_optional(&mut flat.parts, *block, inner.parts);
                    continue;
                }
                Segment::Sql(sql) if sql.text().is_empty() => continue,
                Segment::Sql(sql) | Segment::Inserted { unknown: sql, .. } => sql,
            };
            context.pass(sql.text());
            match flat.parts.last_mut() {
                Some(Part::Text(last)) => last.append(sql),
                _ => flat.parts.push(Part::Text(sql.clone())),
            }
        }
    }

    /// Whether it is a part of a statement, a table's name or the connector here. Any other value
    /// may be a secret.
    fn is_sql_at(&self, before: &Flat, context: &Context) -> bool {
        const BEFORE_NAMES: [&str; 9] =
            ["TABLE", "EXISTS", "VIEW", "INTO", "OVERWRITE", "FROM", "JOIN", "LIKE", "CATALOG"];
        let before = match before.parts.last() {
            Some(Part::Text(before)) => before.text().trim_end(),
            _ => "",
        };
        if self.as_sql().is_some_and(|sql| matches!(sql.text(), "'" | "\n")) {
            return true;
        } else if context.is_in_text() {
            return before.trim_end_matches([' ', '\'', '=']).ends_with("'connector");
        }
        let is_last = |word: &&str| {
            let end = before.get(before.len().saturating_sub(word.len())..);
            end.is_some_and(|end| end.eq_ignore_ascii_case(word))
        };
        (self.is_sql_like && !before.ends_with('='))
            || self.size <= SEGMENT_SIZE * self.segments.len()
            || before.is_empty()
            || before.ends_with(['.', '`'])
            || BEFORE_NAMES.iter().any(is_last)
    }
}

/// Adds what a block appends. If that is only punctuation and computed parts, as in a loop over
/// options, one unknown part stands for it.
fn add_optional(all: &mut Vec<Part>, block: usize, parts: Vec<Part>) {
    let Some(Part::Text(first)) = parts.first() else { return all.extend(parts) };
    let place = first.original();
    if !first.text().contains(char::is_alphabetic) && Context::after(first.text()).is_balanced() {
        return all.push(Part::Text(unknown(Span::new(place.start, place.start), false)));
    }
    push_optional(all, Branch { condition: Some(block.to_string()), place, parts });
}
