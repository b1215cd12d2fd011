//! The results, which every output is a view of. All text in them is safe to print.

mod gradescope;
mod html;
mod sheets;
mod terminal;

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::check::Evidence;
use crate::transcript::{Replay, Transcript};
use crate::{Assignment, Status, Submission, files, text};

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

/// One student's result.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Graded {
    /// The student, or the file of a single submission.
    pub name: String,
    /// The student's id in Canvas or Moodle.
    pub id: Option<String>,
    /// Whether Canvas marked the work as late. That costs no points here.
    pub late: bool,
    /// The points that are decided; never below zero.
    pub score: f64,
    /// The points without extra credit.
    pub max_score: f64,
    /// The points that wait for a person's review.
    pub undecided: f64,
    /// Every check.
    pub checks: Vec<Mark>,
}

/// The result of one check.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The check's id, as in a rubric.
    pub id: String,
    /// What holds when it passes.
    pub title: String,
    /// What the grader can say.
    pub status: Status,
    /// Why, in a sentence or two.
    pub message: String,
    /// What it adds to the score; negative for a deduction.
    pub score: f64,
    /// What it adds to the maximum.
    pub max_score: f64,
    /// Its weight, if it needs a review.
    pub undecided: f64,
    /// The lines that were typed to show a fault.
    pub inputs: Vec<String>,
    /// The dialogue that shows it, with what was typed as `<<text>>`.
    pub dialogue: String,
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

impl Graded {
    pub(crate) fn of(submission: &Submission, checks: Vec<Mark>) -> Self {
        // Sums of tenths are not exact, and a grade should not end in 0000004.
        let sum = |part: fn(&Mark) -> f64| {
            ((checks.iter().map(part).sum::<f64>() * 1e6).round() / 1e6).max(0.0) + 0.0
        };
        Self {
            name: text::one_line(&submission.name),
            id: submission.id.as_deref().map(text::one_line),
            late: submission.late,
            score: sum(|mark| mark.score),
            max_score: sum(|mark| mark.max_score),
            undecided: sum(|mark| mark.undecided),
            checks,
        }
    }

    fn check(&self, id: &str) -> Option<&Mark> {
        self.checks.iter().find(|mark| mark.id == id)
    }

    fn having(&self, status: Status) -> Vec<&Mark> {
        self.checks.iter().filter(|mark| mark.status == status).collect()
    }

    fn needs_review(&self) -> bool {
        !self.having(Status::Review).is_empty()
    }

    /// Why a person has to look, in a line.
    fn review_reason(&self) -> String {
        let marks = self.having(Status::Review);
        let more =
            if marks.len() > 1 { format!(" and {} more", marks.len() - 1) } else { String::new() };
        marks
            .first()
            .map(|first| format!("{}{more}: {}", first.id, first.message))
            .unwrap_or_default()
    }

    /// Such as `42 of 50 so far, 4 undecided`.
    fn total(&self) -> String {
        let undecided = if self.needs_review() {
            format!(" so far, {} undecided", self.undecided)
        } else {
            String::new()
        };
        format!("{} of {}{undecided}", self.score, self.max_score)
    }
}

impl Mark {
    pub(crate) fn new(id: &str, title: &str, status: Status, message: &str) -> Self {
        let [id, title, message] = [id, title, message].map(text::one_line);
        Self {
            id,
            title,
            status,
            message,
            score: 0.0,
            max_score: 0.0,
            undecided: 0.0,
            inputs: Vec::new(),
            dialogue: String::new(),
        }
    }

    pub(crate) fn with_evidence(self, evidence: &Evidence) -> Self {
        let inputs = evidence.inputs.iter().map(|line| text::one_line(line)).collect();
        Self { inputs, dialogue: text::printable(evidence.dialogue.trim_end()), ..self }
    }

    fn of_replay(transcript: &Transcript, replay: &Replay) -> Self {
        let (id, title) = (transcript.name(), &transcript.header.title);
        let Some(failure) = &replay.failure else {
            return Self {
                score: 1.0,
                max_score: 1.0,
                ..Self::new(&id, title, Status::Pass, title)
            };
        };
        let message = format!("{}:{}: {}", transcript.path.display(), failure.line, failure.reason);
        let evidence = Evidence {
            inputs: transcript.inputs().into_iter().map(str::to_owned).collect(),
            dialogue: failure.diff.clone(),
        };
        Self {
            max_score: 1.0,
            ..Self::new(&id, title, Status::Fail, &message).with_evidence(&evidence)
        }
    }

    /// Such as `4/5`, `-10` or `?/4`.
    fn points(&self) -> String {
        match (self.status, self.max_score > 0.0) {
            (Status::Review, true) => format!("?/{}", self.max_score),
            (Status::Review, false) => "?".to_owned(),
            (_, true) => format!("{}/{}", self.score, self.max_score),
            (_, false) if self.score == 0.0 => "0".to_owned(),
            (_, false) => format!("{:+}", self.score),
        }
    }

    /// The typed lines on one line; of very many, the last.
    fn typed(&self) -> String {
        let lines = self.inputs.iter().map(|line| {
            if line.is_empty() {
                "(empty)".into()
            } else if line.contains(',') {
                format!("\"{line}\"")
            } else {
                line.clone()
            }
        });
        let left_out = self.inputs.len().saturating_sub(100);
        let note = (left_out > 0).then(|| format!("({left_out} earlier lines)"));
        note.into_iter().chain(lines.skip(left_out)).collect::<Vec<_>>().join(", ")
    }
}
