//! One student's result.

use serde::Serialize;

use super::Mark;
use crate::score::rubric::{Line, Rubric};
use crate::score::{ADJUST, Decided, Parts, Role, Score, TOTAL, rounded};
use crate::work::{System, Work};
use tictactoe_assignment::Status;
use tictactoe_assignment::Verdict;
use tictactoe_common::text;

/// A student's checks and score.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Graded {
    /// The student, or the file of a single submission.
    pub name: String,
    /// The student's id in the course's system.
    pub id: Option<String>,
    /// Whether Canvas marked the work as late. That costs no points here.
    pub late: bool,
    /// The points that are decided; never below zero.
    pub score: f64,
    /// The points without extra credit.
    pub max_score: f64,
    /// The points that wait for a person's review.
    pub undecided: f64,
    #[serde(rename = "final")]
    pub is_final: bool,
    pub lowest: f64,
    pub highest: f64,
    pub parts: Parts,
    #[serde(skip_serializing_if = "Decided::is_empty")]
    pub adjust: Decided,
    #[serde(skip_serializing_if = "Decided::is_empty")]
    pub total: Decided,
    /// For the instructor alone: who has the same program, apart from names, comments and layout.
    pub same_as: Vec<String>,
    /// Plain letters, digits and dashes, which no other student of the class has.
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    pub(super) system: Option<System>,
    #[serde(skip)]
    pub(super) shape: Option<String>,
    pub page: String,
    pub file: Option<String>,
    pub handed_in: Option<String>,
    /// Changes when the work does.
    pub version: Option<String>,
    pub graded_at: Option<String>,
    /// The version of the grader that played it.
    pub grader: Option<String>,
    /// Every check, and then the rubric's manual items.
    pub checks: Vec<Mark>,
}

impl Graded {
    /// `decided` gives the instructor's word on a line of the rubric, on `adjust` or on `total`.
    pub fn of(work: &Work, rubric: &Rubric, decided: impl Fn(&str) -> Decided) -> Self {
        let verdicts = work.finding.as_ref().map_or(&[][..], |finding| &finding.verdicts);
        let reason = work.unfinished.as_deref().unwrap_or("it has not been graded yet");
        let mark = |line: &Line| {
            let verdict = line.check.map(|check| {
                verdicts.iter().find(|it| it.check == check).cloned().unwrap_or_else(|| {
                    let message = format!("The submission was not played: {reason}.");
                    Verdict::new(check, Status::Review, message)
                })
            });
            Mark::of(line, verdict.as_ref(), decided(&line.id))
        };
        let checks = rubric.lines.iter().map(mark).collect();
        Self::of_marks(work, checks, decided(ADJUST), decided(TOTAL))
    }

    pub(super) fn of_marks(
        work: &Work,
        checks: Vec<Mark>,
        adjust: Decided,
        total: Decided,
    ) -> Self {
        let score = Score::of(&checks.iter().map(Mark::item).collect::<Vec<_>>(), &adjust, &total);
        let finding = work.finding.as_ref();
        Self {
            name: text::one_line(&work.name),
            id: work.id.as_deref().map(text::one_line),
            late: work.late,
            score: score.so_far,
            max_score: score.maximum,
            undecided: score.undecided,
            is_final: score.is_final,
            lowest: score.lowest,
            highest: score.highest,
            parts: score.parts,
            adjust,
            total,
            same_as: Vec::new(),
            key: work.slug.clone(),
            system: work.system,
            shape: finding.and_then(|it| it.shape.clone()),
            page: format!("students/{}.html", work.slug),
            file: finding.and_then(|it| it.file.as_deref()).map(text::one_line),
            handed_in: work.handed_in.clone(),
            version: work.version(),
            graded_at: finding.and_then(|it| it.graded_at.clone()),
            grader: finding.and_then(|it| it.grader_version.clone()),
            checks,
        }
    }

    pub fn check(&self, id: &str) -> Option<&Mark> {
        self.checks.iter().find(|mark| mark.id == id)
    }

    pub fn failures(&self) -> Vec<&Mark> {
        self.checks.iter().filter(|mark| mark.is_failure()).collect()
    }

    /// The marks that hold up the grade. None does once the instructor has given a total.
    pub fn open(&self) -> Vec<&Mark> {
        self.checks.iter().filter(|mark| !self.is_final && mark.is_open()).collect()
    }

    /// The ids of all that holds up the grade.
    pub fn open_items(&self) -> Vec<&str> {
        let whole = self.decisions().filter(|(id, decided)| {
            !self.is_final && decided.earlier.is_some() && self.check(id).is_none()
        });
        self.open().into_iter().map(|mark| mark.id.as_str()).chain(whole.map(|it| it.0)).collect()
    }

    /// All that the instructor has said, by the id of what it is about.
    pub fn decisions(&self) -> impl Iterator<Item = (&str, &Decided)> {
        let on_marks = self.checks.iter().map(|mark| (mark.id.as_str(), &mark.decided));
        let all = on_marks.chain([(ADJUST, &self.adjust), (TOTAL, &self.total)]);
        all.filter(|(_, decided)| !decided.is_empty())
    }

    /// All that the instructor has said, in sentences. What several checks share is said once.
    pub(super) fn notes(&self) -> Vec<String> {
        let notes: Vec<_> =
            self.decisions().filter_map(|(id, it)| Some((id, it.note()?))).collect();
        let together = notes.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let ids: Vec<&str> = alike.iter().map(|(id, _)| *id).collect();
            format!("{}: {}", ids.join(", "), alike[0].1)
        });
        together.collect()
    }

    /// The first failure, or the review that says why later checks could not be played.
    pub fn first_to_fix(&self) -> Option<&Mark> {
        let is_unclear = |mark: &Mark| {
            mark.status == Status::Review
                && mark.verdict == Status::Review
                && mark.role != Role::Manual
        };
        let unclear: Vec<&Mark> = self.checks.iter().filter(|mark| is_unclear(mark)).collect();
        let some_are_hidden = unclear.windows(2).any(|pair| pair[0].message == pair[1].message);
        self.checks.iter().find(|mark| mark.is_failure() || some_are_hidden && is_unclear(mark))
    }

    /// Why one of the [`Self::open_items`] is open.
    pub fn why_open(&self, id: &str) -> String {
        match self
            .decisions()
            .find_map(|(it, decided)| decided.earlier.as_ref().filter(|_| it == id))
        {
            Some(earlier) => {
                format!("The work has changed since the decision \"{}\".", earlier.decision)
            }
            None => self.check(id).map(|mark| mark.message.clone()).unwrap_or_default(),
        }
    }

    /// Why a person has to look, in a line.
    pub fn review_reason(&self) -> String {
        match &self.open_items()[..] {
            [] => String::new(),
            [only] => format!("{only}: {}", self.why_open(only)),
            [first, rest @ ..] => {
                format!("{first} and {} more: {}", rest.len(), self.why_open(first))
            }
        }
    }

    /// Such as `46 of 50 + 10 extra credit = 56`, with the range while something is open.
    pub fn headline(&self) -> String {
        let Self { score, max_score, lowest, highest, .. } = *self;
        let extra = self.parts.extra_credit;
        let points = if self.total.decision.is_some() {
            format!("{score} of {max_score}, set by the instructor")
        } else if extra > 0.0 && score >= extra {
            format!("{} of {max_score} + {extra} extra credit = {score}", rounded(score - extra))
        } else {
            format!("{score} of {max_score}")
        };
        if self.is_final {
            points
        } else if lowest == highest {
            format!("{points} so far")
        } else {
            format!("{points} so far; it can end between {lowest} and {highest}")
        }
    }

    /// Such as `42 of 50 points, -10 in deductions, +10 extra credit`.
    pub fn breakdown(&self) -> String {
        let Parts { points, deductions, extra_credit, adjustment } = self.parts;
        let others = [
            (deductions, "in deductions"),
            (extra_credit, "extra credit"),
            (adjustment, "by the instructor"),
        ];
        let shown = others.into_iter().filter(|(points, _)| *points != 0.0);
        let others: String = shown.map(|(points, what)| format!(", {points:+} {what}")).collect();
        format!("{points} of {} points{others}", self.max_score)
    }
}
