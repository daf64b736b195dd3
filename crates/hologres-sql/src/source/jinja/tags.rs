//! Cuts a Jinja template into a tree. Braces that are no tag, as in JSON or a pattern, stay text.

use memchr::memchr_iter;

use crate::Span;

/// How deep blocks may nest. Deeper tags are unknown parts.
const MOST_DEPTH: usize = 32;

/// The tags whose body is not simply written where it stands.
const BLOCKS: &str = "call for if macro materialization set snapshot test";
/// The tags that write nothing.
const SILENT: &str = "autoescape block break continue do extends filter from import raw with";

#[derive(Debug)]
pub(super) enum Node<'a> {
    Text(Span),
    Comment(Span),
    /// A tag or a call that writes nothing.
    Silent(Span),
    /// One that writes something.
    Unknown(Span),
    /// It has at least one arm.
    Block {
        name: &'a str,
        arms: Vec<Arm<'a>>,
    },
}

/// A tag, and what follows it up to the next tag of its block.
#[derive(Debug)]
pub(super) struct Arm<'a> {
    pub(super) tag: Span,
    pub(super) condition: Option<&'a str>,
    pub(super) nodes: Vec<Node<'a>>,
    pub(super) end: usize,
}

pub(in crate::source) fn may_be_in(text: &str) -> bool {
    memchr_iter(b'{', text.as_bytes()).any(|start| closer(&text[start..]).is_some())
}

/// What would end the tag that `text` starts with.
fn closer(text: &str) -> Option<&'static str> {
    let inside = || text[2..].trim_start_matches(['-', '+']).trim_start();
    match text.as_bytes().get(1)? {
        b'#' if !text[2..].starts_with('\'') => Some("#}"),
        b'%' => {
            let name = first_word(inside());
            let name = name.strip_prefix("end").unwrap_or(name);
            [BLOCKS, SILENT, "elif else include"].iter().any(|all| is_in(all, name)).then_some("%}")
        }
        b'{' => {
            let starts_name = |first: char| first.is_alphabetic() || matches!(first, '_' | '(');
            (text[2..].starts_with([' ', '\n', '\r']) || inside().starts_with(starts_name))
                .then_some("}}")
        }
        _ => None,
    }
}

fn first_word(text: &str) -> &str {
    text.split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap_or_default()
}

fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub(super) fn parse(text: &str) -> Vec<Node<'_>> {
    let mut tree = Tree::default();
    let (mut copied, mut is_raw) = (0, false);
    let mut absent = Vec::new();
    for start in memchr_iter(b'{', text.as_bytes()) {
        let closer = if start < copied { None } else { closer(&text[start..]) };
        let Some(closer) = closer.filter(|closer| !absent.contains(closer)) else { continue };
        let inside = text[start + 2..].trim_start_matches(['-', '+']).trim_start();
        if is_raw && first_word(inside) != "endraw" {
            continue;
        }
        let Some(length) = text[start + 2..].find(closer) else {
            absent.push(closer);
            continue;
        };
        let mut tag = Span::new(start, start + length + 4);
        let inside = text[start + 2..tag.end - 2].trim_matches(['-', '+']).trim();
        if closer == "}}" && inside.contains('{') {
            tag.end = balanced_end(text, tag);
        }
        tree.push(Node::Text(Span::new(copied, start)));
        copied = tag.end;
        match closer {
            "#}" => tree.push(Node::Comment(tag)),
            "}}" if first_word(inside) == "config" && inside["config".len()..].starts_with('(') => {
                tree.push(Node::Silent(tag));
            }
            "}}" => tree.push(Node::Unknown(tag)),
            _ => {
                is_raw = inside == "raw";
                tree.tag(tag, inside);
            }
        }
    }
    tree.push(Node::Text(Span::new(copied, text.len())));
    while !tree.open.is_empty() {
        tree.close(text.len());
    }
    tree.nodes
}

/// The end of an expression with dictionaries in it, whose own `}}` do not end it.
fn balanced_end(text: &str, tag: Span) -> usize {
    let mut depth = 0_usize;
    for (offset, byte) in text.bytes().enumerate().skip(tag.start) {
        match byte {
            // A new tag starts, so a brace in a string has misled the count.
            b'{' if offset >= tag.end && closer(&text[offset..]).is_some() => break,
            b'{' => depth += 1,
            b'}' if depth == 1 => return (offset + 1).max(tag.end),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    tag.end
}

#[derive(Default)]
struct Tree<'a> {
    nodes: Vec<Node<'a>>,
    open: Vec<(&'a str, Vec<Arm<'a>>)>,
    /// How many blocks are open beyond the limit.
    too_deep: usize,
}

impl<'a> Tree<'a> {
    fn tag(&mut self, tag: Span, inside: &'a str) {
        let name = first_word(inside);
        let condition = (name != "else").then(|| inside[name.len()..].trim());
        let arm = Arm { tag, condition, nodes: Vec::new(), end: tag.end };
        let opens = is_in(BLOCKS, name) && !(name == "set" && inside.contains('='));
        let closes = name.strip_prefix("end").is_some_and(|name| is_in(BLOCKS, name));
        if self.too_deep > 0 || (opens && self.open.len() == MOST_DEPTH) {
            self.too_deep = self.too_deep + usize::from(opens) - usize::from(closes);
            return self.push(Node::Unknown(tag));
        }
        match (name, self.open.last_mut()) {
            _ if opens => self.open.push((name, vec![arm])),
            (_, Some(_)) if closes => self.close(tag.end),
            ("elif" | "else", Some((_, arms))) => arms.push(arm),
            ("include", _) => self.push(Node::Unknown(tag)),
            _ => self.push(Node::Silent(tag)),
        }
    }

    fn close(&mut self, end: usize) {
        if let Some((name, mut arms)) = self.open.pop() {
            arms.iter_mut().for_each(|arm| arm.end = end);
            self.push(Node::Block { name, arms });
        }
    }

    fn push(&mut self, node: Node<'a>) {
        match self.open.last_mut().and_then(|(_, arms)| arms.last_mut()) {
            Some(arm) => arm.nodes.push(node),
            None => self.nodes.push(node),
        }
    }
}
