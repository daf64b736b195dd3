//! The language server of hologres-with.
