//! A submission's source files, as syntax trees: the programs in them, and the source rules.

mod candidates;
mod file;
mod function;
mod java;
mod likeness;
mod parse;
mod project;
mod python;
mod rules;
mod shape;
mod tree;
mod uses;

pub use candidates::{Candidate, Round, Sources};
pub use file::SourceFile;
#[cfg(test)]
pub(crate) use file::sample;
pub(crate) use java::JavaClass;
#[cfg(all(test, unix))]
pub(crate) use java::main_classes;
pub use project::Project;

pub(crate) use rules::{check_rule, function_names, is_untouched_starter};
pub use shape::shape;
pub(crate) use tree::{children, line};
