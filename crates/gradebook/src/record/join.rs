//! Giving one student's work to another, once an answer has said whose it is.

use anyhow::{Context, Result};
use tictactoe_intake::{Contents, Portion, Submission};

use super::book::Book;
use super::folder::Locked;
use super::job::{self, Arrival};
use super::student::Student;
use super::work::Trust;

impl Book {
    /// Carries out each answer that gives work to a student who has some already.
    pub fn join_students(&mut self, locked: &Locked) -> Result<()> {
        loop {
            let mut members = self.roll.members.iter();
            let Some((from, to)) =
                members.find_map(|(slug, member)| Some((slug, member.joins.as_ref()?)))
            else {
                return Ok(());
            };
            let (mut from, mut to) =
                (self.state.students[from].clone(), self.state.students[to].clone());
            give_the_work(locked, &from, &mut to)
                .with_context(|| format!("cannot give the work of {} to {}", from.name, to.name))?;
            from.joined = Some(to.slug.clone());
            from.save(locked)?;
            self.state.students.extend([from, to].map(|student| (student.slug.clone(), student)));
            self.call_the_roll()?;
        }
    }
}

fn give_the_work(locked: &Locked, from: &Student, to: &mut Student) -> Result<()> {
    let Some(version) = from.work.current() else { return Ok(()) };
    let portion = |digest: &String, files: &std::collections::BTreeMap<String, String>| Portion {
        digest: digest.clone(),
        files: files.clone(),
        age: from.work.program_age.clone(),
    };
    let contents = Contents {
        program: version.program.as_ref().map(|digest| portion(digest, &version.program_files)),
        documents: Some(portion(&version.name, &version.documents)),
    };
    let copy = locked.folder.join(&from.copy());
    let path = from
        .graded_alone
        .clone()
        .or(from.enrolment.as_ref().map(|enrolment| enrolment.class.clone()));
    let arrival = Arrival {
        submission: if copy.exists() { Submission::inside(&copy)? } else { Submission::default() },
        contents,
        trust: Trust::Forced,
        path: path.unwrap_or_default(),
        is_from_a_class: from.graded_alone.is_none(),
    };
    let received = to.work.receive(&arrival.contents, arrival.trust);
    let draft = job::draft_a_copy(locked.folder, to, &arrival, &received)?;
    job::take(locked, to, &arrival, received)?;
    if version.program.is_some() {
        (to.played, to.unfinished) = (from.played.clone(), from.unfinished.clone());
        to.own_settings = from.own_settings.clone();
    }
    // Decisions that were made before the answer name these versions.
    let current = to.work.versions.pop();
    for version in &from.work.versions {
        if to.work.named(&version.name).is_none() {
            to.work.versions.push(version.clone());
        }
    }
    to.work.versions.extend(current);
    job::save_with_copy(locked, to, draft)
}
