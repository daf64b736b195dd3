//! What the macros expand to. None of it is public API.

pub use std::primitive::{bool, i32, i64};
pub use std::string::String;

pub use hologres_catalog::editor;
pub use hologres_core::{AlwaysValid, Milliseconds, Purpose, Range, Value};
use hologres_core::{Builder, Connection, Role, Roles, Unit, WithClause, unpack};
pub use hologres_macros::*;

use crate::CATALOG;

/// Words that `hologres_core::pack` has put in one string.
type Words = &'static str;

#[inline]
pub const fn literal(
    purpose: Purpose,
    role_bits: u8,
    words: Words,
    unlisted: Words,
    allowed: Words,
) -> WithClause {
    WithClause::__literal(&CATALOG, purpose, roles(role_bits), words, unlisted, allowed)
}

#[inline]
pub fn builder(purpose: Purpose, role_bits: u8, allowed: Words) -> Builder {
    let mut builder = Builder::new(&CATALOG, purpose, roles(role_bits));
    builder.allowed = unpack(allowed).map(str::to_owned).collect();
    builder
}

#[inline]
pub fn share(builder: &mut Builder, connection: &Connection) {
    builder.defaults.push(WithClause::clone(connection));
}

#[inline]
pub fn text(text: &str) -> Option<String> {
    Some(text.to_owned())
}

#[inline]
pub fn unit(key: &str) -> Option<Unit> {
    CATALOG.option(key)?.unit
}

#[inline]
const fn roles(bits: u8) -> Roles {
    let (mut roles, mut index) = (Roles::UNKNOWN, 0);
    while index < Role::ALL.len() {
        if bits & (1 << index) != 0 {
            roles = roles.with(Role::ALL[index]);
        }
        index += 1;
    }
    roles
}
