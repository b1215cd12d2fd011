//! From a submission to its marks.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, fs};

use anyhow::{Result, anyhow};

use crate::examine::Examiner;
use tictactoe_assignment::Assignment;
use tictactoe_common::Digest;
use tictactoe_common::{Interrupted, files, interrupt};
use tictactoe_gradebook::Decided;
use tictactoe_gradebook::report::{Report, StudentResult};
use tictactoe_gradebook::score::rubric::Rubric;
use tictactoe_gradebook::work::{Finding, Slugs, Work};
use tictactoe_intake::Submission;
use tictactoe_process::os;
use tictactoe_referee::Wording;
use tictactoe_transcript::Transcript;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A checksum of this executable. Stored verdicts are used again only by the grader that gave them.
static CODE_DIGEST: LazyLock<String> = LazyLock::new(|| {
    let code = env::current_exe().and_then(fs::read).unwrap_or_default();
    format!("{:08x}", crc32fast::hash(&code))
});

/// Grades submissions for one assignment.
#[derive(Debug)]
pub struct Grader {
    examiner: Examiner,
    /// The dialogues that its wording comes from.
    sample_runs: Vec<String>,
    pub(crate) rubric: Rubric,
}

impl Grader {
    /// Holds wording to `transcripts`, and gives each answer of a program `timeout`.
    pub fn new(
        assignment: Assignment,
        transcripts: &[Transcript],
        timeout: Duration,
    ) -> Result<Self> {
        let wording = Wording::new(assignment, transcripts)?;
        let examiner = Examiner {
            assignment,
            wording,
            timeout,
            command: None,
            longest_function: Rubric::built_in(assignment).longest_function,
        };
        let own = transcripts.iter().filter(|it| it.assignment == assignment);
        let sample_runs =
            own.map(|it| format!("{} {}", it.header.handout, it.dialogue())).collect();
        Ok(Self { examiner, sample_runs, rubric: Rubric::built_in(assignment) })
    }

    /// Replaces the built-in rubric.
    pub fn use_rubric(&mut self, path: &Path) -> Result<()> {
        let rubric = Rubric::parse(self.examiner.assignment, &files::read_text(path)?);
        self.rubric = rubric.map_err(|error| anyhow!("{}:{error}", path.display()))?;
        self.examiner.longest_function = self.rubric.longest_function;
        Ok(())
    }

    /// Starts every program with a command line, in the copy of its submission.
    pub fn use_command(&mut self, command: &str) {
        self.examiner.command = Some(command.to_owned());
    }

    /// What this machine cannot contain, if anything.
    pub fn shortfall() -> Option<&'static str> {
        os::shortfall()
    }

    /// Grades one submission. Whatever is wrong with it is in the report; an error is the
    /// grader's own, such as a missing `javac`.
    pub fn grade(&self, submission: &Submission) -> Result<Report> {
        let finding = Some(self.examine(submission, digest_of(submission)?)?);
        let slug = Slugs::default().take(&submission.name, &submission.key);
        Ok(self.report([Work { finding, ..Work::of(submission, slug) }].into_iter()))
    }

    /// A report without decisions.
    pub(crate) fn report(&self, works: impl Iterator<Item = Work>) -> Report {
        let graded =
            works.map(|work| StudentResult::of(&work, &self.rubric, |_| Decided::default()));
        Report::new(&self.rubric, graded.collect())
    }

    pub(crate) fn examine(
        &self,
        submission: &Submission,
        digest: Option<String>,
    ) -> Result<Finding> {
        let examined = self.examiner.examine(submission);
        // Ctrl-C reaches compilers too, and what they then say is no verdict.
        interrupt::check()?;
        let examined = examined?;
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        Ok(Finding {
            digest,
            fingerprint: Some(self.fingerprint()),
            lacking_tools: examined.machine_lacks.then(tools),
            grader_version: Some(format!("{VERSION}+{}", *CODE_DIGEST)),
            graded_at: Some(format!("{} {} UTC", &now[..10], &now[11..16])),
            file: examined.file,
            shape: examined.shape,
            verdicts: examined.verdicts,
        })
    }

    /// Whether this grader made the finding from the work that has this digest, and no tool has
    /// been installed that the work may have been waiting for.
    pub(crate) fn would_repeat(&self, finding: &Finding, digest: &Option<String>) -> bool {
        digest.is_some()
            && finding.digest == *digest
            && finding.fingerprint == Some(self.fingerprint())
            && finding.lacking_tools.as_ref().is_none_or(|then| tools().is_subset(then))
    }

    /// A digest of everything besides the submission that verdicts depend on.
    fn fingerprint(&self) -> String {
        let Examiner { assignment, timeout, command, longest_function, .. } = &self.examiner;
        let mut digest = Digest::default();
        digest.add(format!(
            "{VERSION} {} {} {timeout:?} {command:?} {longest_function}",
            *CODE_DIGEST,
            assignment.id()
        ));
        self.sample_runs.iter().for_each(|run| digest.add(run));
        digest.finish()
    }
}

/// The interpreters and compilers that the `PATH` leads to, each with the time it was changed.
fn tools() -> BTreeSet<String> {
    let first = |name: &str| {
        let real = which::which(name).ok()?.canonicalize().ok()?;
        let changed = real.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some(format!("{} {}", real.display(), changed.as_secs()))
    };
    ["python3", "py", "javac", "cc", "c++"].into_iter().filter_map(first).collect()
}

/// None for work that cannot be read, which examining it will explain.
pub(crate) fn digest_of(submission: &Submission) -> Result<Option<String>> {
    match submission.digest_in_record_1() {
        Err(error) if error.is::<Interrupted>() => Err(error),
        digest => Ok(digest.ok()),
    }
}
