//! A `TableDescriptor`, written out as the `CREATE TABLE` that it stands for.

use std::collections::HashSet;
use std::sync::Arc;

use hologres_sql::Span;
use hologres_sql::source::{Call, Chain, Mapped, Quoting};

use super::text::added;

/// A key or a value.
#[derive(Debug, Clone)]
pub(super) struct Setting {
    /// The whole argument.
    pub(super) span: Span,
    /// What it says, if it is one literal.
    pub(super) literal: Option<Mapped>,
}

#[derive(Debug, Default)]
pub(super) struct Descriptor {
    /// The call that names the connector.
    pub(super) place: Span,
    pub(super) name: Option<Mapped>,
    /// The options as SQL, each but the first after a comma.
    list: Mapped,
    pub(super) chain: Chain,
    pub(super) keys: HashSet<String>,
    pub(super) is_built: bool,
    /// Whether options may be set out of sight.
    pub(super) has_gaps: bool,
    pub(super) role: Option<Role>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Role {
    Read,
    Written,
}

impl Role {
    /// A statement that uses the table so.
    pub(super) fn statement(self, name: &Mapped) -> Mapped {
        let (before, after) = match self {
            Self::Read => ("SELECT ${?} FROM ", ""),
            Self::Written => ("INSERT INTO ", " SELECT ${?}"),
        };
        let mut statement = added(before, name.original().start);
        statement.append(name);
        statement.add(after);
        statement
    }
}

impl Descriptor {
    pub(super) fn new(place: Span, connector: &Setting) -> Self {
        let chain = Chain { end: place.end, quote: '"', ..Chain::default() };
        let mut descriptor = Self { place, chain, ..Self::default() };
        descriptor.write("\n  'connector' = ", place.start);
        descriptor.quote(connector);
        descriptor.chain.calls.push(Call::default());
        descriptor
    }

    pub(super) fn option(&mut self, key: &Setting, value: &Setting, call: Call) {
        self.write(",\n  ", key.span.start);
        self.quote(key);
        self.write(" = ", value.span.start);
        self.quote(value);
        self.chain.calls.push(call);
    }

    pub(super) fn statements(mut self) -> Mapped {
        let start = self.place.start;
        if self.has_gaps || !self.is_built {
            self.write(",\n  ", self.chain.end);
            self.list.add("${?}");
        }
        self.write("\n", self.chain.end);
        let chain = Arc::new(self.chain);
        self.list.requote(|quoting| quoting.chain = Some(chain.clone()));

        let stand_in = if self.role.is_some() { "descriptor" } else { "${?}" };
        let name = self.name.unwrap_or_else(|| added(stand_in, start));
        let mut sql = added("CREATE TEMPORARY TABLE ", start);
        sql.append(&name);
        sql.add_at(" (${?}) WITH (", start);
        sql.append(&self.list);
        sql.add(")");
        if let Some(role) = self.role {
            sql.add(";\n");
            sql.append(&role.statement(&name));
        }
        sql
    }

    fn write(&mut self, text: &str, offset: usize) {
        self.list.spell(text, Span::new(offset, offset), &Quoting::default().into());
    }

    fn quote(&mut self, setting: &Setting) {
        self.write("'", setting.span.start);
        match &setting.literal {
            Some(literal) => {
                let mut copied = 0;
                for (quote, _) in literal.text().match_indices('\'') {
                    self.list.append_part(literal, copied, quote);
                    self.list.respell(literal, Span::new(quote, quote + 1), "''");
                    copied = quote + 1;
                }
                self.list.append_part(literal, copied, literal.text().len());
            }
            None => self.list.compute(setting.span, false),
        }
        self.write("'", setting.span.end);
    }
}
