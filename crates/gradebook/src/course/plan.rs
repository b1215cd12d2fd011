//! Deciding which grade goes to which student, and whom to leave alone. It is the same for both
//! course systems.

use std::collections::{HashMap, HashSet};

use tictactoe_common::text;

use super::messages::{Note, Withheld};
use super::model::{Given, Grade, Person, hundredths};
use super::roster::{Owner, Roster};
use crate::score::rubric::{CoursePoints, Rubric};

/// What the course has in a student's cell for the assignment.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Existing {
    Nothing,
    Excused,
    NotAssigned,
    Points(f64),
    /// A letter or a word.
    Text(String),
}

/// What a course system knows about the assignment.
pub(super) trait Column {
    fn existing(&self, person: &Person) -> Existing;

    /// The most points that can be imported for a student.
    fn cap(&self) -> Option<f64> {
        None
    }

    fn is_locked(&self, _person: &Person) -> bool {
        false
    }
}

/// A grade, and one of the students whom it is for.
pub(super) struct Claim<'a> {
    /// Its index among the grades.
    pub index: usize,
    pub grade: &'a Grade<'a>,
    pub person: &'a Person,
    /// How many students the submission is by, if it is a group's.
    pub group_size: Option<usize>,
}

/// A grade that goes into the import files.
pub(super) struct Delivery<'a> {
    pub claim: Claim<'a>,
    /// In the course's points.
    pub points: f64,
    /// What is left of `points` under the course's cap.
    pub imported: f64,
}

/// The result of matching the grades with the roster.
#[derive(Default)]
pub(super) struct Plan<'a> {
    /// At most one for each student.
    pub claims: Vec<Claim<'a>>,
    /// The grades that are nobody's in the roster.
    pub strangers: Vec<&'a Grade<'a>>,
    /// The ids of all who may have handed something in.
    pub present: HashSet<&'a str>,
    pub notes: Vec<Note>,
    pub can_overwrite: Vec<usize>,
}

/// How sure it is that a submission is a student's. The surest one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Name,
    Id,
    Instructor,
}

impl<'a> Plan<'a> {
    pub fn new(roster: &'a Roster, grades: &'a [Grade<'a>]) -> Self {
        let mut plan = Self::default();
        let mut claims = Vec::new();
        for (index, grade) in grades.iter().enumerate() {
            let (owner, evidence) = match &grade.people {
                Some(ids) => (chosen(roster, ids), Evidence::Instructor),
                None if grade.who.system == Some(roster.system()) => {
                    (roster.identify(&grade.who), Evidence::Id)
                }
                None => (roster.identify(&grade.who), Evidence::Name),
            };
            let group_size =
                if let Owner::Group(members) = &owner { Some(members.len()) } else { None };
            for person in plan.people_for(owner, roster, index, grade) {
                plan.present.insert(&person.id);
                claims.push((evidence, Claim { index, grade, person, group_size }));
            }
        }
        plan.keep_the_surest(claims);
        plan
    }

    fn people_for(
        &mut self,
        owner: Owner<'a>,
        roster: &'a Roster,
        index: usize,
        grade: &'a Grade<'a>,
    ) -> Vec<&'a Person> {
        let submission = text::one_line(grade.who.name);
        match owner {
            Owner::Person(person) => return vec![person],
            Owner::Group(members) => return members,
            Owner::TestStudent if grade.overwrite => {
                return Vec::from_iter(grade.who.id.and_then(|id| roster.test_student(id)));
            }
            Owner::TestStudent => {
                self.notes.push(Note::TestStudent);
                self.can_overwrite.push(index);
            }
            // While the question is open, nobody who may be its author is called missing.
            Owner::Unsure(candidates) if grade.score.is_none() => {
                self.present.extend(candidates.iter().map(|person| person.id.as_str()));
            }
            Owner::Unsure(_) => self.notes.push(Note::NotInTheRoster { submission }),
            Owner::Nobody => {
                self.notes.push(Note::NotInTheRoster { submission });
                self.strangers.push(grade);
            }
        }
        Vec::new()
    }

    /// If two submissions are equally sure to be one student's, neither counts.
    fn keep_the_surest(&mut self, claims: Vec<(Evidence, Claim<'a>)>) {
        let mut rivals: HashMap<&str, Vec<Evidence>> = HashMap::new();
        for (evidence, claim) in &claims {
            rivals.entry(&claim.person.id).or_default().push(*evidence);
        }
        for (evidence, claim) in claims {
            let as_sure =
                rivals[claim.person.id.as_str()].iter().filter(|&&other| other >= evidence);
            if as_sure.count() == 1 {
                self.claims.push(claim);
            } else {
                let submission = text::one_line(claim.grade.who.name);
                let student = claim.person.name.clone();
                self.notes.push(Note::SecondSubmission { submission, student });
            }
        }
    }

    /// Takes the final grades that may be imported, and notes why any other may not. `factor`
    /// turns the rubric's points into the course's.
    pub fn deliver(
        &mut self,
        column: &impl Column,
        factor: f64,
        given: &Given,
    ) -> Vec<Delivery<'a>> {
        let mut deliveries = Vec::new();
        for claim in std::mem::take(&mut self.claims) {
            let Some(score) = claim.grade.score else { continue };
            let points = course_points(score, factor);
            let imported = column.cap().map_or(points, |cap| points.min(cap));
            let (id, student) = (&claim.person.id, claim.person.name.clone());
            let other_grade = |theirs: String| {
                Some(Note::OtherGrade { student: student.clone(), theirs, ours: imported })
            };
            let objection = match column.existing(claim.person) {
                Existing::NotAssigned => {
                    self.notes.push(Note::NotAssigned { student });
                    continue;
                }
                Existing::Points(theirs) if hundredths(theirs) == hundredths(imported) => None,
                _ if column.is_locked(claim.person) => {
                    self.notes.push(Note::Locked { student });
                    continue;
                }
                Existing::Nothing => None,
                Existing::Points(theirs) if given.has_grade(id, theirs) => None,
                Existing::Points(theirs) => other_grade(theirs.to_string()),
                Existing::Text(theirs) => other_grade(text::one_line(&theirs)),
                Existing::Excused => Some(Note::Excused { student: student.clone() }),
            };
            match objection {
                Some(note) if !claim.grade.overwrite => {
                    self.notes.push(note);
                    self.can_overwrite.push(claim.index);
                }
                _ => deliveries.push(Delivery { claim, points, imported }),
            }
        }
        deliveries
    }
}

fn chosen<'a>(roster: &'a Roster, ids: &[&str]) -> Owner<'a> {
    let people: Vec<&Person> = ids.iter().filter_map(|id| roster.person(id)).collect();
    match people[..] {
        [] => Owner::Nobody,
        [person] => Owner::Person(person),
        _ => Owner::Group(people),
    }
}

/// What the rubric's points are multiplied by, for a course with this maximum.
pub(super) fn factor(rubric: &Rubric, maximum: Option<f64>) -> Result<f64, Withheld> {
    let own = rubric.maximum();
    match (maximum, rubric.course_points) {
        (Some(course), _) if hundredths(course) == hundredths(own) => Ok(1.0),
        (_, Some(CoursePoints::Keep)) | (None, None) => Ok(1.0),
        (Some(course), Some(CoursePoints::Scale)) if own > 0.0 && course > 0.0 => Ok(course / own),
        (Some(course), _) => Err(Withheld::MaximumsDiffer { rubric: own, course }),
        (None, Some(CoursePoints::Scale)) => Err(Withheld::MaximumUnknown),
    }
}

pub(super) fn course_points(score: f64, factor: f64) -> f64 {
    hundredths(score * factor) as f64 / 100.0
}

/// Why a file would be empty.
pub(super) fn why_empty(grades: &[Grade]) -> Withheld {
    if grades.iter().all(|grade| grade.score.is_none()) {
        Withheld::AllOpen
    } else {
        Withheld::AllLeftOut
    }
}
