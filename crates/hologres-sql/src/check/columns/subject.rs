//! What the rules about columns and about the schema judge: a Hologres table at one use of it.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use hologres_core::{
    Arg, Catalog, InEffect, Lint, Message, Parsed, Role, Roles, Severity, Version, nearest,
};

use crate::check::reporter::Reporter;
use crate::mask::{STARS, harmless_name, text_is_harmless};
use crate::model::{
    Access, Column, Connector, EntryId, HologresUse, JobId, Model, ObjectId, ObjectKind, Resolved,
    Shape, Use, UseId,
};
use crate::schema::{self, Table};
use crate::syntax::Ident;
use crate::{Diagnostic, Place, Span};

/// How many names a message lists before it counts the rest.
const MOST_NAMES: usize = 8;
/// Among more names than this, no similar one is looked for.
const MOST_CANDIDATES: usize = 500;

hologres_core::messages! {
    "message.subject":
    did_you_mean(name) = "did you mean `{name}`?";
    more(count) = "{count} more";
}

pub(crate) struct Subject<'m> {
    pub(crate) model: &'m Model<'m>,
    /// None for a table that is only defined.
    pub(crate) id: Option<UseId>,
    pub(crate) at: Use<'m>,
    pub(crate) options: &'m InEffect<'m>,
    ids: &'m [EntryId],
    /// Its table in the schema.
    pub(crate) table: Option<&'m Table>,
    /// Its physical columns in lower case, gathered once for all uses.
    declared: Rc<OnceCell<BTreeSet<String>>>,
}

/// A Hologres table that no query uses and no other table builds on.
pub(crate) struct Unused<'a> {
    object: ObjectId,
    options: InEffect<'a>,
    ids: Vec<EntryId>,
}

pub(crate) fn unused<'a>(model: &Model<'a>) -> Vec<Unused<'a>> {
    let parents: BTreeSet<_> = model.objects.iter().filter_map(|object| object.like).collect();
    let is_unused = |id: &ObjectId| {
        let object = &model[*id];
        (object.kind, object.connector) == (ObjectKind::Table, Connector::Hologres)
            && object.roles.is_unknown()
            && !parents.contains(id)
    };
    let evaluate = |object| {
        let resolved = Resolved::of_object(model, object);
        Unused { object, options: resolved.in_effect(), ids: resolved.ids }
    };
    (0..model.objects.len()).map(ObjectId).filter(is_unused).map(evaluate).collect()
}

pub(crate) fn all<'m>(
    model: &'m Model<'m>,
    uses: &'m [HologresUse<'m>],
    unused: &'m [Unused<'m>],
) -> Vec<Subject<'m>> {
    let names: Vec<Rc<OnceCell<_>>> = model.shapes.iter().map(|_| Rc::default()).collect();
    let used = uses.iter().zip(schema::matches(model, uses)).map(|(each, table)| {
        let HologresUse { id, options, ids } = each;
        let declared = names[model[*id].shape.0].clone();
        Subject { model, id: Some(*id), at: model[*id], options, ids, table, declared }
    });
    let defined = unused.iter().map(|&Unused { object, ref options, ref ids }| {
        let (it, access) = (&model[object], Access::Write { columns: &[], query: None });
        let (job, span, list, shape) = (it.job, it.name_span, it.latest, it.shape);
        let at = Use { job, span, object, roles: Roles::UNKNOWN, list, shape, access };
        let table = schema::table_of(model, object, options);
        Subject { model, id: None, at, options, ids, table, declared: names[shape.0].clone() }
    });
    used.chain(defined).collect()
}

/// A finding with the job that it is filed in.
#[must_use]
pub(crate) struct Finding(JobId, Diagnostic);

impl Finding {
    pub(crate) fn with(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        Self(self.0, change(self.1))
    }

    /// Points at its cause too.
    pub(crate) fn because(self, place: Place) -> Self {
        self.with(|it| it.related(place))
    }

    pub(crate) fn warning_if(self, is_inferred: bool) -> Self {
        self.with(|it| if is_inferred { it.severity(Severity::Warning) } else { it })
    }

    pub(crate) fn report(self, help: Message, reporter: &mut Reporter<'_>) {
        reporter.add(self.0, self.1.help(help));
    }
}

impl<'m> Subject<'m> {
    /// Whether it has this role for certain, and no other.
    pub(crate) fn is(&self, role: Role) -> bool {
        self.at.roles == role.into()
    }

    pub(crate) fn is_on(&self, key: &str) -> bool {
        self.options.word(key) == Some("true")
    }

    pub(crate) fn reads_binlog(&self) -> bool {
        self.is(Role::Source) && self.is_on("source.binlog")
    }

    /// Whether the job runs on a VVR that is older than `version` for certain.
    pub(crate) fn runs_before(&self, version: Version) -> bool {
        self.options.target().vvr.is_some_and(|vvr| vvr < version)
    }

    pub(crate) fn shape(&self) -> &'m Shape<'m> {
        &self.model[self.at.shape]
    }

    /// Whether it has a physical column of this name, in any case.
    pub(crate) fn declares(&self, name: &str) -> bool {
        let fold =
            || self.shape().physical_columns().map(|it| it.name.to_ascii_lowercase()).collect();
        self.declared.get_or_init(fold).contains(&name.to_ascii_lowercase())
    }

    /// Whether a catalog gives it the columns that it has in Hologres.
    pub(crate) fn is_in_catalog(&self) -> bool {
        self.model[self.at.object].catalog.is_some() && self.options.entry("tablename").is_none()
    }

    /// The INSERT's column list, if it has one and no variable stands for a part of it.
    pub(crate) fn column_list(&self) -> Option<&'m [Ident<'m>]> {
        let Access::Write { columns, .. } = self.at.access else { return None };
        (!columns.is_empty() && !columns.iter().any(Ident::has_variable)).then_some(columns)
    }

    /// The text that is written for an option, if all of it is known.
    pub(crate) fn written(&self, key: &str) -> Option<&'m str> {
        self.options.entry(key)?;
        match self.options.parsed(key)? {
            Parsed::Text(text) if !text.trim().is_empty() => Some(text),
            _ => None,
        }
    }

    /// An option's key as this job spells it.
    pub(crate) fn spelling(&self, key: &'m str) -> &'m str {
        self.entry(key).map_or(key, |id| &self.model.entry(id).key.text)
    }

    /// The key to write for an option on this job's runtime.
    pub(crate) fn key_to_write(&self, key: &'m str) -> &'m str {
        let mut old_keys =
            self.model.catalog.legacy.iter().filter(|_| self.options.target().is_vvr_8());
        old_keys.find(|old| old.replaced_by == [key]).map_or(key, |old| old.key)
    }

    /// A finding about some bytes of a job.
    pub(crate) fn at_place(
        &self,
        lint: &Lint,
        (job, span): (JobId, Span),
        message: Message,
    ) -> Finding {
        let diagnostic = Diagnostic::new(lint, self.model.place(job, span), message);
        Finding(job, diagnostic.table(&self.model[self.at.object].name))
    }

    /// A finding about the use itself.
    pub(crate) fn at_use(&self, lint: &Lint, message: Message) -> Finding {
        self.at_place(lint, (self.at.job, self.at.span), message)
    }

    /// A finding about a part of the definition that does not suit this use. Where the definition is
    /// another file's, it may suit other jobs, so the finding is at the use.
    pub(crate) fn at_part(
        &self,
        lint: &Lint,
        (job, span): (JobId, Span),
        message: Message,
    ) -> Finding {
        match job == self.at.job {
            true => self.at_place(lint, (job, span), message),
            false => self.at_use(lint, message).because(self.model.place(job, span)),
        }
    }

    /// A finding about an option's value, or about the use where the option is not written.
    pub(crate) fn at_option(&self, lint: &Lint, key: &'m str, message: Message) -> Finding {
        let finding = match self.entry(key) {
            Some(id) => {
                let place = (self.model[id.list].job, self.model.entry(id).value.span);
                self.at_part(lint, place, message)
            }
            None => self.at_use(lint, message),
        };
        finding.with(|it| it.key(self.spelling(key)))
    }

    /// Where an option is written, or else the use.
    pub(crate) fn place_of(&self, key: &str) -> Place {
        match self.entry(key) {
            Some(id) => self.model.place(self.model[id.list].job, self.model.entry(id).value.span),
            None => self.model.place(self.at.job, self.at.span),
        }
    }

    fn entry(&self, key: &str) -> Option<EntryId> {
        self.options.entry(key).map(|index| self.ids[index])
    }
}

/// Some columns of a table, as a finding about all of them names them.
pub(crate) struct Group<'m> {
    pub(crate) first: &'m Column<'m>,
    pub(crate) names: Arg,
}

impl<'m> Group<'m> {
    pub(crate) fn of(columns: impl Iterator<Item = &'m Column<'m>>) -> Option<Self> {
        let mut columns = columns.peekable();
        let first = *columns.peek()?;
        Some(Self { first, names: listed(&columns.map(|it| it.name).collect::<Vec<_>>()) })
    }

    pub(crate) fn place(&self) -> (JobId, Span) {
        (self.first.job, self.first.syntax.name.span)
    }
}

/// Names of columns, for a message.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> Arg {
    let code = |name: &str| Arg::Code(harmless_name(name.into()).into_owned());
    let first = names.iter().take(MOST_NAMES).map(|name| code(name.as_ref()));
    let rest = (names.len() > MOST_NAMES).then(|| more(names.len() - MOST_NAMES).into());
    Arg::All(first.chain(rest).collect())
}

/// Names that are part of an option's value, for a message.
pub(crate) fn listed_from(catalog: &Catalog, key: &str, names: &[impl AsRef<str>]) -> Arg {
    let shown = names
        .iter()
        .map(AsRef::as_ref)
        .map(|it| if text_is_harmless(catalog, key, it) { it } else { STARS });
    listed(&shown.collect::<Vec<_>>())
}

/// Suggests the name that `name` may be a slip for.
pub(crate) fn suggest<'n>(name: &str, names: impl Iterator<Item = &'n str>) -> Option<Message> {
    let names: Vec<_> = names.take(MOST_CANDIDATES).collect();
    nearest(name, &names).map(|name| did_you_mean(&*harmless_name(name.into())))
}
