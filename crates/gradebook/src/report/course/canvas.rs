//! Canvas's gradebook export, and the file that it imports.

use anyhow::{Result, ensure};

use super::{Person, Roster};
use crate::report::{Report, StudentResult};
use crate::sheet::{Row, Sheet, as_text};
use crate::work::System;

/// What Canvas calls the student that it adds for an instructor to try things as.
const TEST_STUDENT: [&str; 2] = ["Student, Test", "Test Student"];
const ALIASES: [&str; 3] = ["ID", "SIS User ID", "SIS Login ID"];

/// None if the sheet is no gradebook export. Errors start with their line.
pub(super) fn people(sheet: &Sheet) -> Result<Option<Vec<Person>>> {
    let columns =
        |names: &[&str]| names.iter().filter_map(|it| sheet.column(it)).collect::<Vec<_>>();
    let (names, aliases) = (columns(&["Student", "LastName", "FirstName"]), columns(&ALIASES));
    let Some(id) = sheet.column("ID").filter(|_| !names.is_empty()) else { return Ok(None) };
    let mut people = Vec::new();
    // Rows such as "Points Possible" have no id.
    for (at, row) in sheet.rows.iter().enumerate().filter(|(_, row)| !row.cell(id).is_empty()) {
        let cells = |columns: &[usize]| {
            columns.iter().map(|&it| row.cell(it).to_owned()).collect::<Vec<_>>()
        };
        ensure!(
            row.cell(id).parse::<u64>().is_ok(),
            "{}: the ID in this row is no whole number; export the gradebook again",
            row.line
        );
        let (id, name) = (row.cell(id).into(), cells(&names).join(", "));
        if !TEST_STUDENT.contains(&name.as_str()) {
            people.push(Person { row: at, id, name, aliases: cells(&aliases), group: None });
        }
    }
    Ok(Some(people).filter(|people| !people.is_empty()))
}

/// The heading of the assignment's column, such as `Assignment 9 (1234)`.
fn column<'a>(sheet: &'a Sheet, title: &str) -> Option<&'a str> {
    let mut named = sheet.heading.cells.iter().map(|cell| cell.trim()).filter(|cell| {
        cell.rsplit_once(" (").is_some_and(|(name, _)| name.to_lowercase() == title.to_lowercase())
    });
    named.next().filter(|_| named.next().is_none())
}

pub(super) fn warning(sheet: &Sheet, title: &str) -> Option<String> {
    column(sheet, title).is_none().then(|| {
        format!(
            "the roster has no single assignment called \"{title}\", so Canvas will ask where the \
             grades go; set the rubric's title to the assignment's name"
        )
    })
}

/// None if no student has a Canvas id. A blank cell would erase the grade that Canvas holds, so
/// only a final grade gets a row.
pub(in crate::report) fn import(
    report: &Report,
    roster: Option<&Roster>,
) -> Result<Option<Vec<u8>>> {
    let roster = roster.filter(|roster| roster.system() == System::Canvas);
    let has_an_id = |graded: &StudentResult| graded.system == Some(System::Canvas);
    if roster.is_none() && !report.submissions.iter().any(has_an_id) {
        return Ok(None);
    }
    let pairs = roster.map(|roster| roster.pairs(report)).unwrap_or_default();
    let section = |person: &Person| {
        let sheet = &roster?.sheet;
        Some(sheet.rows[person.row].cell(sheet.column("Section")?))
    };
    let row = |graded: &StudentResult| {
        let who = match pairs.iter().find(|(_, own)| own.key == graded.key) {
            Some((person, _)) => [&person.name, &person.id, section(person).unwrap_or_default()],
            None => [&graded.name, graded.id.as_deref().filter(|_| has_an_id(graded))?, ""],
        };
        Some(Row::of(who.map(as_text).into_iter().chain([graded.score.to_string()])))
    };
    let title = roster.and_then(|it| column(&it.sheet, &report.title)).unwrap_or(&report.title);
    let heading = Row::of(["Student", "ID", "Section", title].map(as_text));
    let rows = report.submissions.iter().filter(|graded| graded.is_final).filter_map(row);
    Sheet::new(heading, rows.collect()).to_bytes().map(Some)
}
