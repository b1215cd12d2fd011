//! The files for Canvas: a gradebook import, and a zip for Re-Upload Submissions.

use std::path::Path;

use anyhow::Result;
use tictactoe_assignment::Language;
use tictactoe_common::{files, text};

use super::archive::zip;
use super::messages::{Note, Withheld};
use super::model::System;
use super::model::{CourseFile, Export, FEEDBACK, Grade, Person, Purpose};
use super::plan::{self, Claim, Column, Existing, Plan};
use super::roster::{Roster, letters, words};
use crate::decided::number;
use crate::score::rubric::Rubric;
use crate::sheet::{Row, Sheet, as_text};

const GRADES: &str = "canvas.csv";

/// One row of the import.
struct Entry<'a> {
    name: String,
    id: &'a str,
    section: &'a str,
    points: f64,
    grade: &'a Grade<'a>,
}

pub(super) fn fill(
    export: &mut Export,
    rubric: &Rubric,
    roster: Option<&Roster>,
    grades: &[Grade],
) -> Result<()> {
    let mut plan = match roster {
        Some(roster) => Plan::new(roster, grades),
        None => Plan { strangers: grades.iter().collect(), ..Plan::default() },
    };
    if roster.is_some() && plan.present.is_empty() && plan.strangers.len() == grades.len() {
        export.withhold_both(GRADES, Withheld::NobodyInTheRoster);
        return Ok(());
    }
    let column = AssignmentColumn::find(roster, &rubric.title);
    if let Some(roster) = roster {
        list_missing(export, roster, &mut plan, column.as_ref().ok());
    }
    let ready = column.and_then(|column| Ok((plan::factor(rubric, column.maximum())?, column)));
    match ready {
        Ok((factor, column)) => {
            let entries = entries(export, &mut plan, &column, factor);
            if entries.is_empty() {
                export.withhold_both(GRADES, plan::why_empty(grades));
            } else {
                let heading = column.heading().unwrap_or(&rubric.title);
                let import = import_file(&entries, heading, &column)?;
                export.files = vec![import, feedback_file(&entries, &mut plan.notes)?];
            }
        }
        Err(why) => export.withhold_both(GRADES, why),
    }
    export.notes = plan.notes;
    export.can_overwrite = plan.can_overwrite;
    Ok(())
}

/// A blank cell would erase the grade that Canvas holds, so only a final grade gets a row.
fn entries<'a>(
    export: &mut Export,
    plan: &mut Plan<'a>,
    column: &AssignmentColumn<'a>,
    factor: f64,
) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut deliveries = plan.deliver(column, factor, &export.given);
    deliveries.sort_by_key(|delivery| delivery.claim.person.row);
    for delivery in deliveries {
        let Claim { person, grade, .. } = delivery.claim;
        let (name, section) = (person.name.clone(), column.section(person));
        entries.push(Entry { name, id: &person.id, section, points: delivery.points, grade });
    }
    // Someone who joined after the roster was exported is still known by their id.
    for &grade in &plan.strangers {
        if let (Some(System::Canvas), Some(id), Some(score), None) =
            (grade.who.system, grade.who.id, grade.score, &grade.people)
        {
            let (name, points) =
                (text::one_line(grade.who.name), plan::course_points(score, factor));
            entries.push(Entry { name, id, section: "", points, grade });
        }
    }
    for entry in &entries {
        export.given.add_grade(entry.id, entry.points);
    }
    entries
}

fn import_file(entries: &[Entry], heading: &str, column: &AssignmentColumn) -> Result<CourseFile> {
    // A "Points Possible" row would change the assignment's maximum, so there is none.
    let heading = Row::of(["Student", "ID", "Section", heading].map(as_text));
    let row = |entry: &Entry| {
        Row::of([&entry.name, entry.id, entry.section, &entry.points.to_string()].map(as_text))
    };
    let mut steps = Vec::new();
    if column.maximum().is_none() {
        steps.push(
            "First give Canvas's whole gradebook export as --roster. Without it, the grader cannot \
             see the maximum, who is excused, or grades that the import would replace."
                .to_owned(),
        );
    }
    steps.push(format!("In Canvas, open Grades, choose Import, and upload {GRADES}."));
    steps.push(
        "Check the changes that Canvas lists, and save them. If they replace a grade or an excuse \
         that is newer than the roster, give a new export as --roster instead."
            .to_owned(),
    );
    Ok(CourseFile {
        name: GRADES,
        purpose: Purpose::Grades,
        contents: Ok(Sheet::new(heading, entries.iter().map(row).collect()).to_bytes()?),
        students: entries.len(),
        steps,
    })
}

fn feedback_file(entries: &[Entry], notes: &mut Vec<Note>) -> Result<CourseFile> {
    let (mut files, mut unreached) = (Vec::new(), Vec::new());
    for entry in entries {
        match feedback_for(entry)? {
            Some(file) => files.push(file),
            None => unreached.push(entry.name.clone()),
        }
    }
    if files.is_empty() {
        return Ok(CourseFile::withheld(FEEDBACK, Purpose::Feedback, Withheld::NoUploads));
    }
    if !unreached.is_empty() {
        notes.push(Note::NoFeedback { students: unreached });
    }
    Ok(CourseFile {
        name: FEEDBACK,
        purpose: Purpose::Feedback,
        contents: Ok(zip(&files)?),
        students: files.len(),
        steps: vec![
            format!(
                "On the assignment's page in Canvas, choose Re-Upload Submissions, and upload \
                 {FEEDBACK}."
            ),
            "Each student gets a comment with their feedback attached, under the name of a file \
             that they handed in. Each upload adds another comment."
                .to_owned(),
        ],
    })
}

/// Canvas shows the file under the name of the student's own upload, so it has to open as that
/// would: as a zip for a zip, and as text for source.
fn feedback_for(entry: &Entry) -> Result<Option<(String, Vec<u8>)>> {
    let Grade { who, attachment, page, feedback_text, .. } = entry.grade;
    let Some(attachment) = attachment else { return Ok(None) };
    if who.id != Some(entry.id) {
        return Ok(None);
    }
    let (extension, contents) = match files::extension(Path::new(&attachment.name)).as_str() {
        "zip" | "117" => ("zip", zip(&[("feedback.html".to_owned(), page)])?),
        "txt" | "md" | "" => ("txt", feedback_text.clone().into_bytes()),
        _ if Language::by_name(Path::new(&attachment.name)).is_some() => {
            ("txt", feedback_text.clone().into_bytes())
        }
        _ => return Ok(None),
    };
    // Canvas takes the first two parts that are numbers for the ids, so the name has no digits.
    let name: String = letters(&entry.name).chars().filter(char::is_ascii_alphabetic).collect();
    Ok(Some((format!("{name}_{}_{}_feedback.{extension}", entry.id, attachment.id), contents)))
}

/// In a download of groups, somebody without a submission is most likely another member.
fn list_missing(
    export: &mut Export,
    roster: &Roster,
    plan: &mut Plan,
    column: Option<&AssignmentColumn>,
) {
    let is_missing = |person: &&Person| {
        let existing = column.map_or(Existing::Nothing, |column| column.existing(person));
        !plan.present.contains(person.id.as_str())
            && !matches!(existing, Existing::Excused | Existing::NotAssigned)
    };
    let missing = roster.people().iter().filter(is_missing);
    match first_group(&plan.claims) {
        Some(claim) => {
            let (group, member) = (text::one_line(claim.grade.who.name), claim.person.name.clone());
            let others = missing.map(|person| person.name.clone()).collect();
            plan.notes.push(Note::CanvasGroups { group, member, others });
        }
        None => export.missing = missing.cloned().collect(),
    }
}

/// Canvas gives a group's work the group's name and one member's id. A few names that differ from
/// the roster's are students who changed theirs.
fn first_group<'a>(claims: &'a [Claim<'a>]) -> Option<&'a Claim<'a>> {
    let by_id: Vec<&Claim> =
        claims.iter().filter(|claim| claim.grade.who.id == Some(&claim.person.id)).collect();
    let is_named_otherwise = |claim: &&Claim| {
        let name = letters(claim.grade.who.name);
        let fits = |word: &String| name.starts_with(word) || name.ends_with(word);
        !words(&claim.person.name).iter().any(fits)
    };
    let renamed: Vec<&Claim> = by_id.iter().copied().filter(is_named_otherwise).collect();
    if renamed.len() * 2 > by_id.len() { renamed.first().copied() } else { None }
}

/// The assignment's column in a gradebook export.
struct AssignmentColumn<'a> {
    roster: Option<&'a Roster>,
    /// None without a roster, or with one that has no assignments.
    index: Option<usize>,
}

impl<'a> AssignmentColumn<'a> {
    /// Its heading is the title with Canvas's id after it, as in `Assignment 9 (1234)`.
    fn find(roster: Option<&'a Roster>, title: &str) -> Result<Self, Withheld> {
        let Some(sheet) = roster.map(|roster| &roster.sheet) else {
            return Ok(Self { roster, index: None });
        };
        let headings =
            || (0..sheet.heading.cells.len()).map(|index| (index, sheet.heading.cell(index)));
        let is_the_title =
            |text: &str| letters(text) == letters(title) && words(text) == words(title);
        let named: Vec<(usize, &str)> = headings()
            .filter(|(_, heading)| {
                is_the_title(heading) || assignment_name(heading).is_some_and(is_the_title)
            })
            .collect();
        let likeliest = match named[..] {
            [(index, _)] => return Ok(Self { roster, index: Some(index) }),
            [.., (_, heading)] => Some(heading),
            [] => headings()
                .filter_map(|(_, heading)| assignment_name(heading))
                .max_by_key(|name| words(name).intersection(&words(title)).count()),
        };
        match likeliest {
            Some(likeliest) => Err(Withheld::NoSuchAssignment {
                title: text::one_line(title),
                likeliest: text::one_line(likeliest),
            }),
            None => Ok(Self { roster, index: None }),
        }
    }

    fn heading(&self) -> Option<&'a str> {
        Some(self.roster?.sheet.heading.cell(self.index?))
    }

    /// From the row "Points Possible".
    fn maximum(&self) -> Option<f64> {
        let is_that_row =
            |row: &&Row| row.cells.iter().any(|cell| letters(cell) == "pointspossible");
        number(self.roster?.sheet.rows.iter().find(is_that_row)?.cell(self.index?))
    }

    fn section(&self, person: &Person) -> &'a str {
        let cell =
            |roster: &'a Roster| Some(roster.row(person).cell(roster.sheet.column("Section")?));
        self.roster.and_then(cell).unwrap_or_default()
    }
}

/// The `Assignment 9` of `Assignment 9 (1234)`. Other columns, such as totals, have no id.
fn assignment_name(heading: &str) -> Option<&str> {
    let (name, id) = heading.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    id.parse::<u64>().is_ok().then(|| name.trim_end())
}

impl Column for AssignmentColumn<'_> {
    fn existing(&self, person: &Person) -> Existing {
        let (Some(roster), Some(index)) = (self.roster, self.index) else {
            return Existing::Nothing;
        };
        let cell = roster.row(person).cell(index);
        match cell.to_uppercase().as_str() {
            "" | "-" => Existing::Nothing,
            "EX" | "EXCUSED" => Existing::Excused,
            "N/A" | "#N/A" => Existing::NotAssigned,
            _ => number(cell).map_or_else(|| Existing::Text(cell.into()), Existing::Points),
        }
    }
}
