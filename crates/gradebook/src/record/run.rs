//! The start of a run of `grade`: its settings and students go into the record, and jobs come out.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use tictactoe_common::text;
use tictactoe_intake::{Class, Contents, Kind, Submission};

use super::book::Book;
use super::enrol::Enroller;
use super::folder::{Locked, spare_of};
use super::job::{Arrival, Job};
use super::settings::{PlaySettings, Settings};
use super::state::{Download, State};
use super::student::{Finding, Student};
use super::work::Trust;
use super::{Record, migrate};
use crate::Rubric;

/// What is to be played, and under which rubric.
#[derive(Debug)]
pub struct Plan {
    /// The rubric that the record has from here on.
    pub rubric: Rubric,
    /// How programs are played, unless a job says otherwise.
    pub settings: PlaySettings,
    /// One for each student whose result may have to change.
    pub jobs: Vec<Job>,
}

impl Record {
    /// Gives a test of whether the record has a student of this name.
    pub fn knows(&self) -> Result<impl Fn(&str) -> bool + use<>> {
        let state = migrate::load(&self.folder.lock()?, &self.marker)?;
        let students = state.into_iter().flat_map(|state| state.students.into_values());
        let keys: HashSet<String> = students.map(|student| student.key).collect();
        Ok(move |name: &str| keys.contains(name))
    }

    /// Takes in the class that was read from `path`. `contents` are those of its submissions.
    ///
    /// A mistake in `decisions.csv` is an error, and nothing is changed then.
    pub fn add_class(
        &self,
        class: &Class,
        path: &Path,
        contents: Vec<Contents>,
        settings: &Settings,
    ) -> Result<Plan> {
        let path = path.canonicalize()?.to_string_lossy().into_owned();
        let locked = self.folder.lock()?;
        let mut book = self.book_for(&locked, settings)?;
        book.state.settings = settings.play_after(&book.state.settings);
        let misread = take_out_the_misread(&mut book, class, &path)?;
        let taken_out = book.state.taken_out(&locked)?;
        let mut enroller = Enroller::new(&mut book, locked.page_names(), taken_out);
        let slugs = enroller.class(class, &path, &contents);
        let mut notes = enroller.notes;

        let (mut jobs, mut taken) = (Vec::new(), HashSet::new());
        for ((submission, contents), slug) in class.submissions().iter().zip(contents).zip(slugs) {
            let arrival = Arrival {
                submission: submission.clone(),
                contents,
                trust: Trust::Dated,
                path: path.clone(),
                is_from_a_class: true,
            };
            jobs.push(self.job(&mut book.state, &slug, arrival)?);
            taken.insert(slug);
        }
        // Those who are not in this download are held to the same settings and the same grader.
        for student in book.state.students.values() {
            if !taken.contains(&student.slug)
                && student.joined.is_none()
                && student.played.as_ref().is_some_and(|played| played.settings.is_some())
            {
                jobs.push(Job::new(&self.folder, student, None, &book.state.settings));
            }
        }
        notes.extend(misread.iter().map(|student| {
            format!(
                "{} came from reading the class as another kind, and was moved to kept",
                student.name
            )
        }));
        self.begin(&locked, book, jobs, notes, &misread)
    }

    /// Takes in one submission, as the work of `owner` or else of the student whom it is named
    /// after. Settings for playing it hold for that student alone.
    pub fn add_submission(
        &self,
        path: &Path,
        owner: Option<&str>,
        settings: &Settings,
    ) -> Result<Plan> {
        let mut submission = Submission::at(path)?;
        let path = path.canonicalize()?;
        let locked = self.folder.lock()?;
        let mut book = self.book_for(&locked, settings)?;
        let class = self.class_around(&book.state, &path);
        let entry = class.as_ref().and_then(|class| class.submission_at(&path));
        let enrolled = entry.and_then(|entry| {
            let slugs = &book.state.download.as_ref()?.students;
            let mut students = slugs.iter().filter_map(|slug| book.state.students.get(slug));
            students.find(|student| student.key == entry.key).map(|student| student.slug.clone())
        });
        // One entry of the class stands for all of that student's, under the names that they gave.
        let is_an_entry = enrolled.is_some()
            && entry.is_some_and(|entry| entry.paths().contains(&path.as_path()));
        if let Some(entry) = entry
            && is_an_entry
        {
            submission = entry.clone();
        }
        let mut enroller = Enroller::new(&mut book, locked.page_names(), Vec::new());
        let slug = match enrolled {
            Some(slug) if owner.is_none() => slug,
            _ => enroller.one(&submission, &path, owner)?,
        };
        let notes = enroller.notes;

        let class_settings = book.state.settings.clone();
        let student = book.state.students.entry(slug.clone()).or_default();
        let own = settings.play_after(student.own_settings.as_ref().unwrap_or(&class_settings));
        student.own_settings = (own != class_settings).then_some(own);
        let trust = if owner.is_some() || student.enrolment.is_none() {
            Trust::Forced
        } else {
            Trust::Picked
        };
        let mut contents = submission.contents()?;
        // The download's own name for a file does not make it another program.
        if trust == Trust::Picked && !is_an_entry && student.work.has_the_bytes_of(&contents) {
            contents.program = None;
        }
        let path = path.to_string_lossy().into_owned();
        let arrival = Arrival { submission, contents, trust, path, is_from_a_class: false };
        let mut job = self.job(&mut book.state, &slug, arrival)?;
        if let Some(arrival) = job.arrival.as_mut()
            && is_an_entry
            && owner.is_none()
        {
            arrival.is_from_a_class = book.state.students[&slug].own_settings.is_none();
        }
        self.begin(&locked, book, vec![job], notes, &[])
    }

    /// Stores a job's work and its result. `finding` is `None` if the earlier one still holds.
    pub fn finish(&self, job: &Job, finding: Option<Finding>) -> Result<()> {
        job.finish(&self.folder, finding)
    }

    /// Notes why a job has no result. The student keeps their earlier work and its result.
    pub fn give_up(&self, job: &Job, reason: String, was_stopped: bool) -> Result<()> {
        let locked = self.folder.lock()?;
        let mut student = job.student(&locked)?;
        if !was_stopped || student.played.is_none() {
            student.unfinished = Some(reason);
        }
        student.save(&locked)
    }

    /// The record as it is, or a new one, with the run's rubric and roster.
    fn book_for(&self, locked: &Locked, settings: &Settings) -> Result<Book> {
        let mut state = match migrate::load(locked, &self.marker)? {
            Some(state) => state,
            None => State::new(Rubric::built_in(settings.assignment)).load_the_rest(locked)?,
        };
        ensure!(
            state.rubric.assignment == settings.assignment,
            "{} is the record of {}; give another folder with --out",
            self.folder().display(),
            state.rubric.assignment
        );
        state.rubric = settings.rubric_after(state.rubric.clone());
        state.roster = settings.roster_after(&state.roster);
        Book::of(state)
    }

    /// The last class, if it is a folder that holds this path.
    fn class_around(&self, state: &State, path: &Path) -> Option<Class> {
        let download =
            state.download.as_ref().filter(|download| path.starts_with(&download.path))?;
        let kinds = [Kind::Plain, Kind::Canvas, Kind::Moodle, Kind::Blackboard, Kind::Brightspace];
        let kind = kinds.into_iter().find(|kind| kind.id() == download.kind);
        let folder = Path::new(&download.path);
        if folder.is_dir() { Class::read_as(kind, folder, Some(self.folder())).ok() } else { None }
    }

    fn job(&self, state: &mut State, slug: &str, mut arrival: Arrival) -> Result<Job> {
        let student = state.students.entry(slug.to_owned()).or_default();
        let is_of_an_earlier_version =
            migrate::recognise(student, &arrival.submission, &arrival.contents)?;
        if arrival.trust != Trust::Forced && is_of_an_earlier_version {
            arrival.trust = Trust::Old;
        } else if arrival.trust == Trust::Dated
            && !student.download_questions.is_empty()
            && student.graded_alone.is_none()
        {
            // The usual answer to a download's question is to delete or rename one of its files.
            arrival.trust = Trust::Correction;
        }
        let job = Job::new(&self.folder, student, Some(arrival), &state.settings);
        if job.outdates(student) {
            student.unfinished = Some("their newer work has not been played yet".into());
        }
        Ok(job)
    }

    /// Takes in the sheets, and stores all that the run has changed so far.
    fn begin(
        &self,
        locked: &Locked,
        mut book: Book,
        jobs: Vec<Job>,
        mut notes: Vec<String>,
        misread: &[Student],
    ) -> Result<Plan> {
        book.call_the_roll()?;
        let mut memory = self.memory();
        let sheets = memory.read_sheets(locked, &mut book, &self.marker)?;
        for student in misread {
            let file = Student::file_of(&student.slug);
            let _ = std::fs::remove_file(locked.folder.join(&spare_of(&file)));
            locked.move_aside(&file)?;
        }
        book.state.save(locked)?;
        sheets.keep_copies(locked)?;

        let older: Vec<&str> =
            jobs.iter().filter(|job| job.has_older).map(|job| job.name.as_str()).collect();
        if !older.is_empty() {
            notes.push(format!(
                "this is older work than the record has of {}, and was not used; to use it anyway, grade it by itself with --student",
                text::clip(&older.join(", "), 600)
            ));
        }
        notes.into_iter().for_each(|note| memory.note(note));
        Ok(Plan { rubric: book.state.rubric, settings: book.state.settings, jobs })
    }
}

/// Takes out the students who came from reading the same class as another kind. Someone who has
/// been marked stays, since the file at this path may as well be another download.
fn take_out_the_misread(book: &mut Book, class: &Class, path: &str) -> Result<Vec<Student>> {
    let state = &mut book.state;
    let is_misread =
        |download: &Download| download.path == path && download.kind != class.kind().id();
    let slugs = state
        .download
        .clone()
        .filter(is_misread)
        .map(|download| download.students)
        .unwrap_or_default();
    let unmarked = slugs.iter().filter(|slug| state.history.of_student(slug).is_empty());
    let misread: Vec<Student> = unmarked.filter_map(|slug| state.students.remove(slug)).collect();
    if !misread.is_empty() {
        book.call_the_roll()?;
    }
    Ok(misread)
}
