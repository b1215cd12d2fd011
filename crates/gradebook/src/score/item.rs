//! What one check or manual item adds to a score.

use serde::{Deserialize, Serialize};

use super::{Decided, Ruling};
use tictactoe_assignment::Status;

/// The table of the rubric that something is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Points,
    Deduction,
    ExtraCredit,
    Manual,
}

impl Role {
    pub fn table(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Deduction => "deductions",
            Self::ExtraCredit => "extra-credit",
            Self::Manual => "manual",
        }
    }

    /// What failing and what passing add to the score.
    pub fn range(self, weight: f64) -> (f64, f64) {
        if self == Self::Deduction { (0.0 - weight, 0.0) } else { (0.0, weight) }
    }
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub role: Role,
    pub weight: f64,
    /// What the grader said; a review for a manual item.
    pub verdict: Status,
    pub decided: &'a Decided,
}

impl Item<'_> {
    /// The status once the instructor's word is counted. Less than full points is no pass.
    pub fn status(&self) -> Status {
        match self.decided.decision {
            Some(Ruling::Pass) => Status::Pass,
            Some(Ruling::Points(points)) if points >= self.range().1 => Status::Pass,
            Some(_) => Status::Fail,
            None if self.decided.earlier.is_some() => Status::Review,
            None => self.verdict,
        }
    }

    /// A review that is worth nothing holds up no grade.
    pub fn is_open(&self) -> bool {
        self.status() == Status::Review && self.weight > 0.0
    }

    pub fn score(&self) -> f64 {
        self.decided.points().unwrap_or(match self.status() {
            Status::Pass => self.range().1,
            Status::Fail => self.range().0,
            Status::Review | Status::Skip => 0.0,
        })
    }

    pub fn max_score(&self) -> f64 {
        if matches!(self.role, Role::Points | Role::Manual) { self.weight } else { 0.0 }
    }

    pub fn undecided(&self) -> f64 {
        if self.is_open() { self.weight } else { 0.0 }
    }

    /// The least and the most that it can still add.
    pub(super) fn ends(&self) -> (f64, f64) {
        if self.is_open() { self.range() } else { (self.score(), self.score()) }
    }

    fn range(&self) -> (f64, f64) {
        self.role.range(self.weight)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(Role::Points, Status::Fail, "", [0.0, 8.0, 0.0])]
    #[case(Role::Points, Status::Review, "", [0.0, 8.0, 8.0])]
    #[case(Role::Points, Status::Fail, "pass", [8.0, 8.0, 0.0])]
    #[case(Role::Points, Status::Pass, "2.5", [2.5, 8.0, 0.0])]
    #[case(Role::Deduction, Status::Fail, "", [-8.0, 0.0, 0.0])]
    #[case(Role::Deduction, Status::Review, "", [0.0, 0.0, 8.0])]
    #[case(Role::Deduction, Status::Review, "fail", [-8.0, 0.0, 0.0])]
    #[case(Role::Deduction, Status::Fail, "-3", [-3.0, 0.0, 0.0])]
    #[case(Role::ExtraCredit, Status::Pass, "", [8.0, 0.0, 0.0])]
    #[case(Role::ExtraCredit, Status::Skip, "", [0.0, 0.0, 0.0])]
    #[case(Role::Manual, Status::Review, "pass", [8.0, 8.0, 0.0])]
    fn a_review_is_undecided_until_a_person_decides(
        #[case] role: Role,
        #[case] verdict: Status,
        #[case] decision: &str,
        #[case] expected: [f64; 3],
    ) {
        let decided = &Decided { decision: Ruling::parse(decision), ..Decided::default() };
        let item = Item { role, weight: 8.0, verdict, decided };
        assert_eq!([item.score(), item.max_score(), item.undecided()], expected);
    }
}
