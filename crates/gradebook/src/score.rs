//! From verdicts, decisions and a rubric to points. Nothing here reads a file or runs a program.

mod decided;
mod item;
pub mod rubric;

use serde::Serialize;

pub use decided::{ADJUST, Decided, Earlier, Ruling, TOTAL, number};
pub use item::{Item, Role};

/// What a score is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Parts {
    pub points: f64,
    /// Never above zero.
    pub deductions: f64,
    pub extra_credit: f64,
    pub adjustment: f64,
}

/// One student's points.
#[derive(Debug, PartialEq)]
pub struct Score {
    pub parts: Parts,
    pub so_far: f64,
    pub maximum: f64,
    pub undecided: f64,
    pub lowest: f64,
    pub highest: f64,
    pub is_final: bool,
}

impl Score {
    pub fn of<'a>(items: &[Item<'a>], adjust: &Decided, total: &Decided) -> Self {
        let sum = |part: &dyn Fn(&Item<'a>) -> f64| rounded(items.iter().map(part).sum());
        let of_role =
            |roles: &[Role]| sum(&|it| if roles.contains(&it.role) { it.score() } else { 0.0 });
        let parts = Parts {
            points: of_role(&[Role::Points, Role::Manual]),
            deductions: of_role(&[Role::Deduction]),
            extra_credit: of_role(&[Role::ExtraCredit]),
            adjustment: adjust.points().unwrap_or(0.0),
        };
        let maximum = sum(&Item::max_score);
        if let Some(total) = total.points() {
            let [so_far, lowest, highest] = [total; 3];
            return Self {
                parts,
                so_far,
                maximum,
                undecided: 0.0,
                lowest,
                highest,
                is_final: true,
            };
        }

        let adjusted =
            |points: f64, more: f64| rounded((points.max(0.0) + parts.adjustment + more).max(0.0));
        let so_far = adjusted(sum(&Item::score), 0.0);
        // What is asked again may be given again.
        let old_adjustment = adjust.earlier_points().unwrap_or(0.0);
        let old_total = total.earlier_points().unwrap_or(so_far);
        let asked_again = old_adjustment.abs() + (old_total - so_far).abs();
        Self {
            parts,
            so_far,
            maximum,
            undecided: rounded(sum(&Item::undecided) + asked_again),
            lowest: adjusted(sum(&|it| it.ends().0), old_adjustment.min(0.0)).min(old_total),
            highest: adjusted(sum(&|it| it.ends().1), old_adjustment.max(0.0)).max(old_total),
            is_final: !items.iter().any(Item::is_open)
                && adjust.earlier.is_none()
                && total.earlier.is_none(),
        }
    }
}

/// Sums of tenths are not exact, and a grade should not end in 0000004 or be minus zero.
pub fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use tictactoe_assignment::Status::{self, Fail, Pass, Review, Skip};

    fn giving(points: f64) -> Decided {
        Decided { decision: Some(Ruling::Points(points)), ..Decided::default() }
    }

    fn item(role: Role, weight: f64, verdict: Status, decided: &Decided) -> Item<'_> {
        Item { role, weight, verdict, decided }
    }

    #[test]
    fn a_score_has_parts_and_a_range() {
        let (none, half) = (Decided::default(), giving(7.5));
        let items = [
            item(Role::Points, 20.0, Pass, &none),
            item(Role::Points, 4.0, Review, &none),
            item(Role::Manual, 15.0, Review, &half),
            item(Role::Deduction, 10.0, Fail, &none),
            item(Role::Deduction, 10.0, Review, &none),
            item(Role::ExtraCredit, 10.0, Pass, &none),
        ];
        let parts = Parts { points: 27.5, deductions: -10.0, extra_credit: 10.0, adjustment: -2.0 };
        let (so_far, maximum, undecided, lowest, highest) = (25.5, 39.0, 14.0, 15.5, 29.5);
        assert_eq!(
            Score::of(&items, &giving(-2.0), &none),
            Score { parts, so_far, maximum, undecided, lowest, highest, is_final: false }
        );
        let replaced = Score::of(&items, &giving(-2.0), &giving(30.0));
        assert_eq!((replaced.so_far, replaced.undecided, replaced.is_final), (30.0, 0.0, true));
    }

    #[test]
    fn an_adjustment_is_added_to_a_score_that_stopped_at_zero() {
        let none = Decided::default();
        let items = [item(Role::Deduction, 10.0, Fail, &none)];
        assert_eq!(Score::of(&items, &giving(3.0), &none).so_far, 3.0);
    }

    #[test]
    fn an_adjustment_of_earlier_work_counts_for_nothing_and_keeps_the_grade_open() {
        let none = Decided::default();
        let earlier = Earlier { decision: Ruling::Points(-3.0), comment: String::new() };
        let adjust = Decided { earlier: Some(earlier), ..Decided::default() };
        let score = Score::of(&[item(Role::Points, 8.0, Pass, &none)], &adjust, &none);
        assert_eq!((score.so_far, score.lowest, score.is_final), (8.0, 5.0, false));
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
            let (none, adjust) = (Decided::default(), giving(adjustment.into()));
            let score = |decision| {
                let decided = Decided { decision, ..Decided::default() };
                let items = rows.iter().map(|&(role, tenths, verdict)| {
                    let decided = if verdict == Review { &decided } else { &none };
                    item(role, f64::from(tenths) / 10.0, verdict, decided)
                });
                Score::of(&items.collect::<Vec<_>>(), &adjust, &none)
            };
            let [open, worst, best] = [None, Some(Ruling::Fail), Some(Ruling::Pass)].map(score);
            prop_assert_eq!((open.lowest, open.highest), (worst.so_far, best.so_far));
            prop_assert!(worst.is_final && best.is_final);
            prop_assert_eq!(open.is_final, open.undecided == 0.0);
        }
    }
}
