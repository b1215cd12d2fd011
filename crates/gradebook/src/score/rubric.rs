//! What each check is worth. This is version 3 of the rubric format. Each version only adds to
//! the one before, so older rubrics need no migration.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Role, rounded};
use crate::decided::{ADJUST, TOTAL};
use tictactoe_assignment::Assignment;
use tictactoe_assignment::Check;
use tictactoe_common::{files, text};

const MOST_POINTS: f64 = 1e6;
/// The limit in Assignment 9's handout.
const LONGEST_FUNCTION: usize = 15;
/// The keys that belong above the first table.
const SETTINGS: [&str; 3] = ["title", "course-points", "longest-function"];

/// The points for each check of an assignment, and the instructor's settings.
#[derive(Clone, Debug)]
pub struct Rubric {
    /// The assignment that it is for.
    pub assignment: Assignment,
    /// The assignment's name in the reports and in the course.
    pub title: String,
    /// What to do if the course has another maximum for the assignment.
    pub course_points: Option<CoursePoints>,
    /// The most lines that a function may have to pass `short-functions`.
    pub longest_function: usize,
    /// The checks that are not turned off, and then the manual items.
    pub lines: Vec<Line>,
    /// As it was written.
    pub text: String,
}

/// How a score becomes a grade in a course whose maximum differs from the rubric's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CoursePoints {
    /// 46 of 50 becomes 92 of 100.
    Scale,
    /// 46 of 50 becomes 46 of 100.
    Keep,
}

/// A check or a manual item.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Its name in the rubric.
    pub id: String,
    /// None for a manual item.
    pub check: Option<Check>,
    /// The table that it is in.
    pub role: Role,
    /// The points that it earns, or deducts.
    pub weight: f64,
}

type Table = BTreeMap<Spanned<String>, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    title: Option<String>,
    course_points: Option<CoursePoints>,
    longest_function: Option<Spanned<i64>>,
    points: Table,
    deductions: Table,
    extra_credit: Table,
    manual: Table,
}

impl Rubric {
    /// The rubric that counts when the instructor gives none.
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
        let has_settings =
            file.title.is_some() || file.course_points.is_some() || file.longest_function.is_some();
        ensure!(
            has_settings || !entries.is_empty(),
            "1: the rubric names no check; add a [points] table, with lines such as `wins = 10`"
        );

        // A check that the rubric leaves out is still reported, and is worth nothing.
        let left_out = |check: Check| Line {
            id: check.id().into(),
            check: Some(check),
            role: Role::Points,
            weight: 0.0,
        };
        let lines = if entries.is_empty() {
            Self::built_in(assignment).lines
        } else {
            Check::all(assignment).into_iter().map(left_out).collect()
        };
        let mut rubric = Self {
            assignment,
            title: file.title.clone().unwrap_or_else(|| assignment.to_string()),
            course_points: file.course_points,
            longest_function: longest_function(file.longest_function.as_ref(), text)?,
            lines,
            text: text.into(),
        };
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
        let is_a_manual_item = role == Role::Manual && !value.is_str();
        ensure!(
            is_a_manual_item || !SETTINGS.contains(&id.as_str()) || value.as_str() == Some("off"),
            "`{id}` is a setting; move this line to the top, above the first table"
        );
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

    /// The score of perfect work, without extra credit.
    pub fn maximum(&self) -> f64 {
        let counts = |line: &&Line| matches!(line.role, Role::Points | Role::Manual);
        rounded(self.lines.iter().filter(counts).map(|line| line.weight).sum())
    }

    /// The score of perfect work, with all extra credit.
    pub(crate) fn most_points(&self) -> f64 {
        rounded(self.lines.iter().map(|line| line.role.range(line.weight).1).sum())
    }
}

fn longest_function(setting: Option<&Spanned<i64>>, text: &str) -> Result<usize> {
    let Some(setting) = setting else { return Ok(LONGEST_FUNCTION) };
    let (lines, line) = (*setting.get_ref(), files::line_of(Some(setting.span()), text));
    ensure!(
        (1..=1000).contains(&lines),
        "{line}: `longest-function` is {lines}; give a number of lines from 1 to 1000"
    );
    Ok(usize::try_from(lines)?)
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
    fn settings_alone_keep_the_built_in_points() {
        let built_in = Rubric::built_in(Assignment9);
        assert_eq!((built_in.course_points, built_in.longest_function), (None, 15));
        let text = "course-points = 'scale'\nlongest-function = 20";
        let rubric = Rubric::parse(Assignment9, text).unwrap();
        assert_eq!(
            (rubric.course_points, rubric.longest_function),
            (Some(CoursePoints::Scale), 20)
        );
        assert_eq!((rubric.lines, rubric.title), (built_in.lines, built_in.title));
    }

    #[test]
    fn manual_items_follow_the_checks_in_their_own_order() {
        let text = "[manual]\nz = 2\na = 1.5\n[points]\nruns = 'off'\nBoard = 3";
        let lines = Rubric::parse(Project3, text).unwrap().lines;
        let shown: Vec<_> =
            lines.iter().map(|line| format!("{} {}", line.id, line.weight)).collect();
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
    #[case("[points]\nwins = 1\ncourse-points = 'scale'", "3: `course-points` is a setting; move")]
    #[case("[manual]\ncourse-points = 'keep'", "2: `course-points` is a setting; move")]
    #[case("course-points = 'double'", "1: unknown variant `double`, expected `scale` or `keep`")]
    #[case("\nlongest-function = 0", "2: `longest-function` is 0")]
    #[case("", "1: the rubric names no check")]
    fn a_mistake_is_named_with_its_line(#[case] text: &str, #[case] expected: &str) {
        let error = Rubric::parse(Project3, text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
