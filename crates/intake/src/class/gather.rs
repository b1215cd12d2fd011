//! From one student's entries to their submission.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use super::entry::{Entry, Stray};
use super::kind::Kind;
use super::names::{Label, canvas};
use crate::submission::Submission;
use tictactoe_common::files;

pub(super) type Owned = (Label, Entry);

/// `own` is not empty. What earlier attempts hold goes to `strays`.
pub(super) fn gather(own: Vec<Owned>, kind: Kind, strays: &mut Vec<Stray>) -> Submission {
    // Attempts that cannot be put in order are all kept.
    let attempts: Option<Vec<String>> =
        own.iter().map(|(label, _)| label.attempt.clone()).collect();
    let last = attempts.and_then(|attempts| attempts.into_iter().max());
    let (mut own, earlier): (Vec<Owned>, _) =
        own.into_iter().partition(|(label, _)| last.is_none() || label.attempt == last);
    if kind == Kind::Canvas {
        restore_names(&mut own);
    }
    let Label { student, id, .. } = own[0].0.clone();
    let is_work = |(_, entry): &&Owned| holds_work(entry);
    let lost = earlier.iter().find(is_work).filter(|_| !own.iter().any(|it| is_work(&it)));
    let doubt = match lost {
        Some((_, entry)) => {
            Some(format!("The last attempt holds no program; an earlier one is {}.", entry.name))
        }
        None => doubt_about_copies(&own),
    };
    let is_lost = lost.is_some();
    strays.extend(earlier.into_iter().map(|(_, entry)| {
        let stray = entry.stray(format!("it is an earlier attempt of {student}"));
        if is_lost { stray } else { stray.harmless() }
    }));
    Submission {
        key: id.clone().unwrap_or(student.clone()),
        name: student,
        id,
        late: own.iter().any(|(label, _)| label.late),
        handed_in: last.map(|stamp| stamp.chars().take("2025-10-10 22:05".len()).collect()),
        problem: own.iter().find_map(|(_, entry)| entry.problem.clone()),
        doubt,
        parts: own.into_iter().map(|(label, entry)| (entry.path, label.file)).collect(),
        private: Vec::new(),
    }
}

fn holds_work(entry: &Entry) -> bool {
    if !entry.is_a_folder {
        return entry.may_be_work;
    }
    files::entries(&entry.path).is_ok_and(|all| all.into_iter().any(|it| Entry::at(it).may_be_work))
}

/// The latest upload of a file gets back the name that the rest of the program knows it by. The
/// others are kept, since they may be other files after all.
fn restore_names(own: &mut [Owned]) {
    own.sort_by_key(|(label, _)| Reverse(label.upload));
    let mut taken = HashSet::new();
    for (label, _) in own {
        let first = canvas::first_name(&label.file);
        let earlier = files::name(&files::with_remark(Path::new(&label.file), "earlier"));
        label.file = if taken.insert(first.to_lowercase()) { first } else { earlier };
    }
}

/// `Name (1).117` beside `Name.117` is a second download if it is the same, or else a question.
fn doubt_about_copies(own: &[Owned]) -> Option<String> {
    let work = own.iter().filter(|(_, entry)| entry.may_be_work);
    let (copies, originals): (Vec<_>, Vec<_>) =
        work.partition(|(label, _)| label.is_a_numbered_copy);
    let digest = |owned: &Owned| {
        let parts = vec![(owned.1.path.clone(), "same".into())];
        Submission { parts, ..Submission::default() }.digest().ok()
    };
    let (_, original) = originals.first()?;
    let is_new = |copy: &&Owned| originals.iter().all(|it| digest(it) != digest(copy));
    let (_, copy) = copies.into_iter().find(is_new)?;
    Some(format!(
        "{} and {} differ. Keep the one that counts, or rename one if they are two students' work.",
        original.name, copy.name
    ))
}
