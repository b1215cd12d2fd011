//! Which student of the record a submission is.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::state::{Download, Enrolled, State, Student};
use super::task::{Origin, Task};
use tictactoe_common::{files, text};
use tictactoe_gradebook::report::Stray;
use tictactoe_gradebook::work::{Slugs, System, Work};
use tictactoe_intake::{Class, Part, Submission};

impl State {
    /// Adds the class's new students. Those who are not in it stay.
    pub fn enrol_class(&mut self, class: &Class, path: &Path, slugs: &mut Slugs) -> Vec<Task> {
        let kind = class.kind().id();
        let mut tasks: Vec<Task> = Vec::new();
        for submission in class.submissions() {
            let parts = submission.parts.iter().map(|part| (shown(&part.path), part.name.clone()));
            let mut enrolled = Enrolled { kind: kind.into(), parts: parts.collect(), digest: None };
            let known = self.enrolled(class, submission);
            let mut work = Work {
                system: System::of(class, submission),
                ..Work::of(submission, String::new())
            };
            // Some were graded by themselves, and the first release kept no keys.
            let is_theirs = |student: &Student| {
                let path = Path::new(student.graded_alone.as_ref().unwrap_or(&student.work.name));
                match &student.work.id {
                    Some(_) => student.work.id == work.id,
                    None => enrolled.holds(path) || is_named_after(&work, path),
                }
            };
            let unenrolled =
                || self.students.iter().position(|it| it.enrolled.is_none() && is_theirs(it));
            let namesake = || {
                self.place(|it| {
                    it.enrolled.is_none() && (&it.work.name, &it.work.id) == (&work.name, &work.id)
                })
            };
            let at = known.or_else(namesake).or_else(unenrolled);
            let at = at.unwrap_or_else(|| self.add(submission, slugs));
            work.name = self.free_name(at, submission);
            let student = &mut self.students[at];
            enrolled.digest = student.enrolled.take().and_then(|it| it.digest);
            student.enrolled = Some(enrolled);
            let Work { slug, finding, earlier_versions, unfinished, .. } =
                std::mem::take(&mut student.work);
            student.work =
                Work { slug: slug.clone(), finding, earlier_versions, unfinished, ..work };
            tasks.push(Task { slug, submission: submission.clone(), origin: Origin::Class });
        }
        self.strays = Stray::all_of(class);
        self.download = Some(Download {
            path: shown(path),
            kind: kind.into(),
            in_words: class.kind().to_string(),
            students: tasks.iter().map(|task| task.slug.clone()).collect(),
        });
        tasks
    }

    /// A note for each id that the class gives to another name than the record has.
    pub fn new_names(&self, class: &Class) -> Vec<String> {
        let note = |submission: &Submission| {
            let (old, new) =
                (&self.students[self.enrolled(class, submission)?].work.name, &submission.name);
            let note =
                format!("{new} has the id that {old} had, and is taken to be the same student");
            (!old.starts_with(new) && !new.starts_with(old)).then(|| text::one_line(&note))
        };
        class.submissions().iter().filter_map(note).collect()
    }

    fn enrolled(&self, class: &Class, submission: &Submission) -> Option<usize> {
        self.place(|student| {
            student.enrolled.as_ref().is_some_and(|it| it.kind == class.kind().id())
                && student.work.key == submission.key
        })
    }

    /// Takes out the students who came from reading the same class as another kind.
    pub fn take_misread(&mut self, class: &Class, path: &Path) -> Vec<Student> {
        let same = self.download.as_ref().filter(|it| it.path == shown(path));
        let Some(misread) = same.filter(|it| it.kind != class.kind().id()) else {
            return Vec::new();
        };
        self.students.extract_if(.., |it| misread.students.contains(&it.work.slug)).collect()
    }

    /// Finds whose a single submission is, or adds a student for it.
    pub fn enrol_one(&mut self, submission: &Submission, path: &Path, slugs: &mut Slugs) -> Task {
        // Two files that only share a name, such as `game.py`, are not one student's.
        let has_a_name = |it: &Student| {
            it.enrolled.is_some() || it.graded_alone.is_none() || it.work.key.is_empty()
        };
        let known = (self.place(|it| it.enrolled.as_ref().is_some_and(|it| it.holds(path))))
            .or_else(|| self.place(|it| it.graded_alone == Some(shown(path))))
            .or_else(|| self.place(|it| has_a_name(it) && is_named_after(&it.work, path)));
        let at = known.unwrap_or_else(|| {
            let at = self.add(submission, slugs);
            self.students[at].work.name = self.free_name(at, submission);
            self.students[at].graded_alone = Some(shown(path));
            at
        });
        let Student { work, enrolled, .. } = &self.students[at];
        let (slug, origin) = (work.slug.clone(), Origin::Alone(shown(path)));
        let mut task = Task { slug, submission: submission.clone(), origin };
        // One entry of a download stands for all of that student's, under the names they gave.
        let parts = enrolled.iter().flat_map(|it| &it.parts);
        let beside = |part: &str| path.with_file_name(files::name(Path::new(part)));
        if parts.clone().any(|(part, _)| beside(part) == path) {
            let all = parts.clone().map(|(part, name)| Part::new(beside(part), name.clone()));
            task.submission.parts = all.filter(|part| part.path.exists()).collect();
        }
        if parts.clone().any(|(part, _)| path == part) {
            task.origin = Origin::Entry;
        }
        task
    }

    /// The one student who fits.
    fn place(&self, fits: impl Fn(&Student) -> bool) -> Option<usize> {
        let mut places = (0..self.students.len()).filter(|&at| fits(&self.students[at]));
        places.next().filter(|_| places.next().is_none())
    }

    fn add(&mut self, submission: &Submission, slugs: &mut Slugs) -> usize {
        let work = Work::of(submission, slugs.take(&submission.name, &submission.key));
        self.students.push(Student { work, ..Student::default() });
        self.students.len() - 1
    }

    /// Decisions name students, so a newcomer never gets a name that is in use.
    fn free_name(&self, at: usize, submission: &Submission) -> String {
        let is_free = |name: &String| {
            self.students.iter().enumerate().all(|(other, it)| other == at || it.work.name != *name)
        };
        let marks = submission.id.iter().cloned().chain((2..).map(|count| count.to_string()));
        let marked = marks.map(|mark| format!("{} ({mark})", submission.name));
        [submission.name.clone()].into_iter().chain(marked).find(is_free).unwrap_or_default()
    }
}

impl Enrolled {
    fn holds(&self, path: &Path) -> bool {
        self.parts.iter().any(|(part, _)| path.starts_with(part))
    }
}

/// Whether a file has the student's name, or their name and id as downloads give them.
fn is_named_after(work: &Work, path: &Path) -> bool {
    let file: String = files::name(path).nfc().collect();
    let has_name_and_id = work.id.as_ref().is_some_and(|id| {
        let name = work.name.strip_suffix(&format!(" ({id})")).unwrap_or(&work.name);
        file.contains(name) && file.contains(&format!("_{id}_"))
    });
    has_name_and_id || file == work.name || files::stem(Path::new(&file)) == work.name
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
