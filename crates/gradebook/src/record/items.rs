//! What can be decided under a rubric, and which decisions each item takes.
//!
//! The marking page and `decisions.csv` are both checked here, so neither can save what the other
//! would refuse.

use anyhow::{Context, Result, bail, ensure};
use tictactoe_assignment::Check;
use tictactoe_common::text;

use super::work::Judged;
use crate::score::rounded;
use crate::{ADJUST, OVERWRITE_GRADE, Role, Rubric, Ruling, TOTAL, WHOLE_PROGRAM, WHOSE_WORK};

/// Answers a question that is asked again by leaving the matter to the grader.
pub(super) const NO_DECISION: &str = "none";
const OVERALL: [&str; 5] = [WHOSE_WORK, WHOLE_PROGRAM, ADJUST, TOTAL, OVERWRITE_GRADE];
const LONGEST_COMMENT: usize = 20_000;

/// The kind of thing that an item is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Check(Role, f64),
    Manual(f64),
    WholeProgram,
    Adjust,
    Total,
    WhoseWork,
    OverwriteGrade,
}

impl Item {
    /// None if the rubric lacks it, or turns it off.
    pub fn of(rubric: &Rubric, id: &str) -> Option<Self> {
        if let Some(line) = rubric.lines.iter().find(|line| line.id == id) {
            let is_manual = line.role == Role::Manual;
            return Some(if is_manual {
                Self::Manual(line.weight)
            } else {
                Self::Check(line.role, line.weight)
            });
        }
        match id {
            WHOLE_PROGRAM => Some(Self::WholeProgram),
            ADJUST => Some(Self::Adjust),
            TOTAL => Some(Self::Total),
            WHOSE_WORK => Some(Self::WhoseWork),
            OVERWRITE_GRADE => Some(Self::OverwriteGrade),
            _ => None,
        }
    }

    /// None for an item that is about the student, and not about files.
    pub fn judges(self) -> Option<Judged> {
        match self {
            Self::Check(..) | Self::WholeProgram => Some(Judged::Program),
            Self::Manual(_) => Some(Judged::Documents),
            Self::Adjust => Some(Judged::WhatWasThere),
            Self::Total => Some(Judged::Everything),
            Self::WhoseWork | Self::OverwriteGrade => None,
        }
    }

    /// The least and the most points that it takes, if it takes points.
    pub fn range(self, rubric: &Rubric) -> Option<(f64, f64)> {
        let most = rubric.most_points();
        let manual =
            rubric.lines.iter().filter(|line| line.role == Role::Manual).map(|line| line.weight);
        match self {
            Self::Check(role, weight) => Some(role.range(weight)),
            Self::Manual(weight) => Some((0.0, weight)),
            Self::WholeProgram => Some((0.0, rounded(most - manual.sum::<f64>()))),
            Self::Adjust => Some((0.0 - most, most)),
            Self::Total => Some((0.0, most)),
            Self::WhoseWork | Self::OverwriteGrade => None,
        }
    }

    /// An error says why the item cannot have this decision.
    pub fn accepts(self, rubric: &Rubric, id: &str, ruling: Ruling) -> Result<()> {
        match (ruling, self.range(rubric)) {
            (Ruling::Pass, None) => Ok(()),
            (_, None) => bail!("`{id}` cannot be `{ruling}`; write pass, or leave it empty"),
            (Ruling::Points(points), Some((least, most))) => {
                ensure!(
                    points <= most || !(least..0.0).contains(&-points),
                    "`{id}` is a deduction; write -{points} to take {points} off"
                );
                ensure!(
                    (least..=most).contains(&points),
                    "`{id}` cannot have {points} points; give from {least} to {most}"
                );
                Ok(())
            }
            _ if matches!(self, Self::Adjust | Self::Total) => {
                bail!("`{id}` cannot be `{ruling}`; give a number of points")
            }
            _ => Ok(()),
        }
    }
}

/// Every item, in the order of a student's rows.
pub(super) fn all(rubric: &Rubric) -> Vec<&str> {
    let mut ids = OVERALL[..2].to_vec();
    ids.extend(rubric.lines.iter().map(|line| line.id.as_str()).filter(|id| !OVERALL.contains(id)));
    ids.extend(&OVERALL[2..]);
    ids
}

/// The id of an item, from any spelling of it. A check that is turned off has one too.
pub(super) fn named(rubric: &Rubric, name: &str) -> Result<String> {
    let checks = Check::all(rubric.assignment).into_iter().map(Check::id);
    let mut ids = all(rubric);
    for check in checks {
        ids.push(check);
    }
    let found = ids.into_iter().find(|id| id.to_lowercase() == name.to_lowercase());
    found.map(str::to_owned).with_context(|| {
        format!(
            "`{}` is no check; use one of {}, or give the --rubric that has it under [manual]",
            quoted(name),
            all(rubric).join(", ")
        )
    })
}

pub(super) fn ruling(text: &str) -> Result<Ruling> {
    Ruling::parse(text).with_context(|| {
        format!("`{}` is no decision; write pass, fail or a number of points", quoted(text))
    })
}

/// A comment as it is stored: trimmed, and with its lines ended in `\n`.
pub(super) fn tidy(comment: &str) -> String {
    comment.trim().replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn check_length(comment: &str) -> Result<()> {
    ensure!(comment.len() <= LONGEST_COMMENT, "the comment is over 20,000 bytes; shorten it");
    Ok(())
}

/// A person's text, short and safe enough for a message.
pub(super) fn quoted(text: &str) -> String {
    text::one_line(&text::clip(text, 60))
}
