//! Finds the columns by which each lookup join looks its table up.
//!
//! Flink takes every equality on a column of the table for a key, also one with a constant and one
//! in WHERE. So there are columns that are keys for certain, and others that may be.

use std::collections::BTreeSet;

use crate::Span;
use crate::model::lineage::{Origin, alias_of, trace};
use crate::model::{JobId, Model, QueryId, Rows, UseId};
use crate::syntax::expression::conjuncts;
use crate::syntax::items::{column, is_any, split, tokens};
use crate::syntax::{Body, Cursor, Name, Token, TokenKind};

/// Tables under more views are not followed.
const MOST_DEPTH: usize = 8;
/// The WHERE of a query is read once for each of its lookups, up to this many bytes in all.
const MOST_BYTES: usize = 1 << 20;

/// One `JOIN … FOR SYSTEM_TIME AS OF`.
pub(crate) struct LookupJoin {
    /// The table that is looked up.
    pub(crate) table: UseId,
    query: QueryId,
    input: usize,
    /// The views and subqueries between the join and the table.
    views: Vec<QueryId>,
}

/// The keys of a lookup join.
pub(crate) struct JoinKeys {
    /// Where the condition is.
    pub(crate) place: (JobId, Span),
    /// The columns that ON compares with a column of the other side.
    certain: BTreeSet<String>,
    /// Those, and every column that Flink may make a key of.
    possible: BTreeSet<String>,
}

impl JoinKeys {
    /// Whether the join is on this primary key and nothing else, or may be.
    pub(crate) fn is_on(&self, key: &[&str]) -> bool {
        let key: BTreeSet<_> = key.iter().map(|&name| name.to_owned()).collect();
        !key.is_empty() && key.is_subset(&self.possible) && self.certain.is_subset(&key)
    }
}

/// The temporal joins of some queries with a table.
pub(crate) fn lookup_joins(
    model: &Model<'_>,
    queries: impl Iterator<Item = QueryId>,
) -> Vec<LookupJoin> {
    let join = |query: QueryId, input: usize| {
        let (mut rows, mut views) = (model[query].inputs[input], Vec::new());
        while let Rows::Query(view, _) = rows {
            let [only] = model[view].inputs[..] else { return None };
            (views.len() < MOST_DEPTH).then(|| views.push(view))?;
            rows = only;
        }
        let Rows::Table(table) = rows else { return None };
        Some(LookupJoin { table, query, input, views })
    };
    let mut joins = Vec::new();
    for query in queries {
        let temporal =
            model[query].syntax.inputs().iter().enumerate().filter(|(_, it)| it.as_of.is_some());
        joins.extend(temporal.filter_map(|(input, _)| join(query, input)));
    }
    joins
}

impl LookupJoin {
    /// Its keys, if its condition is all in sight.
    pub(crate) fn keys(&self, model: &Model<'_>) -> Option<JoinKeys> {
        let query = &model[self.query];
        let input = &query.syntax.inputs()[self.input];
        let filter_of = |query: QueryId| match &model[query].syntax.body {
            Body::Select(select) => select.filter,
            _ => None,
        };
        let using = input.using.first().zip(input.using.last()).map(|(a, b)| a.span.to(b.span));
        let span = input.on.or(using).or(filter_of(self.query))?;
        let is_named_plainly = match self.views[..] {
            [] => input.columns.is_empty(),
            _ => model[model[self.table].shape].is_complete && using.is_none(),
        };
        (is_named_plainly && !query.has_gaps).then_some(())?;

        let certain: BTreeSet<_> = input.using.iter().map(|name| name.text.to_string()).collect();
        let mut keys = JoinKeys { place: (query.job, span), possible: certain.clone(), certain };
        let filters = self.views.iter().chain([&self.query]).map(|&it| (it, filter_of(it), false));
        for (query, condition, is_on) in filters.chain([(self.query, input.on, true)]) {
            let Some(condition) = condition else { continue };
            let text = model[query].text;
            let has_variable = || tokens(text, condition).any(|it| it.kind == TokenKind::Variable);
            let repeats = if is_on { 1 } else { model[query].inputs.len() };
            (condition.range().len() * repeats <= MOST_BYTES && !has_variable()).then_some(())?;
            for part in conjuncts(text, condition) {
                self.add(model, query, part, is_on, &mut keys);
            }
        }
        (!keys.possible.is_empty()).then_some(keys)
    }

    fn add(&self, model: &Model<'_>, query: QueryId, part: Span, is_on: bool, keys: &mut JoinKeys) {
        let text = model[query].text;
        let is_open = |it: Token| is_any(text, it.span, &["OR", "CASE", "NOT"]);
        let compares = |mark: &&str| split(text, part, mark).len() > 1;
        if !tokens(text, part).any(is_open)
            && ["<", ">", "!", "BETWEEN", "LIKE"].iter().any(compares)
        {
            return;
        }
        let own = |name: &Name<'_>| self.own_column(model, query, name);
        if let [left, right] = split(text, part, "=")[..]
            && let (Some(left), Some(right)) = (column(text, left), column(text, right))
            && is_on
        {
            for (one, other) in [(&left, &right), (&right, &left)] {
                // A bare word on the other side may be a constant, such as TRUE.
                if !one.qualifiers.is_empty()
                    && !other.qualifiers.is_empty()
                    && own(other).is_none()
                {
                    keys.certain.extend(own(one));
                }
            }
        }
        let mut cursor = Cursor::new(&text[..part.end], part.start);
        while !cursor.at(TokenKind::End) {
            match Name::read(&mut cursor) {
                Some(name) => keys.possible.extend(own(&name)),
                None => _ = cursor.bump(),
            }
        }
    }

    /// The column of the table that a name in `query` may stand for.
    fn own_column(&self, model: &Model<'_>, query: QueryId, name: &Name<'_>) -> Option<String> {
        let qualifier = name.qualifiers.last().map(|it| &**it);
        if self.views.is_empty() {
            let alias = alias_of(model, query, &model[query].syntax.inputs()[self.input]);
            return (qualifier.is_none() || qualifier == alias).then(|| name.last.to_string());
        }
        match trace(model, query, qualifier, &name.last)? {
            Origin::Column(table, name) if table == self.table => Some(name.to_owned()),
            _ => None,
        }
    }
}
