//! Which entry of a class is whose. Each ends up in one submission, or among the strays.

use std::collections::BTreeMap;

use super::entry::{Entry, Stray};
use super::gather::{Owned, gather};
use super::kind::Kind;
use super::names;
use crate::submission::Submission;

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub kind: Kind,
    pub is_anonymous: bool,
    /// In the order of the students' names.
    pub submissions: Vec<Submission>,
    pub strays: Vec<Stray>,
}

impl Roster {
    pub fn of(entries: Vec<Entry>, strays: Vec<Stray>, kind: Option<Kind>) -> Self {
        let kind = kind.unwrap_or_else(|| names::kind_of(&entries));
        let mut roster = Self { kind, strays, ..Self::default() };
        let mut students: BTreeMap<(Option<String>, String), Vec<Owned>> = BTreeMap::new();
        for (label, entry) in names::read(kind, &entries).into_iter().zip(entries) {
            let Some(label) = label else {
                roster.strays.push(entry.stray(format!("its name is no student's in {kind}")));
                continue;
            };
            roster.is_anonymous |= label.is_anonymous;
            let student = (label.id.clone(), label.student.clone());
            students.entry(student).or_default().push((label, entry));
        }
        for own in students.into_values() {
            if kind != Kind::Plain || own.iter().any(|(_, entry)| entry.may_be_work) {
                roster.submissions.push(gather(own, kind, &mut roster.strays));
            } else {
                let reason = "it is no program, and none has its name";
                roster.strays.extend(own.into_iter().map(|(_, entry)| entry.stray(reason)));
            }
        }
        roster.drop_shared_ids();
        roster.tell_namesakes_apart();
        roster.strays.sort_by_key(|stray| (!stray.looks_like_a_program, stray.name.clone()));
        roster
    }

    /// An id under two names is nobody's for sure, and must carry no grade back to the course.
    fn drop_shared_ids(&mut self) {
        let groups = self.submissions.chunk_by_mut(|a, b| a.id.is_some() && a.id == b.id);
        for submission in groups.filter(|group| group.len() > 1).flatten() {
            let id = submission.id.take().unwrap_or_default();
            submission.key = format!("{id} {}", submission.name);
            submission.doubt.get_or_insert(format!(
                "The download gives the id {id} to more than one name, so this grade has no id."
            ));
        }
    }

    fn tell_namesakes_apart(&mut self) {
        self.submissions.sort_by_key(|it| (it.name.to_lowercase(), it.name.clone()));
        let groups = self.submissions.chunk_by_mut(|a, b| a.name == b.name);
        for submission in groups.filter(|group| group.len() > 1).flatten() {
            if submission.key != submission.name {
                submission.name = format!("{} ({})", submission.name, submission.key);
            }
        }
    }
}
