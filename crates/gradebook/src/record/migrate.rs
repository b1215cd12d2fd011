//! Opening what earlier releases stored. Every migration is in this module.
//!
//! | Release | What it stored | Read by |
//! |---|---|---|
//! | a54a779 | `results.json` alone | [`results`] |
//! | 35a1c90 | Record 1 and version 1 of `decisions.csv` | [`record_1`] |
//!
//! The files that are replaced are copied to `record/format-1` first, and are read from there. So a
//! migration that is killed starts over.

mod record_1;
mod results;
mod text;

use std::fs;

use anyhow::Result;
use tictactoe_common::files;
use tictactoe_intake::{Contents, Submission};

use super::book::Book;
use super::changes::Published;
use super::folder::{CLASS, DECISIONS, Folder, Locked, RESULTS, STUDENTS};
use super::state::{ClassFile, FORMAT, State};
use super::student::Student;
use super::work::Version;
use crate::course::Given;
use results::Results;

const ORIGINALS: &str = "record/format-1";

/// Whether the folder has the `results.json` of some grader.
pub(super) fn holds_a_report(folder: &Folder) -> bool {
    Results::read(folder).is_some()
}

/// Whether [`load`] would find students in a folder that is no record yet.
pub(super) fn holds_students(folder: &Folder) -> bool {
    Results::read(folder).and_then(|results| results.to_state(folder)).is_some()
}

/// Reads the store, and first brings it to the current format. None if nothing is stored.
pub(super) fn load(locked: &Locked, marker: &str) -> Result<Option<State>> {
    let class = ClassFile::load(locked)?;
    if class.as_ref().is_some_and(|class| class.format == FORMAT) {
        return class.map(|class| State::of_class(class)?.load_the_rest(locked)).transpose();
    }
    // A report has the rubric too, so it also stands in for a class file that is damaged.
    let results = Results::read(locked.folder);
    let reported = results.as_ref().and_then(|results| results.to_state(locked.folder));
    let mut state = match (class, reported) {
        (Some(class), _) => State::of_class(class)?,
        (None, Some(reported)) => reported,
        (None, None) => return Ok(None),
    };
    keep_the_originals(locked)?;
    state.load_roster(locked);
    state.history = super::history::History::load(locked)?;
    for name in locked.list(STUDENTS)? {
        let original = format!("{ORIGINALS}/students/{}", files::name(name.as_ref()));
        let student = match record_1::student(locked, &original) {
            Some(student) => Some(student),
            None => locked.load::<Student>(&name)?,
        };
        if let Some(student) = student.filter(|student| name == Student::file_of(&student.slug)) {
            state.students.insert(student.slug.clone(), student);
        }
    }
    let mut book = Book::of(state)?;
    record_1::add_the_decisions(locked, &mut book, marker)?;
    book.call_the_roll()?;
    if Published::load(locked)?.grades.is_empty() {
        published_before(&book, results.as_ref())?.save(locked)?;
    }
    book.state.save(locked)?;
    Ok(Some(book.state))
}

fn keep_the_originals(locked: &Locked) -> Result<()> {
    let mut names = locked.list(STUDENTS)?;
    names.extend([CLASS, DECISIONS, RESULTS].map(String::from));
    for name in names {
        let copy = format!("{ORIGINALS}/{}", name.strip_prefix("record/").unwrap_or(&name));
        if let Ok(bytes) = fs::read(locked.folder.join(&name))
            && !locked.folder.join(&copy).exists()
        {
            locked.put_durably(&copy, &bytes)?;
        }
    }
    Ok(())
}

/// The grades that the earlier release gave, so that any that change are listed, and an import
/// file may replace them.
fn published_before(book: &Book, results: Option<&Results>) -> Result<Published> {
    let (report, mut given) = (book.report(), Given::default());
    let mut grades = book.grades(&report)?;
    for result in &report.submissions {
        let (Some(score), Some(grade)) =
            (results.and_then(|results| results.score_of(result)), grades.get_mut(&result.key))
        else {
            continue;
        };
        if grade.score != score && result.decisions().next().is_some() {
            grade.decisions.clear();
        }
        grade.score = score;
        if let Some(score) = score {
            let people = &book.roll.members[&result.key].people;
            let ids = if people.is_empty() { result.id.as_slice() } else { people };
            ids.iter().for_each(|id| given.add_grade(id, score));
        }
    }
    Ok(Published { grades, given, ..Published::default() })
}

/// Record 1 knew work only by one digest of the whole submission. If that is this submission's, the
/// version gets its files. Says whether it is one of the student's earlier versions.
pub(super) fn recognise(
    student: &mut Student,
    submission: &Submission,
    contents: &Contents,
) -> Result<bool> {
    if !student.work.versions.iter().any(|version| version.is_from_record_1) {
        return Ok(false);
    }
    let name = format!("v{}", &submission.digest_in_record_1()?[..8]);
    let is_current = student.work.version() == Some(name.clone());
    let Some(version) = student
        .work
        .versions
        .iter_mut()
        .rfind(|version| version.name == name && version.is_from_record_1)
    else {
        return Ok(false);
    };
    let was_played = student
        .played
        .as_ref()
        .is_some_and(|played| played.program.as_ref() == Some(version.played()));
    *version = Version::of(name, contents.clone());
    if let Some(played) = student.played.as_mut()
        && is_current
        && was_played
    {
        played.program = Some(version.played().clone());
    }
    Ok(!is_current)
}
