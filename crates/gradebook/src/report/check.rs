//! One check's result: a verdict, its place in the rubric, and the instructor's decision.

use std::sync::LazyLock;

use tictactoe_assignment::{Check, Evidence, Message, Status, Verdict};
use tictactoe_common::text;

use crate::decided::{Decided, Ruling};
use crate::score::Role;
use crate::score::rubric::Line;

/// The result of a check, or of a manual item of the rubric.
#[derive(Clone, Debug)]
pub struct CheckResult {
    /// Its name in the rubric.
    pub id: String,
    /// The table of the rubric that it is in.
    pub role: Role,
    /// The points that it earns, or deducts.
    pub weight: f64,
    /// What the grader said, with text that is safe to print. A manual item has no verdict.
    pub verdict: Option<Verdict>,
    /// What the instructor said.
    pub decided: Decided,
    /// Whether a decision on the whole score or the whole program counts in its place.
    pub is_covered: bool,
    /// Whether the score is the same however its review is decided, since it stops at zero.
    pub(crate) is_moot: bool,
}

/// A status as a reader should see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has all of its points.
    Pass,
    /// It has none of its points.
    Fail,
    /// The instructor gave some of the points.
    Partial,
    /// The grader could not tell, and nobody has decided.
    Open,
    /// It was not attempted, or could not be tried.
    Skip,
    /// Extra credit that was not earned, which is no failure.
    Unearned,
}

impl Outcome {
    /// The word for it in every report.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Partial => "partial",
            Self::Open => "review",
            Self::Skip => "skip",
            Self::Unearned => "unearned",
        }
    }
}

impl CheckResult {
    pub(crate) fn new(line: &Line, verdict: Option<Verdict>, decided: Decided) -> Self {
        Self {
            id: line.id.clone(),
            role: line.role,
            weight: line.weight,
            verdict: verdict.map(Verdict::printable),
            decided,
            is_covered: false,
            is_moot: false,
        }
    }

    /// None for a manual item.
    pub fn check(&self) -> Option<Check> {
        self.verdict.as_ref().map(|verdict| verdict.check)
    }

    /// Whether only a person can mark it.
    pub fn is_manual(&self) -> bool {
        self.role == Role::Manual
    }

    /// What holds when it passes.
    pub fn title(&self) -> &'static str {
        self.check().map_or("Marked by the instructor", Check::title)
    }

    /// What the grader saw.
    pub fn message(&self) -> &Message {
        static MANUAL: LazyLock<Message> = LazyLock::new(|| "The instructor marks this.".into());
        self.verdict.as_ref().map_or(&MANUAL, |verdict| &verdict.message)
    }

    /// What shows the verdict to be right.
    pub fn evidence(&self) -> &Evidence {
        static NONE: LazyLock<Evidence> = LazyLock::new(Evidence::default);
        self.verdict.as_ref().map_or(&NONE, |verdict| &verdict.evidence)
    }

    /// The check whose fault kept this one from being judged.
    pub fn hidden_by(&self) -> Option<Check> {
        self.verdict.as_ref()?.hidden_by
    }

    /// What the grader said, whatever the instructor decided. For a manual item, it is a review.
    pub fn grader_status(&self) -> Status {
        self.verdict.as_ref().map_or(Status::Review, |verdict| verdict.status)
    }

    /// The status once the instructor's decision is counted. Less than full points is no pass.
    pub fn status(&self) -> Status {
        match self.decided.decision {
            Some(Ruling::Pass) => Status::Pass,
            Some(Ruling::Points(points)) if points >= self.range().1 => Status::Pass,
            Some(_) => Status::Fail,
            None if self.decided.reopened.is_some() => Status::Review,
            None => self.grader_status(),
        }
    }

    /// The status, with part points and extra credit told apart from failures.
    pub fn outcome(&self) -> Outcome {
        match self.status() {
            Status::Pass => Outcome::Pass,
            Status::Review => Outcome::Open,
            Status::Skip => Outcome::Skip,
            Status::Fail if self.score() > self.range().0 => Outcome::Partial,
            Status::Fail if self.role == Role::ExtraCredit => Outcome::Unearned,
            Status::Fail => Outcome::Fail,
        }
    }

    /// Whether its points wait for a person. A review that can change nothing holds up no grade.
    pub fn is_open(&self) -> bool {
        self.status() == Status::Review && self.weight > 0.0 && !self.is_covered && !self.is_moot
    }

    /// Whether the program lacks something that is required.
    pub fn is_failure(&self) -> bool {
        self.status() == Status::Fail && matches!(self.role, Role::Points | Role::Deduction)
    }

    /// What it adds to the score, unless it is covered. That is negative for a deduction.
    pub fn score(&self) -> f64 {
        match self.status() {
            Status::Review => 0.0,
            _ => self.score_with(self.decided.decision),
        }
    }

    /// What it would add with this decision, or by the grader's verdict alone.
    pub(crate) fn score_with(&self, decision: Option<Ruling>) -> f64 {
        match (decision, self.grader_status()) {
            (Some(ruling), _) => ruling.points_within(self.range()),
            (None, Status::Pass) => self.range().1,
            (None, Status::Fail) => self.range().0,
            (None, Status::Review | Status::Skip) => 0.0,
        }
    }

    /// What it adds to the maximum.
    pub fn max_score(&self) -> f64 {
        if matches!(self.role, Role::Points | Role::Manual) { self.weight } else { 0.0 }
    }

    /// Its weight, while it is open.
    pub fn undecided(&self) -> f64 {
        if self.is_open() { self.weight } else { 0.0 }
    }

    /// The least and the most points that a decision may give.
    pub fn range(&self) -> (f64, f64) {
        self.role.range(self.weight)
    }

    /// Such as `4/5`, `-10` or `?/4`.
    pub fn points(&self) -> String {
        let (score, most) = (self.score(), self.max_score());
        let is_unknown = self.status() == Status::Review && self.weight > 0.0;
        match (is_unknown, most > 0.0) {
            (true, true) => format!("?/{most}"),
            (true, false) => "?".to_owned(),
            (false, true) => format!("{score}/{most}"),
            (false, false) if score == 0.0 => "0".to_owned(),
            (false, false) => format!("{score:+}"),
        }
    }

    /// All the typed lines, on one line.
    pub fn typed(&self) -> String {
        let shown = |line: &String| {
            if line.is_empty() {
                "(empty)".into()
            } else if line.contains(',') || line.trim() != line {
                format!("\"{line}\"")
            } else {
                text::one_line(line)
            }
        };
        self.evidence().inputs.iter().map(shown).collect::<Vec<_>>().join(", ")
    }
}
