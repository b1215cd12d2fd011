//! The files for Moodle: its grading worksheet, filled in, and a zip of feedback files.

use std::cmp::Reverse;

use anyhow::Result;
use askama::filters::{Html, escape};

use super::archive::zip;
use super::messages::{ALLOW_UPDATES, Note, Withheld};
use super::model::System;
use super::model::{CourseFile, Export, FEEDBACK, Given, Grade, Person, Purpose};
use super::plan::{self, Claim, Column, Delivery, Existing, Plan};
use super::roster::{MoodleColumns, Roster};
use crate::decided::number;
use crate::score::rounded;
use crate::score::rubric::Rubric;
use crate::sheet::{Row, Sheet, as_text};

const GRADES: &str = "moodle.csv";

pub(super) fn ask_for_the_worksheet(export: &mut Export) {
    export.withhold_both(GRADES, Withheld::NoWorksheet);
}

pub(super) fn fill(
    export: &mut Export,
    rubric: &Rubric,
    roster: &Roster,
    columns: &MoodleColumns,
    grades: &[Grade],
) -> Result<()> {
    let mut plan = Plan::new(roster, grades);
    if plan.strangers.len() == grades.len() {
        export.withhold_both(GRADES, Withheld::NobodyInTheRoster);
        return Ok(());
    }
    let is_missing = |person: &&Person| !plan.present.contains(person.id.as_str());
    export.missing = roster.people().iter().filter(is_missing).cloned().collect();
    let has_groups = plan.claims.iter().any(|claim| claim.group_size.is_some());
    let maximum = roster.moodle_maximum;
    let worksheet = Worksheet { roster, columns, maximum, has_groups };

    match plan::factor(rubric, maximum) {
        _ if maximum.is_none() => {
            let is_final = |claim: &&Claim| claim.grade.score.is_some();
            let claims: Vec<&Claim> = plan.claims.iter().filter(is_final).collect();
            export.files = vec![
                CourseFile::withheld(GRADES, Purpose::Grades, Withheld::GradedOnAScale),
                worksheet.feedback_file(&claims, grades, &mut plan.notes)?,
            ];
        }
        Ok(factor) => {
            let deliveries = plan.deliver(&worksheet, factor, &export.given);
            let claims: Vec<&Claim> = deliveries.iter().map(|delivery| &delivery.claim).collect();
            if deliveries.is_empty() {
                export.withhold_both(GRADES, plan::why_empty(grades));
            } else {
                note_special_grades(&deliveries, &worksheet, &export.given, &mut plan.notes);
                export.files = vec![
                    worksheet.grades_file(&deliveries, rubric, &mut export.given)?,
                    worksheet.feedback_file(&claims, grades, &mut plan.notes)?,
                ];
            }
        }
        Err(why) => export.withhold_both(GRADES, why),
    }
    export.notes = plan.notes;
    export.can_overwrite = plan.can_overwrite;
    Ok(())
}

fn note_special_grades(
    deliveries: &[Delivery],
    worksheet: &Worksheet,
    given: &Given,
    notes: &mut Vec<Note>,
) {
    let (mut capped, mut corrected) = (Vec::new(), Vec::new());
    for &Delivery { claim: Claim { person, .. }, points, imported } in deliveries {
        if imported < points {
            capped.push((person.name.clone(), points));
        }
        let has_arrived = worksheet.existing(person) == Existing::Points(imported);
        if !has_arrived && given.has_another_grade(&person.id, imported) {
            corrected.push(person.name.clone());
        }
    }
    if let Some(maximum) = worksheet.maximum
        && !capped.is_empty()
    {
        notes.push(Note::Capped { maximum, students: capped });
    }
    if !corrected.is_empty() {
        notes.push(Note::Corrected { students: corrected });
    }
}

struct Worksheet<'a> {
    roster: &'a Roster,
    columns: &'a MoodleColumns,
    /// None for an assignment that is graded on a scale.
    maximum: Option<f64>,
    /// Whether any submission is a group's.
    has_groups: bool,
}

impl Column for Worksheet<'_> {
    fn existing(&self, person: &Person) -> Existing {
        match self.roster.row(person).cell(self.columns.grade) {
            "" | "-" => Existing::Nothing,
            cell => number(cell).map_or_else(|| Existing::Text(cell.into()), Existing::Points),
        }
    }

    /// Moodle skips a grade above the maximum.
    fn cap(&self) -> Option<f64> {
        self.maximum
    }

    fn is_locked(&self, person: &Person) -> bool {
        self.columns.is_locked(self.roster.row(person))
    }
}

impl Worksheet<'_> {
    /// Only the rows with a grade are written. An upload that may change newer records would put
    /// the worksheet's old grade and comment back for any other row.
    fn grades_file(
        &self,
        deliveries: &[Delivery],
        rubric: &Rubric,
        given: &mut Given,
    ) -> Result<CourseFile> {
        let mut in_order: Vec<&Delivery> = deliveries.iter().collect();
        in_order.sort_by_key(|delivery| delivery.claim.person.row);
        let mut rows = Vec::new();
        for delivery in in_order {
            let person = delivery.claim.person;
            let mut row = self.guarded_row(person);
            // Moodle reads a decimal point in every language, and a comma only in some.
            row.set(self.columns.grade, delivery.imported.to_string());
            given.add_grade(&person.id, delivery.imported);
            if let Some(column) = self.columns.feedback {
                let comments = self.comments(delivery, rubric);
                given.add_comments(&person.id, &comments);
                let existing = self.roster.row(person).cell(column);
                let mut html =
                    without_formulas(&without_comments(existing, given.comments(&person.id))?);
                for comment in &comments {
                    html += &paragraph(comment)?;
                }
                row.set(column, html);
            }
            rows.push(row);
        }
        let heading =
            Row::of(self.roster.sheet.heading.cells.iter().map(|cell| as_text(cell.trim())));
        Ok(CourseFile {
            name: GRADES,
            purpose: Purpose::Grades,
            students: rows.len(),
            contents: Ok(Sheet::new(heading, rows).to_bytes()?),
            steps: vec![
                format!(
                    "In Moodle, open the assignment's submissions, choose the action Upload \
                     grading worksheet, and upload {GRADES}."
                ),
                format!(
                    "If Moodle has grades or feedback for this assignment already, tick \
                     \"{ALLOW_UPDATES}\", or it skips those students. If one of them was graded \
                     by hand since the worksheet was downloaded, give a new one as --roster first."
                ),
                "Check the changes that Moodle lists, and confirm them.".to_owned(),
            ],
        })
    }

    /// Students write some of the cells, so none may be a formula. A dash is Moodle's empty date.
    fn guarded_row(&self, person: &Person) -> Row {
        let row = self.roster.row(person);
        let guarded = |column| match row.cell(column) {
            "-" => "-".to_owned(),
            cell => as_text(cell),
        };
        Row::of((0..self.roster.sheet.heading.cells.len()).map(guarded))
    }

    /// The instructor's comments, and how the grade follows from the score on the student's page.
    fn comments(&self, delivery: &Delivery, rubric: &Rubric) -> Vec<String> {
        let &Delivery { claim: Claim { grade, .. }, points, imported } = delivery;
        let (score, maximum) = (grade.score.unwrap_or_default(), self.maximum.unwrap_or_default());
        let mut comments = grade.comments.clone();
        if points != plan::course_points(score, 1.0) {
            comments.push(format!("{score} of {} is {points} of {maximum}.", rubric.maximum()));
        }
        if imported < points {
            comments.push(format!(
                "You earned {points}. Moodle takes at most {maximum}, so the other {} are not in \
                 this grade.",
                rounded(points - imported)
            ));
        }
        comments
    }

    fn feedback_file(
        &self,
        claims: &[&Claim],
        grades: &[Grade],
        notes: &mut Vec<Note>,
    ) -> Result<CourseFile> {
        let (mut files, mut unreached, mut students) = (Vec::new(), Vec::new(), 0);
        for sharing in claims.chunk_by(|one, next| one.index == next.index) {
            match self.feedback_folder(sharing) {
                Some(folder) => {
                    files.push((format!("{folder}/feedback.html"), sharing[0].grade.page));
                    students += sharing.len();
                }
                None => unreached.extend(sharing.iter().map(|claim| claim.person.name.clone())),
            }
        }
        if files.is_empty() {
            let why =
                if claims.is_empty() { plan::why_empty(grades) } else { Withheld::NoWholeGroup };
            return Ok(CourseFile::withheld(FEEDBACK, Purpose::Feedback, why));
        }
        if !unreached.is_empty() {
            notes.push(Note::NoFeedback { students: unreached });
        }
        let steps = vec![
            format!(
                "Turn on the assignment's feedback type Feedback files. After the grades, choose \
                 the action Upload multiple feedback files in a zip, and upload {FEEDBACK}."
            ),
            "Check that Moodle lists the right students for each file, and confirm.".to_owned(),
        ];
        let contents = Ok(zip(&files)?);
        Ok(CourseFile { name: FEEDBACK, purpose: Purpose::Feedback, contents, students, steps })
    }

    /// The folder in which Moodle looks for the feedback on one submission. In an assignment for
    /// groups it reads the number as a group's, so a participant's could reach strangers.
    fn feedback_folder(&self, sharing: &[&Claim]) -> Option<String> {
        let Claim { grade, person, group_size, .. } = sharing[0];
        let downloaded_id =
            if grade.who.system == Some(System::Moodle) { grade.who.id } else { None };
        let (name, id) = match group_size {
            // Every member gets the file, so it waits while one of them is left out.
            Some(size) if *size == sharing.len() && grade.people.is_none() => {
                (grade.who.name, downloaded_id?)
            }
            Some(_) => return None,
            None if self.has_groups => return None,
            None if self.columns.group.is_some() && downloaded_id != Some(&person.id) => {
                return None;
            }
            None => (person.name.as_str(), person.id.as_str()),
        };
        // Moodle splits the folder's name at underscores.
        let name = name.replace(|c: char| c.is_control() || "_/\\:".contains(c), " ");
        Some(format!("{}_{id}_assignsubmission_file", name.trim_start_matches(['.', ' '])))
    }
}

/// Moodle shows comments as HTML.
fn paragraph(comment: &str) -> Result<String> {
    let html = format!("<p>{}</p>", escape(comment, Html)?).replace('\n', "<br>");
    Ok(without_formulas(&html))
}

/// Keeps a spreadsheet from reading HTML as a formula, with a tag that a student does not see.
fn without_formulas(html: &str) -> String {
    let guard =
        |piece: &str| if as_text(piece) == piece { piece.into() } else { format!("<wbr>{piece}") };
    html.split(';').map(guard).collect::<Vec<String>>().join(";")
}

/// What is left of a student's feedback without the comments that this record wrote. A worksheet
/// may have them with or without their HTML.
fn without_comments<'a>(feedback: &str, ours: impl Iterator<Item = &'a String>) -> Result<String> {
    let mut ours: Vec<&String> = ours.collect();
    // One comment may hold another.
    ours.sort_by_key(|comment| Reverse(comment.len()));
    let mut rest = feedback.to_owned();
    for comment in ours {
        for spelling in [paragraph(comment)?, comment.clone(), comment.replace('\n', "")] {
            rest = rest.replace(&spelling, "");
        }
    }
    Ok(rest.trim().to_owned())
}
