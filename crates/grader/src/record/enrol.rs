//! Which student of the record a submission is.

use std::path::{Path, PathBuf};

use super::state::{Download, Enrolled, State, Student};
use crate::report::Stray;
use crate::work::{Slugs, System, Work};
use crate::{Class, Submission, files};

/// A submission to bring up to date in the record.
pub(crate) struct Task {
    pub slug: String,
    pub(super) submission: Submission,
    pub(super) is_from_a_class: bool,
    /// Its path, if it is other work than the class's own for that student.
    pub(super) alone: Option<String>,
}

impl State {
    /// Adds the class's new students. Those who are not in it stay.
    pub fn enrol_class(&mut self, class: &Class, path: &Path, slugs: &mut Slugs) -> Vec<Task> {
        let kind = class.kind().id();
        let mut tasks: Vec<Task> = Vec::new();
        for submission in class.submissions() {
            let parts = submission.parts.iter().map(|(path, name)| (shown(path), name.clone()));
            let mut enrolled = Enrolled { kind: kind.into(), parts: parts.collect(), digest: None };
            let known = self.place(|student| {
                student.enrolled.as_ref().is_some_and(|it| it.kind == kind)
                    && student.work.key == submission.key
            });
            let earlier = |student: &Student| match (&student.enrolled, &student.graded_alone) {
                (Some(_), _) => false,
                (None, Some(path)) => owns(&submission.name, &enrolled, Path::new(path)),
                // The first release kept no keys or paths.
                (None, None) if submission.id.is_some() => student.work.id == submission.id,
                (None, None) => {
                    let name = &student.work.name;
                    student.work.id.is_none() && owns(&submission.name, &enrolled, Path::new(name))
                }
            };
            let at = known.or_else(|| self.students.iter().position(earlier));
            let at = at.unwrap_or_else(|| self.add(submission, slugs));
            let name = self.free_name(at, submission);
            let student = &mut self.students[at];
            enrolled.digest = student.enrolled.take().and_then(|it| it.digest);
            student.enrolled = Some(enrolled);
            let Work { slug, finding, unfinished, .. } = std::mem::take(&mut student.work);
            let (system, work) =
                (System::of(class, submission), Work::of(submission, slug.clone()));
            student.work = Work { name, system, finding, unfinished, ..work };
            tasks.push(Task {
                slug,
                submission: submission.clone(),
                is_from_a_class: true,
                alone: None,
            });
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
        let mut submission = submission.clone();
        let mut alone = Some(shown(path));
        let of_the_class = self.place(|student| {
            student.enrolled.as_ref().is_some_and(|it| owns(&student.work.name, it, path))
        });
        let at = of_the_class
            .or_else(|| self.place(|student| student.graded_alone == alone))
            .or_else(|| {
                self.place(|student| {
                    let name = &student.work.name;
                    (student.enrolled.is_none() && student.graded_alone.is_none())
                        && (*name == submission.name || *name == files::stem(path))
                })
            })
            .unwrap_or_else(|| {
                let at = self.add(&submission, slugs);
                self.students[at].work.name = self.free_name(at, &submission);
                self.students[at].graded_alone.clone_from(&alone);
                at
            });
        let parts = self.students[at].enrolled.as_ref().map_or(&[][..], |it| &it.parts);
        // One entry of a download stands for all of that student's, under the names they gave.
        if parts.iter().any(|(part, _)| files::name(Path::new(part)) == files::name(path)) {
            let beside = |part: &str| path.with_file_name(files::name(Path::new(part)));
            let all = parts.iter().map(|(part, name)| (beside(part), name.clone()));
            submission.parts = all.filter(|(part, _)| part.exists()).collect();
            alone = alone.filter(|path| parts.iter().all(|(part, _)| part != path));
        }
        Task {
            slug: self.students[at].work.slug.clone(),
            submission,
            is_from_a_class: false,
            alone,
        }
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

/// Whether a path is in a student's entries, or is named after one of them or after the student.
fn owns(name: &str, enrolled: &Enrolled, path: &Path) -> bool {
    let mut parts = enrolled.parts.iter().map(|(part, _)| PathBuf::from(part));
    [files::name(path), files::stem(path)].iter().any(|it| it == name)
        || parts.any(|part| path.starts_with(&part) || part.file_name() == path.file_name())
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
