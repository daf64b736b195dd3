//! Finds and reads the files and settings of a project of Flink SQL jobs.

pub mod write;
