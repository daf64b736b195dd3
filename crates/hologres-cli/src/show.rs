//! `hologres-with show`.

use std::fmt::Write;
use std::path::PathBuf;

use hologres_catalog::CATALOG;
use hologres_core::{Entry, Implied, ListKind, Origin, Roles, Target, implied_options};
use hologres_scan::{
    Connector, EntryId, Job, LayerKind, Layers, Lines, ListId, Object, ObjectId, ObjectKind, STARS,
    key_is_harmless, scan, value_is_harmless,
};

use crate::files;
use crate::outcome::{Outcome, fail, print, printable};
use crate::settings::{self, Flags, ScanFlags};

/// Longer keys and values are cut, and wider ones do not widen their column.
const LONGEST_TEXT: usize = 200;
const WIDEST_COLUMN: usize = 64;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, folders to search for *.sql, or - for standard input.
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: ScanFlags,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let found = files::find(&arguments.paths);
    let flags = Flags { scan: arguments.flags.clone(), ..Flags::default() };
    let inputs = match settings::attach(found.files, &flags) {
        Ok(inputs) => inputs,
        Err(message) => return fail(message),
    };
    let mut failures = found.failures;
    let printed = print(|out| {
        let (mut buffer, mut separator) = (Vec::new(), "");
        for input in &inputs {
            let text = match files::read_text(&input.path, &mut buffer) {
                Ok(text) => text,
                Err(message) => {
                    failures.push(message);
                    continue;
                }
            };
            let job = scan(&text, &input.settings.catalogs);
            for section in Viewer::new(files::name(&input.path), &job).sections() {
                write!(out, "{separator}{section}")?;
                separator = "\n";
            }
        }
        Ok(())
    });
    failures.iter().map(fail).fold(printed, Outcome::max)
}

struct Viewer<'j> {
    name: String,
    job: &'j Job<'j>,
    layers: Layers<'j>,
    lines: Lines<'j>,
}

/// One way in which the job uses a table.
#[derive(Clone, Copy)]
struct View {
    object: ObjectId,
    list: Option<ListId>,
    roles: Roles,
}

impl<'j> Viewer<'j> {
    fn new(name: String, job: &'j Job<'j>) -> Self {
        Self { name, job, layers: Layers::new(&CATALOG, job), lines: Lines::new(job.text) }
    }

    fn sections(&self) -> impl Iterator<Item = String> {
        let views = self.views();
        let nothing = views.is_empty().then(|| {
            format!(
                "{}: no Hologres table; `--catalog` names a catalog defined elsewhere\n",
                self.name
            )
        });
        views.into_iter().map(|view| self.section(view)).chain(nothing)
    }

    /// Each table once for every list that is on top in a use of it, or else as it is at the end.
    fn views(&self) -> Vec<View> {
        let job = self.job;
        let mut views: Vec<_> = job
            .uses
            .iter()
            .map(|it| View { object: it.object, list: it.list, roles: it.roles })
            .collect();
        for (index, object) in job.objects.iter().enumerate() {
            if object.roles.is_unknown() && object.latest.is_some() {
                views.push(View {
                    object: ObjectId(index),
                    list: object.latest,
                    roles: object.roles,
                });
            }
        }
        views.retain(|view| {
            view.list.map_or(job[view.object].connector, |list| job[list].connector)
                == Connector::Hologres
        });
        views.sort_by_key(|view| (view.object, view.list));
        views.dedup_by(|next, kept| {
            let is_same = (next.object, next.list) == (kept.object, kept.list);
            if is_same {
                kept.roles = kept.roles.union(next.roles);
            }
            is_same
        });
        views
    }

    fn section(&self, view: View) -> String {
        let object = &self.job[view.object];
        let catalog_defaults = object.catalog.and_then(|catalog| self.job[catalog].latest);
        let ids = view.list.or(catalog_defaults).map_or(Vec::new(), |it| self.layers.in_effect(it));
        let mut rows: Vec<_> = ids.iter().filter_map(|&id| self.written_row(view, id)).collect();
        let is_partial = view.list.is_none_or(|list| self.layers.is_partial(list));
        if object.kind != ObjectKind::Catalog {
            rows.extend(self.implied_rows(view, &ids, is_partial));
        }

        let mut section = self.heading(view, object);
        let widths = rows.iter().map(|(pair, _)| pair.chars().count());
        let width = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
        for (pair, origin) in rows {
            let _ = writeln!(section, "  {pair:width$}  {origin}");
        }
        if view.list.is_some_and(|list| self.job[list].options.is_broken()) {
            section += "  Flink cannot parse this list; `hologres-with check` says why\n";
        }
        section
    }

    fn heading(&self, view: View, object: &Object<'_>) -> String {
        let kind = match object.kind {
            ObjectKind::Table => "table",
            ObjectKind::Catalog => "catalog",
            ObjectKind::Database => "database",
        };
        let mut facts = match (object.kind, view.roles.is_unknown()) {
            (ObjectKind::Catalog, _) => "defaults for its tables".to_owned(),
            (_, true) => "not used in this file".to_owned(),
            (_, false) => view.roles.to_string(),
        };
        facts += match object.primary_key {
            Some(true) => ", primary key",
            Some(false) => ", no primary key",
            None => "",
        };
        if let Some(hint) = view.list.filter(|&list| self.job[list].kind == LayerKind::Hint) {
            facts += &format!(
                ", with the hint on line {}",
                self.line(self.job[hint].options.open.start)
            );
        }
        let line = self.line(object.name_span.start);
        format!("{}:{line}: {kind} {} ({facts})\n", self.name, cut(&object.name))
    }

    fn written_row(&self, view: View, id: EntryId) -> Option<(String, String)> {
        let (entry, list) = (self.layers.entry(id), &self.job[id.list]);
        let owner = list.object.filter(|&owner| owner != view.object).map(|owner| &self.job[owner]);
        let is_default = owner.is_some_and(|owner| owner.kind == ObjectKind::Catalog);
        let option = CATALOG.option(&entry.key.text);
        if is_default && option.is_some_and(|it| !it.is_allowed_in(ListKind::CatalogTable)) {
            return None;
        }
        let mut origin = format!("line {}", self.line(entry.key.span.start));
        match (owner, list.kind) {
            (Some(owner), _) if is_default => {
                origin += &format!(", from catalog {}", cut(&owner.name))
            }
            (Some(owner), _) => origin += &format!(", like {}", cut(&owner.name)),
            (None, LayerKind::Hint) => origin += ", hint",
            (None, LayerKind::Set) => origin += ", altered",
            (None, _) => {}
        }
        if option.and_then(|it| it.scope.role()).is_some_and(|it| view.roles.has(it) == Some(false))
        {
            origin += ", not used in this role";
        } else if option.is_none() {
            let is_old = CATALOG.legacy_key(&entry.key.text).is_some();
            origin += if is_old { ", VVR 8 key" } else { ", unknown key" };
        }
        let key_is_shown = key_is_harmless(&CATALOG, list, entry);
        let key = if key_is_shown { cut(&entry.key.text) } else { STARS.to_owned() };
        Some((format!("{key} = {}", self.value(id)), origin))
    }

    fn value(&self, id: EntryId) -> String {
        let entry = self.layers.entry(id);
        if value_is_harmless(&CATALOG, entry) { cut(&entry.value.text) } else { STARS.to_owned() }
    }

    fn implied_rows(&self, view: View, ids: &[EntryId], is_partial: bool) -> Vec<(String, String)> {
        let to_entry = |&id: &EntryId| {
            let entry = self.layers.entry(id);
            Entry { layer: id.list.0 as u32, ..Entry::new(&entry.key.text, &entry.value.text) }
        };
        let entries: Vec<_> = ids.iter().map(to_entry).collect();
        let primary_key = self.job[view.object].primary_key;
        let target = Target { primary_key, ..Target::table(view.roles, Origin::Sql) };
        let default = if is_partial { "default, unless set elsewhere" } else { "default" };
        let row = |(key, implied): (&str, Implied<'_>)| match implied {
            Implied::Default(value) => (format!("{key} = {value}"), default.to_owned()),
            Implied::Automatic => (format!("{key} = (automatic)"), default.to_owned()),
            Implied::ByOldKey { entry, value } => {
                let value = match value {
                    _ if self.value(ids[entry]) == STARS => STARS.to_owned(),
                    Some(value) => cut(&value.text()),
                    None => "(unknown)".to_owned(),
                };
                (format!("{key} = {value}"), format!("from {}", entries[entry].key))
            }
        };
        implied_options(&CATALOG, &target, &entries).into_iter().map(row).collect()
    }

    fn line(&self, offset: usize) -> usize {
        self.lines.position(offset).line
    }
}

fn cut(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(LONGEST_TEXT)];
    format!("{}{}", printable(kept), if kept.len() < text.len() { "..." } else { "" })
}
