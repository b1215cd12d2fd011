//! A submission's source files, as syntax trees: the programs in them, and the source rules.

mod candidates;
mod file;
mod function;
mod java;
mod language;
mod likeness;
mod parse;
mod project;
mod python;
mod rules;
mod shape;
mod tree;
mod uses;

pub(crate) use candidates::{Candidate, Sources};
pub(crate) use file::SourceFile;
#[cfg(test)]
pub(crate) use file::sample;
pub(crate) use java::JavaClass;
pub(crate) use language::{Language, is_source, is_source_in_disguise};
pub(crate) use project::Project;

pub(crate) use rules::check_rules;
pub(crate) use shape::shape;
pub(crate) use tree::{children, line};
