//! The handouts' sample runs, built in so that an installed grader needs no checkout.

use std::path::Path;

use super::{Transcript, format};
use tictactoe_assignment::Assignment::{self, Assignment9, Project3};

const RUNS: [(Assignment, &str, &str); 3] = [
    (
        Project3,
        "sample-run-1.txt",
        include_str!("../../../tests/transcripts/project3/sample-run-1.txt"),
    ),
    (
        Project3,
        "sample-run-2.txt",
        include_str!("../../../tests/transcripts/project3/sample-run-2.txt"),
    ),
    (
        Assignment9,
        "example.txt",
        include_str!("../../../tests/transcripts/assignment9/example.txt"),
    ),
];

pub(super) fn all() -> Vec<Transcript> {
    let parse = |(assignment, name, text)| {
        format::parse(Path::new(name), assignment, text).expect("the built-in runs are valid")
    };
    RUNS.map(parse).into()
}
