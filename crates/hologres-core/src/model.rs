//! The catalog: `'static`, `Copy` data that is generated as statics and stored as JSON.

mod catalog;
mod gate;
mod kinds;
mod legacy;
mod list;
mod migration;
mod option;
#[cfg(feature = "reference")]
mod reference;
mod rule;
#[cfg(feature = "catalog-file")]
mod stored;

pub use catalog::*;
pub use gate::*;
pub use kinds::*;
pub use legacy::*;
pub use list::*;
pub use migration::*;
pub use option::*;
#[cfg(feature = "reference")]
pub use reference::*;
pub use rule::*;

pub(crate) const MESSAGES: [&[crate::Template]; 4] =
    [gate::MESSAGES, kinds::MESSAGES, option::MESSAGES, legacy::MESSAGES];
