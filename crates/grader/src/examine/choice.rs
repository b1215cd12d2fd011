//! The program that is to be graded, and what else the submission holds.

use tictactoe_program::source::{self, Project};
use tictactoe_program::{BuildError, Program};

/// A program that has been built, or has failed to be.
pub(super) struct Contender {
    /// Its file, or nothing if a command starts it and there is no source.
    pub title: String,
    pub project: Option<Project>,
    pub built: Result<Program, BuildError>,
}

pub(super) struct Choice {
    pub best: Contender,
    /// Other programs that play too.
    pub rivals: Vec<Contender>,
    /// The titles of all the others that look like a game.
    pub passed_over: Vec<String>,
    pub machine_lacks: bool,
}

impl Choice {
    pub fn of(best: Contender) -> Self {
        Self { best, rivals: Vec::new(), passed_over: Vec::new(), machine_lacks: false }
    }
}

impl Contender {
    /// Whether the two are copies, apart from names, comments and layout.
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.project, &other.project) else { return false };
        own.entry().path != other.entry().path
            && source::shape(&own.files) == source::shape(&other.files)
    }
}
