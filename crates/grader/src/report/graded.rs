//! One student's result.

use serde::Serialize;

use super::Mark;
use crate::{Status, Submission, text};

/// A student's checks and score.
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

    pub(super) fn check(&self, id: &str) -> Option<&Mark> {
        self.checks.iter().find(|mark| mark.id == id)
    }

    pub(super) fn having(&self, status: Status) -> Vec<&Mark> {
        self.checks.iter().filter(|mark| mark.status == status).collect()
    }

    pub(super) fn needs_review(&self) -> bool {
        !self.having(Status::Review).is_empty()
    }

    /// Why a person has to look, in a line.
    pub(super) fn review_reason(&self) -> String {
        let marks = self.having(Status::Review);
        let more =
            if marks.len() > 1 { format!(" and {} more", marks.len() - 1) } else { String::new() };
        marks
            .first()
            .map(|first| format!("{}{more}: {}", first.id, first.message))
            .unwrap_or_default()
    }

    /// Such as `42 of 50 so far, 4 undecided`.
    pub(super) fn total(&self) -> String {
        let undecided = if self.needs_review() {
            format!(" so far, {} undecided", self.undecided)
        } else {
            String::new()
        };
        format!("{} of {}{undecided}", self.score, self.max_score)
    }
}
