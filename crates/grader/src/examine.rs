//! From a submission to its verdicts. Points are no part of this.
//!
//! An [`Examiner`] unpacks the submission into a scratch folder, finds the program that the student
//! meant ([`choice`]), lets the referee play it ([`machine`]), and adds what its source shows.

mod choice;
mod machine;
mod verdicts;

use std::time::Duration;

use anyhow::{Context, Result, bail};

use choice::{Choice, Chooser, Contender};
use tictactoe_assignment::Assignment;
use tictactoe_assignment::{Status, Verdict};
use tictactoe_common::interrupt;
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_intake::Submission;
use tictactoe_program::source;
use tictactoe_program::{Build, BuildError, Inspection, Program, ScratchDirs};
use tictactoe_referee as referee;
use tictactoe_referee::Wording;

/// Everything besides the submission that its verdicts depend on.
#[derive(Debug)]
pub(crate) struct Examiner {
    pub assignment: Assignment,
    pub wording: Wording,
    pub timeout: Duration,
    pub command: Option<String>,
    /// The most lines that `short-functions` allows.
    pub longest_function: usize,
}

/// What playing and reading one submission found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Examined {
    pub verdicts: Vec<Verdict>,
    /// The file that was graded.
    pub file: Option<String>,

    /// Equal for programs that are the same apart from names, comments and layout.
    pub shape: Option<String>,
    /// Whether a newer language or a library on this machine could change the verdicts.
    pub machine_lacks: bool,
}

impl Examiner {
    pub fn examine(&self, submission: &Submission) -> Result<Examined> {
        let judged = refusal::catch(self.with_choice(submission, |choice| self.judge(choice)))?;
        let examined = judged.unwrap_or_else(|Refusal(reason)| Examined {
            verdicts: self.all_for_review(&reason),
            ..Examined::default()
        });
        // Reading the source stops halfway on Ctrl-C, and what it found by then is wrong.
        interrupt::check()?;
        Ok(examined)
    }

    /// Builds the program that would be graded, and hands it over with the name of its file.
    pub fn with_program<T>(
        &self,
        submission: &Submission,
        with: impl FnOnce(&Program, Option<&str>) -> Result<T>,
    ) -> Result<T> {
        let used = self.with_choice(submission, |Choice { best, .. }| match &best.built {
            Ok(program) => {
                with(program, best.project.as_ref().map(|project| project.entry().name.as_str()))
            }
            Err(BuildError::Broken(output)) => bail!("{} does not compile:\n{output}", best.title),
            Err(BuildError::Unclear(reason, output)) => {
                Err(Refusal(format!("{reason}\n{output}").trim_end().into()).into())
            }
        });
        refusal::catch(used)?.with_context(|| format!("cannot start {}", submission.name))
    }

    pub fn all_for_review(&self, reason: &str) -> Vec<Verdict> {
        verdicts::all_for_review(self.assignment, reason)
    }

    /// The programs last only as long as their scratch folder.
    fn with_choice<T>(
        &self,
        submission: &Submission,
        with: impl FnOnce(Choice) -> Result<T>,
    ) -> Result<T> {
        let scratch = tempfile::Builder::new()
            .prefix("tictactoe-")
            .tempdir()
            .context("cannot make a scratch folder; make room on its disk, or set TMPDIR")?;
        let root = std::path::absolute(scratch.path())?;
        let dirs = ScratchDirs {
            scratch: &root,
            copy: &root.join("submission"),
            private: &submission.private,
        };
        let unread = submission.unpack(dirs.copy)?;
        let chooser = Chooser::new(self.assignment, self.timeout, dirs, unread)?;
        with(match &self.command {
            Some(line) => chooser.by_command(line)?,
            None => chooser.by_trying()?,
        })
    }

    fn judge(
        &self,
        Choice { best, rivals, passed_over, machine_lacks }: Choice,
    ) -> Result<Examined> {
        let mut verdicts = self.verdicts_of(&best)?;
        let mut differing = Vec::new();
        for rival in &rivals {
            if verdicts::reconcile(&mut verdicts, &self.verdicts_of(rival)?) {
                differing.push(rival.title.as_str());
            }
        }
        if !differing.is_empty() {
            let question = format!(
                "More than one program plays, and they differ ({}, {}); grade the right one by itself.",
                best.title,
                differing.join(", ")
            );
            verdicts::ask(&mut verdicts, &question);
        } else if !passed_over.is_empty() {
            let note = format!("{} was graded, and not {}.", best.title, passed_over.join(" or "));
            verdicts::note(&mut verdicts, &note);
        }
        let shows_a_lack = |verdict: &Verdict| {
            let lacking = |program: &Program| {
                program.lacking(&verdict.evidence.dialogue.to_string()).is_some()
            };
            verdict.status == Status::Review && best.built.as_ref().is_ok_and(lacking)
        };
        let machine_lacks = machine_lacks || verdicts.iter().any(shows_a_lack);
        let files = best.project.map(|project| project.files).unwrap_or_default();
        Ok(Examined {
            machine_lacks,
            verdicts,
            file: Some(files.first().map_or(best.title, |file| file.name.clone()))
                .filter(|name| !name.is_empty()),
            shape: source::shape(&files),
        })
    }

    fn verdicts_of(&self, contender: &Contender) -> Result<Vec<Verdict>> {
        let files = contender.project.as_ref().map_or(&[][..], |project| &project.files);
        let Self { assignment, longest_function, .. } = *self;
        let inspection = |build| Inspection { assignment, files, build, longest_function };
        let program = match &contender.built {
            Ok(program) => program,
            Err(error @ BuildError::Broken(_)) => {
                return inspection(Build::Failed)
                    .complete(verdicts::of_build_error(assignment, error, files));
            }
            Err(error) => return Ok(verdicts::of_build_error(assignment, error, files)),
        };
        let played = referee::referee(
            &machine::Playable(program),
            self.assignment,
            &self.wording,
            self.timeout,
        )?;
        let build = if self.command.is_some() { Build::ByCommand } else { Build::Built(program) };
        let mut verdicts = inspection(build).complete(played)?;
        verdicts::quote_places(&mut verdicts, files);
        Ok(verdicts)
    }
}
