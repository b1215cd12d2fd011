//! The handouts' sample runs, built in so that an installed grader needs no checkout.

use std::path::Path;

use super::{Transcript, format};
use crate::Assignment::{self, Assignment9, Project3};

/// A package can hold no file from outside its crate, so these are copies of the files of the same
/// names in `tests/transcripts`. A test keeps them equal.
const RUNS: [(Assignment, &str, &str); 3] = [
    (Project3, "sample-run-1.txt", include_str!("../../handouts/project3/sample-run-1.txt")),
    (Project3, "sample-run-2.txt", include_str!("../../handouts/project3/sample-run-2.txt")),
    (Assignment9, "example.txt", include_str!("../../handouts/assignment9/example.txt")),
];

pub(super) fn all() -> Vec<Transcript> {
    let parse = |(assignment, name, text)| {
        format::parse(Path::new(name), assignment, text).expect("the built-in runs are valid")
    };
    RUNS.map(parse).into()
}
