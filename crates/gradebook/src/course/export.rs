//! Choosing the course system that the files are for.

use anyhow::Result;

use super::model::System;
use super::model::{Export, Given, Grade};
use super::roster::Roster;
use super::{canvas, moodle};
use crate::score::rubric::Rubric;

/// Makes the import files for the roster's system, or else for the one that the work came from.
/// `given` is the [`Export::given`] of the last export.
pub fn export(
    rubric: &Rubric,
    roster: Option<&Roster>,
    grades: &[Grade],
    given: &Given,
) -> Result<Export> {
    let mut export = Export { given: given.clone(), ..Export::default() };
    let comes_from = |system| grades.iter().any(|grade| grade.who.system == Some(system));
    match roster {
        Some(roster) => match &roster.moodle {
            Some(columns) => moodle::fill(&mut export, rubric, roster, columns, grades)?,
            None => canvas::fill(&mut export, rubric, Some(roster), grades)?,
        },
        None if comes_from(System::Canvas) => canvas::fill(&mut export, rubric, None, grades)?,
        None if comes_from(System::Moodle) => moodle::ask_for_the_worksheet(&mut export),
        None => {}
    }
    export.can_overwrite.sort_unstable();
    export.can_overwrite.dedup();
    Ok(export)
}
