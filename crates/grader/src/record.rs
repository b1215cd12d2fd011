//! The `--out` folder: a class's verdicts and decisions, and the outputs that are made from them.
//!
//! Each step locks the folder, reads what it needs, and replaces files one at a time, each in one
//! step. So any number of runs may share a folder, and any of them may be killed at any moment.

mod decisions;
mod enrol;
mod folder;
mod import;
mod run;
mod state;
mod task;
#[cfg(test)]
mod tests;
mod view;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use decisions::Decisions;
use folder::{DECISIONS, Folder, Locked, UNPACKED};
use import::Results;
pub(crate) use run::Settings;
use state::{CLASS, State, Student};
use tictactoe_gradebook::report::{Report, StudentResult};

/// How often a step starts over because someone saved `decisions.csv` in the middle of it.
const TRIES: usize = 20;

/// It holds nothing but the folder's path, so each call sees what others have done.
#[derive(Debug)]
pub(crate) struct Record(Folder);

impl Record {
    /// Opens the folder of an earlier run.
    pub fn open(path: &Path) -> Result<Self> {
        let record = Self(Folder::at(path));
        if !record.0.join(CLASS).exists() {
            ensure!(
                Results::read(&record.0).and_then(|it| it.into_state(&record.0)).is_some(),
                "{} holds no graded work; give the folder that `grade --out` wrote",
                path.display()
            );
            record.0.claim(true)?;
        }
        let locked = record.0.lock()?;
        record.state(&locked)?.save(&locked)?;
        drop(locked);
        Ok(record)
    }

    /// Opens or makes a folder to grade into. It writes nothing if that could harm the `inputs`,
    /// or any other file of the user's.
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let folder = Folder::at(path);
        inputs.iter().try_for_each(|input| folder.keep_clear_of(input))?;
        folder.claim(Results::read(&folder).is_some())?;
        Ok(Self(folder))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Where a student's unpacked submission is. The first release kept none.
    pub fn files_of(&self, graded: &StudentResult) -> PathBuf {
        self.0.join(UNPACKED).join(&graded.key)
    }

    fn stored(&self, locked: &Locked) -> Result<Option<State>> {
        if let Some(state) = State::load(locked)? {
            return Ok(Some(state));
        }
        let Some(mut state) = Results::read(&self.0).and_then(|it| it.into_state(&self.0)) else {
            return Ok(None);
        };
        for student in &mut state.students {
            if let Some(newer) = Student::load(locked, &student.work.slug)? {
                *student = newer;
            }
        }
        Ok(Some(state))
    }

    fn state(&self, locked: &Locked) -> Result<State> {
        self.stored(locked)?
            .with_context(|| format!("{} holds no graded work", self.folder().display()))
    }

    /// The class as it stands. This writes nothing.
    pub fn report(&self) -> Result<Report> {
        let locked = self.0.lock()?;
        let state = self.state(&locked)?;
        let decisions = Decisions::read(&locked, &state)?;
        let mut report = view::report(&state, &decisions)?;
        report.warnings.extend(decisions.rescues);
        Ok(report)
    }

    /// Lists what is open in `decisions.csv`, and rewrites the outputs.
    pub fn publish(&self) -> Result<Report> {
        self.publish_after(|_, _| Ok(()))
    }

    /// Saves one decision, as its cells would be filled in, and publishes. `key` is a student's,
    /// and `version` that of the work which the person was looking at.
    pub fn decide(
        &self,
        key: &str,
        item: &str,
        decision: &str,
        comment: &str,
        version: Option<&str>,
    ) -> Result<Report> {
        self.publish_after(|state, decisions| {
            let work = state.works().into_iter().find(|work| work.slug == key);
            let work = work.context("there is no such student; load the page again")?;
            ensure!(
                version.is_none() || version == work.version().as_deref(),
                "other work of this student has been graded since; load the page again"
            );
            decisions.decide(work, item, decision, comment)
        })
    }

    fn publish_after(
        &self,
        change: impl Fn(&State, &mut Decisions) -> Result<()>,
    ) -> Result<Report> {
        let locked = self.0.lock()?;
        let state = self.state(&locked)?;
        for _ in 0..TRIES {
            let mut decisions = Decisions::read(&locked, &state)?;
            change(&state, &mut decisions)?;
            let (mut report, rescues) =
                (view::report(&state, &decisions)?, decisions.rescues.clone());
            if decisions.save_listing(&locked, &report)? {
                let outputs = report.outputs(state.roster()?.as_ref())?;
                let moved = locked
                    .replace_outputs(&outputs)
                    .context("the record is saved, but not all outputs are")?;
                report.warnings.extend(rescues.into_iter().chain(moved));
                return Ok(report);
            }
        }
        bail!("{DECISIONS} keeps changing; stop what is writing it, and try again")
    }
}
