//! The record as a report.

use std::path::Path;

use anyhow::Result;

use super::decisions::Decisions;
use super::state::{State, Student};
use tictactoe_common::{files, text};
use tictactoe_gradebook::report::{Report, StudentResult};

pub(super) fn report(state: &State, decisions: &Decisions) -> Result<Report> {
    let works = state.works().into_iter();
    let graded = works.map(|work| StudentResult::of(work, &state.rubric, decisions.on(work)));
    let alone = state.students.iter().filter_map(|student| student.graded_alone.as_ref());
    let alone: Vec<String> = alone.map(|path| files::name(Path::new(path))).collect();
    let strays = state.strays.iter().filter(|stray| !alone.contains(&stray.name)).cloned();
    let mut report = Report::new(&state.rubric, graded.collect()).with_strays(strays.collect());
    report.download = state.download.as_ref().map(|download| download.in_words.clone());
    report.warnings = warnings(state).into_iter().chain(decisions.on_checks_turned_off()).collect();
    if let Some(roster) = state.roster()? {
        roster.compare(&mut report);
    }
    Ok(report)
}

/// Where a result is not simply that of the last download.
fn warnings(state: &State) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut absent = Vec::new();
    for Student { work, enrolled, graded_alone } in &state.students {
        let name = &work.name;
        if let (Some(reason), Some(_)) = (&work.unfinished, &work.finding) {
            warnings.push(format!("{name} has the result of an earlier run: {reason}"));
        }
        match graded_alone {
            Some(path) if enrolled.is_some() => warnings.push(format!(
                "{name} has the result of {path}, until the class holds newer work of theirs"
            )),
            None if state.download.as_ref().is_some_and(|it| !it.students.contains(&work.slug)) => {
                absent.push(name.as_str());
            }
            _ => {}
        }
    }
    warnings.extend((!absent.is_empty()).then(|| {
        format!(
            "kept from an earlier run, though not in the last class that was read: {}; to take a \
             student out, delete their file in record/students",
            absent.join(", ")
        )
    }));
    warnings.iter().map(|warning| text::one_line(warning)).collect()
}
