//! Messages as data: a template's id and its arguments. English is compiled in, and any other
//! language overrides it by id.

use std::fmt;

/// Declares messages: for each a function that takes its arguments, and `MESSAGES`, which lists all.
///
/// A template has a `{slot}` for each argument. `{count|file|files}` is the word that suits a number.
///
/// ```
/// hologres_core::messages! {
///     "message.example":
///     read(count, name) = "read {count} {count|row|rows} of `{name}`";
/// }
/// assert_eq!(read(2_usize, "orders").to_string(), "read 2 rows of `orders`");
/// ```
#[macro_export]
macro_rules! messages {
    ($group:literal: $($vis:vis $name:ident($($slot:ident),*) = $english:literal;)*) => {
        /// Every message of this module.
        pub(crate) const MESSAGES: &[$crate::Template] =
            &[$($crate::Template { group: $group, name: stringify!($name), english: $english }),*];
        $(
            #[doc = concat!("The message:\n```text\n", $english, "\n```")]
            $vis fn $name($($slot: impl Into<$crate::Arg>),*) -> $crate::Message {
                let template =
                    $crate::Template { group: $group, name: stringify!($name), english: $english };
                $crate::Message::from(template)$(.with(stringify!($slot), $slot))*
            }
        )*
    };
}

/// A text with slots. Its id is `group.name`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Template {
    /// The table of a language's strings that holds its translation.
    pub group: &'static str,
    /// Its name in that table.
    pub name: &'static str,
    /// The English text.
    pub english: &'static str,
}

/// Something to tell the user, not yet in any language. `Display` gives English.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message {
    /// What is said.
    pub template: Template,
    /// What goes in each slot. No argument may hold a secret.
    args: Vec<(&'static str, Arg)>,
}

/// What fills a slot.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Arg {
    /// Text that is the same in every language.
    Text(String),
    /// The same, in backticks.
    Code(String),
    /// A number.
    Number(i64),
    /// Another message.
    Message(Message),
    /// A list, as in "a, b or c".
    Any(Vec<Arg>),
    /// A list, as in "a, b and c".
    All(Vec<Arg>),
}

/// The translations of one language.
pub trait Words: Sync {
    /// The text of a template, if the language has one.
    fn translate(&self, template: &Template) -> Option<&str>;
}

/// The language that is compiled in.
#[derive(Debug, Clone, Copy)]
pub struct English;

impl Words for English {
    fn translate(&self, _: &Template) -> Option<&str> {
        None
    }
}

const COMMA: Template = joiner("comma", "{first}, {second}");
const OR: Template = joiner("or", "{first} or {second}");
const AND: Template = joiner("and", "{first} and {second}");

const fn joiner(name: &'static str, english: &'static str) -> Template {
    Template { group: "message.list", name, english }
}

impl Template {
    /// The templates that join the items of a list.
    pub(crate) const JOINERS: &[Template] = &[COMMA, OR, AND];

    /// What the coded rule of this name reports.
    pub const fn check(name: &'static str, english: &'static str) -> Template {
        Template { group: "check", name, english }
    }

    /// What goes wrong when the rule of this name is broken.
    pub const fn reason(name: &'static str, english: &'static str) -> Template {
        Template { group: "why", name, english }
    }
}

impl Message {
    /// The message with one more slot filled.
    #[must_use]
    pub fn with(mut self, slot: &'static str, arg: impl Into<Arg>) -> Message {
        self.args.push((slot, arg.into()));
        self
    }

    /// The message in a language. Arguments stay text: a brace in one opens no slot.
    pub fn render(&self, words: &dyn Words) -> String {
        let mut rest = words.translate(&self.template).unwrap_or(self.template.english);
        let mut text = String::new();
        while let Some((before, opened)) = rest.split_once('{') {
            append(&mut text, before);
            let (slot, after) = opened.split_once('}').unwrap_or(("", ""));
            match self.fill(slot, words).filter(|_| !before.ends_with('$')) {
                Some(filled) => {
                    append(&mut text, &filled);
                    rest = after;
                }
                None => {
                    text.push('{');
                    rest = opened;
                }
            }
        }
        append(&mut text, rest);
        text
    }

    fn fill(&self, slot: &str, words: &dyn Words) -> Option<String> {
        let (name, forms) = slot.split_once('|').unwrap_or((slot, ""));
        let (_, arg) = self.args.iter().find(|(it, _)| *it == name)?;
        Some(match forms.split_once('|') {
            Some((one, _)) if arg.is_one() => one.to_owned(),
            Some((_, many)) => many.to_owned(),
            None => arg.render(words),
        })
    }
}

impl Arg {
    /// Names in backticks, as in "`a`, `b` or `c`".
    pub fn any_of(names: &[&str]) -> Arg {
        Arg::Any(codes(names))
    }

    /// Names in backticks, as in "`a`, `b` and `c`".
    pub fn all_of(names: &[&str]) -> Arg {
        Arg::All(codes(names))
    }

    /// The argument in a language.
    pub fn render(&self, words: &dyn Words) -> String {
        match self {
            Arg::Text(text) => text.clone(),
            Arg::Code(code) => format!("`{code}`"),
            Arg::Number(number) => number.to_string(),
            Arg::Message(message) => message.render(words),
            Arg::Any(items) => join(items, OR, words),
            Arg::All(items) => join(items, AND, words),
        }
    }

    fn is_one(&self) -> bool {
        match self {
            Arg::Number(number) => *number == 1,
            Arg::Any(items) | Arg::All(items) => items.len() == 1,
            _ => true,
        }
    }
}

/// Chinese and Japanese templates have a space beside a slot, which belongs only next to Latin text.
fn append(text: &mut String, mut piece: &str) {
    let is_wide = |it: char| matches!(it, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    let (left, right) = (text.trim_end_matches(' '), piece.trim_start_matches(' '));
    if left.ends_with(is_wide) && right.starts_with(is_wide) {
        text.truncate(left.len());
        piece = right;
    }
    text.push_str(piece);
}

fn codes(names: &[&str]) -> Vec<Arg> {
    let mut codes = Vec::new();
    for &name in names {
        codes.push(Arg::Code(name.to_owned()));
    }
    codes
}

fn join(items: &[Arg], last_joiner: Template, words: &dyn Words) -> String {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            let joiner = if index + 1 == items.len() { last_joiner } else { COMMA };
            let joint = Message::from(joiner).with("first", "").with("second", "");
            append(&mut text, &joint.render(words));
        }
        append(&mut text, &item.render(words));
    }
    text
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&English))
    }
}

impl From<Template> for Message {
    fn from(template: Template) -> Message {
        Message { template, args: Vec::new() }
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Arg {
        Arg::Text(text.to_owned())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Arg {
        Arg::Text(text)
    }
}

impl From<i64> for Arg {
    fn from(number: i64) -> Arg {
        Arg::Number(number)
    }
}

impl From<usize> for Arg {
    fn from(count: usize) -> Arg {
        Arg::Number(count.try_into().unwrap_or(i64::MAX))
    }
}

impl From<crate::Version> for Arg {
    fn from(version: crate::Version) -> Arg {
        Arg::Text(version.to_string())
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Arg {
        Arg::Message(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::messages! {
        "test":
        takes(key, values) = "`{key}` takes {values|the value|one of} {values}, or `${key}` {{ x }}";
        pair(first, second) = "{first} and {second}";
    }

    struct Terse;

    impl Words for Terse {
        fn translate(&self, template: &Template) -> Option<&str> {
            match template.name {
                "takes" => Some("{values}←{key}"),
                "pair" => Some("有 {first} 和 {second} 。"),
                "comma" => Some("{first}、{second}"),
                _ => None,
            }
        }
    }

    #[test]
    fn spaces_stay_only_beside_latin_text() {
        assert_eq!(pair("1 个错误", "警告").render(&Terse), "有 1 个错误和警告。");
        assert_eq!(pair("a", "b").render(&Terse), "有 a 和 b 。");
    }

    #[test]
    fn fills_slots_and_leaves_other_braces() {
        assert_eq!(MESSAGES[0].name, "takes");
        assert_eq!(
            takes("{values}", Arg::any_of(&["a"])).to_string(),
            "`{values}` takes the value `a`, or `${key}` {{ x }}"
        );
        assert_eq!(takes("k", Arg::any_of(&["a", "b", "c"])).render(&Terse), "`a`、`b` or `c`←k");
    }
}
