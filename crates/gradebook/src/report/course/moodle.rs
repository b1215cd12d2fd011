//! Moodle's grading worksheet, and its zip of feedback files.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use askama::filters::{Html, escape};
use encoding_rs::UTF_8;

use super::{Pair, Person};
use crate::decided::number;
use crate::sheet::{Row, Sheet, as_text};
use tictactoe_common::text;

/// Moodle translates the headings, so where the English ones are missing, shapes tell.
#[derive(Debug)]
pub(super) struct Columns {
    grade: usize,
    maximum: usize,
    can_be_changed: Option<usize>,
    feedback: Option<usize>,
}

const GROUP: [&str; 6] = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"];
const NO: [&str; 5] = ["no", "nein", "non", "não", "nee"];

/// None if the sheet is no worksheet. Errors start with their line.
pub(super) fn people(sheet: &Sheet) -> Result<Option<(Vec<Person>, Columns)>> {
    let identifier = sheet.column("Identifier").unwrap_or(0);
    let rows = || sheet.rows.iter().enumerate().filter(|(_, row)| !row.is_blank());
    let Some(columns) = Columns::of(sheet) else { return Ok(None) };
    if !rows().any(|(_, row)| participant(row.cell(identifier)).is_some()) {
        return Ok(None);
    }
    // With hidden identities, the status follows the identifier at once.
    let next =
        if sheet.column("Status") == Some(identifier + 1) { identifier } else { identifier + 1 };
    let name = sheet.column("Full name").unwrap_or(next);
    let group = GROUP.into_iter().find_map(|heading| sheet.column(heading));
    let person = |(at, row): (usize, &Row)| {
        let id = participant(row.cell(identifier)).with_context(|| {
            format!("{}: this row has no identifier such as `Participant 201`; download the worksheet again", row.line)
        })?;
        Ok(Person {
            row: at,
            id: id.into(),
            name: row.cell(name).into(),
            aliases: (name + 1..columns.grade).map(|column| row.cell(column).into()).collect(),
            group: group.map(|column| row.cell(column).into()),
        })
    };
    Ok(Some((rows().map(person).collect::<Result<_>>()?, columns)))
}

/// The number of `Participant 201`.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|number| !word.is_empty() && !number.is_empty())
}

impl Columns {
    fn of(sheet: &Sheet) -> Option<Self> {
        let all = |column: usize, fits: &dyn Fn(&str) -> bool| {
            sheet.rows.iter().all(|row| row.is_blank() || fits(row.cell(column)))
        };
        let width = sheet.heading.cells.len();
        let first = |column| sheet.rows.first().map_or("", |row| row.cell(column));
        let is_a_maximum = |&column: &usize| {
            all(column, &|cell| cell == first(column) && number(cell).is_some_and(|it| it > 0.0))
                && all(column - 1, &|cell| cell.is_empty() || number(cell).is_some())
        };
        let maximum = sheet.column("Maximum Grade").or_else(|| (2..width).rfind(is_a_maximum))?;
        let grade = sheet.column("Grade").or(maximum.checked_sub(1))?;
        // The comments come last, after "Last modified (grade)".
        let has_brackets = |column| sheet.heading.cell(column).contains(['(', '（']);
        let follows_the_date =
            width > maximum + 2 && has_brackets(width - 2) && !has_brackets(width - 1);
        Some(Self {
            grade,
            maximum,
            can_be_changed: (maximum + 1..width).take(2).find(|&column| {
                sheet.rows.iter().any(|row| NO.contains(&&*row.cell(column).to_lowercase()))
            }),
            feedback: sheet.column("Feedback comments").or(follows_the_date.then(|| width - 1)),
        })
    }
}

pub(super) fn warnings(sheet: &Sheet, columns: &Columns, pairs: &[Pair]) -> Vec<String> {
    let maximum = |person: &Person| number(sheet.rows[person.row].cell(columns.maximum));
    let other_scale = pairs.iter().find_map(|(person, graded)| {
        let (theirs, ours) = (maximum(person)?, graded.max_score);
        (theirs != ours).then(|| {
            format!("the rubric is out of {ours} and Moodle's assignment out of {theirs}; grades are not scaled")
        })
    });
    let skipped =
        pairs.iter().filter(|(_, graded)| graded.is_final).filter_map(|(person, graded)| {
            let row = &sheet.rows[person.row];
            let is_locked = |column| NO.contains(&&*row.cell(column).to_lowercase());
            let reason = match maximum(person) {
                Some(most) if graded.score > most => format!(
                    "it is above the maximum of {most}; raise that, or decide a `total` of {most}"
                ),
                _ if columns.can_be_changed.is_some_and(is_locked) => "it is locked there".into(),
                _ => return None,
            };
            let name = text::one_line(&person.name);
            Some(format!("Moodle will skip the grade of {name}, {}: {reason}", graded.score))
        });
    other_scale.into_iter().chain(skipped).collect()
}

/// Their sheet, with the final grades filled in. Feedback that is already in it stays.
pub(super) fn worksheet(sheet: &Sheet, columns: &Columns, pairs: &[Pair]) -> Result<Vec<u8>> {
    let mut sheet = Sheet { delimiter: b',', encoding: UTF_8, ..sheet.clone() };
    for row in &mut sheet.rows {
        // Students write some of these cells. A lone dash is Moodle's empty date.
        let theirs = row.cells.iter_mut().enumerate().filter(|(column, cell)| {
            *cell != "-" && *column != columns.grade && Some(*column) != columns.feedback
        });
        theirs.for_each(|(_, cell)| *cell = as_text(cell));
    }
    for (person, graded) in pairs.iter().filter(|(_, graded)| graded.is_final) {
        let row = &mut sheet.rows[person.row];
        let separator = if row.cell(columns.maximum).contains(',') { "," } else { "." };
        row.set(columns.grade, graded.score.to_string().replace('.', separator));
        if let Some(column) = columns.feedback {
            for note in graded.notes() {
                let note = paragraph(&note)?;
                if !row.cell(column).contains(&note) {
                    row.set(column, format!("{}{note}", row.cell(column)));
                }
            }
        }
    }
    sheet.to_bytes()
}

/// Moodle shows comments as HTML. No piece after a semicolon may look like a formula either.
fn paragraph(text: &str) -> Result<String> {
    let html = format!("<p>{}</p>", escape(text, Html)?).replace('\n', "<br>");
    Ok(as_text(&html).replace(";'", ";<wbr>"))
}

/// Each student's page, under the name that Moodle looks for. It splits that at underscores.
pub(super) fn feedback(pairs: &[Pair], pages: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (person, graded) in pairs {
        let (_, page) = pages.iter().find(|it| it.0 == graded.page).context("a page is missing")?;
        let name = person.name.replace(|c: char| c.is_control() || "_/\\:".contains(c), " ");
        let name = name.trim_start_matches(['.', ' ']);
        let path = format!("{name}_{}_assignsubmission_file/feedback.html", person.id);
        writer.start_file(path, zip::write::SimpleFileOptions::default())?;
        writer.write_all(page)?;
    }
    Ok(writer.finish()?.into_inner())
}
