//! What each check is worth. This is version 2 of the rubric format, which holds all of version 1.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Role, rounded};
use crate::decided::{ADJUST, Ruling, TOTAL};
use tictactoe_assignment::Assignment;
use tictactoe_assignment::Check;
use tictactoe_common::{files, text};

const MOST_POINTS: f64 = 1e6;

#[derive(Clone, Debug)]
pub struct Rubric {
    pub assignment: Assignment,
    pub title: String,
    /// The checks that are not turned off, and then the manual items.
    pub lines: Vec<Line>,
    /// As it was written.
    pub text: String,
}

/// A check or a manual item.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub id: String,
    /// None for a manual item.
    pub check: Option<Check>,
    pub role: Role,
    pub weight: f64,
}

type Table = BTreeMap<Spanned<String>, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    title: Option<String>,
    points: Table,
    deductions: Table,
    extra_credit: Table,
    manual: Table,
}

impl Rubric {
    pub fn built_in(assignment: Assignment) -> Self {
        let text = match assignment {
            Assignment::Project3 => include_str!("../../rubrics/project3.toml"),
            Assignment::Assignment9 => include_str!("../../rubrics/assignment9.toml"),
        };
        Self::parse(assignment, text).expect("the built-in rubrics are valid")
    }

    /// Errors start with their line.
    pub fn parse(assignment: Assignment, text: &str) -> Result<Self> {
        let file: File = toml::from_str(text).map_err(|error| {
            anyhow!("{}: {}", files::line_of(error.span(), text), error.message())
        })?;
        let tables = [
            (Role::Points, &file.points),
            (Role::Deduction, &file.deductions),
            (Role::ExtraCredit, &file.extra_credit),
            (Role::Manual, &file.manual),
        ];
        let mut entries: Vec<_> = tables
            .into_iter()
            .flat_map(|(role, table)| table.iter().map(move |(id, value)| (role, id, value)))
            .collect();
        entries.sort_by_key(|(_, id, _)| id.span().start);
        ensure!(
            !entries.is_empty(),
            "1: the rubric names no check; add a [points] table, with lines such as `wins = 10`"
        );

        // A check that the rubric leaves out is still reported, and is worth nothing.
        let left_out = |check: Check| Line {
            id: check.id().into(),
            check: Some(check),
            role: Role::Points,
            weight: 0.0,
        };
        let lines = Check::all(assignment).into_iter().map(left_out).collect();
        let title = file.title.clone().unwrap_or_else(|| assignment.to_string());
        let mut rubric = Self { assignment, title, lines, text: text.into() };
        let mut given = Vec::new();
        for (role, id, value) in entries {
            let at = |error| anyhow!("{}: {error}", files::line_of(Some(id.span()), text));
            let id = text::one_line(id.as_ref().trim());
            if given.contains(&id.to_lowercase()) {
                return Err(at(anyhow!("`{id}` is given twice; keep one")));
            }
            given.push(id.to_lowercase());
            rubric.set(role, id, value).map_err(at)?;
        }
        Ok(rubric)
    }

    fn set(&mut self, role: Role, id: String, value: &Value) -> Result<()> {
        let check = self.check_named(&id);
        if role == Role::Manual {
            let is_taken = check.is_some() || ["", ADJUST, TOTAL].contains(&&*id.to_lowercase());
            ensure!(!is_taken, "`{id}` cannot be the name of a manual item; choose another");
        } else if check.is_none() {
            let ids: Vec<&str> = Check::all(self.assignment).into_iter().map(Check::id).collect();
            bail!(
                "{} has no check `{id}`; use one of {}, or move it to [manual]",
                self.assignment,
                ids.join(", ")
            );
        }
        let place = self.lines.iter().position(|line| check.is_some() && line.check == check);
        match (weight(&id, value)?, place) {
            (Some(weight), Some(at)) => {
                (self.lines[at].role, self.lines[at].weight) = (role, weight)
            }
            (Some(weight), None) => self.lines.push(Line { id, check, role, weight }),
            (None, Some(at)) => drop(self.lines.remove(at)),
            (None, None) => {}
        }
        Ok(())
    }

    /// One of the assignment's checks, whether it is turned off or not.
    pub fn check_named(&self, id: &str) -> Option<Check> {
        Check::all(self.assignment).into_iter().find(|check| check.id().eq_ignore_ascii_case(id))
    }

    /// The id of what a decision is about, from any spelling of it.
    pub fn item_named(&self, name: &str) -> Option<String> {
        let checks = Check::all(self.assignment).into_iter().map(Check::id);
        let mut ids = self.lines.iter().map(|line| line.id.as_str()).chain([ADJUST, TOTAL]);
        let is_named = |id: &&str| id.to_lowercase() == name.to_lowercase();
        ids.find(is_named).or_else(|| checks.into_iter().find(is_named)).map(str::to_owned)
    }

    pub fn is_off(&self, id: &str) -> bool {
        self.check_named(id).is_some() && self.line(id).is_none()
    }

    fn line(&self, id: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.id == id)
    }

    /// The least and the most points that a decision may give.
    pub fn range(&self, id: &str) -> (f64, f64) {
        match self.line(id) {
            Some(line) => line.role.range(line.weight),
            None if id == ADJUST => (0.0 - self.most_points(), self.most_points()),
            None => (0.0, self.most_points()),
        }
    }

    /// An error says why a decision is impossible.
    pub fn accepts(&self, id: &str, ruling: Option<Ruling>) -> Result<()> {
        let (least, most) = self.range(id);
        let is_on_the_score = [ADJUST, TOTAL].contains(&id);
        ensure!(is_on_the_score || self.line(id).is_some(), "the rubric has no `{id}`");
        match ruling {
            Some(Ruling::Points(points)) if (least..0.0).contains(&-points) && points > most => {
                bail!("`{id}` is a deduction; write -{points} to take {points} off")
            }
            Some(Ruling::Points(points)) if !(least..=most).contains(&points) => {
                bail!("`{id}` cannot have {points} points; give from {least} to {most}")
            }
            Some(word @ (Ruling::Pass | Ruling::Fail)) if is_on_the_score => {
                bail!("`{id}` cannot be `{word}`; give a number of points")
            }
            _ => Ok(()),
        }
    }

    /// The score of perfect work, with all extra credit.
    fn most_points(&self) -> f64 {
        rounded(self.lines.iter().map(|line| line.role.range(line.weight).1).sum())
    }
}

/// None for a check that is turned off.
fn weight(id: &str, value: &Value) -> Result<Option<f64>> {
    let weight = match value {
        Value::Integer(whole) => *whole as f64,
        Value::Float(weight) => *weight,
        Value::String(word) if word.eq_ignore_ascii_case("off") => return Ok(None),
        _ => bail!("`{id}` is no number; give its points without quotes, or \"off\""),
    };
    ensure!(
        (0.0..=MOST_POINTS).contains(&weight),
        "`{id}` is {weight}; use a number from 0 to {MOST_POINTS}, also for a deduction"
    );
    Ok(Some(weight))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use tictactoe_assignment::Assignment::{Assignment9, Project3};

    #[rstest]
    #[case(Project3, 100.0, 100.0)]
    #[case(Assignment9, 50.0, 70.0)]
    fn the_built_in_rubrics_add_up(
        #[case] assignment: Assignment,
        #[case] points: f64,
        #[case] most: f64,
    ) {
        let rubric = Rubric::built_in(assignment);
        let own = rubric.lines.iter().filter(|line| line.role == Role::Points);
        assert_eq!((own.map(|line| line.weight).sum(), rubric.most_points()), (points, most));
        assert!(rubric.lines.iter().all(|line| line.check.is_some() && line.weight > 0.0));
    }

    #[test]
    fn manual_items_follow_the_checks_in_their_own_order() {
        let text = "[manual]\nz = 2\na = 1.5\n[points]\nruns = 'off'\nBoard = 3";
        let lines = Rubric::parse(Project3, text).unwrap().lines;
        let shown: Vec<_> = lines.iter().map(|it| format!("{} {}", it.id, it.weight)).collect();
        assert_eq!([&shown[..2], &shown[10..]], [["board 3", "wins 0"], ["z 2", "a 1.5"]]);
    }

    #[rstest]
    #[case("[points]\nwinz = 1", "2: Project 3 has no check `winz`")]
    #[case("[points]\n\ntally = 1", "3: Project 3 has no check `tally`")]
    #[case("[bonus]", "1: unknown field `bonus`")]
    #[case("[deductions]\nwins = -1", "2: `wins` is -1")]
    #[case("[points]\nwins = nan", "2: `wins` is NaN")]
    #[case("[points]\nwins = '5'", "2: `wins` is no number")]
    #[case("[points]\nwins = 1\n[deductions]\nWins = 1", "4: `Wins` is given twice")]
    #[case("[manual]\nwins = 1", "2: `wins` cannot be the name")]
    #[case("[manual]\nTotal = 1", "2: `Total` cannot be the name")]
    #[case("", "1: the rubric names no check")]
    fn a_mistake_is_named_with_its_line(#[case] text: &str, #[case] expected: &str) {
        let error = Rubric::parse(Project3, text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
