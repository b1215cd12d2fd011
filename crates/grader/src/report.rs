//! The results, which every output is a view of. All text in them is safe to print.

mod graded;
mod gradescope;
mod html;
mod mark;
mod sheets;
mod terminal;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::transcript::{Replay, Transcript};
use crate::{Assignment, Status, Submission, files, text};
pub use graded::Graded;
pub use mark::Mark;

/// The results of one run of the grader.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The assignment, as the rubric names it.
    pub title: String,
    /// One result for each student.
    pub submissions: Vec<Graded>,
    /// The files of a class that are nobody's submission.
    pub ignored: Vec<String>,
    #[serde(skip)]
    pub(crate) is_from_canvas: bool,
}

impl Report {
    pub(crate) fn new(title: &str, submissions: Vec<Graded>) -> Self {
        Self {
            title: text::one_line(title),
            submissions,
            ignored: Vec::new(),
            is_from_canvas: false,
        }
    }

    /// The reference games as two submissions, with a point for each transcript.
    pub fn of_transcripts(replays: &[(&Transcript, Replay)]) -> Self {
        let game = |assignment: Assignment| {
            let own = replays.iter().filter(|(transcript, _)| transcript.assignment == assignment);
            let marks: Vec<Mark> =
                own.map(|(transcript, replay)| Mark::of_replay(transcript, replay)).collect();
            let submission = Submission { name: assignment.game(), ..Submission::default() };
            (!marks.is_empty()).then(|| Graded::of(&submission, marks))
        };
        Self::new("Transcripts", Assignment::ALL.into_iter().filter_map(game).collect())
    }

    /// Whether nothing failed and nothing needs a review.
    pub fn passed(&self) -> bool {
        self.submissions.iter().all(|it| it.having(Status::Fail).is_empty() && !it.needs_review())
    }

    /// The report as JSON.
    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// Writes the gradebook, the JSON and the pages into a folder, each file in one step.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let write =
            |name: &str, contents: &[u8]| files::write_atomically(&folder.join(name), contents);
        write("results.json", self.json()?.as_bytes())?;
        html::pages(self, |name, page| write(name, page.as_bytes()))?;
        write("gradebook.csv", &sheets::gradebook(self)?)?;
        if self.is_from_canvas {
            write("canvas.csv", &sheets::canvas(self)?)?;
        }
        Ok(())
    }

    /// Each check that anyone has, in order.
    fn columns(&self) -> Vec<&Mark> {
        let mut columns: Vec<&Mark> = Vec::new();
        for mark in self.submissions.iter().flat_map(|it| &it.checks) {
            if !columns.iter().any(|known| known.id == mark.id) {
                columns.push(mark);
            }
        }
        columns
    }

    /// The checks that were failed, with how often, the commonest first.
    fn most_failed(&self) -> Vec<(&Mark, usize)> {
        let failures = |id| {
            self.submissions
                .iter()
                .filter(|it| it.check(id).is_some_and(|it| it.status == Status::Fail))
                .count()
        };
        let counted = self.columns().into_iter().map(|mark| (mark, failures(&mark.id)));
        let mut failed: Vec<_> = counted.filter(|&(_, count)| count > 0).collect();
        failed.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        failed
    }
}
