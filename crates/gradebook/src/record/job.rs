//! Bringing one student up to date. Their work, its copy and its result are stored together.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use tictactoe_common::{files, interrupt};
use tictactoe_intake::{Contents, Portion, Submission};

use super::folder::{Folder, Locked, STORE, UNPACKED, make_folder};
use super::history;
use super::settings::PlaySettings;
use super::student::{Doubt, Finding, Played, Student};
use super::work::{Received, Trust, Version};

/// Holds a finished copy of a student's work until their file says that it is theirs.
const NEXT: &str = "record/next";

/// What a run has to do for one student. [`Record::finish`](crate::Record::finish) ends it.
#[derive(Debug)]
pub struct Job {
    /// The student's key in a report.
    pub key: String,
    /// The student's name.
    pub name: String,
    /// The student's latest program, or `None` if the record cannot get it back.
    pub program: Option<Submission>,
    /// How it is to be played.
    pub settings: PlaySettings,
    /// What was found in the same program before. It need not be played if that still holds.
    pub earlier: Option<Finding>,
    /// See [`Version::played`].
    played: Option<String>,
    pub(super) arrival: Option<Arrival>,
    /// Whether the submission was passed over, as older than the record's work.
    pub(super) has_older: bool,
}

/// A submission, and how it came.
#[derive(Debug)]
pub(super) struct Arrival {
    pub submission: Submission,
    pub contents: Contents,
    pub trust: Trust,
    /// The path of its class, or its own.
    pub path: String,
    pub is_from_a_class: bool,
}

impl Job {
    pub(super) fn new(
        folder: &Folder,
        student: &Student,
        arrival: Option<Arrival>,
        class: &PlaySettings,
    ) -> Self {
        let received =
            arrival.as_ref().map(|arrival| student.work.receive(&arrival.contents, arrival.trust));
        let version = received.as_ref().map_or(&student.work, |received| &received.work).current();
        let played = version.map(|version| version.played().clone());
        let own = if replaces_the_program(&arrival, &received) {
            None
        } else {
            student.own_settings.as_ref()
        };
        let earlier = student
            .played
            .as_ref()
            .filter(|earlier| earlier.program.is_some() && earlier.program == played);
        let arrived = arrival.as_ref().filter(|arrival| {
            let digest = arrival.contents.program.as_ref().map(|program| &program.digest);
            version.is_some_and(|version| version.program.as_ref() == digest)
        });
        // What an earlier release played may have needed a command, which it did not store.
        let may_play_the_copy = earlier.is_none_or(|earlier| earlier.settings.is_some())
            || student.own_settings.is_some();
        let mut program = match arrived {
            Some(arrival) => Some(arrival.submission.clone()),
            None if may_play_the_copy => stored_program(folder, student),
            None => None,
        };
        if let Some(program) = &mut program {
            program.private.extend(folder.own_places());
        }
        Self {
            key: student.slug.clone(),
            name: student.name.clone(),
            program,
            settings: own.unwrap_or(class).clone(),
            earlier: earlier.map(|earlier| earlier.finding.clone()),
            played,
            has_older: received.is_some_and(|received| received.has_older),
            arrival,
        }
    }

    /// Whether it is for a submission of this run, and not only for work that the record has.
    pub fn is_for_a_submission(&self) -> bool {
        self.arrival.is_some()
    }

    /// Whether the student has a result that this job is going to replace with one for newer work.
    pub(super) fn outdates(&self, student: &Student) -> bool {
        student
            .played
            .as_ref()
            .is_some_and(|played| played.program.is_some() && played.program != self.played)
    }

    /// `finding` is `None` if the earlier one stays.
    pub(super) fn finish(&self, folder: &Folder, finding: Option<Finding>) -> Result<()> {
        loop {
            // Copying is slow, so it is done without the lock, and again if another run came between.
            let before = self.student(&folder.lock()?)?;
            let received = self
                .arrival
                .as_ref()
                .map(|arrival| before.work.receive(&arrival.contents, arrival.trust));
            let draft = match (&self.arrival, &received) {
                (Some(arrival), Some(received)) => draft_a_copy(folder, &before, arrival, received)
                    .with_context(|| {
                        format!("cannot write {}", folder.join(&before.copy()).display())
                    })?,
                _ => None,
            };
            let locked = folder.lock()?;
            let mut student = self.student(&locked)?;
            if student.work != before.work {
                continue;
            }
            if replaces_the_program(&self.arrival, &received) {
                student.own_settings = None;
            }
            if let (Some(arrival), Some(received)) = (&self.arrival, received) {
                take(&locked, &mut student, arrival, received)?;
            }
            if student.work.current().map(Version::played) == self.played.as_ref() {
                if let Some(finding) = finding {
                    let (settings, at) = (
                        Some(self.settings.digest()),
                        Some(history::to_the_minute(&history::now())),
                    );
                    student.played =
                        Some(Played { program: self.played.clone(), settings, at, finding });
                }
                student.unfinished = None;
            }
            return save_with_copy(&locked, &student, draft);
        }
    }

    pub(super) fn student(&self, locked: &Locked) -> Result<Student> {
        let student = locked.load(&Student::file_of(&self.key))?;
        student.with_context(|| format!("{} was taken out of the record; grade again", self.name))
    }
}

/// A command that was named for one program may be wrong for the next that a class brings.
fn replaces_the_program(arrival: &Option<Arrival>, received: &Option<Received>) -> bool {
    arrival.as_ref().is_some_and(|arrival| arrival.is_from_a_class)
        && received.as_ref().is_some_and(|received| received.takes_the_program)
}

/// The record's copy of a student's work, unless it lacks some of the program or was edited.
pub(super) fn stored_program(folder: &Folder, student: &Student) -> Option<Submission> {
    let mut copy = Submission::inside(&folder.join(&student.copy())).ok()?;
    copy.private.push(std::env::temp_dir());
    let program = copy.contents().ok()?.program.map(|program| program.digest);
    (program == student.work.current()?.program).then_some(copy)
}

/// Makes what was received the student's work.
pub(super) fn take(
    locked: &Locked,
    student: &mut Student,
    arrival: &Arrival,
    received: Received,
) -> Result<()> {
    if received.changes_files() {
        if let Some(version) = student.work.version()
            && student.played.is_some()
        {
            let earlier = serde_json::to_vec_pretty(&student.played)?;
            locked.put(&format!("{STORE}/earlier/{}-{version}.json", student.slug), &earlier)?;
        }
        student.doubts.retain(|doubt| !matches!(doubt, Doubt::MayBeOlder(_)));
    }
    let is_the_work = !received.has_older && !received.is_in_doubt;
    if is_the_work && (arrival.contents.program.is_some() || student.download_questions.is_empty())
    {
        student.download_questions.clone_from(&arrival.submission.questions);
    }
    if received.is_in_doubt {
        let doubt = Doubt::MayBeOlder(files::name(Path::new(&arrival.path)));
        if !student.doubts.contains(&doubt) {
            student.doubts.push(doubt);
        }
    }
    if arrival.is_from_a_class && is_the_work && arrival.contents.program.is_some() {
        student.graded_alone = None;
    } else if !arrival.is_from_a_class && received.takes_the_program {
        student.graded_alone = Some(arrival.path.clone());
    }
    student.work = received.work;
    Ok(())
}

/// Puts together the files of the work as it will be, from the submission and the earlier copy.
/// None if the copy that is there will do.
pub(super) fn draft_a_copy(
    folder: &Folder,
    student: &Student,
    arrival: &Arrival,
    received: &Received,
) -> Result<Option<TempDir>> {
    let earlier = folder.join(&student.copy());
    let is_needed = !folder.is_temporary() && (received.changes_files() || !earlier.exists());
    if !is_needed {
        return Ok(None);
    }
    let Some(version) = received.work.current() else { return Ok(None) };
    let draft = tempfile::Builder::new().prefix(".draft").tempdir_in(folder.join(STORE))?;
    let copy = draft.path().join("copy");
    arrival.submission.copy_to(&copy)?;
    interrupt::check()?;

    let mut wanted = version.documents.clone();
    wanted.extend(version.program_files.clone());
    let portions = [&arrival.contents.program, &arrival.contents.documents];
    for (path, digest) in portions.into_iter().flatten().flat_map(|Portion { files, .. }| files) {
        if wanted.get(path) == Some(digest) {
            wanted.remove(path);
        } else if copy.join(path).is_file() {
            fs::remove_file(copy.join(path))?;
        }
    }
    for path in wanted.keys().filter(|path| earlier.join(path).is_file()) {
        make_folder(&copy.join(path).with_file_name(""))?;
        fs::copy(earlier.join(path), copy.join(path))?;
    }
    Ok(Some(draft))
}

/// A run that is killed in here leaves the earlier work with its copy, or the new work with its.
pub(super) fn save_with_copy(
    locked: &Locked,
    student: &Student,
    draft: Option<TempDir>,
) -> Result<()> {
    if let Some(draft) = draft {
        let next = locked.folder.join(&next_copy(student));
        if next.exists() {
            fs::remove_dir_all(&next)?;
        }
        make_folder(&locked.folder.join(NEXT))?;
        fs::rename(draft.path().join("copy"), next)?;
    }
    student.save(locked)?;
    put_the_copy_in_place(locked, student)
}

/// Moves a copy that is waiting to `unpacked`, and the earlier one to `kept`.
pub(super) fn put_the_copy_in_place(locked: &Locked, student: &Student) -> Result<()> {
    let (next, place) =
        (locked.folder.join(&next_copy(student)), locked.folder.join(&student.copy()));
    if next.exists() {
        if place.exists() {
            locked.move_aside(&student.copy())?;
        }
        make_folder(&locked.folder.join(UNPACKED))?;
        fs::rename(next, &place).with_context(|| format!("cannot write {}", place.display()))?;
    }
    Ok(())
}

fn next_copy(student: &Student) -> String {
    format!("{NEXT}/{}-{}", student.slug, student.work.version().unwrap_or_default())
}
