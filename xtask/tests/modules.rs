//! Keeps the larger crates readable from the bottom up: no module depends on one that depends on
//! it, and a type's methods stand in the file that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree, Visibility};

const ROOTS: [&str; 3] =
    ["../crates/hologres-core/src/lib.rs", "../crates/hologres-sql/src/lib.rs", "src/main.rs"];

/// The modules of a crate. Paths are written like `crate/model/rule`.
type Modules = BTreeMap<String, Module>;

#[derive(Default)]
struct Module {
    defined: Vec<String>,
    /// What it passes on with `pub use`, which alone is no dependency.
    reexported: Vec<String>,
    /// The paths that it imports, and those in its code.
    needed: Vec<String>,
}

#[test]
fn modules_form_no_cycle_and_share_no_impl() {
    for root in ROOTS {
        let mut modules = Modules::new();
        read(Path::new(root), "crate", &mut modules);
        let mut edges = BTreeSet::new();
        for (name, module) in &modules {
            let homes = module.needed.iter().filter_map(|path| home(&modules, name, path));
            edges.extend(homes.filter(|home| home != name).map(|home| (name.as_str(), home)));
        }
        // Each round drops the edges that nothing leads to, or that lead nowhere. Cycles remain.
        for _ in &modules {
            let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = edges.iter().copied().unzip();
            edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        }
        assert!(edges.is_empty(), "{root} has a cycle among {edges:?}");
    }
}

fn read(root: &Path, name: &str, modules: &mut Modules) {
    let file = name.strip_prefix("crate/").map(|it| root.with_file_name(it).with_extension("rs"));
    let text = fs::read_to_string(file.as_deref().unwrap_or(root)).unwrap();
    let mut module = Module::default();
    for item in syn::parse_file(&text).unwrap().items {
        match &item {
            Item::Mod(it) if it.content.is_none() => {
                read(root, &format!("{name}/{}", it.ident), modules)
            }
            Item::Use(it) if matches!(it.vis, Visibility::Inherited) => {
                module.needed.extend(leaves(&it.tree))
            }
            Item::Use(it) => module.reexported.extend(leaves(&it.tree)),
            Item::Enum(it) => module.defined.push(it.ident.to_string()),
            Item::Struct(it) => module.defined.push(it.ident.to_string()),
            Item::Fn(it) => module.defined.push(it.sig.ident.to_string()),
            Item::Const(it) => module.defined.push(it.ident.to_string()),
            Item::Static(it) => module.defined.push(it.ident.to_string()),
            Item::Trait(it) => module.defined.push(it.ident.to_string()),
            Item::Type(it) => module.defined.push(it.ident.to_string()),
            Item::Impl(it) if it.trait_.is_none() => {
                let owner = &paths(it.self_ty.to_token_stream())[0];
                let is_imported = module.needed.iter().any(|it| it.ends_with(&format!("/{owner}")));
                let is_foreign =
                    owner.contains('/') || is_imported && !module.defined.contains(owner);
                assert!(!is_foreign, "move `impl {owner}` out of {name}");
            }
            _ => {}
        }
        // An inline module holds tests, which may use anything.
        if !matches!(item, Item::Mod(_) | Item::Use(_)) {
            module.needed.extend(paths(item.to_token_stream()));
        }
    }
    modules.insert(name.to_owned(), module);
}

fn leaves(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(it) => {
            leaves(&it.tree).iter().map(|rest| format!("{}/{rest}", it.ident)).collect()
        }
        UseTree::Group(it) => it.items.iter().flat_map(leaves).collect(),
        UseTree::Name(it) => vec![it.ident.to_string()],
        UseTree::Rename(it) => vec![it.ident.to_string()],
        UseTree::Glob(_) => vec!["*".to_owned()],
    }
}

/// Every `a::b` and `Type`. Unlike a syntax tree, tokens show those in calls of macros too.
fn paths(tokens: TokenStream) -> Vec<String> {
    let (mut found, mut colons) = (Vec::<String>::new(), 0);
    for token in tokens {
        match (&token, found.last_mut()) {
            (TokenTree::Ident(word), Some(path)) if colons == 2 => *path += &format!("/{word}"),
            (TokenTree::Ident(word), _) => found.push(word.to_string()),
            // The path of `pub(in crate::check)` is no dependency.
            (TokenTree::Group(_), Some(word)) if word == "pub" => {}
            (TokenTree::Group(group), _) => found.extend(paths(group.stream())),
            _ => {}
        }
        colons = if matches!(token, TokenTree::Punct(it) if it.as_char() == ':') {
            colons + 1
        } else {
            0
        };
    }
    found.retain(|path| path.contains('/') || path.starts_with(char::is_uppercase));
    found
}

/// The module that defines what `path` names inside the module `from`, if it is in this crate.
fn home<'a>(modules: &'a Modules, from: &str, path: &str) -> Option<&'a str> {
    let (name, module) = modules.get_key_value(from)?;
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    if let Some((child, _)) = modules.get_key_value(&format!("{from}/{first}")) {
        return home(modules, child, rest).or(Some(child));
    }
    match first {
        "" | "*" => Some(name),
        "self" => home(modules, from, rest),
        "crate" => home(modules, "crate", rest),
        "super" => home(modules, from.rsplit_once('/')?.0, rest),
        _ if module.defined.iter().any(|it| it == first) => Some(name),
        _ => module.reexported.iter().find_map(|export| match export.rsplit_once('/')? {
            (parent, "*") => home(modules, home(modules, from, parent)?, first),
            (parent, last) if last == first && parent != first => home(modules, from, export),
            _ => None,
        }),
    }
}
