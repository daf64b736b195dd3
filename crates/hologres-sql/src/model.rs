//! What the files of a project mean together: names, layers of options, columns and roles.
//!
//! All of it is worked out here, once. Checking, describing and migrating only read it.

mod bind;
pub mod changes;
mod connector;
mod define;
mod ids;
mod layers;
pub mod lineage;
mod resolved;
mod roles;
mod scope;
mod shape;
mod types;

use std::collections::HashMap;

use hologres_core::Catalog;

pub(crate) use self::connector::{HOLOGRES, Naming, find_naming};
pub use self::ids::*;
pub(crate) use self::layers::is_listed;
pub(crate) use self::resolved::is_placeholder;
pub use self::resolved::{HologresUse, Resolved, hologres_uses};
pub use self::shape::{Column, Shape};
pub use self::types::*;
use crate::{File, FileId, Links};

/// Resolves files that belong together. A link to a file that is not among them leads nowhere.
pub fn resolve<'a>(catalog: &'a Catalog, files: &[&'a File], links: &Links) -> Model<'a> {
    let mut builder = scope::Builder::new(catalog, files, links);
    for file in in_order_of_definitions(files, links) {
        define::add_file(&mut builder, file);
    }
    bind::bind_all(&mut builder);
    let mut model = builder.finish();
    roles::assign(&mut model);
    connector::settle(&mut model);
    model
}

/// Resolves a file on its own.
pub fn alone<'a>(catalog: &'a Catalog, file: &'a File) -> Model<'a> {
    resolve(catalog, &[file], &Links::default())
}

/// The files, each after those that its own definitions build on, as far as no circle prevents it.
fn in_order_of_definitions<'a>(files: &[&'a File], links: &Links) -> Vec<&'a File> {
    if files.len() == 1 {
        return files.to_vec();
    }
    let mut unvisited: HashMap<FileId, _> = files.iter().map(|&file| (file.id, file)).collect();
    let mut pending: Vec<_> = files.iter().rev().map(|file| (file.id, None)).collect();
    let mut ordered = Vec::with_capacity(files.len());
    while let Some((id, ready)) = pending.pop() {
        ordered.extend(ready);
        if let Some(file) = unvisited.remove(&id) {
            pending.push((id, Some(file)));
            let needed = links.of(id).iter().filter(|link| link.is_for_definition);
            pending.extend(needed.flat_map(|link| link.files.iter().map(|&id| (id, None))));
        }
    }
    ordered
}
