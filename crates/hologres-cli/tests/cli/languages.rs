//! Output in each language.
