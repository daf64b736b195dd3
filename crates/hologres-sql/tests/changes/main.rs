//! The changes that reach a sink, and the rules that judge them.

mod generated;
mod planner;
mod rules;
