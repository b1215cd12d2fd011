//! Finding the kit that a student works in.

use std::env;
use std::path::PathBuf;

use tictactoe_assignment::Assignment;

pub(super) const RUBRIC: &str = "rubric.toml";
pub(super) const SAMPLE_RUNS: &str = "sample-runs";

/// A folder that `kit` wrote, by its path from the current folder.
pub struct KitFolder(PathBuf);

impl KitFolder {
    /// The assignment's kit that holds the current folder, if one does.
    ///
    /// Where the submission is plays no part. A student may hand in their whole kit, and its
    /// rubric must not grade them.
    pub fn around_here(assignment: Assignment) -> Option<Self> {
        let mut way_up = PathBuf::new();
        for folder in env::current_dir().ok()?.ancestors() {
            if folder.join(RUBRIC).is_file()
                && folder.join(SAMPLE_RUNS).join(assignment.id()).is_dir()
            {
                return Some(Self(way_up));
            }
            way_up.push("..");
        }
        None
    }

    pub fn rubric(&self) -> PathBuf {
        self.0.join(RUBRIC)
    }

    pub fn sample_runs(&self) -> PathBuf {
        self.0.join(SAMPLE_RUNS)
    }
}
