//! Which student of the record a submission is. Where that is not certain, it is a new student
//! with a question, so that nobody's grade is replaced on a guess.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow};
use tictactoe_common::files;
use tictactoe_intake::{Attachment, Class, Contents, Kind, Submission};
use unicode_normalization::UnicodeNormalization;

use super::book::Book;
use super::state::Download;
use super::student::{Doubt, Enrolment, Slugs, Student};
use crate::Stray;
use crate::course::{System, Who};

/// Adds a run's students to the record in memory.
pub(super) struct Enroller<'a> {
    book: &'a mut Book,
    slugs: Slugs,
    names: HashSet<String>,
    /// Students whose file was deleted. They come back, with their decisions, if a class has them.
    taken_out: Vec<Student>,
    /// What the instructor should know.
    pub notes: Vec<String>,
}

impl<'a> Enroller<'a> {
    /// `pages` are the slugs that anyone has ever had.
    pub fn new(book: &'a mut Book, pages: Vec<String>, taken_out: Vec<Student>) -> Self {
        let students = book.state.students.values().chain(&taken_out);
        let slugs = Slugs(students.map(|student| student.slug.clone()).chain(pages).collect());
        let names = book.state.students.values().filter(|student| !student.handed_in_nothing());
        let names = names.map(|student| student.name.clone()).collect();
        Self { book, slugs, names, taken_out, notes: Vec::new() }
    }

    /// Gives the slug for each submission. Students who are not in the class stay.
    pub fn class(&mut self, class: &Class, path: &str, contents: &[Contents]) -> Vec<String> {
        let kind = class.kind().id();
        for student in std::mem::take(&mut self.taken_out) {
            let is_back = student
                .enrolment
                .as_ref()
                .is_some_and(|enrolment| enrolment.kind == kind && enrolment.class == path)
                && class.submissions().iter().any(|submission| submission.key == student.key);
            if is_back && self.names.insert(student.name.clone()) {
                self.book.state.students.insert(student.slug.clone(), student);
            }
        }
        let mut by_key: HashMap<String, Vec<String>> = HashMap::new();
        let mut unenrolled = Vec::new();
        for student in self.book.state.students.values() {
            match &student.enrolment {
                Some(enrolment) if enrolment.kind == kind => {
                    by_key.entry(student.key.clone()).or_default().push(student.slug.clone())
                }
                None if !student.handed_in_nothing() && student.joined.is_none() => {
                    unenrolled.push(student.slug.clone())
                }
                _ => {}
            }
        }
        // Other kinds of download have ids, or names that the course system keeps apart.
        let section =
            if class.kind() == Kind::Plain { self.section_of(class, path, &by_key) } else { 0 };

        let mut slugs = Vec::new();
        for (submission, contents) in class.submissions().iter().zip(contents) {
            let system = System::of(class, submission);
            let namesakes = by_key.remove(&submission.key).unwrap_or_default();
            let known = self.among_namesakes(&namesakes, section, contents).or_else(|| {
                let slug = self.among_the_unenrolled(&unenrolled, submission, system)?;
                unenrolled.retain(|other| *other != slug);
                Some(slug)
            });
            let is_new = known.is_none();
            let slug = known.unwrap_or_else(|| self.add(submission));
            let section = self.book.state.students[&slug]
                .enrolment
                .as_ref()
                .map_or(section, |enrolment| enrolment.section);
            self.update(
                &slug,
                submission,
                system,
                Enrolment { kind: kind.into(), section, class: path.into() },
            );
            if is_new && !namesakes.is_empty() {
                self.student(&slug).doubts.push(Doubt::Namesakes(namesakes));
            }
            slugs.push(
                self.book.state.resolve(&slug).map_or(slug.clone(), |student| student.slug.clone()),
            );
        }
        self.book.state.strays = Stray::all_of(class);
        self.book.state.download = Some(Download {
            path: path.into(),
            kind: kind.into(),
            in_words: class.kind().to_string(),
            students: slugs.clone(),
        });
        slugs
    }

    /// A plain folder has only names, which two sections may share. It is of the section that most
    /// of its names are from, or whose students it has most of. Otherwise it starts a new one.
    fn section_of(
        &self,
        class: &Class,
        path: &str,
        by_key: &HashMap<String, Vec<String>>,
    ) -> usize {
        #[derive(Default)]
        struct Overlap {
            size: usize,
            shared: usize,
            has_the_path: bool,
        }
        let keys: HashSet<&String> =
            class.submissions().iter().map(|submission| &submission.key).collect();
        let mut sections: BTreeMap<usize, Overlap> = BTreeMap::new();
        for student in by_key.values().flatten().map(|slug| &self.book.state.students[slug]) {
            let Some(enrolment) = &student.enrolment else { continue };
            let overlap = sections.entry(enrolment.section).or_default();
            overlap.size += 1;
            overlap.shared += usize::from(keys.contains(&student.key));
            overlap.has_the_path |= enrolment.class == path;
        }
        let new = sections.keys().last().map_or(0, |last| last + 1);
        let fits = |overlap: &Overlap| {
            2 * overlap.shared > keys.len()
                || 2 * overlap.shared > overlap.size && (overlap.shared > 1 || overlap.has_the_path)
                || overlap.shared == 0 && overlap.has_the_path
        };
        let fitting = sections.iter().filter(|(_, overlap)| fits(overlap));
        let mut ranked: Vec<_> = fitting
            .map(|(section, overlap)| (Reverse((overlap.shared, overlap.has_the_path)), *section))
            .collect();
        ranked.sort();
        match ranked[..] {
            [(best, _), (next, _), ..] if best == next => new,
            [(_, section), ..] => section,
            [] => new,
        }
    }

    fn among_namesakes(
        &self,
        namesakes: &[String],
        section: usize,
        contents: &Contents,
    ) -> Option<String> {
        let students = || namesakes.iter().map(|slug| &self.book.state.students[slug]);
        let is_in_the_section = |student: &&Student| {
            student.enrolment.as_ref().is_some_and(|enrolment| enrolment.section == section)
        };
        let found = students()
            .find(is_in_the_section)
            .or_else(|| students().find(|student| student.work.has_had(contents)));
        found.map(|student| student.slug.clone())
    }

    /// Some were graded by themselves, and the first release kept no keys.
    fn among_the_unenrolled(
        &self,
        slugs: &[String],
        submission: &Submission,
        system: Option<System>,
    ) -> Option<String> {
        if slugs.is_empty() {
            return None;
        }
        let who = Who { name: &submission.name, id: submission.id.as_deref(), system };
        let in_the_roster = self.book.roll.member_who_is(&who);
        let students = || slugs.iter().map(|slug| &self.book.state.students[slug]);
        let has_name_and_id =
            |student: &&Student| (&student.name, &student.id) == (&submission.name, &submission.id);
        let is_theirs = |student: &&Student| {
            let path = Path::new(student.graded_alone.as_ref().unwrap_or(&student.name));
            match &student.id {
                _ if in_the_roster == Some(&student.slug) => true,
                Some(_) => student.person.is_none() && student.id == submission.id,
                None => {
                    submission.paths().iter().any(|part| path.starts_with(part))
                        || is_named_after(&submission.name, &submission.id, path)
                }
            }
        };
        only(students().filter(has_name_and_id)).or_else(|| only(students().filter(is_theirs)))
    }

    /// An older download does not bring back a former name, or an earlier date.
    fn update(
        &mut self,
        slug: &str,
        submission: &Submission,
        system: Option<System>,
        enrolment: Enrolment,
    ) {
        let student = &self.book.state.students[slug];
        let attachment = submission.canvas_attachment();
        let upload =
            |attachment: &Option<Attachment>| attachment.as_ref().map(|attachment| attachment.id);
        let is_older = (upload(&attachment), &submission.handed_in)
            < (upload(&student.attachment), &student.handed_in);
        let old = student.name.clone();
        if !is_older && student.who().name != submission.name {
            self.names.remove(&old);
            let new = self.free_name(submission);
            let has_an_id = self.student(slug).enrolment.is_some();
            if has_an_id && !old.starts_with(&new) && !new.starts_with(&old) {
                self.notes.push(format!(
                    "{new} has the id that {old} had, and is taken to be the same student"
                ));
            }
            if new != old {
                self.student(slug).former_names.insert(old);
            }
            self.student(slug).name = new;
        }
        let student = self.student(slug);
        (student.key, student.id) = (submission.key.clone(), submission.id.clone());
        (student.system, student.enrolment) = (system, Some(enrolment));
        if !is_older {
            (student.late, student.handed_in) = (submission.late, submission.handed_in.clone());
            student.attachment = attachment;
        }
    }

    /// Gives the slug of the student whose a single submission is. `owner` is `--student`.
    pub fn one(
        &mut self,
        submission: &Submission,
        path: &Path,
        owner: Option<&str>,
    ) -> Result<String> {
        let Book { state, roll } = &*self.book;
        let has_a_class = state.download.is_some() || roll.roster.is_some();
        let known = match owner {
            Some(name) if has_a_class || roll.names.all(name).next().is_some() => {
                let by_the_roster = roll.member_who_is(&Who { name, id: None, system: None });
                let found = roll.names.find(name).or_else(|error| by_the_roster.ok_or(error));
                Some(found.map_err(|error| anyhow!("--student: {error}"))?.to_owned())
            }
            Some(_) => None,
            None => self.owner_of(submission, path),
        };
        let slug = match known {
            Some(slug) => slug,
            None => {
                if has_a_class {
                    self.notes.push(format!(
                        "{} is named after nobody in the class, and was added as a student; if it is one of theirs, decide its `whose-work`",
                        submission.name
                    ));
                }
                let mut named = submission.clone();
                if let Some(name) = owner {
                    (named.name, named.key) = (name.into(), name.into());
                }
                self.add(&named)
            }
        };
        if let Some(absent) = self.book.roll.unstored.remove(&slug) {
            self.book.state.students.insert(slug.clone(), absent);
        }
        if self.student(&slug).enrolment.is_none() {
            self.student(&slug).graded_alone = Some(path.to_string_lossy().into());
        }
        Ok(slug)
    }

    fn owner_of(&self, submission: &Submission, path: &Path) -> Option<String> {
        let Book { state, roll } = &*self.book;
        let had_the_path =
            |student: &&Student| student.graded_alone.as_deref().map(Path::new) == Some(path);
        // Two files that only share a name, such as `game.py`, are not one student's.
        let has_a_name = |student: &&Student| {
            student.key != files::name(student.graded_alone.as_deref().unwrap_or_default().as_ref())
                || student.enrolment.is_some()
                || student.key.is_empty()
        };
        let is_named = |student: &&Student| is_named_after(student.who().name, &student.id, path);
        let found = only(state.students.values().filter(had_the_path))
            .or_else(|| only(self.book.students().filter(has_a_name).filter(is_named)))
            .or_else(|| {
                let name = if path.is_dir() { submission.name.clone() } else { files::stem(path) };
                roll.member_who_is(&Who { name: &name, id: None, system: None }).map(str::to_owned)
            })?;
        roll.member_for(&found).map(str::to_owned)
    }

    fn add(&mut self, submission: &Submission) -> String {
        let slug = self.slugs.take(&submission.name, &submission.key);
        let name = self.free_name(submission);
        let student =
            Student { slug: slug.clone(), key: submission.key.clone(), name, ..Student::default() };
        self.book.state.students.insert(slug.clone(), student);
        slug
    }

    /// Decisions name students, so a newcomer never gets a name that is in use.
    fn free_name(&mut self, submission: &Submission) -> String {
        let marks = submission.id.iter().cloned().chain((2..).map(|count| count.to_string()));
        let marked = marks.map(|mark| format!("{} ({mark})", submission.name));
        [submission.name.clone()]
            .into_iter()
            .chain(marked)
            .find(|name| self.names.insert(name.clone()))
            .unwrap_or_default()
    }

    fn student(&mut self, slug: &str) -> &mut Student {
        self.book.state.students.entry(slug.to_owned()).or_default()
    }
}

/// The slug of the one student, if there is just one.
fn only<'a>(mut students: impl Iterator<Item = &'a Student>) -> Option<String> {
    let first = students.next()?;
    students.next().is_none().then(|| first.slug.clone())
}

/// Whether a file has a student's name, or their name and id as downloads give them.
fn is_named_after(name: &str, id: &Option<String>, path: &Path) -> bool {
    let file: String = files::name(path).nfc().collect();
    let has_name_and_id = id.as_ref().is_some_and(|id| {
        let name = name.strip_suffix(&format!(" ({id})")).unwrap_or(name);
        file.contains(name) && file.contains(&format!("_{id}_"))
    });
    has_name_and_id || file == name || files::stem(Path::new(&file)) == name
}
