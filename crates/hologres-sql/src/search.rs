//! Finds options and rules by what people type.
