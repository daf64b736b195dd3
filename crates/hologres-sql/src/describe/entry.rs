//! The reference entry of an option, an old key or a rule, as blocks that a front end lays out.

use hologres_core::{
    Arg, Carry, Case, Catalog, Check, Examples, Language, LegacyKey, Message, OptionSpec,
    Reference, RuleInfo, Scope, Severity, push_sql_literal,
};

use super::facts::{facts, since};

hologres_core::messages! {
    "explain":
    scope() = "Applies to";
    value_type() = "Type";
    sources() = "Sources";
    values() = "Values";
    rules() = "Rules";
    doubt() = "In doubt";
    old_keys() = "On VVR 8";
    replaced_by() = "On VVR 11";
    removed() = "removed, with nothing in its place";
    twin() = "On VVR";
    severity() = "Severity";
    error() = "error";
    warning() = "warning";
    reason() = "Reason";
    bad() = "Reported";
    good() = "Accepted";
    schema() = "In Hologres";
}

/// A part of an entry. Its text is Markdown, but for that of `Code`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// The name that an entry is about, or the title of one of its parts.
    Heading(String),
    /// Prose, which may hold lists and fenced code.
    Paragraph(String),
    /// One line of a list. Its text may be empty.
    Item {
        /// What the line is about.
        label: String,
        /// What there is to say.
        text: String,
    },
    /// Lines of SQL.
    Code(String),
}

/// The reference in one language.
#[derive(Clone, Copy)]
pub struct Handbook<'a> {
    /// The facts.
    pub catalog: &'a Catalog,
    /// The prose and the examples.
    pub reference: &'a Reference,
    /// The language.
    pub language: &'a Language,
    /// The registry.
    pub rules: &'a [RuleInfo],
}

impl Handbook<'_> {
    /// The entry of an option, a key of VVR 8 or of the open-source connector, or a rule.
    pub fn entry(&self, name: &str) -> Option<Vec<Block>> {
        let Self { catalog, .. } = self;
        let is_named = |rule: &&RuleInfo| rule.name.eq_ignore_ascii_case(name);
        let mut blocks = if let Some(option) = catalog.option(name) {
            self.of_option(option)
        } else if let Some(old) = catalog.legacy_key(name) {
            self.of_old_key(old)
        } else if let Some(it) = catalog.twin(name) {
            let facts = vec![self.item(twin(), Arg::Code(it.option.to_owned()))];
            self.of_foreign_key(it.key, Check::OpenSourceKey, facts, &[it.option])
        } else {
            let name = catalog.retirement(name, None).map(|retirement| retirement.name);
            self.of_rule(self.rules.iter().find(|it| is_named(it) || Some(it.name) == name)?)
        };
        blocks.retain(|block| !matches!(block, Block::Paragraph(text) if text.is_empty()));
        Some(blocks)
    }

    /// Every option and every rule, in a line each.
    pub fn index(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for scope in Scope::ALL {
            blocks.push(Block::Heading(self.word("scope", scope.name())));
            let options = self.catalog.options.iter().filter(|option| option.scope == scope);
            blocks.extend(options.filter_map(|option| self.line(option.key)));
        }
        blocks.push(self.heading(rules()));
        blocks.extend(self.rules.iter().filter_map(|rule| self.line(rule.name)));
        blocks
    }

    /// An option, an old key or a rule in one line.
    pub fn line(&self, name: &str) -> Option<Block> {
        let text = match (self.catalog.option(name), self.catalog.legacy_key(name)) {
            (Some(option), _) => self.summary(option),
            (_, Some(_)) => self.sentence_of(Check::OldKey.name())?,
            _ => self.sentence_of(name)?,
        };
        Some(Block::Item { label: name.to_owned(), text })
    }

    fn of_option(&self, option: &OptionSpec) -> Vec<Block> {
        let Self { catalog, language, .. } = *self;
        let roles = option.also_for.map(|role| role.name());
        let scopes = [option.scope.name()].into_iter().chain(roles);
        let mut blocks = vec![
            Block::Heading(option.key.to_owned()),
            Block::Paragraph(self.summary(option)),
            self.item(scope(), Arg::All(scopes.map(|it| self.word("scope", it).into()).collect())),
            self.item(value_type(), option.value_type.name().into()),
        ];
        blocks.extend(facts(option).into_iter().map(|fact| self.item(fact.label, fact.value)));
        let old = catalog.legacy.iter().filter(|old| old.replaced_by.contains(&option.key));
        let old: Vec<_> = old.filter(|it| it.carry != Carry::Dropped).map(|it| it.key).collect();
        blocks.extend((!old.is_empty()).then(|| self.item(old_keys(), Arg::all_of(&old))));
        blocks.extend((!option.on_page).then(|| self.sources(option.sources)));
        blocks.extend(self.part(values(), self.values(option)));
        let details = language.prose(option.key).map_or("", |prose| prose.details);
        blocks.push(Block::Paragraph(details.to_owned()));
        for point in self.reference.disagreements {
            let reason =
                language.string(point.reason).filter(|_| point.doubt && point.key == option.key);
            blocks.extend(reason.map(|reason| self.item(doubt(), reason.into())));
        }
        let involved = self.rules.iter().filter(|rule| rule.keys.contains(&option.key));
        let items = involved.map(|rule| Block::Item {
            label: rule.name.to_owned(),
            text: rule.sentence_about(option.key).render(language),
        });
        blocks.extend(self.part(rules(), items.collect()));
        blocks
    }

    /// The listed values, and others that the prose explains, such as `true` and `false`.
    fn values(&self, option: &OptionSpec) -> Vec<Block> {
        let prose = self.language.prose(option.key);
        let mut names: Vec<_> = option.values.iter().map(|value| value.name).collect();
        if names.is_empty() {
            names.extend(prose.iter().flat_map(|prose| prose.values).map(|&(name, _)| name));
        }
        let item = |name: &str| {
            let mut text = prose.and_then(|it| it.meaning(name)).unwrap_or_default().to_owned();
            if let Some(gate) = option.value(name).and_then(|value| value.since) {
                let versions = gate.versions().render(self.language);
                text += &format!(" ({}: {versions})", since().render(self.language));
            }
            Block::Item { label: name.to_owned(), text: text.trim_start().to_owned() }
        };
        names.into_iter().map(item).collect()
    }

    fn of_old_key(&self, old: &LegacyKey) -> Vec<Block> {
        let successors = match old.replaced_by {
            [] => removed().into(),
            successors => Arg::all_of(successors),
        };
        let mut facts = vec![self.item(replaced_by(), successors)];
        let conversions = self.catalog.conversions.iter().filter(|it| it.reads(old.key));
        facts.extend(conversions.map(|conversion| {
            let code = |pairs: &[(&str, &str)]| {
                let pairs = pairs.iter().map(|(key, value)| Arg::Code(format!("{key} = {value}")));
                Arg::All(pairs.collect()).render(self.language)
            };
            let role = self.word("scope", conversion.role.name());
            Block::Item {
                label: role,
                text: [code(conversion.old), code(conversion.new)].join(" → "),
            }
        }));
        let note =
            self.catalog.migration.key(old.key).and_then(|it| self.language.string(it.note?));
        facts.push(Block::Paragraph(note.unwrap_or_default().to_owned()));
        self.of_foreign_key(old.key, Check::OldKey, facts, old.replaced_by)
    }

    /// A key that VVR 11 lacks, and then the entry of its successor if there is just one.
    fn of_foreign_key(
        &self,
        key: &str,
        check: Check,
        facts: Vec<Block>,
        successors: &[&str],
    ) -> Vec<Block> {
        let sentence = self.sentence_of(check.name()).unwrap_or_default();
        let mut blocks = vec![Block::Heading(key.to_owned()), Block::Paragraph(sentence)];
        blocks.extend(facts);
        if let [successor] = successors {
            blocks.extend(self.entry(successor).unwrap_or_default());
        }
        blocks
    }

    fn of_rule(&self, rule: &RuleInfo) -> Vec<Block> {
        let word = if rule.severity == Severity::Error { error() } else { warning() };
        let mut blocks = vec![
            Block::Heading(rule.name.to_owned()),
            Block::Paragraph(rule.sentence.render(self.language)),
            self.item(severity(), word.into()),
        ];
        blocks.extend(rule.reason.clone().map(|why| self.item(reason(), why.into())));
        blocks.extend((!rule.sources.is_empty()).then(|| self.sources(rule.sources)));
        let examples = match rule.examples(self.reference) {
            Some(Examples::Lists(it)) => [String::new(), self.case(&it.bad), self.case(&it.good)],
            Some(Examples::Jobs(it)) => {
                [it.schema, it.bad, it.good].map(|sql| sql.trim().to_owned())
            }
            None => return blocks,
        };
        for (title, sql) in [schema(), bad(), good()].into_iter().zip(examples) {
            if !sql.is_empty() {
                blocks.extend([self.heading(title), Block::Code(sql)]);
            }
        }
        blocks
    }

    fn case(&self, case: &Case) -> String {
        let key = case.primary_key.map(|has| if has { "primary-key" } else { "no-primary-key" });
        let about = case.roles.iter().map(|role| role.name()).chain(key);
        let facts = (about.map(|name| self.word("rule", name)))
            .chain(case.vvr.map(|version| format!("VVR {version}")))
            .chain(case.hologres.map(|version| format!("Hologres {version}")));
        // With nothing to point at, the example is the required options and what they lack.
        let pairs = if case.options.is_empty() { case.base } else { case.options };
        let lines = pairs.iter().map(|(key, value)| {
            let mut line = format!("'{key}' = ");
            push_sql_literal(&mut line, value);
            line
        });
        let (facts, lines): (Vec<_>, Vec<_>) = (facts.collect(), lines.collect());
        format!("-- {}\n{}", facts.join("; "), lines.join(",\n"))
    }

    /// An edition of the vendor's page has no name of its own.
    fn sources(&self, ids: &[&str]) -> Block {
        let string = |id| self.language.string(&format!("source.{id}"));
        let mut names: Vec<Arg> = Vec::new();
        for name in ids.iter().map(|&id| string(id).or(string("pages")).unwrap_or(id).into()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        self.item(sources(), Arg::All(names))
    }

    fn summary(&self, option: &OptionSpec) -> String {
        self.language.prose(option.key).map_or("", |prose| prose.summary).to_owned()
    }

    fn sentence_of(&self, rule: &str) -> Option<String> {
        Some(self.rules.iter().find(|it| it.name == rule)?.sentence.render(self.language))
    }

    /// A heading and its items, or nothing where there are none.
    fn part(&self, title: Message, items: Vec<Block>) -> Vec<Block> {
        let heading = (!items.is_empty()).then(|| self.heading(title));
        heading.into_iter().chain(items).collect()
    }

    fn heading(&self, title: Message) -> Block {
        Block::Heading(title.render(self.language))
    }

    fn item(&self, label: Message, value: Arg) -> Block {
        Block::Item { label: label.render(self.language), text: value.render(self.language) }
    }

    /// One of the language's strings, or its name if there is none.
    fn word(&self, table: &str, name: &str) -> String {
        self.language.string(&format!("{table}.{name}")).unwrap_or(name).trim().to_owned()
    }
}
