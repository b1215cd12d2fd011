//! What each check is worth. This is version 1 of the rubric format.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use toml::Spanned;

use crate::check::{Check, Status, Verdict};
use crate::report::Mark;
use crate::{Assignment, files};

const MOST_POINTS: f64 = 1e6;

#[derive(Debug)]
pub(crate) struct Rubric {
    pub title: String,
    weights: BTreeMap<Check, (Role, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Points,
    Deduction,
    ExtraCredit,
}

type Table = BTreeMap<Spanned<String>, f64>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    title: Option<String>,
    points: Table,
    deductions: Table,
    extra_credit: Table,
}

impl Rubric {
    pub fn built_in(assignment: Assignment) -> Self {
        let text = match assignment {
            Assignment::Project3 => include_str!("../../rubrics/project3.toml"),
            Assignment::Assignment9 => include_str!("../../rubrics/assignment9.toml"),
        };
        Self::parse(assignment, text).expect("the built-in rubrics are valid")
    }

    pub fn read(assignment: Assignment, path: &Path) -> Result<Self> {
        Self::parse(assignment, &files::read_text(path)?)
            .map_err(|error| anyhow!("{}:{error}", path.display()))
    }

    /// Errors start with their line.
    fn parse(assignment: Assignment, text: &str) -> Result<Self> {
        let file: File = toml::from_str(text).map_err(|error| {
            anyhow!("{}: {}", files::line_of(error.span(), text), error.message())
        })?;
        let (checks, mut weights) = (Check::all(assignment), BTreeMap::new());
        let tables = [
            (Role::Points, file.points),
            (Role::Deduction, file.deductions),
            (Role::ExtraCredit, file.extra_credit),
        ];
        for (role, (id, weight)) in
            tables.iter().flat_map(|(role, table)| table.iter().map(move |entry| (*role, entry)))
        {
            let line = files::line_of(Some(id.span()), text);
            let check = checks
                .iter()
                .find(|check| check.id().eq_ignore_ascii_case(id.as_ref()))
                .ok_or_else(|| {
                    let ids: Vec<&str> = checks.iter().map(|check| check.id()).collect();
                    anyhow!(
                        "{line}: {assignment} has no check `{id}`; use one of {}",
                        ids.join(", ")
                    )
                })?;
            ensure!(
                (0.0..=MOST_POINTS).contains(weight),
                "{line}: `{id}` is {weight}; use a number from 0 to {MOST_POINTS}, also for a deduction"
            );
            ensure!(
                weights.insert(*check, (role, *weight)).is_none(),
                "{line}: `{id}` is given twice; keep one"
            );
        }
        ensure!(
            !weights.is_empty(),
            "1: the rubric names no check; add a [points] table, with lines such as `wins = 10`"
        );
        Ok(Self { title: file.title.unwrap_or_else(|| assignment.to_string()), weights })
    }

    /// A check that the rubric leaves out is still reported, and is worth nothing.
    pub fn mark(&self, verdict: Verdict) -> Mark {
        let (role, weight) =
            self.weights.get(&verdict.check).copied().unwrap_or((Role::Points, 0.0));
        let score = match (role, verdict.status) {
            (Role::Points | Role::ExtraCredit, Status::Pass) => weight,
            (Role::Deduction, Status::Fail) => 0.0 - weight,
            _ => 0.0,
        };
        let max_score = if role == Role::Points { weight } else { 0.0 };
        let undecided = if verdict.status == Status::Review { weight } else { 0.0 };
        let mark =
            Mark::new(verdict.check.id(), verdict.check.title(), verdict.status, &verdict.message);
        Mark { score, max_score, undecided, ..mark.with_evidence(&verdict.evidence) }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::Assignment::{Assignment9, Project3};

    #[rstest]
    #[case(Project3, 100.0)]
    #[case(Assignment9, 50.0)]
    fn the_built_in_rubrics_add_up(#[case] assignment: Assignment, #[case] total: f64) {
        let rubric = Rubric::built_in(assignment);
        let marks =
            Check::all(assignment).into_iter().map(|check| rubric.mark(Verdict::pass(check)));
        assert_eq!(marks.map(|mark| mark.max_score).sum::<f64>(), total);
        assert_eq!(rubric.weights.len(), Check::all(assignment).len());
    }

    #[rstest]
    #[case(Check::Wins, Status::Fail, [0.0, 8.0, 0.0])]
    #[case(Check::Wins, Status::Review, [0.0, 8.0, 8.0])]
    #[case(Check::NoGlobals, Status::Fail, [-10.0, 0.0, 0.0])]
    #[case(Check::NoGlobals, Status::Review, [0.0, 0.0, 10.0])]
    #[case(Check::OnePlayer, Status::Pass, [10.0, 0.0, 0.0])]
    #[case(Check::OnePlayer, Status::Skip, [0.0, 0.0, 0.0])]
    fn a_review_is_undecided_and_never_lost(
        #[case] check: Check,
        #[case] status: Status,
        #[case] expected: [f64; 3],
    ) {
        let mark = Rubric::built_in(Assignment9).mark(Verdict::new(check, status, ""));
        assert_eq!([mark.score, mark.max_score, mark.undecided], expected);
    }

    #[rstest]
    #[case("[points]\nwinz = 1", "2: Project 3 has no check `winz`")]
    #[case("[points]\n\ntally = 1", "3: Project 3 has no check `tally`")]
    #[case("[bonus]", "1: unknown field `bonus`")]
    #[case("[deductions]\nwins = -1", "2: `wins` is -1")]
    #[case("[points]\nwins = nan", "2: `wins` is NaN")]
    #[case("[points]\nwins = 1\n[deductions]\nWins = 1", "4: `Wins` is given twice")]
    #[case("", "1: the rubric names no check")]
    fn a_mistake_is_named_with_its_line(#[case] text: &str, #[case] expected: &str) {
        let error = Rubric::parse(Project3, text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
