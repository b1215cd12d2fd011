//! From the results of checks to one student's points. Nothing here reads a file.

pub mod rubric;

use serde::Deserialize;

use crate::decided::{ADJUST, Decided, Reopened, Ruling, WHOLE_PROGRAM};
use crate::report::CheckResult;

/// The table of the rubric that something is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Earned by passing.
    Points,
    /// Lost by failing.
    Deduction,
    /// Earned by passing, and no part of the maximum.
    ExtraCredit,
    /// Marked by a person.
    Manual,
}

impl Role {
    /// The table's name in a rubric.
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

/// What the checks and the adjustment come to, whether or not a `total` replaces them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parts {
    /// Of the checks and the manual items.
    pub points: f64,
    /// Never above zero.
    pub deductions: f64,
    /// Never below zero.
    pub extra_credit: f64,
    /// The decision on `adjust`.
    pub adjustment: f64,
}

/// One line of the sum that gives a student's score.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Words for the student, such as "Deductions".
    pub label: String,
    /// What it adds.
    pub points: f64,
}

/// All that one student's score depends on.
pub(crate) struct Scoring<'a> {
    pub checks: &'a [CheckResult],
    pub whole_program: &'a Decided,
    pub adjust: &'a Decided,
    pub total: &'a Decided,
}

/// One student's points.
#[derive(Debug, PartialEq)]
pub(crate) struct Score {
    pub parts: Parts,
    pub sum: Vec<Term>,
    pub so_far: f64,
    pub maximum: f64,
    pub undecided: f64,
    pub lowest: f64,
    pub highest: f64,
}

impl Scoring<'_> {
    pub fn score(&self) -> Score {
        let parts = self.parts();
        let mut sum = match self.total.points() {
            Some(total) => self.terms_from_total(total),
            None => self.terms(parts),
        };
        raise_to_zero(&mut sum);
        let so_far = added(&sum);
        let (lowest, highest, undecided) = self.range(so_far, parts);
        let maximum = rounded(self.checks.iter().map(CheckResult::max_score).sum());
        Score { parts, sum, so_far, maximum, undecided, lowest, highest }
    }

    /// What a decision on the whole program gives. A pass earns no extra credit.
    fn program_points(&self, ruling: Ruling) -> f64 {
        ruling.points_within((0.0, self.automatic().map(CheckResult::max_score).sum()))
    }

    fn automatic(&self) -> impl Iterator<Item = &CheckResult> {
        self.checks.iter().filter(|check| !check.is_manual())
    }

    fn points_of(&self, role: Role) -> f64 {
        let own = self.checks.iter().filter(|check| check.role == role);
        rounded(own.map(CheckResult::score).sum())
    }

    fn parts(&self) -> Parts {
        let manual = self.points_of(Role::Manual);
        let adjustment = self.adjust.points().unwrap_or(0.0);
        match self.whole_program.decision {
            Some(ruling) => {
                let points = rounded(self.program_points(ruling) + manual);
                Parts { points, adjustment, ..Parts::default() }
            }
            None => Parts {
                points: rounded(self.points_of(Role::Points) + manual),
                deductions: self.points_of(Role::Deduction),
                extra_credit: self.points_of(Role::ExtraCredit),
                adjustment,
            },
        }
    }

    fn terms(&self, parts: Parts) -> Vec<Term> {
        let label = match self.whole_program.decision {
            Some(_) => "The program, marked by the instructor",
            None => "The checks",
        };
        let mut terms = vec![term(label, parts.points - self.points_of(Role::Manual))];
        add_unless_zero(&mut terms, "Deductions", parts.deductions);
        add_unless_zero(&mut terms, "Extra credit", parts.extra_credit);
        for manual in self.checks.iter().filter(|check| check.is_manual()) {
            terms.push(term(&manual.id, manual.score()));
        }
        // An adjustment is added to a score that has stopped at zero.
        raise_to_zero(&mut terms);
        add_unless_zero(&mut terms, "Added by the instructor", parts.adjustment);
        terms
    }

    /// A total includes what was decided before it. Each later decision adds its difference.
    fn terms_from_total(&self, total: f64) -> Vec<Term> {
        let then = |id: &str, _: &Decided| self.total.includes.get(id).copied();
        let now = |id: &str, decided: &Decided| match decided.reopened {
            Some(_) => then(id, decided),
            None => decided.decision,
        };
        let mut terms = vec![term("Set by the instructor", total)];
        let program = self.program_with(now) - self.program_with(then);
        add_unless_zero(&mut terms, "The program, marked since", program);
        for manual in self.checks.iter().filter(|check| check.is_manual()) {
            let difference = manual.score_with(now(&manual.id, &manual.decided))
                - manual.score_with(then(&manual.id, &manual.decided));
            add_unless_zero(&mut terms, &format!("{}, marked since", manual.id), difference);
        }
        let points = |ruling: Option<Ruling>| ruling.and_then(Ruling::points).unwrap_or(0.0);
        let adjustment = points(now(ADJUST, self.adjust)) - points(then(ADJUST, self.adjust));
        add_unless_zero(&mut terms, "Added by the instructor since", adjustment);
        terms
    }

    /// What the program earns if each item has the decision that `decision_on` gives it.
    fn program_with(&self, decision_on: impl Fn(&str, &Decided) -> Option<Ruling>) -> f64 {
        match decision_on(WHOLE_PROGRAM, self.whole_program) {
            Some(ruling) => self.program_points(ruling),
            None => {
                let score =
                    |check: &CheckResult| check.score_with(decision_on(&check.id, &check.decided));
                self.automatic().map(score).sum()
            }
        }
    }

    /// The lowest and the highest score that the grade can end with, and the weight of what is
    /// open. A decision that is asked again may be given again.
    fn range(&self, so_far: f64, parts: Parts) -> (f64, f64, f64) {
        let (mut down, mut up) = (0.0, 0.0);
        for check in self.checks.iter().filter(|check| check.is_open()) {
            down += check.range().0;
            up += check.range().1;
        }
        if self.total.decision.is_some() {
            return (rounded((so_far + down).max(0.0)), rounded(so_far + up), rounded(up - down));
        }
        let mut undecided = up - down;
        let program: f64 = self.automatic().map(CheckResult::score).sum();
        for ruling in asked_again(self.whole_program) {
            let difference = self.program_points(ruling) - program;
            (down, up) = (difference.min(down), difference.max(up));
            undecided = up - down;
        }
        let (mut adjust_down, mut adjust_up) = (parts.adjustment, parts.adjustment);
        for points in asked_again(self.adjust).filter_map(Ruling::points) {
            (adjust_down, adjust_up) = (points.min(adjust_down), points.max(adjust_up));
        }
        undecided += adjust_up - adjust_down;

        let earned = parts.points + parts.deductions + parts.extra_credit;
        let mut lowest = ((earned + down).max(0.0) + adjust_down).max(0.0);
        let mut highest = ((earned + up).max(0.0) + adjust_up).max(0.0);
        for total in asked_again(self.total).filter_map(Ruling::points) {
            (lowest, highest) = (total.min(lowest), total.max(highest));
            undecided += (total - so_far).abs();
        }
        (rounded(lowest), rounded(highest), rounded(undecided))
    }
}

fn asked_again(decided: &Decided) -> impl Iterator<Item = Ruling> {
    let decisions = decided.reopened.iter().flat_map(Reopened::decisions);
    decisions.filter_map(|decision| Ruling::parse(&decision.text))
}

fn term(label: &str, points: f64) -> Term {
    Term { label: label.to_owned(), points: rounded(points) }
}

fn add_unless_zero(terms: &mut Vec<Term>, label: &str, points: f64) {
    if rounded(points) != 0.0 {
        terms.push(term(label, points));
    }
}

fn raise_to_zero(terms: &mut Vec<Term>) {
    let shortfall = -added(terms).min(0.0);
    add_unless_zero(terms, "A score is never below 0", shortfall);
}

fn added(terms: &[Term]) -> f64 {
    rounded(terms.iter().map(|term| term.points).sum())
}

/// Sums of tenths are not exact, and a grade should not end in 0000004 or be minus zero.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;
    use rstest::rstest;
    use tictactoe_assignment::Status::{self, Fail, Pass, Review, Skip};
    use tictactoe_assignment::{Check, Verdict};

    use super::rubric::Line;
    use super::*;
    use crate::decided::{Decision, Signature};

    fn decided(text: &str) -> Decided {
        Decided { decision: Ruling::parse(text), ..Decided::default() }
    }

    fn check(role: Role, weight: f64, status: Status, decision: &str) -> CheckResult {
        let line = Line { id: role.table().into(), check: None, role, weight };
        let verdict = (role != Role::Manual).then(|| Verdict::new(Check::Wins, status, ""));
        CheckResult::new(&line, verdict, decided(decision))
    }

    /// The decisions are on the whole program, the adjustment and the total.
    fn score(checks: &[CheckResult], decisions: [&str; 3]) -> Score {
        let [whole_program, adjust, total] = &decisions.map(decided);
        Scoring { checks, whole_program, adjust, total }.score()
    }

    #[rstest]
    #[case(Role::Points, Fail, "", [0.0, 8.0, 0.0])]
    #[case(Role::Points, Review, "", [0.0, 8.0, 8.0])]
    #[case(Role::Points, Fail, "pass", [8.0, 8.0, 0.0])]
    #[case(Role::Points, Pass, "2.5", [2.5, 8.0, 0.0])]
    #[case(Role::Deduction, Fail, "", [-8.0, 0.0, 0.0])]
    #[case(Role::Deduction, Review, "", [0.0, 0.0, 8.0])]
    #[case(Role::Deduction, Review, "fail", [-8.0, 0.0, 0.0])]
    #[case(Role::Deduction, Fail, "-3", [-3.0, 0.0, 0.0])]
    #[case(Role::ExtraCredit, Pass, "", [8.0, 0.0, 0.0])]
    #[case(Role::ExtraCredit, Skip, "", [0.0, 0.0, 0.0])]
    #[case(Role::Manual, Review, "pass", [8.0, 8.0, 0.0])]
    fn a_review_is_undecided_until_a_person_decides(
        #[case] role: Role,
        #[case] status: Status,
        #[case] decision: &str,
        #[case] expected: [f64; 3],
    ) {
        let check = check(role, 8.0, status, decision);
        assert_eq!([check.score(), check.max_score(), check.undecided()], expected);
    }

    #[test]
    fn a_score_has_parts_and_a_range() {
        let checks = [
            check(Role::Points, 20.0, Pass, ""),
            check(Role::Points, 4.0, Review, ""),
            check(Role::Manual, 15.0, Review, "7.5"),
            check(Role::Deduction, 10.0, Fail, ""),
            check(Role::Deduction, 10.0, Review, ""),
            check(Role::ExtraCredit, 10.0, Pass, ""),
        ];
        let Score { parts, sum, so_far, maximum, undecided, lowest, highest } =
            score(&checks, ["", "-2", ""]);
        assert_eq!(
            parts,
            Parts { points: 27.5, deductions: -10.0, extra_credit: 10.0, adjustment: -2.0 }
        );
        assert_eq!([so_far, maximum, undecided, lowest, highest], [25.5, 39.0, 14.0, 15.5, 29.5]);
        let points: Vec<f64> = sum.iter().map(|term| term.points).collect();
        assert_eq!(points, [20.0, -10.0, 10.0, 7.5, -2.0]);
    }

    #[test]
    fn an_adjustment_is_added_to_a_score_that_stopped_at_zero() {
        assert_eq!(score(&[check(Role::Deduction, 10.0, Fail, "")], ["", "3", ""]).so_far, 3.0);
    }

    #[rstest]
    #[case("12", 17.0)]
    #[case("pass", 25.0)]
    #[case("fail", 5.0)]
    fn the_whole_program_leaves_manual_items_and_the_adjustment_in_force(
        #[case] decision: &str,
        #[case] expected: f64,
    ) {
        let checks = [
            check(Role::Points, 20.0, Review, ""),
            check(Role::Deduction, 10.0, Fail, ""),
            check(Role::Manual, 15.0, Review, "7"),
        ];
        assert_eq!(score(&checks, [decision, "-2", ""]).so_far, expected);
    }

    #[test]
    fn a_total_includes_earlier_decisions_and_later_ones_add_their_difference() {
        let checks =
            [check(Role::Points, 20.0, Pass, "15"), check(Role::Manual, 15.0, Review, "7")];
        let includes =
            [("manual".into(), Ruling::Points(4.0)), (ADJUST.into(), Ruling::Points(-2.0))];
        let total = &Decided { includes: includes.into(), ..decided("30") };
        let (whole_program, adjust) = (&decided(""), &decided("-2"));
        let score = Scoring { checks: &checks, whole_program, adjust, total }.score();
        let points: Vec<f64> = score.sum.iter().map(|term| term.points).collect();
        assert_eq!((points, score.so_far), (vec![30.0, -5.0, 3.0], 28.0));
    }

    #[test]
    fn an_adjustment_of_earlier_work_counts_only_in_the_range() {
        let signature = Signature { by: String::new(), at: String::new() };
        let earlier = Decision { text: "-3".into(), comment: String::new(), signature };
        let reopened = Some(Reopened::WorkChanged { earlier, files: Vec::new() });
        let (adjust, none) = (&Decided { reopened, ..Decided::default() }, &decided(""));
        let checks = &[check(Role::Points, 8.0, Pass, "")];
        let score = Scoring { checks, whole_program: none, adjust, total: none }.score();
        assert_eq!((score.so_far, score.lowest, score.undecided), (8.0, 5.0, 3.0));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_range_ends_at_all_failed_and_at_all_passed(
            rows in prop::collection::vec((
                select(vec![Role::Points, Role::Deduction, Role::ExtraCredit, Role::Manual]),
                0..200u8,
                select(vec![Pass, Fail, Review, Skip]),
            ), 0..12),
            adjustment in -20..20i8,
        ) {
            let [open, worst, best] = ["", "fail", "pass"].map(|answer| {
                let checks = rows.iter().map(|&(role, tenths, status)| {
                    let decision = if status == Review || role == Role::Manual { answer } else { "" };
                    check(role, f64::from(tenths) / 10.0, status, decision)
                });
                score(&checks.collect::<Vec<_>>(), ["", &adjustment.to_string(), ""])
            });
            prop_assert_eq!((open.lowest, open.highest), (worst.so_far, best.so_far));
            prop_assert_eq!((worst.undecided, best.undecided), (0.0, 0.0));
        }
    }
}
