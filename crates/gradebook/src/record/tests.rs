//! The record through its public interface, with a pretend grader so that a run takes no time.

mod marking;
mod owners;
mod sheet;
mod term;
mod work;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tempfile::{TempDir, tempdir};
use tictactoe_assignment::Assignment::Assignment9;
use tictactoe_assignment::{Check, Status, Verdict};
use tictactoe_common::files;
use tictactoe_intake::Class;

use crate::{
    Edit, Finding, Job, NotSaved, Record, Report, Rubric, Setting, Settings, StudentResult,
};

/// A program that passes everything gets 30, before its design.
const RUBRIC: &str = "[points]\nruns = 6\nwins = 20\ntie = 4\n[manual]\ndesign = 10";
const WITHOUT_DESIGN: &str = "[points]\nruns = 6\nwins = 20\ntie = 4";

/// A folder that holds downloads, and the record in `out`.
struct Course(TempDir);

impl Course {
    /// Grades a first download, `week1`, under a rubric.
    fn new(rubric: &str, files: &[(&str, &str)]) -> Self {
        let course = Self(tempdir().unwrap());
        course.download("week1", files);
        course.grade_with("week1", &with_rubric(rubric));
        course
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        files::write_atomically(&self.path(name), contents.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn download(&self, folder: &str, files: &[(&str, &str)]) {
        for (name, text) in files {
            self.put(&format!("{folder}/{name}"), text);
        }
    }

    /// Starts a run, and finishes the first `limit` of its jobs. Gives the keys of their students.
    fn start(
        &self,
        folder: &str,
        settings: &Settings,
        limit: usize,
    ) -> Result<(Record, Vec<String>)> {
        let (path, out) = (self.path(folder), self.path("out"));
        let mut class = Class::read(&path, Some(&out))?;
        let record = Record::create(&out, None, &[&path], "first")?;
        class.adopt_documents(record.knows()?);
        let contents = class.submissions().iter().map(|submission| submission.contents().unwrap());
        let plan = record.add_class(&class, &path, contents.collect(), settings)?;
        let jobs = &plan.jobs[..limit.min(plan.jobs.len())];
        for job in jobs {
            record.finish(job, play(job))?;
        }
        Ok((record, jobs.iter().map(|job| job.key.clone()).collect()))
    }

    fn grade_with(&self, folder: &str, settings: &Settings) -> Arc<Report> {
        self.start(folder, settings, usize::MAX).unwrap().0.publish().unwrap()
    }

    fn grade(&self, folder: &str) -> Arc<Report> {
        self.grade_with(folder, &Settings::remembered(Assignment9))
    }

    /// Why a run is refused.
    fn refusal(&self, folder: &str) -> String {
        format!("{:#}", self.start(folder, &Settings::remembered(Assignment9), 0).err().unwrap())
    }

    fn grade_alone(&self, file: &str, owner: Option<&str>) -> Result<Arc<Report>> {
        let record = Record::create(&self.path("out"), Some(&self.path(file)), &[], "first")?;
        let plan =
            record.add_submission(&self.path(file), owner, &Settings::remembered(Assignment9))?;
        record.finish(&plan.jobs[0], play(&plan.jobs[0]))?;
        record.publish()
    }

    fn open(&self) -> Record {
        Record::open(&self.path("out"), "first").unwrap()
    }

    /// Decides as the marking page does, and publishes.
    fn decide(&self, student: &str, item: &str, decision: &str, comment: &str) -> Arc<Report> {
        let record = self.open();
        save(&record, student, item, decision, comment).unwrap();
        record.publish().unwrap()
    }

    fn publish(&self) -> Arc<Report> {
        self.open().publish().unwrap()
    }

    fn sheet(&self) -> String {
        self.read("out/decisions.csv")
    }

    fn save_sheet(&self, contents: impl AsRef<[u8]>) {
        self.put("out/decisions.csv", contents);
    }

    /// Gives a second marker a copy of the folder, as `theirs`.
    fn copy_for_a_second_marker(&self) -> Record {
        let (ours, theirs) = (self.path("out"), self.path("theirs"));
        let _ = fs::remove_dir_all(&theirs);
        for file in files::walk(&ours).unwrap() {
            let copy = theirs.join(file.strip_prefix(&ours).unwrap());
            files::write_atomically(&copy, &fs::read(&file).unwrap()).unwrap();
        }
        Record::open(&theirs, "second").unwrap()
    }

    fn merge(&self, other: &str) -> Arc<Report> {
        let record = self.open();
        record.merge(&self.path(other), "second").unwrap();
        record.publish().unwrap()
    }
}

fn with_rubric(text: &str) -> Settings {
    let rubric = Setting::Named(Rubric::parse(Assignment9, text).unwrap());
    Settings { rubric, ..Settings::remembered(Assignment9) }
}

fn edit(student: &str, item: &str, decision: &str, comment: &str) -> Edit {
    let (decision, comment) = (Some(decision.to_owned()), Some(comment.to_owned()));
    Edit { student: student.into(), item: item.into(), decision, comment, seen: None }
}

fn save(
    record: &Record,
    student: &str,
    item: &str,
    decision: &str,
    comment: &str,
) -> Result<(), NotSaved> {
    record.decide(&[edit(student, item, decision, comment)])
}

/// A program fails `wins` if it holds the word "loses", and `tie` if a command starts it. One
/// without the word "game" cannot be played.
fn play(job: &Job) -> Option<Finding> {
    let fingerprint = Some(format!("{:?}", job.settings));
    if job.earlier.as_ref().is_some_and(|earlier| earlier.fingerprint == fingerprint) {
        return None;
    }
    let scratch = tempdir().unwrap();
    job.program.as_ref()?.copy_program_to(scratch.path()).unwrap();
    let source: String = files::walk(scratch.path()).unwrap().iter().map(read).collect();
    let verdict = |check| match check {
        _ if !source.contains("game") => Verdict::not_played(check, "it is no game"),
        Check::Wins if source.contains("loses") => Verdict::new(check, Status::Fail, "It loses."),
        Check::Tie if job.settings.command.is_some() => {
            Verdict::new(check, Status::Fail, "No tie.")
        }
        _ => Verdict::pass(check),
    };
    let verdicts = Check::all(Assignment9).into_iter().map(verdict).collect();
    Some(Finding { fingerprint, verdicts, ..Finding::default() })
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// Such as `a 12, b open`.
fn grades(report: &Report) -> String {
    let grade = |student: &StudentResult| match student.is_final {
        true => format!("{} {}", student.name, student.score),
        false => format!("{} open", student.name),
    };
    report.submissions.iter().map(grade).collect::<Vec<_>>().join(", ")
}

fn changes(report: &Report) -> Vec<String> {
    report.changes.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warns(report: &Report, words: &str) {
    assert!(
        report.warnings.iter().any(|warning| warning.contains(words)),
        "{:#?}",
        report.warnings
    );
}
