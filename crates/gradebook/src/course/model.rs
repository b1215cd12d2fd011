//! What goes into an export, and what comes out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tictactoe_intake::{Attachment, Class, Kind, Submission};

use super::messages::{Note, Withheld};

pub(super) const FEEDBACK: &str = "feedback.zip";

/// A course system that grades can be imported into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    /// It imports a gradebook, by user id.
    Canvas,
    /// It imports a grading worksheet, by participant number.
    Moodle,
}

impl System {
    /// The system in which a submission's id is known.
    pub fn of(class: &Class, submission: &Submission) -> Option<Self> {
        submission.id.as_ref()?;
        if class.is_from_canvas() {
            Some(Self::Canvas)
        } else if class.kind() == Kind::Moodle {
            Some(Self::Moodle)
        } else {
            None
        }
    }
}

/// A student of the course.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    /// Their user id on Canvas, or their participant number on Moodle.
    pub id: String,
    /// Their full name, safe to print.
    pub name: String,
    /// The index of their row in the roster's sheet.
    pub(super) row: usize,
    /// Their login, mail address, student number and the like.
    pub(super) aliases: Vec<String>,
    /// Whether this is the student that Canvas adds for the instructor to try things as.
    pub(super) is_the_test_student: bool,
}

/// Whose a submission is, as its download says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Who<'a> {
    /// A student's or a group's name, or the name of a file.
    pub name: &'a str,
    /// The id in the download.
    pub id: Option<&'a str>,
    /// The system in which that id is known.
    pub system: Option<System>,
}

/// The result of one submission, or of a student who handed in nothing.
#[derive(Clone, Debug, Default)]
pub struct Grade<'a> {
    /// Whose it is according to the download.
    pub who: Who<'a>,
    /// The [`Person::id`]s that count in place of `who`, if the instructor has said whose it is.
    /// An empty list means nobody in the roster.
    pub people: Option<Vec<&'a str>>,
    /// In the rubric's points. None while the grade is open.
    pub score: Option<f64>,
    /// What the instructor has said to the student.
    pub comments: Vec<String>,
    /// The student's HTML page.
    pub page: &'a [u8],
    /// The same feedback as plain text.
    pub feedback_text: String,
    /// One of the files of the student's latest submission on Canvas.
    pub attachment: Option<&'a Attachment>,
    /// Whether the instructor has decided to replace whatever the course holds.
    pub overwrite: bool,
}

/// The files for the course, and what the instructor should know about them.
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// The grades, and then the feedback. Empty if the class has no course system.
    pub files: Vec<CourseFile>,
    /// Who has neither a grade nor an excuse.
    pub missing: Vec<Person>,
    /// Who is left out of the files, and why.
    pub notes: Vec<Note>,
    /// The indexes of the grades that [`Grade::overwrite`] would let through.
    pub can_overwrite: Vec<usize>,
    /// To be stored, and passed to the next export.
    pub given: Given,
}

/// A file to give to the course system, or the reason why there is none.
#[derive(Clone, Debug)]
pub struct CourseFile {
    /// `canvas.csv`, `moodle.csv` or `feedback.zip`.
    pub name: &'static str,
    /// What it carries.
    pub purpose: Purpose,
    /// Its bytes. If it is withheld, an older file of this name must not be used either.
    pub contents: Result<Vec<u8>, Withheld>,
    /// How many students it reaches.
    pub students: usize,
    /// What to do with it in the course system, in sentences.
    pub steps: Vec<String>,
}

impl CourseFile {
    pub(super) fn withheld(name: &'static str, purpose: Purpose, why: Withheld) -> Self {
        Self { name, purpose, contents: Err(why), students: 0, steps: Vec::new() }
    }
}

impl Export {
    /// Holds back the grades, in the file of this name, and the feedback.
    pub(super) fn withhold_both(&mut self, name: &'static str, why: Withheld) {
        self.files = vec![
            CourseFile::withheld(name, Purpose::Grades, why.clone()),
            CourseFile::withheld(FEEDBACK, Purpose::Feedback, why),
        ];
    }
}

/// What a [`CourseFile`] carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A grade for each student.
    Grades,
    /// A file for each student.
    Feedback,
}

/// Every grade and comment that has been written to an import file. When a newer roster shows one
/// of these, it came from this record and may be replaced. Anything else is somebody else's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    /// In hundredths of a point, by the student's id in the course.
    grades: BTreeMap<String, BTreeSet<i64>>,
    comments: BTreeMap<String, BTreeSet<String>>,
}

impl Given {
    /// Adds what another copy of the record has written.
    pub fn merge(&mut self, other: &Self) {
        for (id, grades) in &other.grades {
            self.grades.entry(id.clone()).or_default().extend(grades);
        }
        for (id, comments) in &other.comments {
            self.add_comments(id, comments);
        }
    }

    /// Notes a grade that was written for the student with this id in the course.
    pub fn add_grade(&mut self, id: &str, points: f64) {
        self.grades.entry(id.to_owned()).or_default().insert(hundredths(points));
    }

    pub(super) fn add_comments<'a>(&mut self, id: &str, all: impl IntoIterator<Item = &'a String>) {
        for comment in all {
            self.comments.entry(id.to_owned()).or_default().insert(comment.clone());
        }
    }

    pub(super) fn has_grade(&self, id: &str, points: f64) -> bool {
        self.grades.get(id).is_some_and(|grades| grades.contains(&hundredths(points)))
    }

    pub(super) fn has_another_grade(&self, id: &str, points: f64) -> bool {
        self.grades.get(id).into_iter().flatten().any(|&grade| grade != hundredths(points))
    }

    pub(super) fn comments(&self, id: &str) -> impl Iterator<Item = &String> {
        self.comments.get(id).into_iter().flatten()
    }
}

/// Both systems export grades with two decimals, so they are compared at that precision.
pub(super) fn hundredths(points: f64) -> i64 {
    (points * 100.0).round() as i64
}
