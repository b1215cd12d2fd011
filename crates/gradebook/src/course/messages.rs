//! Why a file is not written, or a student is not in it.

use std::fmt;

use tictactoe_common::text;

use crate::score::rounded;

/// Moodle's label for the option that lets an upload change a grade that it already has.
pub(super) const ALLOW_UPDATES: &str = "Allow updating records that have been modified more recently in Moodle than in the spreadsheet";

const HOW_TO_ADD: &str = "at the top of your rubric, and give that as --rubric. To keep the \
                          built-in points, give a file with only that line";

/// Why there is no import file. It is displayed as the cause and the remedy.
#[derive(Clone, Debug, PartialEq)]
pub enum Withheld {
    /// The rubric does not say what to do about the course's other maximum.
    MaximumsDiffer {
        /// The rubric's maximum.
        rubric: f64,
        /// The course's maximum.
        course: f64,
    },
    /// The rubric says to scale, and no roster gives the course's maximum.
    MaximumUnknown,
    /// Not exactly one assignment of the Canvas gradebook has the rubric's title.
    NoSuchAssignment {
        /// The rubric's title.
        title: String,
        /// The heading that is most like it.
        likeliest: String,
    },
    /// The Moodle assignment is graded with words, not points.
    GradedOnAScale,
    /// A Moodle download was graded without its worksheet.
    NoWorksheet,
    /// No submission belongs to anybody in the roster.
    NobodyInTheRoster,
    /// No grade is final.
    AllOpen,
    /// Each final grade is left out, for the reasons in the notes.
    AllLeftOut,
    /// Canvas attaches feedback to an upload, and the work did not come from one.
    NoUploads,
    /// Moodle attaches the feedback of a group assignment to a whole group, and none is ready.
    NoWholeGroup,
}

impl fmt::Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MaximumsDiffer { rubric, course } => write!(
                f,
                "No import file is written, since the rubric is out of {rubric} and the course's \
                 assignment is out of {course}. \
                 Put the line course-points = \"scale\" ({rubric} becomes {course}) or \
                 course-points = \"keep\" ({rubric} stays {rubric}) {HOW_TO_ADD}."
            ),
            Self::MaximumUnknown => f.write_str(
                "No import file is written, since the rubric says to scale the points and the \
                 course's maximum is not known. Give a gradebook export with its \"Points Possible\" row as --roster.",
            ),
            Self::NoSuchAssignment { title, likeliest } => write!(
                f,
                "No import file is written, since the roster has no single assignment called \
                 \"{title}\". Put its name in a line such as \
                 title = \"{likeliest}\" {HOW_TO_ADD}."
            ),
            Self::GradedOnAScale => f.write_str(
                "The Moodle assignment is graded on a scale, which takes no points. Set its grade \
                 type to Point and give the new worksheet as --roster, or enter the grades by hand.",
            ),
            Self::NoWorksheet => f.write_str(
                "Moodle takes grades only in its own worksheet. Turn on the assignment's feedback \
                 type \"Offline grading worksheet\", download it, and give it as --roster.",
            ),
            Self::NobodyInTheRoster => f.write_str(
                "No submission is in the roster. Give this assignment's roster as --roster.",
            ),
            Self::AllOpen => f.write_str("There is nothing to import, since no grade is final yet."),
            Self::AllLeftOut => f.write_str("There is nothing to import, since every final grade is left out."),
            Self::NoWholeGroup => f.write_str(
                "Moodle takes this assignment's feedback only for a whole group, under the id in \
                 its download. Send the pages in the folder `students` by hand.",
            ),
            Self::NoUploads => f.write_str(
                "Canvas takes feedback only for a program that was uploaded to it. Send the pages \
                 in the folder `students` by hand.",
            ),
        }
    }
}

/// Something that the instructor should know about the import files. It is displayed as a warning.
#[expect(missing_docs, reason = "the fields are the names and numbers in the sentence")]
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A submission is nobody's in the roster, or could be several people's.
    NotInTheRoster { submission: String },
    /// Several submissions are one student's, and this one does not count.
    SecondSubmission { submission: String, student: String },
    /// Canvas has `EX` for the student.
    Excused { student: String },
    /// Canvas has `N/A` for the student.
    NotAssigned { student: String },
    /// The submission is that of Canvas's test student.
    TestStudent,
    /// The course has a grade that this record never gave.
    OtherGrade { student: String, theirs: String, ours: f64 },
    /// Moodle does not let the grade be changed.
    Locked { student: String },
    /// These students' points are above Moodle's maximum, so the maximum is written.
    Capped { maximum: f64, students: Vec<(String, f64)> },
    /// Moodle may have an earlier grade of these students.
    Corrected { students: Vec<String> },
    /// The course system has no way to take these students' feedback.
    NoFeedback { students: Vec<String> },
    /// A Canvas download has groups' names, and does not say who their other members are.
    CanvasGroups { group: String, member: String, others: Vec<String> },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const OVERWRITE: &str = "to replace that, decide `overwrite-grade` as `pass`";
        match self {
            Self::NotInTheRoster { submission } => {
                write!(
                    f,
                    "{submission} is not in the roster, or not just once; check that grade by hand"
                )
            }
            Self::SecondSubmission { submission, student } => write!(
                f,
                "{submission} is not the only submission of {student}, and is left out of the import"
            ),
            Self::Excused { student } => {
                write!(f, "{student} is excused (EX), and is left out of the import; {OVERWRITE}")
            }
            Self::NotAssigned { student } => write!(
                f,
                "{student} does not have this assignment (N/A), and is left out of the import; \
                 assign it to them in Canvas, and give a new export as --roster"
            ),
            Self::TestStudent => f.write_str("Canvas's test student is left out of the import"),
            Self::OtherGrade { student, theirs, ours } => write!(
                f,
                "{student} has {theirs} in the course, which this record never gave, so {ours} is \
                 left out of the import; {OVERWRITE}"
            ),
            Self::Locked { student } => write!(
                f,
                "the grade of {student} is locked in Moodle, and is left out of the import; \
                 unlock it, and give a new worksheet as --roster"
            ),
            Self::Capped { maximum, students } => {
                let with_the_rest = |(student, points): &(String, f64)| {
                    format!("{student} has {points} ({} more)", rounded(points - maximum))
                };
                let students: Vec<String> = students.iter().map(with_the_rest).collect();
                write!(
                    f,
                    "Moodle takes at most {maximum}, so these students get that, and a comment \
                     that names the rest: {}",
                    students.join("; ")
                )
            }
            Self::Corrected { students } => write!(
                f,
                "the grade of {} has changed; if Moodle has the earlier one, tick \
                 \"{ALLOW_UPDATES}\" when you upload, or it is skipped",
                list(students)
            ),
            Self::NoFeedback { students } => write!(
                f,
                "feedback.zip cannot reach {}; send their pages in the folder `students` by hand",
                list(students)
            ),
            Self::CanvasGroups { group, member, others } => {
                write!(
                    f,
                    "this looks like a group assignment, since {group} has the id of {member}; \
                     Canvas names one member of each group, and gives that grade to the whole \
                     group, in place of any grade that another member has"
                )?;
                if others.is_empty() {
                    return Ok(());
                }
                write!(f, "; after the import, check that {} got a grade", list(others))
            }
        }
    }
}

/// The first few names. They may hold commas, so semicolons separate them.
fn list(names: &[String]) -> String {
    const MOST: usize = 10;
    let shown = names[..names.len().min(MOST)].join("; ");
    match names.len().saturating_sub(MOST) {
        0 => shown,
        more => format!("{shown} and {}", text::count(more, "other")),
    }
}
