//! The part of the catalog that only documentation needs: prose, rulings and examples.

#[cfg(feature = "catalog-file")]
use super::stored::{Deserialize, JsonSchema, Serialize, leak};
use super::{Origin, Rule, Target};
use crate::{Role, Template, Version, Words};

/// The words around the facts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(bound(deserialize = "'de: 'static")))]
pub struct Reference {
    /// Where the sources disagree or mislead, with our rulings.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub disagreements: &'static [Disagreement],
    /// A bad and a good option list for everything that the checker can report.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub examples: &'static [Example],
    /// The prose in each language, English first.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub languages: &'static [Language],
}

/// A point on which the sources disagree or mislead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Disagreement {
    /// The option.
    pub key: &'static str,
    /// What about the option is in question.
    pub topic: Topic,
    /// What the sources say.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub statements: &'static [Statement],
    /// What the catalog says.
    pub ruling: Claim,
    /// The id of the reason among a language's strings.
    pub reason: &'static str,
    /// Whether the ruling may be wrong, so that readers of the option should know.
    pub doubt: bool,
}

/// What about an option is in question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "lowercase"))]
pub enum Topic {
    /// Whether it exists.
    Option,
    /// Whether one of its values exists.
    Value,
    /// Its scope.
    Scope,
    /// Its type.
    Type,
    /// Whether it is required.
    Required,
    /// Its default.
    Default,
    /// The form of its value.
    Format,
    /// A key that its remarks name.
    Remarks,
}

/// What some sources say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(bound(deserialize = "'de: 'static")))]
pub struct Statement {
    /// The sources that agree.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub sources: &'static [&'static str],
    /// What they say.
    pub claim: Claim,
}

/// One answer to a [`Topic`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(
    feature = "catalog-file",
    serde(tag = "kind", content = "text", rename_all = "kebab-case")
)]
pub enum Claim {
    /// This text, which is the same in every language.
    Text(&'static str),
    /// There is no default.
    NoDefault,
    /// The default is described in a sentence.
    Prose,
    /// The connector picks the default.
    Automatic,
    /// Another option decides the default.
    ByOption,
    /// The option or value is not listed.
    NotListed,
}

/// An option list that breaks one rule, and its repair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Example {
    /// The name of the rule.
    pub rule: &'static str,
    /// A list with exactly this one finding.
    pub bad: Case,
    /// A list with no finding.
    pub good: Case,
}

/// A whole table, as the checker sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(bound(deserialize = "'de: 'static")))]
pub struct Case {
    /// The table's roles.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub roles: &'static [Role],
    /// Whether the table declares a primary key, where the example depends on it.
    pub primary_key: Option<bool>,
    /// The VVR version, where the example depends on it.
    pub vvr: Option<Version>,
    /// The Hologres version, where the example depends on it.
    pub hologres: Option<Version>,
    /// Required options that make the list whole but are beside the point.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub base: &'static [(&'static str, &'static str)],
    /// The options that the example is about.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub options: &'static [(&'static str, &'static str)],
}

/// All the words of one language. What it lacks is filled in from English.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Language {
    /// The BCP 47 tag, such as `pt-BR`.
    pub code: &'static str,
    /// Who wrote the prose.
    pub author: Author,
    /// Interface words, reasons and notes, ordered by id. Each is Markdown without blocks.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub strings: &'static [(&'static str, &'static str)],
    /// The prose of each option that has any.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub options: &'static [Prose],
    /// Each rule as a sentence, in the order of the catalog's rules.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub rules: &'static [RuleText],
}

/// Who wrote a language's prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
#[cfg_attr(feature = "catalog-file", serde(rename_all = "lowercase"))]
pub enum Author {
    /// A language model.
    Model,
    /// A person.
    Human,
    /// The vendor, whose page was imported with its prose.
    Vendor,
}

/// What one language says about one option, in Markdown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct Prose {
    /// The option.
    pub key: &'static str,
    /// One sentence.
    pub summary: &'static str,
    /// Values and their meanings.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub values: &'static [(&'static str, &'static str)],
    /// Restrictions, hazards and advice.
    pub details: &'static str,
    /// Whether this is the English prose, standing in for a missing translation.
    pub untranslated: bool,
}

/// One rule in one language, in Markdown without blocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "catalog-file", derive(Serialize, Deserialize, JsonSchema))]
pub struct RuleText {
    /// The name of the rule.
    pub name: &'static str,
    /// The rule, with `{subject}` where one of the subjects goes.
    pub sentence: &'static str,
    /// Each subject, in the order of the rule's own.
    #[cfg_attr(feature = "catalog-file", serde(deserialize_with = "leak"))]
    pub subjects: &'static [&'static str],
    /// What happens otherwise.
    pub why: Option<&'static str>,
}

impl Reference {
    /// The language with this tag, in any case.
    pub fn language(&self, code: &str) -> Option<&'static Language> {
        self.languages.iter().find(|language| language.code.eq_ignore_ascii_case(code))
    }

    /// The example of a rule, gate or built-in check.
    pub fn example(&self, rule: &str) -> Option<&'static Example> {
        self.examples.iter().find(|example| example.rule == rule)
    }
}

impl Case {
    /// What the checker is to know about the table.
    pub fn target(&self, origin: Origin) -> Target {
        let Case { primary_key, vvr, hologres, .. } = *self;
        Target {
            primary_key,
            vvr,
            hologres,
            ..Target::table(self.roles.iter().copied().collect(), origin)
        }
    }

    /// Every option of the list.
    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.base.iter().chain(self.options).copied()
    }
}

impl Language {
    /// The string with this id, such as `scope.sink`.
    pub fn string(&self, id: &str) -> Option<&'static str> {
        let found = self.strings.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        Some(self.strings[found].1)
    }

    /// The prose of an option, by its exact key.
    pub fn prose(&self, key: &str) -> Option<&'static Prose> {
        self.options.iter().find(|prose| prose.key == key)
    }

    /// A rule's sentence, by the rule's name.
    pub fn rule(&self, name: &str) -> Option<&'static RuleText> {
        self.rules.iter().find(|rule| rule.name == name)
    }
}

impl Words for Language {
    fn translate(&self, template: &Template) -> Option<&str> {
        match template.group {
            Rule::SENTENCES => self.rule(template.name).map(|rule| rule.sentence),
            group => self.string(&format!("{group}.{}", template.name)),
        }
    }
}

impl Prose {
    /// What a value means, by its exact name.
    pub fn meaning(&self, value: &str) -> Option<&'static str> {
        self.values.iter().find(|&&(name, _)| name == value).map(|&(_, meaning)| meaning)
    }
}

impl Topic {
    /// The name in the catalog file.
    pub fn name(self) -> &'static str {
        match self {
            Topic::Option => "option",
            Topic::Value => "value",
            Topic::Scope => "scope",
            Topic::Type => "type",
            Topic::Required => "required",
            Topic::Default => "default",
            Topic::Format => "format",
            Topic::Remarks => "remarks",
        }
    }
}
